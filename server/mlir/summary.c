// What a function's own operations mean to the inliner. It is worked out as they are read, so that
// an edit costs no look at the other functions.

#include "mlir/call_graph.h"
#include "mlir/reading.h"

static bool is_terminator(const Operation *operation) {
    Text name = text_of(operation->name);
    return text_ends_with(name, "yield") || text_ends_with(name, "return") ||
           text_ends_with(name, ".reduce") || text_ends_with(name, ".condition") ||
           text_ends_with(name, ".in_parallel") || text_ends_with(name, ".fetch");
}

// How many terminators the parser adds.
static unsigned implicit_ends(const Operation *operation) {
    unsigned count = 0;
    if (operation->generic || !(operation->traits & TRAIT_IMPLICIT_END))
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

// A function inside another is one operation of it.
static void note_regions(Arena *arena, Summary *summary, const Operation *owner) {
    for (uint32_t i = 0; i < owner->regions.count; i++) {
        const Region *region = owner->regions.items[i];
        for (uint32_t j = 0; j < region->blocks.count; j++) {
            const Operations *operations = &region->blocks.items[j]->operations;
            for (uint32_t k = 0; k < operations->count; k++) {
                Operation *operation = operations->items[k];
                note_operation(&summary->function, operation);
                if (operation->call)
                    arena_push(arena, &summary->calls, operation);
                if (operation->regions.count && !operation->is_function)
                    note_regions(arena, summary, operation);
            }
        }
    }
}

// MLIR takes a block's own calls first, then the regions in it from the last to the first. With a
// threshold that order shows, since the caller grows.
static void order_calls(Arena *arena, Summary *summary, const Operation *owner) {
    for (uint32_t i = owner->regions.count; i-- > 0;) {
        const Region *region = owner->regions.items[i];
        for (uint32_t j = region->blocks.count; j-- > 0;) {
            const Operations *operations = &region->blocks.items[j]->operations;
            for (uint32_t k = 0; k < operations->count; k++)
                if (operations->items[k]->call)
                    arena_push(arena, &summary->turns, operations->items[k]);
            for (uint32_t k = operations->count; k-- > 0;)
                if (operations->items[k]->regions.count && !operations->items[k]->is_function)
                    order_calls(arena, summary, operations->items[k]);
        }
    }
}

void mlir_summarize(MlirProgram *program, Operations operations) {
    for (uint32_t i = 0; i < operations.count; i++) {
        Operation *operation = operations.items[i];
        if (!operation->is_function || !operation->symbol || !operation_body(operation))
            continue;
        Summary *summary = arena_new(&program->arena, Summary);
        summary->function.operation = operation;
        if (operation_body(operation)->blocks.count > 1)
            summary->function.facts[FACT_BLOCKS].sure = operation;
        note_regions(&program->arena, summary, operation);
        if (summary->calls.count)
            order_calls(&program->arena, summary, operation);
        operation->summary = summary;
    }
}
