// Which types the verbs of package fmt can print.
#pragma once

#include "go/vet/pass.h"

// What a verb takes, as a set.
typedef enum Takes {
    TAKES_BOOL = 1 << 0,
    TAKES_CHARACTER = 1 << 1, // a byte or a rune
    TAKES_INTEGER = 1 << 2,
    TAKES_FLOAT = 1 << 3, // complex numbers too
    TAKES_STRING = 1 << 4,
    TAKES_POINTER = 1 << 5,
    TAKES_ERROR = 1 << 6,
    TAKES_ANYTHING = 1 << 7,
} Takes;

// Whether a value of the type may be a fmt.Formatter, which gives verbs meanings of its own.
bool may_format_itself(Type *type);
// Whether such a verb suits the type, and each element and field that fmt would apply it to.
bool is_printable(VetRun *run, Type *type, unsigned takes);
