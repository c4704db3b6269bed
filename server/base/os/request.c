#include "base/os/request.h"

#include <errno.h>

#include "base/os/system.h"

bool succeeded(int result) {
    if (result < 0)
        errno = system_errno(result);
    return result >= 0;
}

bool request_done(uv_fs_t *request, int result) {
    uv_fs_req_cleanup(request);
    return succeeded(result);
}

static int check_regular(uv_file descriptor, uint64_t *size) {
    uv_fs_t request;
    int error = uv_fs_fstat(NULL, &request, descriptor, NULL);
    uv_fs_req_cleanup(&request);
    if (error)
        return error;
    *size = request.statbuf.st_size;
    uint64_t kind = request.statbuf.st_mode & S_IFMT;
    return kind == S_IFREG ? 0 : kind == S_IFDIR ? UV_EISDIR : UV_EINVAL;
}

uv_file regular_file_open(const char *path, uint64_t *size) {
    uv_fs_t request;
    // Opening a named pipe would otherwise wait for a writer.
    int flags = UV_FS_O_RDONLY | UV_FS_O_NONBLOCK;
    uv_file descriptor = uv_fs_open(NULL, &request, path, flags, 0, NULL);
    if (!request_done(&request, descriptor))
        return -1;
    if (succeeded(check_regular(descriptor, size)))
        return descriptor;
    descriptor_close(descriptor);
    return -1;
}

bool descriptor_close(uv_file descriptor) {
    int earlier = errno;
    uv_fs_t request;
    int result = uv_fs_close(NULL, &request, descriptor, NULL);
    errno = earlier;
    return request_done(&request, result);
}
