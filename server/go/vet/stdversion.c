// Uses of what the standard library gained after the Go version that the module promises to work
// with.
#include "go/load/api.h"
#include "go/load/modules.h"
#include "go/vet/analyzers.h"

enum {
    // Before it, the `go` line of a module was no promise.
    FIRST_WITH_BINDING_VERSION = 21, // the N of go1.N
};

// The release that brought a name at package level, or 0 if it is old.
static int version_of_global(const Package *package, Name name) {
    for (const ApiAddition *added = api_additions(package, name); added; added = added->next)
        if (!added->owner)
            return added->version;
    return 0;
}

// A member that is promoted from a public type may be older there.
static bool is_member_of(Arena *arena, const Object *member, Name owner) {
    Object *type = package_lookup(member->package, owner, NULL);
    Member found = type ? type_lookup(arena, object_type(type), true, member->package, member->name)
                        : (Member){0};
    if (!found.object || object_origin(found.object) != member)
        return false;
    Name receiver = member->place.decl->receiver;
    return found.path.count == member->is_field || (receiver && !name_is_exported(receiver));
}

// The members of a type that is itself too new are let pass: the type may have come through an
// alias in a file with a later version.
static int version_of(const Pass *pass, const Object *object) {
    const Package *package = object->package;
    if (object->is_global && !object->place.decl->receiver)
        return version_of_global(package, object->name);
    int version = 0;
    for (const ApiAddition *added = api_additions(package, object->name); added;
         added = added->next)
        if (added->owner && (version == 0 || added->version < version) &&
            version_of_global(package, added->owner) <= pass->decl->file->language_version &&
            is_member_of(&pass->run->scratch, object, added->owner))
            version = added->version;
    return version;
}

static bool is_generated(const GoFile *file) {
    for (Text rest = text_slice(file->text, 0, file->package_name_span.start); rest.size > 0;) {
        Text line = text_trim(text_cut(&rest, '\n'));
        if (text_starts_with(line, "// Code generated ") && text_ends_with(line, " DO NOT EDIT."))
            return true;
    }
    return false;
}

static bool makes_promise(VetRun *run, const GoFile *file) {
    run->has_looked_outside = true;
    const Modules *modules = workspace_modules(file->package->workspace);
    Module *module = modules_owner(modules, file->package->directory);
    return module && modules_language_version(modules, module) >= FIRST_WITH_BINDING_VERSION &&
           !is_generated(file);
}

void vet_stdversion(Pass *pass, const Ast *root) {
    const GoFile *file = pass->decl->file;
    const Environment *environment = workspace_modules(file->package->workspace)->environment;
    if (root != pass->checked->root || file->language_version < FIRST_WITH_BINDING_VERSION ||
        file->language_version >= environment->version || !environment->goroot)
        return;
    for (const Ast *node = root; node; node = vet_next(pass, root, node)) {
        Object *object = vet_object(pass, node);
        if (!object || !object->package || !object->package->is_standard || !object->place.decl ||
            object->package == file->package)
            continue;
        int version = version_of(pass, object_origin(object));
        // An experiment gave synctest a release earlier.
        bool is_early =
            file->language_version == 24 && strcmp(object->package->path, "testing/synctest") == 0;
        if (version > file->language_version && !is_early && makes_promise(pass->run, file))
            vet_report(pass, node->span, "%s came with go1.%d, but this file is for go1.%d",
                       vet_spell_function(pass, object_origin(object)), version,
                       file->language_version);
    }
}
