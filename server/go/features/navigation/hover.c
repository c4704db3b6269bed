// The everyday part of a hover: the declaration, its layout in memory, its doc comment and a
// type's methods.
#include <inttypes.h>

#include "go/features/providers.h"
#include "go/results/describe.h"
#include "go/search/mention.h"
#include "go/types/algebra.h"
#include "ide/markdown.h"

enum {
    SHOWN_LINES = 40,
    SHOWN_METHODS = 30
};

static void add_paragraph(Buffer *markdown, const char *text) {
    if (text)
        buffer_printf(markdown, "\n%s\n", text);
}

static void add_section(Request *request, Span span, Buffer *markdown, Hover *result) {
    result->span = span;
    arena_push(request->arena, &result->sections,
               text_copy(request->arena, text_trim(buffer_text(markdown))));
    buffer_free(markdown);
}

// Appends source text without the indentation of its last line, which closes it.
static void add_source(Buffer *code, Text source) {
    size_t last = source.size;
    while (last > 0 && source.data[last - 1] != '\n')
        last--;
    size_t indent = 0;
    while (last > 0 && last + indent < source.size && source.data[last + indent] == '\t')
        indent++;
    Text closing = text_trim(text_slice(source, last, source.size));
    for (int count = 0; source.size; count++) {
        if (count == SHOWN_LINES) {
            buffer_printf(code, "\t// ...\n%.*s", TEXT_FORMAT(closing));
            return;
        }
        Text line = text_cut(&source, '\n');
        for (size_t i = 0; i < indent; i++)
            text_skip(&line, "\t");
        line.size -= text_ends_with(line, "\r");
        buffer_add_text(code, line);
        buffer_add(code, source.size ? "\n" : "");
    }
}

// A type is shown as it is written, with the comments on its fields. So is a built-in function,
// which has no signature but the one in its documentation.
static bool add_written(Arena *arena, Buffer *code, const Object *object, GoFile *from) {
    Place place = object_shown_place(object, from);
    if (!place.decl)
        return false;
    GoDecl *decl = place.decl;
    if (object->kind == OBJECT_BUILTIN) {
        add_source(code, text_slice(decl->file->text, decl->span.start, decl->span.end));
        return true;
    }
    Occurrence declared = {0};
    if (object->kind != OBJECT_TYPE || !object->place.decl ||
        !occurrence_at(arena, decl->file, decl->span.start + place.offset, &declared) ||
        declared.name->parent->node->kind != AST_TYPE_SPEC)
        return false;
    buffer_add(code, "type ");
    add_source(code, go_decl_text(decl, declared.name->parent->node->span));
    return true;
}

static void add_bytes(Buffer *markdown, const char *label, int64_t count) {
    buffer_printf(markdown, "%s %" PRId64 " byte%s", label, count, count == 1 ? "" : "s");
}

static void add_type_layout(Buffer *markdown, const Target *target, Type *type) {
    int64_t size = type_size(target, type);
    if (size < 0)
        return;
    add_bytes(markdown, "\nSize", size);
    buffer_printf(markdown, ", alignment %" PRId64, type_alignment(target, type));
    const Type *structure = type_underlying(type);
    int64_t padding = structure->kind == TYPE_STRUCT ? size : 0;
    for (uint32_t i = 0; structure->kind == TYPE_STRUCT && i < structure->fields.count; i++)
        padding -= type_size(target, structure->fields.items[i]->type);
    if (padding > 0)
        add_bytes(markdown, ", padding", padding);
    buffer_add(markdown, "\n");
}

// The struct that holds the field directly: where it is selected, with its type arguments.
static Type *struct_around(Arena *arena, const Occurrence *occurrence, Object *field) {
    const Ast *selector = name_with_operand(occurrence->name)->node;
    const Selection *selection = selector->kind == AST_SELECTOR && field == occurrence->object
                                     ? fact_of(occurrence->checked, selector)->selection
                                     : NULL;
    if (!selection)
        return member_owner(arena, field);
    Type *type = fact_of(occurrence->checked, selector->pair.left)->type;
    for (uint32_t i = 0; type; i++) {
        type = type_underlying(type);
        type = type->kind == TYPE_POINTER ? type_underlying(type->element) : type;
        if (type->kind != TYPE_STRUCT || i + 1 >= selection->member.path.count)
            break;
        type = type->fields.items[selection->member.path.items[i]]->type;
    }
    return type;
}

static void add_field_layout(Arena *arena, Buffer *markdown, const Occurrence *occurrence) {
    const Target *target = occurrence_file(occurrence)->package->target;
    Object *field = occurrence->object;
    int64_t size = type_size(target, field->type);
    if (size < 0)
        return;
    add_bytes(markdown, "\nSize", size);
    Type *owner = struct_around(arena, occurrence, field);
    owner = owner ? type_underlying(owner) : NULL;
    for (uint32_t i = 0; owner && owner->kind == TYPE_STRUCT && i < owner->fields.count; i++) {
        Place place = owner->fields.items[i]->place;
        bool is_field = place.decl == field->place.decl && place.offset == field->place.offset;
        int64_t offset = is_field ? type_field_offset(target, owner, i) : -1;
        if (offset >= 0)
            buffer_printf(markdown, ", offset %" PRId64, offset);
    }
    buffer_add(markdown, "\n");
}

static void add_package(Arena *arena, Buffer *markdown, Package *package, Name import_path) {
    Buffer code = {0};
    if (package->name)
        buffer_printf(&code, "package %s // ", package->name);
    buffer_add(&code, "import ");
    constant_quote(&code, text_of(import_path));
    markdown_add_block(markdown, "go", buffer_text(&code));
    buffer_free(&code);
    add_paragraph(markdown, package_documentation(arena, package));
}

// At the use of a generic function, what its type parameters stand for there.
static void add_type_arguments(Buffer *code, const Occurrence *occurrence) {
    const Type *signature = object_type(occurrence->object);
    const Fact *fact = fact_of(occurrence->checked, occurrence->name->node);
    if (!fact->type_args)
        return;
    Types params = signature_own_params(signature);
    for (uint32_t i = 0; i < params.count && i < fact->type_args->count; i++)
        type_format(code, occurrence_file(occurrence)->package, "%s%t = %t", i ? ", " : "\n// ",
                    params.items[i], fact->type_args->items[i]);
}

// Those of an interface that its declaration spells out are shown there.
static void add_methods(Arena *arena, Buffer *markdown, Object *object, GoFile *file) {
    Type *type = object_type(object);
    const GoFile *outer = type_view_from(file);
    Members members = type_members(arena, type, true, file->package);
    type_view_from(outer);
    Buffer code = {0};
    uint32_t count = 0;
    for (uint32_t i = 0; i < members.count; i++) {
        Object *method = members.items[i].object;
        bool is_shown = method->place.decl == object->place.decl && type->kind != TYPE_PARAM &&
                        type_is_interface(type);
        if (!method->is_field && !is_shown && count++ < SHOWN_METHODS)
            buffer_printf(&code, "%s%s", code.size ? "\n" : "",
                          object_declaration(arena, method, object->package));
    }
    if (count > SHOWN_METHODS)
        buffer_printf(&code, "\n// and %u more", count - SHOWN_METHODS);
    if (count > 0) {
        buffer_add(markdown, "\n");
        markdown_add_block(markdown, "go", buffer_text(&code));
    }
    buffer_free(&code);
}

static void add_object(Arena *arena, Buffer *markdown, const Occurrence *occurrence) {
    Object *object = occurrence->object;
    GoFile *file = occurrence_file(occurrence);
    if (object->kind == OBJECT_PACKAGE && object->imported) {
        add_package(arena, markdown, object->imported, object->imported->path);
        return;
    }
    Buffer code = {0};
    if (!add_written(arena, &code, object, file))
        buffer_add(&code, object_declaration(arena, object, file->package));
    if (object->kind == OBJECT_FUNC)
        add_type_arguments(&code, occurrence);
    markdown_add_block(markdown, "go", buffer_text(&code));
    buffer_free(&code);
    if (object->is_field)
        add_field_layout(arena, markdown, occurrence);
    else if (object->kind == OBJECT_TYPE)
        add_type_layout(markdown, file->package->target, object_type(object));
    add_paragraph(markdown, object_documentation(arena, object, file));
    if (object->kind == OBJECT_TYPE)
        add_methods(arena, markdown, object, file);
}

// A doc link shows what the name in the declaration would.
static void add_linked(Arena *arena, Buffer *markdown, Object *object, GoFile *file) {
    Place place = object_shown_place(object, file);
    Occurrence declared = {0};
    if (object->kind == OBJECT_PACKAGE)
        add_package(arena, markdown, object->imported, object->imported->path);
    else if (place.decl && occurrence_at(arena, place.decl->file,
                                         place.decl->span.start + place.offset, &declared))
        add_object(arena, markdown, &declared);
}

static void hover(Request *request, uint32_t offset, Hover *result) {
    GoFile *file = go_request_file(request);
    if (!file)
        return;
    Buffer markdown = {0};
    Occurrence occurrence = {0};
    const GoImport *import = import_path_at(file, offset);
    Token token = token_at(file, offset);
    if (import) {
        add_package(request->arena, &markdown, package_import(file->package, import->path),
                    import->path);
        add_section(request, token.span, &markdown, result);
    } else if (occurrence_at(request->arena, file, offset, &occurrence)) {
        add_object(request->arena, &markdown, &occurrence);
        add_section(request, occurrence_location(&occurrence).span, &markdown, result);
    } else if (token.kind == TOKEN_COMMENT) {
        GoMention link = mention_at(request->arena, file, offset);
        if (link.object)
            add_linked(request->arena, &markdown, link.object, file);
        if (markdown.size)
            add_section(request, link.span, &markdown, result);
    } else if (package_clause_at(file, offset)) {
        add_package(request->arena, &markdown, file->package, file->package->path);
        add_section(request, file->package_name_span, &markdown, result);
    } else if (token_is_keyword(token.kind)) {
        markdown_add_code(&markdown, token_text(file->text, token));
        buffer_add(&markdown, ": ");
        markdown_add_text(&markdown, text_of(keyword_summary(token.kind)));
        add_section(request, token.span, &markdown, result);
    }
}

const Provider go_hover_provider = {
    .everyday = true,
    .hover = hover,
};
