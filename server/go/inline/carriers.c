#include "go/inline/carriers.h"

#include <ctype.h>
#include <string.h>

#include "go/ir/method.h"
#include "go/load/interruption.h"
#include "go/syntax/token.h"

typedef struct Carriers {
    Objects imported;
    bool has_offered;
    Objects offered; // to importers: those, and the package's own that have exported names
} Carriers;

static size_t text_size(const Package *package) {
    size_t size = 0;
    for (uint32_t i = 0; i < package->files.count; i++)
        size += package->files.items[i]->text.size;
    return size;
}

static int compare_sizes(const void *left_package, const void *right_package) {
    const Package *left = *(Package *const *)left_package;
    const Package *right = *(Package *const *)right_package;
    size_t left_size = text_size(left);
    size_t right_size = text_size(right);
    if (left_size != right_size)
        return left_size < right_size ? -1 : 1;
    return strcmp(left->path, right->path);
}

static void add_imports(Package *package, GoFiles files, Map *seen, Packages *imports) {
    for (uint32_t i = 0; i < files.count; i++) {
        for (uint32_t j = 0; j < files.items[i]->imports.count; j++) {
            Name path = files.items[i]->imports.items[j].path;
            if (map_get(seen, path))
                continue;
            map_put(seen, path, package);
            Package *imported = package_import(package, path);
            if (!imported->error)
                arena_push(&package->compilation->arena, imports, imported);
        }
    }
}

Packages direct_imports(Package *package, bool with_tests) {
    Compilation *compilation = compilation_of(package);
    with_tests &= package->test_files.count > 0;
    Packages *imports = &compilation->imports[with_tests];
    if (!compilation->has_imports[with_tests]) {
        Map seen = {0};
        add_imports(package, package->files, &seen, imports);
        add_imports(package, with_tests ? package->test_files : (GoFiles){0}, &seen, imports);
        map_free(&seen);
        array_sort(imports, compare_sizes);
        compilation->has_imports[with_tests] = true;
    }
    return *imports;
}

static bool is_name_byte(char byte) {
    return isalnum((unsigned char)byte) || byte == '_';
}

static void find_in_file(const GoFile *file, Text word, GoDecls *found) {
    Text text = file->text;
    for (size_t next = 0; next < text.size;) {
        const char *at = text_find(text_slice(text, next, text.size), word);
        if (!at)
            return;
        uint32_t offset = (uint32_t)(at - text.data);
        bool is_word = !(offset && is_name_byte(at[-1])) && !is_name_byte(at[word.size]);
        GoDecl *decl = is_word ? go_file_decl_at(file, offset) : NULL;
        if (decl)
            array_push(found, decl);
        next = decl && decl->span.end > offset ? decl->span.end : offset + 1;
    }
}

void find_declarations(const Package *package, Name name, GoDecls *found) {
    for (uint32_t i = 0; i < package->files.count; i++)
        find_in_file(package->files.items[i], text_of(name), found);
}

// Types and signatures hold no code, and a name after a dot is never a function of this package.
static bool code_names_function(const GoDecl *decl, Name name) {
    if (decl->kind == DECL_TYPE)
        return false;
    Span code = {decl->body_start, decl->span.end - decl->span.start};
    Lexer lexer = {.text = go_decl_text(decl, code)};
    bool follows_dot = false;
    for (Token token = lexer_next(&lexer); token.kind != TOKEN_END; token = lexer_next(&lexer)) {
        if (token.kind == TOKEN_NAME && !follows_dot &&
            text_is(token_text(lexer.text, token), name))
            return true;
        follows_dot = token.kind == TOKEN_DOT;
    }
    return false;
}

static bool is_named_elsewhere(const GoDecl *decl, Name name) {
    GoDecls candidates = {0};
    compilation_of(decl->file->package)->text_searches++;
    find_declarations(decl->file->package, name, &candidates);
    bool is_named = false;
    for (uint32_t i = 0; i < candidates.count && !is_named; i++)
        is_named = candidates.items[i] != decl && code_names_function(candidates.items[i], name);
    array_free(&candidates);
    return is_named;
}

bool is_unused_generic(GoDecl *decl) {
    Object *function = decl->receiver ? NULL : declared_function(decl);
    return function && symbol_type_params(function).count &&
           !is_named_elsewhere(decl, function->name);
}

// A method can be reached without its name, through an interface in another package's inlined code.
bool unit_is_only_for_importers(const Unit *unit) {
    const GoDecl *decl = unit->decl;
    const Object *function = unit->symbol.function;
    return function && unit->symbol.kind == SYMBOL_PLAIN && !decl->receiver &&
           !decl->file->is_test && name_is_exported(function->name) &&
           !code_names_function(decl, function->name) && !is_named_elsewhere(decl, function->name);
}

typedef struct Search {
    const CheckedDecl *checked;
    const Object *wanted;
    bool is_found;
} Search;

static void find_mention(void *context, const Ast *node) {
    Search *search = context;
    Object *object = fact_of(search->checked, node)->object;
    if (object && object->kind == OBJECT_FUNC && object->name == search->wanted->name) {
        const GoDecl *decl = method_origin(object)->place.decl;
        bool may_devirtualize = !decl || decl->kind != DECL_FUNC;
        search->is_found |= decl == search->wanted->place.decl ||
                            (may_devirtualize && search->wanted->place.decl->receiver);
    }
    if (!search->is_found)
        ast_each_child(node, find_mention, search);
}

bool mentions(GoDecl *decl, const Object *function) {
    if ((decl->kind != DECL_FUNC && decl->kind != DECL_VAR) ||
        (!decl->checked && work_is_abandoned(decl)))
        return false;
    Search search = {check_decl(decl), function, false};
    find_mention(&search, search.checked->root);
    return search.is_found;
}

static bool carries(GoDecl *decl, const Object *carrier) {
    if (!mentions(decl, carrier))
        return false;
    Unit *unit = unit_of_function(decl);
    return !unit || callee_total(routine_at((RoutineId){unit, 0})).status == COST_WITHIN_BUDGET;
}

static void add_once(Arena *arena, Map *seen, Objects *functions, Object *function) {
    if (!map_get(seen, function))
        arena_push(arena, functions, function);
    map_put(seen, function, function);
}

static Carriers *carriers_of(Package *package, Unit *callee);

static Objects offered_carriers(Package *package, Unit *callee) {
    Carriers *carriers = carriers_of(package, callee);
    if (carriers->has_offered)
        return carriers->offered;
    carriers->has_offered = true;
    Arena *arena = &compilation_of(package)->epoch.arena;
    Map seen = {0};
    Objects all = {0};
    if (package == unit_package(callee))
        add_once(NULL, &seen, &all, callee->symbol.function);
    for (uint32_t i = 0; i < carriers->imported.count; i++)
        add_once(NULL, &seen, &all, carriers->imported.items[i]);
    for (uint32_t i = 0; i < all.count; i++) {
        Object *carrier = all.items[i];
        GoDecls candidates = {0};
        find_declarations(package, carrier->name, &candidates);
        for (uint32_t j = 0; j < candidates.count; j++) {
            Object *function = declared_function(candidates.items[j]);
            if (function && !map_get(&seen, function) && carries(candidates.items[j], carrier))
                add_once(NULL, &seen, &all, function);
        }
        array_free(&candidates);
        // A function can be named only by an importer, but a method by anyone who gets a value.
        if (name_is_exported(carrier->name) &&
            (carrier->package == package || carrier->place.decl->receiver))
            arena_push(arena, &carriers->offered, carrier);
    }
    array_free(&all);
    map_free(&seen);
    return carriers->offered;
}

static Carriers *carriers_of(Package *package, Unit *callee) {
    Epoch *epoch = &compilation_of(package)->epoch;
    Carriers *carriers = map_get(&epoch->carriers, callee);
    if (carriers)
        return carriers;
    carriers = arena_new(&epoch->arena, Carriers);
    epoch->carriers.arena = &epoch->arena;
    map_put(&epoch->carriers, callee, carriers);
    Package *home = unit_package(callee);
    note_use(package, home);
    // The standard library imports nothing but itself.
    if (package == home || (package->is_standard && !home->is_standard))
        return carriers;
    Map seen = {0};
    Packages imports = direct_imports(package, false);
    for (uint32_t i = 0; i < imports.count; i++) {
        note_use(package, imports.items[i]);
        Objects offered = offered_carriers(imports.items[i], callee);
        for (uint32_t j = 0; j < offered.count; j++)
            add_once(&epoch->arena, &seen, &carriers->imported, offered.items[j]);
    }
    map_free(&seen);
    return carriers;
}

Objects imported_carriers(Package *package, Unit *callee) {
    return carriers_of(package, callee)->imported;
}
