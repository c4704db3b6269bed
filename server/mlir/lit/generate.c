#include "mlir/lit/generate.h"

#include <string.h>

#include "mlir/lit/checks.h"
#include "mlir/lit/patterns.h"

typedef struct Generator {
    const CheckWriting *writing;
    const MlirProgram *output;
    PatternWriter patterns;
    Strings lines;    // that are not yet placed
    bool is_adjacent; // the last line of the output has a directive
    bool in_wrapper;  // within a plain `module {`, which tests leave out
    TextEdits edits;
} Generator;

bool generate_is_labelled(const MlirProgram *program, const Operation *operation) {
    if (!operation->symbol || !operation->regions.count ||
        (operation->is_table && !operation->is_function))
        return false;
    for (const Operation *at = operation_parent(operation); at && at->block;
         at = operation_parent(at))
        if (!at->is_table || at->is_function)
            return false;
    return mlir_indentation(program->text.data, operation->span.start).end == operation->span.start;
}

static Operations labelled_in(Arena *arena, const MlirProgram *program) {
    Operations labelled = {0};
    for (uint32_t i = 0; i < program->pieces.count; i++) {
        const Operations *operations = &program->pieces.items[i]->operations;
        for (uint32_t j = 0; j < operations->count; j++)
            if (generate_is_labelled(program, operations->items[j]))
                arena_push(arena, &labelled, operations->items[j]);
    }
    return labelled;
}

static uint32_t line_start(const MlirProgram *program, uint32_t offset) {
    return mlir_indentation(program->text.data, offset).start;
}

// Without its line break.
static uint32_t line_end(const MlirProgram *program, uint32_t offset) {
    Text rest = text_slice(program->text, offset, program->text.size);
    Text line = text_cut(&rest, '\n');
    return offset + line.size - text_ends_with(line, "\r");
}

static uint32_t next_line(const MlirProgram *program, uint32_t offset) {
    Text rest = text_slice(program->text, offset, program->text.size);
    text_cut(&rest, '\n');
    return program->text.size - rest.size;
}

static void add_directive(Generator *generator, CheckKind kind, Span span) {
    Arena *arena = generator->writing->arena;
    const char *suffix = check_suffix(kind);
    int padding = (int)(strlen(check_suffix(CHECK_LABEL)) - strlen(suffix));
    const char *line =
        arena_printf(arena, "// %s%s: %*s%s", generator->writing->prefix, suffix, padding, "",
                     pattern_write(&generator->patterns, span, kind == CHECK_LABEL));
    arena_push(arena, &generator->lines, line);
    generator->is_adjacent = true;
}

static void add_line(Generator *generator, Span span) {
    Text line = program_text(generator->output, span);
    bool is_wrapper = text_is(line, generator->in_wrapper ? "}" : "module {");
    generator->in_wrapper ^= is_wrapper;
    if (is_wrapper || text_trim(line).size == 0 || text_is(line, "// -----"))
        generator->is_adjacent = false;
    else
        add_directive(generator, generator->is_adjacent ? CHECK_NEXT : CHECK_PLAIN, span);
}

static void add_lines(Generator *generator, uint32_t start, uint32_t end) {
    for (; start < end; start = next_line(generator->output, start))
        add_line(generator, (Span){start, line_end(generator->output, start)});
}

// A label can have no variables, so the rest of its line is a directive of its own. Returns where
// the line after the function starts.
static uint32_t add_function(Generator *generator, const Operation *function) {
    const MlirProgram *output = generator->output;
    uint32_t start = line_start(output, function->span.start);
    uint32_t end = line_end(output, start);
    uint32_t name_end = function->symbol->span.end;
    if (!function->generic && name_end < end) {
        name_end += output->text.data[name_end] == '(';
        generator->patterns.locals = (Map){.arena = generator->writing->arena};
        add_directive(generator, CHECK_LABEL, (Span){start, name_end});
        if (text_trim(program_text(output, (Span){name_end, end})).size > 0)
            add_directive(generator, CHECK_SAME, (Span){name_end, end});
        start = next_line(output, start);
    }
    add_lines(generator, start, function->span.end);
    return next_line(output, function->span.end);
}

// Puts the lines above an operation, or else after the line of an offset.
static void place(Generator *generator, const Operation *below, uint32_t offset) {
    if (generator->lines.count == 0)
        return;
    const MlirProgram *test = generator->writing->test;
    const char *newline = test->text.data[line_end(test, 0)] == '\r' ? "\r\n" : "\n";
    Span indentation = below ? mlir_indentation(test->text.data, below->span.start) : (Span){0};
    Buffer text = {0};
    for (uint32_t i = 0; i < generator->lines.count; i++)
        buffer_printf(&text, "%s%.*s%s%s", below ? "" : newline,
                      TEXT_FORMAT(program_text(test, indentation)), generator->lines.items[i],
                      below ? newline : "");
    uint32_t at = below ? indentation.start : line_end(test, offset);
    TextEdit edit = {{at, at}, buffer_finish(&text, generator->writing->arena)};
    arena_push(generator->writing->arena, &generator->edits, edit);
    generator->lines.count = 0;
}

// A line that is a RUN line too stays.
static void remove_directives(Generator *generator, uint32_t run_end) {
    const MlirProgram *test = generator->writing->test;
    CheckSetup setup = check_setup(generator->writing->arena, &test->script);
    for (uint32_t i = 0; i < test->comments.count; i++) {
        Span comment = test->comments.items[i];
        Check check;
        if (!check_in_line(&setup, test->text, comment, &check) ||
            strcmp(check.prefix->name, generator->writing->prefix) != 0 ||
            line_end(test, comment.start) == line_end(test, run_end))
            continue;
        Span indentation = mlir_indentation(test->text.data, comment.start);
        Span span = {comment.start, check.pattern.end};
        if (indentation.end == comment.start)
            span = (Span){indentation.start, next_line(test, comment.start)};
        while (span.start > indentation.end && test->text.data[span.start - 1] == ' ')
            span.start--;
        arena_push(generator->writing->arena, &generator->edits, ((TextEdit){span, ""}));
    }
}

// From each name to its Operations, the first one last.
static Map index_by_name(Arena *arena, Operations functions) {
    Map index = {.arena = arena};
    for (uint32_t i = functions.count; i-- > 0;) {
        Name name = functions.items[i]->symbol->name;
        if (!map_get(&index, name))
            map_put(&index, name, arena_new(arena, Operations));
        Operations *namesakes = map_get(&index, name);
        arena_push(arena, namesakes, functions.items[i]);
    }
    return index;
}

// Directives must keep the order of the output, so only a later function will do.
static const Operation *take_source(const Map *index, Name name, const Operation *after) {
    for (Operations *namesakes = map_get(index, name); namesakes && namesakes->count > 0;) {
        const Operation *source = array_pop(namesakes);
        if (!after || source->span.start > after->span.start)
            return source;
    }
    return NULL;
}

static Generator begin(const CheckWriting *writing, const MlirProgram *output) {
    Arena *arena = writing->arena;
    return (Generator){writing, output,
                       .patterns = {arena, output, {.arena = arena}, {.arena = arena}}};
}

TextEdits generate_all(const CheckWriting *writing, uint32_t run_end) {
    MlirProgram *output = program_of(writing->output);
    Generator generator = begin(writing, output);
    Map sources = index_by_name(writing->arena, labelled_in(writing->arena, writing->test));
    Operations functions = labelled_in(writing->arena, output);
    const Operation *below = NULL;
    uint32_t done = 0;
    for (uint32_t i = 0; i < functions.count; i++) {
        const Operation *function = functions.items[i];
        const Operation *source = take_source(&sources, function->symbol->name, below);
        if (source && below)
            place(&generator, below, run_end);
        below = source ? source : below;
        add_lines(&generator, done, line_start(output, function->span.start));
        done = add_function(&generator, function);
    }
    add_lines(&generator, done, output->text.size);
    place(&generator, below, run_end);
    if (generator.edits.count > 0)
        remove_directives(&generator, run_end);
    program_free(output);
    return generator.edits;
}

TextEdits generate_one(const CheckWriting *writing, const Operation *function) {
    MlirProgram *output = program_of(writing->output);
    Generator generator = begin(writing, output);
    Name name = function->symbol->name;
    Map sources = index_by_name(writing->arena, labelled_in(writing->arena, writing->test));
    Operations printed = labelled_in(writing->arena, output);
    for (uint32_t i = 0; i < printed.count; i++)
        if (printed.items[i]->symbol->name == name && take_source(&sources, name, NULL) == function)
            add_function(&generator, printed.items[i]);
    place(&generator, function, 0);
    program_free(output);
    return generator.edits;
}
