// The long part of an editor's command, such as running benchmarks. It runs on a thread of its own
// while the server goes on, and the command is answered when it ends. One runs at a time.
//
// Make it the first member of a struct that holds copies of all that it needs.
#pragma once

#include "ide/request.h"

struct CommandResult;

typedef struct Job {
    const char *title; // for its progress
    uint32_t steps;    // how many it expects; 0 if that is not known
    // Called on the job's thread until it returns false. It must use no session.
    bool (*step)(struct Job *job);
    // Makes the present step end soon. Called while that runs, on another thread.
    void (*cancel)(struct Job *job);
    // Gives the command's result, or fails the request, which has no document. Not after a cancel.
    void (*finish)(struct Job *job, Request *request, struct CommandResult *result);
    void (*destroy)(struct Job *job);
} Job;
