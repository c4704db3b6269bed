// Whose bodies the compiler has at hand. It reads the export data of direct imports only, and a
// package passes on the body of another's function only if it has inlined that function itself. So
// `info.ModTime().Unix()` may not be inlined until its file's package imports "time".
#include <string.h>

#include "go/inline/carriers.h"
#include "go/inline/late.h"
#include "go/ir/method.h"

// What is known of the foreign functions that one package has inlined.
typedef struct PassedBodies {
    Map inlined;    // a set of Units
    Map expanded;   // the package's own units
    Map passes[2];  // what the quick and the thorough search have said, by Unit
    Map answers[2]; // of has_inline_body, by Unit: for other files and for tests
} PassedBodies;

static const bool YES = true;
static const bool NO = false;

static PassedBodies *passed_bodies_of(Package *package) {
    Epoch *epoch = &compilation_of(package)->epoch;
    if (!epoch->passed) {
        Map empty = {.arena = &epoch->arena};
        PassedBodies passed = {empty, empty, {empty, empty}, {empty, empty}};
        epoch->passed = arena_copy(&epoch->arena, &passed, sizeof passed);
    }
    return epoch->passed;
}

static bool is_path_of(Name path, const Package *package) {
    Text resolved = text_of(package->path);
    return path == package->path ||
           (text_ends_with(resolved, path) &&
            text_ends_with(text_slice(resolved, 0, resolved.size - strlen(path)), "vendor/"));
}

static bool files_import(GoFiles files, const Package *imported) {
    for (uint32_t i = 0; i < files.count; i++)
        for (uint32_t j = 0; j < files.items[i]->imports.count; j++)
            if (is_path_of(files.items[i]->imports.items[j].path, imported))
                return true;
    return false;
}

static void note_inlined_calls(PassedBodies *passed, Unit *unit) {
    if (map_get(&passed->expanded, unit))
        return;
    map_put(&passed->expanded, unit, unit);
    Arena scratch = {0};
    CallSites calls = inline_expand(&scratch, unit).calls;
    for (uint32_t i = 0; i < calls.count; i++)
        if (calls.items[i]->outcome == CALL_INLINED && calls.items[i]->callee_unit)
            map_put(&passed->inlined, calls.items[i]->callee_unit, unit);
    arena_free(&scratch);
    // The instances of imported generics that it mentions are compiled in its package too.
    const Summary *summary = unit_summary(unit);
    for (uint32_t i = 0; i < summary->routines.count; i++) {
        const Routine *routine = &summary->routines.items[i];
        for (uint32_t j = 0; j < routine->mentions.count; j++)
            if (routine->mentions.items[j].unit->symbol.kind != SYMBOL_PLAIN)
                note_inlined_calls(passed, routine->mentions.items[j].unit);
    }
}

static bool has_body(Package *package, bool for_tests, Unit *callee);

// The wrapper that promotes a method to an embedding struct inlines it.
static bool promotes(GoDecl *decl, Object *method) {
    Arena scratch = {0};
    Objects types = decl_objects(decl);
    bool is_promoted = false;
    for (uint32_t i = 0; i < types.count && !is_promoted; i++) {
        Member member =
            type_lookup(&scratch, object_type(types.items[i]), true, method->package, method->name);
        is_promoted = member.status == MEMBER_FOUND && member.path.count &&
                      method_origin(member.object) == method;
    }
    arena_free(&scratch);
    return is_promoted;
}

static bool promotes_anywhere(Package *package, Unit *callee) {
    GoDecls structs = {0};
    if (callee->decl->receiver)
        find_declarations(package, name_of("struct"), &structs);
    bool is_promoted = false;
    for (uint32_t i = 0; i < structs.count && !is_promoted; i++)
        is_promoted = structs.items[i]->kind == DECL_TYPE &&
                      promotes(structs.items[i], callee->symbol.function);
    array_free(&structs);
    return is_promoted && has_body(package, false, callee);
}

// Whether a declaration that mentions `carrier`, or one that was looked at before, inlines the
// callee. The answer may be no where the export data surely lacks the callee.
static bool inlines_through(Package *package, Unit *callee, const Object *carrier) {
    PassedBodies *passed = passed_bodies_of(package);
    GoDecls candidates = {0};
    if (!map_get(&passed->inlined, callee))
        find_declarations(package, carrier->name, &candidates);
    for (uint32_t i = 0; i < candidates.count && !map_get(&passed->inlined, callee); i++) {
        if (!mentions(candidates.items[i], carrier) || is_unused_generic(candidates.items[i]))
            continue;
        if (!export_data_may_hold(compilation_of(package), callee->symbol.function))
            break;
        Arena scratch = {0};
        Units units = inline_units(&scratch, candidates.items[i]);
        for (uint32_t j = 0; j < units.count; j++)
            note_inlined_calls(passed, units.items[j]);
        arena_free(&scratch);
    }
    array_free(&candidates);
    return map_get(&passed->inlined, callee);
}

static bool inlines_anywhere(Package *package, Unit *callee) {
    Objects carriers = imported_carriers(package, callee);
    for (uint32_t i = 0; i < carriers.count; i++)
        if (inlines_through(package, callee, carriers.items[i]))
            return true;
    return carriers.count && promotes_anywhere(package, callee);
}

static bool inlines_by_name(Package *package, Unit *callee) {
    GoDecls candidates = {0};
    find_declarations(package, callee->symbol.function->name, &candidates);
    bool inlines = false;
    for (uint32_t i = 0; i < candidates.count && !inlines; i++) {
        Unit *unit = unit_of_function(candidates.items[i]);
        inlines =
            unit && mentions(unit->decl, callee->symbol.function) && inlines_directly(unit, callee);
    }
    array_free(&candidates);
    return inlines;
}

// The quick search finds the usual yes without reading any other package.
static bool passes_on(Package *package, Unit *callee, bool is_thorough) {
    Package *home = unit_package(callee);
    Map *known = &passed_bodies_of(package)->passes[is_thorough];
    const bool *answer = map_get(known, callee);
    if (answer)
        return *answer;
    note_use(package, home);
    bool inlines = is_thorough
                       ? inlines_anywhere(package, callee)
                       : files_import(package->files, home) && inlines_by_name(package, callee);
    bool passes = inlines && export_data_holds(compilation_of(package), callee->symbol.function);
    map_put(known, callee, (void *)(passes ? &YES : &NO));
    return passes;
}

// How hard to look for a body. Whatever one effort finds, the greater ones find too.
typedef enum Effort {
    EFFORT_IMPORTS,
    EFFORT_QUICK,
    EFFORT_THOROUGH,
} Effort;

static bool any_import_passes_on(Package *package, bool for_tests, Unit *callee, bool is_thorough) {
    Packages imports = direct_imports(package, for_tests);
    for (uint32_t i = 0; i < imports.count; i++) {
        note_use(package, imports.items[i]);
        if (passes_on(imports.items[i], callee, is_thorough))
            return true;
    }
    return false;
}

static bool search_for_body(Package *package, bool for_tests, Unit *callee, Effort effort) {
    const Package *home = unit_package(callee);
    return files_import(package->files, home) ||
           (for_tests && files_import(package->test_files, home)) ||
           (effort >= EFFORT_QUICK && any_import_passes_on(package, for_tests, callee, false)) ||
           (effort >= EFFORT_THOROUGH && any_import_passes_on(package, for_tests, callee, true));
}

static bool finds_body(Package *package, bool for_tests, Unit *callee, Effort effort) {
    if (unit_package(callee) == package)
        return true;
    Map *answers = &passed_bodies_of(package)->answers[for_tests];
    const bool *answer = map_get(answers, callee);
    if (answer)
        return *answer;
    bool is_found = search_for_body(package, for_tests, callee, effort);
    if (is_found || effort == EFFORT_THOROUGH)
        map_put(answers, callee, (void *)(is_found ? &YES : &NO));
    return is_found;
}

static bool has_body(Package *package, bool for_tests, Unit *callee) {
    return finds_body(package, for_tests, callee, EFFORT_THOROUGH);
}

// The package that has compiled the body behind a frame, and inlined its calls.
static Package *compiler_of(const IrFrame *frame) {
    for (; frame; frame = frame->call.frame) {
        const IrFunction *function = frame->callee;
        while (function->frame || function->parent)
            function = function->frame ? function->frame->callee : function->parent;
        if (function->symbol && function->symbol->kind == SYMBOL_PLAIN)
            return function->symbol->function->package;
    }
    return NULL;
}

bool has_inline_body(const Unit *caller, Unit *callee, const IrFrame *frame) {
    Package *package = unit_package(caller);
    if (unit_package(callee) == package)
        return true;
    // Whoever passed on an inlined body has inlined the calls in it too, if its own package could.
    Package *compiler = compiler_of(frame);
    // Either may have the body, so neither is searched hard while the other may say so cheaply.
    bool for_tests = caller->decl->file->is_test || package->tested;
    for (Effort effort = EFFORT_IMPORTS; effort <= EFFORT_THOROUGH; effort++)
        if ((compiler && compiler != package && finds_body(compiler, false, callee, effort)) ||
            finds_body(package, for_tests, callee, effort))
            return true;
    // An instance that only tests bring about is compiled with their imports at hand.
    return !for_tests && caller->symbol.kind != SYMBOL_PLAIN && package->test_files.count &&
           has_body(package, true, callee) && !instance_is_mentioned_outside_tests(caller);
}
