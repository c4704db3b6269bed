// Removes a variable or a label that nothing uses. What the variable's values do is kept.
#include "go/features/quickfix/quickfix.h"

typedef struct EffectSearch {
    const Problem *problem;
    bool is_found;
} EffectSearch;

// Conversions and most built-in functions only give a value.
static bool call_has_effect(const Problem *problem, const Ast *call) {
    const Fact *callee = fact_of(problem->checked, ast_unparen(call->apply.operand));
    if (!callee->object || callee->object->kind != OBJECT_BUILTIN)
        return callee->mode != MODE_TYPE;
    return callee->object->builtin == BUILTIN_COPY || callee->object->builtin == BUILTIN_RECOVER;
}

static bool is_effect(const Problem *problem, const Ast *node) {
    return (node->kind == AST_CALL && call_has_effect(problem, node)) ||
           (node->kind == AST_UNARY && node->op == OP_RECEIVE);
}

static void find_effect(void *context, const Ast *node) {
    EffectSearch *search = context;
    search->is_found |= is_effect(search->problem, node);
    if (node->kind != AST_FUNC_LITERAL)
        ast_each_child(node, find_effect, search);
}

bool node_has_effect(const Problem *problem, const Ast *node) {
    EffectSearch search = {problem, false};
    find_effect(&search, node);
    return search.is_found;
}

typedef struct Removal {
    const Problem *problem;
    const Object *variable;
    Remedy *remedy;
    bool keeps_values; // even those without an effect, which may be the last use of something
} Removal;

static void replace(const Removal *removal, uint32_t start, uint32_t end, const char *text) {
    remedy_replace(removal->remedy, removal->problem->checked->decl, (Span){start, end}, text);
}

static void blank_out(const Removal *removal, const Ast *name) {
    replace(removal, name->span.start, name->span.end, "_");
}

static bool may_drop(const Removal *removal, AstList values) {
    for (uint32_t i = 0; i < values.count; i++)
        if (node_has_effect(removal->problem, values.items[i]))
            return false;
    return !removal->keeps_values;
}

static bool declares_another(const Removal *removal, AstList names) {
    for (uint32_t i = 0; i < names.count; i++) {
        const Fact *fact = fact_of(removal->problem->checked, names.items[i]);
        if (fact->is_definition && fact->object != removal->variable &&
            !ast_is_blank(names.items[i]))
            return true;
    }
    return false;
}

static void remove_from_assignment(const Removal *removal, const Ancestry *name) {
    const Ast *statement = name->parent->node;
    const Ast *around = name->parent->parent->node;
    const Ast *value = statement->assign.right.items[0];
    bool is_alone = statement->assign.left.count == 1;
    if (is_alone && is_effect(removal->problem, ast_unparen(value))) {
        replace(removal, statement->span.start, value->span.start, "");
    } else if (is_alone && around->kind != AST_FOR && may_drop(removal, statement->assign.right)) {
        remedy_remove_statement(removal->remedy, removal->problem->checked->decl, statement);
    } else {
        blank_out(removal, name->node);
        if (statement->op == OP_DEFINE && !declares_another(removal, statement->assign.left))
            replace(removal, statement->anchor, statement->anchor + 1, "");
    }
}

static void remove_from_spec(const Removal *removal, const Ancestry *name) {
    const Ast *spec = name->parent->node;
    const Ast *group = name->parent->parent->node;
    AstList names = spec->value_spec.names;
    uint32_t index = 0;
    while (names.items[index] != name->node)
        index++;
    if (names.count == 1 && may_drop(removal, spec->value_spec.values))
        remedy_remove_statement(removal->remedy, removal->problem->checked->decl,
                                group->list.count == 1 ? group : spec);
    else if (names.count == 1 || spec->value_spec.values.count > 0)
        blank_out(removal, name->node);
    else if (index > 0)
        replace(removal, names.items[index - 1]->span.end, name->node->span.end, "");
    else
        replace(removal, name->node->span.start, names.items[1]->span.start, "");
}

static void remove_from_range(const Removal *removal, const Ancestry *name) {
    const Ast *loop = name->parent->node;
    const Ast *first = loop->range.variables.items[0];
    const Ast *last = loop->range.variables.items[loop->range.variables.count - 1];
    const Ast *other = name->node == first ? last : first;
    if (other == name->node || ast_is_blank(other))
        replace(removal, first->span.start, loop->range.keyword, "");
    else if (name->node == last)
        replace(removal, first->span.end, last->span.end, "");
    else
        blank_out(removal, first);
}

// An unused variable is named only where it is declared or assigned to.
static void remove_mention(void *context, const Ancestry *name) {
    const Removal *removal = context;
    if (fact_of(removal->problem->checked, name->node)->object != removal->variable)
        return;
    if (name->parent->node->kind == AST_ASSIGN)
        remove_from_assignment(removal, name);
    else if (name->parent->node->kind == AST_VALUE_SPEC)
        remove_from_spec(removal, name);
    else if (name->parent->node->kind == AST_RANGE)
        remove_from_range(removal, name);
}

static Remedy *removal_of(const Problem *problem, bool keeps_values) {
    const Ast *name = problem->at->node;
    const Ast *parent = problem->at->parent->node;
    Removal removal = {problem, fact_of(problem->checked, name)->object,
                       remedy_new(problem, problem->file), keeps_values};
    removal.remedy->drops_uses = true;
    if (parent->kind == AST_TYPE_SWITCH)
        replace(&removal, name->span.start, parent->switch_.tag->span.start, "");
    else
        names_each(problem->checked->root, name->name, remove_mention, &removal);
    return removal.remedy;
}

void fix_unused_variable(const Problem *problem) {
    const Ast *name = problem->at->node;
    if (name->kind == AST_NAME)
        remedy_offer(problem, arena_printf(problem->arena, "Remove variable %s", name->name),
                     removal_of(problem, false), removal_of(problem, true));
}

void fix_unused_label(const Problem *problem) {
    const Ast *labeled = problem->at->parent->node;
    if (labeled->kind != AST_LABELED)
        return;
    GoDecl *decl = problem->checked->decl;
    const Ast *name = labeled->pair.left;
    Lexer lexer = {.text = go_decl_text(decl, (Span){0, labeled->span.end}),
                   .offset = name->span.end};
    Ast label = {.span = {name->span.start, lexer_next_code(&lexer).span.end}};
    Remedy *remedy = remedy_new(problem, problem->file);
    remedy_remove_statement(remedy, decl, &label);
    remedy_offer(problem, arena_printf(problem->arena, "Remove label %s", name->name), remedy,
                 NULL);
}
