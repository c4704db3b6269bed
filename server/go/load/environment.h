// What `go env` would say, worked out without it. A variable comes from the process, else from the
// file that `go env -w` writes, else from the Go root's go.env. Only a `go` that is a shim is run,
// to ask for its root.
#pragma once

#include "base/map.h"
#include "go/load/watch.h"
#include "go/load/workspace.h"

typedef struct Environment {
    Arena *arena;
    Watch *watch;
    Name directory; // the one that `go` would run in
    bool is_untrusted;
    Map saved; // the variables of the two files

    Name goroot;                // NULL if there is none
    const char *missing_goroot; // then what to do about it
    const char *release;        // of the Go root, such as "go1.26.3"; NULL if there is none
    int version;                // its minor version; the modelled one if there is none
    // The Go root whose programs may be run: never one that only the workspace's files vouch for.
    Name trusted_goroot;
    const char *missing_toolchain; // why `go` would use another version than this root's, or NULL
    Name module_cache;

    Target target;
    Map tags;               // the set of Names that build constraints take as true
    const char *user_tags;  // those of the options or of GOFLAGS; "" for none
    const char *pgo;        // "auto", "off" or a path
    const char *unmodelled; // a setting that changes the compiler's decisions, or NULL
    const char *error;
} Environment;

// Reads the variables and finds the Go root. The result lives in `arena`.
void environment_init(Environment *environment, Arena *arena, Watch *watch, Name directory,
                      const LoadOptions *options);
// Takes the root that is `chosen` (it may be NULL), or GOROOT, or that of the `go` on PATH.
void environment_find_goroot(Environment *environment, const char *chosen);
// Takes another Go root, if `goroot` is one.
bool environment_use_goroot(Environment *environment, Name goroot);
// Follows GOTOOLCHAIN and a go.mod's two lines (or NULL) to a toolchain that is installed.
void environment_select_toolchain(Environment *environment, const char *go_line,
                                  const char *toolchain_line);
// Sets the target and the tags, once the Go root is settled.
void environment_set_target(Environment *environment, const LoadOptions *options);
// Then adds what GOFIPS140 means for them.
void environment_follow_fips(Environment *environment);

// The path of `go` or `gofmt`: the Go root's, else the one on PATH; NULL if there is none.
Name environment_program(const Environment *environment, const char *name);
// "" if it is not set.
const char *environment_get(const Environment *environment, const char *variable);
// The value of `-name=value` in GOFLAGS, "true" for a bare `-name`, or NULL.
const char *environment_flag(const Environment *environment, const char *name);
// Removes flags up to the next of that name, and returns its value likewise.
const char *flags_take_value(Text *flags, const char *name);
// Removes the next word of a list of flags. Any white space separates, and quotes may surround one.
Text flags_take_word(Text *flags);
