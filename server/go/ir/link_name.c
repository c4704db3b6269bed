// Types as the linker spells them, which is how they stand in the names of instances.
#include <inttypes.h>
#include <sha2.h>
#include <string.h>

#include "go/ir/shape.h"
#include "go/ir/symbol.h"

enum {
    LONGEST_SHAPE = 500
};

static void print_package(Buffer *out, const Package *package) {
    if (!package)
        return;
    const char *path = package->name && !strcmp(package->name, "main") ? "main" : package->path;
    const char *last_slash = strrchr(path, '/');
    for (const char *at = path; *at; at++) {
        unsigned char byte = (unsigned char)*at;
        bool is_late_dot = byte == '.' && (!last_slash || at > last_slash);
        if (is_late_dot || byte <= ' ' || byte >= 0x7f || byte == '%' || byte == '"')
            buffer_printf(out, "%%%02x", byte);
        else
            buffer_add_byte(out, *at);
    }
    buffer_add_byte(out, '.');
}

void link_print_member_name(Buffer *out, const Object *member) {
    if (!name_is_exported(member->name))
        print_package(out, member->package);
    buffer_add(out, member->name);
}

static void print_argument(Buffer *out, Type *argument, Type *param, bool is_shaped,
                           bool is_exact) {
    Type *basis = is_shaped ? shape_basis(argument, param) : NULL;
    if (basis)
        link_print_shape(out, basis, is_exact);
    else
        link_print_type(out, argument, is_exact);
}

// One shape among an instance's arguments makes shapes of all. An argument that is an instance
// itself keeps its name, since its layout may hold the very type that is being printed.
static void print_instance_arguments(Buffer *out, Type *type, bool is_exact) {
    Types arguments = type->named.type_args;
    for (uint32_t i = 0; i < arguments.count && out->size <= LONGEST_TYPE_NAME; i++) {
        Type *argument = arguments.items[i];
        bool is_instance = argument->kind == TYPE_NAMED && argument->named.type_args.count;
        buffer_add_byte(out, i ? ',' : '[');
        print_argument(out, argument, type->named.origin->named.type_params.items[i],
                       !is_instance && type_has_shape(type), is_exact);
    }
    buffer_add(out, arguments.count ? "]" : "");
}

static void print_named(Buffer *out, Type *type, bool is_exact) {
    const Type *origin = type->named.origin;
    if (type->named.is_shape) {
        link_print_shape(out, type->named.underlying, is_exact);
        return;
    }
    print_package(out, origin->named.object->package);
    buffer_add(out, origin->named.object->name);
    print_instance_arguments(out, type, is_exact);
    if (origin->named.local_index && is_exact)
        buffer_printf(out, "·%p", (const void *)origin);
    else if (origin->named.local_index)
        buffer_printf(out, "·%" PRIu32, origin->named.local_index);
}

static void print_params(Buffer *out, Objects params, bool is_variadic, bool is_exact) {
    buffer_add_byte(out, '(');
    for (uint32_t i = 0; i < params.count; i++) {
        Type *type = params.items[i]->type;
        bool has_dots = is_variadic && i + 1 == params.count;
        buffer_printf(out, "%s%s", i ? ", " : "", has_dots ? "..." : "");
        link_print_type(out, has_dots ? type->element : type, is_exact);
    }
    buffer_add_byte(out, ')');
}

void link_print_signature(Buffer *out, const Type *type, bool is_exact) {
    Objects results = type->func.results;
    print_params(out, type->func.params, type->func.is_variadic, is_exact);
    if (results.count)
        buffer_add_byte(out, ' ');
    if (results.count == 1)
        link_print_type(out, results.items[0]->type, is_exact);
    else if (results.count)
        print_params(out, results, false, is_exact);
}

static bool is_named_after_its_type(const Object *field) {
    const Type *type = field->type->kind == TYPE_POINTER ? field->type->element : field->type;
    if (type->kind != TYPE_NAMED || type->named.type_args.count || type->named.local_index)
        return false;
    const Object *name = type->named.object;
    return name->name == field->name &&
           (name->package == field->package || name_is_exported(name->name));
}

static void print_tag(Buffer *out, Name tag) {
    buffer_add(out, " \"");
    for (const char *at = tag; *at; at++) {
        if (*at == '"' || *at == '\\')
            buffer_add_byte(out, '\\');
        if (*at == '\n' || *at == '\t')
            buffer_add(out, *at == '\n' ? "\\n" : "\\t");
        else
            buffer_add_byte(out, *at);
    }
    buffer_add_byte(out, '"');
}

static void print_struct(Buffer *out, Objects fields, bool is_exact) {
    buffer_add(out, "struct {");
    for (uint32_t i = 0; i < fields.count; i++) {
        const Object *field = fields.items[i];
        buffer_add(out, i ? "; " : " ");
        if (!field->is_embedded || !is_named_after_its_type(field)) {
            link_print_member_name(out, field);
            buffer_add(out, field->is_embedded ? " = " : " ");
        }
        link_print_type(out, field->type, is_exact);
        if (field->tag && *field->tag)
            print_tag(out, field->tag);
    }
    buffer_add(out, fields.count ? " }" : "}");
}

static void print_interface(Buffer *out, Objects methods, bool is_exact) {
    const char *separator = " ";
    buffer_add(out, "interface {");
    for (int is_exported = true; is_exported >= false; is_exported--) {
        for (uint32_t i = 0; i < methods.count; i++) {
            if (name_is_exported(methods.items[i]->name) != is_exported)
                continue;
            buffer_add(out, separator);
            link_print_member_name(out, methods.items[i]);
            link_print_signature(out, methods.items[i]->type, is_exact);
            separator = "; ";
        }
    }
    buffer_add(out, methods.count ? " }" : "}");
}

static void print_channel(Buffer *out, const Type *type, bool is_exact) {
    static const char *const keywords[] = {
        [CHAN_BOTH] = "chan ", [CHAN_SEND] = "chan<- ", [CHAN_RECEIVE] = "<-chan "};
    bool needs_parentheses = type->direction == CHAN_BOTH && type->element->kind == TYPE_CHAN &&
                             type->element->direction == CHAN_RECEIVE;
    buffer_printf(out, "%s%s", keywords[type->direction], needs_parentheses ? "(" : "");
    link_print_type(out, type->element, is_exact);
    buffer_add(out, needs_parentheses ? ")" : "");
}

void link_print_type(Buffer *out, Type *type, bool is_exact) {
    if (out->size > LONGEST_TYPE_NAME)
        return;
    switch (type->kind) {
    case TYPE_NAMED:
        print_named(out, type, is_exact);
        return;
    case TYPE_STRUCT:
        print_struct(out, type->fields, is_exact);
        return;
    case TYPE_INTERFACE:
        print_interface(out, type_set(type)->methods, is_exact);
        return;
    case TYPE_FUNC:
        buffer_add(out, "func");
        link_print_signature(out, type, is_exact);
        return;
    case TYPE_CHAN:
        print_channel(out, type, is_exact);
        return;
    case TYPE_POINTER:
        buffer_add(out, "*");
        break;
    case TYPE_SLICE:
        buffer_add(out, "[]");
        break;
    case TYPE_ARRAY:
        buffer_printf(out, "[%" PRId64 "]", type->length);
        break;
    case TYPE_MAP:
        buffer_add(out, "map[");
        link_print_type(out, type->key, is_exact);
        buffer_add(out, "]");
        break;
    default:
        type_print(out, type->kind <= TYPE_UNTYPED_NIL ? type_basic(type->kind) : type, NULL);
        return;
    }
    link_print_type(out, type->element, is_exact);
}

Name link_exact_name(Type *type) {
    Buffer spelling = {0};
    link_print_type(&spelling, type, true);
    Name name = name_intern(buffer_text(&spelling));
    buffer_free(&spelling);
    return name;
}

// The toolchain's hash is SHA-256 with its first byte inverted.
static void print_hash(Buffer *out, Text text) {
    SHA2_CTX context;
    uint8_t digest[SHA256_DIGEST_LENGTH];
    SHA256Init(&context);
    SHA256Update(&context, (const uint8_t *)text.data, text.size);
    SHA256Final(digest, &context);
    digest[0] ^= 0xff;
    for (size_t i = 0; i < sizeof digest; i++)
        buffer_printf(out, "%02x", digest[i]);
}

void link_print_shape(Buffer *out, Type *basis, bool is_exact) {
    Buffer spelling = {0};
    link_print_type(&spelling, basis, is_exact);
    buffer_add(out, "go.shape.");
    if (spelling.size > LONGEST_SHAPE && !is_exact)
        print_hash(out, buffer_text(&spelling));
    else
        buffer_add_text(out, buffer_text(&spelling));
    buffer_free(&spelling);
}

void link_print_arguments(Buffer *out, Types arguments, Types params, bool are_shaped,
                          bool is_exact) {
    for (uint32_t i = 0; i < arguments.count; i++) {
        buffer_add(out, i ? "," : "");
        print_argument(out, arguments.items[i], params.items[i], are_shaped, is_exact);
    }
}
