#include "mlir/forms.h"

#include <ctype.h>
#include <string.h>

#include "mlir/reading.h"

// Passes `memref<4x?x` and counts the dimensions. False for a type without a shape.
static bool skip_shape(Text *type, int *rank) {
    if (!text_skip(type, "tensor<") && !text_skip(type, "memref<") && !text_skip(type, "vector<"))
        return false;
    *rank = text_starts_with(*type, "*") ? -1 : 0;
    while (type->size > 0 && strchr("0123456789?*[", type->data[0])) {
        text_cut(type, 'x');
        *rank += *rank >= 0;
    }
    return true;
}

Name mlir_element_type(Name type) {
    Text rest = text_of(type);
    int rank = 0;
    if (!skip_shape(&rest, &rank))
        return type;
    size_t size = 0;
    for (int depth = 0; size < rest.size && (depth > 0 || !strchr(",>", rest.data[size])); size++)
        depth += (rest.data[size] == '<') - (rest.data[size] == '>');
    // Strings and arrows may hold angle brackets of their own.
    Text element = text_slice(rest, 0, size);
    bool is_plain = size > 0 && size < rest.size && !memchr(element.data, '"', size) &&
                    !memchr(element.data, '(', size);
    return is_plain ? name_intern(element) : NULL;
}

static Types spell_all(Arena *arena, const MlirProgram *program, Runs runs) {
    Types types = {0};
    for (uint32_t i = 0; i < runs.count; i++)
        arena_push(arena, &types, mlir_spell_type(program, runs.items[i]));
    return types;
}

static bool ends_types(const Element *element) {
    return element->kind == ELEMENT_NONE || element->kind == ELEMENT_DICTIONARY ||
           element->kind == ELEMENT_REGION || element_is(element, "loc");
}

static bool parts_types(const Element *element) {
    return element_is(element, ",") || element_is(element, "to") || element_is(element, "->") ||
           element_is(element, "into") || element_is(element, "from");
}

// Returns what stands in place of a type or after the last, or NULL if the list ends well.
static const Element *read_types(Arena *arena, Run run, Runs *types) {
    for (;;) {
        uint32_t length = mlir_type_length(run);
        if (length == 0)
            return run_at(run, 0);
        arena_push(arena, types, run_slice(run, 0, length));
        const Element *next = run_at(run, length);
        if (!parts_types(next))
            return ends_types(next) ? NULL : next;
        run = run_from(run, length + 1);
    }
}

bool mlir_typed_values(Arena *arena, Run run, uint32_t *value_count, Runs *types) {
    uint32_t colon = run_find(run, ":");
    for (uint32_t i = 0; i < colon; i++)
        if (i % 2 ? !element_is(&run.items[i], ",") : run.items[i].kind != ELEMENT_VALUE)
            return false;
    *value_count = (colon + 1) / 2;
    return colon % 2 == 1 && colon < run.count &&
           !read_types(arena, run_from(run, colon + 1), types);
}

typedef struct Typer {
    Arena *arena;
    const MlirProgram *program;
    const Operation *operation;
    Typing typing;
} Typer;

// The types of the operands from `first` on.
static void type_operands(Typer *typer, uint32_t first, Runs types) {
    Types *operands = &typer->typing.operands;
    while (operands->count < typer->operation->operands.count)
        arena_push(typer->arena, operands, NULL);
    for (uint32_t i = 0; i < types.count && first + i < operands->count; i++)
        operands->items[first + i] = mlir_spell_type(typer->program, types.items[i]);
}

static void type_list(Typer *typer, Run list, uint32_t first) {
    uint32_t count = 0;
    Runs types = {0};
    if (!mlir_typed_values(typer->arena, list, &count, &types)) {
        const Element *first = run_at(list, run_find(list, ":") + 1);
        if (count > 0 && first->kind == ELEMENT_WORD)
            typer->typing.not_a_type = first;
        return;
    }
    if (count == types.count)
        type_operands(typer, first, types);
    else
        typer->typing.fault = arena_printf(typer->arena, "%u value%s, but %u type%s", count,
                                           count == 1 ? " is listed" : "s are listed", types.count,
                                           types.count == 1 ? "" : "s");
}

static void type_groups(Typer *typer) {
    const Operation *operation = typer->operation;
    uint32_t next = 0;
    for (uint32_t i = 0; i < operation->elements.count; i++) {
        const Element *group = &operation->elements.items[i];
        while (next < operation->operands.count &&
               operation->operands.items[next]->span.start < group->span.start)
            next++;
        if (group->kind == ELEMENT_PARENTHESES && next < operation->operands.count &&
            operation->operands.items[next]->span.start == run_at(group->children, 0)->span.start)
            type_list(typer, group->children, next);
    }
}

static Name type_of_letter(char letter, const Types *written) {
    Name first = written->count ? written->items[0] : NULL;
    switch (letter) {
    case 'a':
    case 'b':
        return (uint32_t)(letter - 'a') < written->count ? written->items[letter - 'a'] : NULL;
    case 'e':
        return first ? mlir_element_type(first) : NULL;
    case 'i':
    case 'r':
        return name_of("index");
    case '1':
        return name_of("i1");
    case 'p':
        return first && !strpbrk(first, "<!") ? name_of("i1") : NULL;
    default:
        return NULL;
    }
}

static void check_rank(Typer *typer, Name shaped, uint32_t indices) {
    Text rest = text_of(shaped ? shaped : "");
    int rank = -1;
    if (skip_shape(&rest, &rank) && rank >= 0 && (uint32_t)rank != indices)
        typer->typing.fault = arena_printf(typer->arena, "%s takes %d ind%s, not %u", shaped, rank,
                                           rank == 1 ? "ex" : "ices", indices);
}

static void type_letters(Typer *typer, Text letters, const Types *written) {
    bool by_rank = text_ends_with(letters, "r");
    bool repeats = by_rank || text_ends_with(letters, "*");
    size_t fixed = letters.size - (by_rank ? 1 : repeats ? 2 : 0);
    uint32_t count = typer->operation->operands.count;
    if (repeats ? count < fixed : count != fixed)
        return;
    for (uint32_t i = 0; i < count; i++)
        arena_push(typer->arena, &typer->typing.operands,
                   type_of_letter(letters.data[i < fixed ? i : fixed], written));
    if (by_rank && written->count > 0)
        check_rank(typer, written->items[0], count - fixed);
}

// A form that lists another number of types is that of another version of MLIR.
static void type_form(Typer *typer, Run tail) {
    const char *values = typer->operation->form->values;
    uint32_t wanted = strchr(values, 'b') ? 2 : strpbrk(values, "aep") ? 1 : 0;
    Runs runs = {0};
    const Element *stop = wanted ? read_types(typer->arena, tail, &runs) : NULL;
    if (stop && stop->kind == ELEMENT_WORD && runs.count < wanted &&
        (runs.count == 0 || parts_types(stop - 1)))
        typer->typing.not_a_type = stop;
    if (stop || runs.count != wanted)
        return;
    typer->typing.written = runs;
    Types written = spell_all(typer->arena, typer->program, runs);
    Text results = text_of(values);
    type_letters(typer, text_cut(&results, '>'), &written);
    for (size_t i = 0; i < results.size; i++)
        arena_push(typer->arena, &typer->typing.results, type_of_letter(results.data[i], &written));
}

// `scf.for %i = %a to %b step %c iter_args(%x = %first)`: the first values go with the results.
static void type_first_values(Typer *typer, Runs results) {
    const Operation *operation = typer->operation;
    const Region *body = operation_body(operation);
    uint32_t count = operation->operands.count;
    if (body && run_find(operation->elements, "iter_args") < operation->elements.count &&
        body->blocks.items[0]->arguments.count == results.count + 1 && count >= results.count)
        type_operands(typer, count - results.count, results);
}

static void type_arrow(Typer *typer) {
    Run elements = typer->operation->elements;
    Run head = run_slice(elements, 0, run_find_kind(elements, ELEMENT_REGION));
    bool is_before = run_find(head, "->") < head.count;
    Run rest = run_from(elements, run_find(is_before ? head : elements, "->") + 1);
    Runs types = {0};
    bool listed = run_at(rest, 0)->kind == ELEMENT_PARENTHESES;
    const Element *stop = read_types(typer->arena, listed ? rest.items[0].children : rest, &types);
    if (stop && (listed || !element_is(stop, ":")))
        return;
    typer->typing.results = spell_all(typer->arena, typer->program, types);
    type_first_values(typer, types);
}

static bool type_by_signature(Typer *typer) {
    const Operation *operation = typer->operation;
    Signature signature = mlir_operation_type(typer->arena, operation);
    if (!signature.known)
        return false;
    if (signature.inputs.count == operation->operands.count)
        type_operands(typer, 0, signature.inputs);
    else if (!operation->generic && !operation->call)
        return true;
    typer->typing.results = spell_all(typer->arena, typer->program, signature.results);
    return true;
}

bool mlir_may_run_on(const Operation *operation) {
    Run elements = operation->elements;
    for (uint32_t i = 0; i < elements.count; i++) {
        Text text = element_text(&elements.items[i]);
        if (elements.items[i].kind == ELEMENT_WORD && memchr(text.data, '.', text.size))
            return true;
    }
    return false;
}

Typing mlir_typing(Arena *arena, const MlirProgram *program, const Operation *operation) {
    Typer typer = {arena, program, .operation = operation};
    Run elements = operation->elements;
    Traits traits = operation->traits;
    if ((operation->malformed && !operation->regions.count) || mlir_may_run_on(operation))
        return typer.typing;
    if ((operation->generic || (traits & TRAIT_FUNCTION_TYPE)) &&
        (type_by_signature(&typer) || operation->generic))
        return typer.typing;
    if (operation->form)
        type_form(&typer, run_from(elements, run_find(elements, ":") + 1));
    if (traits & TRAIT_TYPED_LIST)
        type_list(&typer, elements, 0);
    if (traits & TRAIT_TYPED_GROUPS)
        type_groups(&typer);
    if (traits & TRAIT_ARROW_TYPES)
        type_arrow(&typer);
    return typer.typing;
}

static void give_type(MlirProgram *program, Entity *value, Name type) {
    if (type)
        value->types = arena_copy(&program->arena, (const void *)&type, sizeof type);
}

// An argument in a custom form's header is typed surely only by a function or a loop.
static Name type_of_argument(const MlirProgram *program, const Operation *owner,
                             const Entity *argument, const Types *results) {
    bool in_label = span_holds(argument->block->region->span, argument->span);
    if (in_label || (owner->traits & TRAIT_FUNCTION))
        return mlir_spell_type(program, argument->spelled);
    if (!(owner->traits & TRAIT_COUNTS) || argument->spelled.count)
        return NULL;
    bool is_carried = argument->position > 0 && argument->initial &&
                      argument->block->arguments.count == results->count + 1 &&
                      run_find(owner->elements, "iter_args") < owner->elements.count;
    if (is_carried)
        return results->items[argument->position - 1];
    bool has_own_type = run_find(owner->elements, ":") < owner->elements.count;
    return (argument->position == 0 || !argument->initial) && !has_own_type ? name_of("index")
                                                                            : NULL;
}

static void type_arguments(MlirProgram *program, const Operation *owner, const Types *results) {
    for (uint32_t i = 0; i < owner->regions.count; i++) {
        const Region *region = owner->regions.items[i];
        for (uint32_t j = 0; j < region->blocks.count; j++) {
            const Entities *arguments = &region->blocks.items[j]->arguments;
            for (uint32_t k = 0; k < arguments->count; k++)
                give_type(program, arguments->items[k],
                          type_of_argument(program, owner, arguments->items[k], results));
        }
    }
}

void mlir_infer_types(MlirProgram *program, Operations operations) {
    for (uint32_t i = 0; i < operations.count; i++) {
        Operation *operation = operations.items[i];
        Arena scratch = {0};
        Typing typing = mlir_typing(&scratch, program, operation);
        Types results = typing.results;
        if (results.count && results.count == operation_result_count(operation)) {
            const Name *types = arena_copy(&program->arena, (const void *)results.items,
                                           results.count * sizeof(Name));
            for (uint32_t j = 0; j < operation->results.count; j++)
                operation->results.items[j]->types = types + operation->results.items[j]->position;
        }
        type_arguments(program, operation, &results);
        arena_free(&scratch);
    }
}
