// Sharing the packages of a run among workers, each with a session of its own. Their reports are
// handed on in the order of the targets, so that the output is the same for any number of them.
#pragma once

#include "go/batch/batch.h"
#include "go/session/session.h"

// `matches` is what `targets` mean in `session`, which the first worker uses. With `is_alone`
// there is no other.
void batch_share_out(Batch *batch, Session *session, Strings targets, Matches matches,
                     bool is_alone);
