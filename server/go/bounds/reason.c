#include "go/bounds/reason.h"

#include <inttypes.h>
#include <string.h>

#include "go/bounds/passes.h"
#include "ide/words.h"

enum {
    MOST_BLOCKS_SEARCHED = 200
};

// One check, with its two sides in the words of the source.
typedef struct Question {
    Facts *facts;
    Arena *arena;
    const Check *check;
    SsaValue *index;
    SsaValue *length;
    bool is_strict;
    const char *index_words;
    const char *length_words;
} Question;

static const char *words_of_node(Arena *arena, const Ir *node) {
    return words_excerpt(arena, go_decl_text(node->place.decl, node->place.span));
}

// NULL where the source has no words for it.
static const char *words_of(Arena *arena, const SsaValue *value) {
    if (value->op == SSA_CONSTANT)
        return arena_printf(arena, "%" PRId64, value->number);
    const Ir *source = value->source;
    if (source && source->op < IR_DECLARE && !source->is_implicit)
        return words_of_node(arena, source);
    if (value->op != SSA_LENGTH && value->op != SSA_CAPACITY && value->op != SSA_EXTEND)
        return NULL;
    const char *operand = words_of(arena, ssa_argument(value, 0));
    if (!operand || value->op == SSA_EXTEND)
        return operand;
    return arena_printf(arena, "%s(%s)", value->op == SSA_LENGTH ? "len" : "cap", operand);
}

static const char *words_of_length(Arena *arena, const Check *check) {
    if (check->length_source)
        return words_of_node(arena, check->length_source);
    const Ir *operand = check->node->left;
    operand = operand->is_implicit && operand->left ? operand->left : operand;
    return arena_printf(arena, "%s(%s)", check->is_against_capacity ? "cap" : "len",
                        words_of_node(arena, operand));
}

static const char *kind_of_cause(const Ir *cause) {
    if (cause->op == IR_RANGE || cause->op == IR_FOR)
        return "loop";
    bool is_check = cause->op == IR_INDEX || cause->op == IR_SLICE ||
                    cause->op == IR_SLICE_TO_ARRAY || cause->op == IR_SLICE_TO_ARRAY_POINTER;
    return is_check ? "check" : "test";
}

PRINTF_LIKE(4)
static Reason *reason(const Question *q, Obstacle obstacle, const Ir *cause, const char *format,
                      ...) {
    va_list arguments;
    va_start(arguments, format);
    Reason made = {.obstacle = obstacle, .text = arena_vprintf(q->arena, format, arguments)};
    va_end(arguments);
    if (cause)
        made.cause = reported_excerpt(cause->place);
    return arena_copy(q->arena, &made, sizeof made);
}

static const Reason *on_line(Reason *made) {
    made->names_line = true;
    return made;
}

static const char *sign_of(bool is_strict) {
    return is_strict ? "<" : "<=";
}

// Whether the index is known to stay below `length`, as signed.
static bool is_below(const Question *q, SsaValue *length) {
    int64_t highest = facts_range(q->facts, q->index).max;
    int64_t least = facts_range(q->facts, length).min;
    return highest < least || (highest == least && !q->is_strict) ||
           facts_find_order(q->facts, q->index, length, AS_SIGNED, q->is_strict);
}

// The first fact that puts the index below the length in one step.
static const Link *direct_link(const Question *q) {
    const Link *found = NULL;
    for (const Link *link = facts_about(q->facts, q->index)->known.links; link; link = link->next)
        if (link->other == q->length &&
            (link->order == ORDER_BELOW || (link->order == ORDER_AT_MOST && !q->is_strict)))
            found = link;
    return found;
}

static const Reason *why_removed(const Question *q) {
    const Link *link = direct_link(q);
    link = link ? link : facts_find_order(q->facts, q->index, q->length, AS_SIGNED, q->is_strict);
    link = link ? link : facts_find_order(q->facts, q->index, q->length, AS_UNSIGNED, q->is_strict);
    const Known *index = &facts_about(q->facts, q->index)->known;
    const Known *length = &facts_about(q->facts, q->length)->known;
    const Ir *cause = link ? link->cause : length->min_cause;
    cause = cause ? cause : index->max_cause;
    if (cause) {
        return on_line(reason(q, OBSTACLE_NONE, cause, "%s %s %s follows from the %s",
                              q->index_words, sign_of(q->is_strict), q->length_words,
                              kind_of_cause(cause)));
    }
    if (link || index->range.max > length->range.min) {
        return reason(q, OBSTACLE_NONE, NULL, "%s %s %s follows from how they are computed",
                      q->index_words, sign_of(q->is_strict), q->length_words);
    }
    return reason(q, OBSTACLE_NONE, NULL, "%s is at most %" PRId64 ", and %s at least %" PRId64,
                  q->index_words, index->range.max, q->length_words, length->range.min);
}

// A write that the memory may have come from, looking through merges.
static const SsaValue *some_write(const SsaValue *memory, int depth) {
    if (memory->op != SSA_PHI)
        return memory->op >= SSA_STORE && memory->source ? memory : NULL;
    for (uint32_t i = memory->arguments.count; depth > 0 && i-- > 0;) {
        const SsaValue *write = some_write(ssa_argument(memory, i), depth - 1);
        if (write)
            return write;
    }
    return NULL;
}

// An earlier read of the same expression, with a length that the index is below; or NULL.
static const SsaValue *earlier_load(const Question *q, const SsaValue *slice) {
    const char *words = words_of_node(q->arena, q->check->node->left);
    const SsaBlock *block = q->check->block;
    for (int i = 0; block && i < MOST_BLOCKS_SEARCHED; i++, block = block->dominator) {
        for (uint32_t j = 0; j < block->values.count; j++) {
            SsaValue *value = block->values.items[j];
            const SsaValue *other = value->op == SSA_LENGTH ? ssa_argument(value, 0) : slice;
            if (other != slice && other->op == SSA_LOAD && other->source && is_below(q, value) &&
                !strcmp(words_of_node(q->arena, other->source), words))
                return other;
        }
    }
    return NULL;
}

static const Reason *why_reloaded(const Question *q) {
    enum {
        MOST_MERGES = 4
    };
    bool measures = q->length->op == SSA_LENGTH || q->length->op == SSA_CAPACITY;
    const SsaValue *slice = measures ? ssa_argument(q->length, 0) : NULL;
    const SsaValue *earlier = slice && slice->op == SSA_LOAD ? earlier_load(q, slice) : NULL;
    if (!earlier)
        return NULL;
    const char *words = words_of_node(q->arena, q->check->node->left);
    const SsaValue *memory = last_relevant_write(slice);
    if (memory == last_relevant_write(earlier) && loads_differ_in_shape(slice, earlier)) {
        return reason(q, OBSTACLE_RELOADED, NULL,
                      "%s is loaded again, because inlined generic code reads it as another type",
                      words);
    }
    const SsaValue *write = some_write(memory, MOST_MERGES);
    if (!write)
        return reason(q, OBSTACLE_RELOADED, NULL, "%s is loaded again, and may have changed",
                      words);
    return on_line(reason(q, OBSTACLE_RELOADED, write->source, "%s is loaded again after the %s",
                          words, write->op >= SSA_COMPARE ? "call" : "store"));
}

// A later check may say again what a test or a loop has said.
static const Ir *first_cause(const Link *latest) {
    const Ir *cause = latest->cause;
    for (const Link *link = latest->next; link; link = link->next)
        if (link->other == latest->other && link->order == latest->order && link->cause)
            cause = link->cause;
    return cause;
}

// What a test or a loop has put the index below.
static const Reason *why_unrelated(const Question *q) {
    for (const Link *link = facts_about(q->facts, q->index)->known.links; link; link = link->next) {
        const char *bound = words_of(q->arena, link->other);
        if ((link->order & ORDER_ABOVE) || link->order == ORDER_EQUAL || !link->cause || !bound ||
            link->other == q->length || !strcmp(bound, q->length_words))
            continue;
        return reason(q, OBSTACLE_UNRELATED, first_cause(link),
                      "%s %s %s is known, but nothing relates %s to %s", q->index_words,
                      sign_of(link->order == ORDER_BELOW), bound, q->length_words, bound);
    }
    return NULL;
}

static const Reason *why_by_ranges(const Question *q) {
    Range index = facts_range(q->facts, q->index);
    int64_t needed = index.max;
    if (index.min < 0 || index.max > INT32_MAX)
        return NULL;
    if (q->length->op == SSA_CONSTANT) {
        return reason(q, OBSTACLE_OTHER, NULL,
                      "%s may be as high as %" PRId64 ", and %s is %" PRId64, q->index_words,
                      needed, q->length_words, q->length->number);
    }
    const char *reach =
        q->index->op == SSA_CONSTANT
            ? ""
            : arena_printf(q->arena, "%s may be %" PRId64 ", and ", q->index_words, needed);
    return reason(q, OBSTACLE_SHORT, NULL, "%snothing says that %s is at least %" PRId64, reach,
                  q->length_words, needed + q->is_strict);
}

static const Reason *why_kept(const Question *q) {
    if (facts_range(q->facts, q->index).min < 0 && is_below(q, q->length))
        return reason(q, OBSTACLE_NEGATIVE, NULL, "%s may be negative", q->index_words);
    const Reason *found = why_reloaded(q);
    found = found ? found : why_by_ranges(q);
    found = found ? found : why_unrelated(q);
    if (found)
        return found;
    if (q->is_strict && facts_find_order(q->facts, q->index, q->length, AS_SIGNED, false)) {
        return reason(q, OBSTACLE_OTHER, NULL, "%s may equal %s", q->index_words, q->length_words);
    }
    return reason(q, OBSTACLE_OTHER, NULL, "nothing says that %s %s %s", q->index_words,
                  sign_of(q->is_strict), q->length_words);
}

const Reason *reason_at_check(Facts *facts, const Check *check, bool remains) {
    Arena *arena = facts->ssa->arena;
    Question q = {
        .facts = facts,
        .arena = arena,
        .check = check,
        .index = ssa_argument(check->test, 0),
        .length = ssa_argument(check->test, 1),
        .is_strict = check->test->op == SSA_IN_BOUNDS,
        .length_words = words_of_length(arena, check),
    };
    q.index_words =
        check->index_source ? words_of_node(arena, check->index_source) : words_of(arena, q.index);
    const Ir *first = ssa_current(check->test)->source;
    if (first != check->node) {
        return on_line(reason(&q, OBSTACLE_NONE, first, "the same check is made"));
    }
    return remains ? why_kept(&q) : why_removed(&q);
}
