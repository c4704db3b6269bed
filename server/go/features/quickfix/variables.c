// Declares the variable, type or field that a use needs.
#include "go/features/quickfix/quickfix.h"
#include "go/load/workspace.h"
#include "go/refactor/body.h"
#include "go/types/algebra.h"

// The uses of an undeclared name in one declaration.
typedef struct NameUses {
    const Problem *problem;
    Span span; // from the first to the last
    Type *type;
} NameUses;

static bool is_undeclared(const CheckedDecl *checked, const Ast *name) {
    for (uint32_t i = 0; i < checked->errors.count; i++)
        if (checked->errors.items[i].span.start == name->span.start)
            return text_starts_with(text_of(checked->errors.items[i].message), "undefined: ");
    return false;
}

static void note_use(void *context, const Ancestry *name) {
    NameUses *uses = context;
    if (name_with_operand(name) != name || !is_undeclared(uses->problem->checked, name->node))
        return;
    if (uses->span.end == 0)
        uses->span.start = name->node->span.start;
    uses->span.end = name->node->span.end;
    uses->type = uses->type ? uses->type : wanted_type(uses->problem, name);
}

static bool holds(Span outer, Span inner) {
    return outer.start <= inner.start && inner.end <= outer.end;
}

// The statement before which a declaration reaches all the uses; NULL outside a body.
static const Ast *first_statement(const Ancestry *use, Span uses) {
    for (; use; use = use->parent) {
        AstList statements = body_statements(use->node);
        if (statements.count == 0 ||
            !holds((Span){statements.items[0]->span.start, use->node->span.end}, uses))
            continue;
        for (uint32_t i = 0; i < statements.count; i++)
            if (span_holds(statements.items[i]->span, uses.start))
                return statements.items[i];
    }
    return NULL;
}

// Whether it is `name = value`, where `:=` would declare that name and hide no other.
static bool only_assigns(const Ast *statement, uint32_t name) {
    if (statement->kind != AST_ASSIGN || statement->op != OP_ASSIGN || name > statement->anchor)
        return false;
    for (uint32_t i = 0; i < statement->assign.left.count; i++) {
        const Ast *left = statement->assign.left.items[i];
        if (left->kind != AST_NAME || (left->span.start != name && !ast_is_blank(left)))
            return false;
    }
    return true;
}

static bool stands_for_type(const Problem *problem) {
    Cursor cursor = problem_cursor(problem, problem->at);
    return cursor_expectation_of_node(&cursor).needs_type;
}

// A name before a dot is most likely a package's, and nothing tells what else it would be.
static bool is_plain_name(const Ancestry *at) {
    return at->node->kind == AST_NAME && at->parent->node->kind != AST_SELECTOR && !name_call(at);
}

void fix_undeclared_variable(const Problem *problem) {
    if (!is_plain_name(problem->at) || node_is_statement(problem->at) || stands_for_type(problem))
        return;
    Arena *arena = problem->arena;
    GoDecl *decl = problem->checked->decl;
    Name name = problem->at->node->name;
    NameUses uses = {.problem = problem};
    names_each(problem->checked->root, name, note_use, &uses);
    const Ast *statement = first_statement(problem->at, uses.span);
    Remedy *remedy = remedy_new(problem, problem->file);
    const char *text =
        arena_printf(arena, "var %s %s", name,
                     speller_type(&remedy->speller, uses.type ? uses.type : type_any()));
    if (statement)
        remedy_insert_line(remedy, decl, statement->span.start, text);
    else
        remedy_add_declaration(remedy, decl, text);
    const char *title = arena_printf(arena, "Declare variable %s", name);
    if (statement && only_assigns(statement, uses.span.start)) {
        Remedy *brief = remedy_new(problem, problem->file);
        remedy_insert(brief, decl, statement->anchor, ":");
        remedy_offer(problem, title, brief, remedy);
    } else {
        remedy_offer(problem, title, remedy, NULL);
    }
}

static const char *spell_field(const Problem *problem, Remedy *remedy, Name name, Type *type) {
    return arena_printf(problem->arena, "\t%s %s\n", name,
                        speller_type(&remedy->speller, type_for_declaration(type)));
}

// A struct, with the fields that a literal of it names.
void fix_undeclared_type(const Problem *problem) {
    if (!is_plain_name(problem->at) || !stands_for_type(problem))
        return;
    Name name = problem->at->node->name;
    const Ast *parent = problem->at->parent->node;
    AstList elements = parent->kind == AST_COMPOSITE ? parent->composite.elements : (AstList){0};
    Remedy *remedy = remedy_new(problem, problem->file);
    Buffer text = {0};
    buffer_printf(&text, "type %s struct%s", name, elements.count > 0 ? " {\n" : "{");
    for (uint32_t i = 0; i < elements.count; i++) {
        const Ast *pair = elements.items[i];
        if (pair->kind == AST_KEY_VALUE && pair->pair.left->kind == AST_NAME)
            buffer_add(&text, spell_field(problem, remedy, pair->pair.left->name,
                                          problem_type_of(problem, pair->pair.right)));
    }
    buffer_add(&text, "}");
    remedy_add_declaration(remedy, problem->checked->decl, buffer_finish(&text, problem->arena));
    remedy_offer(problem, arena_printf(problem->arena, "Declare type %s", name), remedy, NULL);
}

// The `struct { ... }` that a type is declared as, if that is the user's to edit; else NULL.
static const Ast *struct_syntax(Arena *arena, const Object *name) {
    if (!name->place.decl || !package_is_editable(name->package))
        return NULL;
    const Ancestry *at =
        ancestry_at(arena, go_decl_tree(name->place.decl)->root, name->place.offset);
    const Ast *spec = at && at->parent ? at->parent->node : NULL;
    bool is_struct =
        spec && spec->kind == AST_TYPE_SPEC && spec->type_spec.type->kind == AST_STRUCT_TYPE;
    return is_struct ? spec->type_spec.type : NULL;
}

static void add_field(Remedy *remedy, const GoDecl *decl, const Ast *structure, const char *line) {
    uint32_t brace = structure->span.end - 1;
    const char *text = decl->file->text.data + decl->span.start;
    uint32_t start = brace;
    while (text[start - 1] == ' ' || text[start - 1] == '\t')
        start--;
    remedy_insert(remedy, decl, start,
                  text[start - 1] == '\n' ? line
                                          : arena_printf(remedy->speller.arena, "\n%s", line));
}

void fix_undeclared_field(const Problem *problem) {
    const Ast *name = problem->at->node;
    const Ancestry *use = problem->at->parent;
    bool is_key = use->node->kind == AST_KEY_VALUE;
    if (name->kind != AST_NAME || (!is_key && use->node->kind != AST_SELECTOR) ||
        name_call(problem->at))
        return;
    const Type *owner = problem_type_of(problem, is_key ? use->parent->node : use->node->pair.left);
    owner = owner && owner->kind == TYPE_POINTER ? owner->element : owner;
    const Object *type = owner && owner->kind == TYPE_NAMED ? owner->named.object : NULL;
    const Ast *structure = type ? struct_syntax(problem->arena, type) : NULL;
    if (!structure)
        return;
    Remedy *remedy = remedy_new(problem, type->place.decl->file);
    remedy->reaches_package = true; // a literal without keys lists every field
    Type *wanted =
        is_key ? problem_type_of(problem, use->node->pair.right) : wanted_type(problem, use);
    add_field(remedy, type->place.decl, structure,
              spell_field(problem, remedy, name->name, wanted));
    remedy_offer(problem,
                 arena_printf(problem->arena, "Declare field %s.%s", type->name, name->name),
                 remedy, NULL);
}
