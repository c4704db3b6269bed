// The rewrites that are on offer at a place. Finding them is cheap: it reads one declaration.
#pragma once

#include "go/refactor/rewrite.h"
#include "ide/request.h"

// For a span of the file that lies in `decl`. Those for inlining are on offer anywhere in their
// function, and are only candidates until they are tried (fix.h). A new order of fields is on offer
// at its type, and where a function allocates one with `&T{}` or `new(T)`. A function's signature
// stands for all of it.
Rewrites rewrites_at(Arena *arena, GoDecl *decl, Span span);
// Whether the rest of the workspace allows it. For a new order of fields this checks all code that
// could use the type. `request` may be NULL.
bool rewrite_is_safe(const Rewrite *rewrite, Request *request);
