#include "mlir/call_graph.h"

void evidence_add(Evidence *evidence, const Operation *operation, bool sure) {
    const Operation **slot = sure ? &evidence->sure : &evidence->possible;
    if (!*slot)
        *slot = operation;
}

static Function *callee_of(const CallGraph *graph, const Operation *call) {
    const Entity *symbol = call->callee ? call->callee->entity : NULL;
    return symbol ? map_get(&graph->function_of, symbol->operation) : NULL;
}

static void add_call(Arena *arena, CallGraph *graph, Function *caller, const Operation *call) {
    Function *callee = callee_of(graph, call);
    if (!callee)
        return;
    if (!map_get(&caller->is_callee, callee)) {
        map_put(&caller->is_callee, callee, callee);
        arena_push(arena, &caller->callees, callee);
    }
    Site *site = arena_new(arena, Site);
    *site = (Site){call, operation_parent(call), caller, .callee = callee};
    map_put(&graph->site_of, call, site);
}

static void add_function(Arena *arena, CallGraph *graph, const Operation *operation) {
    Function *function = arena_copy(arena, &operation->summary->function, sizeof *function);
    function->is_callee.arena = arena;
    function->uses = operation->symbol->uses + operation->symbol->inner_uses;
    if (operation->broken)
        function->size_unknown = function->facts[FACT_IMMOVABLE].possible = operation;
    for (const char *const *attribute = dialect_growing_arguments; *attribute; attribute++)
        if (run_mentions(operation->elements, *attribute))
            function->size_unknown = operation;
    arena_push(arena, &graph->functions, function);
    map_put(&graph->function_of, operation, function);
}

static void add_calls(Arena *arena, CallGraph *graph, Function *caller) {
    const Summary *summary = caller->operation->summary;
    for (uint32_t i = 0; i < summary->calls.count; i++)
        add_call(arena, graph, caller, summary->calls.items[i]);
    for (uint32_t i = 0; i < summary->turns.count; i++) {
        Site *site = map_get(&graph->site_of, summary->turns.items[i]);
        if (site)
            arena_push(arena, &caller->sites, site);
    }
}

CallGraph call_graph_build(Arena *arena, const Piece *piece) {
    CallGraph graph = {.function_of = {.arena = arena}, .site_of = {.arena = arena}};
    for (uint32_t i = 0; i < piece->landmarks.count; i++)
        if (piece->landmarks.items[i]->summary)
            add_function(arena, &graph, piece->landmarks.items[i]);
    for (uint32_t i = 0; i < graph.functions.count; i++)
        add_calls(arena, &graph, graph.functions.items[i]);
    return graph;
}

// Tarjan's algorithm, with a stack of its own since a chain of calls may be long.
typedef struct Search {
    Arena *arena;
    Functions path;
    Functions unplaced;
    Components components;
    uint32_t count;
} Search;

static void enter(Search *search, Function *function) {
    function->number = function->lowest = ++search->count;
    arena_push(search->arena, &search->path, function);
    arena_push(search->arena, &search->unplaced, function);
}

static void place_component(Search *search, const Function *root) {
    Functions members = {0};
    while (!root->placed) {
        Function *member = array_pop(&search->unplaced);
        member->placed = true;
        arena_push(search->arena, &members, member);
    }
    arena_push(search->arena, &search->components, members);
}

static void step(Search *search) {
    Function *function = array_last(&search->path);
    if (function->next_callee == function->callees.count) {
        search->path.count--;
        if (function->lowest == function->number)
            place_component(search, function);
        return;
    }
    Function *callee = function->callees.items[function->next_callee];
    if (!callee->number) {
        enter(search, callee);
        return;
    }
    function->next_callee++;
    if (!callee->placed && callee->lowest < function->lowest)
        function->lowest = callee->lowest;
}

Components call_graph_components(Arena *arena, const CallGraph *graph) {
    Search search = {.arena = arena};
    for (uint32_t i = 0; i < graph->functions.count; i++) {
        if (!graph->functions.items[i]->number)
            enter(&search, graph->functions.items[i]);
        while (search.path.count > 0)
            step(&search);
    }
    return search.components;
}
