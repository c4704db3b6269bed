// The command inlens.tidy, and the lens that offers it. It may download modules, so nothing but the
// user starts it.
#include "base/os/path.h"
#include "base/os/process.h"
#include "go/features/modfile/modfile.h"
#include "go/load/mod_lines.h"
#include "go/load/modules.h"
#include "go/session/state.h"
#include "ide/job.h"

enum {
    TIME_LIMIT = 10 * 60 * 1000 // milliseconds
};

static const char command_name[] = "inlens.tidy";

typedef struct TidyJob {
    Job job;
    const char *arguments[3];
    Program program;
    atomic_bool is_cancelled;
    ProcessResult result;
} TidyJob;

static bool step(Job *job) {
    TidyJob *tidy = (TidyJob *)job;
    tidy->result = process_run(&tidy->program);
    return false;
}

static void cancel(Job *job) {
    ((TidyJob *)job)->is_cancelled = true;
}

static void finish(Job *job, Request *request, CommandResult *result) {
    const TidyJob *tidy = (TidyJob *)job;
    result->refresh = true;
    if (process_succeeded(&tidy->result))
        return;
    Buffer message = {0};
    process_describe_failure(&tidy->program, &tidy->result, &message);
    request_fail(request, "%s", buffer_finish(&message, request->arena));
}

static void destroy(Job *job) {
    process_result_free(&((TidyJob *)job)->result);
    free(job);
}

static bool is_saved(const Document *document) {
    Buffer disk = {0};
    bool is_same = !document->untitled && file_read(document->path, &disk) &&
                   text_equal(buffer_text(&disk), document->text);
    buffer_free(&disk);
    return is_same;
}

static Name find_go(const Request *request, Name directory) {
    LoadOptions options = go_load_options(request->settings);
    Workspace *workspace = workspace_create(directory, &options, NULL, NULL);
    Name go = environment_program(workspace_modules(workspace)->environment, "go");
    workspace_free(workspace);
    return go;
}

static void run(Request *request, Span span, CommandResult *result) {
    (void)span;
    Name directory = path_directory(request->document->path);
    Name go = NULL;
    if (request->settings->untrusted)
        request_fail(request, "go mod tidy fetches what the workspace names: trust that first");
    else if (!is_saved(request->document))
        request_fail(request, "go mod tidy works on the disk: save go.mod first");
    else if (!(go = find_go(request, directory)))
        request_fail(request, "go mod tidy needs `go` on PATH");
    if (!go)
        return;
    TidyJob *tidy = memory_allocate(sizeof *tidy);
    *tidy = (TidyJob){{"go mod tidy", 0, step, cancel, finish, destroy},
                      .arguments = {go, "mod", "tidy"}};
    tidy->program = (Program){
        .arguments = {tidy->arguments, COUNT_OF(tidy->arguments), COUNT_OF(tidy->arguments)},
        .directory = directory,
        .time_limit = TIME_LIMIT,
        .cancelled = &tidy->is_cancelled,
    };
    result->job = &tidy->job;
}

static void offer(Request *request, Lenses *result) {
    ModLines file = mod_lines_read(request->arena, request->document->text);
    for (uint32_t i = 0; i < file.lines.count && !request->settings->untrusted; i++) {
        if (text_is(file.lines.items[i].verb.text, "module")) {
            Lens lens = {file.lines.items[i].span, "Run go mod tidy", .command = command_name};
            arena_push(request->arena, result, lens);
            return;
        }
    }
}

const Provider go_tidy_provider = {
    .everyday = true,
    .lenses = offer,
    .commands = (const EditorCommand[]){{command_name, run}, {0}},
};
