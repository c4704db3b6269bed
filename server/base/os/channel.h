// Standard input and output for a server: neither blocks, so a peer that has stopped reading is
// still heard. There is one channel in a process.
#pragma once

#include <stdio.h>

#include "base/text.h"

typedef struct Channel {
    Buffer input;  // received; the owner removes what it has used
    Buffer output; // to send; the owner appends
    size_t sent;   // of `output`
    bool input_ended;
    bool broken; // the peer is gone, or a signal has asked the program to end
    bool woken;  // the owner clears it
    int output_flags;
} Channel;

// On Unix it also takes over SIGINT, SIGTERM, SIGHUP and SIGPIPE. A failure sets errno.
bool channel_open(Channel *channel);
// If one of those signals came, it now ends the program.
void channel_close(Channel *channel);

// Waits at most `timeout` milliseconds for something to happen, then sends and, if `listen`,
// receives what it can.
void channel_exchange(Channel *channel, int64_t timeout, bool listen);
// Sends what can be sent without waiting.
void channel_send(Channel *channel);
size_t channel_backlog(const Channel *channel);
// Ends the wait and sets `woken`. May be called from any thread.
void channel_wake(void);

bool stream_is_terminal(FILE *stream);
