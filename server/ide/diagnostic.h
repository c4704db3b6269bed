// Errors, warnings and inlining decisions about one file. See results.h for the conventions.
#pragma once

#include "ide/results.h"

typedef enum Severity {
    SEVERITY_ERROR,       // code that does not compile
    SEVERITY_WARNING,     // a broken guard
    SEVERITY_INFORMATION, // a near miss, a ripple, a directive that cannot be checked
    SEVERITY_HINT         // a plain decision
} Severity;

typedef enum Inlinability {
    INLINABILITY_UNKNOWN,
    INLINABILITY_YES,
    INLINABILITY_NO
} Inlinability;

typedef struct ShapeVerdict {
    const char *shape;
    Inlinability inlinability;
    bool has_cost;
    int cost;
} ShapeVerdict;

// Whether a function can be inlined. For a generic function, its costliest shape's answer.
typedef struct Verdict {
    Inlinability inlinability;
    bool has_cost;
    int cost;
    int budget;    // 0 if there is none
    bool estimate; // not known to be the compiler's value
    Array(ShapeVerdict) shapes;
} Verdict;

typedef struct RelatedNote {
    Location location;
    const char *message;
} RelatedNote;

typedef struct Diagnostic {
    Span span;
    Severity severity;
    const char *code;    // such as "syntax"; for a decision, verdict_code's
    const char *message; // plain text
    bool unnecessary;
    bool deprecated;
    Array(RelatedNote) related;
    // Set for a function's decision. Give them all: the server applies the setting `decisions`.
    const Verdict *verdict;
    Span extent; // with `verdict`: the whole function, to find the decision at a cursor
} Diagnostic;
typedef Array(Diagnostic) Diagnostics;

// "can-inline", "cannot-inline" or "inline-unknown".
const char *verdict_code(Inlinability inlinability);
