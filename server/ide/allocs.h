// Whether a function allocates at run time, through its callees too.
#pragma once

#include <stdint.h>

// Each is worse than those before it.
typedef enum Allocates {
    ALLOCATES_NEVER,
    ALLOCATES_ON_PANIC,
    ALLOCATES_UNKNOWN,
    ALLOCATES_MAY,
} Allocates;

// The best that can follow a point in a function. Each is more usual than those before it.
typedef enum PathKind {
    ON_NO_PATH,    // it is never reached
    ON_PANIC_PATH, // only a panic
    ON_ERROR_PATH, // the return of an error that is not nil
    ON_NORMAL_PATH,
} PathKind;

// What comes of reaching something.
typedef enum AllocClass {
    ALLOC_PLAIN,   // an allocation, though perhaps only for some values
    ALLOC_GROWTH,  // one when a slice, a map or a buffer is full
    ALLOC_WAITING, // one when a goroutine blocks and the runtime has no record of that to spare
    ALLOC_UNKNOWN, // code that cannot be seen
    ALLOC_CLASS_COUNT
} AllocClass;

// "never", "on-panic", "unknown" or "may".
const char *allocates_word(Allocates allocates);
// "panic", "error" or "normal".
const char *path_word(PathKind path);
// "allocation", "growth", "waiting" or "unknown".
const char *alloc_class_word(AllocClass class);
