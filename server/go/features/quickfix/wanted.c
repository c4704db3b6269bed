// The type that a missing declaration should have. Completion knows what each place accepts; this
// settles on one type of those, and reads on where the place itself accepts anything.
#include "go/features/quickfix/quickfix.h"
#include "go/types/algebra.h"

static void add_path(Cursor *cursor, const Ancestry *node) {
    if (node->parent)
        add_path(cursor, node->parent);
    arena_push(cursor->arena, &cursor->path, node->node);
}

Cursor problem_cursor(const Problem *problem, const Ancestry *node) {
    GoDecl *decl = problem->checked->decl;
    uint32_t offset = decl->span.start + node->node->span.start;
    Cursor cursor = {.arena = problem->arena,
                     .file = problem->file,
                     .offset = offset,
                     .word = {offset, offset},
                     .decl = decl,
                     .checked = problem->checked,
                     .position = node->node->span.start};
    add_path(&cursor, node);
    return cursor;
}

Type *problem_type_of(const Problem *problem, const Ast *node) {
    Type *type = fact_of(problem->checked, node)->type;
    return type && type->kind != TYPE_INVALID ? type : NULL;
}

static bool is_unnameable(void *context, Type *part) {
    (void)context;
    return part->kind == TYPE_INVALID || part->kind == TYPE_UNTYPED_NIL ||
           part->kind == TYPE_TUPLE || (part->kind == TYPE_NAMED && part->named.local_index > 0);
}

Type *type_for_declaration(Type *type) {
    return type && !type_contains(type, is_unnameable, NULL) ? type_default(type) : type_any();
}

static const Ancestry *outside_parentheses(const Ancestry *node) {
    while (node->parent->node->kind == AST_PAREN)
        node = node->parent;
    return node;
}

bool node_is_statement(const Ancestry *node) {
    node = outside_parentheses(node);
    const Ast *parent = node->parent->node;
    switch (parent->kind) {
    case AST_CASE:
        return node->node->span.start > parent->case_.colon;
    case AST_IF:
        return node->node == parent->if_.init;
    case AST_FOR:
        return node->node == parent->for_.init || node->node == parent->for_.post;
    case AST_SWITCH:
    case AST_TYPE_SWITCH:
        return node->node == parent->switch_.init;
    default:
        return parent->kind == AST_BLOCK || parent->kind == AST_LABELED || parent->kind == AST_GO ||
               parent->kind == AST_DEFER;
    }
}

static Type *channel_of(Arena *arena, Type *element) {
    Type *channel = type_new(arena, TYPE_CHAN);
    channel->element = element ? element : type_any();
    return channel;
}

static Type *map_of(Arena *arena, Type *key, Type *element) {
    Type *map = type_new(arena, TYPE_MAP);
    map->key = key ? key : type_any();
    map->element = element ? element : type_any();
    return map;
}

static Type *usual_member(Arena *arena, unsigned families) {
    static const struct {
        Family family;
        TypeKind kind;
    } basics[] = {{FAMILY_STRING, TYPE_STRING},
                  {FAMILY_INTEGER, TYPE_INT},
                  {FAMILY_FLOAT, TYPE_FLOAT64},
                  {FAMILY_COMPLEX, TYPE_COMPLEX128},
                  {FAMILY_BOOLEAN, TYPE_BOOL}};
    if (families & FAMILY_SLICE)
        return type_slice(arena, type_any());
    for (size_t i = 0; i < COUNT_OF(basics); i++)
        if (families & basics[i].family)
            return type_basic(basics[i].kind);
    if (families & FAMILY_MAP)
        return map_of(arena, NULL, NULL);
    if (families & FAMILY_CHAN)
        return channel_of(arena, NULL);
    return families & FAMILY_ERROR ? type_error() : NULL;
}

// What must follow the operator for the whole to be a `whole`, which may be NULL.
static Type *operand_type(Arena *arena, Operator op, Type *whole) {
    if (op == OP_RECEIVE)
        return channel_of(arena, whole);
    if (op == OP_MUL)
        return type_pointer(arena, whole ? whole : type_any());
    return whole && whole->kind == TYPE_POINTER ? whole->element : NULL;
}

static Type *settle(Arena *arena, const Expectation *want) {
    Type *type = want->type && !type_is_open(want, want->type) ? want->type : want->converted;
    type = type ? type : usual_member(arena, want->families);
    for (uint32_t i = 0; i < want->operators.count; i++)
        type = operand_type(arena, want->operators.items[i], type);
    return type;
}

static uint32_t index_in(AstList list, const Ast *node) {
    uint32_t index = 0;
    while (index < list.count && list.items[index] != node)
        index++;
    return index;
}

static Type *value_type(const Problem *problem, const Ast *node) {
    Type *type = problem_type_of(problem, node);
    return type && type->kind != TYPE_UNTYPED_NIL ? type_default(type) : NULL;
}

static Type *assigned_type(const Problem *problem, const Ast *assignment, uint32_t index) {
    AstList values = assignment->assign.right;
    if (values.count == assignment->assign.left.count)
        return value_type(problem, values.items[index]);
    Type *type = values.count == 1 ? value_type(problem, values.items[0]) : NULL;
    if (type && type->kind == TYPE_TUPLE)
        return index < type->fields.count ? type->fields.items[index]->type : NULL;
    return type && index > 0 ? type_basic(TYPE_BOOL) : type;
}

static Type *container_type(const Problem *problem, const Ancestry *index) {
    AstList keys = index->node->apply.arguments;
    Type *key = keys.count == 1 ? value_type(problem, keys.items[0]) : NULL;
    Type *element = wanted_type(problem, index);
    if (key && key->kind != TYPE_INT)
        return map_of(problem->arena, key, element);
    return type_slice(problem->arena, element ? element : type_any());
}

static Type *case_type(const Problem *problem, const Ast *statement) {
    for (uint32_t i = 0; i < statement->switch_.cases.count; i++) {
        AstList values = statement->switch_.cases.items[i]->case_.values;
        if (values.count > 0)
            return value_type(problem, values.items[0]);
    }
    return NULL;
}

// Where a neighbour tells more than the place does; else NULL.
static Type *type_by_neighbour(const Problem *problem, const Ancestry *node) {
    const Ast *parent = node->parent->node;
    if (parent->kind == AST_ASSIGN) {
        uint32_t index = index_in(parent->assign.left, node->node);
        return index < parent->assign.left.count ? assigned_type(problem, parent, index) : NULL;
    }
    if (parent->kind == AST_BINARY && parent->op > OP_AND_AND && parent->op < OP_ADD)
        return value_type(problem,
                          parent->pair.left == node->node ? parent->pair.right : parent->pair.left);
    if (parent->kind == AST_SEND && parent->pair.left == node->node)
        return channel_of(problem->arena, value_type(problem, parent->pair.right));
    if (parent->kind == AST_INDEX && parent->apply.operand == node->node)
        return container_type(problem, node->parent);
    if (parent->kind == AST_SWITCH && parent->switch_.tag == node->node)
        return case_type(problem, parent);
    return NULL;
}

static bool is_arithmetic(const Ast *node) {
    bool is_ordering = node->op >= OP_LESS && node->op <= OP_GREATER_EQUAL;
    return (node->kind == AST_BINARY && (is_ordering || node->op >= OP_ADD)) ||
           (node->kind == AST_UNARY &&
            (node->op == OP_ADD || node->op == OP_SUB || node->op == OP_XOR));
}

// Completion looks through a callee to its call, whose type is not the callee's.
static bool is_callee(const Ancestry *node) {
    const Ast *parent = node->parent->node;
    return parent->kind == AST_CALL && parent->apply.operand == node->node;
}

Type *wanted_type(const Problem *problem, const Ancestry *node) {
    node = outside_parentheses(node);
    Type *type = type_by_neighbour(problem, node);
    if (type || is_callee(node))
        return type;
    Cursor cursor = problem_cursor(problem, node);
    Expectation want = cursor_expectation_of_node(&cursor);
    type = settle(problem->arena, &want);
    return !type && is_arithmetic(node->parent->node) ? type_basic(TYPE_INT) : type;
}

typedef struct UseSearch {
    const Problem *problem;
    const Object *variable;
    Type *type;
} UseSearch;

static void ask_use(void *context, const Ancestry *name) {
    UseSearch *search = context;
    const Fact *fact = fact_of(search->problem->checked, name->node);
    if (!search->type && fact->object == search->variable && !fact->is_definition)
        search->type = wanted_type(search->problem, name);
}

// Of a variable that takes its type from the call: by its uses, or else by its name.
static Type *variable_type(const Problem *problem, const Ast *name) {
    UseSearch search = {problem, fact_of(problem->checked, name)->object, NULL};
    if (name->kind != AST_NAME || !search.variable)
        return NULL;
    if (name->name == name_of("err"))
        return type_error();
    names_each(problem->checked->root, name->name, ask_use, &search);
    return !search.type && name->name == name_of("ok") ? type_basic(TYPE_BOOL) : search.type;
}

// What the call's results are assigned to, if anything.
static AstList destinations(const Ancestry *call) {
    const Ast *parent = call->parent->node;
    if (parent->kind != AST_ASSIGN && parent->kind != AST_VALUE_SPEC)
        return (AstList){0};
    AstList left = parent->kind == AST_ASSIGN ? parent->assign.left : parent->value_spec.names;
    AstList right = parent->kind == AST_ASSIGN ? parent->assign.right : parent->value_spec.values;
    uint32_t index = index_in(right, call->node);
    if (index == right.count || index >= left.count)
        return (AstList){0};
    return right.count == 1 ? left : (AstList){left.items + index, 1};
}

Types wanted_results(const Problem *problem, const Ancestry *call) {
    if (node_is_statement(call))
        return (Types){0};
    call = outside_parentheses(call);
    Cursor cursor = problem_cursor(problem, call);
    Expectation want = cursor_expectation_of_node(&cursor);
    Types results = want.results;
    results.count -= results.count > 0 && want.takes_more;
    if (results.count == 0)
        arena_push(problem->arena, &results, wanted_type(problem, call));
    AstList names = destinations(call);
    for (uint32_t i = 0; i < results.count; i++) {
        Type *type = results.items[i];
        if (!type && i < names.count)
            type = variable_type(problem, names.items[i]);
        results.items[i] = type_for_declaration(type && type_is_open(&want, type) ? NULL : type);
    }
    return results;
}
