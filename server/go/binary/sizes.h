// Where a program's code goes, and how that differs between two programs.
#pragma once

#include "base/map.h"
#include "base/name.h"
#include "go/binary/binary.h"

// The bytes of one package, function, generic function or inlined function.
typedef struct Share {
    Name name;
    int64_t size;
    int64_t count;        // of its functions, its shapes or its copies
    struct Tally *inside; // of a function: the copies that stand directly in it, or NULL
    Name package;         // of a function, as are the next two
    const char *path;     // borrows from the file
    uint32_t line;
} Share;

typedef Array(Share *) Shares;

typedef struct Tally {
    Map by_name;
    Shares shares; // once ranked: the largest first, whatever the sign
} Tally;

typedef struct Sizes {
    bool looks_inside; // set it first, to have each function's Share.inside
    int64_t total;
    Tally packages;
    Tally functions;
    Tally generics;
    Tally inlined; // a copy counts with the copies inside it
} Sizes;

// Adds a program's code to `sizes`, which starts as zero; with a `sign` of -1, takes it away.
void sizes_add(Arena *arena, Sizes *sizes, const Binary *binary, int sign);
// Orders each tally, and drops the shares that have come to nothing.
void sizes_rank(Sizes *sizes);
// "212 B", "9.4 KB", "+1.2 MB"
const char *size_in_words(Arena *arena, int64_t bytes, bool with_sign);
