// Postfix forms: `items.sort!` becomes a statement or an expression around `items`.
#include "go/features/completion/ranking.h"
#include "go/types/algebra.h"

enum {
    SCORE_POSTFIX = -100, // they follow the members
    ANY = 0,
    SEQUENCE = FAMILY_SLICE | FAMILY_ARRAY,
    NILABLE =
        FAMILY_POINTER | FAMILY_SLICE | FAMILY_MAP | FAMILY_CHAN | FAMILY_FUNC | FAMILY_INTERFACE
};

// What a form needs besides a family.
typedef enum Need {
    NEED_STATEMENT = 1 << 0,
    NEED_VARIABLE = 1 << 1, // the operand is written more than once, or assigned to
    NEED_STRINGS = 1 << 2,
    NEED_ERROR_LAST = 1 << 3,
    NEED_CALL = 1 << 4,
    TAKES_SEVERAL = 1 << 5,
    REPEATED = NEED_STATEMENT | NEED_VARIABLE,
} Need;

// In a snippet, `@` is the operand, `#T` its type and `#K` its key's; `#V` is a name for each of
// its values, `#_` a blank for each but the last, `#E` and `#X` leave because of `err` and of it.
typedef struct Form {
    const char *name;
    const char *detail;
    unsigned families;
    unsigned needs;
    const char *snippet;
    const char *import;
    int version;
} Form;

// Of the forms with one name, the first that applies is offered.
// clang-format off
static const Form forms[] = {
    {"append!", "append and assign", FAMILY_SLICE, REPEATED, .snippet = "@ = append(@, $0)"},
    {"append!", "append", FAMILY_SLICE, .snippet = "append(@, $0)"},
    {"len!", "its length", SEQUENCE | FAMILY_MAP | FAMILY_STRING | FAMILY_CHAN,
     .snippet = "len(@)"},
    {"last!", "its last element", SEQUENCE, NEED_VARIABLE, .snippet = "@[len(@)-1]"},
    {"range!", "loop over indices and elements", SEQUENCE | FAMILY_STRING, NEED_STATEMENT,
     .snippet = "for ${1:i}, ${2:v} := range @ {\n\t$0\n\\}"},
    {"range!", "loop over keys and values", FAMILY_MAP | FAMILY_ITERATOR_2, NEED_STATEMENT,
     .snippet = "for ${1:k}, ${2:v} := range @ {\n\t$0\n\\}"},
    {"range!", "loop over values", FAMILY_CHAN | FAMILY_ITERATOR_1, NEED_STATEMENT,
     .snippet = "for ${1:v} := range @ {\n\t$0\n\\}"},
    {"for!", "loop over indices", SEQUENCE, NEED_STATEMENT,
     .snippet = "for ${1:i} := range @ {\n\t$0\n\\}"},
    {"for!", "loop over keys or values", FAMILY_MAP | FAMILY_CHAN, NEED_STATEMENT,
     .snippet = "for ${1:k} := range @ {\n\t$0\n\\}"},
    {"forr!", "loop over indices and elements", SEQUENCE, NEED_STATEMENT,
     .snippet = "for ${1:i}, ${2:v} := range @ {\n\t$0\n\\}"},
    {"forr!", "loop over keys and values", FAMILY_MAP, NEED_STATEMENT,
     .snippet = "for ${1:k}, ${2:v} := range @ {\n\t$0\n\\}"},
    {"backward!", "loop backwards", SEQUENCE, REPEATED,
     .snippet = "for ${1:i} := len(@) - 1; $1 >= 0; $1-- {\n\t$0\n\\}"},
    {"sort!", "sort in place", FAMILY_SLICE, NEED_STATEMENT,
     "sort.Slice(@, func(i, j int) bool {\n\t$0\n\\})", .import = "sort"},
    {"reverse!", "reverse in place", FAMILY_SLICE, NEED_STATEMENT, "slices.Reverse(@)", "slices", 21},
    {"reverse!", "reverse in place", FAMILY_SLICE, REPEATED,
     .snippet = "for i, j := 0, len(@)-1; i < j; i, j = i+1, j-1 {\n\t@[i], @[j] = @[j], @[i]\n\\}"},
    {"copy!", "copy into a new slice", FAMILY_SLICE, REPEATED,
     .snippet = "${1:copied} := make(#T, len(@))\ncopy($1, @)"},
    {"keys!", "collect its keys", FAMILY_MAP, REPEATED,
     .snippet = "${1:keys} := make([]#K, 0, len(@))\nfor k := range @ {\n\t$1 = append($1, k)\n\\}"},
    {"clear!", "remove all entries", FAMILY_MAP, NEED_STATEMENT, "clear(@)", .version = 21},
    {"clear!", "remove all entries", FAMILY_MAP, REPEATED,
     .snippet = "for k := range @ {\n\tdelete(@, k)\n\\}"},
    {"split!", "split at a separator", FAMILY_STRING, 0, "strings.Split(@, \"$0\")",
     .import = "strings"},
    {"join!", "join with a separator", FAMILY_SLICE, NEED_STRINGS, "strings.Join(@, \"$0\")",
     .import = "strings"},
    {"ifnotnil!", "unless it is nil", NILABLE, NEED_STATEMENT, .snippet = "if @ != nil {\n\t$0\n\\}"},
    {"iferr!", "leave on an error", ANY, NEED_STATEMENT | NEED_ERROR_LAST | NEED_CALL | TAKES_SEVERAL,
     .snippet = "if #_err := @; err != nil {\n\t#E\n\\}"},
    {"iferr!", "leave on an error", ANY, REPEATED | NEED_ERROR_LAST,
     .snippet = "if @ != nil {\n\t#X\n\\}"},
    {"variferr!", "assign, and leave on an error", ANY,
     NEED_STATEMENT | NEED_ERROR_LAST | NEED_CALL | TAKES_SEVERAL,
     .snippet = "#V := @\nif err != nil {\n\t#E\n\\}"},
    {"var!", "assign to new variables", ANY, NEED_STATEMENT | TAKES_SEVERAL, .snippet = "#V := @"},
    {"print!", "print it", ANY, NEED_STATEMENT | TAKES_SEVERAL, "fmt.Println(@)", .import = "fmt"},
};
// clang-format on

typedef struct Subject {
    const Cursor *cursor;
    const char *text; // escaped
    Type *type;
    Types values;
    unsigned offers; // the needs that it meets
} Subject;

static bool ends_in_error(const Subject *subject) {
    return type_identical(array_last(&subject->values), type_error());
}

static Subject subject_of(const Cursor *cursor, const Ast *operand) {
    Arena *arena = cursor->arena;
    const Fact *fact = fact_of(cursor->checked, operand);
    Subject subject = {
        cursor, snippet_escape(arena, text_copy(arena, go_decl_text(cursor->decl, operand->span))),
        .type = fact->type, .offers = TAKES_SEVERAL};
    for (uint32_t i = 0; fact->type->kind == TYPE_TUPLE && i < fact->type->fields.count; i++)
        arena_push(arena, &subject.values, fact->type->fields.items[i]->type);
    if (subject.values.count == 0)
        arena_push(arena, &subject.values, fact->type);
    const Type *core = type_core(fact->type);
    if (cursor_ends_line(cursor) && cursor_starts_statement(cursor, operand->span.start))
        subject.offers |= NEED_STATEMENT;
    subject.offers |=
        (fact->mode == MODE_VARIABLE || fact->mode == MODE_MAP_INDEX) * NEED_VARIABLE |
        (core && core->element && core->element->kind == TYPE_STRING) * NEED_STRINGS |
        ends_in_error(&subject) * NEED_ERROR_LAST | (operand->kind == AST_CALL) * NEED_CALL;
    return subject;
}

static bool applies(const Form *form, const Subject *subject) {
    if (form->needs & ~subject->offers || form->version > subject->cursor->file->language_version)
        return false;
    if (subject->values.count > 1)
        return form->needs & TAKES_SEVERAL;
    return form->families == ANY || type_families(subject->type, form->families);
}

static void add_variables(const Subject *subject, Buffer *out) {
    uint32_t count = subject->values.count - ends_in_error(subject);
    for (uint32_t i = 0; i < count; i++)
        buffer_printf(out, i ? ", ${%u:v%u}" : "${%u:v}", i + 1, i + 1);
    if (ends_in_error(subject))
        buffer_add(out, count ? ", err" : "err");
}

static void add_part(const Subject *subject, Speller *speller, char part, Buffer *out) {
    if (part == 'T' || part == 'K') {
        Type *type = part == 'T' ? subject->type : type_core(subject->type)->key;
        buffer_add(out, snippet_escape(speller->arena, speller_type(speller, type)));
    } else if (part == 'V') {
        add_variables(subject, out);
    } else if (part == '_') {
        for (uint32_t i = 1; i < subject->values.count; i++)
            buffer_add(out, "_, ");
    } else {
        const char *exit =
            error_exit(subject->cursor, speller, part == 'E' ? "err" : subject->text);
        buffer_add(out, exit ? exit : "$0");
    }
}

// The form names its package by the last part of its path, which the file may not.
static void add_import(Speller *speller, Name path) {
    for (uint32_t i = 0; i < speller->file->imports.count; i++) {
        const GoImport *import = &speller->file->imports.items[i];
        if (import->path == path && (!import->alias || import->alias == path))
            return;
    }
    speller->has_failed |= speller->file->package->path == path;
    arena_push(speller->arena, &speller->missing, path);
}

static void add_form(Ranking *ranking, const Form *form, const Subject *subject) {
    const Cursor *cursor = ranking->cursor;
    Speller speller = {.arena = cursor->arena, .file = cursor->file};
    Buffer out = {0};
    for (const char *next = form->snippet; *next; next++)
        if (*next == '@')
            buffer_add(&out, subject->text);
        else if (*next == '#')
            add_part(subject, &speller, *++next, &out);
        else
            buffer_add_byte(&out, *next);
    if (form->import)
        add_import(&speller, name_of(form->import));
    Candidate candidate = {name_of(form->name), .kind = SYMBOL_SNIPPET, .detail = form->detail,
                           .snippet = buffer_finish(&out, cursor->arena), .score = SCORE_POSTFIX};
    Span operand = {cursor->decl->span.start + ranking->operand->span.start, cursor->word.start};
    arena_push(cursor->arena, &candidate.edits, ((TextEdit){operand, ""}));
    speller_add_imports(&speller, &candidate.edits);
    if (!speller.has_failed)
        ranking_add(ranking, candidate);
}

void add_postfix_forms(Ranking *ranking) {
    const Cursor *cursor = ranking->cursor;
    if (!ranking->takes_snippets || ranking->want.needs_type ||
        !cursor_type_of(cursor, ranking->operand) ||
        fact_of(cursor->checked, ranking->operand)->mode < MODE_CONSTANT)
        return;
    Subject subject = subject_of(cursor, ranking->operand);
    for (size_t i = 0; i < COUNT_OF(forms); i++)
        if (match_score(ranking->typed, forms[i].name) >= MATCH_PREFIX &&
            !map_get(&ranking->seen, name_of(forms[i].name)) && applies(&forms[i], &subject))
            add_form(ranking, &forms[i], &subject);
}
