// Versions of Go ("1.26", "1.26rc1", "go1.26.3") and of modules ("v1.2.3-pre+meta").
#pragma once

#include "base/text.h"

enum {
    FALLBACK_GO_VERSION = 26 // the N of the go1.N that is taken where no Go root gives one
};

// The N of "1.N...", with or without "go" before it; -1 for anything else.
int go_version_minor(Text version);
// Both give a negative number, zero or a positive number, as strcmp does.
int go_version_compare(const char *left, const char *right);
int module_version_compare(const char *left, const char *right);
