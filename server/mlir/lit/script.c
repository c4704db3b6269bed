#include "mlir/lit/script.h"

#include <ctype.h>
#include <string.h>

#include "base/os/path.h"

enum {
    DEFINITION_LIMIT = 200,
    SCRIPT_LIMIT = 16 << 20 // bytes of all RUN lines
};

typedef struct Splitter {
    Arena *arena;
    const char *next;
    RunLine *line;
    LitCommand command;
    bool is_stuck;
} Splitter;

static void give_up(Splitter *splitter, const char *reason) {
    splitter->line->refusal = reason;
    splitter->is_stuck = true;
}

// lit runs a line in a shell of its own or in bash, as a project chooses. `quote` is 0 outside one.
static void refuse_expansion(Splitter *splitter, const char *at, char quote) {
    bool is_variable = at[0] == '$' && (isalpha((unsigned char)at[1]) || at[1] == '{');
    if (quote != '\'' && (at[0] == '`' || (at[0] == '$' && at[1] == '(')))
        splitter->line->refusal = "it needs a shell to put in a command's output";
    else if (quote != '\'' && is_variable)
        splitter->line->refusal = "it needs a shell to put in a variable";
    else if (!quote && (at[0] == '*' || at[0] == '?'))
        splitter->line->refusal = "it needs a shell to find the files that match a pattern";
}

static bool take(Splitter *splitter, const char *sign) {
    size_t size = strlen(sign);
    bool found = strncmp(splitter->next, sign, size) == 0;
    splitter->next += found ? size : 0;
    return found;
}

static void add_quoted(Splitter *splitter, char quote, Buffer *word) {
    const char *next = splitter->next;
    for (; *next && *next != quote; next++) {
        refuse_expansion(splitter, next, quote);
        next += quote == '"' && *next == '\\' && (next[1] == '"' || next[1] == '\\');
        buffer_add_byte(word, *next);
    }
    if (!*next)
        give_up(splitter, "a quote is never closed");
    splitter->next = next + (*next != '\0');
}

static const char *take_word(Splitter *splitter) {
    splitter->next += strspn(splitter->next, " \t");
    const char *start = splitter->next;
    Buffer word = {0};
    while (*splitter->next && !strchr(" \t|&;<>", *splitter->next)) {
        refuse_expansion(splitter, splitter->next, 0);
        char character = *splitter->next++;
        if (character == '"' || character == '\'')
            add_quoted(splitter, character, &word);
        else if (character == '\\' && *splitter->next)
            buffer_add_byte(&word, *splitter->next++);
        else
            buffer_add_byte(&word, character);
    }
    if (splitter->next == start)
        give_up(splitter, "it uses a sign that needs a shell, or lacks a word after one");
    return buffer_finish(&word, splitter->arena);
}

// lit does the work of `not` and `env` itself.
static void drop_wrappers(Arena *arena, LitCommand *command) {
    Strings *words = &command->words;
    for (bool after_env = false; words->count > 1; words->items++, words->count--) {
        const char *word = words->items[0];
        if (strcmp(word, "not") == 0 && !command->must_crash)
            command->must_fail = !command->must_fail;
        else if (command->must_fail && strcmp(word, "--crash") == 0)
            command->must_crash = true;
        else if (strcmp(word, "env") == 0)
            after_env = true;
        else if (after_env && strchr(word, '='))
            arena_push(arena, &command->environment, word);
        else
            return;
    }
}

static void end_command(Splitter *splitter, Joint joint) {
    if (splitter->command.words.count == 0) {
        give_up(splitter, "a command is missing");
        return;
    }
    drop_wrappers(splitter->arena, &splitter->command);
    splitter->command.joint = joint;
    arena_push(splitter->arena, &splitter->line->commands, splitter->command);
    splitter->command = (LitCommand){0};
}

static Redirection take_target(Splitter *splitter) {
    bool appends = take(splitter, ">");
    return (Redirection){take_word(splitter), appends};
}

static bool take_redirection(Splitter *splitter) {
    LitCommand *command = &splitter->command;
    if (take(splitter, "2>&1")) {
        // The errors go where the output goes by now, which later signs do not change.
        command->merges_errors = true;
        command->errors = command->output;
    } else if (take(splitter, "2>")) {
        command->errors = take_target(splitter);
        command->merges_errors = false;
    } else if (take(splitter, "&>")) {
        command->errors = command->output = take_target(splitter);
        command->merges_errors = true;
    } else if (take(splitter, ">") || take(splitter, "1>")) {
        command->output = take_target(splitter);
    } else if (take(splitter, "<")) {
        command->input = take_word(splitter);
    } else {
        return false;
    }
    return true;
}

static void take_part(Splitter *splitter) {
    if (take(splitter, "&&")) {
        end_command(splitter, JOINT_AND);
    } else if (take(splitter, "||")) {
        end_command(splitter, JOINT_OR);
    } else if (take(splitter, "|")) {
        if (take(splitter, "&"))
            splitter->line->refusal = "only bash knows |&";
        end_command(splitter, JOINT_PIPE);
    } else if (take(splitter, ";")) {
        end_command(splitter, JOINT_THEN);
    } else if (!take_redirection(splitter)) {
        const char *word = take_word(splitter);
        arena_push(splitter->arena, &splitter->command.words, word);
    }
}

static void split_commands(Arena *arena, RunLine *line) {
    Splitter splitter = {arena, line->text, .line = line, .is_stuck = line->refusal};
    while (!splitter.is_stuck && *(splitter.next += strspn(splitter.next, " \t")))
        take_part(&splitter);
    bool is_over = line->commands.count && array_last(&line->commands).joint == JOINT_THEN;
    if (!splitter.is_stuck && (splitter.command.words.count || !is_over))
        end_command(&splitter, JOINT_THEN);
}

typedef struct Definition {
    const char *name; // as in `%{name}`
    const char *value;
} Definition;

typedef struct Reader {
    Arena *arena;
    Text text;
    Text rest;
    Array(Definition) definitions;
    size_t spent;
} Reader;

// Moves past the first keyword of a line, which lit finds wherever it stands. NULL if it has none.
static const char *take_keyword(Text *line) {
    static const char *const keywords[] = {"RUN:", "REDEFINE:", "DEFINE:"};
    for (Text rest = *line; rest.size > 0;) {
        text_cut(&rest, ':');
        Text before = text_slice(*line, 0, line->size - rest.size);
        for (size_t i = 0; i < COUNT_OF(keywords); i++) {
            if (text_ends_with(before, keywords[i])) {
                *line = text_slice(*line, before.size, line->size);
                return keywords[i];
            }
        }
    }
    return NULL;
}

// Moves on to the next line with a keyword, if that keyword is this one.
static bool take_continuation(Reader *reader, Text *line, const char *keyword) {
    for (Text rest = reader->rest; rest.size > 0;) {
        Text next = text_cut(&rest, '\n');
        const char *found = take_keyword(&next);
        if (!found)
            continue;
        if (found != keyword)
            return false;
        reader->rest = rest;
        *line = text_trim(next);
        return true;
    }
    return false;
}

// Joins the lines that a backslash continues. Leaves `*line` at the last of them.
static const char *continued(Reader *reader, Text *line, const char *keyword) {
    Buffer whole = {0};
    *line = text_trim(*line);
    for (Text last = *line; text_ends_with(last, "\\") && take_continuation(reader, line, keyword);
         last = *line)
        buffer_printf(&whole, "%.*s ", (int)last.size - 1, last.data);
    buffer_add_text(&whole, *line);
    return buffer_finish(&whole, reader->arena);
}

static void define(Reader *reader, const char *written) {
    Text value = text_of(written);
    Text name = text_trim(text_cut(&value, '='));
    Definition definition = {text_copy(reader->arena, name), text_trim(value).data};
    for (uint32_t i = 0; i < reader->definitions.count; i++) {
        if (text_is(name, reader->definitions.items[i].name)) {
            reader->definitions.items[i] = definition;
            return;
        }
    }
    if (text_starts_with(name, "%{") && reader->definitions.count < DEFINITION_LIMIT)
        arena_push(reader->arena, &reader->definitions, definition);
}

// A definition may use earlier ones, so the latest is put in first.
static void expand(Reader *reader, RunLine *line) {
    for (uint32_t i = reader->definitions.count; i-- > 0 && !line->refusal;) {
        const Definition *definition = &reader->definitions.items[i];
        Buffer text = {0};
        const char *rest = line->text;
        for (const char *found;
             text.size <= LIT_COMMAND_LIMIT && (found = strstr(rest, definition->name)) != NULL;
             rest = found + strlen(definition->name))
            buffer_printf(&text, "%.*s%s", (int)(found - rest), rest, definition->value);
        if (rest == line->text)
            continue;
        buffer_add(&text, rest);
        reader->spent += text.size;
        if (text.size > LIT_COMMAND_LIMIT || reader->spent > SCRIPT_LIMIT)
            line->refusal = "it is too long";
        line->text = buffer_finish(&text, reader->arena);
    }
}

static RunLine read_run_line(Reader *reader, Text line, const char *keyword) {
    RunLine run = {.span.start = line.data - strlen(keyword) - reader->text.data};
    run.text = continued(reader, &line, keyword);
    run.span.end = line.data + line.size - reader->text.data;
    if (strlen(run.text) > LIT_COMMAND_LIMIT || reader->spent > SCRIPT_LIMIT)
        run.refusal = "it is too long";
    expand(reader, &run);
    split_commands(reader->arena, &run);
    if (text_ends_with(line, "\\"))
        run.refusal = "it ends in a backslash, and no RUN line follows";
    return run;
}

LitScript lit_read_script(Arena *arena, Text text) {
    Reader reader = {arena, text, .rest = text};
    LitScript script = {0};
    while (reader.rest.size > 0) {
        Text line = text_cut(&reader.rest, '\n');
        const char *keyword = take_keyword(&line);
        if (keyword && strcmp(keyword, "RUN:") == 0) {
            RunLine run = read_run_line(&reader, line, keyword);
            arena_push(arena, &script, run);
        } else if (keyword) {
            define(&reader, continued(&reader, &line, keyword));
        } else if (text_ends_with(text_trim(line), "END.")) {
            break;
        }
    }
    return script;
}

const char *lit_next_option(const LitCommand *command, const char *name, bool takes_word,
                            uint32_t *index) {
    while (*index < command->words.count) {
        Text word = text_of(command->words.items[(*index)++]);
        if (!(text_skip(&word, "--") || text_skip(&word, "-")) || !text_skip(&word, name))
            continue;
        if (text_skip(&word, "=") || (word.size == 0 && !takes_word))
            return word.data;
        if (word.size == 0 && *index < command->words.count)
            return command->words.items[(*index)++];
    }
    return NULL;
}

const char *lit_flag(const LitCommand *command, const char *name) {
    return lit_next_option(command, name, false, &(uint32_t){1});
}

// Without its folder, and without a version such as `-22`.
static Text program_name(const LitCommand *command) {
    Text name = text_of(path_base(command->words.items[0]));
    size_t size = name.size;
    while (size > 0 && isdigit((unsigned char)name.data[size - 1]))
        size--;
    bool has_version = size > 0 && size < name.size && name.data[size - 1] == '-';
    return has_version ? text_slice(name, 0, size - 1) : name;
}

bool lit_is_optimizer(const LitCommand *command) {
    Text name = program_name(command);
    return text_ends_with(name, "-opt") || text_ends_with(name, "_opt");
}

bool lit_is_filecheck(const LitCommand *command) {
    Text name = program_name(command);
    return text_ends_with(name, "FileCheck") || text_is(name, "filecheck");
}

bool lit_reads_test(const LitCommand *command) {
    for (uint32_t i = 1; i < command->words.count; i++)
        if (strcmp(command->words.items[i], "%s") == 0)
            return true;
    return command->input && strcmp(command->input, "%s") == 0;
}

const char *lit_script_flag(const LitScript *script, const char *name) {
    for (uint32_t i = 0; i < script->count; i++) {
        for (uint32_t j = 0; j < script->items[i].commands.count; j++) {
            const char *value = lit_flag(&script->items[i].commands.items[j], name);
            if (value)
                return value;
        }
    }
    return NULL;
}

const RunLine *lit_line_at(const LitScript *script, uint32_t offset) {
    for (uint32_t i = 0; i < script->count; i++)
        if (script->items[i].span.start <= offset && offset <= script->items[i].span.end)
            return &script->items[i];
    return NULL;
}
