#include "base/os/clock.h"

#include <uv.h>

int64_t clock_milliseconds(void) {
    return clock_microseconds() / 1000;
}

int64_t clock_microseconds(void) {
    return (int64_t)(uv_hrtime() / 1000);
}

int64_t clock_file_time(void) {
    uv_timeval64_t now;
    uv_gettimeofday(&now);
    return (now.tv_sec * 1000000 + now.tv_usec) * 1000;
}

void clock_pause(int milliseconds) {
    uv_sleep((unsigned)milliseconds);
}
