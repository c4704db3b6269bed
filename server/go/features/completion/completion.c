// Completion: finds what may stand at the cursor, and leaves the order to ranking.c.
#include <string.h>

#include "go/features/completion/ranking.h"
#include "go/features/providers.h"
#include "go/refactor/imports.h"
#include "go/session/state.h"
#include "go/types/algebra.h"

enum {
    // So many letters must be typed before packages that are not imported are offered.
    UNIMPORTED_PREFIX = 2
};

static void add_object(Ranking *ranking, Object *object, Nearness nearness) {
    ranking_add(ranking, (Candidate){object->name, object, .nearness = nearness});
}

static void add_objects(Ranking *ranking, Objects objects, Nearness nearness) {
    for (uint32_t i = 0; i < objects.count; i++)
        add_object(ranking, objects.items[i], nearness);
}

static void add_declared(Ranking *ranking, GoFiles files, Candidate model) {
    const GoFile *viewer = ranking->cursor->file;
    for (uint32_t i = 0; i < files.count; i++) {
        Package *package = files.items[i]->package;
        for (uint32_t j = 0; j < files.items[i]->decls.count; j++) {
            const GoDecl *decl = files.items[i]->decls.items[j];
            for (uint32_t k = 0; k < decl->names.count && !decl->receiver; k++) {
                model.name = decl->names.items[k].name;
                if (!ranking_admits(ranking, model.name) ||
                    (package != viewer->package && !name_is_exported(model.name)))
                    continue;
                model.object = package_lookup(package, model.name, viewer);
                if (model.object)
                    ranking_add(ranking, model);
            }
        }
    }
}

// `import` is the path if the file does not import the package yet.
static void add_package_members(Ranking *ranking, Package *package, Nearness nearness,
                                Name import) {
    Candidate model = {.nearness = nearness, .import = import};
    Objects special = strcmp(package->path, "unsafe") == 0 ? unsafe_objects() : (Objects){0};
    for (uint32_t i = 0; i < special.count; i++) {
        model.object = special.items[i];
        model.name = model.object->name;
        ranking_add(ranking, model);
    }
    if (special.count == 0) {
        add_declared(ranking, package->files, model);
        add_declared(ranking, package->test_files, model);
    }
}

static bool is_imported(const GoFile *file, Name path) {
    for (uint32_t i = 0; i < file->imports.count; i++)
        if (file->imports.items[i].path == path)
            return true;
    return false;
}

// With a `qualifier`, the members of the packages of that name; else the packages themselves.
static void add_unimported(Ranking *ranking, Name qualifier) {
    GoFile *file = ranking->cursor->file;
    ImportPaths paths = {0};
    go_importable_paths(file, &paths);
    for (uint32_t i = 0; i < paths.count; i++) {
        Name path = paths.items[i];
        Name name = import_path_guess_name(path);
        if (is_imported(file, path))
            continue;
        if (name == qualifier)
            add_package_members(ranking, package_import(file->package, path), NEAR_MEMBER, path);
        else if (!qualifier && strncmp(name, ranking->typed.data, ranking->typed.size) == 0)
            ranking_add(ranking, (Candidate){name, .kind = SYMBOL_PACKAGE, .import = path});
    }
    array_free(&paths);
}

static void add_members(Ranking *ranking, const Fact *operand) {
    const Cursor *cursor = ranking->cursor;
    Members members = type_members(cursor->arena, operand->type, operand->mode == MODE_VARIABLE,
                                   cursor->file->package);
    for (uint32_t i = 0; i < members.count; i++) {
        Object *member = members.items[i].object;
        const GoDecl *decl = member->place.decl;
        if ((operand->mode != MODE_TYPE || !member->is_field) &&
            (!decl || !decl->file->is_test || cursor->file->is_test))
            add_object(ranking, member, NEAR_MEMBER);
    }
}

typedef struct OperandSearch {
    uint32_t dot;
    const Ast *found;
} OperandSearch;

// Repairing the text may have dropped the dot, but what precedes it still ends there.
static void find_operand(void *context, const Ast *node) {
    OperandSearch *search = context;
    if (node->span.start >= search->dot || node->span.end < search->dot)
        return;
    if (node->kind == AST_SELECTOR && node->anchor == search->dot)
        search->found = node->pair.left;
    else if (node->span.end == search->dot && node->kind >= AST_NAME && node->kind <= AST_CALL &&
             node->kind != AST_KEY_VALUE)
        search->found = node;
    else
        ast_each_child(node, find_operand, search);
}

static void complete_selector(Ranking *ranking) {
    const Cursor *cursor = ranking->cursor;
    OperandSearch search = {cursor->previous.span.start - cursor->checked->decl->span.start, NULL};
    find_operand(&search, cursor->checked->root);
    const Ast *operand = search.found;
    if (!operand)
        return;
    const Fact *fact = fact_of(cursor->checked, operand);
    if (fact->object && fact->object->kind == OBJECT_PACKAGE)
        add_package_members(ranking, fact->object->imported, NEAR_MEMBER, NULL);
    else if (cursor_type_of(cursor, operand))
        add_members(ranking, fact);
    else if (operand->kind == AST_NAME && !fact->object)
        add_unimported(ranking, operand->name);
}

static bool has_key(const Cursor *cursor, AstList elements, Name name) {
    for (uint32_t i = 0; i < elements.count; i++) {
        const Ast *key =
            elements.items[i]->kind == AST_KEY_VALUE ? elements.items[i]->pair.left : NULL;
        if (key && key->kind == AST_NAME && key->name == name &&
            key->span.start != cursor->position)
            return true;
    }
    return false;
}

enum {
    PROMOTED_KEY_VERSION = 27
};

// No field of an embedded struct can be set beside that struct.
static bool is_inside_key(const Cursor *cursor, AstList elements, Type *owner, Member member) {
    for (uint32_t i = 0; i + 1 < member.path.count; i++) {
        const Object *embedded = type_underlying(owner)->fields.items[member.path.items[i]];
        if (has_key(cursor, elements, embedded->name))
            return true;
        owner = embedded->type;
    }
    return false;
}

static void add_promoted_keys(Ranking *ranking, AstList elements, Type *structure) {
    const Cursor *cursor = ranking->cursor;
    Members members = type_members(cursor->arena, structure, false, cursor->file->package);
    for (uint32_t i = 0; i < members.count; i++) {
        Member member = members.items[i];
        if (member.object->is_field && member.path.count > 1 && !member.is_indirect &&
            !has_key(cursor, elements, member.object->name) &&
            !is_inside_key(cursor, elements, structure, member))
            add_object(ranking, member.object, NEAR_FIELD_KEY);
    }
}

// Returns whether nothing but a field's name can stand at the cursor.
static bool add_field_keys(Ranking *ranking) {
    const Cursor *cursor = ranking->cursor;
    if (cursor->previous.kind != TOKEN_OPEN_BRACE && cursor->previous.kind != TOKEN_COMMA)
        return false;
    uint32_t depth = 0;
    const Ast *literal = cursor_node(cursor, depth);
    while (literal && (literal->kind <= AST_NAME || literal->kind == AST_KEY_VALUE))
        literal = cursor_node(cursor, ++depth);
    Type *type = literal && literal->kind == AST_COMPOSITE ? cursor_type_of(cursor, literal) : NULL;
    type = type ? type_core(type) : NULL;
    if (type && type->kind == TYPE_POINTER)
        type = type_core(type->element);
    if (!type || type->kind != TYPE_STRUCT || cursor->position <= literal->anchor)
        return false;
    AstList elements = literal->composite.elements;
    bool is_keyed = false;
    for (uint32_t i = 0; i < elements.count; i++)
        is_keyed |= elements.items[i]->kind == AST_KEY_VALUE;
    if (!is_keyed && cursor->previous.kind == TOKEN_COMMA)
        return false;
    for (uint32_t i = 0; i < type->fields.count; i++) {
        Object *field = type->fields.items[i];
        if (object_is_named(field, cursor->file->package, field->name) &&
            !has_key(cursor, elements, field->name))
            add_object(ranking, field, NEAR_FIELD_KEY);
    }
    if (cursor->file->language_version >= PROMOTED_KEY_VERSION)
        add_promoted_keys(ranking, elements, type);
    return is_keyed;
}

static void add_labels(void *context, const Ast *node) {
    Ranking *ranking = context;
    Object *label = node->kind == AST_LABELED
                        ? fact_of(ranking->cursor->checked, node->pair.left)->object
                        : NULL;
    if (label)
        add_object(ranking, label, NEAR_LOCAL);
    if (node->kind >= AST_BLOCK)
        ast_each_child(node, add_labels, ranking);
}

static void complete_label(Ranking *ranking) {
    const Ast *node = NULL;
    for (uint32_t depth = 0; (node = cursor_node(ranking->cursor, depth)); depth++)
        if (node->kind == AST_FUNC_LITERAL || node->kind == AST_FUNC_DECL)
            break;
    if (node)
        ast_each_child(node, add_labels, ranking);
}

static void add_keywords(Ranking *ranking, const TokenKind *keywords) {
    for (; *keywords != TOKEN_END; keywords++)
        ranking_add(ranking, (Candidate){name_of(token_spelling(*keywords)), .kind = SYMBOL_KEYWORD,
                                         .nearness = NEAR_PACKAGE});
}

static void add_enclosed_keywords(Ranking *ranking, const Ast *node) {
    if (node->kind == AST_FOR || node->kind == AST_RANGE)
        add_keywords(ranking, (TokenKind[]){TOKEN_BREAK, TOKEN_CONTINUE, TOKEN_END});
    if (node->kind >= AST_SWITCH && node->kind <= AST_SELECT)
        add_keywords(ranking, (TokenKind[]){TOKEN_CASE, TOKEN_DEFAULT, TOKEN_BREAK, TOKEN_END});
    if (node->kind == AST_SWITCH)
        add_keywords(ranking, (TokenKind[]){TOKEN_FALLTHROUGH, TOKEN_END});
}

static bool starts_statement(const Cursor *cursor) {
    TokenKind previous = cursor->previous.kind;
    if (previous != TOKEN_SEMICOLON && previous != TOKEN_OPEN_BRACE && previous != TOKEN_COLON)
        return false;
    for (uint32_t depth = 0; depth < cursor->path.count; depth++) {
        const Ast *node = cursor_node(cursor, depth);
        if (node->span.start < cursor->position)
            return node->kind == AST_BLOCK || node->kind == AST_LABELED ||
                   (node->kind >= AST_SWITCH && node->kind <= AST_CASE);
    }
    return false;
}

static void add_fitting_keywords(Ranking *ranking) {
    const Cursor *cursor = ranking->cursor;
    bool is_statement = starts_statement(cursor);
    if (is_statement)
        add_keywords(ranking, (TokenKind[]){TOKEN_IF, TOKEN_FOR, TOKEN_RETURN, TOKEN_VAR,
                                            TOKEN_DEFER, TOKEN_SWITCH, TOKEN_SELECT, TOKEN_GO,
                                            TOKEN_CONST, TOKEN_TYPE, TOKEN_GOTO, TOKEN_END});
    for (uint32_t depth = 0; is_statement && depth < cursor->path.count; depth++) {
        if (cursor_node(cursor, depth)->kind == AST_FUNC_LITERAL)
            break;
        add_enclosed_keywords(ranking, cursor_node(cursor, depth));
    }
    TokenKind previous = cursor->previous.kind;
    if (previous == TOKEN_DEFINE || previous == TOKEN_FOR)
        add_keywords(ranking, (TokenKind[]){TOKEN_RANGE, TOKEN_END});
    if (previous == TOKEN_ELSE)
        add_keywords(ranking, (TokenKind[]){TOKEN_IF, TOKEN_END});
    add_keywords(ranking, (TokenKind[]){TOKEN_FUNC, TOKEN_MAP, TOKEN_STRUCT, TOKEN_INTERFACE,
                                        TOKEN_CHAN, TOKEN_END});
}

static void add_imports(Ranking *ranking) {
    Objects imports = file_import_objects(ranking->cursor->arena, ranking->cursor->file);
    for (uint32_t i = 0; i < imports.count; i++) {
        Object *import = imports.items[i];
        if (strcmp(import->name, ".") == 0)
            add_package_members(ranking, import->imported, NEAR_PACKAGE, NULL);
        else
            add_object(ranking, import, NEAR_PACKAGE);
    }
}

static void complete_name(Ranking *ranking) {
    const Cursor *cursor = ranking->cursor;
    if (add_field_keys(ranking))
        return;
    Objects locals = cursor_locals(cursor);
    while (locals.count > 0)
        add_object(ranking, array_pop(&locals), NEAR_LOCAL);
    add_fitting_keywords(ranking);
    add_imports(ranking);
    add_package_members(ranking, cursor->file->package, NEAR_PACKAGE, NULL);
    add_objects(ranking, universe_objects(), NEAR_UNIVERSE);
    if (ranking->typed.size >= UNIMPORTED_PREFIX)
        add_unimported(ranking, NULL);
}

// A new name is being made up. A lone name in a list of fields or parameters counts as a type.
static bool is_declaring(const Cursor *cursor) {
    const Ast *node = cursor_node(cursor, 0);
    TokenKind previous = cursor->previous.kind;
    return previous == TOKEN_VAR || previous == TOKEN_CONST || previous == TOKEN_TYPE ||
           (node->kind == AST_NAME && node->span.start == cursor->position &&
            node->span.end > node->span.start && fact_of(cursor->checked, node)->is_definition);
}

static void complete_code(Ranking *ranking) {
    const Cursor *cursor = ranking->cursor;
    TokenKind previous = cursor->previous.kind;
    if (!cursor->file->package_name)
        add_keywords(ranking, (TokenKind[]){TOKEN_PACKAGE, TOKEN_END});
    else if (previous == TOKEN_PACKAGE)
        return;
    else if (!cursor->checked || cursor->position == 0)
        add_keywords(ranking, (TokenKind[]){TOKEN_FUNC, TOKEN_TYPE, TOKEN_VAR, TOKEN_CONST,
                                            TOKEN_IMPORT, TOKEN_END});
    else if (previous == TOKEN_DOT)
        complete_selector(ranking);
    else if (previous == TOKEN_BREAK || previous == TOKEN_CONTINUE || previous == TOKEN_GOTO)
        complete_label(ranking);
    else if (previous == TOKEN_CLOSE_BRACE && !ranking->wants_type)
        add_keywords(ranking, (TokenKind[]){TOKEN_ELSE, TOKEN_END});
    else if (cursor->checked->decl->kind != DECL_IMPORT && !is_declaring(cursor))
        complete_name(ranking);
}

static void complete_import_path(Ranking *ranking) {
    const GoFile *file = ranking->cursor->file;
    ImportPaths paths = {0};
    go_importable_paths(file, &paths);
    for (uint32_t i = 0; i < paths.count; i++)
        if (!is_imported(file, paths.items[i]))
            ranking_add(ranking, (Candidate){paths.items[i], .kind = SYMBOL_MODULE});
    array_free(&paths);
}

// The inside of the import path's quotes, up to the cursor if it is not closed on this line.
static Span path_span(const Cursor *cursor) {
    Span span = {cursor->enclosing.span.start + 1, cursor->offset};
    const char *rest = cursor->file->text.data + cursor->offset;
    size_t size = strcspn(rest, "\"`\r\n");
    if (rest[size] == '"' || rest[size] == '`')
        span.end += (uint32_t)size;
    return span;
}

static void complete(Request *request, uint32_t offset, Completions *result) {
    GoFile *file = go_request_file(request);
    if (!file)
        return;
    Cursor cursor = cursor_at(request->arena, file, offset);
    bool is_path = cursor.enclosing.kind == TOKEN_STRING && cursor.checked &&
                   cursor.checked->decl->kind == DECL_IMPORT;
    if (cursor.enclosing.kind != TOKEN_END && !is_path)
        return;
    Span replaced = is_path ? path_span(&cursor) : (Span){cursor.word.start, offset};
    Text typed = text_slice(file->text, replaced.start, offset);
    if (memchr(typed.data, '\n', typed.size))
        return;
    Ranking ranking = ranking_start(&cursor, typed);
    if (is_path)
        complete_import_path(&ranking);
    else
        complete_code(&ranking);
    result->replaced = replaced;
    ranking_finish(&ranking, result);
}

const Provider go_completion_provider = {.everyday = true, .completion = complete};
