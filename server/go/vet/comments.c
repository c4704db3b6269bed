// Build constraints and `//go:` directives that the go command would ignore or misread.
#include <ctype.h>
#include <utf8proc.h>

#include "go/load/constraint.h"
#include "go/syntax/token.h"
#include "go/vet/analyzers.h"

enum {
    COMPARED_TAGS_LIMIT = 10 // two constraints are compared on every choice of their tags
};

// A line that starts with `//`: a comment, or a line inside a block comment.
typedef struct Line {
    Text text;
    bool is_in_block;
    bool is_in_header;   // before any code
    bool precedes_blank; // in the header, before an empty line, and after no block comment
} Line;

typedef Array(Line) LineList;

static Span span_of(const VetRun *run, Text part) {
    uint32_t start = (uint32_t)(part.data - run->text.data);
    return (Span){start, start + (uint32_t)part.size};
}

static bool is_go(const VetRun *run) {
    return text_ends_with(text_of(run->path), ".go") || run->file;
}

static void add_lines(VetRun *run, LineList *lines, Text comment, bool is_in_header) {
    bool is_block = text_starts_with(comment, "/*");
    while (comment.size > 0) {
        Text text = text_cut(&comment, '\n');
        text.size -= text_ends_with(text, "\r");
        if (text_starts_with(text, "//"))
            arena_push(&run->scratch, lines, ((Line){text, is_block, is_in_header, false}));
    }
}

static bool has_blank_line(Text gap) {
    text_cut(&gap, '\n');
    return text_find(gap, text_of("\n"));
}

// Those of the header, and the others that start before `limit`. Of a file that is not Go, only
// the header can be read.
static LineList read_lines(VetRun *run, size_t limit) {
    LineList lines = {0};
    Lexer lexer = lexer_for_file(run->text);
    bool is_in_header = true;
    bool follows_block = false;
    uint32_t settled = 0;
    for (uint32_t end = 0; is_in_header || (is_go(run) && lexer.offset < limit);
         end = lexer.offset) {
        Token token = lexer_next(&lexer);
        if (is_in_header && !follows_block &&
            has_blank_line(text_slice(run->text, end, token.span.start)))
            while (settled < lines.count)
                lines.items[settled++].precedes_blank = true;
        if (token.kind == TOKEN_END)
            break;
        is_in_header &= token.kind == TOKEN_COMMENT;
        Text text = token_text(run->text, token);
        follows_block |= text_starts_with(text, "/*");
        if (token.kind == TOKEN_COMMENT)
            add_lines(run, &lines, text, is_in_header);
    }
    return lines;
}

// The end of the last occurrence, or 0.
static size_t find_last(Text text, const char *word) {
    size_t end = 0;
    for (const char *at; (at = text_find(text_slice(text, end, text.size), text_of(word)));)
        end = (size_t)(at - text.data) + strlen(word);
    return end;
}

// Removes `//` and a word from the front of a line, if a blank or the end follows them.
static bool skip_marker(Text *line, const char *word) {
    Text rest = text_trim(text_slice(*line, strlen("//"), line->size));
    if (!text_skip(&rest, word) || (rest.size > 0 && !isspace((uint8_t)rest.data[0])))
        return false;
    *line = text_trim(rest);
    return true;
}

// The constraints of one file.
typedef struct Constraints {
    VetRun *run;
    Text modern;    // the //go:build line
    Text first_old; // the first // +build line
    Buffer old;     // all of those
    Array(Name) tags;
    bool is_faulty;
} Constraints;

static void refuse(Constraints *all, Text line, const char *message) {
    vet_report_in_file(all->run, span_of(all->run, line), "%s", message);
    all->is_faulty = true;
}

static bool is_number(Text text) {
    for (size_t i = 0; i < text.size; i++)
        if (!isdigit((uint8_t)text.data[i]))
            return false;
    return text.size > 0;
}

static bool is_misspelt_version(Text tag) {
    if (text_skip(&tag, "go1"))
        return tag.size > 0 && !(text_skip(&tag, ".") && is_number(tag));
    return (text_skip(&tag, "go.") || text_skip(&tag, "g1.") || text_skip(&tag, "go")) &&
           is_number(tag);
}

static bool is_tag_byte(char byte) {
    return isalnum((uint8_t)byte) || byte == '_' || byte == '.' || (uint8_t)byte >= 0x80;
}

static void note_tag(Constraints *all, Text line, Text tag) {
    if (is_misspelt_version(tag))
        vet_report_in_file(all->run, span_of(all->run, line),
                           "%.*s is the tag of no Go version: those read go1.N", TEXT_FORMAT(tag));
    Name name = name_intern(tag);
    for (uint32_t i = 0; i < all->tags.count; i++)
        if (all->tags.items[i] == name)
            return;
    if (all->tags.count <= COMPARED_TAGS_LIMIT)
        arena_push(&all->run->scratch, &all->tags, name);
}

static void note_tags(Constraints *all, Text line, Text expression) {
    for (size_t start = 0, end = 0; start < expression.size; start = ++end) {
        while (end < expression.size && is_tag_byte(expression.data[end]))
            end++;
        if (end > start)
            note_tag(all, line, text_slice(expression, start, end));
    }
}

static void check_modern(Constraints *all, Line line, Text expression) {
    if (!text_starts_with(line.text, "//go:build")) {
        if (text_find(line.text, text_of("//go:build")))
            refuse(all, line.text, "no space may stand between // and go:build");
    } else if (!line.is_in_header || line.is_in_block) {
        refuse(all, line.text, "//go:build counts only as a line comment above the package clause");
    } else if (all->modern.size > 0) {
        refuse(all, line.text, "a file can have only one //go:build line");
    } else {
        all->modern = line.text;
        if (constraint_of(&(Map){0}, line.text).applies == APPLIES_MALFORMED)
            refuse(all, line.text, "this is no expression of tags, !, &&, || and parentheses");
        else
            note_tags(all, line.text, expression);
    }
}

static bool is_old_expression(Text expression) {
    for (size_t i = 0; i < expression.size; i++) {
        char byte = expression.data[i];
        bool starts_term = i == 0 || strchr(" \t,", expression.data[i - 1]);
        if (!is_tag_byte(byte) && !isspace((uint8_t)byte) && byte != ',' &&
            !(byte == '!' && starts_term))
            return false;
    }
    return true;
}

static void check_old(Constraints *all, Line line, Text expression) {
    if (!line.precedes_blank)
        refuse(all, line.text, "+build counts only at the top of a file, before an empty line");
    else if (!is_old_expression(expression))
        refuse(all, line.text, "a +build line holds tags, each with at most one ! before it");
    else if (!all->is_faulty)
        note_tags(all, line.text, expression);
    if (all->first_old.size == 0)
        all->first_old = line.text;
    buffer_add(&all->old, "// +build ");
    for (size_t i = 0; i < expression.size; i++)
        buffer_add_byte(&all->old, (char)(expression.data[i] == '\t' ? ' ' : expression.data[i]));
    buffer_add(&all->old, expression.size > 0 ? "\n\n" : "ignore\n\n");
}

static bool forms_agree(const Constraints *all) {
    bool agree = true;
    Map chosen = {0};
    for (uint32_t choice = 0; agree && choice < 1U << all->tags.count; choice++) {
        for (uint32_t i = 0; i < all->tags.count; i++)
            map_put(&chosen, all->tags.items[i], choice >> i & 1 ? &chosen : NULL);
        agree = constraint_of(&chosen, all->modern).applies ==
                constraint_of(&chosen, buffer_text(&all->old)).applies;
    }
    map_free(&chosen);
    return agree;
}

void vet_buildtag(VetRun *run) {
    size_t last_old = find_last(run->text, "+build");
    size_t last_modern = find_last(run->text, "//go:build");
    if (last_old == 0 && last_modern == 0)
        return;
    Constraints all = {.run = run};
    LineList lines = read_lines(run, last_old > last_modern ? last_old : last_modern);
    for (uint32_t i = 0; i < lines.count; i++) {
        Line line = lines.items[i];
        Text expression = line.text;
        if (skip_marker(&expression, "go:build"))
            check_modern(&all, line, expression);
        else if (skip_marker(&expression, "+build"))
            check_old(&all, line, expression);
        else if (line.precedes_blank && text_find(line.text, text_of("+build")))
            vet_report_in_file(run, span_of(run, line.text),
                               "this mentions +build, but is no constraint");
    }
    if (!all.is_faulty && all.modern.size > 0 && all.first_old.size > 0 &&
        all.tags.count <= COMPARED_TAGS_LIMIT && !forms_agree(&all))
        refuse(&all, all.first_old, "the +build lines say something else than //go:build");
    buffer_free(&all.old);
}

// The character that ends a directive's verb if it only looks like a space, else 0.
static int32_t odd_space_in(Text directive) {
    while (directive.size > 0) {
        int32_t character = text_take_character(&directive);
        if (character < 0x80 && strchr(" \t\r\n", character))
            return 0;
        utf8proc_category_t category = utf8proc_category(character);
        if ((category >= UTF8PROC_CATEGORY_ZS && category <= UTF8PROC_CATEGORY_ZP) ||
            character == '\v' || character == '\f' || character == 0x85)
            return character;
    }
    return 0;
}

// The end of the last directive that needs a closer look, or 0.
static size_t find_last_suspect(Text text) {
    size_t last = 0;
    for (Text rest = text; rest.size > 0;) {
        const char *at = text_find(rest, text_of("//go:"));
        if (!at)
            break;
        rest = text_slice(text, (size_t)(at - text.data), text.size);
        Text line = text_cut(&rest, '\n');
        if (text_starts_with(line, "//go:debug") || odd_space_in(line))
            last = (size_t)(line.data - text.data) + line.size;
    }
    return last;
}

static bool is_program_or_test(const VetRun *run) {
    Lexer lexer = lexer_for_file(run->text);
    lexer_next_code(&lexer);
    return text_is(token_text(run->text, lexer_next_code(&lexer)), "main") ||
           text_ends_with(text_of(run->path), "_test.go");
}

void vet_directive(VetRun *run) {
    size_t last = find_last_suspect(run->text);
    LineList lines = last > 0 ? read_lines(run, last) : (LineList){0};
    for (uint32_t i = 0; i < lines.count; i++) {
        Line line = lines.items[i];
        Span span = span_of(run, line.text);
        if (line.is_in_block || !text_starts_with(line.text, "//go:"))
            continue;
        int32_t space = odd_space_in(line.text);
        if (space)
            vet_report_in_file(run, span, "U+%04X is no space that can end a directive's name",
                               (unsigned)space);
        else if (!skip_marker(&line.text, "go:debug"))
            continue;
        else if (!is_go(run) || !is_program_or_test(run))
            vet_report_in_file(run, span, "//go:debug counts only in package main and in tests");
        else if (!line.is_in_header)
            vet_report_in_file(run, span, "//go:debug counts only above the package clause");
    }
}
