#include "go/results/guard.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "go/syntax/positions.h"
#include "go/syntax/token.h"

enum {
    LIMIT_DIGITS = 9
};

typedef struct Directive {
    const char *tool;
    const char *word;
    GuardKind kind;
    bool has_limit;
} Directive;

static const Directive directives[] = {
    {"gcassert", "inline", GUARD_INLINE, false},
    {"gcassert", "noescape", GUARD_NO_ESCAPE, false},
    {"gcassert", "bce", GUARD_NO_BOUNDS_CHECK, false},
    {"inlens", "cost", GUARD_COST, true},
    {"inlens", "noalloc", GUARD_NO_ALLOC, false},
    {"inlens", "ignore", GUARD_IGNORE, false},
};

static bool is_word_byte(char byte) {
    return byte == '_' || isalnum((unsigned char)byte);
}

static Text take_word(Text *text) {
    size_t size = 0;
    while (size < text->size && is_word_byte(text->data[size]))
        size++;
    Text word = text_slice(*text, 0, size);
    *text = text_slice(*text, size, text->size);
    return word;
}

// Equal but for case, and for one letter that is added, dropped, changed or swapped with the next.
static bool resembles(Text word, Text model) {
    while (word.size > 0 && model.size > 0 && tolower((unsigned char)*word.data) == *model.data) {
        word = text_slice(word, 1, word.size);
        model = text_slice(model, 1, model.size);
    }
    while (word.size > 0 && model.size > 0 &&
           tolower((unsigned char)word.data[word.size - 1]) == model.data[model.size - 1]) {
        word.size--;
        model.size--;
    }
    if (word.size == 2 && model.size == 2)
        return word.data[0] == model.data[1] && word.data[1] == model.data[0];
    return word.size <= 1 && model.size <= 1;
}

// What a comment calls its tool, and what follows the colon.
typedef struct Mention {
    Text written;
    const char *tool; // the one that it names or misspells; NULL if there is no mention
    Text rest;
} Mention;

// Finds the first "//tool:" or "// tool:". This is quick on text that has none.
static Mention find_mention(Text text) {
    const char *end = text.data + text.size;
    for (const char *colon = text.data; (colon = memchr(colon, ':', (size_t)(end - colon)));
         colon++) {
        const char *start = colon;
        while (start > text.data && isalpha((unsigned char)start[-1]))
            start--;
        Text before = {text.data, (size_t)(start - text.data)};
        Mention mention = {
            {start, (size_t)(colon - start)}, NULL, {colon + 1, (size_t)(end - colon - 1)}};
        bool is_joined = mention.rest.size > 0 && is_word_byte(*mention.rest.data);
        if (start == colon ||
            !(text_ends_with(before, "//") || (is_joined && text_ends_with(before, "// "))))
            continue;
        for (size_t i = 0; i < COUNT_OF(directives); i++) {
            if (resembles(mention.written, text_of(directives[i].tool))) {
                mention.tool = directives[i].tool;
                return mention;
            }
        }
    }
    return (Mention){0};
}

// Reads "<= N", which may be followed by a remark.
static bool take_limit(Text *text, int *limit) {
    *text = text_trim(*text);
    if (!text_skip(text, "<="))
        return false;
    *text = text_trim(*text);
    Text digits = take_word(text);
    *limit = 0;
    for (size_t i = 0; i < digits.size; i++) {
        if (i >= LIMIT_DIGITS || !isdigit((unsigned char)digits.data[i]))
            return false;
        *limit = *limit * 10 + (digits.data[i] - '0');
    }
    return digits.size > 0 && (text->size == 0 || isspace((unsigned char)*text->data));
}

static unsigned exception_named(Text word) {
    if (text_is(word, "errors"))
        return EXCEPT_ERRORS;
    if (text_is(word, "growth"))
        return EXCEPT_GROWTH;
    return text_is(word, "waiting") ? EXCEPT_WAITING : 0;
}

// Reads " except=errors,growth" if something like it follows; other words are a remark.
static bool take_exceptions(Text *text, unsigned *exceptions) {
    Text rest = text_trim(*text);
    Text option = take_word(&rest);
    if (!text_starts_with(rest, "=") && !resembles(option, text_of("except")))
        return true;
    *text = rest;
    if (!text_is(option, "except") || !text_skip(text, "="))
        return false;
    do {
        unsigned exception = exception_named(take_word(text));
        if (exception == 0)
            return false;
        *exceptions |= exception;
    } while (text_skip(text, ","));
    return true;
}

// Reads what follows the directive's word, and returns what is wrong with it, or NULL.
static const char *take_operands(Arena *arena, GuardKind kind, Text *rest, Guard *guard) {
    Text before = *rest;
    if (kind == GUARD_NO_ALLOC && !take_exceptions(rest, &guard->exceptions))
        return "//inlens:noalloc takes only except= with errors, growth or waiting, joined by "
               "commas";
    if (kind == GUARD_NO_ALLOC)
        guard->text = arena_printf(arena, "%s%.*s", guard->text, (int)(before.size - rest->size),
                                   before.data);
    if (kind == GUARD_IGNORE && (text_trim(*rest).size == 0 || text_starts_with(*rest, ",")))
        return "//inlens:ignore needs a reason; write //inlens:ignore REASON";
    return NULL;
}

static const char *known_forms(Arena *arena, const char *tool) {
    Buffer forms = {0};
    for (size_t i = 0; i < COUNT_OF(directives); i++) {
        if (strcmp(directives[i].tool, tool) == 0) {
            buffer_printf(&forms, "%s//%s:%s%s", forms.size > 0 ? " or " : "", tool,
                          directives[i].word, directives[i].has_limit ? " <= N" : "");
        }
    }
    return buffer_finish(&forms, arena);
}

static Guard take_guard(Arena *arena, Mention *mention) {
    Text word = take_word(&mention->rest);
    Guard guard = {.text = arena_printf(arena, "//%.*s:%.*s", TEXT_FORMAT(mention->written),
                                        TEXT_FORMAT(word))};
    for (size_t i = 0; i < COUNT_OF(directives); i++) {
        const Directive *directive = &directives[i];
        if (!text_is(mention->written, directive->tool) || !text_is(word, directive->word))
            continue;
        if (directive->has_limit && !take_limit(&mention->rest, &guard.limit)) {
            guard.fault =
                arena_printf(arena, "%s needs a limit; write %s <= N", guard.text, guard.text);
            return guard;
        }
        if (directive->has_limit)
            guard.text = arena_printf(arena, "%s <= %d", guard.text, guard.limit);
        guard.fault = take_operands(arena, directive->kind, &mention->rest, &guard);
        guard.kind = guard.fault ? GUARD_MALFORMED : directive->kind;
        return guard;
    }
    guard.fault = arena_printf(arena, "unknown directive %s; write %s", guard.text,
                               known_forms(arena, mention->tool));
    return guard;
}

typedef struct Ending {
    uint32_t end;
    uint32_t start;
} Ending;

// The first of the statements that ends at `end` or later; NULL if there is none.
static const Ast *statement_reaching(const Ast *block, uint32_t end) {
    uint32_t low = 0;
    for (uint32_t high = block->list.count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (block->list.items[middle]->span.end < end)
            low = middle + 1;
        else
            high = middle;
    }
    return low < block->list.count ? block->list.items[low] : NULL;
}

// Finds where the widest node starts that ends at a given offset, short of a whole clause.
static void find_start(void *context, const Ast *node) {
    Ending *ending = context;
    if (!node || ending->end <= node->span.start || ending->end > node->span.end)
        return;
    if (node->span.end == ending->end && node->kind != AST_CASE)
        ending->start = node->span.start;
    else if (node->kind == AST_BLOCK)
        find_start(ending, statement_reaching(node, ending->end));
    else
        ast_each_child(node, find_start, ending);
}

// A comment is about the code that ends on its line, or on the line above if a blank line follows
// it. Any other is about what comes next.
static void attach(Guard *guard, GoFile *file, Token previous, Token next) {
    uint32_t line = go_file_line(file, guard->span.start);
    uint32_t previous_line = go_file_line(file, previous.span.end);
    bool is_before_blank = text_trim(lines_text(go_file_lines(file), line + 1)).size == 0;
    bool looks_back = previous_line == line || (previous_line + 1 == line && is_before_blank &&
                                                previous.kind != TOKEN_OPEN_BRACE);
    uint32_t offset = looks_back ? previous.span.start : next.span.start;
    GoDecl *decl = go_file_decl_at(file, offset);
    if (decl && looks_back) {
        Ending ending = {previous.span.end - decl->span.start, offset - decl->span.start};
        find_start(&ending, go_decl_tree(decl)->root);
        offset = decl->span.start + ending.start;
    }
    guard->decl = decl;
    guard->line = go_file_line(file, offset);
    guard->is_on_function =
        decl && decl->kind == DECL_FUNC && guard->line == go_file_line(file, decl->span.start);
}

static void read_comment(Arena *arena, GoFile *file, Lexer after, Token previous, Token comment,
                         Guards *guards) {
    Mention mention = find_mention(token_text(file->text, comment));
    if (!mention.tool)
        return;
    Token next = lexer_next_code(&after);
    do {
        Guard guard = take_guard(arena, &mention);
        guard.span = comment.span;
        attach(&guard, file, previous, next);
        arena_push(arena, guards, guard);
    } while (text_skip(&mention.rest, ","));
}

// From the lexer's place up to the first token that starts at `end` or later.
static Guards read_guards(Arena *arena, GoFile *file, Lexer lexer, uint32_t end) {
    Guards guards = {0};
    Token previous = {0};
    for (Token token = lexer_next(&lexer); token.kind != TOKEN_END && token.span.start < end;
         token = lexer_next(&lexer))
        if (token.kind == TOKEN_COMMENT)
            read_comment(arena, file, lexer, previous, token, &guards);
        else if (token.kind != TOKEN_SEMICOLON && token.kind != TOKEN_COMMA)
            previous = token;
    return guards;
}

bool file_may_have_guards(GoFile *file) {
    if (!file->guards.is_known)
        file->guards.may_exist = find_mention(file->text).tool != NULL;
    file->guards.is_known = true;
    return file->guards.may_exist;
}

Guards guards_of(Arena *arena, GoFile *file) {
    if (!file_may_have_guards(file))
        return (Guards){0};
    return read_guards(arena, file, lexer_for_file(file->text), UINT32_MAX);
}

static int compare_starts(const void *left_decl, const void *right_decl) {
    uint32_t left = (*(GoDecl *const *)left_decl)->span.start;
    uint32_t right = (*(GoDecl *const *)right_decl)->span.start;
    return (left > right) - (left < right);
}

// Those from the start of the declaration before it to the start of the one after it.
static Guards guards_around(Arena *arena, const GoDecl *decl) {
    GoFile *file = decl->file;
    GoDecl **place = bsearch((const void *)&decl, (const void *)file->decls.items,
                             file->decls.count, sizeof *place, compare_starts);
    Lexer lexer = lexer_for_file(file->text);
    if (place > file->decls.items)
        lexer.offset = place[-1]->span.start;
    bool is_last = place == &array_last(&file->decls);
    return read_guards(arena, file, lexer, is_last ? UINT32_MAX : place[1]->span.start);
}

// The start of the run of comments and blank lines that ends at `offset`.
static uint32_t start_of_comments(Text text, uint32_t offset) {
    while (offset > 0) {
        uint32_t start = offset - 1;
        while (start > 0 && text.data[start - 1] != '\n')
            start--;
        Text line = text_trim(text_slice(text, start, offset));
        if (line.size > 0 && !text_starts_with(line, "//"))
            break;
        offset = start;
    }
    return offset;
}

static uint32_t end_of_line(Text text, uint32_t offset) {
    const char *end = memchr(text.data + offset, '\n', text.size - offset);
    return end ? (uint32_t)(end - text.data) + 1 : (uint32_t)text.size;
}

// Every callee is asked this at each keystroke, so it reads only where the guard could stand.
static bool may_have_guard(const GoDecl *decl) {
    Text text = decl->file->text;
    Span span = decl->span;
    Text head =
        text_slice(text, start_of_comments(text, span.start), end_of_line(text, span.start));
    Text tail = text_slice(text, span.end, end_of_line(text, end_of_line(text, span.end)));
    return find_mention(head).tool || find_mention(tail).tool;
}

bool file_has_guard(GoFile *file, GuardKind kind) {
    Arena scratch = {0};
    Guards guards = guards_of(&scratch, file);
    bool is_found = false;
    for (uint32_t i = 0; i < guards.count; i++)
        is_found |= guards.items[i].kind == kind;
    arena_free(&scratch);
    return is_found;
}

bool function_has_guard(Arena *arena, const GoDecl *decl, GuardKind kind) {
    if (!may_have_guard(decl))
        return false;
    Guards guards = guards_around(arena, decl);
    for (uint32_t i = 0; i < guards.count; i++) {
        const Guard *guard = &guards.items[i];
        if (guard->decl == decl && guard->is_on_function && guard->kind == kind)
            return true;
    }
    return false;
}
