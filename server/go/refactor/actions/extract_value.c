// Gives the selected expression a name, as a variable or a constant, in one place or in all.
#include "go/refactor/actions/table.h"
#include "go/refactor/certain.h"
#include "go/refactor/motion.h"

static bool is_constant(const Draft *draft, const Ast *node) {
    return locals_fact(draft->locals, node)->mode == MODE_CONSTANT;
}

static bool is_communication(const Draft *draft, const Ast *node) {
    const Ast *parent = body_parent(draft->body, node);
    parent = parent->kind == AST_ASSIGN ? body_parent(draft->body, parent) : parent;
    return node->kind == AST_UNARY && node->op == OP_RECEIVE && parent->kind == AST_CASE &&
           node->span.start < parent->case_.colon &&
           body_parent(draft->body, parent)->kind == AST_SELECT;
}

// Whether the node yields a value that its surroundings take as one.
static bool is_value(const Draft *draft, const Ast *node) {
    const Fact *fact = locals_fact(draft->locals, node);
    const Ast *parent = body_parent(draft->body, node);
    if (!parent || node->kind >= AST_ARRAY_TYPE || node->kind == AST_KEY_VALUE ||
        fact->mode < MODE_CONSTANT || !fact->type || fact->is_definition ||
        (node->kind == AST_NAME && !locals_is_reference(draft->locals, node)) ||
        expression_own_type(draft->locals, node)->kind == TYPE_UNTYPED_NIL)
        return false;
    return statement_around(draft->body, node) != node && parent->kind != AST_GO &&
           parent->kind != AST_DEFER && parent->kind != AST_LABELED &&
           !is_communication(draft, node);
}

static const Ast *selected_value(const Draft *draft) {
    const Ast *node = draft->node;
    return node && span_covers(draft->selection, node->span) && is_value(draft, node) ? node : NULL;
}

static bool is_same_leaf(const Draft *draft, const Ast *whole, const Ast *one, const Ast *other) {
    const Local *local = local_of(draft->locals, one);
    Object *objects[] = {locals_fact(draft->locals, one)->object,
                         locals_fact(draft->locals, other)->object};
    if (!has_same_text(draft->body, one, other))
        return false;
    return (local && span_covers(whole->span, local->name->span)) || objects[0] == objects[1] ||
           (objects[0] && objects[1] && object_origin(objects[0]) == object_origin(objects[1]));
}

static bool have_same_tokens(Text one, Text other) {
    Lexer lexers[] = {{.text = one}, {.text = other}};
    for (;;) {
        Token left = lexer_next_code(&lexers[0]);
        if (left.kind != lexer_next_code(&lexers[1]).kind)
            return false;
        if (left.kind == TOKEN_END)
            return true;
    }
}

static bool is_same(const Draft *draft, const Ast *one, const Ast *other) {
    if (one->kind != other->kind || one->op != other->op || !is_value(draft, other))
        return false;
    Nodes left = locals_nodes_in(draft->locals, one->span);
    Nodes right = locals_nodes_in(draft->locals, other->span);
    if (left.count != right.count)
        return false;
    for (uint32_t i = 0; i < left.count; i++) {
        const Ast *node = left.items[i];
        if (node->kind != right.items[i]->kind ||
            (node->kind <= AST_LITERAL && !is_same_leaf(draft, one, node, right.items[i])))
            return false;
    }
    return have_same_tokens(go_decl_text(draft->decl, one->span),
                            go_decl_text(draft->decl, other->span)) &&
           (is_constant(draft, one) || type_identical(locals_fact(draft->locals, one)->type,
                                                      locals_fact(draft->locals, other)->type));
}

// The expression and those like it in the function's body, in order.
static Nodes occurrences(const Draft *draft, const Ast *expression) {
    const Ast *block = function_block(draft->body->function);
    Nodes nodes = block && span_covers(block->span, expression->span)
                      ? locals_nodes_in(draft->locals, block->span)
                      : draft->body->nodes;
    Nodes found = {0};
    for (uint32_t i = 0; i < nodes.count; i++)
        if (nodes.items[i] == expression || is_same(draft, expression, nodes.items[i]))
            arena_push(draft->arena, &found, nodes.items[i]);
    return found;
}

// The anchor of the first that is in sight of all; NULL for the top level.
static const Ast *common_anchor(const Draft *draft, Nodes places) {
    const Ast *anchor = motion_anchor(draft->locals, places.items[0]);
    while (anchor) {
        const Ast *parent = body_parent(draft->body, anchor);
        if (span_covers(parent->span, array_last(&places)->span) &&
            (parent->kind != AST_IF || span_covers(anchor->span, array_last(&places)->span)))
            break;
        anchor = motion_anchor(draft->locals, parent);
    }
    return anchor;
}

static bool mentions_iota(const Draft *draft, const Ast *expression) {
    Nodes nodes = locals_nodes_in(draft->locals, expression->span);
    for (uint32_t i = 0; i < nodes.count; i++)
        if (locals_fact(draft->locals, nodes.items[i])->object == universe_lookup(name_of("iota")))
            return true;
    return false;
}

// The collector does not see a pointer that is kept as a number.
static bool hides_pointer(const Draft *draft, const Ast *expression) {
    Type *type = locals_fact(draft->locals, expression)->type;
    Nodes nodes = locals_nodes_in(draft->locals, expression->span);
    for (uint32_t i = 0; type->kind == TYPE_UINTPTR && i < nodes.count; i++) {
        Type *part = locals_fact(draft->locals, nodes.items[i])->type;
        if (part && part->kind == TYPE_UNSAFE_POINTER)
            return true;
    }
    return false;
}

// A package's variables are initialized in an order that rests on what each of them mentions.
static const char *top_level_obstacle(const Draft *draft, const Ast *expression, Nodes places) {
    Name lost = locals_lost_name(draft->locals, expression, 0);
    if (lost)
        return arena_printf(draft->arena, "%s is not known outside this declaration", lost);
    unsigned deeds = deeds_of(draft->locals, expression);
    if (deeds && body_enclosing(draft->body, array_last(&places), AST_FUNC_LITERAL))
        return "it would be evaluated before the function is called";
    if ((deeds & (DEED_ACTS | DEED_PANICS)) &&
        !motion_runs_once(draft->locals, expression, draft->body->function))
        return "it is not always evaluated, and may panic or have an effect";
    return motion_path_obstacle(draft->locals, expression, 0, array_last(&places), false);
}

static const char *obstacle(const Draft *draft, Nodes places, const Ast *anchor) {
    const Ast *first = places.items[0];
    if (mentions_iota(draft, first))
        return "iota would have another value";
    if (hides_pointer(draft, first))
        return "a variable of type uintptr does not keep a pointer valid";
    for (uint32_t i = 0; i < places.count; i++)
        if (ast_unparen(places.items[i])->kind != AST_COMPOSITE || places.count > 1)
            if (body_storage_access(draft->body, places.items[i]) != ACCESS_READ)
                return "it is assigned to or its address is taken, and the variable would be a "
                       "copy";
    if (places.count > 1 && (deeds_of(draft->locals, first) & (DEED_ACTS | DEED_CREATES)))
        return "each occurrence may have an effect, or a value of its own";
    if (!anchor)
        return top_level_obstacle(draft, first, places);
    if (ast_unparen(first)->kind == AST_COMPOSITE &&
        body_storage_access(draft->body, first) != ACCESS_READ &&
        !motion_runs_once(draft->locals, first, anchor))
        return "its address is taken anew each time";
    const char *problem = motion_hoist_obstacle(draft->locals, first, anchor);
    for (uint32_t i = 1; i < places.count && !problem; i++)
        problem =
            motion_path_obstacle(draft->locals, first, anchor->span.start, places.items[i], true);
    return problem;
}

// Several for a call with several results, and two for the likes of `v, ok := m[k]`.
static uint32_t count_values(const Draft *draft, const Ast *expression) {
    Type *type = locals_fact(draft->locals, expression)->type;
    const Ast *parent = body_parent(draft->body, expression);
    while (parent->kind == AST_PAREN)
        parent = body_parent(draft->body, parent);
    if (type->kind == TYPE_TUPLE)
        return type->fields.count;
    if (parent->kind == AST_ASSIGN && parent->assign.right.count == 1)
        return parent->assign.left.count;
    if (parent->kind == AST_VALUE_SPEC && parent->value_spec.values.count == 1 &&
        !is_constant(draft, expression))
        return parent->value_spec.names.count;
    return 1;
}

// `1 << n` and `a < b` take their type from where they stand.
static const char *initializer(Draft *draft, const Ast *expression) {
    Speller *speller = &draft->here->speller;
    Phrase phrase = expression_phrase(draft->locals, speller, ast_unparen(expression));
    Type *own = expression_own_type(draft->locals, expression);
    Type *type = locals_fact(draft->locals, expression)->type;
    return is_constant(draft, expression) || !type_is_untyped(own)
               ? phrase.text
               : phrase_of_type(speller, phrase, own, type).text;
}

static const char *extract(Draft *draft, Nodes places) {
    const Ast *first = places.items[0];
    const Ast *anchor = common_anchor(draft, places);
    const char *problem = obstacle(draft, places, anchor);
    if (problem)
        return problem;
    const char *stem = is_constant(draft, first) ? "newConst" : "newVar";
    Namer namer = {.locals = draft->locals};
    Strings names = {0};
    for (uint32_t i = count_values(draft, first); i > 0; i--) {
        const char *name = namer_fresh(&namer, stem);
        while (!anchor && strcmp(draft_global_name(draft, name), name) != 0)
            name = namer_fresh(&namer, stem);
        arena_push(draft->arena, &names, name);
    }
    const char *list = comma_list(draft->arena, names);
    const char *keyword = is_constant(draft, first) ? "const " : anchor ? "" : "var ";
    const char *declaration = arena_printf(draft->arena, "%s%s %s %s", keyword, list,
                                           *keyword ? "=" : ":=", initializer(draft, first));
    if (anchor) {
        motion_insert(draft->locals, &draft->here->edits, anchor, declaration);
    } else {
        uint32_t start = decl_with_comments(draft->decl).start;
        TextEdit edit = {{start, start}, arena_printf(draft->arena, "%s\n\n", declaration)};
        arena_push(draft->arena, &draft->here->edits, edit);
    }
    // The space parts it from a keyword, as in `return(x)`.
    for (uint32_t i = 0; i < places.count; i++)
        draft_replace(draft, places.items[i]->span, " %s", list);
    return NULL;
}

static const char *make_one(Draft *draft) {
    const Ast *expression = selected_value(draft);
    return extract(draft, (Nodes){&expression, 1, 1});
}

static const char *make_all(Draft *draft) {
    return extract(draft, occurrences(draft, selected_value(draft)));
}

static const char *title(const Draft *draft, bool as_constant, bool is_for_all) {
    const Ast *expression = selected_value(draft);
    if (!expression || is_constant(draft, expression) != as_constant)
        return NULL;
    const char *text = as_constant ? "Extract a constant" : "Extract a variable";
    if (!is_for_all)
        return text;
    uint32_t count = occurrences(draft, expression).count;
    return count > 1 ? arena_printf(draft->arena, "%s for all %u occurrences", text, count) : NULL;
}

static const char *offer_variable(const Draft *draft) {
    return title(draft, false, false);
}

static const char *offer_variable_all(const Draft *draft) {
    return title(draft, false, true);
}

static const char *offer_constant(const Draft *draft) {
    return title(draft, true, false);
}

static const char *offer_constant_all(const Draft *draft) {
    return title(draft, true, true);
}

const Refactoring extract_variable_refactoring = {ACTION_EXTRACT, "variable", offer_variable,
                                                  make_one};
const Refactoring extract_variable_all_refactoring = {ACTION_EXTRACT, "variable-all",
                                                      offer_variable_all, make_all};
const Refactoring extract_constant_refactoring = {ACTION_EXTRACT, "constant", offer_constant,
                                                  make_one};
const Refactoring extract_constant_all_refactoring = {ACTION_EXTRACT, "constant-all",
                                                      offer_constant_all, make_all};
