#include "mlir/lit/checks.h"

#include <ctype.h>
#include <string.h>

static void add_values(Arena *arena, const LitCommand *command, const char *option, Strings *all) {
    const char *list = NULL;
    for (uint32_t index = 1; (list = lit_next_option(command, option, true, &index)) != NULL;) {
        for (Text rest = text_of(list); rest.size > 0;) {
            const char *value = text_copy(arena, text_cut(&rest, ','));
            if (*value)
                arena_push(arena, all, value);
        }
    }
}

Strings check_prefixes(Arena *arena, const LitCommand *command) {
    Strings prefixes = {0};
    add_values(arena, command, "check-prefix", &prefixes);
    add_values(arena, command, "check-prefixes", &prefixes);
    if (prefixes.count == 0)
        arena_push(arena, &prefixes, "CHECK");
    return prefixes;
}

bool check_reads_test(const LitCommand *command) {
    for (uint32_t i = 1; lit_is_filecheck(command) && i < command->words.count; i++)
        if (strcmp(command->words.items[i], "%s") == 0 &&
            !text_ends_with(text_of(command->words.items[i - 1]), "-input-file"))
            return true;
    return false;
}

static CheckPrefix *find_prefix(const CheckSetup *setup, const char *name) {
    for (uint32_t i = 0; i < setup->prefixes.count; i++)
        if (strcmp(setup->prefixes.items[i].name, name) == 0)
            return &setup->prefixes.items[i];
    return NULL;
}

static void add_prefix(Arena *arena, CheckSetup *setup, CheckPrefix prefix) {
    CheckPrefix *known = find_prefix(setup, prefix.name);
    if (known)
        known->runs |= prefix.runs;
    else if (setup->prefixes.count < CHECK_PREFIX_LIMIT || strcmp(prefix.name, "CHECK") == 0)
        arena_push(arena, &setup->prefixes, prefix);
}

static void add_run(Arena *arena, CheckSetup *setup, CheckRun run) {
    uint64_t bit = (uint64_t)1 << setup->runs.count;
    for (uint32_t i = 0; i < run.prefixes.count; i++)
        add_prefix(arena, setup, (CheckPrefix){run.prefixes.items[i], .runs = bit});
    arena_push(arena, &setup->runs, run);
}

CheckSetup check_setup(Arena *arena, const LitScript *script) {
    CheckSetup setup = {0};
    Strings comments = {0};
    arena_push(arena, &comments, "COM");
    arena_push(arena, &comments, "RUN");
    for (uint32_t i = 0; i < script->count; i++) {
        for (uint32_t j = 0; j < script->items[i].commands.count; j++) {
            const LitCommand *command = &script->items[i].commands.items[j];
            if (!check_reads_test(command) || setup.runs.count == CHECK_RUN_LIMIT - 1)
                continue;
            add_run(arena, &setup, (CheckRun){command, check_prefixes(arena, command)});
            add_values(arena, command, "comment-prefixes", &comments);
        }
    }
    if (!find_prefix(&setup, "CHECK")) {
        CheckRun assumed = {0};
        arena_push(arena, &assumed.prefixes, "CHECK");
        add_run(arena, &setup, assumed);
    }
    for (uint32_t i = 0; i < comments.count; i++)
        add_prefix(arena, &setup, (CheckPrefix){comments.items[i], .is_comment = true});
    return setup;
}

const char *check_suffix(CheckKind kind) {
    static const char *const suffixes[] = {
        [CHECK_PLAIN] = "",       [CHECK_NEXT] = "-NEXT",    [CHECK_SAME] = "-SAME",
        [CHECK_EMPTY] = "-EMPTY", [CHECK_NOT] = "-NOT",      [CHECK_DAG] = "-DAG",
        [CHECK_LABEL] = "-LABEL", [CHECK_COUNT] = "-COUNT-", [CHECK_COMMENT] = "",
    };
    return suffixes[kind];
}

bool check_is_word_character(char character) {
    return isalnum((unsigned char)character) || character == '-' || character == '_';
}

static bool is_suffix(Text rest, CheckKind kind) {
    if (kind != CHECK_COUNT)
        return text_is(rest, check_suffix(kind));
    return text_skip(&rest, check_suffix(kind)) && rest.size > 0 &&
           isdigit((unsigned char)rest.data[0]);
}

bool check_classify(const CheckSetup *setup, Text word, Check *check) {
    for (uint32_t i = 0; i < setup->prefixes.count; i++) {
        const CheckPrefix *prefix = &setup->prefixes.items[i];
        Text rest = word;
        if (!text_skip(&rest, prefix->name) || (prefix->is_comment && rest.size > 0))
            continue;
        for (CheckKind kind = CHECK_PLAIN; kind < CHECK_COMMENT; kind++) {
            if (is_suffix(rest, kind)) {
                check->kind = prefix->is_comment ? CHECK_COMMENT : kind;
                check->prefix = prefix;
                return true;
            }
        }
    }
    return false;
}

bool check_in_line(const CheckSetup *setup, Text text, Span line, Check *check) {
    static const char modifier[] = "{LITERAL}";
    uint32_t start = line.start;
    for (const char *colon;
         start < line.end && (colon = memchr(text.data + start, ':', line.end - start)) != NULL;
         start = colon + 1 - text.data) {
        uint32_t at = colon - text.data;
        check->is_literal = text_ends_with(text_slice(text, start, at), modifier);
        Span word = {.end = at - (check->is_literal ? strlen(modifier) : 0)};
        for (word.start = word.end;
             word.start > start && check_is_word_character(text.data[word.start - 1]);)
            word.start--;
        if (word.start < word.end &&
            check_classify(setup, text_slice(text, word.start, word.end), check)) {
            check->keyword = word;
            check->pattern = (Span){at + 1, line.end - (text.data[line.end - 1] == '\r')};
            return true;
        }
    }
    return false;
}

Checks check_read(Arena *arena, const CheckSetup *setup, Text text) {
    Checks checks = {0};
    for (Text rest = text; rest.size > 0;) {
        uint32_t start = rest.data - text.data;
        Span line = {start, start + text_cut(&rest, '\n').size};
        Check check;
        if (check_in_line(setup, text, line, &check) && check.kind != CHECK_COMMENT)
            arena_push(arena, &checks, check);
    }
    return checks;
}
