// Resolves the names that are the same throughout a module: symbols and aliases.

#include <ctype.h>
#include <string.h>

#include "mlir/reading.h"

static bool surely_defines(const Operation *operation) {
    return operation->generic || (operation->traits & TRAIT_SYMBOL);
}

static bool names_hidden_function(const Operation *table, Name name) {
    for (; table; table = operation_parent(table)) {
        const Entity *symbol = map_get(&table->symbols, name);
        if (symbol)
            return symbol->operation->is_function && operation_is_hidden(symbol->operation);
    }
    return false;
}

// What only looks like a definition is a use if the name is taken, or if a private function further
// out would otherwise seem unused.
static void define_symbol(MlirProgram *program, Operation *operation) {
    Operation *table = operation_parent(operation);
    Name name = name_intern(element_name(operation->symbol_name));
    const Entity *first = map_get(&table->symbols, name);
    if (!surely_defines(operation) &&
        (first || (!operation->is_function && names_hidden_function(table, name))))
        return;
    Entity *symbol =
        program_define(program, ENTITY_SYMBOL, operation->symbol_name, operation, table->span);
    operation->symbol = symbol;
    if (!first)
        map_put(&table->symbols, symbol->name, symbol);
    else if ((table->traits & TRAIT_TABLE) && !operation->unbalanced)
        program_redefined(program, symbol, first);
}

typedef struct Resolver {
    MlirProgram *program;
    Map anywhere; // the top-level symbols or the aliases of all pieces, if they run as one
    Map aliases;  // of this piece, by name and sign
    Operation *operation;
    const Element *callee;
} Resolver;

// MLIR looks in the nearest table only. For navigation any table further out will do.
static Entity *find_symbol(const Resolver *resolver, Name name, bool nearest_only) {
    for (const Operation *table = resolver->operation; table; table = operation_parent(table)) {
        Entity *symbol = map_get(&table->symbols, name);
        if (symbol || (nearest_only && (table->traits & TRAIT_TABLE) && table->block))
            return symbol;
    }
    return map_get(&resolver->anywhere, name);
}

// Resolves `@a::@b::@c` at the start of a run, and returns how many elements that takes.
static uint32_t resolve_reference(Resolver *resolver, Run run) {
    Operation *operation = resolver->operation;
    bool is_callee = run_at(run, 0) == resolver->callee;
    Entity *symbol = find_symbol(resolver, name_intern(element_name(run_at(run, 0))), is_callee);
    Mention *mention = program_use(resolver->program, run_at(run, 0), operation, symbol);
    uint32_t length = 1;
    for (; element_is(run_at(run, length), "::") && run_at(run, length + 1)->kind == ELEMENT_SYMBOL;
         length += 2) {
        const Element *part = run_at(run, length + 1);
        if (symbol)
            symbol = map_get(&symbol->operation->symbols, name_intern(element_name(part)));
        mention = program_use(resolver->program, part, operation, symbol);
    }
    if (is_callee) {
        operation->callee = mention;
        operation->nested_callee = length > 1;
    }
    return length;
}

static void resolve_references(Resolver *resolver, Run run) {
    const Operation *operation = resolver->operation;
    for (uint32_t i = 0; i < run.count; i++) {
        const Element *element = &run.items[i];
        if (element == operation->symbol_name && operation->symbol)
            continue;
        if (element->kind == ELEMENT_SYMBOL)
            i += resolve_reference(resolver, run_from(run, i)) - 1;
        else if (element->kind != ELEMENT_REGION && element->kind != ELEMENT_GENERIC)
            resolve_references(resolver, element->children);
    }
}

static const Element *callee_element(const Operation *operation) {
    if (!operation->call)
        return NULL;
    Run run = operation_attribute(operation, operation->call->attribute);
    // TensorFlow may write `#tf_type.func<@f, {}>`.
    if (run_at(run, 1)->kind == ELEMENT_ANGLES)
        run = run_at(run, 1)->children;
    if (!run.count && !operation->generic)
        run = operation->elements;
    return run_at(run, run_find_kind(run, ELEMENT_SYMBOL));
}

static void define_symbols(Resolver *resolver, const Piece *piece, bool sure) {
    for (uint32_t i = 0; i < piece->operations.count; i++) {
        Operation *operation = piece->operations.items[i];
        if (!operation->symbol_name || surely_defines(operation) != sure)
            continue;
        define_symbol(resolver->program, operation);
        if (operation->symbol && resolver->program->runs_whole &&
            operation_parent(operation) == piece->module)
            map_put(&resolver->anywhere, operation->symbol->name, operation->symbol);
    }
}

void mlir_resolve_symbols(MlirProgram *program) {
    Resolver resolver = {.program = program};
    for (uint32_t i = 0; i < program->pieces.count; i++) {
        define_symbols(&resolver, program->pieces.items[i], true);
        define_symbols(&resolver, program->pieces.items[i], false);
    }
    for (uint32_t i = 0; i < program->pieces.count; i++) {
        const Piece *piece = program->pieces.items[i];
        resolver.operation = piece->module;
        for (uint32_t j = 0; j < piece->aliases.count; j++)
            resolve_references(&resolver, piece->aliases.items[j]->children);
        for (uint32_t j = 0; j < piece->operations.count; j++) {
            resolver.operation = piece->operations.items[j];
            resolver.callee = callee_element(resolver.operation);
            resolve_references(&resolver, resolver.operation->elements);
        }
    }
    map_free(&resolver.anywhere);
}

// With a dot, or before angle brackets, a name belongs to a dialect. What stands between those
// brackets is the dialect's business: an alias may be used there, but no name is an error.
static void resolve_alias_uses(Resolver *resolver, Run run, bool opaque) {
    for (uint32_t i = 0; i < run.count; i++) {
        const Element *element = &run.items[i];
        if (element->kind == ELEMENT_REGION || element->kind == ELEMENT_GENERIC)
            continue;
        bool in_dialect = element->kind == ELEMENT_ANGLES &&
                          run_at(run, i - 1)->kind != ELEMENT_BUILTIN_TYPE &&
                          run_at(run, i - 1)->kind != ELEMENT_PARENTHESES;
        resolve_alias_uses(resolver, element->children, opaque || in_dialect);
        Text text = element_text(element);
        if ((element->kind != ELEMENT_ATTRIBUTE_NAME && element->kind != ELEMENT_TYPE_NAME) ||
            memchr(text.data, '.', text.size) || run_at(run, i + 1)->kind == ELEMENT_ANGLES)
            continue;
        Entity *alias = map_get(&resolver->aliases, name_intern(text));
        if (!alias)
            alias = map_get(&resolver->anywhere, name_intern(text));
        if (alias)
            program_use(resolver->program, element, resolver->operation, alias);
        else if (!opaque && !isdigit((unsigned char)text.data[1]))
            program_error(resolver->program, resolver->operation, element->span, "undefined",
                          "alias %.*s is not defined", TEXT_FORMAT(mlir_excerpt(text)));
    }
}

static void define_alias(Resolver *resolver, const Element *definition, Operation *module) {
    const Element *name = run_at(definition->children, 0);
    EntityKind kind = name->kind == ELEMENT_TYPE_NAME ? ENTITY_TYPE_ALIAS : ENTITY_ATTRIBUTE_ALIAS;
    Entity *alias = program_define(resolver->program, kind, name, module, module->span);
    // `!a = type i32` is the old spelling.
    alias->spelled =
        run_from(definition->children, element_is(run_at(definition->children, 2), "type") ? 3 : 2);
    const Entity *renamed = alias->spelled.count == 1
                                ? map_get(&resolver->aliases, name_intern(run_text(alias->spelled)))
                                : NULL;
    alias->meaning = renamed ? renamed->meaning : alias->spelled;
    Name key = name_intern(element_text(name));
    const Entity *first = map_get(&resolver->aliases, key);
    if (first)
        program_redefined(resolver->program, alias, first);
    else
        map_put(&resolver->aliases, key, alias);
    if (resolver->program->runs_whole)
        map_put(&resolver->anywhere, key, alias);
}

static void resolve_aliases_of(Resolver *resolver, Operation *operation) {
    resolver->operation = operation;
    resolve_alias_uses(resolver, operation->elements, false);
    for (uint32_t i = 0; i < operation->regions.count; i++) {
        const Region *region = operation->regions.items[i];
        for (uint32_t j = 0; j < region->blocks.count; j++)
            if (region->blocks.items[j]->label)
                resolve_alias_uses(resolver, region->blocks.items[j]->label->children, false);
    }
}

void mlir_resolve_aliases(MlirProgram *program) {
    Resolver resolver = {.program = program};
    for (uint32_t i = 0; i < program->pieces.count; i++) {
        const Piece *piece = program->pieces.items[i];
        for (uint32_t j = 0; j < piece->aliases.count; j++)
            define_alias(&resolver, piece->aliases.items[j], piece->module);
        resolve_aliases_of(&resolver, piece->module);
        for (uint32_t j = 0; j < piece->aliases.count; j++)
            resolve_alias_uses(&resolver, run_from(piece->aliases.items[j]->children, 1), false);
        for (uint32_t j = 0; j < piece->operations.count; j++)
            resolve_aliases_of(&resolver, piece->operations.items[j]);
        map_free(&resolver.aliases);
        resolver.aliases = (Map){0};
    }
    map_free(&resolver.anywhere);
}
