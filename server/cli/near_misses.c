// inlens inline --near-misses: what is just over budget, most called first, or hottest first.
// Test code comes last.
#include "base/map.h"
#include "cli/findings.h"
#include "cli/inline.h"
#include "cli/profile.h"
#include "cli/terminal.h"

typedef struct NearMiss {
    FunctionReport function; // without its shapes and lines
    Name package;
    const size_t *call_sites;
    int64_t weight; // charged to it by the profile
} NearMiss;

typedef struct Ranking {
    Arena *arena;
    Array(NearMiss) misses;
    Map call_sites;           // a function's key to a size_t
    const HotReport *profile; // or NULL
    bool has_errors;
} Ranking;

static size_t *call_sites_of(Ranking *ranking, const char *key) {
    Name name = name_of(key ? key : "");
    size_t *count = map_get(&ranking->call_sites, name);
    if (!count) {
        count = arena_new(ranking->arena, size_t);
        map_put(&ranking->call_sites, name, count);
    }
    return count;
}

static void visit(void *context, const PackageReport *package) {
    Ranking *ranking = context;
    for (uint32_t i = 0; i < package->functions.count; i++) {
        const FunctionReport *function = &package->functions.items[i];
        if (!function->near_miss)
            continue;
        NearMiss miss = {
            .function = {.place = function->place, .verdict = function->verdict, .near_miss = true},
            .package = package->name ? name_of(package->name) : NULL,
            .call_sites = call_sites_of(ranking, function->key),
        };
        miss.weight =
            ranking->profile ? hot_function_at(ranking->profile, function->place).charged : 0;
        miss.function.name = name_of(function->name);
        miss.function.place.path = name_of(function->place.path);
        miss.function.verdict.shapes.count = 0;
        arena_push(ranking->arena, &ranking->misses, miss);
    }
    for (uint32_t i = 0; i < package->calls.count; i++) {
        const CallReport *call = &package->calls.items[i];
        if (call->callee_key && call->depth == 0)
            ++*call_sites_of(ranking, call->callee_key);
    }
    ranking->has_errors |= findings_print_errors(package);
}

static bool is_in_test(const NearMiss *miss) {
    return text_ends_with(text_of(miss->function.place.path), "_test.go");
}

static int compare_misses(const void *left_miss, const void *right_miss) {
    const NearMiss *left = left_miss;
    const NearMiss *right = right_miss;
    if (is_in_test(left) != is_in_test(right))
        return is_in_test(left) ? 1 : -1;
    if (left->weight != right->weight)
        return left->weight > right->weight ? -1 : 1;
    if (*left->call_sites != *right->call_sites)
        return *left->call_sites > *right->call_sites ? -1 : 1;
    int order = left->function.verdict.cost - right->function.verdict.cost;
    return order != 0 ? order : file_place_compare(left->function.place, right->function.place);
}

static void print_json(const Ranking *ranking) {
    Json json = {0};
    json_open_object(&json, NULL);
    json_open_array(&json, "nearMisses");
    for (uint32_t i = 0; i < ranking->misses.count; i++) {
        const NearMiss *miss = &ranking->misses.items[i];
        json_open_object(&json, NULL);
        json_string(&json, "package", miss->package);
        inline_write_function(&json, &miss->function);
        json_integer(&json, "callSites", (int64_t)*miss->call_sites);
        if (ranking->profile)
            json_share(&json, "share", ranking->profile, miss->weight);
        json_close_object(&json);
    }
    json_close_array(&json);
    json_close_object(&json);
    json_print(&json);
}

static void print_table(const Ranking *ranking) {
    int width = terminal_width("function");
    for (uint32_t i = 0; i < ranking->misses.count; i++) {
        int own = terminal_width(ranking->misses.items[i].function.name);
        width = own > width ? own : width;
    }
    terminal_print(STYLE_FAINT, "%scalls     cost  %-*s  place\n",
                   ranking->profile ? "share  " : "", width, "function");
    for (uint32_t i = 0; i < ranking->misses.count; i++) {
        const NearMiss *miss = &ranking->misses.items[i];
        const FunctionReport *function = &miss->function;
        const Verdict *verdict = &function->verdict;
        if (ranking->profile)
            terminal_print(STYLE_PLAIN, "%5s  ",
                           hot_percent(ranking->arena, ranking->profile, miss->weight));
        terminal_print(STYLE_PLAIN, "%5zu  ", *miss->call_sites);
        terminal_print(STYLE_NOTABLE, "%7s  ",
                       arena_printf(ranking->arena, "%s%d/%d", verdict->estimate ? "~" : "",
                                    verdict->cost, verdict->budget));
        terminal_print(STYLE_BOLD, "%s", function->name);
        terminal_print(STYLE_PLAIN, "%*s  %s\n", width - terminal_width(function->name), "",
                       terminal_place(ranking->arena, function->place));
    }
}

ExitStatus inline_rank_near_misses(const Invocation *invocation) {
    if (invocation->format == FORMAT_GC) {
        terminal_complain("--near-misses has no gc format; use --format=text|json");
        return EXIT_UNABLE;
    }
    Ranking ranking = {.arena = invocation->arena, .call_sites.arena = invocation->arena};
    if (!profile_option_load(invocation, invocation->arguments, (HotOptions){0}, &ranking.profile))
        return EXIT_UNABLE;
    bool is_complete = invocation_analyse(invocation, invocation->arguments,
                                          WANT_FUNCTIONS | WANT_CALLS, visit, &ranking);
    array_sort(&ranking.misses, compare_misses);
    if (invocation->format == FORMAT_JSON)
        print_json(&ranking);
    else if (ranking.misses.count > 0)
        print_table(&ranking);
    else if (is_complete)
        terminal_print(STYLE_PLAIN, "No function is just over budget.\n");
    return exit_status(is_complete, ranking.has_errors);
}
