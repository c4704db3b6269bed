#include "go/profile/fit.h"

#include <string.h>

#include "base/map.h"
#include "go/syntax/positions.h"
#include "ide/words.h"

static Text text_of_line(const FunctionMatch *matches, const ProfileLine *line) {
    GoFile *file = matches[line->function->index].file;
    return text_trim(lines_text(go_file_lines(file), match_line(matches, line) - 1));
}

static bool holds_code(const FunctionMatch *matches, const ProfileLine *line) {
    const FunctionMatch *match = &matches[line->function->index];
    Span span = match->decl ? match->decl->span : (Span){0, (uint32_t)match->file->text.size};
    int64_t index = line->number + match->shift - 1;
    if (index < go_file_line(match->file, span.start) ||
        index > go_file_line(match->file, span.end))
        return false;
    Text text = text_of_line(matches, line);
    return text.size > 0 && !text_starts_with(text, "//");
}

// Deferred calls and the iterators of loops are made without a parenthesis.
static bool can_call(Text line) {
    return text_find(line, text_of("(")) || text_find(line, text_of("}")) ||
           words_mention(line, "return") || words_mention(line, "range");
}

// A name that is missing from the line may have been called through a variable, unless the function
// calls it outright somewhere else.
static bool makes_call(const FunctionMatch *matches, const ProfileLine *line, SymbolName callee) {
    const GoDecl *decl = matches[line->function->index].decl;
    if (!decl || symbol_name_is_runtime(callee) || symbol_name_is_made_up(callee))
        return true;
    Text text = text_of_line(matches, line);
    const char *name = symbol_name_last(callee);
    if (words_mention(text, name))
        return true;
    Text body = go_decl_text(decl, (Span){decl->body_start, decl->span.end - decl->span.start});
    if (!can_call(text) || words_mention(body, "defer"))
        return can_call(text);
    Buffer call = {0};
    buffer_printf(&call, "%s(", name);
    bool is_elsewhere = words_mention(body, name) && text_find(body, buffer_text(&call));
    buffer_free(&call);
    return !is_elsewhere;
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
            if (!match_line(matches, line) || map_get(&checked[line->index], callee))
                continue;
            checked[line->index].arena = &arena;
            map_put(&checked[line->index], callee, checked);
            if (callee->path[0] != '<' && !makes_call(matches, line, matches[callee->index].name))
                matches[line->function->index].fit = FIT_CHANGED;
        }
    }
    array_free(&stack);
    arena_free(&arena);
}

void fit_check(const Profile *profile, FunctionMatch *matches) {
    for (uint32_t i = 0; i < profile->lines.count; i++) {
        const ProfileLine *line = profile->lines.items[i];
        FunctionMatch *match = &matches[line->function->index];
        if (match->fit == FIT_EXACT && line->number > 0 && !holds_code(matches, line))
            match->fit = FIT_CHANGED;
    }
    check_calls(profile, matches);
}
