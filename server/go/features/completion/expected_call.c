// What a call asks of its arguments: by the callee's signature, by what a built-in function
// accepts, or by the verb of a format.
#include "go/features/completion/expected.h"
#include "go/search/format_call.h"
#include "go/types/algebra.h"

enum {
    FAMILY_NUMBER = FAMILY_INTEGER | FAMILY_FLOAT | FAMILY_COMPLEX,
    FAMILY_TEXT = FAMILY_STRING | FAMILY_BYTES | FAMILY_ERROR | FAMILY_STRINGER,
    FAMILY_REFERENCE = FAMILY_POINTER | FAMILY_SLICE | FAMILY_MAP | FAMILY_CHAN | FAMILY_FUNC,
};

static Object *object_named(const Cursor *cursor, const Ast *node) {
    node = ast_unparen(node);
    return fact_of(cursor->checked, node->kind == AST_SELECTOR ? node->pair.right : node)->object;
}

static Type *argument_type(const Cursor *cursor, const Ast *call, uint32_t index) {
    AstList args = call->apply.arguments;
    return index < args.count ? cursor_type_of(cursor, args.items[index]) : NULL;
}

static Type *if_kind(Type *type, TypeKind kind) {
    const Type *core = type ? type_core(type) : NULL;
    return core && core->kind == kind ? type : NULL;
}

static void expect_appended(const Cursor *cursor, const Ast *call, Type *outer, Expectation *want) {
    uint32_t index = cursor_list_index(cursor, call->apply.arguments);
    Type *slice = index > 0 ? if_kind(argument_type(cursor, call, 0), TYPE_SLICE) : NULL;
    slice = slice ? slice : if_kind(outer, TYPE_SLICE);
    if (index == 0 || call->has_dots) {
        want->type = slice;
        want->families = slice ? 0 : FAMILY_SLICE;
    } else if (slice) {
        want->type = type_core(slice)->element;
        want->spread = index == 1 && call->apply.arguments.count <= 2 ? slice : NULL;
    }
}

static void expect_made(uint32_t index, Type *outer, Expectation *want) {
    if (index > 0) {
        want->type = type_basic(TYPE_INT);
        want->families = FAMILY_INTEGER;
        return;
    }
    want->needs_type = true;
    want->families = FAMILY_SLICE | FAMILY_MAP | FAMILY_CHAN;
    want->type = outer && type_families(outer, want->families) ? outer : NULL;
}

static void expect_by_builtin(const Cursor *cursor, const Ast *call, Builtin builtin, Type *outer,
                              Expectation *want) {
    uint32_t index = cursor_list_index(cursor, call->apply.arguments);
    Type *other = argument_type(cursor, call, index == 0);
    other = other && !type_is_untyped(other) ? other : NULL;
    switch (builtin) {
    case BUILTIN_APPEND:
        expect_appended(cursor, call, outer, want);
        break;
    case BUILTIN_MAKE:
        expect_made(index, outer, want);
        break;
    case BUILTIN_NEW:
        want->prefers_type = true;
        want->type = if_kind(outer, TYPE_POINTER) ? type_core(outer)->element : NULL;
        break;
    case BUILTIN_DELETE:
        want->type = index > 0 && if_kind(other, TYPE_MAP) ? type_core(other)->key : NULL;
        want->families = index == 0 ? FAMILY_MAP : 0;
        break;
    case BUILTIN_COPY:
        want->type = if_kind(other, TYPE_SLICE);
        want->families = want->type ? 0 : FAMILY_SLICE;
        if (index > 0 && want->type && type_families(want->type, FAMILY_BYTES))
            want->families = FAMILY_STRING;
        break;
    case BUILTIN_MAX:
    case BUILTIN_MIN:
        want->type = other ? other : outer;
        want->families = want->type ? 0 : FAMILY_INTEGER | FAMILY_FLOAT | FAMILY_STRING;
        break;
    case BUILTIN_LEN:
        want->families = FAMILY_SLICE | FAMILY_ARRAY | FAMILY_CHAN | FAMILY_MAP | FAMILY_STRING;
        break;
    case BUILTIN_CAP:
        want->families = FAMILY_SLICE | FAMILY_ARRAY | FAMILY_CHAN;
        break;
    case BUILTIN_CLEAR:
        want->families = FAMILY_SLICE | FAMILY_MAP;
        break;
    case BUILTIN_CLOSE:
        want->families = FAMILY_CHAN;
        break;
    case BUILTIN_COMPLEX:
        want->families = FAMILY_FLOAT;
        break;
    case BUILTIN_REAL:
    case BUILTIN_IMAG:
        want->families = FAMILY_COMPLEX;
        break;
    default:
        break;
    }
}

// 0 for a verb that takes anything.
static unsigned families_of_verb(int32_t letter) {
    static const struct {
        const char *letters;
        unsigned families;
    } verbs[] = {
        {"*cdoOU", FAMILY_INTEGER},
        {"b", FAMILY_NUMBER},
        {"eEfFgG", FAMILY_FLOAT | FAMILY_COMPLEX},
        {"sq", FAMILY_TEXT},
        {"xX", FAMILY_TEXT | FAMILY_NUMBER},
        {"t", FAMILY_BOOLEAN},
        {"p", FAMILY_REFERENCE},
        {"w", FAMILY_ERROR},
    };
    for (size_t i = 0; i < COUNT_OF(verbs); i++)
        if (letter > 0 && letter < INT8_MAX && strchr(verbs[i].letters, letter))
            return verbs[i].families;
    return 0;
}

static void expect_formatted(const Cursor *cursor, const Ast *call, uint32_t index,
                             Expectation *want) {
    FormatCall format = format_call_of(cursor->arena, cursor->checked, call);
    for (uint32_t i = 0; i < format.verbs.count; i++) {
        FormatVerb verb = format.verbs.items[i];
        unsigned families = families_of_verb(verb.letter);
        if (families && verb.operand + format.first_operand == index)
            want->families = want->families ? want->families & families : families;
    }
}

// What is known so far of a callee's type parameters. An unknown one stands for itself.
typedef struct Bindings {
    Types params;
    Types args;
} Bindings;

static void bind(Bindings *bindings, Type *pattern, Type *actual);

static void bind_objects(Bindings *bindings, Objects patterns, Objects actuals) {
    for (uint32_t i = 0; i < patterns.count && i < actuals.count; i++)
        bind(bindings, patterns.items[i]->type, actuals.items[i]->type);
}

static void bind_param(Bindings *bindings, Type *param, Type *actual) {
    for (uint32_t i = 0; i < bindings->params.count; i++) {
        if (bindings->params.items[i] != param || bindings->args.items[i] != param ||
            actual == param)
            continue;
        bindings->args.items[i] = type_default(actual);
        Type *core = type_core(param);
        if (core && core != param)
            bind(bindings, core, actual);
    }
}

// Inference proper needs all the arguments. This takes what those that are written tell.
static void bind(Bindings *bindings, Type *pattern, Type *actual) {
    if (!actual || actual->kind == TYPE_INVALID || actual->kind == TYPE_UNTYPED_NIL)
        return;
    if (pattern->kind == TYPE_PARAM) {
        bind_param(bindings, pattern, actual);
        return;
    }
    if (pattern->kind != TYPE_NAMED)
        actual = type_underlying(actual);
    if (actual->kind != pattern->kind)
        return;
    if (pattern->element)
        bind(bindings, pattern->element, actual->element);
    if (pattern->kind == TYPE_MAP)
        bind(bindings, pattern->key, actual->key);
    if (pattern->kind == TYPE_FUNC) {
        bind_objects(bindings, pattern->func.params, actual->func.params);
        bind_objects(bindings, pattern->func.results, actual->func.results);
    }
    if (pattern->kind == TYPE_NAMED && pattern->named.origin == actual->named.origin)
        for (uint32_t i = 0;
             i < pattern->named.type_args.count && i < actual->named.type_args.count; i++)
            bind(bindings, pattern->named.type_args.items[i], actual->named.type_args.items[i]);
}

static Type *param_type(const Type *signature, const Ast *call, uint32_t index) {
    Objects params = signature->func.params;
    if (signature->func.is_variadic && !call->has_dots && index + 1 >= params.count)
        return array_last(&params)->type->element;
    return index < params.count ? params.items[index]->type : NULL;
}

static Bindings bind_call(const Cursor *cursor, const Ast *call, const Type *generic, Type *outer) {
    Bindings bindings = {.params = signature_own_params(generic)};
    for (uint32_t i = 0; i < bindings.params.count; i++)
        arena_push(cursor->arena, &bindings.args, bindings.params.items[i]);
    const Ast *callee = ast_unparen(call->apply.operand);
    AstList written = callee->kind == AST_INDEX ? callee->apply.arguments : (AstList){0};
    for (uint32_t i = 0; i < written.count && i < bindings.params.count; i++)
        bind(&bindings, bindings.params.items[i], cursor_type_of(cursor, written.items[i]));
    uint32_t own = cursor_list_index(cursor, call->apply.arguments);
    for (uint32_t i = 0; i < call->apply.arguments.count; i++)
        if (i != own && param_type(generic, call, i))
            bind(&bindings, param_type(generic, call, i), argument_type(cursor, call, i));
    if (generic->func.results.count == 1 && outer && !type_is_interface(outer))
        bind(&bindings, generic->func.results.items[0]->type, outer);
    return bindings;
}

// The callee's signature, with the type arguments that are known. The others are `open`.
static Type *callee_signature(const Cursor *cursor, const Ast *call, Type *outer, Types *open) {
    const Ast *callee = ast_unparen(call->apply.operand);
    Object *function =
        object_named(cursor, callee->kind == AST_INDEX ? callee->apply.operand : callee);
    Type *generic = function && function->kind == OBJECT_FUNC ? object_type(function) : NULL;
    if (!generic || generic->kind != TYPE_FUNC || signature_own_params(generic).count == 0) {
        Type *type = if_kind(cursor_type_of(cursor, callee), TYPE_FUNC);
        return type ? type_core(type) : NULL;
    }
    Bindings bindings = bind_call(cursor, call, generic, outer);
    for (uint32_t i = 0; i < bindings.params.count; i++)
        if (bindings.args.items[i] == bindings.params.items[i] &&
            function->place.decl != cursor->decl)
            arena_push(cursor->arena, open, bindings.params.items[i]);
    return type_substitute(cursor->arena, generic, bindings.params, bindings.args);
}

static void expect_by_signature(const Cursor *cursor, const Ast *call, const Type *signature,
                                Expectation *want) {
    Objects params = signature->func.params;
    uint32_t count = call->apply.arguments.count;
    uint32_t index = cursor_list_index(cursor, call->apply.arguments);
    want->type = param_type(signature, call, index);
    if (signature->func.is_variadic && !call->has_dots && index + 1 == params.count &&
        count <= params.count)
        want->spread = array_last(&params)->type;
    if (index == 0 && count <= 1 && params.count > 1) {
        want->takes_more = signature->func.is_variadic;
        for (uint32_t i = 0; i < params.count; i++)
            arena_push(cursor->arena, &want->results, param_type(signature, call, i));
    }
    expect_formatted(cursor, call, index, want);
}

void expect_argument(const Cursor *cursor, const Ast *call, const Expectation *outer,
                     Expectation *want) {
    Type *result = outer->operators.count == 0 && outer->open.count == 0 ? outer->type : NULL;
    const Object *callee = object_named(cursor, call->apply.operand);
    if (callee && callee->kind == OBJECT_BUILTIN) {
        expect_by_builtin(cursor, call, callee->builtin, result, want);
    } else if (fact_of(cursor->checked, call->apply.operand)->mode == MODE_TYPE) {
        want->converted = cursor_type_of(cursor, call->apply.operand);
        want->type = if_kind(want->converted, TYPE_FUNC);
    } else {
        const Type *signature = callee_signature(cursor, call, result, &want->open);
        if (signature)
            expect_by_signature(cursor, call, signature, want);
    }
}

bool expect_type_argument(const Cursor *cursor, const Ast *index, Expectation *want) {
    Object *generic = object_named(cursor, index->apply.operand);
    if (!generic || (generic->kind != OBJECT_FUNC && generic->kind != OBJECT_TYPE))
        return false;
    Type *type = object_type(generic);
    Types params = {0};
    if (generic->is_alias && generic->alias_params)
        params = *generic->alias_params;
    else if (type->kind == TYPE_NAMED)
        params = type->named.origin->named.type_params;
    else if (type->kind == TYPE_FUNC)
        params = signature_own_params(type);
    uint32_t at = cursor_list_index(cursor, index->apply.arguments);
    want->needs_type = true;
    want->constraint = at < params.count ? params.items[at]->param.constraint : NULL;
    return true;
}
