#include "cli/terminal.h"

#include <string.h>
#include <utf8proc.h>

#include "base/os/channel.h"
#include "base/os/clock.h"
#include "base/os/path.h"
#include "base/visible.h"

enum {
    PROGRESS_DELAY = 300, // milliseconds
    PROGRESS_NAME_LIMIT = 60
};

static bool progress_is_shown;

static bool is_capable(FILE *stream) {
    const char *terminal = getenv("TERM");
    return stream_is_terminal(stream) && !(terminal && strcmp(terminal, "dumb") == 0);
}

static bool uses_colour(void) {
    static bool is_known;
    static bool answer;
    if (!is_known) {
        const char *refusal = getenv("NO_COLOR");
        answer = is_capable(stdout) && !(refusal && *refusal);
        is_known = true;
    }
    return answer;
}

// `kept` lists the control characters that may pass.
static void write_escaped(FILE *stream, const char *string, const char *kept) {
    Buffer visible = {0};
    buffer_add_visible(&visible, text_of(string), kept);
    fputs(buffer_text(&visible).data, stream);
    buffer_free(&visible);
}

void terminal_print(Style style, const char *format, ...) {
    static const char *const codes[] = {
        [STYLE_BOLD] = "1",     [STYLE_FAINT] = "2", [STYLE_GOOD] = "32",
        [STYLE_NOTABLE] = "33", [STYLE_BAD] = "31",
    };
    Arena arena = {0};
    va_list arguments;
    va_start(arguments, format);
    const char *string = arena_vprintf(&arena, format, arguments);
    va_end(arguments);

    terminal_clear_progress();
    bool is_styled = style != STYLE_PLAIN && uses_colour();
    if (is_styled)
        printf("\033[%sm", codes[style]);
    write_escaped(stdout, string, "\n\t");
    if (is_styled)
        fputs("\033[0m", stdout);
    arena_free(&arena);
}

void terminal_complain(const char *format, ...) {
    Arena arena = {0};
    va_list arguments;
    va_start(arguments, format);
    const char *message = arena_vprintf(&arena, format, arguments);
    va_end(arguments);

    terminal_clear_progress();
    fflush(stdout);
    fputs("inlens: ", stderr);
    write_escaped(stderr, message, "\n\t");
    fputc('\n', stderr);
    arena_free(&arena);
}

void terminal_print_at(FILE *stream, FilePlace place, const char *message) {
    Arena arena = {0};
    terminal_clear_progress();
    write_escaped(stream, terminal_place(&arena, place), "");
    fputs(":", stream);
    // A message of several lines is joined, so that each line of output is one finding.
    for (Text rest = text_of(message); rest.size > 0;) {
        fputc(' ', stream);
        write_escaped(stream, text_copy(&arena, text_trim(text_cut(&rest, '\n'))), "\t");
    }
    fputc('\n', stream);
    arena_free(&arena);
}

int terminal_width(const char *string) {
    Buffer visible = {0};
    buffer_add_visible(&visible, text_of(string), "\t");
    int width = 0;
    for (Text rest = buffer_text(&visible); rest.size;)
        width += utf8proc_charwidth(text_take_character(&rest));
    buffer_free(&visible);
    return width;
}

static const char *shortest_path(Arena *arena, const char *path) {
    static Name working_folder;
    if (!path_is_absolute(path))
        return path;
    if (!working_folder)
        working_folder = path_current();
    const char *relative = path_relative(working_folder, path);
    if (!strchr(relative, '/') && relative[0] != '.')
        relative = arena_printf(arena, "./%s", relative);
    return strlen(relative) < strlen(path) ? relative : path;
}

// Most lines of output are about the same file as the line before.
const char *terminal_path(Arena *arena, const char *path) {
    static Name last;
    static Name shown;
    if (!last || strcmp(path, last) != 0) {
        last = name_of(path);
        shown = name_of(visible_string(arena, shortest_path(arena, path), ""));
    }
    return shown;
}

const char *terminal_place(Arena *arena, FilePlace place) {
    return file_place_text(arena, place, terminal_path);
}

void terminal_show_progress(const char *name, size_t done, size_t total) {
    static int64_t started;
    if (started == 0)
        started = clock_milliseconds();
    if (clock_milliseconds() - started < PROGRESS_DELAY || !is_capable(stderr))
        return;
    char line[PROGRESS_NAME_LIMIT];
    snprintf(line, sizeof line, "[%zu/%zu] %s", done, total, name);
    fflush(stdout);
    fputs("\r\033[K", stderr);
    write_escaped(stderr, line, "");
    progress_is_shown = true;
}

void terminal_clear_progress(void) {
    if (progress_is_shown) {
        fputs("\r\033[K", stderr);
        progress_is_shown = false;
    }
}
