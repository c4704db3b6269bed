#include "base/os/mapping.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

static bool map(int descriptor, Text *bytes) {
    struct stat status;
    if (fstat(descriptor, &status) != 0)
        return false;
    if (!S_ISREG(status.st_mode)) {
        errno = S_ISDIR(status.st_mode) ? EISDIR : EINVAL;
        return false;
    }
    *bytes = (Text){"", (size_t)status.st_size};
    if (bytes->size > 0)
        bytes->data = mmap(NULL, bytes->size, PROT_READ, MAP_PRIVATE, descriptor, 0);
    return bytes->data != MAP_FAILED;
}

bool mapping_open(const char *path, Text *bytes) {
    int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor < 0)
        return false;
    bool is_mapped = map(descriptor, bytes);
    int cause = errno;
    close(descriptor);
    errno = cause;
    return is_mapped;
}

void mapping_close(Text bytes) {
    if (bytes.size > 0)
        munmap((void *)bytes.data, bytes.size);
}
