// Weights by line of source. Several lines of a profile can stand for one: those of a generic
// function's shapes, and of a literal and the function around it. A sample still counts once.
#include "go/hot/study.h"

typedef struct Tally {
    Heat *heat;
    uint32_t last_sample;
} Tally;

typedef struct Tallies {
    Study *study;
    Map by_heat;
    Tally **lines; // by the profile's index; NULL for what has no place
    Tally **functions;
} Tallies;

static HotFile *file_of(Study *study, GoFile *source) {
    HotFile *file = map_get(&study->report.files, source->path);
    if (file)
        return file;
    Arena *arena = study->arena;
    file = arena_new(arena, HotFile);
    file->path = source->path;
    file->text = (Text){text_copy(arena, source->text), source->text.size};
    file->line_count = go_file_lines(source)->starts.count;
    file->lines = arena_new_array(arena, Heat, file->line_count + 1);
    file->functions = arena_new_array(arena, Heat, file->line_count + 1);
    map_put(&study->report.files, source->path, file);
    return file;
}

static Tally *tally_of(Tallies *tallies, Heat *heat) {
    Tally *tally = map_get(&tallies->by_heat, heat);
    if (!tally) {
        tally = arena_copy(&tallies->study->scratch, &(Tally){heat, 0}, sizeof *tally);
        map_put(&tallies->by_heat, heat, tally);
    }
    return tally;
}

static void place_line(Tallies *tallies, const ProfileLine *line) {
    Study *study = tallies->study;
    const FunctionMatch *match = match_of(study, line->function);
    HotFile *file = match->file ? file_of(study, match->file) : NULL;
    uint32_t number = match_line(study->matches, line);
    if (file && number > 0)
        tallies->lines[line->index] = tally_of(tallies, &file->lines[number]);
    if (file && match->decl)
        tallies->functions[line->function->index] =
            tally_of(tallies, &file->functions[match->line]);
}

static void count(Tally *tally, uint32_t sample, Heat heat) {
    if (!tally)
        return;
    tally->heat->flat += heat.flat;
    tally->heat->charged += heat.charged;
    tally->heat->cumulative += tally->last_sample != sample ? heat.cumulative : 0;
    tally->last_sample = sample;
}

void study_add_files(Study *study) {
    const Profile *profile = study->profile;
    Tallies tallies = {study,
                       {.arena = &study->scratch},
                       arena_new_array(&study->scratch, Tally *, profile->lines.count),
                       arena_new_array(&study->scratch, Tally *, profile->functions.count)};
    for (uint32_t i = 0; i < profile->lines.count; i++)
        place_line(&tallies, profile->lines.items[i]);
    Stack stack = {0};
    for (uint32_t i = 0; i < profile->samples.count; i++) {
        int64_t value = profile->samples.items[i].values[study->options.type];
        sample_stack(&profile->samples.items[i], &stack);
        uint32_t charged = stack_charged_frame(stack, study->matches);
        for (uint32_t j = charged; j < stack.count; j++) {
            const ProfileLine *line = stack.items[j].line;
            Heat heat = {j == 0 ? value : 0, value, j == charged ? value : 0};
            count(tallies.lines[line->index], i + 1, heat);
            count(tallies.functions[line->function->index], i + 1, heat);
        }
    }
    array_free(&stack);
}
