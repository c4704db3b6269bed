#include "go/profile/instructions.h"

#include "base/os/path.h"

// A location of the profile that lies in the function.
typedef struct Spot {
    const Stack *location;
    int64_t weight;
    const ProfileSample *last_sample; // so that recursion counts once
} Spot;

typedef Array(Spot *) Spots;

// Package main has its import path for a name where it is built for tests.
static bool is_same_function(const FunctionCode *code, const ProfileFunction *function) {
    Text name = text_of(code->symbol);
    if (!code->place.path || strcmp(path_base(code->place.path), path_base(function->path)) != 0)
        return false;
    return text_is(name, function->symbol) ||
           (text_skip(&name, "main.") &&
            text_ends_with(text_of(function->symbol), name.data - strlen(".")));
}

static Spots find_spots(Arena *arena, const FunctionCode *code, const Profile *profile,
                        uint32_t type) {
    bool *is_own = arena_new_array(arena, bool, profile->functions.count);
    for (uint32_t i = 0; i < profile->functions.count; i++)
        is_own[i] = is_same_function(code, profile->functions.items[i]);
    Spots spots = {0};
    Map by_location = {.arena = arena};
    for (uint32_t i = 0; i < profile->samples.count; i++) {
        const ProfileSample *sample = &profile->samples.items[i];
        for (uint32_t j = 0; j < sample->locations.count; j++) {
            const Stack *location = sample->locations.items[j];
            if (!is_own[array_last(location).line->function->index])
                continue;
            Spot *spot = map_get(&by_location, location);
            if (!spot) {
                spot = arena_copy(arena, &(Spot){.location = location}, sizeof *spot);
                map_put(&by_location, location, spot);
                arena_push(arena, &spots, spot);
            }
            spot->weight += spot->last_sample == sample ? 0 : sample->values[type];
            spot->last_sample = sample;
        }
    }
    return spots;
}

static uint64_t address_of(const Spot *spot) {
    return spot->location->items[0].address;
}

// What was running is given by its first byte, and a call that is waited for by its last. Lines
// count from the function's first, which edits above it move. Inlined wrappers have no frames.
static bool spot_fits(const FunctionCode *code, const Spot *spot, uint64_t start) {
    uint64_t offset = address_of(spot) - start;
    uint32_t index = code_index_at(code, offset);
    if (index == code->instructions.count)
        return false;
    const Instruction *instruction = &code->instructions.items[index];
    const ProfileLine *line = array_last(spot->location).line;
    FilePlace place = instruction_outer_place(instruction);
    uint32_t first = line->function->start_line ? line->function->start_line : code->place.line;
    uint32_t depth = instruction->call ? instruction->call->depth : 0;
    return (offset == instruction->offset ||
            offset == instruction->offset + instruction->size - 1) &&
           (!place.path || (place.line - code->place.line == line->number - first &&
                            spot->location->count <= depth + 1));
}

static bool all_fit(const FunctionCode *code, Spots spots, uint64_t start) {
    for (uint32_t i = 0; i < spots.count; i++)
        if (!spot_fits(code, spots.items[i], start))
            return false;
    return true;
}

static CodeFit find_start(const FunctionCode *code, Name arch, Spots spots, uint64_t *found) {
    uint64_t alignment = arch == name_of("amd64") ? 32 : arch == name_of("arm64") ? 16 : 2;
    uint64_t address = address_of(spots.items[0]);
    CodeFit fit = CODE_DIFFERS;
    for (uint64_t offset = address % alignment; offset < code->size; offset += alignment) {
        if (all_fit(code, spots, address - offset)) {
            fit = fit == CODE_DIFFERS ? CODE_FITS : CODE_AMBIGUOUS;
            *found = address - offset;
        }
    }
    return fit;
}

CodeWeights code_weigh(Arena *arena, const FunctionCode *code, Name arch, const Profile *profile,
                       uint32_t type) {
    CodeWeights result = {0};
    for (uint32_t i = 0; i < profile->samples.count; i++)
        result.total += profile->samples.items[i].values[type];
    Spots spots = find_spots(arena, code, profile, type);
    uint64_t start = 0;
    if (spots.count > 0 && result.total != 0)
        result.fit = find_start(code, arch, spots, &start);
    if (result.fit != CODE_FITS)
        return result;
    result.weights = arena_new_array(arena, int64_t, code->instructions.count);
    for (uint32_t i = 0; i < spots.count; i++) {
        int64_t *weight = &result.weights[code_index_at(code, address_of(spots.items[i]) - start)];
        // One sample may pass two locations at one address, which the reader's limit omits.
        if (__builtin_add_overflow(*weight, spots.items[i]->weight, weight))
            *weight = result.total;
    }
    return result;
}
