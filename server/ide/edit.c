#include "ide/edit.h"

#include <string.h>

#include "base/lines.h"

// Past this many inserted and deleted lines, comparing costs more than small edits are worth.
enum {
    DISTANCE_LIMIT = 3000
};

typedef struct NumberedEdit {
    TextEdit edit;
    uint32_t number;
} NumberedEdit;

static int compare_edits(const void *left_edit, const void *right_edit) {
    const NumberedEdit *left = left_edit;
    const NumberedEdit *right = right_edit;
    if (left->edit.span.start != right->edit.span.start)
        return left->edit.span.start < right->edit.span.start ? -1 : 1;
    if (left->edit.span.end != right->edit.span.end)
        return left->edit.span.end < right->edit.span.end ? -1 : 1;
    return left->number < right->number ? -1 : 1;
}

void edits_sort(TextEdits *edits) {
    Array(NumberedEdit) numbered = {0};
    for (uint32_t i = 0; i < edits->count; i++)
        array_push(&numbered, ((NumberedEdit){edits->items[i], i}));
    array_sort(&numbered, compare_edits);
    for (uint32_t i = 0; i < numbered.count; i++)
        edits->items[i] = numbered.items[i].edit;
    array_free(&numbered);
}

Text edits_apply(Arena *arena, Text text, TextEdits *edits) {
    edits_sort(edits);
    Buffer edited = {0};
    size_t copied = 0;
    for (uint32_t i = 0; i < edits->count; i++) {
        const TextEdit *edit = &edits->items[i];
        buffer_add_text(&edited, text_slice(text, copied, edit->span.start));
        buffer_add(&edited, edit->text ? edit->text : "");
        copied = edit->span.end;
    }
    buffer_add_text(&edited, text_slice(text, copied, text.size));
    size_t size = edited.size;
    return (Text){buffer_finish(&edited, arena), size};
}

void workspace_edit_add(Arena *arena, WorkspaceEdit *edit, Name path, Span span, const char *text) {
    uint32_t index = edit->count;
    while (index > 0 && edit->items[index - 1].path != path)
        index--;
    if (index == 0) {
        arena_push(arena, edit, ((FileEdit){.path = path}));
        index = edit->count;
    }
    arena_push(arena, &edit->items[index - 1].edits, ((TextEdit){span, text}));
}

typedef struct Comparison {
    Lines before;
    Lines after;
    // Myers's algorithm: rounds[d][i] is how many lines of `before` are consumed by the furthest
    // path with d differences, of which i are deletions.
    Array(int *) rounds;
    Arena scratch;
} Comparison;

static uint32_t line_start(const Lines *lines, int line) {
    return line < (int)lines->starts.count ? lines->starts.items[line] : (uint32_t)lines->text.size;
}

static Text line_range(const Lines *lines, int first, int end) {
    return text_slice(lines->text, line_start(lines, first), line_start(lines, end));
}

// Whether a position inside a line would split a character or a CRLF.
static bool splits(Text text, size_t offset) {
    return offset > 0 && offset < text.size &&
           ((text.data[offset] & 0xC0) == 0x80 || text.data[offset - 1] == '\r');
}

static void add_trimmed(Arena *arena, uint32_t start, Text old, Text fresh, TextEdits *edits) {
    size_t shorter = old.size < fresh.size ? old.size : fresh.size;
    size_t head = text_common_start(old, fresh);
    while (splits(old, head) || splits(fresh, head))
        head--;
    size_t tail = 0;
    while (head + tail < shorter &&
           old.data[old.size - tail - 1] == fresh.data[fresh.size - tail - 1])
        tail++;
    while (tail > 0 && (splits(old, old.size - tail) || splits(fresh, fresh.size - tail)))
        tail--;
    if (head + tail < old.size || head + tail < fresh.size) {
        Span span = {start + (uint32_t)head, start + (uint32_t)(old.size - tail)};
        const char *text = text_copy(arena, text_slice(fresh, head, fresh.size - tail));
        arena_push(arena, edits, ((TextEdit){span, text}));
    }
}

static bool comes_by_insertion(const int *previous, int distance, int deletions) {
    return deletions == 0 ||
           (deletions < distance && previous[deletions - 1] < previous[deletions]);
}

// Fills `rounds` and returns the deletions on the shortest path; -1 past the limit.
static int find_path(Comparison *comparison) {
    int old_count = (int)comparison->before.starts.count;
    int new_count = (int)comparison->after.starts.count;
    const int *previous = NULL;
    for (int distance = 0; distance <= DISTANCE_LIMIT; distance++) {
        int *round = arena_new_array(&comparison->scratch, int, (size_t)distance + 1);
        arena_push(&comparison->scratch, &comparison->rounds, round);
        for (int deletions = 0; deletions <= distance; deletions++) {
            int old = 0;
            if (previous) {
                old = comes_by_insertion(previous, distance, deletions)
                          ? previous[deletions]
                          : previous[deletions - 1] + 1;
            }
            int fresh = old + distance - 2 * deletions;
            while (old < old_count && fresh < new_count &&
                   text_equal(line_range(&comparison->before, old, old + 1),
                              line_range(&comparison->after, fresh, fresh + 1))) {
                old++;
                fresh++;
            }
            round[deletions] = old;
            if (old >= old_count && fresh >= new_count)
                return deletions;
        }
        previous = round;
    }
    return -1;
}

// Lines of `before` that give way to lines of `after`.
typedef struct Hunk {
    int old_first;
    int old_end;
    int new_first;
    int new_end;
} Hunk;

static void add_hunk(Arena *arena, const Comparison *comparison, Hunk hunk, TextEdits *edits) {
    // Where the lines pair off, as after formatting, each gets an edit of its own.
    while (hunk.old_end - hunk.old_first == hunk.new_end - hunk.new_first &&
           hunk.old_end - hunk.old_first > 1) {
        Hunk first = {hunk.old_first, hunk.old_first + 1, hunk.new_first, hunk.new_first + 1};
        add_hunk(arena, comparison, first, edits);
        hunk.old_first++;
        hunk.new_first++;
    }
    add_trimmed(arena, line_start(&comparison->before, hunk.old_first),
                line_range(&comparison->before, hunk.old_first, hunk.old_end),
                line_range(&comparison->after, hunk.new_first, hunk.new_end), edits);
}

static void add_path(Arena *arena, Comparison *comparison, int deletions, TextEdits *edits) {
    Array(Hunk) hunks = {0};
    for (int distance = (int)comparison->rounds.count - 1; distance > 0; distance--) {
        const int *previous = comparison->rounds.items[distance - 1];
        bool inserted = comes_by_insertion(previous, distance, deletions);
        deletions -= !inserted;
        int old = previous[deletions];
        int fresh = old + distance - 1 - 2 * deletions;
        Hunk step = {old, old + !inserted, fresh, fresh + inserted};
        if (hunks.count > 0 && array_last(&hunks).old_first == step.old_end) {
            array_last(&hunks).old_first = step.old_first;
            array_last(&hunks).new_first = step.new_first;
        } else {
            arena_push(&comparison->scratch, &hunks, step);
        }
    }
    while (hunks.count > 0)
        add_hunk(arena, comparison, array_pop(&hunks), edits);
}

void edits_between(Arena *arena, Text before, Text after, TextEdits *edits) {
    Comparison comparison = {.before = lines_index(before), .after = lines_index(after)};
    int deletions = find_path(&comparison);
    if (deletions >= 0) {
        add_path(arena, &comparison, deletions, edits);
    } else {
        Hunk all = {0, (int)comparison.before.starts.count, 0, (int)comparison.after.starts.count};
        add_hunk(arena, &comparison, all, edits);
    }
    lines_free(&comparison.before);
    lines_free(&comparison.after);
    arena_free(&comparison.scratch);
}
