#include "base/os/task.h"

#include <pthread.h>
#include <stdbool.h>
#include <stdlib.h>

#include "base/blocks.h"
#include "base/memory.h"

struct BackgroundTask {
    void (*work)(void *context);
    void *context;
    pthread_t thread;
    bool has_thread;
};

static void *run(void *argument) {
    const BackgroundTask *task = argument;
    task->work(task->context);
    blocks_release();
    return NULL;
}

BackgroundTask *task_start(void (*work)(void *context), void *context) {
    BackgroundTask *task = memory_allocate(sizeof *task);
    task->work = work;
    task->context = context;
    task->has_thread = pthread_create(&task->thread, NULL, run, task) == 0;
    if (!task->has_thread)
        work(context);
    return task;
}

void task_finish(BackgroundTask *task) {
    if (task->has_thread)
        pthread_join(task->thread, NULL);
    free(task);
}
