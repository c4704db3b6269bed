#include "go/toolchain/remark.h"

#include <ctype.h>
#include <limits.h>
#include <string.h>

enum {
    MOST_DIGITS = 9
};

static bool skip_end(Text *text, const char *suffix) {
    if (!text_ends_with(*text, suffix))
        return false;
    text->size -= strlen(suffix);
    return true;
}

// Removes and returns what precedes `separator`, and drops that; takes all if there is none.
static Text cut_at(Text *text, const char *separator) {
    const char *found = text_find(*text, text_of(separator));
    Text head = {text->data, found ? (size_t)(found - text->data) : text->size};
    *text = text_slice(*text, found ? head.size + strlen(separator) : head.size, text->size);
    return head;
}

// -1 if the text starts with no digit.
static int take_number(Text *text) {
    size_t count = 0;
    int number = 0;
    for (; count < text->size && count < MOST_DIGITS && isdigit((unsigned char)text->data[count]);
         count++)
        number = 10 * number + (text->data[count] - '0');
    *text = text_slice(*text, count, text->size);
    return count ? number : -1;
}

bool remark_split(Text line, Text *path, FilePlace *place, Text *message) {
    for (Text rest = line; rest.size;) {
        text_cut(&rest, ':');
        *message = rest;
        int row = take_number(message);
        if (row < 0 || !text_skip(message, ":"))
            continue;
        int column = take_number(message);
        if (!text_skip(message, column < 0 ? " " : ": "))
            continue;
        *path = text_slice(line, 0, line.size - rest.size - 1);
        *place = (FilePlace){.line = (uint32_t)row, .column = column < 0 ? 0 : (uint32_t)column};
        return true;
    }
    return false;
}

static RemarkKind parse_acceptance(Remark *remark, Text rest) {
    remark->subject = cut_at(&rest, " with cost ");
    remark->cost = take_number(&rest);
    remark->message.size -= rest.size;
    return REMARK_CAN_INLINE;
}

static RemarkKind parse_refusal(Remark *remark, Text rest) {
    remark->subject = cut_at(&rest, ": ");
    if (text_find(remark->subject, text_of(" into ")) || text_starts_with(remark->subject, "call "))
        return REMARK_INLINING_NOTE;
    if (text_skip(&rest, "function too complex: cost ")) {
        remark->cost = take_number(&rest);
        remark->budget = text_skip(&rest, " exceeds budget ") ? take_number(&rest) : 0;
    } else {
        remark->reason = rest;
    }
    return REMARK_CANNOT_INLINE;
}

static bool is_inlining_note(Text message) {
    static const char *const starts[] = {"devirtualizing ", "partially devirtualizing ", "PGO ",
                                         "hot-"};
    for (size_t i = 0; i < COUNT_OF(starts); i++)
        if (text_starts_with(message, starts[i]))
            return true;
    return text_ends_with(message, "reducing max cost of inlinees");
}

static RemarkKind classify(Remark *remark) {
    Text *subject = &remark->subject;
    if (text_skip(subject, "can inline "))
        return parse_acceptance(remark, *subject);
    if (text_skip(subject, "cannot inline "))
        return parse_refusal(remark, *subject);
    if (text_skip(subject, "inlining call to "))
        return REMARK_INLINED_CALL;
    if (text_starts_with(*subject, "Found Is") && text_ends_with(*subject, "InBounds"))
        return REMARK_BOUNDS_CHECK;
    if (is_inlining_note(*subject))
        return REMARK_INLINING_NOTE;
    if (text_starts_with(*subject, " ") || text_ends_with(*subject, ":"))
        return REMARK_DETAIL;
    if (text_skip(subject, "moved to heap: "))
        return REMARK_MOVED;
    if (text_skip(subject, "leaking param: ") || text_skip(subject, "leaking param content: ")) {
        Text rest = *subject;
        *subject = text_cut(&rest, ' ');
        return REMARK_LEAK;
    }
    if (skip_end(subject, " escapes to heap"))
        return REMARK_ESCAPES;
    if (skip_end(subject, " does not escape"))
        return REMARK_STAYS;
    return text_find(*subject, text_of(" capturing by ")) ? REMARK_DETAIL : REMARK_ESCAPE_NOTE;
}

Remark remark_parse(FilePlace place, Text message) {
    Remark remark = {.place = place, .message = message, .subject = message, .cost = -1};
    remark.kind = classify(&remark);
    return remark;
}

bool remark_is_decision(const Remark *remark) {
    return remark->kind == REMARK_CAN_INLINE || remark->kind == REMARK_CANNOT_INLINE;
}

int remark_costliness(const Remark *remark) {
    return remark->cost < 0 ? INT_MAX : remark->cost;
}

bool remark_is_about_inlining(const Remark *remark) {
    return remark->kind >= REMARK_CAN_INLINE && remark->kind <= REMARK_INLINING_NOTE;
}

Text function_type_arguments(Text name) {
    text_cut(&name, '[');
    while (name.size && !skip_end(&name, "]"))
        name.size--;
    return name;
}

const char *function_plain_name(Arena *arena, Text name) {
    Text arguments = function_type_arguments(name);
    if (!arguments.size)
        return text_copy(arena, name);
    size_t start = (size_t)(arguments.data - name.data);
    Text after = text_slice(name, start + arguments.size + 1, name.size);
    return arena_printf(arena, "%.*s%.*s", (int)start - 1, name.data, TEXT_FORMAT(after));
}

// Removes a word with a number after it, such as ".func2", from the end of a name.
static bool skip_numbered(Text *name, const char *word) {
    Text stem = *name;
    while (stem.size && isdigit((unsigned char)stem.data[stem.size - 1]))
        stem.size--;
    if (stem.size == name->size || !skip_end(&stem, word))
        return false;
    *name = stem;
    return true;
}

FunctionRole function_role(Text name) {
    static const char *const generated[] = {".deferwrap", ".gowrap", "-range", "map.init."};
    for (size_t i = 0; i < COUNT_OF(generated); i++)
        if (skip_numbered(&name, generated[i]))
            return ROLE_GENERATED;
    Text arguments = function_type_arguments(name);
    if (text_is(name, "init") || text_ends_with(name, "-fm") ||
        (arguments.size && !text_starts_with(arguments, "go.shape.")))
        return ROLE_GENERATED;
    while (skip_numbered(&name, "."))
        continue;
    if (skip_numbered(&name, ".func"))
        return ROLE_LITERAL;
    return arguments.size ? ROLE_SHAPE : ROLE_DECLARED;
}
