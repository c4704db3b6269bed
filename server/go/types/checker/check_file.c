// The errors of a file: those of its declarations, and those that no single one of them shows.
#include <string.h>

#include "go/load/interruption.h"
#include "go/types/checker/checker.h"
#include "go/types/checker/directives.h"

typedef struct FileCheck {
    GoFile *file;
    Arena *arena;
    GoErrors *errors;
    Map used_imports;
    bool has_syntax_error;
} FileCheck;

static void add_error(const FileCheck *check, const GoDecl *decl, Span span, const char *message) {
    GoError error = {{decl->span.start + span.start, decl->span.start + span.end}, message};
    arena_push(check->arena, check->errors, error);
}

static void add_object_error(const FileCheck *check, const Object *object, const char *message) {
    uint32_t start = object->place.offset;
    add_error(check, object->place.decl, (Span){start, start + (uint32_t)strlen(object->name)},
              message);
}

static void check_global_name(FileCheck *check, const Object *object) {
    Package *package = check->file->package;
    Name name = object->name;
    bool is_init = strcmp(name, "init") == 0;
    if (object->kind != OBJECT_FUNC &&
        (is_init || (name == package->name && strcmp(name, "main") == 0))) {
        add_object_error(check, object,
                         arena_printf(check->arena, "cannot declare %s - must be func", name));
        return;
    }
    const Object *first = package_lookup(package, name, check->file);
    Import *import = first == object ? file_dot_import_of(check->file, name) : NULL;
    if (first && first != object)
        add_object_error(check, object,
                         arena_printf(check->arena, "%s redeclared in this block", name));
    if (!import)
        return;
    add_object_error(check, object,
                     arena_printf(check->arena,
                                  "%s already declared through dot-import of package %s", name,
                                  import->path));
    // The uses of the name may be meant for the import.
    map_put(&check->used_imports, &import->object, import);
}

// The compiler blames the type parameter. If that is in another file, the instantiation must do.
static void report_endless_flow(const FileCheck *check, const GoDecl *decl, const Flow *flow) {
    const char *message =
        arena_printf(check->arena, "instantiation cycle: %s is instantiated with ever larger types",
                     flow->to->name);
    if (flow->to->place.decl->file == check->file)
        add_object_error(check, flow->to, message);
    else
        add_error(check, decl, flow->span, message);
}

static void collect_decl(FileCheck *check, GoDecl *decl) {
    const Body *body = body_of(decl);
    GoErrors errors = body->checked.errors;
    for (uint32_t i = 0; i < errors.count; i++)
        add_error(check, decl, errors.items[i].span,
                  text_copy(check->arena, text_of(errors.items[i].message)));
    for (uint32_t i = 0; i < body->imports.count; i++)
        map_put(&check->used_imports, body->imports.items[i], decl);
    const Flow *flow = decl_endless_flow(decl);
    if (flow)
        report_endless_flow(check, decl, flow);
    check->has_syntax_error |= body->has_syntax_error;
    Objects objects = decl->receiver ? (Objects){0} : decl_objects(decl);
    for (uint32_t i = 0; i < objects.count && !body->has_syntax_error; i++)
        check_global_name(check, objects.items[i]);
}

static const char *unused_import_message(Arena *arena, const Import *import) {
    const char *slash = strrchr(import->path, '/');
    Name name = import->object.name;
    if (import_is_dot(import) || strcmp(name, slash ? slash + 1 : import->path) == 0)
        return arena_printf(arena, "\"%s\" imported and not used", import->path);
    return arena_printf(arena, "\"%s\" imported as %s and not used", import->path, name);
}

static const char *import_name_fault(const FileCheck *check, const Import *import) {
    Name name = import->object.name;
    if (strcmp(name, "init") == 0)
        return "cannot import package as init - init must be a func";
    if (import_is_dot(import))
        return NULL;
    if (import_named(check->file, name, true) != import)
        return arena_printf(check->arena, "%s redeclared in this block", name);
    return NULL;
}

// The compiler blames the declaration. If that is in another file, this one's import must do.
static void check_import_clash(const FileCheck *check, const Import *import) {
    Name name = import->object.name;
    const Object *declared = package_lookup(check->file->package, name, check->file);
    if (!declared)
        return;
    const char *message = arena_printf(
        check->arena, "%s already declared through import of package %s", name, import->path);
    if (declared->place.decl->file == check->file)
        add_object_error(check, declared, message);
    else
        add_error(check, import->object.place.decl, import->span, message);
}

static void check_import(const FileCheck *check, const Import *import) {
    const GoDecl *decl = import->object.place.decl;
    if (import_is_cgo(import))
        return;
    if (import->has_failed) {
        add_error(check, decl, import->span,
                  arena_printf(check->arena, "could not import %s (%s)", import->path,
                               import->object.imported->error));
        return;
    }
    if (strcmp(import->object.name, "_") == 0)
        return;
    check_import_clash(check, import);
    const char *fault = import_name_fault(check, import);
    if (!fault && !check->has_syntax_error && !map_get(&check->used_imports, &import->object))
        fault = unused_import_message(check->arena, import);
    if (fault)
        add_error(check, decl, import->span, fault);
}

static int compare_errors(const void *left, const void *right) {
    const GoError *x = left;
    const GoError *y = right;
    if (x->span.start != y->span.start)
        return x->span.start < y->span.start ? -1 : 1;
    return strcmp(x->message, y->message);
}

void check_file(GoFile *file, Arena *arena, GoErrors *errors) {
    GoErrors found = {0};
    FileCheck check = {.file = file, .arena = arena, .errors = &found};
    // A signature is resolved from the whole tree, if there is one, without parsing it again.
    for (uint32_t i = 0; i < file->decls.count; i++)
        if (!file->decls.items[i]->checked && !work_is_interrupted(file->package))
            go_decl_tree(file->decls.items[i]);
    for (uint32_t i = 0; i < file->decls.count; i++)
        if (file->decls.items[i]->checked || !work_is_interrupted(file->package))
            collect_decl(&check, file->decls.items[i]);
    Imports *imports = file_imports(file);
    for (uint32_t i = 0; i < imports->count && !work_is_interrupted(file->package); i++) {
        import_load(&imports->items[i]);
        check_import(&check, &imports->items[i]);
    }
    map_free(&check.used_imports);
    if (file->package_name && strcmp(file->package_name, "_") == 0)
        arena_push(arena, &found, ((GoError){file->package_name_span, "invalid package name _"}));
    if (!work_is_interrupted(file->package))
        file_cycle_errors(file, arena, &found);
    file_directive_errors(file, arena, &found);

    array_sort(&found, compare_errors);
    for (uint32_t i = 0; i < found.count; i++)
        if (i == 0 || compare_errors(&found.items[i - 1], &found.items[i]) != 0)
            arena_push(arena, errors, found.items[i]);
}
