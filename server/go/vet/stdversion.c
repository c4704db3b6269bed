// Uses of what the standard library gained after the Go version that the module promises to work
// with. The toolchain's own sources list the release of each symbol, in lines such as
//
//     "testing": {
//         {"(*B).Loop", Method, 24, ""},
#include "base/os/file.h"
#include "base/os/path.h"
#include "go/load/modules.h"
#include "go/vet/analyzers.h"

enum {
    // Before it, the `go` line of a module was no promise.
    FIRST_WITH_BINDING_VERSION = 21, // the N of go1.N
};

static const char manifest[] = "src/cmd/vendor/golang.org/x/tools/internal/stdlib/manifest.go";

typedef struct NewSymbol {
    struct NewSymbol *namesake; // the next of the same name
    Name path;
    Name owner; // the type of a field or method, else NULL
    int version;
} NewSymbol;

// `line` follows the opening quote.
static void read_symbol(VetMemory *memory, Name path, Text line) {
    Text name = text_cut(&line, '"');
    text_cut(&line, ',');
    text_cut(&line, ',');
    Text number = text_trim(text_cut(&line, ','));
    int version = number.size == 2 ? 10 * (number.data[0] - '0') + number.data[1] - '0' : 0;
    if (version <= FIRST_WITH_BINDING_VERSION || !path)
        return;
    NewSymbol *symbol = arena_new(&memory->arena, NewSymbol);
    *symbol = (NewSymbol){.path = path, .version = version};
    if (text_find(name, text_of("."))) {
        Text owner = text_cut(&name, '.');
        text_skip(&owner, "(");
        text_skip(&owner, "*");
        owner = text_cut(&owner, ')');
        symbol->owner = name_intern(text_cut(&owner, '['));
    }
    symbol->namesake = map_get(&memory->new_symbols, name_intern(name));
    map_put(&memory->new_symbols, name_intern(name), symbol);
}

static const Map *new_symbols(VetMemory *memory, Name goroot) {
    if (memory->goroot == goroot)
        return &memory->new_symbols;
    memory->goroot = goroot;
    memory->new_symbols = (Map){.arena = &memory->arena};
    Buffer text = {0};
    file_read(path_join(goroot, manifest), &text);
    Name path = NULL;
    for (Text rest = buffer_text(&text); rest.size > 0;) {
        Text line = text_trim(text_cut(&rest, '\n'));
        if (text_skip(&line, "\""))
            path = name_intern(text_cut(&line, '"'));
        else if (text_skip(&line, "{\""))
            read_symbol(memory, path, line);
    }
    buffer_free(&text);
    return &memory->new_symbols;
}

// The release that brought a name at package level, or 0 if it is old.
static int version_of_global(const Map *symbols, const Package *package, Name name) {
    for (const NewSymbol *symbol = map_get(symbols, name); symbol; symbol = symbol->namesake)
        if (symbol->path == package->path && !symbol->owner)
            return symbol->version;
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
static int version_of(const Pass *pass, const Map *symbols, const Object *object) {
    if (object->is_global && !object->place.decl->receiver)
        return version_of_global(symbols, object->package, object->name);
    int version = 0;
    for (const NewSymbol *symbol = map_get(symbols, object->name); symbol;
         symbol = symbol->namesake)
        if (symbol->path == object->package->path && symbol->owner &&
            (version == 0 || symbol->version < version) &&
            version_of_global(symbols, object->package, symbol->owner) <=
                pass->decl->file->language_version &&
            is_member_of(&pass->run->scratch, object, symbol->owner))
            version = symbol->version;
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

static bool makes_promise(const GoFile *file) {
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
    const Map *symbols = new_symbols(pass->run->options->memory, environment->goroot);
    for (const Ast *node = root; node; node = vet_next(pass, root, node)) {
        Object *object = vet_object(pass, node);
        if (!object || !object->package || !object->package->is_standard || !object->place.decl ||
            object->package == file->package)
            continue;
        int version = version_of(pass, symbols, object_origin(object));
        // An experiment gave synctest a release earlier.
        bool is_early =
            file->language_version == 24 && strcmp(object->package->path, "testing/synctest") == 0;
        if (version > file->language_version && !is_early && makes_promise(file))
            vet_report(pass, node->span, "%s came with go1.%d, but this file is for go1.%d",
                       vet_spell_function(pass, object_origin(object)), version,
                       file->language_version);
    }
}
