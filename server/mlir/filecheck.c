// FileCheck's directives in comments, and the symbols that their patterns name.

#include <ctype.h>
#include <string.h>

#include "mlir/lit/checks.h"
#include "mlir/reading.h"

static size_t count_while(Text text, const char *besides_letters_and_digits) {
    size_t size = 0;
    while (size < text.size && (isalnum((unsigned char)text.data[size]) ||
                                strchr(besides_letters_and_digits, text.data[size])))
        size++;
    return size;
}

static Span span_of(const MlirProgram *program, Text text) {
    uint32_t start = text.data - program->text.data;
    return (Span){start, start + text.size};
}

static bool runs_whole(const MlirProgram *program) {
    for (uint32_t i = 0; i < program->script.count; i++)
        if (strstr(program->script.items[i].text, "split-input-file"))
            return false;
    return program->script.count > 0 && !program->layout.has_files;
}

void mlir_find_directives(MlirProgram *program) {
    Arena scratch = {0};
    CheckSetup setup = check_setup(&scratch, &program->script);
    program->directives.count = 0;
    for (uint32_t i = 0; i < program->comments.count; i++) {
        Check check;
        if (!check_in_line(&setup, program->text, program->comments.items[i], &check))
            continue;
        Directive directive = {check.keyword, check.pattern, check.kind != CHECK_COMMENT};
        if (directive.is_check || text_is(program_text(program, check.keyword), "RUN"))
            arena_push(&program->arena, &program->directives, directive);
    }
    program->runs_whole = runs_whole(program);
    arena_free(&scratch);
}

// A directive usually stands just before what it checks, so of the symbols of one name the next
// after it is meant, or else the last.
static Entity *nearest(const Entities *namesakes, uint32_t offset) {
    for (uint32_t i = 0; i < namesakes->count; i++)
        if (namesakes->items[i]->operation->span.end > offset)
            return namesakes->items[i];
    return array_last(namesakes);
}

static void link_pattern(MlirProgram *program, const Piece *piece, const Map *symbols,
                         Text pattern) {
    for (text_cut(&pattern, '@'); pattern.size > 0; text_cut(&pattern, '@')) {
        Text rest = pattern;
        Text name = text_slice(pattern, 0, count_while(pattern, "_$."));
        if (text_skip(&rest, "\""))
            name = text_cut(&rest, '"');
        else
            rest = text_slice(pattern, name.size, pattern.size);
        const Entities *namesakes = map_get(symbols, name_intern(name));
        // In `@f_{{.*}}` the name goes on.
        bool partial = text_starts_with(rest, "[[") ||
                       (text_starts_with(rest, "{{") && text_ends_with(name, "_"));
        if (!namesakes || partial)
            continue;
        Span span = span_of(program, (Text){pattern.data - 1, pattern.size - rest.size + 1});
        Mention *mention = arena_new(&program->arena, Mention);
        *mention = (Mention){span,
                             span.end,
                             .role = ROLE_CHECK,
                             .name = namesakes->items[0]->name,
                             .entity = nearest(namesakes, span.start),
                             .operation = piece->module};
        arena_push(&program->arena, &program->mentions, mention);
        pattern = rest;
    }
}

// From each name to its Entities, in the order of the text.
static Map index_symbols(Arena *arena, const Piece *piece) {
    Map symbols = {.arena = arena};
    for (uint32_t i = 0; i < piece->landmarks.count; i++) {
        Entity *symbol = piece->landmarks.items[i]->symbol;
        if (!symbol)
            continue;
        Entities *namesakes = map_get(&symbols, symbol->name);
        if (!namesakes) {
            namesakes = arena_new(arena, Entities);
            map_put(&symbols, symbol->name, namesakes);
        }
        arena_push(arena, namesakes, symbol);
    }
    return symbols;
}

void mlir_link_checks(MlirProgram *program) {
    uint32_t next = 0;
    for (uint32_t i = 0; i < program->pieces.count && next < program->directives.count; i++) {
        const Piece *piece = program->pieces.items[i];
        Arena scratch = {0};
        Map symbols = index_symbols(&scratch, piece);
        for (; next < program->directives.count; next++) {
            const Directive *directive = &program->directives.items[next];
            if (directive->keyword.start >= piece->module->span.end)
                break;
            if (directive->is_check)
                link_pattern(program, piece, &symbols, program_text(program, directive->pattern));
        }
        arena_free(&scratch);
    }
}
