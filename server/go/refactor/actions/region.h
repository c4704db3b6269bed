// Selected statements, and all that crosses their boundary: variables, and ways out.
#pragma once

#include "go/refactor/actions/local_types.h"

// A variable that is used both in the region and outside it.
typedef struct Crossing {
    const Local *local;
    const char *name; // in the new function
    bool is_inner;    // the region declares it
    // A copy would not do, as a pointer or a function literal may reach it too.
    bool is_by_pointer;
    // A named result that the new function declares too, and starts with this value.
    bool is_initial_value;
} Crossing;

typedef Array(Crossing *) Crossings;

typedef struct Region {
    const Locals *locals;
    const Ast *block;   // or clause, or the statement of which it is a part
    AstList statements; // none if the selection is no region
    Span span;          // of the statements

    // The rest is left to region_study.
    Type *signature;    // of the function or literal around it
    bool terminates;    // control never reaches its end
    bool ends_function; // nothing follows it
    bool defers;
    Nodes exits; // the returns and branches that leave it
    Crossings inputs;
    Crossings outputs; // what must be handed back; an input may be one too
    // Constants are declared again, by their specifications or whole declarations.
    Nodes constants;      // the outer ones that it uses
    Nodes constants_left; // its own that are used after it
    bool takes_results;   // the new function declares the named results, for its deferred calls
    Lifting lifting;      // the local types that are used on both sides
    bool uses_type_parameters;
} Region;

Region region_selected(const Draft *draft);
// Whether it stands where only one statement can: in the header of an `if`, `for` or `switch`, or
// after `else`.
bool region_is_part(const Region *region);
// Returns why the region cannot be a function of its own, or NULL.
const char *region_study(Region *region, Namer *namer);
// NULL if the variable is no input.
Crossing *region_input(const Region *region, const Object *variable);
