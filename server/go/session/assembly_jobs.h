// Getting machine code from the compiler in the background, for the packages that a feature asks
// about. One run is under way at a time. An edit cancels it and outdates the others, and nothing
// runs again until a feature asks again.
#pragma once

#include "go/binary/assembly_run.h"
#include "go/session/state.h"

// The ended run, perhaps a failed one, for the file's package as it is now; else NULL.
// It is valid until the next poll.
const AssemblyRun *assembly_jobs_find(GoState *state, const GoFile *file);
// Has the file's package compiled, unless that is done or under way, or the workspace is untrusted.
void assembly_jobs_ask(GoState *state, const GoFile *file);
// Gives up what is under way or waits.
void assembly_jobs_cancel(GoState *state);
// Collects a run that has ended and starts the next. Returns whether there is a new result.
bool assembly_jobs_poll(GoState *state);
void assembly_jobs_free(GoState *state);
