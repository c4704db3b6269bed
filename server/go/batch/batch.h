// Go's results for the command line.
#pragma once

#include "go/load/workspace.h"
#include "go/results/decision.h"
#include "go/syntax/positions.h"

// The report on one package, while it is being made. It is read on another thread once the session
// has moved on, so all that it points at must be in `arena`, a Name or a literal.
typedef struct PackageRun {
    Arena *arena; // the report's
    unsigned wanted;
    const char *focus;
    Package *package;
    GoFiles files; // those to report on
    Positions positions;
    PackageReport report;
    struct Ignores *ignores; // made on first use
} PackageRun;

void go_run_batch(Batch *batch);
// Reports on a package, or on some files of one. The reports are made in `arena`.
void batch_report_on_matches(Batch *batch, Arena *arena, Matches matches);

// What the compiler builds from a declaration in a build of the run's files.
Units batch_units(const PackageRun *run, GoDecl *decl);
// Adds the functions and calls that are wanted.
void batch_add_decisions(PackageRun *run, GoDecl *decl);
// Adds the compiler's lines about inlining: with costs and refusals as -m=2, or else as -m.
void batch_add_inline_remarks(PackageRun *run, bool in_detail);
// Adds the declaration's allocations and parameters.
void batch_add_escapes(PackageRun *run, GoDecl *decl);
// Adds the compiler's lines about them, as -m words them.
void batch_add_escape_remarks(PackageRun *run, GoDecl *decl);
// Adds the verdicts on its allocations, through callees.
void batch_add_allocs(PackageRun *run, GoDecl *decl);
// Gives the finding of a broken guard its diagnostic's way to what breaks it.
void batch_add_related(PackageRun *run, const Diagnostic *diagnostic, Finding *finding);
// Adds the ledgers of all its files.
void batch_add_ledgers(PackageRun *run);
// Adds the declaration's bounds checks, or the compiler's lines about those that remain.
void batch_add_bounds(PackageRun *run, GoDecl *decl);
void batch_add_bounds_remarks(PackageRun *run, GoDecl *decl);
// Adds what the analyzers find in all its files.
void batch_add_vet(const Batch *batch, PackageRun *run);
// The name of the innermost function around an offset in the file.
const char *batch_function_at(Arena *arena, const Decisions *decisions, uint32_t offset);
