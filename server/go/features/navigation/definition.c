// Going to where a name, or its type, is declared.
#include "base/os/path.h"
#include "go/features/providers.h"
#include "go/results/describe.h"
#include "go/search/occurrence.h"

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

static void find_definition(Request *request, uint32_t offset, Locations *result) {
    GoFile *file = go_request_file(request);
    const GoImport *import = import_path_at(file, offset);
    Occurrence occurrence = {0};
    if (import)
        add_package(request, package_import(file->package, import->path), result);
    else if (occurrence_at(request->arena, file, offset, &occurrence))
        add_declaration(request, &occurrence, result);
}

// The named types of a container's elements, or of a function's results.
static void add_named_parts(Request *request, const Type *type, GoFile *from, Locations *result) {
    while (type->kind >= TYPE_POINTER && type->kind <= TYPE_CHAN)
        type = type->element;
    if (type->kind == TYPE_NAMED)
        add_object(request, type->named.object, from, result);
    if (type->kind == TYPE_PARAM)
        add_object(request, type->param.object, from, result);
    if (type->kind != TYPE_FUNC)
        return;
    for (uint32_t i = 0; i < type->func.results.count; i++)
        if (type->func.results.items[i]->type->kind != TYPE_FUNC)
            add_named_parts(request, type->func.results.items[i]->type, from, result);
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
