#include "go/features/inlining/decision_memory.h"

#include "go/results/reach.h"
#include "go/syntax/positions.h"
#include "go/types/check.h"

enum {
    BROKEN_EFFORT = 16,
    HINT_LIMIT = 500 // remembered for one function
};

FunctionMemory *memory_of_function(Request *request, const GoDecl *decl) {
    GoDocument *open = request->document->data;
    Name key = function_key(decl);
    FunctionMemory *memory = map_get(&open->functions, key);
    if (!memory) {
        memory = memory_allocate(sizeof *memory);
        map_put(&open->functions, key, memory);
    }
    return memory;
}

void memory_note_decision(Request *request, const Decision *decision) {
    // A file may have many functions called init, and nothing tells them apart.
    if (decision->native.kind == IR_DECLARED && !request_stopped(request) &&
        decision->verdict.inlinability != INLINABILITY_UNKNOWN &&
        !text_is(text_of(decision->decl->names.items[0].name), "init")) {
        Verdict *verdict = &memory_of_function(request, decision->decl)->verdict;
        *verdict = decision->verdict;
        verdict->shapes.items = NULL;
        verdict->shapes.count = 0;
    }
}

static void remember(FunctionMemory *memory, const Lines *lines, const Hint *hint) {
    Position position = lines_position(lines, hint->offset, ENCODING_UTF8);
    RememberedHint kept = {hint->kind, text_hash(lines_text(lines, position.line)), position.column,
                           name_of(hint->label)};
    for (uint32_t i = 0; i < memory->hints.count; i++) {
        const RememberedHint *other = &memory->hints.items[i];
        if (other->line_hash == kept.line_hash && other->column == kept.column &&
            other->label == kept.label)
            return;
    }
    array_push(&memory->hints, kept);
}

static void recall(Arena *arena, const FunctionMemory *memory, const GoDecl *decl, HintKind kind,
                   Hints *hints) {
    const Lines *lines = go_file_lines(decl->file);
    uint32_t last_line = go_file_line(decl->file, decl->span.end);
    for (uint32_t line = go_file_line(decl->file, decl->span.start); line <= last_line; line++) {
        uint64_t hash = text_hash(lines_text(lines, line));
        for (uint32_t i = 0; i < memory->hints.count; i++) {
            const RememberedHint *old = &memory->hints.items[i];
            if (old->kind == kind && old->line_hash == hash) {
                Hint hint = {lines->starts.items[line] + old->column, kind,
                             arena_printf(arena, "%s (stale)", old->label),
                             "From before the function had an error."};
                arena_push(arena, hints, hint);
            }
        }
    }
}

void memory_keep_hints(Request *request, GoDecl *decl, HintKind kind, Hints *hints,
                       uint32_t first) {
    if (request_stopped(request))
        return;
    FunctionMemory *memory = memory_of_function(request, decl);
    if (hints->count == first && check_decl(decl)->doubt) {
        recall(request->arena, memory, decl, kind, hints);
        return;
    }
    uint32_t kept = 0;
    for (uint32_t i = 0; i < memory->hints.count; i++)
        if (memory->hints.items[i].kind != kind)
            memory->hints.items[kept++] = memory->hints.items[i];
    memory->hints.count = kept;
    for (uint32_t i = first; i < hints->count && memory->hints.count < HINT_LIMIT; i++)
        remember(memory, go_file_lines(decl->file), &hints->items[i]);
}

static bool is_broken_outside_bodies(GoDecl *decl) {
    if (decl->kind != DECL_FUNC)
        return go_decl_tree(decl)->errors.count > 0 || check_decl(decl)->errors.count > 0;
    const Object *function = check_decl(decl)->function;
    return !function || function->is_broken;
}

uint32_t memory_effort_for(Request *request, const GoFile *file) {
    for (uint32_t i = 0; i < file->decls.count && !request_stopped(request); i++)
        if (is_broken_outside_bodies(file->decls.items[i]))
            return BROKEN_EFFORT;
    return UINT32_MAX;
}

const char *memory_stale_allocations(Request *request, GoDecl *decl, uint32_t *effort) {
    Name last = *effort == UINT32_MAX ? NULL : memory_of_function(request, decl)->allocations;
    Allocations unused;
    if (!last || allocations_within(request->arena, decl, request, effort, &unused))
        return NULL;
    return arena_printf(request->arena, "stale: %s", last);
}

void memory_note_allocations(Request *request, const GoDecl *decl, const char *words) {
    if (words && !request_stopped(request) && function_key(decl) != name_of("init"))
        memory_of_function(request, decl)->allocations = name_of(words);
}

void memory_forget_document(GoDocument *open) {
    Map *functions = &open->functions;
    for (MapEntry *entry = map_next(functions, NULL); entry; entry = map_next(functions, entry)) {
        FunctionMemory *memory = entry->value;
        array_free(&memory->hints);
        free(memory);
    }
    map_free(functions);
}
