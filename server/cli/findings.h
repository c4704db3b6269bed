// Printing what several commands print: findings, remarks and places.
#pragma once

#include "cli/command.h"
#include "lsp/json.h"

// "error", "warning" or "note".
const char *finding_level(const Finding *finding);

// The members path, line and column.
void json_place(Json *json, FilePlace place);
// The members on, bytes and sizeClass, each where it is known.
void json_allocation(Json *json, PathKind path, int64_t size, int64_t size_class);
// The member of that name: an array of findings.
void json_findings(Json *json, const char *key, const Findings *findings);
// Prints the value as one line, and frees it.
void json_print(Json *json);

// Appends copies that outlive their report.
void findings_keep(Arena *arena, Findings *kept, const Findings *findings);
// Prints a package's errors, and any note on its engine, to standard error. Returns whether it has
// errors.
bool findings_print_errors(const PackageReport *package);
// Prints a package's remarks under its "# name" line, as `go build` does.
void remarks_print(const PackageReport *package);
