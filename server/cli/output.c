#include "cli/output.h"

#include <errno.h>
#include <string.h>
#include <strings.h>

#include "base/os/channel.h"
#include "base/os/path.h"
#include "base/os/temporary.h"
#include "cli/terminal.h"

static const char *const project_endings[] = {
    ".go",     ".mlir",   ".s",       ".S",           ".c",      ".h",           ".syso",
    "/go.mod", "/go.sum", "/go.work", "/go.work.sum", "/go.env", "/modules.txt", ".pgo",
};

static bool has_project_name(const char *path) {
    for (size_t i = 0; path && i < COUNT_OF(project_endings); i++)
        if (text_ends_with(text_of(path), project_endings[i]))
            return true;
    return false;
}

bool output_is_project_file(const char *path) {
    return has_project_name(path_absolute(path)) || has_project_name(path_resolve(path));
}

static bool is_page(const char *path) {
    static const char start[] = "<!doctype html";
    const char *ending = strrchr(path, '.');
    if (ending && (strcasecmp(ending, ".html") == 0 || strcasecmp(ending, ".htm") == 0))
        return true;
    Buffer contents = {0};
    file_read(path, &contents);
    bool is_html = strncasecmp(buffer_text(&contents).data, start, strlen(start)) == 0;
    buffer_free(&contents);
    return is_html;
}

bool output_may_take_page(const char *path) {
    if (strcmp(path, "-") == 0)
        return true;
    FileStatus status = file_status(path);
    Name real = path_resolve(path);
    return !output_is_project_file(path) &&
           (status.kind != FILE_REGULAR || !status.size || (real && is_page(real)));
}

// main looks for errors on standard output.
static void print(Text contents) {
    if (stream_is_terminal(stdout))
        terminal_print(STYLE_PLAIN, "%.*s", TEXT_FORMAT(contents));
    else
        fwrite(contents.data, 1, contents.size, stdout);
}

bool output_write(const char *path, Text contents) {
    if (strcmp(path, "-") == 0 || strcmp(path, "/dev/stdout") == 0) {
        print(contents);
    } else if (!file_replace(path, contents)) {
        terminal_complain("cannot write %s: %s", path, strerror(errno));
        return false;
    }
    return true;
}
