#include "mlir/features/run_job.h"

static bool step(Job *job) {
    RunJob *own = (RunJob *)job;
    own->result = lit_run(&own->plan, &own->cancelled);
    return false;
}

static void cancel(Job *job) {
    ((RunJob *)job)->cancelled = true;
}

static void destroy(Job *job) {
    lit_plan_free(&((RunJob *)job)->plan);
    free(job);
}

RunJob *run_job_create(Request *request, uint32_t line_offset, uint32_t end) {
    if (request->settings->untrusted) {
        request_fail(request, "RUN lines are not run in an untrusted workspace.");
        return NULL;
    }
    RunJob *own = memory_allocate(sizeof *own);
    own->job = (Job){"Running a RUN line", .step = step, .cancel = cancel, .destroy = destroy};
    own->path = request->document->path;
    own->offset = line_offset;
    LitTest test = tools_test(request);
    lit_plan(&own->plan, &test, line_offset, end);
    if (!own->plan.refusal)
        return own;
    request_fail(request, "The RUN line was not run: %s.", own->plan.refusal);
    destroy(&own->job);
    return NULL;
}

const char *run_job_describe(Arena *arena, const RunJob *job, Diagnostics failures) {
    Lines lines = lines_index(job->plan.text);
    Buffer text = {0};
    for (uint32_t i = 0; i < failures.count; i++) {
        Position at = lines_position(&lines, failures.items[i].span.start, ENCODING_UTF8);
        buffer_printf(&text, "failed at line %u: %s\n", at.line + 1, failures.items[i].message);
    }
    lines_free(&lines);
    return buffer_finish(&text, arena);
}
