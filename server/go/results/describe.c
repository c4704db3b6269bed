#include "go/results/describe.h"

#include <string.h>

#include "base/os/path.h"
#include "go/load/workspace.h"
#include "go/results/doc_comment.h"
#include "go/syntax/comment.h"
#include "go/types/algebra.h"

Name object_receiver_name(const Object *object) {
    return object->kind == OBJECT_FUNC && object->is_global && object->place.decl
               ? object->place.decl->receiver
               : NULL;
}

static void print_function(Buffer *out, Object *function, const Package *viewer) {
    Type *signature = object_type(function);
    const Object *receiver = signature->kind == TYPE_FUNC ? signature->func.receiver : NULL;
    buffer_add(out, "func ");
    if (receiver && receiver->name)
        type_format(out, viewer, "(%s %t) ", receiver->name, receiver->type);
    else if (receiver)
        type_format(out, viewer, "(%t) ", receiver->type);
    buffer_add(out, function->name);
    signature_print(out, signature, viewer);
}

static void print_type_name(Buffer *out, Object *object, const Package *viewer) {
    Type *type = object_type(object);
    if (type->kind == TYPE_PARAM && !object->is_alias) {
        Type *constraint = type->param.constraint ? type->param.constraint : type_any();
        type_format(out, viewer, "type parameter %s %t", object->name, constraint);
        return;
    }
    buffer_printf(out, "type %s", object->name);
    if (type->kind == TYPE_NAMED && !object->is_alias) {
        Types params = type->named.origin->named.type_params;
        uint32_t first = type->named.implicit_count;
        if (params.count > first)
            type_params_print(out, (Types){params.items + first, params.count - first, 0}, viewer);
        type_format(out, viewer, " %t", type_underlying(type));
    } else if (object->is_alias && object->package) {
        if (object->alias_params)
            type_params_print(out, *object->alias_params, viewer);
        type_format(out, viewer, " = %t", type);
    }
}

const char *object_declaration(Arena *arena, Object *object, const Package *viewer) {
    Buffer out = {0};
    Name name = object->name ? object->name : "_";
    switch ((ObjectKind)object->kind) {
    case OBJECT_VAR:
    case OBJECT_NIL:
        type_format(&out, viewer, "%s %s %t", object->is_field ? "field" : "var", name,
                    object_type(object));
        break;
    case OBJECT_CONST:
        type_format(&out, viewer, "const %s %t", name, object_type(object));
        if (object->constant) {
            buffer_add(&out, " = ");
            constant_print(&out, object->constant);
        }
        break;
    case OBJECT_TYPE:
        print_type_name(&out, object, viewer);
        break;
    case OBJECT_FUNC:
        print_function(&out, object, viewer);
        break;
    case OBJECT_PACKAGE:
        buffer_printf(&out, "package %s", name);
        break;
    case OBJECT_LABEL:
        buffer_printf(&out, "label %s", name);
        break;
    case OBJECT_BUILTIN:
        buffer_printf(&out, "func %s", name);
        break;
    }
    return buffer_finish(&out, arena);
}

static Place find_declared(const GoFile *file, Name name) {
    for (uint32_t i = 0; file && i < file->decls.count; i++) {
        GoDecl *decl = file->decls.items[i];
        for (uint32_t j = 0; j < decl->names.count; j++)
            if (decl->names.items[j].name == name)
                return (Place){decl, decl->names.items[j].offset};
    }
    return (Place){0};
}

Place object_shown_place(const Object *object, GoFile *from) {
    Workspace *workspace = from->package->workspace;
    if (object->place.decl || !workspace_goroot(workspace))
        return object->place;
    const char *path =
        unsafe_lookup(object->name) == object ? "src/unsafe/unsafe.go" : "src/builtin/builtin.go";
    GoFile *file = workspace_file(workspace, path_join(workspace_goroot(workspace), path));
    if (object->kind != OBJECT_FUNC)
        return find_declared(file, object->name);
    // The only predeclared method is that of `error`.
    Place place = find_declared(file, name_of("error"));
    if (place.decl) {
        Text text = text_slice(file->text, place.decl->span.start, place.decl->span.end);
        const char *method = text_find(text, text_of(object->name));
        place.offset = method ? (uint32_t)(method - text.data) : place.offset;
    }
    return place;
}

const char *package_documentation(Arena *arena, Package *package) {
    const char *longest = NULL;
    for (uint32_t i = 0; i < package->files.count; i++) {
        const char *text = doc_comment_markdown(arena, go_package_comment(package->files.items[i]));
        if (text && (!longest || strlen(text) > strlen(longest)))
            longest = text;
    }
    return longest;
}

const char *object_documentation(Arena *arena, Object *object, GoFile *from) {
    if (object->kind == OBJECT_PACKAGE)
        return object->imported ? package_documentation(arena, object->imported) : NULL;
    Place place = object_shown_place(object, from);
    // The comments around a parameter or a local variable are seldom about it.
    bool is_local = object->place.decl && !object->is_global && !object->is_field &&
                    (object->kind == OBJECT_VAR || object->kind == OBJECT_LABEL ||
                     (object->type && object->type->kind == TYPE_PARAM));
    if (!place.decl || is_local)
        return NULL;
    return doc_comment_markdown(arena, go_doc_comment(place.decl, place.offset));
}
