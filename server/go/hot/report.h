// Joining a profile with what inlens knows about the code.
#pragma once

#include "go/profile/pprof.h"
#include "go/session/session.h"
#include "ide/hot.h"

typedef struct HotOptions {
    uint32_t type; // an index into Profile.types
    bool with_advice;
    bool with_tests; // advise on test files too
    bool with_flame;
} HotOptions;

// `packages` are the user's own; they need not have been read.
HotReport hot_report(Arena *arena, const Profile *profile, Packages packages, HotOptions options);
