// One run of the real compiler over some packages, with the unsaved buffers laid over the disk.
//
// It is `go list -export`, which compiles as `go build` does, tests too, and links nothing. It is
// told not to download, and writes only to Go's build cache and a temporary folder.
#pragma once

#include "go/load/package.h"
#include "go/toolchain/remark.h"

typedef struct CompilerRun CompilerRun;

typedef struct CompilerOptions {
    bool with_costs;   // -m=2 rather than -m
    const char *flags; // others for the compiler in place of those, or NULL
    bool with_tests;
    bool keeps_output; // see Compiled
    bool links_tests;  // `go test -c` on one package instead, for benchmark.c
    int time_limit;    // in milliseconds
} CompilerOptions;

// What the compiler made of one package.
typedef struct Compiled {
    Remarks remarks;   // by place, and at each in its order; without REMARK_DETAIL
    Findings errors;   // those that have a place in the package's folder
    const char *fault; // why it was not compiled, in the words of `go`; NULL if it was
    Text output;       // with `keeps_output`, all that it printed
} Compiled;

// Takes all that it needs from the packages, which share a workspace and may change or go after
// this. An ad hoc package must come alone. An external test stands for the package that it tests.
CompilerRun *compiler_prepare(Packages packages, CompilerOptions options);
// Runs it to its end. Any thread may do this, and another may cancel it meanwhile.
void compiler_execute(CompilerRun *run);
void compiler_cancel(CompilerRun *run);
void compiler_free(CompilerRun *run);

// Why `go` gave no answer at all, and what to do about it; NULL if it gave one.
const char *compiler_failure(const CompilerRun *run);
// For one of the packages or its external test: as `go build` compiles it, or as `go test` does.
// NULL if that was not asked for, does not exist, or the run failed.
const Compiled *compiler_result(const CompilerRun *run, const Package *package, bool as_tested);
// The same in two steps, for a thread that may not look at the package.
Name compiler_subject(const Package *package, bool as_tested);
const Compiled *compiler_result_about(const CompilerRun *run, Name subject);
// A path as the compiler prints it; for the copy of an unsaved buffer, that of the buffer.
Name compiler_original_path(Text printed);
// Those of its remarks that lie from one place to another, both included.
Remarks compiled_between(const Compiled *compiled, FilePlace first, FilePlace last);
