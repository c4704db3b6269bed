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

static bool load_option(const Invocation *invocation, Strings targets, HotOptions options,
                        const HotReport **report) {
    const char *path = invocation_option(invocation, "--profile");
    *report = path ? profile_load(invocation, path, targets, options) : NULL;
    if (!path && invocation_option(invocation, "--sample")) {
        terminal_complain("--sample needs --profile");
        return false;
    }
    if (*report && ((*report)->own == 0 || (*report)->stale > 0))
        terminal_complain("%s", hot_summary(invocation->arena, *report));
    return !path || *report;
}

bool profile_option_load(const Invocation *invocation, Strings targets, HotOptions options,
                         const HotReport **report) {
    const char *here = ".";
    return load_option(invocation, targets.count > 0 ? targets : (Strings){&here, 1, 1}, options,
                       report);
}

bool profile_option_load_for_modules(const Invocation *invocation, const HotReport **report) {
    return load_option(invocation, (Strings){0}, (HotOptions){0}, report);
}

void json_share(Json *json, const char *key, const HotReport *report, int64_t weight) {
    char number[32];
    snprintf(number, sizeof number, "%.2f", hot_share(report, weight));
    json_raw(json, key, number);
}
