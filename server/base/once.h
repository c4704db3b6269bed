// Work that is done by the first thread to need it.
#pragma once

#include <stdatomic.h>
#include <stdbool.h>

// Zeroed, it has not run.
typedef atomic_bool Once;

// Returns once `work` has been done, here or on another thread.
void once_run(Once *once, void (*work)(void));
