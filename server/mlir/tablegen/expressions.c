// The values of expressions, but for those of operators.

#include "mlir/tablegen/evaluation.h"

enum {
    BYTES_PER_STEP = 32
};

TdValue td_number(int64_t number) {
    return (TdValue){TD_VALUE_NUMBER, .number = number};
}

TdValue td_string(Text string) {
    return (TdValue){TD_VALUE_STRING, .string = string};
}

TdValue td_list(TdValues items) {
    return (TdValue){TD_VALUE_LIST, .list = items};
}

TdValue td_as_string(TdWorld *world, TdValue value) {
    if (value.kind == TD_VALUE_NUMBER)
        return td_string(text_of(arena_printf(world->arena, "%lld", (long long)value.number)));
    if (value.kind == TD_VALUE_RECORD)
        return td_string(text_of(value.record->name));
    return value.kind == TD_VALUE_STRING ? value : (TdValue){0};
}

static TdValue join_strings(TdWorld *world, Text left, Text right) {
    if (!td_pay(world, (left.size + right.size) / BYTES_PER_STEP))
        return (TdValue){0};
    char *both = arena_allocate(world->arena, left.size + right.size + 1);
    memcpy(both, left.data, left.size);
    memcpy(both + left.size, right.data, right.size);
    return td_string((Text){both, left.size + right.size});
}

static void add_items(TdWorld *world, TdValue *whole, TdValue part) {
    if (part.kind != whole->kind) {
        arena_push(world->arena, &whole->list, (TdValue){0});
        return;
    }
    bool has_operator = whole->kind == TD_VALUE_DAG && whole->list.count > 0;
    for (uint32_t i = has_operator; i < part.list.count && td_pay(world, 1); i++)
        arena_push(world->arena, &whole->list, part.list.items[i]);
}

TdValue td_join(TdWorld *world, TdValue left, TdValue right) {
    if (left.kind == TD_VALUE_STRING && right.kind == TD_VALUE_STRING)
        return join_strings(world, left.string, right.string);
    TdValue whole = {left.kind == TD_VALUE_UNKNOWN ? right.kind : left.kind, .list = {0}};
    if (whole.kind != TD_VALUE_LIST && whole.kind != TD_VALUE_DAG)
        return (TdValue){0};
    if (whole.kind == TD_VALUE_DAG && left.kind == TD_VALUE_UNKNOWN)
        add_items(world, &whole, left); // for the operator
    add_items(world, &whole, left);
    add_items(world, &whole, right);
    return whole;
}

TdValue td_count(TdWorld *world, int64_t first, int64_t end, int64_t step) {
    TdValues items = {0};
    for (int64_t next = first; step > 0 ? next < end : next > end;) {
        if (!td_pay(world, 1))
            return (TdValue){0};
        arena_push(world->arena, &items, td_number(next));
        if (__builtin_add_overflow(next, step, &next))
            break;
    }
    return td_list(items);
}

TdValue td_force(TdWorld *world, TdLazy *lazy) {
    if (lazy && lazy->node) {
        const TdNode *node = lazy->node;
        lazy->node = NULL;
        lazy->value = td_evaluate(world, node, lazy->scope);
    }
    return lazy ? lazy->value : (TdValue){0};
}

static TdValue read_number(Text digits) {
    bool is_negative = text_skip(&digits, "-");
    int base = text_skip(&digits, "0x") ? 16 : text_skip(&digits, "0b") ? 2 : 10;
    uint64_t size = strtoull(digits.data, NULL, base);
    return td_number((int64_t)(is_negative ? 0 - size : size));
}

static TdValue read_string(TdWorld *world, Text inside) {
    if (!memchr(inside.data, '\\', inside.size))
        return td_string(inside);
    char *plain = arena_allocate(world->arena, inside.size);
    size_t size = 0;
    for (size_t i = 0; i < inside.size; i++) {
        bool is_escaped = inside.data[i] == '\\';
        char character = inside.data[i += is_escaped];
        if (is_escaped && (character == 'n' || character == 't'))
            character = character == 'n' ? '\n' : '\t';
        plain[size++] = character;
    }
    return td_pay(world, size / BYTES_PER_STEP) ? td_string((Text){plain, size}) : (TdValue){0};
}

// A parameter hides a field of its name.
static TdLazy *find_local(TdWorld *world, Name name, const TdScope *scope) {
    TdRecord *record = scope->record;
    size_t steps = 0;
    const TdScope *at = scope;
    for (; at && at->name != name; at = at->outer)
        steps++;
    td_pay(world, steps / 8);
    if (at || !record)
        return at ? at->lazy : NULL;
    if (strcmp(name, "NAME") == 0)
        return td_ready(world, td_string(text_of(record->name)));
    return td_find_field(world, record, name);
}

static TdValue record_value(TdRecord *record) {
    return (TdValue){TD_VALUE_RECORD, .record = record};
}

// A name that is defined nowhere is taken for a record, of which only the name is known.
static TdValue look_up(TdWorld *world, const TdNode *node, const TdScope *scope) {
    if (strcmp(node->name, "true") == 0 || strcmp(node->name, "false") == 0)
        return td_number(node->name[0] == 't');
    TdLazy *local = find_local(world, node->name, scope);
    TdGlobal *global = local ? NULL : td_find(world, &world->globals, node->name, scope->file);
    if (local || global)
        return td_force(world, local ? local : &global->lazy);
    TdRecord *missing = td_new_record(world, node->name, node, scope);
    missing->is_partial = true;
    return record_value(missing);
}

static TdValue instantiate(TdWorld *world, const TdNode *node, const TdScope *scope) {
    TdRecord *record = td_new_record(world, node->name, node, scope);
    record->is_nameless = true;
    record->parents = node;
    return record_value(record);
}

static TdValue gather(TdWorld *world, TdValueKind kind, const TdNode *item, const TdScope *scope) {
    TdValue whole = {kind, .list = {0}};
    for (; item; item = item->next) {
        TdValue value = td_evaluate(world, kind == TD_VALUE_DAG ? item->first : item, scope);
        value.label = kind == TD_VALUE_DAG ? item->name : NULL;
        if (item->kind == TD_RANGE)
            add_items(world, &whole, value);
        else
            arena_push(world->arena, &whole.list, value);
    }
    return whole;
}

static TdValue range(TdWorld *world, const TdNode *node, const TdScope *scope) {
    TdValue first = td_evaluate(world, node->first, scope);
    TdValue last = td_evaluate(world, node->first->next, scope);
    if (first.kind != TD_VALUE_NUMBER || last.kind != TD_VALUE_NUMBER || last.number < 0 ||
        last.number == INT64_MAX)
        return (TdValue){0};
    int step = first.number <= last.number ? 1 : -1;
    return td_count(world, first.number, last.number + step, step);
}

static TdValue slice(TdWorld *world, const TdNode *node, const TdScope *scope) {
    TdValue list = td_evaluate(world, node->first, scope);
    const TdNode *first = node->first->next;
    TdValue picked = gather(world, TD_VALUE_LIST, first, scope);
    for (uint32_t i = 0; i < picked.list.count; i++) {
        TdValue *index = &picked.list.items[i];
        bool is_there = list.kind == TD_VALUE_LIST && index->kind == TD_VALUE_NUMBER &&
                        index->number >= 0 && index->number < list.list.count;
        *index = is_there ? list.list.items[index->number] : (TdValue){0};
    }
    return picked.list.count == 1 && first->kind != TD_RANGE ? picked.list.items[0] : picked;
}

// After a string, a part is read as the name of a record is.
static TdValue paste(TdWorld *world, TdValue whole, const TdNode *part, const TdScope *scope) {
    for (; part; part = part->next) {
        bool is_text = whole.kind != TD_VALUE_LIST && whole.kind != TD_VALUE_UNKNOWN;
        TdValue next = (is_text ? td_evaluate_name : td_evaluate)(world, part, scope);
        whole = next.kind == TD_VALUE_LIST || !is_text
                    ? td_join(world, is_text ? (TdValue){0} : whole, next)
                    : td_join(world, td_as_string(world, whole), td_as_string(world, next));
    }
    return whole;
}

TdValue td_evaluate_name(TdWorld *world, const TdNode *node, const TdScope *scope) {
    if (node->kind == TD_PASTE)
        return paste(world, td_evaluate_name(world, node->first, scope), node->first->next, scope);
    if (node->kind == TD_NAME && !find_local(world, node->name, scope))
        return td_string(text_of(node->name));
    return td_evaluate(world, node, scope);
}

static TdValue read_field(TdWorld *world, TdValue owner, Name field) {
    return owner.kind == TD_VALUE_RECORD ? td_field(world, owner.record, field) : (TdValue){0};
}

static TdValue evaluate(TdWorld *world, const TdNode *node, const TdScope *scope) {
    Text token = text_slice(scope->file->text, node->span.start, node->span.end);
    switch (node->kind) {
    case TD_NUMBER:
        return read_number(token);
    case TD_STRING:
        return read_string(world, text_slice(token, 1, token.size - 1));
    case TD_CODE:
        return td_string(text_slice(token, 2, token.size - 2));
    case TD_NAME:
        return look_up(world, node, scope);
    case TD_INSTANCE:
        return instantiate(world, node, scope);
    case TD_LIST:
        return gather(world, TD_VALUE_LIST, node->first, scope);
    case TD_DAG:
        return gather(world, TD_VALUE_DAG, node->first, scope);
    case TD_FIELD:
        return read_field(world, td_evaluate(world, node->first, scope), node->name);
    case TD_SLICE:
        return slice(world, node, scope);
    case TD_RANGE:
        return range(world, node, scope);
    case TD_PASTE:
        return paste(world, td_evaluate(world, node->first, scope), node->first->next, scope);
    case TD_OPERATOR:
        return td_apply_operator(world, node, scope);
    default:
        return (TdValue){.kind = TD_VALUE_UNSET};
    }
}

TdValue td_evaluate(TdWorld *world, const TdNode *node, const TdScope *scope) {
    if (!td_enter(world))
        return (TdValue){0};
    TdValue value = evaluate(world, node, scope);
    td_leave(world);
    return value;
}
