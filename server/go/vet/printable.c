#include "go/vet/printable.h"

#include "go/types/visits.h"

typedef struct Match {
    VetRun *run;
    unsigned takes;
    TypeVisits seen; // what is met again is being, or has been, accepted
    int depth;
} Match;

bool may_format_itself(Type *type) {
    if (type_is_interface(type))
        return true;
    const Type *format = vet_method(type, "Format");
    return format && format->func.params.count == 2 && format->func.results.count == 0 &&
           vet_is_named(format->func.params.items[0]->type, "fmt", "State") &&
           format->func.params.items[1]->type->kind == TYPE_INT32;
}

static bool spells_itself(Type *type) {
    return vet_gives_string(vet_method(type, "Error")) ||
           vet_gives_string(vet_method(type, "String"));
}

static unsigned verbs_for_basic(Type *type) {
    if (type->kind == TYPE_UINT8 || type->kind == TYPE_INT32 || type->kind == TYPE_UNTYPED_RUNE)
        return TAKES_INTEGER | TAKES_CHARACTER;
    if (type->kind == TYPE_UNSAFE_POINTER)
        return TAKES_INTEGER | TAKES_POINTER;
    if (type->kind == TYPE_INVALID)
        return ~0U;
    return (type_is(type, CLASS_BOOLEAN) ? TAKES_BOOL : 0) |
           (type_is(type, CLASS_INTEGER) ? TAKES_INTEGER : 0) |
           (type_is(type, CLASS_FLOAT | CLASS_COMPLEX) ? TAKES_FLOAT : 0) |
           (type_is(type, CLASS_STRING) ? TAKES_STRING : 0);
}

static bool suits(Match *match, Type *type, bool is_operand);

// fmt follows a pointer to something with parts, but only the operand itself.
static bool suits_pointer(Match *match, Type *element, bool is_operand) {
    Type *target = type_underlying(element);
    switch (target->kind) {
    case TYPE_PARAM:
        return true;
    case TYPE_STRUCT:
    case TYPE_ARRAY:
    case TYPE_SLICE:
    case TYPE_MAP:
        return is_operand && suits(match, target, false);
    default:
        return match->takes & TAKES_POINTER;
    }
}

// fmt cannot call the methods of a field that is not exported.
static bool suits_fields(Match *match, Objects fields) {
    for (uint32_t i = 0; i < fields.count; i++) {
        Type *type = fields.items[i]->type;
        if (!suits(match, type, false) ||
            ((match->takes & TAKES_STRING) && !name_is_exported(fields.items[i]->name) &&
             spells_itself(type)))
            return false;
    }
    return true;
}

static bool suits_terms(Match *match, Terms terms, bool is_operand) {
    for (uint32_t i = 0; i < terms.count; i++)
        if (!suits(match, terms.items[i].type, is_operand))
            return false;
    return true;
}

static bool suits_underlying(Match *match, Type *type, bool is_operand) {
    bool wants_address = match->takes == TAKES_POINTER;
    switch (type->kind) {
    case TYPE_PARAM:
        return type_set(type)->has_terms && suits_terms(match, type_set(type)->terms, is_operand);
    case TYPE_FUNC:
        return wants_address;
    case TYPE_CHAN:
        return match->takes & TAKES_POINTER;
    case TYPE_POINTER:
        return wants_address || suits_pointer(match, type->element, is_operand);
    case TYPE_MAP:
        return wants_address ||
               (suits(match, type->key, false) && suits(match, type->element, false));
    case TYPE_SLICE:
    case TYPE_ARRAY:
        return (wants_address && type->kind == TYPE_SLICE) ||
               ((match->takes & TAKES_STRING) &&
                type_underlying(type->element)->kind == TYPE_UINT8) ||
               suits(match, type->element, false);
    case TYPE_STRUCT:
        return suits_fields(match, type->fields);
    default:
        return true;
    }
}

static bool suits(Match *match, Type *type, bool is_operand) {
    Type *underlying = type_underlying(type);
    bool is_basic = underlying->kind < TYPE_POINTER;
    if ((is_basic && (verbs_for_basic(underlying) & match->takes)) || may_format_itself(type) ||
        ((match->takes & TAKES_STRING) && spells_itself(type)))
        return true;
    if (is_basic)
        return false;
    if (match->depth >= VET_DEPTH_LIMIT || !type_visit(&match->seen, type))
        return true;
    match->depth++;
    bool is_suited = suits_underlying(match, underlying, is_operand);
    match->depth--;
    return is_suited;
}

bool is_printable(VetRun *run, Type *type, unsigned takes) {
    if (takes == TAKES_ANYTHING)
        return true;
    if (takes == TAKES_ERROR)
        return type->kind == TYPE_UNTYPED_NIL || type_convertible(type, type_error(), NULL);
    Match match = {.run = run, .takes = takes};
    bool is_suited = suits(&match, type, true);
    type_visits_free(&match.seen);
    return is_suited;
}
