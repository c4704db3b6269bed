#include "base/statistics.h"

#include <string.h>

// Ranks are doubled, so that the mean rank of tied values is whole.
enum {
    RANK_SUM_LIMIT = 2 * SAMPLE_MOST * 2 * SAMPLE_MOST
};

static int compare_values(const void *left, const void *right) {
    return (*(const double *)left > *(const double *)right) -
           (*(const double *)left < *(const double *)right);
}

// How many values at each end lie outside the interval. Each is below the median by a coin's toss.
static uint32_t count_outside(uint32_t count) {
    double chance = 1.0 / (double)(UINT64_C(1) << count); // that just `outside` are below it
    double tail = chance;
    uint32_t outside = 0;
    for (;; outside++) {
        chance *= (double)(count - outside) / (outside + 1);
        tail += chance;
        if (tail > 0.025)
            return outside;
    }
}

Summary sample_summary(Sample sample) {
    double sorted[SAMPLE_MOST];
    uint32_t count = sample.count;
    memcpy(sorted, sample.items, count * sizeof *sorted);
    sort_items(sorted, count, sizeof *sorted, compare_values);
    double median = (sorted[(count - 1) / 2] + sorted[count / 2]) / 2;
    double below = median - sorted[count_outside(count)];
    double above = sorted[count - 1 - count_outside(count)] - median;
    return (Summary){median, median > 0 ? (below > above ? below : above) / median : 0};
}

static uint32_t doubled_rank(double value, Sample left, Sample right) {
    uint32_t rank = 1;
    for (uint32_t i = 0; i < left.count; i++) {
        rank += (left.items[i] < value) + (left.items[i] <= value);
        rank += (right.items[i] < value) + (right.items[i] <= value);
    }
    return rank;
}

typedef double Ways[RANK_SUM_LIMIT + 1];

// ways[n][sum] counts the choices of n of the values so far whose ranks have that sum.
static void add_choice(Ways *ways, uint32_t most, uint32_t rank) {
    for (uint32_t chosen = most; chosen > 0; chosen--)
        for (uint32_t sum = rank; sum <= RANK_SUM_LIMIT; sum++)
            ways[chosen][sum] += ways[chosen - 1][sum - rank];
}

double samples_p_value(Sample left, Sample right) {
    uint32_t count = left.count;
    Ways *ways = memory_allocate((count + 1) * sizeof *ways);
    ways[0][0] = 1;
    uint32_t sums[2] = {0};
    for (uint32_t i = 0; i < 2 * count; i++) {
        uint32_t rank = doubled_rank((i % 2 ? right : left).items[i / 2], left, right);
        sums[i % 2] += rank;
        add_choice(ways, count, rank);
    }
    double as_far = 0;
    double all = 0;
    for (uint32_t sum = 0; sum <= RANK_SUM_LIMIT; sum++) {
        all += ways[count][sum];
        as_far += sum <= sums[0] && sum <= sums[1] ? ways[count][sum] : 0;
    }
    free(ways);
    return 2 * as_far < all ? 2 * as_far / all : 1;
}
