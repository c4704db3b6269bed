// Checks the built-in types and constants that an operation writes. Between a dialect's angle
// brackets nothing is sure to be one.

#include <ctype.h>

#include "mlir/forms.h"
#include "mlir/reading.h"

enum {
    RANK_LIMIT = 16,
    LITERAL_LIMIT = 64 << 10 // bytes; a longer one is written by a program
};

typedef struct Checker {
    MlirProgram *program;
    Operation *operation;
    bool is_known; // its form is generic, or that of a dialect in the table
} Checker;

typedef struct Shape {
    uint32_t rank;
    uint32_t sizes[RANK_LIMIT]; // 0 where it is not a plain number
} Shape;

static Text after(Text text, size_t size) {
    return text_trim(text_slice(text, size < text.size ? size : text.size, text.size));
}

static Span span_of(const Checker *checker, Text text) {
    uint32_t start = text.data - checker->program->text.data;
    return (Span){start, start + text.size};
}

// The type that starts at `run[index]`, from after its `<`; empty if it has no elements.
static Text inside_of(Run run, uint32_t index) {
    const Element *head = run_at(run, index);
    uint32_t length = run_at(run, index + 1)->kind == ELEMENT_ANGLES ? 2 : 1;
    Text rest = head->kind == ELEMENT_BUILTIN_TYPE ? run_text(run_slice(run, index, index + length))
                                                   : text_of("");
    Text name = text_trim(text_cut(&rest, '<'));
    return text_is(name, "tuple") ? text_of("") : text_trim(rest);
}

// Takes `4x?x` off the front.
static Shape take_shape(Text *rest) {
    Shape shape = {0};
    while (rest->size > 0 && strchr("0123456789?*[", rest->data[0])) {
        uint32_t size = mlir_small_number(text_cut(rest, 'x'));
        if (shape.rank < RANK_LIMIT)
            shape.sizes[shape.rank] = size;
        shape.rank++;
        *rest = text_trim(*rest);
    }
    return shape;
}

// The element type, if it is a lone word.
static Text element_word(Text rest) {
    size_t size = 0;
    while (size < rest.size && (isalnum((unsigned char)rest.data[size]) || rest.data[size] == '_'))
        size++;
    Text next = after(rest, size);
    return text_slice(rest, 0,
                      text_starts_with(next, ">") || text_starts_with(next, ",") ? size : 0);
}

// F for a float, I for an integer or index, and 0 for any other word.
static char kind_of_word(Text word) {
    static const char *const floats[] = {"f16", "f32", "f64", "f80", "f128", "bf16", "tf32"};
    for (size_t i = 0; i < COUNT_OF(floats); i++)
        if (text_is(word, floats[i]))
            return 'F';
    if (word.size > 3 && word.data[0] == 'f' && word.data[2] == 'E')
        return 'F';
    if (text_is(word, "index"))
        return 'I';
    bool is_integer = text_skip(&word, "i") || text_skip(&word, "si") || text_skip(&word, "ui");
    return is_integer && word.size > 0 && strspn(word.data, "0123456789") == word.size ? 'I' : 0;
}

static void report_word(const Checker *checker, Text word) {
    program_error(checker->program, checker->operation, span_of(checker, word), "undefined",
                  "%.*s is not a type", TEXT_FORMAT(mlir_excerpt(word)));
}

static void check_element_type(const Checker *checker, Text rest) {
    Shape shape = take_shape(&rest);
    Text word = element_word(rest);
    if (word.size && (checker->is_known || shape.rank > 0) && !kind_of_word(word) &&
        !text_is(word, "none"))
        report_word(checker, word);
}

// `1.5 : i32` and `1 : f32` are both wrong. A float may be given by its bits in hexadecimal.
static bool check_number(const Checker *checker, Text digits, Text type) {
    char kind = kind_of_word(type);
    if (!kind || text_starts_with(digits, "0x") ||
        (kind == 'F') == (memchr(digits.data, '.', digits.size) != NULL))
        return true;
    program_error(checker->program, checker->operation, span_of(checker, digits), "mismatch",
                  "a constant of type %.*s is written %s a decimal point", TEXT_FORMAT(type),
                  kind == 'F' ? "with" : "without");
    return false;
}

static void check_numbers(const Checker *checker, Text rest, Text type) {
    while (rest.size > 0) {
        size_t size = strcspn(rest.data, " \t\r\n,[]()>-");
        if (isdigit((unsigned char)rest.data[0]) &&
            !check_number(checker, text_slice(rest, 0, size), type))
            return;
        // The sign of an exponent starts no number.
        size += size > 0 && rest.data[size] == '-' ? strcspn(rest.data + size, ",])>") : size == 0;
        rest = after(rest, size);
    }
}

// By the first list at each depth.
static Shape shape_of_lists(Text text) {
    Shape shape = {.rank = strspn(text.data, "[ \t\r\n")};
    uint32_t open = 0;
    for (size_t i = 0; i < shape.rank; i++)
        open += text.data[i] == '[';
    size_t next = shape.rank;
    shape.rank = open;
    for (uint32_t depth = open; next < text.size && open > 0 && open <= RANK_LIMIT; next++) {
        char character = text.data[next];
        shape.sizes[open - 1] += depth == open && (character == ',' || character == ']');
        depth += character == '[' || character == '(';
        depth -= character == ']' || character == ')';
        open = depth < open ? depth : open;
    }
    return shape;
}

static const char *spell_shape(Arena *arena, const Shape *shape) {
    Buffer text = {0};
    for (uint32_t i = 0; i < shape->rank; i++)
        buffer_printf(&text, i ? "x%u" : "%u", shape->sizes[i]);
    return buffer_finish(&text, arena);
}

static bool is_plain(const Shape *shape) {
    bool plain = shape->rank > 0 && shape->rank <= RANK_LIMIT;
    for (uint32_t i = 0; plain && i < shape->rank; i++)
        plain = shape->sizes[i] > 0;
    return plain;
}

static void check_dense(const Checker *checker, const Element *literal, Text type) {
    Text inside = element_text(literal);
    if (inside.size > LITERAL_LIMIT || !text_skip(&inside, "dense<") ||
        memchr(inside.data, '"', inside.size) || memchr(inside.data, '/', inside.size))
        return;
    Shape wanted = take_shape(&type);
    Shape given = shape_of_lists(inside);
    Arena *arena = &checker->program->arena;
    if (is_plain(&wanted) && is_plain(&given) && memcmp(&wanted, &given, sizeof given) != 0)
        program_error(checker->program, checker->operation, literal->span, "mismatch",
                      "these elements have the shape %s, not %s", spell_shape(arena, &given),
                      spell_shape(arena, &wanted));
    else
        check_numbers(checker, inside, element_word(type));
}

// `run[index]` is a number that `: type` may follow as a part of it.
static void check_scalar(const Checker *checker, Run run, uint32_t index) {
    const Element *type = run_at(run, index + 2);
    if (run_at(run, index)->kind != ELEMENT_NUMBER || !element_is(run_at(run, index + 1), ":"))
        return;
    Name spelled = mlir_spell_type(checker->program, run_slice(run, index + 2, index + 3));
    if (spelled)
        check_number(checker, element_text(&run.items[index]), text_of(spelled));
    else if (type->kind == ELEMENT_WORD && run.count == index + 3 &&
             !(checker->operation->traits & TRAIT_CONSTANT))
        report_word(checker, element_text(type));
}

static void check_run(const Checker *checker, Run run) {
    for (uint32_t i = 0; i < run.count; i++) {
        const Element *element = &run.items[i];
        if (element->kind == ELEMENT_BUILTIN_TYPE)
            check_element_type(checker, inside_of(run, i));
        else if (element->kind == ELEMENT_LITERAL && checker->is_known &&
                 element_is(run_at(run, i + 1), ":"))
            check_dense(checker, element, inside_of(run, i + 2));
        else if (element->kind == ELEMENT_ENTRY && checker->is_known)
            check_scalar(checker, element->children,
                         element_is(run_at(element->children, 2), "-") ? 3 : 2);
        ElementKind before = run_at(run, i - 1)->kind;
        bool is_foreign = element->kind == ELEMENT_ANGLES && before != ELEMENT_BUILTIN_TYPE &&
                          !(checker->operation->generic &&
                            (before == ELEMENT_PARENTHESES || before == ELEMENT_BRACKETS));
        if (!is_foreign && element->kind != ELEMENT_REGION && element->kind != ELEMENT_GENERIC)
            check_run(checker, element->children);
    }
}

// In `(i32, %a: f32) -> index`.
static void check_signature(const Checker *checker, Run run, bool is_list) {
    for (uint32_t i = 0; i < run.count; i++) {
        const Element *element = &run.items[i];
        const Element *before = run_at(run, i - 1);
        bool is_type = element_is(before, "->") ||
                       (is_list && (i == 0 || element_is(before, ",") || element_is(before, ":")));
        if (is_type && element->kind == ELEMENT_WORD)
            report_word(checker, element_text(element));
        else if (element->kind == ELEMENT_PARENTHESES && !element_is(before, "loc"))
            check_signature(checker, element->children, true);
    }
}

void mlir_check_literals(MlirProgram *program, Operation *operation) {
    Traits traits = operation->traits;
    Checker checker = {program, operation,
                       operation->generic || (traits & (TRAIT_STOCK | TRAIT_FOREIGN))};
    Run elements = operation->elements;
    check_run(&checker, elements);
    if (!operation->generic && (traits & TRAIT_CONSTANT))
        check_scalar(&checker, elements, run_find(elements, ":") - 1);
    if (!operation->generic && (traits & TRAIT_PLAIN_SIGNATURE) && !mlir_may_run_on(operation))
        check_signature(&checker, elements, false);
    for (uint32_t i = 0; i < operation->regions.count; i++) {
        const Region *region = operation->regions.items[i];
        for (uint32_t j = 0; j < region->blocks.count; j++)
            if (region->blocks.items[j]->label)
                check_run(&checker, region->blocks.items[j]->label->children);
    }
}
