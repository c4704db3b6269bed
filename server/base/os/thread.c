#include "base/os/thread.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <unistd.h>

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

typedef struct Task {
    void (*work)(void *context);
    void *context;
} Task;

static void *run_task(void *argument) {
    const Task *task = argument;
    task->work(task->context);
    return NULL;
}

void thread_run_deep(void (*work)(void *context), void *context) {
    pthread_t thread;
    Task task = {work, context};
    if (start(&thread, DEEP_STACK, run_task, &task))
        pthread_join(thread, NULL);
    else
        work(context);
}

typedef struct Loop {
    void (*work)(void *context, size_t index);
    void *context;
    size_t count;
    atomic_size_t next;
} Loop;

static void *run_loop(void *argument) {
    Loop *loop = argument;
    for (size_t index = loop->next++; index < loop->count; index = loop->next++)
        loop->work(loop->context, index);
    return NULL;
}

void thread_for_each(size_t count, void (*work)(void *context, size_t index), void *context) {
    Loop loop = {work, context, count, 0};
    long cores = count > 1 ? sysconf(_SC_NPROCESSORS_ONLN) : 1;
    pthread_t workers[MOST_WORKERS];
    long started = 0;
    while (started + 1 < cores && (size_t)started + 1 < count && started < MOST_WORKERS &&
           start(&workers[started], WORKER_STACK, run_loop, &loop))
        started++;
    run_loop(&loop);
    while (started)
        pthread_join(workers[--started], NULL);
}
