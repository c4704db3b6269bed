// Turns lines of a tool's output into FileCheck's patterns, with a variable for each name that the
// printer chose.
#pragma once

#include "mlir/program.h"

typedef struct PatternWriter {
    Arena *arena;
    const MlirProgram *output;
    Map locals; // the entities that have a variable; empty it at each label
    Map globals;
} PatternWriter;

// `span` lies within one line of the output. A plain pattern has no variables.
const char *pattern_write(PatternWriter *writer, Span span, bool is_plain);
