// The command that makes `go` build what the loader has loaded.
#include <string.h>

#include "base/os/path.h"
#include "go/load/modules.h"
#include "go/toolchain/run.h"

// GOFLAGS may have -trimpath, which takes the folders out of remarks, or -n, which compiles
// nothing.
static const char *const fixed_arguments[] = {
    "list",
    "-e",
    "-export",
    "-buildvcs=false",
    "-trimpath=false",
    "-n=false",
    "-json=ImportPath,Error,DepsErrors",
};

static const char *const offline[] = {
    "GOPROXY=off", "GONOPROXY=none", "GOSUMDB=off", "GOVCS=*:off", "GOTOOLCHAIN=local",
};

PRINTF_LIKE(3) static void add(CompilerRun *run, Strings *list, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *string = arena_vprintf(&run->arena, format, arguments);
    va_end(arguments);
    arena_push(&run->arena, list, string);
}

// An empty mode leaves the choice to `go`; "mod" would let it edit go.mod.
static const char *module_flag(const Modules *modules) {
    const char *mode = environment_flag(modules->environment, "mod");
    if (!mode || !*mode)
        return "-mod=";
    return modules->vendor ? "-mod=vendor" : "-mod=readonly";
}

static void add_subcommand(CompilerRun *run, const Environment *environment,
                           CompilerOptions options) {
    Strings *arguments = &run->program.arguments;
    if (options.links_tests) {
        add(run, arguments, "test");
        add(run, arguments, "-c");
        add(run, arguments, "-vet=off");
        return;
    }
    for (size_t i = 0; i < COUNT_OF(fixed_arguments); i++)
        add(run, arguments, "%s", fixed_arguments[i]);
    const char *remarks = options.with_costs ? "-m=2 -d=ssa/check_bce" : "-m -d=ssa/check_bce";
    flags_add_for_compiler(run, environment, options.flags ? options.flags : remarks);
    if (options.with_tests)
        add(run, arguments, "-test");
}

static void add_flags(CompilerRun *run, const Environment *environment, CompilerOptions options) {
    Strings *arguments = &run->program.arguments;
    add_subcommand(run, environment, options);
    add(run, arguments, "-tags=%s", environment->user_tags);
    if (strcmp(environment->pgo, "auto") != 0)
        add(run, arguments, "-pgo=%s", environment->pgo);
    add(run, arguments, "%s", run->module_flag);
}

static void add_variables(CompilerRun *run, const Modules *modules) {
    const Environment *environment = modules->environment;
    Strings *variables = &run->program.environment;
    for (size_t i = 0; i < COUNT_OF(offline); i++)
        add(run, variables, "%s", offline[i]);
    add(run, variables, "PWD=%s", run->program.directory);
    add(run, variables, "GOOS=%s", environment->target.os);
    add(run, variables, "GOARCH=%s", environment->target.arch);
    add(run, variables, "CGO_ENABLED=%d", environment->target.cgo);
    add(run, variables, "GOMODCACHE=%s", environment->module_cache);
    Name root = environment->trusted_goroot;
    if (root && path_within(root, run->program.arguments.items[0]))
        add(run, variables, "GOROOT=%s", root);
    if (!run->work_file)
        add(run, variables, "GOWORK=%s", modules->work ? modules->work->path : "off");
}

// `go` adds to go.work.sum unasked, so it is given a go.work of ours that says the same.
static void copy_work_file(CompilerRun *run, const ModFile *work) {
    Buffer text = {0};
    if (work->go)
        buffer_printf(&text, "go %s\n", work->go);
    for (uint32_t i = 0; i < work->uses.count; i++)
        buffer_printf(&text, "use \"%s\"\n", work->uses.items[i]);
    for (uint32_t i = 0; i < work->replacements.count; i++) {
        const ReplaceRule *rule = &work->replacements.items[i];
        buffer_printf(&text, "replace %s %s => \"%s\" %s\n", rule->from.path,
                      rule->from.version ? rule->from.version : "", rule->to.path,
                      rule->to.version ? rule->to.version : "");
    }
    run->work_file = buffer_finish(&text, &run->arena);
    file_read(arena_printf(&run->arena, "%s.sum", work->path), &text);
    run->work_sums = buffer_finish(&text, &run->arena);
}

// Only those that differ from the disk: `go` refuses any overlay in the module cache.
static void copy_buffers(CompilerRun *run, const Overlays *overlays) {
    for (uint32_t i = 0; i < overlays->files.count; i++) {
        const Overlay *overlay = &overlays->files.items[i];
        Text text = buffer_text(&overlay->text);
        Buffer saved = {0};
        bool is_saved = !overlay->is_deleted && file_read(overlay->path, &saved) &&
                        text_equal(buffer_text(&saved), text);
        buffer_free(&saved);
        if (is_saved || !path_is_absolute(overlay->path) ||
            overlays_find(overlays, overlay->path) != overlay)
            continue;
        text.data = text_copy(&run->arena, text);
        Replacement buffer = {overlay->path, text, overlay->is_deleted};
        arena_push(&run->arena, &run->buffers, buffer);
    }
}

static void add_files(CompilerRun *run, GoFiles files) {
    for (uint32_t i = 0; i < files.count; i++)
        add(run, &run->program.arguments, "%s", files.items[i]->path);
}

static void add_profile(CompilerRun *run, Name profile) {
    if (profile && !(run->profiles.count && array_last(&run->profiles) == profile))
        arena_push(&run->arena, &run->profiles, profile);
}

static void add_package(CompilerRun *run, Package *package, bool with_tests) {
    if (map_get(&run->directories, package->path))
        return;
    map_put(&run->directories, package->path, (void *)package->directory);
    add_profile(run, package_profile(package));
    if (!package_is_ad_hoc(package)) {
        add(run, &run->program.arguments, "%s", package->path);
        return;
    }
    add_files(run, package_read(package)->files);
    const Package *external = with_tests ? package_load_tests(package) : NULL;
    add_files(run, with_tests ? package->test_files : (GoFiles){0});
    add_files(run, external ? external->test_files : (GoFiles){0});
}

CompilerRun *compiler_prepare(Packages packages, CompilerOptions options) {
    const Workspace *workspace = packages.items[0]->workspace;
    const Modules *modules = workspace_modules(workspace);
    CompilerRun *run = memory_allocate(sizeof *run);
    run->directories.arena = run->results.arena = &run->arena;
    run->program = (Program){
        .directory = workspace_root(workspace),
        .time_limit = options.time_limit,
        .cancelled = &run->is_cancelled,
    };
    run->module_flag = module_flag(modules);
    run->keeps_output = options.keeps_output;
    Name go = environment_program(modules->environment, "go");
    add(run, &run->program.arguments, "%s", go ? go : "go");
    add_flags(run, modules->environment, options);
    if (!options.links_tests) // `go test` would pass the packages on to the tests
        add(run, &run->program.arguments, "--");
    for (uint32_t i = 0; i < packages.count; i++) {
        Package *package = packages.items[i];
        add_package(run, package_home(package), options.with_tests);
    }
    if (modules->work && !modules->vendor)
        copy_work_file(run, modules->work);
    add_variables(run, modules);
    for (const Overlays *layer = modules->environment->watch->overlays; layer; layer = layer->above)
        copy_buffers(run, layer);
    // Another version's compiler would answer for a build that nobody makes.
    if (modules->environment->missing_toolchain)
        run->failure =
            arena_printf(&run->arena, "%s; `go version` in the module fetches it, or says why not",
                         modules->environment->missing_toolchain);
    return run;
}
