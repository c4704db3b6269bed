#include "base/os/thread.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <uv.h>

#include "base/blocks.h"
#include "base/memory.h"
#include "base/os/system.h"
#include "base/os/task.h"
#include "base/parser.h"

enum {
    DEEP_STACK = 1 << 30,
    WORKER_STACK = 64 << 20,
    TASK_STACK = 8 << 20
};

struct Thread {
    void (*work)(void *context);
    void *context;
    uv_thread_t handle;
};

static void run_thread(void *argument) {
    const Thread *thread = argument;
    thread->work(thread->context);
    parser_release();
    blocks_release();
}

static Thread *start(size_t stack, void (*work)(void *context), void *context) {
    Thread *thread = memory_allocate(sizeof *thread);
    *thread = (Thread){.work = work, .context = context};
    uv_thread_options_t options = {UV_THREAD_HAS_STACK_SIZE, system_stack_size(stack)};
    if (uv_thread_create_ex(&thread->handle, &options, run_thread, thread) == 0)
        return thread;
    free(thread);
    return NULL;
}

Thread *thread_start_deep(void (*work)(void *context), void *context) {
    return start(DEEP_STACK, work, context);
}

void thread_finish(Thread *thread) {
    uv_thread_join(&thread->handle);
    free(thread);
}

void thread_run_deep(void (*work)(void *context), void *context) {
    Thread *thread = thread_start_deep(work, context);
    if (thread)
        thread_finish(thread);
    else
        work(context);
}

struct BackgroundTask {
    Thread *thread; // NULL if the work was done at once
};

BackgroundTask *task_start(void (*work)(void *context), void *context) {
    BackgroundTask *task = memory_allocate(sizeof *task);
    task->thread = start(TASK_STACK, work, context);
    if (!task->thread)
        work(context);
    return task;
}

void task_finish(BackgroundTask *task) {
    if (task->thread)
        thread_finish(task->thread);
    free(task);
}

size_t thread_core_count(void) {
    return uv_available_parallelism();
}

Workers workers_start(size_t most, void (*work)(void *context), void *context) {
    Workers workers = {0};
    size_t idle = most ? thread_core_count() - 1 : 0;
    while (workers.count < idle && workers.count < most && workers.count < MOST_WORKERS &&
           (workers.threads[workers.count] = start(WORKER_STACK, work, context)))
        workers.count++;
    return workers;
}

void workers_finish(Workers *workers) {
    while (workers->count)
        thread_finish(workers->threads[--workers->count]);
}

typedef struct Loop {
    void (*work)(void *context, size_t index);
    void *context;
    size_t count;
    atomic_size_t next;
} Loop;

static void run_loop(void *argument) {
    Loop *loop = argument;
    for (size_t index = loop->next++; index < loop->count; index = loop->next++)
        loop->work(loop->context, index);
}

void thread_for_each(size_t count, void (*work)(void *context, size_t index), void *context) {
    Loop loop = {work, context, count, 0};
    Workers workers = workers_start(count ? count - 1 : 0, run_loop, &loop);
    run_loop(&loop);
    workers_finish(&workers);
}
