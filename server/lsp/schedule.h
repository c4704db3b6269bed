// The order in which waiting messages are taken: by rank, and then as they came.
//
// A request speaks of the text as it was when it was sent. So an edit that goes ahead of a request
// about its document outdates that request, and does so only once it has cause to hurry.
#pragma once

#include "lsp/server.h"

typedef struct Choice {
    Rank rank;         // RANK_NONE if no message waits
    Message *previous; // the one before it in the queue; NULL for the first
} Choice;

Choice schedule_choose(Server *server);
// Makes the chosen message the current one.
Message *schedule_take(Server *server, Choice choice);
// Takes it and handles it; in dispatch.c.
void dispatch(Server *server, Choice choice);
// Whether work of that rank, which is not the first, should stop for something else.
bool schedule_preempts(Server *server, Rank rank);
