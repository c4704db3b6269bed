// How control leaves an extracted function, and goes on in its caller as it did before.
//
// The function returns its outputs, then what a `return` of the caller needs, and then a signal
// that tells which way was taken. Where only errors are returned early, the error is the signal.
#pragma once

#include "go/refactor/actions/region.h"

typedef enum Signal {
    SIGNAL_NONE, // there is only one way to go on
    SIGNAL_ERROR,
    SIGNAL_FLAG,
    SIGNAL_NUMBER, // of the way, from 1
} Signal;

typedef struct Exits {
    Draft *draft;
    const Region *region;
    Strings ways; // "return", "break", "continue outer" and so on, each once
    bool is_tail; // the caller returns what the new function returns
    Signal signal;
    // For each of the caller's results: the constant that all returns give, else NULL.
    const char **fixed;
    Types results; // of the new function
} Exits;

Exits exits_plan(Draft *draft, const Region *region);
// Adds to the edits of the region's text, and returns the statement that must end it, or "".
const char *exits_rewrite(const Exits *exits, TextEdits *edits, Namer *namer);
// The statements that make the call and act on its results. NULL if variables' names collide.
const char *exits_call(const Exits *exits, const char *call, Namer *namer);
