// Resolves values and blocks. As in MLIR's parser, a name holds from its definition to the end of
// its region, results are defined after their operation's regions, and a use that finds nothing
// waits for a later definition in a region around it.

#include "mlir/reading.h"
#include "mlir/types.h"

// A value in scope.
typedef struct Binding {
    Entity *value;
    struct Binding *hidden; // of the same name
} Binding;

typedef struct Waiting {
    Mention *use;
    struct Waiting *earlier; // of the same name
} Waiting;

typedef struct Resolver {
    MlirProgram *program;
    Arena arena;
    Map bindings; // by name
    Map waiting;  // by name, the latest first
    Array(Binding *) stack;
    Map results_of; // for a region, a Map from a name to an operation with such a result
    uint32_t fence; // a value defined before this offset may be hidden
    Map blocks;     // of the current region, by name
} Resolver;

// The reading of one operation's own elements.
typedef struct Header {
    Operation *operation;
    uint32_t next_region;
    Entities arguments; // named since the last region
    bool past_arrow;
    bool may_hide_region;
    Map *typed; // the last place where each name is followed by a type; made on demand
} Header;

static Mention *use_value(Resolver *resolver, const Element *element, Operation *operation) {
    Mention *use = program_use(resolver->program, element, operation, NULL);
    const Binding *binding = map_get(&resolver->bindings, use->name);
    arena_push(&resolver->program->arena, &operation->operands, use);
    if (binding) {
        mention_resolve(use, binding->value);
    } else {
        Waiting *waiting = arena_new(&resolver->arena, Waiting);
        *waiting = (Waiting){use, map_get(&resolver->waiting, use->name)};
        map_put(&resolver->waiting, use->name, waiting);
    }
    return use;
}

// An argument that is named in a header stays in scope for the operation's later regions, as
// stablehlo.while has it, but may be hidden there, as scf.while has it.
static bool has_had_its_region(const Entity *value, uint32_t offset) {
    return value->is_argument && value->block && value->block->region->span.end <= offset;
}

static void put_in_scope(Resolver *resolver, Entity *value) {
    Binding *binding = arena_new(&resolver->arena, Binding);
    *binding = (Binding){value, .hidden = map_get(&resolver->bindings, value->name)};
    map_put(&resolver->bindings, value->name, binding);
    arena_push(&resolver->arena, &resolver->stack, binding);

    Waiting *waiting = map_get(&resolver->waiting, value->name);
    for (; waiting && waiting->use->span.start >= entity_scope(value).start;
         waiting = waiting->earlier) {
        mention_resolve(waiting->use, value);
        map_put(&resolver->waiting, value->name, waiting->earlier);
    }
}

static void bind(Resolver *resolver, Entity *value) {
    const Binding *hidden = map_get(&resolver->bindings, value->name);
    const Entity *first = hidden ? hidden->value : NULL;
    if (first && !first->guessed && !value->guessed && !value->operation->unbalanced &&
        first->span.start >= resolver->fence && !has_had_its_region(first, value->span.start))
        program_redefined(resolver->program, value, first);
    put_in_scope(resolver, value);
}

static void unbind_to(Resolver *resolver, uint32_t height) {
    while (resolver->stack.count > height) {
        const Binding *binding = array_pop(&resolver->stack);
        map_put(&resolver->bindings, binding->value->name, binding->hidden);
    }
}

// `written` starts at the name, and may go on with `: type`.
static Entity *define_argument(Resolver *resolver, Run written, Operation *owner,
                               const Span *scope) {
    Entity *value =
        program_define(resolver->program, ENTITY_VALUE, run_at(written, 0), owner, scope);
    value->is_argument = true;
    if (element_is(run_at(written, 1), ":"))
        value->spelled = run_slice(written, 2, 2 + mlir_type_length(run_from(written, 2)));
    return value;
}

static void add_argument(Resolver *resolver, Block *block, Entity *value) {
    value->block = block;
    value->position = block->arguments.count;
    arena_push(&resolver->program->arena, &block->arguments, value);
}

static void resolve_operation(Resolver *resolver, Operation *operation);

static void resolve_block(Resolver *resolver, Block *block) {
    Run written = block->label ? run_at(block->label->children, 1)->children : (Run){0};
    for (uint32_t i = 0; i < written.count; i++) {
        if (written.items[i].kind != ELEMENT_VALUE)
            continue;
        const Region *region = block->region;
        Entity *value =
            define_argument(resolver, run_from(written, i), region->owner, &region->span);
        add_argument(resolver, block, value);
        bind(resolver, value);
    }
    for (uint32_t i = 0; i < block->operations.count; i++)
        resolve_operation(resolver, block->operations.items[i]);
}

static void resolve_region(Resolver *resolver, const Region *region) {
    Map outer_blocks = resolver->blocks;
    resolver->blocks = (Map){.arena = &resolver->arena};
    for (uint32_t i = 0; i < region->blocks.count; i++) {
        const Element *label = region->blocks.items[i]->label;
        if (!label)
            continue;
        Entity *block = program_define(resolver->program, ENTITY_BLOCK, run_at(label->children, 0),
                                       region->owner, &region->span);
        block->spelled = label->children;
        block->block = region->blocks.items[i];
        const Entity *first = map_get(&resolver->blocks, block->name);
        if (!first)
            map_put(&resolver->blocks, block->name, block);
        else if (!region->owner->unbalanced)
            program_redefined(resolver->program, block, first);
    }
    uint32_t height = resolver->stack.count;
    for (uint32_t i = 0; i < region->blocks.count; i++)
        resolve_block(resolver, region->blocks.items[i]);
    unbind_to(resolver, height);
    resolver->blocks = outer_blocks;
    mlir_find_dominators(region);
}

static bool lets_hide(const Operation *operation) {
    return !operation->generic && !(operation->traits & TRAIT_PLAIN);
}

static void enter_region(Resolver *resolver, Header *header) {
    const Operation *operation = header->operation;
    const Region *region = operation->regions.items[header->next_region++];
    uint32_t outer_fence = resolver->fence;
    if (lets_hide(operation))
        resolver->fence = operation->name_span.start;
    for (uint32_t i = 0; i < header->arguments.count; i++) {
        if (region->blocks.count)
            add_argument(resolver, region->blocks.items[0], header->arguments.items[i]);
        bind(resolver, header->arguments.items[i]);
    }
    header->arguments.count = 0;
    resolve_region(resolver, region);
    header->past_arrow = false;
    resolver->fence = outer_fence;
}

// What the words around a group say of the values in it.
typedef enum Group {
    GROUP_UNSURE,
    GROUP_PARAMETERS, // unsure too, but may hide outer values
    GROUP_ENTRIES,    // operands, unless a region follows that needs them
    GROUP_OPERANDS,
    GROUP_ARGUMENTS
} Group;

static Group classify_group(const Operation *operation, Run run, uint32_t index, Group outer) {
    const Element *before = run_at(run, index - 1);
    const Element *after = run_at(run, index + 1);
    if (outer == GROUP_OPERANDS || element_is(before, "ins") || element_is(before, "outs") ||
        before->kind == ELEMENT_BLOCK_NAME)
        return GROUP_OPERANDS;
    if (outer == GROUP_ENTRIES || run.items[index].kind == ELEMENT_DICTIONARY)
        return GROUP_ENTRIES;
    if (run.items[index].kind != ELEMENT_PARENTHESES)
        return GROUP_UNSURE;
    bool counts =
        (operation->traits & TRAIT_PLAIN) && (element_is(after, "=") || element_is(after, "in"));
    if (counts || (operation->symbol && before == operation->symbol_name))
        return GROUP_ARGUMENTS;
    bool is_clause = before->kind == ELEMENT_WORD && !element_is(before, "count");
    return is_clause || (operation->traits & TRAIT_STOCK) ? GROUP_UNSURE : GROUP_PARAMETERS;
}

static bool declares_own_arguments(const Region *region) {
    const Element *label = region->blocks.count ? region->blocks.items[0]->label : NULL;
    return label && run_at(label->children, 1)->children.count > 0;
}

// Printers write an argument as `%a: i32`, and an operand as `%a : i32` or `name: %a: i32`.
static bool is_typed_tightly(Run run, uint32_t index) {
    const Element *after = run_at(run, index + 1);
    return element_is(after, ":") && after->span.start == run.items[index].span.end &&
           !element_is(run_at(run, index - 1), ":");
}

static void find_typed(Map *typed, Run run) {
    for (uint32_t i = 0; i < run.count; i++) {
        const Element *element = &run.items[i];
        if (element->kind == ELEMENT_VALUE && is_typed_tightly(run, i))
            map_put(typed, name_intern(element_name(element)), (void *)element);
        else if (element->kind != ELEMENT_REGION)
            find_typed(typed, element->children);
    }
}

// As `%b` in `(%a: i1 in [%b], %b: i1)`.
static bool is_declared_later(Resolver *resolver, Header *header, const Element *value, Name name) {
    if (!header->typed) {
        header->typed = arena_new(&resolver->arena, Map);
        header->typed->arena = &resolver->arena;
        find_typed(header->typed, header->operation->elements);
    }
    const Element *typed = map_get(header->typed, name);
    const Region *region = header->next_region < header->operation->regions.count
                               ? header->operation->regions.items[header->next_region]
                               : NULL;
    return typed && typed->span.start > value->span.start &&
           (!region || typed->span.start < region->span.start);
}

static const Map *results_of(Resolver *resolver, const Region *region) {
    Map *results = map_get(&resolver->results_of, region);
    if (results)
        return results;
    results = arena_new(&resolver->arena, Map);
    results->arena = &resolver->arena;
    map_put(&resolver->results_of, region, results);
    for (uint32_t i = 0; i < region->blocks.count; i++) {
        const Operations *operations = &region->blocks.items[i]->operations;
        for (uint32_t j = 0; j < operations->count; j++) {
            Run names = operations->items[j]->result_names;
            for (uint32_t k = 0; k < names.count; k++)
                if (names.items[k].kind == ELEMENT_VALUE)
                    map_put(results, name_intern(element_name(&names.items[k])),
                            operations->items[j]);
        }
    }
    return results;
}

// In a graph region, such as a hardware module's, an operand may be defined further down.
static bool is_defined_later(Resolver *resolver, const Operation *operation, Name name) {
    for (; operation->block && !operation->is_function; operation = operation_parent(operation)) {
        if (operation_parent(operation)->traits & TRAIT_ORDERED)
            continue;
        const Operation *definer = map_get(results_of(resolver, operation->block->region), name);
        if (definer && definer != operation)
            return true;
    }
    return false;
}

typedef enum Reading {
    READ_OPERAND,
    READ_LIKELY_OPERAND,
    READ_LIKELY_ARGUMENT,
    READ_ARGUMENT
} Reading;

// For a value before a region, or in a declaration, whose surroundings do not tell.
static Reading guess(Resolver *resolver, Header *header, Run run, uint32_t index, Group group) {
    const Operation *operation = header->operation;
    const Element *value = &run.items[index];
    Name name = name_intern(element_name(value));
    const Binding *bound = map_get(&resolver->bindings, name);
    bool is_typed = is_typed_tightly(run, index);
    if (bound) {
        bool may_hide = group == GROUP_PARAMETERS || bound->value->operation == operation ||
                        (operation->traits & TRAIT_DESCRIBED_ISOLATED);
        return is_typed && may_hide ? READ_LIKELY_ARGUMENT : READ_OPERAND;
    }
    if (is_typed)
        return READ_ARGUMENT;
    if (is_declared_later(resolver, header, value, name))
        return READ_OPERAND;
    return is_defined_later(resolver, operation, name) ? READ_LIKELY_OPERAND : READ_LIKELY_ARGUMENT;
}

// In the parentheses after a symbol or before a loop's bounds.
static Reading read_parameter(const Resolver *resolver, const Operation *operation, Run run,
                              uint32_t index) {
    bool is_typed = is_typed_tightly(run, index);
    if (element_is(run_at(run, index - 1), "="))
        return is_typed && run_at(run, index - 2)->kind != ELEMENT_VALUE ? READ_ARGUMENT
                                                                         : READ_OPERAND;
    if (!operation->symbol || !operation->symbol->guessed ||
        !map_get(&resolver->bindings, name_intern(element_name(&run.items[index]))))
        return READ_ARGUMENT;
    bool declares = is_typed || element_is(run_at(run, index + 1), "=");
    return declares ? READ_LIKELY_ARGUMENT : READ_LIKELY_OPERAND;
}

// Whether `run[index]`, a value in a header, names an argument of a region that follows.
static Reading read_value(Resolver *resolver, Header *header, Run run, uint32_t index,
                          Group group) {
    const Operation *operation = header->operation;
    if (operation->generic || group == GROUP_OPERANDS)
        return READ_OPERAND;
    if (group == GROUP_ARGUMENTS)
        return read_parameter(resolver, operation, run, index);
    bool region_follows = header->next_region < operation->regions.count;
    if (region_follows ? declares_own_arguments(operation->regions.items[header->next_region])
                       : !operation->symbol)
        return READ_OPERAND;
    const Element *before = run_at(run, index - 1);
    const Element *after = run_at(run, index + (element_is(run_at(run, index + 1), "loc") ? 3 : 1));
    bool is_stock = operation->traits & TRAIT_STOCK;
    if (element_is(before, "=") && (is_stock || run_at(run, index - 2)->kind != ELEMENT_WORD))
        return READ_OPERAND;
    if (group != GROUP_ENTRIES &&
        (element_is(before, "as") || (element_is(after, "=") && !element_is(before, "->"))))
        return READ_ARGUMENT;
    if ((operation->traits & TRAIT_PLAIN) || (group == GROUP_ENTRIES && is_stock) ||
        (header->past_arrow && !is_stock && !is_typed_tightly(run, index) && operation->symbol))
        return READ_OPERAND;
    return guess(resolver, header, run, index, group);
}

static bool is_named_already(const Header *header, const Element *value) {
    // A header mentions its own argument near it, as in `(%a: i32) -> %a`.
    enum {
        REACH = 64
    };
    uint32_t count = header->arguments.count;
    for (uint32_t i = count > REACH ? count - REACH : 0; i < count; i++)
        if (text_is(element_name(value), header->arguments.items[i]->name))
            return true;
    return false;
}

// `{}` and `{a.b}` are read as attributes before a colon, and may be a region all the same.
static bool may_hide_region(Run elements) {
    const Element *braces = run_at(elements, run_find_kind(elements, ELEMENT_DICTIONARY));
    return braces->kind == ELEMENT_DICTIONARY && braces->children.count <= 1 &&
           run_at(braces->children, 0)->children.count <= 1;
}

static void resolve_header_value(Resolver *resolver, Header *header, Run run, uint32_t index,
                                 Group group) {
    Operation *operation = header->operation;
    const Element *value = &run.items[index];
    Reading reading = read_value(resolver, header, run, index, group);
    if (reading >= READ_LIKELY_ARGUMENT &&
        (group == GROUP_ARGUMENTS || !is_named_already(header, value))) {
        Entity *argument = define_argument(resolver, run_from(run, index), operation, NULL);
        argument->guessed = reading == READ_LIKELY_ARGUMENT;
        arena_push(&resolver->arena, &header->arguments, argument);
        return;
    }
    Mention *use = use_value(resolver, value, operation);
    bool is_unknown = !operation->generic && !(operation->traits & TRAIT_STOCK);
    // IREE names the operand that a result takes the place of, and does not look the name up.
    use->unsure = reading == READ_LIKELY_OPERAND ||
                  (is_unknown && (header->past_arrow ||
                                  (is_typed_tightly(run, index) && header->may_hide_region)));
    Entity *last = header->arguments.count ? array_last(&header->arguments) : NULL;
    if (last && (operation->traits & TRAIT_PLAIN) && element_is(run_at(run, index - 1), "=") &&
        last->span.start == run_at(run, index - 2)->span.start)
        last->initial = use;
}

static void use_block(Resolver *resolver, const Element *name, Operation *operation) {
    Entity *block = map_get(&resolver->blocks, name_intern(element_name(name)));
    program_use(resolver->program, name, operation, block);
    if (block)
        arena_push(&resolver->program->arena, &operation->block->successors, block->block);
    else if (!operation->unbalanced)
        program_error(resolver->program, operation, name->span, "undefined",
                      "block %.*s is not defined in this region",
                      TEXT_FORMAT(mlir_excerpt(element_text(name))));
}

static void resolve_elements(Resolver *resolver, Header *header, Run run, Group group) {
    for (uint32_t i = 0; i < run.count; i++) {
        const Element *element = &run.items[i];
        bool in_dialect = element->kind == ELEMENT_ANGLES &&
                          (run_at(run, i - 1)->kind == ELEMENT_ATTRIBUTE_NAME ||
                           run_at(run, i - 1)->kind == ELEMENT_TYPE_NAME);
        if (element->kind == ELEMENT_REGION || element->kind == ELEMENT_GENERIC)
            enter_region(resolver, header);
        else if (element->kind == ELEMENT_VALUE)
            resolve_header_value(resolver, header, run, i, group);
        else if (element->kind == ELEMENT_BLOCK_NAME)
            use_block(resolver, element, header->operation);
        else if (element->kind == ELEMENT_PUNCTUATION)
            header->past_arrow |=
                run.items == header->operation->elements.items && element_is(element, "->");
        else if (element->children.count && !in_dialect)
            resolve_elements(resolver, header, element->children,
                             classify_group(header->operation, run, i, group));
    }
}

static void define_results(Resolver *resolver, Operation *operation) {
    Run names = operation->result_names;
    uint32_t count = 0;
    for (uint32_t i = 0; i < names.count; i++) {
        if (names.items[i].kind != ELEMENT_VALUE)
            continue;
        Entity *value = program_define(resolver->program, ENTITY_VALUE, &names.items[i], operation,
                                       &operation->block->region->span);
        value->block = operation->block;
        value->position = count;
        if (element_is(run_at(names, i + 1), ":"))
            value->width = mlir_small_number(element_text(run_at(names, i + 2)));
        count += value->width;
        arena_push(&resolver->program->arena, &operation->results, value);
        bind(resolver, value);
    }
    if (count && (operation->generic || operation->call))
        operation->result_types = mlir_operation_type(&resolver->program->arena, operation).results;
}

static void resolve_operation(Resolver *resolver, Operation *operation) {
    Header header = {operation, .may_hide_region = may_hide_region(operation->elements)};
    uint32_t height = resolver->stack.count;
    resolve_elements(resolver, &header, operation->elements, GROUP_UNSURE);
    for (uint32_t i = 0; i < header.arguments.count; i++) {
        header.arguments.items[i]->position = i;
        bind(resolver, header.arguments.items[i]);
    }
    unbind_to(resolver, height);
    define_results(resolver, operation);
}

static void start(Resolver *resolver, MlirProgram *program) {
    *resolver = (Resolver){.program = program};
    resolver->bindings.arena = resolver->waiting.arena = &resolver->arena;
    resolver->results_of.arena = resolver->blocks.arena = &resolver->arena;
}

void mlir_resolve_values(MlirProgram *program) {
    for (uint32_t i = 0; i < program->pieces.count; i++) {
        Resolver resolver;
        start(&resolver, program);
        resolve_region(&resolver, program->pieces.items[i]->module->regions.items[0]);
        arena_free(&resolver.arena);
    }
}

// Where a value comes into scope.
static uint32_t bound_at(const Entity *value) {
    return value->is_argument ? value->span.start : value->operation->span.end;
}

static int compare_bindings(const void *left, const void *right) {
    const Entity *first = *(Entity *const *)left;
    const Entity *second = *(Entity *const *)right;
    if (bound_at(first) != bound_at(second))
        return bound_at(first) < bound_at(second) ? -1 : 1;
    return (first->span.start > second->span.start) - (first->span.start < second->span.start);
}

void mlir_resolve_window(MlirProgram *program, const Window *window, Entities outside) {
    if (window->outermost.count == 0)
        return;
    Resolver resolver;
    start(&resolver, program);
    const Operation *first = window->outermost.items[0];
    const Operation *around = operation_parent(first);
    while (around->block && !lets_hide(around))
        around = operation_parent(around);
    resolver.fence = around->name_span.start;
    array_sort(&outside, compare_bindings);
    uint32_t next = 0;
    while (next < outside.count && bound_at(outside.items[next]) <= first->span.start)
        put_in_scope(&resolver, outside.items[next++]);
    for (uint32_t i = 0; i < window->outermost.count; i++)
        resolve_operation(&resolver, window->outermost.items[i]);
    while (next < outside.count)
        put_in_scope(&resolver, outside.items[next++]);
    arena_free(&resolver.arena);
}
