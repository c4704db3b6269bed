// A profile's weight on each instruction of a function.
//
// A profile has addresses and lines, but neither the code nor where each function starts. So the
// start is the one aligned address from which every sampled address falls on an instruction of the
// line that the profile gives for it. If there is none, the profile is of other code.
#pragma once

#include "go/binary/assembly.h"
#include "go/profile/pprof.h"

typedef enum CodeFit {
    CODE_UNSAMPLED,
    CODE_DIFFERS,
    CODE_AMBIGUOUS, // the samples are so few that they fit in several ways
    CODE_FITS,
} CodeFit;

typedef struct CodeWeights {
    CodeFit fit;
    int64_t total;    // of the whole profile
    int64_t *weights; // with CODE_FITS, one for each instruction; a call's includes the callee's
} CodeWeights;

// `type` is an index of the profile's types, and `arch` a GOARCH.
CodeWeights code_weigh(Arena *arena, const FunctionCode *code, Name arch, const Profile *profile,
                       uint32_t type);
