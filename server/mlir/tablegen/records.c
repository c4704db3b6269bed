// Names, scopes, and the fields of records.

#include "mlir/tablegen/evaluation.h"

enum {
    DEPTH_LIMIT = 600,
    MEMORY_LIMIT = 1 << 30
};

bool td_pay(TdWorld *world, size_t steps) {
    TdFile *payer = world->payer;
    payer->fuel -= (int64_t)steps;
    if (world->arena->size > MEMORY_LIMIT || (world->cancelled && *world->cancelled))
        payer->fuel = -1;
    payer->is_broken |= payer->fuel < 0;
    return payer->fuel >= 0;
}

bool td_enter(TdWorld *world) {
    bool may = td_pay(world, 1) && world->depth < DEPTH_LIMIT;
    world->depth += may;
    return may;
}

void td_leave(TdWorld *world) {
    world->depth--;
}

size_t td_kinship(const char *left, const char *right) {
    size_t size = 0;
    while (left[size] && left[size] == right[size])
        size++;
    return size;
}

static bool reaches(TdWorld *world, TdFile *user, const TdFile *file) {
    TdFiles waiting = {0};
    user->reach.arena = world->arena;
    if (!user->reach.count)
        array_push(&waiting, user);
    while (waiting.count > 0) {
        TdFile *next = array_pop(&waiting);
        if (map_get(&user->reach, next))
            continue;
        map_put(&user->reach, next, next);
        for (uint32_t i = 0; i < next->includes.count; i++)
            array_push(&waiting, next->includes.items[i]);
    }
    array_free(&waiting);
    return map_get(&user->reach, file);
}

// A file may rely on what the one that includes it has included, so any definition may be meant.
TdGlobal *td_find(TdWorld *world, const Map *globals, Name name, TdFile *user) {
    TdGlobal *best = map_get(globals, name);
    if (!best || !best->namesake)
        return best;
    size_t best_score = 0;
    for (TdGlobal *global = best; global && td_pay(world, 1); global = global->namesake) {
        size_t score = td_kinship(global->file->path, user->path) +
                       (reaches(world, user, global->file) ? strlen(user->path) + 1 : 0);
        if (score > best_score) {
            best = global;
            best_score = score;
        }
    }
    return best;
}

TdLazy *td_lazy(TdWorld *world, const TdNode *node, const TdScope *scope) {
    return arena_copy(world->arena, &(TdLazy){node, .scope = scope}, sizeof(TdLazy));
}

TdLazy *td_ready(TdWorld *world, TdValue value) {
    return arena_copy(world->arena, &(TdLazy){.value = value}, sizeof(TdLazy));
}

const TdScope *td_bind(TdWorld *world, const TdScope *outer, Name name, TdLazy *lazy) {
    td_pay(world, 1);
    TdScope scope = {outer, name, lazy, outer->file, outer->record};
    return arena_copy(world->arena, &scope, sizeof scope);
}

static const TdScope *within(TdWorld *world, const TdScope *outer, TdRecord *record) {
    TdScope scope = {outer, .file = outer->file, .record = record};
    return arena_copy(world->arena, &scope, sizeof scope);
}

static const TdNode *named_argument(TdWorld *world, const TdNode *argument, Name name) {
    for (; argument && td_pay(world, 1); argument = argument->next)
        if (argument->name == name)
            return argument->first;
    return NULL;
}

const TdScope *td_bind_parameters(TdWorld *world, const TdGlobal *class, const TdNode *use,
                                  const TdScope *user) {
    const TdScope *scope = within(world, class->lazy.scope, user->record);
    const TdNode *next = use->first;
    for (const TdNode *parameter = class->lazy.node->first->first; parameter;
         parameter = parameter->next) {
        bool is_in_order = next && next->kind != TD_BINDING;
        const TdNode *given = is_in_order ? next : named_argument(world, next, parameter->name);
        next = is_in_order ? next->next : next;
        TdLazy *value =
            given ? td_lazy(world, given, user) : td_lazy(world, parameter->first, scope);
        scope = td_bind(world, scope, parameter->name, value);
    }
    return scope;
}

TdRecord *td_new_record(TdWorld *world, Name name, const TdNode *node, const TdScope *scope) {
    td_pay(world, 2);
    TdRecord *record = arena_new(world->arena, TdRecord);
    *record = (TdRecord){name, .file = scope->file, .span = node->span,
                         .fields.arena = world->arena, .scope = scope};
    return record;
}

const TdLayer *td_add_layer(TdWorld *world, const TdLayer *under, Name class, const TdNode *fields,
                            const TdScope *scope) {
    for (const TdNode *field = fields; field && td_pay(world, 1); field = field->next)
        if (field->kind == TD_VARIABLE)
            scope = td_bind(world, scope, field->name, td_lazy(world, field->first, scope));
    return arena_copy(world->arena, &(TdLayer){under, class, fields, scope}, sizeof(TdLayer));
}

// The outermost goes in first.
static void add_lets(TdWorld *world, TdRecord *record, const TdLayer *lets) {
    if (!lets || !td_enter(world))
        return;
    add_lets(world, record, lets->under);
    record->layers = td_add_layer(world, record->layers, NULL, lets->fields, lets->scope);
    td_leave(world);
}

// `user` has the record's fields in sight, unless it is where a nameless record is written.
static void inherit(TdWorld *world, TdRecord *record, const TdNode *use, const TdScope *user) {
    const TdGlobal *class = td_find(world, &world->classes, use->name, user->file);
    if (!class || class->lazy.node->kind != TD_CLASS || !td_enter(world)) {
        record->layers = td_add_layer(world, record->layers, use->name, NULL, user);
        record->is_partial = true;
        return;
    }
    const TdScope *scope = within(world, td_bind_parameters(world, class, use, user), record);
    const TdNode *parents = class->lazy.node->first->next;
    for (const TdNode *parent = parents->first; parent; parent = parent->next)
        inherit(world, record, parent, scope);
    add_lets(world, record, class->lets);
    record->layers = td_add_layer(world, record->layers, use->name, parents->next->first, scope);
    td_leave(world);
}

static const TdLayer *layers_of(TdWorld *world, TdRecord *record) {
    if (record->is_layered)
        return record->layers;
    record->is_layered = true;
    if (!record->body) {
        if (record->parents)
            inherit(world, record, record->parents, record->scope);
        return record->layers;
    }
    const TdScope *scope = within(world, record->scope, record);
    for (const TdNode *parent = record->parents; parent; parent = parent->next)
        inherit(world, record, parent, scope);
    add_lets(world, record, record->lets);
    record->layers = td_add_layer(world, record->layers, NULL, record->body->first, scope);
    return record->layers;
}

bool td_is_a(TdWorld *world, TdRecord *record, const char *class) {
    Name name = name_of(class);
    for (const TdLayer *layer = layers_of(world, record); layer && td_pay(world, 1);
         layer = layer->under)
        if (layer->class == name)
            return true;
    return false;
}

TdLazy *td_find_field(TdWorld *world, TdRecord *record, Name name) {
    TdLazy *found = map_get(&record->fields, name);
    size_t steps = 0;
    for (const TdLayer *layer = layers_of(world, record); layer && !found; layer = layer->under) {
        const TdNode *last = NULL;
        for (const TdNode *field = layer->fields; field; field = field->next, steps++)
            last = field->kind == TD_BINDING && field->name == name ? field : last;
        if (last) {
            found = td_lazy(world, last->first, layer->scope);
            map_put(&record->fields, name, found);
        }
        steps++;
    }
    td_pay(world, steps / 8);
    return found;
}

TdValue td_field(TdWorld *world, TdRecord *record, const char *name) {
    return td_force(world, td_find_field(world, record, name_of(name)));
}
