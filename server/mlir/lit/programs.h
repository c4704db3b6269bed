// Where the programs of RUN lines are found.
#pragma once

#include "base/name.h"
#include "base/os/file.h"

// The path of a program of that bare name: in one of the folders or its `bin`, or else on PATH.
// NULL if there is none.
Name lit_find_program(Strings folders, const char *name);
// What the lit.cfg.py or lit.cfg above a test sets FILECHECK_OPTS to, if that is a plain string.
const char *lit_filecheck_options(Arena *arena, const char *test_path);
