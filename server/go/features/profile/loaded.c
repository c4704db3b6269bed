#include "go/features/profile/loaded.h"

#include <string.h>

#include "base/os/path.h"
#include "go/hot/report.h"

typedef struct ProfileFile {
    Name path;
    FileStatus status;
} ProfileFile;

typedef struct LoadedProfiles {
    Name setting; // as it was last taken up
    Array(ProfileFile) files;
    ProfileSet waiting;
    bool has_waiting;
    ProfileSet shown;
    Arena arena; // of the reports
    HotReports reports;
} LoadedProfiles;

static LoadedProfiles *loaded_of(GoState *state) {
    if (!state->profiles)
        state->profiles = memory_allocate(sizeof *state->profiles);
    return state->profiles;
}

const char *profile_set_read(ProfileSet *set, const char *path) {
    Profile profile;
    const char *fault = set->profiles.count == LOADED_LIMIT
                            ? "four are shown at most"
                            : profile_read(&set->arena, path, &profile);
    if (fault)
        return arena_printf(&set->arena, "Cannot read the profile %s: %s", path, fault);
    arena_push(&set->arena, &set->profiles, profile);
    return NULL;
}

HotReports loaded_reports(const Request *request) {
    const GoState *state = request->state;
    return state->profiles ? state->profiles->reports : (HotReports){0};
}

const Profile *loaded_first_profile(const Request *request) {
    const GoState *state = request->state;
    return state->profiles ? state->profiles->shown.profiles.items : NULL;
}

static void set_waiting(LoadedProfiles *loaded, ProfileSet *set) {
    arena_free(&loaded->waiting.arena);
    loaded->waiting = *set;
    loaded->has_waiting = true;
    *set = (ProfileSet){0};
}

void loaded_replace(GoState *state, ProfileSet *set) {
    array_free(&loaded_of(state)->files);
    set_waiting(loaded_of(state), set);
}

// A file that cannot be read leaves the reports as they are.
static const char *read_files(Arena *arena, LoadedProfiles *loaded) {
    ProfileSet set = {0};
    const char *fault = NULL;
    for (uint32_t i = 0; i < loaded->files.count; i++) {
        ProfileFile *file = &loaded->files.items[i];
        file->status = file_status(file->path);
        fault = fault ? fault : profile_set_read(&set, file->path);
    }
    if (fault)
        fault = text_copy(arena, text_of(fault));
    else
        set_waiting(loaded, &set);
    arena_free(&set.arena);
    return fault;
}

const char *loaded_choose(Request *request, const char *paths) {
    GoState *state = request->state;
    LoadedProfiles *loaded = loaded_of(state);
    Name folder = state->folders.count > 0 ? state->folders.items[0] : path_current();
    array_free(&loaded->files);
    loaded->setting = state->settings.profile;
    for (Text rest = text_of(paths); rest.size > 0;) {
        Name path = path_join(folder, name_intern(text_trim(rest))); // it may hold a comma
        if (file_status(path).kind == FILE_MISSING)
            path = path_join(folder, name_intern(text_trim(text_cut(&rest, ','))));
        else
            rest.size = 0;
        array_push(&loaded->files, ((ProfileFile){.path = path}));
    }
    return read_files(request->arena, loaded);
}

bool loaded_is_outdated(const GoState *state) {
    for (uint32_t i = 0; state->profiles && i < state->profiles->files.count; i++) {
        const ProfileFile *file = &state->profiles->files.items[i];
        if (!file_status_equal(file->status, file_status(file->path)))
            return true;
    }
    return false;
}

static Packages own_packages(const GoState *state, Session *session) {
    Packages packages = {0};
    session_packages(session, &packages);
    for (uint32_t i = 0; i < state->documents.count; i++) {
        const GoFile *file = session_file(session, state->documents.items[i]->document->path);
        if (file && package_is_editable(file->package)) {
            Package *package = package_home(file->package);
            array_push(&packages, package);
            workspace_packages(package->workspace, &packages);
        }
    }
    return packages;
}

static bool join_waiting(Request *request, LoadedProfiles *loaded) {
    const ProfileSet *set = &loaded->waiting;
    Packages packages = {0};
    if (set->profiles.count > 0)
        packages = own_packages(request->state, set->is_of_buffers ? go_draft_session(request)
                                                                   : go_saved_session(request));
    Arena arena = {0};
    HotReports reports = {0};
    for (uint32_t i = 0; i < set->profiles.count && !request_stopped(request); i++) {
        const Profile *profile = &set->profiles.items[i];
        HotOptions options = {profile->default_type, .with_advice = true, .with_tests = true};
        HotReport report = hot_report(&arena, profile, packages, options);
        report.files.arena = &loaded->arena;
        arena_push(&arena, &reports, report);
    }
    array_free(&packages);
    bool is_done = !request_stopped(request);
    arena_free(is_done ? &loaded->arena : &arena);
    if (is_done) {
        loaded->arena = arena;
        loaded->reports = reports;
        arena_free(&loaded->shown.arena);
        loaded->shown = loaded->waiting;
        loaded->waiting = (ProfileSet){0};
        loaded->has_waiting = false;
    }
    return is_done;
}

static void tell_of_misfits(Request *request, Host *host) {
    HotReports reports = loaded_reports(request);
    for (uint32_t i = 0; i < reports.count; i++) {
        const HotReport *report = &reports.items[i];
        if (report->own == 0 || hot_level(report, report->stale) > 0)
            host->tell(host, SEVERITY_INFORMATION, hot_summary(request->arena, report));
    }
}

// A file that is being written again is unreadable for a while, which only the log hears of.
bool loaded_update(Request *request) {
    GoState *state = request->state;
    LoadedProfiles *loaded = loaded_of(state);
    Name setting = state->settings.profile;
    bool is_chosen = setting != loaded->setting;
    const char *fault = is_chosen                   ? loaded_choose(request, setting ? setting : "")
                        : loaded_is_outdated(state) ? read_files(request->arena, loaded)
                                                    : NULL;
    if (fault)
        state->host->tell(state->host, is_chosen ? SEVERITY_WARNING : SEVERITY_HINT, fault);
    if (!loaded->has_waiting || !join_waiting(request, loaded))
        return false;
    tell_of_misfits(request, state->host);
    state->host->announce_profiles(state->host);
    return true;
}

void loaded_free(GoState *state) {
    LoadedProfiles *loaded = loaded_of(state);
    array_free(&loaded->files);
    arena_free(&loaded->waiting.arena);
    arena_free(&loaded->shown.arena);
    arena_free(&loaded->arena);
    free(loaded);
    state->profiles = NULL;
}
