#include "go/syntax/automaton.h"

#include "base/once.h"
#include "base/require.h"
#include "go/syntax/parse_tables.h"

static Automaton the_automaton;
static Once automaton_once;

#define RULE_NAME(name, spelling) [RULE_##name] = (spelling),

const char *rule_name(Rule rule) {
    static const char *const names[RULE_END] = {GO_RULES(RULE_NAME)};
    return names[rule];
}

static const char *terminal_name(TokenKind kind) {
    static const char *const names[TOKEN_KIND_COUNT] = {[TOKEN_END] = "end",
                                                        [TOKEN_NAME] = "identifier",
                                                        [TOKEN_INT] = "int_literal",
                                                        [TOKEN_FLOAT] = "float_literal",
                                                        [TOKEN_RUNE] = "rune_literal",
                                                        [TOKEN_IMAGINARY] = "imaginary_literal",
                                                        [TOKEN_STRING] = "string_literal"};
    return names[kind] ? names[kind] : token_spelling(kind);
}

// The TokenKind or the Rule of a symbol; RULE_HIDDEN for one that we neither feed nor keep.
static uint8_t kind_of_symbol(const TSLanguage *language, uint32_t symbol) {
    Text name = text_of(language->symbol_names[symbol]);
    for (int kind = 0; symbol < language->token_count && kind < TOKEN_KIND_COUNT; kind++)
        if (kind != TOKEN_COMMENT && text_is(name, terminal_name(kind)))
            return (uint8_t)kind;
    for (int rule = RULE_HIDDEN + 1; rule < RULE_END; rule++)
        if (text_is(name, rule_name(rule)))
            return (uint8_t)rule;
    return RULE_HIDDEN;
}

// A second action may only be for balancing repetitions, which editing alone needs. Any other is a
// conflict in the grammar.
static Move move_of(const TSParseActionEntry *entry) {
    for (uint32_t i = 2; i <= entry->entry.count; i++)
        REQUIRE(entry[i].action.type == TSParseActionTypeShift && entry[i].action.shift.repetition);
    TSParseAction action = entry[1].action;
    if (action.type == TSParseActionTypeShift)
        return (Move){MOVE_SHIFT, 0, action.shift.state};
    if (action.type == TSParseActionTypeReduce)
        return (Move){MOVE_REDUCE, action.reduce.child_count, action.reduce.symbol};
    return (Move){action.type == TSParseActionTypeAccept ? MOVE_ACCEPT : MOVE_REJECT, 0, 0};
}

static void add_entry(const TSLanguage *language, uint32_t state, uint32_t symbol, uint16_t value) {
    Automaton *automaton = &the_automaton;
    uint8_t kind = automaton->rules[symbol];
    if (symbol >= language->token_count)
        automaton->after_reduction[state * automaton->symbol_count + symbol] = value;
    else if (value && kind < TOKEN_KIND_COUNT)
        automaton->moves[state][kind] = move_of(&language->parse_actions[value]);
}

// A small state is a count of groups, each a value, a count and that many symbols.
static void add_small_state(const TSLanguage *language, uint32_t state) {
    uint32_t start = language->small_parse_table_map[state - language->large_state_count];
    const uint16_t *data = &language->small_parse_table[start];
    for (uint16_t groups = *data++; groups; groups--, data += 2 + data[1])
        for (uint16_t i = 0; i < data[1]; i++)
            add_entry(language, state, data[2 + i], data[0]);
}

static void build(void) {
    const TSLanguage *language = tree_sitter_inlens_go();
    uint32_t symbol_count = the_automaton.symbol_count = language->symbol_count;
    REQUIRE(symbol_count <= AUTOMATON_MOST_SYMBOLS &&
            language->state_count <= AUTOMATON_MOST_STATES);
    the_automaton.after_reduction =
        memory_allocate(sizeof(State) * symbol_count * language->state_count);
    for (uint32_t symbol = 0; symbol < symbol_count; symbol++)
        the_automaton.rules[symbol] = kind_of_symbol(language, symbol);
    for (uint32_t state = STATE_START; state < language->large_state_count; state++)
        for (uint32_t symbol = 0; symbol < symbol_count; symbol++)
            add_entry(language, state, symbol,
                      language->parse_table[state * symbol_count + symbol]);
    for (uint32_t state = language->large_state_count; state < language->state_count; state++)
        add_small_state(language, state);
}

const Automaton *automaton_get(void) {
    once_run(&automaton_once, build);
    return &the_automaton;
}

static Stack push(Stacks *stacks, Stack below, State state) {
    array_push(&stacks->frames, ((Frame){below, state}));
    return stacks->frames.count - 1;
}

Stack stacks_start(Stacks *stacks) {
    *stacks = (Stacks){.automaton = automaton_get()};
    return push(stacks, push(stacks, 0, 0), STATE_START);
}

Stack stacks_feed(Stacks *stacks, Stack stack, TokenKind token) {
    for (;;) {
        Move move = stacks->automaton->moves[stacks->frames.items[stack].state][token];
        if (move.kind == MOVE_SHIFT)
            return push(stacks, stack, move.target);
        if (move.kind != MOVE_REDUCE)
            return move.kind == MOVE_ACCEPT ? stack : 0;
        for (int i = 0; i < move.size; i++)
            stack = stacks->frames.items[stack].below;
        State below = stacks->frames.items[stack].state;
        stack = push(stacks, stack, automaton_after(stacks->automaton, below, move.target));
    }
}

bool stacks_allow(Stacks *stacks, Stack stack, TokenKind token) {
    uint32_t count = stacks->frames.count;
    bool is_allowed = stacks_feed(stacks, stack, token);
    stacks->frames.count = count;
    return is_allowed;
}

bool stacks_at_top_level(Stacks *stacks, Stack stack) {
    return stacks_allow(stacks, stack, TOKEN_END);
}

bool stacks_allow_block(Stacks *stacks, Stack stack) {
    Stack inside = stacks_feed(stacks, stack, TOKEN_OPEN_BRACE);
    return stacks_allow(stacks, inside, TOKEN_RETURN) || stacks_allow(stacks, inside, TOKEN_CASE);
}

Rule stacks_closed_by(Stacks *stacks, Stack stack, TokenKind closer) {
    Stack closed = stacks_feed(stacks, stack, closer);
    const Move *moves = stacks->automaton->moves[stacks->frames.items[closed].state];
    for (int token = 0; token < TOKEN_KIND_COUNT; token++)
        if (moves[token].kind == MOVE_REDUCE)
            return stacks->automaton->rules[moves[token].target];
    return RULE_HIDDEN;
}

TokenKind stacks_closing_token(Stacks *stacks, Stack stack) {
    static const TokenKind closers[] = {TOKEN_END, TOKEN_CLOSE_PAREN, TOKEN_CLOSE_BRACKET,
                                        TOKEN_CLOSE_BRACE};
    static const TokenKind fillers[] = {TOKEN_NAME,         TOKEN_COLON,      TOKEN_SEMICOLON,
                                        TOKEN_ASSIGN,       TOKEN_OPEN_PAREN, TOKEN_OPEN_BRACE,
                                        TOKEN_OPEN_BRACKET, TOKEN_CHAN};
    for (size_t i = 0; i < COUNT_OF(closers); i++)
        if (stacks_allow(stacks, stack, closers[i]))
            return closers[i];
    if (stacks_at_top_level(stacks, stacks_feed(stacks, stack, TOKEN_SEMICOLON)))
        return TOKEN_SEMICOLON;
    if (stacks_allow_block(stacks, stack))
        return TOKEN_OPEN_BRACE;
    for (size_t i = 0; i < COUNT_OF(fillers); i++)
        if (stacks_allow(stacks, stack, fillers[i]))
            return fillers[i];
    return TOKEN_STRING;
}
