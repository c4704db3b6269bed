// The parser is given the file's skeleton: the touched items, a neighbour on either side, and the
// headers of the operations around them. It thus meets the items in the state that it would be in
// after reading all that precedes them.

#include "mlir/splice.h"

#include "mlir/parse.h"

enum {
    WIDENINGS = 3 // by one item on either side, before the operation around them is taken
};

Edit edit_combine(Edit first, Edit second) {
    uint32_t middle_end = first.new_end > second.old_end ? first.new_end : second.old_end;
    return (Edit){first.start < second.start ? first.start : second.start,
                  middle_end - first.new_end + first.old_end,
                  middle_end - second.old_end + second.new_end};
}

static uint32_t move_start(Edit edit, uint32_t offset) {
    return offset < edit.old_end ? offset : offset - edit.old_end + edit.new_end;
}

static uint32_t move_end(Edit edit, uint32_t offset) {
    return offset <= edit.start ? offset : offset - edit.old_end + edit.new_end;
}

Span edit_move(Edit edit, Span span) {
    return (Span){move_start(edit, span.start), move_end(edit, span.end)};
}

// The first of the items that ends at or after an offset.
static uint32_t item_from(Run items, uint32_t offset) {
    uint32_t low = 0;
    for (uint32_t high = items.count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (items.items[middle].span.end < offset)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static bool surrounds(const Element *element, Span span) {
    return element->span.start < span.start && span.end < element->span.end;
}

// The child that has a span strictly inside it, or NULL.
static const Element *child_around(const Element *parent, Span span) {
    const Element *child = run_at(parent->children, item_from(parent->children, span.end + 1));
    return child->kind != ELEMENT_NONE && surrounds(child, span) ? child : NULL;
}

// The innermost region around a span that is closed, as all around it are; else the file. `*item`
// is the operation that has the region.
static const Element *holder_of(const Element *file, Span span, const Element **item) {
    const Element *holder = file;
    const Element *last_item = NULL;
    for (const Element *at = file; (at = child_around(at, span)) != NULL;) {
        if (at->unclosed || at->kind == ELEMENT_TOO_DEEP)
            break;
        if (at->kind == ELEMENT_OPERATION)
            last_item = at;
        if (at->kind == ELEMENT_REGION) {
            holder = at;
            *item = last_item;
        }
    }
    return holder;
}

typedef struct Skeleton {
    Edit edit;
    Span kept;  // the neighbours and all between them, in the old text
    Span whole; // the items between the neighbours
    Spans cuts; // in the new text
} Skeleton;

static void cut(Skeleton *skeleton, uint32_t start, uint32_t end) {
    Span span = {move_end(skeleton->edit, start), move_end(skeleton->edit, end)};
    if (start < end)
        array_push(&skeleton->cuts, span);
}

static void cut_siblings(Skeleton *skeleton, const Element *element) {
    Run children = element->children;
    if (children.count == 0 ||
        (element->kind != ELEMENT_FILE && span_holds(skeleton->whole, element->span)))
        return;
    uint32_t first = 0;
    uint32_t end = children.count;
    bool has_items = element->kind == ELEMENT_REGION || element->kind == ELEMENT_FILE;
    if (has_items) {
        // Of a neighbour's own regions nothing is needed.
        bool is_around = element->kind == ELEMENT_FILE || surrounds(element, skeleton->whole);
        first = is_around ? item_from(children, skeleton->kept.start + 1) : end;
        for (end = first;
             end < children.count && children.items[end].span.start < skeleton->kept.end;)
            end++;
        if (first > 0)
            cut(skeleton, element->span.start + (element->kind == ELEMENT_REGION),
                children.items[first - 1].span.end);
    }
    for (uint32_t i = first; i < end; i++)
        cut_siblings(skeleton, &children.items[i]);
    if (end < children.count && end > 0)
        cut(skeleton, children.items[end - 1].span.end,
            children.items[children.count - 1].span.end);
}

static bool is_same(const Element *old, const Element *new, Edit edit) {
    Span span = edit_move(edit, old->span);
    return old->kind == new->kind &&span.start == new->span.start &&span.end == new->span.end &&
           old->unclosed == new->unclosed;
}

// Follows the way to the old holder in the new tree. NULL if anything on it differs.
static const Element *find_again(const Element *old, const Element *new, const Splice *splice) {
    while (old != splice->holder && new) {
        Span span = splice->holder->span;
        Span inside = {span.start + 1, span.end - 1};
        bool has_items = old->kind == ELEMENT_REGION || old->kind == ELEMENT_FILE;
        if (!has_items && old->children.count != new->children.count)
            return NULL;
        old = child_around(old, inside);
        span = edit_move(splice->edit, span);
        new = child_around(new, (Span){span.start + 1, span.end - 1});
        if (!old || (new && !is_same(old, new, splice->edit)))
            return NULL;
    }
    return new;
}

static void keep_comments(MlirProgram *program, Splice *splice, Spans comments) {
    splice->comments = (Spans){0};
    for (uint32_t i = 0; i < comments.count; i++)
        if (span_holds(splice->new_span, comments.items[i]))
            arena_push(&program->arena, &splice->comments, comments.items[i]);
}

static bool try_splice(MlirProgram *program, Text text, Splice *splice) {
    const Element *holder = splice->holder;
    const Element *before = run_at(holder->children, splice->first - 1);
    const Element *after = run_at(holder->children, splice->end);
    bool has_before = before->kind != ELEMENT_NONE;
    bool has_after = after->kind != ELEMENT_NONE;
    uint32_t bracket = holder->kind == ELEMENT_REGION;
    Span old = {has_before ? before->span.end : holder->span.start + bracket,
                has_after ? after->span.start : holder->span.end - bracket};
    splice->old_span = old;
    splice->new_span = (Span){old.start, old.end - splice->edit.old_end + splice->edit.new_end};
    Skeleton skeleton = {
        splice->edit,
        {has_before ? before->span.start : old.start, has_after ? after->span.end : old.end},
        .whole = old};
    cut_siblings(&skeleton, program->file);
    Parsing parsing = {&program->arena, .text = text};
    const Element *file = mlir_parse_excerpt(&parsing, (Span){0, text.size}, skeleton.cuts);
    array_free(&skeleton.cuts);

    const Element *again = file ? find_again(program->file, file, splice) : NULL;
    Run items = again ? again->children : (Run){0};
    if (!again || items.count < (uint32_t)has_before + has_after ||
        (has_before && !is_same(before, run_at(items, 0), splice->edit)) ||
        (has_after && !is_same(after, run_at(items, items.count - 1), splice->edit)))
        return false;
    splice->items = run_slice(items, has_before, items.count - has_after);
    keep_comments(program, splice, parsing.comments);
    return true;
}

// Beyond this, reading the whole file with its kept tree costs no more.
static bool is_small(const MlirProgram *program, const Splice *splice) {
    enum {
        ANY_FILE = 16 << 10
    };
    Run items = run_slice(splice->holder->children, splice->first, splice->end);
    uint32_t first = program_mention_from(program, run_at(items, 0)->span.start);
    uint32_t end = program_mention_from(program, run_at(items, items.count - 1)->span.end);
    return program->text.size < ANY_FILE || end - first <= program->mentions.count / 2;
}

bool mlir_find_splice(MlirProgram *program, Text text, Edit edit, Span reach, Splice *splice) {
    for (;;) {
        const Element *item = NULL;
        *splice = (Splice){edit, .holder = (Element *)holder_of(program->file, reach, &item)};
        Run items = splice->holder->children;
        splice->first = splice->end = item_from(items, reach.start);
        while (splice->end < items.count && items.items[splice->end].span.start <= reach.end)
            splice->end++;
        for (int i = 0; i <= WIDENINGS && is_small(program, splice); i++) {
            if (try_splice(program, text, splice))
                return true;
            splice->first -= splice->first > 0;
            splice->end += splice->end < items.count;
        }
        if (!item)
            return false;
        reach = item->span;
    }
}
