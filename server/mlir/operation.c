// Arranges elements into operations, regions and blocks.

#include <string.h>

#include "mlir/reading.h"

typedef struct Builder {
    MlirProgram *program;
    Piece *piece;
    Operations *all;
    Operations *landmarks;
    uint32_t next_error; // the first syntax error that may lie in an operation not yet built
} Builder;

Operation *operation_parent(const Operation *operation) {
    return operation->block ? operation->block->region->owner : NULL;
}

bool operation_is(const Operation *operation, const char *name) {
    return strcmp(operation->name, name) == 0;
}

uint32_t operation_result_count(const Operation *operation) {
    const Entity *last = operation->results.count ? array_last(&operation->results) : NULL;
    return last ? last->position + last->width : 0;
}

const Region *operation_body(const Operation *operation) {
    const Region *region = operation->regions.count ? operation->regions.items[0] : NULL;
    return region && region->blocks.count ? region : NULL;
}

const Element *operation_entry(const Operation *operation, const char *name) {
    for (uint32_t i = 0; i < operation->elements.count; i++) {
        const Element *group = &operation->elements.items[i];
        if (group->kind == ELEMENT_ANGLES)
            group = run_at(group->children, 0);
        for (uint32_t j = 0; group->kind == ELEMENT_DICTIONARY && j < group->children.count; j++) {
            const Element *entry = &group->children.items[j];
            if (text_is(element_name(run_at(entry->children, 0)), name))
                return entry;
        }
    }
    return NULL;
}

Run operation_attribute(const Operation *operation, const char *name) {
    const Element *entry = operation_entry(operation, name);
    return entry ? run_from(entry->children, 2) : (Run){0};
}

bool operation_is_hidden(const Operation *operation) {
    Run written = operation_attribute(operation, "sym_visibility");
    // `llvm.func private` gives a linkage, not a visibility.
    if (!written.count && !(operation->traits & TRAIT_LINKAGE))
        written = operation->elements;
    Text visibility = element_name(run_at(written, 0));
    return run_at(written, 0)->kind != ELEMENT_SYMBOL &&
           (text_is(visibility, "private") || text_is(visibility, "nested"));
}

bool operation_is_old_function(const Operation *operation) {
    return operation_is(operation, "func.func") &&
           operation->name_span.end - operation->name_span.start <= strlen("\"func\"");
}

// A name may leave out the dialect of the function around it. Before MLIR 15, functions, modules
// and calls belonged to other dialects.
static Name full_name(Builder *builder, Text written, const Operation *function) {
    bool old = text_skip(&written, "std.");
    if (text_is(written, "func") || text_is(written, "builtin.func"))
        return name_of("func.func");
    if (memchr(written.data, '.', written.size))
        return name_intern(written);
    Text dialect = function ? dialect_of(function->name) : text_of("func");
    if (text_is(written, "module") || text_is(written, "unrealized_conversion_cast"))
        dialect = text_of("builtin");
    else if (text_is(dialect, "func") && !text_is(written, "return") && !text_is(written, "call") &&
             !text_is(written, "call_indirect")) {
        if (old || (function && operation_is_old_function(function)))
            dialect = text_of("std");
        else if (!text_is(written, "constant"))
            return name_intern(written);
    }
    return name_of(arena_printf(&builder->program->arena, "%.*s.%.*s", TEXT_FORMAT(dialect),
                                TEXT_FORMAT(written)));
}

static void look_up_rules(Builder *builder, Operation *operation) {
    MlirProgram *program = builder->program;
    Vocable *vocable = map_get(&program->vocable_of, operation->name);
    if (!vocable) {
        vocable = arena_new(&program->arena, Vocable);
        *vocable = (Vocable){operation->name, .rules = dialect_rules(operation->name)};
        map_put(&program->vocable_of, operation->name, vocable);
        arena_push(&program->arena, &program->vocabulary, vocable);
    }
    vocable->count += operation->block != NULL;
    operation->traits = vocable->rules.traits;
    operation->call = vocable->rules.call;
    operation->form = vocable->rules.form;
}

// Descriptions may have to be read first, so they are asked only where the table leaves a doubt.
static void describe(MlirProgram *program, Operation *operation) {
    const Traits settling = TRAIT_SYMBOL | TRAIT_NAMES_SYMBOL | TRAIT_PLAIN | TRAIT_ORDERED;
    Run elements = operation->elements;
    if (!program->descriptions || operation->generic || operation->call ||
        (operation->traits & settling) ||
        (run_find_kind(elements, ELEMENT_SYMBOL) == elements.count &&
         run_find_kind(elements, ELEMENT_REGION) == elements.count))
        return;
    Traits *traits = map_get(&program->described, operation->name);
    if (!traits) {
        traits = arena_new(&program->arena, Traits);
        *traits = program->descriptions->traits(program->descriptions, operation->name);
        map_put(&program->described, operation->name, traits);
    }
    operation->traits |= *traits;
}

// The parentheses of `@f(...)` or `@f<...>(...)`, else an ELEMENT_NONE.
static const Element *parameters_after(Run elements, uint32_t symbol) {
    uint32_t index = symbol + 1 + (run_at(elements, symbol + 1)->kind == ELEMENT_ANGLES);
    return run_at(elements,
                  run_at(elements, index)->kind == ELEMENT_PARENTHESES ? index : elements.count);
}

// As in `@f(%a)` and `@f(port: %a: i1)`, where a definition has `@f(%a: i1)`.
static bool passes_operands(Run parameters) {
    for (uint32_t i = 0; i < parameters.count; i++) {
        bool is_alone = (i == 0 || element_is(&parameters.items[i - 1], ",")) &&
                        (i + 1 == parameters.count || element_is(&parameters.items[i + 1], ","));
        if (parameters.items[i].kind == ELEMENT_VALUE &&
            (is_alone || element_is(run_at(parameters, i - 1), ":")))
            return true;
    }
    return false;
}

// An unknown custom form seems to define its leading symbol if it has no results, and has a region,
// stands in a module, or declares parameters outside any function.
static bool seems_to_define(const Operation *operation, uint32_t symbol, bool has_region) {
    Run elements = operation->elements;
    for (uint32_t i = 0; i < symbol; i++)
        if (elements.items[i].kind != ELEMENT_WORD && elements.items[i].kind != ELEMENT_STRING)
            return false;
    if (operation->traits & (TRAIT_DESCRIBED | TRAIT_DESCRIBED_SYMBOL))
        return operation->traits & TRAIT_DESCRIBED_SYMBOL;
    Run parameters = parameters_after(elements, symbol)->children;
    if (operation->result_names.count || element_is(run_at(elements, symbol + 1), "::") ||
        (operation->traits & TRAIT_NAMES_SYMBOL) || (!has_region && passes_operands(parameters)))
        return false;
    bool declares = !operation->function && run_find(parameters, ":") < parameters.count;
    return has_region || declares || operation_parent(operation)->is_table;
}

// Such as `firrtl.circuit "name" {`: a region outside any function, and nothing that it works on.
static bool seems_a_table(const Operation *operation) {
    Run elements = operation->elements;
    if (operation->traits & TRAIT_DESCRIBED)
        return false;
    for (uint32_t i = 0; i < elements.count; i++)
        if (elements.items[i].kind == ELEMENT_VALUE ||
            elements.items[i].kind == ELEMENT_PARENTHESES)
            return false;
    return !(operation->traits & (TRAIT_STOCK | TRAIT_FOREIGN)) && !operation->result_names.count &&
           operation_parent(operation)->is_table && run_at(elements, 0)->kind == ELEMENT_STRING;
}

static void classify(Operation *operation) {
    Run elements = operation->elements;
    operation->is_function = operation->traits & (TRAIT_FUNCTION | TRAIT_DESCRIBED_FUNCTION);
    operation->is_table = operation->traits & (TRAIT_TABLE | TRAIT_DESCRIBED_TABLE);
    if (operation->generic) {
        const Element *name = run_at(operation_attribute(operation, "sym_name"), 0);
        operation->symbol_name = name->kind == ELEMENT_STRING ? name : NULL;
        operation->is_function |=
            operation->symbol_name && operation_entry(operation, "function_type");
        return;
    }
    uint32_t symbol = run_find_kind(elements, ELEMENT_SYMBOL);
    bool has_region = run_find_kind(elements, ELEMENT_REGION) < elements.count;
    if (symbol == elements.count || operation->call) {
        operation->is_table |= has_region && seems_a_table(operation);
    } else if (operation->traits & TRAIT_SYMBOL) {
        operation->symbol_name = &elements.items[symbol];
    } else if (seems_to_define(operation, symbol, has_region)) {
        operation->symbol_name = &elements.items[symbol];
        operation->is_function |= parameters_after(elements, symbol)->kind != ELEMENT_NONE;
        operation->is_table |= !operation->is_function && has_region;
    }
}

static Region *add_region(Builder *builder, Operation *owner, Span span) {
    Region *region = arena_new(&builder->program->arena, Region);
    *region = (Region){owner, .span = span};
    arena_push(&builder->program->arena, &owner->regions, region);
    return region;
}

static Block *add_block(Builder *builder, Region *region, const Element *label) {
    Block *block = arena_new(&builder->program->arena, Block);
    *block = (Block){region, .label = label};
    arena_push(&builder->program->arena, &region->blocks, block);
    return block;
}

static bool holds_error(Builder *builder, Span span) {
    const Problem *problems = builder->program->problems.items;
    uint32_t count = builder->program->problems.count;
    while (builder->next_error < count &&
           problems[builder->next_error].error.span.start < span.start)
        builder->next_error++;
    return builder->next_error < count && problems[builder->next_error].error.span.start < span.end;
}

static void add_regions(Builder *builder, Operation *operation, Run elements);

// `form` is an ELEMENT_NONE after `%0 =`, whose result still counts as defined.
static Operation *make_operation(Builder *builder, Block *block, Span span, Run result_names,
                                 const Element *form) {
    Arena *arena = &builder->program->arena;
    Operation *owner = block->region->owner;
    Operation *function = owner->is_function ? owner : owner->function;
    const Element *name = run_at(form->children, 0);
    Operation *operation = arena_new(arena, Operation);
    *operation = (Operation){
        .name = full_name(builder, element_name(name), function),
        .span = span,
        .name_span = name->kind == ELEMENT_NONE ? span : name->span,
        .result_names = result_names,
        .elements = run_from(form->children, 1),
        .generic = form->kind == ELEMENT_GENERIC,
        .malformed = holds_error(builder, span),
        .unbalanced = owner->unbalanced,
        .block = block,
        .function = function,
        .symbols = {.arena = arena},
    };
    operation->broken = operation->malformed;
    look_up_rules(builder, operation);
    describe(builder->program, operation);
    classify(operation);
    arena_push(arena, builder->all, operation);
    if (operation->call || operation->symbol_name)
        arena_push(arena, builder->landmarks, operation);
    add_regions(builder, operation, operation->elements);
    return operation;
}

static Operation *make_item(Builder *builder, Block *block, const Element *item) {
    Run parts = item->children;
    bool has_results = run_at(parts, 0)->kind == ELEMENT_RESULTS;
    return make_operation(builder, block, item->span,
                          has_results ? run_at(parts, 0)->children : (Run){0},
                          run_at(parts, has_results ? 2 : 0));
}

static Block *last_block(Builder *builder, Region *region) {
    return region->blocks.count ? array_last(&region->blocks) : add_block(builder, region, NULL);
}

static void fill_region(Builder *builder, Region *region, Run items) {
    for (uint32_t i = 0; i < items.count; i++) {
        const Element *item = &items.items[i];
        if (item->kind == ELEMENT_LABEL) {
            add_block(builder, region, item);
        } else if (item->kind == ELEMENT_ALIAS) {
            arena_push(&builder->program->arena, &builder->piece->aliases, item);
        } else if (item->kind == ELEMENT_OPERATION) {
            Block *block = last_block(builder, region);
            Operation *operation = make_item(builder, block, item);
            arena_push(&builder->program->arena, &block->operations, operation);
        }
    }
}

static void add_regions(Builder *builder, Operation *operation, Run elements) {
    for (uint32_t i = 0; i < elements.count; i++) {
        const Element *element = run_at(elements, i);
        if (element->kind == ELEMENT_REGION) {
            operation->unbalanced |= element->unclosed && !operation->is_table;
            fill_region(builder, add_region(builder, operation, element->span), element->children);
        } else if (element->kind == ELEMENT_GENERIC) {
            Block *block = last_block(builder, add_region(builder, operation, element->span));
            Operation *wrapped = make_operation(builder, block, element->span, (Run){0}, element);
            wrapped->wrapped = true;
            arena_push(&builder->program->arena, &block->operations, wrapped);
        } else {
            add_regions(builder, operation, element->children);
        }
    }
}

static bool is_one_module(const Piece *piece) {
    const Region *body = operation_body(piece->module);
    const Operations *top = body ? &body->blocks.items[0]->operations : NULL;
    return top && top->count == 1 && top->items[0]->name == piece->module->name;
}

static void add_piece(Builder *builder, Run items, Span span, const Element *separator) {
    Arena *arena = &builder->program->arena;
    Operation *module = arena_new(arena, Operation);
    *module = (Operation){
        .name = name_of("builtin.module"),
        .span = span,
        .unbalanced = run_find(items, "}") < items.count,
        .is_table = true,
        .symbols = {.arena = arena},
    };
    look_up_rules(builder, module);
    Piece *piece = builder->piece = arena_new(arena, Piece);
    *piece = (Piece){module, .alias_of = {.arena = arena}};
    builder->all = &piece->operations;
    builder->landmarks = &piece->landmarks;
    arena_push(arena, &builder->program->pieces, piece);
    fill_region(builder, add_region(builder, module, span), items);
    if (mlir_dump_title(element_text(separator)).size > 0) {
        piece->heading = separator->span;
        piece->is_fragment = !is_one_module(piece);
    }
}

void mlir_build_operations(MlirProgram *program) {
    Builder builder = {.program = program};
    Run items = program->file->children;
    for (uint32_t first = 0, start = 0; first <= items.count;) {
        uint32_t end = first + run_find_kind(run_from(items, first), ELEMENT_SEPARATOR);
        Span span = {start, end < items.count ? items.items[end].span.end : program->text.size};
        add_piece(&builder, run_slice(items, first, end), span, run_at(items, first - 1));
        first = end + 1;
        start = span.end;
    }
}

Window mlir_build_window(MlirProgram *program, Piece *piece, Block *block, Run items,
                         uint32_t first_problem) {
    Window window = {.piece = piece};
    Builder builder = {program, piece, &window.all, &window.landmarks, first_problem};
    for (uint32_t i = 0; i < items.count; i++) {
        if (items.items[i].kind != ELEMENT_OPERATION)
            continue;
        Operation *operation = make_item(&builder, block, &items.items[i]);
        arena_push(&program->arena, &window.outermost, operation);
    }
    return window;
}
