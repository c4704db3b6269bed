#include "go/batch/hot.h"

#include "base/os/heap.h"
#include "base/os/path.h"
#include "go/session/state.h"

static const char *match_targets(Arena *arena, Session *session, Strings targets,
                                 Packages *packages) {
    Matches matches = {0};
    Buffer error = {0};
    bool is_matched = session_match(session, targets, &matches, &error);
    for (uint32_t i = 0; i < matches.count; i++) {
        Package *package = matches.items[i].package;
        array_push(packages, package_home(package));
    }
    array_free(&matches);
    const char *fault = buffer_finish(&error, arena);
    return is_matched ? NULL : fault;
}

// Outside any module a profile still has its lines to show.
static const char *own_packages(Arena *arena, Session *session, Strings targets,
                                Packages *packages) {
    const char *here = ".";
    const char *fault = NULL;
    if (targets.count > 0)
        fault = match_targets(arena, session, targets, packages);
    else
        workspace_packages(session_workspace(session, path_current()), packages);
    if (targets.count == 0 && packages->count == 0)
        match_targets(arena, session, (Strings){&here, 1, 1}, packages);
    if (!fault && packages->count > 0)
        fault = workspace_error(packages->items[0]->workspace);
    return fault ? text_copy(arena, text_of(fault)) : NULL;
}

static const char *report_on(Arena *arena, const HotBatch *batch, const Profile *profile,
                             HotReport *report) {
    HotOptions options = batch->options;
    const char *fault =
        profile_choose_type(arena, profile, batch->path, batch->type, &options.type);
    if (fault)
        return fault;
    Session *session = go_open_session(&batch->settings, batch->overlay);
    Packages packages = {0};
    fault = own_packages(arena, session, batch->targets, &packages);
    if (!fault)
        *report = hot_report(arena, profile, packages, options);
    array_free(&packages);
    session_free(session);
    return fault;
}

const char *go_run_hot(Arena *arena, const HotBatch *batch, HotReport *report) {
    Arena scratch = {0};
    Profile profile;
    heap_prefer_speed();
    const char *fault = profile_read(&scratch, batch->path, &profile);
    fault = fault ? arena_printf(arena, "cannot read the profile %s: %s", batch->path, fault)
                  : report_on(arena, batch, &profile, report);
    arena_free(&scratch);
    return fault;
}
