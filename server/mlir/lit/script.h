// The RUN lines of a test for LLVM's lit, and the little of a shell's syntax that they may use.
#pragma once

#include "base/os/file.h"

enum {
    LIT_COMMAND_LIMIT = 64 << 10 // bytes of one RUN line, with its definitions put in
};

// What joins a command to the next.
typedef enum Joint {
    JOINT_THEN, // `;`, or the end
    JOINT_PIPE,
    JOINT_AND,
    JOINT_OR
} Joint;

typedef struct Redirection {
    const char *path; // NULL if there is none
    bool appends;
} Redirection;

// Its words have lost their quotes, and still have lit's `%s` and the like.
typedef struct LitCommand {
    Strings words; // not empty; without a leading `not` or `env`
    Strings environment;
    const char *input;
    Redirection output;
    Redirection errors;
    bool merges_errors; // `2>&1`
    bool must_fail;     // `not`
    bool must_crash;    // `not --crash`
    Joint joint;
} LitCommand;

typedef struct RunLine {
    Span span; // from its keyword to the end of its last continuation
    const char *text;
    Array(LitCommand) commands;
    const char *refusal; // why it cannot be run; it may then lack its last commands
} RunLine;

typedef Array(RunLine) LitScript;

LitScript lit_read_script(Arena *arena, Text text);
// NULL if there is none.
const RunLine *lit_line_at(const LitScript *script, uint32_t offset);

// The value of `-name=value` or `--name value` at or after word `*index`, which it moves on; NULL
// if there is no more. A flag, which `takes_word` false asks for, has the value "" without a `=`.
const char *lit_next_option(const LitCommand *command, const char *name, bool takes_word,
                            uint32_t *index);
// The first such value of a flag.
const char *lit_flag(const LitCommand *command, const char *name);
// Whether its program is one such as mlir-opt, `%tools/circt-opt` or mlir-opt-22.
bool lit_is_optimizer(const LitCommand *command);
bool lit_is_filecheck(const LitCommand *command);
// Whether it is given the test itself, as an argument or as its input.
bool lit_reads_test(const LitCommand *command);
// The first value of a flag in any command of the script, or NULL.
const char *lit_script_flag(const LitScript *script, const char *name);
