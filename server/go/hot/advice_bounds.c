// Advice on bounds checks in hot loops.
//
// Samples cannot tell a check from the rest of its line, and it is a small part of that. So the
// line must be well above the usual threshold, and the check of a kind that a rewrite can remove.
#include "go/hot/advice.h"
#include "go/results/bounds_checks.h"
#include "ide/words.h"

enum {
    LEAST_LEVEL = 2 // see hot_level
};

// Inlined code has frames of its own in a profile.
static bool is_removable(const HotLine *hot, const PlacedCheck *check) {
    return check->remains && check->is_in_loop && !check->is_inlined &&
           span_holds(hot->span, check->anchor) && check->reason.obstacle != OBSTACLE_NONE &&
           check->reason.obstacle != OBSTACLE_OTHER;
}

static const char *describe(const HotLine *hot, const PlacedCheck *check, uint32_t others) {
    Arena *arena = hot->arena;
    Text subject = text_slice(hot->decl->file->text, check->span.start, check->span.end);
    return arena_printf(arena,
                        "the bounds check of %s %s in a hot loop%s: %s; it is a small part of the "
                        "line, so measure it",
                        words_excerpt(arena, subject), check_outcome(arena, check),
                        others > 0 ? arena_printf(arena, ", with %u more", others) : "",
                        check->reason.text);
}

void advise_on_bounds(const HotLine *hot) {
    int64_t weight = hot->weight->weight.flat;
    if (!hot->is_in_loop || hot_level(&hot->study->report, weight) < LEAST_LEVEL)
        return;
    BoundsChecks all = bounds_checks_of(hot->arena, hot->decl, true);
    const PlacedCheck *first = NULL;
    uint32_t count = 0;
    for (uint32_t i = 0; i < all.checks.count; i++)
        if (is_removable(hot, &all.checks.items[i]) && count++ == 0)
            first = &all.checks.items[i];
    if (first)
        hot_line_advise(hot, (Tip){ADVICE_BOUNDS_CHECK, .text = describe(hot, first, count - 1)},
                        weight);
}
