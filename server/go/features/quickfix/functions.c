// Declares the function or method that a use needs, and the methods that an interface needs.
#include <ctype.h>

#include "go/features/quickfix/quickfix.h"
#include "go/load/workspace.h"
#include "go/types/algebra.h"

static const char *const BODY = " {\n\tpanic(\"not implemented\")\n}";

static bool has_variable(Objects variables, Name name) {
    for (uint32_t i = 0; i < variables.count; i++)
        if (variables.items[i]->name == name)
            return true;
    return false;
}

// `name` may be NULL. It gets a number if it is taken.
static void add_parameter(Arena *arena, Type *signature, const char *name, Type *type) {
    if (!name || token_of_word(text_of(name)) != TOKEN_NAME || universe_lookup(name_of(name)))
        name = usual_name(arena, type);
    Name unique = name_of(name);
    for (int number = 2; strcmp(name, "_") != 0 && has_variable(signature->func.params, unique);
         number++)
        unique = name_of(arena_printf(arena, "%s%d", name, number));
    arena_push(arena, &signature->func.params, object_new(arena, OBJECT_VAR, NULL, unique, type));
}

// "userID" for `&user.UserID`, and "url" for `URL`; NULL if the argument has no name.
static const char *argument_name(Arena *arena, const Ast *argument) {
    while (argument->kind == AST_UNARY || argument->kind == AST_PAREN)
        argument = argument->operand;
    if (argument->kind == AST_SELECTOR)
        argument = argument->pair.right;
    if (argument->kind != AST_NAME)
        return NULL;
    char *name = text_copy(arena, text_of(argument->name));
    for (char *next = name; isupper((uint8_t)*next) && (next == name || !islower((uint8_t)next[1]));
         next++)
        *next = (char)tolower((uint8_t)*next);
    return name;
}

static Type *signature_of_call(const Problem *problem, const Ancestry *call) {
    Arena *arena = problem->arena;
    Type *signature = type_new(arena, TYPE_FUNC);
    AstList arguments = call->node->apply.arguments;
    for (uint32_t i = 0; i < arguments.count; i++) {
        Type *type = problem_type_of(problem, arguments.items[i]);
        Objects values = type && type->kind == TYPE_TUPLE ? type->fields : (Objects){0};
        for (uint32_t j = 0; j < values.count; j++)
            add_parameter(arena, signature, values.items[j]->name,
                          type_for_declaration(values.items[j]->type));
        if (values.count == 0)
            add_parameter(arena, signature, argument_name(arena, arguments.items[i]),
                          type_for_declaration(type));
    }
    if (call->node->has_dots && signature->func.params.count > 0) {
        Object *rest = array_last(&signature->func.params);
        Type *slice = type_underlying(rest->type);
        rest->type = slice->kind == TYPE_SLICE ? slice : type_slice(arena, type_any());
        signature->func.is_variadic = true;
    }
    Types results = wanted_results(problem, call);
    for (uint32_t i = 0; i < results.count; i++)
        arena_push(arena, &signature->func.results,
                   object_new(arena, OBJECT_VAR, NULL, NULL, results.items[i]));
    return signature;
}

// A copy in which each parameter has a name, for the body to use.
static Type *signature_like(Arena *arena, const Type *model) {
    Type *signature = type_new(arena, TYPE_FUNC);
    for (uint32_t i = 0; i < model->func.params.count; i++)
        add_parameter(arena, signature, model->func.params.items[i]->name,
                      model->func.params.items[i]->type);
    signature->func.results = model->func.results;
    signature->func.is_variadic = model->func.is_variadic;
    return signature;
}

// NULL unless the name is called, or stands where a function is wanted.
static Type *signature_of_use(const Problem *problem) {
    const Ancestry *use = name_with_operand(problem->at);
    const Ast *call = name_call(problem->at);
    if (call) {
        while (use->node != call)
            use = use->parent;
        return signature_of_call(problem, use);
    }
    const Ast *parent = use->parent->node;
    bool is_assigned = parent->kind == AST_ASSIGN && use->node->span.start < parent->anchor;
    Type *wanted = is_assigned ? NULL : wanted_type(problem, use);
    const Type *model = wanted ? type_underlying(wanted) : NULL;
    return model && model->kind == TYPE_FUNC ? signature_like(problem->arena, model) : NULL;
}

static const char *spell_signature(Remedy *remedy, Type *signature) {
    return speller_type(&remedy->speller, signature) + strlen("func");
}

static bool is_same_type(void *context, Type *part) {
    return part == context;
}

// The caller's type parameters that the signature has in it, or that the constraints of those do.
static Types borrowed_type_params(const Problem *problem, Type *signature) {
    Object *caller = problem->checked->function;
    const Type *own = caller ? object_type(caller) : NULL;
    Types all = own && own->kind == TYPE_FUNC ? own->func.type_params : (Types){0};
    Types used = {0};
    for (uint32_t i = 0; i < all.count; i++) {
        bool is_used = type_contains(signature, is_same_type, all.items[i]);
        for (uint32_t j = 0; j < used.count; j++)
            is_used |= type_contains(used.items[j]->param.constraint, is_same_type, all.items[i]);
        if (is_used)
            arena_push(problem->arena, &used, all.items[i]);
    }
    return used;
}

// The file that gets a new member of another package; NULL if that is not the user's to edit.
static GoFile *file_of_qualifier(const Problem *problem, const Ast *qualifier) {
    const Object *import = fact_of(problem->checked, qualifier)->object;
    const Package *package = import && import->kind == OBJECT_PACKAGE ? import->imported : NULL;
    if (!package || !package_is_editable(package) || package->files.count == 0)
        return NULL;
    Name namesake =
        name_of(arena_printf(problem->arena, "%s/%s.go", package->directory, package->name));
    for (uint32_t i = 0; i < package->files.count; i++)
        if (package->files.items[i]->path == namesake)
            return package->files.items[i];
    return package->files.items[0];
}

void fix_undeclared_function(const Problem *problem) {
    const Ast *name = problem->at->node;
    Type *signature = name->kind == AST_NAME ? signature_of_use(problem) : NULL;
    if (!signature)
        return;
    const Ast *use = name_with_operand(problem->at)->node;
    GoFile *file = use == name ? problem->file : file_of_qualifier(problem, use->pair.left);
    if (!file || file->decls.count == 0)
        return;
    signature->func.type_params = borrowed_type_params(problem, signature);
    Remedy *remedy = remedy_new(problem, file);
    remedy_add_declaration(remedy, use == name ? problem->checked->decl : array_last(&file->decls),
                           arena_printf(problem->arena, "func %s%s%s", name->name,
                                        spell_signature(remedy, signature), BODY));
    remedy_offer(problem,
                 arena_printf(problem->arena, "Declare function %.*s",
                              TEXT_FORMAT(go_decl_text(problem->checked->decl, use->span))),
                 remedy, NULL);
}

// How new methods of a type are written, and where.
typedef struct Owner {
    Type *type; // named; NULL if it can get no methods
    const char *receiver;
    bool has_pointer;
    const GoDecl *after;
} Owner;

// Follows the methods that the type has. `value` is what needs the new ones.
static Owner owner_of(const Problem *problem, Type *value, bool is_addressable) {
    bool is_pointer = value && value->kind == TYPE_POINTER;
    Type *type = is_pointer ? value->element : value;
    const Object *name = type && type->kind == TYPE_NAMED ? type->named.object : NULL;
    if (!name || !name->is_global || !name->place.decl || !package_is_editable(name->package) ||
        type_is_interface(type))
        return (Owner){0};
    Owner owner = {type, usual_name(problem->arena, type), .after = name->place.decl};
    Objects methods = type->named.origin->named.methods;
    bool uses_pointers = methods.count == 0 && is_pointer;
    for (uint32_t i = 0; i < methods.count; i++) {
        const Type *signature = object_type(methods.items[i]);
        const Object *receiver = signature->kind == TYPE_FUNC ? signature->func.receiver : NULL;
        const GoDecl *decl = methods.items[i]->place.decl;
        if (receiver && receiver->name && receiver->name != name_of("_"))
            owner.receiver = receiver->name;
        uses_pointers |= receiver && method_has_pointer_receiver(methods.items[i]);
        if (decl->file == owner.after->file && decl->span.start > owner.after->span.start)
            owner.after = decl;
    }
    owner.has_pointer = uses_pointers && (is_pointer || is_addressable);
    return owner;
}

// Where the type's arguments are type parameters, the method must call them by the type's names.
static Type *in_terms_of_owner(Arena *arena, const Owner *owner, Type *signature) {
    Types args = type_arguments(owner->type);
    Types from = {0};
    Types to = {0};
    for (uint32_t i = 0; i < args.count; i++) {
        if (args.items[i]->kind != TYPE_PARAM)
            continue;
        arena_push(arena, &from, args.items[i]);
        arena_push(arena, &to, owner->type->named.origin->named.type_params.items[i]);
    }
    return type_substitute(arena, signature, from, to);
}

static void add_method(Remedy *remedy, const Owner *owner, Name name, Type *signature) {
    Arena *arena = remedy->speller.arena;
    Name receiver = name_of(owner->receiver);
    Buffer out = {0};
    buffer_add(&out, "func (");
    if (!has_variable(signature->func.params, receiver) &&
        !has_variable(signature->func.results, receiver))
        buffer_printf(&out, "%s ", receiver);
    buffer_printf(&out, "%s%s", owner->has_pointer ? "*" : "", owner->type->named.object->name);
    Types params = owner->type->named.origin->named.type_params;
    for (uint32_t i = 0; i < params.count; i++)
        buffer_printf(&out, "%s%s%s", i > 0 ? ", " : "[", params.items[i]->param.object->name,
                      i + 1 == params.count ? "]" : "");
    buffer_printf(&out, ") %s%s%s", name,
                  spell_signature(remedy, in_terms_of_owner(arena, owner, signature)), BODY);
    remedy_add_declaration(remedy, owner->after, buffer_finish(&out, arena));
}

void fix_undeclared_method(const Problem *problem) {
    const Ast *name = problem->at->node;
    const Ast *use = name_with_operand(problem->at)->node;
    if (name->kind != AST_NAME || use == name)
        return;
    Owner owner = owner_of(problem, problem_type_of(problem, use->pair.left),
                           fact_of(problem->checked, use->pair.left)->mode == MODE_VARIABLE);
    Type *signature = owner.type ? signature_of_use(problem) : NULL;
    if (!signature)
        return;
    const Object *type = owner.type->named.object;
    const GoDecl *caller = problem->checked->decl;
    if (caller->receiver == type->name && caller->file->package == type->package)
        owner.after = caller;
    Remedy *remedy = remedy_new(problem, owner.after->file);
    add_method(remedy, &owner, name->name, signature);
    remedy_offer(problem,
                 arena_printf(problem->arena, "Declare method %s.%s", type->name, name->name),
                 remedy, NULL);
}

static int compare_places(const void *left, const void *right) {
    const Object *one = *(Object *const *)left;
    const Object *other = *(Object *const *)right;
    if (!one->place.decl || !other->place.decl)
        return (one->place.decl != NULL) - (other->place.decl != NULL);
    return location_order(object_location(one), object_location(other));
}

// In the interface's order. A method that is promoted with another type counts: it can be hidden.
static Objects missing_methods(Arena *arena, Type *value, Type *interface) {
    Objects missing = {0};
    Objects methods = type_set(interface)->methods;
    for (uint32_t i = 0; i < methods.count; i++) {
        Object *want = methods.items[i];
        Member have = type_lookup(arena, value, true, want->package, want->name);
        if (have.status != MEMBER_FOUND ||
            (have.path.count > have.object->is_field &&
             (have.object->is_field || !type_identical(have.object->type, want->type))))
            arena_push(arena, &missing, want);
    }
    array_sort(&missing, compare_places);
    return missing;
}

static void offer_methods(const Problem *problem, Type *value, Type *interface) {
    Arena *arena = problem->arena;
    Owner owner = owner_of(problem, value, false);
    if (!owner.type || !interface || !type_is_interface(interface))
        return;
    Objects missing = missing_methods(arena, value, interface);
    if (missing.count == 0)
        return;
    Remedy *remedy = remedy_new(problem, owner.after->file);
    for (uint32_t i = 0; i < missing.count; i++)
        add_method(remedy, &owner, missing.items[i]->name,
                   signature_like(arena, missing.items[i]->type));
    Buffer title = {0};
    type_format(&title, problem->file->package, "Declare the methods of %t that %s lacks",
                interface, owner.type->named.object->name);
    remedy_offer(problem, buffer_finish(&title, arena), remedy, NULL);
}

// Where a type argument is inferred, each argument may be what fails its parameter's constraint.
static void offer_for_arguments(const Problem *problem, const Ancestry *call) {
    AstList arguments = call->node->apply.arguments;
    for (uint32_t i = 0; i < arguments.count; i++) {
        Cursor cursor = problem_cursor(problem, &(Ancestry){arguments.items[i], call});
        const Type *param = cursor_expectation_of_node(&cursor).type;
        if (param && param->kind == TYPE_PARAM)
            offer_methods(problem, problem_type_of(problem, arguments.items[i]),
                          param->param.constraint);
    }
}

void fix_missing_methods(const Problem *problem) {
    const Ancestry *at = problem->at;
    const Ast *node = at->node;
    if (node->kind == AST_ASSERT && strstr(problem->error.message, "impossible")) {
        offer_methods(problem, problem_type_of(problem, node->pair.right),
                      problem_type_of(problem, node->pair.left));
        return;
    }
    Type *value = problem_type_of(problem, node);
    Cursor cursor = problem_cursor(problem, at);
    Expectation want = cursor_expectation_of_node(&cursor);
    Objects values = value && value->kind == TYPE_TUPLE ? value->fields : (Objects){0};
    for (uint32_t i = 0; i < values.count && i < want.results.count; i++)
        offer_methods(problem, values.items[i]->type, want.results.items[i]);
    Type *interfaces[] = {want.type, want.converted, want.asserted, want.constraint};
    for (size_t i = 0; i < COUNT_OF(interfaces); i++)
        offer_methods(problem, value, interfaces[i]);
    while (at && at->node->kind != AST_CALL)
        at = at->parent;
    if (at && strstr(problem->error.message, "does not satisfy"))
        offer_for_arguments(problem, at);
}
