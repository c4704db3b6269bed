// Asks each document's own tool once typing pauses, one at a time and in the background, and keeps
// what the tools and the RUN lines have said. See docs/lit.md.
#pragma once

#include "ide/language.h"
#include "mlir/lit/run.h"
#include "mlir/tool/answer.h"

// It takes back errors that other providers gave, and so must follow them.
extern const Provider mlir_tool_provider;
extern const Provider mlir_run_provider;
extern const Provider mlir_check_writing_provider;
extern const Provider mlir_check_variable_provider;

typedef struct Tools Tools;

Tools *mlir_tools(const Request *request);

// These follow the functions of a Language. Without a host, no tool is asked.
Tools *tools_create(Host *host, const Settings *settings);
void tools_destroy(Tools *tools);
void tools_configure(Tools *tools, const Settings *settings);
void tools_set_folders(Tools *tools, const Name *folders, size_t count);
void tools_open(Tools *tools, Document *document);
void tools_change(Tools *tools, const Document *document, const Change *change);
void tools_close(Tools *tools, const Document *document);
bool tools_poll(Tools *tools);
// Says that an edit's diagnostics are ready. The pause counts from then, or else a file whose
// keystrokes take that long would start the tool at each of them.
void tools_restart_pause(Tools *tools);

// The tool's answer about the request's document as it is now; NULL if there is none yet.
const ToolQuery *tools_answer(const Request *request);
// The same, once it has tried inlining too.
const ToolQuery *tools_inlining_answer(const Request *request);

// The last run of one RUN line. Its spans follow edits.
typedef struct RunRecord {
    Arena arena;
    uint32_t offset; // of the line's keyword
    Diagnostics failures;
    bool has_passed;
    bool is_outdated; // by an edit
} RunRecord;
typedef Array(RunRecord) RunRecords;

RunRecords *tools_records(const Request *request, const Document *document);
// The open document of that path, if it still has that text; else NULL.
Document *tools_unchanged(const Request *request, Name path, Text text);
// The request's document, for lit_plan.
LitTest tools_test(const Request *request);
