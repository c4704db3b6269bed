// The profiles that the editor shows: those of the setting `profile`, until a command or a
// benchmark puts others in their place.
//
// Each is joined with the code once, as background work. Its report then follows edits by their
// lines (follow.h), and is not worked out again.
#pragma once

#include "go/profile/pprof.h"
#include "go/session/state.h"
#include "ide/hot.h"

enum {
    LOADED_LIMIT = 4
};

// Profiles that were read, and the arena that holds them.
typedef struct ProfileSet {
    Arena arena;
    Array(Profile) profiles;
    bool is_of_buffers; // built with the unsaved edits, not from the disk
} ProfileSet;

typedef Array(HotReport) HotReports;

// Adds a file to the set. Returns NULL, or a sentence on why not. Any thread may call it.
const char *profile_set_read(ProfileSet *set, const char *path);

// None while nothing is loaded. Valid until the next loaded_update.
HotReports loaded_reports(const Request *request);
// That of the first report, or NULL; valid as long.
const Profile *loaded_first_profile(const Request *request);
// Shows these instead, and takes the set over.
void loaded_replace(GoState *state, ProfileSet *set);
// The same for files, separated by commas, which are read again when they change. "" shows none.
// A relative path starts from the first folder of the workspace. Returns as profile_set_read.
const char *loaded_choose(Request *request, const char *paths);

// Whether a file has changed since it was read.
bool loaded_is_outdated(const GoState *state);
// Takes up the setting, changed files and new profiles. Returns whether the reports have changed.
bool loaded_update(Request *request);
void loaded_free(GoState *state);
