// What the parts of a HotReport are made from. For go/hot alone.
#pragma once

#include "go/hot/report.h"
#include "go/profile/weights.h"

// Advice that may yet be merged with other advice on its topic, or prove too light.
typedef struct Draft {
    Advice advice;
    Name topic;
} Draft;

typedef struct Study {
    Arena *arena; // the report's
    Arena scratch;
    const Profile *profile;
    HotOptions options;
    const FunctionMatch *matches;
    Weights weights;
    Array(Draft) drafts;
    HotReport report;
} Study;

static inline const FunctionMatch *match_of(const Study *study, const ProfileFunction *function) {
    return &study->matches[function->index];
}

HotSpot study_function(const Study *study, const ProfileFunction *function);

void study_add_files(Study *study);
void study_add_flame(Study *study);
void study_add_advice(Study *study);
