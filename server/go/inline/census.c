// Which instances of its own generics a package compiles: those that live code mentions, and all
// the methods of every instantiated type that occurs anywhere in it.
#include "go/inline/unit.h"
#include "go/ir/named_types.h"
#include "go/ir/shape.h"
#include "go/load/interruption.h"

typedef struct Collector {
    Package *package;
    Arena *arena; // for `found`
    Units found;
    Map seen;  // the names of instantiated types, and units
    Map types; // those Types that have been spelled, which is slow for a large one
} Collector;

static bool is_new(Collector *collector, const void *key) {
    if (map_get(&collector->seen, key))
        return false;
    map_put(&collector->seen, key, collector);
    return true;
}

static void collect_unit(Collector *collector, IrSymbolKind kind, Object *function, Types args) {
    Unit *unit = inline_unit_of(collector->package, &(IrSymbol){kind, function, args});
    if (is_new(collector, unit))
        arena_push(collector->arena, &collector->found, unit);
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

static Name exact_name(Type *type) {
    Buffer spelling = {0};
    link_print_type(&spelling, type, true);
    Name name = name_intern(buffer_text(&spelling));
    buffer_free(&spelling);
    return name;
}

static void collect_named(void *context, Type *type) {
    Collector *collector = context;
    const Type *origin = type->named.origin;
    Types args = type->named.type_args;
    if (origin->named.object->package != collector->package ||
        (!args.count && !origin->named.local_index) || collector->seen.count > MOST_INSTANCES ||
        map_get(&collector->types, type))
        return;
    map_put(&collector->types, type, type);
    if (!is_new(collector, exact_name(type)))
        return;
    type_each_named(type_underlying(type), collect_named, collector);
    for (uint32_t i = 0; i < origin->named.methods.count; i++)
        collect_function(collector, origin->named.methods.items[i], args);
}

static void collect_type(Collector *collector, Type *type) {
    if (type && type->kind > TYPE_UNTYPED_NIL)
        type_each_named(type, collect_named, collector);
}

static bool collect_node(void *context, Ir *node) {
    collect_type(context, node->type);
    const IrSymbol *symbol = ir_named_symbol(node);
    if (symbol && symbol->type_args.count) {
        for (uint32_t i = 0; i < symbol->type_args.count; i++)
            collect_type(context, symbol->type_args.items[i]);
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

static void collect_dictionary(Collector *collector, const IrSymbol *concrete);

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
static void collect_dictionary(Collector *collector, const IrSymbol *concrete) {
    for (uint32_t i = 0; i < concrete->type_args.count; i++)
        collect_type(collector, concrete->type_args.items[i]);
    if (concrete->function->package != collector->package)
        return;
    IrSymbol symbol = {SYMBOL_INSTANCE, concrete->function, concrete->type_args};
    const Unit *instance = inline_unit_of(collector->package, &symbol);
    const CheckedDecl *checked = check_decl(instance->decl);
    if (!is_new(collector, &instance->symbol) || instance->is_excess || decl_doubt(instance->decl))
        return;
    Arena *scratch = collector->seen.arena;
    symbol.kind = SYMBOL_SHAPED; // the body, with the arguments themselves for shapes
    collect_function_tree(collector, lower_function(scratch, checked, &symbol), collect_entry);
}

// A wrapper's instances rest on other bodies too, so they are kept for one epoch only.
static Units instances_in(Unit *unit) {
    Summary *summary = &unit->summary;
    if (summary->has_instances && summary->version == unit_version(unit))
        return summary->instances;
    bool is_wrapper = unit->symbol.kind == SYMBOL_INSTANCE;
    if (is_wrapper || (!unit->decl->checked && work_is_abandoned(unit->decl)))
        unit_summary(unit);
    Arena scratch = {0};
    Arena *home = is_wrapper ? &unit->compilation->epoch.arena : &summary->arena;
    Collector collector = {unit_package(unit), home, .seen.arena = &scratch,
                           .types.arena = &scratch};
    const char *doubt;
    const IrFunction *root = is_wrapper ? NULL : unit_lower_and_summarize(&scratch, unit, &doubt);
    if (is_wrapper)
        collect_dictionary(&collector, &unit->symbol);
    else if (root)
        collect_function_tree(&collector, root, collect_node);
    arena_free(&scratch);
    summary->instances = collector.found;
    summary->has_instances = !is_wrapper;
    return collector.found;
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

static Units instances_in_types(Package *package, Arena *arena, GoFiles files) {
    Collector collector = {.package = package, .arena = arena};
    for (uint32_t i = 0; i < files.count; i++)
        for (uint32_t j = 0; j < files.items[i]->decls.count; j++)
            if (files.items[i]->decls.items[j]->kind == DECL_TYPE ||
                files.items[i]->decls.items[j]->kind == DECL_VAR)
                collect_declared_types(&collector, files.items[i]->decls.items[j]);
    map_free(&collector.seen);
    map_free(&collector.types);
    return collector.found;
}

// What types and variables bring about changes only with the package's generation.
static Units declared_instances(Compilation *compilation) {
    Package *package = compilation->package;
    if (!compilation->has_declared_instances)
        compilation->declared_instances =
            instances_in_types(package, &compilation->arena, package->files);
    compilation->has_declared_instances = true;
    return compilation->declared_instances;
}

// The methods that test files declare wait for the second round, which has the tests.
static void enroll(Epoch *epoch, Units instances) {
    for (uint32_t i = 0; i < instances.count; i++) {
        Unit *unit = instances.items[i];
        if (unit->census_mark == epoch->number || (unit->decl->file->is_test && !epoch->has_census))
            continue;
        arena_push(&epoch->arena, &epoch->census, unit);
        unit->census_mark = epoch->number;
    }
}

static void enroll_files(Epoch *epoch, GoFiles files) {
    for (uint32_t i = 0; i < files.count; i++) {
        for (uint32_t j = 0; j < files.items[i]->decls.count; j++) {
            GoDecl *decl = files.items[i]->decls.items[j];
            Unit *function = unit_of_function(decl);
            Units units = function ? (Units){&function, 1, 1} : units_of_initializers(decl);
            for (uint32_t k = 0; k < units.count; k++)
                enroll(epoch, instances_in(units.items[k]));
        }
    }
}

static void take_round(Compilation *compilation, GoFiles tests) {
    Epoch *epoch = &compilation->epoch;
    enroll(epoch, declared_instances(compilation));
    enroll_files(epoch, compilation->package->files);
    enroll(epoch, instances_in_types(compilation->package, &epoch->arena, tests));
    enroll_files(epoch, tests);
    for (uint32_t i = 0; i < epoch->census.count; i++)
        enroll(epoch, instances_in(epoch->census.items[i]));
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
