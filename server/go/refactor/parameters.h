// Reordering and removing the parameters of a function, and the arguments of all its calls.
#pragma once

#include "go/refactor/arguments.h"
#include "go/refactor/rename_trial.h"

// "func(a int, b string) error", for a user to edit. A parameter without a name is `_0`, `_1`, ...
const char *parameters_template(Arena *arena, GoDecl *function);
// Reads an edited template. False, with request_fail, if it does more than reorder and remove.
bool parameters_read_order(Request *request, GoDecl *function, const char *edited,
                           ParameterOrder *order);
// False if the request was stopped, or with request_fail if behaviour could change or the code
// would break. It trims the session.
bool parameters_rearrange(Request *request, GoDecl *function, ParameterOrder order,
                          WorkspaceEdit *result);
// The same, but it returns the reason why not, or NULL.
const char *parameters_try_order(Request *request, GoDecl *function, ParameterOrder order,
                                 WorkspaceEdit *result);
