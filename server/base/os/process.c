// A run is a process group of two: the program, and a guardian that waits on a socket which only we
// hold open. If we die, the guardian wakes and ends the group; otherwise we end it ourselves.
#include "base/os/process.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/os/clock.h"
#include "base/os/path.h"

extern char **environ; // NOLINT(readability-redundant-declaration): POSIX has it in no header

enum {
    POLL_MILLISECONDS = 20,
    INHERITED_DESCRIPTORS = 1024,
    CHUNK_SIZE = 1 << 16,
    CANNOT_EXECUTE = 127,
};

typedef enum Channel {
    CHANNEL_INPUT,
    CHANNEL_OUTPUT,
    CHANNEL_ERRORS,
    CHANNEL_LIFELINE,
    CHANNEL_COUNT,
} Channel;

typedef struct Run {
    const Program *program;
    int ours[CHANNEL_COUNT]; // -1 once closed
    int theirs[CHANNEL_COUNT];
    pid_t guardian; // leads the group
    pid_t child;
    Text unsent;
    ProcessResult result;
} Run;

static bool is_executable(const char *path) {
    return file_status(path).kind == FILE_REGULAR && access(path, X_OK) == 0;
}

Name process_find(const char *name) {
    if (strchr(name, '/'))
        return is_executable(name) ? path_absolute(name) : NULL;
    const char *variable = getenv("PATH");
    for (Text folders = text_of(variable ? variable : ""); folders.size;) {
        Name path = path_join(name_intern(text_cut(&folders, ':')), name);
        if (path_is_absolute(path) && is_executable(path))
            return path;
    }
    return NULL;
}

static void close_channel(int *descriptor) {
    if (*descriptor >= 0)
        close(*descriptor);
    *descriptor = -1;
}

// Sockets and not pipes, since writing to a socket can be told not to raise SIGPIPE.
static bool open_channels(Run *run) {
    bool opened = true;
    for (int i = 0; i < CHANNEL_COUNT; i++) {
        int pair[2] = {-1, -1};
        opened = opened && socketpair(AF_UNIX, SOCK_STREAM, 0, pair) == 0 &&
                 fcntl(pair[0], F_SETFL, O_NONBLOCK) == 0;
        run->ours[i] = pair[0];
        run->theirs[i] = pair[1];
    }
    return opened;
}

static void close_descriptors_from(int first) {
    for (int descriptor = first; descriptor < INHERITED_DESCRIPTORS; descriptor++)
        close(descriptor);
}

static _Noreturn void guard(const Run *run) {
    if (setpgid(0, 0) != 0)
        _exit(CANNOT_EXECUTE);
    dup2(run->theirs[CHANNEL_LIFELINE], STDIN_FILENO);
    close_descriptors_from(STDOUT_FILENO);
    char byte = 0;
    while (read(STDIN_FILENO, &byte, 1) < 0 && errno == EINTR)
        continue;
    kill(0, SIGKILL);
    _exit(0);
}

static _Noreturn void execute(const Run *run, Name path, Strings arguments, Strings environment) {
    setpgid(0, run->guardian);
    for (int i = CHANNEL_INPUT; i <= CHANNEL_ERRORS; i++)
        dup2(run->theirs[i], i);
    if (run->program->merges_errors)
        dup2(STDOUT_FILENO, STDERR_FILENO);
    close_descriptors_from(STDERR_FILENO + 1);
    signal(SIGPIPE, SIG_DFL);
    if (!run->program->directory || chdir(run->program->directory) == 0)
        execve(path, (char *const *)arguments.items, (char *const *)environment.items);
    _exit(CANNOT_EXECUTE);
}

static bool is_overridden(const char *variable, Strings overrides) {
    size_t size = strcspn(variable, "=");
    for (uint32_t i = 0; i < overrides.count; i++)
        if (strcspn(overrides.items[i], "=") == size &&
            strncmp(variable, overrides.items[i], size) == 0)
            return true;
    return false;
}

static Strings environment_of(Arena *arena, Strings overrides) {
    Strings variables = {0};
    for (char **variable = environ; *variable; variable++)
        if (!is_overridden(*variable, overrides))
            arena_push(arena, &variables, *variable);
    for (uint32_t i = 0; i < overrides.count; i++)
        if (strchr(overrides.items[i], '='))
            arena_push(arena, &variables, overrides.items[i]);
    return variables;
}

static Strings terminated(Arena *arena, Strings strings) {
    Strings copy = {0};
    for (uint32_t i = 0; i < strings.count; i++)
        arena_push(arena, &copy, strings.items[i]);
    arena_push(arena, &copy, NULL);
    return copy;
}

static bool start(Run *run, Name path) {
    Arena arena = {0};
    Strings environment = terminated(&arena, environment_of(&arena, run->program->environment));
    Strings arguments = terminated(&arena, run->program->arguments);

    // Parent and child both set the group, as either may run first.
    run->guardian = fork();
    if (run->guardian == 0)
        guard(run);
    if (run->guardian > 0 && setpgid(run->guardian, run->guardian) == 0) {
        run->child = fork();
        if (run->child == 0)
            execute(run, path, arguments, environment);
        if (run->child > 0)
            setpgid(run->child, run->guardian);
    }
    arena_free(&arena);
    return run->child > 0;
}

static bool would_block(void) {
    return errno == EAGAIN || errno == EINTR;
}

static void send_input(Run *run) {
    int *descriptor = &run->ours[CHANNEL_INPUT];
    ssize_t count = send(*descriptor, run->unsent.data, run->unsent.size, MSG_NOSIGNAL);
    if (count > 0)
        run->unsent = text_slice(run->unsent, (size_t)count, run->unsent.size);
    if (!run->unsent.size || (count < 0 && !would_block()))
        close_channel(descriptor);
}

static void receive(int *descriptor, Buffer *buffer) {
    char chunk[CHUNK_SIZE];
    ssize_t count = read(*descriptor, chunk, sizeof chunk);
    if (count > 0)
        buffer_add_text(buffer, (Text){chunk, (size_t)count});
    else if (count == 0 || !would_block())
        close_channel(descriptor);
}

// Moves what bytes it can. Returns whether there were any to move.
static bool exchange(Run *run, int milliseconds) {
    struct pollfd polls[] = {
        {.fd = run->ours[CHANNEL_INPUT], .events = POLLOUT},
        {.fd = run->ours[CHANNEL_OUTPUT], .events = POLLIN},
        {.fd = run->ours[CHANNEL_ERRORS], .events = POLLIN},
    };
    if (poll(polls, COUNT_OF(polls), milliseconds) <= 0)
        return false;
    if (polls[CHANNEL_INPUT].revents)
        send_input(run);
    if (polls[CHANNEL_OUTPUT].revents)
        receive(&run->ours[CHANNEL_OUTPUT], &run->result.output);
    if (polls[CHANNEL_ERRORS].revents)
        receive(&run->ours[CHANNEL_ERRORS], &run->result.errors);
    return true;
}

static ProcessEnd supervise(Run *run) {
    const Program *program = run->program;
    int64_t deadline = clock_milliseconds() + program->time_limit;
    int status = 0;
    while (waitpid(run->child, &status, WNOHANG) == 0) {
        if (program->cancelled && *program->cancelled)
            return PROCESS_CANCELLED;
        if (program->time_limit && clock_milliseconds() > deadline)
            return PROCESS_TIMED_OUT;
        if (program->output_limit &&
            run->result.output.size + run->result.errors.size > program->output_limit)
            return PROCESS_OVERFLOWED;
        bool is_ending = run->ours[CHANNEL_OUTPUT] < 0 && run->ours[CHANNEL_ERRORS] < 0;
        exchange(run, is_ending ? 1 : POLL_MILLISECONDS);
    }
    run->child = 0;
    kill(-run->guardian, SIGKILL);
    while (exchange(run, 0))
        continue;
    run->result.status = WIFEXITED(status) ? WEXITSTATUS(status) : WTERMSIG(status);
    return WIFEXITED(status) ? PROCESS_EXITED : PROCESS_KILLED;
}

static void end_process(pid_t process) {
    if (process <= 0)
        return;
    kill(process, SIGKILL);
    while (waitpid(process, NULL, 0) < 0 && errno == EINTR)
        continue;
}

ProcessResult process_run(const Program *program) {
    Name path = process_find(program->arguments.items[0]);
    if (!path)
        return (ProcessResult){.end = PROCESS_NOT_STARTED, .status = ENOENT};
    Run run = {.program = program, .unsent = program->input};
    bool started = open_channels(&run) && start(&run, path);
    run.result.status = started ? 0 : errno;
    for (int i = 0; i < CHANNEL_COUNT; i++)
        close_channel(&run.theirs[i]);
    if (!run.unsent.size)
        close_channel(&run.ours[CHANNEL_INPUT]);
    run.result.end = started ? supervise(&run) : PROCESS_NOT_STARTED;
    if (started)
        kill(-run.guardian, SIGKILL);
    end_process(run.child);
    end_process(run.guardian);
    for (int i = 0; i < CHANNEL_COUNT; i++)
        close_channel(&run.ours[i]);
    return run.result;
}

bool process_succeeded(const ProcessResult *result) {
    return result->end == PROCESS_EXITED && result->status == 0;
}

void process_describe_failure(const Program *program, const ProcessResult *result,
                              Buffer *message) {
    const char *name = path_base(program->arguments.items[0]);
    Text words = text_trim(buffer_text(&result->errors));
    switch (result->end) {
    case PROCESS_NOT_STARTED:
        if (result->status == ENOENT)
            buffer_printf(message, "cannot find %s: install it, or add its folder to PATH", name);
        else
            buffer_printf(message, "cannot start %s: %s", name, strerror(result->status));
        break;
    case PROCESS_EXITED:
        if (words.size)
            buffer_printf(message, "%s failed: %.*s", name, TEXT_FORMAT(words));
        else
            buffer_printf(message, "%s failed with status %d", name, result->status);
        break;
    case PROCESS_KILLED:
        buffer_printf(message, "%s was ended by signal %d", name, result->status);
        break;
    case PROCESS_TIMED_OUT:
        buffer_printf(message, "%s did not finish in %g s", name, program->time_limit / 1000.0);
        break;
    case PROCESS_CANCELLED:
        buffer_printf(message, "%s was cancelled", name);
        break;
    case PROCESS_OVERFLOWED:
        buffer_printf(message, "%s printed more than %zu MB", name, program->output_limit >> 20);
        break;
    }
}

void process_result_free(ProcessResult *result) {
    buffer_free(&result->output);
    buffer_free(&result->errors);
}
