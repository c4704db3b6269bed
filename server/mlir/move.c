// Moves all that lies after an edit, and points the elements at the new text.

#include "base/os/thread.h"
#include "mlir/reading.h"
#include "mlir/splice.h"

// What ends where the splice starts stays there, and what ends with the file or a bracket moves.
static inline void move_span(const Splice *splice, Span *span) {
    uint32_t gained = splice->edit.new_end - splice->edit.old_end;
    if (span->end <= splice->old_span.start)
        return;
    span->end += gained;
    if (span->start >= splice->old_span.end)
        span->start += gained;
}

// For what lies wholly after the splice, which is most of the work of a patch.
static void shift_elements(Run run, uint32_t gained, const char *source) {
    for (Element *element = (Element *)run.items; element < run.items + run.count; element++) {
        element->span = (Span){element->span.start + gained, element->span.end + gained};
        element->source = source;
        if (element->children.count)
            shift_elements(element->children, gained, source);
    }
}

static void move_element(const Splice *splice, Element *element, const char *source) {
    if (element->span.end <= splice->old_span.start && element->source == source)
        return;
    if (element->span.start > splice->old_span.end) {
        shift_elements((Run){element, 1}, splice->edit.new_end - splice->edit.old_end, source);
        return;
    }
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
    const Operations *all = &piece->operations;
    uint32_t first = mlir_operation_from(all, splice->old_span.start);
    for (Operation *around = first ? all->items[first - 1] : NULL; around && around->block;
         around = operation_parent(around))
        move_operation(splice, around);
    for (uint32_t i = first; i < all->count; i++)
        move_operation(splice, all->items[i]);
}

// An entity moves with the mention that defines it.
static void move_mentions(MlirProgram *program, const Splice *splice) {
    for (uint32_t i = program_mention_from(program, splice->old_span.end);
         i < program->mentions.count; i++) {
        Mention *mention = program->mentions.items[i];
        move_span(splice, &mention->span);
        mention->end += splice->edit.new_end - splice->edit.old_end;
        if (mention->role == ROLE_DEFINITION)
            mention->entity->span = mention->span;
    }
}

static void move_problem(const Splice *splice, Problem *problem) {
    move_span(splice, &problem->error.span);
    if (problem->found_at > splice->old_span.start)
        problem->found_at += splice->edit.new_end - splice->edit.old_end;
    for (uint32_t i = 0; i < problem->error.related.count; i++)
        move_span(splice, &problem->error.related.items[i].location.span);
}

typedef struct Move {
    MlirProgram *program;
    const Splice *splice;
} Move;

// The two halves share nothing, and each waits mostly for memory.
static void move_half(void *context, size_t half) {
    MlirProgram *program = ((const Move *)context)->program;
    const Splice *splice = ((const Move *)context)->splice;
    if (half == 0) {
        for (uint32_t i = 0; i < program->pieces.count; i++)
            move_piece(splice, program->pieces.items[i], i + 1 == program->pieces.count);
        move_mentions(program, splice);
        return;
    }
    Element *file = (Element *)program->file;
    file->source = NULL;
    move_element(splice, file, program->text.data);
    file->span = (Span){0, program->text.size};
}

void mlir_move_program(MlirProgram *program, Text text, const Splice *splice) {
    enum {
        MENTIONS_WORTH_THREADS = 20000
    };
    Move move = {program, splice};
    program->text = text;
    if (program->mentions.count >= MENTIONS_WORTH_THREADS) {
        thread_for_each(2, move_half, &move);
    } else {
        move_half(&move, 0);
        move_half(&move, 1);
    }
    for (uint32_t i = 0; i < program->problems.count; i++)
        move_problem(splice, &program->problems.items[i]);
}
