#include "go/profile/fit.h"

#include <ctype.h>
#include <string.h>

#include "base/map.h"
#include "go/syntax/positions.h"
#include "go/types/check.h"
#include "ide/words.h"

enum {
    STRAY_DISTANCE = 20 // lines, besides the function's own length
};

static Text text_of_line(const FunctionMatch *matches, const ProfileLine *line) {
    GoFile *file = matches[line->function->index].file;
    return text_trim(lines_text(go_file_lines(file), match_line(matches, line) - 1));
}

static void set_bounds(FunctionMatch *match) {
    Span span = match->decl ? match->decl->span : (Span){0, (uint32_t)match->file->text.size};
    match->first = go_file_line(match->file, span.start) + 1;
    match->last = go_file_line(match->file, span.end) + 1;
}

static bool holds_code(const FunctionMatch *matches, const ProfileLine *line) {
    Text text = match_line(matches, line) ? text_of_line(matches, line) : text_of("");
    return text.size > 0 && !text_starts_with(text, "//");
}

// Now and then the compiler gives an instruction of inlined code the callee's line without its
// frame. Such a line lies before the function or far past it, where no edit would have left it.
static bool is_stray(const FunctionMatch *matches, const ProfileLine *line) {
    const FunctionMatch *match = &matches[line->function->index];
    int64_t number = line->number + match->shift;
    int64_t reach = (int64_t)match->last - match->first + STRAY_DISTANCE;
    return line->function->start_line > 0 &&
           (number < match->first || number > match->last + reach);
}

// Deferred calls are made at a return, and iterators are called without a parenthesis.
static bool calls_unseen(Text line, Text body) {
    bool may_return = text_find(line, text_of("}")) || words_mention(line, "return");
    return words_mention(line, "range") || (may_return && words_mention(body, "defer"));
}

static bool can_call(Text line) {
    return text_find(line, text_of("(")) || text_find(line, text_of("}")) ||
           words_mention(line, "return");
}

typedef struct ValueCallSearch {
    const CheckedDecl *checked;
    uint32_t line;
    bool is_found;
} ValueCallSearch;

static bool names_its_callee(const CheckedDecl *checked, const Ast *call) {
    const Ast *callee = ast_unparen(call->apply.operand);
    if (fact_of(checked, callee)->mode == MODE_TYPE)
        return true;
    callee = callee->kind == AST_SELECTOR ? callee->pair.right : callee;
    const Object *object = callee->kind == AST_NAME ? fact_of(checked, callee)->object : NULL;
    return object && (object->kind == OBJECT_FUNC || object->kind == OBJECT_BUILTIN);
}

static void find_value_call(void *context, const Ast *node) {
    ValueCallSearch *search = context;
    GoDecl *decl = search->checked->decl;
    Span span = go_file_span(decl, node->span);
    if (go_file_line(decl->file, span.start) >= search->line ||
        go_file_line(decl->file, span.end) + 1 < search->line)
        return;
    search->is_found |= node->kind == AST_CALL && !names_its_callee(search->checked, node);
    ast_each_child(node, find_value_call, search);
}

// Whether the line may call a function that it does not name.
static bool calls_value(GoDecl *decl, uint32_t line) {
    ValueCallSearch search = {check_decl(decl), line, false};
    find_value_call(&search, search.checked->root);
    return search.is_found;
}

// A name that is missing from the line may have been called through a variable, unless the function
// calls it outright somewhere else. The compiler adds calls of its own, but none that is exported.
static bool makes_call(const FunctionMatch *matches, const ProfileLine *line, SymbolName callee) {
    GoDecl *decl = matches[line->function->index].decl;
    if (!decl || symbol_name_is_runtime(callee) || symbol_name_is_made_up(callee))
        return true;
    Text text = text_of_line(matches, line);
    const char *name = symbol_name_last(callee);
    if (words_mention(text, name))
        return true;
    Text body = go_decl_text(decl, (Span){decl->body_start, decl->span.end - decl->span.start});
    if (calls_unseen(text, body))
        return true;
    if (!can_call(text) ||
        (isupper((unsigned char)*name) && !calls_value(decl, match_line(matches, line))))
        return false;
    Buffer call = {0};
    buffer_printf(&call, "%s(", name);
    bool is_elsewhere = words_mention(body, name) && text_find(body, buffer_text(&call));
    buffer_free(&call);
    return !is_elsewhere || words_mention(body, "defer");
}

static bool is_preemption(const ProfileFunction *callee) {
    return strcmp(callee->symbol, "runtime.asyncPreempt") == 0;
}

static void check_calls(const Profile *profile, FunctionMatch *matches) {
    Arena arena = {0};
    Map *checked = arena_new_array(&arena, Map, profile->lines.count); // callees, for each line
    Stack stack = {0};
    for (uint32_t i = 0; i < profile->samples.count; i++) {
        sample_stack(&profile->samples.items[i], &stack);
        for (uint32_t j = 1; j < stack.count; j++) {
            const ProfileLine *line = stack.items[j].line;
            const ProfileFunction *callee = stack.items[j - 1].line->function;
            FunctionMatch *match = &matches[line->function->index];
            if (match->fit == FIT_EXACT && line->number > 0 && !match_line(matches, line) &&
                !is_preemption(callee))
                match->fit = FIT_CHANGED; // a stray line makes no calls
            if (!match_line(matches, line) || map_get(&checked[line->index], callee))
                continue;
            checked[line->index].arena = &arena;
            map_put(&checked[line->index], callee, checked);
            if (callee->path[0] != '<' && !makes_call(matches, line, matches[callee->index].name))
                match->fit = FIT_CHANGED;
        }
    }
    array_free(&stack);
    arena_free(&arena);
}

void fit_check(const Profile *profile, FunctionMatch *matches) {
    for (uint32_t i = 0; i < profile->functions.count; i++)
        if (matches[i].fit == FIT_EXACT)
            set_bounds(&matches[i]);
    for (uint32_t i = 0; i < profile->lines.count; i++) {
        const ProfileLine *line = profile->lines.items[i];
        FunctionMatch *match = &matches[line->function->index];
        if (match->fit == FIT_EXACT && line->number > 0 && !holds_code(matches, line) &&
            !is_stray(matches, line))
            match->fit = FIT_CHANGED;
    }
    check_calls(profile, matches);
}
