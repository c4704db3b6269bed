// Profiles on the command line.
#pragma once

#include "cli/command.h"
#include "go/hot/report.h"
#include "lsp/json.h"

// Entries for a command's table of options.
#define SAMPLE_OPTION                                                                              \
    { "--sample", "TYPE", "The profile's sample type, such as alloc_objects" }
#define PROFILE_OPTIONS(help) {"--profile", "FILE", help}, SAMPLE_OPTION

// Joins the profile with the targets, by the invocation's settings and --sample. With no targets it
// takes the main modules. Complains and returns NULL if that fails.
const HotReport *profile_load(const Invocation *invocation, const char *path, Strings targets,
                              HotOptions options);
// For --profile: sets `*report`, to NULL if the option is absent, and says on standard error if the
// profile does not fit the targets, which are "." by default. Returns false, after a complaint, if
// it cannot be read.
bool profile_option_load(const Invocation *invocation, Strings targets, HotOptions options,
                         const HotReport **report);
// Likewise, with the main modules for targets, so that the shares are those of `inlens hot`.
bool profile_option_load_for_modules(const Invocation *invocation, const HotReport **report);

// A member in percent of the profile's total.
void json_share(Json *json, const char *key, const HotReport *report, int64_t weight);

// inlens hot --base: what moved from one profile to the other. `limit` is of rows in the table.
void profile_print_moves(Arena *arena, const HotReport *before, const HotReport *after,
                         uint32_t limit);
void profile_write_moves(Arena *arena, Json *json, const HotReport *before, const HotReport *after);
