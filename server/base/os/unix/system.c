#include "base/os/system.h"

#include <fcntl.h>
#include <unistd.h>

// A stream that was closed would give its number to the next file. What takes its place is open
// the wrong way, so that using it still fails.
void system_prepare(void) {
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        if (fcntl(stream, F_GETFD) < 0)
            open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY);
}

int system_errno(int error) {
    return -error;
}

size_t system_stack_size(size_t size) {
    return size;
}
