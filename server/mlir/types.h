// Types, as far as they are written down. A dialect's type is only text here.
#pragma once

#include "mlir/program.h"

typedef struct Signature {
    bool known;
    bool variadic;
    Runs inputs;
    Runs results;
} Signature;

// How many elements the type at the start of a run takes; 0 if there is none.
uint32_t mlir_type_length(Run run);
// Reads `(inputs) -> results` at the start of a run.
Signature mlir_function_type(Arena *arena, Run run);
// The function type after an operation's colon.
Signature mlir_operation_type(Arena *arena, const Operation *operation);
// What a function takes and returns.
Signature mlir_declared_type(Arena *arena, const Operation *function);
// `(i32, f32) -> i32`, on one line.
const char *mlir_signature_text(Arena *arena, const Signature *signature);
// On one line.
const char *mlir_type_text(Arena *arena, Run type);
// The types with commas between them, on one line.
const char *mlir_types_text(Arena *arena, const Runs *types);

// The type of an argument, or of a result of a generic operation or a call; else empty.
Run mlir_written_type(const Entity *value, uint32_t result);
// That, or what the usual custom forms imply, on one line; NULL if nothing does.
const char *mlir_value_type(Arena *arena, const Entity *value, uint32_t result);

typedef enum Likeness {
    TYPES_EQUAL,
    TYPES_DIFFERENT,
    TYPES_SPELLED_APART // they may be one type, as `1.0` and `1.00` are one number
} Likeness;

// The type without gaps and aliases, so that one type mostly has one spelling. NULL if the run is
// no type, or a very long one. As all below, it needs the program's mentions in order.
Name mlir_spell_type(const MlirProgram *program, Run type);
Likeness mlir_compare_spellings(const char *left, const char *right);
Likeness mlir_compare_types(const MlirProgram *program, Run left, Run right);
bool mlir_is_tensor(const MlirProgram *program, Run type);
// The worst of the pairs: different, else spelled apart, else equal.
Likeness mlir_compare_signatures(const MlirProgram *program, const Signature *left,
                                 const Signature *right);
