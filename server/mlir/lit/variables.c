#include "mlir/lit/variables.h"

#include <ctype.h>
#include <string.h>

#include "base/map.h"

typedef struct Scanner {
    Arena *arena;
    Text text;
    CheckFile *file;
    uint64_t strict_runs; // those that are meant to pass
    const Check *check;
} Scanner;

static Span span_of(const Scanner *scanner, Text part) {
    uint32_t start = part.data - scanner->text.data;
    return (Span){start, start + part.size};
}

static Text after(Text text, size_t size) {
    return text_slice(text, size, text.size);
}

static void add_fault(const Scanner *scanner, Span span, const char *message) {
    if (scanner->check->prefix->runs & scanner->strict_runs)
        arena_push(scanner->arena, &scanner->file->faults,
                   ((Diagnostic){span, SEVERITY_WARNING, "check-malformed", .message = message}));
}

size_t check_name_size(Text text) {
    size_t first = text_starts_with(text, "$");
    size_t size = first;
    while (size < text.size && (isalnum((unsigned char)text.data[size]) || text.data[size] == '_'))
        size++;
    return size > first && !isdigit((unsigned char)text.data[first]) ? size : 0;
}

static void add_capture(const Scanner *scanner, Text name, bool is_definition) {
    Capture capture = {span_of(scanner, name), name_intern(name), scanner->check,
                       .is_definition = is_definition};
    arena_push(scanner->arena, &scanner->file->captures, capture);
}

// `%x, NAME: A + mul(B, 2)`, of which each part may be missing.
static void scan_numeric(const Scanner *scanner, Text rest) {
    if (text_starts_with(text_trim(rest), "%"))
        text_cut(&rest, ',');
    while (rest.size > 0) {
        size_t size = check_name_size(rest);
        if (size > 0) {
            Text next = text_trim(after(rest, size));
            if (!text_starts_with(next, "("))
                add_capture(scanner, text_slice(rest, 0, size), text_starts_with(next, ":"));
        } else if (rest.data[0] == '@' || isdigit((unsigned char)rest.data[0])) {
            for (size = 1; size < rest.size && isalnum((unsigned char)rest.data[size]);)
                size++;
        }
        rest = after(rest, size ? size : 1);
    }
}

static void scan_variable(const Scanner *scanner, Text block) {
    Text inside = text_slice(block, 2, block.size - 2);
    size_t size = check_name_size(inside);
    if (scanner->check->kind == CHECK_LABEL)
        add_fault(scanner, span_of(scanner, block),
                  "a label can neither define nor use a variable");
    if (text_skip(&inside, "#"))
        scan_numeric(scanner, inside);
    else if (size > 0 && (size == inside.size || inside.data[size] == ':'))
        add_capture(scanner, text_slice(inside, 0, size), size < inside.size);
    else if (size == 0 && !text_starts_with(inside, "@LINE"))
        add_fault(scanner, span_of(scanner, block),
                  "FileCheck reads [[ as the start of a variable: write {{\\[\\[}} to match it");
}

// The size of the `[[...]]` that a text starts with; 0 if it is not closed. A regular expression
// inside may have brackets of its own.
static size_t block_size(Text text) {
    uint32_t depth = 0;
    for (size_t i = 2; i < text.size; i++) {
        if (depth == 0 && text_starts_with(after(text, i), "]]"))
            return i + 2;
        if (text.data[i] == '\\')
            i++;
        else if (text.data[i] == '[')
            depth++;
        else if (text.data[i] == ']' && depth-- == 0)
            return 0;
    }
    return 0;
}

// Takes a regular expression, a variable or a plain character. Returns its size; 0 at a fault.
static size_t scan_part(const Scanner *scanner, Text rest) {
    if (text_starts_with(rest, "{{")) {
        const char *end = text_find(rest, text_of("}}"));
        if (!end)
            add_fault(scanner, span_of(scanner, rest), "this {{ is never closed by }}");
        return end ? end + 2 - rest.data : 0;
    }
    if (!text_starts_with(rest, "[[") || text_starts_with(rest, "[[["))
        return 1;
    size_t size = block_size(rest);
    if (size > 0)
        scan_variable(scanner, text_slice(rest, 0, size));
    else
        add_fault(scanner, span_of(scanner, rest), "this [[ is never closed by ]]");
    return size;
}

static void scan_pattern(const Scanner *scanner) {
    const Check *check = scanner->check;
    Text rest = text_trim(text_slice(scanner->text, check->pattern.start, check->pattern.end));
    if (rest.size == 0 && check->kind != CHECK_EMPTY)
        add_fault(scanner, check->keyword, "FileCheck refuses an empty pattern");
    for (size_t size = 1; !check->is_literal && rest.size > 0 && size > 0; rest = after(rest, size))
        size = scan_part(scanner, rest);
}

// Follows one call of FileCheck through the directives.
typedef struct Linker {
    CheckFile *file;
    uint64_t run;
    bool is_strict;
    Map presets;
    Map globals;
    Map locals;
    Array(Capture *) postponed;
} Linker;

static Capture *family_of(Capture *capture) {
    while (capture->family != capture)
        capture = capture->family = capture->family->family;
    return capture;
}

static void link_capture(Linker *linker, Capture *capture) {
    Map *scope = capture->name[0] == '$' ? &linker->globals : &linker->locals;
    if (capture->is_definition)
        map_put(scope, capture->name, capture);
    Capture *definition = map_get(scope, capture->name);
    if (definition)
        family_of(capture)->family = family_of(definition);
    else if (map_get(&linker->presets, capture->name))
        capture->is_preset = true;
    else
        capture->is_undefined |= linker->is_strict;
    if (!capture->definition)
        capture->definition = definition;
}

static void link_postponed(Linker *linker) {
    for (uint32_t i = 0; i < linker->postponed.count; i++)
        link_capture(linker, linker->postponed.items[i]);
    linker->postponed.count = 0;
}

// A -NOT is searched for once the match after it is known, and so sees what that defines.
static void link_checks(Linker *linker, bool has_scopes) {
    CheckFile *file = linker->file;
    CheckKind previous = CHECK_PLAIN;
    for (uint32_t i = 0, next = 0; i < file->checks.count; i++) {
        const Check *check = &file->checks.items[i];
        uint32_t first = next;
        while (next < file->captures.count && file->captures.items[next].check == check)
            next++;
        if (!(check->prefix->runs & linker->run))
            continue;
        if (previous == CHECK_DAG && check->kind != CHECK_DAG)
            link_postponed(linker);
        for (uint32_t j = first; j < next; j++) {
            if (check->kind == CHECK_NOT)
                array_push(&linker->postponed, &file->captures.items[j]);
            else
                link_capture(linker, &file->captures.items[j]);
        }
        if (check->kind != CHECK_NOT && check->kind != CHECK_DAG)
            link_postponed(linker);
        if (check->kind == CHECK_LABEL && has_scopes)
            linker->locals = (Map){.arena = linker->globals.arena};
        previous = check->kind;
    }
    link_postponed(linker);
}

// `-DNAME=text`, `-D NAME=text` or `-D#%x,NAME=number`.
static void read_presets(const LitCommand *command, Map *presets) {
    for (uint32_t i = 1; i < command->words.count; i++) {
        Text word = text_of(command->words.items[i]);
        if (!text_skip(&word, "-D") && !text_skip(&word, "--D") &&
            strcmp(command->words.items[i - 1], "-D") != 0)
            continue;
        Text name = text_cut(&word, '=');
        if (text_skip(&name, "#") && text_starts_with(name, "%"))
            text_cut(&name, ',');
        map_put(presets, name_intern(text_trim(name)), presets);
    }
}

static void link_run(const Scanner *scanner, uint32_t index) {
    const LitCommand *command = scanner->file->setup.runs.items[index].command;
    Arena scratch = {0};
    Linker linker = {scanner->file, .run = (uint64_t)1 << index};
    linker.is_strict = scanner->strict_runs & linker.run;
    linker.presets.arena = linker.globals.arena = linker.locals.arena = &scratch;
    if (command)
        read_presets(command, &linker.presets);
    const char *scopes = command ? lit_flag(command, "enable-var-scope") : NULL;
    link_checks(&linker, scopes && strcmp(scopes, "false") != 0 && strcmp(scopes, "0") != 0);
    array_free(&linker.postponed);
    arena_free(&scratch);
}

static void link_all(const Scanner *scanner) {
    CheckFile *file = scanner->file;
    for (uint32_t i = 0; i < file->captures.count; i++)
        file->captures.items[i].family = &file->captures.items[i];
    for (uint32_t i = 0; i < file->setup.runs.count; i++)
        link_run(scanner, i);
    for (uint32_t i = 0; i < file->captures.count; i++) {
        Capture *capture = &file->captures.items[i];
        capture->family = family_of(capture);
        if (!capture->is_undefined)
            continue;
        Diagnostic fault = {
            capture->span, SEVERITY_WARNING, "check-undefined",
            .message =
                arena_printf(scanner->arena, "no directive before this defines %s%s", capture->name,
                             capture->definition ? " for one of the RUN lines" : "")};
        arena_push(scanner->arena, &file->faults, fault);
    }
}

CheckFile *check_file_read(Arena *arena, Text text, const LitScript *script) {
    CheckFile *file = arena_new(arena, CheckFile);
    file->setup = check_setup(arena, script);
    file->checks = check_read(arena, &file->setup, text);
    Scanner scanner = {arena, text, .file = file};
    for (uint32_t i = 0; i < file->setup.runs.count; i++) {
        const LitCommand *command = file->setup.runs.items[i].command;
        scanner.strict_runs |= (uint64_t)(command && !command->must_fail) << i;
    }
    for (uint32_t i = 0; i < file->checks.count; i++) {
        scanner.check = &file->checks.items[i];
        scan_pattern(&scanner);
    }
    link_all(&scanner);
    return file;
}

const Capture *check_capture_at(const CheckFile *file, uint32_t offset) {
    for (uint32_t i = 0; i < file->captures.count; i++) {
        const Capture *capture = &file->captures.items[i];
        if (capture->span.start <= offset && offset <= capture->span.end)
            return capture;
    }
    return NULL;
}
