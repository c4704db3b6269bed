#include "go/binary/assembly_run.h"

#include "base/os/path.h"
#include "go/load/modules.h"
#include "go/load/workspace.h"

enum {
    TIME_LIMIT = 10 * 60 * 1000
};

static const char *obstacle(const GoFile *file) {
    const Package *package = file->package;
    if (workspace_error(package->workspace))
        return workspace_error(package->workspace);
    if (!path_is_absolute(file->path))
        return "the file has no place on the disk yet; save it";
    if (package->target->arch == name_of("wasm"))
        return "WebAssembly has no machine code; choose another target";
    return workspace_exclusion(file);
}

AssemblyRun *assembly_prepare(GoFile *file) {
    AssemblyRun *run = memory_allocate(sizeof *run);
    CompilerOptions options = {.flags = ASSEMBLY_FLAGS,
                               .keeps_output = true,
                               .with_tests = file->is_test,
                               .time_limit = TIME_LIMIT};
    const char *fault = obstacle(file);
    run->subject = compiler_subject(file->package, file->is_test);
    run->lone_file = fault || package_is_ad_hoc(file->package) ? file->path : NULL;
    if (fault)
        run->fault = text_copy(&run->arena, text_of(fault));
    else
        run->compiler = compiler_prepare((Packages){&file->package, 1, 1}, options);
    return run;
}

static void copy_errors(AssemblyRun *run, Findings errors) {
    for (uint32_t i = 0; i < errors.count; i++) {
        Finding error = errors.items[i];
        error.message = text_copy(&run->arena, text_of(error.message));
        arena_push(&run->arena, &run->errors, error);
    }
}

void assembly_execute(AssemblyRun *run) {
    if (!run->compiler)
        return;
    compiler_execute(run->compiler);
    const Compiled *compiled = compiler_result_about(run->compiler, run->subject);
    if (compiled && !compiled->fault) {
        run->assembly = assembly_parse(&run->arena, compiled->output, compiled->remarks);
        return;
    }
    const char *fault = compiled ? compiled->fault : compiler_failure(run->compiler);
    run->fault = text_copy(&run->arena, text_of(fault ? fault : "go did not compile the package"));
    if (compiled)
        copy_errors(run, compiled->errors);
}

void assembly_cancel(AssemblyRun *run) {
    if (run->compiler)
        compiler_cancel(run->compiler);
}

void assembly_settle(AssemblyRun *run) {
    if (run->compiler)
        compiler_free(run->compiler);
    run->compiler = NULL;
}

void assembly_free(AssemblyRun *run) {
    assembly_settle(run);
    arena_free(&run->arena);
    free(run);
}
