// The first half of a patch: which items of which region an edit touched, and what they are now.
#pragma once

#include "mlir/patch.h"

typedef struct Splice {
    Edit edit;
    Element *holder; // the region or the file, in the old tree
    uint32_t first;  // of its children
    uint32_t end;
    Span old_span; // from the item before them to the one after, those two left out
    Span new_span;
    Run items; // what stands there now
    Spans comments;
} Splice;

// Finds the fewest items that cover `reach`, a span of the old text around the edit, and between
// which and their neighbours the parser still draws the same lines. Changes nothing but the arena.
bool mlir_find_splice(MlirProgram *program, Text text, Edit edit, Span reach, Splice *splice);

// Where a span that lies before, after or around the edit has gone.
Span edit_move(Edit edit, Span span);

// Moves what remains of the program once the splice's operations, mentions and problems are taken
// out. The comments and the holder's old items are left to the caller.
void mlir_move_program(MlirProgram *program, Text text, const Splice *splice);
