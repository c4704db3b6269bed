// Yield points for analyses that are handed no request. Once one of these has returned true, all
// do until the request is over, and its results are dropped.
#pragma once

#include "go/load/package.h"

// For work that caches nothing partial.
bool work_is_interrupted(const Package *package);
// For work that does. If it returns true, any placeholder may be cached for the declaration, as
// for one with an error: before the next request the session treats its body as edited, which
// drops the placeholder and all that rests on it.
bool work_is_abandoned(GoDecl *decl);
