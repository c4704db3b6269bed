#include "go/syntax/repair.h"

#include <string.h>

#include "go/syntax/diagnose.h"

enum {
    MOST_ERRORS = 50,       // after these the rest of the declaration is dropped
    MOST_STEPS = 30000000,  // and likewise after so many tokens were tried
    HORIZON = 20000,        // tokens past the error at which an edit counts as a full success
    LOOK_BACK = 24,         // tokens before the error where an edit may start
    LONGEST_DROP = 40,      // tokens
    LONGEST_INSERTION = 10, // tokens
    QUIET_TOKENS = 3,       // an error so soon after an edit is the same slip
    COST_OF_INSERTING = 3,
    COST_OF_DROPPING = 14,
    COST_OF_DROPPING_DOT = 60 // `x.` is where completion is wanted
};

// Puts `inserted` in place of the tokens from `start` up to `end`.
typedef struct Edit {
    uint32_t start;
    uint32_t end;
    uint32_t inserted_count;
    uint8_t inserted[LONGEST_INSERTION + 1];
} Edit;

typedef struct Repairer {
    Text text;
    const Token *input;
    uint32_t input_count;
    Tokens output;
    Stacks stacks;
    Stack *before;    // the stack before each input token, from `settled` to the error
    uint32_t settled; // the input before this is in `output`
    uint32_t error;   // the index of the token that cannot stand where it does
    uint64_t steps;
    Edit best;
    uint32_t best_reach;
    uint32_t best_cost;
} Repairer;

// As stacks_feed, but nothing may follow the one declaration.
static Stack feed(Repairer *repairer, Stack stack, TokenKind kind) {
    Stacks *stacks = &repairer->stacks;
    bool may_start_declaration = token_is_keyword(kind) && stack != repairer->before[0];
    if (may_start_declaration && stacks_at_top_level(stacks, stack))
        return 0;
    return stacks_feed(stacks, stack, kind);
}

static bool starts_line(const Repairer *repairer, uint32_t index) {
    uint32_t gap = repairer->input[index - 1].span.end;
    return repairer->input[index].kind == TOKEN_END ||
           memchr(repairer->text.data + gap, '\n', repairer->input[index].span.start - gap);
}

// A line that is not finished yet is the likeliest slip of all.
static bool finishes_line(const Repairer *repairer, const Edit *edit) {
    return edit->inserted_count && edit->inserted[edit->inserted_count - 1] == TOKEN_SEMICOLON &&
           starts_line(repairer, edit->start);
}

// So is the last element of a list that does not have its comma yet.
static bool ends_line_with_comma(const Repairer *repairer, const Edit *edit) {
    const Token *dropped = &repairer->input[edit->start];
    return edit->inserted_count == 1 && edit->inserted[0] == TOKEN_COMMA &&
           edit->end == edit->start + 1 && dropped->kind == TOKEN_SEMICOLON &&
           dropped->span.start == dropped->span.end;
}

static uint32_t edit_cost(const Repairer *repairer, const Edit *edit) {
    uint32_t cost = edit->inserted_count;
    if (ends_line_with_comma(repairer, edit))
        return cost;
    if (!finishes_line(repairer, edit))
        cost = cost * COST_OF_INSERTING + (repairer->error - edit->start) / 2;
    for (uint32_t i = edit->start; i < edit->end; i++)
        cost += repairer->input[i].kind == TOKEN_DOT ? COST_OF_DROPPING_DOT : COST_OF_DROPPING;
    return cost;
}

static uint32_t horizon(const Repairer *repairer) {
    uint32_t far = repairer->error + HORIZON;
    return far < repairer->input_count ? far : repairer->input_count;
}

// Where `stack` gets to on the input from `start`, up to `limit`.
static uint32_t reach_from(Repairer *repairer, Stack stack, uint32_t start, uint32_t limit) {
    uint32_t frame_count = repairer->stacks.frames.count;
    uint32_t reach = start;
    while (stack && reach < limit && (stack = feed(repairer, stack, repairer->input[reach].kind)))
        reach++;
    repairer->stacks.frames.count = frame_count;
    repairer->steps += reach - start + 1;
    return reach;
}

// `stack` has taken the edit's insertions.
static void consider(Repairer *repairer, const Edit *edit, Stack stack) {
    if (!stack || edit->end >= repairer->input_count)
        return;
    uint32_t limit = horizon(repairer);
    uint32_t cost = edit_cost(repairer, edit);
    if (repairer->best_reach == limit && cost >= repairer->best_cost)
        return;
    uint32_t reach = reach_from(repairer, stack, edit->end, limit);
    if (reach > repairer->best_reach ||
        (reach == repairer->best_reach && cost < repairer->best_cost)) {
        repairer->best = *edit;
        repairer->best_reach = reach;
        repairer->best_cost = cost;
    }
}

// Tries closing more and more of what is open at `start`, and going on at `end`.
static void try_closing(Repairer *repairer, uint32_t start, uint32_t end) {
    Stacks *stacks = &repairer->stacks;
    Edit edit = {.start = start, .end = end};
    for (Stack stack = repairer->before[start]; stack;) {
        consider(repairer, &edit, stack);
        edit.inserted[edit.inserted_count++] = TOKEN_SEMICOLON;
        consider(repairer, &edit, stacks_feed(stacks, stack, TOKEN_SEMICOLON));
        TokenKind closing = stacks_closing_token(stacks, stack);
        if (closing == TOKEN_END || edit.inserted_count > LONGEST_INSERTION)
            return;
        edit.inserted[edit.inserted_count - 1] = closing;
        stack = stacks_feed(stacks, stack, closing);
    }
}

// Tries one token in place of those from `start` up to `end`.
static void try_tokens(Repairer *repairer, uint32_t start, uint32_t end) {
    static const uint8_t likely[] = {TOKEN_NAME,        TOKEN_COMMA,       TOKEN_SEMICOLON,
                                     TOKEN_CLOSE_PAREN, TOKEN_CLOSE_BRACE, TOKEN_CLOSE_BRACKET,
                                     TOKEN_OPEN_BRACE,  TOKEN_OPEN_PAREN,  TOKEN_OPEN_BRACKET,
                                     TOKEN_COLON,       TOKEN_ASSIGN,      TOKEN_ADD,
                                     TOKEN_DOT,         TOKEN_IF,          TOKEN_FOR,
                                     TOKEN_SWITCH,      TOKEN_CASE,        TOKEN_FUNC,
                                     TOKEN_STRUCT,      TOKEN_INTERFACE,   TOKEN_VAR,
                                     TOKEN_MAP,         TOKEN_SELECT,      TOKEN_STRING};
    for (size_t i = 0; i < COUNT_OF(likely); i++) {
        Edit edit = {start, end, 1, {likely[i]}};
        consider(repairer, &edit, feed(repairer, repairer->before[start], likely[i]));
    }
}

// A line may lack only its last name, or have `x.type` so far for `x.types`. If the rest of the
// error's line then parses, the edit counts as a full success: one that got further would do so by
// swallowing the next unfinished line.
static void try_last_name(Repairer *repairer, uint32_t start, uint32_t line_end) {
    const Token *token = &repairer->input[start];
    bool is_selected = token_is_keyword(token->kind) && token[-1].kind == TOKEN_DOT &&
                       token[-1].span.end == token->span.start;
    Edit edit = {start, start + is_selected, 2, {TOKEN_NAME, TOKEN_SEMICOLON}};
    if (!starts_line(repairer, edit.end) || token[-1].kind == TOKEN_SEMICOLON ||
        token[-1].kind == TOKEN_OPEN_BRACE)
        return;
    Stack stack = feed(repairer, repairer->before[start], TOKEN_NAME);
    stack = stack ? feed(repairer, stack, TOKEN_SEMICOLON) : 0;
    uint32_t cost = edit.inserted_count;
    if (stack && reach_from(repairer, stack, edit.end, line_end) == line_end &&
        (repairer->best_reach < horizon(repairer) || cost < repairer->best_cost)) {
        repairer->best = edit;
        repairer->best_reach = horizon(repairer);
        repairer->best_cost = cost;
    }
}

static void choose_edit(Repairer *repairer) {
    uint32_t error = repairer->error;
    uint32_t earliest =
        error > repairer->settled + LOOK_BACK ? error - LOOK_BACK : repairer->settled;
    uint32_t line_end = error + 1;
    while (line_end < repairer->input_count && line_end < error + LONGEST_DROP &&
           !starts_line(repairer, line_end))
        line_end++;
    repairer->best_reach = error;
    repairer->best_cost = 0;
    for (uint32_t end = error; end <= line_end; end++)
        try_closing(repairer, error, end);
    for (uint32_t start = error; start >= earliest && start > 0; start--) {
        try_last_name(repairer, start, line_end);
        try_tokens(repairer, start, start);
        try_tokens(repairer, start, start + 1);
        try_closing(repairer, start, start);
        try_closing(repairer, start, start + 1);
        if (starts_line(repairer, start)) {
            try_closing(repairer, start, line_end);
            try_closing(repairer, start, line_end - 1 > start ? line_end - 1 : start);
        }
    }
}

static void settle(Repairer *repairer, uint32_t end) {
    for (; repairer->settled < end; repairer->settled++)
        array_push(&repairer->output, repairer->input[repairer->settled]);
}

// It stands after the blanks that follow the last token, so that a call being typed reaches the
// cursor; only a selector's name stays at its dot.
static Stack make_up(Repairer *repairer, Stack stack, TokenKind kind) {
    Token last = array_last(&repairer->output);
    uint32_t offset = last.span.end;
    while (last.kind != TOKEN_DOT && offset < repairer->text.size &&
           (repairer->text.data[offset] == ' ' || repairer->text.data[offset] == '\t'))
        offset++;
    array_push(&repairer->output, ((Token){kind, {offset, offset}}));
    return stacks_feed(&repairer->stacks, stack, kind);
}

static void apply_best(Repairer *repairer) {
    const Edit *edit = &repairer->best;
    settle(repairer, edit->start);
    Stack stack = repairer->before[edit->start];
    for (uint32_t i = 0; i < edit->inserted_count; i++)
        stack = make_up(repairer, stack, edit->inserted[i]);
    repairer->settled = edit->end;
    repairer->before[edit->end] = stack;
}

static void drop_the_rest(Repairer *repairer) {
    settle(repairer, repairer->error);
    Stack stack = repairer->before[repairer->error];
    uint64_t room = 8 * ((uint64_t)repairer->output.count + 1);
    while (stack && room-- && !stacks_at_top_level(&repairer->stacks, stack))
        stack = make_up(repairer, stack, stacks_closing_token(&repairer->stacks, stack));
    array_push(&repairer->output, repairer->input[repairer->input_count - 1]);
    repairer->settled = repairer->input_count;
}

// Parses on from what is settled. Returns whether it meets an error.
static bool find_error(Repairer *repairer) {
    uint32_t at = repairer->settled;
    while (
        at < repairer->input_count &&
        (repairer->before[at + 1] = feed(repairer, repairer->before[at], repairer->input[at].kind)))
        at++;
    repairer->error = at;
    return at < repairer->input_count;
}

uint32_t repair_tokens(Tokens *tokens, Text text, Arena *arena, GoErrors *errors) {
    Repairer repairer = {.text = text, .input = tokens->items, .input_count = tokens->count};
    repairer.before = memory_allocate((tokens->count + 1) * sizeof(Stack));
    repairer.before[0] = stacks_start(&repairer.stacks);
    uint32_t intact = (uint32_t)text.size;
    for (int count = 0; find_error(&repairer); count++) {
        const Token *token = &tokens->items[repairer.error];
        if (!count || repairer.error >= repairer.settled + QUIET_TOKENS)
            arena_push(arena, errors,
                       diagnose_token(arena, &repairer.stacks, repairer.before[repairer.error],
                                      text, tokens->items, token));
        bool gives_up = count == MOST_ERRORS || repairer.steps > MOST_STEPS;
        if (!gives_up)
            choose_edit(&repairer);
        gives_up = gives_up || repairer.best_reach == repairer.error;
        if (!count)
            intact =
                tokens->items[(gives_up ? repairer.error : repairer.best.start) - 1].span.start;
        if (gives_up)
            drop_the_rest(&repairer);
        else
            apply_best(&repairer);
    }
    settle(&repairer, tokens->count);
    free(repairer.before);
    array_free(&repairer.stacks.frames);
    array_free(tokens);
    *tokens = repairer.output;
    return intact;
}
