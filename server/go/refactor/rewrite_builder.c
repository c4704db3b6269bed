// A local string that a loop extends with `+=` is built in a strings.Builder.
//
// A variable that is only extended and read becomes the builder itself. Any other keeps its type,
// and a builder stands in for it during one loop that does nothing else with it.
#include <string.h>

#include "base/map.h"
#include "go/refactor/imports.h"
#include "go/refactor/loop.h"
#include "go/refactor/rewrite.h"
#include "ide/words.h"

typedef struct Building {
    const Body *body;
    const Object *variable;
    const char *builder; // its name
    const char *type;    // "strings.Builder", as this file spells it
    TextEdits edits;
} Building;

static bool is_sum(const Body *body, const Ast *node) {
    return node->kind == AST_BINARY && node->op == OP_ADD &&
           fact_of(body->checked, node)->mode != MODE_CONSTANT;
}

static const Ast *first_term(const Body *body, const Ast *node) {
    return is_sum(body, node) ? first_term(body, node->pair.left) : node;
}

// The variable that `s += t` or `s = s + t` extends, or NULL.
static const Object *extended_by(const Body *body, const Ast *node) {
    if (node->kind != AST_ASSIGN || node->assign.left.count != 1)
        return NULL;
    const Object *variable = body_variable(body, node->assign.left.items[0]);
    const Ast *right = node->assign.right.items[0];
    bool extends = node->op == OP_ADD || (node->op == OP_ASSIGN && is_sum(body, right) &&
                                          body_variable(body, first_term(body, right)) == variable);
    return variable && extends && variable->type->kind == TYPE_STRING ? variable : NULL;
}

static void gather_terms(const Body *body, const Ast *node, Nodes *terms) {
    if (is_sum(body, node)) {
        gather_terms(body, node->pair.left, terms);
        node = node->pair.right;
    }
    arena_push(body->arena, terms, node);
}

// What an extension adds, in order.
static Nodes terms_of(const Body *body, const Ast *extension) {
    Nodes terms = {0};
    gather_terms(body, extension->assign.right.items[0], &terms);
    uint32_t own = extension->op == OP_ASSIGN;
    return (Nodes){terms.items + own, terms.count - own, 0};
}

static bool is_steady(const Body *body, const Ast *term) {
    const Object *variable = body_variable(body, term);
    return fact_of(body->checked, term)->mode == MODE_CONSTANT ||
           (variable && !body_accesses(body, variable, body->function->span, ACCESS_SHARE));
}

// Terms are written one by one, which saves their sum, unless a call in one could change another.
static bool can_split(const Building *building, const Ast *extension, Nodes terms) {
    const Body *body = building->body;
    Span all = {terms.items[0]->span.start, extension->span.end};
    uint32_t unsteady = 0;
    for (uint32_t i = 0; i < terms.count; i++)
        unsteady += !is_steady(body, terms.items[i]);
    bool acts = false;
    for (uint32_t i = 0; i < body->nodes.count; i++) {
        const Ast *node = body->nodes.items[i];
        acts |= span_holds(all, node->span.start) &&
                (node->kind == AST_CALL || (node->kind == AST_UNARY && node->op == OP_RECEIVE));
    }
    return (unsteady <= 1 || !acts) && body_statements(body_parent(body, extension)).count > 0 &&
           !body_accesses(body, building->variable, all, ACCESS_READ);
}

// The method that writes a term. For string(x) it may take x itself, and then `*term` becomes x.
static const char *method_for(const Body *body, const Ast **term) {
    const Ast *call = *term;
    if (call->kind != AST_CALL || fact_of(body->checked, call->apply.operand)->mode != MODE_TYPE)
        return "WriteString";
    const Ast *operand = call->apply.arguments.items[0];
    Type *type = fact_of(body->checked, operand)->type;
    bool is_bytes = type->kind == TYPE_SLICE && type->element->kind == TYPE_UINT8;
    if (!is_bytes && type->kind != TYPE_INT32)
        return "WriteString";
    *term = operand;
    return is_bytes ? "Write" : "WriteRune";
}

static void replace(Building *building, uint32_t start, uint32_t end, const char *text) {
    body_replace(building->body, &building->edits, (Span){start, end}, text);
}

// Replaces only what stands between the terms, which may hold edits of their own.
static bool rewrite_extension(Building *building, const Ast *extension) {
    const Body *body = building->body;
    Nodes terms = terms_of(body, extension);
    bool is_split = terms.count == 1 || can_split(building, extension, terms);
    const char *closing = "";
    uint32_t done = extension->span.start;
    for (uint32_t i = 0; i < (is_split ? terms.count : 1); i++) {
        const Ast *term = terms.items[i];
        const char *method = is_split ? method_for(body, &term) : "WriteString";
        replace(building, done, term->span.start,
                arena_printf(body->arena, "%s%s.%s(", closing, building->builder, method));
        closing = arena_printf(body->arena, ")%s", body_line_break(body, extension->span.start));
        done = is_split ? term->span.end : extension->span.end;
    }
    replace(building, done, extension->span.end, ")");
    return !body_has_comment(body, extension->span);
}

// The extension in which this use is the variable being extended, or NULL.
static const Ast *extension_at(const Building *building, const Ast *use) {
    const Body *body = building->body;
    const Ast *statement = body_enclosing(body, use, AST_ASSIGN);
    return statement && extended_by(body, statement) == building->variable &&
                   use->span.start < terms_of(body, statement).items[0]->span.start
               ? statement
               : NULL;
}

static bool is_empty(const Body *body, const Ast *value) {
    return text_is(go_decl_text(body->decl, value->span), "\"\"");
}

// `s := value`, or a `var` of s alone.
static bool rewrite_declaration(Building *building, const Ast *name) {
    const Body *body = building->body;
    const Ast *parent = body_parent(body, name);
    bool is_var = parent->kind == AST_VALUE_SPEC;
    const Ast *statement = is_var ? body_parent(body, parent) : parent;
    if ((!is_var && parent->kind != AST_ASSIGN) || statement->span.end != parent->span.end ||
        (is_var ? parent->value_spec.names : parent->assign.left).count != 1 ||
        body_statements(body_parent(body, statement)).count == 0)
        return false;
    AstList values = is_var ? parent->value_spec.values : parent->assign.right;
    const char *declaration = arena_printf(body->arena, "var %s %s", name->name, building->type);
    if (values.count == 0 || is_empty(body, values.items[0])) {
        replace(building, statement->span.start, statement->span.end, declaration);
    } else {
        Span value = values.items[0]->span;
        replace(building, statement->span.start, value.start,
                arena_printf(body->arena, "%s%s%s.WriteString(", declaration,
                             body_line_break(body, statement->span.start), name->name));
        replace(building, value.end, value.end, ")");
        if (words_mention(go_decl_text(body->decl, value), name->name))
            return false;
    }
    return !body_has_comment(body, statement->span);
}

static bool rewrite_reset(Building *building, const Ast *statement) {
    const Body *body = building->body;
    if (statement->kind != AST_ASSIGN || statement->op != OP_ASSIGN ||
        statement->assign.left.count != 1 || !is_empty(body, statement->assign.right.items[0]))
        return false;
    replace(building, statement->span.start, statement->span.end,
            arena_printf(body->arena, "%s.Reset()", building->builder));
    return !body_has_comment(body, statement->span);
}

// A builder never changes what its String has returned.
static bool rewrite_use(Building *building, const Ast *use) {
    const Body *body = building->body;
    const Ast *extension = extension_at(building, use);
    if (extension)
        return use != extension->assign.left.items[0] || rewrite_extension(building, extension);
    if (fact_of(body->checked, use)->is_definition)
        return rewrite_declaration(building, use);
    if (body_access(body, use) != ACCESS_READ)
        return rewrite_reset(building, body_parent(body, use));
    bool is_measured = body_calls_builtin(body, body_parent(body, use), BUILTIN_LEN);
    Span read = is_measured ? body_parent(body, use)->span : use->span;
    replace(building, read.start, read.end,
            arena_printf(body->arena, "%s.%s()", use->name, is_measured ? "Len" : "String"));
    return true;
}

static bool replace_variable(Building *building) {
    const Body *body = building->body;
    building->builder = building->variable->name;
    if (building->variable->place.offset < body->decl->body_start)
        return false;
    bool is_declared = false;
    for (uint32_t i = 0; i < body->nodes.count; i++) {
        const Ast *use = body->nodes.items[i];
        if (body_variable(body, use) != building->variable)
            continue;
        is_declared |= fact_of(body->checked, use)->is_definition;
        if (!rewrite_use(building, use))
            return false;
    }
    return is_declared;
}

static const char *unused_name(const Body *body) {
    const char *name = "sb";
    for (int number = 2; words_mention(go_decl_text(body->decl, body->function->span), name);
         number++)
        name = arena_printf(body->arena, "sb%d", number);
    return name;
}

// Whether the variable could be seen before it is given what the builder holds.
static bool is_seen_early(const Building *building, const Ast *loop) {
    const Body *body = building->body;
    unsigned exits = loop_exits(body, loop);
    bool is_in_signature = body_is_result(body, building->variable) ||
                           body_enclosing(body, loop, AST_FUNC_LITERAL) != NULL;
    return (exits & EXIT_JUMPS) ||
           (is_in_signature && ((exits & EXIT_RETURNS_BARE) || body_has(body, AST_DEFER)));
}

static bool stand_in(Building *building, const Ast *loop) {
    const Body *body = building->body;
    const Ast *statement = loop_statement(body, loop);
    const char *name = building->variable->name;
    const char *next = body_line_break(body, statement->span.start);
    building->builder = unused_name(body);
    building->edits = (TextEdits){0};
    for (uint32_t i = 0; i < body->nodes.count; i++) {
        const Ast *use = body->nodes.items[i];
        if (span_holds(loop->span, use->span.start) &&
            body_variable(body, use) == building->variable &&
            !(extension_at(building, use) && rewrite_use(building, use)))
            return false;
    }
    body_insert_before(body, &building->edits, statement,
                       arena_printf(body->arena, "var %s %s%s%s.WriteString(%s)", building->builder,
                                    building->type, next, building->builder, name));
    replace(building, loop->span.end, loop->span.end,
            arena_printf(body->arena, "%s%s = %s.String()", next, name, building->builder));
    return !is_seen_early(building, loop) && !body_has(body, AST_GOTO);
}

static bool imports(Package *package, const Package *sought, Map *seen) {
    if (package == sought || map_get(seen, package))
        return package == sought;
    map_put(seen, package, package);
    for (uint32_t i = 0; i < package->files.count; i++) {
        const GoFile *file = package->files.items[i];
        for (uint32_t j = 0; j < file->imports.count; j++)
            if (imports(package_import(package, file->imports.items[j].path), sought, seen))
                return true;
    }
    return false;
}

static const GoImport *import_of_strings(const GoFile *file) {
    for (uint32_t i = 0; i < file->imports.count; i++)
        if (file->imports.items[i].path == name_of("strings"))
            return &file->imports.items[i];
    return NULL;
}

// The name under which the function can use package strings, or NULL.
static const char *name_of_strings(const Body *body) {
    GoFile *file = body->decl->file;
    Package *package = file->package;
    const GoImport *import = import_of_strings(file);
    const char *name = import && import->alias ? import->alias : "strings";
    Objects others = import ? (Objects){0} : file_import_objects(body->arena, file);
    for (uint32_t i = 0; i < others.count; i++)
        if (others.items[i] && others.items[i]->name == name_of(name))
            return NULL;
    if (!import && package->is_standard &&
        imports(package_import(package, name_of(name)), package, &(Map){.arena = body->arena}))
        return NULL;
    return strcmp(name, ".") != 0 && strcmp(name, "_") != 0 && body_name_is_free(body, name) ? name
                                                                                             : NULL;
}

// The outermost loop around an extension that the variable outlives, or NULL.
static const Ast *loop_that_extends(const Body *body, const Ast *extension,
                                    const Object *variable) {
    const Ast *found = NULL;
    for (const Ast *loop = loop_around(body, extension);
         loop && !span_holds(loop->span, variable->place.offset); loop = loop_around(body, loop))
        found = loop;
    return found;
}

static void consider(Building *building, const Ast *extension, const Ast *loop,
                     Rewrites *rewrites) {
    const Body *body = building->body;
    const char *package = name_of_strings(body);
    if (!package || body_accesses(body, building->variable, body->function->span, ACCESS_SHARE))
        return;
    building->type = arena_printf(body->arena, "%s.Builder", package);
    if (!replace_variable(building) && !stand_in(building, loop))
        return;
    if (!import_of_strings(body->decl->file))
        arena_push(body->arena, &building->edits,
                   go_import_edit(body->arena, body->decl->file, name_of("strings")));
    Rewrite rewrite = {
        .title =
            arena_printf(body->arena, "Build %s in a strings.Builder", building->variable->name),
        .kind = ACTION_REWRITE,
        .edits = building->edits,
        .goal = GOAL_BUILDER,
        .decl = body->decl,
        .offset = body->decl->span.start + extension->span.start,
        .promise = "grows one buffer instead of copying the string at each step",
    };
    arena_push(body->arena, rewrites, rewrite);
}

void rewrite_concatenations(const Body *body, Span span, Rewrites *rewrites) {
    Map seen = {.arena = body->arena};
    for (uint32_t i = 0; i < body->nodes.count; i++) {
        const Ast *node = body->nodes.items[i];
        const Object *variable = extended_by(body, node);
        const Ast *loop = variable ? loop_that_extends(body, node, variable) : NULL;
        if (loop && spans_touch(span, loop->span) && !map_get(&seen, variable)) {
            map_put(&seen, variable, (void *)node);
            consider(&(Building){.body = body, .variable = variable}, node, loop, rewrites);
        }
    }
}
