#include "go/results/alloc_trace.h"

#include "base/map.h"
#include "go/load/workspace.h"
#include "go/results/alloc_words.h"

enum {
    LIBRARY_STEPS_SHOWN = 6
};

typedef struct Found {
    AllocStep step;
    const struct Found *caller;
} Found;

typedef struct Search {
    AllocQuery *query;
    AllocFilter *filter;
    Array(const Found *) queue;
    Map seen; // activations
} Search;

// A summary may leave out the classes that a plain allocation outweighs.
static bool may_count(const AllocFilter *filter, AllocSummary summary) {
    for (int i = 0; i < ALLOC_CLASS_COUNT; i++)
        if (summary.paths[i] >= filter->least && (filter->classes >> i & 1 || i == ALLOC_PLAIN))
            return true;
    return false;
}

static bool ends_search(const AllocFilter *filter, StepEffect effect) {
    if (effect.kind == EFFECT_OWN)
        return filter->classes >> effect.class & 1;
    return activation_doubt(effect.callee) && filter->classes == 1 << ALLOC_UNKNOWN;
}

// Returns the first step that ends the search, and queues the calls before it.
static const Found *consider(Search *search, AllocSteps steps, const Found *caller) {
    Arena *arena = alloc_arena(search->query);
    for (uint32_t i = 0; i < steps.count; i++) {
        const AllocStep *step = &steps.items[i];
        if (!may_count(search->filter, step->summary) ||
            (search->filter->ignores && ignores_step(search->filter->ignores, step->step)))
            continue;
        Found *found = arena_copy(arena, &(Found){*step, caller}, sizeof *found);
        if (ends_search(search->filter, step->effect))
            return found;
        if (step->effect.callee && !map_get(&search->seen, step->effect.callee)) {
            map_put(&search->seen, step->effect.callee, found);
            arena_push(arena, &search->queue, found);
        }
    }
    return NULL;
}

static void add_callers(Arena *arena, const Found *found, AllocSteps *path) {
    if (found) {
        add_callers(arena, found->caller, path);
        arena_push(arena, path, found->step);
    }
}

AllocSteps alloc_shortest_path(AllocQuery *query, AllocSteps first, AllocFilter *filter) {
    Search search = {query, filter, .seen.arena = alloc_arena(query)};
    const Found *found = consider(&search, first, NULL);
    for (uint32_t i = 0; !found && i < search.queue.count && !alloc_is_interrupted(query); i++) {
        const Found *call = search.queue.items[i];
        found = consider(&search, alloc_steps_in(query, call->step.effect.callee), call);
    }
    AllocSteps path = {0};
    add_callers(alloc_arena(query), found, &path);
    return path;
}

AllocSteps alloc_example(AllocQuery *query, AllocSteps first) {
    AllocSummary all = {0};
    for (uint32_t i = 0; i < first.count; i++)
        all = summary_join(all, first.items[i].summary);
    AllocSummary known = all;
    known.paths[ALLOC_UNKNOWN] = ON_NO_PATH;
    AllocSummary shown = summary_verdict(all) == ALLOCATES_MAY ? known : all;
    AllocFilter filter = {1U << summary_class(shown), summary_path(shown), NULL};
    return alloc_shortest_path(query, first, &filter);
}

typedef struct Tree {
    AllocQuery *query;
    const Package *viewer;
    bool is_whole;
    bool folds_unknown; // there are known allocations, which it would bury
    AllocLines lines;
    Map seen; // activations
} Tree;

static void add_line(Tree *tree, Excerpt at, uint32_t depth, const char *message) {
    arena_push(alloc_arena(tree->query), &tree->lines, ((AllocLine){at, message, depth}));
}

static bool is_inside(const Step *step, const Inlining *call) {
    const Inlining *inlining = step ? step->inlining : NULL;
    while (inlining && inlining != call)
        inlining = inlining->outer;
    return inlining != NULL;
}

// Adds the inlined calls that the previous step was not in. Returns the depth inside them.
static uint32_t add_inlinings(Tree *tree, const AllocStep *step, const Inlining *call,
                              const Step *previous, uint32_t depth) {
    if (call == step->within)
        return depth;
    depth = add_inlinings(tree, step, call->outer, previous, depth);
    if (!is_inside(previous, call))
        add_line(tree, call->call.at, depth,
                 arena_printf(alloc_arena(tree->query), "%s%s",
                              inlining_words(alloc_arena(tree->query), call, tree->viewer),
                              call->call.loops > 0 ? ", in a loop" : ""));
    return depth + 1;
}

// Returns the depth of what its callee does.
static uint32_t add_step(Tree *tree, const AllocStep *step, const Step *previous, uint32_t depth) {
    static const char *const paths[] = {"", ", on the way to a panic", ", on the way to an error",
                                        ""};
    depth = add_inlinings(tree, step, step->step->inlining, previous, depth);
    add_line(tree, step->step->position.at, depth,
             arena_printf(alloc_arena(tree->query), "%s%s%s",
                          alloc_step_words(tree->query, step, tree->viewer).message,
                          step->step->position.loops > 0 ? ", in a loop" : "",
                          paths[step->step->path]));
    return depth + 1;
}

static void add_path(Tree *tree, AllocSteps path, uint32_t depth) {
    for (uint32_t i = 0; i < path.count; i++)
        depth = add_step(tree, &path.items[i], NULL, depth);
}

AllocLines alloc_path_lines(AllocQuery *query, AllocSteps path, const Package *viewer) {
    Tree tree = {query, .viewer = viewer};
    add_path(&tree, path, 0);
    return tree.lines;
}

static bool is_library(const Tree *tree, const Activation *callee) {
    const Package *package = activation_outline(callee)->extent.decl->file->package;
    return !tree->is_whole && package != tree->viewer && !package_is_editable(package);
}

static void add_steps(Tree *tree, AllocSteps steps, uint32_t depth, bool is_in_library);

// Of what a library calls in turn, one example is enough.
static void add_callee(Tree *tree, Activation *callee, uint32_t depth, bool is_in_library) {
    if (map_get(&tree->seen, callee)) {
        AllocLine *call = &array_last(&tree->lines);
        call->message = arena_printf(alloc_arena(tree->query), "%s (see above)", call->message);
        return;
    }
    map_put(&tree->seen, callee, callee);
    AllocSteps steps = alloc_steps_in(tree->query, callee);
    if (is_in_library && is_library(tree, callee))
        add_path(tree, alloc_example(tree->query, steps), depth);
    else
        add_steps(tree, steps, depth, is_library(tree, callee));
}

static void add_folded(Tree *tree, uint32_t depth, uint32_t count, const char *where) {
    if (count > 0) {
        add_line(tree, (Excerpt){0}, depth,
                 arena_printf(alloc_arena(tree->query), "%u place%s %s", count,
                              count == 1 ? "" : "s", where));
    }
}

static PathKind known_path(AllocSummary summary) {
    summary.paths[ALLOC_UNKNOWN] = ON_NO_PATH;
    return summary_path(summary);
}

static void add_steps(Tree *tree, AllocSteps steps, uint32_t depth, bool is_in_library) {
    uint32_t counts[ON_NORMAL_PATH + 1] = {0};
    uint32_t most = is_in_library ? LIBRARY_STEPS_SHOWN : UINT32_MAX;
    const Step *previous = NULL;
    for (uint32_t i = 0; i < steps.count; i++) {
        const AllocStep *step = &steps.items[i];
        PathKind path = tree->is_whole ? ON_NORMAL_PATH : summary_path(step->summary);
        if (tree->folds_unknown && path == ON_NORMAL_PATH && known_path(step->summary) != path)
            path = ON_NO_PATH; // stands for unknown code here
        if (++counts[path] > most || path != ON_NORMAL_PATH)
            continue;
        uint32_t inner = add_step(tree, step, previous, depth);
        previous = step->step;
        if (step->effect.callee)
            add_callee(tree, step->effect.callee, inner, is_in_library);
    }
    uint32_t normal = counts[ON_NORMAL_PATH];
    add_folded(tree, depth, normal > most ? normal - most : 0, "more in the library");
    add_folded(tree, depth, counts[ON_NO_PATH], "where unknown code is called");
    add_folded(tree, depth, counts[ON_ERROR_PATH], "on the way to an error");
    add_folded(tree, depth, counts[ON_PANIC_PATH], "on the way to a panic");
}

// What stands below a line, as a Name; NULL if nothing does. Sets `*end` to the index after it.
static Name branch_below(AllocLines lines, uint32_t index, uint32_t *end) {
    Buffer text = {0};
    uint32_t depth = lines.items[index].depth;
    for (*end = index + 1; *end < lines.count && lines.items[*end].depth > depth; ++*end) {
        const AllocLine *line = &lines.items[*end];
        buffer_printf(&text, "%u %p %u %s\n", line->depth - depth, (const void *)line->at.decl,
                      line->at.anchor, line->message);
    }
    Name name = text.size > 0 ? name_intern(buffer_text(&text)) : NULL;
    buffer_free(&text);
    return name;
}

// Each inlined call has its callee's steps anew. They are shown again only if they differ.
static AllocLines fold_repeats(Arena *arena, AllocLines lines) {
    AllocLines kept = {0};
    Map seen = {.arena = arena};
    for (uint32_t i = 0, end = 0; i < lines.count; i++) {
        AllocLine line = lines.items[i];
        Name branch = branch_below(lines, i, &end);
        if (branch && end > i + 2 && map_get(&seen, branch)) {
            line.message = arena_printf(arena, "%s (see above)", line.message);
            i = end - 1;
        } else if (branch) {
            map_put(&seen, branch, lines.items);
        }
        arena_push(arena, &kept, line);
    }
    return kept;
}

AllocLines alloc_tree(AllocQuery *query, const Decision *decision, bool is_whole) {
    Tree tree = {query, decision->decl->file->package, is_whole, .seen.arena = alloc_arena(query)};
    AllocSteps steps = alloc_steps(query, decision);
    for (uint32_t i = 0; i < steps.count; i++) {
        tree.folds_unknown |= !is_whole && known_path(steps.items[i].summary) == ON_NORMAL_PATH;
        if (!steps.items[i].within)
            map_put(&tree.seen, steps.items[i].owner, steps.items[i].owner);
    }
    add_steps(&tree, steps, 0, false);
    return is_whole ? tree.lines : fold_repeats(alloc_arena(query), tree.lines);
}
