// A command of the program, and what it may use. Each lives in a file of its own and has a line in
// commands.c.
#pragma once

#include "ide/language.h"

typedef enum ExitStatus {
    EXIT_FINE,
    EXIT_FOUND, // errors, broken guards or regressions
    EXIT_UNABLE
} ExitStatus;

typedef enum Format {
    FORMAT_TEXT = 1 << 0,
    FORMAT_GC = 1 << 1,
    FORMAT_JSON = 1 << 2,
    FORMAT_SARIF = 1 << 3
} Format;

typedef struct Option {
    const char *name;  // with its dashes: "--syntax", "-o"
    const char *value; // what help calls its value; NULL for a switch
    const char *help;
} Option;

typedef struct GivenOption {
    const Option *option;
    const char *value;
} GivenOption;

// A parsed command line.
typedef struct Invocation {
    Arena *arena; // lasts until the command returns
    Strings arguments;
    Format format;
    Settings settings;
    Replacements overlay;
    bool tests;
    const char *focus; // see Batch
    unsigned jobs;     // 0 if it was not given
    Array(GivenOption) given;
} Invocation;

typedef struct Command {
    const char *name;
    const char *arguments; // for help: "TARGET..."
    const char *summary;
    uint32_t least_arguments;
    uint32_t most_arguments; // or ANY_NUMBER
    unsigned formats;        // those it can print besides text
    bool analyses;           // takes --engine, --tags, --overlay and the like
    const Option *options;   // its own, ended by one without a name
    ExitStatus (*run)(Invocation *invocation);
} Command;

#define ANY_NUMBER UINT32_MAX

// Both are ended by NULL.
extern const Command *const all_commands[];
extern const Language *const all_languages[];

// The value of one of the command's own options; "" for a switch; NULL if it was not given.
const char *invocation_option(const Invocation *invocation, const char *name);

typedef void PackageVisitor(void *context, const PackageReport *package);

// Runs each language on its share of `targets` ("." if there are none), with progress on a
// terminal and failures on standard error. Returns false if anything failed.
// To vary the engine or the overlay, pass a changed copy of the invocation.
bool invocation_analyse(const Invocation *invocation, Strings targets, unsigned wanted,
                        PackageVisitor *visit, void *context);

// The status of a run that did or did not do its whole job, and did or did not find faults.
ExitStatus exit_status(bool is_complete, bool found);
