// Advice on slices and maps that grow, by how their variables start out.
#include "go/hot/advice.h"

#define ONCE_PART 0.9

typedef enum Start {
    START_ELSEWHERE, // a field, a parameter, or a variable that is given several values
    START_NIL,
    START_EMPTY,
    START_SIZED,
} Start;

typedef struct StartSearch {
    const CheckedDecl *checked;
    const Object *variable;
    Start start;
    uint32_t values; // that it is given, other than by appending to it
} StartSearch;

static bool calls_builtin(const CheckedDecl *checked, const Ast *node, Builtin builtin) {
    const Ast *callee = node->kind == AST_CALL ? ast_unparen(node->apply.operand) : NULL;
    const Object *object =
        callee && callee->kind == AST_NAME ? fact_of(checked, callee)->object : NULL;
    return object && object->kind == OBJECT_BUILTIN && object->builtin == builtin &&
           node->apply.arguments.count > 0;
}

static Start start_of_value(const CheckedDecl *checked, const Ast *value) {
    value = ast_unparen(value);
    const Object *object = value->kind == AST_NAME ? fact_of(checked, value)->object : NULL;
    if (object && object->kind == OBJECT_NIL)
        return START_NIL;
    if (value->kind == AST_COMPOSITE)
        return value->composite.elements.count == 0 ? START_EMPTY : START_SIZED;
    if (!calls_builtin(checked, value, BUILTIN_MAKE))
        return START_ELSEWHERE;
    const Ast *last = array_last(&value->apply.arguments);
    bool is_zero = text_is(go_decl_text(checked->decl, last->span), "0");
    return value->apply.arguments.count == 1 || is_zero ? START_EMPTY : START_SIZED;
}

static bool is_sought(const StartSearch *search, const Ast *node) {
    return node->kind == AST_NAME && fact_of(search->checked, node)->object == search->variable;
}

static void note_values(StartSearch *search, AstList names, AstList values, Start without) {
    for (uint32_t i = 0; i < names.count; i++) {
        const Ast *value = values.count == names.count ? values.items[i] : NULL;
        if (!is_sought(search, names.items[i]) ||
            (value && calls_builtin(search->checked, value, BUILTIN_APPEND) &&
             is_sought(search, value->apply.arguments.items[0])))
            continue;
        search->values++;
        search->start = value               ? start_of_value(search->checked, value)
                        : values.count == 0 ? without
                                            : START_ELSEWHERE;
    }
}

static void note_fields(StartSearch *search, AstList fields, Start start) {
    for (uint32_t i = 0; i < fields.count; i++)
        if (fields.items[i]->kind == AST_FIELD)
            note_values(search, fields.items[i]->field.names, (AstList){0}, start);
}

static void find_start(void *context, const Ast *node) {
    StartSearch *search = context;
    if (node->kind == AST_ASSIGN) {
        note_values(search, node->assign.left, node->assign.right, START_ELSEWHERE);
    } else if (node->kind == AST_VALUE_SPEC) {
        note_values(search, node->value_spec.names, node->value_spec.values, START_NIL);
    } else if (node->kind == AST_FUNC_TYPE) {
        note_fields(search, node->func_type.params, START_ELSEWHERE);
        note_fields(search, node->func_type.results, START_NIL);
    }
    ast_each_child(node, find_start, search);
}

static Start start_of(const HotLine *hot, const Ast *operand) {
    const Object *variable =
        operand->kind == AST_NAME ? fact_of(hot->checked, operand)->object : NULL;
    if (!variable || variable->kind != OBJECT_VAR || variable->is_global)
        return START_ELSEWHERE;
    StartSearch search = {hot->checked, variable, START_ELSEWHERE, 0};
    find_start(&search, hot->checked->root);
    return search.values == 1 ? search.start : START_ELSEWHERE;
}

// As in `append([]byte(nil), b...)` and `append([]byte{}, b...)`.
static bool is_fresh_slice(const HotLine *hot, const Ast *operand) {
    return operand->kind == AST_COMPOSITE ||
           (operand->kind == AST_CALL &&
            fact_of(hot->checked, operand->apply.operand)->mode == MODE_TYPE);
}

// Each step of growth allocates another size. If the objects are nearly all of one, each slice or
// map is given memory just once, which presizing would do as well.
static bool is_allocated_once(const HotLine *hot) {
    const LineWeight *line = hot->weight;
    for (uint32_t i = 0; i < line->sizes.count; i++)
        if ((double)line->sizes.items[i].weight >= ONCE_PART * (double)line->weight.flat)
            return true;
    return false;
}

static Tip tip_on_single_allocation(const HotLine *hot, const char *what, const char *name) {
    return (Tip){
        ADVICE_ALLOCATION,
        .text = arena_printf(
            hot->arena,
            "%s allocates for %s, mostly at one size, so presizing would save little; reuse it",
            what, name)};
}

static Tip tip_on_slice(const HotLine *hot, const Ast *slice) {
    const char *name = hot_line_excerpt(hot, slice);
    Arena *arena = hot->arena;
    if (is_fresh_slice(hot, slice))
        return (Tip){ADVICE_ALLOCATION,
                     .text = "append makes a new slice each time; share or reuse one"};
    Start start = start_of(hot, slice);
    if (start != START_SIZED && is_allocated_once(hot))
        return tip_on_single_allocation(hot, "append", name);
    Tip tip = {.kind = ADVICE_SLICE_GROWTH};
    switch (start) {
    case START_NIL:
        tip.text = arena_printf(arena, "append grows %s from nil; presize it", name);
        break;
    case START_EMPTY:
        tip.text = arena_printf(arena, "append grows %s from empty; presize it", name);
        break;
    case START_SIZED:
        tip.text = arena_printf(
            arena, "append outgrows the room that %s is made with; presize it for more", name);
        break;
    case START_ELSEWHERE:
        tip.text =
            arena_printf(arena, "append grows %s; presize it where it is made, or reuse it", name);
        break;
    }
    return tip;
}

Tip tip_on_append(const HotLine *hot, uint32_t anchor) {
    const Ast *found = NULL;
    for (uint32_t i = 0; i < hot->nodes.count; i++) {
        const Ast *node = hot->nodes.items[i];
        if (calls_builtin(hot->checked, node, BUILTIN_APPEND) && (!found || node->anchor == anchor))
            found = node;
    }
    return found ? tip_on_slice(hot, ast_unparen(found->apply.arguments.items[0])) : (Tip){0};
}

static const Ast *stored_map(const HotLine *hot, const Ast *statement) {
    AstList targets = statement->kind == AST_ASSIGN    ? statement->assign.left
                      : statement->kind == AST_INC_DEC ? (AstList){(Ast **)&statement->operand, 1}
                                                       : (AstList){0};
    for (uint32_t i = 0; i < targets.count; i++) {
        const Ast *target = ast_unparen(targets.items[i]);
        Type *type =
            target->kind == AST_INDEX ? fact_of(hot->checked, target->apply.operand)->type : NULL;
        Type *core = type ? type_core(type) : NULL;
        if (core && core->kind == TYPE_MAP)
            return ast_unparen(target->apply.operand);
    }
    return NULL;
}

Tip tip_on_map_store(const HotLine *hot) {
    const Ast *map = NULL;
    for (uint32_t i = 0; i < hot->nodes.count && !map; i++)
        map = stored_map(hot, hot->nodes.items[i]);
    if (!map)
        return (Tip){0};
    Start start = start_of(hot, map);
    if (start != START_SIZED && is_allocated_once(hot))
        return tip_on_single_allocation(hot, "the store", hot_line_excerpt(hot, map));
    const char *remedy = start == START_EMPTY ? " from empty; presize it"
                         : start == START_SIZED
                             ? " past the size that it is made with; presize it for more"
                             : "; presize it where it is made, or clear and reuse it";
    return (Tip){ADVICE_MAP_GROWTH, .text = arena_printf(hot->arena, "the map %s grows%s",
                                                         hot_line_excerpt(hot, map), remedy)};
}
