// Running the compiler in the background, for the packages of the open documents.
//
// One run is under way at a time. An edit cancels it and outdates the answers; nothing ever waits
// for it but compiler_jobs_free. An answer is kept by the fingerprint of the buffers that it is
// about.
#pragma once

#include "go/session/state.h"

// Collects a run that has ended and starts the next. Returns whether any result may have changed.
bool compiler_jobs_poll(GoState *state);
// Asks for an answer about the request's document, to confirm a prediction. That waits for a longer
// pause than a run that the settings call for, and fails quietly.
void compiler_jobs_want(Request *request);
// Gives the packages their answers again after a change that has come to nothing.
void compiler_jobs_attach(GoState *state);
// Drops every answer. The next poll starts afresh.
void compiler_jobs_free(GoState *state);
