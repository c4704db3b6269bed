// A first pass over packages that may not be loaded, on all cores, which keeps nothing in memory.
//
// It finds the files in which a name occurs. Where the name is declared at package level
// elsewhere, syntax alone nearly always tells that `pkg.Name` means it, and no types are needed.
#pragma once

#include "go/search/occurrence.h"
#include "go/search/word_index.h"

typedef struct Sieve {
    const Overlays *overlays;
    Name name;
    const Package *home;    // the package that declares it at its top level; NULL for a member
    const WordIndex *index; // or NULL
} Sieve;

typedef struct Sifted {
    Package *package;
    Locations certain;  // qualified uses
    Array(Name) unsure; // the files that only the checker can judge
} Sifted;

// Fills in the lists, on the heap, for the `package` of each.
void sift_packages(const Sieve *sieve, Sifted *packages, size_t count);
void sifted_free(Sifted *sifted);
