// Formatting, by the user's own gofmt.
#include "base/os/path.h"
#include "go/features/providers.h"
#include "go/refactor/gofmt.h"
#include "go/session/state.h"
#include "ide/edit.h"

static void format(Request *request, TextEdits *edits) {
    Name gofmt = gofmt_find(go_request_file(request));
    if (!gofmt) {
        request_fail(request, "formatting needs gofmt, which is neither on PATH nor in the Go "
                              "root's bin folder; install Go's tools to get it");
        return;
    }
    Text text = request->document->text;
    Formatted formatted = gofmt_run(request->arena, gofmt, text);
    if (formatted.syntax_error) {
        request_fail(request, "gofmt cannot format a file with a syntax error: %s:%s",
                     path_base(request->document->path), formatted.syntax_error);
    } else if (formatted.failure) {
        request_fail(request, "%s", formatted.failure);
    } else {
        edits_between(request->arena, text, formatted.text, edits);
    }
}

const Provider go_format_provider = {.everyday = true, .format = format};
