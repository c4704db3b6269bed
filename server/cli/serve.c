// inlens serve: the language server.
#include "lsp/serve.h"

#include <errno.h>
#include <string.h>

#include "base/os/channel.h"
#include "base/os/file.h"
#include "cli/command.h"
#include "cli/output.h"
#include "cli/terminal.h"
#include "go/features/modfile/modfile.h"
#include "go/language.h"
#include "mlir/language.h"

// The last two have no commands.
static const Language *const served_languages[] = {&go_language, &mlir_language, &go_mod_language,
                                                   &go_work_language, NULL};

static bool finish_recording(FILE *recording, const char *path) {
    bool is_whole = !ferror(recording);
    is_whole &= fclose(recording) == 0;
    if (!is_whole)
        terminal_complain("cannot write all of %s: is the disk full?", path);
    return is_whole;
}

static ExitStatus run_serve(Invocation *invocation) {
    const char *path = invocation_option(invocation, "--record");
    if (path && output_is_project_file(path)) {
        terminal_complain("--record names the file to write, and %s is source", path);
        return EXIT_UNABLE;
    }
    FILE *recording = path ? file_create(path) : NULL;
    if (path && !recording) {
        terminal_complain("cannot write %s: %s", path, strerror(errno));
        return EXIT_UNABLE;
    }
    if (recording)
        fputs("# A session with inlens " INLENS_VERSION "\n", recording);
    if (stream_is_terminal(stdin)) {
        terminal_complain(
            "waiting for an editor on standard input; for commands, see inlens --help");
    }
    int status = lsp_serve(served_languages, &invocation->settings, recording);
    return recording && !finish_recording(recording, path) ? EXIT_UNABLE : (ExitStatus)status;
}

static const Option options[] = {
    {"--record", "FILE", "Write the session to a file, for a bug report"},
    {"--stdio", NULL, "Use the standard streams, as it always does"},
    {"--clientProcessId", "PID", "Accepted from editors that pass it"},
    {0},
};

const Command serve_command = {
    .name = "serve",
    .arguments = "",
    .summary = "Serve the Language Server Protocol; the default",
    .options = options,
    .run = run_serve,
};
