// The process's heap.
#pragma once

// Returns freed memory to the system. It takes a few milliseconds.
void heap_release(void);
// Spares this thread's heap a system call for each page that it grows by. It takes no memory.
void heap_reserve(void);
// Makes the heap grow in large steps and shrink seldom, which suits a command but not a server.
void heap_prefer_speed(void);
