// Chooses what to ask.

#include "mlir/tool/query.h"

#include <string.h>

#include "base/os/path.h"
#include "mlir/lit/programs.h"

// None of these can write a file or load code, whatever its value.
static const char *const reading_options[] = {
    "allow-unregistered-dialect",
    "mlir-very-unsafe-disable-verifier-on-parsing",
    "no-implicit-module",
    "split-input-file",
};

typedef struct Chooser {
    ToolQuery *query;
    const MlirProgram *program;
    Strings folders;
} Chooser;

static bool is_option(const char *word) {
    return word[0] == '-' && word[1];
}

static Text option_name(const char *word) {
    Text rest = text_of(word + strspn(word, "-"));
    return text_cut(&rest, '=');
}

static bool is_reading_option(const char *word) {
    for (size_t i = 0; is_option(word) && i < COUNT_OF(reading_options); i++)
        if (text_is(option_name(word), reading_options[i]))
            return true;
    return false;
}

// Without what such an option loads, the tool would reject valid text.
static bool adds_dialects(const LitCommand *command) {
    for (uint32_t i = 1; i < command->words.count; i++) {
        const char *word = command->words.items[i];
        Text name = option_name(word);
        if (is_option(word) &&
            (text_is(name, "irdl-file") || text_is(name, "load") ||
             (text_find(name, text_of("plugin")) && !text_is(name, "load-pass-plugin"))))
            return true;
    }
    return false;
}

// `part` is the name that split-file gives it, or empty for the test itself.
static bool reads(const LitCommand *command, Text part) {
    if (part.size == 0)
        return lit_reads_test(command);
    for (uint32_t i = 1; i <= command->words.count; i++) {
        const char *word = i < command->words.count ? command->words.items[i] : command->input;
        Text path = text_of(word ? word : "");
        if (text_starts_with(text_cut(&path, '/'), "%t") && text_equal(path, part))
            return true;
    }
    return false;
}

static bool begin_reading(const Chooser *chooser, const char *name, Reading *reading) {
    Name path = lit_find_program(chooser->folders, path_base(name));
    if (!path)
        return false;
    *reading = (Reading){.span = reading->span, .status = file_status(path)};
    arena_push(&chooser->query->arena, &reading->arguments, path);
    return true;
}

static void take_options(Arena *arena, const LitCommand *command, Reading *reading) {
    uint32_t others = 0;
    for (uint32_t i = 1; i < command->words.count; i++) {
        const char *word = command->words.items[i];
        if (is_reading_option(word))
            arena_push(arena, &reading->arguments, text_copy(arena, text_of(word)));
        else
            others++;
    }
    const char *verifies = lit_flag(command, "verify-diagnostics");
    reading->is_all = verifies && !command->must_fail && others == (command->input ? 1 : 2);
    reading->may_fail = command->must_fail || (verifies && strcmp(verifies, "only-expected") == 0);
}

// Takes the first command that is meant to succeed, or else the first.
static void add_reading(const Chooser *chooser, Span span, Text part) {
    const LitScript *script = &chooser->program->script;
    Reading reading = {.span = span};
    for (uint32_t i = 0; i < script->count; i++) {
        for (uint32_t j = 0; j < script->items[i].commands.count; j++) {
            const LitCommand *command = &script->items[i].commands.items[j];
            bool is_better =
                reading.arguments.count == 0 || (reading.may_fail && !command->must_fail);
            if (!is_better || !lit_is_optimizer(command) || !reads(command, part) ||
                adds_dialects(command) ||
                !begin_reading(chooser, command->words.items[0], &reading))
                continue;
            reading.run_line = script->items[i].span;
            take_options(&chooser->query->arena, command, &reading);
        }
    }
    if (reading.arguments.count > 0)
        arena_push(&chooser->query->arena, &chooser->query->readings, reading);
}

// The name after `//---`; empty for any other marker.
static Text file_name_of(const MlirProgram *program, const Part *part) {
    Text marker = program_text(program, part->marker);
    return text_ends_with(text_cut(&marker, ' '), "---") ? text_trim(marker) : text_of("");
}

static void add_parts(const Chooser *chooser) {
    const Layout *layout = &chooser->program->layout;
    for (uint32_t i = 1; i < layout->parts.count && i <= TOOL_READING_LIMIT; i++) {
        Text name = file_name_of(chooser->program, &layout->parts.items[i]);
        if (name.size > 0 && layout->parts.items[i].is_mlir)
            add_reading(chooser, layout->parts.items[i].span, name);
    }
}

static void add_default(const Chooser *chooser, const char *name) {
    ToolQuery *query = chooser->query;
    Reading reading = {.span = {0, chooser->program->text.size}};
    bool is_dump = array_last(&chooser->program->pieces)->heading.end > 0;
    if (is_dump || !begin_reading(chooser, name, &reading))
        return;
    arena_push(&query->arena, &reading.arguments, "--split-input-file");
    arena_push(&query->arena, &query->readings, reading);
}

// A location trails an operation or an argument. Anywhere else it is an attribute.
static bool is_trailing_location(const Element *parent, uint32_t index) {
    Run run = parent->children;
    if (index == 0 || !element_is(run_at(run, index), "loc") ||
        run_at(run, index + 1)->kind != ELEMENT_PARENTHESES || run.items[index + 1].unclosed)
        return false;
    if (parent->kind == ELEMENT_GENERIC || parent->kind == ELEMENT_CUSTOM)
        return index + 2 == run.count;
    return parent->kind == ELEMENT_PARENTHESES &&
           run_at(run, index - 1)->kind != ELEMENT_PUNCTUATION;
}

static void find_locations(ToolQuery *query, const Element *parent) {
    for (uint32_t i = 0; i < parent->children.count; i++) {
        const Element *element = &parent->children.items[i];
        if (is_trailing_location(parent, i)) {
            Span blank = {element->span.start, parent->children.items[++i].span.end};
            arena_push(&query->arena, &query->blanks, blank);
        } else if (element->kind != ELEMENT_ALIAS && element->kind != ELEMENT_DICTIONARY) {
            find_locations(query, element);
        }
    }
}

// MLIR 22 complains of an expected error that it does not verify, even if it gives that error.
static void hide_expectations(ToolQuery *query, char *text, const MlirProgram *program) {
    for (uint32_t i = 0; i < program->comments.count; i++) {
        Text comment = program_text(program, program->comments.items[i]);
        const char *found = text_find(comment, text_of("expected-"));
        query->has_expectations |= found != NULL;
        if (found)
            memset(text + (found - program->text.data), ' ', comment.data + comment.size - found);
    }
}

static void copy_text(ToolQuery *query, const MlirProgram *program) {
    static const char byte_order_mark[] = "\xEF\xBB\xBF";
    char *text = text_copy(&query->arena, program->text);
    if (text_starts_with(program->text, byte_order_mark))
        memset(text, ' ', strlen(byte_order_mark));
    hide_expectations(query, text, program);
    if (text_find(program->text, text_of("loc(")))
        find_locations(query, program->file);
    for (uint32_t i = 0; i < query->blanks.count; i++)
        for (uint32_t at = query->blanks.items[i].start; at < query->blanks.items[i].end; at++)
            text[at] = text[at] == '\n' ? '\n' : ' ';
    query->lines = lines_index((Text){text, program->text.size});
}

static const char *inliner_option(Arena *arena, const MlirProgram *program,
                                  const Settings *settings) {
    bool has_call = false;
    for (uint32_t i = 0; i < program->pieces.count; i++)
        for (uint32_t j = 0; !has_call && j < program->pieces.items[i]->operations.count; j++)
            has_call = program->pieces.items[i]->operations.items[j]->call;
    if (!has_call)
        return NULL;
    return settings->has_inlining_threshold
               ? arena_printf(arena, "--inline=inlining-threshold=%u default-pipeline=",
                              settings->inlining_threshold)
               : "--inline=default-pipeline=";
}

ToolQuery *query_create(const MlirProgram *program, const Settings *settings, Strings folders) {
    if (settings->untrusted || program->file->kind != ELEMENT_FILE ||
        program->text.size > TOOL_TEXT_LIMIT)
        return NULL;
    ToolQuery *query = memory_allocate(sizeof *query);
    Chooser chooser = {query, program, folders};
    if (program->layout.has_files)
        add_parts(&chooser);
    else if (program->script.count > 0)
        add_reading(&chooser, (Span){0, program->text.size}, text_of(""));
    else if (settings->mlir_opt)
        add_default(&chooser, settings->mlir_opt);
    if (query->readings.count == 0) {
        query_free(query);
        return NULL;
    }
    copy_text(query, program);
    query->inliner_option = inliner_option(&query->arena, program, settings);
    query->parsed = printout_begin(&query->arena, &query->lines);
    query->inlined = printout_begin(&query->inlined_arena, &query->lines);
    return query;
}

void query_free(ToolQuery *query) {
    if (!query)
        return;
    lines_free(&query->lines);
    arena_free(&query->inlined_arena);
    arena_free(&query->arena);
    free(query);
}

const Reading *query_reading_at(const ToolQuery *query, uint32_t offset) {
    for (uint32_t i = 0; i < query->readings.count; i++) {
        const Reading *reading = &query->readings.items[i];
        if (!reading->failure && span_touches(reading->span, offset))
            return reading;
    }
    return NULL;
}

const char *reading_tool(const Reading *reading) {
    return path_base(reading->arguments.items[0]);
}
