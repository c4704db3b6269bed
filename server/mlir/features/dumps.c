// Dumps of `--mlir-print-ir-after-all`: folds by pass, and what each pass changed. Also the way
// from `loc("file":line:column)` to that file.

#include <ctype.h>
#include <string.h>

#include "base/os/path.h"
#include "ide/edit.h"
#include "mlir/features/features.h"

static const char diff_command[] = "inlens.passDiff";

static Operations top_of(const Piece *piece) {
    const Region *body = operation_body(piece->module);
    return body ? array_last(&body->blocks)->operations : (Operations){0};
}

// What was dumped, or NULL.
static const Operation *subject_of(const Piece *piece) {
    Operations top = top_of(piece);
    return top.count ? top.items[0] : NULL;
}

Span mlir_dump_extent(const Piece *piece) {
    Span span = piece->heading;
    Operations top = top_of(piece);
    if (top.count)
        span.end = array_last(&top)->span.end;
    if (piece->aliases.count && array_last(&piece->aliases)->span.end > span.end)
        span.end = array_last(&piece->aliases)->span.end;
    return span;
}

static void folds(Request *request, Folds *result) {
    const MlirProgram *program = mlir_program(request->document);
    for (uint32_t i = 0; i < program->pieces.count; i++) {
        const Piece *piece = program->pieces.items[i];
        if (piece->heading.end && subject_of(piece))
            arena_push(request->arena, result, ((Fold){mlir_dump_extent(piece), FOLD_COMMENT}));
    }
}

static bool are_namesakes(const Operation *left, const Operation *right) {
    if (!left->symbol || !right->symbol)
        return left->name == right->name && !left->symbol && !right->symbol;
    return left->symbol->name == right->symbol->name && left->is_table == right->is_table;
}

static const Operation *find_namesake(const Piece *piece, const Operation *subject) {
    for (uint32_t i = 0; i < piece->operations.count; i++) {
        const Operation *operation = piece->operations.items[i];
        if ((operation->symbol || operation_parent(operation) == piece->module) &&
            are_namesakes(operation, subject))
            return operation;
    }
    return NULL;
}

// An operation's lines as they are compared: without their indentation, and without the numbers of
// values, as one new operation changes all that follow.
typedef struct Listing {
    Array(Text) lines;
    Buffer masked;
} Listing;

static void add_masked(Buffer *masked, Text line) {
    bool in_name = false;
    for (size_t i = 0; i < line.size; i++) {
        unsigned char character = line.data[i];
        bool is_number = in_name && (isdigit(character) || character == '_');
        // The digits of `%arg1` and `%c0` say which it is.
        in_name = character == '%' || is_number;
        if (!is_number)
            buffer_add_byte(masked, (char)character);
    }
    buffer_add_byte(masked, '\n');
}

static Text add_line(Arena *arena, Listing *listing, Text line, size_t indentation) {
    size_t blank = 0;
    while (blank < indentation && blank < line.size && line.data[blank] == ' ')
        blank++;
    line = text_slice(line, blank, line.size - text_ends_with(line, "\r"));
    arena_push(arena, &listing->lines, line);
    return line;
}

// Lists an operation, with those of `newer` in place of its own that they are later states of.
static Listing list(Arena *arena, const MlirProgram *program, const Operation *operation,
                    const Map *newer) {
    Listing listing = {0};
    Span indentation = mlir_indentation(program->text.data, operation->span.start);
    const Piece *piece = program_piece_at(program, operation->span.end);
    Buffer text = {0};
    uint32_t start = operation->span.start;
    for (uint32_t i = 0; newer && i < piece->operations.count; i++) {
        const Operation *inner = piece->operations.items[i];
        const Operation *later = inner->symbol ? map_get(newer, inner->symbol->name) : NULL;
        if (!later || inner->span.start < start || !span_holds(operation->span, inner->span) ||
            !are_namesakes(inner, later))
            continue;
        buffer_add_text(&text, program_text(program, (Span){start, inner->span.start}));
        Text indent =
            program_text(program, mlir_indentation(program->text.data, inner->span.start));
        for (Text rest = program_text(program, later->span); rest.size > 0;) {
            buffer_add_text(&text, text_cut(&rest, '\n'));
            if (rest.size > 0)
                buffer_printf(&text, "\n%.*s", TEXT_FORMAT(indent));
        }
        start = inner->span.end;
    }
    buffer_add_text(&text, program_text(program, (Span){start, operation->span.end}));
    for (Text rest = text_of(buffer_finish(&text, arena)); rest.size > 0;) {
        Text line = text_cut(&rest, '\n');
        add_masked(&listing.masked,
                   text_trim(add_line(arena, &listing, line, indentation.end - indentation.start)));
    }
    return listing;
}

static uint32_t count_lines(Text text) {
    uint32_t count = 0;
    for (size_t i = 0; i < text.size; i++)
        count += text.data[i] == '\n';
    return count;
}

typedef struct Differ {
    Listing sides[2];
    Lines masked[2];
    uint32_t next[2]; // the first line of each side that is not yet accounted for
    Buffer output;
} Differ;

static bool lines_match(const Differ *differ, uint32_t old, uint32_t new) {
    return text_equal(lines_text(&differ->masked[0], old), lines_text(&differ->masked[1], new));
}

// Accounts for the lines before `ends`.
static void add_hunk(Differ *differ, const uint32_t ends[2]) {
    uint32_t *next = differ->next;
    uint32_t last[2] = {ends[0], ends[1]};
    for (; next[0] < last[0] && next[1] < last[1] && lines_match(differ, next[0], next[1]);
         next[0]++)
        next[1]++;
    for (; next[0] < last[0] && next[1] < last[1] && lines_match(differ, last[0] - 1, last[1] - 1);
         last[0]--)
        last[1]--;
    if (next[0] < last[0] || next[1] < last[1])
        buffer_printf(&differ->output, "@@ -%u,%u +%u,%u @@\n", next[0] + 1, last[0] - next[0],
                      next[1] + 1, last[1] - next[1]);
    for (int side = 0; side < 2; side++) {
        for (uint32_t i = next[side]; i < last[side] && i < differ->sides[side].lines.count; i++)
            buffer_printf(&differ->output, "%c%.*s\n", "-+"[side],
                          TEXT_FORMAT(differ->sides[side].lines.items[i]));
        next[side] = ends[side];
    }
}

static const char *difference(Arena *arena, Listing before, Listing after) {
    Text old = buffer_text(&before.masked);
    Differ differ = {{before, after},
                     .masked = {lines_index(old), lines_index(buffer_text(&after.masked))}};
    TextEdits edits = {0};
    edits_between(arena, old, buffer_text(&after.masked), &edits);
    edits_sort(&edits);
    int64_t gained = 0;
    for (uint32_t i = 0; i < edits.count; i++) {
        Span span = edits.items[i].span;
        gained += (int64_t)count_lines(text_of(edits.items[i].text)) -
                  count_lines(text_slice(old, span.start, span.end));
        uint32_t end = lines_position(&differ.masked[0], span.end, ENCODING_UTF8).line + 1;
        bool shares_line =
            i + 1 < edits.count &&
            lines_position(&differ.masked[0], edits.items[i + 1].span.start, ENCODING_UTF8).line <
                end;
        if (!shares_line)
            add_hunk(&differ, (uint32_t[]){end, (uint32_t)(end + gained)});
    }
    for (int side = 0; side < 2; side++) {
        lines_free(&differ.masked[side]);
        buffer_free(&differ.sides[side].masked);
    }
    return buffer_finish(&differ.output, arena);
}

static bool are_equal(const Listing *left, const Listing *right) {
    bool equal = left->lines.count == right->lines.count;
    for (uint32_t i = 0; equal && i < left->lines.count; i++)
        equal = text_equal(text_trim(left->lines.items[i]), text_trim(right->lines.items[i]));
    return equal;
}

// The operation as it last was before a piece. Passes that ran on its functions since then have
// dumped those alone, and they go into `newer` by name.
static const Operation *earlier_state(const MlirProgram *program, const Piece *piece, Map *newer,
                                      const Piece **last) {
    const Operation *subject = subject_of(piece);
    for (uint32_t i = program->pieces.count; subject && i-- > 0;) {
        const Piece *other = program->pieces.items[i];
        const Operation *top = subject_of(other);
        if (!top || other->module->span.start >= piece->module->span.start)
            continue;
        const Operation *found = find_namesake(other, subject);
        bool is_part = !found && subject->is_table && other->is_fragment && top->symbol;
        if (!*last && (found || is_part))
            *last = other;
        if (found)
            return found;
        if (is_part && !map_get(newer, top->symbol->name))
            map_put(newer, top->symbol->name, (void *)top);
    }
    return NULL;
}

static void show_difference(Request *request, Span span, CommandResult *result) {
    const MlirProgram *program = mlir_program(request->document);
    Text line = text_slice(program->text, span.start, program->text.size);
    // A heading ends the piece before its own.
    const Piece *piece = program_piece_at(program, span.start + text_cut(&line, '\n').size + 1);
    Map newer = {.arena = request->arena};
    const Piece *last = NULL;
    const Operation *subject = piece->heading.end ? subject_of(piece) : NULL;
    const Operation *before = subject ? earlier_state(program, piece, &newer, &last) : NULL;
    if (!before) {
        request_fail(request, "there is no earlier dump of what is here");
        return;
    }
    Arena *arena = request->arena;
    Listing old = list(arena, program, before, &newer);
    Listing new = list(arena, program, subject, NULL);
    const char *changes = difference(arena, old, new);
    if (!*changes)
        changes = are_equal(&old, &new) ? "This pass changed nothing.\n"
                                        : "Only the numbers of values differ.\n";
    result->text =
        arena_printf(arena, "--- %.*s\n+++ %.*s\n%s",
                     TEXT_FORMAT(mlir_dump_title(program_text(program, last->heading))),
                     TEXT_FORMAT(mlir_dump_title(program_text(program, piece->heading))), changes);
}

static void lenses(Request *request, Lenses *result) {
    const MlirProgram *program = mlir_program(request->document);
    Map seen = {.arena = request->arena};
    for (uint32_t i = 0; i < program->pieces.count; i++) {
        const Piece *piece = program->pieces.items[i];
        const Operation *top = piece->heading.end ? subject_of(piece) : NULL;
        if (!top)
            continue;
        if (map_get(&seen, top->symbol ? top->symbol->name : top->name))
            arena_push(request->arena, result,
                       ((Lens){piece->heading, "Show what this pass changed", diff_command}));
        map_put(&seen, top->name, &seen);
        for (uint32_t j = 0; j < piece->operations.count; j++)
            if (piece->operations.items[j]->symbol)
                map_put(&seen, piece->operations.items[j]->symbol->name, &seen);
    }
}

// The `"file":line:column` around an offset, inside `loc(...)`.
static Run find_place(Run run, uint32_t offset, bool in_location) {
    for (uint32_t i = 0; i < run.count && run.items[i].span.start <= offset; i++) {
        const Element *element = &run.items[i];
        bool has_column = element_is(run_at(run, i + 3), ":");
        Run place = run_slice(run, i, i + (has_column ? 5 : 3));
        if (in_location && element->kind == ELEMENT_STRING && element_is(run_at(place, 1), ":") &&
            run_at(place, 2)->kind == ELEMENT_NUMBER &&
            offset <= place.items[place.count - 1].span.end)
            return place;
        if (element->children.count && offset < element->span.end)
            return find_place(element->children, offset,
                              in_location || element_is(run_at(run, i - 1), "loc"));
    }
    return (Run){0};
}

// A relative path may start at the dump's folder or at any above it.
static Name find_file(const Document *document, Name written) {
    Name folder = document->untitled ? path_current() : path_directory(document->path);
    for (;; folder = path_directory(folder)) {
        Name path = path_join(folder, written);
        if (file_status(path).kind == FILE_REGULAR)
            return path;
        if (path_directory(folder) == folder)
            return NULL;
    }
}

static uint32_t offset_in(Text text, Run place) {
    uint32_t line = strtoul(element_text(run_at(place, 2)).data, NULL, 10);
    uint32_t column = strtoul(element_text(run_at(place, 4)).data, NULL, 10);
    Lines lines = lines_index(text);
    uint32_t offset =
        lines_offset(&lines, (Position){line - (line > 0), column - (column > 0)}, ENCODING_UTF8);
    lines_free(&lines);
    return offset;
}

static void definition(Request *request, uint32_t offset, Locations *result) {
    Run place = find_place(mlir_program(request->document)->file->children, offset, false);
    Name path = place.count ? find_file(request->document, mlir_symbol_name(place.items)) : NULL;
    if (!path)
        return;
    const Documents *open = mlir_open_documents(request);
    Buffer contents = {0};
    Text text = {0};
    for (uint32_t i = 0; i < open->count; i++)
        text = open->items[i]->path == path ? open->items[i]->text : text;
    if (text.data || file_read(path, &contents)) {
        uint32_t start = offset_in(text.data ? text : buffer_text(&contents), place);
        arena_push(request->arena, result, ((Location){path, {start, start}}));
    }
    buffer_free(&contents);
}

const Provider mlir_dump_provider = {
    .lenses = lenses,
    .commands = (const EditorCommand[]){{diff_command, show_difference}, {0}},
    .definition = definition,
    .folds = folds,
};
