#include "base/os/mapping.h"

#include <sys/mman.h>

#include "base/os/request.h"

bool mapping_open(const char *path, Text *bytes) {
    uint64_t size = 0;
    uv_file descriptor = regular_file_open(path, &size);
    if (descriptor < 0)
        return false;
    *bytes = (Text){size ? mmap(NULL, size, PROT_READ, MAP_PRIVATE, descriptor, 0) : "", size};
    descriptor_close(descriptor);
    return bytes->data != MAP_FAILED;
}

void mapping_close(Text bytes) {
    if (bytes.size > 0)
        munmap((void *)bytes.data, bytes.size);
}
