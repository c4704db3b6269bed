// The operators, such as `!if`, that definitions of operations use. Any other is unknown.

#include <ctype.h>
#include <stdio.h>

#include "mlir/tablegen/evaluation.h"

typedef struct Call {
    TdWorld *world;
    Name name;
    const TdNode *first;
    const TdScope *scope;
    TdValues operands;
} Call;

static const TdValue unknown = {0};

static bool is(const Call *call, const char *name) {
    return strcmp(call->name, name) == 0;
}

static const TdNode *operand_node(const Call *call, unsigned index) {
    const TdNode *node = call->first;
    for (; node && index > 0; index--)
        node = node->next;
    return node;
}

static TdValue operand_in(const Call *call, unsigned index, const TdScope *scope) {
    const TdNode *node = operand_node(call, index);
    return node ? td_evaluate(call->world, node, scope) : unknown;
}

static const TdScope *bind_operand(const Call *call, unsigned index, const TdScope *scope,
                                   TdValue value) {
    const TdNode *variable = operand_node(call, index);
    return td_bind(call->world, scope, variable ? variable->name : NULL,
                   td_ready(call->world, value));
}

static bool are_equal(TdValue left, TdValue right) {
    if (left.kind != right.kind)
        return false;
    if (left.kind == TD_VALUE_RECORD)
        return left.record == right.record ||
               (left.record->name == right.record->name && !left.record->is_nameless);
    return left.kind == TD_VALUE_STRING
               ? text_equal(left.string, right.string)
               : left.kind == TD_VALUE_NUMBER && left.number == right.number;
}

// These choose which operands to evaluate.

static TdValue apply_if(const Call *call) {
    TdValue test = operand_in(call, 0, call->scope);
    return test.kind == TD_VALUE_NUMBER ? operand_in(call, test.number ? 1 : 2, call->scope)
                                        : unknown;
}

static TdValue apply_cond(const Call *call) {
    for (const TdNode *arm = call->first; arm && arm->next; arm = arm->next->next) {
        TdValue test = td_evaluate(call->world, arm, call->scope);
        if (test.kind != TD_VALUE_NUMBER)
            break;
        if (test.number)
            return td_evaluate(call->world, arm->next, call->scope);
    }
    return unknown;
}

static TdValue apply_each(const Call *call) {
    TdValue source = operand_in(call, 1, call->scope);
    if (source.kind != TD_VALUE_LIST && source.kind != TD_VALUE_DAG)
        return unknown;
    TdValue result = {source.kind, .list = {0}};
    for (uint32_t i = 0; i < source.list.count; i++) {
        TdValue item = source.list.items[i];
        TdValue made = operand_in(call, 2, bind_operand(call, 0, call->scope, item));
        made.label = item.label;
        if (is(call, "foreach"))
            arena_push(call->world->arena, &result.list, made);
        else if (made.kind != TD_VALUE_NUMBER || made.number)
            arena_push(call->world->arena, &result.list,
                       made.kind == TD_VALUE_NUMBER ? item : unknown);
    }
    return result;
}

static TdValue apply_fold(const Call *call) {
    TdValue sum = operand_in(call, 0, call->scope);
    TdValue source = operand_in(call, 1, call->scope);
    if (source.kind != TD_VALUE_LIST)
        return unknown;
    for (uint32_t i = 0; i < source.list.count; i++) {
        const TdScope *scope = bind_operand(call, 2, call->scope, sum);
        sum = operand_in(call, 4, bind_operand(call, 3, scope, source.list.items[i]));
    }
    return sum;
}

static TdValue apply_cast(const Call *call) {
    TdWorld *world = call->world;
    TdValue value = operand_in(call, 1, call->scope);
    if (value.kind == TD_VALUE_UNKNOWN || call->first->kind != TD_NAME)
        return unknown;
    if (strcmp(call->first->name, "string") == 0)
        return td_as_string(world, value);
    if (value.kind != TD_VALUE_STRING)
        return value;
    TdGlobal *global =
        td_find(world, &world->globals, name_intern(value.string), call->scope->file);
    return global ? td_force(world, &global->lazy) : unknown;
}

static TdValue apply_isa(const Call *call) {
    TdValue value = operand_in(call, 1, call->scope);
    if (value.kind == TD_VALUE_UNKNOWN || call->first->kind != TD_NAME)
        return unknown;
    Name type = call->first->name;
    if (value.kind != TD_VALUE_RECORD)
        return td_number(strcmp(type, value.kind == TD_VALUE_STRING   ? "string"
                                      : value.kind == TD_VALUE_NUMBER ? "int"
                                      : value.kind == TD_VALUE_DAG    ? "dag"
                                                                      : "list") == 0);
    bool is_one = td_is_a(call->world, value.record, type);
    return is_one || !value.record->is_partial ? td_number(is_one) : unknown;
}

// These find their operands evaluated, as many and of such kinds as the table says.

static TdValue apply_join(const Call *call) {
    TdValue whole = call->operands.items[0];
    for (uint32_t i = 1; i < call->operands.count; i++)
        whole = td_join(call->world, whole, call->operands.items[i]);
    return whole;
}

static TdValue combine(const Call *call, uint64_t left, uint64_t right) {
    if (is(call, "div"))
        return (int64_t)right > 0 ? td_number((int64_t)left / (int64_t)right) : unknown;
    if (is(call, "shl") || is(call, "srl"))
        return right < 64 ? td_number((int64_t)(is(call, "shl") ? left << right : left >> right))
                          : unknown;
    return td_number((int64_t)(is(call, "add")   ? left + right
                               : is(call, "sub") ? left - right
                               : is(call, "mul") ? left * right
                               : is(call, "and") ? left & right
                               : is(call, "or")  ? left | right
                                                 : left ^ right));
}

static TdValue apply_arithmetic(const Call *call) {
    TdValue result = call->operands.items[0];
    for (uint32_t i = 1; i < call->operands.count; i++) {
        TdValue next = call->operands.items[i];
        if (result.kind != TD_VALUE_NUMBER || next.kind != TD_VALUE_NUMBER)
            return unknown;
        result = combine(call, result.number, next.number);
    }
    return result;
}

static TdValue apply_order(const Call *call) {
    int64_t left = call->operands.items[0].number;
    int64_t right = call->operands.items[1].number;
    if (left == right)
        return td_number(call->name[1] == 'e');
    return td_number((left < right) == (call->name[0] == 'l'));
}

static TdValue apply_equality(const Call *call) {
    const TdValue *operands = call->operands.items;
    if (operands[0].kind != operands[1].kind || operands[0].kind == TD_VALUE_UNKNOWN)
        return unknown;
    return td_number(are_equal(operands[0], operands[1]) == is(call, "eq"));
}

static TdValue apply_not(const Call *call) {
    return td_number(!call->operands.items[0].number);
}

static TdValue apply_initialized(const Call *call) {
    TdValueKind kind = call->operands.items[0].kind;
    return kind == TD_VALUE_UNKNOWN ? unknown : td_number(kind != TD_VALUE_UNSET);
}

static TdValue apply_size(const Call *call) {
    TdValue value = call->operands.items[0];
    if (value.kind != TD_VALUE_STRING && value.kind != TD_VALUE_LIST && value.kind != TD_VALUE_DAG)
        return unknown;
    size_t size = value.kind == TD_VALUE_STRING ? value.string.size
                                                : value.list.count - (value.kind == TD_VALUE_DAG);
    return td_number(is(call, "size") ? (int64_t)size : size == 0);
}

static TdValue apply_end(const Call *call) {
    TdValues list = call->operands.items[0].list;
    if (list.count == 0)
        return unknown;
    return is(call, "head") ? list.items[0]
                            : td_list((TdValues){list.items + 1, list.count - 1, list.count - 1});
}

static TdValue apply_range(const Call *call) {
    int64_t bounds[] = {0, 0, 1};
    for (uint32_t i = 0; i < call->operands.count && i < COUNT_OF(bounds); i++) {
        TdValue bound = call->operands.items[i];
        if (bound.kind != TD_VALUE_NUMBER && bound.kind != TD_VALUE_LIST)
            return unknown;
        bounds[i + (call->operands.count == 1)] =
            bound.kind == TD_VALUE_LIST ? bound.list.count : bound.number;
    }
    return td_count(call->world, bounds[0], bounds[1], bounds[2]);
}

static TdValue apply_splat(const Call *call) {
    TdValue list = td_count(call->world, 0, call->operands.items[1].number, 1);
    for (uint32_t i = 0; list.kind == TD_VALUE_LIST && i < list.list.count; i++)
        list.list.items[i] = call->operands.items[0];
    return list;
}

static TdValue apply_remove(const Call *call) {
    TdValues all = call->operands.items[0].list;
    TdValues unwanted = call->operands.items[1].list;
    TdValues kept = {0};
    for (uint32_t i = 0; i < all.count && td_pay(call->world, 1 + unwanted.count); i++) {
        uint32_t match = 0;
        while (match < unwanted.count && !are_equal(all.items[i], unwanted.items[match]))
            match++;
        if (match == unwanted.count)
            arena_push(call->world->arena, &kept, all.items[i]);
    }
    return td_list(kept);
}

static TdValue apply_flatten(const Call *call) {
    TdValues parts = call->operands.items[0].list;
    TdValue whole = td_list((TdValues){0});
    for (uint32_t i = 0; i < parts.count; i++)
        whole = td_join(call->world, whole, parts.items[i]);
    return whole;
}

static TdValue apply_dag(const Call *call) {
    TdValues values = call->operands.items[1].list;
    TdValues labels = call->operands.items[2].list;
    TdValue dag = {TD_VALUE_DAG, .list = {0}};
    arena_push(call->world->arena, &dag.list, call->operands.items[0]);
    for (uint32_t i = 0; i < values.count && td_pay(call->world, 1); i++) {
        TdValue item = values.items[i];
        bool has_label = i < labels.count && labels.items[i].kind == TD_VALUE_STRING;
        item.label = has_label ? name_intern(labels.items[i].string) : NULL;
        arena_push(call->world->arena, &dag.list, item);
    }
    return dag;
}

static TdValue apply_interleave(const Call *call) {
    TdValues parts = call->operands.items[0].list;
    TdValue whole = td_string(text_of(""));
    for (uint32_t i = 0; i < parts.count; i++) {
        whole = i ? td_join(call->world, whole, call->operands.items[1]) : whole;
        whole = td_join(call->world, whole, td_as_string(call->world, parts.items[i]));
    }
    return whole;
}

static TdValue apply_subst(const Call *call) {
    const TdValue *operands = call->operands.items;
    if (operands[0].kind == TD_VALUE_RECORD)
        return are_equal(operands[0], operands[2]) ? operands[1] : operands[2];
    if (operands[0].kind != TD_VALUE_STRING || operands[2].kind != TD_VALUE_STRING ||
        operands[0].string.size == 0)
        return unknown;
    TdValue whole = td_string(text_of(""));
    Text rest = operands[2].string;
    for (const char *found; (found = text_find(rest, operands[0].string)) != NULL;) {
        size_t before = found - rest.data;
        whole = td_join(call->world, whole, td_string(text_slice(rest, 0, before)));
        whole = td_join(call->world, whole, operands[1]);
        rest = text_slice(rest, before + operands[0].string.size, rest.size);
    }
    return td_join(call->world, whole, td_string(rest));
}

// The operand as an offset into a text of that size.
static size_t clamped(const Call *call, uint32_t index, size_t otherwise, size_t size) {
    if (index >= call->operands.count || call->operands.items[index].kind != TD_VALUE_NUMBER)
        return otherwise;
    uint64_t number = call->operands.items[index].number;
    return number < size ? number : size;
}

static TdValue apply_substr(const Call *call) {
    Text text = call->operands.items[0].string;
    text = text_slice(text, clamped(call, 1, 0, text.size), text.size);
    return td_string(text_slice(text, 0, clamped(call, 2, text.size, text.size)));
}

static TdValue apply_find(const Call *call) {
    Text text = call->operands.items[0].string;
    const char *found = text_find(text_slice(text, clamped(call, 2, 0, text.size), text.size),
                                  call->operands.items[1].string);
    return td_number(found ? found - text.data : -1);
}

static TdValue apply_case(const Call *call) {
    Text text = call->operands.items[0].string;
    char *copy = text_copy(call->world->arena, text);
    bool is_upper = is(call, "toupper");
    for (size_t i = 0; i < text.size; i++)
        copy[i] =
            (char)(is_upper ? toupper((unsigned char)copy[i]) : tolower((unsigned char)copy[i]));
    return td_string((Text){copy, text.size});
}

typedef struct Operator {
    const char *names; // each between spaces
    TdValue (*apply)(const Call *call);
    // A letter for each operand that it needs: a number, a string, a list, or ? for any. NULL if
    // it evaluates them itself.
    const char *operands;
} Operator;

static const Operator operators[] = {
    {" if ", apply_if, NULL},
    {" cond ", apply_cond, NULL},
    {" foreach filter ", apply_each, NULL},
    {" foldl ", apply_fold, NULL},
    {" cast ", apply_cast, NULL},
    {" isa ", apply_isa, NULL},
    {" listconcat strconcat con ", apply_join, "?"},
    {" add sub mul div and or xor shl srl ", apply_arithmetic, "nn"},
    {" lt le gt ge ", apply_order, "nn"},
    {" eq ne ", apply_equality, "??"},
    {" not ", apply_not, "n"},
    {" initialized ", apply_initialized, "?"},
    {" size empty ", apply_size, "?"},
    {" head tail ", apply_end, "l"},
    {" range ", apply_range, "?"},
    {" listsplat ", apply_splat, "?n"},
    {" listremove ", apply_remove, "ll"},
    {" listflatten ", apply_flatten, "l"},
    {" dag ", apply_dag, "?ll"},
    {" interleave ", apply_interleave, "ls"},
    {" subst ", apply_subst, "???"},
    {" substr ", apply_substr, "sn"},
    {" find ", apply_find, "ss"},
    {" tolower toupper ", apply_case, "s"},
};

static const Operator *operator_named(Name name) {
    char word[32];
    snprintf(word, sizeof word, " %s ", name);
    for (size_t i = 0; i < COUNT_OF(operators); i++)
        if (strstr(operators[i].names, word))
            return &operators[i];
    return NULL;
}

static bool evaluate_operands(Call *call, const char *letters) {
    static const char letter_of[TD_VALUE_RECORD + 1] = {
        [TD_VALUE_NUMBER] = 'n', [TD_VALUE_STRING] = 's', [TD_VALUE_LIST] = 'l'};
    for (const TdNode *node = call->first; node; node = node->next) {
        TdValue value = td_evaluate(call->world, node, call->scope);
        if (*letters && *letters != '?' && *letters != letter_of[value.kind])
            return false;
        if (value.kind == TD_VALUE_STRING && !td_pay(call->world, value.string.size / 32))
            return false;
        letters += *letters != '\0';
        arena_push(call->world->arena, &call->operands, value);
    }
    return !*letters;
}

TdValue td_apply_operator(TdWorld *world, const TdNode *node, const TdScope *scope) {
    const Operator *rule = operator_named(node->name);
    Call call = {world, node->name, node->first, .scope = scope};
    if (!rule || (rule->operands && !evaluate_operands(&call, rule->operands)))
        return unknown;
    return rule->apply(&call);
}
