#include <stdio.h>
#include <string.h>

#include "go/ir/literal_name.h"
#include "go/ir/lowering.h"

enum {
    USUAL_SIZE = 48 // of the IR, for each byte of text
};

IrPlace place_of(const Lowering *lowering, const Ast *node) {
    return (IrPlace){lowering->checked->decl, node->span, node->anchor, NULL};
}

const Fact *fact_at(const Lowering *lowering, const Ast *node) {
    return fact_of(lowering->checked, node);
}

Type *written_type(const Lowering *lowering, const Ast *expression) {
    const Ast *inner = ast_unparen(expression);
    const Fact *fact = fact_at(lowering, inner);
    if (inner->kind == AST_NAME && fact->object && fact->object->kind == OBJECT_VAR)
        return fact->object->type;
    return fact->type;
}

Type *lower_type(Lowering *lowering, Type *type) {
    if (type->kind <= TYPE_UNTYPED_NIL)
        return type_default(type);
    if (!lowering->type_params.count)
        return type;
    Type *shaped = map_get(&lowering->shaped_types, type);
    if (!shaped) {
        shaped = type_substitute(lowering->builder.arena, type, lowering->type_params,
                                 lowering->type_args);
        map_put(&lowering->shaped_types, type, shaped);
    }
    return shaped;
}

Type *lower_type_of(Lowering *lowering, const Ast *expression) {
    return lower_type(lowering, written_type(lowering, expression));
}

IrVariable *declare_variable(Lowering *lowering, IrStorage storage, const Object *object) {
    IrPlace place = lowering->builder.function->place;
    if (object->place.decl == place.decl) {
        place.anchor = object->place.offset;
        place.span.start = place.anchor;
        place.span.end = place.anchor + (uint32_t)(object->name ? strlen(object->name) : 0);
    }
    Type *type = lower_type(lowering, object->type);
    IrVariable *variable = ir_variable(&lowering->builder, storage, object->name, type, place);
    variable->object = object;
    map_put(&lowering->variables, object, variable);
    return variable;
}

void declare_signature_part(Lowering *lowering, IrStorage storage, Objects objects) {
    const IrFunction *function = lowering->builder.function;
    for (uint32_t i = 0; i < objects.count; i++) {
        unsigned index = storage == IR_PARAM ? function->params.count : function->results.count;
        IrVariable *variable = declare_variable(lowering, storage, objects.items[i]);
        if (!variable->name || !strcmp(variable->name, "_")) {
            char name[16];
            snprintf(name, sizeof name, "~%c%u", storage == IR_PARAM ? 'p' : 'r', index);
            variable->name = name_of(name);
        }
    }
}

void enter_literal(Lowering *lowering, const Ir *closure) {
    lowering->builder.function = closure->function;
}

void leave_literal(Lowering *lowering) {
    IrFunction *literal = lowering->builder.function;
    bool is_written = literal->kind == IR_LITERAL || literal->kind == IR_RANGE_BODY;
    if (lowering->dictionary && is_written)
        ir_capture(&lowering->builder, lowering->dictionary, lowering->dictionary->place);
    lowering->builder.function = literal->parent;
}

static void lower_body(Lowering *lowering, const Type *signature, const Ast *body) {
    SourceFunction *outer = lowering->source;
    IrFunction *function = lowering->builder.function;
    SourceFunction source = {.function = function, .signature = signature, .body = body};
    lowering->source = &source;
    name_results_for_range(lowering);
    lower_statements(lowering, body->list, &function->body);
    lowering->source = outer;
}

Ir *lower_func_literal(Lowering *lowering, const Ast *node) {
    Type *signature = written_type(lowering, node);
    Ir *closure = ir_closure(&lowering->builder, IR_LITERAL, lower_type(lowering, signature),
                             place_of(lowering, node));
    enter_literal(lowering, closure);
    declare_signature_part(lowering, IR_PARAM, signature->func.params);
    declare_signature_part(lowering, IR_RESULT, signature->func.results);
    lower_body(lowering, signature, node->func_literal.body);
    leave_literal(lowering);
    return closure;
}

static Lowering start_lowering(Arena *arena, const CheckedDecl *checked, IrFunctionKind kind,
                               const Ast *node) {
    arena_expect(arena, (size_t)(node->span.end - node->span.start) * USUAL_SIZE);
    Lowering lowering = {
        .builder = {arena, arena_new(arena, IrFunction)},
        .checked = checked,
        .shaped_types = {.arena = arena},
        .variables = {.arena = arena},
    };
    lowering.builder.function->kind = kind;
    lowering.builder.function->place = place_of(&lowering, node);
    lowering.builder.function->has_body = true;
    return lowering;
}

IrFunction *lower_function(Arena *arena, const CheckedDecl *checked, const IrSymbol *symbol) {
    const Type *signature = object_type(symbol->function);
    const Ast *body = checked->root->func_decl.body;
    Lowering lowering = start_lowering(arena, checked, IR_DECLARED, checked->root);
    IrFunction *function = lowering.builder.function;
    function->symbol = symbol;
    function->pragmas = checked->decl->pragmas;
    function->has_body = body != NULL;
    lowering.type_params = signature->func.type_params;
    lowering.type_args = symbol->type_args;

    Object *receiver = signature->func.receiver;
    if (receiver)
        declare_signature_part(&lowering, IR_PARAM, (Objects){&receiver, 1, 1});
    if (symbol->kind == SYMBOL_SHAPED)
        lowering.dictionary = ir_variable(&lowering.builder, IR_PARAM, name_of(".dict"),
                                          dictionary_type(&lowering), function->place);
    declare_signature_part(&lowering, IR_PARAM, signature->func.params);
    declare_signature_part(&lowering, IR_RESULT, signature->func.results);

    if (symbol->kind == SYMBOL_INSTANCE)
        lower_instance_wrapper(&lowering, symbol);
    else if (body)
        lower_body(&lowering, signature, body);
    ir_number_literals(function, 0);
    protect_benchmarks(&lowering);
    return function;
}

Initializers initializers_of(Arena *arena, const Ast *declaration) {
    Initializers initializers = {0};
    for (uint32_t i = 0; declaration->kind == AST_VAR_DECL && i < declaration->list.count; i++) {
        const Ast *spec = declaration->list.items[i];
        if (spec->kind != AST_VALUE_SPEC)
            continue;
        uint32_t names = spec->value_spec.names.count;
        uint32_t values = spec->value_spec.values.count;
        for (uint32_t j = 0; j < values && j < names; j++) {
            uint32_t offset = spec->value_spec.names.items[j]->span.start;
            arena_push(arena, &initializers,
                       ((Initializer){i, j, values == 1 ? names : 1, offset}));
        }
    }
    return initializers;
}

IrFunction *lower_initializer(Arena *arena, const CheckedDecl *checked, Initializer initializer) {
    const Ast *spec = checked->root->list.items[initializer.spec];
    AstList names = {spec->value_spec.names.items + initializer.first_name, initializer.name_count};
    AstList value = {spec->value_spec.values.items + initializer.first_name, 1};
    Lowering lowering = start_lowering(arena, checked, IR_INITIALIZER, spec);
    IrFunction *function = lowering.builder.function;
    lower_assignment(&lowering, names, value, place_of(&lowering, names.items[0]), &function->body);
    ir_number_literals(function, 0);
    protect_benchmarks(&lowering);
    return function;
}
