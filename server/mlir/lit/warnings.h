// What is wrong with a test's FileCheck directives, as far as that shows without running it.
#pragma once

#include "ide/diagnostic.h"
#include "mlir/lit/script.h"

// Of a comment that is meant as a directive, and that FileCheck passes over in silence.
#define CHECK_IGNORED "check-ignored"

enum {
    CHECK_WARNING_LIMIT = 1000
};

// Those of any other code make FileCheck fail. A file that no RUN line gives to FileCheck has none.
Diagnostics check_warnings(Arena *arena, Text text, const LitScript *script);
