// How urgent a piece of work is. Work of any rank but the first stops for work of an earlier one,
// and is taken up again afterwards.
#pragma once

typedef enum Rank {
    RANK_UNKNOWN, // of a message that the scheduler has not looked at

    // Interactive
    RANK_INTERACTIVE, // notifications, and the requests that the user waits for
    RANK_ERRORS,      // the diagnostics of an edited document

    // Decoration, the cheapest first
    RANK_DECORATION,
    RANK_HINTS,
    RANK_PREPARATION, // see Language.prepare
    RANK_LENSES,
    RANK_OTHER_ERRORS, // the diagnostics of the other documents

    RANK_BACKGROUND,
    RANK_NONE // there is nothing to do
} Rank;
