#include "base/os/mapping.h"

#include "base/os/request.h"

// The view keeps the file and the mapping alive.
static const char *map(HANDLE file) {
    HANDLE mapping = CreateFileMappingW(file, NULL, PAGE_READONLY, 0, 0, NULL);
    const char *view = mapping ? MapViewOfFile(mapping, FILE_MAP_READ, 0, 0, 0) : NULL;
    if (!view)
        succeeded(uv_translate_sys_error((int)GetLastError()));
    if (mapping)
        CloseHandle(mapping);
    return view;
}

bool mapping_open(const char *path, Text *bytes) {
    uint64_t size = 0;
    uv_file descriptor = regular_file_open(path, &size);
    if (descriptor < 0)
        return false;
    *bytes = (Text){size ? map(uv_get_osfhandle(descriptor)) : "", size};
    descriptor_close(descriptor);
    return bytes->data;
}

void mapping_close(Text bytes) {
    if (bytes.size > 0)
        UnmapViewOfFile(bytes.data);
}
