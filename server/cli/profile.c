#include "cli/profile.h"

#include "cli/terminal.h"
#include "go/batch/hot.h"

const HotReport *profile_load(const Invocation *invocation, const char *path, Strings targets,
                              HotOptions options) {
    HotBatch batch = {path,
                      invocation_option(invocation, "--sample"),
                      targets,
                      invocation->settings,
                      invocation->overlay,
                      options};
    batch.options.with_tests = invocation->tests;
    HotReport *report = arena_new(invocation->arena, HotReport);
    const char *fault = go_run_hot(invocation->arena, &batch, report);
    if (fault)
        terminal_complain("%s", fault);
    return fault ? NULL : report;
}

bool profile_option_load(const Invocation *invocation, Strings targets, HotOptions options,
                         const HotReport **report) {
    const char *path = invocation_option(invocation, "--profile");
    const char *here = ".";
    targets = targets.count > 0 ? targets : (Strings){&here, 1, 1};
    *report = path ? profile_load(invocation, path, targets, options) : NULL;
    if (!path && invocation_option(invocation, "--sample")) {
        terminal_complain("--sample needs --profile");
        return false;
    }
    if (*report && ((*report)->own == 0 || (*report)->stale > 0))
        terminal_complain("%s", hot_summary(invocation->arena, *report));
    return !path || *report;
}

void json_share(Json *json, const char *key, const HotReport *report, int64_t weight) {
    char number[32];
    snprintf(number, sizeof number, "%.2f", hot_share(report, weight));
    json_raw(json, key, number);
}
