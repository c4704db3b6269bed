// Runs the tool, and reads what it prints.

#include <string.h>

#include "base/os/process.h"
#include "mlir/lit/messages.h"
#include "mlir/tool/query.h"

enum {
    MESSAGE_SIZE = 1000 // bytes
};

static const char *const printing_options[] = {
    "--mlir-disable-threading", "--mlir-elide-elementsattrs-if-larger=16",
    "--mlir-print-debuginfo",   "--mlir-print-local-scope",
    "--mlir-print-op-generic",  "--mlir-print-op-on-diagnostic=false",
};

// A part keeps its line numbers.
static Text input_of(Arena *arena, const ToolQuery *query, Span span) {
    Text text = text_slice(query->lines.text, span.start, span.end);
    if (span.start == 0)
        return text;
    Buffer input = {0};
    for (uint32_t i = lines_position(&query->lines, span.start, ENCODING_UTF8).line; i > 0; i--)
        buffer_add_byte(&input, '\n');
    buffer_add_text(&input, text);
    return text_of(buffer_finish(&input, arena));
}

static Program command_of(Arena *arena, const ToolQuery *query, const Reading *reading) {
    Program program = {.input = input_of(arena, query, reading->span),
                       .time_limit = TOOL_TIME_LIMIT,
                       .cancelled = &query->cancelled,
                       .output_limit = TOOL_OUTPUT_LIMIT};
    for (uint32_t i = 0; i < reading->arguments.count; i++)
        arena_push(arena, &program.arguments, reading->arguments.items[i]);
    for (size_t i = 0; i < COUNT_OF(printing_options); i++)
        arena_push(arena, &program.arguments, printing_options[i]);
    return program;
}

static bool is_in_text(const ToolMessage *message) {
    return text_is(message->place.file, "<stdin>") && message->place.line > 0;
}

static bool is_known(Diagnostics known, Span span, const char *message) {
    for (uint32_t i = 0; i < known.count; i++)
        if (known.items[i].span.start == span.start && strcmp(known.items[i].message, message) == 0)
            return true;
    return false;
}

// Returns whether an error has a place in the text.
static bool add_diagnostics(ToolQuery *query, Reading *reading, ToolMessages messages) {
    Arena *arena = &query->arena;
    Diagnostics *all = &reading->diagnostics;
    bool has_error = false;
    bool takes_notes = false;
    for (uint32_t i = 0; i < messages.count && all->count < MLIR_ERROR_LIMIT; i++) {
        const ToolMessage *message = &messages.items[i];
        const char *text = text_copy(arena, text_trim(message->text));
        Span span =
            is_in_text(message) ? messages_span(&query->lines, message->place) : reading->run_line;
        has_error |= message->severity == SEVERITY_ERROR && is_in_text(message);
        if (message->severity != SEVERITY_HINT) {
            takes_notes = !is_known(*all, span, text);
            if (takes_notes)
                arena_push(arena, all,
                           ((Diagnostic){span, message->severity, "tool", .message = text}));
        } else if (takes_notes && is_in_text(message)) {
            arena_push(arena, &array_last(all).related, ((RelatedNote){{.span = span}, text}));
        }
    }
    return has_error;
}

static const char *describe_failure(Arena *arena, const Program *program,
                                    const ProcessResult *result) {
    Buffer words = {0};
    if (process_succeeded(result))
        buffer_add(&words, "it printed nothing");
    else
        process_describe_failure(program, result, &words);
    Text rest = mlir_shorten(buffer_text(&words), MESSAGE_SIZE);
    const char *failure = text_copy(arena, text_cut(&rest, '\n'));
    buffer_free(&words);
    return failure;
}

static void parse(ToolQuery *query, Reading *reading, const char *further_option) {
    Arena scratch = {0};
    Program program = command_of(&scratch, query, reading);
    if (further_option)
        arena_push(&scratch, &program.arguments, further_option);
    ProcessResult result = process_run(&program);
    bool has_error =
        add_diagnostics(query, reading, messages_read(&scratch, buffer_text(&result.errors)));
    if (result.end == PROCESS_EXITED && (result.status == 0 ? result.output.size > 0 : has_error))
        printout_add(&query->parsed, buffer_text(&result.output));
    else
        reading->failure = describe_failure(&query->arena, &program, &result);
    process_result_free(&result);
    arena_free(&scratch);
}

static bool advises(const Reading *reading, const char *option) {
    for (uint32_t i = 0; i < reading->diagnostics.count; i++)
        if (strstr(reading->diagnostics.items[i].message, option))
            return true;
    return false;
}

// An operation of an unknown dialect is an error, and should not hide those after it. But a test
// that expects errors passes with whatever the tool does not reach.
void query_parse(ToolQuery *query) {
    static const char lenience[] = "-allow-unregistered-dialect";
    for (uint32_t i = 0; i < query->readings.count && !query->cancelled; i++) {
        Reading *reading = &query->readings.items[i];
        parse(query, reading, NULL);
        if (!reading->failure && !query->has_expectations && advises(reading, lenience))
            parse(query, reading, lenience);
    }
}

void query_inline(ToolQuery *query) {
    for (uint32_t i = 0; i < query->readings.count && !query->cancelled; i++) {
        if (query->readings.items[i].failure)
            continue;
        Arena scratch = {0};
        Program program = command_of(&scratch, query, &query->readings.items[i]);
        arena_push(&scratch, &program.arguments, query->inliner_option);
        ProcessResult result = process_run(&program);
        // A piece with an error is left out of the output, and the others hold.
        if (result.end == PROCESS_EXITED)
            printout_add(&query->inlined, buffer_text(&result.output));
        process_result_free(&result);
        arena_free(&scratch);
    }
}
