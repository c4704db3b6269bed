// Calls that print, held against their format strings.
#include "go/syntax/format.h"
#include "go/vet/analyzers.h"
#include "go/vet/printable.h"
#include "go/vet/wrappers.h"

// go vet holds a file to a rule only from the language version that brought it: the N of go1.N.
enum {
    FIRST_WITH_CONSTANT_FORMATS = 24,
    FIRST_WITHOUT_QUOTED_INTEGERS = 26,
    FIRST_WITHOUT_WRAPPED_POINTERS = 27,
};

typedef struct Verb {
    const char *letters;
    const char *flags; // besides `0`, which fmt ignores where it has no meaning
    unsigned takes;
} Verb;

static const Verb verbs[] = {
    {"%", "", 0},
    {"v", "+-# ", TAKES_ANYTHING},
    {"T", "-", TAKES_ANYTHING},
    {"w", "+-# ", TAKES_ERROR},
    {"s", "+- ", TAKES_STRING},
    {"q", "+-# ", TAKES_STRING | TAKES_CHARACTER},
    {"t", "-", TAKES_BOOL},
    {"c", "-", TAKES_INTEGER},
    {"U", "-#", TAKES_INTEGER},
    {"d", "+- ", TAKES_INTEGER | TAKES_POINTER},
    {"oO", "+-# ", TAKES_INTEGER | TAKES_POINTER},
    {"b", "+-# ", TAKES_INTEGER | TAKES_POINTER | TAKES_FLOAT},
    {"xX", "+-# ", TAKES_INTEGER | TAKES_POINTER | TAKES_FLOAT | TAKES_STRING},
    {"eEfFgG", "+-# ", TAKES_FLOAT},
    {"p", "-#", TAKES_POINTER},
};

static const Verb *verb_of(int32_t letter) {
    for (size_t i = 0; i < COUNT_OF(verbs) && letter > 0 && letter < 0x80; i++)
        if (strchr(verbs[i].letters, letter))
            return &verbs[i];
    return NULL;
}

// One call of a function like Printf.
typedef struct Call {
    Pass *pass;
    const Ast *node;
    Printer printer;
    const Ast *format_node;
    Text format;
    AstList operands;
    Directive directive; // the one at hand
} Call;

static Span directive_span(const Call *call) {
    Span span = call->format_node->span;
    if (call->format_node->kind != AST_LITERAL || call->directive.fault)
        return span;
    LiteralCursor cursor = {.literal = go_decl_text(call->pass->decl, span)};
    Span inner = literal_span(&cursor, call->directive.span);
    return (Span){span.start + inner.start, span.start + inner.end};
}

// Without quotes, and with whatever cannot be shown as an escape.
static const char *spell_part(const Pass *pass, Text part) {
    Buffer quoted = {0};
    constant_quote(&quoted, part);
    quoted.data[--quoted.size] = '\0';
    return buffer_finish(&quoted, &pass->run->scratch) + 1;
}

// Always false, for the check that has failed to return.
PRINTF_LIKE(2) static bool refuse(const Call *call, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *fault = arena_vprintf(&call->pass->run->scratch, format, arguments);
    va_end(arguments);
    Span own = call->directive.span;
    vet_report(call->pass, directive_span(call), "in %s, %s %s",
               vet_spell_function(call->pass, call->pass->callee),
               spell_part(call->pass, text_slice(call->format, own.start, own.end)), fault);
    return false;
}

// The name of the method at hand, if printing `operand` as a string would call it again; or NULL.
static Name recursive_method(const Pass *pass, const Ast *operand) {
    Object *method = pass->checked->function;
    if (!pass->decl->receiver || !method || !vet_is_listed("String Error", method->name) ||
        !vet_gives_string(object_type(method)))
        return NULL;
    const Object *printed =
        vet_object(pass, vet_is_unary(operand, OP_AND) ? operand->operand : operand);
    const Ast *receiver = pass->checked->root->func_decl.receiver;
    Type *type = vet_type(pass, operand);
    bool is_receiver = printed && receiver->field.names.count > 0 &&
                       printed == vet_object(pass, receiver->field.names.items[0]);
    return is_receiver && vet_method(type, method->name) && !may_format_itself(type) ? method->name
                                                                                     : NULL;
}

// NULL if there is none, which is reported, or if it lies in a slice.
static const Ast *take_operand(const Call *call, int index) {
    uint32_t count = call->operands.count;
    if ((uint32_t)index + call->node->has_dots < count)
        return call->operands.items[index];
    if (!call->node->has_dots)
        refuse(call, "needs value %d, but the call gives %u", index + 1, count);
    return NULL;
}

static bool check_flags(const Call *call, const Verb *verb) {
    if (!verb)
        return refuse(call, "has no verb that fmt knows");
    Text flags = call->directive.flags;
    for (size_t i = 0; i < flags.size; i++)
        if (flags.data[i] != '0' && !strchr(verb->flags, flags.data[i]))
            return refuse(call, "has the flag '%c', which its verb does not take", flags.data[i]);
    return true;
}

static bool check_star(const Call *call, int index) {
    if (index == NO_OPERAND)
        return true;
    const Ast *size = take_operand(call, index);
    return size &&
           (is_printable(call->pass->run, vet_type(call->pass, size), TAKES_INTEGER) ||
            refuse(call, "needs an integer for *, but %s has type %s", vet_spell(call->pass, size),
                   vet_spell_type(call->pass, vet_type(call->pass, size))));
}

static bool is_pointer_to_error(Type *type) {
    type = type_underlying(type);
    return type->kind == TYPE_POINTER && vet_gives_string(vet_method(type->element, "Error"));
}

static bool check_operand(const Call *call, const Verb *verb, const Ast *operand) {
    Pass *pass = call->pass;
    int version = pass->decl->file->language_version;
    int32_t letter = call->directive.verb;
    Type *type = vet_type(pass, operand);
    unsigned takes = verb->takes;
    if (letter == 'q' && version < FIRST_WITHOUT_QUOTED_INTEGERS)
        takes |= TAKES_INTEGER;
    if (letter == 'w' && version >= FIRST_WITHOUT_WRAPPED_POINTERS && is_pointer_to_error(type))
        return refuse(call, "wraps a %s, which errors.Is does not take for a %s",
                      vet_spell_type(pass, type),
                      vet_spell_type(pass, type_underlying(type)->element));
    if (type->kind == TYPE_FUNC && letter != 'p' && letter != 'T')
        return refuse(call, "is given the function %s, not its result", vet_spell(pass, operand));
    if (!is_printable(pass->run, type, takes))
        return refuse(call, "does not suit %s, which has type %s", vet_spell(pass, operand),
                      vet_spell_type(pass, type));
    bool is_go_syntax = letter != 'q' && letter != 'x' && letter != 'X' &&
                        text_find(call->directive.flags, text_of("#"));
    bool asks_for_string = ((takes & TAKES_STRING) || letter == 'v') && !is_go_syntax;
    Name method = asks_for_string ? recursive_method(pass, operand) : NULL;
    return !method ||
           refuse(call, "calls %s on %s again, without end", method, vet_spell(pass, operand));
}

// False if it is wrong, or if nothing more can be told.
static bool check_directive(const Call *call) {
    const Directive *directive = &call->directive;
    if (directive->verb == 'w' && call->printer != PRINTER_ERROR)
        return refuse(call, "wraps nothing: only fmt.Errorf knows it");
    const Verb *verb = verb_of(directive->verb);
    bool is_custom =
        directive->verb != 'w' && (uint32_t)directive->operand < call->operands.count &&
        may_format_itself(vet_type(call->pass, call->operands.items[directive->operand]));
    if ((!is_custom && !check_flags(call, verb)) || !check_star(call, directive->stars[0]) ||
        !check_star(call, directive->stars[1]))
        return false;
    if (is_custom || directive->verb == '%')
        return true;
    const Ast *operand = take_operand(call, directive->operand);
    return operand && check_operand(call, verb, operand);
}

static void check_directives(Call *call) {
    FormatReader reader = {.format = call->format};
    while (format_next(&reader, &call->directive)) {
        if (call->directive.fault) {
            refuse(call, "%s", call->directive.fault);
            return;
        }
    }
    bool has_index = false;
    for (reader = (FormatReader){.format = call->format}; format_next(&reader, &call->directive);) {
        if (!check_directive(call))
            return;
        has_index |= call->directive.has_index;
    }
    if (has_index || (uint32_t)reader.operand + call->node->has_dots >= call->operands.count)
        return;
    vet_report(call->pass, call->node->span, "the format of %s uses %d of its %u values",
               vet_spell_function(call->pass, call->pass->callee), reader.operand,
               call->operands.count);
}

static void check_variable_format(const Call *call) {
    Pass *pass = call->pass;
    if (call->operands.count > 0 ||
        pass->decl->file->language_version < FIRST_WITH_CONSTANT_FORMATS)
        return;
    vet_report(pass, call->format_node->span, "%s takes any %% in %s for a directive",
               vet_spell_function(pass, pass->callee), vet_spell(pass, call->format_node));
    if (vet_type(pass, call->format_node)->kind != TYPE_TUPLE) {
        vet_offer(pass, "Print it with \"%s\"");
        vet_insert(pass, call->format_node->span.start, "\"%s\", ");
    }
}

static AstList arguments_from(const Ast *call, uint32_t first) {
    AstList all = call->apply.arguments;
    return first < all.count ? (AstList){all.items + first, all.count - first} : (AstList){0};
}

static void check_formatted(Pass *pass, const Ast *node, Printer printer, uint32_t first) {
    Call call = {.pass = pass, .node = node, .printer = printer};
    call.format_node = node->apply.arguments.items[first - 1];
    call.operands = arguments_from(node, first);
    if (!vet_string(pass, call.format_node, &call.format))
        check_variable_format(&call);
    else if (text_find(call.format, text_of("%")))
        check_directives(&call);
    else if (call.operands.count > 0)
        vet_report(pass, call.operands.items[0]->span, "the format of %s has no directive for %s",
                   vet_spell_function(pass, pass->callee), vet_spell(pass, call.operands.items[0]));
}

static bool is_standard_stream(const Ast *node) {
    return node->kind == AST_SELECTOR && node->pair.left->kind == AST_NAME &&
           strcmp(node->pair.left->name, "os") == 0 &&
           vet_is_listed("Stdin Stdout Stderr", node->pair.right->name);
}

static void check_plain(Pass *pass, const Ast *node, AstList operands) {
    const char *name = vet_spell_function(pass, pass->callee);
    if (operands.count == node->apply.arguments.count && is_standard_stream(operands.items[0]))
        vet_report(pass, node->span, "%s prints the value of %s, and does not write to it", name,
                   vet_spell(pass, operands.items[0]));
    Text text;
    if (vet_string(pass, operands.items[0], &text) &&
        (text = format_find_likely_directive(text)).size > 0)
        vet_report(pass, node->span, "%s takes no format, and prints %.*s as it is", name,
                   TEXT_FORMAT(text));
    if (text_ends_with(text_of(name), "ln") &&
        vet_string(pass, operands.items[operands.count - 1], &text) && text_ends_with(text, "\n"))
        vet_report(pass, node->span, "%s ends the line itself, so this prints an empty one", name);
    for (uint32_t i = 0; i < operands.count; i++) {
        const Ast *operand = operands.items[i];
        Name method = recursive_method(pass, operand);
        if (vet_type(pass, operand)->kind == TYPE_FUNC)
            vet_report(pass, node->span, "%s is given the function %s, not its result", name,
                       vet_spell(pass, operand));
        else if (method)
            vet_report(pass, node->span, "%s calls %s on %s again, without end", name, method,
                       vet_spell(pass, operand));
    }
}

void vet_printf(Pass *pass, const Ast *node) {
    if (node->kind != AST_CALL) {
        report_missing_dots(pass, node);
        return;
    }
    Printer printer = printer_of_call(pass);
    Type *type = vet_type(pass, node->apply.operand);
    if (printer == PRINTER_NONE || type_underlying(type)->kind != TYPE_FUNC)
        return;
    uint32_t first = type_underlying(type)->func.params.count - 1;
    uint32_t count = node->apply.arguments.count;
    if (printer == PRINTER_PLAIN && first < count)
        check_plain(pass, node, arguments_from(node, first));
    else if (printer != PRINTER_PLAIN && type->kind == TYPE_FUNC && first > 0 && first <= count)
        check_formatted(pass, node, printer, first);
}
