// Checking one top-level declaration.
#include <string.h>

#include "go/types/checker/checker.h"
#include "go/types/loans.h"

static void check_entry_point(Checker *c, const Ast *root, const Type *signature) {
    const Ast *name = root->func_decl.name;
    bool is_main = strcmp(name->name, "main") == 0 && c->package->name == name->name;
    if (!is_main && strcmp(name->name, "init") != 0)
        return;
    if (signature->func.type_params.count > 0)
        check_error(c, root->func_decl.type_params.items[0], "func %s must have no type parameters",
                    name->name);
    if (signature->func.params.count > 0 || signature->func.results.count > 0)
        check_error(c, name, "func %s must have no arguments and no return values", name->name);
}

static void check_method_name(Checker *c, const Ast *name, const Object *method) {
    Type *base = decl_receiver_base(c->decl);
    if (!base || !method || ast_is_blank(name))
        return;
    Objects methods = base->named.methods;
    for (uint32_t i = 0; i < methods.count; i++)
        if (methods.items[i]->name == name->name && methods.items[i] != method)
            check_error(c, name, "method %s.%s already declared", base->named.object->name,
                        name->name);
    const Type *underlying = type_underlying(base);
    for (uint32_t i = 0; underlying->kind == TYPE_STRUCT && i < underlying->fields.count; i++)
        if (underlying->fields.items[i]->name == name->name)
            check_error(c, name, "field and method with the same name %s", name->name);
}

// Whether something else provides the body of any other is a matter of directives.
static void check_missing_body(Checker *c, const Ast *root, const Type *signature) {
    const Ast *name = root->func_decl.name;
    if (root->func_decl.type_params.count > 0)
        check_error(c, name, "generic function is missing function body");
    else if (!signature->func.receiver && strcmp(name->name, "init") == 0)
        check_error(c, name, "func init must have a body");
}

static void check_function(Checker *c, const Ast *root) {
    const Ast *name = root->func_decl.name;
    Object *function = c->body->checked.function;
    check_open_scope(c);
    Type *signature = check_func_decl_signature(c, root);
    c->type_params = signature->func.type_params;
    if (name->kind == AST_NAME) {
        if (function)
            check_record_definition(c, name, function);
        if (root->func_decl.receiver)
            check_method_name(c, name, function);
        else
            check_entry_point(c, root, signature);
        if (!root->func_decl.body)
            check_missing_body(c, root, signature);
        else
            check_argument_size(c, name, signature);
    }
    c->mentions = c->body->mentions;
    check_function_body(c, signature, root->func_decl.body);
    check_close_scope(c);
    if (!function || function->is_broken)
        check_doubt(c, "its declaration %s",
                    function && function->needs_cgo ? "needs cgo" : "has an error");
}

static void check_imports(Checker *c, const Ast *root) {
    Imports *imports = file_imports(c->decl->file);
    for (uint32_t i = 0; i < root->list.count; i++) {
        const Ast *spec = root->list.items[i];
        for (uint32_t j = 0; j < imports->count && spec->kind == AST_IMPORT_SPEC; j++) {
            Import *import = &imports->items[j];
            if (import->object.place.decl != c->decl || import->span.end != spec->span.end)
                continue;
            import_load(import);
            c->facts[spec->pair.right->id].object = &import->object;
            if (spec->pair.left)
                check_record_definition(c, spec->pair.left, &import->object);
        }
    }
}

static void check_root(Checker *c, const Ast *root) {
    if (root->kind == AST_FUNC_DECL)
        check_function(c, root);
    else if (root->kind == AST_IMPORT_DECL)
        check_imports(c, root);
    else if (root->kind != AST_BAD)
        check_declaration(c, root);
    check_unused_variables(c);
}

static bool is_on_line_of_any(const GoDecl *decl, uint32_t offset, GoErrors errors) {
    const Lines *lines = go_file_lines(decl->file);
    uint32_t line = lines_position(lines, decl->span.start + offset, ENCODING_UTF8).line;
    for (uint32_t i = 0; i < errors.count; i++)
        if (lines_position(lines, decl->span.start + errors.items[i].span.start, ENCODING_UTF8)
                .line == line)
            return true;
    return false;
}

// One mistake gives one error, so a line that has a syntax error gets no other.
static void drop_errors_beside(CheckedDecl *checked, GoErrors syntax_errors) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < checked->errors.count; i++)
        if (!is_on_line_of_any(checked->decl, checked->errors.items[i].span.start, syntax_errors))
            checked->errors.items[kept++] = checked->errors.items[i];
    checked->errors.count = kept;
}

const CheckedDecl *check_decl(GoDecl *decl) {
    if (decl->checked)
        return decl->checked;
    loans_note(decl);
    const GoTree *tree = go_decl_tree(decl);
    Objects objects = decl_objects(decl);
    Body *body = memory_allocate(sizeof *body);
    body->checked = (CheckedDecl){
        .decl = decl,
        .root = tree->root,
        .function = decl->kind == DECL_FUNC && objects.count > 0 ? objects.items[0] : NULL,
        .facts = arena_new_array(&body->arena, Fact, tree->node_count),
        .doubt = tree->errors.count > 0 ? "it has a syntax error" : NULL,
    };
    body->has_syntax_error = tree->errors.count > 0;
    body->mentions = arena_new_array(&body->arena, Objects, objects.count + 1);

    Checker c;
    checker_start(&c, decl, &body->arena);
    c.body = body;
    c.facts = body->checked.facts;
    for (uint32_t i = 0; i < objects.count; i++) {
        object_type(objects.items[i]);
        check_adopt_members(&c, declared_of(objects.items[i]));
    }
    type_set_viewer(c.package);
    check_root(&c, tree->root);
    checker_finish(&c);

    // What recovery made of broken text is not what the author meant.
    if (tree->is_garbled)
        body->checked.errors.count = 0;
    else if (body->has_syntax_error)
        drop_errors_beside(&body->checked, tree->errors);
    body->counted_size = decl->kind == DECL_FUNC ? body->arena.size + tree->arena.size : 0;
    generation_of(c.package)->bodies_size += body->counted_size;
    decl->checked = &body->checked;
    decl->was_checked = true;
    return decl->checked;
}
