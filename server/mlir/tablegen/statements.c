// Carries out the statements of a file, which name its classes and records.

#include "mlir/tablegen/evaluation.h"

enum {
    // Enough for ten times the work that the files of MLIR itself need.
    FUEL_PER_FILE = 1 << 20,
    FUEL_PER_BYTE = 64
};

// Where a statement stands.
typedef struct Context {
    const TdScope *scope;
    const TdLayer *lets;
    const TdNode *defm; // the innermost that is being carried out
    Text prefix;        // its name
    bool is_nested;     // so that a variable is local
} Context;

static void add_global(TdWorld *world, Map *globals, Name name, TdLazy lazy, const TdLayer *lets) {
    TdGlobal *global = arena_new(world->arena, TdGlobal);
    *global = (TdGlobal){map_get(globals, name), world->payer, lazy, lets};
    globals->arena = world->arena;
    map_put(globals, name, global);
}

static bool mentions_prefix(const TdNode *name) {
    for (const TdNode *part = name->kind == TD_PASTE ? name->first : NULL; part; part = part->next)
        if (mentions_prefix(part))
            return true;
    return name->kind == TD_NAME && strcmp(name->name, "NAME") == 0;
}

// Empty if it has none, or none that is known.
static Text name_of_record(TdWorld *world, const TdNode *def, const Context *context) {
    TdValue name = td_as_string(world, td_evaluate_name(world, def->first, context->scope));
    if (context->defm && !mentions_prefix(def->first))
        name = td_join(world, td_string(context->prefix), name);
    return name.kind == TD_VALUE_STRING ? name.string : text_of("");
}

// A record that a `defm` makes counts as written there.
static void run_def(TdWorld *world, const TdNode *def, const Context *context) {
    Name name = name_intern(name_of_record(world, def, context));
    TdRecord *record =
        td_new_record(world, name, context->defm ? context->defm : def, context->scope);
    record->file = world->payer;
    record->is_nameless = !*name;
    record->parents = def->first->next->first;
    record->body = def->first->next->next;
    record->lets = context->lets;
    arena_push(world->arena, &world->payer->records, record);
    if (*name)
        add_global(world, &world->globals, name,
                   (TdLazy){.value = {TD_VALUE_RECORD, .record = record}}, NULL);
}

static void run_group(TdWorld *world, const TdNode *group, Context context);

// The classes that may follow the multiclasses of a `defm` are not applied.
static void run_multiclasses(TdWorld *world, const TdNode *uses, Context context) {
    const TdScope *user = context.scope;
    for (const TdNode *use = uses->first; use; use = use->next) {
        const TdGlobal *class = td_find(world, &world->classes, use->name, user->file);
        if (!class || class->lazy.node->kind != TD_MULTICLASS || !td_enter(world)) {
            world->payer->is_broken = true;
            continue;
        }
        context.scope = td_bind(world, td_bind_parameters(world, class, use, user), name_of("NAME"),
                                td_ready(world, td_string(context.prefix)));
        const TdNode *parents = class->lazy.node->first->next;
        run_multiclasses(world, parents, context);
        run_group(world, parents->next, context);
        td_leave(world);
    }
}

static void run_foreach(TdWorld *world, const TdNode *loop, Context context) {
    const TdScope *outer = context.scope;
    TdValue values = td_evaluate(world, loop->first, outer);
    world->payer->is_broken |= values.kind != TD_VALUE_LIST;
    for (uint32_t i = 0; values.kind == TD_VALUE_LIST && i < values.list.count; i++) {
        context.scope = td_bind(world, outer, loop->name, td_ready(world, values.list.items[i]));
        run_group(world, loop->first->next, context);
    }
}

static void run_if(TdWorld *world, const TdNode *choice, Context context) {
    TdValue test = td_evaluate(world, choice->first, context.scope);
    const TdNode *then = choice->first->next;
    if (test.kind == TD_VALUE_NUMBER)
        run_group(world, test.number ? then : then->next, context);
    else
        world->payer->is_broken = true;
}

static void run_variable(TdWorld *world, const TdNode *variable, Context *context) {
    TdLazy *value = td_lazy(world, variable->first, context->scope);
    if (context->is_nested)
        context->scope = td_bind(world, context->scope, variable->name, value);
    else
        add_global(world, &world->globals, variable->name, *value, NULL);
}

static void run_statement(TdWorld *world, const TdNode *statement, Context *context) {
    Context inner = *context;
    inner.is_nested = true;
    switch (statement->kind) {
    case TD_CLASS:
    case TD_MULTICLASS:
        add_global(world, &world->classes, statement->name,
                   (TdLazy){statement, .scope = context->scope}, context->lets);
        break;
    case TD_DEF:
        run_def(world, statement, context);
        break;
    case TD_DEFM:
        inner.prefix = name_of_record(world, statement, context);
        inner.defm = context->defm ? context->defm : statement;
        run_multiclasses(world, statement->first->next, inner);
        break;
    case TD_VARIABLE:
        run_variable(world, statement, context);
        break;
    case TD_LET:
        inner.lets = td_add_layer(world, inner.lets, NULL, statement->first->first, inner.scope);
        run_group(world, statement->first->next, inner);
        break;
    case TD_FOREACH:
        run_foreach(world, statement, inner);
        break;
    case TD_IF:
        run_if(world, statement, inner);
        break;
    case TD_GROUP:
        run_group(world, statement, *context);
        break;
    default:
        break;
    }
}

static void run_group(TdWorld *world, const TdNode *group, Context context) {
    if (!td_enter(world))
        return;
    for (const TdNode *next = group->first; next && td_pay(world, 1); next = next->next)
        run_statement(world, next, &context);
    td_leave(world);
}

void td_declare(TdWorld *world, TdFile *file) {
    if (file->is_declared)
        return;
    file->is_declared = true;
    file->fuel = FUEL_PER_FILE + FUEL_PER_BYTE * (int64_t)file->text.size;
    world->payer = file;
    if (!td_enter(world))
        return;
    for (uint32_t i = 0; i < file->includes.count; i++)
        td_declare(world, file->includes.items[i]);
    td_leave(world);
    world->payer = file;
    TdScope *scope = arena_new(world->arena, TdScope);
    scope->file = file;
    run_group(world, td_parse(world->arena, file->text, &file->is_broken),
              (Context){.scope = scope});
}
