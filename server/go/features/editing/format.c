// Formatting, by the user's own gofmt.
#include "base/os/path.h"
#include "base/os/process.h"
#include "go/features/providers.h"
#include "go/load/modules.h"
#include "go/session/state.h"
#include "ide/edit.h"

enum {
    GOFMT_TIME_LIMIT = 20000 // milliseconds
};

static Name find_gofmt(const GoFile *file) {
    return file ? environment_program(workspace_modules(file->package->workspace)->environment,
                                      "gofmt")
                : process_find("gofmt");
}

// gofmt drops a byte order mark and carriage returns, which are the editor's business.
static Text in_style_of(Arena *arena, Text original, Text formatted) {
    Text rest = original;
    const char *mark = text_skip(&rest, "\xEF\xBB\xBF") ? "\xEF\xBB\xBF" : "";
    const char *line_end = text_ends_with(text_cut(&rest, '\n'), "\r") ? "\r\n" : "\n";
    Buffer styled = {0};
    buffer_add(&styled, mark);
    while (formatted.size) {
        buffer_add_text(&styled, text_cut(&formatted, '\n'));
        buffer_add(&styled, line_end);
    }
    size_t size = styled.size;
    return (Text){buffer_finish(&styled, arena), size};
}

static void report_failure(Request *request, const Program *program, const ProcessResult *result) {
    Text errors = buffer_text(&result->errors);
    if (text_skip(&errors, "<standard input>:")) {
        Text first = text_cut(&errors, '\n');
        request_fail(request, "gofmt cannot format a file with a syntax error: %s:%.*s",
                     path_base(request->document->path), TEXT_FORMAT(first));
        return;
    }
    Buffer message = {0};
    process_describe_failure(program, result, &message);
    request_fail(request, "%s", buffer_finish(&message, request->arena));
}

static void format(Request *request, TextEdits *edits) {
    Name gofmt = find_gofmt(go_request_file(request));
    if (!gofmt) {
        request_fail(request, "formatting needs gofmt, which is neither on PATH nor in the Go "
                              "root's bin folder; install Go's tools to get it");
        return;
    }
    Text text = request->document->text;
    Program program = {.input = text, .time_limit = GOFMT_TIME_LIMIT};
    arena_push(request->arena, &program.arguments, gofmt);
    ProcessResult result = process_run(&program);
    if (process_succeeded(&result))
        edits_between(request->arena, text,
                      in_style_of(request->arena, text, buffer_text(&result.output)), edits);
    else
        report_failure(request, &program, &result);
    process_result_free(&result);
}

const Provider go_format_provider = {.everyday = true, .format = format};
