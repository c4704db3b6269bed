#include "go/results/guard_subject.h"

#include "go/results/reach.h"
#include "go/syntax/positions.h"

static GuardedLine *line_numbered(GuardSubject *subject, uint32_t number) {
    if (!subject->decl)
        return arena_new(&subject->arena, GuardedLine);
    const uint32_t *key = go_file_lines(subject->decl->file)->starts.items + number;
    subject->lines.arena = &subject->arena;
    GuardedLine *line = map_get(&subject->lines, key);
    if (!line) {
        line = arena_new(&subject->arena, GuardedLine);
        map_put(&subject->lines, key, line);
    }
    return line;
}

static GuardedLine *line_at(GuardSubject *subject, uint32_t offset) {
    return line_numbered(subject, go_file_line(subject->decl->file, offset));
}

const Decision *subject_function(GuardSubject *subject, uint32_t line) {
    Decisions decisions = {0};
    if (subject->decl && !subject->has_functions)
        decisions_of(&subject->arena, subject->decl, &decisions);
    subject->has_functions = true;
    for (uint32_t i = decisions.count; i-- > 0;)
        line_at(subject, decisions.items[i].extent.start)->function = &decisions.items[i];
    return line_numbered(subject, line)->function;
}

Calls subject_calls(GuardSubject *subject) {
    if (!subject->decl || subject->has_calls)
        return subject->calls;
    subject->has_calls = true;
    subject->calls = calls_of(&subject->arena, subject->decl);
    for (uint32_t i = 0; i < subject->calls.count; i++) {
        const Call *call = subject->calls.items[i];
        GuardedLine *line = line_at(subject, call->anchor);
        if (!line->call || call->site->outcome < line->call->site->outcome)
            line->call = call;
    }
    return subject->calls;
}

const Call *subject_call(GuardSubject *subject, uint32_t line) {
    subject_calls(subject);
    return line_numbered(subject, line)->call;
}

const PlacedCheck *subject_check(GuardSubject *subject, uint32_t line) {
    if (subject->decl && !subject->has_bounds) {
        subject->has_bounds = true;
        subject->bounds = bounds_checks_of(&subject->arena, subject->decl, true);
        for (uint32_t i = subject->bounds.checks.count; i-- > 0;) {
            const PlacedCheck *check = &subject->bounds.checks.items[i];
            if (check->remains)
                line_at(subject, check->anchor)->check = check;
        }
    }
    return line_numbered(subject, line)->check;
}

static GuardedLine *line_of_place(GuardSubject *subject, EscapePlace where) {
    return line_at(subject, subject->decl->span.start + where.shown.anchor);
}

static void sort_escapes(GuardSubject *subject) {
    const Allocations *found = &subject->allocations;
    for (uint32_t i = 0; i < found->sites.count; i++) {
        GuardedLine *line = line_of_place(subject, found->sites.items[i].site.where);
        arena_push(&subject->arena, &line->sites, &found->sites.items[i]);
    }
    for (uint32_t i = 0; i < found->params.count; i++) {
        GuardedLine *line = line_of_place(subject, found->params.items[i].where);
        arena_push(&subject->arena, &line->params, &found->params.items[i]);
    }
}

const GuardedLine *subject_escapes(GuardSubject *subject, uint32_t line, Request *request,
                                   uint32_t *effort) {
    if (!subject->has_tried_escapes) {
        subject->has_tried_escapes = true;
        subject->has_escapes =
            !subject->decl || allocations_if_ready(&subject->arena, subject->decl, request, effort,
                                                   &subject->allocations);
        if (subject->decl && subject->has_escapes)
            sort_escapes(subject);
    }
    return subject->has_escapes ? line_numbered(subject, line) : NULL;
}

void subject_turn_to(GuardSubject *subject, GoDecl *decl) {
    arena_free(&subject->arena);
    *subject = (GuardSubject){.decl = decl};
}
