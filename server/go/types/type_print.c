// Types as the compiler's type checker spells them.
#include "go/types/algebra_internal.h"

#include <inttypes.h>

// Types share their parts, so the spelling of a small one can be astronomically long.
enum {
    SPELLING_LIMIT = 8192
};

typedef struct Printer {
    Buffer *out;
    const Package *viewer;
    const char *(*qualify)(void *context, const Object *name); // in place of `viewer`, or NULL
    void *context;
    size_t start;
    bool is_cut;
} Printer;

static void print_type(Printer *printer, Type *type);

static void put(Printer *printer, const char *string) {
    if (printer->is_cut)
        return;
    printer->is_cut = printer->out->size - printer->start > SPELLING_LIMIT;
    buffer_add(printer->out, printer->is_cut ? "..." : string);
}

static void print_variables(Printer *printer, Objects variables, bool is_variadic) {
    put(printer, "(");
    for (uint32_t i = 0; i < variables.count; i++) {
        const Object *variable = variables.items[i];
        put(printer, i ? ", " : "");
        if (variable->name) {
            put(printer, variable->name);
            put(printer, " ");
        }
        bool has_dots =
            is_variadic && i + 1 == variables.count && variable->type->kind == TYPE_SLICE;
        put(printer, has_dots ? "..." : "");
        print_type(printer, has_dots ? variable->type->element : variable->type);
    }
    put(printer, ")");
}

static void print_type_params(Printer *printer, Types params) {
    for (uint32_t i = 0; i < params.count; i++) {
        Type *constraint = params.items[i]->param.constraint;
        put(printer, i ? ", " : "[");
        print_type(printer, params.items[i]);
        if (constraint &&
            (i + 1 == params.count || params.items[i + 1]->param.constraint != constraint)) {
            put(printer, " ");
            print_type(printer, constraint);
        }
    }
    put(printer, params.count ? "]" : "");
}

static void print_signature(Printer *printer, const Type *signature) {
    if (signature->kind != TYPE_FUNC)
        return;
    print_type_params(printer, signature_own_params(signature));
    print_variables(printer, signature->func.params, signature->func.is_variadic);
    Objects results = signature->func.results;
    put(printer, results.count ? " " : "");
    if (results.count == 1 && !results.items[0]->name)
        print_type(printer, results.items[0]->type);
    else if (results.count)
        print_variables(printer, results, false);
}

static void print_struct(Printer *printer, Objects fields) {
    put(printer, "struct{");
    for (uint32_t i = 0; i < fields.count; i++) {
        const Object *field = fields.items[i];
        put(printer, i ? "; " : "");
        if (!field->is_embedded && field->name) {
            put(printer, field->name);
            put(printer, " ");
        }
        print_type(printer, field->type);
        if (field->tag && field->tag[0] && !printer->is_cut) {
            buffer_add_byte(printer->out, ' ');
            constant_quote(printer->out, text_of(field->tag));
        }
    }
    put(printer, "}");
}

static void print_interface(Printer *printer, Type *type) {
    Objects methods = type->interface.methods;
    Types embedded = type->interface.embedded;
    if (!type->interface.home) {
        put(printer, type == type_any() ? "any" : "interface{comparable}");
        return;
    }
    put(printer, type->interface.is_implicit ? "" : "interface{");
    for (uint32_t i = 0; i < methods.count; i++) {
        put(printer, i ? "; " : "");
        put(printer, methods.items[i]->name);
        print_signature(printer, methods.items[i]->type);
    }
    for (uint32_t i = 0; i < embedded.count; i++) {
        put(printer, i || methods.count ? "; " : "");
        print_type(printer, embedded.items[i]);
    }
    put(printer, type->interface.is_implicit ? "" : "}");
}

static void print_terms(Printer *printer, Terms terms) {
    for (uint32_t i = 0; i < terms.count; i++) {
        put(printer, i ? " | " : "");
        put(printer, terms.items[i].has_tilde ? "~" : "");
        print_type(printer, terms.items[i].type);
    }
}

static void print_channel(Printer *printer, const Type *channel) {
    static const char *const prefixes[] = {
        [CHAN_BOTH] = "chan ", [CHAN_SEND] = "chan<- ", [CHAN_RECEIVE] = "<-chan "};
    // Without parentheses the arrow would bind to the outer channel.
    bool is_wrapped = channel->direction == CHAN_BOTH && channel->element->kind == TYPE_CHAN &&
                      channel->element->direction == CHAN_RECEIVE;
    put(printer, prefixes[channel->direction]);
    put(printer, is_wrapped ? "(" : "");
    print_type(printer, channel->element);
    put(printer, is_wrapped ? ")" : "");
}

static void print_named(Printer *printer, Type *type) {
    const Object *object = type->named.object;
    if (printer->qualify) {
        put(printer, printer->qualify(printer->context, object));
    } else if (object->package && object->package != printer->viewer && object->package->name) {
        put(printer, object->package->name);
        put(printer, ".");
    }
    put(printer, object->name);
    Types args = type_arguments(type);
    uint32_t first = type->named.origin->named.implicit_count;
    if (args.count <= first)
        return;
    if (!type_is_instance(type)) {
        print_type_params(printer, (Types){args.items + first, args.count - first, 0});
        return;
    }
    for (uint32_t i = first; i < args.count; i++) {
        put(printer, i == first ? "[" : ", ");
        print_type(printer, args.items[i]);
    }
    put(printer, "]");
}

static void print_container(Printer *printer, const Type *type) {
    put(printer, type->kind == TYPE_MAP ? "map[" : "[");
    if (type->kind == TYPE_MAP)
        print_type(printer, type->key);
    else if (type->kind == TYPE_ARRAY && !printer->is_cut)
        buffer_printf(printer->out, "%" PRId64, type->length);
    put(printer, "]");
    print_type(printer, type->element);
}

static void print_type(Printer *printer, Type *type) {
    if (printer->is_cut)
        return;
    switch (type->kind) {
    case TYPE_POINTER:
        put(printer, "*");
        print_type(printer, type->element);
        break;
    case TYPE_SLICE:
    case TYPE_ARRAY:
    case TYPE_MAP:
        print_container(printer, type);
        break;
    case TYPE_CHAN:
        print_channel(printer, type);
        break;
    case TYPE_STRUCT:
        print_struct(printer, type->fields);
        break;
    case TYPE_FUNC:
        put(printer, "func");
        print_signature(printer, type);
        break;
    case TYPE_INTERFACE:
        print_interface(printer, type);
        break;
    case TYPE_UNION:
        print_terms(printer, type->terms);
        break;
    case TYPE_TUPLE:
        print_variables(printer, type->fields, false);
        break;
    case TYPE_NAMED:
        print_named(printer, type);
        break;
    case TYPE_PARAM:
        put(printer, type->param.object->name);
        break;
    default:
        put(printer, type->spelling);
    }
}

static Printer start_printing(Buffer *out, const Package *viewer) {
    return (Printer){.out = out, .viewer = viewer, .start = out->size};
}

void type_print(Buffer *out, Type *type, const Package *viewer) {
    Printer printer = start_printing(out, viewer);
    print_type(&printer, type);
}

void type_print_qualified(Buffer *out, Type *type,
                          const char *(*qualify)(void *context, const Object *name),
                          void *context) {
    Printer printer = {.out = out, .qualify = qualify, .context = context, .start = out->size};
    print_type(&printer, type);
}

void signature_print(Buffer *out, Type *signature, const Package *viewer) {
    Printer printer = start_printing(out, viewer);
    print_signature(&printer, signature);
}

void type_params_print(Buffer *out, Types params, const Package *viewer) {
    Printer printer = start_printing(out, viewer);
    print_type_params(&printer, params);
}

void terms_print(Buffer *out, Terms terms, const Package *viewer) {
    Printer printer = start_printing(out, viewer);
    print_terms(&printer, terms);
}

void type_format(Buffer *out, const Package *viewer, const char *format, ...) {
    if (!out)
        return;
    va_list arguments;
    va_start(arguments, format);
    for (const char *next = format; *next; next++)
        if (*next != '%')
            buffer_add_byte(out, *next);
        else if (*++next == 't')
            type_print(out, va_arg(arguments, Type *), viewer);
        else if (*next == 'x')
            buffer_add_text(out, va_arg(arguments, Text));
        else
            buffer_add(out, va_arg(arguments, const char *));
    va_end(arguments);
}
