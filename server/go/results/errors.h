// Why a file does not compile, for the editor and the command line alike.
//
// Under a toolchain newer than inlens knows, the compiler's answer replaces these errors. Until
// there is one they are warnings that say so.
#pragma once

#include "go/syntax/source.h"
#include "ide/diagnostic.h"

// Needs no package.
void errors_of_syntax(Arena *arena, GoFile *file, Diagnostics *diagnostics);
void errors_of_types(Arena *arena, GoFile *file, Diagnostics *diagnostics);
