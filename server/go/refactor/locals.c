#include "go/refactor/locals.h"

#include "go/search/occurrence.h"

bool has_fresh_loop_variables(const GoFile *file) {
    enum {
        FIRST_VERSION = 22
    };
    return file->language_version >= FIRST_VERSION;
}

const Ast *locals_function_around(const Locals *locals, const Ast *node) {
    const Ast *literal = body_enclosing(&locals->body, node, AST_FUNC_LITERAL);
    return literal ? literal : locals->body.function;
}

const Ast *function_block(const Ast *function) {
    if (function->kind == AST_FUNC_LITERAL)
        return function->func_literal.body;
    return function->kind == AST_FUNC_DECL ? function->func_decl.body : NULL;
}

Type *locals_signature(const Locals *locals, const Ast *function) {
    Object *declared = locals->body.checked->function;
    Type *type = function->kind == AST_FUNC_LITERAL ? locals_fact(locals, function)->type
                 : declared                         ? object_type(declared)
                                                    : NULL;
    return type && type->kind == TYPE_FUNC ? type : NULL;
}

static bool opens_scope(const Ast *node) {
    return node->kind == AST_BLOCK || (node->kind >= AST_IF && node->kind <= AST_CASE);
}

static const Ast *block_around(const Locals *locals, const Ast *node) {
    do {
        node = locals_parent(locals, node);
    } while (node && !opens_scope(node));
    return node;
}

static Local *declare(Locals *locals, Object *object, const Ast *name, const Ast *block,
                      uint32_t start) {
    Local *local = arena_new(locals->body.arena, Local);
    *local = (Local){object,
                     name,
                     block,
                     {start, block->span.end},
                     .namesake = map_get(&locals->by_name, name->name)};
    map_put(&locals->by_name, name->name, local);
    map_put(&locals->by_object, object, local);
    arena_push(locals->body.arena, &locals->all, local);
    return local;
}

static void declare_bindings(Locals *locals, const Ast *statement) {
    for (uint32_t i = 0; i < statement->switch_.cases.count; i++) {
        const Ast *clause = statement->switch_.cases.items[i];
        Object *object = locals_fact(locals, clause)->object;
        if (object && clause->kind == AST_CASE)
            declare(locals, object, statement->switch_.binding, clause, clause->case_.colon);
    }
}

// The parameters of a mere function type are in no scope.
static void declare_parameter(Locals *locals, Object *object, const Ast *name) {
    const Ast *owner = locals_parent(locals, locals_parent(locals, name));
    const Ast *block =
        function_block(owner->kind == AST_FUNC_TYPE ? locals_parent(locals, owner) : owner);
    AstList results = owner->kind == AST_FUNC_TYPE ? owner->func_type.results : (AstList){0};
    // Each `return` assigns the results.
    if (block)
        declare(locals, object, name, block, block->span.start)->is_assigned =
            results.count && name->span.start >= results.items[0]->span.start;
}

static void declare_name(Locals *locals, Object *object, const Ast *name) {
    const Ast *parent = locals_parent(locals, name);
    const Ast *block = block_around(locals, name);
    bool is_type_parameter = object->kind == OBJECT_TYPE && parent->kind != AST_TYPE_SPEC;
    if (is_type_parameter) {
        const Ast *spec = body_enclosing(&locals->body, name, AST_TYPE_SPEC);
        const Ast *owner = spec ? spec : locals->body.function;
        declare(locals, object, name, owner, owner->span.start + 1);
    } else if (parent->kind == AST_FIELD) {
        declare_parameter(locals, object, name);
    } else if (parent->kind == AST_TYPE_SWITCH) {
        declare_bindings(locals, parent);
    } else if (parent->kind == AST_RANGE) {
        declare(locals, object, name, parent, parent->range.body->span.start)->is_assigned =
            !has_fresh_loop_variables(locals->body.decl->file);
    } else if (block) {
        declare(locals, object, name, block,
                parent->kind == AST_TYPE_SPEC ? name->span.start : parent->span.end);
    }
}

static void note_use(const Locals *locals, Local *local, const Ast *name) {
    arena_push(locals->body.arena, &local->uses, name);
    if (local->object->kind != OBJECT_VAR)
        return;
    Access access = body_storage_access(&locals->body, name);
    bool is_captured = !span_covers(locals_function_around(locals, name)->span, local->name->span);
    local->is_assigned |= access == ACCESS_WRITE;
    local->is_addressed |= access == ACCESS_SHARE;
    local->is_captured |= is_captured;
    local->is_assigned_by_closure |= is_captured && access == ACCESS_WRITE;
}

static bool is_local_object(const Object *object) {
    return object && !object->is_global && !object->is_field &&
           (object->kind == OBJECT_VAR || object->kind == OBJECT_CONST ||
            object->kind == OBJECT_TYPE);
}

Locals *locals_index(Arena *arena, GoDecl *decl) {
    Locals *locals = arena_new(arena, Locals);
    *locals = (Locals){body_index_declaration(arena, decl), .by_object = {.arena = arena},
                       .by_name = {.arena = arena}};
    Nodes nodes = locals->body.nodes;
    for (uint32_t i = 0; i < nodes.count; i++) {
        const Ast *node = nodes.items[i];
        const Fact *fact = locals_fact(locals, node);
        locals->has_goto |= node->kind == AST_GOTO;
        if (node->kind == AST_NAME && fact->is_definition && is_local_object(fact->object) &&
            !ast_is_blank(node))
            declare_name(locals, fact->object, node);
    }
    for (uint32_t i = 0; i < nodes.count; i++) {
        Local *local = local_of(locals, nodes.items[i]);
        if (local && local->name != nodes.items[i])
            note_use(locals, local, nodes.items[i]);
    }
    return locals;
}

Local *local_of(const Locals *locals, const Ast *node) {
    Object *object = node->kind == AST_NAME ? locals_fact(locals, node)->object : NULL;
    return object ? map_get(&locals->by_object, object) : NULL;
}

Local *local_at(const Locals *locals, Name name, uint32_t offset) {
    Local *innermost = NULL;
    for (Local *local = map_get(&locals->by_name, name); local; local = local->namesake)
        if (local->scope.start <= offset && offset <= local->scope.end &&
            (!innermost || local->scope.start > innermost->scope.start))
            innermost = local;
    return innermost;
}

bool local_is_exposed(const Local *local) {
    return local->is_addressed || local->is_assigned_by_closure ||
           (local->is_captured && local->is_assigned);
}

bool local_is_assigned_in(const Locals *locals, const Local *local, Span span) {
    for (uint32_t i = 0; local->object->kind == OBJECT_VAR && i < local->uses.count; i++)
        if (span_covers(span, local->uses.items[i]->span) &&
            body_storage_access(&locals->body, local->uses.items[i]) == ACCESS_WRITE)
            return true;
    return false;
}

bool locals_use_reads(const Locals *locals, const Ast *use) {
    const Ast *parent = locals_parent(locals, use);
    bool is_plain = (parent->kind == AST_ASSIGN || parent->kind == AST_RANGE) &&
                    (parent->op == OP_ASSIGN || parent->op == OP_DEFINE);
    return !is_plain || body_storage_access(&locals->body, use) != ACCESS_WRITE;
}

bool locals_is_reference(const Locals *locals, const Ast *node) {
    const Fact *fact = locals_fact(locals, node);
    if (node->kind != AST_NAME || !fact->object || fact->is_definition)
        return false;
    const Ast *parent = locals_parent(locals, node);
    return !fact->object->is_field && fact->object->kind != OBJECT_LABEL &&
           (parent->kind != AST_SELECTOR || parent->pair.left == node);
}

// Parents come first and children in order, so the nodes are sorted by their start.
Nodes locals_nodes_in(const Locals *locals, Span span) {
    Nodes all = locals->body.nodes;
    uint32_t first = 0;
    for (uint32_t end = all.count; first < end;) {
        uint32_t middle = first + (end - first) / 2;
        if (all.items[middle]->span.start < span.start)
            first = middle + 1;
        else
            end = middle;
    }
    while (first < all.count && all.items[first]->span.start < span.end &&
           all.items[first]->span.end > span.end)
        first++;
    uint32_t end = first;
    while (end < all.count && span_covers(span, all.items[end]->span))
        end++;
    return (Nodes){all.items + first, end - first, 0};
}

Name locals_lost_name(const Locals *locals, const Ast *expression, uint32_t offset) {
    Nodes nodes = locals_nodes_in(locals, expression->span);
    for (uint32_t i = 0; i < nodes.count; i++) {
        const Ast *node = nodes.items[i];
        const Local *local = local_of(locals, node);
        if (locals_is_reference(locals, node) &&
            !(local && span_covers(expression->span, local->name->span)) &&
            local_at(locals, node->name, offset) != local)
            return node->name;
    }
    return NULL;
}

bool locals_name_is_unused(const Locals *locals, const char *name) {
    Name word = name_of(name);
    const GoFile *file = locals->body.decl->file;
    if (map_get(&locals->by_name, word) || token_of_word(text_of(name)) != TOKEN_NAME)
        return false;
    for (uint32_t i = 0; i < locals->body.nodes.count; i++) {
        const Ast *node = locals->body.nodes.items[i];
        if (node->kind == AST_NAME && node->name == word &&
            (!locals_fact(locals, node)->object || locals_is_reference(locals, node)))
            return false;
    }
    return !universe_lookup(word) && !package_lookup(file->package, word, file);
}
