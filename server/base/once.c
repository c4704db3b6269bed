// uv_once would do, but its header brings all the names of windows.h with it.
#include "base/once.h"

#include <uv.h>

static uv_once_t lock_once = UV_ONCE_INIT;
static uv_mutex_t lock;

// One piece of work may need another.
static void create_lock(void) {
    uv_mutex_init_recursive(&lock);
}

void once_run(Once *once, void (*work)(void)) {
    if (atomic_load_explicit(once, memory_order_acquire))
        return;
    uv_once(&lock_once, create_lock);
    uv_mutex_lock(&lock);
    if (!*once)
        work();
    *once = true;
    uv_mutex_unlock(&lock);
}
