// Which instances of its own generics a package compiles: those that live code mentions, and all
// the methods of every instantiated type that occurs anywhere in it.
#include <string.h>

#include "go/inline/unit.h"
#include "go/ir/named_types.h"
#include "go/ir/shape.h"
#include "go/load/interruption.h"

typedef struct Collector {
    Package *package;
    Arena *arena; // for `found`
    Needs found;
    Map seen;  // by the key of each Need
    Map types; // the Types that have been met; spelling a large one is slow
} Collector;

static void add_need(Collector *collector, const void *key, Need need) {
    if (map_get(&collector->seen, key))
        return;
    map_put(&collector->seen, key, collector);
    arena_push(collector->arena, &collector->found, need);
}

static void collect_unit(Collector *collector, IrSymbolKind kind, Object *function, Types args) {
    Unit *unit = inline_unit_of(collector->package, &(IrSymbol){kind, function, args});
    add_need(collector, unit, (Need){NEED_UNIT, .unit = unit});
}

static void collect_function(Collector *collector, Object *function, Types args) {
    if (function->package != collector->package || !declared_function(function->place.decl) ||
        symbol_type_params(function).count != args.count)
        return;
    bool is_concrete = true;
    for (uint32_t i = 0; i < args.count; i++)
        is_concrete &= !type_has_shape(args.items[i]);
    if (is_concrete)
        collect_unit(collector, SYMBOL_INSTANCE, function, args);
    collect_unit(collector, SYMBOL_SHAPED, function, args);
}

static void collect_named(void *context, Type *type);

static Needs finish(Collector *collector) {
    map_free(&collector->seen);
    map_free(&collector->types);
    return collector->found;
}

// They are kept for the generation, as most of a generic package's bodies meet the same few types.
// NULL past the limits, which also end a type that is instantiated with ever larger ones.
static const Needs *needs_of_instance(Package *package, Type *type) {
    Compilation *compilation = compilation_of(package);
    Name name = link_exact_name(type);
    Needs *needs = map_get(&compilation->type_needs, name);
    if (needs || compilation->type_needs.count == MOST_INSTANCES ||
        compilation->spelling_size > MOST_SPELLING)
        return needs;
    compilation->spelling_size += strlen(name);
    needs = arena_new(&compilation->arena, Needs);
    map_put(&compilation->type_needs, name, needs);
    Collector collector = {.package = package, .arena = &compilation->arena};
    type_each_named(type_underlying(type), collect_named, &collector);
    Objects methods = type->named.origin->named.methods;
    for (uint32_t i = 0; i < methods.count; i++)
        collect_function(&collector, methods.items[i], type->named.type_args);
    *needs = finish(&collector);
    return needs;
}

static void collect_named(void *context, Type *type) {
    Collector *collector = context;
    const Type *origin = type->named.origin;
    bool is_instance = type->named.type_args.count > 0;
    if (origin->named.object->package != collector->package ||
        (!is_instance && !origin->named.local_index) || map_get(&collector->types, type))
        return;
    map_put(&collector->types, type, type);
    const Needs *needs = is_instance ? needs_of_instance(collector->package, type) : NULL;
    if (needs)
        add_need(collector, needs, (Need){NEED_TYPE, .of_type = needs});
    else if (!is_instance)
        type_each_named(type_underlying(type), collect_named, collector);
}

static void collect_type(Collector *collector, Type *type) {
    if (type && type->kind > TYPE_UNTYPED_NIL)
        type_each_named(type, collect_named, collector);
}

static void collect_types(Collector *collector, Types types) {
    for (uint32_t i = 0; i < types.count; i++)
        collect_type(collector, types.items[i]);
}

static bool collect_node(void *context, Ir *node) {
    collect_type(context, node->type);
    const IrSymbol *symbol = ir_named_symbol(node);
    if (symbol && symbol->type_args.count) {
        collect_types(context, symbol->type_args);
        collect_function(context, symbol->function, symbol->type_args);
    }
    return true;
}

static void collect_variables(Collector *collector, IrVariables variables) {
    for (uint32_t i = 0; i < variables.count; i++)
        collect_type(collector, variables.items[i]->type);
}

static void collect_function_tree(Collector *collector, const IrFunction *function,
                                  IrVisitor *visit) {
    collect_variables(collector, function->params);
    collect_variables(collector, function->results);
    ir_walk_list(function->body, visit, collector);
    for (uint32_t i = 0; i < function->literals.count; i++)
        collect_function_tree(collector, function->literals.items[i], visit);
}

static void collect_dictionary(Collector *collector, const IrSymbol *concrete) {
    collect_types(collector, concrete->type_args);
    if (concrete->function->package != collector->package)
        return;
    IrSymbol symbol = {SYMBOL_INSTANCE, concrete->function, concrete->type_args};
    Unit *instance = inline_unit_of(collector->package, &symbol);
    add_need(collector, &instance->symbol, (Need){NEED_DICTIONARY, .unit = instance});
}

static bool collect_entry(void *context, Ir *node) {
    const IrSymbol *symbol = ir_named_symbol(node);
    bool is_conversion = node->op >= IR_CONVERT && node->op <= IR_SLICE_TO_ARRAY_POINTER;
    if (is_conversion || node->op == IR_TYPE || node->op == IR_DYNAMIC_TYPE || node->op == IR_NAME)
        collect_type(context, node->type);
    if (is_conversion)
        collect_type(context, node->left->type);
    if (symbol && symbol->type_args.count)
        collect_dictionary(context, symbol);
    return true;
}

// The dictionary of a concrete instance describes the types of its variables and conversions, and
// leads to the dictionaries of what it calls.
static void collect_entries(Collector *collector, const Unit *instance) {
    collect_types(collector, instance->symbol.type_args);
    const CheckedDecl *checked = check_decl(instance->decl);
    if (decl_doubt(instance->decl))
        return;
    IrSymbol symbol = instance->symbol;
    symbol.kind = SYMBOL_SHAPED; // the body, with the arguments themselves for shapes
    collect_function_tree(collector, lower_function(collector->seen.arena, checked, &symbol),
                          collect_entry);
}

// They rest on the unit's own body alone, so an edit elsewhere leaves them as they are.
static bool has_needs(const Unit *unit) {
    return unit->summary.has_needs && unit->summary.version == unit_version(unit);
}

static void find_needs(Unit *unit) {
    Summary *summary = &unit->summary;
    bool is_wrapper = unit->symbol.kind == SYMBOL_INSTANCE;
    if (is_wrapper)
        unit_summary(unit);
    Arena scratch = {0};
    Collector collector = {unit_package(unit), &summary->arena, .seen.arena = &scratch,
                           .types.arena = &scratch};
    const char *doubt;
    const IrFunction *root = is_wrapper ? NULL : unit_lower_and_summarize(&scratch, unit, &doubt);
    if (is_wrapper)
        collect_entries(&collector, unit);
    else if (root)
        collect_function_tree(&collector, root, collect_node);
    arena_free(&scratch);
    summary->needs = collector.found;
    summary->has_needs = true;
}

// Generic types, blank ones and mere constraints leave no trace.
static bool is_compiled_type(const Object *name, Type *type) {
    bool is_generic = name->is_alias ? name->alias_params != NULL
                                     : type->kind == TYPE_NAMED && type->named.type_params.count;
    if (is_generic || name->name == name_of("_"))
        return false;
    return !type_is_interface(type) ||
           !(type_set(type)->has_terms || type_set(type)->is_comparable);
}

static void collect_declared_types(Collector *collector, GoDecl *decl) {
    Objects objects = decl_objects(decl);
    for (uint32_t i = 0; i < objects.count; i++) {
        Object *object = objects.items[i];
        Type *type = object_type(object);
        if (object->is_broken || (object->kind == OBJECT_TYPE && !is_compiled_type(object, type)))
            continue;
        if (object->kind != OBJECT_TYPE || object->is_alias)
            collect_type(collector, type);
        else
            collect_type(collector, type_underlying(type));
    }
}

static Needs needs_of_declarations(Package *package, Arena *arena, GoFiles files) {
    Collector collector = {.package = package, .arena = arena};
    for (uint32_t i = 0; i < files.count; i++)
        for (uint32_t j = 0; j < files.items[i]->decls.count; j++)
            if (files.items[i]->decls.items[j]->kind == DECL_TYPE ||
                files.items[i]->decls.items[j]->kind == DECL_VAR)
                collect_declared_types(&collector, files.items[i]->decls.items[j]);
    return finish(&collector);
}

// What types and variables bring about changes only with the package's generation.
static Needs declared_needs(Compilation *compilation) {
    Package *package = compilation->package;
    if (!compilation->has_declared_needs)
        compilation->declared_needs =
            needs_of_declarations(package, &compilation->arena, package->files);
    compilation->has_declared_needs = true;
    return compilation->declared_needs;
}

typedef struct Round {
    Epoch *epoch;
    Map followed; // the units and the types whose needs are enrolled
    bool is_abandoned;
} Round;

static bool is_first_visit(Round *round, const void *key) {
    if (map_get(&round->followed, key))
        return false;
    map_put(&round->followed, key, round);
    return true;
}

// The methods that test files declare wait for the second round, which has the tests.
static void enroll_unit(Epoch *epoch, Unit *unit) {
    if (unit->census_mark == epoch->number || (unit->decl->file->is_test && !epoch->has_census))
        return;
    arena_push(&epoch->arena, &epoch->census, unit);
    unit->census_mark = epoch->number;
}

// One abandoned declaration is enough to end the epoch, and this census with it.
static Needs needs_of(Round *round, Unit *unit) {
    round->is_abandoned =
        round->is_abandoned || (!has_needs(unit) && work_is_abandoned(unit->decl));
    if (round->is_abandoned)
        return (Needs){0};
    if (!has_needs(unit))
        find_needs(unit);
    return unit->summary.needs;
}

static void enroll(Round *round, Needs needs) {
    for (uint32_t i = 0; i < needs.count; i++) {
        Need need = needs.items[i];
        if (need.kind == NEED_UNIT)
            enroll_unit(round->epoch, need.unit);
        else if (need.kind == NEED_DICTIONARY && is_first_visit(round, need.unit))
            enroll(round, needs_of(round, need.unit));
        else if (need.kind == NEED_TYPE && is_first_visit(round, need.of_type))
            enroll(round, *need.of_type);
    }
}

static void enroll_files(Round *round, GoFiles files) {
    for (uint32_t i = 0; i < files.count; i++) {
        for (uint32_t j = 0; j < files.items[i]->decls.count; j++) {
            GoDecl *decl = files.items[i]->decls.items[j];
            Unit *function = unit_of_function(decl);
            Units units = function ? (Units){&function, 1, 1} : units_of_initializers(decl);
            for (uint32_t k = 0; k < units.count; k++)
                enroll(round, needs_of(round, units.items[k]));
        }
    }
}

static void take_round(Compilation *compilation, GoFiles tests) {
    Epoch *epoch = &compilation->epoch;
    Round round = {.epoch = epoch};
    enroll(&round, declared_needs(compilation));
    enroll_files(&round, compilation->package->files);
    enroll(&round, needs_of_declarations(compilation->package, &epoch->arena, tests));
    enroll_files(&round, tests);
    for (uint32_t i = 0; i < epoch->census.count; i++)
        if (is_first_visit(&round, epoch->census.items[i]))
            enroll(&round, needs_of(&round, epoch->census.items[i]));
    map_free(&round.followed);
}

Units census_instances(Compilation *compilation, bool with_tests) {
    Epoch *epoch = &compilation->epoch;
    if (!epoch->has_census) {
        take_round(compilation, (GoFiles){0});
        epoch->census_without_tests = epoch->census.count;
        epoch->has_census = true;
    }
    if (with_tests && !epoch->has_test_census) {
        take_round(compilation, compilation->package->test_files);
        epoch->has_test_census = true;
    }
    Units instances = epoch->census;
    if (!with_tests)
        instances.count = epoch->census_without_tests;
    return instances;
}
