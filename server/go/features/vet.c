// The findings of go/vet as warnings, and their fixes.
#include "go/vet/vet.h"
#include "go/features/providers.h"
#include "go/load/workspace.h"
#include "go/refactor/imports.h"
#include "go/session/state.h"
#include "ide/edit.h"

// What the user cannot change is not worth a warning.
static VetReport report_on(Request *request, GoFile *file, Span span) {
    GoState *state = request->state;
    if (!file || !package_is_editable(file->package))
        return (VetReport){0};
    VetOptions options = {request->settings->vet_off, state->vet,
                          session_revision(go_session(request)), request};
    return vet_file(request->arena, file, span, &options);
}

static void diagnose(Request *request, Diagnostics *result) {
    VetReport report = report_on(request, go_request_file(request), (Span){0, UINT32_MAX});
    for (uint32_t i = 0; i < report.findings.count; i++) {
        const VetFinding *finding = &report.findings.items[i];
        Diagnostic diagnostic = {finding->span, SEVERITY_WARNING, finding->analyzer,
                                 finding->message, .unnecessary = finding->is_unnecessary};
        arena_push(request->arena, result, diagnostic);
    }
}

static CodeAction action_for(Arena *arena, const GoFile *file, const VetFix *fix) {
    CodeAction action = {.title = fix->title, .kind = ACTION_QUICK_FIX};
    for (uint32_t i = 0; i < fix->edits.count; i++)
        workspace_edit_add(arena, &action.edit, file->path, fix->edits.items[i].span,
                           fix->edits.items[i].text);
    if (fix->import) {
        TextEdit import = go_import_edit(arena, file, fix->import);
        workspace_edit_add(arena, &action.edit, file->path, import.span, import.text);
    }
    return action;
}

static void offer_fixes(Request *request, Span span, CodeActions *result) {
    GoFile *file = go_request_file(request);
    VetReport report = report_on(request, file, span);
    for (uint32_t i = 0; i < report.findings.count; i++) {
        const VetFinding *finding = &report.findings.items[i];
        if (finding->span.end < span.start || span.end < finding->span.start)
            continue;
        for (uint32_t j = 0; j < finding->fixes.count; j++) {
            CodeAction action = action_for(request->arena, file, &finding->fixes.items[j]);
            action.preferred = finding->fixes.count == 1;
            arena_push(request->arena, result, action);
        }
    }
}

const Provider go_vet_provider = {
    .everyday = true, .diagnostics = diagnose, .code_actions = offer_fixes};
