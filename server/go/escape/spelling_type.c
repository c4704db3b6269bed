#include <inttypes.h>

#include "go/escape/spelling.h"
#include "go/ir/shape.h"

void spell_name(Buffer *out, const Package *owner, Name name, const Package *viewer) {
    if (owner && owner != viewer)
        buffer_printf(out, "%s.", owner->name);
    buffer_add(out, name);
}

// Shapes and type arguments are part of a symbol's name, so they are spelled as for the linker.
static void spell_named(Buffer *out, Type *type, const Package *viewer) {
    if (type->named.is_shape) {
        link_print_type(out, type, false);
        return;
    }
    const Type *origin = type->named.origin;
    spell_name(out, origin->named.object->package, origin->named.object->name, viewer);
    if (type->named.type_args.count > 0) {
        buffer_add_byte(out, '[');
        link_print_arguments(out, type->named.type_args, origin->named.type_params,
                             type_has_shape(type), false);
        buffer_add_byte(out, ']');
    }
}

static void spell_tuple(Buffer *out, Objects members, bool is_variadic, const Package *viewer) {
    buffer_add_byte(out, '(');
    for (uint32_t i = 0; i < members.count; i++) {
        Type *type = members.items[i]->type;
        buffer_add(out, i > 0 ? ", " : "");
        if (is_variadic && i == members.count - 1) {
            buffer_add(out, "...");
            type = type->element;
        }
        spell_type(out, type, viewer);
    }
    buffer_add_byte(out, ')');
}

static void spell_signature(Buffer *out, const Type *type, const Package *viewer) {
    Objects results = type->func.results;
    spell_tuple(out, type->func.params, type->func.is_variadic, viewer);
    buffer_add(out, results.count > 0 ? " " : "");
    if (results.count == 1)
        spell_type(out, results.items[0]->type, viewer);
    else if (results.count > 1)
        spell_tuple(out, results, false, viewer);
}

static void spell_struct(Buffer *out, Objects fields, const Package *viewer) {
    buffer_add(out, "struct {");
    for (uint32_t i = 0; i < fields.count; i++) {
        const Object *field = fields.items[i];
        buffer_add(out, i > 0 ? "; " : " ");
        if (!field->is_embedded) {
            spell_name(out, name_is_exported(field->name) ? NULL : field->package, field->name,
                       viewer);
            buffer_add_byte(out, ' ');
        }
        spell_type(out, field->type, viewer);
        if (field->tag && field->tag[0] != '\0') {
            buffer_add_byte(out, ' ');
            constant_quote(out, text_of(field->tag));
        }
    }
    buffer_add(out, fields.count > 0 ? " }" : "}");
}

// An unexported one has its package's path. That spelling may spread to its types.
static void spell_method(Buffer *out, const Object *method, const Package *viewer) {
    bool is_exported = name_is_exported(method->name);
    link_print_member_name(out, method);
    if (is_exported || method->package->target->rules->qualifies_methods_apart)
        spell_signature(out, method->type, viewer);
    else
        link_print_signature(out, method->type, false);
}

static void spell_interface(Buffer *out, Type *type, const Package *viewer) {
    if (type == type_any()) {
        buffer_add(out, "any");
        return;
    }
    Objects methods = type_set(type)->methods;
    const char *separator = " ";
    buffer_add(out, "interface {");
    for (int is_exported = true; is_exported >= false; is_exported--) {
        for (uint32_t i = 0; i < methods.count; i++) {
            if (name_is_exported(methods.items[i]->name) == is_exported) {
                buffer_add(out, separator);
                spell_method(out, methods.items[i], viewer);
                separator = "; ";
            }
        }
    }
    buffer_add(out, methods.count ? " }" : "}");
}

static void spell_channel(Buffer *out, const Type *type, const Package *viewer) {
    const Type *element = type->element;
    bool is_ambiguous = type->direction == CHAN_BOTH && element->kind == TYPE_CHAN &&
                        element->direction == CHAN_RECEIVE;
    buffer_printf(out, "%schan%s %s", type->direction == CHAN_RECEIVE ? "<-" : "",
                  type->direction == CHAN_SEND ? "<-" : "", is_ambiguous ? "(" : "");
    spell_type(out, type->element, viewer);
    buffer_add(out, is_ambiguous ? ")" : "");
}

void spell_type(Buffer *out, Type *type, const Package *viewer) {
    switch (type->kind) {
    case TYPE_NAMED:
        spell_named(out, type, viewer);
        break;
    case TYPE_STRUCT:
        spell_struct(out, type->fields, viewer);
        break;
    case TYPE_INTERFACE:
        spell_interface(out, type, viewer);
        break;
    case TYPE_FUNC:
        buffer_add(out, "func");
        spell_signature(out, type, viewer);
        break;
    case TYPE_CHAN:
        spell_channel(out, type, viewer);
        break;
    case TYPE_POINTER:
    case TYPE_SLICE:
        buffer_add(out, type->kind == TYPE_POINTER ? "*" : "[]");
        spell_type(out, type->element, viewer);
        break;
    case TYPE_ARRAY:
        buffer_printf(out, "[%" PRId64 "]", type->length);
        spell_type(out, type->element, viewer);
        break;
    case TYPE_MAP:
        buffer_add(out, "map[");
        spell_type(out, type->key, viewer);
        buffer_add_byte(out, ']');
        spell_type(out, type->element, viewer);
        break;
    default:
        type_print(out, type, viewer);
        break;
    }
}
