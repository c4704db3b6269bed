// The operations that a project's TableGen files and the installed ones define. A catalog never
// changes, and may be made on any thread.
#pragma once

#include "mlir/program.h"
#include "mlir/tablegen/definition.h"

typedef struct DialectDefinition {
    Name name;
    bool is_installed; // the project may add to it, and does not define it
    bool is_partial;   // a file of it could not be read in full
    Array(const OperationDefinition *) operations; // by name
} DialectDefinition;

// A file of the project as it was when it was read.
typedef struct SourceStamp {
    Name path;
    FileStatus status;
} SourceStamp;

typedef struct Catalog {
    Descriptions descriptions;
    Arena arena;
    Array(DialectDefinition *) dialects; // by name
    Map dialect_of;
    Map operation_of;
    Array(SourceStamp) stamps;
} Catalog;

// Both list `.td` files. A dialect that the project defines hides the installed one of its name.
// `cancelled` may be NULL; once it is set, the result is fit only to be freed.
Catalog *catalog_read(Strings project, Strings installed, const atomic_bool *cancelled);
// The same for files that were read into `scratch`.
Catalog *catalog_of(Arena *scratch, TdFiles files, const atomic_bool *cancelled);
void catalog_free(Catalog *catalog);
// Whether a file of the project has changed or gone.
bool catalog_is_outdated(const Catalog *catalog);

// Each gives NULL if there is none, or if the catalog is NULL.
const OperationDefinition *catalog_operation(const Catalog *catalog, Name name);
const DialectDefinition *catalog_dialect(const Catalog *catalog, Text name);
