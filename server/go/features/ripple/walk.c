#include "go/features/ripple/walk.h"

#include "go/results/decision.h"
#include "go/session/state.h"
#include "ide/words.h"

enum {
    VISIT_LIMIT = 2000 // declarations
};

// A package, and the sources whose users are looked for in it. Gathering them spares reading the
// package again for each.
typedef struct Stop {
    Package *package;
    Array(Source) sources;
    uint32_t done;
} Stop;

typedef Array(bool) Marks;

// A walk during one request.
typedef struct Walker {
    Walk *walk;
    Request *request;
    Session *draft;
    Session *saved;
} Walker;

Walk *walk_create(DeclId edited, Name viewer) {
    Walk *walk = memory_allocate(sizeof *walk);
    *walk = (Walk){.edited = edited, .viewer = viewer};
    walk->pending.arena = walk->visited.arena = &walk->arena;
    return walk;
}

void walk_free(Walk *walk) {
    arena_free(&walk->arena);
    free(walk);
}

// A file that is read again may have grown on disk, which outdates the walk only at the next poll.
static bool *visited_in(Walk *walk, const GoFile *file) {
    Marks *marks = map_get(&walk->visited, file->path);
    if (!marks) {
        marks = arena_new(&walk->arena, Marks);
        map_put(&walk->visited, file->path, marks);
    }
    while (marks->count < file->decls.count)
        arena_push(&walk->arena, marks, false);
    return marks->items;
}

// As in `diff`, callers that merely share a new allocation are not listed.
static bool is_told(const Walk *walk, Name allocation) {
    for (uint32_t i = 0; allocation && i < walk->effects.count; i++)
        if (walk->effects.items[i].effect.allocation == allocation)
            return true;
    return false;
}

static void keep_findings(Walk *walk, const Comparison *found, const GoDecl *decl, DeclId id) {
    for (uint32_t i = 0; i < found->effects.count; i++) {
        PlacedEffect placed = {found->effects.items[i], id, decl->span.start};
        if (is_told(walk, placed.effect.allocation))
            continue;
        placed.effect.message = text_copy(&walk->arena, text_of(placed.effect.message));
        arena_push(&walk->arena, &walk->effects, placed);
    }
    for (uint32_t i = 0; i < found->changed.count; i++)
        arena_push(&walk->arena, &walk->sources,
                   ((Source){id, found->changed.items[i], decl->kind}));
}

static void visit(const Walker *walker, const GoFile *file, uint32_t index) {
    Walk *walk = walker->walk;
    Arena scratch = {0};
    Comparison comparison = {walker->request, &scratch, walker->saved, .viewer = walk->viewer};
    ripple_compare(&comparison, file->decls.items[index]);
    if (!request_stopped(walker->request)) {
        keep_findings(walk, &comparison, file->decls.items[index], (DeclId){file->path, index});
        visited_in(walk, file)[index] = true;
        walk->visits++;
    }
    arena_free(&scratch);
    session_trim_bodies(walker->draft);
    session_trim_bodies(walker->saved);
}

static bool is_declaration(const GoDecl *decl, DeclId id) {
    const GoFile *file = decl->file;
    return file->path == id.path && id.index < file->decls.count &&
           file->decls.items[id.index] == decl;
}

static bool calls(GoDecl *decl, DeclId callee) {
    Arena scratch = {0};
    bool is_estimate = false;
    Units units = decision_units(&scratch, decl, &is_estimate);
    Units callees = {0};
    for (uint32_t i = 0; i < units.count; i++)
        inline_callees(units.items[i], &scratch, &callees);
    bool is_called = false;
    for (uint32_t i = 0; i < callees.count; i++)
        is_called |= is_declaration(unit_decl(callees.items[i]), callee);
    arena_free(&scratch);
    return is_called;
}

static bool depends_on(GoDecl *decl, Source source) {
    Text text = text_slice(decl->file->text, decl->span.start, decl->span.end);
    return (decl->kind == DECL_FUNC || decl->kind == source.kind) &&
           words_mention(text, source.name) &&
           (source.kind == DECL_CONST || calls(decl, source.decl));
}

static bool must_stop(const Walker *walker) {
    return walker->walk->visits >= VISIT_LIMIT || request_stopped(walker->request);
}

static void visit_users_in(const Walker *walker, const GoFile *file, Source source) {
    if (!words_mention(file->text, source.name))
        return;
    const bool *visited = visited_in(walker->walk, file);
    for (uint32_t i = 0; i < file->decls.count && !must_stop(walker); i++)
        if (!visited[i] && depends_on(file->decls.items[i], source))
            visit(walker, file, i);
}

static void add_to_stop(Walk *walk, Package *package, Source source) {
    Stop *stop = map_get(&walk->pending, package);
    if (!stop) {
        stop = arena_new(&walk->arena, Stop);
        stop->package = package;
        map_put(&walk->pending, package, stop);
        arena_push(&walk->arena, &walk->stops, stop);
    }
    arena_push(&walk->arena, &stop->sources, source);
}

// Adds the next source to the stops of the packages that may use it.
static void announce(const Walker *walker) {
    Walk *walk = walker->walk;
    Source source = walk->sources.items[walk->announced];
    const GoFile *file = session_file(walker->draft, source.decl.path);
    Packages users = {0};
    if (file && source.decl.index < file->decls.count) {
        array_push(&users, file->package);
        // A method can be called without importing its package.
        if (!file->is_test && name_is_exported(source.name))
            workspace_importers(file->package,
                                file->decls.items[source.decl.index]->receiver != NULL, &users);
    }
    if (!request_stopped(walker->request)) {
        for (uint32_t i = 0; i < users.count; i++)
            add_to_stop(walk, users.items[i], source);
        walk->announced++;
    }
    array_free(&users);
}

// Looks for the users of the stop's next source.
static void search(const Walker *walker, Stop *stop) {
    Source source = stop->sources.items[stop->done];
    const Package *package = package_read(stop->package);
    bool is_test = text_ends_with(text_of(source.decl.path), "_test.go");
    GoFiles files = is_test ? package->test_files : package->files;
    for (uint32_t i = 0; i < files.count && !must_stop(walker); i++)
        visit_users_in(walker, files.items[i], source);
    stop->done += !request_stopped(walker->request);
}

static void leave(const Walker *walker, const Stop *stop) {
    Walk *walk = walker->walk;
    map_put(&walk->pending, stop->package, NULL);
    request_progress(walker->request, "Following an edit to its callers", ++walk->stops_done,
                     walk->stops.count);
    go_state_trim_copies(walker->request->state);
}

static void step(const Walker *walker) {
    Walk *walk = walker->walk;
    Stop *stop = walk->stops_done < walk->stops.count ? walk->stops.items[walk->stops_done] : NULL;
    if (walk->announced < walk->sources.count)
        announce(walker);
    else if (!stop || walk->visits >= VISIT_LIMIT)
        walk->is_done = true;
    else if (stop->done < stop->sources.count)
        search(walker, stop);
    else
        leave(walker, stop);
}

void walk_continue(Walk *walk, Request *request) {
    Walker walker = {walk, request, go_draft_session(request), go_saved_session(request)};
    const GoFile *file = session_file(walker.draft, walk->edited.path);
    if (walk->visits == 0 && file && walk->edited.index < file->decls.count)
        visit(&walker, file, walk->edited.index);
    while (!walk->is_done && !request_stopped(request))
        step(&walker);
}
