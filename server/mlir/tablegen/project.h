// For the command line: the catalog of the repository that holds a file, read when it is needed.
#pragma once

#include "mlir/tablegen/catalog.h"

typedef struct ProjectCatalog {
    Descriptions descriptions; // they read the catalog when they are first asked
    Name root;
    Arena arena;
    Strings files; // the project's own
    Catalog *catalog;
} ProjectCatalog;

// Starts from the zero value, or from that of another file.
void project_catalog_move_to(ProjectCatalog *project, Name path);
const Catalog *project_catalog_read(ProjectCatalog *project);
void project_catalog_free(ProjectCatalog *project);
