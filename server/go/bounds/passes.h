// The steps between a function's IR and its remaining checks, in the compiler's order. Each does
// no more than the compiler does at that point. Private to this folder.
#pragma once

#include "go/bounds/ssa.h"
#include "go/inline/inline.h"

typedef enum Stage {
    STAGE_EARLY, // before the proofs
    STAGE_LATE,  // after them: nil checks are gone, and slices are taken apart
} Stage;

// Which variables live in memory, and which literals are compiled, in one unit.
typedef struct Storage {
    Map shared;           // a set of original IrVariables whose address the compiler takes
    IrFunctions compiled; // the unit's function, then its literals
    Unit *unit;
    bool has_sites;
    Map heap_sites; // a set, by where each is written and reported
} Storage;

// storage.c

// Also removes from the IR the stores that the compiler finds dead.
Storage storage_analyse(Arena *arena, Unit *unit, IrFunction *root);
// Of the variable or the `make` at that place. The first call analyses the escapes of the unit.
bool storage_escapes(Storage *storage, IrPlace place);

// build_statement.c

// Returns NULL, or why the function could not be built.
const char *ssa_build(Ssa *ssa, Storage *storage, IrFunction *function);

// short_circuit.c

// Sends the known outcomes of `&&` and `||` straight to where they lead.
void ssa_short_circuit(Ssa *ssa);

// simplify.c

// Replaces each phi that merges nothing, and sweeps.
void ssa_remove_idle_phis(Ssa *ssa);
void ssa_simplify(Ssa *ssa, Stage stage);

// algebra.c, comparison.c and memory.c: a simpler value that is equal, or NULL.

SsaValue *simplify_arithmetic(Ssa *ssa, SsaValue *value);
SsaValue *simplify_comparison(Ssa *ssa, SsaValue *value);
SsaValue *simplify_access(Ssa *ssa, SsaValue *value, Stage stage);
// A value in the same block, with the same `number`.
SsaValue *value_like(Ssa *ssa, const SsaValue *model, SsaOp op, SsaValue *first, SsaValue *second);
// Whether its form alone shows that.
bool is_plainly_not_negative(const SsaValue *value);

// memory.c

// The latest memory that may differ from the one that a load or nil check is given.
SsaValue *last_relevant_write(const SsaValue *access);
// Whether only one of two loads has a shape in its type, or only one in that of its pointer.
bool loads_differ_in_shape(const SsaValue *left, const SsaValue *right);

// common.c

// Makes one value of those that are computed alike, where one dominates the others.
void ssa_merge_common(Ssa *ssa);

// prove.c

// Decides the branches that facts of order and range decide. With `explains`, gives each check that
// is left its reason. False if it takes too long.
bool ssa_prove(Ssa *ssa, bool explains);
// A last, small proof: of each check that follows from the one branch just before it.
void ssa_prove_from_neighbours(Ssa *ssa);
