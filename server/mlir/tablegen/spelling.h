// Names of operations that the definition of their dialect lacks.
#pragma once

#include "mlir/tablegen/catalog.h"

enum {
    MISSPELLING_LIMIT = 100 // for one file
};

typedef struct Misspelling {
    Span span;  // without quotes
    Name meant; // NULL if no name is near
    const char *message;
    // Else the file may just be for another version of MLIR than is installed.
    bool is_likely;
} Misspelling;
typedef Array(Misspelling) Misspellings;

// In the order of the text. The catalog may be NULL.
Misspellings mlir_find_misspellings(Arena *arena, const Catalog *catalog,
                                    const MlirProgram *program);
