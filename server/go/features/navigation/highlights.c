// What belongs together in a file: the uses of a name, a statement and the branches out of it, a
// result and the values that are returned for it, a verb of a format and its operand.
#include "go/features/providers.h"
#include "go/search/control_flow.h"
#include "go/search/format_call.h"
#include "go/search/mention.h"
#include "go/search/uses.h"

typedef struct Highlighter {
    Request *request;
    GoFile *file;
    const CheckedDecl *checked;
    uint32_t position; // of the cursor, in the declaration
    Highlights *result;

    const Ast *target; // of the branches
    Span results;      // the indices of those whose values are wanted
} Highlighter;

static void add_in_file(const Highlighter *highlighter, Span span, bool is_write) {
    arena_push(highlighter->request->arena, highlighter->result, ((Highlight){span, is_write}));
}

static void add(const Highlighter *highlighter, Span span, bool is_write) {
    add_in_file(highlighter, go_file_span(highlighter->checked->decl, span), is_write);
}

static void add_once(const Highlighter *highlighter, Span span) {
    Span wanted = go_file_span(highlighter->checked->decl, span);
    for (uint32_t i = 0; i < highlighter->result->count; i++) {
        Span other = highlighter->result->items[i].span;
        if (other.start == wanted.start && other.end == wanted.end)
            return;
    }
    add_in_file(highlighter, wanted, false);
}

// The keyword that the node starts with.
static void add_keyword(const Highlighter *highlighter, const Ast *node) {
    Lexer lexer = {.text = go_decl_text(highlighter->checked->decl, (Span){0, node->span.end}),
                   .offset = node->span.start};
    add(highlighter, lexer_next(&lexer).span, false);
}

// The index of the node in the list, or the list's count.
static uint32_t index_in(AstList list, const Ast *node) {
    uint32_t index = 0;
    while (index < list.count && list.items[index] != node)
        index++;
    return index;
}

static bool list_holds(AstList list, const Ast *node) {
    return index_in(list, node) < list.count;
}

static bool is_assigned(const Ancestry *name, const Object *object) {
    const Ancestry *operand = name_with_operand(name);
    while (operand->parent->node->kind == AST_PAREN)
        operand = operand->parent;
    const Ast *statement = operand->parent->node;
    switch (statement->kind) {
    case AST_ASSIGN:
        return list_holds(statement->assign.left, operand->node);
    case AST_RANGE:
        return list_holds(statement->range.variables, operand->node);
    case AST_INC_DEC:
        return true;
    case AST_KEY_VALUE:
        return object->is_field && statement->pair.left == name->node;
    default:
        return false;
    }
}

typedef struct WriteSearch {
    const CheckedDecl *checked;
    Highlight *next; // of those that are left, in source order
    const Highlight *end;
} WriteSearch;

static void mark_if_written(void *context, const Ancestry *name) {
    WriteSearch *search = context;
    uint32_t start = go_file_span(search->checked->decl, name->node->span).start;
    const Object *object = fact_of(search->checked, name->node)->object;
    for (; search->next < search->end && search->next->span.start <= start; search->next++)
        search->next->write =
            search->next->span.start == start && object && is_assigned(name, object);
}

// Each declaration is walked once, however many of the uses it has.
static void mark_writes(const Highlighter *highlighter, uint32_t first) {
    Highlights *all = highlighter->result;
    for (uint32_t i = first; i < all->count;) {
        GoDecl *decl = go_file_decl_at(highlighter->file, all->items[i].span.start);
        WriteSearch search = {decl ? check_decl(decl) : NULL, &all->items[i], &all->items[i + 1]};
        for (i++; decl && i < all->count && all->items[i].span.start < decl->span.end; i++)
            search.end++;
        if (decl)
            names_each(search.checked->root, NULL, mark_if_written, &search);
    }
}

static void add_uses(const Highlighter *highlighter, const Object *object) {
    Request *request = highlighter->request;
    UseQuery query = use_query_of(request->arena, object, highlighter->file);
    if (query.reach > REACH_FILE)
        query.reach = REACH_FILE;
    bool is_variable = object->kind == OBJECT_VAR;
    Location declaration = query.targets.items[0];
    if (declaration.path == highlighter->file->path)
        add_in_file(highlighter, declaration.span, is_variable);
    Uses uses = {0};
    if (!uses_find(request, go_session(request), &query, &uses))
        return;
    uint32_t first = highlighter->result->count;
    for (uint32_t i = 0; i < uses.all.count; i++)
        add_in_file(highlighter, uses.all.items[i].span, false);
    if (is_variable)
        mark_writes(highlighter, first);
}

static void add_if_undefined(void *context, const Ancestry *name) {
    const Highlighter *highlighter = context;
    if (!fact_of(highlighter->checked, name->node)->object && name_with_operand(name) == name)
        add(highlighter, name->node->span, false);
}

// A name that is not declared yet belongs with the others of its spelling. While a name is being
// typed it has none, and most declarations need not be checked to see that.
static void add_undefined(Highlighter highlighter, Name name) {
    const GoFile *file = highlighter.file;
    uint32_t done = 0;
    for (size_t offset = word_find(file->text, name, 0); offset < file->text.size;
         offset = word_find(file->text, name, offset + 1)) {
        GoDecl *decl = offset >= done ? go_file_decl_at(file, (uint32_t)offset) : NULL;
        if (!decl || request_stopped(highlighter.request))
            continue;
        done = decl->span.end;
        highlighter.checked = check_decl(decl);
        names_each(highlighter.checked->root, name, add_if_undefined, &highlighter);
    }
}

static void add_if_branch(void *context, const Ancestry *statement) {
    const Highlighter *highlighter = context;
    AstKind kind = statement->node->kind;
    const Ancestry *target =
        kind == AST_BREAK || kind == AST_CONTINUE ? branch_target(statement) : NULL;
    if (target && target->node == highlighter->target)
        add(highlighter, statement->node->span, false);
}

static void add_if_return(void *context, const Ancestry *statement) {
    if (statement->node->kind == AST_RETURN)
        add(context, statement->node->span, false);
}

static void add_for_keyword(Highlighter *highlighter, const Ancestry *node, TokenKind keyword) {
    AstKind kind = node->node->kind;
    if (keyword == TOKEN_FUNC && kind == AST_FUNC_TYPE)
        node = node->parent;
    const Ancestry *function = enclosing_function(node);
    if (function && (kind == AST_RETURN || (keyword == TOKEN_FUNC && function == node))) {
        add_keyword(highlighter, function->node);
        statements_each(function, add_if_return, highlighter);
        return;
    }
    if (kind == AST_BREAK || kind == AST_CONTINUE)
        node = branch_target(node);
    if (!node || node->node->kind < AST_FOR || node->node->kind > AST_SELECT)
        return;
    highlighter->target = node->node;
    add_keyword(highlighter, node->node);
    statements_each(node, add_if_branch, highlighter);
}

static void add_returned(void *context, const Ancestry *statement) {
    const Highlighter *highlighter = context;
    AstList values = statement->node->kind == AST_RETURN ? statement->node->list : (AstList){0};
    for (uint32_t i = highlighter->results.start; i < highlighter->results.end && i < values.count;
         i++)
        add_once(highlighter, values.items[i]->span);
}

// `field` is the result that the cursor is in, or NULL; else `index` tells which is returned.
static void add_result(Highlighter *highlighter, const Ancestry *function, const Ast *field,
                       uint32_t index) {
    AstList fields = function_type(function->node)->func_type.results;
    highlighter->results = (Span){index, index + 1};
    for (uint32_t i = 0, first = 0; i < fields.count; i++) {
        AstList names =
            fields.items[i]->kind == AST_FIELD ? fields.items[i]->field.names : (AstList){0};
        uint32_t count = names.count ? names.count : 1;
        if (fields.items[i] == field && index >= names.count) {
            add_once(highlighter, field->span);
            highlighter->results = (Span){first, first + count};
        } else if (fields.items[i] == field) {
            add_once(highlighter, names.items[index]->span);
            highlighter->results = (Span){first + index, first + index + 1};
        } else if (!field && first <= index && index < first + count) {
            add_once(highlighter,
                     (names.count ? names.items[index - first] : fields.items[i])->span);
        }
        first += count;
    }
    statements_each(function, add_returned, highlighter);
}

// An argument or an element is about its call or literal, not about the result.
static void add_for_result(Highlighter *highlighter, const Ancestry *leaf) {
    const Ancestry *function = enclosing_function(leaf);
    for (const Ancestry *node = leaf; function && node != function; node = node->parent) {
        const Ast *parent = node->parent->node;
        if (parent->kind == AST_RETURN)
            add_result(highlighter, function, NULL, index_in(parent->list, node->node));
        else if (parent->kind == AST_FIELD &&
                 list_holds(function_type(function->node)->func_type.results, parent))
            add_result(highlighter, function, parent, index_in(parent->field.names, node->node));
        if (parent->kind >= AST_BLOCK || parent->kind == AST_KEY_VALUE ||
            (parent->kind == AST_CALL && parent->apply.operand != node->node))
            return;
    }
}

// The operand that the cursor is on, by its verb or itself; UINT32_MAX for none.
static uint32_t operand_at(const Highlighter *highlighter, FormatCall format, const Ast *call,
                           const Ast *argument) {
    uint32_t index = index_in(call->apply.arguments, argument);
    if (argument != format.format)
        return index >= format.first_operand && index < call->apply.arguments.count
                   ? index - format.first_operand
                   : UINT32_MAX;
    uint32_t offset = highlighter->position - argument->span.start;
    for (uint32_t i = 0; i < format.verbs.count; i++)
        if (format.verbs.items[i].span.start <= offset && offset < format.verbs.items[i].span.end)
            return format.verbs.items[i].operand;
    return UINT32_MAX;
}

static void add_for_format(const Highlighter *highlighter, const Ancestry *node) {
    while (node->parent && node->parent->node->kind != AST_CALL && node->node->kind < AST_BLOCK)
        node = node->parent;
    const Ast *call = node->parent ? node->parent->node : NULL;
    if (!call || call->kind != AST_CALL)
        return;
    FormatCall format = format_call_of(highlighter->request->arena, highlighter->checked, call);
    uint32_t operand =
        format.format ? operand_at(highlighter, format, call, node->node) : UINT32_MAX;
    for (uint32_t i = 0; format.format && i < format.verbs.count; i++) {
        FormatVerb verb = format.verbs.items[i];
        uint32_t start = format.format->span.start;
        if (verb.operand != operand ||
            operand + format.first_operand >= call->apply.arguments.count)
            continue;
        add(highlighter, (Span){start + verb.span.start, start + verb.span.end}, true);
        add_once(highlighter, call->apply.arguments.items[operand + format.first_operand]->span);
    }
}

typedef struct DotImport {
    Highlighter highlighter;
    const Package *package;
} DotImport;

static void add_if_dot_imported(void *context, const Ancestry *name) {
    const DotImport *import = context;
    const Object *object = fact_of(import->highlighter.checked, name->node)->object;
    if (object && object->is_global && object->package == import->package &&
        name_with_operand(name) == name)
        add(&import->highlighter, name->node->span, false);
}

static void add_dot_imported(DotImport import) {
    const GoFile *file = import.highlighter.file;
    for (uint32_t i = 0; i < file->decls.count && !request_stopped(import.highlighter.request);
         i++) {
        import.highlighter.checked = check_decl(file->decls.items[i]);
        names_each(import.highlighter.checked->root, NULL, add_if_dot_imported, &import);
    }
}

static void find_highlights(Request *request, uint32_t offset, Highlights *result) {
    GoFile *file = go_request_file(request);
    Highlighter highlighter = {request, file, .result = result};
    const Object *object = denotation_at(request->arena, file, offset).object;
    if (object)
        add_uses(&highlighter, object);
    if (object && object->kind == OBJECT_PACKAGE && object->name == name_of("."))
        add_dot_imported((DotImport){highlighter, object->imported});
    GoDecl *decl = file ? go_file_decl_at(file, offset) : NULL;
    if (!decl || decl->kind == DECL_IMPORT || request_stopped(request))
        return;
    highlighter.checked = check_decl(decl);
    highlighter.position = offset - decl->span.start;
    Token token = word_or_token_at(file, offset);
    const Ancestry *node = token.kind == TOKEN_END
                               ? NULL
                               : ancestry_at(request->arena, highlighter.checked->root,
                                             token.span.start - decl->span.start);
    if (node && token_is_keyword(token.kind))
        add_for_keyword(&highlighter, node, token.kind);
    if (!node || (node->node->kind != AST_NAME && node->node->kind != AST_LITERAL))
        return;
    if (!object && node->node->kind == AST_NAME && name_with_operand(node) == node &&
        !ast_is_blank(node->node))
        add_undefined(highlighter, node->node->name);
    add_for_format(&highlighter, node);
    add_for_result(&highlighter, node);
}

const Provider go_highlights_provider = {.everyday = true, .highlights = find_highlights};
