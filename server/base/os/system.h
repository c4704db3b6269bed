// What libuv does not make the same everywhere. unix/ and windows/ each implement this, and also
// channel.h and mapping.h.
#pragma once

#include <stdbool.h>
#include <stddef.h>

#ifdef _WIN32
#define SYSTEM_IS_WINDOWS true
#define PROGRAM_SUFFIX ".exe"
#define TEMPORARY_VARIABLE "TMP"
#else
#define SYSTEM_IS_WINDOWS false
#define PROGRAM_SUFFIX ""
#define TEMPORARY_VARIABLE "TMPDIR"
#endif

// As it comes: either system can be told otherwise.
#if defined(_WIN32) || defined(__APPLE__)
#define DISK_IGNORES_CASE true
#else
#define DISK_IGNORES_CASE false
#endif

// Makes the standard streams ready for UTF-8, with no change of line ends. main calls it first.
void system_prepare(void);
// The errno value that stands for an error of libuv.
int system_errno(int error);
// What to ask of libuv for a thread whose stack may grow to `size` bytes.
size_t system_stack_size(size_t size);

// A program and all that it starts. They end when this process does, however it ends.
typedef struct Family Family;

// Comes before the program is started. NULL, with the cause in errno, if there can be none.
Family *family_create(void);
// The flags of uv_spawn for its head.
unsigned family_spawn_flags(void);
void family_adopt(Family *family, int head);
// Ends all of them at once.
void family_kill(const Family *family);
void family_free(Family *family);

// Removes a folder if this process is ended before it can do so itself. On Unix that covers every
// signal; on Windows, Ctrl-C and the closing of the console.
typedef struct Janitor Janitor;

// `path` must outlive it. NULL, with the cause in errno, if there can be none.
Janitor *janitor_start(const char *path);
void janitor_dismiss(Janitor *janitor);
