// Errors as a test sees them: the tool's in place of inlens's own, and none that the test expects.

#include <string.h>

#include "mlir/features/features.h"
#include "mlir/features/tools.h"
#include "mlir/lit/warnings.h"

static bool is_guess(const Diagnostic *diagnostic) {
    return diagnostic->severity == SEVERITY_ERROR ||
           strcmp(diagnostic->code, "unknown-operation") == 0;
}

static void revise_guesses(Request *request, Expectations expectations, Diagnostics *result) {
    const ToolQuery *query = tools_answer(request);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < result->count; i++) {
        Diagnostic diagnostic = result->items[i];
        if (is_guess(&diagnostic) && query && tool_covers(query, diagnostic.span.start))
            continue;
        if (is_guess(&diagnostic))
            expected_excuse(request->arena, mlir_program(request->document), expectations,
                            &diagnostic);
        result->items[kept++] = diagnostic;
    }
    result->count = kept;
}

static void diagnostics(Request *request, Diagnostics *result) {
    const MlirProgram *program = mlir_program(request->document);
    Expectations expectations = expected_read(request->arena, program, &request->document->lines);
    revise_guesses(request, expectations, result);
    uint32_t first = result->count;
    if (tools_answer(request))
        tool_add_diagnostics(request->arena, tools_answer(request), program, expectations, result);
    for (uint32_t i = first; i < result->count; i++)
        for (uint32_t j = 0; j < result->items[i].related.count; j++)
            result->items[i].related.items[j].location.path = request->document->path;
    Diagnostics warnings = check_warnings(request->arena, program->text, &program->script);
    for (uint32_t i = 0; i < warnings.count; i++)
        arena_push(request->arena, result, warnings.items[i]);
    tools_restart_pause(mlir_tools(request));
}

const Provider mlir_tool_provider = {.diagnostics = diagnostics};
