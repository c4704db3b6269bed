// Why the open file does not load or compile.
#include "go/results/errors.h"
#include "go/features/providers.h"
#include "go/session/state.h"

static void diagnose_errors(Request *request, Diagnostics *result) {
    GoFile *file = go_request_file(request);
    if (file) {
        errors_of_syntax(request->arena, file, result);
        errors_of_types(request->arena, file, result);
    }
}

static void add_load_problem(Request *request, const GoFile *file, Severity severity,
                             const char *message, Diagnostics *result) {
    if (message) {
        Diagnostic diagnostic = {.span = file->package_name_span, .severity = severity};
        diagnostic.code = "load";
        diagnostic.message = text_copy(request->arena, text_of(message));
        arena_push(request->arena, result, diagnostic);
    }
}

static void diagnose_loading(Request *request, Diagnostics *result) {
    GoFile *file = go_request_file(request);
    if (file) {
        const char *fault = workspace_error(file->package->workspace);
        fault = fault ? fault : file->package->error;
        if (!fault && file->is_test)
            fault = package_test_error(file->package);
        add_load_problem(request, file, SEVERITY_ERROR, fault, result);
        add_load_problem(request, file, SEVERITY_INFORMATION, workspace_exclusion(file), result);
    }
}

const Provider go_loading_provider = {.diagnostics = diagnose_loading};
const Provider go_errors_provider = {.everyday = true, .diagnostics = diagnose_errors};
