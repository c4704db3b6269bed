#include "go/refactor/deeds.h"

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

unsigned own_deeds(const Locals *locals, const Ast *node) {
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

const char *frame_dependence(const Locals *locals, const Ast *node) {
    if (body_calls_builtin(&locals->body, node, BUILTIN_RECOVER))
        return "recover works only in the deferred function itself";
    const Object *callee = node->kind == AST_CALL ? callee_of_call(locals, node) : NULL;
    bool counts_frames = callee && callee->package &&
                         strcmp(callee->package->path, "runtime") == 0 &&
                         text_starts_with(text_of(callee->name), "Caller");
    return counts_frames ? "runtime.Caller counts the frames of the stack" : NULL;
}
