// Code that compiles but is likely wrong: the analyzers of `go vet`, under go vet's names.
//
// A file is judged by itself. What it needs to know of other functions, such as which of them wrap
// fmt.Printf or never return, is worked out from their bodies when a call asks for it.
#pragma once

#include "go/load/package.h"
#include "ide/request.h"

typedef struct VetFix {
    const char *title;
    TextEdits edits; // in the finding's file
    Name import;     // a package that the edits need and the file lacks, or NULL
} VetFix;

typedef struct VetFinding {
    Span span; // in the file
    const char *analyzer;
    const char *message;
    bool is_unnecessary; // the code can go
    Array(VetFix) fixes;
} VetFinding;

typedef struct VetReport {
    Array(VetFinding) findings;
    // The declarations that not every analyzer could judge, because they have a doubt.
    Array(GoDecl *) unchecked;
} VetReport;

// What is worth keeping from one file to the next. It points into no session.
typedef struct VetMemory VetMemory;

typedef struct VetOptions {
    const char *off; // names of analyzers, or "all", separated by commas; may be NULL
    VetMemory *memory;
    uint64_t revision; // tells the memory of changes: see session_revision
    // If set, the work stops when it does, and defers the searches of whole packages.
    Request *request;
} VetOptions;

VetMemory *vet_memory_create(void);
void vet_memory_free(VetMemory *memory);

// Judges the declarations that overlap `span`, and the file's comments. A file that its package
// leaves out has only its comments judged.
VetReport vet_file(Arena *arena, GoFile *file, Span span, const VetOptions *options);
// The same for the comments alone of a file in a package's folder, which need not be Go.
VetReport vet_comments(Arena *arena, Name path, Text text, const VetOptions *options);
// The first word of a list like VetOptions.off that names no analyzer; empty if there is none.
Text vet_unknown_name(const char *list);
