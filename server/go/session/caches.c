#include "go/session/caches.h"

#include "go/bounds/cache.h"
#include "go/escape/escape.h"
#include "go/inline/size.h"
#include "go/types/check.h"

// In names. Each is resolved when it is needed, and would have the whole group parsed again.
enum {
    LONGEST_RELEASED_GROUP = 32
};

typedef struct Cache {
    void (*drop_body)(GoDecl *decl); // NULL if it goes by the Revisions alone
    void (*drop_package)(Package *package);
} Cache;

// Each points into those after it, and so is dropped before them.
static const Cache caches[] = {
    {NULL, bounds_drop_package},
    {NULL, escape_drop_package},
    {inline_body_changes, inline_drop_package},
    {check_drop_body, check_drop_package},
};

void caches_drop_body(GoDecl *decl) {
    Package *package = decl->file->package;
    revisions_note_body(&package->common->revisions, package);
    for (size_t i = 0; i < COUNT_OF(caches); i++)
        if (caches[i].drop_body)
            caches[i].drop_body(decl);
}

// In the runtime, the fields of a type decide whether a pointer to it counts as one.
bool caches_renew_struct(GoDecl *decl) {
    Type *structure = package_is_of_runtime(decl->file->package) ? NULL : check_renew_struct(decl);
    if (!structure || !inline_fields_changed(decl->file->package, structure))
        return false;
    caches_drop_body(decl);
    GoDecls users = check_drop_users(structure);
    for (uint32_t i = 0; i < users.count; i++)
        caches_drop_body(users.items[i]);
    array_free(&users);
    return true;
}

void caches_drop_packages(Packages packages) {
    if (packages.count > 0)
        revisions_note_packages(&packages.items[0]->common->revisions);
    for (size_t i = 0; i < COUNT_OF(caches); i++)
        for (uint32_t j = 0; j < packages.count; j++)
            caches[i].drop_package(packages.items[j]);
}

size_t caches_size(const Package *package) {
    return bounds_package_size(package) + escape_package_size(package) +
           inline_package_size(package) + check_package_size(package);
}

void caches_release_bodies(GoFile *file) {
    for (uint32_t i = 0; i < file->decls.count; i++) {
        GoDecl *decl = file->decls.items[i];
        check_drop_body(decl);
        if (!decl->checked && decl->names.count <= LONGEST_RELEASED_GROUP)
            go_decl_drop_tree(decl);
    }
}
