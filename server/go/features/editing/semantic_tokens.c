// Semantic tokens: names by what the checker found them to be, all else by the lexer.
#include "base/map.h"
#include "go/features/providers.h"
#include "go/session/state.h"
#include "go/syntax/token.h"
#include "go/types/algebra.h"
#include "go/types/check.h"

typedef struct Painter {
    Arena *arena;
    SemanticTokens *tokens;
    const CheckedDecl *checked;
    Lexer lexer;
    Token next;     // the first that is not painted yet
    Map parameters; // the Objects that are
} Painter;

static void paint(Painter *painter, Span span, SemanticKind kind, unsigned modifiers) {
    arena_push(painter->arena, painter->tokens, ((SemanticToken){span, kind, modifiers}));
}

static void paint_token(Painter *painter, Token token) {
    if (token.kind == TOKEN_COMMENT)
        paint(painter, token.span, SEMANTIC_COMMENT, 0);
    else if (token.kind == TOKEN_STRING || token.kind == TOKEN_RUNE)
        paint(painter, token.span, SEMANTIC_STRING, 0);
    else if (token_is_literal(token.kind))
        paint(painter, token.span, SEMANTIC_NUMBER, 0);
    else if (token_is_keyword(token.kind))
        paint(painter, token.span, SEMANTIC_KEYWORD, 0);
    else if (token_operator(token.kind) != OP_NONE || token.kind == TOKEN_DOTS)
        paint(painter, token.span, SEMANTIC_OPERATOR, 0);
}

// Names and the rest are painted in step, as tokens that come in order are quick to sort.
static void paint_tokens_before(Painter *painter, uint32_t offset) {
    while (painter->next.kind != TOKEN_END && painter->next.span.start < offset) {
        paint_token(painter, painter->next);
        painter->next = lexer_next(&painter->lexer);
    }
}

static SemanticKind kind_of_type(Object *object) {
    Type *type = object_type(object);
    if (type->kind == TYPE_PARAM)
        return SEMANTIC_TYPE_PARAMETER;
    TypeKind kind = type_underlying(type)->kind;
    if (kind == TYPE_INTERFACE)
        return SEMANTIC_INTERFACE;
    return kind == TYPE_STRUCT ? SEMANTIC_STRUCT : SEMANTIC_TYPE;
}

static SemanticKind kind_of_object(const Painter *painter, Object *object) {
    switch ((ObjectKind)object->kind) {
    case OBJECT_VAR:
        if (object->is_field)
            return SEMANTIC_PROPERTY;
        return map_get(&painter->parameters, object) ? SEMANTIC_PARAMETER : SEMANTIC_VARIABLE;
    case OBJECT_TYPE:
        return kind_of_type(object);
    case OBJECT_FUNC:
        return object->is_global && !object->place.decl->receiver ? SEMANTIC_FUNCTION
                                                                  : SEMANTIC_METHOD;
    case OBJECT_BUILTIN:
        return SEMANTIC_FUNCTION;
    case OBJECT_PACKAGE:
        return SEMANTIC_NAMESPACE;
    case OBJECT_LABEL:
        return SEMANTIC_LABEL;
    case OBJECT_CONST:
    case OBJECT_NIL:
        break;
    }
    return SEMANTIC_VARIABLE;
}

static void paint_name(Painter *painter, const Ast *name) {
    const Fact *fact = fact_of(painter->checked, name);
    Object *object = fact->object;
    if (!object || ast_is_blank(name))
        return;
    unsigned modifiers = fact->is_definition ? SEMANTIC_DEFINITION : 0;
    if (object->kind == OBJECT_CONST || object->kind == OBJECT_NIL)
        modifiers |= SEMANTIC_READONLY;
    if (!object->package && object->kind != OBJECT_LABEL)
        modifiers |= SEMANTIC_BUILTIN;
    Span span = go_file_span(painter->checked->decl, name->span);
    paint_tokens_before(painter, span.start);
    paint(painter, span, kind_of_object(painter, object), modifiers);
}

static void note_parameters(Painter *painter, const Ast *field) {
    for (uint32_t i = 0; i < field->field.names.count; i++) {
        Object *object = fact_of(painter->checked, field->field.names.items[i])->object;
        if (object)
            map_put(&painter->parameters, object, object);
    }
}

static void paint_node(void *context, const Ast *node) {
    Painter *painter = context;
    if (node->kind == AST_NAME)
        paint_name(painter, node);
    if (node->kind == AST_FUNC_DECL && node->func_decl.receiver)
        note_parameters(painter, node->func_decl.receiver);
    for (uint32_t i = 0; node->kind == AST_FUNC_TYPE && i < node->func_type.params.count; i++)
        note_parameters(painter, node->func_type.params.items[i]);
    ast_each_child(node, paint_node, painter);
}

static void semantic_tokens(Request *request, Span span, SemanticTokens *result) {
    GoFile *file = go_request_file(request);
    if (!file)
        return;
    Painter painter = {
        .arena = request->arena, .tokens = result, .parameters.arena = request->arena};
    painter.lexer = lexer_for_file(file->text);
    for (uint32_t i = 0; i < file->decls.count && file->decls.items[i]->span.start <= span.start;
         i++)
        painter.lexer.offset = file->decls.items[i]->span.start;
    painter.next = lexer_next(&painter.lexer);
    paint_tokens_before(&painter, file->package_name_span.start);
    paint(&painter, file->package_name_span, SEMANTIC_NAMESPACE, 0);
    for (uint32_t i = 0; i < file->decls.count && !request_stopped(request); i++) {
        if (go_decl_overlaps(file->decls.items[i], span)) {
            painter.checked = check_decl(file->decls.items[i]);
            paint_node(&painter, painter.checked->root);
        }
    }
    paint_tokens_before(&painter, span.end);
}

const Provider go_semantic_tokens_provider = {.everyday = true, .semantic_tokens = semantic_tokens};
