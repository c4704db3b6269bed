// The process's heap.
#pragma once

#include <stdbool.h>

// Returns freed memory to the system. It takes a few milliseconds.
void heap_release(void);
// Spares this thread's heap a system call for each page that it grows by. It takes no memory.
void heap_reserve(void);
// Makes the heap grow in large steps and shrink seldom, which suits a command but not a server. It
// holds for this thread, and for those that it starts.
void heap_prefer_speed(void);
// For passing that on to a new thread.
bool heap_preference(void);
void heap_inherit(bool preference);
