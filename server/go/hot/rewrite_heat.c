#include "go/hot/rewrite_heat.h"

#include "go/syntax/positions.h"

enum {
    COLD_PARTS = 10,    // lines are cold with less than this part of their function's time
    LEAST_SAMPLES = 20, // in a function; with fewer, any line may lack them by chance
};

// Of the lines, or the functions, that start in a span of the file: the sum of their charges, and
// the highest cumulative weight, as recursion would count twice in a all.
static Heat heat_within(const HotReport *profile, GoFile *file, Span span,
                        Heat (*heat_at)(const HotReport *, FilePlace)) {
    Heat all = {0};
    uint32_t last = go_file_line(file, span.end) + 1;
    for (uint32_t line = go_file_line(file, span.start) + 1; line <= last; line++) {
        Heat heat = heat_at(profile, (FilePlace){file->path, line, 0});
        all.charged += heat.charged;
        all.cumulative = heat.cumulative > all.cumulative ? heat.cumulative : all.cumulative;
    }
    return all;
}

int64_t decl_charge(const HotReport *profile, GoDecl *decl) {
    return heat_within(profile, decl->file, decl->span, hot_function_at).charged;
}

static bool moves_cold_lines(const HotReport *profile, const Rewrite *rewrite) {
    GoDecl *decl = rewrite->decl;
    Heat whole = heat_within(profile, decl->file, decl->span, hot_line_at);
    Heat moved = heat_within(profile, decl->file, go_file_span(decl, rewrite->moved), hot_line_at);
    return hot_is_of_time(profile) && whole.charged / LEAST_SAMPLES >= profile->period &&
           moved.charged < whole.charged / COLD_PARTS &&
           moved.cumulative < whole.cumulative / COLD_PARTS;
}

bool rewrite_suits_profile(const HotReport *profile, const Rewrite *rewrite) {
    Span place = {rewrite->offset, rewrite->offset};
    switch (rewrite->goal) {
    case GOAL_INLINING:
        return rewrite->moved.end == 0 || moves_cold_lines(profile, rewrite);
    case GOAL_PRESIZE:
    case GOAL_BUILDER:
        return heat_within(profile, rewrite->decl->file, place, hot_line_at).charged > 0;
    case GOAL_BOUNDS:
        return hot_is_of_time(profile);
    case GOAL_FIELD_ORDER:
        break;
    }
    return true;
}
