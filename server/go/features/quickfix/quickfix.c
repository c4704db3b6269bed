// Finds the errors on the lines that are asked about, and has the remedies for their kinds written.
// The fixes of a few characters are here too.
#include "go/features/quickfix/quickfix.h"

#include "go/features/providers.h"
#include "go/refactor/imports.h"
#include "go/syntax/positions.h"
#include "go/types/algebra.h"
#include "ide/edit.h"

enum {
    MOST_PROBLEMS = 12 // each of their fixes may need a trial
};

static void offer_replacement(const Problem *problem, const char *title, Span span,
                              const char *text) {
    Remedy *remedy = remedy_new(problem, problem->file);
    remedy_replace(remedy, problem->checked->decl, span, text);
    remedy_offer(problem, title, remedy, NULL);
}

static void fix_needless_declaration(const Problem *problem) {
    const Ast *node = problem->at->node;
    if (node->kind == AST_ASSIGN)
        offer_replacement(problem, "Assign with =", (Span){node->anchor, node->anchor + 2}, "=");
}

// The message ends in the name that differs only in case.
static void fix_spelling(const Problem *problem) {
    Text last_word = text_of(strrchr(problem->error.message, ' ') + 1);
    const char *name = text_copy(problem->arena, text_cut(&last_word, ')'));
    if (problem->at->node->kind == AST_NAME)
        offer_replacement(problem, arena_printf(problem->arena, "Change to %s", name),
                          problem->at->node->span, name);
}

static bool is_text(Type *type) {
    const Type *slice = type_underlying(type);
    return type_is(type, CLASS_STRING) ||
           (slice->kind == TYPE_SLICE && type_is(slice->element, CLASS_INTEGER));
}

// Go also converts a number to a string, and a slice to an array, which is seldom what is meant.
static bool converts_plainly(Type *have, Type *want) {
    return !type_is_untyped(have) && type_convertible(have, want, NULL) &&
           ((type_is(have, CLASS_NUMERIC) && type_is(want, CLASS_NUMERIC)) ||
            (is_text(have) && is_text(want)) ||
            type_identical(type_underlying(have), type_underlying(want)));
}

static void fix_mismatch(const Problem *problem) {
    const Ast *node = problem->at->node;
    const GoDecl *decl = problem->checked->decl;
    Type *have = problem_type_of(problem, node);
    Type *want = wanted_type(problem, problem->at);
    if (!have || !want || have->kind == TYPE_TUPLE)
        return;
    bool has_address =
        node->kind == AST_COMPOSITE || fact_of(problem->checked, node)->mode == MODE_VARIABLE;
    Remedy *remedy = remedy_new(problem, problem->file);
    if (has_address && type_assignable(type_pointer(problem->arena, have), want, NULL)) {
        remedy_insert(remedy, decl, node->span.start, "&");
        remedy_offer(problem, "Take the address", remedy, NULL);
    } else if (have->kind == TYPE_POINTER && type_assignable(have->element, want, NULL)) {
        bool is_address = node->kind == AST_UNARY && node->op == OP_AND;
        remedy_replace(remedy, decl, (Span){node->span.start, node->span.start + is_address},
                       is_address ? "" : "*");
        remedy_offer(problem, "Use the value that is pointed to", remedy, NULL);
    } else if (converts_plainly(have, want)) {
        const char *type = speller_type(&remedy->speller, want);
        remedy_insert(remedy, decl, node->span.start, arena_printf(problem->arena, "%s(", type));
        remedy_insert(remedy, decl, node->span.end, ")");
        remedy_offer(problem, arena_printf(problem->arena, "Convert to %s", type), remedy, NULL);
    }
}

// A blank import breaks nothing, and so needs no trial.
static void offer_blank_import(const Problem *problem, const char *path) {
    Arena *arena = problem->arena;
    TextEdit edit = go_import_edit(arena, problem->file, name_of(path));
    const char *literal = strstr(edit.text, arena_printf(arena, "\"%s\"", path));
    CodeAction action = {.title = arena_printf(arena, "Add import _ \"%s\"", path),
                         .kind = ACTION_QUICK_FIX,
                         .preferred = true};
    workspace_edit_add(
        arena, &action.edit, problem->file->path, edit.span,
        arena_printf(arena, "%.*s_ %s", (int)(literal - edit.text), edit.text, literal));
    arena_push(arena, problem->actions, action);
}

// By words of the error's message. The likelier fix comes first.
static const struct {
    const char *words;
    void (*fix)(const Problem *problem);
} fixes[] = {
    {", but does have ", fix_spelling},
    {"undefined: ", fix_undeclared_function},
    {"undefined: ", fix_undeclared_variable},
    {"undefined: ", fix_undeclared_type},
    {" has no field or method ", fix_undeclared_method},
    {" has no field or method ", fix_undeclared_field},
    {"unknown field ", fix_undeclared_field},
    {"cannot use ", fix_mismatch},
    {" method ", fix_missing_methods},
    {"(ambiguous selector ", fix_missing_methods},
    {"not enough return values", fix_result_count},
    {"too many return values", fix_result_count},
    {"missing return", fix_missing_return},
    {"declared and not used", fix_unused_variable},
    {"defined and not used", fix_unused_label},
    {"no new variables", fix_needless_declaration},
};

static const Ancestry *node_of_error(Arena *arena, const CheckedDecl *checked, Span error) {
    uint32_t start = checked->decl->span.start;
    const Ancestry *at = ancestry_at(arena, checked->root, error.start - start);
    while (at && at->parent && at->parent->node->kind <= AST_FUNC_TYPE &&
           at->parent->node->span.start == error.start - start &&
           at->parent->node->span.end <= error.end - start)
        at = at->parent;
    return at;
}

static bool starts_longer_name(Name start, Objects objects) {
    for (uint32_t i = 0; i < objects.count; i++) {
        Name name = objects.items[i]->name;
        if (name && name != start && text_starts_with(text_of(name), start))
            return true;
    }
    return false;
}

// A field's name counts as an embedded type until its own type follows.
static bool may_be_field_name(const Ancestry *name) {
    const Ancestry *field = name->parent;
    return field->node->kind == AST_FIELD && field->node->field.names.count == 0 &&
           field->parent->node->kind == AST_STRUCT_TYPE;
}

// Whether the cursor ends a name that is on its way to a field's, a member's, a local's or an
// import's. Some editors want every fix tried after each key, and this one would be of no use.
static bool is_being_typed(const Problem *problem, Span asked) {
    const Ast *name = problem->at->node;
    if (name->kind != AST_NAME || asked.start < problem->error.span.end ||
        fact_of(problem->checked, name)->object || name_call(problem->at))
        return false;
    if (may_be_field_name(problem->at))
        return true;
    if (asked.start > problem->error.span.end)
        return false;
    const Ast *use = name_with_operand(problem->at)->node;
    if (use == name) {
        Cursor cursor = problem_cursor(problem, problem->at);
        return starts_longer_name(name->name, cursor_locals(&cursor)) ||
               starts_longer_name(name->name, file_import_objects(problem->arena, problem->file));
    }
    Type *owner = problem_type_of(problem, use->pair.left);
    Objects members = {0};
    if (owner)
        type_member_candidates(owner, &members);
    bool is_start = starts_longer_name(name->name, members);
    array_free(&members);
    return is_start;
}

static void find_remedies(Problem *problem, Span asked) {
    const char *message = problem->error.message;
    if (strstr(message, "go:embed requires import"))
        offer_blank_import(problem, "embed");
    if (strstr(message, "go:linkname only allowed in Go files that import"))
        offer_blank_import(problem, "unsafe");
    GoDecl *decl = go_file_decl_at(problem->file, problem->error.span.start);
    if (!decl || go_decl_tree(decl)->errors.count > 0)
        return;
    problem->checked = check_decl(decl);
    problem->at = node_of_error(problem->arena, problem->checked, problem->error.span);
    if (!problem->at || !problem->at->parent || is_being_typed(problem, asked))
        return;
    for (size_t i = 0; i < COUNT_OF(fixes); i++)
        if (strstr(message, fixes[i].words))
            fixes[i].fix(problem);
}

static bool shares_line(GoFile *file, Span one, Span other) {
    return go_file_line(file, one.start) <= go_file_line(file, other.end) &&
           go_file_line(file, other.start) <= go_file_line(file, one.end);
}

static void list_fixes(Request *request, Span span, CodeActions *actions) {
    GoFile *file = go_request_file(request);
    if (!file)
        return;
    GoErrors errors = {0};
    check_file(file, request->arena, &errors);
    uint32_t count = 0;
    for (uint32_t i = 0; i < errors.count && count < MOST_PROBLEMS; i++) {
        if (request_stopped(request) || !shares_line(file, span, errors.items[i].span))
            continue;
        count++;
        find_remedies(
            &(Problem){request, request->arena, file, errors.items[i], .actions = actions}, span);
    }
}

const Provider go_quick_fixes_provider = {.everyday = true, .code_actions = list_fixes};
