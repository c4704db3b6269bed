#include "cli/allocs_ranking.h"

#include "cli/terminal.h"

enum {
    WIDEST_NAME = 40
};

static const double LEAST_SHARE = 0.1; // percent

typedef struct RankedFunction {
    Heat heat;
    FilePlace place;             // of its hottest site, or else its own
    const AllocReport *function; // only while its package is visited
    Name name;
    Allocates allocates;
    const char *message; // about that site, or NULL
} RankedFunction;

static int compare_heat(Heat left, Heat right) {
    if (left.charged != right.charged)
        return left.charged > right.charged ? -1 : 1;
    return (left.cumulative < right.cumulative) - (left.cumulative > right.cumulative);
}

static int compare_functions(const void *left_function, const void *right_function) {
    const RankedFunction *left = *(RankedFunction *const *)left_function;
    const RankedFunction *right = *(RankedFunction *const *)right_function;
    int order = compare_heat(left->heat, right->heat);
    return order != 0 ? order : file_place_compare(left->place, right->place);
}

static bool is_written_here(const AllocSiteReport *site) {
    return !site->is_call && file_place_compare(site->place, site->written) == 0;
}

// NULL if no site has samples. Of those on one line, a call comes last.
static const AllocSiteReport *hottest_site(const HotReport *profile, const AllocReport *function) {
    const AllocSiteReport *hottest = NULL;
    Heat most = {0};
    for (uint32_t i = 0; i < function->sites.count; i++) {
        const AllocSiteReport *site = &function->sites.items[i];
        Heat heat = hot_line_at(profile, site->place);
        int order = compare_heat(heat, most);
        if (order < 0 ||
            (order == 0 && hottest && is_written_here(site) && !is_written_here(hottest))) {
            hottest = site;
            most = heat;
        }
    }
    return hottest;
}

void allocs_ranking_add(AllocsRanking *ranking, const AllocReport *function) {
    Heat heat = hot_function_at(ranking->profile, function->place);
    if (hot_share(ranking->profile, heat.cumulative) < LEAST_SHARE) {
        ranking->cold += function->allocates == ALLOCATES_MAY;
        return;
    }
    const AllocSiteReport *site = hottest_site(ranking->profile, function);
    RankedFunction *row = arena_new(ranking->arena, RankedFunction);
    *row = (RankedFunction){
        .heat = heat,
        .place = site ? site->place : function->place,
        .name = name_of(function->name),
        .allocates = function->allocates,
        .message = site ? text_copy(ranking->arena, text_of(site->message)) : NULL,
    };
    row->place.path = name_of(row->place.path);
    arena_push(ranking->arena, &ranking->functions, row);
}

static void print_row(const AllocsRanking *ranking, const RankedFunction *row, int width) {
    Arena *arena = ranking->arena;
    int padding = width - terminal_width(row->name);
    terminal_print(STYLE_NOTABLE, "%7s", hot_percent(arena, ranking->profile, row->heat.charged));
    terminal_print(STYLE_PLAIN, "  %10s  %-9s  ",
                   hot_percent(arena, ranking->profile, row->heat.cumulative),
                   allocates_word(row->allocates));
    terminal_print(STYLE_BOLD, "%s", row->name);
    terminal_print(STYLE_FAINT, "%*s  %s", padding > 0 ? padding : 0, "",
                   terminal_place(arena, row->place));
    terminal_print(STYLE_PLAIN, "%s%s\n", row->message ? ": " : "",
                   row->message ? row->message : "");
}

void allocs_ranking_print(AllocsRanking *ranking) {
    array_sort(&ranking->functions, compare_functions);
    int width = terminal_width("function");
    for (uint32_t i = 0; i < ranking->functions.count; i++) {
        int own = terminal_width(ranking->functions.items[i]->name);
        width = own > width && own <= WIDEST_NAME ? own : width;
    }
    if (ranking->functions.count > 0)
        terminal_print(STYLE_FAINT,
                       "charged  cumulative  allocates  %-*s  hottest line that may allocate\n",
                       width, "function");
    for (uint32_t i = 0; i < ranking->functions.count; i++)
        print_row(ranking, ranking->functions.items[i], width);
    if (ranking->cold > 0)
        terminal_print(STYLE_FAINT, "Left out: %zu that may allocate, with under %.1f%% of %s.\n",
                       ranking->cold, LEAST_SHARE, ranking->profile->noun);
}

const AllocReport **allocs_by_heat(Arena *arena, const HotReport *profile,
                                   const PackageReport *package) {
    Array(RankedFunction *) rows = {0};
    for (uint32_t i = 0; i < package->allocs.count; i++) {
        const AllocReport *function = &package->allocs.items[i];
        RankedFunction row = {hot_function_at(profile, function->place), function->place,
                              .function = function};
        arena_push(arena, &rows, arena_copy(arena, &row, sizeof row));
    }
    array_sort(&rows, compare_functions);
    const AllocReport **functions = arena_new_array(arena, const AllocReport *, rows.count);
    for (uint32_t i = 0; i < rows.count; i++)
        functions[i] = rows.items[i]->function;
    return functions;
}
