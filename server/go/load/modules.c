#include "go/load/modules.h"

#include <string.h>

#include "base/os/path.h"
#include "go/load/version.h"

const ModFile *modules_read_file(const Modules *modules, Name path, Name directory) {
    Environment *environment = modules->environment;
    Buffer text = {0};
    bool exists = watch_read(environment->watch, path, &text);
    const ModFile *file =
        exists ? modfile_parse(environment->arena, path, directory, buffer_text(&text)) : NULL;
    buffer_free(&text);
    return file;
}

Module *modules_add(Modules *modules, Module module) {
    Arena *arena = modules->environment->arena;
    Module *added = arena_copy(arena, &module, sizeof module);
    arena_push(arena, &modules->all, added);
    if (!map_get(&modules->by_path, module.path))
        map_put(&modules->by_path, module.path, added);
    if (!map_get(&modules->by_directory, module.directory))
        map_put(&modules->by_directory, module.directory, added);
    modules->main_count += module.is_main;
    return added;
}

static void fail(Modules *modules, const char *message) {
    if (!modules->error)
        modules->error = message;
}

// A file that cannot be read is there all the same.
static bool is_there(const Modules *modules, Name path) {
    Watch *watch = modules->environment->watch;
    return watch_read(watch, path, NULL) || overlays_kind(watch->overlays, path) == FILE_REGULAR;
}

// The nearest folder, from `directory` up, that holds the file; NULL if none does.
static Name find_above(const Modules *modules, Name directory, const char *file_name) {
    while (!is_there(modules, path_join(directory, file_name))) {
        if (directory == path_directory(directory))
            return NULL;
        directory = path_directory(directory);
    }
    return directory;
}

static bool uses(const ModFile *work, Name directory) {
    for (uint32_t i = 0; i < work->uses.count; i++)
        if (work->uses.items[i] == directory)
            return true;
    return false;
}

static void find_work(Modules *modules, Name directory, Name module_root) {
    const char *setting = environment_get(modules->environment, "GOWORK");
    if (strcmp(setting, "off") == 0)
        return;
    bool is_chosen = *setting && strcmp(setting, "auto") != 0;
    Name folder = is_chosen ? NULL : find_above(modules, directory, "go.work");
    if (!is_chosen && !folder)
        return;
    Name path = is_chosen ? path_absolute(setting) : path_join(folder, "go.work");
    const ModFile *work = modules_read_file(modules, path, path_directory(path));
    // `go` refuses a module that go.work leaves out. On its own, it can still be analysed.
    bool is_nested = module_root && path_within(module_root, path_directory(path_directory(path)));
    if (!work)
        fail(modules,
             arena_printf(modules->environment->arena,
                          "GOWORK is %s, which cannot be read: correct or unset it", path));
    else if (module_root && !is_nested && !uses(work, module_root) && !work->error)
        modules->ignores_work = true;
    else
        modules->work = work;
}

// Where the Go root would be if this were one of its two modules; NULL for any other module.
static Name goroot_around(const ModFile *file, Name directory) {
    Name parent = path_directory(directory);
    if (file->module == name_of("std") && strcmp(path_base(directory), "src") == 0)
        return parent;
    if (file->module == name_of("cmd") && strcmp(path_base(parent), "src") == 0)
        return path_directory(parent);
    return NULL;
}

static void add_main(Modules *modules, Name directory, Name path) {
    Arena *arena = modules->environment->arena;
    const ModFile *file = modules_read_file(modules, path, directory);
    if (!file) {
        fail(modules, arena_printf(arena, "%s cannot be read: %s", path,
                                   is_there(modules, path) ? "check its permissions"
                                                           : "run `go mod init` there, or take the "
                                                             "folder out of go.work"));
        return;
    }
    if (file->error)
        fail(modules, file->error);
    else if (!file->module)
        fail(modules, arena_printf(arena, "%s names no module: add a line `module NAME`", path));
    Module module = {
        .path = file->module ? file->module : name_of("command-line-arguments"),
        .directory = directory,
        .kind = MODULE_LOCAL,
        .is_main = true,
        .file = file,
    };
    Name goroot = goroot_around(file, directory);
    if (goroot && environment_use_goroot(modules->environment, goroot)) {
        module.kind = MODULE_STANDARD;
        module.path = module.path == name_of("std") ? name_of("") : module.path;
    }
    modules_add(modules, module);
}

static void add_mains(Modules *modules, Name directory) {
    Name module_root = find_above(modules, directory, "go.mod");
    find_work(modules, directory, module_root);
    const ModFile *work = modules->work;
    if (work) {
        modules->root = path_directory(work->path);
        fail(modules, work->error);
        for (uint32_t i = 0; i < work->uses.count; i++)
            add_main(modules, work->uses.items[i], path_join(work->uses.items[i], "go.mod"));
    } else if (module_root) {
        const char *chosen = environment_flag(modules->environment, "modfile");
        modules->root = module_root;
        add_main(modules, module_root, path_join(module_root, chosen ? chosen : "go.mod"));
    }
}

static void add_standard(Modules *modules, const char *path) {
    Name directory = path_join(path_join(modules->environment->goroot, "src"), path);
    if (!map_get(&modules->by_directory, directory))
        modules_add(modules, (Module){.path = name_of(path), .directory = directory});
}

void modules_load(Modules *modules, Environment *environment, Name directory) {
    *modules = (Modules){
        .environment = environment,
        .by_path = {.arena = environment->arena},
        .by_directory = {.arena = environment->arena},
    };
    add_mains(modules, directory);
    const Module *first = modules->main_count ? modules->all.items[0] : NULL;
    const ModFile *leading = modules->work || !first ? modules->work : first->file;
    bool is_in_goroot = first && first->kind == MODULE_STANDARD;
    if (!is_in_goroot)
        environment_select_toolchain(environment, leading ? leading->go : NULL,
                                     leading ? leading->toolchain : NULL);
    if (environment->goroot) {
        add_standard(modules, "");
        add_standard(modules, "cmd");
    }
    if (leading && !is_in_goroot && !vendor_select(modules, leading))
        requirements_select(modules);
}

bool module_is_editable(const Module *module) {
    return module->is_main || module->kind == MODULE_LOCAL;
}

Module *modules_owner(const Modules *modules, Name directory) {
    Name root = directory;
    Module *module = NULL;
    while (!(module = map_get(&modules->by_directory, root)) && root != path_directory(root))
        root = path_directory(root);
    if (!module || !module_is_editable(module))
        return module;
    for (; directory != root; directory = path_directory(directory))
        if (watch_read(modules->environment->watch, path_join(directory, "go.mod"), NULL))
            return NULL;
    return module;
}

Name module_import_path(const Module *module, Name directory) {
    return path_join(module->path, path_within(module->directory, directory));
}

int modules_language_version(const Modules *modules, Module *module) {
    if (module->kind == MODULE_STANDARD)
        return modules->environment->version;
    if (!module->language_version)
        module->language_version = modfile_language_version(
            module->file ? module->file : requirements_read(modules, module->source));
    return module->language_version;
}
