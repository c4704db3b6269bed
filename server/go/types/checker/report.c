// Errors and doubt.
#include <string.h>

#include "go/load/cgo.h"
#include "go/types/checker/checker.h"

// These return false for what is, or has, a broken type.

static bool add_string(Buffer *out, const char *string) {
    buffer_add(out, string ? string : "");
    return string != NULL;
}

static bool add_type(const Checker *c, Buffer *out, Type *type) {
    type_print(out, type, c->package);
    return !type_is_flawed(type);
}

static bool add_operand(const Checker *c, Buffer *out, const Operand *x) {
    if (!operand_is_valid(x) || (x->mode != MODE_BUILTIN && type_is_flawed(x->type)))
        return false;
    describe_operand(out, c, x);
    return true;
}

static const char *format_in(Checker *c, Arena *arena, const char *format, va_list arguments) {
    if (c->resolving)
        return "";
    Buffer out = {0};
    bool is_sound = true;
    for (const char *next = format; *next && is_sound; next++) {
        switch (*next == '%' ? *++next : 0) {
        case 's':
            is_sound = add_string(&out, va_arg(arguments, const char *));
            break;
        case 't':
            is_sound = add_type(c, &out, va_arg(arguments, Type *));
            break;
        case 'o':
            is_sound = add_operand(c, &out, va_arg(arguments, const Operand *));
            break;
        case 'e':
            describe_expression(&out, c->decl, va_arg(arguments, const Ast *));
            break;
        case 'd':
            buffer_printf(&out, "%d", va_arg(arguments, int));
            break;
        default:
            buffer_add_byte(&out, *next);
        }
    }
    // The type algebra's explanations arrive as text, and may speak of a broken type too.
    if (is_sound && !(out.data && strstr(out.data, "invalid type")))
        return buffer_finish(&out, arena);
    buffer_free(&out);
    return NULL;
}

const char *check_format(Checker *c, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *text = format_in(c, &c->scratch, format, arguments);
    va_end(arguments);
    return text;
}

const char *check_cgo_hint(Checker *c, const Package *package, Name name) {
    const char *file = package && !c->resolving ? package_cgo_declarer(package, name) : NULL;
    return file ? check_format(c, "; %s declares it, but cgo is off: set CGO_ENABLED=1", file) : "";
}

void check_doubt(Checker *c, const char *format, ...) {
    if (c->resolving) {
        c->resolving->object.is_broken = true;
    } else if (!c->body->checked.doubt) {
        va_list arguments;
        va_start(arguments, format);
        c->body->checked.doubt = format_in(c, &c->body->arena, format, arguments);
        va_end(arguments);
    }
}

uint32_t check_error_count(const Checker *c) {
    return c->resolving ? 0 : c->body->checked.errors.count;
}

static bool add_error(Checker *c, Span span, const char *format, va_list arguments) {
    if (c->resolving)
        return false;
    GoError error = {c->error_site ? c->error_site->span : span,
                     format_in(c, &c->body->arena, format, arguments)};
    if (error.message)
        arena_push(&c->body->arena, &c->body->checked.errors, error);
    return error.message != NULL;
}

static void fail(Checker *c, Span span, const char *format, va_list arguments) {
    if (add_error(c, span, format, arguments))
        check_doubt(c, "it has a type error");
    else
        check_doubt(c, "it uses a type whose declaration has an error");
}

void check_error(Checker *c, const Ast *node, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fail(c, node->span, format, arguments);
    va_end(arguments);
}

void check_error_at(Checker *c, Span span, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fail(c, span, format, arguments);
    va_end(arguments);
}

void check_reject(Checker *c, Operand *x, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fail(c, x->expr->span, format, arguments);
    va_end(arguments);
    x->mode = MODE_INVALID;
}

void check_complain(Checker *c, Span span, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    add_error(c, span, format, arguments);
    va_end(arguments);
}

bool check_allows(const Checker *c, int version) {
    int own = c->decl->file->language_version;
    return own == 0 || own >= version;
}

const Rules *check_rules(const Checker *c) {
    return rules_for_file(c->package->target->rules, c->decl->file->language_version);
}

void check_version(Checker *c, const Ast *node, int version, const char *format, ...) {
    if (check_allows(c, version))
        return;
    va_list arguments;
    va_start(arguments, format);
    const char *feature = format_in(c, &c->scratch, format, arguments);
    va_end(arguments);
    check_complain(c, node->span,
                   "%s requires go1.%d or later (-lang was set to go1.%d; check go.mod)", feature,
                   version, c->decl->file->language_version);
}

Span span_of_anchor(const Ast *node) {
    return (Span){node->anchor, node->anchor + 1};
}

Span span_of_closer(const Ast *node) {
    return (Span){node->span.end - (node->span.end > node->span.start), node->span.end};
}
