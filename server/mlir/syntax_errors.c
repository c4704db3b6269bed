// The grammar accepts everything. This says where the text is not MLIR.

#include <string.h>

#include "mlir/parse.h"
#include "mlir/reading.h"
#include "mlir/types.h"

typedef struct Checker {
    MlirProgram *program;
    uint32_t found_at;    // the end of the element in hand
    unsigned angle_depth; // between a dialect's angle brackets, any character may stand
} Checker;

PRINTF_LIKE(3) static void complain(Checker *checker, Span span, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *message = arena_vprintf(&checker->program->arena, format, arguments);
    va_end(arguments);
    program_error(checker->program, NULL, span, "syntax", "%s", message);
    array_last(&checker->program->problems).found_at = checker->found_at;
    array_last(&checker->program->problems).sequence = checker->program->problems.count;
}

// Complains at `run[index]`, or at the last character of `whole` if the run is over.
static void expect(Checker *checker, const Element *whole, Run run, uint32_t index,
                   const char *expected) {
    Span last = {whole->span.end - 1, whole->span.end};
    complain(checker, index < run.count ? run.items[index].span : last, "expected %s", expected);
}

// Checks that a group is a list of single elements, and counts them.
static uint32_t check_list(Checker *checker, const Element *group, ElementKind kind,
                           const char *expected) {
    Run items = group->children;
    for (uint32_t i = 0; items.count > 0 && i <= items.count; i += 2)
        if (run_at(items, i)->kind != kind)
            expect(checker, group, items, i, expected);
        else if (i + 1 < items.count && !element_is(&items.items[i + 1], ","))
            expect(checker, group, items, i + 1, "','");
    return (items.count + 1) / 2;
}

static void check_type(Checker *checker, const Element *whole, Run type) {
    uint32_t length = mlir_type_length(type);
    if (length == 0 || length < type.count)
        expect(checker, whole, type, length, length ? "',' after a type" : "a type");
}

static void check_attributes(Checker *checker, const Element *dictionary) {
    for (uint32_t i = 0; i < dictionary->children.count; i++) {
        const Element *entry = &dictionary->children.items[i];
        Run parts = entry->children;
        ElementKind kind = run_at(parts, 0)->kind;
        uint32_t second = 2 + run_find(run_from(parts, 2), "=");
        if (kind != ELEMENT_WORD && kind != ELEMENT_STRING && kind != ELEMENT_BUILTIN_TYPE)
            expect(checker, entry, parts, 0, "an attribute's name");
        else if (parts.count > 1 && !element_is(&parts.items[1], "="))
            expect(checker, entry, parts, 1, "'=' or ','");
        else if (parts.count == 2)
            expect(checker, entry, parts, 2, "an attribute after '='");
        else if (second < parts.count)
            expect(checker, entry, parts, second - 1, "',' between attributes");
    }
}

// The colon and what follows it.
static void check_generic_type(Checker *checker, const Element *form, Run tail, uint32_t operands) {
    Signature signature = mlir_function_type(&checker->program->arena, run_from(tail, 1));
    if (!element_is(run_at(tail, 0), ":") || !signature.known) {
        expect(checker, form, (Run){0}, 0, "': (operand types) -> result types' to follow");
        return;
    }
    for (uint32_t i = 0; i < signature.inputs.count; i++)
        check_type(checker, run_at(tail, 1), signature.inputs.items[i]);
    for (uint32_t i = 0; i < signature.results.count; i++)
        check_type(checker, form, signature.results.items[i]);
    if (signature.inputs.count != operands)
        complain(checker, run_at(tail, 1)->span, "expected %u operand type%s, not %u", operands,
                 operands == 1 ? "" : "s", signature.inputs.count);
}

static void check_generic(Checker *checker, const Element *form) {
    Run parts = form->children;
    if (run_at(parts, 1)->kind != ELEMENT_PARENTHESES) {
        complain(checker, run_at(parts, 0)->span, "expected '(' and operands after a quoted name");
        return;
    }
    uint32_t operands = check_list(checker, run_at(parts, 1), ELEMENT_VALUE, "a value");
    uint32_t colon = run_find(parts, ":");
    for (uint32_t i = 2; i < colon; i++) {
        const Element *part = &parts.items[i];
        if (part->kind == ELEMENT_BRACKETS)
            check_list(checker, part, ELEMENT_BLOCK_NAME, "a block");
        else if (part->kind == ELEMENT_PARENTHESES)
            check_list(checker, part, ELEMENT_REGION, "a region");
        else if (part->kind == ELEMENT_DICTIONARY)
            check_attributes(checker, part);
        else if (run_at(part->children, 0)->kind == ELEMENT_DICTIONARY)
            check_attributes(checker, run_at(part->children, 0));
    }
    check_generic_type(checker, form, run_from(parts, colon), operands);
}

static void check_results(Checker *checker, const Element *operation) {
    Run parts = operation->children;
    if (run_at(parts, 0)->kind != ELEMENT_RESULTS)
        return;
    Runs names = run_split(&checker->program->arena, run_at(parts, 0)->children);
    for (uint32_t i = 0; i < names.count; i++) {
        Run name = names.items[i];
        if (name.count == 0)
            expect(checker, run_at(parts, 0), name, 0, "a value after ','");
        else if (name.count > 1 && mlir_small_number(element_text(run_at(name, 2))) == 0)
            expect(checker, run_at(name, 1), name, 2, "a number of results after ':'");
    }
    if (parts.count < 3)
        expect(checker, operation, parts, 2,
               parts.count == 1 ? "'=' after results" : "an operation");
}

static void check_label(Checker *checker, const Element *label) {
    Run parts = label->children;
    Runs arguments = run_split(&checker->program->arena, run_at(parts, 1)->children);
    for (uint32_t i = 0; i < arguments.count; i++) {
        Run argument = arguments.items[i];
        if (run_at(argument, 0)->kind != ELEMENT_VALUE || !element_is(run_at(argument, 1), ":"))
            expect(checker, label, argument, 0, "an argument such as '%name: i32'");
        else if (mlir_type_length(run_from(argument, 2)) == 0)
            expect(checker, run_at(argument, 1), argument, 2, "a type");
    }
    if (!element_is(run_at(parts, parts.count - 1), ":"))
        expect(checker, label, parts, parts.count, "':' after a block's label");
}

// Of all custom forms, only those that calls are checked by are known well enough to judge.
static void check_custom(Checker *checker, const Element *form) {
    Run parts = form->children;
    const Element *name = run_at(parts, 0);
    bool is_call = element_is(name, "func.call");
    if (!is_call && !element_is(name, "func.func"))
        return;
    uint32_t symbol = !is_call && run_at(parts, 1)->kind == ELEMENT_WORD ? 2 : 1;
    if (run_at(parts, symbol)->kind != ELEMENT_SYMBOL)
        expect(checker, form, parts, symbol, "a function's name, such as @f");
    else if (run_at(parts, symbol + 1)->kind != ELEMENT_PARENTHESES)
        expect(checker, form, parts, symbol + 1, "'('");
    else if (is_call)
        check_generic_type(checker, form, run_from(parts, run_find(parts, ":")),
                           check_list(checker, run_at(parts, 2), ELEMENT_VALUE, "a value"));
}

static uint32_t indent_at(const Element *element, uint32_t offset) {
    Span indentation = mlir_indentation(element->source, offset);
    return indentation.end - indentation.start;
}

// The first region whose closing brace is indented as if it belonged to a region further out.
static const Element *find_thief(const Element *element, const Element *operation) {
    if (element->kind == ELEMENT_OPERATION)
        operation = element;
    for (uint32_t i = 0; i < element->children.count; i++) {
        const Element *child = &element->children.items[i];
        const Element *thief = child->unclosed ? NULL : find_thief(child, operation);
        if (thief)
            return thief;
    }
    bool steals =
        element->kind == ELEMENT_REGION && operation &&
        element->source[element->span.end - 2] <= ' ' &&
        indent_at(element, element->span.end - 1) < indent_at(element, operation->span.start);
    return steals ? element : NULL;
}

static void check_closed(Checker *checker, const Element *group) {
    const Element *thief = group->kind == ELEMENT_REGION ? find_thief(group, NULL) : NULL;
    uint32_t start = (thief ? thief : group)->span.start;
    complain(checker, (Span){start, start + 1}, "this '%c' is never closed", group->source[start]);
}

static void check_element(Checker *checker, const Element *element) {
    checker->angle_depth += element->kind == ELEMENT_ANGLES;
    for (uint32_t i = 0; i < element->children.count; i++)
        check_element(checker, &element->children.items[i]);
    checker->angle_depth -= element->kind == ELEMENT_ANGLES;
    checker->found_at = element->span.end;
    if (element->unclosed)
        check_closed(checker, element);

    switch (element->kind) {
    case ELEMENT_INVALID_CHARACTER:
        if (checker->angle_depth == 0)
            complain(checker, element->span, "this character belongs in a string or a comment");
        break;
    case ELEMENT_UNEXPECTED:
        complain(checker, element->span, "unexpected '%.*s'",
                 TEXT_FORMAT(mlir_excerpt(element_text(element))));
        break;
    case ELEMENT_UNCLOSED_STRING:
        complain(checker, element->span, "this string is never closed");
        break;
    case ELEMENT_TOO_DEEP:
        complain(checker, element->span, "brackets and regions nest more than %d deep",
                 MLIR_NESTING_LIMIT);
        break;
    case ELEMENT_ALIAS:
        if (!element_is(run_at(element->children, 1), "=") || element->children.count < 3)
            complain(checker, element->span, "expected '=' and what the alias stands for");
        break;
    case ELEMENT_LABEL:
        check_label(checker, element);
        break;
    case ELEMENT_OPERATION:
        check_results(checker, element);
        break;
    case ELEMENT_GENERIC:
        check_generic(checker, element);
        break;
    case ELEMENT_CUSTOM:
        check_custom(checker, element);
        break;
    default:
        break;
    }
}

static int compare_starts(const void *left, const void *right) {
    uint32_t first = ((const Problem *)left)->error.span.start;
    uint32_t second = ((const Problem *)right)->error.span.start;
    return (first > second) - (first < second);
}

void mlir_check_syntax(MlirProgram *program, Run items) {
    uint32_t first = program->problems.count;
    Checker checker = {.program = program};
    for (uint32_t i = 0; i < items.count; i++)
        check_element(&checker, &items.items[i]);
    if (program->problems.count > first)
        sort_items(program->problems.items + first, program->problems.count - first,
                   sizeof(Problem), compare_starts);
}
