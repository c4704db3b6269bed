#include "mlir/lit/warnings.h"

#include <ctype.h>
#include <string.h>

#include "mlir/lit/variables.h"

enum {
    WORD_LIMIT = 100, // bytes of a directive's name
    PROSE_WORDS = 3
};

typedef struct Proofreader {
    Arena *arena;
    Text text;
    const LitScript *script;
    const CheckSetup *setup;
} Proofreader;

static bool is_alike(char left, char right) {
    return toupper((unsigned char)left) == toupper((unsigned char)right) ||
           (left == '_' && right == '-');
}

// Whether at most one character is missing, added, changed or swapped with the next.
static bool is_slip(Text typed, Text meant) {
    while (typed.size > 0 && meant.size > 0 && is_alike(typed.data[0], meant.data[0])) {
        typed = text_slice(typed, 1, typed.size);
        meant = text_slice(meant, 1, meant.size);
    }
    while (typed.size > 0 && meant.size > 0 &&
           is_alike(typed.data[typed.size - 1], meant.data[meant.size - 1])) {
        typed.size--;
        meant.size--;
    }
    if (typed.size == 2 && meant.size == 2)
        return is_alike(typed.data[0], meant.data[1]) && is_alike(typed.data[1], meant.data[0]);
    return typed.size <= 1 && meant.size <= 1;
}

static bool is_read(const Proofreader *reader, const CheckPrefix *prefix) {
    for (uint32_t i = 0; i < reader->setup->runs.count; i++)
        if ((prefix->runs >> i & 1) && reader->setup->runs.items[i].command)
            return true;
    return false;
}

// `CHECK-NXET` or `CHECK_NEXT`. A digit makes another prefix, as in `CHECK-NO2`.
static const char *mend_suffix(const Proofreader *reader, Text word, const char *prefix) {
    if (!text_skip(&word, prefix) || isdigit((unsigned char)word.data[word.size - 1]))
        return NULL;
    for (CheckKind kind = CHECK_NEXT; kind < CHECK_COUNT; kind++)
        if (is_slip(word, text_of(check_suffix(kind))))
            return arena_printf(reader->arena, "%s%s", prefix, check_suffix(kind));
    return NULL;
}

// `CHEKC-NEXT`. Not `Check`, `XCHECK` or `CHECK2`, which people write on purpose.
static const char *mend_prefix(const Proofreader *reader, Text word) {
    Text rest = word;
    Text typed = text_cut(&rest, '-');
    Text suffix = text_slice(word, typed.size, word.size);
    for (size_t i = 0; i < typed.size; i++)
        if (!isupper((unsigned char)typed.data[i]))
            return NULL;
    if (!text_starts_with(typed, "C") || text_starts_with(typed, "CHECK") ||
        !is_slip(typed, text_of("CHECK")))
        return NULL;
    for (CheckKind kind = CHECK_PLAIN; kind < CHECK_COUNT; kind++)
        if (text_is(suffix, check_suffix(kind)))
            return arena_printf(reader->arena, "CHECK%s", check_suffix(kind));
    return NULL;
}

// It may be a prefix that reaches FileCheck in a way that is not followed here.
static bool is_in_script(const Proofreader *reader, Text word) {
    for (uint32_t i = 0; i < reader->script->count; i++)
        if (text_find(text_of(reader->script->items[i].text), word))
            return true;
    return false;
}

static const char *misspelling(const Proofreader *reader, Text word) {
    for (uint32_t i = 0; i < reader->setup->prefixes.count; i++) {
        const CheckPrefix *prefix = &reader->setup->prefixes.items[i];
        const char *meant = mend_suffix(reader, word, prefix->name);
        if (!meant && strcmp(prefix->name, "CHECK") == 0)
            meant = mend_prefix(reader, word);
        if (meant && is_read(reader, prefix) && !is_in_script(reader, word))
            return arena_printf(reader->arena, "FileCheck ignores %.*s: did you mean %s?",
                                TEXT_FORMAT(word), meant);
    }
    return NULL;
}

static bool has_any(Text text, const char *characters) {
    for (; *characters; characters++)
        if (text.size > 0 && memchr(text.data, *characters, text.size))
            return true;
    return false;
}

// A sentence about a directive, such as "CHECK-DAG is needed here".
static bool is_prose(Text rest) {
    if (has_any(rest, "%@[{}<=\""))
        return false;
    uint32_t words = 0;
    while (rest.size > 0 && words < PROSE_WORDS)
        words += text_cut(&rest, ' ').size > 0;
    return words == PROSE_WORDS;
}

// A prefix alone may be an ordinary word, such as LLVM.
static bool lacks_colon(const Check *check, Text rest) {
    if (rest.size > 0 && !isspace((unsigned char)rest.data[0]) && rest.data[0] != ';')
        return false;
    if (text_starts_with(text_trim(rest), ":"))
        return true;
    if (check->kind != CHECK_PLAIN)
        return !is_prose(rest);
    return text_starts_with(text_of(check->prefix->name), "CHECK") && text_trim(rest).size > 0 &&
           !is_prose(rest);
}

static const char *complaint(const Proofreader *reader, Text word, Text rest) {
    Check check;
    if (!check_classify(reader->setup, word, &check))
        return text_starts_with(rest, ":") ? misspelling(reader, word) : NULL;
    if (check.kind == CHECK_COMMENT || !is_read(reader, check.prefix) || !lacks_colon(&check, rest))
        return NULL;
    return arena_printf(reader->arena, "FileCheck ignores %.*s without a colon right after it",
                        TEXT_FORMAT(word));
}

static void proofread_line(const Proofreader *reader, Text line, Diagnostics *warnings) {
    line = text_trim(line);
    if (!text_skip(&line, "//"))
        return;
    line = text_trim(line);
    Text word = {line.data, 0};
    while (word.size < line.size && check_is_word_character(line.data[word.size]))
        word.size++;
    if (word.size == 0 || word.size > WORD_LIMIT)
        return;
    uint32_t start = word.data - reader->text.data;
    const char *message = complaint(reader, word, text_slice(line, word.size, line.size));
    Check later;
    if (!message ||
        check_in_line(reader->setup, reader->text, (Span){start, start + line.size}, &later))
        return;
    Diagnostic warning = {
        {start, start + word.size}, SEVERITY_WARNING, CHECK_IGNORED, .message = message};
    arena_push(reader->arena, warnings, warning);
}

static int compare_starts(const void *left, const void *right) {
    uint32_t one = ((const Diagnostic *)left)->span.start;
    uint32_t other = ((const Diagnostic *)right)->span.start;
    return (one > other) - (one < other);
}

Diagnostics check_warnings(Arena *arena, Text text, const LitScript *script) {
    if (!check_setup(arena, script).runs.items[0].command)
        return (Diagnostics){0};
    const CheckFile *file = check_file_read(arena, text, script);
    Diagnostics warnings = file->faults;
    if (warnings.count > 0 && text_find(text, text_of("XFAIL: *")))
        warnings.count = 0;
    if (warnings.count > CHECK_WARNING_LIMIT)
        warnings.count = CHECK_WARNING_LIMIT;
    Proofreader reader = {arena, text, script, &file->setup};
    for (Text rest = text; rest.size > 0 && warnings.count < CHECK_WARNING_LIMIT;)
        proofread_line(&reader, text_cut(&rest, '\n'), &warnings);
    array_sort(&warnings, compare_starts);
    return warnings;
}
