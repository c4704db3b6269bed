// The parts of `inlens report`. The page is gathered in pieces, as its summary comes first.
#pragma once

#include "ide/hot.h"

typedef struct Page {
    // How the page names a file.
    const char *(*show_path)(Arena *arena, const char *path);
    const HotReport *profile;       // or NULL
    const struct CodePart *program; // for the treemap, or NULL
    Arena arena;
    Map numbers;    // for a file's path, the uint32_t in the ids of its lines
    Buffer rows;    // of the table of functions
    Buffer sources; // a section for each file
    Buffer errors;  // items of a list
    uint32_t files;
    uint32_t functions;
    uint32_t inlinable;
    uint32_t near_misses;
    uint32_t unknown;
    uint32_t allocations;
    uint32_t conditional;
} Page;

void page_add_package(Page *page, const PackageReport *package);
// Appends the whole document, and frees the pieces.
void page_finish(Page *page, const char *title, Buffer *html);

// Appends the profile's sections, once every package has been added.
void page_add_profile(const Page *page, Buffer *html);
// The attribute by which the page hides what lies in a test file; else "".
const char *page_test_mark(const char *path);

// Appends text so that it stays text, between tags or in a quoted attribute.
void html_add_text(Buffer *html, Text text);
