#include "base/os/thread.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <uv.h>

#include "base/blocks.h"
#include "base/memory.h"
#include "base/os/heap.h"
#include "base/os/system.h"
#include "base/os/task.h"
#include "base/parser.h"

enum {
    DEEP_STACK = 1 << 30,
    WORKER_STACK = 64 << 20,
    TASK_STACK = 8 << 20,
    MOST_WORKERS = 15
};

struct Thread {
    void (*work)(void *context);
    void *context;
    bool heap_preference;
    uv_thread_t handle;
};

static void run_thread(void *argument) {
    const Thread *thread = argument;
    heap_inherit(thread->heap_preference);
    thread->work(thread->context);
    parser_release();
    blocks_release();
}

static Thread *start(size_t stack, void (*work)(void *context), void *context) {
    Thread *thread = memory_allocate(sizeof *thread);
    *thread = (Thread){.work = work, .context = context, .heap_preference = heap_preference()};
    uv_thread_options_t options = {UV_THREAD_HAS_STACK_SIZE, system_stack_size(stack)};
    if (uv_thread_create_ex(&thread->handle, &options, run_thread, thread) == 0)
        return thread;
    free(thread);
    return NULL;
}

Thread *thread_start_deep(void (*work)(void *context), void *context) {
    return start(DEEP_STACK, work, context);
}

Thread *thread_start(void (*work)(void *context), void *context) {
    return start(WORKER_STACK, work, context);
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
    size_t cores = count > 1 ? thread_core_count() : 1;
    Thread *workers[MOST_WORKERS];
    size_t started = 0;
    while (started + 1 < cores && started + 1 < count && started < MOST_WORKERS &&
           (workers[started] = thread_start(run_loop, &loop)))
        started++;
    run_loop(&loop);
    while (started)
        thread_finish(workers[--started]);
}
