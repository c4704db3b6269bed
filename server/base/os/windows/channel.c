// Windows cannot wait for an inherited pipe to become ready, so each stream has a thread that
// blocks on it. They last as long as the process.
#include "base/os/channel.h"

#include "base/os/request.h"

enum {
    PIECE_SIZE = 64 << 10,
    KEPT_CAPACITY = 1 << 20,
    NANOSECONDS_PER_MILLISECOND = 1000000
};

static struct {
    uv_mutex_t lock; // over all below
    uv_cond_t changed;
    Buffer received;
    Buffer sending; // the writer reads it without the lock, and empties it when it is written
    size_t written; // written, and not yet taken off the backlog
    bool input_ended;
    bool broken;
    bool woken;
} shared;

static void wait_for_change(void) {
    uv_cond_wait(&shared.changed, &shared.lock);
}

static void announce_and_unlock(void) {
    uv_cond_broadcast(&shared.changed);
    uv_mutex_unlock(&shared.lock);
}

static void read_input(void *unused) {
    (void)unused;
    char bytes[PIECE_SIZE];
    for (bool is_open = true; is_open;) {
        DWORD size = 0;
        is_open =
            ReadFile(GetStdHandle(STD_INPUT_HANDLE), bytes, sizeof bytes, &size, NULL) && size;
        uv_mutex_lock(&shared.lock);
        while (shared.received.size >= KEPT_CAPACITY)
            wait_for_change();
        buffer_add_text(&shared.received, (Text){bytes, size});
        shared.input_ended = !is_open;
        announce_and_unlock();
    }
}

static void write_output(void *unused) {
    (void)unused;
    for (bool is_open = true; is_open;) {
        uv_mutex_lock(&shared.lock);
        while (!shared.sending.size)
            wait_for_change();
        Text piece = buffer_text(&shared.sending);
        uv_mutex_unlock(&shared.lock);
        DWORD size = 0;
        is_open =
            WriteFile(GetStdHandle(STD_OUTPUT_HANDLE), piece.data, (DWORD)piece.size, &size, NULL);
        uv_mutex_lock(&shared.lock);
        shared.sending.size = 0;
        shared.written = size;
        shared.broken = !is_open;
        announce_and_unlock();
    }
}

void channel_wake(void) {
    uv_mutex_lock(&shared.lock);
    shared.woken = true;
    announce_and_unlock();
}

bool channel_open(Channel *channel) {
    *channel = (Channel){0};
    uv_thread_t thread;
    return succeeded(uv_mutex_init(&shared.lock)) && succeeded(uv_cond_init(&shared.changed)) &&
           succeeded(uv_thread_create(&thread, read_input, NULL)) &&
           succeeded(uv_thread_create(&thread, write_output, NULL));
}

void channel_close(Channel *channel) {
    buffer_free(&channel->input);
    buffer_free(&channel->output);
}

size_t channel_backlog(const Channel *channel) {
    return channel->output.size - channel->sent;
}

// Takes note of what was written, and gives the writer its next piece.
static void hand_over(Channel *channel) {
    channel->sent += shared.written;
    shared.written = 0;
    channel->broken |= shared.broken;
    size_t backlog = channel_backlog(channel);
    if (backlog == 0) {
        channel->output.size = channel->sent = 0;
        if (channel->output.capacity > KEPT_CAPACITY)
            buffer_free(&channel->output);
    } else if (!shared.sending.size) {
        size_t size = backlog < KEPT_CAPACITY ? backlog : KEPT_CAPACITY;
        buffer_add_text(&shared.sending, (Text){channel->output.data + channel->sent, size});
        uv_cond_broadcast(&shared.changed);
    }
}

// A peer that reads takes a message at once. Waiting for that keeps the next message from lying
// here through whatever the owner does next.
void channel_send(Channel *channel) {
    uv_mutex_lock(&shared.lock);
    bool was_idle = !shared.sending.size;
    hand_over(channel);
    if (was_idle && shared.sending.size) {
        uv_cond_timedwait(&shared.changed, &shared.lock, NANOSECONDS_PER_MILLISECOND);
        hand_over(channel);
    }
    uv_mutex_unlock(&shared.lock);
}

void channel_exchange(Channel *channel, int64_t timeout, bool listen) {
    uv_mutex_lock(&shared.lock);
    bool has_input = shared.received.size || shared.input_ended != channel->input_ended;
    bool has_news = shared.written || shared.broken || shared.woken || (listen && has_input);
    hand_over(channel);
    if (!has_news && timeout > 0) {
        uv_cond_timedwait(&shared.changed, &shared.lock,
                          (uint64_t)timeout * NANOSECONDS_PER_MILLISECOND);
        hand_over(channel);
    }
    if (listen && shared.received.size) {
        buffer_add_text(&channel->input, buffer_text(&shared.received));
        shared.received.size = 0;
        uv_cond_broadcast(&shared.changed);
    }
    channel->input_ended |= listen && shared.input_ended;
    channel->woken |= shared.woken;
    shared.woken = false;
    uv_mutex_unlock(&shared.lock);
}

bool stream_is_terminal(FILE *stream) {
    return uv_guess_handle(fileno(stream)) == UV_TTY;
}
