#include "ide/markdown.h"

#include <ctype.h>
#include <string.h>

#include "ide/uri.h"

enum {
    SHORTEST_FENCE = 3
};

// Whether the byte would start a list, a heading's underline or the like.
static bool opens_block(Text text, size_t index) {
    bool after_digit = index > 0 && isdigit((unsigned char)text.data[index - 1]);
    if (!strchr(after_digit ? ".)" : "-+=", text.data[index]))
        return false;
    while (index > 0 && text.data[index - 1] != '\n') {
        char before = text.data[--index];
        if (before != ' ' && !(after_digit && isdigit((unsigned char)before)))
            return false;
    }
    return true;
}

void markdown_add_text(Buffer *markdown, Text text) {
    for (size_t i = 0; i < text.size; i++) {
        char byte = text.data[i];
        if (byte == '\0')
            continue;
        if (strchr("\\`*_[]<>&#|~", byte) || opens_block(text, i))
            buffer_add_byte(markdown, '\\');
        buffer_add_byte(markdown, byte);
    }
}

static size_t longest_backtick_run(Text text) {
    size_t longest = 0;
    size_t run = 0;
    for (size_t i = 0; i < text.size; i++) {
        run = text.data[i] == '`' ? run + 1 : 0;
        longest = run > longest ? run : longest;
    }
    return longest;
}

static void add_backticks(Buffer *markdown, size_t count) {
    for (size_t i = 0; i < count; i++)
        buffer_add_byte(markdown, '`');
}

void markdown_add_code(Buffer *markdown, Text code) {
    if (code.size == 0)
        return;
    size_t inside = longest_backtick_run(code);
    const char *padding = inside > 0 ? " " : "";
    add_backticks(markdown, inside + 1);
    buffer_add(markdown, padding);
    for (size_t i = 0; i < code.size; i++)
        if (code.data[i] == '\n' || code.data[i] == '\0')
            buffer_add_byte(markdown, ' ');
        else if (code.data[i] != '\r')
            buffer_add_byte(markdown, code.data[i]);
    buffer_add(markdown, padding);
    add_backticks(markdown, inside + 1);
}

void markdown_add_block(Buffer *markdown, const char *language, Text code) {
    size_t inside = longest_backtick_run(code);
    size_t fence = inside < SHORTEST_FENCE ? SHORTEST_FENCE : inside + 1;
    add_backticks(markdown, fence);
    buffer_printf(markdown, "%s\n", language ? language : "");
    buffer_add_text(markdown, code);
    if (!text_ends_with(code, "\n"))
        buffer_add_byte(markdown, '\n');
    add_backticks(markdown, fence);
    buffer_add_byte(markdown, '\n');
}

void markdown_add_link(Buffer *markdown, Text label, FilePlace place) {
    buffer_add_byte(markdown, '[');
    markdown_add_text(markdown, label);
    buffer_add(markdown, "](");
    uri_add_path(markdown, place.path);
    buffer_printf(markdown, "#L%u,%u)", place.line, place.column ? place.column : 1);
}

// Copies the code that `start` opens with backticks, and returns what follows it.
static const char *unwrap_code(Buffer *plain, const char *start, bool starts_line) {
    Text fence = {start, strspn(start, "`")};
    const char *code = start + fence.size;
    bool block = starts_line && fence.size >= SHORTEST_FENCE && code[strcspn(code, "`\n")] == '\n';
    if (block)
        code = strchr(code, '\n') + 1;
    const char *end = text_find(text_of(code), fence);
    if (!end) {
        buffer_add_text(plain, fence);
        return start + fence.size;
    }
    Text contents = {code, (size_t)(end - code)};
    buffer_add_text(plain, block ? contents : text_trim(contents));
    end += fence.size;
    return block && *end == '\n' ? end + 1 : end;
}

char *markdown_to_plain(Arena *arena, const char *markdown) {
    Buffer plain = {0};
    const char *next = markdown;
    while (*next) {
        if (*next == '\\' && ispunct((unsigned char)next[1])) {
            buffer_add_byte(&plain, next[1]);
            next += 2;
        } else if (*next == '`') {
            next = unwrap_code(&plain, next, next == markdown || next[-1] == '\n');
        } else if (*next == ']' && next[1] == '(' && strchr(next, ')')) {
            next = strchr(next, ')') + 1;
        } else if (*next == '*' || *next == '[') {
            next++;
        } else {
            buffer_add_byte(&plain, *next++);
        }
    }
    return buffer_finish(&plain, arena);
}
