// Ripple: says at an edited function which verdicts its unsaved edits have flipped, and what they
// have sent to the heap, in itself or in its callers anywhere in the workspace. "Before" is the
// disk, as a second session sees it, so the answer depends on the buffers and the disk alone.
//
// The search goes on from a function to its callers only if what they see of it has changed: its
// verdict, the cost and allocations that inlining it brings, or the leaks of its parameters.
#include <string.h>

#include "go/features/providers.h"
#include "go/results/escape_words.h"
#include "go/results/reach.h"
#include "go/session/state.h"
#include "go/types/check.h"
#include "ide/words.h"

enum {
    BLOCK = 256, // bytes compared at a time
    EFFECTS_SHOWN = 5,
    VISIT_LIMIT = 2000 // declarations, for one edited function
};

// A function or constant whose users may now cost something else.
typedef struct Source {
    GoDecl *decl;
    Name name;
} Source;

typedef struct Ripple {
    Request *request;
    Session *saved;
    GoDecl *edited;
    Array(Source) sources;
    Map visited; // declarations
    Diagnostics effects;
} Ripple;

static GoDecl *counterpart(const GoDecl *decl, const GoFile *saved_file) {
    GoDecl *found = NULL;
    for (uint32_t i = 0; saved_file && i < saved_file->decls.count && decl->names.count > 0; i++) {
        GoDecl *old = saved_file->decls.items[i];
        if (old->kind == decl->kind && old->receiver == decl->receiver && old->names.count > 0 &&
            old->names.items[0].name == decl->names.items[0].name) {
            if (found)
                return NULL; // such as two functions called init
            found = old;
        }
    }
    return found;
}

static const char *name_from_edit(Ripple *ripple, const Decision *decision) {
    Arena *arena = ripple->request->arena;
    const Package *package = decision->decl->file->package;
    const char *name = decision_name(arena, decision);
    return package == ripple->edited->file->package
               ? name
               : arena_printf(arena, "%s.%s", package->name, name);
}

static const char *describe_flip(Ripple *ripple, const Decision *before, const Decision *now) {
    Arena *arena = ripple->request->arena;
    const char *name = name_from_edit(ripple, now);
    bool is_gain = now->verdict.inlinability == INLINABILITY_YES;
    if (before->verdict.has_cost && now->verdict.has_cost) {
        return arena_printf(arena, "this takes %s from %d to %d: %s inlinable", name,
                            before->verdict.cost, now->verdict.cost, is_gain ? "now" : "no longer");
    }
    if (is_gain)
        return arena_printf(arena, "this makes %s inlinable, at cost %d", name, now->verdict.cost);
    return arena_printf(arena, "this makes %s no longer inlinable: %s", name, now->native.reason);
}

// Tells at the edited function what has happened at `span` in the function of `now`.
static void add_effect(Ripple *ripple, const Decision *now, Span span, const char *message) {
    Arena *arena = ripple->request->arena;
    const GoDecl *edited = ripple->edited;
    DeclaredName name = edited->names.items[0];
    Diagnostic effect = {
        .span =
            go_file_span(edited, (Span){name.offset, name.offset + (uint32_t)strlen(name.name)}),
        .severity = SEVERITY_INFORMATION,
        .code = "ripple",
        .message = now->verdict.estimate ? arena_printf(arena, "estimate: %s", message) : message,
    };
    RelatedNote note = {{now->decl->file->path, span}, effect.message};
    arena_push(arena, &effect.related, note);
    arena_push(arena, &ripple->effects, effect);
}

static bool leaks_more(const Allocations *before, const Allocations *now) {
    for (uint32_t i = 0; i < now->params.count && i < before->params.count; i++) {
        int old = before->params.items[i].heap.derefs;
        int derefs = now->params.items[i].heap.derefs;
        if (derefs != NO_LEAK && (old == NO_LEAK || derefs < old))
            return true;
    }
    return false;
}

// Returns whether its callers may allocate more too.
static bool compare_allocations(Ripple *ripple, const Decision *before, const Decision *now) {
    Request *request = ripple->request;
    Arena *arena = request->arena;
    Allocations old;
    Allocations current;
    // Hints have the libraries analysed anyway, but not in the second session.
    if (!escapes_are_within_reach(now->decl, REACH_OWN_CODE) ||
        !escapes_are_within_reach(before->decl, REACH_ALL) ||
        !allocations_of(arena, now->decl, request, &current) ||
        current.sites.count + current.params.count == 0 ||
        !allocations_of(arena, before->decl, request, &old))
        return false;
    const Allocation *gained = allocations_gained(&old, &current);
    if (gained) {
        add_effect(ripple, now, gained->span,
                   arena_printf(arena, "this makes %s allocate: %s is now on the heap",
                                name_from_edit(ripple, now),
                                allocation_subject(arena, &gained->site)));
    }
    return leaks_more(&old, &current) || (gained && now->verdict.inlinability == INLINABILITY_YES);
}

static GoDecl *saved_version(Ripple *ripple, const GoDecl *decl) {
    return counterpart(decl, session_file(ripple->saved, decl->file->path));
}

// Where the compiler has overruled a decision, there is nothing like it to compare it with.
static bool known_decision(Arena *arena, GoDecl *decl, Decision *decision) {
    return decl && decision_of_function(arena, decl, decision) &&
           decision->native.status != COST_UNKNOWN &&
           (!decision->caveat || decision->verdict.estimate);
}

static void compare_function(Ripple *ripple, GoDecl *decl) {
    Arena *arena = ripple->request->arena;
    Decision now;
    Decision before;
    if (!known_decision(arena, decl, &now) ||
        !known_decision(arena, saved_version(ripple, decl), &before))
        return;
    bool is_inlinable = now.verdict.inlinability == INLINABILITY_YES;
    bool is_flipped = now.verdict.inlinability != before.verdict.inlinability;
    if (is_flipped)
        add_effect(ripple, &now, now.name_span, describe_flip(ripple, &before, &now));
    bool allocates_more = compare_allocations(ripple, &before, &now);
    // The costliest shape of a generic function does not speak for the others.
    if (is_flipped || allocates_more ||
        ((is_inlinable || now.shape) && now.verdict.cost != before.verdict.cost))
        arena_push(arena, &ripple->sources, ((Source){decl, decl->names.items[0].name}));
}

static const Constant *value_of(Object *object) {
    if (!object || object->kind != OBJECT_CONST)
        return NULL;
    object_type(object);
    return object->constant;
}

// A constant changes costs by deciding which code is dead.
static void compare_constants(Ripple *ripple, GoDecl *decl) {
    GoFile *saved_file = session_file(ripple->saved, decl->file->path);
    Objects objects = saved_file ? decl_objects(decl) : (Objects){0};
    for (uint32_t i = 0; i < objects.count; i++) {
        Name name = decl->names.items[i].name;
        const Constant *now = value_of(objects.items[i]);
        const Constant *before = value_of(package_lookup(saved_file->package, name, saved_file));
        if (now && before &&
            (constant_kind(now) != constant_kind(before) ||
             !constant_compare(now, OP_EQUAL, before)))
            arena_push(ripple->request->arena, &ripple->sources, ((Source){decl, name}));
    }
}

static void visit(Ripple *ripple, GoDecl *decl) {
    map_put(&ripple->visited, decl, decl);
    if (decl->kind == DECL_FUNC)
        compare_function(ripple, decl);
    else
        compare_constants(ripple, decl);
}

static bool depends_on(Arena *arena, GoDecl *decl, Source source) {
    bool may_depend = decl->kind == DECL_FUNC || decl->kind == source.decl->kind;
    Text text = text_slice(decl->file->text, decl->span.start, decl->span.end);
    if (!may_depend || !words_mention(text, source.name))
        return false;
    if (source.decl->kind == DECL_CONST)
        return true;
    bool is_estimate = false;
    Units units = decision_units(arena, decl, &is_estimate);
    Units callees = {0};
    for (uint32_t i = 0; i < units.count; i++)
        inline_callees(units.items[i], arena, &callees);
    for (uint32_t i = 0; i < callees.count; i++)
        if (unit_decl(callees.items[i]) == source.decl)
            return true;
    return false;
}

static bool must_stop(Ripple *ripple) {
    return ripple->visited.count >= VISIT_LIMIT || request_stopped(ripple->request);
}

static void visit_users_in(Ripple *ripple, GoFiles files, Source source) {
    for (uint32_t i = 0; i < files.count && !must_stop(ripple); i++) {
        const GoFile *file = files.items[i];
        for (uint32_t j = 0; j < file->decls.count; j++) {
            GoDecl *decl = file->decls.items[j];
            if (depends_on(ripple->request->arena, decl, source) &&
                !map_get(&ripple->visited, decl))
                visit(ripple, decl);
        }
    }
}

static void visit_users(Ripple *ripple, Source source) {
    const GoFile *file = source.decl->file;
    Package *package = file->package;
    visit_users_in(ripple, file->is_test ? package->test_files : package->files, source);
    if (file->is_test || !name_is_exported(source.name))
        return;
    // A method can be called without importing its package.
    Packages importers = {0};
    workspace_importers(package, source.decl->receiver != NULL, &importers);
    for (uint32_t i = 0; i < importers.count && !must_stop(ripple); i++) {
        request_progress(ripple->request, "Following an edit to its callers", i, importers.count);
        visit_users_in(ripple, package_read(importers.items[i])->files, source);
    }
    array_free(&importers);
}

static void follow_edit(Request *request, Session *saved, GoDecl *edited, Diagnostics *result) {
    Arena *arena = request->arena;
    Ripple ripple = {request, saved, edited, .visited.arena = arena};
    visit(&ripple, edited);
    for (uint32_t i = 0; i < ripple.sources.count && !must_stop(&ripple); i++)
        visit_users(&ripple, ripple.sources.items[i]);
    if (ripple.effects.count > EFFECTS_SHOWN + 1) {
        Diagnostic *rest = &ripple.effects.items[EFFECTS_SHOWN];
        for (uint32_t i = EFFECTS_SHOWN + 1; i < ripple.effects.count; i++)
            arena_push(arena, &rest->related, ripple.effects.items[i].related.items[0]);
        rest->message = arena_printf(arena, "%s; and %u more such changes", rest->message,
                                     rest->related.count - 1);
        ripple.effects.count = EFFECTS_SHOWN + 1;
    }
    for (uint32_t i = 0; i < ripple.effects.count; i++)
        arena_push(arena, result, ripple.effects.items[i]);
}

static bool is_edited(const GoDecl *decl, const GoFile *saved_file) {
    const GoDecl *old =
        decl->kind == DECL_FUNC || decl->kind == DECL_CONST ? counterpart(decl, saved_file) : NULL;
    return old && (old->pragmas != decl->pragmas ||
                   !text_equal(text_slice(saved_file->text, old->span.start, old->span.end),
                               text_slice(decl->file->text, decl->span.start, decl->span.end)));
}

// A span of `now` outside which it is the same as `before`.
static Span changed_part(Text before, Text now) {
    size_t common = before.size < now.size ? before.size : now.size;
    size_t head = 0;
    while (head + BLOCK <= common && memcmp(before.data + head, now.data + head, BLOCK) == 0)
        head += BLOCK;
    size_t tail = BLOCK;
    while (head + tail <= common &&
           memcmp(before.data + before.size - tail, now.data + now.size - tail, BLOCK) == 0)
        tail += BLOCK;
    return (Span){(uint32_t)head, (uint32_t)(now.size - (tail - BLOCK))};
}

static bool differs_from_disk(const GoFile *file) {
    Buffer disk = {0};
    bool differs = file_read(file->path, &disk) && !text_equal(buffer_text(&disk), file->text);
    buffer_free(&disk);
    return differs;
}

static void diagnose(Request *request, Diagnostics *result) {
    const GoState *state = request->state;
    GoFile *file = go_request_file(request);
    // Nobody pays for the second session before the first edit.
    if (!file || request->document->untitled || (!state->saved && !differs_from_disk(file)))
        return;
    if (request_defer(request))
        return;
    Session *saved = go_saved_session(request);
    const GoFile *saved_file = session_file(saved, file->path);
    if (!saved_file)
        return;
    Span changed = changed_part(saved_file->text, file->text);
    for (uint32_t i = 0; i < file->decls.count; i++) {
        GoDecl *decl = file->decls.items[i];
        if (decl->span.end >= changed.start && is_edited(decl, saved_file))
            follow_edit(request, saved, decl, result);
        if (decl->span.start > changed.end)
            break; // only now, as a directive belongs to the declaration after it
    }
}

const Provider go_ripple_provider = {.diagnostics = diagnose};
