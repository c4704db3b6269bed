// A loaded profile as an editor lists and colours it. Its places have followed the edits.
#pragma once

#include "ide/hot.h"

typedef struct PlacedAdvice {
    const Advice *advice;
    Location location;
    bool is_edited; // its function has changed at or above the line, so it may no longer hold
} PlacedAdvice;

typedef struct HeatedLine {
    Location location;
    int level; // see hot_level
} HeatedLine;

typedef struct ProfileOverview {
    const HotReport *report;
    Array(PlacedAdvice) advice;
    Array(HeatedLine) lines;
} ProfileOverview;

typedef Array(ProfileOverview) ProfileOverviews;
