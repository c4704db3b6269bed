// What each directive of go.mod and go.work means, and what the go command would refuse in it.
#pragma once

#include "go/load/mod_lines.h"
#include "go/load/modules.h"

// An open go.mod or go.work, in the build that it describes.
typedef struct ModDocument {
    Arena *arena;
    Name directory;
    bool is_work;
    ModLines file;
    const Modules *modules;
} ModDocument;

void mod_check(const ModDocument *document, Diagnostics *errors);
// One sentence on what a directive does; NULL if the file can have none of that name.
const char *mod_summary(const ModDocument *document, Text verb);
// Whether a word of a directive is the path of a module, or that of a folder.
bool mod_names_module(const ModLine *line, uint32_t index);
bool mod_names_folder(const ModLine *line, uint32_t index);
// The folder that such a word names.
Name mod_folder(const ModDocument *document, ModWord word);
