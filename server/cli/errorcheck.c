#include "cli/errorcheck.h"

#include <string.h>

#include "base/pattern.h"

typedef struct Expectation {
    FilePlace place;
    const char *pattern;
} Expectation;

typedef struct FileCheck {
    Arena *arena;
    const char *path;
    Findings *findings;
    Array(Expectation) expectations;
    Array(RemarkLine) remarks; // of this file; a message is NULL once it is accounted for
} FileCheck;

static void report(FileCheck *check, FilePlace place, const char *message) {
    arena_push(check->arena, check->findings,
               ((Finding){place, SEVERITY_ERROR, "errorcheck", .message = message}));
}

// Reads the quoted patterns of a line's ERROR comment. Four slashes switch the line off.
static void read_line(FileCheck *check, Text line, uint32_t number) {
    const char *mark = text_find(line, text_of("// ERROR "));
    mark = mark ? mark : text_find(line, text_of("// GC_ERROR "));
    if (!mark || text_find(line, text_of("////")))
        return;
    FilePlace place = {check->path, number, (uint32_t)(mark - line.data) + 1};
    uint32_t before = check->expectations.count;
    Text rest = text_slice(line, place.column, line.size);
    for (text_cut(&rest, '"'); memchr(rest.data, '"', rest.size); text_cut(&rest, '"')) {
        Expectation expectation = {place, text_copy(check->arena, text_cut(&rest, '"'))};
        arena_push(check->arena, &check->expectations, expectation);
    }
    if (check->expectations.count == before)
        report(check, place, "an ERROR comment needs a pattern in double quotes");
}

static void check_expectation(FileCheck *check, const Expectation *expectation) {
    Pattern *pattern = pattern_compile(expectation->pattern);
    if (!pattern) {
        report(
            check, expectation->place,
            arena_printf(check->arena, "\"%s\" is not a regular expression", expectation->pattern));
        return;
    }
    bool is_met = false;
    for (uint32_t i = 0; i < check->remarks.count; i++) {
        RemarkLine *remark = &check->remarks.items[i];
        if (remark->message && remark->place.line == expectation->place.line &&
            pattern_matches(pattern, remark->message)) {
            remark->message = NULL;
            is_met = true;
        }
    }
    pattern_free(pattern);
    if (!is_met) {
        report(check, expectation->place,
               arena_printf(check->arena, "missing remark \"%s\"", expectation->pattern));
    }
}

static bool is_about_inlining(const char *message) {
    Text text = text_of(message);
    return text_starts_with(text, "can inline ") || text_starts_with(text, "inlining call to ") ||
           text_starts_with(text, "devirtualizing ") ||
           text_starts_with(text, "partially devirtualizing ");
}

static bool expects_escapes(const FileCheck *check) {
    for (uint32_t i = 0; i < check->expectations.count; i++) {
        const char *pattern = check->expectations.items[i].pattern;
        if (strstr(pattern, "to heap") || strstr(pattern, "not escape") ||
            strstr(pattern, "leaking param"))
            return true;
    }
    return false;
}

static void check_file(FileCheck *check, Text text, const PackageReport *package) {
    for (uint32_t number = 1; text.size > 0; number++)
        read_line(check, text_cut(&text, '\n'), number);
    for (uint32_t i = 0; i < package->remarks.count; i++)
        if (strcmp(package->remarks.items[i].place.path, check->path) == 0)
            arena_push(check->arena, &check->remarks, package->remarks.items[i]);
    for (uint32_t i = 0; i < check->expectations.count; i++)
        check_expectation(check, &check->expectations.items[i]);
    bool with_escapes = expects_escapes(check);
    for (uint32_t i = 0; i < check->remarks.count; i++) {
        const RemarkLine *remark = &check->remarks.items[i];
        if (remark->message && (with_escapes || is_about_inlining(remark->message))) {
            report(check, remark->place,
                   arena_printf(check->arena, "unexpected remark: %s", remark->message));
        }
    }
}

void errorcheck_package(Arena *arena, const PackageReport *package, Findings *findings) {
    bool compiles = true;
    for (uint32_t i = 0; i < package->findings.count; i++) {
        arena_push(arena, findings, package->findings.items[i]);
        compiles &= package->findings.items[i].severity != SEVERITY_ERROR;
    }
    for (uint32_t i = 0; compiles && i < package->sources.count; i++) {
        const SourceReport *source = &package->sources.items[i];
        FileCheck check = {.arena = arena, .path = source->path, .findings = findings};
        check_file(&check, source->text, package);
    }
}
