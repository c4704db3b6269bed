// A prediction of the bounds checks that the compiler leaves, and why.
//
// Each function is turned into SSA after inlining, and put through the few steps of the compiler
// that remove checks.
#pragma once

#include "go/escape/escape.h"

// What keeps a check, as far as a rewrite could change it.
typedef enum Obstacle {
    OBSTACLE_NONE,
    OBSTACLE_UNRELATED, // the index is below some other length
    OBSTACLE_NEGATIVE,  // it is below the length, but may be negative
    OBSTACLE_RELOADED,  // the slice is read from memory again
    OBSTACLE_SHORT,     // the index is at most a constant, but the length may be less
    OBSTACLE_OTHER,
} Obstacle;

typedef struct Reason {
    Obstacle obstacle;
    const char *text; // plain words
    Excerpt cause;    // the test, loop or call that the text speaks of; without a decl if none
    bool names_line;  // the text goes on with " on line N", for the line of the cause
} Reason;

typedef struct BoundsCheck {
    Excerpt place; // as the compiler reports it
    Name callee;   // the inlined function that it is written in, or NULL
    bool is_slice; // the index may equal the length
    bool remains;
    bool is_in_loop;
    Reason reason; // if it was asked for
} BoundsCheck;

typedef struct Bounds {
    const char *doubt; // why the checks are unknown, or NULL
    Array(BoundsCheck) checks;
    bool rests_on_escapes; // and so on callees that are not inlined
} Bounds;

// Of a unit's function and its literals, inlined code included. Checks that the compiler's front
// end never makes, such as of a constant index of an array, are left out.
Bounds bounds_analyse(Arena *arena, Unit *unit, bool explains);
