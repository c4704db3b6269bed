#include "go/refactor/body.h"

#include <string.h>

#include "go/load/workspace.h"
#include "go/syntax/positions.h"
#include "go/syntax/token.h"

typedef struct Indexer {
    Body *body;
    const Ast *parent;
} Indexer;

static void index_node(void *context, const Ast *node) {
    const Indexer *indexer = context;
    Body *body = indexer->body;
    body->parents[node->id] = indexer->parent;
    arena_push(body->arena, &body->nodes, node);
    ast_each_child(node, index_node, &(Indexer){body, node});
}

bool body_index(Arena *arena, GoDecl *decl, Body *body) {
    const CheckedDecl *checked = check_decl(decl);
    const Ast *function = checked->root;
    if (checked->doubt || checked->errors.count > 0 || function->kind != AST_FUNC_DECL ||
        !function->func_decl.body)
        return false;
    *body = (Body){.arena = arena, .decl = decl, .checked = checked, .function = function};
    body->parents = arena_new_array(arena, const Ast *, go_decl_tree(decl)->node_count);
    index_node(&(Indexer){body, function}, function->func_decl.body);
    return true;
}

Body body_index_declaration(Arena *arena, GoDecl *decl) {
    const CheckedDecl *checked = check_decl(decl);
    Body body = {.arena = arena, .decl = decl, .checked = checked, .function = checked->root};
    body.parents = arena_new_array(arena, const Ast *, go_decl_tree(decl)->node_count);
    index_node(&(Indexer){&body, NULL}, checked->root);
    return body;
}

const Ast *body_parent(const Body *body, const Ast *node) {
    return body->parents[node->id];
}

const Ast *body_enclosing(const Body *body, const Ast *node, AstKind kind) {
    do {
        node = body_parent(body, node);
    } while (node && node->kind != kind);
    return node;
}

bool body_contains(const Body *body, Span span, AstKind kind) {
    for (uint32_t i = 0; i < body->nodes.count; i++) {
        const Ast *node = body->nodes.items[i];
        if (node->kind == kind && span_holds(span, node->span.start) &&
            !body_enclosing(body, node, AST_FUNC_LITERAL))
            return true;
    }
    return false;
}

bool body_has(const Body *body, AstKind kind) {
    for (uint32_t i = 0; i < body->nodes.count; i++)
        if (body->nodes.items[i]->kind == kind)
            return true;
    return false;
}

AstList body_statements(const Ast *node) {
    if (node->kind == AST_CASE)
        return node->case_.body;
    return node->kind == AST_BLOCK ? node->list : (AstList){0};
}

Object *body_variable(const Body *body, const Ast *node) {
    Object *object = node->kind == AST_NAME ? fact_of(body->checked, node)->object : NULL;
    bool is_local = object && object->kind == OBJECT_VAR && !object->is_global && !object->is_field;
    return is_local && !ast_is_blank(node) ? object : NULL;
}

static bool declares_result(const Ast *signature, const Object *variable) {
    AstList fields = signature->func_type.results;
    return fields.count > 0 && variable->place.offset >= fields.items[0]->span.start &&
           variable->place.offset < signature->span.end;
}

bool body_is_result(const Body *body, const Object *variable) {
    for (uint32_t i = 0; i < body->nodes.count; i++) {
        const Ast *node = body->nodes.items[i];
        if (node->kind == AST_FUNC_LITERAL && declares_result(node->func_literal.type, variable))
            return true;
    }
    return declares_result(body->function->func_decl.type, variable);
}

bool body_calls_builtin(const Body *body, const Ast *node, Builtin builtin) {
    const Object *callee = node->kind == AST_CALL
                               ? fact_of(body->checked, ast_unparen(node->apply.operand))->object
                               : NULL;
    return callee && callee->kind == OBJECT_BUILTIN && callee->builtin == builtin;
}

typedef struct NameSearch {
    const Body *body;
    Name name;
    bool is_declared;
} NameSearch;

static void find_declaration(void *context, const Ast *node) {
    NameSearch *search = context;
    const Ast *name = node->kind == AST_TYPE_SWITCH ? node->switch_.binding : node;
    if (name && name->kind == AST_NAME && name->name == search->name) {
        const Object *object = fact_of(search->body->checked, name)->object;
        search->is_declared |= name != node || (object && !object->is_field && !object->is_global &&
                                                object->place.decl == search->body->decl);
    }
    ast_each_child(node, find_declaration, search);
}

bool body_name_is_free(const Body *body, const char *name) {
    NameSearch search = {body, name_of(name), false};
    find_declaration(&search, body->function);
    const GoFile *file = body->decl->file;
    return !search.is_declared && !package_lookup(file->package, search.name, file);
}

static bool has_kind(const Body *body, const Ast *node, TypeKind kind) {
    Type *type = fact_of(body->checked, node)->type;
    return type && type_underlying(type)->kind == kind;
}

static bool is_listed(AstList list, const Ast *node) {
    for (uint32_t i = 0; i < list.count; i++)
        if (list.items[i] == node)
            return true;
    return false;
}

Access body_storage_access(const Body *body, const Ast *part) {
    const Ast *parent = body_parent(body, part);
    switch (parent->kind) {
    case AST_PAREN:
        return body_storage_access(body, parent);
    case AST_SELECTOR: {
        const Selection *selection = fact_of(body->checked, parent)->selection;
        if (!selection || selection->member.is_indirect || has_kind(body, part, TYPE_POINTER) ||
            has_kind(body, part, TYPE_INTERFACE))
            return ACCESS_READ;
        if (selection->kind == SELECTION_FIELD)
            return body_storage_access(body, parent);
        const Object *receiver = object_type(selection->member.object)->func.receiver;
        return !receiver || receiver->type->kind == TYPE_POINTER ? ACCESS_SHARE : ACCESS_READ;
    }
    case AST_INDEX:
        return parent->apply.operand == part && has_kind(body, part, TYPE_ARRAY)
                   ? body_storage_access(body, parent)
                   : ACCESS_READ;
    case AST_SLICE:
        return has_kind(body, part, TYPE_ARRAY) ? ACCESS_SHARE : ACCESS_READ;
    case AST_UNARY:
        return parent->op == OP_AND ? ACCESS_SHARE : ACCESS_READ;
    case AST_INC_DEC:
        return ACCESS_WRITE;
    case AST_ASSIGN:
        return is_listed(parent->assign.left, part) ? ACCESS_WRITE : ACCESS_READ;
    case AST_RANGE:
        return is_listed(parent->range.variables, part) ? ACCESS_WRITE : ACCESS_READ;
    default:
        return ACCESS_READ;
    }
}

Access body_access(const Body *body, const Ast *name) {
    const Ast *literal = body_enclosing(body, name, AST_FUNC_LITERAL);
    if (literal && !span_holds(literal->span, body_variable(body, name)->place.offset))
        return ACCESS_SHARE;
    return body_storage_access(body, name);
}

bool body_accesses(const Body *body, const Object *variable, Span span, Access access) {
    for (uint32_t i = 0; i < body->nodes.count; i++) {
        const Ast *node = body->nodes.items[i];
        if (span_holds(span, node->span.start) && body_variable(body, node) == variable &&
            body_access(body, node) >= access)
            return true;
    }
    return false;
}

bool body_has_comment(const Body *body, Span span) {
    Lexer lexer = {.text = go_decl_text(body->decl, span)};
    Token token = lexer_next(&lexer);
    while (token.kind != TOKEN_END && token.kind != TOKEN_COMMENT)
        token = lexer_next(&lexer);
    return token.kind == TOKEN_COMMENT;
}

uint32_t end_of_line_comment(Text text, uint32_t offset) {
    uint32_t start = offset + (uint32_t)strspn(text.data + offset, " \t");
    return text_starts_with(text_slice(text, start, text.size), "//")
               ? start + (uint32_t)strcspn(text.data + start, "\r\n")
               : offset;
}

const char *body_newline(const GoDecl *decl) {
    Text text = decl->file->text;
    const char *end = memchr(text.data, '\n', text.size);
    return end && end > text.data && end[-1] == '\r' ? "\r\n" : "\n";
}

const char *body_indentation(const Body *body, uint32_t offset) {
    GoFile *file = body->decl->file;
    Text line =
        lines_text(go_file_lines(file), go_file_line(file, body->decl->span.start + offset));
    return text_copy(body->arena, (Text){line.data, strspn(line.data, " \t")});
}

const char *body_line_break(const Body *body, uint32_t offset) {
    return arena_printf(body->arena, "%s%s", body_newline(body->decl),
                        body_indentation(body, offset));
}

void body_replace(const Body *body, TextEdits *edits, Span span, const char *text) {
    arena_push(body->arena, edits, ((TextEdit){go_file_span(body->decl, span), text}));
}

void body_remove(const Body *body, TextEdits *edits, const Ast *statement) {
    const char *text = body->decl->file->text.data + body->decl->span.start;
    Span span = statement->span;
    span.end += (uint32_t)strspn(text + span.end, " \t;");
    uint32_t line_start = span.start;
    while (text[line_start - 1] == ' ' || text[line_start - 1] == '\t')
        line_start--;
    uint32_t line_end = span.end + (text[span.end] == '\r');
    if (text[line_start - 1] == '\n' && text[line_end] == '\n')
        span = (Span){line_start, line_end + 1};
    body_replace(body, edits, span, "");
}

uint32_t body_start_with_comments(const Body *body, const Ast *statement) {
    const Ast *parent = body_parent(body, statement);
    AstList siblings = body_statements(parent);
    uint32_t after = (parent->kind == AST_CASE ? parent->case_.colon : parent->span.start) + 1;
    for (uint32_t i = 0; i < siblings.count && siblings.items[i] != statement; i++)
        after = siblings.items[i]->span.end;
    Text gap = go_decl_text(body->decl, (Span){after, statement->span.start});
    Lexer lexer = {.text = gap};
    for (Token token = lexer_next(&lexer); token.kind != TOKEN_END; token = lexer_next(&lexer))
        if (token.kind == TOKEN_COMMENT && memchr(gap.data, '\n', token.span.start))
            return after + token.span.start;
    return statement->span.start;
}

void body_insert_before(const Body *body, TextEdits *edits, const Ast *statement,
                        const char *text) {
    uint32_t start = body_start_with_comments(body, statement);
    body_replace(body, edits, (Span){start, start},
                 arena_printf(body->arena, "%s%s", text, body_line_break(body, start)));
}

bool directive_edit(Arena *arena, const GoDecl *decl, const char *directive, TextEdit *edit) {
    const Lines *lines = go_file_lines(decl->file);
    uint32_t line = go_file_line(decl->file, decl->span.start);
    uint32_t start = lines->starts.items[line];
    if (text_trim(text_slice(decl->file->text, start, decl->span.start)).size > 0)
        return false;
    const char *newline = body_newline(decl);
    Text above = line > 0 ? lines_text(lines, line - 1) : text_of("");
    bool follows_prose = text_starts_with(above, "// ");
    *edit = (TextEdit){{start, start},
                       arena_printf(arena, "%s%s%s%s", follows_prose ? "//" : "",
                                    follows_prose ? newline : "", directive, newline)};
    return true;
}
