// The time.
#pragma once

#include <stdint.h>

// Milliseconds since some moment; they never go back.
int64_t clock_milliseconds(void);
int64_t clock_microseconds(void);
// Nanoseconds since 1970, as in FileStatus.
int64_t clock_file_time(void);
void clock_pause(int milliseconds);
