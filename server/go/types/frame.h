// The compiler refuses a function whose stack frame is too large.
#pragma once

#include "go/types/check.h"

enum {
    FRAME_LIMIT = 1 << 30
};

// Whether its arrays, those that it ranges over and its slice literals add up to the limit. Only
// escape analysis can tell how much of that is on the stack.
bool decl_may_overflow_frame(GoDecl *decl);
