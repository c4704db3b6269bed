#include "go/refactor/rename_package.h"

#include "base/os/path.h"
#include "go/load/inclusion.h"
#include "go/search/occurrence.h"
#include "go/syntax/comment.h"
#include "ide/edit.h"

typedef struct PackageRenaming {
    Request *request;
    const Overlays *overlays;
    const Workspace *workspace;
    Name folder;
    Name old_name;
    Name new_name;
    Name old_path;
    Name new_path; // the same if the folder stays
    Map visited;   // folders
    Rename *result;
} PackageRenaming;

const char *package_rename_obstacle(const GoFile *file) {
    const Package *package = file->package;
    if (!package_is_editable(package) || package->is_standard)
        return "it is outside the workspace";
    if (file->package_name == name_of("main"))
        return "the toolchain finds it by that name";
    if (package->tested)
        return "it is named after the package that it tests";
    bool is_left_out = workspace_exclusion(file) || package_is_foreign(package);
    return is_left_out ? "this build leaves its file out" : NULL;
}

static void replace(const PackageRenaming *renaming, const GoFile *file, Span span,
                    const char *text) {
    workspace_edit_add(renaming->request->arena, &renaming->result->edit, file->path, span, text);
}

static void edit_clause(const PackageRenaming *renaming, const GoFile *file) {
    Text rest = text_of(file->package_name ? file->package_name : "");
    if (!text_skip(&rest, renaming->old_name) || (rest.size && !text_is(rest, "_test")))
        return;
    uint32_t size = (uint32_t)strlen(renaming->old_name);
    Text comment = go_package_comment(file);
    size_t word = word_find(comment, renaming->old_name, 0);
    if (word < comment.size && text_ends_with(text_slice(comment, 0, word), "Package ")) {
        uint32_t start = (uint32_t)(comment.data + word - file->text.data);
        replace(renaming, file, (Span){start, start + size}, renaming->new_name);
    }
    uint32_t start = file->package_name_span.start;
    replace(renaming, file, (Span){start, start + size}, renaming->new_name);
}

typedef struct QualifierSearch {
    Arena *arena;
    const GoDecl *decl;
    Name old_name;
    Spans qualifiers;
    bool is_unsure;
} QualifierSearch;

// A name that only ever stands before a dot is declared nowhere in the file.
static void visit_name(void *context, const Ancestry *name) {
    QualifierSearch *search = context;
    if (name_with_operand(name) != name)
        return;
    if (name->node->name == search->old_name && name->parent->node->kind == AST_SELECTOR)
        arena_push(search->arena, &search->qualifiers,
                   go_file_span(search->decl, name->node->span));
    else
        search->is_unsure = true;
}

static bool is_declared(GoFiles files, Name name) {
    for (uint32_t i = 0; i < files.count; i++)
        for (uint32_t j = 0; j < files.items[i]->decls.count; j++) {
            const GoDecl *decl = files.items[i]->decls.items[j];
            for (uint32_t k = 0; !decl->receiver && k < decl->names.count; k++)
                if (decl->names.items[k].name == name)
                    return true;
        }
    return false;
}

// False, and no edit, if the file had better keep the old name.
static bool edit_qualifiers(const PackageRenaming *renaming, GoFiles folder, const GoFile *file) {
    QualifierSearch search = {renaming->request->arena, .old_name = renaming->old_name,
                              .is_unsure = is_declared(folder, renaming->new_name)};
    for (uint32_t i = 0; i < file->imports.count; i++)
        search.is_unsure |=
            import_path_guess_name(file->imports.items[i].path) == renaming->new_name &&
            file->imports.items[i].path != renaming->old_path;
    for (uint32_t i = 0; i < file->decls.count && !search.is_unsure; i++) {
        GoDecl *decl = file->decls.items[i];
        if (!decl_has_word(decl, renaming->old_name) && !decl_has_word(decl, renaming->new_name))
            continue;
        const GoTree *tree = go_decl_tree(decl);
        search.decl = decl;
        search.is_unsure |= tree->errors.count > 0;
        names_each(tree->root, renaming->old_name, visit_name, &search);
        names_each(tree->root, renaming->new_name, visit_name, &search);
    }
    for (uint32_t i = 0; i < search.qualifiers.count && !search.is_unsure; i++)
        replace(renaming, file, search.qualifiers.items[i], renaming->new_name);
    return !search.is_unsure;
}

static void edit_imports(const PackageRenaming *renaming, GoFiles folder, const GoFile *file) {
    for (uint32_t i = 0; i < file->imports.count; i++) {
        const GoImport *import = &file->imports.items[i];
        const char *below = path_within(renaming->old_path, import->path);
        if (!below)
            continue;
        bool keeps_name = !*below && !import->alias && !edit_qualifiers(renaming, folder, file);
        if (keeps_name || renaming->new_path != renaming->old_path)
            replace(renaming, file, go_file_span(import->decl, import->span),
                    arena_printf(renaming->request->arena, "%s%s\"%s%s%s\"",
                                 keeps_name ? renaming->old_name : "", keeps_name ? " " : "",
                                 renaming->new_path, *below ? "/" : "", below));
    }
}

static void edit_folder(const PackageRenaming *renaming, Name folder) {
    Arena scratch = {0};
    Strings names = {0};
    GoFiles files = {0};
    overlays_list(renaming->overlays, &scratch, folder, &names);
    for (uint32_t i = 0; i < names.count; i++) {
        Name path = path_join(folder, names.items[i]);
        Buffer text = {0};
        if (text_ends_with(text_of(path), ".go") && overlays_read(renaming->overlays, path, &text))
            arena_push(&scratch, &files, go_file_create(path, &text));
        else
            buffer_free(&text);
    }
    for (uint32_t i = 0; i < files.count; i++) {
        if (folder == renaming->folder)
            edit_clause(renaming, files.items[i]);
        edit_imports(renaming, files, files.items[i]);
    }
    for (uint32_t i = 0; i < files.count; i++)
        go_file_free(files.items[i]);
    arena_free(&scratch);
}

static void edit_tree(PackageRenaming *renaming, Name folder) {
    Request *request = renaming->request;
    if (map_get(&renaming->visited, folder) || request_stopped(request))
        return;
    map_put(&renaming->visited, folder, renaming);
    if (renaming->result->old_folder && path_within(renaming->folder, folder) &&
        overlays_kind(renaming->overlays, path_join(folder, "go.mod")) != FILE_MISSING)
        request_fail(request, "cannot rename %s: its folder holds the module %s",
                     renaming->old_name, path_relative(renaming->folder, folder));
    if (workspace_relation(renaming->workspace, folder) == RELATION_OWN)
        edit_folder(renaming, folder);
    Strings names = {0};
    overlays_list_folders(renaming->overlays, request->arena, folder, &names);
    for (uint32_t i = 0; i < names.count; i++) {
        const char *name = names.items[i];
        if (!strchr("._", name[0]) && strcmp(name, "testdata") != 0 && strcmp(name, "vendor") != 0)
            edit_tree(renaming, path_join(folder, name));
    }
}

// The root of a module stays: its name is no part of any import path.
static void plan_move(PackageRenaming *renaming) {
    if (strcmp(path_base(renaming->folder), renaming->old_name) != 0 ||
        strcmp(path_base(renaming->old_path), renaming->old_name) != 0 ||
        overlays_kind(renaming->overlays, path_join(renaming->folder, "go.mod")) != FILE_MISSING)
        return;
    Name folder = path_join(path_directory(renaming->folder), renaming->new_name);
    const char *const special[] = {"internal", "vendor", "testdata"};
    for (size_t i = 0; i < COUNT_OF(special); i++)
        if (strcmp(renaming->new_name, special[i]) == 0 || renaming->new_name[0] == '_')
            request_fail(renaming->request, "cannot rename %s: go treats a folder named %s apart",
                         renaming->old_name, renaming->new_name);
    if (overlays_kind(renaming->overlays, folder) != FILE_MISSING)
        request_fail(renaming->request, "cannot rename %s: %s exists already", renaming->old_name,
                     folder);
    renaming->result->old_folder = renaming->folder;
    renaming->result->new_folder = folder;
    renaming->new_path = path_join(path_directory(renaming->old_path), renaming->new_name);
}

void package_rename(Request *request, const GoFile *file, Name name, Rename *result) {
    const Package *package = file->package;
    Rename rename = {0};
    PackageRenaming renaming = {request,
                                session_overlays(go_session(request)),
                                package->workspace,
                                package->directory,
                                file->package_name,
                                name,
                                package->path,
                                package->path,
                                {.arena = request->arena},
                                &rename};
    if (name == name_of("main") || name == name_of("init") ||
        text_ends_with(text_of(name), "_test"))
        request_fail(request, "cannot rename %s to %s: that name is kept for the toolchain",
                     renaming.old_name, name);
    else
        plan_move(&renaming);
    if (request->failure)
        return;
    edit_tree(&renaming, workspace_root(package->workspace));
    // A go.work may use modules outside its folder.
    Packages packages = {0};
    workspace_packages(package->workspace, &packages);
    for (uint32_t i = 0; i < packages.count; i++)
        edit_tree(&renaming, packages.items[i]->directory);
    array_free(&packages);
    if (!request->failure)
        *result = rename;
}
