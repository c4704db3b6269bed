#include "cli/options.h"

#include <string.h>

#include "cli/terminal.h"

const Option analysis_options[] = {
    {"--engine", "auto|native|compiler", "Who decides: inlens itself, or go build"},
    {"--target", "[GOOS/]GOARCH", "The platform to analyse for"},
    {"--tags", "LIST", "Build tags, separated by commas"},
    {"--pgo", "FILE|off", "The profile to build with"},
    {"--no-tests", NULL, "Leave test files out"},
    {"--overlay", "FILE", "Replace files, as go build -overlay does"},
    {"--jobs", "N", "How many packages to analyse at once"},
    {"--inlining-threshold", "N", "For MLIR: mlir-opt's option of that name"},
    {0},
};

static const Option format_option[] = {{"--format", "FORMAT", NULL}, {0}};

static const struct {
    const char *name;
    Format format;
} formats[] = {
    {"text", FORMAT_TEXT},
    {"gc", FORMAT_GC},
    {"json", FORMAT_JSON},
    {"sarif", FORMAT_SARIF},
};

const char *options_formats(Arena *arena, const Command *command) {
    Buffer names = {0};
    for (size_t i = 0; i < COUNT_OF(formats); i++)
        if (formats[i].format & (command->formats | FORMAT_TEXT))
            buffer_printf(&names, "%s%s", names.size > 0 ? "|" : "", formats[i].name);
    return buffer_finish(&names, arena);
}

const char *invocation_option(const Invocation *invocation, const char *name) {
    for (uint32_t i = invocation->given.count; i > 0; i--)
        if (strcmp(invocation->given.items[i - 1].option->name, name) == 0)
            return invocation->given.items[i - 1].value;
    return NULL;
}

static const Command *find_command(const char *name) {
    for (const Command *const *command = all_commands; *command; command++)
        if (strcmp((*command)->name, name) == 0)
            return *command;
    terminal_complain("there is no command \"%s\"; see inlens --help", name);
    return NULL;
}

// One dash does as well as two, as it does for `go`.
static const Option *find_in(const Option *options, Text name) {
    text_skip(&name, "-");
    text_skip(&name, "-");
    for (const Option *option = options; option && option->name; option++)
        if (text_is(name, option->name + strspn(option->name, "-")))
            return option;
    return NULL;
}

static const Option *find_option(const Command *command, Text name) {
    const Option *option = find_in(command->options, name);
    if (!option && command->analyses)
        option = find_in(analysis_options, name);
    return option ? option : find_in(format_option, name);
}

// Takes the option at `**words`, and moves on to its value if that is the next word.
static bool take_option(const Command *command, char ***words, Invocation *invocation) {
    const char *word = **words;
    Text name = {word, strcspn(word, "=")};
    const char *value = word[name.size] ? word + name.size + 1 : NULL;
    const Option *option = find_option(command, name);
    if (!option) {
        terminal_complain("%s has no option %.*s; see inlens %s --help", command->name,
                          TEXT_FORMAT(name), command->name);
        return false;
    }
    if (!option->value && value) {
        terminal_complain("%s takes no value", option->name);
        return false;
    }
    if (option->value && !value) {
        value = *++*words;
        if (!value) {
            terminal_complain("%s needs a value: %s", option->name, option->value);
            return false;
        }
    }
    arena_push(invocation->arena, &invocation->given, ((GivenOption){option, value ? value : ""}));
    return true;
}

static bool take_words(const Command *command, char **words, Invocation *invocation) {
    bool options_ended = false;
    for (; *words; words++)
        if (options_ended || (*words)[0] != '-' || (*words)[1] == '\0')
            arena_push(invocation->arena, &invocation->arguments, *words);
        else if (strcmp(*words, "--") == 0)
            options_ended = true;
        else if (!take_option(command, &words, invocation))
            return false;
    uint32_t count = invocation->arguments.count;
    if (count < command->least_arguments || count > command->most_arguments) {
        terminal_complain("usage: inlens %s [OPTION...] %s", command->name, command->arguments);
        return false;
    }
    return true;
}

static bool choose_format(const Command *command, Invocation *invocation) {
    const char *name = invocation_option(invocation, "--format");
    for (size_t i = 0; i < COUNT_OF(formats); i++)
        if (strcmp(formats[i].name, name ? name : "text") == 0)
            invocation->format = formats[i].format;
    if (!(invocation->format & (command->formats | FORMAT_TEXT))) {
        terminal_complain("%s has no format \"%s\"; use --format=%s", command->name, name,
                          options_formats(invocation->arena, command));
        return false;
    }
    return true;
}

static bool choose_jobs(Invocation *invocation) {
    enum {
        MOST_JOBS = 256
    };
    const char *value = invocation_option(invocation, "--jobs");
    if (!value)
        return true;
    char *end;
    long jobs = strtol(value, &end, 10);
    if (*end || jobs < 1 || jobs > MOST_JOBS) {
        terminal_complain("--jobs must be a number from 1 to %d, not \"%s\"", MOST_JOBS, value);
        return false;
    }
    invocation->jobs = (unsigned)jobs;
    return true;
}

static bool choose_settings(Invocation *invocation) {
    static const struct {
        const char *option;
        const char *setting;
    } pairs[] = {
        {"--engine", "engine"},  {"--target", "target"},
        {"--tags", "tags"},      {"--pgo", "pgo"},
        {"--vet-off", "vetOff"}, {"--inlining-threshold", "inliningThreshold"},
    };
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        const char *value = invocation_option(invocation, pairs[i].option);
        const char *wanted =
            value ? settings_set(&invocation->settings, pairs[i].setting, value) : NULL;
        if (wanted) {
            terminal_complain("%s must be %s, not \"%s\"", pairs[i].option, wanted, value);
            return false;
        }
    }
    invocation->tests = !invocation_option(invocation, "--no-tests");
    const char *overlay = invocation_option(invocation, "--overlay");
    return choose_jobs(invocation) &&
           (!overlay || overlay_file_read(invocation->arena, overlay, &invocation->overlay));
}

static bool has_word(char **words, const char *wanted) {
    for (; *words && strcmp(*words, "--") != 0; words++)
        if (strcmp(*words, wanted) == 0)
            return true;
    return false;
}

const Command *options_parse(char **words, Invocation *invocation, ExitStatus *status) {
    *status = EXIT_FINE;
    if (has_word(words, "--version") || (*words && strcmp(*words, "version") == 0)) {
        printf("inlens %s\n", INLENS_VERSION);
        return NULL;
    }
    bool wants_help = has_word(words, "--help") || has_word(words, "-h");
    if (*words && strcmp(*words, "help") == 0) {
        wants_help = true;
        words++;
    }
    bool is_named = *words && (*words)[0] != '-';
    if (wants_help && !is_named) {
        help_print_overview();
        return NULL;
    }
    const Command *command = find_command(is_named ? *words++ : "serve");
    if (command && wants_help) {
        help_print_command(invocation->arena, command);
        return NULL;
    }
    if (command && take_words(command, words, invocation) && choose_format(command, invocation) &&
        choose_settings(invocation))
        return command;
    *status = EXIT_UNABLE;
    return NULL;
}
