#include "go/inline/fingerprint.h"

#include "go/inline/unit.h"

static uint64_t hash_of(const uint64_t *words, size_t count) {
    return text_hash((Text){(const char *)words, count * sizeof *words});
}

uint64_t inline_literals_fingerprint(Unit *unit) {
    uint64_t hash = 0;
    for (uint32_t i = 1; i < unit_summary(unit)->routines.count; i++) {
        CostTotal total = callee_total(routine_at((RoutineId){unit, i}));
        uint64_t words[] = {hash, total.status, (uint64_t)total.cost};
        hash = hash_of(words, COUNT_OF(words));
    }
    return hash;
}

uint64_t inline_fingerprint(const Unit *caller, Unit *callee) {
    CostTotal total = callee_total(routine_at((RoutineId){callee, 0}));
    if (total.status != COST_WITHIN_BUDGET)
        return total.status == COST_UNKNOWN;
    uint64_t words[] = {(uint64_t)total.cost, unit_version(callee),
                        !caller || has_inline_body(caller, callee, NULL)};
    return hash_of(words, COUNT_OF(words));
}
