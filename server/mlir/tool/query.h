// Asks a project's `*-opt` tool about a text, without being told to. So of a RUN line it takes only
// the tool's bare name and a few options that say how to read; no pass of the test is run.
#pragma once

#include <stdatomic.h>

#include "ide/settings.h"
#include "mlir/program.h"
#include "mlir/tool/printout.h"

enum {
    TOOL_TIME_LIMIT = 20 * 1000, // milliseconds, for each run
    TOOL_TEXT_LIMIT = 32 << 20,  // bytes
    TOOL_OUTPUT_LIMIT = 256 << 20,
    TOOL_READING_LIMIT = 32
};

// One run of the tool: on the whole text, or on a part of `split-file`.
typedef struct Reading {
    Span span;
    Strings arguments; // the first is the tool's path
    FileStatus status; // of the tool
    Span run_line;     // empty if a setting names the tool
    bool may_fail;     // the test passes whatever errors there are, as after `not`
    bool is_all;       // the test runs no pass either, and verifies its diagnostics

    const char *failure; // why the tool's word is not known
    Diagnostics diagnostics;
} Reading;

// It borrows nothing, so another thread may work on it.
typedef struct ToolQuery {
    Arena arena;
    // The text, with blanks for its trailing locations: they would lead the tool's answers away.
    Lines lines;
    Spans blanks;
    bool has_expectations;
    Array(Reading) readings;
    const char *inliner_option; // NULL if the text has no call
    atomic_bool cancelled;

    Printout parsed;
    Arena inlined_arena;
    Printout inlined;
} ToolQuery;

// NULL if the file names no tool that can be found in `folders` or on PATH.
ToolQuery *query_create(const MlirProgram *program, const Settings *settings, Strings folders);
void query_free(ToolQuery *query);

// Fills in the readings and `parsed`.
void query_parse(ToolQuery *query);
// Then fills in `inlined`, and writes nothing else.
void query_inline(ToolQuery *query);

// The reading that holds an offset and has not failed, or NULL.
const Reading *query_reading_at(const ToolQuery *query, uint32_t offset);
// Without its folder.
const char *reading_tool(const Reading *reading);
