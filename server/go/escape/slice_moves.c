// A local slice that is only appended to may grow in the frame. The compiler then copies it to the
// heap at the one statement that hands it on, and a profile shows the allocation there.
#include "go/escape/outliner.h"
#include "go/escape/traits.h"

enum {
    FRAME_BUFFER_BYTES = 32
};

typedef struct SliceUse {
    uint32_t appends; // one in a loop counts twice
    uint32_t handovers;
    const Ir *handover;
    bool is_shared; // it gets memory from elsewhere
} SliceUse;

typedef struct SliceScan {
    Outliner *outliner;
    const IrFunction *function;
    Map uses; // by variable
    bool is_in_loop;
} SliceScan;

static SliceUse *use_of(SliceScan *scan, IrVariable *variable) {
    if (variable->storage == IR_CAPTURE || variable->is_address_taken ||
        kind_of(variable->type) != TYPE_SLICE ||
        type_size(scan->outliner->builder->package->target, element_of(variable->type)) >
            FRAME_BUFFER_BYTES)
        return NULL;
    SliceUse *use = map_get(&scan->uses, variable);
    if (!use) {
        use = arena_new(scan->uses.arena, SliceUse);
        map_put(&scan->uses, variable, use);
    }
    return use;
}

static SliceUse *use_named(SliceScan *scan, const Ir *node) {
    return node && node->op == IR_NAME ? use_of(scan, node->variable) : NULL;
}

static void note_handover(SliceUse *use, const Ir *statement) {
    if (use) {
        use->handovers++;
        use->handover = statement;
    }
}

static void note_assignment(SliceScan *scan, const Ir *target, const Ir *value, const Ir *whole) {
    SliceUse *use = use_named(scan, target);
    note_handover(use_named(scan, value), whole);
    if (!use || !value || value->op == IR_NIL || value->op == IR_SLICE_LITERAL)
        return;
    bool is_append = value->op == IR_BUILTIN && value->builtin == BUILTIN_APPEND;
    const Ir *source = value->op == IR_SLICE ? value->left : NULL;
    use->is_shared |= use_named(scan, is_append ? value->list.items[0] : source) != use;
    use->appends += is_append ? 1 + scan->is_in_loop : 0;
}

static bool scan_node(void *context, Ir *node) {
    SliceScan *scan = context;
    IrVariables results = scan->function->results;
    if (node->op == IR_ASSIGN)
        note_assignment(scan, node->left, node->right, node);
    for (uint32_t i = 0; node->op == IR_ASSIGN_LIST && i < node->list.count; i++)
        note_assignment(scan, node->list.items[i], node->body.items[i], node);
    for (uint32_t i = 0; node->op == IR_RETURN && i < results.count; i++)
        note_handover(node->list.count > 0 ? use_named(scan, node->list.items[i])
                                           : use_of(scan, results.items[i]),
                      node);
    if (scan->is_in_loop || (node->op != IR_FOR && node->op != IR_RANGE))
        return true;
    scan->is_in_loop = true;
    ir_walk_children(node, scan_node, scan);
    scan->is_in_loop = false;
    return false;
}

static bool has_append(const Outliner *outliner, const IrFunction *function) {
    const FunctionNotes *notes = builder_notes(function);
    for (uint32_t i = 0; i < notes->sites.count; i++)
        if (outliner->outline->graph->sites.items[notes->sites.items[i].index].kind == SITE_APPEND)
            return true;
    return false;
}

void slice_moves_find(Outliner *outliner, const IrFunction *function) {
    if (!has_append(outliner, function))
        return;
    SliceScan scan = {outliner, function, .uses.arena = outliner->builder->scratch};
    ir_walk_list(function->body, scan_node, &scan);
    for (MapEntry *entry = map_next(&scan.uses, NULL); entry; entry = map_next(&scan.uses, entry)) {
        SliceUse *use = entry->value;
        if (use->appends >= 2 && use->handovers == 1 && !use->is_shared)
            map_put(&outliner->moves, use->handover, use);
    }
}
