// Fitting a call to parameters that are reordered or removed. Its arguments keep their effects, in
// their order: by variables before the statement, or else by a function literal around the callee.
#pragma once

#include "go/refactor/namer.h"
#include "go/refactor/patch.h"

// For each parameter that is to remain, its present index.
typedef Array(uint32_t) ParameterOrder;

bool order_holds(ParameterOrder order, uint32_t index);

typedef struct Rearrangement {
    Patch patch;
    ParameterOrder order;
    Strings names; // of the present parameters; NULL for one without
    bool is_variadic;
    Namer namer; // for the declaration of the latest call
} Rearrangement;

// For a use of the function's name. Returns what is wrong with it, such as "is no call", or NULL.
const char *arguments_rearrange(Rearrangement *work, Location use);

// Reorders and removes the items of a list in parentheses. Comments move with their items. Where
// `texts` is given and has an entry, that stands in for the item.
void list_rearrange(const Body *body, AstList items, ParameterOrder order, const char **texts,
                    TextEdits *edits);
