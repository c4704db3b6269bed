// What ripple takes for "before" in an open document: the file as it was when it was opened, so
// that saving changes nothing. When the editor takes over another text from the disk, as after a
// `git switch`, that is the new baseline.
#pragma once

#include "go/session/state.h"

void baseline_open(GoDocument *open);
// Call these after an edit, and when a file is reported saved or changed.
void baseline_note_edit(GoState *state, GoDocument *open);
void baselines_note_save(GoState *state, Name path);
void baseline_close(GoState *state, GoDocument *open);

bool baseline_differs(const GoDocument *open);
// Puts them in place of the files that have changed on disk since, in go_saved_session.
void baselines_apply(Request *request);
