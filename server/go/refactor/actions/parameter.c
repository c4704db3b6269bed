// Removes the parameter at the cursor, or swaps it with a neighbour, in all calls too.
#include "go/refactor/actions/table.h"
#include "go/refactor/parameters.h"

typedef struct Parameter {
    const Ast *field; // NULL if there is none at the cursor
    const Ast *name;  // NULL if it has none
    uint32_t index;
    uint32_t count;   // of all
    uint32_t movable; // all but a variadic one
} Parameter;

static Parameter parameter_at(const Draft *draft) {
    Parameter found = {0};
    if (!draft->decl || draft->decl->kind != DECL_FUNC || !draft->decl->body_start)
        return found;
    AstList fields = draft->body->function->func_decl.type->func_type.params;
    for (uint32_t i = 0; i < fields.count; i++) {
        const Ast *field = fields.items[i];
        AstList names = field->field.names;
        for (uint32_t j = 0; j == 0 || j < names.count; j++, found.count++) {
            // The type that several names share goes with the last.
            if (found.field || !span_covers(field->span, draft->selection) ||
                (j + 1 < names.count && names.items[j]->span.end < draft->selection.start))
                continue;
            found.field = field;
            found.name = names.count ? names.items[j] : NULL;
            found.index = found.count;
        }
        found.movable = found.count - (field->field.type->kind == AST_DOTS_TYPE);
    }
    return found;
}

static const char *rearrange(Draft *draft, Parameter parameter, int shift) {
    ParameterOrder order = {0};
    for (uint32_t i = 0; i < parameter.count; i++)
        if (shift || i != parameter.index)
            arena_push(draft->arena, &order, i);
    for (uint32_t i = 0; shift && i < order.count; i++)
        if (i == parameter.index || i == parameter.index + (uint32_t)shift)
            order.items[i] = 2 * parameter.index + (uint32_t)shift - i;
    return parameters_try_order(draft->patch.request, draft->decl, order, &draft->result);
}

static const char *offer_removing(const Draft *draft) {
    Parameter parameter = parameter_at(draft);
    const Local *local = parameter.name ? local_of(draft->locals, parameter.name) : NULL;
    return parameter.field && !(local && local->uses.count) ? "Remove the unused parameter" : NULL;
}

static const char *offer_left(const Draft *draft) {
    Parameter parameter = parameter_at(draft);
    return parameter.field && parameter.index > 0 && parameter.index < parameter.movable
               ? "Move the parameter left"
               : NULL;
}

static const char *offer_right(const Draft *draft) {
    Parameter parameter = parameter_at(draft);
    return parameter.field && parameter.index + 1 < parameter.movable ? "Move the parameter right"
                                                                      : NULL;
}

static const char *remove_it(Draft *draft) {
    return rearrange(draft, parameter_at(draft), 0);
}

static const char *move_left(Draft *draft) {
    return rearrange(draft, parameter_at(draft), -1);
}

static const char *move_right(Draft *draft) {
    return rearrange(draft, parameter_at(draft), 1);
}

const Refactoring remove_parameter_refactoring = {ACTION_REWRITE, "removeUnusedParam",
                                                  offer_removing, remove_it};
const Refactoring move_parameter_left_refactoring = {ACTION_REWRITE, "moveParamLeft", offer_left,
                                                     move_left};
const Refactoring move_parameter_right_refactoring = {ACTION_REWRITE, "moveParamRight", offer_right,
                                                      move_right};
