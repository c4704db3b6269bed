#include "go/load/mod_lines.h"

static const char byte_order_mark[] = "\xEF\xBB\xBF";
static const char punctuation[] = "()[]{},";

typedef struct Reader {
    Arena *arena;
    ModLines *file;
    ModWord block; // the verb of the block that is open; empty outside any
} Reader;

static Span span_of(const Reader *reader, Text part) {
    uint32_t start = (uint32_t)(part.data - reader->file->text.data);
    return (Span){start, start + (uint32_t)part.size};
}

static void fail(Reader *reader, Span span, const char *message) {
    Diagnostic error = {span, SEVERITY_ERROR, "syntax", .message = message};
    arena_push(reader->arena, &reader->file->errors, error);
}

static bool is_punctuation(char byte) {
    return byte != '\0' && strchr(punctuation, byte);
}

static size_t plain_size(Text line) {
    size_t size = 1;
    while (!is_punctuation(line.data[0]) && size < line.size && !is_punctuation(line.data[size]) &&
           (uint8_t)line.data[size] > ' ' &&
           !text_starts_with(text_slice(line, size, line.size), "//"))
        size++;
    return size;
}

// Past the line's end if it is not closed.
static size_t quoted_size(Text line) {
    size_t size = 1;
    while (size < line.size && line.data[size] != line.data[0])
        size += line.data[size] == '\\' && line.data[0] == '"' ? 2 : 1;
    return size + 1;
}

static ModWord take_word(Reader *reader, Text *line) {
    bool is_quoted = line->data[0] == '"' || line->data[0] == '`';
    size_t size = is_quoted ? quoted_size(*line) : plain_size(*line);
    bool is_whole = size <= line->size;
    Text written = text_slice(*line, 0, is_whole ? size : line->size);
    *line = text_slice(*line, written.size, line->size);
    ModWord word = {span_of(reader, written), written};
    if (!is_whole)
        fail(reader, word.span, "the string is not closed on its line");
    else if (is_quoted)
        word.text = text_slice(written, 1, size - 1);
    else if (text_find(written, text_of("/*")))
        fail(reader, word.span, "a comment starts with //, and /* does not start one");
    return word;
}

static bool is_sign(ModWord word, const char *sign) {
    return word.span.end - word.span.start == 1 && text_is(word.text, sign);
}

static void classify(Reader *reader, ModLine *line) {
    line->kind = MOD_LINE_DIRECTIVE;
    line->span = (Span){line->words.items[0].span.start, array_last(&line->words).span.end};
    if (line->is_in_block) {
        line->verb = reader->block;
        if (!is_sign(line->words.items[0], ")"))
            return;
        if (line->words.count > 1)
            fail(reader, line->words.items[1].span, "the line must end after `)`");
        *line = (ModLine){MOD_LINE_CLOSING, .span = line->span, .comment = line->comment};
        reader->block = (ModWord){0};
        for (ModLine *last = &array_last(&reader->file->lines); last->kind == MOD_LINE_EMPTY;
             last--)
            last->ends_block = true;
        return;
    }
    line->verb = *line->words.items++;
    line->words.capacity = --line->words.count;
    bool is_empty = line->words.count == 2 && is_sign(line->words.items[1], ")");
    if ((line->words.count == 1 || is_empty) && is_sign(line->words.items[0], "(")) {
        line->kind = MOD_LINE_OPENING;
        line->words.count = 0;
        reader->block = is_empty ? (ModWord){0} : line->verb;
    }
}

static bool is_in_block(const Reader *reader) {
    return reader->block.span.end > 0;
}

static void read_line(Reader *reader, Text rest) {
    ModLine line = {.is_in_block = is_in_block(reader)};
    while ((rest = text_trim(rest)).size > 0 && !text_starts_with(rest, "//")) {
        ModWord word = take_word(reader, &rest);
        arena_push(reader->arena, &line.words, word);
    }
    line.comment = rest;
    if (line.words.count > 0)
        classify(reader, &line);
    arena_push(reader->arena, &reader->file->lines, line);
    if (line.kind == MOD_LINE_OPENING && !is_in_block(reader))
        arena_push(reader->arena, &reader->file->lines, ((ModLine){.kind = MOD_LINE_CLOSING}));
}

ModLines mod_lines_read(Arena *arena, Text text) {
    ModLines file = {.text = text};
    Reader reader = {.arena = arena, .file = &file};
    text_skip(&text, byte_order_mark);
    while (text.size > 0)
        read_line(&reader, text_cut(&text, '\n'));
    if (is_in_block(&reader))
        fail(&reader, reader.block.span, "this block is never closed");
    return file;
}

static void add_word(Buffer *out, const ModLines *file, ModWord word, int before) {
    Text written = text_slice(file->text, word.span.start, word.span.end);
    if (before && !strchr("([{", before) && !is_sign(word, ",") && !is_sign(word, "]"))
        buffer_add_byte(out, ' ');
    buffer_add_text(out, written);
}

static void add_line(Buffer *out, const ModLines *file, const ModLine *line) {
    buffer_add(out, line->is_in_block && !line->ends_block ? "\t" : "");
    size_t start = out->size;
    if (line->kind == MOD_LINE_CLOSING)
        buffer_add(out, ")");
    else if (line->kind != MOD_LINE_EMPTY && !line->is_in_block)
        add_word(out, file, line->verb, '\0');
    for (uint32_t i = 0; i < line->words.count; i++)
        add_word(out, file, line->words.items[i], out->size > start ? out->data[out->size - 1] : 0);
    buffer_add(out, line->kind == MOD_LINE_OPENING ? " (" : "");
    buffer_add(out, out->size > start && line->comment.size > 0 ? " " : "");
    buffer_add_text(out, line->comment);
}

// Outside blocks an empty line follows each directive. Inside, the user's groups stay.
static bool needs_gap(const ModLine *last, const ModLine *line, bool has_gap) {
    if (!last || last->kind == MOD_LINE_OPENING || line->kind == MOD_LINE_CLOSING)
        return false;
    return has_gap || (!line->is_in_block && last->kind != MOD_LINE_EMPTY);
}

Text mod_lines_format(Arena *arena, const ModLines *file) {
    const char *line_end = text_find(file->text, text_of("\r\n")) ? "\r\n" : "\n";
    Buffer out = {0};
    buffer_add(&out, text_starts_with(file->text, byte_order_mark) ? byte_order_mark : "");
    const ModLine *last = NULL;
    bool has_gap = false;
    for (uint32_t i = 0; i < file->lines.count; i++) {
        const ModLine *line = &file->lines.items[i];
        if (line->kind == MOD_LINE_EMPTY && line->comment.size == 0) {
            has_gap = true;
            continue;
        }
        buffer_add(&out, needs_gap(last, line, has_gap) ? line_end : "");
        add_line(&out, file, line);
        buffer_add(&out, line_end);
        last = line;
        has_gap = false;
    }
    size_t size = out.size;
    return (Text){buffer_finish(&out, arena), size};
}
