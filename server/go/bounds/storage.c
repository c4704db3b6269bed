// A variable is followed in SSA unless its address is taken, which a capture by reference does.
#include "go/bounds/passes.h"
#include "go/escape/escape.h"
#include "go/escape/prepare.h"

enum {
    LARGEST_COPIED_CAPTURE = 128
};

typedef struct History {
    int loop_depth; // of its declaration
    bool is_captured;
    bool is_changed; // after its declaration; once captured, only by what a literal may see
} History;

typedef struct Survey {
    Arena *arena;
    Storage storage;
    Map histories;
    int loop_depth;
} Survey;

static History *history_of(Survey *survey, const IrVariable *variable) {
    History *history = map_get(&survey->histories, variable->original);
    if (!history) {
        history = arena_new(survey->arena, History);
        map_put(&survey->histories, variable->original, history);
    }
    return history;
}

static void note_write(Survey *survey, Ir *target) {
    const Ir *storage = ir_outer_value(target);
    if (storage->op == IR_NAME && storage->variable->original->is_reassigned)
        history_of(survey, storage->variable)->is_changed = true;
}

static bool visit(void *context, Ir *node);

static void visit_literal(Survey *survey, IrFunction *literal) {
    for (uint32_t i = 0; i < literal->captures.count; i++) {
        History *history = history_of(survey, literal->captures.items[i]);
        if (!history->is_captured && history->loop_depth == survey->loop_depth)
            history->is_changed = false;
        history->is_captured = true;
    }
    if (!literal->captures.count)
        return;
    arena_push(survey->arena, &survey->storage.compiled, literal);
    int loop_depth = survey->loop_depth;
    survey->loop_depth = 0;
    ir_walk_list(literal->body, visit, survey);
    survey->loop_depth = loop_depth;
}

static void visit_loop(Survey *survey, Ir *loop) {
    bool is_fresh = loop->op == IR_RANGE && loop->defines && loop->is_per_iteration;
    survey->loop_depth += is_fresh;
    ir_walk_list(loop->init, visit, survey);
    survey->loop_depth += !is_fresh;
    for (uint32_t i = 0; !is_fresh && i < loop->list.count; i++)
        note_write(survey, loop->list.items[i]);
    ir_walk(loop->left, visit, survey);
    ir_walk(loop->right, visit, survey);
    ir_walk_list(loop->body, visit, survey);
    survey->loop_depth--;
}

static bool visit(void *context, Ir *node) {
    Survey *survey = context;
    if (node->op == IR_FOR || node->op == IR_RANGE) {
        visit_loop(survey, node);
        return false;
    }
    ir_walk_children(node, visit, survey);
    if (node->op == IR_CLOSURE)
        visit_literal(survey, node->function);
    else if (node->op == IR_SEND && node->right->op == IR_NAME)
        map_put(&survey->storage.shared, node->right->variable->original, node);
    else if (node->op == IR_DECLARE && node->left->op == IR_NAME)
        history_of(survey, node->left->variable)->loop_depth = survey->loop_depth;
    else if (node->op == IR_ASSIGN || node->op == IR_ASSIGN_OP)
        note_write(survey, node->left);
    else if (node->op >= IR_ASSIGN_LIST && node->op <= IR_ASSIGN_COMMA_OK)
        for (uint32_t i = 0; i < node->list.count; i++)
            note_write(survey, node->list.items[i]);
    return false;
}

// A literal that captures nothing is compiled even if every call of it was inlined.
static void visit_free_functions(Survey *survey, IrFunction *function) {
    if (!function->captures.count) {
        prepare_dead_stores(survey->arena, function);
        arena_push(survey->arena, &survey->storage.compiled, function);
        ir_walk_list(function->body, visit, survey);
    }
    for (uint32_t i = 0; i < function->literals.count; i++)
        visit_free_functions(survey, function->literals.items[i]);
}

Storage storage_analyse(Arena *arena, Unit *unit, IrFunction *root) {
    Map empty = {.arena = arena};
    Survey survey = {arena, {.shared = empty, .unit = unit, .heap_sites = empty}, empty, 0};
    const Target *target = root->place.decl->file->package->target;
    visit_free_functions(&survey, root);
    for (MapEntry *entry = NULL; (entry = map_next(&survey.histories, entry));) {
        const IrVariable *variable = entry->key;
        const History *history = entry->value;
        if (history->is_captured && (history->is_changed || variable->storage == IR_RESULT ||
                                     type_size(target, variable->type) > LARGEST_COPIED_CAPTURE))
            map_put(&survey.storage.shared, variable, entry->value);
    }
    return survey.storage;
}

static const void *site_key(Excerpt written, Excerpt reported) {
    uintptr_t first =
        (uintptr_t)(written.decl->file->text.data + written.decl->span.start + written.anchor);
    uintptr_t second =
        (uintptr_t)(reported.decl->file->text.data + reported.decl->span.start + reported.anchor);
    // NOLINTNEXTLINE(performance-no-int-to-ptr): a key that is never followed
    return (const void *)((first * 1000003 + second) << 3 | 4);
}

bool storage_escapes(Storage *storage, IrPlace place) {
    Escapes escapes = {0};
    if (!storage->has_sites &&
        !escape_analyse(storage->shared.arena, storage->unit, NULL, &escapes))
        return true;
    storage->has_sites = true;
    for (uint32_t i = 0; i < escapes.sites.count; i++) {
        const EscapeSite *site = &escapes.sites.items[i];
        if (site->escapes || site->placement == PLACEMENT_UNKNOWN)
            map_put(&storage->heap_sites, site_key(site->where.written, site->where.reported),
                    storage);
    }
    IrPlace outer = ir_reported_place(place);
    return map_get(&storage->heap_sites, site_key((Excerpt){place.decl, place.span, place.anchor},
                                                  (Excerpt){outer.decl, outer.span, outer.anchor}));
}
