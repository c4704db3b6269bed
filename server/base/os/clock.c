#include "base/os/clock.h"

#include <time.h>

static int64_t nanoseconds(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return now.tv_sec * INT64_C(1000000000) + now.tv_nsec;
}

int64_t clock_milliseconds(void) {
    return nanoseconds(CLOCK_MONOTONIC) / 1000000;
}

int64_t clock_microseconds(void) {
    return nanoseconds(CLOCK_MONOTONIC) / 1000;
}

int64_t clock_file_time(void) {
    return nanoseconds(CLOCK_REALTIME);
}

void clock_sleep(int milliseconds) {
    struct timespec time = {milliseconds / 1000, milliseconds % 1000 * 1000000L};
    nanosleep(&time, NULL);
}
