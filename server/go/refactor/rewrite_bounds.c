// Rewrites that remove bounds checks. None changes what a run does unless that run would have
// panicked with an index out of range, and the title says what happens then.
#include <ctype.h>
#include <inttypes.h>
#include <string.h>

#include "base/map.h"
#include "go/refactor/certain.h"
#include "go/refactor/loop.h"
#include "go/refactor/rewrite.h"
#include "go/results/bounds_checks.h"
#include "go/syntax/token.h"

// An index expression whose check stays.
typedef struct Indexing {
    const Body *body;
    const Ast *node;
    const Ast *operand;
    const Ast *index;
    const Ast *loop; // or NULL
    Obstacle obstacle;
    Rewrites *rewrites;
} Indexing;

static const char sooner[] = "a panic may come sooner";

static void offer(const Indexing *at, const char *title, const char *caveat, TextEdits edits) {
    const Body *body = at->body;
    for (uint32_t i = 0; i < at->rewrites->count; i++) {
        const Rewrite *other = &at->rewrites->items[i];
        if (other->goal == GOAL_BOUNDS &&
            other->edits.items[0].span.start == edits.items[0].span.start &&
            !strcmp(other->edits.items[0].text, edits.items[0].text))
            return;
    }
    Rewrite rewrite = {
        .title = caveat ? arena_printf(body->arena, "%s (%s)", title, caveat) : title,
        .kind = ACTION_REWRITE,
        .edits = edits,
        .goal = GOAL_BOUNDS,
        .decl = body->decl,
        .offset = body->decl->span.start + at->node->span.start,
    };
    arena_push(body->arena, at->rewrites, rewrite);
}

static const Type *type_of_operand(const Indexing *at) {
    return type_underlying(fact_of(at->body->checked, at->operand)->type);
}

static const Ast *counter_of(const Ast *loop) {
    if (loop->kind == AST_FOR)
        return loop->for_.init->assign.left.items[0];
    return loop->range.variables.count && loop->op == OP_DEFINE ? loop->range.variables.items[0]
                                                                : NULL;
}

// Whether the loop indexes the operand with each of 0 to bound - 1, or panics.
static bool covers_all(const Indexing *at, Bound *bound) {
    const Body *body = at->body;
    const Ast *loop = at->loop;
    if (!loop || !loop_bound(body, loop, bound) || bound->is_upper_bound ||
        loop_exits(body, loop) || !counter_of(loop))
        return false;
    Type *ranged = loop->kind == AST_RANGE
                       ? type_core(fact_of(body->checked, loop->range.operand)->type)
                       : NULL;
    const Object *counter = body_variable(body, counter_of(loop));
    return counter && counter == body_variable(body, at->index) &&
           !(ranged && ranged->kind == TYPE_MAP) &&
           !body_accesses(body, counter, loop_block(loop)->span, ACCESS_WRITE) &&
           is_always_evaluated(body, at->node, loop_block(loop)) &&
           path_is_steady(body, at->operand, loop->span);
}

// NULL if none is free.
static const char *free_name(const Body *body, const char *name, const char *ending) {
    const char *stem = arena_printf(body->arena, "%c%s", tolower((unsigned char)*name), name + 1);
    const char *names[] = {stem, arena_printf(body->arena, "%s%s", stem, ending)};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        Lexer lexer = {.text = text_of(names[i])};
        if (lexer_next(&lexer).kind == TOKEN_NAME && body_name_is_free(body, names[i]) &&
            !universe_lookup(name_of(names[i])))
            return names[i];
    }
    return NULL;
}

static const char *last_name(const Ast *path) {
    return path->kind == AST_SELECTOR ? path->pair.right->name : path->name;
}

// Replaces the operand wherever the loop has it, or only where the counter indexes it.
static void replace_in_loop(const Indexing *at, const char *name, bool only_indexed,
                            TextEdits *edits) {
    const Body *body = at->body;
    for (uint32_t i = 0; i < body->nodes.count; i++) {
        const Ast *node = body->nodes.items[i];
        if (node->kind != at->operand->kind || !span_holds(at->loop->span, node->span.start) ||
            !has_same_text(body, node, at->operand) ||
            path_root(body, node) != path_root(body, at->operand))
            continue;
        const Ast *parent = body_parent(body, node);
        if (!only_indexed || (parent->kind == AST_INDEX && parent->apply.operand == node &&
                              body_variable(body, parent->apply.arguments.items[0]) ==
                                  body_variable(body, at->index)))
            body_replace(body, edits, node->span, name);
    }
}

static void use_array_pointer(const Indexing *at, const Bound *bound) {
    enum {
        FIRST_VERSION = 17
    };
    const Body *body = at->body;
    int version = body->decl->file->language_version;
    const char *name = free_name(body, last_name(at->operand), "Array");
    if (type_of_operand(at)->kind != TYPE_SLICE || !name || (version && version < FIRST_VERSION))
        return;
    Buffer line = {0};
    buffer_printf(&line, "%s := (*[%s]", name, bound->text);
    type_print(&line, type_of_operand(at)->element, body->decl->file->package);
    buffer_printf(&line, ")(%s)", text_of_node(body, at->operand));
    TextEdits edits = {0};
    body_insert_before(body, &edits, loop_statement(body, at->loop),
                       buffer_finish(&line, body->arena));
    replace_in_loop(at, name, true, &edits);
    offer(at,
          arena_printf(body->arena, "Index %s through an array pointer",
                       text_of_node(body, at->operand)),
          sooner, edits);
}

// The third bound makes the reslice fail on a short slice, whatever its capacity.
static void check_before_loop(const Indexing *at) {
    const Body *body = at->body;
    Bound bound;
    if (!covers_all(at, &bound) || (bound.is_constant && bound.constant < 2) ||
        !body_name_is_free(body, "len"))
        return;
    const char *operand = text_of_node(body, at->operand);
    const Ast *statement = loop_statement(body, at->loop);
    const char *check =
        type_of_operand(at)->kind == TYPE_SLICE
            ? arena_printf(body->arena, "_ = %s[:%s:len(%s)]", operand, bound.text, operand)
            : arena_printf(body->arena, "_ = %s[:%s]", operand, bound.text);
    if (bound.is_constant)
        check = arena_printf(body->arena, "_ = %s[%" PRId64 "]", operand, bound.constant - 1);
    else if (!bound.is_length)
        return; // a count may be negative, and then the loop does nothing
    TextEdits edits = {0};
    body_insert_before(body, &edits, statement, check);
    if (at->operand->kind == AST_NAME)
        offer(at,
              arena_printf(body->arena, "Check the length of %s once, before the loop", operand),
              sooner, edits);
    if (bound.is_constant)
        use_array_pointer(at, &bound);
}

// The loop's own header must read the field, so that a nil pointer on the way panics as before.
static void hoist_field(const Indexing *at) {
    const Body *body = at->body;
    const Ast *loop = at->loop;
    if (!loop || at->operand->kind != AST_SELECTOR ||
        !path_is_steady(body, at->operand, loop->span))
        return;
    const char *field = text_of_node(body, at->operand);
    const char *name = free_name(body, last_name(at->operand), "Local");
    const Ast *header = loop->kind == AST_RANGE ? loop->range.operand : loop->for_.condition;
    bool is_read_first = false;
    for (uint32_t i = 0; header && i < body->nodes.count; i++)
        is_read_first |= has_same_text(body, body->nodes.items[i], at->operand) &&
                         is_always_evaluated(body, body->nodes.items[i], header);
    if (!name || !is_read_first || body_contains(body, loop->span, AST_FUNC_LITERAL))
        return;
    TextEdits edits = {0};
    body_insert_before(body, &edits, loop_statement(body, loop),
                       arena_printf(body->arena, "%s := %s", name, field));
    replace_in_loop(at, name, false, &edits);
    offer(at, arena_printf(body->arena, "Read %s once, into a local variable", field), NULL, edits);
}

static bool constant_index(const Body *body, const Ast *node, int64_t *index) {
    const Fact *fact =
        node->kind == AST_INDEX ? fact_of(body->checked, node->apply.arguments.items[0]) : NULL;
    return fact && fact->mode == MODE_CONSTANT && type_is(fact->type, CLASS_INTEGER) &&
           constant_int64(fact->constant, index);
}

// The statements from `first` on that run one after another.
static Span straight_run(const Body *body, const Ast *first) {
    AstList statements = body_statements(body_parent(body, first));
    Span run = {first->span.start, first->span.start};
    for (uint32_t i = 0; i < statements.count; i++) {
        const Ast *next = statements.items[i];
        if (next->span.start < run.start)
            continue;
        bool is_simple =
            next->kind == AST_ASSIGN || next->kind == AST_VAR_DECL || next->kind == AST_INC_DEC;
        if (is_simple || next->kind == AST_RETURN)
            run.end = next->span.end;
        if (!is_simple)
            break;
    }
    return run;
}

static void check_highest_first(const Indexing *at) {
    const Body *body = at->body;
    const Ast *first = statement_around(body, at->node);
    int64_t own = 0;
    if (!first || !constant_index(body, at->node, &own) || at->operand->kind != AST_NAME ||
        !is_always_evaluated(body, at->node, first))
        return;
    Span run = straight_run(body, first);
    int64_t highest = own;
    for (uint32_t i = 0; i < body->nodes.count; i++) {
        const Ast *node = body->nodes.items[i];
        int64_t index = 0;
        if (span_holds(run, node->span.start) && constant_index(body, node, &index) &&
            index > highest &&
            body_variable(body, node->apply.operand) == body_variable(body, at->operand) &&
            is_always_evaluated(body, node, body_parent(body, first)) &&
            path_is_steady(body, at->operand, (Span){run.start, node->span.end}))
            highest = index;
    }
    const char *access = arena_printf(body->arena, "%s[%" PRId64 "]", at->operand->name, highest);
    const char *title = arena_printf(body->arena, "Check %s first", access);
    const char *last = at->rewrites->count ? array_last(at->rewrites).title : "";
    if (highest == own || text_starts_with(text_of(last), title))
        return;
    TextEdits edits = {0};
    body_insert_before(body, &edits, first, arena_printf(body->arena, "_ = %s", access));
    offer(at, title, sooner, edits);
}

// Whether `test` compares the index with the operand's length, by `operation`.
static bool compares(const Indexing *at, const Ast *test, Operator operation) {
    const Body *body = at->body;
    return test && test->kind == AST_BINARY && test->op == operation &&
           has_same_text(body, test->pair.left, at->index) &&
           body_calls_builtin(body, test->pair.right, BUILTIN_LEN) &&
           has_same_text(body, test->pair.right->apply.arguments.items[0], at->operand);
}

static bool ends_in_jump(const Ast *block) {
    const Ast *last = block->list.count ? block->list.items[block->list.count - 1] : NULL;
    return last && (last->kind == AST_RETURN || last->kind == AST_BREAK ||
                    last->kind == AST_CONTINUE || last->kind == AST_GOTO);
}

// The test after which the access comes at once, so that a negative index that passes it panics.
static const Ast *guarding_test(const Indexing *at) {
    const Body *body = at->body;
    for (const Ast *node = at->node, *parent;
         (parent = body_parent(body, node)) && parent->kind < AST_BLOCK; node = parent)
        if (parent->kind == AST_BINARY && parent->op == OP_AND_AND && node == parent->pair.right)
            return compares(at, parent->pair.left, OP_LESS) &&
                           is_always_evaluated(body, at->node, node)
                       ? parent->pair.left
                       : NULL;
    const Ast *statement = statement_around(body, at->node);
    if (!statement || !is_always_evaluated(body, at->node, statement))
        return NULL;
    const Ast *block = body_parent(body, statement);
    AstList statements = body_statements(block);
    for (uint32_t i = 1; i < statements.count; i++) {
        const Ast *before = statements.items[i - 1];
        if (statements.items[i] == statement && before->kind == AST_IF && !before->if_.otherwise &&
            ends_in_jump(before->if_.then))
            return compares(at, before->if_.condition, OP_GREATER_EQUAL) ? before->if_.condition
                                                                         : NULL;
    }
    const Ast *owner = statements.items[0] == statement ? body_parent(body, block) : NULL;
    const Ast *test = NULL;
    if (owner && owner->kind == AST_FOR)
        test = owner->for_.condition;
    else if (owner && owner->kind == AST_IF && owner->if_.then == block)
        test = owner->if_.condition;
    return compares(at, test, OP_LESS) ? test : NULL;
}

static void compare_as_unsigned(const Indexing *at) {
    const Body *body = at->body;
    const Ast *test = at->obstacle == OBSTACLE_NEGATIVE ? guarding_test(at) : NULL;
    if (!test || !body_name_is_free(body, "uint"))
        return;
    TextEdits edits = {0};
    const Ast *sides[] = {test->pair.left, test->pair.right};
    for (size_t i = 0; i < COUNT_OF(sides); i++)
        body_replace(body, &edits, sides[i]->span,
                     arena_printf(body->arena, "uint(%s)", text_of_node(body, sides[i])));
    const char *index = text_of_node(body, at->index);
    offer(at, arena_printf(body->arena, "Compare %s as unsigned", index),
          arena_printf(body->arena, "a negative %s then counts as too large, and does not panic",
                       index),
          edits);
}

// Of a slice or string that a name or a chain of fields gives, in or under what is asked about.
static bool is_candidate(const Body *body, const Ast *node, Span span) {
    if (node->kind != AST_INDEX || !path_root(body, node->apply.operand))
        return false;
    TypeKind kind = type_underlying(fact_of(body->checked, node->apply.operand)->type)->kind;
    const Ast *loop = loop_around(body, node);
    const Ast *statement = statement_around(body, node);
    return (kind == TYPE_SLICE || kind == TYPE_STRING) &&
           ((statement && spans_touch(span, statement->span)) ||
            (loop && spans_touch(span, (Span){loop->span.start, loop_block(loop)->span.start})));
}

void rewrite_bounds(const Body *body, Span span, Rewrites *rewrites) {
    Map candidates = {.arena = body->arena}; // by where the compiler reports each
    const char *text = body->decl->file->text.data;
    for (uint32_t i = 0; i < body->nodes.count; i++)
        if (is_candidate(body, body->nodes.items[i], span))
            map_put(&candidates, text + body->decl->span.start + body->nodes.items[i]->anchor,
                    (void *)body->nodes.items[i]);
    if (!candidates.count || body_has(body, AST_GOTO))
        return;
    BoundsChecks found = bounds_checks_of(body->arena, body->decl, true);
    for (uint32_t i = 0; i < found.checks.count; i++) {
        const PlacedCheck *check = &found.checks.items[i];
        const Ast *node = check->remains ? map_get(&candidates, text + check->anchor) : NULL;
        if (!node)
            continue;
        Indexing at = {body,
                       node,
                       node->apply.operand,
                       node->apply.arguments.items[0],
                       loop_around(body, node),
                       check->reason.obstacle,
                       rewrites};
        check_before_loop(&at);
        check_highest_first(&at);
        compare_as_unsigned(&at);
        hoist_field(&at);
    }
}
