#include "cli/diff_ranking.h"

typedef struct RankedChange {
    DecisionChange change;
    int64_t weight;
    uint32_t order;
} RankedChange;

static Name key_of(const DiffRanking *ranking, const char *package, const char *function) {
    return name_of(arena_printf(ranking->weights.arena, "%s %s", package ? package : "", function));
}

static void add_weight(DiffRanking *ranking, Name key, int64_t weight) {
    if (!map_get(&ranking->weights, key))
        map_put(&ranking->weights, key, arena_new(ranking->weights.arena, int64_t));
    *(int64_t *)map_get(&ranking->weights, key) += weight;
}

// A literal also counts for its function, under whose name its allocations are listed.
void diff_ranking_add(DiffRanking *ranking, const PackageReport *package) {
    for (uint32_t i = 0; ranking->profile && i < package->functions.count; i++) {
        const FunctionReport *function = &package->functions.items[i];
        int64_t weight = hot_function_at(ranking->profile, function->place).charged;
        if (weight != 0)
            add_weight(ranking, key_of(ranking, package->name, outermost_function(function->name)),
                       weight);
    }
}

int64_t diff_ranking_weight(const DiffRanking *ranking, const DecisionChange *change) {
    const int64_t *weight = map_get(
        &ranking->weights, key_of(ranking, change->package, outermost_function(change->function)));
    return weight ? *weight : 0;
}

static int compare_changes(const void *left_change, const void *right_change) {
    const RankedChange *left = left_change;
    const RankedChange *right = right_change;
    if (left->weight != right->weight)
        return left->weight > right->weight ? -1 : 1;
    return (left->order > right->order) - (left->order < right->order);
}

void diff_ranking_sort(const DiffRanking *ranking, DecisionChanges *changes) {
    Array(RankedChange) ranked = {0};
    for (uint32_t i = 0; ranking->profile && i < changes->count; i++) {
        const DecisionChange *change = &changes->items[i];
        array_push(&ranked, ((RankedChange){*change, diff_ranking_weight(ranking, change), i}));
    }
    array_sort(&ranked, compare_changes);
    for (uint32_t i = 0; i < ranked.count; i++)
        changes->items[i] = ranked.items[i].change;
    array_free(&ranked);
}
