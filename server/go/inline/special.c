#include "go/inline/special.h"

#include <string.h>

#include "go/rules/intrinsics.h"

// The standard function or method that a call names, if its callee is of the kind `op`.
static const Object *standard_callee(const Ir *call, IrOp op) {
    const IrSymbol *symbol = call->left->op == op ? call->left->symbol : NULL;
    return symbol && symbol->function->package->is_standard ? symbol->function : NULL;
}

typedef bool Listing(Machine machine, const char *package, const char *name);

static bool calls_listed(const Ir *call, IrOp op, Listing *lists) {
    const Object *function = standard_callee(call, op);
    if (!function)
        return false;
    const Target *target = function->package->target;
    return lists((Machine){target->rules, target->arch, target->level}, function->package->path,
                 function->name);
}

bool is_intrinsic_call(const Ir *call) {
    return calls_listed(call, IR_FUNCTION, is_intrinsic);
}

bool is_cheap_call(const Ir *call) {
    return calls_listed(call, IR_FUNCTION, is_cheap_function) ||
           calls_listed(call, IR_METHOD, is_cheap_method);
}

const char *frame_call_refusal(const Ir *call) {
    const Object *function = standard_callee(call, IR_FUNCTION);
    if (!function || strcmp(function->package->path, "internal/runtime/sys") != 0)
        return NULL;
    if (!strcmp(function->name, "GetCallerPC"))
        return "call to GetCallerPC";
    return !strcmp(function->name, "GetCallerSP") ? "call to GetCallerSP" : NULL;
}
