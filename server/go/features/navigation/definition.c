// Going to where a name, or its type, is declared, and to where a branch leads.
#include "base/os/path.h"
#include "go/features/providers.h"
#include "go/results/describe.h"
#include "go/search/control_flow.h"
#include "go/search/mention.h"
#include "go/syntax/comment.h"
#include "go/types/algebra.h"

static void add_object(Request *request, const Object *object, GoFile *from, Locations *result) {
    Location location = place_location(object_shown_place(object, from), object->name);
    if (location.path)
        arena_push(request->arena, result, location);
}

static void add_package(Request *request, const Package *package, Locations *result) {
    for (uint32_t i = 0; i < package->files.count; i++) {
        const GoFile *file = package->files.items[i];
        arena_push(request->arena, result, ((Location){file->path, file->package_name_span}));
    }
}

// The offset of the name in a line such as `TEXT ·name(SB)`, or the size of the text.
static size_t find_text_symbol(Text assembly, Name name) {
    size_t offset = word_find(assembly, name, 0);
    for (; offset < assembly.size; offset = word_find(assembly, name, offset + 1)) {
        size_t start = offset;
        while (start > 0 && assembly.data[start - 1] != '\n')
            start--;
        Text before = text_trim(text_slice(assembly, start, offset));
        if (text_starts_with(before, "TEXT") && text_ends_with(before, "·"))
            break;
    }
    return offset;
}

// Suffixes and build constraints mean for assembly what they mean for Go.
static bool is_built(Arena *arena, const Package *package, const char *name, Text assembly) {
    return package_admits_file(package, arena_printf(arena, "%s.go", name), assembly);
}

// From the declaration of a function without a body, the way leads on to its assembly.
static void add_assembly(Request *request, const Occurrence *occurrence, Locations *result) {
    const Package *package = occurrence_file(occurrence)->package;
    const Overlays *overlays = session_overlays(go_session(request));
    Span name = occurrence->name->node->span;
    Strings files = {0};
    overlays_list(overlays, request->arena, package->directory, &files);
    for (uint32_t i = 0; i < files.count; i++) {
        Name path = path_join(package->directory, files.items[i]);
        Buffer text = {0};
        if (text_ends_with(text_of(path), ".s") && overlays_read(overlays, path, &text) &&
            is_built(request->arena, package, files.items[i], buffer_text(&text))) {
            uint32_t start =
                (uint32_t)find_text_symbol(buffer_text(&text), occurrence->object->name);
            if (start < text.size)
                arena_push(request->arena, result,
                           ((Location){path, {start, start + name.end - name.start}}));
        }
        buffer_free(&text);
    }
}

static void add_declaration(Request *request, const Occurrence *occurrence, Locations *result) {
    const Ast *parent = occurrence->name->parent->node;
    uint32_t count = result->count;
    if (parent->kind == AST_FUNC_DECL && !parent->func_decl.body && !parent->func_decl.receiver)
        add_assembly(request, occurrence, result);
    if (result->count == count)
        add_object(request, occurrence->object, occurrence_file(occurrence), result);
}

static void add_mentioned(Request *request, const Object *object, GoFile *from, Locations *result) {
    if (object && object->kind == OBJECT_PACKAGE && !object->place.decl)
        add_package(request, object->imported, result);
    else if (object)
        add_object(request, object, from, result);
}

// The word at the offset, between blanks or quotes.
static Span directive_word(const GoFile *file, Span comment, uint32_t offset) {
    Span word = {offset, offset};
    while (word.start > comment.start && !strchr(" \t\"`", file->text.data[word.start - 1]))
        word.start--;
    while (word.end < comment.end && !strchr(" \t\r\"`", file->text.data[word.end]))
        word.end++;
    return word;
}

static void add_from_comment(Request *request, GoFile *file, Span comment, uint32_t offset,
                             Locations *result) {
    Text text = text_slice(file->text, comment.start, comment.end);
    Span word = directive_word(file, comment, offset);
    if (text_starts_with(text, "//go:linkname ") && word.start > comment.start) {
        add_mentioned(request, mention_in_path(request->arena, file, word, word.end).object, file,
                      result);
    } else if (text_starts_with(text, "//go:embed ")) {
        Name path =
            path_join(file->package->directory,
                      text_copy(request->arena, text_slice(file->text, word.start, word.end)));
        if (overlays_kind(session_overlays(go_session(request)), path) == FILE_REGULAR)
            arena_push(request->arena, result, ((Location){.path = path}));
    } else {
        add_mentioned(request, mention_at(request->arena, file, offset).object, file, result);
    }
}

// With their parentheses; empty if there are none.
static Span results_span(const GoDecl *decl, const Ast *type) {
    AstList results = type->func_type.results;
    if (results.count == 0)
        return (Span){0};
    uint32_t start = results.items[0]->span.start;
    if (array_last(&results)->span.end < type->span.end)
        while (start > type->anchor &&
               go_decl_text(decl, (Span){--start, type->span.end}).data[0] != '(') {
        }
    return (Span){start, type->span.end};
}

// `return` leads to the results, `break` to where it goes on, and `continue` to the loop's head.
static Span branch_destination(const CheckedDecl *checked, const Ancestry *branch) {
    const Ast *node = branch->node;
    const Object *label = node->kind == AST_GOTO ? fact_of(checked, node->operand)->object : NULL;
    if (label)
        return (Span){label->place.offset, label->place.offset + (uint32_t)strlen(label->name)};
    if (node->kind == AST_RETURN)
        return results_span(checked->decl, function_type(enclosing_function(branch)->node));
    const Ancestry *target =
        node->kind == AST_BREAK || node->kind == AST_CONTINUE ? branch_target(branch) : NULL;
    if (!target)
        return (Span){0};
    Span whole = target->node->span;
    return node->kind == AST_BREAK ? (Span){whole.end - 1, whole.end}
                                   : (Span){whole.start, whole.start + (uint32_t)strlen("for")};
}

static void add_from_token(Request *request, GoFile *file, uint32_t offset, Locations *result) {
    Token token = word_or_token_at(file, offset);
    GoDecl *decl = token_is_keyword(token.kind) ? go_file_decl_at(file, offset) : NULL;
    if (token.kind == TOKEN_COMMENT)
        add_from_comment(request, file, token.span, offset, result);
    if (!decl)
        return;
    const CheckedDecl *checked = check_decl(decl);
    const Ancestry *node =
        ancestry_at(request->arena, checked->root, token.span.start - decl->span.start);
    Span span = node ? branch_destination(checked, node) : (Span){0};
    if (span.end > 0)
        arena_push(request->arena, result, ((Location){file->path, go_file_span(decl, span)}));
}

// The clause that has the package's documentation; else the file's own.
static Location documented_clause(const GoFile *file) {
    GoFiles files = file->package->files;
    for (uint32_t i = 0; i < files.count && !go_package_comment(file).size; i++)
        if (go_package_comment(files.items[i]).size)
            file = files.items[i];
    return (Location){file->path, file->package_name_span};
}

static void find_definition(Request *request, uint32_t offset, Locations *result) {
    GoFile *file = go_request_file(request);
    const GoImport *import = import_path_at(file, offset);
    Occurrence occurrence = {0};
    if (import)
        add_package(request, package_import(file->package, import->path), result);
    else if (occurrence_at(request->arena, file, offset, &occurrence))
        add_declaration(request, &occurrence, result);
    else if (package_clause_at(file, offset))
        arena_push(request->arena, result, documented_clause(file));
    else if (file)
        add_from_token(request, file, offset, result);
}

// The named types of a container's elements, or of a function's results. An error beside other
// results is not what the function is about.
static void add_named_parts(Request *request, const Type *type, GoFile *from, Locations *result) {
    while (type->kind >= TYPE_POINTER && type->kind <= TYPE_CHAN)
        type = type->element;
    if (type->kind == TYPE_NAMED)
        add_object(request, type->named.object, from, result);
    if (type->kind == TYPE_PARAM)
        add_object(request, type->param.object, from, result);
    if (type->kind != TYPE_FUNC)
        return;
    for (uint32_t i = 0; i < type->func.results.count; i++) {
        const Type *part = type->func.results.items[i]->type;
        const Type *base = part->kind == TYPE_POINTER ? part->element : part;
        if (part->kind != TYPE_FUNC && (base != type_error() || type->func.results.count == 1))
            add_named_parts(request, part, from, result);
    }
}

static void find_type_definition(Request *request, uint32_t offset, Locations *result) {
    Occurrence occurrence = {0};
    if (!occurrence_at_request(request, offset, &occurrence))
        return;
    add_named_parts(request, object_type(occurrence.object), occurrence_file(&occurrence), result);
    locations_sort(result);
}

const Provider go_definition_provider = {
    .everyday = true,
    .definition = find_definition,
    .type_definition = find_type_definition,
};
