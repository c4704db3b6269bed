#include <string.h>

#include "go/hot/study.h"

static const char *noun_of(Name type) {
    static const char *const nouns[][2] = {
        {"cpu", "time"},
        {"alloc_space", "bytes"},
        {"alloc_objects", "allocations"},
        {"inuse_space", "live bytes"},
        {"inuse_objects", "live objects"},
        {"goroutine", "goroutines"},
    };
    for (size_t i = 0; i < COUNT_OF(nouns); i++)
        if (strcmp(type, nouns[i][0]) == 0)
            return nouns[i][1];
    return type;
}

static Heat heat_of(Weight weight) {
    return (Heat){weight.flat, weight.cumulative, weight.charged};
}

HotSpot study_function(const Study *study, const ProfileFunction *function) {
    const FunctionMatch *match = match_of(study, function);
    bool is_placed = match->decl != NULL;
    return (HotSpot){
        .symbol = function->symbol,
        .name = match->name.brief,
        .place.path = is_placed ? match->file->path : function->path,
        .place.line = is_placed ? match->line : function->start_line,
        .is_own = match->fit != FIT_FOREIGN,
        .is_placed = is_placed,
        .heat = heat_of(study->weights.functions[function->index]),
    };
}

static HotSpot study_line(const Study *study, const ProfileLine *line) {
    HotSpot spot = study_function(study, line->function);
    uint32_t number = match_line(study->matches, line);
    spot.is_placed = number > 0;
    spot.place.path = number ? match_of(study, line->function)->file->path : line->function->path;
    spot.place.line = number ? number : line->number;
    spot.heat = heat_of(study->weights.lines[line->index].weight);
    return spot;
}

static int compare_spots(const void *left_spot, const void *right_spot) {
    const HotSpot *left = left_spot;
    const HotSpot *right = right_spot;
    if (left->heat.flat != right->heat.flat)
        return left->heat.flat > right->heat.flat ? -1 : 1;
    if (left->heat.cumulative != right->heat.cumulative)
        return left->heat.cumulative > right->heat.cumulative ? -1 : 1;
    int order = file_place_compare(left->place, right->place);
    return order != 0 ? order : strcmp(left->symbol, right->symbol);
}

static void add_spot(Study *study, HotSpots *spots, HotSpot spot) {
    if (spot.heat.flat != 0 || spot.heat.cumulative != 0)
        arena_push(study->arena, spots, spot);
}

static void add_spots(Study *study) {
    const Profile *profile = study->profile;
    HotReport *report = &study->report;
    for (uint32_t i = 0; i < profile->lines.count; i++)
        add_spot(study, &report->lines, study_line(study, profile->lines.items[i]));
    for (uint32_t i = 0; i < profile->functions.count; i++)
        add_spot(study, &report->functions, study_function(study, profile->functions.items[i]));
    array_sort(&report->lines, compare_spots);
    array_sort(&report->functions, compare_spots);
}

static void add_changed(Study *study) {
    HotSpots changed = {0};
    for (uint32_t i = 0; i < study->profile->functions.count; i++) {
        HotSpot spot = study_function(study, study->profile->functions.items[i]);
        spot.heat.flat = spot.heat.charged;
        if (spot.is_own && study->matches[i].fit != FIT_EXACT && spot.heat.charged != 0)
            arena_push(&study->scratch, &changed, spot);
    }
    array_sort(&changed, compare_spots);
    for (uint32_t i = 0; i < changed.count; i++)
        arena_push(study->arena, &study->report.changed, changed.items[i].name);
}

HotReport hot_report(Arena *arena, const Profile *profile, Packages packages, HotOptions options) {
    Study study = {.arena = arena, .profile = profile, .options = options};
    study.matches = profile_match(&study.scratch, profile, packages);
    study.weights = weights_of(&study.scratch, profile, study.matches, options.type);
    SampleType type = profile->types.items[options.type];
    study.report = (HotReport){
        .type = type.name,
        .unit = type.unit,
        .noun = noun_of(type.name),
        .period = strcmp(type.name, "cpu") == 0 ? profile->period : 1,
        .total = study.weights.total,
        .own = study.weights.own,
        .stale = study.weights.stale,
        .collector = study.weights.collector,
        .files.arena = arena,
    };
    add_spots(&study);
    add_changed(&study);
    study_add_files(&study);
    if (options.with_flame)
        study_add_flame(&study);
    if (options.with_advice)
        study_add_advice(&study);
    arena_free(&study.scratch);
    return study.report;
}
