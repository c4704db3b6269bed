// Runs the tool, and reads what it prints.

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

// Returns whether an error has a place in the text.
static bool add_diagnostics(ToolQuery *query, Reading *reading, ToolMessages messages) {
    Arena *arena = &query->arena;
    bool has_error = false;
    for (uint32_t i = 0; i < messages.count && reading->diagnostics.count < MLIR_ERROR_LIMIT; i++) {
        const ToolMessage *message = &messages.items[i];
        const char *text = text_copy(arena, text_trim(message->text));
        Span span =
            is_in_text(message) ? messages_span(&query->lines, message->place) : reading->run_line;
        has_error |= message->severity == SEVERITY_ERROR && is_in_text(message);
        if (message->severity != SEVERITY_HINT)
            arena_push(arena, &reading->diagnostics,
                       ((Diagnostic){span, message->severity, "tool", .message = text}));
        else if (reading->diagnostics.count > 0 && is_in_text(message))
            arena_push(arena, &array_last(&reading->diagnostics).related,
                       ((RelatedNote){{.span = span}, text}));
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

static void parse(ToolQuery *query, Reading *reading) {
    Arena scratch = {0};
    Program program = command_of(&scratch, query, reading);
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

void query_parse(ToolQuery *query) {
    for (uint32_t i = 0; i < query->readings.count && !query->cancelled; i++)
        parse(query, &query->readings.items[i]);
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
