// Bodies that are read only for the sake of one question, and are freed again as it goes on. This
// keeps the peak of memory low, at the price of parsing some of them twice.
#pragma once

#include "go/load/package.h"

typedef struct Loans {
    const Package *asker; // its own bodies are kept
    Array(GoDecl *) decls;
    uint32_t returned;
    size_t text_size; // of those that are still out
} Loans;

// From here to loans_end, large functions that are parsed for the first time are on loan.
void loans_begin(Loans *loans, const Package *asker);
// For the checker, before it parses the declaration.
void loans_note(GoDecl *decl);
// Frees the oldest, if there are many. Nothing made since loans_begin may point into a body.
void loans_reduce(const Package *asker);
// Frees them all, on the same condition.
void loans_end(Loans *loans);
