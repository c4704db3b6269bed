// Statements at the end of a block that can move out of their function. For the rewrites of slow
// paths alone.
#pragma once

#include "go/refactor/rewrite.h"

typedef struct Part {
    const Body *body;
    const Ast *block;
    AstList statements;
    Span span;     // of the statements and the comments around them
    bool returns;  // control never comes back from it to the function
    Objects given; // in order of declaration
    Objects changed;
    bool uses_receiver;
} Part;

bool objects_hold(Objects objects, const Object *object);
// Copies a span of the part, one level deep, with the inside of its strings and comments left
// alone.
void part_add_text(Buffer *out, const Part *part, Span span);
// "Move lines 3-5 into NAME", for a span of the part.
const char *part_title(const Part *part, Span span, const char *name);

// Where the part ends by calling a function that can serve as its slow path, appends the rewrite
// that uses it, if any is needed. Returns whether a new function would then only be a wrapper.
bool rewrite_into_callee(const Part *part, Rewrites *rewrites);
