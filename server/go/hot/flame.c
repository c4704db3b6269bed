// The tree of calls, without the branches that would be too thin to see.
#include <string.h>

#include "go/hot/study.h"

enum {
    DEPTH_LIMIT = 128,
    THINNEST = 2000, // parts of the total
};

// A sample on its way from the outermost frame to the innermost.
typedef struct Walker {
    const ProfileSample *sample;
    int64_t value;
    uint32_t locations; // that are left
    uint32_t taken;     // frames of the outermost of those
    uint32_t key; // of the present frame: its function and whether it is inlined; 0 at the end
} Walker;

static void step(Walker *walker) {
    walker->key = 0;
    if (walker->locations == 0)
        return;
    const Stack *location = walker->sample->locations.items[walker->locations - 1];
    StackFrame frame = location->items[location->count - ++walker->taken];
    walker->key = 2 * (frame.line->function->index + 1) + frame.is_inlined;
    if (walker->taken == location->count) {
        walker->locations--;
        walker->taken = 0;
    }
}

static int compare_walkers(const void *left_walker, const void *right_walker) {
    const Walker *left = left_walker;
    const Walker *right = right_walker;
    return (left->key > right->key) - (left->key < right->key);
}

static int compare_flames(const void *left_flame, const void *right_flame) {
    const Flame *left = *(Flame *const *)left_flame;
    const Flame *right = *(Flame *const *)right_flame;
    if (left->weight != right->weight)
        return left->weight > right->weight ? -1 : 1;
    int order = strcmp(left->function->symbol, right->function->symbol);
    return order != 0 ? order : left->is_inlined - right->is_inlined;
}

static Flame *flame_of(Study *study, uint32_t key, int64_t weight) {
    HotSpot function = study_function(study, study->profile->functions.items[key / 2 - 1]);
    Flame *flame = arena_new(study->arena, Flame);
    flame->function = arena_copy(study->arena, &function, sizeof function);
    flame->is_inlined = key % 2;
    flame->weight = weight;
    return flame;
}

static void add_children(Study *study, Flame *parent, Walker *walkers, uint32_t count, int depth) {
    for (uint32_t i = 0; i < count; i++)
        step(&walkers[i]);
    sort_items(walkers, count, sizeof *walkers, compare_walkers);
    for (uint32_t first = 0, end = 0; first < count; first = end) {
        uint32_t key = walkers[first].key;
        int64_t weight = 0;
        for (; end < count && walkers[end].key == key; end++)
            weight += walkers[end].value;
        if (key == 0 || weight <= study->report.total / THINNEST)
            continue;
        Flame *child = flame_of(study, key, weight);
        arena_push(study->arena, &parent->children, child);
        if (depth < DEPTH_LIMIT)
            add_children(study, child, walkers + first, end - first, depth + 1);
    }
    array_sort(&parent->children, compare_flames);
}

void study_add_flame(Study *study) {
    Flame *root = study->report.flame = arena_new(study->arena, Flame);
    Array(Walker) walkers = {0};
    for (uint32_t i = 0; i < study->profile->samples.count; i++) {
        const ProfileSample *sample = &study->profile->samples.items[i];
        Walker walker = {sample, sample->values[study->options.type], sample->locations.count, 0,
                         0};
        if (walker.value > 0) {
            array_push(&walkers, walker);
            root->weight += walker.value;
        }
    }
    if (walkers.count > 0)
        add_children(study, root, walkers.items, walkers.count, 1);
    array_free(&walkers);
}
