// A RUN line as the job of an editor's command.
#pragma once

#include "ide/job.h"
#include "mlir/features/tools.h"

typedef struct RunJob {
    Job job;
    Name path;       // of the document
    uint32_t offset; // where the command was given
    LitPlan plan;
    LitResult result;
    atomic_bool cancelled;
} RunJob;

// Plans the RUN line of the request's document as lit_plan does; the caller sets `job.finish`.
// NULL after failing the request, as in an untrusted workspace.
RunJob *run_job_create(Request *request, uint32_t line_offset, uint32_t end);
// For a run that has not passed: one line with the first failure and its place, and then the rest.
const char *run_job_describe(Arena *arena, const RunJob *job, Diagnostics failures);
