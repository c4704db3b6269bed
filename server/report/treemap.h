// The report's treemap of a built program.
#pragma once

#include "report/page.h"

// A part of the code. What its children do not account for is its own.
typedef struct CodePart {
    const char *name;
    const char *note; // or NULL
    int64_t size;
    FilePlace place;                 // may have no path
    Array(struct CodePart) children; // the largest first
} CodePart;

// Appends the section on `page->program`, once every package has been added.
void page_add_treemap(const Page *page, Buffer *html);
