// Puts what a failed command printed where it belongs in the test.

#include <string.h>

#include "mlir/element.h"
#include "mlir/lit/messages.h"
#include "mlir/lit/run.h"

enum {
    SHOWN_SIZE = 400, // bytes of one quotation
    FAILURE_LIMIT = 100
};

typedef struct Failure {
    Arena *arena;
    const LitPlan *plan;
    const LitResult *result;
    Lines test;
    Lines input;
} Failure;

static void add_quotation(Buffer *message, Text text) {
    text = text_trim(text);
    Text shown = mlir_shorten(text, SHOWN_SIZE);
    buffer_printf(message, "%.*s%s", TEXT_FORMAT(shown), shown.size < text.size ? " …" : "");
}

static bool is_in_test(const Failure *failure, ToolPlace place) {
    const char *input = failure->result->command->input;
    return text_is(place.file, failure->plan->path) ||
           (text_is(place.file, "<stdin>") && input && strcmp(input, failure->plan->path) == 0);
}

// The search mostly starts at the end of the line that matched last.
static Text next_output(const Failure *failure, const ToolMessage *scan) {
    bool is_used_up = scan->place.column > scan->source.size;
    return is_used_up && text_is(scan->place.file, "<stdin>")
               ? lines_text(&failure->input, scan->place.line)
               : scan->source;
}

static void add_notes(const Failure *failure, const ToolMessage *note, const ToolMessage *end,
                      Buffer *message) {
    Text nearest = {0};
    for (; note < end && note->severity == SEVERITY_HINT; note++) {
        if (text_is(note->text, "scanning from here")) {
            nearest = next_output(failure, note);
        } else if (text_is(note->text, "possible intended match here")) {
            nearest = note->source;
        } else if (!text_starts_with(note->text, "see current operation")) {
            buffer_add(message, "\n");
            add_quotation(message, note->text);
            if (note->source.size > 0 && !text_starts_with(note->text, "with ")) {
                buffer_add(message, ": ");
                add_quotation(message, note->source);
            }
        }
    }
    if (nearest.size > 0) {
        buffer_add(message, "\nnearest output: ");
        add_quotation(message, nearest);
    }
}

static Diagnostic place_error(const Failure *failure, const ToolMessage *error,
                              const ToolMessage *end) {
    Buffer message = {0};
    Span span = failure->result->line->span;
    if (is_in_test(failure, error->place)) {
        span = messages_span(&failure->test, error->place);
        if (lit_is_filecheck(failure->result->command))
            span.end = lines_offset(&failure->test, (Position){error->place.line - 1, UINT32_MAX},
                                    ENCODING_UTF8);
    } else if (error->place.line > 0) {
        buffer_printf(&message, "%.*s:%u: ", TEXT_FORMAT(error->place.file), error->place.line);
    }
    span.end = span.end < span.start ? span.start : span.end;
    add_quotation(&message, error->text);
    add_notes(failure, error + 1, end, &message);
    return (Diagnostic){span, SEVERITY_ERROR, "run-failed",
                        .message = buffer_finish(&message, failure->arena)};
}

static Diagnostic blame_line(const Failure *failure) {
    const LitResult *result = failure->result;
    Text words = result->complaints.size > 0 ? result->complaints : result->output;
    Buffer message = {0};
    buffer_printf(&message, "%s%s", result->reason, words.size > 0 ? "\n" : "");
    add_quotation(&message, words);
    return (Diagnostic){result->line->span, SEVERITY_ERROR, "run-failed",
                        .message = buffer_finish(&message, failure->arena)};
}

Diagnostics lit_failures(Arena *arena, const LitPlan *plan, const LitResult *result) {
    Failure failure = {arena, plan, result, lines_index(plan->text), lines_index(result->input)};
    Arena scratch = {0};
    // After `not`, errors are what was wanted.
    ToolMessages messages = result->command->must_fail
                                ? (ToolMessages){0}
                                : messages_read(&scratch, result->complaints);
    Diagnostics errors = {0};
    for (uint32_t i = 0; i < messages.count && errors.count < FAILURE_LIMIT; i++) {
        if (messages.items[i].severity != SEVERITY_ERROR)
            continue;
        Diagnostic error =
            place_error(&failure, &messages.items[i], messages.items + messages.count);
        arena_push(arena, &errors, error);
    }
    if (errors.count == 0)
        arena_push(arena, &errors, blame_line(&failure));
    arena_free(&scratch);
    lines_free(&failure.test);
    lines_free(&failure.input);
    return errors;
}
