#include "go/inline/late_instances.h"

#include "go/inline/unit.h"
#include "go/ir/named_types.h"
#include "go/ir/shape.h"

static bool is_new(InstanceSearch *search, const void *key) {
    bool was_seen = map_get(&search->seen, key) != NULL;
    map_put(&search->seen, key, search);
    return !was_seen;
}

static void add_unit(InstanceSearch *search, Unit *unit) {
    if (unit && is_new(search, unit))
        arena_push(&search->arena, &search->units, unit);
}

static const void *identity_of(Type *named) {
    if (named->named.type_args.count == 0)
        return named;
    Buffer spelling = {0};
    link_print_type(&spelling, named, true);
    Name name = name_intern(buffer_text(&spelling));
    buffer_free(&spelling);
    return name;
}

// Reading a type reads all that it is made of, and instantiates all its methods.
static void add_type(void *context, Type *named) {
    InstanceSearch *search = context;
    if (type_is_parameterized(named) || !is_new(search, identity_of(named)))
        return;
    type_each_named(type_underlying(named), add_type, search);
    Objects methods = named->named.origin->named.methods;
    for (uint32_t i = 0; i < methods.count; i++) {
        IrSymbol symbol = {SYMBOL_SHAPED, methods.items[i], named->named.type_args};
        type_each_named(object_type(symbol.function), add_type, search);
        if (symbol.type_args.count > 0 && declared_function(symbol.function->place.decl) &&
            symbol_type_params(symbol.function).count == symbol.type_args.count)
            add_unit(search, inline_unit_of(search->package, &symbol));
    }
}

static void add_types_in(InstanceSearch *search, GoDecl *decl) {
    const CheckedDecl *checked = check_decl(decl);
    for (uint32_t i = 0; i < go_decl_tree(decl)->node_count; i++)
        if (checked->facts[i].type)
            type_each_named(checked->facts[i].type, add_type, search);
}

// Returns whether the instance has been found.
static bool follow_mentions(InstanceSearch *search, const Unit *instance) {
    while (search->units_followed < search->units.count && !map_get(&search->seen, instance)) {
        const Summary *summary = unit_summary(search->units.items[search->units_followed++]);
        for (uint32_t i = 0; i < summary->routines.count; i++) {
            const Routine *routine = &summary->routines.items[i];
            for (uint32_t j = 0; j < routine->mentions.count; j++)
                add_unit(search, routine->mentions.items[j].unit);
        }
    }
    return map_get(&search->seen, instance) != NULL;
}

static void add_declarations(InstanceSearch *search, GoFiles files) {
    for (uint32_t i = 0; i < files.count; i++) {
        for (uint32_t j = 0; j < files.items[i]->decls.count; j++) {
            GoDecl *decl = files.items[i]->decls.items[j];
            Units initializers = units_of_initializers(decl);
            add_unit(search, unit_of_function(decl));
            for (uint32_t k = 0; k < initializers.count; k++)
                add_unit(search, initializers.items[k]);
        }
    }
}

static void add_all_types(InstanceSearch *search, GoFiles files) {
    for (uint32_t i = 0; i < files.count; i++)
        for (uint32_t j = 0; j < files.items[i]->decls.count; j++)
            add_types_in(search, files.items[i]->decls.items[j]);
}

static void restart(InstanceSearch *search, Package *package, bool with_tests) {
    arena_free(&search->arena);
    *search = (InstanceSearch){.package = package, .epoch = inline_epoch(package)};
    search->seen.arena = &search->arena;
    add_declarations(search, package->files);
    add_declarations(search, with_tests ? package->test_files : (GoFiles){0});
}

// Only methods come with types, which spares functions the search through all of those.
bool instance_is_late(EarlyInstances *early, Unit *instance, const Unit *caller) {
    Package *package = unit_package(instance);
    bool is_method = instance->decl->receiver != NULL;
    bool with_tests = caller->decl->file->is_test || package->tested;
    InstanceSearch *search = &(is_method ? early->methods : early->functions)[with_tests];
    if (search->package != package || search->epoch != inline_epoch(package))
        restart(search, package, with_tests);
    if (is_method && caller->decl->file->package == package)
        add_types_in(search, caller->decl);
    if (!follow_mentions(search, instance) && is_method && !search->has_all_types) {
        search->has_all_types = true;
        add_all_types(search, package->files);
        add_all_types(search, with_tests ? package->test_files : (GoFiles){0});
    }
    return !follow_mentions(search, instance);
}

bool instance_is_mentioned_outside_tests(const Unit *instance) {
    InstanceSearch search = {0};
    restart(&search, unit_package(instance), false);
    bool is_mentioned = follow_mentions(&search, instance);
    arena_free(&search.arena);
    return is_mentioned;
}

void early_instances_free(EarlyInstances *early) {
    for (size_t i = 0; i < COUNT_OF(early->functions); i++) {
        arena_free(&early->functions[i].arena);
        arena_free(&early->methods[i].arena);
    }
}
