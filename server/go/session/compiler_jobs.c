#include "go/session/compiler_jobs.h"

#include <stdatomic.h>

#include "base/os/clock.h"
#include "base/os/task.h"
#include "go/toolchain/answer.h"

enum {
    PAUSE_MILLISECONDS = 200, // so that typing does not start a compiler for each key
    CONFIRMATION_PAUSE = 1500,
    PAUSE_STEP = 10,
    TIME_LIMIT = 5 * 60 * 1000,
};

// A run for the package of one document.
typedef struct CompilerJob {
    Name path;
    uint64_t fingerprint;
    CompilerRun *run;
    Answer *answer;
    Host *host;
    bool only_confirms;
    atomic_bool is_cancelled;
    atomic_bool has_ended;
} CompilerJob;

typedef struct CompilerJobs {
    Array(CompilerJob *) finished;
    CompilerJob *running;
    BackgroundTask *task;
    uint64_t attached_revision;
    Name told; // the last failure that the user was shown
} CompilerJobs;

static void free_job(CompilerJob *job) {
    answer_free(job->answer);
    compiler_free(job->run);
    free(job);
}

static void cancel(CompilerJob *job) {
    job->is_cancelled = true;
    compiler_cancel(job->run);
}

static void run_job(void *context) {
    CompilerJob *job = context;
    int pause = job->only_confirms ? CONFIRMATION_PAUSE : PAUSE_MILLISECONDS;
    for (int waited = 0; waited < pause && !job->is_cancelled; waited += PAUSE_STEP)
        clock_pause(PAUSE_STEP);
    if (!job->is_cancelled)
        compiler_execute(job->run);
    job->has_ended = true;
    job->host->wake(job->host);
}

// A later answer about a package covers its tests too, or is the same.
static void attach_all(GoState *state) {
    CompilerJobs *jobs = state->jobs;
    Session *session = state->session;
    session_clear_answers(session);
    for (uint32_t i = 0; i < jobs->finished.count; i++) {
        CompilerJob *job = jobs->finished.items[i];
        bool is_current = job->fingerprint == session_fingerprint(session);
        const GoFile *file = is_current ? session_file(session, job->path) : NULL;
        if (!file)
            continue;
        answer_free(job->answer);
        job->answer = answer_create(job->run);
        Package *home = package_home(file->package);
        session_set_answer(session, home, job->answer);
        Package *external = file->is_test ? package_load_tests(home) : NULL;
        if (external)
            session_set_answer(session, external, job->answer);
    }
    jobs->attached_revision = session_revision(session);
}

void compiler_jobs_attach(GoState *state) {
    if (state->jobs && state->jobs->attached_revision != session_revision(state->session))
        attach_all(state);
}

static void tell_failure(GoState *state, const char *failure) {
    if (!failure || state->jobs->told == name_of(failure))
        return;
    state->jobs->told = name_of(failure);
    Buffer message = {0};
    buffer_printf(&message, "The Go compiler gave no answer, so results are native: %s", failure);
    state->host->tell(state->host, SEVERITY_WARNING, message.data);
    buffer_free(&message);
}

// Returns whether there is a new answer.
static bool collect(GoState *state) {
    CompilerJobs *jobs = state->jobs;
    CompilerJob *job = jobs->running;
    if (job->fingerprint != session_fingerprint(state->session))
        cancel(job);
    if (!job->has_ended)
        return false;
    task_finish(jobs->task);
    jobs->running = NULL;
    if (job->is_cancelled) {
        free_job(job);
        return false;
    }
    if (!job->only_confirms)
        tell_failure(state, compiler_failure(job->run));
    array_push(&jobs->finished, job);
    attach_all(state);
    return !compiler_failure(job->run);
}

static void drop_outdated(GoState *state) {
    CompilerJobs *jobs = state->jobs;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < jobs->finished.count; i++) {
        CompilerJob *job = jobs->finished.items[i];
        if (job->fingerprint == session_fingerprint(state->session))
            jobs->finished.items[kept++] = job;
        else
            free_job(job);
    }
    jobs->finished.count = kept;
}

static bool was_asked(const GoState *state, const GoFile *file) {
    const Answer *answer = file->package->answer;
    if (answer && (compiler_failure(answer->run) || answer_compiled(file)))
        return true;
    for (uint32_t i = 0; state->jobs && i < state->jobs->finished.count; i++)
        if (state->jobs->finished.items[i]->path == file->path)
            return true;
    return false;
}

static GoFile *next_to_ask(GoState *state) {
    for (uint32_t i = 0; i < state->documents.count; i++) {
        GoDocument *open = state->documents.items[i];
        const Document *document = open->document;
        GoFile *file = document->untitled ? NULL : session_file(state->session, document->path);
        bool wants_answer = open->wants_answer;
        open->wants_answer = false;
        if (!file || workspace_exclusion(file) ||
            !answer_may_be_asked(&state->settings, file->package))
            continue;
        if ((wants_answer || answer_is_wanted(&state->settings, file->package)) &&
            !was_asked(state, file))
            return file;
    }
    return NULL;
}

static void start(GoState *state, GoFile *file) {
    if (!state->jobs)
        state->jobs = memory_allocate(sizeof *state->jobs);
    CompilerOptions options = {
        .with_costs = true, .with_tests = file->is_test, .time_limit = TIME_LIMIT};
    CompilerJob *job = memory_allocate(sizeof *job);
    job->path = file->path;
    job->fingerprint = session_fingerprint(state->session);
    job->run = compiler_prepare((Packages){&file->package, 1, 1}, options);
    job->host = state->host;
    job->only_confirms = !answer_is_wanted(&state->settings, file->package);
    state->jobs->running = job;
    state->jobs->task = task_start(run_job, job);
}

bool compiler_jobs_poll(GoState *state) {
    go_state_session(state);
    CompilerJobs *jobs = state->jobs;
    bool has_news = jobs && jobs->running && collect(state);
    if (jobs)
        drop_outdated(state);
    GoFile *file = jobs && jobs->running ? NULL : next_to_ask(state);
    if (file)
        start(state, file);
    return has_news;
}

void compiler_jobs_want(Request *request) {
    GoDocument *open = request->document->data;
    open->wants_answer = true;
}

void compiler_jobs_free(GoState *state) {
    CompilerJobs *jobs = state->jobs;
    if (!jobs)
        return;
    session_clear_answers(state->session);
    if (jobs->running) {
        cancel(jobs->running);
        task_finish(jobs->task);
        free_job(jobs->running);
    }
    while (jobs->finished.count)
        free_job(array_pop(&jobs->finished));
    array_free(&jobs->finished);
    free(jobs);
    state->jobs = NULL;
}
