// What the compiler decides after escape analysis, and so never mentions: the allocations that it
// adds while it turns statements into calls of the runtime, and the copies that it leaves out.
#include "go/escape/builder.h"
#include "go/escape/traits.h"

typedef struct LateScan {
    Builder *builder;
    const IrFunction *function;
    bool is_in_loop;
    Map elided; // from an expression to itself, or to the scan if it is copied after all
    Map stores; // the elements of maps that are assigned to
} LateScan;

static void add_site(LateScan *scan, Ir *node, Type *boxed) {
    PendingSite site = {node, SINK_DISCARD, scan->function, .is_late = true, .boxed = boxed};
    arena_push(scan->builder->scratch, &scan->builder->sites, site);
}

static void add_map_store(LateScan *scan, Ir *target) {
    if (target && target->op == IR_INDEX_MAP) {
        map_put(&scan->stores, target, target);
        add_site(scan, target, NULL);
    }
}

// The key of a lookup is only compared, even inside a struct or an array.
static void elide_key(LateScan *scan, Ir *key) {
    if (key->op == IR_BYTES_TO_STRING)
        map_put(&scan->elided, key, key);
    for (uint32_t i = 0;
         (key->op == IR_STRUCT_LITERAL || key->op == IR_ARRAY_LITERAL) && i < key->list.count; i++)
        elide_key(scan, element_value(key->list.items[i]));
}

static Type *ranged_type(const Ir *loop, uint32_t index) {
    Type *type = type_underlying(loop->left->type);
    type = type->kind == TYPE_POINTER ? type_underlying(type->element) : type;
    if (type->kind == TYPE_MAP || type->kind == TYPE_CHAN)
        return index == 0 && type->kind == TYPE_MAP ? type->key : type->element;
    if (type->kind == TYPE_STRING || type->kind > TYPE_UNTYPED_NIL)
        return index == 0 ? type_basic(TYPE_INT)
                          : (type->kind == TYPE_STRING ? type_rune() : type->element);
    return loop->left->type;
}

static void scan_range(LateScan *scan, Ir *loop) {
    for (uint32_t i = 0; i < loop->list.count; i++) {
        Ir *target = loop->list.items[i];
        if (!target || target->op == IR_BLANK)
            continue;
        add_map_store(scan, target);
        if (kind_of(target->type) == TYPE_INTERFACE &&
            needs_box(scan->builder->package->target, ranged_type(loop, i)))
            add_site(scan, target, ranged_type(loop, i));
    }
}

// A case that is no constant might change the bytes while they stand in for the string.
static void scan_switch(LateScan *scan, Ir *node) {
    for (uint32_t i = 0; node->left && node->left->op == IR_BYTES_TO_STRING && i < node->list.count;
         i++) {
        IrList values = node->list.items[i]->list;
        for (uint32_t j = 0; j < values.count; j++)
            if (values.items[j]->op != IR_CONSTANT)
                map_put(&scan->elided, node->left, scan);
    }
}

// `s += a + b` is one concatenation.
static void scan_update(LateScan *scan, Ir *node) {
    add_map_store(scan, node->left);
    if (kind_of(node->left->type) != TYPE_STRING)
        return;
    add_site(scan, node, NULL);
    if (node->right->op == IR_CONCAT && node->left->op != IR_INDEX_MAP)
        map_put(&scan->elided, node->right, node->right);
}

static bool is_simple(const Ir *node) {
    if (node->op == IR_FIELD || node->op == IR_FIELD_POINTER)
        return is_simple(node->left);
    return node->op == IR_NAME || node->op == IR_GLOBAL || node->op == IR_BLANK;
}

static bool has_string_keys(const Ir *map) {
    enum {
        LARGEST_FAST_ELEMENT = 128
    };
    const Type *type = type_underlying(map->type);
    return kind_of(type->key) == TYPE_STRING && is_simple(map) &&
           type_size(map->place.decl->file->package->target, type->element) <= LARGEST_FAST_ELEMENT;
}

// The key, if the first that a statement does is to look it up in a map of strings, or delete it.
static Ir *first_key(const Ir *statement) {
    const Ir *value = NULL;
    if (statement->op == IR_IF && statement->init.count == 1)
        return first_key(statement->init.items[0]);
    if (statement->op == IR_BUILTIN && statement->builtin == BUILTIN_DELETE)
        return has_string_keys(statement->list.items[0]) ? statement->list.items[1] : NULL;
    if ((statement->op == IR_ASSIGN || statement->op == IR_ASSIGN_OP) && is_simple(statement->left))
        value = statement->right;
    else if (statement->op == IR_ASSIGN_COMMA_OK)
        value = statement->body.items[0];
    else if (statement->op == IR_RETURN && statement->list.count == 1)
        value = statement->list.items[0];
    return value && value->op == IR_INDEX_MAP && has_string_keys(value->left) ? value->right : NULL;
}

typedef struct Count {
    const IrVariable *variable;
    uint32_t uses;
} Count;

static bool count_uses(void *context, Ir *node) {
    Count *count = context;
    count->uses += node->op == IR_NAME && node->variable->original == count->variable;
    return true;
}

// `k := string(b)` needs no copy either if the next statement looks k up, and nothing else uses it.
static void scan_statements(LateScan *scan, IrList list) {
    for (uint32_t i = 0; i + 1 < list.count; i++) {
        const Ir *statement = list.items[i];
        if (!statement || statement->op != IR_ASSIGN || !statement->defines || !statement->right ||
            statement->right->op != IR_BYTES_TO_STRING || statement->left->op != IR_NAME)
            continue;
        const Ir *key = first_key(list.items[i + 1]);
        Count count = {statement->left->variable, 0};
        const Tracked *tracked = count.variable->location;
        if (!key || key->op != IR_NAME || key->variable != count.variable || tracked->is_captured)
            continue;
        ir_walk_list((IrList){&list.items[i + 1], list.count - i - 1, 0}, count_uses, &count);
        if (count.uses == 1 && !count.variable->is_address_taken)
            map_put(&scan->elided, statement->right, statement->right);
    }
}

static void scan_function(LateScan *scan, const IrFunction *function);
static bool scan_node(void *context, Ir *node);

static void scan_loop(LateScan *scan, Ir *loop) {
    bool was_in_loop = scan->is_in_loop;
    scan->is_in_loop = true;
    if (loop->op == IR_RANGE)
        scan_range(scan, loop);
    ir_walk_children(loop, scan_node, scan);
    scan->is_in_loop = was_in_loop;
}

static void scan_expression(LateScan *scan, Ir *node) {
    if (node->op == IR_INDEX_MAP && !map_get(&scan->stores, node))
        elide_key(scan, node->right);
    else if (node->op == IR_CLOSURE && node->function->captures.count > 0)
        scan_function(scan, node->function);
    else if (node->op == IR_CALL_RUNTIME && node->helper == HELPER_DEFER_RANGE)
        add_site(scan, node, NULL);
    else if (node->op == IR_BUILTIN && node->builtin == BUILTIN_DELETE && first_key(node) &&
             first_key(node)->op == IR_BYTES_TO_STRING)
        elide_key(scan, first_key(node));
    else if (node->op == IR_INLINED_CALL)
        scan_statements(scan, node->list);
}

static bool scan_node(void *context, Ir *node) {
    LateScan *scan = context;
    if (node->op < IR_DECLARE) {
        scan_expression(scan, node);
        return true;
    }
    scan_statements(scan, node->list);
    scan_statements(scan, node->body);
    for (uint32_t i = 0;
         node->op >= IR_ASSIGN_LIST && node->op <= IR_ASSIGN_COMMA_OK && i < node->list.count; i++)
        add_map_store(scan, node->list.items[i]);
    if (node->op == IR_ASSIGN)
        add_map_store(scan, node->left);
    else if (node->op == IR_ASSIGN_OP)
        scan_update(scan, node);
    else if (node->op == IR_SWITCH)
        scan_switch(scan, node);
    else if (node->op == IR_LABEL)
        scan->is_in_loop |= map_get(&scan->builder->looping_labels, node) != NULL;
    else if (node->op == IR_GO || (node->op == IR_DEFER && (scan->is_in_loop || node->right)))
        add_site(scan, node, NULL);
    else if (node->op == IR_FOR || node->op == IR_RANGE)
        scan_loop(scan, node);
    return node->op != IR_FOR && node->op != IR_RANGE;
}

static void scan_function(LateScan *scan, const IrFunction *function) {
    const IrFunction *outer = scan->function;
    bool was_in_loop = scan->is_in_loop;
    scan->function = function;
    scan->is_in_loop = false;
    scan_statements(scan, function->body);
    ir_walk_list(function->body, scan_node, scan);
    scan->function = outer;
    scan->is_in_loop = was_in_loop;
}

void late_sites_add(Builder *builder, const IrFunction *root) {
    LateScan scan = {builder, .elided.arena = builder->scratch, .stores.arena = builder->scratch};
    scan_function(&scan, root);
    for (uint32_t i = 0; scan.elided.count > 0 && i < builder->sites.count; i++) {
        PendingSite *site = &builder->sites.items[i];
        const void *mark = map_get(&scan.elided, site->expression);
        site->is_elided = mark ? mark == site->expression : site->is_elided;
    }
}
