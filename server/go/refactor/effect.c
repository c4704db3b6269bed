#include "go/refactor/effect.h"

#include "go/load/workspace.h"
#include "go/results/allocations.h"
#include "go/results/calls.h"
#include "go/types/algebra.h"
#include "ide/words.h"

enum {
    FUNCTION_LIMIT = 2000
};

typedef enum Side {
    BEFORE,
    AFTER,
    SIDE_COUNT
} Side;

typedef struct Use {
    GoDecl *callee; // NULL if it is not known
    bool is_inlined;
    bool is_written; // and not exposed by inlining
} Use;

// A function on one side.
typedef struct View {
    GoDecl *decl; // NULL before the edit, for a function that it adds
    Verdict verdict;
    Array(Use) uses; // the written calls come first, in order
    int sites;       // that allocate, those of inlined code included
    uint64_t leaks;  // a hash of the ways that its parameters take
    bool returns_memory;
    bool has_total;
    int total; // see total_of
} View;

typedef struct Function {
    View views[SIDE_COUNT];
    bool is_edited;
} Function;

typedef struct Comparison {
    Request *request;
    Arena arena;
    Trial trial;
    Array(Function *) functions; // in the order in which they were reached
    Map by_decl;                 // of either side
    Effect effect;
} Comparison;

static bool is_namesake(const GoDecl *one, const GoDecl *other) {
    return one->kind == other->kind && one->receiver == other->receiver && one->names.count > 0 &&
           other->names.count > 0 && one->names.items[0].name == other->names.items[0].name;
}

// Several may be called `init` or `_`, so they are counted off.
GoDecl *decl_counterpart(const GoDecl *decl, const GoFile *other) {
    uint32_t earlier = 0;
    for (uint32_t i = 0; decl->file->decls.items[i] != decl; i++)
        earlier += is_namesake(decl->file->decls.items[i], decl);
    for (uint32_t i = 0; other && i < other->decls.count; i++)
        if (is_namesake(other->decls.items[i], decl) && earlier-- == 0)
            return other->decls.items[i];
    return NULL;
}

static void add_uses(Arena *arena, View *view, Calls calls, bool is_written) {
    for (uint32_t i = 0; i < calls.count; i++) {
        const CallSite *site = calls.items[i]->site;
        Use use = {site->callee_unit ? unit_decl(site->callee_unit) : NULL,
                   site->outcome == CALL_INLINED, is_written};
        arena_push(arena, &view->uses, use);
    }
    for (uint32_t i = 0; i < calls.count; i++)
        add_uses(arena, view, calls.items[i]->inner, false);
}

static View view_calls(Arena *arena, GoDecl *decl) {
    View view = {.decl = decl};
    Arena scratch = {0};
    Decision decision;
    if (decl && decision_of_function(&scratch, decl, &decision))
        view.verdict = decision.verdict;
    view.verdict.shapes.count = 0;
    if (decl)
        add_uses(arena, &view, calls_of(&scratch, decl), true);
    arena_free(&scratch);
    return view;
}

static uint64_t hash_leaks(uint64_t hash, const EscapeParam *param) {
    hash = (hash * 31 + (uint64_t)param->kind) * 31 + (uint64_t)param->heap.derefs;
    for (uint32_t i = 0; i < TRACKED_RESULTS; i++)
        hash = hash * 31 + (uint64_t)param->results[i].derefs;
    return hash;
}

static void view_allocations(Comparison *comparison, View *view) {
    Arena scratch = {0};
    Allocations allocations = {0};
    if (view->decl && !allocations_of(&scratch, view->decl, comparison->request, &allocations))
        allocations = (Allocations){0};
    comparison->effect.is_partial |= allocations.doubt != NULL;
    for (uint32_t i = 0; i < allocations.sites.count; i++) {
        const EscapeSite *site = &allocations.sites.items[i].site;
        view->sites += placement_allocates(site->placement);
        view->returns_memory |= site->is_returned;
        comparison->effect.is_partial |= site->placement == PLACEMENT_UNKNOWN;
    }
    for (uint32_t i = 0; i < allocations.params.count; i++)
        view->leaks = hash_leaks(view->leaks, &allocations.params.items[i]);
    arena_free(&scratch);
}

static GoDecl *real_version(const Comparison *comparison, const GoDecl *decl) {
    return decl_counterpart(decl, session_file(go_session(comparison->request), decl->file->path));
}

static void add_function(Comparison *comparison, View after, bool is_edited) {
    Function *function = arena_new(&comparison->arena, Function);
    View before = view_calls(&comparison->arena, real_version(comparison, after.decl));
    *function = (Function){{before, after}, is_edited};
    for (Side side = BEFORE; side < SIDE_COUNT; side++) {
        view_allocations(comparison, &function->views[side]);
        if (function->views[side].decl)
            map_put(&comparison->by_decl, function->views[side].decl, function);
    }
    arena_push(&comparison->arena, &comparison->functions, function);
}

static Text text_of_decl(const GoDecl *decl) {
    return text_slice(decl->file->text, decl->span.start, decl->span.end);
}

static void add_edited_functions(Comparison *comparison) {
    const GoFile *file = comparison->trial.edited;
    for (uint32_t i = 0; i < file->decls.count; i++) {
        GoDecl *decl = file->decls.items[i];
        const GoDecl *old = real_version(comparison, decl);
        if (decl->kind == DECL_FUNC && (!old || old->pragmas != decl->pragmas ||
                                        !text_equal(text_of_decl(old), text_of_decl(decl))))
            add_function(comparison, view_calls(&comparison->arena, decl), true);
    }
}

// What the users of a name are looked for by. Without a callee, the name is enough.
typedef struct Source {
    const GoFile *file;
    const char *name;
    const GoDecl *callee;
} Source;

static bool must_stop(Comparison *comparison) {
    comparison->effect.is_partial |= comparison->functions.count >= FUNCTION_LIMIT;
    return comparison->functions.count >= FUNCTION_LIMIT || request_stopped(comparison->request);
}

static bool calls(const View *view, const GoDecl *callee) {
    for (uint32_t i = 0; i < view->uses.count; i++)
        if (view->uses.items[i].callee == callee)
            return true;
    return false;
}

static void add_users_in(Comparison *comparison, GoFiles files, Source source) {
    for (uint32_t i = 0; i < files.count && !must_stop(comparison); i++) {
        for (uint32_t j = 0; j < files.items[i]->decls.count; j++) {
            GoDecl *decl = files.items[i]->decls.items[j];
            if ((decl->kind != DECL_FUNC && decl->kind != DECL_VAR) ||
                !words_mention(text_of_decl(decl), source.name) ||
                map_get(&comparison->by_decl, decl))
                continue;
            View view = view_calls(&comparison->arena, decl);
            if (!source.callee || calls(&view, source.callee))
                add_function(comparison, view, false);
        }
    }
}

static void add_users_of_package(Comparison *comparison, Package *package, Source source) {
    const Package *external = package_load_tests(package_read(package));
    add_users_in(comparison, package->files, source);
    add_users_in(comparison, package->test_files, source);
    if (external)
        add_users_in(comparison, external->test_files, source);
}

static void add_users(Comparison *comparison, Source source) {
    Package *package = source.file->package;
    add_users_of_package(comparison, package_home(package), source);
    if (source.file->is_test || !name_is_exported(name_of(source.name)))
        return;
    // A method or field can be used without importing its package.
    Packages importers = {0};
    workspace_importers(package, !source.callee || source.callee->receiver, &importers);
    for (uint32_t i = 0; i < importers.count && !must_stop(comparison); i++) {
        request_progress(comparison->request, "Following a fix to its callers", i, importers.count);
        add_users_of_package(comparison, importers.items[i], source);
    }
    array_free(&importers);
}

static bool is_inlinable(const View *view) {
    return view->verdict.inlinability == INLINABILITY_YES;
}

static bool matters_to_callers(const Function *function) {
    const View *before = &function->views[BEFORE];
    const View *after = &function->views[AFTER];
    if (!before->decl || after->decl->kind != DECL_FUNC)
        return false;
    return is_inlinable(before) != is_inlinable(after) || before->leaks != after->leaks ||
           (is_inlinable(after) &&
            (before->verdict.cost != after->verdict.cost || before->sites != after->sites));
}

// A function's sites, with those of the compared functions that it really calls. So a site counts
// the same whether it is inlined or not.
static int total_of(const Comparison *comparison, Function *function, Side side) {
    View *view = &function->views[side];
    if (view->has_total)
        return view->total;
    view->has_total = true; // a recursive call adds nothing
    int total = view->sites;
    for (uint32_t i = 0; i < view->uses.count; i++) {
        const Use *use = &view->uses.items[i];
        Function *callee = use->callee ? map_get(&comparison->by_decl, use->callee) : NULL;
        total += callee && !use->is_inlined ? total_of(comparison, callee, side) : 0;
    }
    view->total = total;
    return total;
}

static int growth_of(const Comparison *comparison, Function *function) {
    return total_of(comparison, function, AFTER) - total_of(comparison, function, BEFORE);
}

// The part of a caller's growth that is not merely that of its callees.
static int own_growth_of(const Comparison *comparison, Function *function) {
    int growth = growth_of(comparison, function);
    const View *view = &function->views[AFTER];
    for (uint32_t i = 0; i < view->uses.count && view->uses.items[i].is_written; i++) {
        const GoDecl *decl = view->uses.items[i].callee;
        Function *callee = decl ? map_get(&comparison->by_decl, decl) : NULL;
        growth -= callee && callee != function ? growth_of(comparison, callee) : 0;
    }
    return growth;
}

static void count_calls(Effect *effect, const Function *function, bool counts_gains) {
    const View *before = &function->views[BEFORE];
    const View *after = &function->views[AFTER];
    for (uint32_t i = 0;
         i < before->uses.count && i < after->uses.count && after->uses.items[i].is_written; i++) {
        int change = after->uses.items[i].is_inlined - before->uses.items[i].is_inlined;
        effect->calls_inlined += change > 0 && counts_gains;
        effect->calls_lost += change < 0;
    }
}

static void count_caller(Comparison *comparison, Function *function) {
    Effect *effect = &comparison->effect;
    bool counts_gains =
        !function->views[AFTER].decl->file->is_test || comparison->trial.edited->is_test;
    int growth = own_growth_of(comparison, function);
    count_calls(effect, function, counts_gains);
    effect->allocations_added += growth > 0 ? (uint32_t)growth : 0;
    effect->allocations_saved += growth < 0 && counts_gains ? (uint32_t)-growth : 0;
}

static void add_loss(Comparison *comparison, const Function *function) {
    Arena *arena = comparison->request->arena;
    const GoDecl *decl = function->views[BEFORE].decl;
    const Package *package = decl->file->package;
    Loss loss = {package == comparison->trial.decl->file->package
                     ? function_key(decl)
                     : arena_printf(arena, "%s.%s", package->name, function_key(decl)),
                 function->views[BEFORE].verdict, function->views[AFTER].verdict};
    arena_push(arena, &comparison->effect.losses, loss);
}

static void count_function(Comparison *comparison, Function *function) {
    const View *before = &function->views[BEFORE];
    if (before->decl == comparison->trial.decl) {
        comparison->effect.allocations_gained_inside = growth_of(comparison, function);
        comparison->effect.returns_memory = before->returns_memory;
        return;
    }
    if (is_inlinable(before) && !is_inlinable(&function->views[AFTER]))
        add_loss(comparison, function);
    if (!function->is_edited)
        count_caller(comparison, function);
}

Effect effect_of(Request *request, Trial trial) {
    Comparison comparison = {request, .trial = trial};
    comparison.by_decl.arena = &comparison.arena;
    add_edited_functions(&comparison);
    for (uint32_t i = 0; i < trial.members.count; i++)
        add_users(&comparison, (Source){trial.edited, trial.members.items[i], NULL});
    for (uint32_t i = 0; i < comparison.functions.count && !must_stop(&comparison); i++) {
        const GoDecl *decl = comparison.functions.items[i]->views[AFTER].decl;
        if (matters_to_callers(comparison.functions.items[i]))
            add_users(&comparison, (Source){decl->file, decl->names.items[0].name, decl});
    }
    for (uint32_t i = 0; i < comparison.functions.count; i++)
        count_function(&comparison, comparison.functions.items[i]);
    arena_free(&comparison.arena);
    return comparison.effect;
}
