// Every function's lines sum to its cost. With arguments, as in `line_costs_test std`, it checks
// those packages instead of the usual few.
#include <stdio.h>

#include "go/batch/batch.h"
#include "ide/cost_bar.h"
#include "support/test.h"

typedef struct Tally {
    size_t costed;
    size_t wrong;
} Tally;

static Strings targets;

static bool lines_fit(const FunctionReport *function) {
    LineCosts lines = function->lines;
    return line_costs_sum(lines) == function->verdict.cost &&
           (lines.count == 0 || (lines.items[0].line >= function->place.line &&
                                 array_last(&lines).line <= function->last_line));
}

static void tally_package(Batch *batch, const PackageReport *package) {
    Tally *tally = batch->owner;
    for (uint32_t i = 0; i < package->functions.count; i++) {
        const FunctionReport *function = &package->functions.items[i];
        tally->costed += function->verdict.has_cost;
        if (function->verdict.has_cost && !lines_fit(function)) {
            printf("%s.%s costs %d, its lines %d\n", package->name, function->name,
                   function->verdict.cost, line_costs_sum(function->lines));
            tally->wrong++;
        }
    }
}

static void tally_failure(Batch *batch, const char *message) {
    Tally *tally = batch->owner;
    puts(message);
    tally->wrong++;
}

static void ignore_progress(Batch *batch, const char *name, size_t done, size_t total) {
    (void)batch;
    (void)name;
    (void)done;
    (void)total;
}

static void lines_sum_to_the_cost(void **state) {
    (void)state;
    Tally tally = {0};
    Batch batch = {
        .targets = targets,
        .settings.engine = ENGINE_NATIVE,
        .wanted = WANT_FUNCTIONS | WANT_LINE_COSTS,
        .report = tally_package,
        .fail = tally_failure,
        .progress = ignore_progress,
        .owner = &tally,
    };
    go_run_batch(&batch);
    printf("%zu functions have a cost\n", tally.costed);
    assert_true(tally.costed > 0);
    assert_int_equal(tally.wrong, 0);
}

int main(int count, const char **arguments) {
    static const char *usual[] = {"go/types", "maps", "runtime", "slices", "strings", "sync"};
    targets = count > 1 ? (Strings){arguments + 1, (uint32_t)count - 1, 0}
                        : (Strings){usual, COUNT_OF(usual), 0};
    const struct CMUnitTest tests[] = {cmocka_unit_test(lines_sum_to_the_cost)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
