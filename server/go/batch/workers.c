#include "go/batch/workers.h"

#include "base/os/pipeline.h"
#include "base/os/thread.h"
#include "go/load/trim.h"
#include "go/session/state.h"

enum {
    // Each worker reads the imports again, so more than these would add memory but little speed.
    USUAL_WORKERS = 8,
    BACKLOG = 128 << 20,
};

// One call of Batch.fail, or else of Batch.report.
typedef struct Message {
    const char *failure;
    PackageReport report;
} Message;

// A package, or those of its files that are named in a row.
typedef struct Job {
    uint32_t first; // among the matches
    uint32_t count;
    Name path; // of the package
    Name directory;
    Arena arena;
    Array(Message) messages;
    bool ends_run;
} Job;

typedef struct Worker {
    Session *session;
    Matches matches;
} Worker;

typedef struct Crew {
    Batch *batch;
    Strings targets;
    uint32_t match_count;
    Array(Job) jobs;
    Worker *workers;
    uint32_t worker_count; // of those that get a job
} Crew;

static void list_jobs(Crew *crew, Matches matches) {
    for (uint32_t i = 0; i < matches.count; i++) {
        const Match *match = &matches.items[i];
        const Package *package = match->package;
        if (i > 0 && match->file && match[-1].file && match[-1].package == package)
            array_last(&crew->jobs).count++;
        else
            array_push(&crew->jobs, ((Job){i, 1, package->path, .directory = package->directory}));
    }
}

// The disk may have changed since the jobs were listed.
static bool sees_same_jobs(const Crew *crew, Matches matches) {
    if (matches.count != crew->match_count)
        return false;
    for (uint32_t i = 0; i < crew->jobs.count; i++) {
        const Job *job = &crew->jobs.items[i];
        if (matches.items[job->first].package->directory != job->directory)
            return false;
    }
    return true;
}

static bool enter(void *context, size_t index) {
    const Crew *crew = context;
    Worker *worker = &crew->workers[index];
    worker->session = go_open_session(&crew->batch->settings, crew->batch->overlay);
    Buffer error = {0};
    bool has_matched = session_match(worker->session, crew->targets, &worker->matches, &error);
    buffer_free(&error);
    return has_matched && sees_same_jobs(crew, worker->matches);
}

static void leave(void *context, size_t index) {
    Worker *worker = &((Crew *)context)->workers[index];
    array_free(&worker->matches);
    session_free(worker->session);
}

static void hold_report(Batch *batch, const PackageReport *report) {
    Job *job = batch->owner;
    arena_push(&job->arena, &job->messages, ((Message){.report = *report}));
}

static void hold_failure(Batch *batch, const char *failure) {
    Job *job = batch->owner;
    Message message = {.failure = text_copy(&job->arena, text_of(failure))};
    arena_push(&job->arena, &job->messages, message);
}

static size_t work(void *context, size_t worker_index, size_t job_index) {
    const Crew *crew = context;
    const Worker *worker = &crew->workers[worker_index];
    Job *job = &crew->jobs.items[job_index];
    Batch held = *crew->batch;
    held.report = hold_report;
    held.fail = hold_failure;
    held.progress = NULL; // only the calling thread may show any
    held.owner = job;
    held.jobs = crew->worker_count;
    if (worker_index == 0)
        crew->batch->progress(crew->batch, job->path, job->first, crew->match_count);
    Matches matches = {&worker->matches.items[job->first], job->count, job->count};
    const char *fault = workspace_error(matches.items[0].package->workspace);
    job->ends_run = fault != NULL;
    if (fault)
        hold_failure(&held, fault);
    else
        batch_report_on_matches(&held, &job->arena, matches);
    // The next package is likely to import much the same.
    package_keep(matches.items[0].package);
    session_trim(worker->session);
    return job->arena.size;
}

static bool deliver(void *context, size_t index) {
    const Crew *crew = context;
    Job *job = &crew->jobs.items[index];
    for (uint32_t i = 0; i < job->messages.count; i++) {
        const Message *message = &job->messages.items[i];
        if (message->failure)
            crew->batch->fail(crew->batch, message->failure);
        else
            crew->batch->report(crew->batch, &message->report);
    }
    arena_free(&job->arena);
    return !job->ends_run;
}

static size_t worker_count(const Batch *batch) {
    size_t cores = thread_core_count();
    if (batch->jobs)
        return batch->jobs;
    return cores < USUAL_WORKERS ? cores : USUAL_WORKERS;
}

// A package that is a large part of the whole goes first, or the others would wait for it at the
// end. The rest keep their order, as neighbours import much the same. The result is on the heap.
static size_t *order_jobs(const Crew *crew, Matches matches) {
    uint32_t count = crew->jobs.count;
    size_t *sizes = memory_allocate(count * sizeof *sizes);
    size_t total = 0;
    for (uint32_t i = 0; i < count; i++)
        total += sizes[i] = package_disk_size(matches.items[crew->jobs.items[i].first].package);
    size_t large = total / crew->worker_count / 2;
    size_t *order = memory_allocate(count * sizeof *order);
    size_t *next = order;
    for (uint32_t i = 0; i < count; i++)
        if (sizes[i] > large)
            *next++ = i;
    for (uint32_t i = 0; i < count; i++)
        if (sizes[i] <= large)
            *next++ = i;
    free(sizes);
    return order;
}

void batch_share_out(Batch *batch, Session *session, Strings targets, Matches matches,
                     bool is_alone) {
    size_t count = is_alone ? 1 : worker_count(batch);
    Crew crew = {batch, targets, matches.count, .workers = memory_allocate(count * sizeof(Worker))};
    crew.workers[0] = (Worker){session, matches};
    list_jobs(&crew, matches);
    crew.worker_count = count < crew.jobs.count ? (uint32_t)count : crew.jobs.count;
    size_t *order = count > 1 && crew.jobs.count > count ? order_jobs(&crew, matches) : NULL;
    pipeline_run(
        &(Pipeline){crew.jobs.count, count, BACKLOG, order, &crew, enter, leave, work, deliver});
    free(order);
    for (uint32_t i = 0; i < crew.jobs.count; i++)
        arena_free(&crew.jobs.items[i].arena);
    array_free(&crew.jobs);
    free(crew.workers);
}
