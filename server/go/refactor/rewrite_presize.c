// A local slice or map that starts empty, and is filled by a loop with a known bound, is made with
// room for all of it.
//
// Two things about a slice could tell: whether it is nil, and whether it has room to spare, through
// which later appends would share memory. Either the loop fills it exactly and an empty one stays
// nil, or nothing may look at more than its elements.
#include <string.h>

#include "base/map.h"
#include "go/refactor/loop.h"
#include "go/refactor/rewrite.h"
#include "go/syntax/positions.h"
#include "ide/words.h"

enum {
    SMALL_MAP = 8 // so many entries need no growth
};

// How many elements one pass through a statement adds.
typedef struct Count {
    uint32_t least;
    uint32_t most;
} Count;

typedef struct Filling {
    const Body *body;
    const Ast *loop;
    const Object *variable;
    bool is_map;
    Bound bound;
    Count count;   // of one iteration
    bool is_exact; // unless it fails, the loop adds just what the bound says
    // How it comes to be empty.
    const Ast *start; // the statement; NULL for a named result
    const Ast *value; // NULL if it is nil
    const Ast *type;
} Filling;

static bool has_kind(const Object *variable, TypeKind kind) {
    Type *core = variable ? type_core(variable->type) : NULL;
    return core && core->kind == kind;
}

// The variable that `s = append(s, x)` or `m[k] = v` adds to, or NULL.
static const Object *filled_by(const Body *body, const Ast *node) {
    if (node->kind != AST_ASSIGN || node->op != OP_ASSIGN || node->assign.left.count != 1)
        return NULL;
    const Ast *left = node->assign.left.items[0];
    const Ast *right = node->assign.right.items[0];
    if (left->kind == AST_INDEX) {
        // A value that is made from the old one says that keys repeat.
        const Object *map = body_variable(body, left->apply.operand);
        return has_kind(map, TYPE_MAP) && !body_accesses(body, map, right->span, ACCESS_READ)
                   ? map
                   : NULL;
    }
    const Object *slice = body_variable(body, left);
    bool appends = slice && body_calls_builtin(body, right, BUILTIN_APPEND) && !right->has_dots &&
                   body_variable(body, right->apply.arguments.items[0]) == slice;
    return appends ? slice : NULL;
}

static Count count_in(const Filling *filling, const Ast *statement);

static Count count_in_list(const Filling *filling, AstList statements) {
    Count sum = {0};
    for (uint32_t i = 0; i < statements.count; i++) {
        Count count = count_in(filling, statements.items[i]);
        sum = (Count){sum.least + count.least, sum.most + count.most};
    }
    return sum;
}

static Count either(Count one, Count other) {
    return (Count){one.least < other.least ? one.least : other.least,
                   one.most > other.most ? one.most : other.most};
}

// A `break` may leave a clause at any point, so none is sure to add anything.
static Count count_in_cases(const Filling *filling, AstList cases) {
    Count count = {0};
    for (uint32_t i = 0; i < cases.count; i++)
        count = either(count, count_in_list(filling, cases.items[i]->case_.body));
    return count;
}

static Count count_in(const Filling *filling, const Ast *statement) {
    if (!statement)
        return (Count){0};
    if (statement->kind == AST_BLOCK)
        return count_in_list(filling, statement->list);
    if (statement->kind == AST_IF)
        return either(count_in(filling, statement->if_.then),
                      count_in(filling, statement->if_.otherwise));
    if (statement->kind == AST_SWITCH || statement->kind == AST_TYPE_SWITCH)
        return count_in_cases(filling, statement->switch_.cases);
    if (filled_by(filling->body, statement) != filling->variable)
        return (Count){0};
    uint32_t added =
        filling->is_map ? 1 : statement->assign.right.items[0]->apply.arguments.count - 1;
    return (Count){added, added};
}

// Whether a pointer to the element, or to a part of it, may be made.
static bool may_point_into(const Body *body, const Ast *element) {
    const Ast *parent = body_parent(body, element);
    if (parent->kind == AST_SELECTOR &&
        fact_of(body->checked, parent)->selection->kind != SELECTION_FIELD)
        return true;
    if (parent->kind == AST_SELECTOR || parent->kind == AST_PAREN ||
        (parent->kind == AST_INDEX && parent->apply.operand == element))
        return may_point_into(body, parent);
    return parent->kind == AST_SLICE || (parent->kind == AST_UNARY && parent->op == OP_AND);
}

// The statement in which this use adds to the variable, or NULL.
static const Ast *addition_at(const Filling *filling, const Ast *use) {
    const Ast *parent = body_parent(filling->body, use);
    bool is_base = parent->kind == AST_INDEX
                       ? parent->apply.operand == use
                       : parent->kind == AST_CALL && parent->apply.arguments.count > 0 &&
                             parent->apply.arguments.items[0] == use;
    const Ast *statement = is_base ? body_parent(filling->body, parent) : parent;
    return filled_by(filling->body, statement) == filling->variable ? statement : NULL;
}

static bool is_call_of(const Body *body, const Ast *call, const char *const *names) {
    const Ast *callee = call->kind == AST_CALL ? call->apply.operand : NULL;
    const Object *object = callee && callee->kind == AST_SELECTOR
                               ? fact_of(body->checked, callee->pair.right)->object
                               : NULL;
    if (!object || !object->package || !object->package->is_standard ||
        fact_of(body->checked, callee)->selection)
        return false;
    const char *name = arena_printf(body->arena, "%s.%s", object->package->path, object->name);
    while (*names && strcmp(*names, name) != 0)
        names++;
    return *names != NULL;
}

static bool sees_only_elements(const Filling *filling, const Ast *use) {
    static const char *const readers[] = {"bytes.Join",
                                          "slices.Contains",
                                          "slices.Reverse",
                                          "slices.Sort",
                                          "slices.SortFunc",
                                          "sort.Float64s",
                                          "slices.SortStableFunc",
                                          "sort.Ints",
                                          "sort.Strings",
                                          "strings.Join",
                                          NULL};
    const Body *body = filling->body;
    const Ast *parent = body_parent(body, use);
    if (parent->kind == AST_INDEX)
        return !may_point_into(body, parent);
    if (body_calls_builtin(body, parent, BUILTIN_APPEND))
        return parent->has_dots && parent->apply.arguments.items[0] != use;
    bool makes_string = parent->kind == AST_CALL &&
                        fact_of(body->checked, parent->apply.operand)->mode == MODE_TYPE &&
                        type_is(fact_of(body->checked, parent)->type, CLASS_STRING);
    return makes_string || (parent->kind == AST_RANGE && parent->range.operand == use) ||
           body_calls_builtin(body, parent, BUILTIN_LEN) ||
           body_calls_builtin(body, parent, BUILTIN_COPY) || is_call_of(body, parent, readers);
}

static bool suits_loop(const Filling *filling, const Ast *use) {
    const Body *body = filling->body;
    const Ast *addition = addition_at(filling, use);
    if (addition)
        return loop_around(body, addition) == filling->loop;
    return filling->is_map ? body_access(body, use) == ACCESS_READ
                           : sees_only_elements(filling, use);
}

typedef struct Uses {
    const Ast *last_before; // the loop; NULL if there is none
    bool suit_loop;
    bool are_private; // after the loop, none sees more than the elements
} Uses;

static Uses survey_uses(const Filling *filling) {
    const Body *body = filling->body;
    Uses uses = {.suit_loop = true, .are_private = !body_is_result(body, filling->variable)};
    for (uint32_t i = 0; i < body->nodes.count; i++) {
        const Ast *use = body->nodes.items[i];
        if (body_variable(body, use) != filling->variable)
            continue;
        if (use->span.start < filling->loop->span.start)
            uses.last_before = use;
        else if (use->span.start < filling->loop->span.end)
            uses.suit_loop &= suits_loop(filling, use);
        else if (!addition_at(filling, use))
            uses.are_private &= sees_only_elements(filling, use);
        uses.suit_loop &= body_access(body, use) != ACCESS_SHARE &&
                          !body_calls_builtin(body, body_parent(body, use), BUILTIN_CAP);
    }
    return uses;
}

// The T of `T{}`, `make(T)` or `make(T, 0)`; else NULL.
static const Ast *type_of_empty(const Filling *filling, const Ast *value) {
    if (value->kind == AST_COMPOSITE)
        return value->composite.elements.count == 0 ? value->composite.type : NULL;
    if (!body_calls_builtin(filling->body, value, BUILTIN_MAKE))
        return NULL;
    AstList arguments = value->apply.arguments;
    bool is_empty = arguments.count == 1 ||
                    (arguments.count == 2 &&
                     text_is(go_decl_text(filling->body->decl, arguments.items[1]->span), "0"));
    return is_empty ? arguments.items[0] : NULL;
}

static const Ast *type_of_result(const Filling *filling) {
    AstList fields = filling->body->function->func_decl.type->func_type.results;
    for (uint32_t i = 0; i < fields.count; i++)
        if (span_holds(fields.items[i]->span, filling->variable->place.offset))
            return fields.items[i]->field.type;
    return NULL;
}

static void find_start(Filling *filling, const Ast *name) {
    const Body *body = filling->body;
    const Ast *parent = name ? body_parent(body, name) : NULL;
    if (!parent) {
        filling->type = type_of_result(filling);
    } else if (parent->kind == AST_VALUE_SPEC && fact_of(body->checked, name)->is_definition) {
        AstList values = parent->value_spec.values;
        filling->start = body_parent(body, parent);
        filling->value = values.count == 1 ? values.items[0] : NULL;
        filling->type = values.count == 0 ? parent->value_spec.type : NULL;
    } else if (parent->kind == AST_ASSIGN && parent->assign.left.count == 1 &&
               parent->assign.left.items[0] == name) {
        filling->start = parent;
        filling->value = parent->assign.right.items[0];
    }
    if (filling->value)
        filling->type = type_of_empty(filling, filling->value);
}

static Span span_before_loop(const Filling *filling) {
    return (Span){filling->start ? filling->start->span.end : 0, filling->loop->span.start};
}

// Whether the start runs before each run of the loop, and its type means the same there.
static bool start_reaches_loop(const Filling *filling) {
    const Body *body = filling->body;
    const Ast *block =
        filling->start ? body_parent(body, filling->start) : body->function->func_decl.body;
    const Ast *outer = loop_around(body, filling->loop);
    if (body_statements(block).count == 0 || !span_holds(block->span, filling->loop->span.start) ||
        (outer && !span_holds(outer->span, block->span.start)))
        return false;
    Text type = go_decl_text(body->decl, filling->type->span);
    for (uint32_t i = 0; i < body->nodes.count; i++) {
        const Ast *node = body->nodes.items[i];
        if (node->kind == AST_NAME && span_holds(span_before_loop(filling), node->span.start) &&
            fact_of(body->checked, node)->is_definition && words_mention(type, node->name))
            return false;
    }
    return !words_mention(type, filling->variable->name);
}

// Whether the bound can be read at the start: only plain declarations stand between.
static bool is_bound_known_early(const Filling *filling) {
    const Body *body = filling->body;
    Span between = {filling->start->span.end, loop_statement(body, filling->loop)->span.start};
    for (uint32_t i = 0; i < body->nodes.count; i++) {
        const Ast *node = body->nodes.items[i];
        if (!span_holds(between, node->span.start))
            continue;
        bool is_statement = body_parent(body, node) == body_parent(body, filling->start);
        bool declares =
            node->kind == AST_VAR_DECL || (node->kind == AST_ASSIGN && node->op == OP_DEFINE);
        if ((is_statement && !declares) ||
            (node->kind == AST_CALL && !body_calls_builtin(body, node, BUILTIN_MAKE)) ||
            (node->kind == AST_UNARY && node->op == OP_RECEIVE) ||
            (node->kind == AST_NAME && words_mention(text_of(filling->bound.text), node->name)))
            return false;
    }
    return true;
}

static const char *size_text(const Filling *filling) {
    uint32_t each = filling->count.most;
    return each == 1 ? filling->bound.text
                     : arena_printf(filling->body->arena, "%u*%s", each, filling->bound.text);
}

static const char *make_text(const Filling *filling) {
    Text type = go_decl_text(filling->body->decl, filling->type->span);
    return arena_printf(filling->body->arena, "make(%.*s, %s%s)", TEXT_FORMAT(type),
                        filling->is_map ? "" : "0, ", size_text(filling));
}

// Whether the start is `x := value`, or a `var` that says no more than that.
static bool is_lone_declaration(const Filling *filling) {
    const Ast *start = filling->start;
    if (start->kind == AST_ASSIGN)
        return start->op == OP_DEFINE;
    const Ast *spec = start->list.items[0];
    return spec->span.end == start->span.end && spec->value_spec.names.count == 1 &&
           !(spec->value_spec.type && filling->value);
}

static bool has_comment_beside(const Body *body, const Ast *statement) {
    GoFile *file = body->decl->file;
    uint32_t line = go_file_line(file, body->decl->span.start + statement->span.start);
    const Lines *lines = go_file_lines(file);
    return text_starts_with(text_trim(lines_text(lines, line - 1)), "//") ||
           text_find(lines_text(lines, line), text_of("//"));
}

// Gives the start itself the size, where it stands or just before the loop.
static bool rewrite_start(const Filling *filling, TextEdits *edits) {
    const Body *body = filling->body;
    const Ast *statement = loop_statement(body, filling->loop);
    const Ast *start = filling->start;
    if (!start || body_parent(body, start) != body_parent(body, statement) ||
        body_has_comment(body, start->span))
        return false;
    const char *declaration =
        arena_printf(body->arena, "%s := %s", filling->variable->name, make_text(filling));
    bool is_early = is_bound_known_early(filling);
    if (is_early && filling->value) {
        body_replace(body, edits, filling->value->span, make_text(filling));
    } else if (is_early && is_lone_declaration(filling)) {
        body_replace(body, edits, start->span, declaration);
    } else if (is_lone_declaration(filling) && !has_comment_beside(body, start)) {
        body_remove(body, edits, start);
        body_insert_before(body, edits, statement, declaration);
    }
    return edits->count > 0;
}

// Leaves the start alone, so that a slice that gets no element stays as it was.
static void add_assignment(const Filling *filling, TextEdits *edits) {
    const Body *body = filling->body;
    const Ast *statement = loop_statement(body, filling->loop);
    const char *text =
        arena_printf(body->arena, "%s = %s", filling->variable->name, make_text(filling));
    if (!filling->bound.is_constant) {
        const char *next = body_line_break(body, statement->span.start);
        text = arena_printf(body->arena, "if %s > 0 {%s\t%s%s}", filling->bound.text, next, text,
                            next);
    }
    body_insert_before(body, edits, statement, text);
}

static bool is_worthwhile(const Filling *filling, unsigned exits) {
    const Bound *bound = &filling->bound;
    if (filling->count.most == 0 || bound->root == filling->variable)
        return false;
    if (bound->is_constant) {
        return filling->is_exact && bound->constant < INT32_MAX &&
               bound->constant * filling->count.most > (filling->is_map ? SMALL_MAP : 1);
    }
    // A count may come from input that the loop would soon reject, and be far too large to reserve.
    return bound->is_length || (filling->is_exact && !exits && filling->count.most == 1);
}

// Distinct keys are known only where they are the loop's own.
static bool has_distinct_keys(const Filling *filling, const Ast *addition) {
    const Ast *loop = filling->loop;
    AstList own = loop->kind == AST_FOR ? loop->for_.init->assign.left : loop->range.variables;
    const Object *key =
        body_variable(filling->body, addition->assign.left.items[0]->apply.arguments.items[0]);
    return key && own.count > 0 && body_variable(filling->body, own.items[0]) == key &&
           !body_accesses(filling->body, key, loop_block(loop)->span, ACCESS_WRITE);
}

static Rewrite describe(const Filling *filling, const Ast *addition, TextEdits edits) {
    const Body *body = filling->body;
    bool is_full = filling->is_exact && (!filling->is_map || has_distinct_keys(filling, addition));
    bool may_add_nothing =
        filling->count.least == 0 || (loop_exits(body, filling->loop) & ~EXIT_FAILS) != 0;
    return (Rewrite){
        .title = arena_printf(body->arena, "Presize %s for %s%s %s", filling->variable->name,
                              is_full ? "" : "up to ", size_text(filling),
                              filling->is_map ? "entries" : "elements"),
        .kind = ACTION_REWRITE,
        .edits = edits,
        .goal = GOAL_PRESIZE,
        .decl = body->decl,
        .offset = body->decl->span.start + addition->span.start,
        .promise = is_full || may_add_nothing
                       ? "allocates once instead of growing"
                       : "allocates once instead of growing, even room that is never used",
        .risk = may_add_nothing ? "allocates it all even where the loop adds nothing" : NULL,
    };
}

static void consider(Filling *filling, const Ast *addition, Span span, Rewrites *rewrites) {
    const Body *body = filling->body;
    Uses uses = survey_uses(filling);
    find_start(filling, uses.last_before);
    bool is_asked = spans_touch(span, filling->loop->span) ||
                    (filling->start && spans_touch(span, filling->start->span));
    if (!is_asked || !uses.suit_loop || !filling->type || !start_reaches_loop(filling) ||
        !loop_bound(body, filling->loop, &filling->bound))
        return;
    unsigned exits = loop_exits(body, filling->loop);
    filling->count = count_in(filling, loop_block(filling->loop));
    filling->is_exact = filling->count.least == filling->count.most &&
                        !filling->bound.is_upper_bound && (exits & ~EXIT_FAILS) == 0;
    // A recovered panic returns the named results as they are.
    bool is_seen_early = body_is_result(body, filling->variable) && body_has(body, AST_DEFER);
    if (!is_worthwhile(filling, exits) ||
        (filling->is_map ? !filling->is_exact || !filling->value
                         : is_seen_early || !(filling->is_exact || uses.are_private)))
        return;
    bool may_be_negative = !filling->bound.is_length && !filling->bound.is_constant;
    bool must_stay_nil = !filling->value && !uses.are_private && !filling->bound.is_constant;
    TextEdits edits = {0};
    if (filling->is_map)
        rewrite_start(filling, &edits); // the runtime takes a negative size for none
    else if (may_be_negative || must_stay_nil || !rewrite_start(filling, &edits))
        add_assignment(filling, &edits);
    if (edits.count > 0)
        arena_push(body->arena, rewrites, describe(filling, addition, edits));
}

void rewrite_presizing(const Body *body, Span span, Rewrites *rewrites) {
    Map seen = {.arena = body->arena}; // for each variable, the last loop that was considered
    for (uint32_t i = 0; i < body->nodes.count; i++) {
        const Ast *node = body->nodes.items[i];
        const Object *variable = filled_by(body, node);
        const Ast *loop = variable ? loop_around(body, node) : NULL;
        if (!loop || map_get(&seen, variable) == loop || span.start > loop->span.end)
            continue;
        if (body_has(body, AST_GOTO) || !body_name_is_free(body, "make"))
            return;
        map_put(&seen, variable, (void *)loop);
        Filling filling = {body, loop, variable, .is_map = has_kind(variable, TYPE_MAP)};
        consider(&filling, node, span, rewrites);
    }
}
