// Moves all that lies after an edit, and points the elements at the new text.

#include "mlir/splice.h"

// What ends where the splice starts stays there, and what ends with the file or a bracket moves.
static void move_span(const Splice *splice, Span *span) {
    uint32_t gained = splice->edit.new_end - splice->edit.old_end;
    if (span->end <= splice->old_span.start)
        return;
    span->end += gained;
    if (span->start >= splice->old_span.end)
        span->start += gained;
}

static void move_element(const Splice *splice, Element *element, const char *source) {
    if (element->span.end <= splice->old_span.start && element->source == source)
        return;
    element->source = source;
    move_span(splice, &element->span);
    Element *children = (Element *)element->children.items;
    for (uint32_t i = 0; i < element->children.count; i++)
        if (element != splice->holder || i < splice->first || i >= splice->end)
            move_element(splice, &children[i], source);
}

static void move_operation(const Splice *splice, Operation *operation) {
    move_span(splice, &operation->span);
    move_span(splice, &operation->name_span);
    for (uint32_t i = 0; i < operation->regions.count; i++)
        move_span(splice, &operation->regions.items[i]->span);
}

static void move_piece(const Splice *splice, Piece *piece, bool is_last) {
    // The last piece ends with the file, and a piece may start right where text was put in.
    Span *span = &piece->module->span;
    uint32_t gained = splice->edit.new_end - splice->edit.old_end;
    if (span->end <= splice->old_span.start && !is_last)
        return;
    span->start += span->start > splice->old_span.start ? gained : 0;
    span->end += gained;
    piece->module->regions.items[0]->span = *span;
    move_span(splice, &piece->heading);
    for (uint32_t i = 0; i < piece->operations.count; i++)
        move_operation(splice, piece->operations.items[i]);
}

static void move_entities(MlirProgram *program, const Splice *splice) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < program->entities.count; i++) {
        Entity *entity = program->entities.items[i];
        if (span_holds(splice->old_span, entity->span))
            continue;
        program->entities.items[count++] = entity;
        move_span(splice, &entity->span);
        const Operation *owner = entity->operation;
        bool in_piece = !owner->block || (!operation_parent(owner)->block && !entity->is_argument &&
                                          entity->kind != ENTITY_BLOCK);
        if (in_piece)
            entity->scope = (owner->block ? operation_parent(owner) : owner)->span;
        else
            move_span(splice, &entity->scope);
    }
    program->entities.count = count;
}

static void move_problem(const Splice *splice, Problem *problem) {
    move_span(splice, &problem->error.span);
    if (problem->found_at > splice->old_span.start)
        problem->found_at += splice->edit.new_end - splice->edit.old_end;
    for (uint32_t i = 0; i < problem->error.related.count; i++)
        move_span(splice, &problem->error.related.items[i].location.span);
}

void mlir_move_program(MlirProgram *program, Text text, const Splice *splice) {
    Element *file = (Element *)program->file;
    file->source = NULL;
    move_element(splice, file, text.data);
    file->span = (Span){0, text.size};
    program->text = text;
    for (uint32_t i = 0; i < program->pieces.count; i++)
        move_piece(splice, program->pieces.items[i], i + 1 == program->pieces.count);
    move_entities(program, splice);
    for (uint32_t i = program_mention_from(program, splice->old_span.end);
         i < program->mentions.count; i++) {
        Mention *mention = program->mentions.items[i];
        move_span(splice, &mention->span);
        mention->end += splice->edit.new_end - splice->edit.old_end;
    }
    for (uint32_t i = 0; i < program->problems.count; i++)
        move_problem(splice, &program->problems.items[i]);
}
