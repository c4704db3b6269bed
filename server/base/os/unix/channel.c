#include "base/os/channel.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdatomic.h>
#include <unistd.h>

enum {
    READ_SIZE = 64 << 10,
    KEPT_CAPACITY = 1 << 20,
    GRACE_SECONDS = 2
};

static int wake_pipe[2];
static atomic_int signalled;

void channel_wake(void) {
    // A full pipe already wakes the reader.
    ssize_t written = write(wake_pipe[1], "", 1);
    (void)written;
}

// The owner gets a moment to stop its child processes; the alarm ends one that is too busy to.
static void on_signal(int number) {
    int saved = errno;
    signalled = number;
    alarm(GRACE_SECONDS);
    channel_wake();
    errno = saved;
}

bool channel_open(Channel *channel) {
    *channel = (Channel){.output_flags = fcntl(STDOUT_FILENO, F_GETFL)};
    if (channel->output_flags < 0 || fcntl(STDIN_FILENO, F_GETFL) < 0 || pipe(wake_pipe) != 0)
        return false;
    for (size_t i = 0; i < COUNT_OF(wake_pipe); i++) {
        fcntl(wake_pipe[i], F_SETFD, FD_CLOEXEC);
        fcntl(wake_pipe[i], F_SETFL, O_NONBLOCK);
    }
    if (!isatty(STDOUT_FILENO))
        fcntl(STDOUT_FILENO, F_SETFL, channel->output_flags | O_NONBLOCK);
    struct sigaction action = {.sa_handler = on_signal, .sa_flags = SA_RESTART};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    sigaction(SIGHUP, &action, NULL);
    signal(SIGPIPE, SIG_IGN);
    return true;
}

void channel_close(Channel *channel) {
    fcntl(STDOUT_FILENO, F_SETFL, channel->output_flags);
    buffer_free(&channel->input);
    buffer_free(&channel->output);
    if (signalled) {
        signal(signalled, SIG_DFL);
        raise(signalled);
    }
}

size_t channel_backlog(const Channel *channel) {
    return channel->output.size - channel->sent;
}

void channel_send(Channel *channel) {
    while (channel_backlog(channel) > 0) {
        const char *rest = channel->output.data + channel->sent;
        ssize_t size = write(STDOUT_FILENO, rest, channel_backlog(channel));
        if (size < 0) {
            channel->broken |= errno != EAGAIN && errno != EINTR;
            return;
        }
        channel->sent += (size_t)size;
    }
    channel->output.size = 0;
    channel->sent = 0;
    if (channel->output.capacity > KEPT_CAPACITY)
        buffer_free(&channel->output);
}

static void receive(Channel *channel) {
    char bytes[READ_SIZE];
    ssize_t size = read(STDIN_FILENO, bytes, sizeof bytes);
    if (size > 0)
        buffer_add_text(&channel->input, (Text){bytes, (size_t)size});
    else if (size == 0 || (errno != EAGAIN && errno != EINTR))
        channel->input_ended = true;
}

void channel_exchange(Channel *channel, int64_t timeout, bool listen) {
    struct pollfd streams[] = {
        {.fd = listen && !channel->input_ended ? STDIN_FILENO : -1, .events = POLLIN},
        {.fd = channel_backlog(channel) > 0 ? STDOUT_FILENO : -1, .events = POLLOUT},
        {.fd = wake_pipe[0], .events = POLLIN},
    };
    poll(streams, COUNT_OF(streams), timeout > 0 ? (int)timeout : 0);
    if (streams[0].revents)
        receive(channel);
    if (streams[1].revents)
        channel_send(channel);
    if (streams[2].revents) {
        char wakes[64];
        channel->woken |= read(wake_pipe[0], wakes, sizeof wakes) > 0;
    }
    channel->broken |= signalled != 0;
}

bool stream_is_terminal(FILE *stream) {
    return isatty(fileno(stream));
}
