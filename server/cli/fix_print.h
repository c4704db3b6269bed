// inlens fix: the list, as text or JSON.
#pragma once

#include "cli/fix_bench.h"

typedef struct FixList {
    FixReports reports;
    uint32_t first;           // the number of the first
    Measurement *measurement; // NULL without --bench
    bool is_applied;          // there is one, and it was written
    const HotReport *profile; // or NULL
} FixList;

void fix_list_print(const Invocation *invocation, const FixList *list);
