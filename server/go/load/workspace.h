// One build as `go` would see it from a folder: a Go root, a target, the main modules and what they
// require. Packages are found and read when they are first asked for. Nothing here builds,
// downloads or writes. Features reach a Workspace through go/session/session.h.
#pragma once

#include "go/load/overlay.h"
#include "go/load/package.h"

// What overrides the environment. NULL and "" leave a setting to it.
typedef struct LoadOptions {
    const char *goroot;
    const char *os;
    const char *arch;
    const char *tags;  // separated by commas
    const char *pgo;   // "auto", "off" or the path of a profile
    bool is_untrusted; // the workspace's files may not choose a program to run
} LoadOptions;

// Told before anything that a change outdates is freed. Each function may be NULL.
typedef struct WorkspaceObserver {
    void *context;
    // Only the inside of this function's body changes. Returns false to have packages_change
    // called for its package all the same.
    bool (*body_changes)(void *context, GoDecl *decl);
    // These change in another way, or have imported one that does, directly or not.
    void (*packages_change)(void *context, Packages packages);
    // Only the fields of this struct type have changed; its importers have been told. Returns
    // false to have packages_change called for its package.
    bool (*fields_changed)(void *context, GoDecl *decl);
    // Whether to stop, leaving the work on `abandoned`, if any, half done; see interruption.h.
    bool (*interrupts)(void *context, GoDecl *abandoned);
} WorkspaceObserver;

// What one command-line target stands for.
typedef struct Match {
    Package *package;
    GoFile *file; // if the target named a file; NULL for the whole package
    // The file's package is matched too, so it is a repeat for a caller that takes tests.
    bool is_test_of_match;
} Match;

typedef Array(Match) Matches;

// Never fails; see workspace_error. It borrows `overlays`, which like the other two may be NULL.
Workspace *workspace_create(Name directory, const LoadOptions *options, const Overlays *overlays,
                            const WorkspaceObserver *observer);
void workspace_free(Workspace *workspace);

// The folder of go.work or go.mod; outside any module, the one that it was created for.
Name workspace_root(const Workspace *workspace);
const Target *workspace_target(const Workspace *workspace);
// NULL if there is none. Then only imports of the standard library fail.
Name workspace_goroot(const Workspace *workspace);
// A fault that spoils every result, such as a broken go.mod or an unknown target, or NULL.
const char *workspace_error(const Workspace *workspace);

typedef enum Relation {
    RELATION_NONE,
    RELATION_DEPENDENCY, // in the Go root, the module cache or the vendor folder
    RELATION_OWN,
} Relation;

// How a folder stands to this build.
Relation workspace_relation(const Workspace *workspace, Name directory);

// Appends, on the heap and without repeats, what targets mean in `directory`: Go files, and
// patterns as `go` takes them. A matched package is not read until package_read, so that a long
// run holds only what it works on. Returns false with a message at the first target that means
// nothing. Outside a module, the files that are named form one package, as for `go build`.
bool workspace_match(Workspace *workspace, Name directory, Strings targets, Matches *matches,
                     Buffer *error);
// The folder whose module decides what a target means: its own for a path, else `directory`.
Name workspace_target_directory(const Overlays *overlays, Name directory, const char *target);
// Reads and skims the package's files, unless that is done. Returns it.
Package *package_read(Package *package);

// The bytes of the files that it may be built from, without its tests. None of them is read.
size_t package_disk_size(const Package *package);
// The file within its package, with the package's tests read if it is one of them. A file that
// belongs to no package (see workspace_exclusion) gets one of its own.
// NULL, with the cause in errno, if it cannot be read.
GoFile *workspace_file(Workspace *workspace, Name path);
// Why `go` refuses one of the package's test files, which have been loaded, or NULL.
const char *package_test_error(const Package *package);
// Why `go build` leaves this file out of its folder's package, as a sentence, or NULL.
const char *workspace_exclusion(const GoFile *file);

// These append on the heap, sorted by path; the packages are not read until package_read.
// The packages of the main modules:
void workspace_packages(Workspace *workspace, Packages *packages);
// Those of the standard library:
void workspace_library(Workspace *workspace, Packages *packages);
// Those of the main modules that import `package`, through others too if `transitive`, in any file,
// tests too.
void workspace_importers(Package *package, bool transitive, Packages *importers);
// Whether a Go file of that name and text, a test or not, passes the build constraints in the
// package's workspace. Any thread may ask, and the package need not be read.
bool package_admits_file(const Package *package, const char *base_name, Text text);
// Whether it belongs to the user: not to the module cache, a vendor folder or an imported Go root.
bool package_is_editable(const Package *package);

// The profile that guides its build, or NULL. A relative setting starts from the workspace's root.
Name package_profile(Package *package);
// Why native results for the package are only estimates (another Go version, cgo, a profile), as
// a phrase such as "the package uses cgo"; NULL if they are exact.
const char *package_inexact_reason(Package *package);
// Whether GOFLAGS has -N. The compiler then keeps nearly every bounds check, and names none.
bool package_is_unoptimized(const Package *package);

// Takes up a change in the overlay or on the disk at `path`. GoFiles of that folder may be freed.
// Returns whether any result may differ.
bool workspace_path_changed(Workspace *workspace, Name path);
// Looks at the disk for changes to what was read, and takes them up. Returns whether it found any.
// With more than a few hundred files to look at, it does so at most once a second.
bool workspace_refresh(Workspace *workspace);
// Makes the next workspace_refresh look, however recent the last one is.
void workspace_expire_refresh(Workspace *workspace);
// Whether go.mod or the like has changed, so that it must be freed and created again.
bool workspace_is_outdated(const Workspace *workspace);

// Appends, on the heap, the packages whose files it holds.
void workspace_read_packages(const Workspace *workspace, Packages *packages);
// The size of the source files that it holds.
size_t workspace_text_size(const Workspace *workspace);
// Frees the files of each package that has no overlay, holds no file that a target named, and was
// not imported by one that does. They are read again on demand.
void workspace_trim(Workspace *workspace);
