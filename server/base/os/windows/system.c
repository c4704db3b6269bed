#include "base/os/system.h"

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <stdio.h>
#include <stdlib.h>
#include <uv.h>

#include "base/memory.h"

static UINT former_code_page;

// The console outlives this program.
static void restore_console(void) {
    fflush(stdout);
    SetConsoleOutputCP(former_code_page);
}

static void allow_colours(DWORD stream) {
    DWORD mode = 0;
    if (GetConsoleMode(GetStdHandle(stream), &mode))
        SetConsoleMode(GetStdHandle(stream), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

// packaging/inlens.manifest does the same for arguments, variables and the names of files.
void system_prepare(void) {
    for (int stream = 0; stream <= 2; stream++)
        _setmode(stream, _O_BINARY);
    uv_disable_stdio_inheritance();
    allow_colours(STD_OUTPUT_HANDLE);
    allow_colours(STD_ERROR_HANDLE);
    former_code_page = GetConsoleOutputCP();
    if (former_code_page && SetConsoleOutputCP(CP_UTF8))
        atexit(restore_console);
}

int system_errno(int error) {
    static const int pairs[][2] = {
        {UV_ENOENT, ENOENT}, {UV_EACCES, EACCES},   {UV_EPERM, EACCES},
        {UV_EEXIST, EEXIST}, {UV_ENOTDIR, ENOTDIR}, {UV_EISDIR, EISDIR},
        {UV_EINVAL, EINVAL}, {UV_ENOSPC, ENOSPC},   {UV_ENOMEM, ENOMEM},
        {UV_EBUSY, EBUSY},   {UV_EMFILE, EMFILE},   {UV_ENAMETOOLONG, ENAMETOOLONG},
        {UV_EROFS, EROFS},   {UV_ELOOP, ELOOP},     {UV_ENOTEMPTY, ENOTEMPTY},
    };
    for (size_t i = 0; i < COUNT_OF(pairs); i++)
        if (pairs[i][0] == error)
            return pairs[i][1];
    return EIO;
}

// Windows would commit all of a size that is asked for. Without one it only reserves what the
// program's header says, and CMakeLists.txt puts the deepest stack there.
size_t system_stack_size(size_t size) {
    (void)size;
    return 0;
}
