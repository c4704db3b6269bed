#include "go/search/occurrence.h"

#include <ctype.h>
#include <string.h>

#include "go/types/algebra.h"

typedef struct NameWalk {
    Name name;
    void (*visit)(void *context, const Ancestry *name);
    void *context;
    const Ancestry *parent;
} NameWalk;

static void walk_names(void *context, const Ast *node) {
    NameWalk *walk = context;
    Ancestry here = {node, walk->parent};
    if (node->kind == AST_NAME && (!walk->name || node->name == walk->name))
        walk->visit(walk->context, &here);
    walk->parent = &here;
    ast_each_child(node, walk_names, walk);
    walk->parent = here.parent;
}

void names_each(const Ast *root, Name name, void (*visit)(void *context, const Ancestry *name),
                void *context) {
    walk_names(&(NameWalk){name, visit, context, NULL}, root);
}

static bool is_word_byte(char byte) {
    return isalnum((unsigned char)byte) || byte == '_';
}

size_t word_find(Text text, Name name, size_t start) {
    Text word = text_of(name);
    for (const char *found = NULL; (found = text_find(text_slice(text, start, text.size), word));) {
        size_t offset = (size_t)(found - text.data);
        start = offset + word.size;
        if ((offset == 0 || !is_word_byte(found[-1])) &&
            (start == text.size || !is_word_byte(text.data[start])))
            return offset;
    }
    return text.size;
}

bool decl_has_word(const GoDecl *decl, Name name) {
    Text text = text_slice(decl->file->text, decl->span.start, decl->span.end);
    return word_find(text, name, 0) < text.size;
}

typedef struct Descent {
    Arena *arena;
    uint32_t offset;
    const Ancestry *parent;
    const Ancestry *found;
} Descent;

static void descend(void *context, const Ast *node) {
    Descent *descent = context;
    if (descent->offset < node->span.start || descent->offset > node->span.end)
        return;
    Ancestry *here = arena_new(descent->arena, Ancestry);
    *here = (Ancestry){node, descent->parent};
    if (node->kind == AST_NAME)
        descent->found = here;
    descent->parent = here;
    ast_each_child(node, descend, descent);
    descent->parent = here->parent;
}

static void enter_holder(void *context, const Ast *node) {
    Descent *descent = context;
    if (descent->offset < node->span.start || descent->offset >= node->span.end)
        return;
    Ancestry here = {node, descent->found};
    descent->found = arena_copy(descent->arena, &here, sizeof here);
    ast_each_child(node, enter_holder, descent);
}

const Ancestry *ancestry_at(Arena *arena, const Ast *root, uint32_t offset) {
    Descent descent = {.arena = arena, .offset = offset};
    enter_holder(&descent, root);
    return descent.found;
}

Token token_at(const GoFile *file, uint32_t offset) {
    Lexer lexer = lexer_for_file(file->text);
    for (uint32_t i = 0; i < file->decls.count && file->decls.items[i]->span.start <= offset; i++)
        lexer.offset = file->decls.items[i]->span.start;
    Token token = lexer_next(&lexer);
    while (token.kind != TOKEN_END && token.span.end <= offset)
        token = lexer_next(&lexer);
    return token.span.start <= offset ? token : (Token){TOKEN_END, {0, 0}};
}

Token word_or_token_at(const GoFile *file, uint32_t offset) {
    bool ends_word = offset > 0 && is_word_byte(file->text.data[offset - 1]);
    return token_at(file, offset - ends_word);
}

bool package_clause_at(const GoFile *file, uint32_t offset) {
    return file && file->package_name && file->package_name_span.start <= offset &&
           offset <= file->package_name_span.end;
}

typedef struct UseCheck {
    const CheckedDecl *checked;
    const Object *object;
    bool is_used;
} UseCheck;

static void check_use(void *context, const Ancestry *name) {
    UseCheck *check = context;
    const Fact *fact = fact_of(check->checked, name->node);
    check->is_used |= fact->object == check->object && !fact->is_definition;
}

bool object_is_used_in(const CheckedDecl *checked, const Object *object) {
    UseCheck check = {checked, object, false};
    if (object->name)
        names_each(checked->root, object->name, check_use, &check);
    return check.is_used;
}

bool occurrence_at(Arena *arena, GoFile *file, uint32_t offset, Occurrence *occurrence) {
    GoDecl *decl = file ? go_file_decl_at(file, offset) : NULL;
    if (!decl)
        return false;
    const CheckedDecl *checked = check_decl(decl);
    Descent descent = {.arena = arena, .offset = offset - decl->span.start};
    descend(&descent, checked->root);
    if (!descent.found)
        return false;
    *occurrence =
        (Occurrence){checked, descent.found, fact_of(checked, descent.found->node)->object};
    return occurrence->object != NULL && occurrence->object->name != NULL;
}

bool occurrence_at_request(Request *request, uint32_t offset, Occurrence *occurrence) {
    return occurrence_at(request->arena, go_request_file(request), offset, occurrence);
}

bool occurrence_at_location(Arena *arena, Workspace *workspace, Location location,
                            Occurrence *occurrence) {
    return location.path && occurrence_at(arena, workspace_file(workspace, location.path),
                                          location.span.start, occurrence);
}

GoFile *occurrence_file(const Occurrence *occurrence) {
    return occurrence->checked->decl->file;
}

Location occurrence_location(const Occurrence *occurrence) {
    const GoDecl *decl = occurrence->checked->decl;
    return (Location){decl->file->path, go_file_span(decl, occurrence->name->node->span)};
}

const GoImport *import_path_at(const GoFile *file, uint32_t offset) {
    for (uint32_t i = 0; file && i < file->imports.count; i++) {
        const GoImport *import = &file->imports.items[i];
        Span span = go_file_span(import->decl, import->span);
        if (span.start <= offset && offset < span.end)
            return import;
    }
    return NULL;
}

const Ancestry *name_with_operand(const Ancestry *name) {
    const Ast *parent = name->parent->node;
    return parent->kind == AST_SELECTOR && parent->pair.right == name->node ? name->parent : name;
}

// The name with its operand, type arguments and parentheses.
static const Ancestry *whole_name(const Ancestry *name) {
    const Ancestry *whole = name_with_operand(name);
    if (whole->parent->node->kind == AST_INDEX && whole->parent->node->apply.operand == whole->node)
        whole = whole->parent;
    while (whole->parent->node->kind == AST_PAREN)
        whole = whole->parent;
    return whole;
}

bool name_is_embedded(const Ancestry *name) {
    const Ancestry *field = whole_name(name)->parent;
    if (field->node->kind == AST_UNARY)
        field = field->parent;
    return field->node->kind == AST_FIELD && field->node->field.names.count == 0 &&
           field->parent->node->kind == AST_STRUCT_TYPE;
}

const Ast *name_call(const Ancestry *name) {
    const Ancestry *callee = whole_name(name);
    const Ast *call = callee->parent->node;
    return call->kind == AST_CALL && call->apply.operand == callee->node ? call : NULL;
}

// An import without a name declares one at its path.
Location place_location(Place place, Name name) {
    if (!place.decl)
        return (Location){0};
    const GoFile *file = place.decl->file;
    uint32_t start = place.decl->span.start + place.offset;
    bool is_path = file->text.data[start] == '"' || file->text.data[start] == '`';
    uint32_t end = is_path ? lexer_quoted_end(file->text, start) : start + (uint32_t)strlen(name);
    return (Location){file->path, {start, end}};
}

Location object_location(const Object *object) {
    return place_location(object->place, object->name);
}

bool location_same_start(Location left, Location right) {
    return left.path == right.path && left.span.start == right.span.start;
}

int location_order(Location left, Location right) {
    if (left.path != right.path)
        return strcmp(left.path, right.path);
    return (left.span.start > right.span.start) - (left.span.start < right.span.start);
}

static int compare_locations(const void *left, const void *right) {
    return location_order(*(const Location *)left, *(const Location *)right);
}

void locations_sort(Locations *locations) {
    array_sort(locations, compare_locations);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < locations->count; i++)
        if (kept == 0 || !location_same_start(locations->items[kept - 1], locations->items[i]))
            locations->items[kept++] = locations->items[i];
    locations->count = kept;
}

bool object_is_method(const Object *object) {
    const GoDecl *decl = object->place.decl;
    return object->kind == OBJECT_FUNC &&
           (!decl || decl->kind != DECL_FUNC || decl->receiver || decl->names.count == 0 ||
            decl->names.items[0].offset != object->place.offset);
}

static Type *receiver_base(Object *method) {
    Type *signature = object_type(method);
    if (signature->kind != TYPE_FUNC || !signature->func.receiver)
        return NULL;
    Type *receiver = signature->func.receiver->type;
    return receiver->kind == TYPE_POINTER ? receiver->element : receiver;
}

Type *member_owner(Arena *arena, Object *member) {
    GoDecl *decl = member->place.decl;
    if (!decl)
        return type_error();
    Type *receiver = member->kind == OBJECT_FUNC ? receiver_base(object_origin(member)) : NULL;
    Occurrence declared = {0};
    if (receiver ||
        !occurrence_at(arena, decl->file, decl->span.start + member->place.offset, &declared))
        return receiver;
    const Ancestry *owner = declared.name;
    while (owner && owner->node->kind != AST_STRUCT_TYPE && owner->node->kind != AST_INTERFACE_TYPE)
        owner = owner->parent;
    if (!owner)
        return NULL;
    const Ast *around = owner->parent->node;
    Object *name = around->kind == AST_TYPE_SPEC
                       ? fact_of(declared.checked, around->type_spec.name)->object
                       : NULL;
    return name ? object_type(name) : fact_of(declared.checked, owner->node)->type;
}
