// The types that an operation surely gives its operands and results, from the generic form or from
// a custom form that dialects.c knows. A type is its spelling by mlir_spell_type, NULL if unknown.
#pragma once

#include "mlir/types.h"

typedef Array(Name) Types;

typedef struct Typing {
    Types operands;            // none, or one for each
    Types results;             // likewise, unless the operation names the wrong number
    Runs written;              // the types after the colon that the Form speaks of
    const Element *not_a_type; // stands where one of them should
    const char *fault;         // a count that is wrong
} Typing;

Typing mlir_typing(Arena *arena, const MlirProgram *program, const Operation *operation);
// On one line, the next operation may have been read as more of this one.
bool mlir_may_run_on(const Operation *operation);
// Splits `%a, %b : i32, f32`. False if the run is anything else; the counts may differ.
bool mlir_typed_values(Arena *arena, Run run, uint32_t *value_count, Runs *types);
// What a tensor, memref or vector holds; any other type itself.
Name mlir_element_type(Name type);
