// Rename: which declarations get the new name together, and the edits that give it to them.
#include <string.h>

#include "base/os/path.h"
#include "go/features/providers.h"
#include "go/refactor/rename_trial.h"
#include "go/search/relatives.h"
#include "go/syntax/comment.h"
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

// Why no new name will do, or NULL.
static const char *obstacle_to(const Object *object) {
    const GoDecl *decl = object->place.decl;
    if (!decl)
        return "it is built into the language";
    if (object->name == name_of("_") || object->name == name_of("."))
        return "it declares no name";
    if (!package_is_editable(decl->file->package))
        return "it is declared outside the workspace";
    if (workspace_exclusion(decl->file) && decl->file->package_name != name_of("main") &&
        (object->is_global || object->is_field || object_is_method(object)))
        return "this build leaves its file out, so its other uses cannot be found";
    if (is_entry_point(object, object->name))
        return "the toolchain finds it by that name";
    if (object->is_global && decl->kind == DECL_FUNC && !decl->body_start)
        return "its body is not written in Go";
    return is_linked_by_name(object) ? "a directive links it by that name" : NULL;
}

// An embedded field is named by its type, so that is what gets renamed.
static bool find_subject(Request *request, uint32_t offset, Occurrence *subject, Span *span) {
    if (!occurrence_at_request(request, offset, subject))
        return false;
    *span = occurrence_location(subject).span;
    if (subject->object->is_embedded &&
        !occurrence_at_location(request->arena, occurrence_file(subject)->package->workspace,
                                object_location(subject->object), subject))
        return false;
    const char *obstacle = obstacle_to(subject->object);
    if (obstacle)
        request_fail(request, "cannot rename %s: %s", subject->object->name, obstacle);
    return !obstacle;
}

static void prepare_rename(Request *request, uint32_t offset, RenameTarget *result) {
    Occurrence subject = {0};
    Span span = {0};
    if (find_subject(request, offset, &subject, &span))
        result->span = span;
}

// The method of an interface takes the workspace's implementations with it.
static bool add_implementations(Request *request, const Occurrence *subject, UseQuery *query) {
    Type *owner =
        object_is_method(subject->object) ? member_owner(request->arena, subject->object) : NULL;
    Locations methods = {0};
    if (owner && type_is_interface(owner) &&
        !relatives_find(request, subject, RELATIVES_IMPLEMENTING, &methods))
        return false;
    Workspace *workspace = session_file(go_session(request), query->origin)->package->workspace;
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

// By convention a doc comment starts with the name, perhaps after an article.
static void edit_doc_comment(Request *request, Renaming *renaming, const GoFile *file, Span name) {
    const GoDecl *decl = go_file_decl_at(file, name.start);
    Text rest = decl ? go_doc_comment(decl, name.start - decl->span.start) : text_of("");
    if (!text_skip(&rest, "// "))
        return;
    if (word_find(rest, renaming->query.name, 0) != 0 && !text_skip(&rest, "A ") &&
        !text_skip(&rest, "An "))
        text_skip(&rest, "The ");
    if (rest.size == 0 || word_find(rest, renaming->query.name, 0) != 0)
        return;
    uint32_t start = (uint32_t)(rest.data - file->text.data);
    workspace_edit_add(request->arena, &renaming->edit, file->path,
                       (Span){start, start + (name.end - name.start)}, renaming->new_name);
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
    if (file && renaming->query.reach >= REACH_PACKAGE)
        edit_doc_comment(request, renaming, file, target.span);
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

static bool accepts_name(Request *request, const Object *object, const char *name) {
    if (!is_identifier(request->arena, text_of(name)) || strcmp(name, "_") == 0)
        request_fail(request, "cannot rename %s: \"%s\" is not a name that can be referred to",
                     object->name, name);
    else if (is_entry_point(object, name_of(name)))
        request_fail(request, "cannot rename %s to %s: that name is kept for the toolchain",
                     object->name, name);
    return !request->failure && name_of(name) != object->name;
}

static void rename_object(Request *request, uint32_t offset, const char *name, Rename *result) {
    Occurrence subject = {0};
    Span span = {0};
    if (!find_subject(request, offset, &subject, &span)) {
        if (!request->failure)
            request_fail(request, "there is no name to rename here");
        return;
    }
    if (!accepts_name(request, subject.object, name))
        return;
    Renaming renaming = {.query = use_query(request->arena, &subject), .new_name = name_of(name)};
    if (!add_implementations(request, &subject, &renaming.query) ||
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
    result->edit = renaming.edit;
}

const Provider go_rename_provider = {
    .everyday = true,
    .prepare_rename = prepare_rename,
    .rename = rename_object,
};
