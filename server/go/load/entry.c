#include "go/load/entry.h"

#include <errno.h>
#include <string.h>

#include "base/os/path.h"
#include "base/os/thread.h"
#include "go/load/constraint.h"

enum {
    FILES_WORTH_THREADS = 8,
    OLDEST_FILE_VERSION = 21, // a constraint cannot set a file's language version below this
};

// The runtime supplies bodies to these, so `go` lets their functions go without.
static const char *const completed_by_runtime[] = {
    "bytes",         "internal/poll", "net",  "os",      "runtime/metrics",
    "runtime/pprof", "runtime/trace", "sync", "syscall", "time",
};

Name load_message(const char *format, ...) {
    Arena arena = {0};
    va_list arguments;
    va_start(arguments, format);
    Name message = name_of(arena_vprintf(&arena, format, arguments));
    va_end(arguments);
    arena_free(&arena);
    return message;
}

Entry *entry_create(Workspace *workspace, Name directory, Module *module) {
    Entry *entry = arena_new(&workspace->arena, Entry);
    entry->module = module;
    entry->package = (Package){
        .workspace = workspace,
        .target = &workspace->environment.target,
        .common = &workspace->common,
        .path = module ? module_import_path(module, directory) : name_of("command-line-arguments"),
        .name = name_of(path_base(directory)),
        .directory = directory,
        .is_standard = module && module->kind == MODULE_STANDARD,
    };
    arena_push(&workspace->arena, &workspace->entries, entry);
    return entry;
}

SourceFiles entry_list(Entry *entry) {
    const Workspace *workspace = entry->package.workspace;
    Name directory = entry->package.directory;
    Arena scratch = {0};
    Strings names = {0};
    entry->stamp = stamp_take(directory);
    bool is_listed = overlays_list(workspace->watch.overlays, &scratch, directory, &names);
    entry->listing_error = is_listed || errno == ENOENT || errno == ENOTDIR ? 0 : errno;
    SourceFiles sources = {0};
    entry->has_go_files = entry->listing_error != 0; // it may have, and must not pass for empty
    entry->has_profile = false;
    entry->names_hash = 0;
    for (uint32_t i = 0; i < names.count; i++) {
        entry->names_hash += text_hash(text_of(names.items[i]));
        entry->has_profile |= strcmp(names.items[i], "default.pgo") == 0;
        SourceFile source = {0};
        if (!source_kind_of(names.items[i], &source.kind))
            continue;
        entry->has_go_files |= source.kind != SOURCE_ASSEMBLY;
        if (constraint_allows_name(&workspace->environment.tags, names.items[i])) {
            source.path = path_join(directory, names.items[i]);
            array_push(&sources, source);
        }
    }
    arena_free(&scratch);
    return sources;
}

Entry *entry_at(Workspace *workspace, Name directory) {
    Entry *entry = map_get(&workspace->by_directory, directory);
    if (entry)
        return entry;
    Module *module = modules_owner(&workspace->modules, directory);
    entry = entry_create(workspace, directory, module);
    map_put(&workspace->by_directory, directory, entry);
    entry->sources = entry_list(entry);
    // What is in the Go root or the module cache may appear, but does not change.
    entry->is_watched = !module || module_is_editable(module) || module->kind == MODULE_VENDORED ||
                        !entry->has_go_files;
    return entry;
}

Entry *entry_of_files(Workspace *workspace, Name directory, Strings paths) {
    Entry *entry = entry_create(workspace, directory, NULL);
    entry->module = modules_owner(&workspace->modules, directory);
    entry->is_fixed = entry->is_watched = true;
    for (uint32_t i = 0; i < paths.count; i++) {
        bool is_test = paths.count > 1 && text_ends_with(text_of(paths.items[i]), "_test.go");
        SourceFile source = {paths.items[i], is_test ? SOURCE_TEST : SOURCE_GO, .is_forced = true};
        array_push(&entry->sources, source);
    }
    return entry;
}

void entry_free(Entry *entry) {
    for (uint32_t i = 0; i < entry->sources.count; i++)
        source_forget(&entry->sources.items[i]);
    array_free(&entry->sources);
    array_free(&entry->folders);
    array_free(&entry->package.files);
    array_free(&entry->package.test_files);
    map_free(&entry->importers);
}

SourceFile *entry_find_source(const Entry *entry, Name path) {
    for (uint32_t i = 0; i < entry->sources.count; i++)
        if (entry->sources.items[i].path == path)
            return &entry->sources.items[i];
    return NULL;
}

typedef struct Scan {
    const Environment *environment;
    Array(SourceFile *) sources;
    bool keep;
} Scan;

static void scan_one(void *context, size_t index) {
    const Scan *scan = context;
    source_scan(scan->sources.items[index], scan->environment, scan->keep);
}

static void scan_sources(Entry *entry, bool tests, bool keep) {
    Scan scan = {.environment = &entry->package.workspace->environment, .keep = keep};
    for (uint32_t i = 0; i < entry->sources.count; i++) {
        SourceFile *source = &entry->sources.items[i];
        bool lacks_file =
            !source->file && !source->heading.exclusion && source->kind != SOURCE_ASSEMBLY;
        if ((tests || source->kind != SOURCE_TEST) && (!source->is_scanned || (keep && lacks_file)))
            array_push(&scan.sources, source);
    }
    if (scan.sources.count >= FILES_WORTH_THREADS)
        thread_for_each(scan.sources.count, scan_one, &scan);
    else
        for (uint32_t i = 0; i < scan.sources.count; i++)
            scan_one(&scan, i);
    array_free(&scan.sources);
}

void entry_scan(Entry *entry, bool tests) {
    scan_sources(entry, tests, false);
}

// A fault that stops `go`, as against a file that it leaves out in silence; NULL if there is none.
static Name describe_fault(const SourceFile *source) {
    const Heading *heading = &source->heading;
    if (heading->exclusion == EXCLUSION_MALFORMED_CONSTRAINT)
        return load_message("%s has a malformed or second build constraint: %s", source->path,
                            heading->constraint);
    if (heading->exclusion == EXCLUSION_UNREADABLE && heading->error != EISDIR)
        return load_message("cannot read %s: %s", source->path, strerror(heading->error));
    return NULL;
}

bool package_is_of_runtime(const Package *package) {
    Text path = text_of(package->path);
    return package->is_standard &&
           (text_starts_with(path, "runtime") || text_starts_with(path, "internal/runtime/"));
}

size_t package_disk_size(const Package *package) {
    SourceFiles sources = entry_of(package)->sources;
    size_t size = 0;
    for (uint32_t i = 0; i < sources.count; i++)
        if (sources.items[i].kind == SOURCE_GO)
            size += (size_t)file_status(sources.items[i].path).size;
    return size;
}

bool entry_is_package(Entry *entry) {
    for (uint32_t i = 0; i < entry->sources.count; i++) {
        SourceFile *source = &entry->sources.items[i];
        if (source->kind == SOURCE_ASSEMBLY)
            continue;
        if (!source->is_scanned)
            source_scan(source, &entry->package.workspace->environment, false);
        if (!source->heading.exclusion || describe_fault(source))
            return true;
    }
    return entry->listing_error != 0;
}

Name entry_describe_emptiness(const Entry *entry) {
    const Package *package = &entry->package;
    if (!entry->has_go_files)
        return load_message("no Go files in %s", package->directory);
    for (uint32_t i = 0; i < entry->sources.count; i++)
        if (entry->sources.items[i].heading.exclusion == EXCLUSION_CGO)
            return load_message("the Go files in %s need cgo, which is off: set CGO_ENABLED=1",
                                package->directory);
    return load_message("build constraints exclude all Go files in %s for %s/%s: choose another "
                        "target or other tags",
                        package->directory, package->target->os, package->target->arch);
}

static Entry *external_tests_of(Entry *entry) {
    if (!entry->external_tests) {
        Package *tested = &entry->package;
        Entry *external = entry_create(tested->workspace, tested->directory, entry->module);
        external->package.path = load_message("%s_test", tested->path);
        external->package.tested = tested;
        external->is_fixed = external->is_read = external->are_tests_read = true;
        map_put(&entry->importers, external, external);
        entry->external_tests = external;
    }
    return entry->external_tests;
}

static int language_version(Entry *entry, const Heading *heading) {
    const Modules *modules = &entry->package.workspace->modules;
    if (heading->version)
        return heading->version > OLDEST_FILE_VERSION ? heading->version : OLDEST_FILE_VERSION;
    return entry->module ? modules_language_version(modules, entry->module)
                         : modules->environment->version;
}

static void add_file(Package *package, const SourceFile *source) {
    GoFile *file = source->file;
    file->package = package;
    file->is_test = source->kind == SOURCE_TEST;
    file->language_version = language_version(entry_of(package), &source->heading);
    file->resolves_line_paths = package->target->rules->resolves_line_paths;
    GoFiles *files = file->is_test ? &package->test_files : &package->files;
    array_push(files, file);
}

static Name describe_two_packages(const SourceFile *first, const SourceFile *second) {
    return load_message("found packages %s (%s) and %s (%s) in %s: a folder holds one package",
                        first->heading.package_name, path_base(first->path),
                        second->heading.package_name, path_base(second->path),
                        path_directory(first->path));
}

// The first file with a package clause names the package, and the others must agree.
static void take_name(Package *package, const SourceFile *source, const SourceFile **namer) {
    Name name = source->heading.package_name;
    if (name && !*namer) {
        *namer = source;
        package->name = name;
    } else if (name && name != package->name && !package->error) {
        package->error = describe_two_packages(*namer, source);
    }
}

static bool is_completed_by_runtime(const Package *package) {
    for (size_t i = 0; i < COUNT_OF(completed_by_runtime); i++)
        if (package->is_standard && strcmp(package->path, completed_by_runtime[i]) == 0)
            return true;
    return false;
}

// The compiler is given the plain files first, then those that went through cgo.
static const SourceFile *assemble_files(Entry *entry) {
    Package *package = &entry->package;
    const SourceFile *namer = NULL;
    for (uint32_t i = 0; i < entry->sources.count; i++) {
        const SourceFile *source = &entry->sources.items[i];
        if (source->kind != SOURCE_TEST && !package->error)
            package->error = describe_fault(source);
        package->has_assembly |= source->kind == SOURCE_ASSEMBLY && !source->heading.exclusion;
        if (source->kind != SOURCE_GO || !source->file)
            continue;
        take_name(package, source, &namer);
        package->uses_cgo |= source->heading.uses_cgo;
        if (!source->heading.uses_cgo)
            add_file(package, source);
    }
    for (uint32_t i = 0; i < entry->sources.count; i++) {
        const SourceFile *source = &entry->sources.items[i];
        if (source->kind == SOURCE_GO && source->file && source->heading.uses_cgo)
            add_file(package, source);
    }
    package->has_assembly |= package->uses_cgo || is_completed_by_runtime(package);
    return namer;
}

// A test file is in the package that the first file names, or in that with "_test" after it.
static Name describe_stranger(const SourceFile *source, const SourceFile *namer) {
    Name name = source->heading.package_name;
    Name own = namer->heading.package_name;
    if (!name || name == own || name == load_message("%s_test", own) ||
        (namer->kind == SOURCE_TEST && own == load_message("%s_test", name)))
        return NULL;
    return describe_two_packages(namer, source);
}

static Name find_test_error(const Entry *entry, const SourceFile *namer) {
    Name error = NULL;
    for (uint32_t i = 0; i < entry->sources.count && !error; i++) {
        const SourceFile *source = &entry->sources.items[i];
        if (source->kind != SOURCE_TEST)
            continue;
        namer = !namer && source->file && source->heading.package_name ? source : namer;
        error = source->file && namer ? describe_stranger(source, namer) : describe_fault(source);
    }
    return error;
}

// A test file cannot spoil the package for its importers, so its faults are kept apart.
static void assemble_tests(Entry *entry, const SourceFile *namer) {
    Package *package = &entry->package;
    bool is_named = namer != NULL;
    entry->test_error = entry->are_tests_read ? find_test_error(entry, namer) : NULL;
    for (uint32_t i = 0; i < entry->sources.count; i++) {
        const SourceFile *source = &entry->sources.items[i];
        if (source->kind != SOURCE_TEST || !source->file)
            continue;
        Name name = source->heading.package_name;
        bool is_external =
            name && text_ends_with(text_of(name), "_test") && !(is_named && name == package->name);
        Package *home = is_external ? &external_tests_of(entry)->package : package;
        if (name && !home->test_files.count && (is_external || !is_named))
            home->name = name;
        add_file(home, source);
    }
}

static void count_text(Entry *entry) {
    size_t size = 0;
    for (uint32_t i = 0; i < entry->sources.count; i++)
        if (entry->sources.items[i].file)
            size += entry->sources.items[i].file->text.size;
    entry->package.workspace->text_size += size - entry->text_size;
    entry->text_size = size;
}

void entry_assemble(Entry *entry) {
    if (entry->is_read) {
        if (entry->package.workspace->ahead)
            read_ahead_take(entry->package.workspace->ahead, entry);
        scan_sources(entry, entry->are_tests_read, true);
    }
    count_text(entry);
    Package *package = &entry->package;
    package->name = name_of(path_base(package->directory));
    package->files.count = package->test_files.count = 0;
    package->uses_cgo = package->has_assembly = false;
    package->error = NULL;
    if (entry->external_tests)
        entry->external_tests->package.test_files.count = 0;
    if (!entry->is_read)
        return;
    assemble_tests(entry, assemble_files(entry));
    if (entry->listing_error)
        package->error = load_message("cannot read the folder %s: %s", package->directory,
                                      strerror(entry->listing_error));
    else if (!package->error && !entry_is_package(entry))
        package->error = entry_describe_emptiness(entry);
}

static bool declares_anew(Map *declared, GoFile *file) {
    for (uint32_t i = 0; i < file->decls.count; i++) {
        const GoDecl *decl = file->decls.items[i];
        for (uint32_t j = 0; j < decl->names.count && !decl->receiver; j++) {
            Name name = decl->names.items[j].name;
            const GoFile *other = map_get(declared, name);
            if (decl->kind == DECL_IMPORT || strcmp(name, "_") == 0 || strcmp(name, "init") == 0)
                continue;
            if (other && other != file)
                return false;
            map_put(declared, name, file);
        }
    }
    return true;
}

bool entry_is_coherent(const Entry *entry) {
    Map declared = {0};
    bool is_coherent = !entry->package.error;
    for (uint32_t i = 0; i < entry->package.files.count && is_coherent; i++)
        is_coherent = declares_anew(&declared, entry->package.files.items[i]);
    map_free(&declared);
    return is_coherent;
}

Package *package_read(Package *package) {
    Entry *entry = entry_of(package);
    if (package->tested) {
        package_load_tests(package->tested);
    } else if (!entry->is_read) {
        entry->is_read = true;
        entry_assemble(entry);
    }
    return package;
}

Package *package_load_tests(Package *package) {
    Entry *entry = entry_of(package);
    if (!entry->are_tests_read) {
        entry->is_read = entry->are_tests_read = true;
        entry_assemble(entry);
    }
    Entry *external = entry->external_tests;
    return external && external->package.test_files.count ? &external->package : NULL;
}

const char *package_test_error(const Package *package) {
    return entry_of(package_home(package))->test_error;
}

bool package_is_editable(const Package *package) {
    const Module *module = entry_of(package)->module;
    return !module || module_is_editable(module);
}
