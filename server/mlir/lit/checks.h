// FileCheck's directives. Like FileCheck, this reads plain lines and knows nothing of MLIR.
#pragma once

#include "base/name.h"
#include "mlir/lit/script.h"

enum {
    CHECK_RUN_LIMIT = 64, // calls of FileCheck that are followed in one file
    CHECK_PREFIX_LIMIT = 256
};

// One call of FileCheck that takes its directives from the test itself.
typedef struct CheckRun {
    const LitCommand *command; // NULL for the one assumed where no call uses the prefix CHECK
    Strings prefixes;
} CheckRun;

typedef struct CheckPrefix {
    const char *name;
    uint64_t runs; // a bit for each that reads it
    bool is_comment;
} CheckPrefix;

typedef struct CheckSetup {
    Array(CheckRun) runs;
    Array(CheckPrefix) prefixes; // CHECK is always one
} CheckSetup;

typedef enum CheckKind {
    CHECK_PLAIN,
    CHECK_NEXT,
    CHECK_SAME,
    CHECK_EMPTY,
    CHECK_NOT,
    CHECK_DAG,
    CHECK_LABEL,
    CHECK_COUNT,
    CHECK_COMMENT // `COM:` or `RUN:`, which hides the rest of its line
} CheckKind;

typedef struct Check {
    CheckKind kind;
    const CheckPrefix *prefix;
    bool is_literal; // `{LITERAL}`
    Span keyword;    // `CHECK-NEXT`
    Span pattern;    // from the colon to the end of the line
} Check;
typedef Array(Check) Checks;

// The prefixes that a call of FileCheck reads.
Strings check_prefixes(Arena *arena, const LitCommand *command);
// Whether a command is FileCheck, with the test as its file of directives.
bool check_reads_test(const LitCommand *command);
CheckSetup check_setup(Arena *arena, const LitScript *script);
// "-NEXT" and so on; that of a count lacks its number.
const char *check_suffix(CheckKind kind);
bool check_is_word_character(char character);
// Whether a word is a prefix with or without a suffix; it then sets `kind` and `prefix`.
bool check_classify(const CheckSetup *setup, Text word, Check *check);
// Finds the first directive in a line of the text, or in a part of one.
bool check_in_line(const CheckSetup *setup, Text text, Span line, Check *check);
// All but the comments, in order.
Checks check_read(Arena *arena, const CheckSetup *setup, Text text);
