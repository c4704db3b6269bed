// FileCheck's variables: where the patterns name them, and which of those places mean one variable.
#pragma once

#include "ide/diagnostic.h"
#include "mlir/lit/checks.h"

// One occurrence of a variable's name.
typedef struct Capture {
    Span span; // with the `$` of a global
    Name name;
    const Check *check;
    bool is_definition;
    bool is_undefined; // in a call of FileCheck that is meant to pass
    bool is_preset;    // by `-D`, in some call
    // What a use means in the first call that defines it; a definition itself; else NULL.
    struct Capture *definition;
    // The same for all that must be renamed together. Under several prefixes, a use may have
    // several definitions.
    struct Capture *family;
} Capture;

typedef struct CheckFile {
    CheckSetup setup;
    Checks checks;
    Array(Capture) captures; // in the order of the text
    Diagnostics faults;      // what makes FileCheck fail, whatever its input
} CheckFile;

CheckFile *check_file_read(Arena *arena, Text text, const LitScript *script);
// NULL if there is none.
const Capture *check_capture_at(const CheckFile *file, uint32_t offset);
// How much of the start of a text is a variable's name.
size_t check_name_size(Text text);
