#include "mlir/lit/expected.h"

#include <ctype.h>
#include <string.h>

#include "base/pattern.h"

enum {
    REGEX_LIMIT = 2000 // bytes
};

typedef enum Aim {
    AIM_OFFSET,
    AIM_ABOVE,
    AIM_BELOW
} Aim;

typedef struct Written {
    Expectation expectation;
    uint32_t line;
    Aim aim;
    int64_t offset; // in lines
} Written;
typedef Array(Written) WrittenList;

static bool take_severity(Text *rest, Severity *severity) {
    static const char *const words[] = {[SEVERITY_ERROR] = "error",
                                        [SEVERITY_WARNING] = "warning",
                                        [SEVERITY_INFORMATION] = "remark",
                                        [SEVERITY_HINT] = "note"};
    for (*severity = SEVERITY_ERROR; *severity <= SEVERITY_HINT; ++*severity)
        if (text_skip(rest, words[*severity]))
            return true;
    return false;
}

static int64_t take_offset(Text *rest) {
    enum {
        OFFSET_LIMIT = 100000000
    };
    int64_t sign = text_skip(rest, "-") ? -1 : text_skip(rest, "+");
    int64_t number = 0;
    for (; rest->size > 0 && isdigit((unsigned char)rest->data[0]) && number < OFFSET_LIMIT;
         *rest = text_slice(*rest, 1, rest->size))
        number = number * 10 + (rest->data[0] - '0');
    return sign * number;
}

static void take_aim(Text *rest, Written *written) {
    if (text_skip(rest, "@above"))
        written->aim = AIM_ABOVE;
    else if (text_skip(rest, "@below"))
        written->aim = AIM_BELOW;
    else if (text_skip(rest, "@unknown"))
        written->expectation.has_no_place = true;
    else if (text_skip(rest, "@"))
        written->offset = take_offset(rest);
}

static bool read_comment(const MlirProgram *program, Span comment, Written *written) {
    static const char keyword[] = "expected-";
    Text rest = program_text(program, comment);
    const char *start = text_find(rest, text_of(keyword));
    if (!start)
        return false;
    Expectation *expectation = &written->expectation;
    rest = text_slice(rest, start - rest.data + strlen(keyword), rest.size);
    if (!take_severity(&rest, &expectation->severity))
        return false;
    expectation->is_regex = text_skip(&rest, "-re");
    expectation->span = (Span){start - program->text.data, rest.data - program->text.data};
    rest = text_trim(rest);
    take_aim(&rest, written);
    rest = text_trim(rest);
    if (!text_skip(&rest, "{{") || !text_ends_with(rest, "}}"))
        return false;
    expectation->message = text_slice(rest, 0, rest.size - 2);
    return true;
}

static Span span_of_line(const Lines *lines, int64_t line) {
    if (line < 0 || line >= lines->starts.count)
        return (Span){UINT32_MAX, UINT32_MAX};
    uint32_t start = lines->starts.items[line];
    return (Span){start, start + lines_text(lines, line).size};
}

// `@above` and `@below` pass over the lines that have an expectation themselves.
static Expectations aim_all(Arena *arena, WrittenList list, const Lines *lines) {
    Expectations all = {0};
    for (uint32_t i = 0, first = 0, last = 0; i < list.count; i++) {
        if (i == 0 || i > last) {
            for (first = last = i;
                 last + 1 < list.count && list.items[last + 1].line == list.items[last].line + 1;)
                last++;
        }
        Written *written = &list.items[i];
        int64_t line = written->aim == AIM_ABOVE   ? (int64_t)list.items[first].line - 1
                       : written->aim == AIM_BELOW ? (int64_t)list.items[last].line + 1
                                                   : (int64_t)written->line + written->offset;
        written->expectation.line = span_of_line(lines, line);
        arena_push(arena, &all, written->expectation);
    }
    return all;
}

static bool verifies_diagnostics(const LitScript *script) {
    for (uint32_t i = 0; i < script->count; i++)
        if (strstr(script->items[i].text, "verify-diagnostics"))
            return true;
    return script->count == 0;
}

Expectations expected_read(Arena *arena, const MlirProgram *program, const Lines *lines) {
    if (!verifies_diagnostics(&program->script))
        return (Expectations){0};
    WrittenList list = {0};
    for (uint32_t i = 0; i < program->comments.count; i++) {
        Written written = {0};
        if (!read_comment(program, program->comments.items[i], &written))
            continue;
        written.line = lines_position(lines, written.expectation.span.start, ENCODING_UTF8).line;
        arena_push(arena, &list, written);
    }
    return aim_all(arena, list, lines);
}

// Only what stands in `{{ }}` is a regular expression.
static void add_regex(Buffer *regex, Text rest) {
    while (rest.size > 0) {
        const char *end = text_starts_with(rest, "{{") ? text_find(rest, text_of("}}")) : NULL;
        if (end)
            buffer_printf(regex, "(%.*s)", (int)(end - rest.data - 2), rest.data + 2);
        else
            buffer_printf(regex, "%s%c", strchr("^.[$()|*+?{\\", rest.data[0]) ? "\\" : "",
                          rest.data[0]);
        rest = text_slice(rest, end ? end + 2 - rest.data : 1, rest.size);
    }
}

bool expected_matches(const Expectation *expectation, const char *message) {
    if (expectation->message.size == 0)
        return true;
    if (!expectation->is_regex)
        return text_find(text_of(message), expectation->message) != NULL;
    Buffer source = {0};
    add_regex(&source, expectation->message);
    Pattern *pattern = source.size <= REGEX_LIMIT ? pattern_compile(source.data) : NULL;
    bool matches = pattern && pattern_matches(pattern, message);
    pattern_free(pattern);
    buffer_free(&source);
    return matches;
}

Span expected_scope(const MlirProgram *program, uint32_t offset) {
    return program->runs_whole ? (Span){0, program->text.size}
                               : program_piece_at(program, offset)->module->span;
}

void expected_mark(Arena *arena, Diagnostic *diagnostic) {
    diagnostic->severity = SEVERITY_HINT;
    diagnostic->code = "expected";
    diagnostic->message = arena_printf(arena, "as the test expects: %s", diagnostic->message);
}

// MLIR stops at its first error, and verifies only what it could parse. It may also put an error on
// another line of the same operation.
static bool may_hide(const MlirProgram *program, const Expectation *expectation,
                     const Diagnostic *error) {
    if (expectation->has_no_place || expectation->line.start <= error->span.start ||
        (strcmp(error->code, "syntax") != 0 && strcmp(error->code, "undefined") != 0 &&
         strcmp(error->code, "redefined") != 0))
        return true;
    const Operation *operation = program_operation_at(program, error->span.start);
    return operation->block && operation->span.end >= expectation->line.start;
}

void expected_excuse(Arena *arena, const MlirProgram *program, Expectations expectations,
                     Diagnostic *error) {
    if (expectations.count == 0 || error->severity > SEVERITY_WARNING)
        return;
    Span scope = expected_scope(program, error->span.start);
    const Expectation *first = NULL;
    for (uint32_t i = 0; i < expectations.count; i++) {
        const Expectation *expectation = &expectations.items[i];
        if (expectation->severity != SEVERITY_ERROR || !span_holds(scope, expectation->span))
            continue;
        if (span_touches(expectation->line, error->span.start)) {
            expected_mark(arena, error);
            return;
        }
        first = first ? first : expectation;
    }
    if (first && may_hide(program, first, error)) {
        error->severity = SEVERITY_INFORMATION;
        error->message =
            arena_printf(arena, "%s; MLIR may stop at the expected error instead", error->message);
    }
}
