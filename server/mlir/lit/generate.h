// Writes the CHECK lines that a tool's output passes, each function's above that function.
#pragma once

#include "mlir/program.h"

typedef struct CheckWriting {
    Arena *arena;
    const MlirProgram *test;
    const char *prefix;
    Text output;
} CheckWriting;

// Whether an operation gets a label: it has a name and a body, begins its line, and lies in
// nothing but modules.
bool generate_is_labelled(const MlirProgram *program, const Operation *operation);
// Replaces all directives of the prefix. What belongs to no function goes after the line of
// `run_end`. No edits if the output is blank.
TextEdits generate_all(const CheckWriting *writing, uint32_t run_end);
// Adds those of one labelled operation. No edits if the output lacks it.
TextEdits generate_one(const CheckWriting *writing, const Operation *function);
