// A tool's output in the generic form with locations, indexed by where each thing came from. The
// printer gives each operation and label a line, so this needs no parser of MLIR.
#pragma once

#include "base/lines.h"
#include "base/map.h"

typedef struct Printout {
    const Lines *source; // what the tool read on its standard input
    // The keys are addresses in the source's text.
    Map operations;
    Map arguments;
    Map call_sites; // of inlined code
} Printout;

Printout printout_begin(Arena *arena, const Lines *source);
// Copies what it keeps.
void printout_add(Printout *printout, Text printed);

// Whether an operation of that name, or a copy of it, comes from an offset.
bool printout_has(const Printout *printout, uint32_t offset, const char *name);
bool printout_has_inlined(const Printout *printout, uint32_t offset);
// These give NULL if nothing fitting comes from the offset.
const char *printout_argument_type(const Printout *printout, uint32_t offset);
const char *printout_result_type(Arena *arena, const Printout *printout, uint32_t offset,
                                 uint32_t index, uint32_t count);
