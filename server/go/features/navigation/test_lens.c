// A lens on each test, fuzz test and example, which runs it on the text in the editor.
#include <ctype.h>

#include "go/features/providers.h"
#include "go/session/state.h"
#include "go/toolchain/benchmark.h"
#include "ide/job.h"

#define RUN_COMMAND "inlens.runTest"

typedef struct TestJob {
    Job job;
    Arena arena;
    BenchmarkProgram *program;
    Name name;
    TestRun run;
} TestJob;

// As `go test` has it: no lower-case letter follows the prefix, and an example is only run if it
// states its output.
static bool is_test(const GoDecl *decl) {
    if (!decl || !decl->file->is_test || decl->kind != DECL_FUNC || decl->receiver ||
        decl->names.count == 0)
        return false;
    Text name = text_of(decl->names.items[0].name);
    Text text = text_slice(decl->file->text, decl->span.start, decl->span.end);
    bool has_prefix =
        text_skip(&name, "Example")
            ? text_find(text, text_of("utput:")) != NULL
            : !text_is(name, "TestMain") && (text_skip(&name, "Test") || text_skip(&name, "Fuzz"));
    return has_prefix && !islower((unsigned char)name.data[0]);
}

static void add_lenses(Request *request, Lenses *result) {
    bool may_run = !request->settings->untrusted && !request->document->untitled;
    GoFile *file = may_run ? go_request_file(request) : NULL;
    for (uint32_t i = 0; file && file->is_test && i < file->decls.count; i++) {
        const GoDecl *decl = file->decls.items[i];
        if (!is_test(decl))
            continue;
        DeclaredName name = decl->names.items[0];
        Span span = {name.offset, name.offset + (uint32_t)strlen(name.name)};
        arena_push(request->arena, result,
                   ((Lens){go_file_span(decl, span), "run test", RUN_COMMAND}));
    }
}

static bool run(Job *job) {
    TestJob *own = (TestJob *)job;
    own->run = benchmark_run_test(own->program, &own->arena, own->name);
    return false;
}

static void cancel(Job *job) {
    benchmark_cancel(((TestJob *)job)->program);
}

static void finish(Job *job, Request *request, CommandResult *result) {
    const TestJob *own = (TestJob *)job;
    if (own->run.failure)
        request_fail(request, "%s", own->run.failure);
    else
        result->text = arena_printf(request->arena, "%s %s\n\n%s", own->name, own->run.outcome,
                                    own->run.output);
}

static void destroy(Job *job) {
    TestJob *own = (TestJob *)job;
    benchmark_free(own->program);
    arena_free(&own->arena);
    free(own);
}

static void start(Request *request, Span span, CommandResult *result) {
    GoFile *file = go_request_file(request);
    const GoDecl *decl = file ? go_file_decl_at(file, span.start) : NULL;
    if (request->settings->untrusted) {
        request_fail(request, "Tests are not run in an untrusted workspace.");
    } else if (!is_test(decl)) {
        request_fail(request, "Put the cursor in a test to run it.");
    } else {
        TestJob *own = memory_allocate(sizeof *own);
        own->name = decl->names.items[0].name;
        own->program = benchmark_prepare(file->package, (Replacements){0});
        own->job = (Job){
            arena_printf(&own->arena, "Running %s", own->name), 0, run, cancel, finish, destroy};
        result->job = &own->job;
    }
}

static const EditorCommand commands[] = {{RUN_COMMAND, start}, {0}};

const Provider go_test_lens_provider = {
    .everyday = true, .lenses = add_lenses, .commands = commands};
