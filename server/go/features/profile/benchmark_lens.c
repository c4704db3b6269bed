// A lens on each benchmark, which runs it with a CPU and a heap profile and loads them.
#include <ctype.h>

#include "go/features/profile/loaded.h"
#include "go/features/providers.h"
#include "go/toolchain/benchmark.h"
#include "ide/job.h"

#define RUN_COMMAND "inlens.profileBenchmark"

typedef struct ProfilingJob {
    Job job;
    Arena arena;
    BenchmarkProgram *program;
    const char *pattern;
    BenchmarkRun run;
    ProfileSet set;
} ProfilingJob;

// As `go test` has it: no lower-case letter follows the prefix.
static bool is_benchmark(const GoDecl *decl) {
    if (!decl || !decl->file->is_test || decl->kind != DECL_FUNC || decl->receiver ||
        decl->names.count == 0)
        return false;
    Text name = text_of(decl->names.items[0].name);
    return text_skip(&name, "Benchmark") && !islower((unsigned char)name.data[0]);
}

static void add_lenses(Request *request, Lenses *result) {
    GoFile *file = request->settings->untrusted || request->document->untitled
                       ? NULL
                       : go_request_file(request);
    for (uint32_t i = 0; file && i < file->decls.count; i++) {
        const GoDecl *decl = file->decls.items[i];
        if (!is_benchmark(decl))
            continue;
        DeclaredName name = decl->names.items[0];
        Span span = go_file_span(
            decl, (Span){name.offset, name.offset + (uint32_t)text_of(name.name).size});
        arena_push(request->arena, result, ((Lens){span, "run and profile", RUN_COMMAND}));
    }
}

static bool run_benchmark(Job *job) {
    ProfilingJob *own = (ProfilingJob *)job;
    BenchmarkRun *run = &own->run;
    *run = benchmark_run(own->program, &own->arena,
                         (BenchmarkOptions){.pattern = own->pattern, .with_profiles = true});
    run->failure = run->failure ? run->failure : profile_set_read(&own->set, run->cpu_profile);
    run->failure = run->failure ? run->failure : profile_set_read(&own->set, run->heap_profile);
    return false;
}

static void cancel(Job *job) {
    benchmark_cancel(((ProfilingJob *)job)->program);
}

static void finish(Job *job, Request *request, CommandResult *result) {
    ProfilingJob *own = (ProfilingJob *)job;
    if (own->run.failure) {
        request_fail(request, "%s", own->run.failure);
        return;
    }
    Buffer text = {0};
    for (uint32_t i = 0; i < own->run.results.count; i++) {
        const BenchmarkResult *figures = &own->run.results.items[i];
        buffer_printf(&text, "%s: %.*f ns/op, %.0f B/op, %.0f allocs/op\n", figures->name,
                      figures->nanoseconds < 100 ? 2 : 0, figures->nanoseconds, figures->bytes,
                      figures->allocations);
    }
    loaded_replace(request->state, &own->set);
    *result = (CommandResult){.text = buffer_finish(&text, request->arena), .refresh = true};
}

static void destroy(Job *job) {
    ProfilingJob *own = (ProfilingJob *)job;
    benchmark_free(own->program);
    arena_free(&own->set.arena);
    arena_free(&own->arena);
    free(own);
}

static void start(Request *request, Span span, CommandResult *result) {
    GoFile *file = go_request_file(request);
    GoDecl *decl = file ? go_file_decl_at(file, span.start) : NULL;
    if (request->settings->untrusted || !is_benchmark(decl)) {
        request_fail(request, request->settings->untrusted
                                  ? "Benchmarks are not run in an untrusted workspace."
                                  : "Put the cursor in a benchmark to profile it.");
        return;
    }
    Name name = decl->names.items[0].name;
    ProfilingJob *own = memory_allocate(sizeof *own);
    own->job = (Job){
        arena_printf(&own->arena, "Profiling %s", name), 0, run_benchmark, cancel, finish, destroy};
    own->pattern = arena_printf(&own->arena, "^%s$", name);
    own->program = benchmark_prepare(file->package, (Replacements){0});
    own->set.is_of_buffers = true;
    result->job = &own->job;
}

static const EditorCommand commands[] = {{RUN_COMMAND, start}, {0}};

const Provider go_benchmark_provider = {.lenses = add_lenses, .commands = commands};
