// Composite literals.
#include "go/types/checker/checker.h"

// Without a type, a key may be a field's name as well as a variable's.
static void use_elements(Checker *c, AstList elements) {
    for (uint32_t i = 0; i < elements.count; i++) {
        const Ast *element = elements.items[i];
        if (element->kind != AST_KEY_VALUE) {
            check_use(c, element);
            continue;
        }
        const Ast *key = element->pair.left;
        Object *object = key->kind == AST_NAME ? check_find(c, key->name, false) : NULL;
        if (key->kind != AST_NAME)
            check_use(c, key);
        else if (object && object->kind == OBJECT_VAR)
            object->is_used = true;
        check_use(c, element->pair.right);
    }
}

static void check_element(Checker *c, Operand *x, const Ast *node, Type *type,
                          const char *context) {
    check_element_value(c, x, node, type);
    check_assign(c, x, type, context);
}

static int find_field(const Checker *c, Objects fields, Name name) {
    for (uint32_t i = 0; i < fields.count; i++)
        if (fields.items[i]->name == name && object_is_named(fields.items[i], c->package, name))
            return (int)i;
    return -1;
}

static void report_unknown_field(Checker *c, const Ast *key, Type *type) {
    const Object *similar = c->resolving ? NULL : type_lookup_similar(type, key->name);
    if (similar && similar->is_field && similar->name == key->name &&
        similar->package != c->package && !name_is_exported(key->name))
        check_error(c, key, "cannot refer to unexported field %s in struct literal of type %t",
                    key->name, type);
    else if (similar && similar->is_field && similar->name != key->name)
        check_error(c, key, "unknown field %s in struct literal of type %t, but does have %s",
                    key->name, type, similar->name);
    else
        check_error(c, key, "unknown field %s in struct literal of type %t", key->name, type);
}

// Such as "Base.ID".
static const char *path_text(Checker *c, Type *structure, const Member *member) {
    Buffer text = {0};
    for (uint32_t i = 0; i < member->path.count; i++) {
        Type *owner = structure->kind == TYPE_POINTER ? structure->element : structure;
        const Object *field = type_underlying(owner)->fields.items[member->path.items[i]];
        buffer_printf(&text, "%s%s", i > 0 ? "." : "", field->name);
        structure = field->type;
    }
    return buffer_finish(&text, &c->scratch);
}

// A struct literal with keys.
typedef struct KeyedLiteral {
    Type *type;
    Type *structure;
    bool *is_set; // for each of the struct's own fields
    Map promoted; // the promoted fields that are set
    Map entered;  // an embedded field to the first field in it that is set
} KeyedLiteral;

static void set_own_field(Checker *c, KeyedLiteral *literal, const Ast *key, uint32_t index) {
    if (literal->is_set[index])
        check_error(c, key, "duplicate field name %s in struct literal", key->name);
    literal->is_set[index] = true;
}

static void set_promoted_field(Checker *c, KeyedLiteral *literal, const Ast *key,
                               const Member *member) {
    Type *owner = literal->structure;
    for (uint32_t i = 0; i + 1 < member->path.count; i++) {
        uint32_t index = member->path.items[i];
        Object *embedded = owner->fields.items[index];
        if (i == 0 ? literal->is_set[index] : map_get(&literal->promoted, embedded) != NULL)
            check_error(c, key, "cannot specify promoted field %s and enclosing embedded field %s",
                        key->name, embedded->name);
        if (!map_get(&literal->entered, embedded))
            map_put(&literal->entered, embedded, member->object);
        owner = type_underlying(embedded->type);
    }
    if (map_get(&literal->promoted, member->object))
        check_error(c, key, "duplicate field name %s in struct literal", key->name);
    map_put(&literal->promoted, member->object, member->object);
}

// The field of an embedded struct that the key names; NULL after an error.
static Object *check_promoted_key(Checker *c, KeyedLiteral *literal, const Ast *element) {
    const Ast *key = element->pair.left;
    Selection selection = {
        .member = type_lookup(c->arena, literal->structure, false, c->package, key->name)};
    const Member *member = &selection.member;
    bool is_known = check_rules(c)->knows_promoted_keys;
    if (is_known && member->is_doubtful) {
        check_doubt(c, "it uses a type whose declaration has an error");
    } else if (!is_known || member->status != MEMBER_FOUND) {
        report_unknown_field(c, key, literal->type);
    } else if (!member->object->is_field) {
        check_error(c, key, "%s is not a field", key->name);
    } else if (!check_allows(c, 27)) {
        check_version(c, key, 27, "use of promoted field %s in struct literal of type %t",
                      path_text(c, literal->structure, member), literal->type);
        check_doubt(c, "it has a type error");
    } else if (member->is_indirect) {
        check_error(c, key, "invalid implicit pointer indirection to reach %s", key->name);
    } else {
        set_promoted_field(c, literal, key, member);
        if (c->facts)
            c->facts[element->id].selection = arena_copy(c->arena, &selection, sizeof selection);
        return member->object;
    }
    return NULL;
}

// The field that an element sets; NULL after an error.
static Object *check_field_key(Checker *c, KeyedLiteral *literal, const Ast *element) {
    const Ast *key = element->pair.left;
    if (key->kind != AST_NAME) {
        check_error(c, key, "invalid field name %e in struct literal", key);
        return NULL;
    }
    Objects fields = literal->structure->fields;
    int index = ast_is_blank(key) ? -1 : find_field(c, fields, key->name);
    if (index >= 0)
        set_own_field(c, literal, key, (uint32_t)index);
    Object *field = index >= 0 ? fields.items[index] : check_promoted_key(c, literal, element);
    const Object *inner = field && field->is_embedded ? map_get(&literal->entered, field) : NULL;
    if (inner)
        check_error(c, key, "cannot specify embedded field %s and enclosed promoted field %s",
                    key->name, inner->name);
    return field;
}

static void check_keyed_fields(Checker *c, AstList elements, Type *type, Type *structure) {
    KeyedLiteral literal = {type, structure,
                            arena_new_array(&c->scratch, bool, structure->fields.count),
                            .promoted.arena = &c->scratch, .entered.arena = &c->scratch};
    for (uint32_t i = 0; i < elements.count; i++) {
        const Ast *element = elements.items[i];
        if (element->kind != AST_KEY_VALUE) {
            check_error(c, element, "mixture of field:value and value elements in struct literal");
            check_use(c, element);
            continue;
        }
        Operand x;
        check_element_value(c, &x, element->pair.right, NULL);
        Object *field = check_field_key(c, &literal, element);
        if (field) {
            check_record_use(c, element->pair.left, field);
            check_assign(c, &x, field->type, "struct literal");
        }
    }
}

static void check_ordered_fields(Checker *c, const Ast *node, Type *type, Objects fields) {
    AstList elements = node->composite.elements;
    for (uint32_t i = 0; i < elements.count; i++) {
        const Ast *element = elements.items[i];
        if (element->kind == AST_KEY_VALUE) {
            check_error(c, element, "mixture of field:value and value elements in struct literal");
            check_use(c, element->pair.right);
            continue;
        }
        Operand x;
        check_element_value(c, &x, element, NULL);
        const Object *field = i < fields.count ? fields.items[i] : NULL;
        if (i == fields.count)
            check_error(c, element, "too many values in struct literal of type %t", type);
        else if (field && field->package != c->package && !name_is_exported(field->name))
            check_error(c, element,
                        "implicit assignment to unexported field %s in struct literal of type %t",
                        field->name, type);
        else if (field)
            check_assign(c, &x, field->type, "struct literal");
    }
    if (elements.count < fields.count)
        check_error_at(c, span_of_closer(node), "too few values in struct literal of type %t",
                       type);
}

// The indices from `start` up to `end` are set, the first of them by `site`.
typedef struct Run {
    int64_t start;
    int64_t end;
    const Ast *site;
} Run;

typedef Array(Run) Runs;

static int compare_runs(const void *left, const void *right) {
    const Run *x = left;
    const Run *y = right;
    if (x->start != y->start)
        return x->start < y->start ? -1 : 1;
    return (int)x->site->span.start - (int)y->site->span.start;
}

// Returns the length that the runs need.
static int64_t check_runs(Checker *c, Runs runs) {
    array_sort(&runs, compare_runs);
    int64_t length = 0;
    for (uint32_t i = 0; i < runs.count; i++) {
        Run run = runs.items[i];
        if (run.start < length)
            check_error(c, run.site, "duplicate index %s in array or slice literal",
                        arena_printf(&c->scratch, "%lld", (long long)run.start));
        length = run.end > length ? run.end : length;
    }
    return length;
}

static int64_t check_key_index(Checker *c, const Ast *key, int64_t limit) {
    Operand x;
    check_value(c, &x, key);
    int64_t index = check_index_value(c, &x, limit);
    if (operand_is_valid(&x) && index < 0)
        check_error(c, key, "index %e must be integer constant", key);
    return index;
}

// `limit` is an array's length, or -1. Returns the length that the elements need.
static int64_t check_indexed_elements(Checker *c, const Ast *node, Type *type, int64_t limit) {
    AstList elements = node->composite.elements;
    Runs runs = {0};
    int64_t index = 0;
    for (uint32_t i = 0; i < elements.count; i++) {
        const Ast *element = elements.items[i];
        bool has_key = element->kind == AST_KEY_VALUE;
        if (has_key) {
            index = check_key_index(c, element->pair.left, limit);
        } else if (index >= 0 && index == limit) {
            check_error(c, element, "index %d is out of bounds (>= %d)", (int)index, (int)limit);
            index = -1;
        }
        if (index >= 0 && index < INT64_MAX) {
            if (runs.count == 0 || array_last(&runs).end != index)
                arena_push(&c->scratch, &runs, ((Run){index, index, element}));
            array_last(&runs).end = ++index;
        }
        Operand x;
        if (node != c->shallow)
            check_element(c, &x, has_key ? element->pair.right : element, type,
                          "array or slice literal");
    }
    if (index > elements.count)
        check_note_bulk(c, type, index);
    return check_runs(c, runs);
}

static void report_duplicate_key(Checker *c, const Operand *key) {
    Buffer value = {0};
    constant_print(&value, key->constant);
    check_error(c, key->expr, "duplicate key %s in map literal",
                buffer_finish(&value, &c->scratch));
}

static void check_map_elements(Checker *c, AstList elements, const Type *map) {
    Operands constants = {0};
    for (uint32_t i = 0; i < elements.count; i++) {
        const Ast *element = elements.items[i];
        if (element->kind != AST_KEY_VALUE) {
            check_error(c, element, "missing key in map literal");
            check_use(c, element);
            continue;
        }
        Operand x;
        check_element(c, &x, element->pair.left, map->key, "map literal");
        if (x.mode == MODE_CONSTANT)
            array_push(&constants, x);
        check_element(c, &x, element->pair.right, map->element, "map literal");
    }
    check_duplicates(c, constants, report_duplicate_key);
    array_free(&constants);
}

// False if no literal has this type.
static bool check_elements(Checker *c, const Ast *node, Type *type) {
    AstList elements = node->composite.elements;
    Type *core = type_core(type);
    TypeKind kind = core ? core->kind : TYPE_INVALID;
    if (kind != TYPE_STRUCT && kind != TYPE_ARRAY && kind != TYPE_SLICE && kind != TYPE_MAP)
        return false;
    if (elements.count == 0 || node == c->shallow)
        return true;
    if (kind == TYPE_MAP)
        check_map_elements(c, elements, core);
    else if (kind != TYPE_STRUCT)
        check_indexed_elements(c, node, core->element, kind == TYPE_ARRAY ? core->length : -1);
    else if (elements.items[0]->kind == AST_KEY_VALUE)
        check_keyed_fields(c, elements, type, core);
    else
        check_ordered_fields(c, node, type, core->fields);
    return true;
}

void check_composite(Checker *c, Operand *x, const Ast *node, Type *hint) {
    const Ast *type_node = node->composite.type;
    if (type_node && type_node->kind == AST_ARRAY_TYPE && !type_node->pair.left) {
        Type *element = check_value_type(c, type_node->pair.right);
        Type *array = type_array(c->arena, element, check_indexed_elements(c, node, element, -1));
        operand_become_value(x, check_record_type(c, type_node, array));
        return;
    }
    Type *type = type_node ? check_type(c, type_node) : hint;
    if (!type) {
        check_error(c, node, "missing type in composite literal");
        use_elements(c, node->composite.elements);
        return;
    }
    // An elided `&T` has the pointer's type.
    const Type *core = type_node ? NULL : type_core(type);
    Type *base = core && core->kind == TYPE_POINTER ? core->element : type;
    if (check_elements(c, node, base)) {
        operand_become_value(x, type);
        return;
    }
    check_error(c, node, "invalid composite literal%s type %t", type_node ? "" : " element", type);
    use_elements(c, node->composite.elements);
}
