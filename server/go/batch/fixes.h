// The fixes that are on offer, for the command line.
#pragma once

#include "go/refactor/fix.h"
#include "ide/hot.h"

typedef struct FixReport {
    Fix fix;
    FilePlace place;
    Name subject;   // the function or type
    Text before;    // all of its file
    int64_t weight; // that the profile charges to the function in which it was found
} FixReport;

typedef Array(FixReport) FixReports;

typedef struct FixSearch {
    Arena *arena; // for the results
    Session *session;
    Strings targets;
    bool tests;
    // With one of these, only in the function or type of that name, or at that line. Without,
    // fixes that gain nothing are left out.
    const char *name;
    uint32_t line;
    // With this, only in functions that are hot or named, and only fixes that suit it.
    const HotReport *profile;
    void (*progress)(const char *name, size_t done, size_t total);

    FixReports reports;  // the most promising first, else in the order of the source
    uint32_t searched;   // declarations
    Strings skipped;     // "name: why", for each that has an error
    const char *failure; // why a target could not be searched, or NULL
} FixSearch;

void fixes_search(FixSearch *search);
