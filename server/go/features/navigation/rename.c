// Rename: which declarations get the new name together, and the edits that give it to them.
#include <string.h>

#include "base/os/path.h"
#include "go/features/providers.h"
#include "go/load/inclusion.h"
#include "go/refactor/parameters.h"
#include "go/refactor/rename_comments.h"
#include "go/refactor/rename_package.h"
#include "go/search/mention.h"
#include "go/search/relatives.h"
#include "go/syntax/lexical.h"
#include "go/types/algebra.h"
#include "ide/edit.h"

static bool is_identifier(Arena *arena, Text text) {
    Lexer lexer = {.text = text};
    Token token = lexer_next(&lexer);
    return token.kind == TOKEN_NAME && token_text(text, token).size == text.size &&
           !encoding_error(text, 0).message && !lexical_error(arena, text, token).message;
}

// The toolchain finds these by their names.
static bool is_entry_point(const Object *object, Name name) {
    return object->is_global && !object_is_method(object) &&
           (name == name_of("init") || (name == name_of("main") && object->package->name == name));
}

static bool is_linked_by_name(const Object *object) {
    static const char *const directives[] = {"//go:linkname ", "//export "};
    Text source = object->place.decl->file->text;
    size_t offset = object->is_global ? word_find(source, object->name, 0) : source.size;
    for (; offset < source.size; offset = word_find(source, object->name, offset + 1))
        for (size_t i = 0; i < COUNT_OF(directives); i++)
            if (text_ends_with(text_slice(source, 0, offset), directives[i]))
                return true;
    return false;
}

// Only these may be blank, or become so: the trial finds any use.
static bool is_local_variable(const Object *object) {
    return object->kind == OBJECT_VAR && !object->is_global && !object->is_field;
}

// Why no new name will do, or NULL.
static const char *obstacle_to(const Object *object) {
    const GoDecl *decl = object->place.decl;
    if (!decl)
        return "it is built into the language";
    if ((object->name == name_of("_") && !is_local_variable(object)) ||
        object->name == name_of("."))
        return "it declares no name";
    if (!package_is_editable(decl->file->package))
        return "it is declared outside the workspace";
    bool is_fragment =
        workspace_exclusion(decl->file) && decl->file->package_name != name_of("main");
    if ((is_fragment || package_is_foreign(decl->file->package)) &&
        (object->is_global || object->is_field || object_is_method(object)))
        return "this build leaves its file out, so its other uses cannot be found";
    if (is_entry_point(object, object->name))
        return "the toolchain finds it by that name";
    if (object->is_global && decl->kind == DECL_FUNC && !decl->body_start)
        return "its body is not written in Go";
    return is_linked_by_name(object) ? "a directive links it by that name" : NULL;
}

static bool is_renamable(Request *request, const char *name, const char *obstacle) {
    if (obstacle)
        request_fail(request, "cannot rename %s: %s", name, obstacle);
    return !obstacle;
}

// An embedded field is named by its type, so that is what gets renamed.
static GoMention find_subject(Request *request, GoFile *file, uint32_t offset) {
    GoMention subject = denotation_at(request->arena, file, offset);
    Occurrence type = {0};
    if (subject.object && subject.object->is_embedded)
        subject.object = occurrence_at_location(request->arena, file->package->workspace,
                                                object_location(subject.object), &type)
                             ? type.object
                             : NULL;
    if (subject.object && !is_renamable(request, subject.object->name, obstacle_to(subject.object)))
        subject.object = NULL;
    return subject;
}

// The function whose keyword is at the offset, if its parameters may be rearranged; else NULL.
static GoDecl *signature_at(Request *request, GoFile *file, uint32_t offset) {
    GoDecl *decl = file ? go_file_decl_at(file, offset) : NULL;
    if (!decl || decl->kind != DECL_FUNC || offset > decl->span.start + strlen("func"))
        return NULL;
    const Object *function = check_decl(decl)->function;
    if (!function || !function->name)
        return NULL;
    const char *obstacle =
        go_decl_tree(decl)->errors.count ? "it has a syntax error" : obstacle_to(function);
    return is_renamable(request, function->name, obstacle) ? decl : NULL;
}

static void prepare_rename(Request *request, uint32_t offset, RenameTarget *result) {
    GoFile *file = go_request_file(request);
    GoDecl *function = signature_at(request, file, offset);
    GoMention subject = find_subject(request, file, offset);
    if (function)
        *result = (RenameTarget){go_file_span(function, (Span){0, strlen("func")}),
                                 parameters_template(request->arena, function)};
    else if (subject.object)
        *result = (RenameTarget){subject.span, subject.object->name};
    else if (package_clause_at(file, offset) &&
             is_renamable(request, file->package_name, package_rename_obstacle(file)))
        result->span = file->package_name_span;
}

// The method of an interface takes the workspace's implementations with it.
static bool add_implementations(Request *request, Object *object, UseQuery *query) {
    Workspace *workspace = session_file(go_session(request), query->origin)->package->workspace;
    Type *owner = object_is_method(object) ? member_owner(request->arena, object) : NULL;
    Occurrence subject = {0};
    Locations methods = {0};
    if (owner && type_is_interface(owner) &&
        occurrence_at_location(request->arena, workspace, object_location(object), &subject) &&
        !relatives_find(request, &subject, RELATIVES_IMPLEMENTING, &methods))
        return false;
    for (uint32_t i = 0; i < methods.count; i++) {
        const GoFile *file = workspace_file(workspace, methods.items[i].path);
        if (file && package_is_editable(file->package))
            arena_push(request->arena, &query->targets, methods.items[i]);
    }
    return true;
}

// A type takes the fields that embed it with it.
static bool find_all_uses(Request *request, Renaming *renaming) {
    UseQuery *query = &renaming->query;
    if (!uses_find(request, go_session(request), query, &renaming->uses))
        return false;
    Locations fields = renaming->uses.embedded;
    if (fields.count == 0)
        return true;
    for (uint32_t i = 0; i < fields.count; i++)
        arena_push(request->arena, &query->targets, fields.items[i]);
    query->is_member = true;
    renaming->uses = (Uses){0};
    return uses_find(request, go_session(request), query, &renaming->uses);
}

static void edit_declaration(Request *request, Renaming *renaming, Location target) {
    const GoFile *file = session_file(go_session(request), target.path);
    if (file && import_path_at(file, target.span.start)) {
        workspace_edit_add(request->arena, &renaming->edit, target.path,
                           (Span){target.span.start, target.span.start},
                           arena_printf(request->arena, "%s ", renaming->new_name));
        return;
    }
    workspace_edit_add(request->arena, &renaming->edit, target.path, target.span,
                       renaming->new_name);
    if (file)
        rename_in_doc_comment(request->arena, renaming, file, target.span);
}

static int compare_edits(const void *left, const void *right) {
    uint32_t one = ((const TextEdit *)left)->span.start;
    uint32_t other = ((const TextEdit *)right)->span.start;
    return (one > other) - (one < other);
}

// An embedded field is both a declaration and a use.
static void drop_repeats(TextEdits *edits) {
    array_sort(edits, compare_edits);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < edits->count; i++)
        if (kept == 0 || edits->items[kept - 1].span.start != edits->items[i].span.start)
            edits->items[kept++] = edits->items[i];
    edits->count = kept;
}

static void make_edits(Request *request, Renaming *renaming) {
    for (uint32_t i = 0; i < renaming->query.targets.count; i++)
        edit_declaration(request, renaming, renaming->query.targets.items[i]);
    for (uint32_t i = 0; i < renaming->uses.all.count; i++) {
        Location use = renaming->uses.all.items[i];
        workspace_edit_add(request->arena, &renaming->edit, use.path, use.span, renaming->new_name);
    }
    rename_in_doc_links(request, renaming);
    for (uint32_t i = 0; i < renaming->edit.count; i++)
        drop_repeats(&renaming->edit.items[i].edits);
}

// Files for other targets or tags cannot be checked, and so are not edited.
static void warn_of_excluded_files(Request *request, const UseQuery *query) {
    Session *session = go_session(request);
    const GoFile *home = session_file(session, query->targets.items[0].path);
    Host *host = ((GoState *)request->state)->host;
    Strings names = {0};
    if (!home || query->reach < REACH_PACKAGE)
        return;
    Name directory = path_directory(home->path);
    overlays_list(session_overlays(session), request->arena, directory, &names);
    Buffer files = {0};
    for (uint32_t i = 0; i < names.count; i++) {
        Buffer text = {0};
        if (text_ends_with(text_of(names.items[i]), ".go") &&
            overlays_read(session_overlays(session), path_join(directory, names.items[i]), &text) &&
            word_find(buffer_text(&text), query->name, 0) < text.size &&
            !package_admits_file(home->package, names.items[i], buffer_text(&text)))
            buffer_printf(&files, "%s%s", files.size ? ", " : "", names.items[i]);
        buffer_free(&text);
    }
    if (files.size)
        host->tell(host, SEVERITY_WARNING,
                   arena_printf(request->arena,
                                "%s was not renamed in files that this build leaves out: %s",
                                query->name, files.data));
    buffer_free(&files);
}

static bool accepts_name(Request *request, Name old, const char *name, bool may_be_blank) {
    if (!is_identifier(request->arena, text_of(name)) || (!may_be_blank && strcmp(name, "_") == 0))
        request_fail(request, "cannot rename %s: \"%s\" is not a name that can be referred to", old,
                     name);
    return !request->failure && name_of(name) != old;
}

typedef struct ReceiverSearch {
    Arena *arena;
    const CheckedDecl *checked;
    const Object *receiver;
    Name new_name;
    Spans spans;
    bool is_taken;
} ReceiverSearch;

static void visit_in_method(void *context, const Ancestry *name) {
    ReceiverSearch *search = context;
    const Object *object = fact_of(search->checked, name->node)->object;
    if (object == search->receiver)
        arena_push(search->arena, &search->spans,
                   go_file_span(search->checked->decl, name->node->span));
    else if (name->node->name == search->new_name && name_with_operand(name) == name)
        search->is_taken |= !object || !object->is_field;
}

// A method that has any other use for the name is left alone.
static void rename_receiver(Arena *arena, GoDecl *method, Name name, WorkspaceEdit *edit) {
    const CheckedDecl *checked = check_decl(method);
    const Ast *field =
        go_decl_tree(method)->errors.count ? NULL : checked->root->func_decl.receiver;
    if (!field || field->field.names.count != 1 || ast_is_blank(field->field.names.items[0]))
        return;
    ReceiverSearch search = {arena, checked, fact_of(checked, field->field.names.items[0])->object,
                             .new_name = name};
    if (!search.receiver || search.receiver->name == name)
        return;
    names_each(checked->root, NULL, visit_in_method, &search);
    for (uint32_t i = 0; i < search.spans.count && !search.is_taken; i++)
        workspace_edit_add(arena, edit, method->file->path, search.spans.items[i], name);
}

// At its declaration, a receiver takes those of the type's other methods with it.
static void rename_other_receivers(Request *request, uint32_t offset, Name name,
                                   WorkspaceEdit *edit) {
    GoFile *file = go_request_file(request);
    const GoDecl *own = go_file_decl_at(file, offset);
    Occurrence occurrence = {0};
    if (!own || !own->receiver || !occurrence_at(request->arena, file, offset, &occurrence) ||
        occurrence.name->parent->node != occurrence.checked->root->func_decl.receiver ||
        occurrence.object->kind != OBJECT_VAR)
        return;
    GoFiles files = {0};
    package_all_files(file->package, true, &files);
    for (uint32_t i = 0; i < files.count; i++)
        for (uint32_t j = 0;
             files.items[i]->package == file->package && j < files.items[i]->decls.count; j++)
            if (files.items[i]->decls.items[j]->receiver == own->receiver &&
                files.items[i]->decls.items[j] != own)
                rename_receiver(request->arena, files.items[i]->decls.items[j], name, edit);
    array_free(&files);
}

static void rename_object(Request *request, Object *object, Name name, WorkspaceEdit *result) {
    if (is_entry_point(object, name)) {
        request_fail(request, "cannot rename %s to %s: that name is kept for the toolchain",
                     object->name, name);
        return;
    }
    Renaming renaming = {.query = use_query_of(request->arena, object, go_request_file(request)),
                         .new_name = name};
    if (!add_implementations(request, object, &renaming.query) ||
        !find_all_uses(request, &renaming))
        return;
    if (renaming.uses.broken.path) {
        request_fail(request, "cannot rename %s: the syntax error at %s may hide a use",
                     renaming.query.name,
                     location_describe(request->arena, go_session(request), renaming.uses.broken));
        return;
    }
    make_edits(request, &renaming);
    if (!rename_try(request, &renaming))
        return;
    warn_of_excluded_files(request, &renaming.query);
    *result = renaming.edit;
}

static void rename_signature(Request *request, GoDecl *function, const char *signature,
                             WorkspaceEdit *result) {
    UseQuery query = use_query_of(request->arena, check_decl(function)->function, function->file);
    ParameterOrder order = {0};
    if (parameters_read_order(request, function, signature, &order) &&
        parameters_rearrange(request, function, order, result))
        warn_of_excluded_files(request, &query);
}

static void rename_at(Request *request, uint32_t offset, const char *name, Rename *result) {
    GoFile *file = go_request_file(request);
    GoDecl *function = signature_at(request, file, offset);
    Object *object = find_subject(request, file, offset).object;
    if (function) {
        rename_signature(request, function, name, &result->edit);
    } else if (package_clause_at(file, offset)) {
        if (is_renamable(request, file->package_name, package_rename_obstacle(file)) &&
            accepts_name(request, file->package_name, name, false))
            package_rename(request, file, name_of(name), result);
    } else if (object && accepts_name(request, object->name, name, is_local_variable(object))) {
        rename_object(request, object, name_of(name), &result->edit);
        if (result->edit.count > 0 && strcmp(name, "_") != 0)
            rename_other_receivers(request, offset, name_of(name), &result->edit);
    } else if (!object && !request->failure) {
        request_fail(request, "there is no name to rename here");
    }
}

const Provider go_rename_provider = {
    .everyday = true,
    .prepare_rename = prepare_rename,
    .rename = rename_at,
};
