// The compiler's part in a run of the command line.
#pragma once

#include "go/batch/batch.h"
#include "go/session/session.h"
#include "go/toolchain/answer.h"

// The zero value holds none.
typedef struct BatchAnswers {
    Array(CompilerRun *) runs;
    Array(Answer *) answers;
} BatchAnswers;

// Whether the batch covers a package's test files. Those of a downloaded module are not the user's,
// and go.mod does not provide what they import.
bool batch_takes_tests(const Batch *batch, const Package *package);

// Runs the compiler on those of the packages that the settings call for, and gives them their
// answers. Returns false, after Batch.fail, if it was asked for by name and could not be run.
bool batch_ask_compiler(Batch *batch, Session *session, Matches matches, BatchAnswers *answers);
void batch_answers_free(Session *session, BatchAnswers *answers);

// For a package whose native report has turned out to depend on cgo: runs the compiler, and gives
// the package its answer, for the report to be made again. Any thread may do this.
bool batch_ask_late(const Batch *batch, const PackageRun *run, BatchAnswers *answers);
// Takes such an answer away again.
void batch_drop_late(const PackageRun *run, BatchAnswers *answers);

// What is left of `wanted` for the native engine to work out.
unsigned batch_native_share(const PackageRun *run);
// Adds the compiler's share of `wanted` to the report, and says so if it has none to give.
void batch_add_answer(Batch *batch, PackageRun *run);
