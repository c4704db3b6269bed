#include "go/features/ripple/compare.h"

#include "go/results/alloc_ledger.h"
#include "go/results/reach.h"
#include "go/types/check.h"
#include "ide/alloc_changes.h"

enum {
    LEDGER_LIMIT = 200
};

GoDecl *ripple_counterpart(const GoDecl *decl, const GoFile *saved_file) {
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

static const char *name_from_edit(Comparison *comparison, const Decision *decision) {
    Arena *arena = comparison->arena;
    const Package *package = decision->decl->file->package;
    const char *name = decision_name(arena, decision);
    return package->path == comparison->viewer ? name
                                               : arena_printf(arena, "%s.%s", package->name, name);
}

static const char *describe_flip(Comparison *comparison, const Decision *before,
                                 const Decision *now) {
    Arena *arena = comparison->arena;
    const char *name = name_from_edit(comparison, now);
    bool is_gain = now->verdict.inlinability == INLINABILITY_YES;
    if (before->verdict.has_cost && now->verdict.has_cost) {
        return arena_printf(arena, "this takes %s from %d to %d: %s inlinable", name,
                            before->verdict.cost, now->verdict.cost, is_gain ? "now" : "no longer");
    }
    if (is_gain)
        return arena_printf(arena, "this makes %s inlinable, at cost %d", name, now->verdict.cost);
    return arena_printf(arena, "this makes %s no longer inlinable: %s", name, now->native.reason);
}

// `span` is in the file of `now`.
static void add_effect(Comparison *comparison, const Decision *now, Span span,
                       const char *message) {
    Arena *arena = comparison->arena;
    uint32_t start = now->decl->span.start;
    Effect effect = {now->verdict.estimate ? arena_printf(arena, "estimate: %s", message) : message,
                     .span = {span.start - start, span.end - start}};
    arena_push(arena, &comparison->effects, effect);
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

static bool take_side(const Comparison *comparison, GoDecl *decl, AllocSide *side) {
    Ledgers ledgers = {alloc_query_for(comparison->arena, comparison->request),
                       .arena = comparison->arena};
    bool is_whole = ledgers_add(&ledgers, decl, LEDGER_LIMIT);
    *side = (AllocSide){.arena = comparison->arena};
    for (uint32_t i = 0; i < ledgers.made.count; i++)
        alloc_side_add(side, ledgers.made.items[i]);
    return is_whole;
}

static void add_gain(Comparison *comparison, const Decision *now, const AllocChange *gain) {
    Arena *arena = comparison->arena;
    const LedgerEntry *entry = gain->entry;
    bool is_plain = entry->class == ALLOC_PLAIN && !entry->is_call && !entry->is_conditional &&
                    entry->home == gain->function->key && !gain->is_now_in_loop;
    const char *what = is_plain ? arena_printf(arena, "%s is now on the heap", entry->subject)
                                : arena_printf(arena, "it %s", alloc_change_words(arena, gain));
    add_effect(
        comparison, now, gain->first->span,
        arena_printf(arena, "this makes %s allocate: %s", name_from_edit(comparison, now), what));
    array_last(&comparison->effects).allocation = name_of(arena_printf(
        arena, "%s:%u:%u", entry->written.path, entry->written.line, entry->written.column));
}

// Returns whether there are any.
static bool add_gains(Comparison *comparison, const Decision *before, const Decision *now) {
    AllocSide old;
    AllocSide current;
    if (!take_side(comparison, now->decl, &current) ||
        alloc_side_find(&current, ledger_key(now->decl))->ledger.entries.count == 0 ||
        !take_side(comparison, before->decl, &old))
        return false;
    AllocChanges changes = alloc_changes(comparison->arena, &old, &current, NULL);
    uint32_t count = comparison->effects.count;
    for (uint32_t i = 0; i < changes.count; i++)
        if (changes.items[i]->kind == ALLOCS_GAINED)
            add_gain(comparison, now, changes.items[i]);
    return comparison->effects.count > count;
}

static Text text_of_decl(const GoDecl *decl) {
    return text_slice(decl->file->text, decl->span.start, decl->span.end);
}

// Returns whether its callers may allocate more too. Libraries are read a second time only for the
// sake of a function that was itself edited.
static bool compare_allocations(Comparison *comparison, const Decision *before,
                                const Decision *now) {
    Request *request = comparison->request;
    Arena *arena = comparison->arena;
    bool is_edited = !text_equal(text_of_decl(before->decl), text_of_decl(now->decl));
    if (!escapes_are_within_reach(now->decl, REACH_OWN_CODE) ||
        !escapes_are_within_reach(before->decl, is_edited ? REACH_OWN_CODE : REACH_ALL))
        return false;
    bool has_gained = add_gains(comparison, before, now);
    Allocations old;
    Allocations current;
    return (has_gained && now->verdict.inlinability == INLINABILITY_YES) ||
           (allocations_of(arena, now->decl, request, &current) && current.params.count > 0 &&
            allocations_of(arena, before->decl, request, &old) && leaks_more(&old, &current));
}

static GoDecl *saved_version(Comparison *comparison, const GoDecl *decl) {
    return ripple_counterpart(decl, session_file(comparison->saved, decl->file->path));
}

// Where the compiler has overruled a decision, there is nothing like it to compare it with.
static bool known_decision(Arena *arena, GoDecl *decl, Decision *decision) {
    return decl && decision_of_function(arena, decl, decision) &&
           decision->native.status != COST_UNKNOWN &&
           (!decision->caveat || decision->verdict.estimate);
}

static void compare_function(Comparison *comparison, GoDecl *decl) {
    Arena *arena = comparison->arena;
    Decision now;
    Decision before;
    if (!known_decision(arena, decl, &now) ||
        !known_decision(arena, saved_version(comparison, decl), &before))
        return;
    bool is_inlinable = now.verdict.inlinability == INLINABILITY_YES;
    bool is_flipped = now.verdict.inlinability != before.verdict.inlinability;
    if (is_flipped)
        add_effect(comparison, &now, now.name_span, describe_flip(comparison, &before, &now));
    bool allocates_more = compare_allocations(comparison, &before, &now);
    // The costliest shape of a generic function does not speak for the others.
    if (is_flipped || allocates_more ||
        ((is_inlinable || now.shape) && now.verdict.cost != before.verdict.cost))
        arena_push(arena, &comparison->changed, decl->names.items[0].name);
}

static const Constant *value_of(Object *object) {
    if (!object || object->kind != OBJECT_CONST)
        return NULL;
    object_type(object);
    return object->constant;
}

// A constant changes costs by deciding which code is dead.
static void compare_constants(Comparison *comparison, GoDecl *decl) {
    GoFile *saved_file = session_file(comparison->saved, decl->file->path);
    Objects objects = saved_file ? decl_objects(decl) : (Objects){0};
    for (uint32_t i = 0; i < objects.count; i++) {
        Name name = decl->names.items[i].name;
        const Constant *now = value_of(objects.items[i]);
        const Constant *before = value_of(package_lookup(saved_file->package, name, saved_file));
        if (now && before &&
            (constant_kind(now) != constant_kind(before) ||
             !constant_compare(now, OP_EQUAL, before)))
            arena_push(comparison->arena, &comparison->changed, name);
    }
}

void ripple_compare(Comparison *comparison, GoDecl *decl) {
    if (decl->kind == DECL_FUNC)
        compare_function(comparison, decl);
    else
        compare_constants(comparison, decl);
}
