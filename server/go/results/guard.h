// Guards are comments that state what the compiler must do: `//gcassert:inline`, as the gcassert
// tool reads it, `//inlens:cost <= N` and `//inlens:noalloc`. This finds them, and what each is
// about. `//inlens:ignore REASON` is found with them.
#pragma once

#include "go/syntax/source.h"
#include "ide/request.h"

typedef enum GuardKind {
    GUARD_MALFORMED,
    GUARD_INLINE,
    GUARD_COST,
    GUARD_NO_ESCAPE,
    GUARD_NO_BOUNDS_CHECK,
    GUARD_NO_ALLOC,
    GUARD_IGNORE,
} GuardKind;

// What `except=` accepts.
typedef enum Exception {
    EXCEPT_ERRORS = 1 << 0,
    EXCEPT_GROWTH = 1 << 1,
    EXCEPT_WAITING = 1 << 2,
} Exception;

typedef struct Guard {
    GuardKind kind;
    const char *text;  // as it is written: "//gcassert:inline"
    const char *fault; // with GUARD_MALFORMED: what is wrong, and what to write
    int limit;         // the N of `<= N`
    unsigned exceptions;
    Span span;    // of the comment, in the file
    GoDecl *decl; // the one that it is on or in, or NULL
    bool is_on_function;
    uint32_t line; // from zero: the first of the statement or declaration that it is on
} Guard;

typedef Array(Guard) Guards;

// In order. A comment that lists several gives one for each.
Guards guards_of(Arena *arena, GoFile *file);
// False for most files that have none. It costs nothing after the first time.
bool file_may_have_guards(GoFile *file);
bool file_has_guard(GoFile *file, GuardKind kind);
bool function_has_guard(Arena *arena, const GoDecl *decl, GuardKind kind);

// Appends a warning for each guard that is broken or malformed, and a note for each that cannot be
// checked. Calls to a guarded function count as guarded, wherever that is declared. A guard that
// needs much escape analysis is deferred if `request` allows that; it may be NULL.
void guards_check(Arena *arena, GoFile *file, Request *request, Diagnostics *diagnostics);
