#include "go/syntax/source.h"

#include <stdatomic.h>
#include <string.h>

#include "base/map.h"
#include "go/syntax/parse.h"
#include "go/syntax/skim.h"
#include "go/syntax/token.h"

static void free_decl(GoDecl *decl) {
    go_decl_drop_tree(decl);
    array_free(&decl->names);
    free(decl);
}

static void free_text(GoFile *file) {
    free((void *)file->text.data);
    lines_free(&file->lines);
    file->guards.is_known = false;
}

// Frees all but the declarations themselves.
static void free_contents(GoFile *file) {
    free_text(file);
    array_free(&file->imports);
    array_free(&file->decls);
}

static void take_text(GoFile *file, Buffer *text) {
    file->text = (Text){text->data ? text->data : memory_allocate(1), text->size};
    *text = (Buffer){0};
}

static void fill(GoFile *file, Buffer *text) {
    take_text(file, text);
    skim_file(file);
}

GoFile *go_file_create(Name path, Buffer *text) {
    GoFile *file = memory_allocate(sizeof *file);
    file->path = path;
    fill(file, text);
    return file;
}

void go_file_free(GoFile *file) {
    for (uint32_t i = 0; i < file->decls.count; i++)
        free_decl(file->decls.items[i]);
    free_contents(file);
    free(file);
}

static Text whole_text(const GoDecl *decl) {
    return text_slice(decl->file->text, decl->span.start, decl->span.end);
}

// The part of a declaration that others can see.
static Text outside_text(const GoDecl *decl) {
    Text text = whole_text(decl);
    return decl->body_start ? text_slice(text, 0, decl->body_start + 1) : text;
}

static bool look_alike(const GoDecl *left, const GoDecl *right) {
    return left->pragmas == right->pragmas && left->body_start == right->body_start &&
           text_equal(outside_text(left), outside_text(right));
}

// The `//go:build` line, which decides whether and how the file is compiled.
static Text build_line(const GoFile *file) {
    Lexer lexer = lexer_for_file(file->text);
    for (Token token = lexer_next(&lexer); token.kind == TOKEN_COMMENT; token = lexer_next(&lexer))
        if (text_starts_with(token_text(file->text, token), "//go:build"))
            return token_text(file->text, token);
    return text_of("");
}

static const void *outside_key(const GoDecl *decl) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): a key that is never followed
    return (const void *)(uintptr_t)(text_hash(outside_text(decl)) | 1);
}

// Sets `kept[i]` to the old declaration that the i-th new one continues, or leaves it NULL.
// Returns whether all continue in their order.
static bool match_decls(const GoFile *old, const GoFile *new, GoDecl **kept) {
    uint32_t first = 0;
    uint32_t old_end = old->decls.count;
    uint32_t new_end = new->decls.count;
    for (; first < old_end && first < new_end &&
           look_alike(old->decls.items[first], new->decls.items[first]);
         first++)
        kept[first] = old->decls.items[first];
    while (first < old_end && first < new_end &&
           look_alike(old->decls.items[old_end - 1], new->decls.items[new_end - 1]))
        kept[--new_end] = old->decls.items[--old_end];

    Map by_text = {0};
    for (uint32_t i = first; i < old_end; i++)
        map_put(&by_text, outside_key(old->decls.items[i]), old->decls.items[i]);
    for (uint32_t i = first; i < new_end; i++) {
        const void *key = outside_key(new->decls.items[i]);
        GoDecl *candidate = map_get(&by_text, key);
        if (candidate && look_alike(candidate, new->decls.items[i])) {
            kept[i] = candidate;
            map_put(&by_text, key, NULL);
        }
    }
    map_free(&by_text);
    return first == old_end && first == new_end;
}

// The text up to the `{` of `type T struct {`; empty for any other declaration.
static Text struct_head(const GoDecl *decl) {
    static const TokenKind head[] = {TOKEN_TYPE, TOKEN_NAME, TOKEN_STRUCT, TOKEN_OPEN_BRACE};
    Lexer lexer = {.text = whole_text(decl)};
    for (size_t i = 0; i < COUNT_OF(head); i++)
        if (lexer_next(&lexer).kind != head[i] || decl->names.count != 1)
            return text_of("");
    return text_slice(lexer.text, 0, lexer.offset);
}

// If all declarations but one continue in their order, and that one is the same struct type with
// other fields, it is kept too, and returned.
static GoDecl *match_struct(const GoFile *old, const GoFile *new, GoDecl **kept) {
    uint32_t count = old->decls.count;
    uint32_t odd = count;
    if (new->decls.count != count)
        return NULL;
    for (uint32_t i = 0; i < count; i++) {
        if (kept[i] == old->decls.items[i])
            continue;
        if (odd < count)
            return NULL;
        odd = i;
    }
    GoDecl *decl = old->decls.items[odd];
    Text head = struct_head(decl);
    if (head.size == 0 || !text_equal(head, struct_head(new->decls.items[odd])) ||
        decl->pragmas != new->decls.items[odd]->pragmas)
        return NULL;
    return kept[odd] = decl;
}

// Gives the old declarations that go on the places of the new ones, and frees the others.
static void carry_over(GoFile *old, GoFile *new, GoDecl **kept) {
    for (uint32_t i = 0, import = 0; i < new->decls.count; i++) {
        GoDecl *fresh = new->decls.items[i];
        GoDecl *decl = kept[i] ? kept[i] : fresh;
        for (; import < new->imports.count &&new->imports.items[import].decl == fresh; import++)
            new->imports.items[import].decl = decl;
        if (!kept[i])
            continue;
        decl->span = fresh->span;
        decl->file = new;
        new->decls.items[i] = decl;
        free_decl(fresh);
    }
    for (uint32_t i = 0; i < old->decls.count; i++)
        if (old->decls.items[i]->file == old)
            free_decl(old->decls.items[i]);
    for (uint32_t i = 0; i < new->decls.count; i++)
        new->decls.items[i]->file = old;
    free_contents(old);
    old->text = new->text;
    old->package_name = new->package_name;
    old->package_name_span = new->package_name_span;
    old->imports = new->imports;
    old->decls = new->decls;
    old->is_irregular = new->is_irregular;
}

static bool have_same_heading(const GoFile *left, const GoFile *right) {
    return left->package_name == right->package_name &&
           text_equal(build_line(left), build_line(right));
}

// The function that holds all of the change between its braces, if they still match; else NULL.
static GoDecl *edited_function(const GoFile *file, Text text) {
    Text old = file->text;
    uint32_t start = (uint32_t)text_common_start(old, text);
    GoDecl *decl = file->is_irregular ? NULL : go_file_decl_at(file, start);
    if (!decl || !decl->body_start || start <= decl->span.start + decl->body_start ||
        start >= decl->span.end)
        return NULL;
    Text rest = text_slice(old, decl->span.end - 1, old.size);
    if (text.size < start + rest.size)
        return NULL;
    Span braces = {decl->span.start + decl->body_start, (uint32_t)(text.size - rest.size) + 1};
    bool is_alone = text_equal(text_slice(text, braces.end - 1, text.size), rest);
    return is_alone && skim_finds_body(text, braces) ? decl : NULL;
}

static void replace_body(GoDecl *decl, Buffer *text, const GoFileObserver *observer) {
    GoFile *file = decl->file;
    if (observer && observer->body_changes)
        observer->body_changes(observer->context, decl);
    go_decl_drop_tree(decl);
    uint32_t growth = (uint32_t)text->size - (uint32_t)file->text.size; // may wrap
    for (uint32_t i = file->decls.count - 1; file->decls.items[i] != decl; i--) {
        file->decls.items[i]->span.start += growth;
        file->decls.items[i]->span.end += growth;
    }
    decl->span.end += growth;
    free_text(file);
    take_text(file, text);
}

GoDecl *go_file_update(GoFile *file, Buffer *text, const GoFileObserver *observer) {
    GoDecl *edited = edited_function(file, buffer_text(text));
    if (edited) {
        replace_body(edited, text, observer);
        return NULL;
    }
    GoFile new = {0};
    fill(&new, text);
    GoDecl **kept = memory_allocate((new.decls.count + 1) * sizeof *kept);
    bool all_continue = match_decls(file, &new, kept);
    bool has_same_heading = have_same_heading(file, &new);
    GoDecl *structure = has_same_heading && !all_continue ? match_struct(file, &new, kept) : NULL;
    bool only_insides = has_same_heading && (all_continue || structure);
    if (!only_insides && observer && observer->declarations_change)
        observer->declarations_change(observer->context, file);
    for (uint32_t i = 0; i < new.decls.count; i++) {
        if (!kept[i] || text_equal(whole_text(kept[i]), whole_text(new.decls.items[i])))
            continue;
        if (only_insides && kept[i] != structure && observer && observer->body_changes)
            observer->body_changes(observer->context, kept[i]);
        go_decl_drop_tree(kept[i]);
    }
    carry_over(file, &new, kept);
    free((void *)kept);
    return structure;
}

const Lines *go_file_lines(GoFile *file) {
    if (!file->lines.starts.count)
        file->lines = lines_index(file->text);
    return &file->lines;
}

GoDecl *go_file_decl_at(const GoFile *file, uint32_t offset) {
    uint32_t low = 0;
    for (uint32_t high = file->decls.count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (file->decls.items[middle]->span.start <= offset)
            low = middle + 1;
        else
            high = middle;
    }
    return low && offset <= file->decls.items[low - 1]->span.end ? file->decls.items[low - 1]
                                                                 : NULL;
}

static void free_tree(GoTree *tree) {
    arena_free(&tree->arena);
    free(tree);
}

const GoTree *go_decl_tree(GoDecl *decl) {
    GoTree *known = decl->tree;
    if (known)
        return known;
    GoTree *tree = memory_allocate(sizeof *tree);
    *tree = parse_declaration(whole_text(decl));
    if (atomic_compare_exchange_strong(&decl->tree, &known, tree))
        return tree;
    free_tree(tree);
    return known;
}

GoTree go_decl_parse_signature(const GoDecl *decl) {
    Text text = whole_text(decl);
    return parse_declaration(decl->body_start ? text_slice(text, 0, decl->body_start) : text);
}

void go_decl_drop_tree(GoDecl *decl) {
    if (decl->tree)
        free_tree(atomic_exchange(&decl->tree, NULL));
}

Text go_decl_text(const GoDecl *decl, Span relative) {
    return text_slice(whole_text(decl), relative.start, relative.end);
}
