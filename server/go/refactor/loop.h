// What a rewrite asks about a `for` statement of either kind.
#pragma once

#include "go/refactor/body.h"

bool is_loop(const Ast *node);
const Ast *loop_block(const Ast *loop);
// The innermost loop around a node within its function or literal, or NULL.
const Ast *loop_around(const Body *body, const Ast *node);
// The loop with its labels.
const Ast *loop_statement(const Body *body, const Ast *loop);

// How an iteration may end before its last statement.
typedef enum Exit {
    EXIT_CONTINUES = 1 << 0,
    EXIT_BREAKS = 1 << 1,  // to just after the loop
    EXIT_JUMPS = 1 << 2,   // to a label outside it
    EXIT_RETURNS = 1 << 3, // other than with an error
    EXIT_FAILS = 1 << 4,   // returns an error, or panics
    EXIT_RETURNS_BARE = 1 << 5,
} Exit;

unsigned loop_exits(const Body *body, const Ast *loop);

// A number of iterations that can be worked out just before the loop, without any effect.
typedef struct Bound {
    const char *text;    // "len(items)", "n"
    const Object *root;  // the local variable that it starts from, or NULL
    bool is_length;      // so it is not negative, and that much is in memory already
    bool is_upper_bound; // the loop may run less often though nothing ends it
    bool is_constant;
    int64_t constant;
} Bound;

bool loop_bound(const Body *body, const Ast *loop, Bound *bound);
