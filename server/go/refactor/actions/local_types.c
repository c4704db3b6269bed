#include "go/refactor/actions/local_types.h"

#include "go/refactor/certain.h"
#include "go/refactor/left_out.h"
#include "go/search/uses.h"

// By a declaration or an import of any of its files.
static bool is_declared_in_package(Package *package, Name name) {
    GoFiles files = {0};
    package_all_files(package_home(package), true, &files);
    bool is_declared = left_out_files_mention(package, name);
    for (uint32_t i = 0; i < files.count; i++) {
        const GoFile *file = files.items[i];
        is_declared |= package_lookup(file->package, name, file) != NULL;
        for (uint32_t j = 0; j < file->imports.count; j++) {
            const GoImport *import = &file->imports.items[j];
            is_declared |=
                name == (import->alias ? import->alias : import_path_guess_name(import->path));
        }
    }
    array_free(&files);
    return is_declared;
}

// In a generic function each instance has a type of its own.
static bool can_stand_outside(const Draft *draft, const Local *type) {
    Name name = type->object->name;
    const Local *namesakes = map_get(&draft->locals->by_name, name);
    const Type *signature = locals_signature(draft->locals, draft->body->function);
    return !namesakes->namesake && !universe_lookup(name) &&
           !(signature && signature->func.type_params.count) &&
           !is_declared_in_package(draft->file->package, name);
}

void lifting_add(Lifting *lifting, const Local *type) {
    const Locals *locals = lifting->draft->locals;
    const Ast *spec = locals_parent(locals, type->name);
    for (uint32_t i = 0; i < lifting->specs.count; i++)
        if (lifting->specs.items[i] == spec)
            return;
    if (spec->kind != AST_TYPE_SPEC || !can_stand_outside(lifting->draft, type)) {
        lifting->stuck = type->object->name;
        return;
    }
    arena_push(locals->body.arena, &lifting->specs, spec);
    Nodes nodes = locals_nodes_in(locals, spec->span);
    for (uint32_t i = 0; i < nodes.count; i++) {
        const Local *used = local_of(locals, nodes.items[i]);
        if (used && !span_covers(spec->span, used->name->span))
            lifting_add(lifting, used);
    }
}

static bool add_part(void *context, Type *part) {
    Lifting *lifting = context;
    const Local *type = part->kind == TYPE_NAMED
                            ? map_get(&lifting->draft->locals->by_object, part->named.object)
                            : NULL;
    if (type)
        lifting_add(lifting, type);
    return false;
}

void lifting_add_parts(Lifting *lifting, Type *type) {
    type_contains(type, add_part, lifting);
}

const char *lifting_cut(const Lifting *lifting, TextEdits *edits) {
    const Draft *draft = lifting->draft;
    Buffer out = {0};
    for (uint32_t i = 0; i < lifting->specs.count; i++) {
        const Ast *spec = lifting->specs.items[i];
        const Ast *group = body_parent(draft->body, spec);
        if (group->span.end != spec->span.end) {
            buffer_printf(&out, "\n\ntype %s", text_of_node(draft->body, spec));
            body_remove(draft->body, edits, spec);
            continue;
        }
        Ast with_comments = {
            .span = {body_start_with_comments(draft->body, group), group->span.end}};
        buffer_printf(&out, "\n\n%s", draft_text(draft, with_comments.span));
        body_remove(draft->body, edits, &with_comments);
    }
    return buffer_finish(&out, draft->arena);
}
