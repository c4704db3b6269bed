// Escape decisions in words. All of it is Markdown; markdown_to_plain serves the command line.
#pragma once

#include "go/results/allocations.h"
#include "go/results/decision.h"

// For a hint: "heap", "stack up to 32 bytes". Plain text.
const char *allocation_label(Arena *arena, const Allocation *allocation);
// What it is, as plain text: "total", "make([]byte, n)", "func literal".
const char *allocation_subject(Arena *arena, const EscapeSite *site);
// The same for use in a sentence: "total", "the closure".
const char *allocation_phrase(Arena *arena, const EscapeSite *site);
// " (40 bytes, size class 48)", or "" if the size varies.
const char *allocation_size(Arena *arena, const EscapeSite *site);
// One sentence on where it lives, with the gist of why, and what else decides that at run time.
void allocation_describe(Arena *arena, Buffer *markdown, const Allocation *allocation);
// The same as plain text.
const char *allocation_message(Arena *arena, const Allocation *allocation);
// A sentence for each way in which a parameter leaves its function.
void param_describe(Arena *arena, Buffer *markdown, const EscapeParam *param);
// The trail that says most about a parameter, or NULL.
const Trail *param_trail(const EscapeParam *param);
// "passed to `f`"
void cause_describe(Buffer *markdown, Cause cause);
