// Expressions that must be types.
#include "go/types/checker/checker.h"

enum {
    CHANNEL_ELEMENT_LIMIT = 1 << 16
};

// -1 after an error.
static int64_t check_array_length(Checker *c, const Ast *node) {
    if (node->kind == AST_NAME && !ast_is_blank(node)) {
        const Object *object = check_find(c, node->name, false);
        if (!object) {
            check_error(c, node, "undefined array length %s or missing type constraint",
                        node->name);
            return -1;
        }
        if (object->kind != OBJECT_CONST) {
            check_use(c, node);
            check_error(c, node, "invalid array length %s", node->name);
            return -1;
        }
    }
    Operand x;
    check_value(c, &x, node);
    if (x.mode != MODE_CONSTANT) {
        check_error(c, node, "array length %o must be constant", &x);
        return -1;
    }
    bool is_integer = type_is(x.type, CLASS_INTEGER);
    const Constant *value = check_representation(c, x.constant, type_basic(TYPE_INT));
    int64_t length = -1;
    if (value && (is_integer || type_is_untyped(x.type)) && constant_int64(value, &length) &&
        length >= 0)
        return length;
    check_error(c, node, is_integer ? "invalid array length %o" : "array length %o must be integer",
                &x);
    return -1;
}

static Type *check_array_type(Checker *c, const Ast *node) {
    int64_t length = -1;
    if (node->pair.left)
        length = check_array_length(c, node->pair.left);
    else
        check_error(c, node, "invalid use of [...] array (outside a composite literal)");
    Type *element = check_value_type(c, node->pair.right);
    return length < 0 ? type_basic(TYPE_INVALID) : type_array(c->arena, element, length);
}

static Type *check_map_type(Checker *c, const Ast *node) {
    Type *map = type_new(c->arena, TYPE_MAP);
    map->key = check_value_type(c, node->pair.left);
    map->element = check_value_type(c, node->pair.right);
    if (!c->resolving && !type_is_comparable(map->key))
        check_error(c, node->pair.left, "invalid map key type %t%s", map->key,
                    map->key->kind == TYPE_PARAM ? " (missing comparable constraint)" : "");
    return map;
}

static Type *check_chan_type(Checker *c, const Ast *node) {
    Type *channel = type_new(c->arena, TYPE_CHAN);
    channel->direction = node->op;
    channel->element = check_value_type(c, node->operand);
    if (!c->resolving && type_size(c->package->target, channel->element) >= CHANNEL_ELEMENT_LIMIT)
        check_complain(c, node->span, "channel element type too large (>64kB)");
    return channel;
}

static Type *check_func_type_alone(Checker *c, const Ast *node) {
    Type *signature = check_func_type(c, node);
    if (!c->resolving) {
        check_open_scope(c);
        check_declare_params(c, signature);
        check_close_scope(c);
    }
    return signature;
}

static Type *check_composed_type(Checker *c, const Ast *node) {
    switch (node->kind) {
    case AST_BAD:
        return type_basic(TYPE_INVALID);
    case AST_ARRAY_TYPE:
        return check_array_type(c, node);
    case AST_SLICE_TYPE:
        return type_slice(c->arena, check_value_type(c, node->operand));
    case AST_MAP_TYPE:
        return check_map_type(c, node);
    case AST_CHAN_TYPE:
        return check_chan_type(c, node);
    case AST_STRUCT_TYPE:
        return check_struct_type(c, node);
    case AST_INTERFACE_TYPE:
        return check_interface_type(c, node);
    case AST_FUNC_TYPE:
        return check_func_type_alone(c, node);
    case AST_DOTS_TYPE:
        check_error(c, node, "invalid use of ...");
        check_type(c, node->operand);
        return type_basic(TYPE_INVALID);
    default:
        break;
    }
    if (node->kind == AST_UNARY && node->op == OP_MUL) {
        Type *element = check_value_type(c, node->operand);
        return type_is_valid(element) ? type_pointer(c->arena, element) : element;
    }
    check_error(c, node, "%e is not a type", node);
    check_use(c, node);
    return type_basic(TYPE_INVALID);
}

static const char *object_description(const Object *object) {
    switch (object->kind) {
    case OBJECT_VAR:
        return object->is_global ? "package-level variable" : "local variable";
    case OBJECT_CONST:
        return "constant";
    case OBJECT_FUNC:
        return "function";
    case OBJECT_PACKAGE:
        return "package name";
    case OBJECT_BUILTIN:
        return "built-in";
    default:
        return "untyped nil";
    }
}

// A name that is no type is not resolved: it may well be what is being declared.
static void check_type_name(Checker *c, Operand *x, const Ast *node) {
    Object *object = check_find(c, node->name, false);
    if (!object) {
        check_name(c, x, node);
    } else if (object->kind == OBJECT_TYPE) {
        check_object(c, x, node, object);
    } else {
        object->is_used |= object->kind == OBJECT_VAR;
        if (c->facts)
            c->facts[node->id].object = object;
        check_error(c, node, "%s (%s) is not a type", node->name, object_description(object));
    }
}

// A member of a value or a type is not resolved either.
static void check_qualified_type(Checker *c, Operand *x, const Ast *node) {
    const Ast *left = node->pair.left;
    const Object *object = left->kind == AST_NAME ? check_find(c, left->name, true) : NULL;
    if (object && object->kind != OBJECT_PACKAGE && object->is_global) {
        check_error(c, node, "%e is not a type", node);
        return;
    }
    check_selector(c, x, node);
    if (x->mode != MODE_TYPE && operand_is_valid(x)) {
        x->expr = node;
        check_reject(c, x, "%o is not a type", x);
    }
}

void check_type_operand(Checker *c, Operand *x, const Ast *node) {
    *x = (Operand){.expr = node};
    switch (node->kind) {
    case AST_NAME:
        check_type_name(c, x, node);
        break;
    case AST_SELECTOR:
        check_qualified_type(c, x, node);
        break;
    case AST_PAREN:
        check_type_operand(c, x, node->operand);
        break;
    case AST_INDEX:
        check_type_operand(c, x, node->apply.operand);
        check_instantiate_type(c, x, node);
        break;
    default:
        x->type = check_composed_type(c, node);
        x->mode = type_is_valid(x->type) ? MODE_TYPE : MODE_INVALID;
    }
    x->expr = node;
    if (!operand_is_valid(x))
        x->type = type_basic(TYPE_INVALID);
    check_record(c, x);
}

Type *check_type(Checker *c, const Ast *node) {
    Operand x;
    check_type_operand(c, &x, node);
    if (!operand_is_generic(&x))
        return x.type;
    check_infer_from_target(c, &x, NULL);
    return type_basic(TYPE_INVALID);
}

void check_not_constraint(Checker *c, const Ast *node, Type *type) {
    if (c->resolving || !type_is_interface(type))
        return;
    const TypeSet *set = type_set(type);
    if (set->has_terms || set->is_comparable)
        check_error(c, node, "cannot use type %t outside a type constraint: interface %s", type,
                    set->is_comparable ? "is (or embeds) comparable" : "contains type constraints");
}

Type *check_value_type(Checker *c, const Ast *node) {
    Type *type = check_type(c, node);
    check_not_constraint(c, node, type);
    return type;
}
