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
} Splitter;

static bool take(Splitter *splitter, const char *sign) {
    size_t size = strlen(sign);
    bool found = strncmp(splitter->next, sign, size) == 0;
    splitter->next += found ? size : 0;
    return found;
}

static void add_quoted(Splitter *splitter, char quote, Buffer *word) {
    const char *next = splitter->next;
    for (; *next && *next != quote; next++) {
        next += quote == '"' && *next == '\\' && (next[1] == '"' || next[1] == '\\');
        buffer_add_byte(word, *next);
    }
    if (!*next)
        splitter->line->refusal = "a quote is never closed";
    splitter->next = next + (*next != '\0');
}

static const char *take_word(Splitter *splitter) {
    splitter->next += strspn(splitter->next, " \t");
    const char *start = splitter->next;
    Buffer word = {0};
    while (*splitter->next && !strchr(" \t|&;<>", *splitter->next)) {
        char character = *splitter->next++;
        if (character == '"' || character == '\'')
            add_quoted(splitter, character, &word);
        else if (character == '`' || (character == '$' && *splitter->next == '('))
            splitter->line->refusal = "it needs a shell to put in a command's output";
        else if (character == '\\' && *splitter->next)
            buffer_add_byte(&word, *splitter->next++);
        else
            buffer_add_byte(&word, character);
    }
    if (splitter->next == start)
        splitter->line->refusal = "it uses a sign that needs a shell, or lacks a word after one";
    return buffer_finish(&word, splitter->arena);
}

// lit does the work of `not` and `env` itself.
static void drop_wrappers(Arena *arena, LitCommand *command) {
    Strings *words = &command->words;
    for (bool after_env = false; words->count > 1; words->items++, words->count--) {
        const char *word = words->items[0];
        if (strcmp(word, "not") == 0)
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
        splitter->line->refusal = "a command is missing";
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
        splitter->command.merges_errors |= take(splitter, "&");
        end_command(splitter, JOINT_PIPE);
    } else if (take(splitter, ";")) {
        end_command(splitter, JOINT_THEN);
    } else if (!take_redirection(splitter)) {
        const char *word = take_word(splitter);
        arena_push(splitter->arena, &splitter->command.words, word);
    }
}

static void split_commands(Arena *arena, RunLine *line) {
    Splitter splitter = {arena, line->text, .line = line};
    while (!line->refusal && *(splitter.next += strspn(splitter.next, " \t")))
        take_part(&splitter);
    bool is_over = line->commands.count && array_last(&line->commands).joint == JOINT_THEN;
    if (!line->refusal && (splitter.command.words.count || !is_over))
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

static bool skip_keyword(Text *line, const char *keyword) {
    while (line->size > 0 && (strchr("/#;* \t", line->data[0]) || (line->data[0] & 0x80)))
        *line = text_slice(*line, 1, line->size);
    return text_skip(line, keyword);
}

// Joins the lines that a backslash continues. Leaves `*line` at the last of them.
static const char *continued(Reader *reader, Text *line, const char *keyword) {
    Buffer whole = {0};
    for (*line = text_trim(*line); text_ends_with(*line, "\\");) {
        buffer_add_text(&whole, text_slice(*line, 0, line->size - 1));
        Text rest = reader->rest;
        Text next = text_cut(&rest, '\n');
        if (!skip_keyword(&next, keyword))
            return buffer_finish(&whole, reader->arena);
        reader->rest = rest;
        buffer_add_byte(&whole, ' ');
        *line = text_trim(next);
    }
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

static RunLine read_run_line(Reader *reader, Text line) {
    RunLine run = {.span.start = line.data - strlen("RUN:") - reader->text.data};
    run.text = continued(reader, &line, "RUN:");
    run.span.end = line.data + line.size - reader->text.data;
    if (strlen(run.text) > LIT_COMMAND_LIMIT || reader->spent > SCRIPT_LIMIT)
        run.refusal = "it is too long";
    expand(reader, &run);
    split_commands(reader->arena, &run);
    return run;
}

LitScript lit_read_script(Arena *arena, Text text) {
    Reader reader = {arena, text, .rest = text};
    LitScript script = {0};
    while (reader.rest.size > 0) {
        Text line = text_cut(&reader.rest, '\n');
        if (skip_keyword(&line, "RUN:")) {
            RunLine run = read_run_line(&reader, line);
            arena_push(arena, &script, run);
        } else if (text_skip(&line, "DEFINE:")) {
            define(&reader, continued(&reader, &line, "DEFINE:"));
        } else if (text_skip(&line, "REDEFINE:")) {
            define(&reader, continued(&reader, &line, "REDEFINE:"));
        } else if (text_is(text_trim(line), "END.")) {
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
