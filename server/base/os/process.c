#include "base/os/process.h"

#include <errno.h>
#include <string.h>
#include <strings.h>

#include "base/os/clock.h"
#include "base/os/path.h"
#include "base/os/request.h"
#include "base/os/system.h"

enum {
    TICK_MILLISECONDS = 20,
    // How long a stream is waited for that a descendant holds open after leaving the family.
    LINGER_MILLISECONDS = 200,
    CHUNK_SIZE = 1 << 16,
};

typedef enum Stream {
    STREAM_INPUT,
    STREAM_OUTPUT,
    STREAM_ERRORS,
    STREAM_COUNT,
} Stream;

// Each run has a loop of its own, so any thread may have one.
typedef struct Run {
    const Program *program;
    Family *family;
    uv_loop_t loop;
    uv_timer_t ticker;
    uv_process_t process;
    uv_pipe_t ours[STREAM_COUNT];
    uv_file theirs[STREAM_COUNT]; // -1 unless open
    uv_write_t writing;
    bool has_exited;
    int streams_ended;
    int64_t last_heard;
    ProcessResult result;
    char chunk[CHUNK_SIZE];
} Run;

// On Windows only an .exe will do: a batch file would need a shell.
static Name executable_at(Name path) {
    size_t size = strlen(path);
    size_t suffix = strlen(PROGRAM_SUFFIX);
    if (size < suffix || strcasecmp(path + size - suffix, PROGRAM_SUFFIX) != 0) {
        Arena arena = {0};
        path = name_of(arena_printf(&arena, "%s" PROGRAM_SUFFIX, path));
        arena_free(&arena);
    }
    uv_fs_t request;
    bool may_run = file_status(path).kind == FILE_REGULAR &&
                   request_done(&request, uv_fs_access(NULL, &request, path, X_OK, NULL));
    return may_run ? path : NULL;
}

Name process_find(const char *name) {
    if (path_base(name) != name)
        return executable_at(path_absolute(name));
    const char *variable = getenv("PATH");
    Name found = NULL;
    for (Text folders = text_of(variable ? variable : ""); folders.size && !found;) {
        Name path = path_join(path_take_from_list(&folders), name);
        found = path_is_absolute(path) ? executable_at(path) : NULL;
    }
    return found;
}

// Windows ignores the case of a variable's name.
static bool is_overridden(const char *name, Strings overrides) {
    size_t size = strlen(name);
    for (uint32_t i = 0; i < overrides.count; i++)
        if (strcspn(overrides.items[i], "=") == size &&
            (SYSTEM_IS_WINDOWS ? strncasecmp : strncmp)(name, overrides.items[i], size) == 0)
            return true;
    return false;
}

static char **terminated(Arena *arena, Strings strings) {
    char **copy = arena_allocate(arena, (strings.count + 1) * sizeof *copy);
    for (uint32_t i = 0; i < strings.count; i++)
        copy[i] = (char *)strings.items[i];
    return copy;
}

static char **environment_of(Arena *arena, Strings overrides) {
    Strings variables = {0};
    uv_env_item_t *ours = NULL;
    int count = 0;
    uv_os_environ(&ours, &count);
    for (int i = 0; i < count; i++)
        if (!is_overridden(ours[i].name, overrides))
            arena_push(arena, &variables,
                       arena_printf(arena, "%s=%s", ours[i].name, ours[i].value));
    uv_os_free_environ(ours, count);
    for (uint32_t i = 0; i < overrides.count; i++)
        if (strchr(overrides.items[i], '='))
            arena_push(arena, &variables, overrides.items[i]);
    return terminated(arena, variables);
}

static void close_handle(uv_handle_t *handle, void *unused) {
    (void)unused;
    if (!uv_is_closing(handle))
        uv_close(handle, NULL);
}

// The tick only ends the wait, so that the time limit and cancelling are looked at.
static void on_tick(uv_timer_t *ticker) {
    (void)ticker;
}

static void on_end(uv_process_t *process, int64_t status, int signal) {
    Run *run = process->loop->data;
    run->has_exited = true;
    run->last_heard = clock_milliseconds();
    run->result.end = signal ? PROCESS_KILLED : PROCESS_EXITED;
    run->result.status = signal ? signal : (int)status;
    family_kill(run->family);
}

static void on_written(uv_write_t *writing, int status) {
    (void)status;
    close_handle((uv_handle_t *)writing->handle, NULL);
}

static void lend_chunk(uv_handle_t *stream, size_t wanted, uv_buf_t *room) {
    (void)wanted;
    Run *run = stream->loop->data;
    *room = uv_buf_init(run->chunk, sizeof run->chunk);
}

static void on_read(uv_stream_t *stream, ssize_t count, const uv_buf_t *room) {
    Run *run = stream->loop->data;
    run->last_heard = clock_milliseconds();
    if (count > 0) {
        buffer_add_text(stream->data, (Text){room->base, (size_t)count});
    } else if (count < 0) {
        uv_read_stop(stream);
        run->streams_ended++;
    }
}

static int open_stream(Run *run, Stream stream) {
    bool we_write = stream == STREAM_INPUT;
    uv_file ends[2];
    int error = uv_pipe(ends, we_write ? 0 : UV_NONBLOCK_PIPE, we_write ? UV_NONBLOCK_PIPE : 0);
    if (error)
        return error;
    run->theirs[stream] = ends[!we_write];
    uv_pipe_init(&run->loop, &run->ours[stream], false);
    error = uv_pipe_open(&run->ours[stream], ends[we_write]);
    if (error)
        descriptor_close(ends[we_write]);
    return error;
}

static void close_their_end(Run *run, Stream stream) {
    if (run->theirs[stream] >= 0)
        descriptor_close(run->theirs[stream]);
    run->theirs[stream] = -1;
}

static int spawn(Run *run, Name path) {
    Arena arena = {0};
    Stream errors = run->program->merges_errors ? STREAM_OUTPUT : STREAM_ERRORS;
    uv_stdio_container_t streams[] = {
        {UV_INHERIT_FD, {.fd = run->theirs[STREAM_INPUT]}},
        {UV_INHERIT_FD, {.fd = run->theirs[STREAM_OUTPUT]}},
        {UV_INHERIT_FD, {.fd = run->theirs[errors]}},
    };
    uv_process_options_t options = {
        .exit_cb = on_end,
        .file = path,
        .args = terminated(&arena, run->program->arguments),
        .env = environment_of(&arena, run->program->environment),
        .cwd = run->program->directory,
        .flags = family_spawn_flags(),
        .stdio_count = COUNT_OF(streams),
        .stdio = streams,
    };
    int error = uv_spawn(&run->loop, &run->process, &options);
    if (!error)
        family_adopt(run->family, run->process.pid);
    arena_free(&arena);
    return error;
}

static void listen_to(Run *run, Stream stream, Buffer *heard) {
    close_their_end(run, stream);
    run->ours[stream].data = heard;
    uv_read_start((uv_stream_t *)&run->ours[stream], lend_chunk, on_read);
}

// The program's end stays open here too, so that writing can never raise SIGPIPE.
static void send_input(Run *run) {
    uv_stream_t *input = (uv_stream_t *)&run->ours[STREAM_INPUT];
    Text text = run->program->input;
    uv_buf_t all = uv_buf_init((char *)text.data, (unsigned)text.size);
    if (!all.len || uv_write(&run->writing, input, &all, 1, on_written) != 0)
        close_handle((uv_handle_t *)input, NULL);
}

// Returns why the program has to be stopped; PROCESS_EXITED if it has ended by itself.
static ProcessEnd wait_for_end(Run *run) {
    const Program *program = run->program;
    int64_t deadline = clock_milliseconds() + program->time_limit;
    while (!run->has_exited) {
        if (program->cancelled && *program->cancelled)
            return PROCESS_CANCELLED;
        if (program->time_limit && clock_milliseconds() > deadline)
            return PROCESS_TIMED_OUT;
        if (program->output_limit &&
            run->result.output.size + run->result.errors.size > program->output_limit)
            return PROCESS_OVERFLOWED;
        uv_run(&run->loop, UV_RUN_ONCE);
    }
    return PROCESS_EXITED;
}

// Silence counts only if it was over before the loop last looked at the streams.
static void drain(Run *run) {
    for (int64_t looked = 0;
         run->streams_ended < 2 && looked - run->last_heard < LINGER_MILLISECONDS;) {
        looked = clock_milliseconds();
        uv_run(&run->loop, UV_RUN_ONCE);
    }
}

static void supervise(Run *run) {
    listen_to(run, STREAM_OUTPUT, &run->result.output);
    listen_to(run, STREAM_ERRORS, &run->result.errors);
    send_input(run);
    uv_timer_start(&run->ticker, on_tick, TICK_MILLISECONDS, TICK_MILLISECONDS);
    ProcessEnd end = wait_for_end(run);
    if (end == PROCESS_EXITED) {
        drain(run);
        return;
    }
    uv_read_stop((uv_stream_t *)&run->ours[STREAM_OUTPUT]);
    uv_read_stop((uv_stream_t *)&run->ours[STREAM_ERRORS]);
    family_kill(run->family);
    uv_process_kill(&run->process, SIGKILL);
    while (!run->has_exited)
        uv_run(&run->loop, UV_RUN_ONCE);
    run->result.end = end;
    run->result.status = 0;
}

static int run_in_loop(Run *run, Name path) {
    run->loop.data = run;
    int error = uv_timer_init(&run->loop, &run->ticker);
    for (Stream stream = 0; stream < STREAM_COUNT && !error; stream++)
        error = open_stream(run, stream);
    if (!error)
        error = spawn(run, path);
    if (!error)
        supervise(run);
    uv_walk(&run->loop, close_handle, NULL);
    uv_run(&run->loop, UV_RUN_DEFAULT);
    for (Stream stream = 0; stream < STREAM_COUNT; stream++)
        close_their_end(run, stream);
    return error;
}

ProcessResult process_run(const Program *program) {
    Name path = process_find(program->arguments.items[0]);
    Run run = {.program = program, .family = path ? family_create() : NULL, .theirs = {-1, -1, -1}};
    if (!run.family)
        return (ProcessResult){.end = PROCESS_NOT_STARTED, .status = path ? errno : ENOENT};
    int error = uv_loop_init(&run.loop);
    if (!error) {
        error = run_in_loop(&run, path);
        uv_loop_close(&run.loop);
    }
    family_free(run.family);
    return error ? (ProcessResult){.end = PROCESS_NOT_STARTED, .status = system_errno(error)}
                 : run.result;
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
