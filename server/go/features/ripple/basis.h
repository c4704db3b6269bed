// What a walk rests on in the open documents, so that it can be kept while other text changes.
//
// That is all outside function bodies, but for comments, and the bodies that the walk has read. As
// analysis is lazy, those are the ones that were checked in its session. Any other body matters
// only once it names one of the walk's sources.
#pragma once

#include "go/features/ripple/walk.h"

typedef struct DeclBasis {
    uint64_t head; // hashes
    uint64_t body;
    bool was_read;
} DeclBasis;

typedef struct FileBasis {
    Name path;
    uint64_t rest; // a hash of what matters outside the declarations
    Array(DeclBasis) decls;
} FileBasis;

// On the heap. The zero value is empty.
typedef Array(FileBasis) Basis;

// The open documents as they are now, with nothing read.
Basis basis_of(Request *request);
void basis_free(Basis *basis);
// Makes the draft session forget the open documents' bodies, before a walk begins.
void basis_forget_reading(const Basis *basis, Request *request);
// Notes which of them it has read since.
void basis_note_reading(Basis *basis, Request *request);
// Whether the walk still holds. If so, `basis` is brought up to `now`.
bool basis_update(Basis *basis, const Basis *now, const Walk *walk, Request *request);
