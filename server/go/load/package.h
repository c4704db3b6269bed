// A package as the loader found it, and the target that it is built for.
//
// One Package serves a folder with and without its tests, so that each declaration has one
// identity. Test files are read on request, and go/types hides what they declare from other files.
// A Package keeps its address for as long as its Workspace lives.
#pragma once

#include "go/load/revisions.h"
#include "go/rules/rules.h"
#include "go/syntax/source.h"

typedef struct Workspace Workspace;
typedef struct Package Package;

typedef struct Target {
    Name os;
    Name arch;
    int word_size; // of int and of pointers, in bytes; also the largest alignment
    int level;     // the N of GOAMD64=vN or GOARM=N, the NN of GORISCV64=rvaNNu64
    bool cgo;
    const Rules *rules; // of the toolchain in use, or of the nearest that is modelled
    Coverage coverage;
} Target;

// What the analyses of one workspace's packages have in common.
typedef struct Common {
    Revisions revisions;
    struct Declared *resolving; // the object whose resolution is innermost; belongs to go/types
    struct Loans *loans;        // of the question being answered, or NULL; belongs to go/types
} Common;

typedef Array(GoFile *) GoFiles;
typedef Array(Package *) Packages;

struct Package {
    Workspace *workspace;
    const Target *target;
    Common *common;
    Name path; // as the compiler knows it, such as "vendor/golang.org/x/net/idna"
    Name name;
    Name directory;
    GoFiles files;      // those that `go build` compiles, in the compiler's order
    GoFiles test_files; // empty until package_load_tests
    Package *tested;    // in an external test package, the package beside it
    bool is_standard;
    bool uses_cgo;
    bool has_assembly; // or other files that may hold the bodies of functions
    const char *error; // why it cannot be built and what to do about it, or NULL

    bool has_unknowns;     // a result was unknown for no fault of its own; belongs to go/results
    struct Answer *answer; // the compiler's, or NULL; belongs to go/session
    struct PackageTypes *types;      // belongs to go/types
    struct Compilation *compilation; // belongs to go/inline
    struct EscapeCache *escapes;     // belongs to go/escape
    struct BoundsCache *bounds;      // belongs to go/bounds
};

// The package itself, or for an external test package the one beside it.
static inline Package *package_home(const Package *package) {
    return package->tested ? package->tested : (Package *)package;
}

// Whether it is the runtime or a part of it. Only those can mark a type as lying outside the heap.
bool package_is_of_runtime(const Package *package);

// The package that `path` means in a file of `from`, with its files skimmed. Never NULL: one that
// cannot be found has no files and an `error`. The loader remembers who asked, to pass changes on.
Package *package_import(Package *from, Name path);

// Reads the package's own test files. Returns its external test package, whose files are all in
// `test_files`, or NULL if it has none.
Package *package_load_tests(Package *package);
