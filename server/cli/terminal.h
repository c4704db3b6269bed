// Output for people. Styles apply only on a terminal, and not under NO_COLOR.
#pragma once

#include <stdio.h>

#include "ide/batch.h"

typedef enum Style {
    STYLE_PLAIN,
    STYLE_BOLD,
    STYLE_FAINT,
    STYLE_GOOD,
    STYLE_NOTABLE,
    STYLE_BAD
} Style;

// Prints to standard output. Hidden characters but line breaks and tabs are shown escaped.
PRINTF_LIKE(2) void terminal_print(Style style, const char *format, ...);
// Prints "inlens: " and a line to standard error, likewise.
PRINTF_LIKE(1) void terminal_complain(const char *format, ...);
// Prints one line, "path:line:column: message".
void terminal_print_at(FILE *stream, FilePlace place, const char *message);

// The columns that a string takes, for aligning.
int terminal_width(const char *string);
// A path as `go` shows it: relative to the working folder if that is shorter, and escaped.
const char *terminal_path(Arena *arena, const char *path);
// "path:line:column", with such a path.
const char *terminal_place(Arena *arena, FilePlace place);

// A line on standard error, if that is a terminal and the run is long. Printing removes it.
void terminal_show_progress(const char *name, size_t done, size_t total);
void terminal_clear_progress(void);
