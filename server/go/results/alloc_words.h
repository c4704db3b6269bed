// Allocation verdicts and steps in words. All of it is plain text.
#pragma once

#include "go/results/alloc_verdict.h"

// "never allocates", "allocates only on an error".
const char *alloc_summary_words(AllocSummary summary);
// The same, or "allocations unknown"; it says if it is an estimate.
const char *alloc_verdict_words(Arena *arena, const AllocVerdict *verdict);
// As code in `viewer` would know it: "F", "bytes.Buffer.Write".
const char *declared_name(Arena *arena, const GoDecl *decl, const Package *viewer);

typedef struct StepWords {
    const char *subject; // what is allocated, or called
    const char
        *message; // "allocates &T{} (40 bytes, size class 48)", "calls F, which may allocate"
    int64_t size; // negative if it varies or is not known
    int64_t size_class;
} StepWords;

// About the step where it is written. It does not name the step's path.
StepWords alloc_step_words(AllocQuery *query, const AllocStep *step, const Package *viewer);
// "calls F, inlined"
const char *inlining_words(Arena *arena, const Inlining *inlining, const Package *viewer);
// What a well-known function does, such as "allocates its result"; or NULL.
const char *library_remark(const GoDecl *callee);
