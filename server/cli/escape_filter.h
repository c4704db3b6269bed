// Which lines `inlens escape` gives. What is unknown is never left out for its kind.
#pragma once

#include "cli/command.h"
#include "ide/escape_kind.h"

typedef struct EscapeFilter {
    const char *function; // or NULL for all
    Strings kinds;        // none for all
    bool shows_errors;
    bool shows_leaks;
    bool shows_stack;
    bool has_met_function;
} EscapeFilter;

// Complains and returns false if the options make no sense.
bool escape_filter_read(const Invocation *invocation, EscapeFilter *filter);
void escape_filter_note_functions(EscapeFilter *filter, const PackageReport *package);
// Whether it is of the function and a kind that were asked for.
bool escape_filter_admits(const EscapeFilter *filter, const EscapeReport *escape);

// What the text does with a line that is admitted. A folded one is only counted.
typedef enum Showing {
    SHOWN,
    HIDDEN,
    FOLDED_LEAK,
    FOLDED_ERROR
} Showing;

Showing escape_filter_showing(const EscapeFilter *filter, const EscapeReport *escape);
