#include "go/search/sift.h"

#include "base/os/path.h"
#include "base/os/thread.h"

typedef struct FileSift {
    const Sieve *sieve;
    Sifted *result;
    GoDecl *decl;
    Name qualifier; // what the file calls the home package
    bool is_unsure;
} FileSift;

// A vendored package is imported by the end of its path.
static bool may_mean(Name import_path, const Package *package) {
    Text path = text_of(package->path);
    return import_path == package->path ||
           (text_skip(&path, "vendor/") && text_is(path, import_path));
}

static void find_qualifier(FileSift *sift, const GoFile *file) {
    const Package *home = sift->sieve->home;
    for (uint32_t i = 0; i < file->imports.count; i++) {
        const GoImport *import = &file->imports.items[i];
        if (!may_mean(import->path, home))
            continue;
        // Another workspace may have another version of the package.
        sift->is_unsure |= sift->qualifier || import->alias == name_of(".") ||
                           import->path != home->path ||
                           sift->result->package->workspace != home->workspace;
        sift->qualifier = import->alias ? import->alias : home->name;
    }
}

// The qualifier cannot be shadowed in a declaration where it only ever stands before a dot.
static void visit_qualifier(void *context, const Ancestry *name) {
    FileSift *sift = context;
    const Ast *selector = name->parent->node;
    if (selector->kind != AST_SELECTOR) {
        sift->is_unsure = true;
    } else if (selector->pair.left == name->node &&
               selector->pair.right->name == sift->sieve->name) {
        // An embedded field has uses of its own.
        sift->is_unsure |= name_is_embedded(&(Ancestry){selector->pair.right, name->parent});
        Location use = {sift->decl->file->path,
                        go_file_span(sift->decl, selector->pair.right->span)};
        array_push(&sift->result->certain, use);
    }
}

// A member is named by a selector, a key or its declaration, never by a variable or in a comment.
static void visit_member(void *context, const Ancestry *name) {
    const Ast *parent = name->parent->node;
    ((FileSift *)context)->is_unsure |=
        name_with_operand(name) != name ||
        (parent->kind == AST_KEY_VALUE && parent->pair.left == name->node);
}

static bool imports_c(const GoFile *file) {
    for (uint32_t i = 0; i < file->imports.count; i++)
        if (text_is(text_of(file->imports.items[i].path), "C"))
            return true;
    return false;
}

static void sift_file(FileSift *sift, GoFile *file) {
    const Sieve *sieve = sift->sieve;
    if (!sift->result->package->target->cgo && imports_c(file))
        return;
    if (sieve->home)
        find_qualifier(sift, file);
    if (sieve->home && !sift->qualifier)
        return;
    uint32_t certain_count = sift->result->certain.count;
    for (uint32_t i = 0; i < file->decls.count && !sift->is_unsure; i++) {
        sift->decl = file->decls.items[i];
        if (sift->decl->kind == DECL_IMPORT || !decl_has_word(sift->decl, sieve->name))
            continue;
        const Ast *root = go_decl_tree(sift->decl)->root;
        sift->is_unsure |= sift->decl->tree->errors.count > 0;
        if (sieve->home)
            names_each(root, sift->qualifier, visit_qualifier, sift);
        else
            names_each(root, sieve->name, visit_member, sift);
        go_decl_drop_tree(sift->decl);
    }
    if (sift->is_unsure) {
        sift->result->certain.count = certain_count;
        array_push(&sift->result->unsure, file->path);
    }
}

typedef struct Job {
    const Sieve *sieve;
    Sifted *packages;
} Job;

static void sift_package(void *context, size_t index) {
    const Job *job = context;
    const Sieve *sieve = job->sieve;
    Sifted *result = &job->packages[index];
    Arena arena = {0};
    Strings names = {0};
    Buffer text = {0};
    overlays_list(sieve->overlays, &arena, result->package->directory, &names);
    for (uint32_t i = 0; i < names.count; i++) {
        if (!package_admits_file(result->package, names.items[i], text_of("")))
            continue;
        Name path = path_join(result->package->directory, names.items[i]);
        if (!overlays_find(sieve->overlays, path) &&
            word_index_rules_out(sieve->index, path, sieve->name))
            continue;
        text.size = 0;
        if (!overlays_read(sieve->overlays, path, &text) ||
            word_find(buffer_text(&text), sieve->name, 0) == text.size ||
            !package_admits_file(result->package, names.items[i], buffer_text(&text)))
            continue;
        GoFile *file = go_file_create(path, &text);
        text = (Buffer){0};
        sift_file(&(FileSift){.sieve = sieve, .result = result}, file);
        go_file_free(file);
    }
    buffer_free(&text);
    arena_free(&arena);
}

void sift_packages(const Sieve *sieve, Sifted *packages, size_t count) {
    thread_for_each(count, sift_package, &(Job){sieve, packages});
}

void sifted_free(Sifted *sifted) {
    array_free(&sifted->certain);
    array_free(&sifted->unsure);
}
