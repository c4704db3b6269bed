// The compiler lets values that are never alive together share their room, so all that is certain
// is a lower bound: the largest single value, or the arrays that are in use at one point.
#include "go/results/frames.h"

#include "base/map.h"
#include "go/escape/escape.h"
#include "go/types/frame.h"

enum {
    LARGEST_STACK_VARIABLE = 128 << 10
};

typedef struct Frame {
    const Target *target;
    Map last_uses; // from a variable to its last IR_NAME
    int64_t in_use;
    int64_t least; // the bound
} Frame;

static void require_room(Frame *frame, int64_t size) {
    frame->least = size > frame->least ? size : frame->least;
}

static int64_t array_size(const Frame *frame, Type *type) {
    return type && type_underlying(type)->kind == TYPE_ARRAY ? type_size(frame->target, type) : 0;
}

static int64_t stack_size(const Frame *frame, const IrVariable *variable) {
    int64_t size = array_size(frame, variable->type);
    bool stays = variable->storage == IR_LOCAL && !variable->is_address_taken;
    return stays && size <= LARGEST_STACK_VARIABLE ? size : 0;
}

static bool note_use(void *context, Ir *node) {
    Frame *frame = context;
    if (node->op == IR_NAME)
        map_put(&frame->last_uses, node->variable, node);
    return true;
}

static bool follow_node(void *context, Ir *node) {
    Frame *frame = context;
    if (node->op == IR_DECLARE) {
        frame->in_use += stack_size(frame, node->left->variable);
        require_room(frame, frame->in_use);
    } else if (node->op == IR_NAME && map_get(&frame->last_uses, node->variable) == node) {
        frame->in_use -= stack_size(frame, node->variable);
    } else if (node->op == IR_RANGE && node->list.count > 1 &&
               node->list.items[1]->op != IR_BLANK) {
        require_room(frame, array_size(frame, node->left->type)); // the loop reads a copy
    }
    return true;
}

static int64_t least_frame_size(Unit *unit) {
    Arena scratch = {0};
    Frame frame = {unit_package(unit)->target, .last_uses.arena = &scratch};
    const IrFunction *function = inline_expand(&scratch, unit).function;
    IrList body = function ? function->body : (IrList){0};
    ir_walk_list(body, note_use, &frame);
    ir_walk_list(body, follow_node, &frame);
    Escapes escapes = {0};
    escape_analyse(&scratch, unit, NULL, &escapes);
    for (uint32_t i = 0; i < escapes.sites.count; i++) {
        const EscapeSite *site = &escapes.sites.items[i];
        if (site->kind == SITE_SLICE && site->placement == PLACEMENT_STACK)
            require_room(&frame, site->size);
    }
    arena_free(&scratch);
    return frame.least;
}

void frame_errors(Arena *arena, GoFile *file, GoErrors *errors) {
    for (uint32_t i = 0; i < file->decls.count; i++) {
        GoDecl *decl = file->decls.items[i];
        if (decl->kind != DECL_FUNC || !decl->checked || !decl_may_overflow_frame(decl))
            continue;
        Units units = inline_units(arena, decl);
        int64_t size = units.count ? least_frame_size(units.items[0]) : 0;
        if (size < FRAME_LIMIT)
            continue;
        GoError error = {go_file_span(decl, decl->checked->root->func_decl.name->span),
                         arena_printf(arena, "stack frame too large (>1GB): at least %d MB locals",
                                      (int)(size >> 20))};
        arena_push(arena, errors, error);
    }
}
