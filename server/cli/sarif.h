// SARIF 2.1.0, as GitHub's code scanning reads it.
#pragma once

#include "ide/batch.h"

// Paths are relative to the root of the repository, or else to the working folder.
// `is_complete` says whether the run did its whole job.
void sarif_print(const Findings *findings, bool is_complete);
