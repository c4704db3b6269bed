// How well a candidate gives what is expected, and what must be written around it.
#include "go/features/completion/expected.h"
#include "go/types/algebra.h"

enum {
    DEREFERENCE_LIMIT = 3
};

static unsigned iterator_family(const Type *function) {
    Objects params = function->func.params;
    const Type *yield = params.count == 1 ? type_core(params.items[0]->type) : NULL;
    if (!yield || yield->kind != TYPE_FUNC || yield->func.params.count > 2)
        return 0;
    return function->func.results.count == 0 && yield->func.results.count == 1
               ? FAMILY_ITERATOR_0 << yield->func.params.count
               : 0;
}

static unsigned structural_families(Type *type) {
    Type *core = type_core(type);
    switch (core ? core->kind : TYPE_INVALID) {
    case TYPE_SLICE:
        return FAMILY_SLICE |
               (type_underlying(core->element)->kind == TYPE_UINT8 ? FAMILY_BYTES : 0);
    case TYPE_ARRAY:
        return FAMILY_ARRAY;
    case TYPE_MAP:
        return FAMILY_MAP;
    case TYPE_CHAN:
        return FAMILY_CHAN;
    case TYPE_POINTER:
        return FAMILY_POINTER |
               (type_underlying(core->element)->kind == TYPE_ARRAY ? FAMILY_ARRAY : 0);
    case TYPE_FUNC:
        return FAMILY_FUNC | iterator_family(core);
    case TYPE_INTERFACE:
        return FAMILY_INTERFACE;
    default:
        return (type_is(type, CLASS_INTEGER) ? FAMILY_INTEGER : 0) |
               (type_is(type, CLASS_FLOAT) ? FAMILY_FLOAT : 0) |
               (type_is(type, CLASS_COMPLEX) ? FAMILY_COMPLEX : 0) |
               (type_is(type, CLASS_BOOLEAN) ? FAMILY_BOOLEAN : 0) |
               (type_is(type, CLASS_STRING) ? FAMILY_STRING : 0);
    }
}

static bool has_method(Type *type, const char *name) {
    Member member = type_lookup(NULL, type, false, NULL, name_of(name));
    return member.status == MEMBER_FOUND && member.object->kind == OBJECT_FUNC;
}

unsigned type_families(Type *type, unsigned among) {
    if (!among)
        return 0;
    return (among & structural_families(type)) |
           (among & FAMILY_ERROR && has_method(type, "Error") ? FAMILY_ERROR : 0) |
           (among & FAMILY_STRINGER && has_method(type, "String") ? FAMILY_STRINGER : 0);
}

static bool is_among(void *types, Type *type) {
    const Types *list = types;
    for (uint32_t i = 0; i < list->count; i++)
        if (list->items[i] == type)
            return true;
    return false;
}

bool type_is_open(const Expectation *want, Type *type) {
    return want->open.count && type_contains(type, is_among, (void *)&want->open);
}

// Whether some choice of `param` is `type`.
static bool may_stand_for(Type *type, Type *param) {
    Type *constraint = param->param.constraint;
    if (!constraint || !type_is_parameterized(constraint))
        return !constraint || type_satisfies(type_default(type), constraint, NULL);
    Type *core = type_core(param);
    return !core || type_may_be_identical(type_underlying(type), core);
}

// Either may hold type parameters that the call at hand leaves open.
static int open_score(Type *type, Type *generic) {
    if (generic->kind == TYPE_PARAM) {
        const TypeSet *set = type_set(generic);
        bool is_telling = set->has_terms || set->methods.count > 0;
        return is_telling && may_stand_for(type, generic) ? FIT_ASSIGNABLE : 0;
    }
    if (type->kind == TYPE_PARAM)
        return 0;
    if (type_is_interface(generic) && type_may_implement(type, generic))
        return FIT_ASSIGNABLE;
    bool are_both_named = type->kind == TYPE_NAMED && generic->kind == TYPE_NAMED;
    return (are_both_named ? type_may_be_identical(type, generic)
                           : type_may_be_identical(type_underlying(type), type_underlying(generic)))
               ? FIT_ASSIGNABLE
               : 0;
}

static int assignment_score(const Expectation *want, Type *type, Type *target) {
    if (!target || type_underlying(type)->kind == TYPE_INVALID)
        return 0;
    if (type_identical(type, target))
        return FIT_IDENTICAL;
    if (type_is_open(want, target))
        return open_score(type, target);
    if (!type_assignable(type, target, NULL))
        return 0;
    if (type->kind == TYPE_UNTYPED_NIL)
        return FIT_ADAPTED;
    if (!type_is_untyped(type) || type_identical(type_default(type), target))
        return FIT_ASSIGNABLE + (type_is_untyped(type) ? FIT_CALL_COST : 0);
    // An untyped constant passes by its class alone.
    return type_is(type, CLASS_FLOAT) && type_is(target, CLASS_INTEGER) ? FIT_LOOSE : FIT_ADAPTED;
}

// The type once the operators that are written before it apply; NULL if they cannot.
static Type *operated(const Cursor *cursor, const Expectation *want, Type *type,
                      bool is_addressable) {
    for (uint32_t i = want->operators.count; type && i-- > 0;) {
        Operator op = want->operators.items[i];
        const Type *core = type_core(type);
        if (op == OP_AND)
            type = is_addressable ? type_pointer(cursor->arena, type) : NULL;
        else
            type = core && core->kind == (op == OP_MUL ? TYPE_POINTER : TYPE_CHAN) ? core->element
                                                                                   : NULL;
        is_addressable = op == OP_MUL;
    }
    return type;
}

static Fit plain_fit(const Expectation *want, Type *type) {
    int score = assignment_score(want, type, want->type);
    if (!score && type_families(type, want->families))
        score = type_is_untyped(type) ? FIT_ADAPTED : FIT_ASSIGNABLE;
    if (!score && want->converted && type_underlying(type)->kind != TYPE_INVALID &&
        type_convertible(type_default(type), want->converted, NULL))
        score = FIT_ADAPTED;
    if (!score && want->type && assignment_score(want, type, want->spread))
        return (Fit){FIT_SPREAD, .suffix = "..."};
    return (Fit){.score = score};
}

static Fit dereferenced_fit(const Expectation *want, Type *type) {
    static const char stars[DEREFERENCE_LIMIT + 1] = "***";
    for (int count = 1; count <= DEREFERENCE_LIMIT; count++) {
        const Type *core = type_core(type);
        if (!core || core->kind != TYPE_POINTER)
            break;
        type = core->element;
        Fit fit = plain_fit(want, type);
        if (fit.score)
            return (Fit){fit.suffix ? fit.score : FIT_ADAPTED, stars + DEREFERENCE_LIMIT - count,
                         .suffix = fit.suffix};
    }
    return (Fit){0};
}

static Fit adapted_fit(const Cursor *cursor, const Expectation *want, Type *type,
                       bool is_addressable) {
    Type *target = want->type;
    const Type *core = type_core(type);
    TypeKind kind = type_underlying(target)->kind;
    if (is_addressable && (kind == TYPE_POINTER || kind == TYPE_INTERFACE) &&
        assignment_score(want, type_pointer(cursor->arena, type), target))
        return (Fit){FIT_ADAPTED, .prefix = "&"};
    if (is_addressable && core && core->kind == TYPE_ARRAY &&
        assignment_score(want, type_slice(cursor->arena, core->element), target))
        return (Fit){FIT_ADAPTED, .suffix = "[:]"};
    unsigned number = CLASS_INTEGER | CLASS_FLOAT;
    if (!type_is_untyped(type) && type_is(type, number) && type_is(target, number) &&
        target->kind != TYPE_PARAM)
        return (Fit){FIT_LOOSE, .is_converted = true};
    return dereferenced_fit(want, type);
}

Fit fit_of_value(const Cursor *cursor, const Expectation *want, Type *type, bool is_addressable) {
    type = operated(cursor, want, type, is_addressable);
    if (!type)
        return (Fit){0};
    Fit fit = plain_fit(want, type);
    if (want->operators.count > 0)
        return fit.score ? fit : (Fit){.score = FIT_LOOSE};
    if (fit.score || !want->type || want->needs_variable || type->kind == TYPE_INVALID)
        return fit;
    return adapted_fit(cursor, want, type, is_addressable);
}

static int results_score(const Expectation *want, Objects results) {
    Types wanted = want->results;
    if (wanted.count == 0 ||
        (want->takes_more ? results.count + 1 < wanted.count : results.count != wanted.count))
        return 0;
    for (uint32_t i = 0; i < results.count; i++) {
        Type *target = wanted.items[i < wanted.count ? i : wanted.count - 1];
        if (target && !type_assignable(results.items[i]->type, target, NULL))
            return FIT_LOOSE;
    }
    return FIT_IDENTICAL;
}

static Fit call_fit(const Cursor *cursor, const Expectation *want, const Type *signature) {
    Objects results = signature->func.results;
    Fit fit = {0};
    Types own = signature_own_params(signature);
    if (results.count != 1)
        fit.score = results.count ? results_score(want, results) : 0;
    else if (!own.count || !type_contains(results.items[0]->type, is_among, &own))
        fit = fit_of_value(cursor, want, results.items[0]->type, false);
    else if (want->type && !want->operators.count)
        fit.score = open_score(want->type, results.items[0]->type) ? FIT_ADAPTED : 0;
    fit.score -= fit.score ? FIT_CALL_COST : 0;
    fit.is_called = true;
    return fit;
}

static Fit asserted_fit(const Cursor *cursor, const Expectation *want, Type *type) {
    if (type_is_interface(type))
        return (Fit){.score = FIT_LOOSE};
    if (type_implements(type, want->asserted, NULL))
        return (Fit){.score = FIT_IDENTICAL};
    if (type->kind == TYPE_NAMED && want->operators.count == 0 &&
        type_implements(type_pointer(cursor->arena, type), want->asserted, NULL))
        return (Fit){FIT_ASSIGNABLE, .prefix = "*"};
    return (Fit){0};
}

// Before a literal's type, `&` gives a pointer; before any other type, `*` does.
static Fit type_fit(const Cursor *cursor, const Expectation *want, Type *type) {
    if (type_underlying(type)->kind == TYPE_INVALID)
        return (Fit){0};
    for (uint32_t i = 0; i < want->operators.count; i++)
        type = type_pointer(cursor->arena, type);
    if (want->asserted)
        return asserted_fit(cursor, want, type);
    if (want->constraint)
        return (Fit){.score = type_satisfies(type, want->constraint, NULL) ? FIT_IDENTICAL : 0};
    int score = assignment_score(want, type, want->type);
    if (!score && want->type && cursor->next.kind == TOKEN_OPEN_BRACE &&
        assignment_score(want, type_pointer(cursor->arena, type), want->type))
        return (Fit){FIT_ADAPTED, .prefix = "&"};
    if (!score && want->needs_type && type_families(type, want->families))
        score = FIT_ADAPTED;
    if (!score && want->needs_comparable && type_is_comparable(type))
        score = FIT_LOOSE;
    // Where a value is wanted, a type only leads to one, by a literal or a conversion.
    return (Fit){.score = want->needs_type || want->prefers_type ? score : score / 2};
}

static Fit builtin_fit(const Expectation *want, Builtin builtin) {
    TypeKind kind = want->type && !want->operators.count ? want->type->kind : TYPE_INVALID;
    bool fits = (builtin == BUILTIN_LEN && kind == TYPE_INT) ||
                (builtin == BUILTIN_APPEND && kind == TYPE_SLICE) ||
                (builtin == BUILTIN_NEW && kind == TYPE_POINTER);
    return (Fit){fits ? FIT_LOOSE : 0, .is_called = true};
}

Fit fit_of_object(const Cursor *cursor, const Expectation *want, Object *object,
                  bool is_addressable) {
    if (object->kind == OBJECT_BUILTIN)
        return builtin_fit(want, object->builtin);
    if (object->kind == OBJECT_PACKAGE || object->kind == OBJECT_LABEL ||
        !expectation_is_specific(want))
        return (Fit){.is_called = object->kind == OBJECT_FUNC};
    Type *type = object_type(object);
    if (object->kind == OBJECT_TYPE)
        return type_fit(cursor, want, type);
    const Type *function = type_underlying(type);
    if (function->kind != TYPE_FUNC) {
        Fit fit = fit_of_value(cursor, want, type, is_addressable);
        // A constant of another type is seldom meant as a number.
        return fit.is_converted && object->kind == OBJECT_CONST ? (Fit){0} : fit;
    }
    Fit fit = {0};
    bool is_followed = cursor->next.kind == TOKEN_OPEN_PAREN && !cursor_ends_line(cursor);
    if (!is_followed && signature_own_params(function).count && want->type)
        fit.score =
            type_underlying(want->type)->kind == TYPE_FUNC ? open_score(want->type, type) : 0;
    else if (!is_followed)
        fit = fit_of_value(cursor, want, type, is_addressable);
    if (fit.score)
        return fit;
    fit = call_fit(cursor, want, function);
    fit.is_called = fit.score || object->kind == OBJECT_FUNC;
    return fit;
}
