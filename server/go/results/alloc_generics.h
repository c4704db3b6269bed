// A generic function is analysed for the type arguments that its own package uses. This finds what
// would allocate with others.
#pragma once

#include "go/allocs/allocs.h"

// Why the function may allocate for other type arguments, itself or in the generic functions that
// it hands them to; or NULL.
const char *alloc_generic_doubt(AllocQuery *query, GoDecl *decl);
