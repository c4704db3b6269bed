// A function's cost, line by line.
#pragma once

#include "go/results/decision.h"
#include "ide/batch.h"

// In order, for the lines that cost anything. They sum to the cost; for a refused function, to what
// it would cost otherwise. None if the verdict is unknown.
LineCosts line_costs_of(Arena *arena, const Decision *decision);
