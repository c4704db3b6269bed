// Asking the compiler for the machine code of a package, with the unsaved buffers.
#pragma once

#include "go/binary/assembly.h"
#include "go/toolchain/compiler.h"

typedef struct AssemblyRun {
    Arena arena;
    CompilerRun *compiler; // NULL if there is nothing more to ask
    Name subject;          // see compiler_subject
    Name lone_file;        // set if no other file is sure to share its result
    Assembly assembly;
    const char *fault; // why there is no assembly, in one or more lines; else NULL
    Findings errors;   // those of the fault that have a place in the package
} AssemblyRun;

// For the package of a file, with its tests if the file is one. The file may go after this.
AssemblyRun *assembly_prepare(GoFile *file);
// Runs it to its end. Any thread may do this, and another may cancel it meanwhile.
void assembly_execute(AssemblyRun *run);
void assembly_cancel(AssemblyRun *run);
// Frees what only the running needed. It can no longer be cancelled.
void assembly_settle(AssemblyRun *run);
void assembly_free(AssemblyRun *run);
