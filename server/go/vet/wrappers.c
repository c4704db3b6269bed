#include "go/vet/wrappers.h"

enum {
    FIRST_WITH_PRINTING_INTERFACES = 26 // the N of go1.N
};

// The answer for one callee.
typedef struct Known {
    Printer printer;
    uint64_t revision; // in a VetMemory, that it was found for
} Known;

// The last parameter, if that is `...any`.
static Object *operands_of(const Type *signature) {
    if (signature->kind != TYPE_FUNC || !signature->func.is_variadic)
        return NULL;
    Object *last = array_last(&signature->func.params);
    const Type *element = last->type->kind == TYPE_SLICE ? last->type->element : NULL;
    bool is_any = element && element->kind == TYPE_INTERFACE &&
                  element->interface.methods.count == 0 && element->interface.embedded.count == 0;
    return is_any ? last : NULL;
}

// The two parameters that a wrapper hands on.
typedef struct Parameters {
    const Object *format; // or NULL
    const Object *operands;
} Parameters;

static Parameters parameters_of(const Pass *pass, const Ast *function) {
    Type *signature = function->kind == AST_FUNC_DECL ? object_type(pass->checked->function)
                                                      : vet_type(pass, function);
    Parameters parameters = {.operands = operands_of(signature)};
    Objects all = parameters.operands ? signature->func.params : (Objects){0};
    if (all.count >= 2 && all.items[all.count - 2]->type->kind == TYPE_STRING)
        parameters.format = all.items[all.count - 2];
    return parameters;
}

// By place, as a function's body has parameters apart from those of its declared signature.
static bool names(const Pass *pass, const Ast *node, const Object *parameter) {
    const Object *object = vet_object(pass, node);
    return object && parameter && object->place.decl == parameter->place.decl &&
           object->place.offset == parameter->place.offset;
}

static bool may_change(const Pass *pass, const Ast *node, Parameters own) {
    AstList changed = node->kind == AST_ASSIGN     ? node->assign.left
                      : vet_is_unary(node, OP_AND) ? (AstList){(Ast **)&node->operand, 1}
                                                   : (AstList){0};
    for (uint32_t i = 0; i < changed.count; i++)
        if (names(pass, changed.items[i], own.format) ||
            names(pass, changed.items[i], own.operands))
            return true;
    return false;
}

// What a call prints like, if it is given the parameters as they are.
static Printer forwarded_to(const Pass *pass, const Ast *node, Parameters own) {
    AstList arguments = node->kind == AST_CALL ? node->apply.arguments : (AstList){0};
    if (arguments.count == 0 || !names(pass, arguments.items[arguments.count - 1], own.operands))
        return PRINTER_NONE;
    Printer printer = printer_of(pass->run, vet_callee(pass, node));
    bool has_format =
        arguments.count >= 2 && names(pass, arguments.items[arguments.count - 2], own.format);
    return printer == PRINTER_PLAIN || has_format ? printer : PRINTER_NONE;
}

// Where two calls disagree. One that can wrap errors counts in any case.
static Printer merge(const Pass *pass, Printer earlier, Printer later) {
    if (earlier == PRINTER_NONE || later == PRINTER_NONE || earlier == PRINTER_ERROR ||
        later == PRINTER_ERROR)
        return earlier > later ? earlier : later;
    return pass->run->rules->vet_goes_by_last_call ? later : earlier;
}

static Printer printer_of_body(const Pass *pass, const Ast *function) {
    Parameters own = parameters_of(pass, function);
    const Ast *body = own.operands ? vet_body(function) : NULL;
    Printer printer = PRINTER_NONE;
    for (const Ast *node = body; node && !may_change(pass, node, own);
         node = vet_next(pass, body, node))
        if (node->has_dots)
            printer = merge(pass, printer, forwarded_to(pass, node, own));
    return printer;
}

// The variable or field that a literal is assigned to, or NULL.
static Object *holder_of(const Pass *pass, const Ast *literal) {
    const Ast *target = vet_target_of(pass, literal);
    return target && target->kind != AST_INDEX ? vet_denoted(pass, target) : NULL;
}

void report_missing_dots(Pass *pass, const Ast *function) {
    Parameters own = parameters_of(pass, function);
    if (!own.operands || (function->kind == AST_FUNC_LITERAL &&
                          !(pass->run->rules->vet_follows_values && holder_of(pass, function))))
        return;
    const Ast *body = vet_body(function);
    for (const Ast *node = body; node && !may_change(pass, node, own);
         node = vet_next(pass, body, node)) {
        if (node->has_dots || forwarded_to(pass, node, own) == PRINTER_NONE)
            continue;
        const Type *callee = vet_type(pass, node->apply.operand);
        AstList arguments = node->apply.arguments;
        if (callee->kind != TYPE_FUNC || arguments.count > callee->func.params.count)
            continue;
        vet_report(pass, node->span, "without `...`, %s prints %s as one slice",
                   vet_spell_function(pass, vet_callee(pass, node)), own.operands->name);
        vet_offer(pass, "Pass the values one by one");
        vet_insert(pass, arguments.items[arguments.count - 1]->span.end, "...");
    }
}

// A search for what stands behind a variable or an interface's method.
typedef struct Search {
    Object *callee;
    Printer printer;
} Search;

static bool find_literals(Pass *pass, void *context) {
    Search *search = context;
    const Ast *root = pass->checked->root;
    for (const Ast *node = root; node; node = vet_next(pass, root, node))
        if (node->kind == AST_FUNC_LITERAL && holder_of(pass, node) == search->callee)
            search->printer = merge(pass, search->printer, printer_of_body(pass, node));
    return false;
}

static Type *parameter_for(const Pass *pass, const Ast *call, uint32_t index) {
    Type *callee = vet_type(pass, call->apply.operand);
    if (fact_of(pass->checked, call->apply.operand)->mode == MODE_TYPE)
        return callee;
    callee = type_underlying(callee);
    if (callee->kind != TYPE_FUNC || callee->func.params.count == 0)
        return NULL;
    Objects params = callee->func.params;
    if (callee->func.is_variadic && index + 1 >= params.count)
        return call->has_dots ? NULL : array_last(&params)->type->element;
    return index < params.count ? params.items[index]->type : NULL;
}

static Type *element_for(const Pass *pass, const Ast *literal, const Ast *element) {
    Type *type = type_underlying(vet_type(pass, literal));
    if (type->kind == TYPE_POINTER)
        type = type_underlying(type->element);
    if (type->kind != TYPE_STRUCT)
        return type->element;
    if (element->kind == AST_KEY_VALUE)
        return vet_type(pass, element->pair.left);
    int index = vet_index_in(literal->composite.elements, element);
    return index < 0 ? NULL : type->fields.items[index]->type;
}

static Type *result_for(const Pass *pass, const Ast *statement, const Ast *value) {
    const Ast *function = statement;
    while (function->kind != AST_FUNC_DECL && function->kind != AST_FUNC_LITERAL)
        function = vet_parent(pass, function);
    Objects results = (function->kind == AST_FUNC_DECL ? object_type(pass->checked->function)
                                                       : vet_type(pass, function))
                          ->func.results;
    return results.count == statement->list.count
               ? results.items[vet_index_in(statement->list, value)]->type
               : NULL;
}

// The type that a value is converted to where it stands, or NULL.
static Type *destination_of(const Pass *pass, const Ast *value) {
    const Ast *parent = vet_parent(pass, value);
    switch (parent->kind) {
    case AST_ASSIGN:
    case AST_VALUE_SPEC: {
        const Ast *target = vet_target_of(pass, value);
        return target ? vet_type(pass, target) : NULL;
    }
    case AST_CALL: {
        int index = vet_index_in(parent->apply.arguments, value);
        return index < 0 ? NULL : parameter_for(pass, parent, (uint32_t)index);
    }
    case AST_COMPOSITE:
        return element_for(pass, parent, value);
    case AST_KEY_VALUE:
        return value == parent->pair.right ? element_for(pass, vet_parent(pass, parent), parent)
                                           : NULL;
    case AST_RETURN:
        return result_for(pass, parent, value);
    case AST_SEND:
        return value == parent->pair.right
                   ? type_underlying(vet_type(pass, parent->pair.left))->element
                   : NULL;
    default:
        return NULL;
    }
}

static Object *method_like(Type *type, const Object *method) {
    Object *found = type_lookup(NULL, type, false, method->package, method->name).object;
    return found && found->kind == OBJECT_FUNC ? object_origin(found) : NULL;
}

static bool find_implementations(Pass *pass, void *context) {
    Search *search = context;
    const Ast *root = pass->checked->root;
    for (const Ast *node = root; (node = vet_next(pass, root, node));) {
        const Fact *fact = fact_of(pass->checked, node);
        if (fact->mode < MODE_CONSTANT || !fact->type || fact->type->kind < TYPE_POINTER)
            continue;
        Type *destination = destination_of(pass, node);
        if (destination && type_is_interface(destination) &&
            method_like(destination, search->callee) == search->callee)
            search->printer = merge(pass, search->printer,
                                    printer_of(pass->run, method_like(fact->type, search->callee)));
    }
    return false;
}

static Known *remembered(VetRun *run, const Object *callee) {
    VetMemory *memory = run->options->memory;
    const GoDecl *decl = callee->place.decl;
    Name key = name_of(arena_printf(&run->scratch, "%s %s %s %d", decl->file->path,
                                    decl->names.count > 0 ? decl->names.items[0].name : "",
                                    callee->name, callee->package == run->file->package));
    Known *known = map_get(&memory->searches, key);
    if (!known) {
        known = arena_new(&memory->arena, Known);
        known->revision = UINT64_MAX;
        map_put(&memory->searches, key, known);
    }
    return known;
}

// This checks the whole package, so an editor goes by the last answer until it has the time.
static Printer printer_of_interface(VetRun *run, Object *method) {
    Request *request = run->options->request;
    if (method->place.decl->file->language_version < FIRST_WITH_PRINTING_INTERFACES)
        return PRINTER_NONE;
    // The key tells two methods of one name apart only if they are in different declarations.
    bool is_alone = method->place.decl->kind == DECL_TYPE && method->place.decl->names.count == 1;
    Known *known = is_alone ? remembered(run, method) : &(Known){.revision = UINT64_MAX};
    if (known->revision == run->options->revision || (request && request_defer(request)))
        return known->printer;
    Search search = {.callee = method};
    vet_search_package(run, method->package, "", find_implementations, &search);
    if (!request || !request_stopped(request))
        *known = (Known){search.printer, run->options->revision};
    return search.printer;
}

static Printer printer_of_variable(VetRun *run, Object *variable) {
    Search search = {.callee = variable};
    if (variable->is_global || variable->is_field) {
        vet_search_package(run, variable->package, variable->name, find_literals, &search);
        // What a package assigns to another's variable counts in that package alone.
        if (variable->package != run->file->package)
            vet_search_package(run, run->file->package, variable->name, find_literals, &search);
    } else {
        Pass pass = vet_open(run, variable->place.decl);
        find_literals(&pass, &search);
        vet_close(&pass);
    }
    return search.printer;
}

static Printer printer_of_function(VetRun *run, GoDecl *decl) {
    if (check_decl(decl)->doubt)
        return PRINTER_NONE;
    Pass pass = vet_open(run, decl);
    Printer printer = printer_of_body(&pass, pass.checked->root);
    vet_close(&pass);
    return printer;
}

// Those that the others end in, and some that would show it only after a long way.
static Printer printer_in_library(const VetRun *run, const Object *callee) {
    const char *logs = "Print Printf Println Fatal Fatalf Fatalln Panic Panicf Panicln";
    const char *tests = "Error Errorf Fatal Fatalf Log Logf Skip Skipf";
    if (vet_is_function(callee, "fmt", NULL, "Errorf"))
        return PRINTER_ERROR;
    bool is_of_tb = run->rules->vet_follows_values && !callee->is_global &&
                    strcmp(callee->package->path, "testing") == 0;
    if (vet_is_function(callee, "fmt", NULL,
                        "Print Printf Println Sprint Sprintf Sprintln Fprint Fprintf Fprintln "
                        "Append Appendf Appendln") ||
        vet_is_function(callee, "log", NULL, logs) ||
        vet_is_function(callee, "log", "Logger", logs) ||
        vet_is_function(callee, "runtime/trace", NULL, "Logf") ||
        vet_is_function(callee, "testing", "common", tests) ||
        (is_of_tb && vet_is_listed(tests, callee->name)))
        return text_ends_with(text_of(callee->name), "f") ? PRINTER_FORMAT : PRINTER_PLAIN;
    return PRINTER_NONE;
}

static Printer find_printer(VetRun *run, Object *callee) {
    if (callee->kind == OBJECT_FUNC && callee->is_global)
        return printer_of_function(run, callee->place.decl);
    if (!run->rules->vet_follows_values)
        return PRINTER_NONE;
    return callee->kind == OBJECT_VAR ? printer_of_variable(run, callee)
                                      : printer_of_interface(run, callee);
}

Printer printer_of(VetRun *run, Object *callee) {
    if (!callee || !callee->place.decl || !operands_of(type_underlying(object_type(callee))))
        return PRINTER_NONE;
    Printer printer = printer_in_library(run, callee);
    if (printer != PRINTER_NONE)
        return printer;
    run->has_looked_outside = true;
    Known *known = map_get(&run->wrappers, callee);
    if (!known && run->depth < VET_DEPTH_LIMIT) {
        known = arena_new(&run->scratch, Known);
        map_put(&run->wrappers, callee, known);
        run->depth++;
        known->printer = find_printer(run, callee);
        run->depth--;
    }
    return known ? known->printer : PRINTER_NONE;
}

Printer printer_of_call(Pass *pass) {
    VetRun *run = pass->run;
    CheckedDecl *checked = (CheckedDecl *)pass->checked;
    bool had_looked_outside = run->has_looked_outside;
    run->has_looked_outside = false;
    Printer printer = printer_of(run, pass->callee);
    if (run->has_looked_outside && !checked->premise.callee) {
        checked->premise.callee = pass->callee;
        checked->premise.printer = (int)printer;
    }
    run->has_looked_outside &= pass->callee != checked->premise.callee;
    run->has_looked_outside |= had_looked_outside;
    return printer;
}

bool premise_holds(VetRun *run, const CheckedDecl *checked) {
    return (int)printer_of(run, checked->premise.callee) == checked->premise.printer;
}
