// Which declarations a package's export data describes: its exported ones, and all that their
// types, their methods, and the bodies that it passes on refer to. The search stops at what is
// asked for, and goes on from there the next time.
#include "go/inline/unit.h"
#include "go/ir/method.h"
#include "go/ir/named_types.h"
#include "go/load/interruption.h"

typedef struct ExportData {
    Compilation *compilation;
    bool is_generous; // it takes every body that may be inlinable
    Map held;         // a set of declared Objects
    Objects pending;  // whose types have not been followed yet
    uint32_t followed;
    Objects bodies; // functions whose bodies may be passed on
    uint32_t read;
    Map causes;    // for what is held, the function whose body has brought it in, if any
    Object *cause; // of what is being held now
} ExportData;

static void hold(ExportData *data, Object *object) {
    if (!object->package || map_get(&data->held, object))
        return;
    map_put(&data->held, object, object);
    map_put(&data->causes, object, data->cause);
    arena_push(data->held.arena, &data->pending, object);
}

static void hold_named(void *data, Type *named) {
    hold(data, named->named.origin->named.object);
}

// Another package's body is there only if this one has inlined it, which takes a mention.
static void hold_function(ExportData *data, Object *function, bool is_mentioned) {
    hold(data, function);
    const GoDecl *decl = function->place.decl;
    bool is_generic = symbol_type_params(function).count;
    if (decl && decl->kind == DECL_FUNC && !map_get(&data->held, decl) &&
        (is_mentioned || is_generic || function->package == data->compilation->package)) {
        map_put(&data->held, decl, function);
        map_put(&data->causes, decl, data->cause);
        arena_push(data->held.arena, &data->bodies, function);
    }
}

static void follow(ExportData *data, Object *object) {
    Type *type = object_type(object);
    data->cause = map_get(&data->causes, object);
    type_each_named(type, hold_named, data);
    if (object->kind == OBJECT_FUNC)
        hold_function(data, object, false);
    if (object->kind != OBJECT_TYPE || object->is_alias || type->kind != TYPE_NAMED)
        return;
    type_each_named(type_underlying(type), hold_named, data);
    Objects methods = type->named.origin->named.methods;
    for (uint32_t i = 0; i < methods.count; i++)
        if (!methods.items[i]->place.decl->file->is_test)
            hold(data, methods.items[i]);
}

typedef struct Body {
    ExportData *data;
    const CheckedDecl *checked;
} Body;

static void read_node(void *context, const Ast *node) {
    const Body *body = context;
    const Fact *fact = fact_of(body->checked, node);
    if (fact->type)
        type_each_named(fact->type, hold_named, body->data);
    if (fact->object && fact->object->kind == OBJECT_FUNC)
        hold_function(body->data, method_origin(fact->object), true);
    if (fact->mode != MODE_CONSTANT)
        ast_each_child(node, read_node, context);
}

static bool passes_body(Package *package, Object *function, bool is_generous) {
    note_use(package, function->package);
    if (symbol_type_params(function).count)
        return true;
    Unit *unit = inline_unit_of(package, &(IrSymbol){.function = function});
    Routine *routine = routine_at((RoutineId){unit, 0});
    return is_generous ? !is_hopeless(routine) : callee_total(routine).status == COST_WITHIN_BUDGET;
}

static void read_body(ExportData *data, Object *function) {
    if (!passes_body(data->compilation->package, function, data->is_generous))
        return;
    if (!function->place.decl->checked && work_is_abandoned(function->place.decl))
        return;
    Body body = {data, check_decl(function->place.decl)};
    data->cause = function;
    read_node(&body, body.checked->root);
}

static ExportData *start_export_data(Compilation *compilation, bool is_generous) {
    ExportData *data = arena_new(&compilation->epoch.arena, ExportData);
    data->compilation = compilation;
    data->is_generous = is_generous;
    data->held.arena = data->causes.arena = &compilation->epoch.arena;
    GoFiles files = compilation->package->files;
    for (uint32_t i = 0; i < files.count; i++) {
        for (uint32_t j = 0; j < files.items[i]->decls.count; j++) {
            GoDecl *decl = files.items[i]->decls.items[j];
            Objects objects = decl->receiver ? (Objects){0} : decl_objects(decl);
            for (uint32_t k = 0; k < objects.count; k++)
                if (objects.items[k] && name_is_exported(objects.items[k]->name))
                    hold(data, objects.items[k]);
        }
    }
    return data;
}

static bool search(Compilation *compilation, Object *function, bool is_generous) {
    ExportData **slot = &compilation->epoch.export_data[is_generous];
    if (!*slot)
        *slot = start_export_data(compilation, is_generous);
    ExportData *data = *slot;
    while (!map_get(&data->held, function))
        if (data->followed < data->pending.count)
            follow(data, data->pending.items[data->followed++]);
        else if (data->read < data->bodies.count)
            read_body(data, data->bodies.items[data->read++]);
        else
            return false;
    return true;
}

// Whether the bodies through which the generous search has come to it are all passed on.
static bool is_held_on_sound_grounds(Compilation *compilation, Object *function) {
    const Map *causes = &compilation->epoch.export_data[true]->causes;
    for (Object *cause = map_get(causes, function); cause;
         cause = map_get(causes, cause->place.decl))
        if (!passes_body(compilation->package, cause, false))
            return false;
    return true;
}

// One exact cost may take reading the whole package, so as few as possible are asked for.
bool export_data_holds(Compilation *compilation, Object *function) {
    return search(compilation, function, true) &&
           (is_held_on_sound_grounds(compilation, function) ||
            search(compilation, function, false));
}

bool export_data_may_hold(Compilation *compilation, Object *function) {
    return search(compilation, function, true);
}
