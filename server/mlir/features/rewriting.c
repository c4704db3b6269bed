#include "mlir/features/rewriting.h"

#include <ctype.h>

#include "ide/edit.h"

typedef struct Replacing {
    const char *name;
    Strings results;
} Replacing;

Rewriter rewriter_start(Request *request) {
    const MlirProgram *program = mlir_program(request->document);
    Text rest = program->text;
    return (Rewriter){
        .arena = request->arena,
        .program = program,
        .path = request->document->path,
        .newline = text_ends_with(text_cut(&rest, '\n'), "\r") ? "\r\n" : "\n",
        .taken = {.arena = request->arena},
        .replacements = {.arena = request->arena},
    };
}

// Takes a name, and tells whether it was free.
static bool take(Rewriter *rewriter, const char *spelled) {
    Name key = name_of(spelled);
    bool was_free = !map_get(&rewriter->taken, key);
    map_put(&rewriter->taken, key, rewriter->arena);
    return was_free;
}

void rewriter_reserve(Rewriter *rewriter, Span span) {
    const Entities *entities = &rewriter->program->entities;
    for (uint32_t i = 0; i < entities->count; i++) {
        const Entity *entity = entities->items[i];
        if (span_holds(span, entity->span) || span_holds(entity_scope(entity), span))
            take(rewriter, mlir_spell(rewriter->arena, entity->kind, entity->name));
    }
}

const char *rewriter_fresh_name(Rewriter *rewriter, EntityKind kind, const char *wish) {
    Arena *arena = rewriter->arena;
    bool numeric = kind != ENTITY_SYMBOL && isdigit((unsigned char)wish[0]);
    const char *spelled = mlir_spell(arena, kind, wish);
    for (uint32_t suffix = 1; !take(rewriter, spelled); suffix++)
        spelled = mlir_spell(arena, kind,
                             numeric ? arena_printf(arena, "%u", rewriter->next_number++)
                                     : arena_printf(arena, "%s_%u", wish, suffix));
    return spelled;
}

static Replacing *replacing(Rewriter *rewriter, const Entity *entity) {
    if (!map_get(&rewriter->replacements, entity))
        map_put(&rewriter->replacements, entity, arena_new(rewriter->arena, Replacing));
    return map_get(&rewriter->replacements, entity);
}

void rewriter_replace(Rewriter *rewriter, const Entity *entity, uint32_t result, const char *text) {
    Strings *results = &replacing(rewriter, entity)->results;
    while (results->count <= result)
        arena_push(rewriter->arena, results, NULL);
    results->items[result] = text;
}

void rewriter_rename(Rewriter *rewriter, const Entity *entity, const char *name) {
    replacing(rewriter, entity)->name = name;
}

const char *rewriter_spell(const Rewriter *rewriter, const Mention *mention) {
    const MlirProgram *program = rewriter->program;
    const Replacing *found =
        mention->entity ? map_get(&rewriter->replacements, mention->entity) : NULL;
    if (found && mention->result < found->results.count && found->results.items[mention->result])
        return found->results.items[mention->result];
    Text name = found && found->name ? text_of(found->name) : program_text(program, mention->span);
    Text number = program_text(program, (Span){mention->span.end, mention->end});
    return arena_printf(rewriter->arena, "%.*s%.*s", TEXT_FORMAT(name), TEXT_FORMAT(number));
}

const char *rewriter_spell_operands(const Rewriter *rewriter, const Operation *operation) {
    Buffer list = {0};
    for (uint32_t i = 0; i < operation->operands.count; i++)
        buffer_printf(&list, "%s%s", i ? ", " : "",
                      rewriter_spell(rewriter, operation->operands.items[i]));
    return buffer_finish(&list, rewriter->arena);
}

Text rewriter_indentation(const Rewriter *rewriter, uint32_t offset) {
    return program_text(rewriter->program, mlir_indentation(rewriter->program->text.data, offset));
}

static void add_moved(Buffer *output, Text text, const char *from, Text to) {
    while (text.size > 0) {
        Text line = text_cut(&text, '\n');
        buffer_add_text(output, line);
        if (line.data + line.size == text.data)
            return;
        buffer_add_byte(output, '\n');
        if (text_skip(&text, from))
            buffer_add_text(output, to);
    }
}

void rewriter_add(const Rewriter *rewriter, Span span, Text indentation, Buffer *output) {
    const MlirProgram *program = rewriter->program;
    const char *from = text_copy(rewriter->arena, rewriter_indentation(rewriter, span.start));
    uint32_t start = span.start;
    for (uint32_t i = program_mention_from(program, start);
         i < program->mentions.count && program->mentions.items[i]->span.start < span.end; i++) {
        const Mention *mention = program->mentions.items[i];
        add_moved(output, program_text(program, (Span){start, mention->span.start}), from,
                  indentation);
        buffer_add(output, rewriter_spell(rewriter, mention));
        start = mention->end;
    }
    add_moved(output, program_text(program, (Span){start, span.end}), from, indentation);
}

void rewriter_copy(const Rewriter *rewriter, const Operation *operation, bool stays_in_function,
                   Text indentation, Buffer *output) {
    Span span = operation->span;
    buffer_add(output, rewriter->newline);
    buffer_add_text(output, indentation);
    if (!stays_in_function && !operation->generic && (operation->traits & TRAIT_STOCK)) {
        rewriter_add(rewriter, (Span){span.start, operation->name_span.start}, indentation, output);
        buffer_add(output, operation->name);
        span.start = operation->name_span.end;
    }
    rewriter_add(rewriter, span, indentation, output);
}

void rewriter_line(const Rewriter *rewriter, Text indentation, Buffer *output, const char *format,
                   ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *line = arena_vprintf(rewriter->arena, format, arguments);
    va_end(arguments);
    buffer_printf(output, "%s%.*s%s", rewriter->newline, TEXT_FORMAT(indentation), line);
}

void rewriter_edit(Rewriter *rewriter, Span span, const char *text) {
    workspace_edit_add(rewriter->arena, &rewriter->edit, rewriter->path, span, text);
}
