// Laying machine code out. Instructions keep their order, and wherever the line or the inlined call
// changes, the source stands above them, indented by the depth of inlining.
#include "base/os/path.h"
#include "base/visible.h"
#include "go/binary/purpose.h"
#include "go/profile/instructions.h"
#include "go/profile/symbol.h"
#include "go/results/machine_code.h"

enum {
    INDENT = 2,
    OPERATION_WIDTH = 9,
    NOTE_COLUMN = 40,
    LONGEST_SOURCE = 200, // bytes of a line
};

typedef struct Lister {
    Arena *arena;
    const ListingSource *source;
    ListingRows *rows;
    Map files; // their Lines, by path
    const FunctionCode *code;
    Text prefix; // of the symbols of its package: "example.com/shop."
    CodeWeights weights;
    const Instruction *previous; // the last that had a place
} Lister;

static void add_row(Lister *lister, ListingRow row) {
    row.text = visible_string(lister->arena, row.text, "");
    row.note = row.note ? visible_string(lister->arena, row.note, "") : NULL;
    arena_push(lister->arena, lister->rows, row);
}

static uint32_t own_line(const Lister *lister, FilePlace place) {
    return place.path == lister->source->decl->file->path ? place.line : 0;
}

// With tabs as spaces. Within its own package a symbol needs no path.
static void add_plain(Buffer *buffer, Text text, Text prefix) {
    for (size_t i = 0; i < text.size; i++) {
        bool starts_word = i == 0 || strchr(" \t$:*[]", text.data[i - 1]);
        if (starts_word && prefix.size > 0 && text.size - i > prefix.size &&
            text_equal(text_slice(text, i, i + prefix.size), prefix))
            i += prefix.size;
        buffer_add_text(buffer, text.data[i] == '\t' ? text_of(" ") : text_slice(text, i, i + 1));
    }
}

// Not through the session, which would load the whole package of each inlined function.
static const Lines *lines_of(Lister *lister, Name path) {
    Lines *lines = map_get(&lister->files, path);
    if (lines)
        return lines;
    Buffer contents = {0};
    overlays_read(lister->source->overlays, path, &contents);
    Text text = text_of(buffer_finish(&contents, lister->arena));
    lines = arena_new(lister->arena, Lines);
    *lines = lines_index(text);
    map_put(&lister->files, path, lines);
    return lines;
}

static void add_source_text(Lister *lister, Buffer *buffer, FilePlace place) {
    Text rest = place.path ? text_trim(lines_text(lines_of(lister, place.path), place.line - 1))
                           : text_of("");
    Text line = rest;
    while (rest.size > 0 && line.size - rest.size < LONGEST_SOURCE)
        text_take_character(&rest);
    add_plain(buffer, text_slice(line, 0, line.size - rest.size), text_of(""));
    buffer_add(buffer, rest.size > 0 ? "…" : "");
}

// The line at `place`, which lies in the callee of `call`, or in the function itself.
static void add_source(Lister *lister, const CodeCall *call, FilePlace place, uint32_t line) {
    Buffer text = {0};
    if (!call) {
        buffer_printf(&text, "%5u │ ", place.line);
    } else {
        buffer_printf(&text, "%5s │%*s inlined %s, %s:%u │ ", "", (int)call->depth * INDENT, "",
                      symbol_name_split(call->callee).brief,
                      place.path ? path_base(place.path) : "generated", place.line);
    }
    add_source_text(lister, &text, place);
    add_row(lister,
            (ListingRow){ROW_SOURCE, buffer_finish(&text, lister->arena), NULL, line, place});
}

// Whether the previous instruction lay on that line of that call too.
static bool is_shown(const Lister *lister, const CodeCall *call, FilePlace place) {
    if (!lister->previous)
        return false;
    const CodeCall *shown = lister->previous->call;
    FilePlace shown_place = lister->previous->place;
    for (; shown && shown != call; shown = shown->parent)
        shown_place = shown->place;
    return shown == call && shown_place.path == place.path && shown_place.line == place.line;
}

// Returns whether it added a line; all that are inside it then follow. A line comes again when its
// own code follows that of a call on it.
static bool add_sources(Lister *lister, const CodeCall *call, FilePlace place, uint32_t line,
                        bool is_innermost) {
    bool is_new = call && add_sources(lister, call->parent, call->place, line, false);
    is_new = is_new || !is_shown(lister, call, place) ||
             (is_innermost && lister->previous->call != call);
    if (is_new)
        add_source(lister, call, place, line);
    return is_new;
}

static const char *share_in_words(const Lister *lister, int64_t weight) {
    double share = 100.0 * (double)weight / (double)lister->weights.total;
    if (weight == 0)
        return "";
    return share > 0 && share < 0.1 ? "<0.1%" : arena_printf(lister->arena, "%.1f%%", share);
}

static const char *note_in_words(const Lister *lister, Purpose purpose) {
    Buffer note = {0};
    buffer_add(&note, "; ");
    add_plain(&note, text_of(purpose.words), lister->prefix);
    return buffer_finish(&note, lister->arena);
}

static void add_instruction(Lister *lister, uint32_t index, Purpose purpose) {
    const Instruction *instruction = &lister->code->instructions.items[index];
    if (instruction->place.path) {
        add_sources(lister, instruction->call, instruction->place,
                    own_line(lister, instruction_outer_place(instruction)), true);
        lister->previous = instruction;
    }
    const Instruction *placed = lister->previous ? lister->previous : instruction;
    const int64_t *weights = lister->weights.weights;
    Text operands = text_of(instruction->text);
    Text operation = text_cut(&operands, '\t');
    Buffer text = {0};
    buffer_printf(&text, "%6s %5u  %-*.*s ", share_in_words(lister, weights ? weights[index] : 0),
                  instruction->offset, OPERATION_WIDTH, TEXT_FORMAT(operation));
    add_plain(&text, operands, lister->prefix);
    while (text.data[text.size - 1] == ' ')
        text.data[--text.size] = '\0';
    if (purpose.words)
        buffer_printf(&text, "%*s ", text.size < NOTE_COLUMN ? NOTE_COLUMN - (int)text.size : 0,
                      "");
    add_row(lister, (ListingRow){ROW_INSTRUCTION, buffer_finish(&text, lister->arena),
                                 purpose.words ? note_in_words(lister, purpose) : NULL,
                                 own_line(lister, instruction_outer_place(placed)), placed->place});
}

static void add_remark(Lister *lister, const char *text) {
    add_row(lister, (ListingRow){.kind = ROW_REMARK, .text = text});
}

static void add_counts(Lister *lister, const Purpose *purposes) {
    static const char *const nouns[PURPOSE_COUNT] = {
        [PURPOSE_BOUNDS_CHECK] = "bounds check",
        [PURPOSE_NIL_CHECK] = "nil check",
        [PURPOSE_WRITE_BARRIER] = "write barrier",
        [PURPOSE_ALLOCATION] = "possible allocation",
    };
    uint32_t counts[PURPOSE_COUNT] = {0};
    for (uint32_t i = 0; i < lister->code->instructions.count; i++)
        counts[purposes[i].kind]++;
    Buffer text = {0};
    for (size_t kind = 0; kind < PURPOSE_COUNT; kind++)
        if (nouns[kind] && counts[kind] > 0)
            buffer_printf(&text, "%s%u %s%s", text.size ? ", " : "", counts[kind], nouns[kind],
                          counts[kind] == 1 ? "" : "s");
    if (text.size > 0)
        add_remark(lister, buffer_finish(&text, lister->arena));
}

static const char *fit_in_words(const Lister *lister) {
    const ListingSource *source = lister->source;
    switch (lister->weights.fit) {
    case CODE_UNSAMPLED:
        return "The profile has no samples in this code; inlined copies count in their callers.";
    case CODE_DIFFERS:
        return "No weights: the profile is of other code than this.";
    case CODE_AMBIGUOUS:
        return "No weights: the profile has too few samples here to place them.";
    case CODE_FITS:
        break;
    }
    return arena_printf(lister->arena, "Shares of the profile's %s; a call includes its callee.",
                        source->profile->types.items[source->sample_type].name);
}

static void add_function(Lister *lister) {
    Arena *arena = lister->arena;
    const ListingSource *source = lister->source;
    const FunctionCode *code = lister->code;
    const char *name = machine_code_name(arena, code);
    lister->prefix = (Text){code->symbol, strlen(code->symbol) - strlen(name)};
    const char *heading =
        arena_printf(arena, "%s: %u bytes of code, %u of frame", name, code->size, code->frame);
    add_row(lister, (ListingRow){.kind = ROW_HEADING, .text = heading, .place = code->place});
    const Purpose *purposes = code_purposes(arena, source->assembly, code);
    add_counts(lister, purposes);
    if (source->profile) {
        lister->weights = code_weigh(arena, code, source->decl->file->package->target->arch,
                                     source->profile, source->sample_type);
        add_remark(lister, fit_in_words(lister));
    }
    for (uint32_t i = 0; i < code->instructions.count; i++)
        add_instruction(lister, i, purposes[i]);
}

void machine_code_list(Arena *arena, const ListingSource *source, ListingRows *rows) {
    FunctionCodes codes = machine_code_of(arena, source->assembly, source->decl);
    Lister lister = {.arena = arena, .source = source, .rows = rows, .files.arena = arena};
    if (codes.count == 0)
        add_remark(&lister, machine_code_absence(source->decl));
    for (uint32_t i = 0; i < codes.count; i++) {
        lister.code = codes.items[i];
        lister.previous = NULL;
        if (i > 0)
            add_remark(&lister, "");
        add_function(&lister);
    }
    for (MapEntry *entry = NULL; (entry = map_next(&lister.files, entry));)
        lines_free(entry->value);
}
