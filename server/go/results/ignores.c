#include "go/results/ignores.h"

#include "base/map.h"
#include "go/results/guard.h"
#include "go/syntax/positions.h"

struct Ignores {
    Map files; // to their IgnoredLines
};

typedef struct IgnoredLines {
    bool *is_ignored; // by line, from zero
    uint32_t count;
} IgnoredLines;

Ignores *ignores_create(Arena *arena) {
    Ignores *ignores = arena_new(arena, Ignores);
    ignores->files.arena = arena;
    return ignores;
}

// A comment at the end of a line accepts that line too, where its statement starts further up.
static IgnoredLines *read_lines(Arena *arena, GoFile *file) {
    IgnoredLines *lines = arena_new(arena, IgnoredLines);
    if (!text_find(file->text, text_of("inlens:")))
        return lines;
    Guards guards = guards_of(arena, file);
    lines->count = go_file_line(file, (uint32_t)file->text.size) + 1;
    lines->is_ignored = arena_new_array(arena, bool, lines->count);
    for (uint32_t i = 0; i < guards.count; i++) {
        const Guard *guard = &guards.items[i];
        if (guard->kind == GUARD_IGNORE) {
            lines->is_ignored[guard->line] = true;
            lines->is_ignored[go_file_line(file, guard->span.start)] = true;
        }
    }
    return lines;
}

bool ignores_offset(Ignores *ignores, GoFile *file, uint32_t offset) {
    IgnoredLines *lines = map_get(&ignores->files, file);
    if (!lines) {
        lines = read_lines(ignores->files.arena, file);
        map_put(&ignores->files, file, lines);
    }
    return lines->count > 0 && lines->is_ignored[go_file_line(file, offset)];
}

static bool ignores_excerpt(Ignores *ignores, Excerpt at) {
    return ignores_offset(ignores, at.decl->file, at.decl->span.start + at.span.start) ||
           ignores_offset(ignores, at.decl->file, at.decl->span.start + at.anchor);
}

// The body of a loop over a function is called from the loop's first line, but is not on it.
bool ignores_step(Ignores *ignores, const Step *step) {
    bool is_ignored = ignores_excerpt(ignores, step->position.at);
    for (const Inlining *call = step->inlining; call && !is_ignored; call = call->outer)
        is_ignored =
            call->call.at.decl != step->position.at.decl && ignores_excerpt(ignores, call->call.at);
    return is_ignored;
}
