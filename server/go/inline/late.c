#include "go/inline/late.h"

#include "go/inline/unit.h"
#include "go/ir/named_types.h"
#include "go/ir/shape.h"
#include "go/types/lookup.h"

// A search that stops at what is asked for, and goes on from there the next time.
typedef struct EarlySearch {
    Package *package;
    bool with_tests;
    Map seen;     // units, declared types, and the names of instantiated types
    Map pointees; // those of the types that a pointer is to
    Units units;
    uint32_t units_followed;
    uint32_t units_typed;
    bool has_all_types;
} EarlySearch;

static bool is_new(EarlySearch *search, const void *key) {
    bool was_seen = map_get(&search->seen, key) != NULL;
    map_put(&search->seen, key, search);
    return !was_seen;
}

static void add_unit(EarlySearch *search, Unit *unit) {
    if (unit && is_new(search, unit))
        arena_push(search->seen.arena, &search->units, unit);
}

static const void *identity_of(Type *named) {
    if (named->named.type_args.count == 0)
        return named;
    return link_exact_name(named);
}

static void add_pointee(void *context, Type *named) {
    EarlySearch *search = context;
    if (!type_is_parameterized(named))
        map_put(&search->pointees, identity_of(named), search);
}

static void add_type(EarlySearch *search, Type *type);

// Reading a type reads all that it is made of, and instantiates all its methods.
static void add_named(void *context, Type *named) {
    EarlySearch *search = context;
    if (type_is_parameterized(named) || !is_new(search, identity_of(named)))
        return;
    add_type(search, type_underlying(named));
    Objects methods = named->named.origin->named.methods;
    for (uint32_t i = 0; i < methods.count; i++) {
        IrSymbol symbol = {SYMBOL_SHAPED, methods.items[i], named->named.type_args};
        add_type(search, object_type(symbol.function));
        if (method_has_pointer_receiver(symbol.function))
            add_pointee(search, named);
        if (symbol.type_args.count > 0 && declared_function(symbol.function->place.decl) &&
            symbol_type_params(symbol.function).count == symbol.type_args.count)
            add_unit(search, inline_unit_of(search->package, &symbol));
    }
}

static void add_type(EarlySearch *search, Type *type) {
    type_each_named_and_pointee(type, add_named, add_pointee, search);
}

static void add_types_in(EarlySearch *search, GoDecl *decl) {
    const CheckedDecl *checked = check_decl(decl);
    for (uint32_t i = 0; i < go_decl_tree(decl)->node_count; i++)
        if (checked->facts[i].type)
            add_type(search, checked->facts[i].type);
}

// Returns whether the instance has been found. For NULL it follows them all.
static bool follow_mentions(EarlySearch *search, const Unit *instance) {
    while (!(instance && map_get(&search->seen, instance))) {
        if (search->units_followed == search->units.count)
            return false;
        const Summary *summary = unit_summary(search->units.items[search->units_followed++]);
        for (uint32_t i = 0; i < summary->routines.count; i++) {
            const Routine *routine = &summary->routines.items[i];
            for (uint32_t j = 0; j < routine->mentions.count; j++)
                add_unit(search, routine->mentions.items[j].unit);
        }
    }
    return true;
}

static void add_units_of(EarlySearch *search, GoDecl *decl) {
    Units initializers = units_of_initializers(decl);
    add_unit(search, unit_of_function(decl));
    for (uint32_t i = 0; i < initializers.count; i++)
        add_unit(search, initializers.items[i]);
}

static void add_each_decl(EarlySearch *search, void (*add)(EarlySearch *search, GoDecl *decl)) {
    const GoFiles groups[] = {search->package->files, search->package->test_files};
    for (int group = 0; group <= search->with_tests; group++)
        for (uint32_t i = 0; i < groups[group].count; i++)
            for (uint32_t j = 0; j < groups[group].items[i]->decls.count; j++)
                add(search, groups[group].items[i]->decls.items[j]);
}

static void add_all_types(EarlySearch *search) {
    if (!search->has_all_types)
        add_each_decl(search, add_types_in);
    search->has_all_types = true;
}

static EarlySearch *start_search(Arena *arena, Package *package, bool with_tests) {
    EarlySearch *search = arena_new(arena, EarlySearch);
    search->package = package;
    search->with_tests = with_tests;
    search->seen.arena = search->pointees.arena = arena;
    add_each_decl(search, add_units_of);
    return search;
}

// Each kind has its own search, so that no answer depends on what was asked before.
static EarlySearch *search_for(EarlyKind kind, Package *package, const Unit *caller) {
    Epoch *epoch = &compilation_of(package)->epoch;
    bool with_tests = caller->decl->file->is_test || package->tested;
    EarlySearch **search = &epoch->early[kind][with_tests];
    if (!*search)
        *search = start_search(&epoch->arena, package, with_tests);
    if (kind != EARLY_FUNCTIONS && caller->decl->file->package == package)
        add_types_in(*search, caller->decl);
    return *search;
}

// Only methods come with types, which spares functions the search through all of those.
bool instance_is_late(Unit *instance, const Unit *caller) {
    EarlyKind kind = instance->decl->receiver ? EARLY_METHODS : EARLY_FUNCTIONS;
    EarlySearch *search = search_for(kind, unit_package(instance), caller);
    if (!follow_mentions(search, instance) && kind == EARLY_METHODS)
        add_all_types(search);
    return !follow_mentions(search, instance);
}

bool pointer_is_late(Type *pointee, const Unit *caller) {
    EarlySearch *search = search_for(EARLY_POINTERS, unit_package(caller), caller);
    const void *key = identity_of(pointee);
    if (!map_get(&search->pointees, key))
        add_all_types(search);
    while (!map_get(&search->pointees, key)) {
        follow_mentions(search, NULL);
        if (search->units_typed == search->units.count)
            return true;
        GoDecl *decl = search->units.items[search->units_typed++]->decl;
        if (decl->file->package != search->package)
            add_types_in(search, decl);
    }
    return false;
}

bool instance_is_mentioned_outside_tests(const Unit *instance) {
    Arena scratch = {0};
    bool is_mentioned =
        follow_mentions(start_search(&scratch, unit_package(instance), false), instance);
    arena_free(&scratch);
    return is_mentioned;
}
