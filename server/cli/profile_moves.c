// What moved between two profiles, function by function. Lines would not pair off after an edit.
#include <math.h>
#include <string.h>

#include "cli/findings.h"
#include "cli/profile.h"
#include "cli/terminal.h"

typedef struct Move {
    const HotSpot *function; // in the later profile, if it is there
    int64_t before;
    int64_t after;
    double points; // the change of its share
} Move;

typedef Array(Move *) Moves;

// Without any code of the user's, every function stands for itself.
static void add_side(Arena *arena, Map *by_name, Moves *moves, const HotReport *report,
                     bool is_after) {
    for (uint32_t i = 0; i < report->functions.count; i++) {
        const HotSpot *function = &report->functions.items[i];
        int64_t weight = report->own > 0 ? function->heat.charged : function->heat.flat;
        if (weight == 0)
            continue;
        Move *move = map_get(by_name, function->symbol);
        if (!move) {
            move = arena_new(arena, Move);
            map_put(by_name, function->symbol, move);
            arena_push(arena, moves, move);
        }
        move->function = function;
        *(is_after ? &move->after : &move->before) += weight;
        move->points += (is_after ? 1 : -1) * hot_share(report, weight);
    }
}

static int compare_moves(const void *left_move, const void *right_move) {
    const Move *left = *(Move *const *)left_move;
    const Move *right = *(Move *const *)right_move;
    int64_t left_change = llabs(left->after - left->before);
    int64_t right_change = llabs(right->after - right->before);
    if (left_change != right_change)
        return left_change > right_change ? -1 : 1;
    return strcmp(left->function->symbol, right->function->symbol);
}

static Moves moves_between(Arena *arena, const HotReport *before, const HotReport *after) {
    Map by_name = {.arena = arena};
    Moves moves = {0};
    add_side(arena, &by_name, &moves, before, false);
    add_side(arena, &by_name, &moves, after, true);
    array_sort(&moves, compare_moves);
    while (moves.count > 0 && array_last(&moves)->before == array_last(&moves)->after)
        moves.count--;
    return moves;
}

static void print_move(Arena *arena, const HotReport *before, const HotReport *after,
                       const Move *move) {
    terminal_print(STYLE_PLAIN, "%8s %5s  %8s %5s  ", hot_amount(arena, before, move->before),
                   hot_percent(arena, before, move->before), hot_amount(arena, after, move->after),
                   hot_percent(arena, after, move->after));
    terminal_print(move->after < move->before ? STYLE_GOOD : STYLE_BAD, "%9s  ",
                   arena_printf(arena, "%s%s", move->after > move->before ? "+" : "",
                                hot_amount(arena, after, move->after - move->before)));
    terminal_print(STYLE_BOLD, "%s", move->function->name);
    terminal_print(STYLE_PLAIN, "  %s\n",
                   move->function->is_placed ? terminal_place(arena, move->function->place) : "");
}

void profile_print_moves(Arena *arena, const HotReport *before, const HotReport *after,
                         uint32_t limit) {
    terminal_print(
        STYLE_PLAIN,
        "%s: %s before, %s after. Amounts compare only if both runs did the same work.\n\n",
        after->type, hot_amount(arena, before, before->total),
        hot_amount(arena, after, after->total));
    Moves moves = moves_between(arena, before, after);
    uint32_t shown = 0;
    for (uint32_t i = 0; i < moves.count && shown < limit; i++) {
        const Move *move = moves.items[i];
        int64_t change = llabs(move->after - move->before);
        if (hot_level(before->total > after->total ? before : after, change) == 0 &&
            fabs(move->points) < 1)
            continue;
        if (shown++ == 0)
            terminal_print(STYLE_FAINT, "%14s  %14s  %9s  function\n", "before", "after", "change");
        print_move(arena, before, after, move);
    }
    if (shown == 0)
        terminal_print(STYLE_PLAIN, "No function has moved by 1%% of the total.\n");
}

void profile_write_moves(Arena *arena, Json *json, const HotReport *before,
                         const HotReport *after) {
    Moves moves = moves_between(arena, before, after);
    json_integer(json, "baseTotal", before->total);
    json_open_array(json, "moves");
    for (uint32_t i = 0; i < moves.count; i++) {
        const Move *move = moves.items[i];
        json_open_object(json, NULL);
        json_string(json, "function", move->function->symbol);
        json_string(json, "path", move->function->place.path);
        json_integer(json, "line", move->function->place.line);
        json_integer(json, "before", move->before);
        json_integer(json, "after", move->after);
        json_close_object(json);
    }
    json_close_array(json);
}
