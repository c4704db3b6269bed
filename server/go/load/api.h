// Which version of Go added each part of the standard library, from the Go root's own list.
// Versions are the N of go1.N. What is older than Go 1.10, or not in the list, has none.
#pragma once

#include "go/load/package.h"

typedef struct ApiAddition {
    Name owner; // the type of a field or method, else NULL
    int version;
    const struct ApiAddition *next; // of the same name
} ApiAddition;

// What a standard package gained under that name, or NULL. It lives as long as the workspace.
const ApiAddition *api_additions(const Package *package, Name name);
// The version that added the package at `path`, or 0.
int api_package_version(Workspace *workspace, Name path);
