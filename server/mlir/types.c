#include "mlir/types.h"

#include <string.h>

enum {
    EXPANSION_LIMIT = 4096, // steps in spelling out the aliases of one type
    INITIAL_CHAIN_LIMIT = 100
};

uint32_t mlir_type_length(Run run) {
    uint32_t length = 0;
    while (run_at(run, length)->kind == ELEMENT_PARENTHESES &&
           element_is(run_at(run, length + 1), "->"))
        length += 2;
    ElementKind kind = run_at(run, length)->kind;
    if (kind == ELEMENT_BUILTIN_TYPE || kind == ELEMENT_TYPE_NAME)
        return length + 1 + (run_at(run, length + 1)->kind == ELEMENT_ANGLES);
    return length > 0 && kind == ELEMENT_PARENTHESES ? length + 1 : 0;
}

static Run leading_type(Run run) {
    return run_slice(run, 0, mlir_type_length(run));
}

// Types in parentheses, or a single one.
static Runs result_types(Arena *arena, Run run) {
    if (run_at(run, 0)->kind == ELEMENT_PARENTHESES)
        return run_split(arena, run_at(run, 0)->children);
    Runs types = {0};
    if (mlir_type_length(run) > 0)
        arena_push(arena, &types, leading_type(run));
    return types;
}

Signature mlir_function_type(Arena *arena, Run run) {
    if (run_at(run, 0)->kind != ELEMENT_PARENTHESES || mlir_type_length(run) == 0)
        return (Signature){0};
    return (Signature){.known = true,
                       .inputs = run_split(arena, run_at(run, 0)->children),
                       .results = result_types(arena, run_from(run, 2))};
}

static Run after_colon(const Operation *operation) {
    return run_from(operation->elements, run_find(operation->elements, ":") + 1);
}

// Drops the names, attributes and locations around types. False if one is not a type.
static bool keep_only_types(Runs *parameters) {
    for (uint32_t i = 0; i < parameters->count; i++) {
        Run parameter = parameters->items[i];
        bool named = run_at(parameter, 0)->kind == ELEMENT_VALUE;
        parameters->items[i] = leading_type(run_from(parameter, named ? 2 : 0));
        if (parameters->items[i].count == 0)
            return false;
    }
    return true;
}

// Custom forms may put more than types into a signature.
static Signature simplified(Signature signature) {
    signature.known &= keep_only_types(&signature.inputs) && keep_only_types(&signature.results);
    if (signature.results.count == 1 && text_is(run_text(signature.results.items[0]), "!llvm.void"))
        signature.results.count = 0;
    return signature;
}

Signature mlir_operation_type(Arena *arena, const Operation *operation) {
    Signature signature = mlir_function_type(arena, after_colon(operation));
    return operation->generic ? signature : simplified(signature);
}

Signature mlir_declared_type(Arena *arena, const Operation *function) {
    if (function->generic) {
        Run type = operation_attribute(function, "function_type");
        return mlir_function_type(arena, type.count ? type : operation_attribute(function, "type"));
    }
    Run rest = run_from(function->elements, run_find_kind(function->elements, ELEMENT_SYMBOL) + 1);
    if (run_at(rest, 0)->kind != ELEMENT_PARENTHESES)
        return (Signature){0};
    Signature signature = {.known = true, .inputs = run_split(arena, run_at(rest, 0)->children)};
    signature.variadic =
        signature.inputs.count && element_is(run_at(array_last(&signature.inputs), 0), "...");
    signature.inputs.count -= signature.variadic;
    if (element_is(run_at(rest, 1), "->"))
        signature.results = result_types(arena, run_from(rest, 2));
    return simplified(signature);
}

// The text with each gap that holds a line break or a comment made one space.
static void add_on_one_line(Buffer *buffer, Run run) {
    Text text = run_text(run);
    bool quoted = false;
    while (text.size > 0) {
        if (!quoted && (text_starts_with(text, "//") || strchr("\r\n", text.data[0]))) {
            text_cut(&text, '\n');
            text = text_trim(text);
            buffer_add_byte(buffer, ' ');
            continue;
        }
        size_t size = quoted && text.data[0] == '\\' && text.size > 1 ? 2 : 1;
        quoted ^= text.data[0] == '"';
        buffer_add_text(buffer, text_slice(text, 0, size));
        text = text_slice(text, size, text.size);
    }
}

const char *mlir_types_text(Arena *arena, const Runs *types) {
    Buffer buffer = {0};
    for (uint32_t i = 0; i < types->count; i++) {
        buffer_add(&buffer, i ? ", " : "");
        add_on_one_line(&buffer, types->items[i]);
    }
    return buffer_finish(&buffer, arena);
}

const char *mlir_type_text(Arena *arena, Run type) {
    return mlir_types_text(arena, &(Runs){&type, 1, 1});
}

const char *mlir_signature_text(Arena *arena, const Signature *signature) {
    bool bare = signature->results.count == 1 &&
                run_at(signature->results.items[0], 0)->kind != ELEMENT_PARENTHESES;
    const char *dots = signature->inputs.count ? ", ..." : "...";
    return arena_printf(arena, bare ? "(%s%s) -> %s" : "(%s%s) -> (%s)",
                        mlir_types_text(arena, &signature->inputs), signature->variadic ? dots : "",
                        mlir_types_text(arena, &signature->results));
}

static Run pick_result(const Entity *value, uint32_t result, const Runs *types) {
    const Entity *last = array_last(&value->operation->results);
    uint32_t index = value->position + result;
    bool complete = last->position + last->width == types->count && result < value->width;
    return complete && index < types->count ? types->items[index] : (Run){0};
}

Run mlir_written_type(const Entity *value, uint32_t result) {
    return value->is_argument ? value->spelled
                              : pick_result(value, result, &value->operation->result_types);
}

// `... -> results`, `: from to result`, `: part into whole`, or `: result`.
static Run implied_type(Arena *arena, const Entity *value, uint32_t result) {
    const Operation *operation = value->operation;
    Run tail = after_colon(operation);
    uint32_t arrow = run_find(operation->elements, "->");
    Runs types = {0};
    if (element_is(run_at(operation->elements, operation->elements.count - 2), "wraps")) {
        Run wrapped = run_at(operation->elements, operation->elements.count - 1)->children;
        types = mlir_function_type(arena, run_from(wrapped, run_find(wrapped, ":") + 1)).results;
        uint32_t index = value->position + result;
        return index < types.count ? types.items[index] : (Run){0};
    }
    uint32_t length = mlir_type_length(tail);
    const Element *next = run_at(tail, length);
    if ((operation->traits & TRAIT_OWN_FUNCTION_TYPE) ||
        (arrow == operation->elements.count && (operation->traits & TRAIT_OWN_TYPE) &&
         (next->kind == ELEMENT_NONE || element_is(next, "loc"))))
        arena_push(arena, &types, leading_type(tail));
    else if (arrow < operation->elements.count)
        types = result_types(arena, run_from(operation->elements, arrow + 1));
    else if ((operation->traits & TRAIT_STOCK) &&
             (element_is(next, "to") || element_is(next, "into")))
        types = result_types(arena, run_from(tail, length + 1));
    return leading_type(pick_result(value, result, &types));
}

const char *mlir_value_type(Arena *arena, const Entity *value, uint32_t result) {
    // A loop's variable has the type of its first value.
    for (int i = 0;
         i < INITIAL_CHAIN_LIMIT && !value->types && value->initial && value->initial->entity;
         i++) {
        result = value->initial->result;
        value = value->initial->entity;
    }
    const Operation *operation = value->operation;
    Name sure = value->types && result < value->width ? value->types[result] : NULL;
    Run type = mlir_written_type(value, result);
    if (!type.count && value->is_argument)
        return sure;
    if (!type.count && (operation->traits & TRAIT_INDEX_TYPE))
        return "index";
    if (!type.count && sure && operation->form)
        return sure;
    if (!type.count)
        type = implied_type(arena, value, result);
    return type.count ? mlir_type_text(arena, type) : sure;
}

typedef struct Expansion {
    const MlirProgram *program;
    Buffer text;
    unsigned steps;
} Expansion;

// Spells a type without gaps and aliases.
static void expand(Expansion *expansion, Run run) {
    for (uint32_t i = 0; i < run.count && ++expansion->steps < EXPANSION_LIMIT; i++) {
        const Element *element = &run.items[i];
        Text text = element_text(element);
        bool named = element->kind == ELEMENT_TYPE_NAME || element->kind == ELEMENT_ATTRIBUTE_NAME;
        const Mention *mention =
            named ? program_mention_at(expansion->program, element->span.start) : NULL;
        if (mention && mention->entity && mention->span.start == element->span.start) {
            expand(expansion, mention->entity->meaning);
        } else if (element->kind == ELEMENT_ENTRY) {
            buffer_add(&expansion->text, i ? ", " : "");
            expand(expansion, element->children);
        } else if (element->kind >= ELEMENT_PARENTHESES) {
            buffer_add_byte(&expansion->text, text.data[0]);
            expand(expansion, element->children);
            buffer_add_byte(&expansion->text, text.data[text.size - 1]);
        } else if (text.size < EXPANSION_LIMIT) {
            buffer_add_text(&expansion->text, text);
            buffer_add(&expansion->text, text_is(text, ",") || text_is(text, ":") ? " " : "");
        } else {
            expansion->steps = EXPANSION_LIMIT;
        }
    }
}

Name mlir_spell_type(const MlirProgram *program, Run type) {
    if (type.count == 0 || mlir_type_length(type) != type.count)
        return NULL;
    if (type.count == 1 && type.items->kind == ELEMENT_BUILTIN_TYPE)
        return name_intern(element_text(type.items));
    Expansion expansion = {.program = program};
    expand(&expansion, type);
    Text text = buffer_text(&expansion.text);
    bool is_undefined_alias = text_starts_with(text, "!") && !strpbrk(text.data, ".<");
    bool is_whole = expansion.steps < EXPANSION_LIMIT && text.size > 0 &&
                    text.size < EXPANSION_LIMIT && !is_undefined_alias;
    Name name = is_whole ? name_intern(text) : NULL;
    buffer_free(&expansion.text);
    return name;
}

// A layout, a memory space and a dialect's parameters each have several spellings.
Likeness mlir_compare_spellings(const char *left, const char *right) {
    size_t same = 0;
    while (left[same] && left[same] == right[same])
        same++;
    if (left[same] == right[same])
        return TYPES_EQUAL;
    const char *loose = ",!#(";
    bool sure = same == 0 || (strcspn(left, loose) > same && strcspn(right, loose) > same) ||
                (!strpbrk(left, loose) && !strpbrk(right, loose));
    return sure ? TYPES_DIFFERENT : TYPES_SPELLED_APART;
}

Likeness mlir_compare_types(const MlirProgram *program, Run left, Run right) {
    if (text_equal(run_text(left), run_text(right)))
        return TYPES_EQUAL;
    Name first = mlir_spell_type(program, left);
    Name second = mlir_spell_type(program, right);
    return first && second ? mlir_compare_spellings(first, second) : TYPES_SPELLED_APART;
}

bool mlir_is_tensor(const MlirProgram *program, Run type) {
    Expansion expansion = {.program = program};
    expand(&expansion, type);
    bool is_tensor = text_starts_with(buffer_text(&expansion.text), "tensor<");
    buffer_free(&expansion.text);
    return is_tensor;
}

static Likeness compare_lists(const MlirProgram *program, const Runs *left, const Runs *right,
                              Likeness worst) {
    if (left->count != right->count)
        return TYPES_DIFFERENT;
    for (uint32_t i = 0; i < left->count && worst != TYPES_DIFFERENT; i++) {
        Likeness likeness = mlir_compare_types(program, left->items[i], right->items[i]);
        if (likeness != TYPES_EQUAL)
            worst = likeness;
    }
    return worst;
}

Likeness mlir_compare_signatures(const MlirProgram *program, const Signature *left,
                                 const Signature *right) {
    if (!left->known || !right->known)
        return TYPES_SPELLED_APART;
    Likeness inputs = compare_lists(program, &left->inputs, &right->inputs, TYPES_EQUAL);
    return compare_lists(program, &left->results, &right->results, inputs);
}
