#include "go/inline/unit.h"

#include <string.h>

#include "go/inline/size.h"
#include "go/types/exposure.h"

enum {
    MOST_CLUTTER = 2000
};

static uint32_t revision_of(const Compilation *compilation) {
    return compilation->package->common->revisions.current;
}

Compilation *compilation_of(Package *package) {
    if (!package->compilation) {
        Compilation *compilation = memory_allocate(sizeof *compilation);
        compilation->package = package;
        compilation->records.arena = &compilation->arena;
        compilation->users.arena = &compilation->arena;
        compilation->type_needs.arena = &compilation->arena;
        compilation->epoch.number = ++package->common->revisions.current;
        compilation->first_epoch = compilation->epoch.number;
        package->compilation = compilation;
    }
    return package->compilation;
}

static Record *record_of(Compilation *compilation, const GoDecl *decl) {
    Record *record = map_get(&compilation->records, decl);
    if (!record) {
        record = arena_new(&compilation->arena, Record);
        record->version = revision_of(compilation);
        record->shaped.arena = &compilation->arena;
        record->instances.arena = &compilation->arena;
        map_put(&compilation->records, decl, record);
    }
    return record;
}

static Unit *new_unit(Compilation *compilation, GoDecl *decl) {
    Unit *unit = arena_new(&compilation->arena, Unit);
    unit->compilation = compilation;
    unit->decl = decl;
    unit->origin = record_of(compilation_of(decl->file->package), decl);
    array_push(&compilation->units, unit);
    return unit;
}

static Unit *plain_unit(Object *function) {
    GoDecl *decl = function->place.decl;
    Compilation *compilation = compilation_of(decl->file->package);
    Record *record = record_of(compilation, decl);
    if (!record->function) {
        record->function = new_unit(compilation, decl);
        record->function->symbol.function = function;
    }
    return record->function;
}

static Unit *excess_unit(Compilation *compilation, Record *record, Object *function) {
    if (!record->excess) {
        record->excess = new_unit(compilation, function->place.decl);
        record->excess->symbol = (IrSymbol){.kind = SYMBOL_SHAPED, .function = function};
        record->excess->is_excess = true;
    }
    return record->excess;
}

void note_use(Package *user, Package *package) {
    if (user != package)
        map_put(&compilation_of(package)->users, user, user);
}

static bool is_local(__attribute__((unused)) void *context, Type *part) {
    return part->kind == TYPE_NAMED && part->named.local_index > 0;
}

static bool has_local_type(Types types) {
    for (uint32_t i = 0; i < types.count; i++)
        if (type_contains(types.items[i], is_local, NULL))
            return true;
    return false;
}

Unit *inline_unit_of(Package *package, const IrSymbol *symbol) {
    GoDecl *decl = symbol->function->place.decl;
    note_use(package, decl->file->package);
    if (symbol->kind == SYMBOL_PLAIN)
        return plain_unit(symbol->function);

    Compilation *compilation = compilation_of(package);
    Record *record = record_of(compilation, decl);
    Map *known = symbol->kind == SYMBOL_SHAPED ? &record->shaped : &record->instances;
    Name key = symbol_key(symbol);
    Unit *unit = key ? map_get(known, key) : NULL;
    if (unit)
        return unit;
    if (!key || compilation->instance_count == MOST_INSTANCES ||
        compilation->spelling_size > MOST_SPELLING)
        return excess_unit(compilation, record, symbol->function);
    compilation->instance_count++;
    compilation->clutter +=
        compilation->epoch.number != compilation->first_epoch && has_local_type(symbol->type_args);
    compilation->spelling_size += strlen(key);
    unit = new_unit(compilation, decl);
    unit->symbol = symbol_canonical(&compilation->arena, symbol);
    map_put(known, key, unit);
    return unit;
}

Object *declared_function(GoDecl *decl) {
    if (decl->kind != DECL_FUNC || !decl->names.count || !strcmp(decl->names.items[0].name, "_"))
        return NULL;
    return decl_objects(decl).items[0];
}

Unit *unit_of_function(GoDecl *decl) {
    const Compilation *compilation = decl->file->package->compilation;
    const Record *record = compilation ? map_get(&compilation->records, decl) : NULL;
    if (record && record->function)
        return record->function;
    Object *function = declared_function(decl);
    return function && !symbol_type_params(function).count ? plain_unit(function) : NULL;
}

Units units_of_initializers(GoDecl *decl) {
    if (decl->kind != DECL_VAR)
        return (Units){0};
    Compilation *compilation = compilation_of(decl->file->package);
    Record *record = record_of(compilation, decl);
    if (!record->has_initializers) {
        Arena scratch = {0};
        Initializers initializers = initializers_of(&scratch, go_decl_tree(decl)->root);
        for (uint32_t i = 0; i < initializers.count; i++) {
            Unit *unit = new_unit(compilation, decl);
            unit->initializer = initializers.items[i];
            arena_push(&compilation->arena, &record->initializers, unit);
        }
        arena_free(&scratch);
        record->has_initializers = true;
    }
    return record->initializers;
}

IrFunction *unit_lower(Arena *arena, Unit *unit, const char **doubt) {
    if (unit->summary.is_abandoned && unit->summary.version == unit_version(unit)) {
        *doubt = unit->summary.routines.items[0].doubt;
        return NULL;
    }
    const CheckedDecl *checked = check_decl(unit->decl);
    *doubt = unit->is_excess
                 ? "the package has more than 30,000 instances of generic functions, "
                   "or type arguments that take more than 256 KB to spell, or 16 MB in all"
                 : decl_doubt(unit->decl);
    if (*doubt)
        return NULL;
    if (unit->symbol.function)
        return lower_function(arena, checked, &unit->symbol);
    return lower_initializer(arena, checked, unit->initializer);
}

GoDecl *unit_decl(const Unit *unit) {
    return unit->decl;
}

Package *unit_package(const Unit *unit) {
    return unit->compilation->package;
}

const IrSymbol *unit_symbol(const Unit *unit) {
    return unit->symbol.function ? &unit->symbol : NULL;
}

uint32_t unit_version(const Unit *unit) {
    return unit->origin->version;
}

uint32_t inline_epoch(Package *package) {
    return compilation_of(package)->epoch.number;
}

static void start_epoch(Compilation *compilation) {
    if (!compilation || compilation->epoch.number == revision_of(compilation))
        return;
    arena_free(&compilation->epoch.arena);
    compilation->epoch = (Epoch){.number = revision_of(compilation)};
    const Map *users = &compilation->users;
    for (const MapEntry *user = map_next(users, NULL); user; user = map_next(users, user))
        start_epoch(((Package *)user->value)->compilation);
}

void inline_body_changes(GoDecl *decl) {
    Compilation *compilation = decl->file->package->compilation;
    if (!compilation)
        return;
    record_of(compilation, decl)->version = revision_of(compilation);
    start_epoch(compilation);
}

bool inline_fields_changed(Package *package, const Type *structure) {
    Compilation *compilation = package->compilation;
    if (!compilation)
        return true;
    Exposure exposure = {.structure = structure};
    bool is_argument = false;
    for (uint32_t i = 0; i < compilation->units.count && !is_argument; i++)
        is_argument = types_expose(&exposure, compilation->units.items[i]->symbol.type_args);
    map_free(&exposure.cleared);
    compilation->has_declared_needs = false;
    return !is_argument;
}

size_t inline_package_size(const Package *package) {
    const Compilation *compilation = package->compilation;
    if (!compilation)
        return 0;
    return compilation->arena.size + compilation->epoch.arena.size + compilation->summaries_size;
}

bool inline_is_cluttered(const Package *package) {
    return package->compilation && package->compilation->clutter > MOST_CLUTTER;
}

void inline_drop_package(Package *package) {
    Compilation *compilation = package->compilation;
    if (!compilation)
        return;
    for (uint32_t i = 0; i < compilation->units.count; i++)
        arena_free(&compilation->units.items[i]->summary.arena);
    array_free(&compilation->units);
    arena_free(&compilation->epoch.arena);
    arena_free(&compilation->arena);
    free(compilation);
    package->compilation = NULL;
}
