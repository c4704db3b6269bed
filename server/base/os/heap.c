#include "base/os/heap.h"

#include <malloc.h>

void heap_release(void) {
    malloc_trim(0);
}
