// Runs a command's job (ide/job.h), shows its progress, and answers the command at its end.
#pragma once

#include "ide/job.h"
#include "lsp/exchange.h"

// Takes over the job and the request. If another job is running, the request fails instead.
void jobs_start(Exchange *exchange, Job *job);
// Call it whenever messages may have come, before any is taken from the queue.
void jobs_tend(Server *server);
// Cancels the job, if there is one, and waits for it.
void jobs_stop(Server *server);
