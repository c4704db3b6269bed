// Which compiled function a name stands for. A generic function is compiled once for each shape of
// its type arguments, and each concrete instance is a wrapper that passes that body a dictionary.
#pragma once

#include "go/types/algebra.h"

typedef enum IrSymbolKind {
    SYMBOL_PLAIN,
    SYMBOL_SHAPED,
    SYMBOL_INSTANCE
} IrSymbolKind;

typedef struct IrSymbol {
    IrSymbolKind kind;
    Object *function; // as declared
    Types type_args;  // the receiver's, then its own; with SYMBOL_SHAPED, before or after shaping
} IrSymbol;

enum {
    LONGEST_TYPE_NAME = 256 << 10
}; // a few generic calls can double a type's name many times

// The type parameters of a declared function or method; none if it is not generic.
Types symbol_type_params(Object *function);
// A method with type parameters of its own has only shaped bodies.
bool symbol_has_wrappers(Object *function);
// A copy that points at nothing shorter-lived than `arena`, with its type arguments shaped.
IrSymbol symbol_canonical(Arena *arena, const IrSymbol *symbol);
// Equal for two symbols of one declared function exactly when they are compiled as one.
// NULL if the type arguments take more than LONGEST_TYPE_NAME to spell.
Name symbol_key(const IrSymbol *symbol);
// Appends the name that the compiler prints while it compiles `viewer`: `list.(*List).Len`.
void symbol_print(Buffer *out, const IrSymbol *symbol, const Package *viewer);
// Appends the type arguments alone, as they stand between the brackets of that name.
void symbol_print_type_args(Buffer *out, const IrSymbol *symbol);

// Whether a shape occurs in the type, so that only a dictionary knows what it really is.
bool type_has_shape(Type *type);
