#include "go/syntax/concrete.h"

#include "go/syntax/automaton.h"

enum {
    MOST_NODES_AT_ONCE = 128,
    USUAL_DEPTH = 32
};

// The nodes that one symbol on the stack stands for: a hidden rule leaves its children as they are.
typedef struct Siblings {
    State state;
    Node *first;
    Node *last;
} Siblings;

typedef struct Builder {
    const Automaton *automaton;
    Arena *arena;
    Node *spare;
    uint32_t spare_count;
    uint32_t nodes_at_once;
    Array(Siblings) stack;
} Builder;

static Node *create_node(Builder *builder, Node node) {
    if (!builder->spare_count) {
        builder->spare = arena_new_array(builder->arena, Node, builder->nodes_at_once);
        builder->spare_count = builder->nodes_at_once;
    }
    builder->spare_count--;
    *builder->spare = node;
    return builder->spare++;
}

// No rule but the whole file is ever empty.
static void reduce(Builder *builder, Move move) {
    Siblings *top = &array_last(&builder->stack);
    Siblings *result = top + 1 - move.size;
    for (Siblings *part = result; part < top; part++)
        part->last->next = part[1].first;
    result->last = top->last;
    result->state = automaton_after(builder->automaton, result[-1].state, move.target);
    builder->stack.count -= move.size - 1;
    Rule rule = builder->automaton->rules[move.target];
    if (rule == RULE_HIDDEN)
        return;
    Span span = {result->first->span.start, result->last->span.end};
    result->first = result->last =
        create_node(builder, (Node){.kind = rule, .span = span, .child = result->first});
}

static const Node *run(Builder *builder, const Token *token) {
    const Automaton *automaton = builder->automaton;
    for (;;) {
        Siblings *top = &array_last(&builder->stack);
        Move move = automaton->moves[top->state][token->kind];
        if (move.kind == MOVE_SHIFT) {
            Node *leaf = create_node(builder, (Node){.kind = token->kind, .span = token->span});
            arena_push(builder->arena, &builder->stack, ((Siblings){move.target, leaf, leaf}));
            token++;
        } else if (move.size == 1 && automaton->rules[move.target] == RULE_HIDDEN) {
            top->state = automaton_after(automaton, top[-1].state, move.target);
        } else if (move.size) {
            reduce(builder, move);
        } else {
            return move.kind == MOVE_ACCEPT && top->first->child ? top->first : NULL;
        }
    }
}

const Node *concrete_parse(Arena *arena, const Tokens *tokens) {
    Builder builder = {.automaton = automaton_get(), .arena = arena};
    builder.nodes_at_once = tokens->count < MOST_NODES_AT_ONCE ? tokens->count : MOST_NODES_AT_ONCE;
    Node nothing = {0};
    builder.stack.items = arena_new_array(arena, Siblings, USUAL_DEPTH);
    builder.stack.capacity = USUAL_DEPTH;
    arena_push(arena, &builder.stack, ((Siblings){STATE_START, &nothing, &nothing}));
    return run(&builder, tokens->items);
}
