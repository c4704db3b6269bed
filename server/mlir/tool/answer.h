// Lays a tool's answer over inlens's own results. The query is about the program's very text.
#pragma once

#include "mlir/inliner.h"
#include "mlir/lit/expected.h"
#include "mlir/tool/query.h"

// Whether the tool has judged the text at an offset, so that no guess about it is wanted.
bool tool_covers(const ToolQuery *query, uint32_t offset);
// Appends the tool's diagnostics, and those about expected ones. Related notes get no path.
void tool_add_diagnostics(Arena *arena, const ToolQuery *query, const MlirProgram *program,
                          Expectations expectations, Diagnostics *result);
// The type of one of a value's results; NULL if the tool has not told it.
const char *tool_value_type(Arena *arena, const ToolQuery *query, const Entity *value,
                            uint32_t result);
// Confirms or overrules the verdicts, after query_inline.
void tool_amend_decisions(Arena *arena, const ToolQuery *query, MlirDecisions decisions);
