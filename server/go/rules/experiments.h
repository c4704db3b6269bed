// The experiments that a toolchain turns on by itself. Each gives a build tag, so they choose
// files.
#pragma once

#include <stdbool.h>
#include <stddef.h>

// The name of one that go1.`version` has on for the target, in turn; NULL after the last. Start
// with a `cursor` of 0. Versions that are not modelled are covered too, as far as they are known.
const char *next_default_experiment(int version, const char *os, const char *arch, size_t *cursor);
// Whether GOEXPERIMENT cannot turn the default experiment `name` off.
bool is_forced_experiment(int version, const char *arch, const char *name);
