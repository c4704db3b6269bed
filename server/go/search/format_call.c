#include "go/search/format_call.h"

#include "go/types/algebra.h"

FormatCall format_call_of(Arena *arena, const CheckedDecl *checked, const Ast *call) {
    Type *callee = fact_of(checked, call->apply.operand)->type;
    const Type *signature = callee ? type_core(callee) : NULL;
    if (!signature || signature->kind != TYPE_FUNC || !signature->func.is_variadic)
        return (FormatCall){0};
    Objects params = signature->func.params;
    Type *operand = array_last(&params)->type->element;
    if (params.count < 2 || call->apply.arguments.count + 1 < params.count || call->has_dots ||
        !operand || !type_is_interface(operand))
        return (FormatCall){0};
    const Ast *format = call->apply.arguments.items[params.count - 2];
    if (format->kind != AST_LITERAL || format->op != LITERAL_STRING)
        return (FormatCall){0};
    return (FormatCall){format, params.count - 1,
                        format_verbs(arena, go_decl_text(checked->decl, format->span))};
}
