// A decision as data, the same in a diagnostic and on the command line.
#pragma once

#include "ide/diagnostic.h"
#include "lsp/json.h"

// The members inlinable, cost, budget, estimate and shapes, each only if it has a value.
void json_verdict(Json *json, const Verdict *verdict);
