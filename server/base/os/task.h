// Work on a thread of its own.
#pragma once

typedef struct BackgroundTask BackgroundTask;

// If no thread can be had, the work is done before this returns.
BackgroundTask *task_start(void (*work)(void *context), void *context);
// Waits for the work to end, and frees the task.
void task_finish(BackgroundTask *task);
