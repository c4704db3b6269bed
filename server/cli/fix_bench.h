// inlens fix --bench: measuring fixes, or the files of an overlay, against the code as it is.
#pragma once

#include "cli/command.h"
#include "go/batch/fixes.h"
#include "go/toolchain/measurement.h"
#include "lsp/json.h"

// These complain and return false where they fail.

// Takes the pattern, the rounds and their length from the command line.
bool bench_read_options(const Invocation *invocation, Measurement *measurement);
// Version 0 is the session's code, and version N + 1 has fix N.
bool bench_fixes(const Invocation *invocation, Session *session, FixReports reports,
                 Measurement *measurement);
// Version 0 is the disk, and version 1 has the overlay.
bool bench_overlay(const Invocation *invocation, Measurement *measurement);
// With --save, writes a version's raw results to NAME.txt in that folder.
bool bench_save(const Invocation *invocation, const Version *version, const char *name);

// The member "benchmarks".
void bench_write_json(Json *json, Measurement *measurement, uint32_t version);
