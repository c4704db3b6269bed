// Repeated constants among the keys of a map literal or the cases of a switch.
#include "go/types/checker/checker.h"

// Constants are ordered by class and value, so that equal ones end up side by side.
static int compare_values(const Constant *left, const Constant *right) {
    if (constant_compare(left, OP_LESS, right))
        return -1;
    return constant_compare(left, OP_GREATER, right);
}

static int compare_operands(const void *left, const void *right) {
    const Operand *x = left;
    const Operand *y = right;
    int order = compare_values(x->constant, y->constant);
    return order ? order : (int)x->expr->span.start - (int)y->expr->span.start;
}

void check_duplicates(Checker *c, Operands constants,
                      void (*report)(Checker *c, const Operand *x)) {
    array_sort(&constants, compare_operands);
    for (uint32_t i = 1; i < constants.count; i++) {
        const Operand *x = &constants.items[i];
        for (uint32_t j = i; j > 0; j--) {
            const Operand *earlier = &constants.items[j - 1];
            if (compare_values(earlier->constant, x->constant) != 0)
                break;
            if (type_identical(earlier->type, x->type)) {
                report(c, x);
                break;
            }
        }
    }
}
