// Terminating statements, as the specification defines them.
#pragma once

#include "go/types/check.h"

// `facts` are those of its declaration.
bool statement_terminates(const Fact *facts, const Ast *statement);
