#include "mlir/call_graph.h"

void evidence_add(Evidence *evidence, const Operation *operation, bool sure) {
    const Operation **slot = sure ? &evidence->sure : &evidence->possible;
    if (!*slot)
        *slot = operation;
}

static bool is_terminator(const Operation *operation) {
    Text name = text_of(operation->name);
    return text_ends_with(name, "yield") || text_ends_with(name, "return") ||
           text_ends_with(name, ".reduce") || text_ends_with(name, ".condition") ||
           text_ends_with(name, ".in_parallel") || text_ends_with(name, ".fetch");
}

// How many terminators the parser adds.
static unsigned implicit_ends(const Operation *operation) {
    unsigned count = 0;
    if (operation->generic || !(operation->traits & TRAIT_IMPLICIT_END) ||
        operation_is(operation, "scf.forall.in_parallel"))
        return count;
    for (uint32_t i = 0; i < operation->regions.count; i++) {
        const Region *region = operation->regions.items[i];
        const Operations *last =
            region->blocks.count ? &array_last(&region->blocks)->operations : NULL;
        count +=
            region->blocks.count <= 1 && !(last && last->count && is_terminator(array_last(last)));
    }
    return count;
}

// An operation with regions may be free of effects, and so safe to copy, whatever it says.
static void note_copying(Function *function, const Operation *operation) {
    Run stateless = operation_attribute(operation, "is_stateless");
    if (!element_is(run_at(stateless, 0), "true"))
        evidence_add(&function->facts[FACT_UNCOPYABLE], operation,
                     element_is(run_at(stateless, 0), "false") && !operation->regions.count);
}

// Whether a built-in type of this kind is among the operation's types.
static bool works_on(Run run, const char *kind) {
    for (uint32_t i = 0; i < run.count; i++) {
        const Element *element = &run.items[i];
        if (element->kind == ELEMENT_BUILTIN_TYPE
                ? text_starts_with(element_text(element), kind)
                : element->kind == ELEMENT_PARENTHESES && works_on(element->children, kind))
            return true;
    }
    return false;
}

static void note_effects(Function *function, const Operation *operation) {
    if (operation->call) {
        function->own_calls++;
        function->last_own_call = operation;
    } else if (operation->traits & TRAIT_AFFINE_ACCESS) {
        function->own_access = operation;
    } else if (!(operation->traits & TRAIT_PURE)) {
        bool depends = operation->traits & TRAIT_PURE_ON_TENSORS;
        bool impure =
            depends ? works_on(operation->elements, "memref") : operation->traits & TRAIT_IMPURE;
        if (impure || !depends || !works_on(operation->elements, "tensor"))
            evidence_add(&function->facts[FACT_IMPURE], operation, impure);
    }
}

static void note_operation(Function *function, const Operation *operation) {
    // What follows an inlined call that does not return becomes a block of its own.
    if (operation->traits & TRAIT_NEVER_RETURNS)
        function->size_unknown = function->facts[FACT_BLOCKS].possible = operation;
    Traits traits = operation->traits;
    bool known = traits & (TRAIT_STOCK | TRAIT_FOREIGN);
    if (!(traits & TRAIT_MOVABLE))
        evidence_add(&function->facts[FACT_IMMOVABLE], operation, known || operation->generic);
    if ((traits & TRAIT_RETURN) && (operation_parent(operation)->traits & TRAIT_STRUCTURED))
        evidence_add(&function->facts[FACT_IMMOVABLE], operation, true);
    if (traits & TRAIT_ASKS_REGISTRY)
        note_copying(function, operation);
    if (traits & TRAIT_AFFINE)
        evidence_add(&function->facts[FACT_AFFINE], operation, true);
    if (traits & TRAIT_FOREIGN)
        evidence_add(&function->facts[FACT_FOREIGN], operation, true);
    if (operation_parent(operation) == function->operation)
        note_effects(function, operation);
    function->size += 1 + implicit_ends(operation);
    bool shows_all = operation->generic
                         ? !((traits & TRAIT_STACK_SLOT) && (traits & TRAIT_HIDDEN_CODE))
                         : (traits & TRAIT_STOCK) && !(traits & TRAIT_HIDDEN_CODE);
    if (!shows_all && !function->size_unknown)
        function->size_unknown = operation;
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

// MLIR takes a block's own calls first, then the regions in it from the last to the first. With a
// threshold that order shows, since the caller grows.
static void order_sites(Arena *arena, const CallGraph *graph, Function *function,
                        const Operation *owner) {
    for (uint32_t i = owner->regions.count; i-- > 0;) {
        const Region *region = owner->regions.items[i];
        for (uint32_t j = region->blocks.count; j-- > 0;) {
            const Operations *operations = &region->blocks.items[j]->operations;
            for (uint32_t k = 0; k < operations->count; k++) {
                Site *site = map_get(&graph->site_of, operations->items[k]);
                if (site)
                    arena_push(arena, &function->sites, site);
            }
            for (uint32_t k = operations->count; k-- > 0;)
                if (!operations->items[k]->is_function)
                    order_sites(arena, graph, function, operations->items[k]);
        }
    }
}

static void add_function(Arena *arena, CallGraph *graph, const Operation *operation) {
    Function *function = arena_new(arena, Function);
    *function = (Function){operation, .is_callee = {.arena = arena},
                           .uses = operation->symbol->uses + operation->symbol->inner_uses};
    if (operation_body(operation)->blocks.count > 1)
        function->facts[FACT_BLOCKS].sure = operation;
    if (operation->broken)
        function->size_unknown = function->facts[FACT_IMMOVABLE].possible = operation;
    if (run_mentions(operation->elements, "llvm.byval") ||
        run_mentions(operation->elements, "llvm.noalias"))
        function->size_unknown = operation;
    arena_push(arena, &graph->functions, function);
    map_put(&graph->function_of, operation, function);
}

CallGraph call_graph_build(Arena *arena, const Piece *piece) {
    CallGraph graph = {.function_of = {.arena = arena}, .site_of = {.arena = arena}};
    for (uint32_t i = 0; i < piece->operations.count; i++) {
        const Operation *operation = piece->operations.items[i];
        if (operation->is_function && operation->symbol && operation_body(operation))
            add_function(arena, &graph, operation);
    }
    for (uint32_t i = 0; i < piece->operations.count; i++) {
        const Operation *operation = piece->operations.items[i];
        Function *function =
            operation->function ? map_get(&graph.function_of, operation->function) : NULL;
        if (function)
            note_operation(function, operation);
        if (function && operation->call)
            add_call(arena, &graph, function, operation);
    }
    for (uint32_t i = 0; i < graph.functions.count; i++) {
        Function *function = graph.functions.items[i];
        order_sites(arena, &graph, function, function->operation);
    }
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
