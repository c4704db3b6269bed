// Resolves the names that are the same throughout a module: symbols and aliases.

#include <ctype.h>
#include <string.h>

#include "mlir/reading.h"

static bool surely_defines(const Operation *operation) {
    return operation->generic || (operation->traits & TRAIT_SYMBOL);
}

static Entity *find_around(const Operation *table, Name name) {
    for (; table; table = operation_parent(table)) {
        Entity *symbol = map_get(&table->symbols, name);
        if (symbol)
            return symbol;
    }
    return NULL;
}

// What only looks like a definition is a use if the name is taken, if it stands in code that sees
// a symbol of that name, or if a private function further out would otherwise seem unused.
static bool is_rather_a_use(const Operation *operation, Name name) {
    const Operation *table = operation_parent(operation);
    const Entity *seen = find_around(table, name);
    if (!seen || surely_defines(operation))
        return false;
    if (operation_parent(seen->operation) == table)
        return true;
    if (operation->traits & TRAIT_DESCRIBED_SYMBOL)
        return false;
    return !table->is_table || (!operation->is_function && seen->operation->is_function &&
                                operation_is_hidden(seen->operation));
}

static void define_symbol(MlirProgram *program, const Piece *piece, Operation *operation) {
    Operation *table = operation_parent(operation);
    Name name = mlir_symbol_name(operation->symbol_name);
    if (is_rather_a_use(operation, name))
        return;
    const Entity *first = map_get(&table->symbols, name);
    Entity *symbol =
        program_define(program, ENTITY_SYMBOL, operation->symbol_name, operation, &table->span);
    symbol->guessed = !surely_defines(operation) && !(operation->traits & TRAIT_DESCRIBED_SYMBOL);
    operation->symbol = symbol;
    if (!first)
        map_put(&table->symbols, name, symbol);
    else if ((table->traits & TRAIT_TABLE) && !operation->unbalanced)
        program_redefined(program, symbol, first);
    if (program->runs_whole && table == piece->module)
        map_put(&program->any_symbol, name, symbol);
}

// The surer a definition is, the sooner it takes its name.
typedef enum Claim {
    CLAIM_SURE,
    CLAIM_WITH_BODY,
    CLAIM_IN_TABLE,
    CLAIM_IN_CODE,
    CLAIM_COUNT
} Claim;

static Claim claim_of(const Operation *operation) {
    if (surely_defines(operation) || (operation->traits & TRAIT_DESCRIBED_SYMBOL))
        return CLAIM_SURE;
    if (!operation_parent(operation)->is_table)
        return CLAIM_IN_CODE;
    return operation->is_function || operation->regions.count ? CLAIM_WITH_BODY : CLAIM_IN_TABLE;
}

void mlir_define_symbols(MlirProgram *program) {
    for (uint32_t i = 0; i < program->pieces.count; i++) {
        const Piece *piece = program->pieces.items[i];
        Operations named = piece->landmarks;
        for (Claim claim = CLAIM_SURE; claim < CLAIM_COUNT; claim++)
            for (uint32_t j = 0; j < named.count; j++)
                if (named.items[j]->symbol_name && claim_of(named.items[j]) == claim)
                    define_symbol(program, piece, named.items[j]);
    }
}

typedef struct Resolver {
    MlirProgram *program;
    Piece *piece;
    Operation *operation;
    const Element *reference; // the symbol that must be defined
} Resolver;

// MLIR looks in the nearest table only. For navigation any table further out will do.
static Entity *find_symbol(const Resolver *resolver, Name name, bool nearest_only) {
    for (const Operation *table = resolver->operation; table; table = operation_parent(table)) {
        Entity *symbol = map_get(&table->symbols, name);
        if (symbol || (nearest_only && (table->traits & TRAIT_TABLE) && table->block))
            return symbol;
    }
    return map_get(&resolver->program->any_symbol, name);
}

// Resolves `@a::@b::@c` at the start of a run, and returns how many elements that takes.
static uint32_t resolve_reference(Resolver *resolver, Run run) {
    Operation *operation = resolver->operation;
    bool is_needed = run_at(run, 0) == resolver->reference;
    Entity *symbol =
        find_symbol(resolver, mlir_symbol_name(run_at(run, 0)), is_needed && operation->call);
    Mention *mention = program_use(resolver->program, run_at(run, 0), operation, symbol);
    uint32_t length = 1;
    bool is_opaque = false; // such as a module that is compiled already
    for (; element_is(run_at(run, length), "::") && run_at(run, length + 1)->kind == ELEMENT_SYMBOL;
         length += 2) {
        const Element *part = run_at(run, length + 1);
        is_opaque |= symbol && !(symbol->operation->traits & TRAIT_TABLE);
        if (symbol)
            symbol = map_get(&symbol->operation->symbols, mlir_symbol_name(part));
        mention = program_use(resolver->program, part, operation, symbol);
    }
    mention->unsure = is_opaque || resolver->piece->is_fragment;
    if (is_needed && operation->call) {
        operation->callee = mention;
        operation->nested_callee = length > 1;
    }
    if (is_needed && (!operation->call || operation->call->kind != CALL_REFUSED))
        operation->reference = mention;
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

static const Element *needed_symbol(const Operation *operation) {
    if (operation->traits & TRAIT_NAMES_SYMBOL)
        return run_at(operation->elements, run_find_kind(operation->elements, ELEMENT_SYMBOL));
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

// With a dot, or before angle brackets, a name belongs to a dialect. What stands between those
// brackets is the dialect's business: an alias may be used there, but no name is an error.
static void resolve_alias_uses(Resolver *resolver, Run run, bool opaque) {
    for (uint32_t i = 0; i < run.count; i++) {
        const Element *element = &run.items[i];
        bool is_name =
            element->kind == ELEMENT_ATTRIBUTE_NAME || element->kind == ELEMENT_TYPE_NAME;
        if (element->kind == ELEMENT_REGION || element->kind == ELEMENT_GENERIC ||
            (!is_name && element->children.count == 0))
            continue;
        bool in_dialect = element->kind == ELEMENT_ANGLES &&
                          run_at(run, i - 1)->kind != ELEMENT_BUILTIN_TYPE &&
                          run_at(run, i - 1)->kind != ELEMENT_PARENTHESES;
        resolve_alias_uses(resolver, element->children, opaque || in_dialect);
        Text text = element_text(element);
        if (!is_name || memchr(text.data, '.', text.size) ||
            run_at(run, i + 1)->kind == ELEMENT_ANGLES)
            continue;
        Entity *alias = map_get(&resolver->piece->alias_of, name_intern(text));
        if (!alias)
            alias = map_get(&resolver->program->any_alias, name_intern(text));
        if (alias)
            program_use(resolver->program, element, resolver->operation, alias);
        else if (!opaque && !resolver->piece->is_fragment && !isdigit((unsigned char)text.data[1]))
            program_error(resolver->program, resolver->operation, element->span, "undefined",
                          "alias %.*s is not defined", TEXT_FORMAT(mlir_excerpt(text)));
    }
}

static void define_alias(Resolver *resolver, const Element *definition, Operation *module) {
    const Element *name = run_at(definition->children, 0);
    EntityKind kind = name->kind == ELEMENT_TYPE_NAME ? ENTITY_TYPE_ALIAS : ENTITY_ATTRIBUTE_ALIAS;
    Entity *alias = program_define(resolver->program, kind, name, module, &module->span);
    // `!a = type i32` is the old spelling.
    alias->spelled =
        run_from(definition->children, element_is(run_at(definition->children, 2), "type") ? 3 : 2);
    const Entity *renamed =
        alias->spelled.count == 1
            ? map_get(&resolver->piece->alias_of, name_intern(run_text(alias->spelled)))
            : NULL;
    alias->meaning = renamed ? renamed->meaning : alias->spelled;
    Name key = name_intern(element_text(name));
    const Entity *first = map_get(&resolver->piece->alias_of, key);
    if (first)
        program_redefined(resolver->program, alias, first);
    else
        map_put(&resolver->piece->alias_of, key, alias);
    if (resolver->program->runs_whole)
        map_put(&resolver->program->any_alias, key, alias);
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

void mlir_define_aliases(MlirProgram *program) {
    for (uint32_t i = 0; i < program->pieces.count; i++) {
        Piece *piece = program->pieces.items[i];
        Resolver resolver = {program, .piece = piece};
        for (uint32_t j = 0; j < piece->aliases.count; j++)
            define_alias(&resolver, piece->aliases.items[j], piece->module);
        resolve_aliases_of(&resolver, piece->module);
        for (uint32_t j = 0; j < piece->aliases.count; j++) {
            resolve_references(&resolver, piece->aliases.items[j]->children);
            resolve_alias_uses(&resolver, run_from(piece->aliases.items[j]->children, 1), false);
        }
    }
}

void mlir_resolve_names(MlirProgram *program, Piece *piece, Operations operations) {
    for (uint32_t i = 0; i < operations.count; i++) {
        Operation *operation = operations.items[i];
        Resolver resolver = {program, piece, operation, needed_symbol(operation)};
        resolve_references(&resolver, operation->elements);
        resolve_aliases_of(&resolver, operation);
    }
}
