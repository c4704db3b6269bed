// What the features on machine code keep between requests.
#pragma once

#include "go/session/state.h"

#define LISTING_COMMAND "inlens.listing"

// Collects the compiler's results, and tells a client whose listing is outdated. Returns whether
// any answer may have changed.
bool machine_poll(GoState *state);
void machine_free(GoState *state);

// For those two: the program of the setting `binary`, which is read when a hover first needs it.
void binary_hover_free(GoState *state);

// Of a function that has a name.
Span machine_name_span(const GoDecl *decl);
// The function whose declared name holds the offset, or NULL. `file` may be NULL.
GoDecl *machine_function_named_at(const GoFile *file, uint32_t offset);
