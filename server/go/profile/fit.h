// Whether the samples of a function still fit its text. For match.c alone.
#pragma once

#include "go/profile/match.h"

// Sets `first` and `last`. Turns FIT_EXACT into FIT_CHANGED where a sampled line lies outside the
// function, holds no code, or does not make the call that was sampled there.
void fit_check(const Profile *profile, FunctionMatch *matches);
