// The process's heap.
#pragma once

// Returns freed memory to the system. It takes a few milliseconds.
void heap_release(void);
