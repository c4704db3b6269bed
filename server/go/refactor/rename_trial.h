// Trying a rename out before it is offered.
//
// Go has many ways for a new name to collide, shadow or break an interface. In place of a rule
// for each, the edits are made in a session of their own. The rename stands if the checker finds
// no new error there, and the renamed declarations have exactly the uses that they had.
#pragma once

#include "go/search/uses.h"

typedef struct Renaming {
    UseQuery query; // for all that gets the new name
    Uses uses;
    Name new_name;
    WorkspaceEdit edit; // each file's in order
} Renaming;

// False if the request was stopped, or with request_fail if the rename would do harm.
bool rename_try(Request *request, Renaming *renaming);
// The first error that its edit would add, with its place, or NULL.
const char *rename_new_error(Request *request, const Renaming *renaming);
// "folder/file.go:12", for messages.
const char *location_describe(Arena *arena, Session *session, Location location);
