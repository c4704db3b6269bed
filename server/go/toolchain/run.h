// The inside of a CompilerRun, for go/toolchain alone.
#pragma once

#include "base/map.h"
#include "base/os/process.h"
#include "go/load/environment.h"
#include "go/toolchain/compiler.h"

// Below the temporary folder, this one mirrors the paths of the unsaved buffers. Go's build cache
// replays messages with the paths of an earlier run, so a copy is known by this name alone.
#define OVERLAY_FOLDER "/inlens-overlay"

struct CompilerRun {
    Arena arena;
    Program program;
    atomic_bool is_cancelled;
    Replacements buffers;
    Strings profiles;
    const char *module_flag; // keeps `go` from editing go.mod, whatever GOFLAGS says
    const char *work_file;   // the text of a go.work to use in place of the user's, or NULL
    const char *work_sums;
    Map directories; // by import path
    Map results;     // Compileds, by the name that `go list` gives each
    const char *failure;
    bool keeps_output;
    Buffer output; // then the results borrow from this
};

// Writes the unsaved buffers into a temporary folder, and tells the program of them.
bool compiler_fill_folder(CompilerRun *run, const char *folder);
// Puts a flag after the name of the subcommand.
void compiler_insert_flag(CompilerRun *run, const char *flag);
// Adds the arguments that give the named packages `own` flags for the compiler, after the user's.
void flags_add_for_compiler(CompilerRun *run, const Environment *environment, const char *own);
// Fills `results` from what `go list` printed.
void output_read(CompilerRun *run, const ProcessResult *result);
