// Whether a type implements an interface or satisfies a constraint, and why not.
#include "go/types/algebra_internal.h"
#include "go/types/lookup.h"

enum {
    MANY_METHODS = 16
};

static _Thread_local const Package *current_viewer;

void type_set_viewer(const Package *viewer) {
    current_viewer = viewer;
}

const Package *type_viewer(void) {
    return current_viewer;
}

bool type_is_interface_pointer(Type *type) {
    type = type_underlying(type);
    return type->kind == TYPE_POINTER && type_is_interface(type->element);
}

// "Read([]byte) (int, error)": the compiler leaves the names of parameters out here.
static void print_method(Buffer *out, const Object *method) {
    Arena scratch = {0};
    Type *signature = type_clone(&scratch, method->type);
    if (signature->kind == TYPE_FUNC) {
        for (uint32_t i = 0; i < signature->func.params.count; i++)
            signature->func.params.items[i]->name = NULL;
        for (uint32_t i = 0; i < signature->func.results.count; i++)
            signature->func.results.items[i]->name = NULL;
    }
    buffer_add(out, method->name);
    signature_print(out, signature, current_viewer);
    arena_free(&scratch);
}

static void explain_difference(Buffer *cause, const char *problem, const Object *have,
                               const Object *want) {
    buffer_printf(cause, "(%s %s)\n\t\thave ", problem, want->name);
    print_method(cause, have);
    buffer_add(cause, "\n\t\twant ");
    print_method(cause, want);
}

static void explain_absence(Buffer *cause, Type *type, const Object *want) {
    Type *underlying = type_underlying(type);
    const Object *similar = type_is_interface(type) ? NULL : type_lookup_similar(type, want->name);
    if (similar && similar->kind == OBJECT_FUNC && similar->name == want->name)
        buffer_printf(cause, "(unexported method %s)", want->name);
    else if (similar && similar->kind == OBJECT_FUNC)
        explain_difference(cause, "missing method", similar, want);
    else if (underlying->kind == TYPE_POINTER && underlying->element->kind == TYPE_PARAM)
        type_format(cause, current_viewer,
                    "(type %t is pointer to type parameter, not type parameter)", type);
    else if (type_is_interface_pointer(type))
        type_format(cause, current_viewer, "(type %t is pointer to interface, not interface)",
                    type);
    else
        buffer_printf(cause, "(missing method %s)", want->name);
}

static void explain_method(Buffer *cause, Type *type, Member have, const Object *want) {
    if (have.status == MEMBER_MISSING)
        explain_absence(cause, type, want);
    else if (have.status == MEMBER_AMBIGUOUS)
        type_format(cause, current_viewer, "(ambiguous selector %t.%s)", type, want->name);
    else if (have.status == MEMBER_NEEDS_POINTER)
        buffer_printf(cause, "(method %s has pointer receiver)", want->name);
    else if (have.object->kind != OBJECT_FUNC)
        type_format(cause, current_viewer, "(%t.%s is a field, not a method)", type, want->name);
    else
        explain_difference(cause, "wrong type for method", have.object, want);
}

// No interface has such a method.
static bool is_generic(const Object *method) {
    return signature_own_params(method->type).count > 0;
}

static bool serves_as(Member have, const Object *want, Matcher *matcher) {
    if (have.status != MEMBER_FOUND || have.object->kind != OBJECT_FUNC)
        return have.is_doubtful;
    if (is_generic(have.object))
        return false;
    return matcher->match(matcher, have.object->type, want->type) ||
           type_contains_invalid(have.object->type) || type_contains_invalid(want->type);
}

bool type_has_methods(Type *type, const TypeSet *set, Matcher *matcher, Buffer *cause) {
    for (uint32_t i = 0; i < set->methods.count; i++) {
        const Object *want = set->methods.items[i];
        Member have = type_lookup(NULL, type, false, want->package, want->name);
        if (serves_as(have, want, matcher))
            continue;
        if (cause)
            explain_method(cause, type, have, want);
        return false;
    }
    return true;
}

static bool match_identical(__attribute__((unused)) Matcher *matcher, Type *left, Type *right) {
    return type_identical(left, right);
}

static bool has_identical_methods(Type *type, const TypeSet *set, Buffer *cause) {
    Matcher matcher = {.match = match_identical};
    return type_has_methods(type, set, &matcher, cause);
}

// One question: does `type` implement, or satisfy, `interface`?
typedef struct Demand {
    Type *type;
    Type *interface;
    bool is_constraint;
    Buffer *cause;
} Demand;

static const char *verb_of(const Demand *demand) {
    return demand->is_constraint ? "satisfy" : "implement";
}

static void refuse(const Demand *demand) {
    type_format(demand->cause, current_viewer, "%t does not %s %t", demand->type, verb_of(demand),
                demand->interface);
}

static void explain_missing_term(const Demand *demand, Terms terms) {
    for (uint32_t i = 0; i < terms.count; i++) {
        if (type_identical(terms.items[i].type, type_underlying(demand->type))) {
            type_format(demand->cause, current_viewer, " (possibly missing ~ for %t in %t)",
                        terms.items[i].type, demand->interface);
            return;
        }
    }
    type_format(demand->cause, current_viewer, " (%t missing in ", demand->type);
    terms_print(demand->cause, terms, current_viewer);
    buffer_add_byte(demand->cause, ')');
}

// `own` is the set of the type, if it is an interface or a type parameter.
static bool meets_terms(const Demand *demand, const TypeSet *own, Terms terms) {
    Term single = {.type = demand->type};
    if (own ? own->is_doubtful || (own->has_terms && terms_include(terms, own->terms))
            : terms_include(terms, (Terms){&single, 1, 1}))
        return true;
    refuse(demand);
    if (demand->cause && !own)
        explain_missing_term(demand, terms);
    return false;
}

static bool meets_methods(const Demand *demand, const TypeSet *set) {
    if (has_identical_methods(demand->type, set, NULL))
        return true;
    if (demand->cause) {
        refuse(demand);
        buffer_add_byte(demand->cause, ' ');
        has_identical_methods(demand->type, set, demand->cause);
    }
    return false;
}

static bool meets_comparable(const Demand *demand) {
    if (type_is_strictly_comparable(demand->type) ||
        (demand->is_constraint && type_is_comparable(demand->type)))
        return true;
    type_format(demand->cause, current_viewer, "%t does not %s comparable", demand->type,
                verb_of(demand));
    return false;
}

static bool is_empty(const TypeSet *set) {
    return set->has_terms && set->terms.count == 0;
}

static bool meets_set(const Demand *demand, const TypeSet *set) {
    if (set->methods.count == 0 && !set->has_terms && !set->is_comparable)
        return true;
    bool has_set = demand->type->kind == TYPE_PARAM || type_is_interface(demand->type);
    const TypeSet *own = has_set ? type_set(demand->type) : NULL;
    if (own && is_empty(own))
        return true;
    if (is_empty(set)) {
        type_format(demand->cause, current_viewer, "cannot %s %t (empty type set)", verb_of(demand),
                    demand->interface);
        return false;
    }
    return meets_methods(demand, set) &&
           (!set->has_terms || meets_terms(demand, own, set->terms)) &&
           (!set->is_comparable || meets_comparable(demand));
}

static bool meets(Demand demand) {
    TypeKind kind = type_underlying(demand.interface)->kind;
    Demand silent = {demand.type, demand.interface, demand.is_constraint, NULL};
    if (kind == TYPE_INVALID ||
        (kind == TYPE_INTERFACE && meets_set(&silent, type_set(demand.interface))) ||
        type_contains_invalid(demand.type))
        return true;
    if (kind == TYPE_INTERFACE)
        return demand.cause && meets_set(&demand, type_set(demand.interface));
    refuse(&demand);
    type_format(demand.cause, current_viewer,
                type_is_interface_pointer(demand.interface)
                    ? " (type %t is pointer to interface, not interface)"
                    : " (%t is not an interface)",
                demand.interface);
    return false;
}

// The package that declares the type at its top level, unless it is an instance; else NULL.
static const Package *declarer_of(const Type *type) {
    bool is_plain =
        type->kind == TYPE_NAMED && !type->named.type_args.count && type->named.object->is_global;
    return is_plain ? type->named.object->package : NULL;
}

// Code tends to convert one type to a large interface many times. Only types of one package are
// remembered, as they are dropped together.
bool type_implements(Type *type, Type *interface, Buffer *cause) {
    bool is_pointer = type->kind == TYPE_POINTER;
    const Type *base = is_pointer ? type->element : type;
    const Package *package = declarer_of(interface);
    if (!package || package != declarer_of(base) || package->common->resolving ||
        !type_is_interface(interface))
        return meets((Demand){type, interface, false, cause});
    TypeSet *set = (TypeSet *)type_set(interface);
    if (set->implementers[is_pointer] == base)
        return true;
    bool implements = meets((Demand){type, interface, false, cause});
    if (implements && set->methods.count > MANY_METHODS)
        set->implementers[is_pointer] = base;
    return implements;
}

bool type_satisfies(Type *type, Type *constraint, Buffer *cause) {
    return meets((Demand){type, constraint, true, cause});
}

bool type_assertable(Type *interface, Type *type, Buffer *cause) {
    return type->kind == TYPE_PARAM || type_is_interface(type) ||
           has_identical_methods(type, type_set(interface), cause);
}

typedef struct LooseMatcher {
    Matcher matcher;
    uint32_t steps;
} LooseMatcher;

static bool match_any_param(Matcher *matcher, Type *left, Type *right) {
    if (left == right || left->kind == TYPE_PARAM || right->kind == TYPE_PARAM)
        return true;
    if (++((LooseMatcher *)matcher)->steps > EXPANSION_LIMIT)
        return type_identical(left, right);
    return type_parts_match(matcher, left, right);
}

bool type_may_be_identical(Type *left, Type *right) {
    LooseMatcher loose = {.matcher.match = match_any_param};
    return match_any_param(&loose.matcher, left, right);
}

bool type_may_implement(Type *type, Type *interface) {
    Objects methods = type_set(interface)->methods;
    for (uint32_t i = 0; i < methods.count; i++) {
        const Object *want = methods.items[i];
        Member have = type_lookup(NULL, type, true, want->package, want->name);
        LooseMatcher loose = {.matcher.match = match_any_param};
        if (have.status != MEMBER_FOUND || have.object->kind != OBJECT_FUNC ||
            is_generic(have.object) ||
            !match_any_param(&loose.matcher, have.object->type, want->type))
            return false;
    }
    return methods.count > 0;
}
