#include "go/refactor/expression.h"

#include "go/refactor/certain.h"
#include "go/syntax/token.h"
#include "ide/edit.h"

int expression_precedence(const Ast *expression) {
    if (expression->kind != AST_BINARY)
        return expression->kind == AST_UNARY ? PRECEDENCE_UNARY : PRECEDENCE_PRIMARY;
    if (expression->op <= OP_AND_AND)
        return expression->op == OP_OR_OR ? 1 : 2;
    if (expression->op <= OP_GREATER_EQUAL)
        return 3;
    return expression->op <= OP_XOR ? 4 : 5;
}

Phrase expression_phrase(const Locals *locals, Speller *speller, const Ast *expression) {
    const char *text = text_of_node(&locals->body, expression);
    Type *type = locals_fact(locals, expression)->type;
    if (expression->kind != AST_COMPOSITE || expression->composite.type || !type)
        return (Phrase){text, expression_precedence(expression)};
    bool is_pointer = type->kind == TYPE_POINTER;
    return (Phrase){arena_printf(speller->arena, "%s%s%s", is_pointer ? "&" : "",
                                 speller_type(speller, is_pointer ? type->element : type), text),
                    is_pointer ? PRECEDENCE_UNARY : PRECEDENCE_PRIMARY};
}

// That of an operation on both.
static Type *joint_type(Type *left, Type *right) {
    if (!type_is_untyped(left))
        return left;
    return !type_is_untyped(right) || right->kind > left->kind ? right : left;
}

static Type *own_type_of_binary(const Locals *locals, const Ast *node) {
    if (node->op >= OP_EQUAL && node->op <= OP_GREATER_EQUAL)
        return type_basic(TYPE_UNTYPED_BOOL);
    Type *left = expression_own_type(locals, node->pair.left);
    if (node->op != OP_SHIFT_LEFT && node->op != OP_SHIFT_RIGHT)
        return joint_type(left, expression_own_type(locals, node->pair.right));
    bool is_constant = locals_fact(locals, node)->mode == MODE_CONSTANT;
    return is_constant && left->kind == TYPE_UNTYPED_FLOAT ? type_basic(TYPE_UNTYPED_INT) : left;
}

Type *expression_own_type(const Locals *locals, const Ast *expression) {
    static const TypeKind literals[] = {
        [LITERAL_INT] = TYPE_UNTYPED_INT,           [LITERAL_FLOAT] = TYPE_UNTYPED_FLOAT,
        [LITERAL_IMAGINARY] = TYPE_UNTYPED_COMPLEX, [LITERAL_RUNE] = TYPE_UNTYPED_RUNE,
        [LITERAL_STRING] = TYPE_UNTYPED_STRING,
    };
    const Ast *node = ast_unparen(expression);
    const Fact *fact = locals_fact(locals, node);
    Object *object =
        locals_fact(locals, node->kind == AST_SELECTOR ? node->pair.right : node)->object;
    if (node->kind == AST_LITERAL)
        return type_basic(literals[node->op]);
    if (object && object->kind == OBJECT_NIL)
        return type_basic(TYPE_UNTYPED_NIL);
    if (object && object->kind == OBJECT_CONST)
        return object_type(object);
    if (node->kind == AST_BINARY)
        return own_type_of_binary(locals, node);
    if (node->kind == AST_UNARY && node->op != OP_MUL && node->op != OP_AND &&
        node->op != OP_RECEIVE)
        return expression_own_type(locals, node->operand);
    if (fact->mode == MODE_CONSTANT && (body_calls_builtin(&locals->body, node, BUILTIN_MIN) ||
                                        body_calls_builtin(&locals->body, node, BUILTIN_MAX))) {
        Type *type = type_basic(TYPE_UNTYPED_BOOL);
        for (uint32_t i = 0; i < node->apply.arguments.count; i++)
            type = joint_type(type, expression_own_type(locals, node->apply.arguments.items[i]));
        return type;
    }
    return fact->type ? fact->type : type_basic(TYPE_INVALID);
}

Phrase phrase_converted(Speller *speller, Phrase phrase, Type *type) {
    const char *name = speller_type(speller, type);
    bool is_ambiguous = type->kind == TYPE_POINTER || type->kind == TYPE_CHAN ||
                        (type->kind != TYPE_NAMED && strstr(name, "func("));
    return (Phrase){
        arena_printf(speller->arena, is_ambiguous ? "(%s)(%s)" : "%s(%s)", name, phrase.text),
        PRECEDENCE_PRIMARY};
}

Phrase phrase_of_type(Speller *speller, Phrase phrase, Type *own, Type *type) {
    return type_identical(type_default(own), type_default(type))
               ? phrase
               : phrase_converted(speller, phrase, type);
}

static int precedence_needed(const Ast *parent, const Ast *place) {
    switch (parent->kind) {
    case AST_BINARY:
        return expression_precedence(parent) + (place == parent->pair.right);
    case AST_UNARY:
        return parent->op == OP_MUL || parent->op == OP_NOT ? PRECEDENCE_UNARY : PRECEDENCE_PRIMARY;
    case AST_SELECTOR:
    case AST_INDEX:
    case AST_SLICE:
    case AST_ASSERT:
    case AST_CALL:
        return place->span.start == parent->span.start ? PRECEDENCE_PRIMARY : 0;
    case AST_TYPE_SWITCH:
        return PRECEDENCE_PRIMARY;
    default:
        return 0;
    }
}

// There the brace of a composite literal would be taken for that of the block.
static bool is_bare_in_header(const Locals *locals, const Ast *node) {
    for (const Ast *parent; (parent = locals_parent(locals, node)); node = parent) {
        if (parent->kind >= AST_IF && parent->kind <= AST_TYPE_SWITCH)
            return true;
        bool is_operator = parent->kind == AST_BINARY || parent->kind == AST_UNARY ||
                           parent->kind == AST_ASSIGN || parent->kind == AST_SEND;
        if (!is_operator && (parent->span.start != node->span.start || parent->kind == AST_BLOCK))
            return false;
    }
    return false;
}

static bool has_bare_brace(const char *text) {
    Lexer lexer = {.text = text_of(text)};
    int depth = 0;
    for (Token token; (token = lexer_next_code(&lexer)).kind != TOKEN_END;) {
        depth += (token.kind == TOKEN_OPEN_PAREN) - (token.kind == TOKEN_CLOSE_PAREN);
        if (token.kind == TOKEN_OPEN_BRACE && depth == 0)
            return true;
    }
    return false;
}

const char *phrase_in_place(const Locals *locals, Phrase phrase, const Ast *place) {
    const Ast *parent = locals_parent(locals, place);
    Arena *arena = locals->body.arena;
    if (phrase.precedence < precedence_needed(parent, place) ||
        (is_bare_in_header(locals, place) && has_bare_brace(phrase.text)))
        return arena_printf(arena, "(%s)", phrase.text);
    // In `a-b`, a `-c` for b would make another token.
    bool follows_operator = parent->kind == AST_BINARY && place == parent->pair.right;
    return follows_operator && strchr("+-*&^<", phrase.text[0])
               ? arena_printf(arena, " %s", phrase.text)
               : phrase.text;
}

static bool is_operation(const Locals *locals, const Ast *node) {
    const Body *body = &locals->body;
    return node->kind == AST_BINARY || node->kind == AST_UNARY || node->kind == AST_PAREN ||
           body_calls_builtin(body, node, BUILTIN_MIN) ||
           body_calls_builtin(body, node, BUILTIN_MAX) ||
           body_calls_builtin(body, node, BUILTIN_COMPLEX);
}

// Whether an untyped number could get another type there, or be computed in another way.
static bool must_be_typed(const Locals *locals, Type *type, const Ast *place) {
    const Ast *whole = place;
    for (const Ast *parent; is_operation(locals, parent = locals_parent(locals, whole));
         whole = parent)
        if (type->kind != TYPE_INT || (parent->kind == AST_BINARY && parent->op >= OP_SHIFT_LEFT &&
                                       parent->pair.left == whole))
            return true;
    Nodes nodes = locals_nodes_in(locals, whole->span);
    for (uint32_t i = 0; i < nodes.count; i++) {
        TypeKind kind = nodes.items[i]->kind <= AST_LITERAL
                            ? expression_own_type(locals, nodes.items[i])->kind
                            : TYPE_INVALID;
        if (kind >= TYPE_UNTYPED_RUNE && kind <= TYPE_UNTYPED_COMPLEX &&
            !span_covers(place->span, nodes.items[i]->span))
            return true;
    }
    return false;
}

const char *phrase_as_value(const Locals *locals, Speller *speller, Phrase phrase, Type *own,
                            Type *type, const Ast *place) {
    bool is_number = type_is_untyped(own) && type_is(own, CLASS_NUMERIC);
    return phrase_in_place(locals,
                           is_number && must_be_typed(locals, type, place)
                               ? phrase_converted(speller, phrase, type)
                               : phrase_of_type(speller, phrase, own, type),
                           place);
}

const char *take_edited_text(const Body *body, Span span, TextEdits *edits) {
    Span whole = go_file_span(body->decl, span);
    TextEdits taken = {0};
    uint32_t kept = 0;
    for (uint32_t i = 0; i < edits->count; i++) {
        TextEdit edit = edits->items[i];
        Span shifted = {edit.span.start - whole.start, edit.span.end - whole.start};
        if (span_covers(whole, edit.span))
            arena_push(body->arena, &taken, ((TextEdit){shifted, edit.text}));
        else
            edits->items[kept++] = edit;
    }
    edits->count = kept;
    return edits_apply(body->arena, go_decl_text(body->decl, span), &taken).data;
}

const char *comma_list(Arena *arena, Strings items) {
    Buffer list = {0};
    for (uint32_t i = 0; i < items.count; i++)
        buffer_printf(&list, "%s%s", i ? ", " : "", items.items[i]);
    return buffer_finish(&list, arena);
}
