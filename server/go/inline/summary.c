// Boils a unit down to what costing needs, so that after an edit no other body is looked at again.
#include "go/inline/unit.h"
#include "go/load/interruption.h"

static void add_functions(Arena *arena, IrFunction *function, IrFunctions *functions) {
    function->index = functions->count;
    arena_push(arena, functions, function);
    for (uint32_t i = 0; i < function->literals.count; i++)
        add_functions(arena, function->literals.items[i], functions);
}

IrFunctions list_functions(Arena *arena, IrFunction *root) {
    IrFunctions functions = {0};
    add_functions(arena, root, &functions);
    return functions;
}

typedef struct Mentions {
    Unit *unit;
    Map seen;
    Array(RoutineId) found;
} Mentions;

static void mention_symbol(Mentions *mentions, const IrSymbol *symbol) {
    Package *package = unit_package(mentions->unit);
    if (symbol->kind == SYMBOL_PLAIN && symbol->function->package != package)
        return;
    Unit *unit = inline_unit_of(package, symbol);
    if (map_get(&mentions->seen, unit))
        return;
    map_put(&mentions->seen, unit, unit);
    arena_push(mentions->seen.arena, &mentions->found, ((RoutineId){unit, 0}));
}

static bool mention_node(void *context, Ir *node) {
    Mentions *mentions = context;
    if (ir_named_symbol(node))
        mention_symbol(mentions, node->symbol);
    else if (node->op == IR_CLOSURE)
        arena_push(mentions->seen.arena, &mentions->found,
                   ((RoutineId){mentions->unit, node->function->index}));
    return true;
}

static void keep_mentions(Routine *routine, const Mentions *mentions) {
    routine->mentions.count = mentions->found.count;
    routine->mentions.items = arena_copy(&routine->id.unit->summary.arena, mentions->found.items,
                                         mentions->found.count * sizeof(RoutineId));
}

static void keep_formula(Routine *routine, const Formula *formula) {
    Unit *unit = routine->id.unit;
    routine->is_big = formula->size >= BIG_FUNCTION_NODES;
    routine->refusal = formula->refusal;
    routine->cause = formula->cause;
    routine->base_cost = formula->base_cost;
    routine->calls.count = formula->charges_before_refusal;
    routine->calls.items = arena_new_array(&unit->summary.arena, Dependence, routine->calls.count);
    for (uint32_t i = 0; i < routine->calls.count; i++) {
        const Charge *charge = &formula->charges.items[i];
        routine->calls.items[i] =
            (Dependence){routine_called(unit, charge->target), charge->surcharge, charge->span};
    }
}

RoutineId routine_called(Unit *caller, CallTarget target) {
    if (target.literal)
        return (RoutineId){caller, target.literal->index};
    return (RoutineId){inline_unit_of(unit_package(caller), target.symbol), 0};
}

static void make_routines(Unit *unit, uint32_t count) {
    Summary *summary = &unit->summary;
    summary->routines.items = arena_new_array(&summary->arena, Routine, count);
    summary->routines.count = count;
    for (uint32_t i = 0; i < count; i++)
        summary->routines.items[i].id = (RoutineId){unit, i};
}

static void summarize_tree(Arena *scratch, Unit *unit, IrFunction *root) {
    Summary *summary = &unit->summary;
    IrFunctions functions = list_functions(scratch, root);
    make_routines(unit, functions.count);
    summary->literal_count = root->numbered.literals;
    for (uint32_t i = 0; i < functions.count; i++) {
        IrFunction *function = functions.items[i];
        Routine *routine = &summary->routines.items[i];
        routine->parent = function->parent ? function->parent->index : 0;
        routine->kind = function->kind;
        routine->place = function->place;
        routine->captures = function->captures.count > 0;
        Formula formula = cost_formula(scratch, function, false);
        keep_formula(routine, &formula);
        Mentions mentions = {.unit = unit, .seen = {.arena = scratch}};
        ir_walk_list(function->body, mention_node, &mentions);
        keep_mentions(routine, &mentions);
        if (function->kind == IR_INITIALIZER)
            summary->size = initializer_size(function, formula.size - 1);
    }
}

typedef struct BrokenBody {
    const CheckedDecl *checked;
    Mentions mentions;
} BrokenBody;

static void mention_name(void *context, const Ast *node) {
    BrokenBody *body = context;
    Object *object = node->kind == AST_NAME ? fact_of(body->checked, node)->object : NULL;
    if (!object) {
        ast_each_child(node, mention_name, body);
        return;
    }
    if (object->kind == OBJECT_FUNC && object->is_global && !object->origin &&
        object->place.decl->kind == DECL_FUNC && !symbol_type_params(object).count)
        mention_symbol(&body->mentions, &(IrSymbol){.function = object});
}

// What a broken body still mentions keeps the cycles through it, and so the costs of others.
static void summarize_doubt(Arena *scratch, Unit *unit, const char *doubt) {
    const GoDecl *decl = unit->decl;
    BrokenBody body = {check_decl(unit->decl), {.unit = unit, .seen = {.arena = scratch}}};
    const Ast *root = body.checked->root;
    make_routines(unit, 1);
    Routine *routine = &unit->summary.routines.items[0];
    routine->kind = unit->symbol.function ? IR_DECLARED : IR_INITIALIZER;
    routine->place =
        (IrPlace){unit->decl, {0, decl->span.end - decl->span.start}, root->anchor, NULL};
    routine->doubt = text_copy(&unit->summary.arena, text_of(doubt));
    routine->refusal = pragma_refusal(decl->pragmas);
    if (root->kind == AST_FUNC_DECL && root->func_decl.body)
        mention_name(&body, root->func_decl.body);
    else if (root->kind == AST_VAR_DECL)
        mention_name(&body, root);
    keep_mentions(routine, &body.mentions);
}

// It stands in until the interrupted request is over.
static Summary *summarize_abandoned(Unit *unit) {
    make_routines(unit, 1);
    Routine *routine = &unit->summary.routines.items[0];
    routine->kind = unit->symbol.function ? IR_DECLARED : IR_INITIALIZER;
    routine->place.decl = unit->decl;
    routine->doubt = "its analysis was interrupted";
    unit->summary.is_abandoned = true;
    return &unit->summary;
}

static bool has_summary(const Unit *unit) {
    return unit->summary.routines.count && unit->summary.version == unit_version(unit);
}

static void clear_summary(Unit *unit) {
    unit->compilation->summaries_size -= unit->summary.counted_size;
    arena_free(&unit->summary.arena);
    unit->summary = (Summary){.version = unit_version(unit)};
}

IrFunction *unit_lower_and_summarize(Arena *arena, Unit *unit, const char **doubt) {
    IrFunction *root = unit_lower(arena, unit, doubt);
    if (has_summary(unit))
        return root;
    clear_summary(unit);
    if (root)
        summarize_tree(arena, unit, root);
    else
        summarize_doubt(arena, unit, *doubt);
    unit->summary.counted_size = unit->summary.arena.size;
    unit->compilation->summaries_size += unit->summary.counted_size;
    return root;
}

Summary *unit_summary(Unit *unit) {
    if (has_summary(unit))
        return &unit->summary;
    // A caller may hold the tree of a checked unit, and its summary must then match that.
    if (!unit->decl->checked && work_is_abandoned(unit->decl)) {
        clear_summary(unit);
        return summarize_abandoned(unit);
    }
    Arena scratch = {0};
    const char *doubt;
    unit_lower_and_summarize(&scratch, unit, &doubt);
    arena_free(&scratch);
    return &unit->summary;
}

Routine *routine_at(RoutineId id) {
    Routine *routine = &unit_summary(id.unit)->routines.items[id.index];
    uint32_t epoch = id.unit->compilation->epoch.number;
    if (routine->marks.epoch != epoch)
        routine->marks = (Marks){.epoch = epoch};
    return routine;
}
