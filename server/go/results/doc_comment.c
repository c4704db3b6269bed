#include "go/results/doc_comment.h"

#include <ctype.h>
#include <string.h>

#include "go/syntax/comment.h"
#include "ide/markdown.h"

typedef Array(Text) TextLines;

static size_t indent_of(Text line) {
    size_t size = 0;
    while (size < line.size && (line.data[size] == ' ' || line.data[size] == '\t'))
        size++;
    return size;
}

// Removes the indentation that all lines with text share.
static void unindent(Text *lines, uint32_t count) {
    size_t shared = SIZE_MAX;
    for (uint32_t i = 0; i < count; i++)
        if (lines[i].size && indent_of(lines[i]) < shared)
            shared = indent_of(lines[i]);
    for (uint32_t i = 0; i < count; i++)
        if (lines[i].size)
            lines[i] = text_slice(lines[i], shared, lines[i].size);
}

static TextLines lines_of_comments(Arena *arena, Text comments) {
    Buffer prose = {0};
    go_comment_prose(comments, &prose);
    TextLines lines = {0};
    for (Text rest = text_of(buffer_finish(&prose, arena)); rest.size;)
        arena_push(arena, &lines, text_cut(&rest, '\n'));
    unindent(lines.items, lines.count);
    return lines;
}

// The size of the web address that starts `text`, without the punctuation of its sentence.
size_t doc_url_size(Text text) {
    if (!text_starts_with(text, "https://") && !text_starts_with(text, "http://"))
        return 0;
    size_t size = 0;
    while (
        size < text.size && text.data[size] &&
        (isalnum((unsigned char)text.data[size]) || strchr("-._~:/?#@!$&+,;=%", text.data[size])))
        size++;
    while (strchr(".,:;?!", text.data[size - 1]))
        size--;
    return size;
}

// Splits a line "[label]: address".
static bool is_link_definition(Text line, Text *label, Text *url) {
    if (!text_skip(&line, "["))
        return false;
    *label = text_cut(&line, ']');
    if (!text_skip(&line, ":"))
        return false;
    *url = text_trim(line);
    return url->size && doc_url_size(*url) == url->size;
}

typedef struct Renderer {
    TextLines lines;
    TextLines definitions; // the lines that are link definitions
    uint32_t next;
    Buffer out;
} Renderer;

// As in [Name], [*pkg.Name] and [encoding/json.Decoder].
static bool names_declaration(Text label) {
    text_skip(&label, "*");
    bool has_capital = false;
    for (size_t i = 0; i < label.size; i++) {
        unsigned char byte = (unsigned char)label.data[i];
        if (!isalnum(byte) && byte != '.' && byte != '/' && byte != '_' && byte < 0x80)
            return false;
        has_capital |= isupper(byte) && (i == 0 || label.data[i - 1] == '.');
    }
    return has_capital;
}

static bool render_link(Renderer *renderer, Text label) {
    for (uint32_t i = 0; i < renderer->definitions.count; i++) {
        Text defined = {0};
        Text url = {0};
        if (is_link_definition(renderer->definitions.items[i], &defined, &url) &&
            text_equal(defined, label)) {
            buffer_add_byte(&renderer->out, '[');
            markdown_add_text(&renderer->out, label);
            buffer_printf(&renderer->out, "](%.*s)", TEXT_FORMAT(url));
            return true;
        }
    }
    if (names_declaration(label))
        markdown_add_code(&renderer->out, label);
    return names_declaration(label);
}

// Renders the link that starts `text` and returns its size; 0 if there is none.
static size_t render_any_link(Renderer *renderer, Text text) {
    size_t size = doc_url_size(text);
    if (size) {
        Text url = text_slice(text, 0, size);
        buffer_add_byte(&renderer->out, '[');
        markdown_add_text(&renderer->out, url);
        buffer_printf(&renderer->out, "](%.*s)", TEXT_FORMAT(url));
        return size;
    }
    const char *close = text_skip(&text, "[") ? memchr(text.data, ']', text.size) : NULL;
    if (!close || (close + 1 < text.data + text.size && isalnum((unsigned char)close[1])))
        return 0;
    size = (size_t)(close - text.data);
    return render_link(renderer, text_slice(text, 0, size)) ? size + 2 : 0;
}

static void render_prose(Renderer *renderer, Text line) {
    size_t done = 0;
    for (size_t i = 0; i < line.size; i++) {
        Text rest = text_slice(line, i, line.size);
        bool starts_word = i == 0 || strchr(" \t(\"'", line.data[i - 1]);
        if (!starts_word || i < done || (line.data[i] != '[' && !doc_url_size(rest)))
            continue;
        markdown_add_text(&renderer->out, text_slice(line, done, i));
        done = i + render_any_link(renderer, rest);
    }
    markdown_add_text(&renderer->out, text_slice(line, done, line.size));
}

// Removes a list item's marker, and returns it as Markdown spells it; empty if there is none.
static Text take_marker(Text *line) {
    Text rest = text_trim(*line);
    Text marker = text_of("-");
    if (!text_skip(&rest, "-") && !text_skip(&rest, "*") && !text_skip(&rest, "+") &&
        !text_skip(&rest, "•")) {
        marker = (Text){rest.data, 0};
        while (marker.size < rest.size && isdigit((unsigned char)rest.data[marker.size]))
            marker.size++;
        rest = text_slice(rest, marker.size, rest.size);
        if (!marker.size || (!text_skip(&rest, ".") && !text_skip(&rest, ")")))
            return (Text){0};
        marker.size++;
    }
    if (indent_of(rest) == 0)
        return (Text){0};
    *line = rest;
    return marker;
}

static void render_list(Renderer *renderer, const Text *lines, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        Text line = lines[i];
        Text marker = take_marker(&line);
        if (marker.size)
            buffer_printf(&renderer->out, "%s%.*s", i ? "\n" : "", TEXT_FORMAT(marker));
        if (line.size)
            buffer_add_byte(&renderer->out, ' ');
        render_prose(renderer, text_trim(line));
    }
    buffer_add_byte(&renderer->out, '\n');
}

static void render_code(Renderer *renderer, Text *lines, uint32_t count) {
    unindent(lines, count);
    Buffer code = {0};
    for (uint32_t i = 0; i < count; i++) {
        buffer_add(&code, i ? "\n" : "");
        buffer_add_text(&code, lines[i]);
    }
    markdown_add_block(&renderer->out, "", buffer_text(&code));
    buffer_free(&code);
}

static void render_indented(Renderer *renderer) {
    Text *lines = &renderer->lines.items[renderer->next];
    uint32_t count = 0;
    for (uint32_t i = 0; renderer->next + i < renderer->lines.count; i++) {
        if (lines[i].size && indent_of(lines[i]) == 0)
            break;
        count = lines[i].size ? i + 1 : count;
    }
    renderer->next += count;
    Text first = lines[0];
    if (take_marker(&first).size)
        render_list(renderer, lines, count);
    else
        render_code(renderer, lines, count);
}

static void render_paragraph(Renderer *renderer) {
    Text *lines = &renderer->lines.items[renderer->next];
    uint32_t count = 0;
    while (renderer->next + count < renderer->lines.count && lines[count].size &&
           indent_of(lines[count]) == 0)
        count++;
    renderer->next += count;
    if (count == 1 && text_skip(lines, "# "))
        buffer_add(&renderer->out, "### ");
    for (uint32_t i = 0; i < count; i++) {
        render_prose(renderer, lines[i]);
        buffer_add_byte(&renderer->out, '\n');
    }
}

const char *doc_comment_markdown(Arena *arena, Text comments) {
    Renderer renderer = {.lines = lines_of_comments(arena, comments)};
    for (uint32_t i = 0; i < renderer.lines.count; i++) {
        Text label = {0};
        Text url = {0};
        if (is_link_definition(renderer.lines.items[i], &label, &url)) {
            arena_push(arena, &renderer.definitions, renderer.lines.items[i]);
            renderer.lines.items[i].size = 0;
        }
    }
    while (renderer.next < renderer.lines.count) {
        Text line = renderer.lines.items[renderer.next];
        if (line.size == 0) {
            renderer.next++;
            continue;
        }
        buffer_add(&renderer.out, renderer.out.size ? "\n" : "");
        if (indent_of(line))
            render_indented(&renderer);
        else
            render_paragraph(&renderer);
    }
    const char *markdown =
        renderer.out.size ? text_copy(arena, text_trim(buffer_text(&renderer.out))) : NULL;
    buffer_free(&renderer.out);
    return markdown;
}
