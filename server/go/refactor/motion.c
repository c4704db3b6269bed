#include "go/refactor/motion.h"

#include "go/refactor/certain.h"
#include "go/refactor/loop.h"
#include "ide/words.h"

static Type *type_of(const Locals *locals, const Ast *node) {
    Type *type = locals_fact(locals, node)->type;
    return type ? type : type_basic(TYPE_INVALID);
}

static TypeKind kind_of(const Locals *locals, const Ast *node) {
    Type *core = type_core(type_of(locals, node));
    return core ? core->kind : TYPE_INVALID;
}

static bool is_constant(const Locals *locals, const Ast *node) {
    return locals_fact(locals, node)->mode == MODE_CONSTANT;
}

static unsigned deeds_of_builtin(const Locals *locals, const Ast *call, Builtin builtin) {
    switch (builtin) {
    case BUILTIN_LEN:
    case BUILTIN_CAP: {
        AstList args = call->apply.arguments;
        TypeKind kind = args.count ? kind_of(locals, args.items[0]) : TYPE_INVALID;
        return kind == TYPE_SLICE || kind == TYPE_STRING ? 0 : DEED_READS;
    }
    case BUILTIN_COMPLEX:
    case BUILTIN_REAL:
    case BUILTIN_IMAG:
    case BUILTIN_MIN:
    case BUILTIN_MAX:
        return 0;
    case BUILTIN_NEW:
        return DEED_CREATES;
    case BUILTIN_MAKE:
        for (uint32_t i = 1; i < call->apply.arguments.count; i++)
            if (!is_constant(locals, call->apply.arguments.items[i]))
                return DEED_CREATES | DEED_PANICS;
        return DEED_CREATES;
    default:
        return DEED_ACTS;
    }
}

static unsigned deeds_of_conversion(const Locals *locals, const Ast *call) {
    TypeKind to = kind_of(locals, call);
    AstList args = call->apply.arguments;
    TypeKind from = args.count ? kind_of(locals, args.items[0]) : TYPE_INVALID;
    if (from == to || to == TYPE_INTERFACE || from == TYPE_UNTYPED_NIL)
        return 0;
    if (from == TYPE_SLICE || from == TYPE_INVALID)
        return to == TYPE_STRING ? DEED_READS : DEED_READS | DEED_PANICS;
    return to == TYPE_SLICE ? DEED_CREATES : 0;
}

static const Object *callee_of_call(const Locals *locals, const Ast *call) {
    const Ast *operand = ast_unparen(call->apply.operand);
    return locals_fact(locals, operand->kind == AST_SELECTOR ? operand->pair.right : operand)
        ->object;
}

static bool has_plain_arguments(const Locals *locals, const Ast *call) {
    for (uint32_t i = 0; i < call->apply.arguments.count; i++) {
        TypeKind kind = type_of(locals, call->apply.arguments.items[i])->kind;
        if (kind == TYPE_INVALID || kind >= TYPE_POINTER)
            return false;
    }
    return true;
}

static bool only_prints(const Locals *locals, const Ast *node) {
    const Object *callee = node->kind == AST_CALL ? callee_of_call(locals, node) : NULL;
    if (callee && callee->kind == OBJECT_BUILTIN)
        return callee->builtin == BUILTIN_PRINT || callee->builtin == BUILTIN_PRINTLN;
    return callee && callee->package && strcmp(callee->package->path, "fmt") == 0 &&
           text_starts_with(text_of(callee->name), "Print") && has_plain_arguments(locals, node);
}

// Given only numbers and strings, these functions of the standard library reach no other state.
static bool is_self_contained(const Locals *locals, const Ast *call, const Object *callee) {
    static const char *const packages[] = {"errors",  "math",    "math/bits",
                                           "path",    "regexp",  "strconv",
                                           "strings", "unicode", "unicode/utf8"};
    if (callee->kind != OBJECT_FUNC || !callee->package || !callee->package->is_standard ||
        !callee->place.decl || callee->place.decl->receiver || !callee->is_global ||
        !has_plain_arguments(locals, call))
        return false;
    for (size_t i = 0; i < COUNT_OF(packages); i++)
        if (strcmp(callee->package->path, packages[i]) == 0)
            return true;
    return strcmp(callee->package->path, "fmt") == 0 &&
           (text_starts_with(text_of(callee->name), "Sprint") || !strcmp(callee->name, "Errorf"));
}

static unsigned deeds_of_call(const Locals *locals, const Ast *call) {
    const Object *callee = callee_of_call(locals, call);
    if (locals_fact(locals, ast_unparen(call->apply.operand))->mode == MODE_TYPE)
        return deeds_of_conversion(locals, call);
    if (callee && callee->kind == OBJECT_BUILTIN)
        return deeds_of_builtin(locals, call, callee->builtin);
    if (!callee || !is_self_contained(locals, call, callee))
        return DEED_ACTS;
    static const char *const may_panic = "Repeat FormatInt FormatUint FormatFloat FormatComplex "
                                         "Div Div32 Div64 Rem Rem32 Rem64 MustCompile "
                                         "MustCompilePOSIX NewReplacer";
    bool is_plain =
        type_of(locals, call)->kind < TYPE_POINTER || strcmp(callee->package->path, "strconv") == 0;
    return (is_plain ? 0 : DEED_CREATES) |
           (words_mention(text_of(may_panic), callee->name) ? DEED_PANICS : 0);
}

// For an expression that denotes memory which other code can see.
static unsigned deeds_of_access(const Locals *locals, const Ast *node) {
    return body_storage_access(&locals->body, node) == ACCESS_WRITE ? DEED_STORES | DEED_READS
                                                                    : DEED_READS;
}

static unsigned deeds_of_name(const Locals *locals, const Ast *name) {
    const Object *object = locals_fact(locals, name)->object;
    const Local *local = local_of(locals, name);
    if (!object || object->kind != OBJECT_VAR || object->is_field || (local && local->name == name))
        return 0;
    const Ast *parent = locals_parent(locals, name);
    bool is_qualified = parent->kind == AST_SELECTOR && parent->pair.right == name;
    const Ast *variable = is_qualified ? parent : name;
    if (body_storage_access(&locals->body, variable) == ACCESS_SHARE)
        return 0;
    return object->is_global || (local && local_is_exposed(local))
               ? deeds_of_access(locals, variable)
               : 0;
}

static unsigned deeds_of_selector(const Locals *locals, const Ast *node) {
    const Selection *selection = locals_fact(locals, node)->selection;
    if (!selection || selection->kind == SELECTION_METHOD_EXPRESSION)
        return 0;
    TypeKind operand = kind_of(locals, node->pair.left);
    if (selection->member.is_indirect || operand == TYPE_POINTER)
        return deeds_of_access(locals, node) | DEED_PANICS;
    return selection->kind == SELECTION_METHOD_VALUE ? DEED_PANICS : 0;
}

// Comparing or hashing such a value panics if it holds, say, a slice.
static bool may_hold_interface(Type *type) {
    TypeKind kind = type_underlying(type)->kind;
    return kind == TYPE_INTERFACE || kind == TYPE_PARAM || kind == TYPE_STRUCT ||
           kind == TYPE_ARRAY;
}

static unsigned deeds_of_index(const Locals *locals, const Ast *node) {
    if (node->apply.arguments.count != 1)
        return 0;
    const Ast *index = node->apply.arguments.items[0];
    switch (kind_of(locals, node->apply.operand)) {
    case TYPE_FUNC:
        return 0;
    case TYPE_ARRAY:
        return is_constant(locals, index) ? 0 : DEED_PANICS;
    case TYPE_STRING:
    case TYPE_UNTYPED_STRING:
        return DEED_PANICS;
    case TYPE_MAP:
        return deeds_of_access(locals, node) |
               (may_hold_interface(type_of(locals, index)) ? DEED_PANICS : 0);
    default:
        return deeds_of_access(locals, node) | DEED_PANICS;
    }
}

static bool is_nil(const Locals *locals, const Ast *node) {
    const Object *object = locals_fact(locals, ast_unparen(node))->object;
    return object && object->kind == OBJECT_NIL;
}

static bool operator_may_panic(const Locals *locals, Operator op, const Ast *left,
                               const Ast *right) {
    if (is_constant(locals, right))
        return false;
    if (op == OP_DIV || op == OP_REM)
        return !type_is(type_of(locals, right), CLASS_FLOAT | CLASS_COMPLEX);
    if (op == OP_SHIFT_LEFT || op == OP_SHIFT_RIGHT)
        return !type_is(type_of(locals, right), CLASS_UNSIGNED);
    return (op == OP_EQUAL || op == OP_NOT_EQUAL) && !is_nil(locals, left) &&
           !is_nil(locals, right) && may_hold_interface(type_of(locals, left));
}

static unsigned deeds_of_unary(const Locals *locals, const Ast *node) {
    if (node->op == OP_MUL)
        return deeds_of_access(locals, node) | DEED_PANICS;
    if (node->op == OP_AND)
        return ast_unparen(node->operand)->kind == AST_COMPOSITE ? DEED_CREATES : 0;
    return node->op == OP_RECEIVE ? DEED_ACTS : 0;
}

// What the node does itself, apart from its children.
static unsigned own_deeds(const Locals *locals, const Ast *node) {
    switch (node->kind) {
    case AST_NAME:
        return deeds_of_name(locals, node);
    case AST_CALL:
        return deeds_of_call(locals, node);
    case AST_SELECTOR:
        return deeds_of_selector(locals, node);
    case AST_INDEX:
        return deeds_of_index(locals, node);
    case AST_UNARY:
        return deeds_of_unary(locals, node);
    case AST_BINARY:
        return operator_may_panic(locals, node->op, node->pair.left, node->pair.right) ? DEED_PANICS
                                                                                       : 0;
    case AST_ASSIGN:
        return node->op >= OP_DIV ? DEED_PANICS : 0;
    case AST_SLICE:
    case AST_ASSERT:
        return DEED_PANICS;
    case AST_COMPOSITE: {
        TypeKind kind = kind_of(locals, node);
        return kind == TYPE_STRUCT || kind == TYPE_ARRAY ? 0 : DEED_CREATES;
    }
    case AST_RANGE: {
        TypeKind kind = kind_of(locals, node->range.operand);
        return kind == TYPE_FUNC || kind == TYPE_CHAN ? DEED_ACTS : DEED_READS;
    }
    case AST_BAD:
    case AST_SEND:
    case AST_GO:
    case AST_DEFER:
    case AST_SELECT:
        return DEED_ACTS;
    case AST_BREAK:
    case AST_CONTINUE:
    case AST_GOTO:
    case AST_RETURN:
        return DEED_JUMPS;
    default:
        return 0;
    }
}

typedef struct Survey {
    const Locals *locals;
    Span span;
    unsigned deeds;
} Survey;

static void survey(void *context, const Ast *node) {
    Survey *found = context;
    Mode mode = locals_fact(found->locals, node)->mode;
    if (node->span.end <= found->span.start || node->span.start >= found->span.end ||
        mode == MODE_CONSTANT || mode == MODE_TYPE)
        return;
    bool is_whole = span_covers(found->span, node->span);
    unsigned own = is_whole ? own_deeds(found->locals, node) : 0;
    unsigned read_before = found->deeds & DEED_READS;
    if (!is_whole || node->kind != AST_FUNC_LITERAL)
        ast_each_child(node, survey, found);
    if (own & DEED_ACTS)
        found->deeds = (found->deeds & ~(unsigned)DEED_READS) | read_before;
    found->deeds |=
        (own & DEED_ACTS) && !only_prints(found->locals, node) ? own | DEED_MEDDLES : own;
}

unsigned deeds_of(const Locals *locals, const Ast *node) {
    Survey found = {locals, node->span, 0};
    survey(&found, node);
    return found.deeds;
}

unsigned deeds_in(const Locals *locals, Span span) {
    Survey found = {locals, span, 0};
    survey(&found, locals->body.function);
    return found.deeds;
}

static bool disturbs(unsigned one, unsigned other) {
    unsigned effects = DEED_ACTS | DEED_STORES;
    return ((one & effects) && (other & (effects | DEED_PANICS | DEED_JUMPS))) ||
           ((one & DEEDS_THAT_CHANGE) && (other & DEED_READS)) ||
           ((one & DEED_PANICS) && (other & DEED_JUMPS));
}

bool deeds_conflict(unsigned one, unsigned other) {
    return disturbs(one, other) || disturbs(other, one);
}

static bool is_else_if(const Locals *locals, const Ast *node) {
    const Ast *parent = locals_parent(locals, node);
    return node->kind == AST_IF && parent->kind == AST_IF;
}

const Ast *motion_anchor(const Locals *locals, const Ast *node) {
    const Ast *statement = statement_around(&locals->body, node);
    for (; statement && node != statement; node = locals_parent(locals, node))
        if (is_else_if(locals, node))
            return node;
    return statement;
}

static bool evaluates_once(const Locals *locals, const Ast *parent, const Ast *child) {
    switch (parent->kind) {
    case AST_FOR:
        return child == parent->for_.init;
    case AST_RANGE:
        return child == parent->range.operand;
    case AST_LABELED:
        return !locals->has_goto;
    case AST_CASE:
        return child->span.start > parent->case_.colon;
    default:
        return is_always_evaluated(&locals->body, child, parent);
    }
}

bool motion_runs_once(const Locals *locals, const Ast *node, const Ast *outer) {
    for (const Ast *parent; node != outer; node = parent)
        if (!(parent = locals_parent(locals, node)) || !evaluates_once(locals, parent, node))
            return false;
    return true;
}

// Whether the children of a node are evaluated together, as those of an expression are.
static bool joins_operands(const Ast *node) {
    if (node->kind == AST_BINARY)
        return node->op != OP_AND_AND && node->op != OP_OR_OR;
    return (node->kind < AST_BLOCK && node->kind != AST_FUNC_LITERAL) || node->kind == AST_ASSIGN ||
           node->kind == AST_SEND || node->kind == AST_RETURN || node->kind == AST_VALUE_SPEC;
}

bool motion_precedes_call(const Locals *locals, const Ast *node) {
    const Ast *whole = node;
    for (const Ast *parent; (parent = locals_parent(locals, whole)) && joins_operands(parent);) {
        whole = parent;
        if (own_deeds(locals, parent) & DEED_ACTS)
            break;
    }
    return deeds_in(locals, (Span){node->span.end, whole->span.end}) & DEED_MEDDLES;
}

static bool is_plain_read(const Ast *node) {
    return node->kind != AST_CALL && node->kind != AST_SLICE && node->kind != AST_ASSERT &&
           node->kind != AST_BINARY && node->kind != AST_COMPOSITE;
}

// Of the operands that stand before a node in its simple statement, those that also run before it.
// Stores follow all operands, and so do plain reads. Moves `*start` up to where they begin.
static unsigned deeds_of_earlier_operands(const Locals *locals, const Ast *node, uint32_t *start) {
    const Ast *whole = node;
    for (const Ast *parent; (parent = locals_parent(locals, whole)) &&
                            (joins_operands(parent) || parent->kind == AST_BINARY);)
        whole = parent;
    *start = whole->span.start > *start ? whole->span.start : *start;
    Span before = {*start, node->span.start};
    unsigned deeds = deeds_in(locals, before) & ~(unsigned)DEED_STORES;
    Nodes nodes = locals_nodes_in(locals, before);
    for (uint32_t i = 0; i < nodes.count; i++)
        if (!is_plain_read(nodes.items[i]) && deeds_of(locals, nodes.items[i]))
            return deeds;
    return deeds & (DEED_ACTS | DEED_MEDDLES);
}

// The code that may run between two evaluations.
typedef struct Way {
    Span span;
    unsigned deeds;  // apart from those of the span
    bool is_endless; // it enters a function literal, which may run at any later time
} Way;

static bool is_entered_after(const Ast *node, uint32_t start) {
    return node->span.start >= start ||
           (node->kind == AST_FOR && start <= node->for_.body->span.start);
}

static bool has_label_in(const Locals *locals, Span span) {
    for (uint32_t i = 0; i < locals->body.nodes.count; i++) {
        const Ast *node = locals->body.nodes.items[i];
        if (node->kind == AST_LABELED &&
            spans_touch(span, (Span){node->span.start, node->span.start}))
            return true;
    }
    return false;
}

static Way way_to(const Locals *locals, uint32_t start, const Ast *place) {
    Way way = {.span = {start, start}};
    way.deeds = deeds_of_earlier_operands(locals, place, &way.span.end);
    for (const Ast *inner = place, *outer;
         (outer = locals_parent(locals, inner)) && is_entered_after(outer, start); inner = outer) {
        way.is_endless |= outer->kind == AST_FUNC_LITERAL;
        if ((is_loop(outer) || outer->kind == AST_SELECT) && !evaluates_once(locals, outer, inner))
            way.span.end = outer->span.end;
    }
    if (way.is_endless)
        way.deeds |= DEED_ACTS | DEED_MEDDLES;
    if (locals->has_goto && has_label_in(locals, (Span){start, place->span.start}))
        way.span.end = locals->body.function->span.end;
    return way;
}

// A variable of the expression that may be assigned on the way, or NULL.
static Name assigned_name(const Locals *locals, const Ast *expression, Way way) {
    Nodes nodes = locals_nodes_in(locals, expression->span);
    for (uint32_t i = 0; i < nodes.count; i++) {
        const Local *local = local_of(locals, nodes.items[i]);
        if (local && !span_covers(expression->span, local->name->span) &&
            (way.is_endless ? local->is_assigned : local_is_assigned_in(locals, local, way.span)))
            return nodes.items[i]->name;
    }
    return NULL;
}

const char *motion_path_obstacle(const Locals *locals, const Ast *expression, uint32_t start,
                                 const Ast *place, bool is_repeat) {
    Way way = way_to(locals, start, place);
    Name assigned = assigned_name(locals, expression, way);
    if (assigned)
        return arena_printf(locals->body.arena, "%s may be assigned in between", assigned);
    unsigned deeds = deeds_of(locals, expression) & ~(is_repeat ? (unsigned)DEED_PANICS : 0);
    if (deeds_conflict(deeds, way.deeds | deeds_in(locals, way.span)) ||
        ((deeds & DEED_READS) && motion_precedes_call(locals, place)))
        return "it would change places with code that may affect it, or be affected";
    return NULL;
}

static bool is_repeated(const Locals *locals, const Ast *node, const Ast *anchor) {
    for (const Ast *parent; node != anchor; node = parent) {
        parent = locals_parent(locals, node);
        if ((is_loop(parent) || parent->kind == AST_LABELED || parent->kind == AST_FUNC_LITERAL) &&
            !evaluates_once(locals, parent, node))
            return true;
    }
    return false;
}

const char *motion_hoist_obstacle(const Locals *locals, const Ast *expression, const Ast *anchor) {
    Name lost = locals_lost_name(locals, expression, anchor->span.start);
    if (lost)
        return arena_printf(locals->body.arena, "%s is declared in the same statement", lost);
    unsigned deeds = deeds_of(locals, expression);
    if ((deeds & (DEED_ACTS | DEED_CREATES)) && is_repeated(locals, expression, anchor))
        return "it is evaluated again and again, and would be only once";
    if ((deeds & (DEED_ACTS | DEED_PANICS)) && !motion_runs_once(locals, expression, anchor))
        return "it is not always evaluated, and may panic or have an effect";
    return motion_path_obstacle(locals, expression, anchor->span.start, expression, false);
}

void motion_insert(const Locals *locals, TextEdits *edits, const Ast *anchor,
                   const char *statements) {
    const Body *body = &locals->body;
    if (!is_else_if(locals, anchor)) {
        body_insert_before(body, edits, anchor, statements);
        return;
    }
    body_replace(body, edits, (Span){anchor->span.start, anchor->span.start},
                 arena_printf(body->arena, "{\n%s\n", statements));
    body_replace(body, edits, (Span){anchor->span.end, anchor->span.end}, "\n}");
}

const char *frame_dependence(const Locals *locals, const Ast *node) {
    if (body_calls_builtin(&locals->body, node, BUILTIN_RECOVER))
        return "recover works only in the deferred function itself";
    const Object *callee = node->kind == AST_CALL ? callee_of_call(locals, node) : NULL;
    bool counts_frames = callee && callee->package &&
                         strcmp(callee->package->path, "runtime") == 0 &&
                         text_starts_with(text_of(callee->name), "Caller");
    return counts_frames ? "runtime.Caller counts the frames of the stack" : NULL;
}
