// A branch of an `if`, or all that follows an early return, moves to a function of its own.
//
// The variables that it uses are passed by value, so none of them may be shared with code that
// stays behind. A part either leaves the function, and the call is returned, or has no return, and
// the variables that it changes are handed back.
#include <ctype.h>
#include <string.h>

#include "go/refactor/part.h"
#include "go/syntax/positions.h"
#include "go/syntax/token.h"
#include "ide/words.h"

bool objects_hold(Objects objects, const Object *object) {
    for (uint32_t i = 0; i < objects.count; i++)
        if (objects.items[i] == object)
            return true;
    return false;
}

static const Type *signature_of(const Body *body) {
    return object_type(body->checked->function);
}

static bool may_run_again(const Part *part) {
    const Body *body = part->body;
    return body_enclosing(body, part->block, AST_FOR) ||
           body_enclosing(body, part->block, AST_RANGE) ||
           body_contains(body, body->function->span, AST_GOTO);
}

// Whether code that can run before the part has that access to the variable.
static bool is_accessed_before(const Part *part, const Object *variable, Access access) {
    const Body *body = part->body;
    Span after = {part->span.end, body->function->span.end};
    return body_accesses(body, variable, (Span){0, part->span.start}, access) ||
           (may_run_again(part) && body_accesses(body, variable, after, access));
}

// The new function has the same results, which start at zero.
static bool can_take_results(const Part *part) {
    Objects results = signature_of(part->body)->func.results;
    bool is_needed = false;
    for (uint32_t i = 0; i < part->body->nodes.count; i++) {
        const Ast *node = part->body->nodes.items[i];
        is_needed |= span_holds(part->span, node->span.start) &&
                     ((node->kind == AST_RETURN && node->list.count == 0) ||
                      objects_hold(results, body_variable(part->body, node)));
    }
    for (uint32_t i = 0; i < results.count; i++)
        if (is_accessed_before(part, results.items[i], is_needed ? ACCESS_WRITE : ACCESS_SHARE))
            return false;
    return true;
}

static bool give(Part *part, Object *variable) {
    const Body *body = part->body;
    if (part->returns) {
        if (!objects_hold(signature_of(body)->func.results, variable))
            arena_push(body->arena, &part->given, variable);
        return !is_accessed_before(part, variable, ACCESS_SHARE);
    }
    arena_push(body->arena, &part->given, variable);
    if (body_accesses(body, variable, part->span, ACCESS_WRITE))
        arena_push(body->arena, &part->changed, variable);
    return !body_accesses(body, variable, body->function->span, ACCESS_SHARE);
}

static int compare_places(const void *left, const void *right) {
    return (int)(*(Object *const *)left)->place.offset -
           (int)(*(Object *const *)right)->place.offset;
}

static bool gather_variables(Part *part) {
    const Body *body = part->body;
    for (uint32_t i = 0; i < body->nodes.count; i++) {
        const Ast *node = body->nodes.items[i];
        Object *object = node->kind == AST_NAME ? fact_of(body->checked, node)->object : NULL;
        if (!span_holds(part->span, node->span.start) || !object || object->is_global ||
            object->is_field || object->place.decl != body->decl || ast_is_blank(node) ||
            span_holds(part->span, object->place.offset) || objects_hold(part->given, object))
            continue;
        // A local constant, type or label cannot be passed.
        if (object->kind != OBJECT_VAR || !give(part, object))
            return false;
    }
    array_sort(&part->given, compare_places);
    part->uses_receiver = objects_hold(part->given, signature_of(body)->func.receiver);
    return true;
}

static bool holds_name(Objects objects, Name name) {
    for (uint32_t i = 0; i < objects.count; i++)
        if (objects.items[i]->name == name)
            return true;
    return false;
}

// In the new function, a `:=` that hid a variable would assign to the parameter instead.
static bool hides_variable(const Part *part) {
    const Body *body = part->body;
    for (uint32_t i = 0; i < part->statements.count; i++) {
        const Ast *statement = part->statements.items[i];
        for (uint32_t j = 0; statement->kind == AST_ASSIGN && j < statement->assign.left.count;
             j++) {
            const Ast *name = statement->assign.left.items[j];
            if (body_variable(body, name) && fact_of(body->checked, name)->is_definition &&
                (holds_name(part->given, name->name) ||
                 holds_name(signature_of(body)->func.results, name->name)))
                return true;
        }
    }
    return false;
}

// These answer by the depth of the stack.
static bool minds_its_frame(Text text) {
    static const char *const words[] = {"recover", "Caller", "Callers",     "Helper",
                                        "Output",  "Stack",  "GetCallerPC", "GetCallerSP"};
    for (size_t i = 0; i < COUNT_OF(words); i++)
        if (words_mention(text, words[i]))
            return true;
    return false;
}

static bool can_move(Part *part) {
    const Body *body = part->body;
    const Ast *last = part->statements.items[part->statements.count - 1];
    bool is_tail = part->block == body->function->func_decl.body;
    bool has_return = body_contains(body, part->span, AST_RETURN);
    part->returns = is_tail || last->kind == AST_RETURN ||
                    (has_return && body_calls_builtin(body, last, BUILTIN_PANIC));
    if (!part->returns && (has_return || body_contains(body, part->span, AST_DEFER)))
        return false;
    return !minds_its_frame(go_decl_text(body->decl, part->span)) && gather_variables(part) &&
           !hides_variable(part) && (!part->returns || can_take_results(part));
}

static bool is_taken(Package *package, const char *name) {
    package_load_tests(package);
    const GoFiles lists[] = {package->files, package->test_files};
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        for (uint32_t j = 0; j < lists[i].count; j++)
            if (words_mention(lists[i].items[j]->text, name))
                return true;
    }
    return false;
}

// An unexported name that the package does not use: "growSlow".
static const char *new_name(const Body *body) {
    char *base = arena_printf(body->arena, "%sSlow", body->decl->names.items[0].name);
    for (size_t i = 0;
         isupper((unsigned char)base[i]) && (i == 0 || !islower((unsigned char)base[i + 1])); i++)
        base[i] = (char)tolower((unsigned char)base[i]);
    if (name_is_exported(name_of(base)))
        base = arena_printf(body->arena, "slow%s", body->decl->names.items[0].name);
    const char *name = base;
    for (int number = 2; is_taken(body->decl->file->package, name); number++)
        name = arena_printf(body->arena, "%s%d", base, number);
    return name;
}

typedef enum Listing {
    LIST_NAMES = 1 << 0,
    LIST_TYPES = 1 << 1
} Listing;

static void add_list(Buffer *out, const Body *body, Objects variables, const Object *skipped,
                     unsigned listing) {
    const char *separator = "";
    for (uint32_t i = 0; i < variables.count; i++) {
        const Object *variable = variables.items[i];
        if (variable == skipped)
            continue;
        buffer_add(out, separator);
        buffer_add(out, listing & LIST_NAMES ? variable->name : "");
        buffer_add(out, listing == (LIST_NAMES | LIST_TYPES) ? " " : "");
        if (listing & LIST_TYPES)
            type_print(out, variable->type, body->decl->file->package);
        separator = ", ";
    }
}

static const char *call_text(const Part *part, const char *name, const char *line_break) {
    const Body *body = part->body;
    const Type *signature = signature_of(body);
    Buffer call = {0};
    if (part->returns && signature->func.results.count > 0) {
        buffer_add(&call, "return ");
    } else if (part->changed.count > 0) {
        add_list(&call, body, part->changed, NULL, LIST_NAMES);
        buffer_add(&call, " = ");
    }
    if (part->uses_receiver)
        buffer_printf(&call, "%s.", signature->func.receiver->name);
    buffer_printf(&call, "%s(", name);
    add_list(&call, body, part->given, signature->func.receiver, LIST_NAMES);
    buffer_add(&call, ")");
    if (part->returns && signature->func.results.count == 0 &&
        part->block != body->function->func_decl.body)
        buffer_printf(&call, "%sreturn", line_break);
    return buffer_finish(&call, body->arena);
}

static void add_results(Buffer *out, const Part *part) {
    const Body *body = part->body;
    Objects results = part->returns ? signature_of(body)->func.results : part->changed;
    if (results.count == 0)
        return;
    bool is_named = part->returns && results.items[0]->name;
    bool is_wrapped = is_named || results.count > 1;
    buffer_add(out, is_wrapped ? " (" : " ");
    add_list(out, body, results, NULL, is_named ? LIST_NAMES | LIST_TYPES : LIST_TYPES);
    buffer_add(out, is_wrapped ? ")" : "");
}

void part_add_text(Buffer *out, const Part *part, Span span) {
    Text text = go_decl_text(part->body->decl, span);
    const char *indentation = body_indentation(part->body, part->statements.items[0]->span.start);
    Lexer lexer = {.text = text};
    uint32_t copied = 0;
    for (Token token = lexer_next(&lexer); token.kind != TOKEN_END; token = lexer_next(&lexer)) {
        Text gap = text_slice(text, copied, token.span.start > copied ? token.span.start : copied);
        Text last_line = gap;
        for (const char *end; (end = memchr(last_line.data, '\n', last_line.size));)
            last_line = text_slice(last_line, (size_t)(end - last_line.data) + 1, last_line.size);
        buffer_add_text(out, text_slice(gap, 0, gap.size - last_line.size));
        if (last_line.size < gap.size && text_skip(&last_line, indentation))
            buffer_add(out, "\t");
        buffer_add_text(out, last_line);
        buffer_add_text(out, token_text(text, token));
        copied = token.span.end > copied ? token.span.end : copied;
    }
}

static const char *function_text(const Part *part, const char *name) {
    const Body *body = part->body;
    const char *newline = body_newline(body->decl);
    Buffer out = {0};
    // Without the directive, a slow path that fits the budget would be inlined straight back.
    buffer_printf(&out, "%s%s//go:noinline%sfunc ", newline, newline, newline);
    if (part->uses_receiver) {
        Text receiver = go_decl_text(body->decl, body->function->func_decl.receiver->span);
        buffer_printf(&out, "(%.*s) ", TEXT_FORMAT(receiver));
    }
    buffer_printf(&out, "%s(", name);
    add_list(&out, body, part->given, signature_of(body)->func.receiver, LIST_NAMES | LIST_TYPES);
    buffer_add(&out, ")");
    add_results(&out, part);
    buffer_printf(&out, " {%s\t", newline);
    part_add_text(&out, part, part->span);
    if (part->changed.count > 0) {
        buffer_printf(&out, "%s\treturn ", newline);
        add_list(&out, body, part->changed, NULL, LIST_NAMES);
    }
    buffer_printf(&out, "%s}", newline);
    return buffer_finish(&out, body->arena);
}

// After the function and any comment on its last line.
static uint32_t insertion_offset(const Body *body) {
    Text rest =
        text_slice(body->decl->file->text, body->decl->span.end, body->decl->file->text.size);
    Text line = {rest.data, strcspn(rest.data, "\r\n")};
    bool has_comment = text_starts_with(text_trim(line), "//");
    return body->decl->span.end - body->decl->span.start + (has_comment ? (uint32_t)line.size : 0);
}

// From 1.
static uint32_t line_at(const Body *body, uint32_t offset) {
    return go_file_line(body->decl->file, body->decl->span.start + offset) + 1;
}

const char *part_title(const Part *part, Span span, const char *name) {
    uint32_t first = line_at(part->body, span.start);
    uint32_t last = line_at(part->body, span.end);
    Arena *arena = part->body->arena;
    return first == last ? arena_printf(arena, "Move line %u into %s", first, name)
                         : arena_printf(arena, "Move lines %u-%u into %s", first, last, name);
}

static Rewrite rewrite_of(const Part *part) {
    const Body *body = part->body;
    const char *name = new_name(body);
    Rewrite rewrite = {part_title(part, part->span, name), .kind = ACTION_EXTRACT,
                       .moved = part->span};
    const char *line_break = body_line_break(body, part->span.start);
    body_replace(body, &rewrite.edits, part->span, call_text(part, name, line_break));
    uint32_t end = insertion_offset(body);
    body_replace(body, &rewrite.edits, (Span){end, end}, function_text(part, name));
    return rewrite;
}

// From the first statement, or a comment on a later line than `after`, to the block's last token.
static Span span_of_part(const Part *part, uint32_t after) {
    const GoDecl *decl = part->body->decl;
    Text text = go_decl_text(decl, (Span){after, part->block->span.end - 1});
    uint32_t first = part->statements.items[0]->span.start;
    Lexer lexer = {.text = text};
    Span span = {first, first};
    for (Token token = lexer_next(&lexer); token.kind != TOKEN_END; token = lexer_next(&lexer)) {
        if (after + token.span.start < span.start && memchr(text.data, '\n', token.span.start))
            span.start = after + token.span.start;
        if (token.span.end > token.span.start)
            span.end = after + token.span.end - (text.data[token.span.end - 1] == '\r');
    }
    return span;
}

typedef struct Search {
    const Body *body;
    LineCosts lines;
    int least;
    Rewrites *rewrites;
} Search;

static void consider(const Search *search, const Ast *block, uint32_t first) {
    const Body *body = search->body;
    if (!block || block->kind != AST_BLOCK || first >= block->list.count)
        return;
    Part part = {.body = body, .block = block};
    part.statements = (AstList){block->list.items + first, block->list.count - first};
    part.span = span_of_part(&part, first > 0 ? block->list.items[first - 1]->span.end
                                              : block->span.start + 1);
    uint32_t first_line = line_at(body, part.span.start);
    uint32_t last_line = line_at(body, part.span.end);
    int cost = 0;
    for (uint32_t i = 0; i < search->lines.count; i++) {
        const LineCost *line = &search->lines.items[i];
        cost += first_line <= line->line && line->line <= last_line ? line->cost : 0;
    }
    if ((cost >= search->least || body_contains(body, part.span, AST_DEFER)) && can_move(&part) &&
        !rewrite_into_callee(&part, search->rewrites))
        arena_push(body->arena, search->rewrites, rewrite_of(&part));
}

static bool is_early_return(const Ast *statement) {
    AstList then = statement->kind == AST_IF ? statement->if_.then->list : (AstList){0};
    return then.count > 0 && then.items[then.count - 1]->kind == AST_RETURN;
}

void rewrite_slow_paths(const Body *body, LineCosts lines, int least, Rewrites *rewrites) {
    // A directive such as //go:nosplit would have to hold for the new function too.
    if (body->decl->pragmas != 0)
        return;
    Search search = {body, lines, least, rewrites};
    const Ast *outermost = body->function->func_decl.body;
    for (uint32_t i = 0; i < body->nodes.count; i++) {
        const Ast *node = body->nodes.items[i];
        if (node->kind == AST_IF && !body_enclosing(body, node, AST_FUNC_LITERAL)) {
            consider(&search, node->if_.then, 0);
            consider(&search, node->if_.otherwise, 0);
        }
    }
    for (uint32_t i = 0; i < outermost->list.count; i++)
        if (is_early_return(outermost->list.items[i]))
            consider(&search, outermost, i + 1);
}
