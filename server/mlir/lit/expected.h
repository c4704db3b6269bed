// The diagnostics that a test expects, in comments such as `// expected-error @+1 {{text}}`.
#pragma once

#include "base/lines.h"
#include "mlir/program.h"

typedef struct Expectation {
    Severity severity; // a remark is information, and a note a hint
    Span span;         // of its first word
    Span line;         // where the diagnostic must be
    bool has_no_place; // `@unknown`
    bool is_regex;
    Text message;
} Expectation;
typedef Array(Expectation) Expectations;

// In the order of the comments. A file whose RUN lines never say -verify-diagnostics has none.
Expectations expected_read(Arena *arena, const MlirProgram *program, const Lines *lines);
// Whether a tool's message is the expected one. Its place is not looked at.
bool expected_matches(const Expectation *expectation, const char *message);
// The part of the file that a tool reads together with an offset.
Span expected_scope(const MlirProgram *program, uint32_t offset);
// Lowers the severity of one of inlens's own errors, if the test may pass in spite of it. These
// have their own words, so only places are compared.
void expected_excuse(Arena *arena, const MlirProgram *program, Expectations expectations,
                     Diagnostic *error);
// Makes a hint of a diagnostic that is known to be expected.
void expected_mark(Arena *arena, Diagnostic *diagnostic);
