#include "go/refactor/gofmt.h"

#include <string.h>

#include "base/os/process.h"
#include "go/load/modules.h"
#include "ide/edit.h"

enum {
    GOFMT_TIME_LIMIT = 20000 // milliseconds
};

Name gofmt_find(const GoFile *file) {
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

Formatted gofmt_run(Arena *arena, Name gofmt, Text text) {
    Program program = {.input = text, .time_limit = GOFMT_TIME_LIMIT};
    arena_push(arena, &program.arguments, gofmt);
    ProcessResult result = process_run(&program);
    Formatted formatted = {0};
    Text errors = buffer_text(&result.errors);
    if (process_succeeded(&result)) {
        formatted.text = in_style_of(arena, text, buffer_text(&result.output));
    } else if (text_skip(&errors, "<standard input>:")) {
        formatted.syntax_error = text_copy(arena, text_cut(&errors, '\n'));
    } else {
        Buffer message = {0};
        process_describe_failure(&program, &result, &message);
        formatted.failure = buffer_finish(&message, arena);
    }
    process_result_free(&result);
    return formatted;
}

static Span whole_lines(Text text, Span span) {
    while (span.start > 0 && text.data[span.start - 1] != '\n')
        span.start--;
    while (span.end > 0 && span.end < text.size && text.data[span.end - 1] != '\n' &&
           text.data[span.end] != '\n')
        span.end++;
    return span;
}

// Whether a span of the edited text touches a line that one of the sorted edits has written.
static bool touches_edit(Text edited, TextEdits edits, Span span) {
    uint32_t shift = 0; // wraps around where edits shorten the text
    for (uint32_t i = 0; i < edits.count; i++) {
        const TextEdit *edit = &edits.items[i];
        uint32_t size = (uint32_t)strlen(edit->text);
        Span lines =
            whole_lines(edited, (Span){edit->span.start + shift, edit->span.start + shift + size});
        if (span.start <= lines.end && lines.start <= span.end)
            return true;
        shift += size - (edit->span.end - edit->span.start);
    }
    return false;
}

static bool formats_to(Arena *arena, Name gofmt, Text text, Text expected) {
    Formatted formatted = gofmt_run(arena, gofmt, text);
    return formatted.text.data && text_equal(formatted.text, expected);
}

// The edited text, formatted as far as the edits are to blame.
static Text tidy(Arena *arena, Name gofmt, Text original, TextEdits edits, Text edited) {
    Text formatted = gofmt_run(arena, gofmt, edited).text;
    if (!formatted.data)
        return edited;
    TextEdits all = {0};
    TextEdits near = {0};
    edits_between(arena, edited, formatted, &all);
    for (uint32_t i = 0; i < all.count; i++)
        if (touches_edit(edited, edits, all.items[i].span))
            arena_push(arena, &near, all.items[i]);
    if (near.count == all.count || formats_to(arena, gofmt, original, original))
        return formatted;
    // Some of gofmt's changes make sense only together.
    Text partly = edits_apply(arena, edited, &near);
    return formats_to(arena, gofmt, partly, formatted) ? partly : edited;
}

TextEdits gofmt_edits(Arena *arena, const GoFile *file, TextEdits edits) {
    Name gofmt = gofmt_find(file);
    Arena scratch = {0};
    Text edited = edits_apply(&scratch, file->text, &edits);
    Text tidied = gofmt ? tidy(&scratch, gofmt, file->text, edits, edited) : edited;
    TextEdits result = {0};
    edits_between(arena, file->text, tidied, &result);
    arena_free(&scratch);
    return result;
}
