#include "go/profile/weights.h"

#include <string.h>

enum {
    SMALL_OBJECT = 32 << 10, // bytes
    SIZES_LIMIT = 128,       // for one line; the allocator has fewer
    ONWARD_LIMIT = 16,
};

typedef enum RuntimeWork {
    WORK_ALLOCATES = 1 << 0,
    WORK_GROWS_SLICE = 1 << 1,
    WORK_GROWS_MAP = 1 << 2,
    WORK_COLLECTS = 1 << 3,
} RuntimeWork;

// By the start of the symbol.
static const struct {
    const char *prefix;
    unsigned work;
} runtime_work[] = {
    {"runtime.mallocgc", WORK_ALLOCATES},
    {"runtime.newobject", WORK_ALLOCATES},
    {"runtime.newarray", WORK_ALLOCATES},
    {"runtime.makeslice", WORK_ALLOCATES},
    {"runtime.makemap", WORK_ALLOCATES},
    {"runtime.makechan", WORK_ALLOCATES},
    {"runtime.convT", WORK_ALLOCATES},
    {"runtime.concatstring", WORK_ALLOCATES},
    {"runtime.slicebytetostring", WORK_ALLOCATES},
    {"runtime.stringtoslice", WORK_ALLOCATES},
    {"runtime.slicerunetostring", WORK_ALLOCATES},
    {"runtime.growslice", WORK_ALLOCATES | WORK_GROWS_SLICE},
    {"bytes.(*Buffer).grow", WORK_ALLOCATES | WORK_GROWS_SLICE},
    {"runtime.growWork", WORK_ALLOCATES | WORK_GROWS_MAP},
    {"runtime.hashGrow", WORK_ALLOCATES | WORK_GROWS_MAP},
    {"internal/runtime/maps.(*table).rehash", WORK_ALLOCATES | WORK_GROWS_MAP},
    {"internal/runtime/maps.(*Map).growTo", WORK_ALLOCATES | WORK_GROWS_MAP},
    {"runtime.gcBgMarkWorker", WORK_COLLECTS},
    {"runtime.bgsweep", WORK_COLLECTS},
    {"runtime.bgscavenge", WORK_COLLECTS},
};

typedef struct Adder {
    Arena *arena;
    const FunctionMatch *matches;
    Weights weights;
    unsigned *work; // by function
    Stack stack;
    uint32_t sample; // from 1
    int64_t value;
} Adder;

static unsigned work_of(const ProfileFunction *function) {
    for (size_t i = 0; i < COUNT_OF(runtime_work); i++)
        if (text_starts_with(text_of(function->symbol), runtime_work[i].prefix))
            return runtime_work[i].work;
    return 0;
}

static const ProfileFunction *function_at(const Adder *adder, uint32_t frame) {
    return adder->stack.items[frame].line->function;
}

static void add(const Adder *adder, Weight *weight, bool is_flat, bool is_charged) {
    weight->flat += is_flat ? adder->value : 0;
    weight->charged += is_charged ? adder->value : 0;
    weight->cumulative += weight->last_sample != adder->sample ? adder->value : 0;
    weight->last_sample = adder->sample;
}

static Callee *callee_of(Adder *adder, uint32_t frame) {
    LineWeight *line = &adder->weights.lines[adder->stack.items[frame].line->index];
    const ProfileFunction *function = function_at(adder, frame - 1);
    Callee *callee = map_get(&line->known, function);
    if (!callee) {
        callee = arena_new(adder->arena, Callee);
        callee->function = function;
        line->known.arena = adder->arena;
        map_put(&line->known, function, callee);
        arena_push(adder->arena, &line->callees, callee);
    }
    return callee;
}

static void add_caller(Adder *adder, uint32_t charged) {
    Stack stack = adder->stack;
    uint32_t frame = charged + 1;
    while (frame < stack.count &&
           (stack.items[frame].is_inlined ||
            adder->matches[function_at(adder, frame)->index].fit == FIT_FOREIGN))
        frame++;
    if (frame >= stack.count)
        return;
    LineWeight *line = &adder->weights.lines[stack.items[charged].line->index];
    CallerWeight *caller = map_get(&line->known, stack.items[frame].line);
    if (!caller) {
        caller = arena_new(adder->arena, CallerWeight);
        caller->line = stack.items[frame].line;
        line->known.arena = adder->arena;
        map_put(&line->known, caller->line, caller);
        arena_push(adder->arena, &line->callers, caller);
    }
    caller->weight += adder->value;
}

static unsigned work_below(const Adder *adder, uint32_t frame) {
    unsigned work = adder->weights.is_memory ? WORK_ALLOCATES : 0;
    for (uint32_t i = 0; i < frame; i++)
        work |= adder->work[function_at(adder, i)->index];
    return work;
}

static void add_onward(Adder *adder, Callee *callee, const ProfileFunction *function) {
    uint32_t i = 0;
    while (i < callee->onward.count && callee->onward.items[i].function != function)
        i++;
    if (i < callee->onward.count)
        callee->onward.items[i].allocating += adder->value;
    else if (i < ONWARD_LIMIT)
        arena_push(adder->arena, &callee->onward, ((Onward){function, adder->value}));
}

// `running` is the innermost frame that is not inlined.
static void add_call(Adder *adder, uint32_t frame, uint32_t running, bool is_charged) {
    Callee *callee = callee_of(adder, frame);
    const StackFrame *called = &adder->stack.items[frame - 1];
    add(adder, &callee->weight, frame == running + 1, is_charged);
    callee->is_inlined |= called->is_inlined;
    if (frame == 1 && running == 0 && called->line->number == callee->function->start_line)
        callee->entry += adder->value;
    unsigned work = is_charged ? work_below(adder, frame) : 0;
    callee->allocating += work & WORK_ALLOCATES ? adder->value : 0;
    if (work & WORK_ALLOCATES && frame >= 2)
        add_onward(adder, callee, function_at(adder, frame - 2));
    callee->growing_maps += work & WORK_GROWS_MAP ? adder->value : 0;
    callee->growing_slices +=
        work & WORK_GROWS_SLICE && !(work & WORK_GROWS_MAP) ? adder->value : 0;
}

uint32_t stack_charged_frame(Stack stack, const FunctionMatch *matches) {
    uint32_t frame = 0;
    while (frame < stack.count &&
           matches[stack.items[frame].line->function->index].fit == FIT_FOREIGN)
        frame++;
    return frame;
}

static void add_to_totals(Adder *adder, uint32_t charged) {
    Weights *weights = &adder->weights;
    int64_t size = adder->value < 0 ? -adder->value : adder->value;
    weights->total += size;
    if (charged < adder->stack.count) {
        weights->own += size;
        weights->stale +=
            adder->matches[function_at(adder, charged)->index].fit != FIT_EXACT ? size : 0;
    } else if (work_below(adder, charged) & WORK_COLLECTS) {
        weights->collector += size;
    }
}

static void add_sample(Adder *adder) {
    Stack stack = adder->stack;
    uint32_t charged = stack_charged_frame(stack, adder->matches);
    uint32_t running = 0;
    while (running < stack.count && stack.items[running].is_inlined)
        running++;
    for (uint32_t i = 0; i < stack.count; i++) {
        const ProfileLine *line = stack.items[i].line;
        add(adder, &adder->weights.lines[line->index].weight, i == 0, i == charged);
        add(adder, &adder->weights.functions[line->function->index], i == 0, i == charged);
        if (i > 0 && match_line(adder->matches, line))
            add_call(adder, i, running, i == charged);
    }
    add_caller(adder, charged);
    add_to_totals(adder, charged);
}

// A heap profile's types come in pairs: a count of objects, then their bytes.
static void add_size(Adder *adder, const int64_t *pair) {
    const ProfileLine *line = adder->stack.count > 0 ? adder->stack.items[0].line : NULL;
    if (!line || !match_line(adder->matches, line) || pair[0] <= 0 ||
        pair[1] / pair[0] > SMALL_OBJECT)
        return;
    LineWeight *weight = &adder->weights.lines[line->index];
    int64_t size = pair[1] / pair[0] / 8 * 8; // scaling has rounded the count down
    uint32_t i = 0;
    while (i < weight->sizes.count && weight->sizes.items[i].size != size)
        i++;
    if (i < weight->sizes.count)
        weight->sizes.items[i].weight += adder->value;
    else if (i < SIZES_LIMIT)
        arena_push(adder->arena, &weight->sizes, ((SizeWeight){size, adder->value}));
}

Weights weights_of(Arena *arena, const Profile *profile, const FunctionMatch *matches,
                   uint32_t type) {
    Text name = text_of(profile->types.items[type].name);
    Adder adder = {.arena = arena, .matches = matches};
    adder.weights = (Weights){
        .lines = arena_new_array(arena, LineWeight, profile->lines.count),
        .functions = arena_new_array(arena, Weight, profile->functions.count),
        .is_memory = text_starts_with(name, "alloc_") || text_starts_with(name, "inuse_"),
    };
    adder.work = arena_new_array(arena, unsigned, profile->functions.count);
    for (uint32_t i = 0; i < profile->functions.count; i++)
        adder.work[i] = work_of(profile->functions.items[i]);
    for (adder.sample = 1; adder.sample <= profile->samples.count; adder.sample++) {
        const ProfileSample *sample = &profile->samples.items[adder.sample - 1];
        adder.value = sample->values[type];
        sample_stack(sample, &adder.stack);
        if (adder.value != 0)
            add_sample(&adder);
        if (adder.value > 0 && adder.weights.is_memory && profile->types.count % 2 == 0)
            add_size(&adder, &sample->values[type - type % 2]);
    }
    array_free(&adder.stack);
    return adder.weights;
}
