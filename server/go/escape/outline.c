#include "go/escape/endings.h"
#include "go/escape/outliner.h"
#include "go/escape/traits.h"

enum {
    FLAG_POSITIONS = 16
};

static const Ahead anything = {ON_NORMAL_PATH, 0};

StepPosition outliner_position(const Outliner *outliner, IrPlace place, Ahead ahead) {
    bool runs_once = ahead.exit != 0 || ahead.path != ON_NORMAL_PATH;
    return (StepPosition){excerpt_of(place), ahead.exit, runs_once ? 0 : outliner->scope.loops};
}

Inlining *outliner_inlining(Outliner *outliner, const IrFrame *frame) {
    Inlining *inlining = frame ? map_get(&outliner->inlinings, frame) : NULL;
    if (frame && !inlining) {
        inlining = arena_new(&outliner->builder->graphs->arena, Inlining);
        *inlining = (Inlining){
            .call.at = excerpt_of(frame->call),
            .callee = excerpt_of(frame->callee->place),
            .is_literal = frame->callee->kind != IR_DECLARED,
            .outer = outliner_inlining(outliner, frame->call.frame),
        };
        map_put(&outliner->inlinings, frame, inlining);
    }
    return inlining;
}

Step *outliner_add(Outliner *outliner, StepKind kind, IrPlace place, Ahead ahead) {
    Step step = {
        .kind = (uint8_t)kind,
        .path = (uint8_t)ahead.path,
        .position = outliner_position(outliner, place, ahead),
        .inlining = outliner_inlining(outliner, place.frame),
    };
    arena_push(outliner->builder->scratch, &outliner->steps, step);
    return &array_last(&outliner->steps);
}

void outliner_add_sites(Outliner *outliner, const void *origin, Ahead ahead) {
    for (SiteOrigin *site = map_get(&outliner->sites, origin); site; site = site->next) {
        if (!site->has_step)
            outliner_add(outliner, STEP_SITE, site->place, ahead)->site = site->index;
        site->has_step = true;
    }
}

static FunctionValue param_value(const IrVariable *variable) {
    const IrFunction *owner = variable->owner;
    FunctionValue value = {.kind = VALUE_UNKNOWN, .name = variable->object ? variable->name : NULL};
    if (variable->storage != IR_PARAM || variable->is_reassigned || variable->is_address_taken)
        return value;
    for (uint32_t i = 0; i < owner->params.count && i <= UINT16_MAX; i++) {
        if (owner->params.items[i] == variable) {
            value.kind = VALUE_PARAM;
            value.param = (uint16_t)i;
            value.outline = builder_notes(owner)->outline;
        }
    }
    return value;
}

static FunctionValue function_value(const Outliner *outliner, Ir *expression) {
    const Ir *value = ir_static_value(expression);
    if (value->op == IR_INTERFACE_METHOD)
        return (FunctionValue){.kind = VALUE_INTERFACE, .name = value->object->name};
    if (value->op == IR_CLOSURE && value->function->analysis)
        return (FunctionValue){VALUE_LITERAL, .outline = builder_notes(value->function)->outline};
    if (value->op == IR_NAME)
        return param_value(value->variable->original);
    const IrSymbol *symbol = ir_named_symbol(value);
    Unit *unit = symbol ? inline_unit_of(outliner->builder->package, symbol) : NULL;
    return (FunctionValue){unit ? VALUE_UNIT : VALUE_UNKNOWN, value->op == IR_METHOD_VALUE,
                           .unit = unit};
}

static Flags constant_flags(const Ir *call) {
    Flags flags = {0};
    for (uint32_t i = 0; i < call->list.count && i < FLAG_POSITIONS; i++) {
        Ir *argument = call->list.items[i];
        const Ir *value = argument->type && kind_of(argument->type) == TYPE_BOOL
                              ? ir_static_value(argument)
                              : NULL;
        if (value && value->op == IR_CONSTANT)
            *(constant_bool(value->constant) ? &flags.set : &flags.clear) |= (uint16_t)(1U << i);
    }
    return flags;
}

uint16_t outliner_flag_of(const Outliner *outliner, const Ir *value) {
    FunctionValue param =
        value->op == IR_NAME ? param_value(value->variable->original) : (FunctionValue){0};
    bool is_own = param.kind == VALUE_PARAM && param.outline == outliner->outline->index;
    return is_own && param.param < FLAG_POSITIONS ? (uint16_t)(1U << param.param) : 0;
}

void outliner_add_call(Outliner *outliner, Ir *call, Ahead ahead) {
    Array(FunctionArgument) known = {0};
    for (uint32_t i = 0; i < call->list.count && i < UINT16_MAX; i++) {
        Ir *argument = call->list.items[i];
        if (!argument->type || kind_of(argument->type) != TYPE_FUNC)
            continue;
        FunctionArgument traced = {i, function_value(outliner, argument)};
        if (traced.value.kind != VALUE_UNKNOWN)
            arena_push(&outliner->builder->graphs->arena, &known, traced);
    }
    Step *step = outliner_add(outliner, STEP_CALL, call->place, ahead);
    step->callee = function_value(outliner, call->left);
    step->passes = constant_flags(call);
    step->arguments = known.items;
    step->argument_count = (uint16_t)known.count;
}

static bool ends(GoDecl *callee, PathKind path) {
    return path == ON_PANIC_PATH ? function_always_panics(callee) : function_always_fails(callee);
}

bool outliner_callee_ends(Outliner *outliner, GoDecl *callee, PathKind path) {
    UnitGraphs *graphs = outliner->builder->graphs;
    for (uint32_t i = 0; i < graphs->endings.count; i++)
        if (graphs->endings.items[i].callee == callee && graphs->endings.items[i].path == path)
            return graphs->endings.items[i].holds;
    Ending ending = {callee, path, ends(callee, path)};
    arena_push(&graphs->arena, &graphs->endings, ending);
    return ending.holds;
}

bool outlines_premises_hold(const UnitGraphs *graphs) {
    for (uint32_t i = 0; i < graphs->endings.count; i++) {
        const Ending *ending = &graphs->endings.items[i];
        if (ends(ending->callee, ending->path) != ending->holds)
            return false;
    }
    return true;
}

// Turns the steps round, and leaves out those that cannot run.
static void keep_steps(Outliner *outliner) {
    Outline *outline = outliner->outline;
    Arena *arena = &outliner->builder->graphs->arena;
    outline->steps.items = arena_new_array(arena, Step, outliner->steps.count);
    for (uint32_t i = outliner->steps.count; i-- > 0;) {
        const Step *step = &outliner->steps.items[i];
        if (step->kind == STEP_SITE)
            outline->graph->sites.items[step->site].path = step->path;
        outline->tested |= step->needs.set | step->needs.clear;
        if (step->path != ON_NO_PATH)
            outline->steps.items[outline->steps.count++] = *step;
    }
    outliner->steps.count = outliner->labels.count = 0;
}

// A site that the walk does not meet, such as a parameter, is taken to come first.
static void add_steps(Outliner *outliner, const IrFunction *function) {
    FunctionNotes *notes = builder_notes(function);
    for (uint32_t i = 0; i < notes->sites.count; i++) {
        SiteOrigin *site = &notes->sites.items[i];
        site->next = map_get(&outliner->sites, site->origin);
        map_put(&outliner->sites, site->origin, site);
    }
    slice_moves_find(outliner, function);
    bool panics = paths_walk_body(outliner, function->body, function->results);
    for (uint32_t i = 0; i < notes->sites.count; i++) {
        outliner_add_sites(outliner, notes->sites.items[i].origin,
                           panics ? (Ahead){ON_PANIC_PATH, 0} : anything);
    }
    keep_steps(outliner);
}

static void outline_function(Outliner *outliner, const IrFunction *function,
                             const Outline *parent) {
    UnitGraphs *graphs = outliner->builder->graphs;
    const FunctionNotes *notes = builder_notes(function);
    Outline *outline = &graphs->outlines.items[notes->outline];
    *outline = (Outline){
        .graph = notes->flow->graph,
        .unit = graphs->unit,
        .index = notes->outline,
        .kind = function->kind,
        .extent = excerpt_of(function->place),
        .parent = parent,
        .inlining = outliner_inlining(outliner, function->frame),
        .runs = !parent || (parent->runs && notes->is_evaluated),
        .has_body = function->has_body || parent,
    };
    outliner->outline = outline;
    if (outline->runs)
        add_steps(outliner, function);
    for (uint32_t i = 0; i < function->literals.count; i++)
        outline_function(outliner, function->literals.items[i], outline);
}

static void number_functions(const IrFunction *function, uint32_t *count) {
    builder_notes(function)->outline = (*count)++;
    for (uint32_t i = 0; i < function->literals.count; i++)
        number_functions(function->literals.items[i], count);
}

void outlines_build(Builder *builder, IrFunction *root) {
    Outlines *outlines = &builder->graphs->outlines;
    number_functions(root, &outlines->count);
    outlines->items = arena_new_array(&builder->graphs->arena, Outline, outlines->count);
    Outliner outliner = {.builder = builder};
    outliner.inlinings.arena = outliner.sites.arena = outliner.moves.arena = builder->scratch;
    outline_function(&outliner, root, NULL);
}
