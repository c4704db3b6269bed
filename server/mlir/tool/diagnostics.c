#include "mlir/tool/answer.h"

enum {
    MESSAGE_SIZE = 1000 // bytes
};

typedef struct Matcher {
    Arena *arena;
    const MlirProgram *program;
    const Reading *reading;
    Expectations expectations;
    bool *is_met;  // for each of them
    Spans stopped; // the pieces in which the tool met an error that is not expected
} Matcher;

static int compare_to_span(const void *offset, const void *span) {
    uint32_t at = *(const uint32_t *)offset;
    return (at >= ((const Span *)span)->end) - (at < ((const Span *)span)->start);
}

bool tool_covers(const ToolQuery *query, uint32_t offset) {
    const Spans *blanks = &query->blanks;
    return query_reading_at(query, offset) &&
           (blanks->count == 0 ||
            !bsearch(&offset, blanks->items, blanks->count, sizeof(Span), compare_to_span));
}

// `*other` becomes an expectation for the same line, if none fits.
static bool meets(const Matcher *matcher, const Diagnostic *diagnostic, const Expectation **other) {
    for (uint32_t i = 0; i < matcher->expectations.count; i++) {
        const Expectation *expectation = &matcher->expectations.items[i];
        bool is_here = expectation->has_no_place
                           ? diagnostic->span.start == matcher->reading->run_line.start
                           : span_touches(expectation->line, diagnostic->span.start);
        if (!is_here || expectation->severity != diagnostic->severity)
            continue;
        if (expected_matches(expectation, diagnostic->message))
            return matcher->is_met[i] = true;
        *other = expectation;
    }
    return false;
}

static Diagnostic judge(Matcher *matcher, Diagnostic diagnostic) {
    Arena *arena = matcher->arena;
    const Expectation *other = NULL;
    bool is_expected = meets(matcher, &diagnostic, &other) || matcher->reading->may_fail;
    diagnostic.message =
        arena_printf(arena, "%s: %.*s", reading_tool(matcher->reading),
                     TEXT_FORMAT(mlir_shorten(text_of(diagnostic.message), MESSAGE_SIZE)));
    if (is_expected) {
        expected_mark(arena, &diagnostic);
        return diagnostic;
    }
    if (other)
        diagnostic.message = arena_printf(arena, "%s\nthe test expects: %.*s", diagnostic.message,
                                          TEXT_FORMAT(other->message));
    if (diagnostic.severity == SEVERITY_ERROR)
        arena_push(arena, &matcher->stopped,
                   expected_scope(matcher->program, diagnostic.span.start));
    return diagnostic;
}

static bool is_missing(const Matcher *matcher, uint32_t index) {
    const Expectation *expectation = &matcher->expectations.items[index];
    if (matcher->is_met[index] || expectation->severity != SEVERITY_ERROR ||
        !span_holds(matcher->reading->span, expectation->span))
        return false;
    for (uint32_t i = 0; i < matcher->stopped.count; i++)
        if (span_holds(matcher->stopped.items[i], expectation->span))
            return false;
    return true;
}

static void add_reading(Matcher *matcher, Diagnostics *result) {
    Arena *arena = matcher->arena;
    const Reading *reading = matcher->reading;
    for (uint32_t i = 0; i < reading->diagnostics.count; i++) {
        Diagnostic diagnostic = judge(matcher, reading->diagnostics.items[i]);
        arena_push(arena, result, diagnostic);
    }
    // Otherwise a pass may give the error.
    for (uint32_t i = 0; reading->is_all && i < matcher->expectations.count; i++) {
        if (!is_missing(matcher, i))
            continue;
        Diagnostic missing = {
            matcher->expectations.items[i].span, SEVERITY_ERROR, "expected-missing",
            .message = arena_printf(arena, "%s gives no such error", reading_tool(reading))};
        arena_push(arena, result, missing);
    }
}

void tool_add_diagnostics(Arena *arena, const ToolQuery *query, const MlirProgram *program,
                          Expectations expectations, Diagnostics *result) {
    for (uint32_t i = 0; i < query->readings.count; i++) {
        const Reading *reading = &query->readings.items[i];
        if (reading->failure) {
            Diagnostic note = {reading->run_line, SEVERITY_INFORMATION, "tool-failed",
                               .message = arena_printf(arena, "not checked by %s: %s",
                                                       reading_tool(reading), reading->failure)};
            arena_push(arena, result, note);
            continue;
        }
        Matcher matcher = {arena, program, reading, expectations,
                           .is_met = arena_new_array(arena, bool, expectations.count)};
        add_reading(&matcher, result);
    }
}

const char *tool_value_type(Arena *arena, const ToolQuery *query, const Entity *value,
                            uint32_t result) {
    if (value->is_argument)
        return printout_argument_type(&query->parsed, value->span.start);
    return printout_result_type(arena, &query->parsed, value->operation->name_span.start,
                                value->position + result, operation_result_count(value->operation));
}
