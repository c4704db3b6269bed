// The linker's name for a function, taken apart.
#pragma once

#include "base/name.h"

typedef struct SymbolName {
    Name package; // its import path, or "main"; "" if it has none
    // The rest, without type arguments: "F", "(*T).M", "F.func1", "F-range1", "init.0".
    Name function;
    Name brief; // with the last element of the path: "json.(*decodeState).value"
} SymbolName;

SymbolName symbol_name_split(const char *symbol);
// As function_key has it, for what may be a declared function: "T.M" for "(*T).M".
Name symbol_name_key(SymbolName name);
// What follows the last dot: "M" for "(*T).M".
const char *symbol_name_last(SymbolName name);
// Whether the compiler made the name up, as for a literal, the body of a loop or an initialiser.
bool symbol_name_is_made_up(SymbolName name);
bool symbol_name_is_runtime(SymbolName name);
