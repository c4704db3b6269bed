// The compiler's depth-first walk over a package: from the initialisers, then the functions as they
// are declared, then the instances that nothing mentions. It is run only as far as it is needed.
#include "go/inline/unit.h"

typedef enum Stage {
    STAGE_INITIALIZERS,
    STAGE_FUNCTIONS,
    STAGE_INSTANCES,
    STAGE_TEST_INITIALIZERS,
    STAGE_TEST_FUNCTIONS,
    STAGE_END,
} Stage;

// A unit, or a declaration that may have one. Finding that out takes parsing it.
typedef struct Root {
    Unit *unit;
    GoDecl *decl;
} Root;

typedef struct Roots {
    Stage next_stage;
    Array(Root) queue;
    uint32_t taken;
    uint32_t discoveries;
} Roots;

static void queue_units(Arena *arena, Roots *roots, Units units, bool is_reversed) {
    for (uint32_t i = 0; i < units.count; i++) {
        Root root = {.unit = units.items[is_reversed ? units.count - 1 - i : i]};
        const IrSymbol *symbol = &root.unit->symbol;
        if (symbol->kind != SYMBOL_INSTANCE || symbol_has_wrappers(symbol->function))
            arena_push(arena, &roots->queue, root);
    }
}

static void queue_functions(Arena *arena, Roots *roots, GoFiles files) {
    for (uint32_t i = 0; i < files.count; i++)
        for (uint32_t j = 0; j < files.items[i]->decls.count; j++)
            arena_push(arena, &roots->queue, ((Root){.decl = files.items[i]->decls.items[j]}));
}

static void queue_stage(Compilation *compilation, Roots *roots) {
    Arena *arena = &compilation->epoch.arena;
    Package *package = compilation->package;
    Stage stage = roots->next_stage++;
    if (stage == STAGE_INSTANCES) // the compiler reads their bodies off a stack
        queue_units(arena, roots, census_instances(compilation, false), true);
    else if (stage == STAGE_FUNCTIONS || stage == STAGE_TEST_FUNCTIONS)
        queue_functions(arena, roots,
                        stage == STAGE_FUNCTIONS ? package->files : package->test_files);
    else
        queue_units(arena, roots,
                    initializers_in_order(arena, package, stage == STAGE_TEST_INITIALIZERS), false);
}

static void discover(Roots *roots, Routine *routine) {
    if (routine->marks.discovery)
        return;
    routine->marks.discovery = ++roots->discoveries;
    for (uint32_t i = 0; i < routine->mentions.count; i++)
        discover(roots, routine_at(routine->mentions.items[i]));
}

// Walks from one more root. Returns false if there is none.
static bool advance(Compilation *compilation, Roots *roots) {
    Stage end = compilation->package->test_files.count ? STAGE_END : STAGE_TEST_INITIALIZERS;
    while (roots->taken == roots->queue.count) {
        if (roots->next_stage >= end)
            return false;
        queue_stage(compilation, roots);
    }
    Root root = roots->queue.items[roots->taken++];
    Unit *unit = root.unit ? root.unit : unit_of_function(root.decl);
    if (unit)
        discover(roots, routine_at((RoutineId){unit, 0}));
    return true;
}

static bool is_reached_before(const Routine *left, const Routine *right) {
    if (left->marks.discovery != right->marks.discovery)
        return left->marks.discovery < right->marks.discovery;
    // Neither is reached: they are instances that only inlining brings about.
    if (left->id.index != right->id.index)
        return left->id.index < right->id.index;
    return left->id.unit->decl->span.start > right->id.unit->decl->span.start;
}

Routine *first_reached(Compilation *compilation, Routine *const *members, uint32_t count) {
    Epoch *epoch = &compilation->epoch;
    if (!epoch->roots)
        epoch->roots = arena_new(&epoch->arena, Roots);
    while (!members[0]->marks.discovery && advance(compilation, epoch->roots))
        continue;
    Routine *first = members[0];
    for (uint32_t i = 1; i < count; i++)
        if (is_reached_before(members[i], first))
            first = members[i];
    return first;
}
