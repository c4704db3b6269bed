#include "cli/old_side.h"

#include "base/os/path.h"
#include "cli/revision.h"
#include "cli/terminal.h"
#include "go/load/closure.h"
#include "go/session/state.h"

static bool is_go(const char *target) {
    const Language *language = language_of_path(all_languages, target);
    return !language || language == all_languages[0];
}

static Strings folders_of(Arena *arena, Strings targets) {
    const Overlays none = {0};
    Strings folders = {0};
    for (uint32_t i = 0; i < targets.count; i++) {
        const char *target = targets.items[i];
        arena_push(arena, &folders,
                   is_go(target) ? workspace_target_directory(&none, path_current(), target)
                                 : path_directory(path_absolute(target)));
    }
    return folders;
}

// Sets `*fault` if the target cannot be loaded, whether it existed or not.
static bool existed(Session *old, const char *target, bool tests, const char **fault) {
    if (!is_go(target))
        return overlays_kind(session_overlays(old), path_absolute(target)) != FILE_MISSING;
    Matches matches = {0};
    Buffer error = {0};
    bool is_found = session_match(old, (Strings){&target, 1, 1}, &matches, &error);
    Name directory = workspace_target_directory(session_overlays(old), path_current(), target);
    Workspace *workspace = session_workspace(old, directory);
    *fault = workspace_error(workspace);
    if (!*fault)
        *fault = is_found ? matches_absent_module(matches, tests)
                          : pattern_absent_module(workspace, target);
    array_free(&matches);
    buffer_free(&error);
    return is_found;
}

bool old_side_load(const Invocation *invocation, const char *revision, Strings targets,
                   Invocation *old, Strings *earlier) {
    Arena *arena = invocation->arena;
    *old = *invocation;
    old->overlay = (Replacements){0};
    if (!revision_overlay(arena, revision, folders_of(arena, targets), &old->overlay))
        return false;
    Session *session = go_open_session(&old->settings, old->overlay);
    const char *fault = NULL;
    for (uint32_t i = 0; i < targets.count && !fault; i++)
        if (existed(session, targets.items[i], old->tests, &fault))
            arena_push(arena, earlier, targets.items[i]);
    if (fault)
        terminal_complain("the code as it was at %s cannot be analysed: %s", revision, fault);
    session_free(session);
    return !fault;
}
