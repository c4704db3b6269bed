// What surely happens in a function's body, for rewrites that move a check or a load.
#pragma once

#include "go/refactor/body.h"

// Whether `node` is evaluated whenever `outer`, which holds it, runs to its end.
bool is_always_evaluated(const Body *body, const Ast *node, const Ast *outer);
// The statement of a block or a clause that holds the node.
const Ast *statement_around(const Body *body, const Ast *node);
// The local variable that a name or a chain of fields starts from; NULL for anything else.
const Object *path_root(const Body *body, const Ast *path);
// Whether such a path, of a slice or a string, has one value all through `span`, and just before
// it.
bool path_is_steady(const Body *body, const Ast *path, Span span);
bool has_same_text(const Body *body, const Ast *left, const Ast *right);
const char *text_of_node(const Body *body, const Ast *node);
