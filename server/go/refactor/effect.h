// The net effect of an edit on a workspace: which calls are inlined, and what is allocated.
//
// It compares the real session with a trial. From each changed function it goes on to the callers,
// tests included, as long as what they see has changed: a verdict, a cost, or the way of a pointer.
#pragma once

#include "go/results/decision.h"
#include "go/session/state.h"

// A function that was inlinable and no longer is.
typedef struct Loss {
    const char *name; // with its package, if that is another
    Verdict before;
    Verdict after;
} Loss;

// Allocations are counted by site, once for each function in which the difference first shows.
// Gains in test files are left out, unless the edit is in one.
typedef struct Effect {
    uint32_t calls_inlined;
    uint32_t calls_lost;
    uint32_t allocations_saved;
    uint32_t allocations_added;
    int allocations_gained_inside; // by the edited function itself; in neither count above
    bool returns_memory;           // the edited function does, so its callers could have saved some
    Array(Loss) losses;            // apart from the edited function
    bool is_partial;               // something could not be compared, or there was too much
} Effect;

typedef struct Trial {
    GoDecl *decl;    // the function or type that the edit is for, in the real session
    GoFile *edited;  // in the trial; the edit may have changed any of its functions
    Strings members; // names whose users may cost something else now, such as fields
} Trial;

// The result is in the request's arena. It means nothing if the request was stopped.
Effect effect_of(Request *request, Trial trial);
// The declaration in another version of its file that has the same name, or NULL.
GoDecl *decl_counterpart(const GoDecl *decl, const GoFile *other);
