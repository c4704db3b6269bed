// Why the open file does not load or compile.
#include "go/results/errors.h"
#include "go/features/providers.h"
#include "go/load/inclusion.h"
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

static const char *describe_build(Request *request, const GoFile *file) {
    if (!package_is_foreign(file->package))
        return workspace_exclusion(file);
    const Target *own =
        session_file_for_target(go_session(request), file->path, NULL, NULL)->package->target;
    return arena_printf(
        request->arena, "This file is left out of the build for %s/%s. It is analysed for %s.",
        own->os, own->arch, workspace_describe_build(request->arena, file->package->workspace));
}

static void diagnose_loading(Request *request, Diagnostics *result) {
    GoFile *file = go_request_file(request);
    if (file) {
        const char *fault = workspace_error(file->package->workspace);
        fault = fault ? fault : file->package->error;
        if (!fault && file->is_test)
            fault = package_test_error(file->package);
        add_load_problem(request, file, SEVERITY_ERROR, fault, result);
        add_load_problem(request, file, SEVERITY_INFORMATION, describe_build(request, file),
                         result);
    }
}

const Provider go_loading_provider = {.diagnostics = diagnose_loading};
const Provider go_errors_provider = {.everyday = true, .diagnostics = diagnose_errors};
