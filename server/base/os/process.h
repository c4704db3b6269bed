// Other programs, started without a shell. However a run ends, and even if this process is killed,
// neither the program nor what it has started lives on. Any thread may run one.
#pragma once

#include <stdatomic.h>

#include "base/name.h"
#include "base/os/file.h"

typedef struct Program {
    Strings arguments;     // the first is a path, or a name to look for on PATH
    const char *directory; // NULL for ours
    Strings environment;   // "NAME=value", laid over ours; a bare "NAME" takes one away
    Text input;
    int time_limit;               // in milliseconds; 0 for none
    const atomic_bool *cancelled; // another thread may set it; may be NULL
    size_t output_limit;          // in bytes, with the errors; 0 for none
    bool merges_errors;           // into the output, in the order of writing
} Program;

typedef enum ProcessEnd {
    PROCESS_NOT_STARTED, // `status` is an errno value
    PROCESS_EXITED,
    PROCESS_KILLED, // `status` is the signal
    PROCESS_TIMED_OUT,
    PROCESS_CANCELLED,
    PROCESS_OVERFLOWED, // it printed more than the limit
} ProcessEnd;

typedef struct ProcessResult {
    ProcessEnd end;
    int status;
    Buffer output;
    Buffer errors;
} ProcessResult;

// The absolute path of the executable that `name` means, or NULL. Like `go`, it ignores the
// relative folders of PATH, so that a workspace cannot supply the program.
Name process_find(const char *name);

// Runs the program to its end.
ProcessResult process_run(const Program *program);
bool process_succeeded(const ProcessResult *result);
// Appends why a run did not succeed, with the program's own words if it had any.
void process_describe_failure(const Program *program, const ProcessResult *result, Buffer *message);
void process_result_free(ProcessResult *result);
