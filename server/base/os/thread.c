#include "base/os/thread.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/blocks.h"
#include "base/memory.h"

enum {
    DEEP_STACK = 1 << 30,
    WORKER_STACK = 64 << 20,
    MOST_WORKERS = 15
};

static bool start(pthread_t *thread, size_t stack, void *(*run)(void *), void *argument) {
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, stack);
    bool started = pthread_create(thread, &attributes, run, argument) == 0;
    pthread_attr_destroy(&attributes);
    return started;
}

struct Thread {
    void (*work)(void *context);
    void *context;
    pthread_t handle;
};

static void *run_thread(void *argument) {
    const Thread *thread = argument;
    thread->work(thread->context);
    blocks_release();
    return NULL;
}

Thread *thread_start_deep(void (*work)(void *context), void *context) {
    Thread *thread = memory_allocate(sizeof *thread);
    *thread = (Thread){.work = work, .context = context};
    if (start(&thread->handle, DEEP_STACK, run_thread, thread))
        return thread;
    free(thread);
    return NULL;
}

void thread_finish(Thread *thread) {
    pthread_join(thread->handle, NULL);
    free(thread);
}

void thread_run_deep(void (*work)(void *context), void *context) {
    Thread *thread = thread_start_deep(work, context);
    if (thread)
        thread_finish(thread);
    else
        work(context);
}

size_t thread_core_count(void) {
    long cores = sysconf(_SC_NPROCESSORS_ONLN);
    return cores > 1 ? (size_t)cores : 1;
}

typedef struct Loop {
    void (*work)(void *context, size_t index);
    void *context;
    size_t count;
    atomic_size_t next;
} Loop;

static void run_loop(Loop *loop) {
    for (size_t index = loop->next++; index < loop->count; index = loop->next++)
        loop->work(loop->context, index);
}

static void *help_with_loop(void *loop) {
    run_loop(loop);
    blocks_release();
    return NULL;
}

void thread_for_each(size_t count, void (*work)(void *context, size_t index), void *context) {
    Loop loop = {work, context, count, 0};
    size_t cores = count > 1 ? thread_core_count() : 1;
    pthread_t workers[MOST_WORKERS];
    size_t started = 0;
    while (started + 1 < cores && started + 1 < count && started < MOST_WORKERS &&
           start(&workers[started], WORKER_STACK, help_with_loop, &loop))
        started++;
    run_loop(&loop);
    while (started)
        pthread_join(workers[--started], NULL);
}
