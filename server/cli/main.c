#include <errno.h>
#include <string.h>

#include "base/os/system.h"
#include "base/os/thread.h"
#include "cli/options.h"
#include "cli/terminal.h"

typedef struct Program {
    char **words;
    ExitStatus status;
} Program;

static void run(void *context) {
    Program *program = context;
    Arena arena = {0};
    Invocation invocation = {.arena = &arena};
    const Command *command = options_parse(program->words, &invocation, &program->status);
    if (command)
        program->status = command->run(&invocation);
    terminal_clear_progress();
    if (fflush(stdout) != 0 || ferror(stdout)) {
        terminal_complain("cannot write the results: %s", strerror(errno));
        program->status = EXIT_UNABLE;
    }
    arena_free(&arena);
}

int main(int count, char **words) {
    system_prepare();
    Program program = {.words = count > 0 ? words + 1 : words};
    thread_run_deep(run, &program);
    return (int)program.status;
}
