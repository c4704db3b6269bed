// Trying an edit on a copy of the workspace, to see what it does before it is offered.
#pragma once

#include "go/session/state.h"

// The workspace with every unsaved text, and then `edit`, applied. It is the same session each
// time, so the next trial outdates all that was read from this one.
Session *trial_session(Request *request, WorkspaceEdit edit);
// The same for edits of one file, which it returns. NULL if the session cannot place it.
GoFile *trial_file(Request *request, Name path, TextEdits edits);
