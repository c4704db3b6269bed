#include "go/toolchain/compiler.h"

#include <cJSON.h>
#include <errno.h>
#include <string.h>

#include "base/os/directory.h"
#include "base/os/path.h"
#include "base/os/system.h"
#include "base/os/temporary.h"
#include "go/toolchain/run.h"

// The original's path follows OVERLAY_FOLDER. On Windows, where no folder can be called "C:", it
// becomes "/C/a" for "C:/a", and "/UNC/server/a" for "//server/a".
static char *copy_path(Arena *arena, const char *folder, const char *path) {
    if (!SYSTEM_IS_WINDOWS)
        return arena_printf(arena, "%s" OVERLAY_FOLDER "%s", folder, path);
    return path[0] == '/'
               ? arena_printf(arena, "%s" OVERLAY_FOLDER "/UNC%s", folder, path + 1)
               : arena_printf(arena, "%s" OVERLAY_FOLDER "/%c%s", folder, path[0], path + 2);
}

Name compiler_original_path(Text printed) {
    Name path = name_intern(printed);
    if (SYSTEM_IS_WINDOWS)
        path = path_join("", path);
    const char *copy = strstr(path, OVERLAY_FOLDER "/");
    if (!copy)
        return path;
    Text rest = text_of(copy + strlen(OVERLAY_FOLDER));
    Buffer original = {0};
    if (SYSTEM_IS_WINDOWS && text_skip(&rest, "/UNC"))
        buffer_add(&original, "/");
    else if (SYSTEM_IS_WINDOWS && text_skip(&rest, "/"))
        buffer_printf(&original, "%c:", (char)text_take_character(&rest));
    buffer_add_text(&original, rest);
    path = name_intern(buffer_text(&original));
    buffer_free(&original);
    return path;
}

static bool write_buffers(CompilerRun *run, const char *folder, const char *list_path) {
    cJSON *root = cJSON_CreateObject();
    cJSON *replace = cJSON_AddObjectToObject(root, "Replace");
    bool is_written = true;
    for (uint32_t i = 0; i < run->buffers.count && is_written; i++) {
        const Replacement *buffer = &run->buffers.items[i];
        char *copy = copy_path(&run->arena, folder, buffer->path);
        cJSON_AddStringToObject(replace, buffer->path, buffer->deleted ? "" : copy);
        char *slash = strrchr(copy, '/');
        const char *parent = text_copy(&run->arena, (Text){copy, (size_t)(slash - copy)});
        is_written = directory_make(parent) && file_write(copy, buffer->text);
    }
    char *json = cJSON_PrintUnformatted(root);
    is_written = is_written && file_write(list_path, text_of(json));
    cJSON_free(json);
    cJSON_Delete(root);
    return is_written;
}

static bool write_work_file(CompilerRun *run, const char *folder) {
    Arena *arena = &run->arena;
    const char *path = arena_printf(arena, "%s/go.work", folder);
    arena_push(arena, &run->program.environment, arena_printf(arena, "GOWORK=%s", path));
    return file_write(path, text_of(run->work_file)) &&
           file_write(arena_printf(arena, "%s.sum", path), text_of(run->work_sums));
}

void compiler_insert_flag(CompilerRun *run, const char *flag) {
    Strings *arguments = &run->program.arguments;
    arena_push(&run->arena, arguments, flag);
    for (uint32_t i = arguments->count - 1; i > 2; i--)
        arguments->items[i] = arguments->items[i - 1];
    arguments->items[2] = flag;
}

// A `go` that is killed leaves its own files behind, so they go into our folder too.
bool compiler_fill_folder(CompilerRun *run, const char *folder) {
    Arena *arena = &run->arena;
    const char *list_path = arena_printf(arena, "%s/overlay.json", folder);
    const char *scratch = arena_printf(arena, "%s/scratch", folder);
    arena_push(arena, &run->program.environment,
               arena_printf(arena, TEMPORARY_VARIABLE "=%s", scratch));
    compiler_insert_flag(run, arena_printf(arena, "-overlay=%s", list_path));
    return directory_make(scratch) && write_buffers(run, folder, list_path) &&
           (!run->work_file || write_work_file(run, folder));
}

static ProcessResult run_program(CompilerRun *run, const Program *program) {
    ProcessResult result = process_run(program);
    if (!process_succeeded(&result)) {
        Buffer message = {0};
        process_describe_failure(program, &result, &message);
        run->failure = buffer_finish(&message, &run->arena);
    }
    return result;
}

// `go list` ignores a profile, in silence, unless a build has left its digest in the build cache.
// Building any small package with it does that.
static void digest_profile(CompilerRun *run, const char *profile) {
    Program program = run->program;
    const char *words[] = {
        program.arguments.items[0],
        "build",
        arena_printf(&run->arena, "-pgo=%s", profile),
        run->module_flag,
        "internal/goarch",
    };
    program.arguments = (Strings){words, COUNT_OF(words), COUNT_OF(words)};
    ProcessResult result = run_program(run, &program);
    process_result_free(&result);
}

static void run_go(CompilerRun *run) {
    for (uint32_t i = 0; i < run->profiles.count && !run->failure; i++)
        digest_profile(run, run->profiles.items[i]);
    if (run->failure)
        return;
    ProcessResult result = run_program(run, &run->program);
    if (!run->failure)
        output_read(run, &result);
    if (run->keeps_output) {
        run->output = result.errors;
        result.errors = (Buffer){0};
    }
    process_result_free(&result);
}

void compiler_execute(CompilerRun *run) {
    if (run->failure)
        return;
    Temporary folder = temporary_folder(&run->arena);
    if (folder.path && compiler_fill_folder(run, folder.path))
        run_go(run);
    else
        run->failure = arena_printf(&run->arena,
                                    "cannot write temporary files (%s): check " TEMPORARY_VARIABLE,
                                    strerror(errno));
    temporary_remove(&folder);
}

void compiler_cancel(CompilerRun *run) {
    run->is_cancelled = true;
}

void compiler_free(CompilerRun *run) {
    buffer_free(&run->output);
    arena_free(&run->arena);
    free(run);
}

const char *compiler_failure(const CompilerRun *run) {
    return run->failure;
}

Name compiler_subject(const Package *package, bool as_tested) {
    if (!as_tested && !package->tested)
        return package->path;
    Buffer name = {0};
    buffer_printf(&name, "%s [%s.test]", package->path, package_home(package)->path);
    Name subject = name_intern(buffer_text(&name));
    buffer_free(&name);
    return subject;
}

const Compiled *compiler_result_about(const CompilerRun *run, Name subject) {
    return map_get(&run->results, subject);
}

const Compiled *compiler_result(const CompilerRun *run, const Package *package, bool as_tested) {
    return compiler_result_about(run, compiler_subject(package, as_tested));
}

Remarks compiled_between(const Compiled *compiled, FilePlace first, FilePlace last) {
    const Remarks *all = &compiled->remarks;
    uint32_t start = 0;
    for (uint32_t high = all->count; start < high;) {
        uint32_t middle = start + (high - start) / 2;
        if (file_place_compare(all->items[middle].place, first) < 0)
            start = middle + 1;
        else
            high = middle;
    }
    uint32_t end = start;
    while (end < all->count && file_place_compare(all->items[end].place, last) <= 0)
        end++;
    return start < end ? (Remarks){all->items + start, end - start, end - start} : (Remarks){0};
}
