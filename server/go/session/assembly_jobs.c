#include "go/session/assembly_jobs.h"

#include <stdatomic.h>

#include "base/os/clock.h"
#include "base/os/task.h"

enum {
    PAUSE_MILLISECONDS = 300, // so that typing does not start a compiler for each key
    PAUSE_STEP = 10,
    MOST_KEPT = 4,
};

typedef struct AssemblyJob {
    Workspace *workspace; // only to compare: an import path may mean a package in each
    uint64_t fingerprint;
    AssemblyRun *run;
    Host *host;
    atomic_bool is_cancelled;
    atomic_bool has_ended;
} AssemblyJob;

typedef struct AssemblyJobs {
    Array(AssemblyJob *) finished; // the oldest first
    Array(Name) wanted;            // paths of files; the last is the most urgent
    AssemblyJob *running;
    BackgroundTask *task;
} AssemblyJobs;

static void free_job(AssemblyJob *job) {
    assembly_free(job->run);
    free(job);
}

static void cancel(AssemblyJob *job) {
    job->is_cancelled = true;
    assembly_cancel(job->run);
}

static void run_job(void *context) {
    AssemblyJob *job = context;
    for (int waited = 0; waited < PAUSE_MILLISECONDS && !job->is_cancelled; waited += PAUSE_STEP)
        clock_pause(PAUSE_STEP);
    if (!job->is_cancelled)
        assembly_execute(job->run);
    job->has_ended = true;
    job->host->wake(job->host);
}

static bool is_current(GoState *state, const AssemblyJob *job) {
    return !job->is_cancelled && job->fingerprint == session_fingerprint(state->session);
}

static bool is_about(GoState *state, const AssemblyJob *job, const GoFile *file) {
    return is_current(state, job) && job->workspace == file->package->workspace &&
           job->run->subject == compiler_subject(file->package, file->is_test) &&
           (!job->run->lone_file || job->run->lone_file == file->path);
}

const AssemblyRun *assembly_jobs_find(GoState *state, const GoFile *file) {
    const AssemblyJobs *jobs = state->assemblies;
    for (uint32_t i = 0; jobs && i < jobs->finished.count; i++)
        if (is_about(state, jobs->finished.items[i], file))
            return jobs->finished.items[i]->run;
    return NULL;
}

static bool needs_run(GoState *state, const GoFile *file) {
    const AssemblyJob *running = state->assemblies->running;
    return !state->settings.untrusted && !assembly_jobs_find(state, file) &&
           !(running && is_about(state, running, file));
}

static void start(GoState *state, GoFile *file) {
    AssemblyJob *job = memory_allocate(sizeof *job);
    job->workspace = file->package->workspace;
    job->fingerprint = session_fingerprint(state->session);
    job->run = assembly_prepare(file);
    job->host = state->host;
    state->assemblies->running = job;
    state->assemblies->task = task_start(run_job, job);
}

void assembly_jobs_ask(GoState *state, const GoFile *file) {
    if (!state->assemblies)
        state->assemblies = memory_allocate(sizeof *state->assemblies);
    AssemblyJobs *jobs = state->assemblies;
    if (!needs_run(state, file))
        return;
    for (uint32_t i = 0; i < jobs->wanted.count; i++)
        if (jobs->wanted.items[i] == file->path)
            jobs->wanted.items[i] = array_pop(&jobs->wanted);
    array_push(&jobs->wanted, file->path);
    state->host->wake(state->host);
}

void assembly_jobs_cancel(GoState *state) {
    AssemblyJobs *jobs = state->assemblies;
    if (jobs)
        jobs->wanted.count = 0;
    if (jobs && jobs->running)
        cancel(jobs->running);
}

static bool collect(GoState *state) {
    AssemblyJobs *jobs = state->assemblies;
    AssemblyJob *job = jobs->running;
    if (!is_current(state, job))
        cancel(job);
    if (!job->has_ended)
        return false;
    task_finish(jobs->task);
    jobs->running = NULL;
    assembly_settle(job->run);
    array_push(&jobs->finished, job);
    return !job->is_cancelled;
}

// Each open document may want one, and to drop that would have it compiled again and again.
static void drop_outdated(GoState *state) {
    AssemblyJobs *jobs = state->assemblies;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < jobs->finished.count; i++) {
        AssemblyJob *job = jobs->finished.items[i];
        if (is_current(state, job) &&
            jobs->finished.count - i <= MOST_KEPT + state->documents.count)
            jobs->finished.items[kept++] = job;
        else
            free_job(job);
    }
    jobs->finished.count = kept;
}

bool assembly_jobs_poll(GoState *state) {
    AssemblyJobs *jobs = state->assemblies;
    if (!jobs)
        return false;
    Session *session = go_state_session(state);
    bool has_news = jobs->running && collect(state);
    drop_outdated(state);
    while (!jobs->running && jobs->wanted.count > 0) {
        GoFile *file = session_file(session, array_pop(&jobs->wanted));
        if (file && needs_run(state, file))
            start(state, file);
    }
    return has_news;
}

void assembly_jobs_free(GoState *state) {
    AssemblyJobs *jobs = state->assemblies;
    if (!jobs)
        return;
    if (jobs->running) {
        cancel(jobs->running);
        task_finish(jobs->task);
        free_job(jobs->running);
    }
    while (jobs->finished.count > 0)
        free_job(array_pop(&jobs->finished));
    array_free(&jobs->finished);
    array_free(&jobs->wanted);
    free(jobs);
    state->assemblies = NULL;
}
