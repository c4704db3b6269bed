// The parts of `inlens report`. The page is gathered in pieces, as its summary comes first.
#pragma once

#include "ide/batch.h"

typedef struct Page {
    // How the page names a file.
    const char *(*show_path)(Arena *arena, const char *path);
    Buffer rows;    // of the table of functions
    Buffer sources; // a section for each file
    Buffer errors;  // items of a list
    uint32_t files;
    uint32_t functions;
    uint32_t inlinable;
    uint32_t near_misses;
    uint32_t unknown;
    uint32_t allocations;
} Page;

void page_add_package(Page *page, const PackageReport *package);
// Appends the whole document, and frees the pieces.
void page_finish(Page *page, const char *title, Buffer *html);

// Appends text so that it stays text, between tags or in a quoted attribute.
void html_add_text(Buffer *html, Text text);
