// Where `break`, `continue`, `goto` and `return` lead. It goes by syntax alone.
#pragma once

#include "go/search/occurrence.h"

// The AST_FUNC_DECL or AST_FUNC_LITERAL that is the node or holds it, or NULL.
const Ancestry *enclosing_function(const Ancestry *node);
// Of either kind of function.
const Ast *function_type(const Ast *function);
// The loop, switch or select that a `break` or `continue` acts on, or NULL. A label that names
// no such statement is ignored.
const Ancestry *branch_target(const Ancestry *branch);
// Calls `visit` on each statement inside `outer`, but on none in a function literal.
void statements_each(const Ancestry *outer, void (*visit)(void *context, const Ancestry *statement),
                     void *context);
