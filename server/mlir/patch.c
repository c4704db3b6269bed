// The second half of a patch. The old operations of the splice go, everything after them moves, and
// the passes of program_read run on the new ones. The rest of the program keeps its meaning as long
// as each name that it takes from the splice is still defined there. So the splice is first widened
// over the uses of any value that comes or goes, and a change to the symbols is refused.

#include "mlir/patch.h"

#include <string.h>

#include "mlir/reading.h"
#include "mlir/splice.h"

enum {
    ATTEMPTS = 4,
    DROPPED = INT32_MAX,         // as the index of an entity
    GARBAGE_ALLOWANCE = 16 << 20 // bytes that patches may leave, beyond the program's own size
};

typedef struct Patcher {
    MlirProgram *program;
    Text text;
    Arena arena;
    Splice splice;
    Piece *piece;
    Block *block;
    Operations old; // those of the splice at any depth
    Window window;
    Map successors;  // from each old entity that is seen outside the splice, to the new one
    uint32_t astray; // mentions outside the splice that still lead to such an old entity
    Map is_stale;    // the operations outside it that are to be verified again
    Operations stale;
} Patcher;

// Puts `count` new items in the place of those from `first` to `end`, in an array of an arena.
static void *replace_items(Arena *arena, void *items, uint32_t *total, uint32_t *capacity,
                           size_t size, Span range, const void *added, uint32_t count) {
    uint32_t tail = *total - range.end;
    char *target = items;
    if (range.start + count + tail > *capacity) {
        *capacity = range.start + count + tail + (range.start + tail) / 16 + 16;
        target = arena_allocate(arena, size * *capacity);
        if (range.start)
            memcpy(target, items, size * range.start);
    }
    if (tail && (target != items || count != range.end - range.start))
        memmove(target + size * (range.start + count), (char *)items + size * range.end,
                size * tail);
    if (count)
        memcpy(target + size * range.start, added, size * count);
    *total = range.start + count + tail;
    return target;
}

#define REPLACE(arena, array, range, added)                                                        \
    ((array)->items =                                                                              \
         replace_items(arena, (void *)(array)->items, &(array)->count, &(array)->capacity,         \
                       sizeof *(array)->items, range, (const void *)(added).items, (added).count))

static Span operations_in(const Operations *operations, Span span) {
    return (Span){mlir_operation_from(operations, span.start),
                  mlir_operation_from(operations, span.end)};
}

static bool starts_in(Span span, uint32_t offset) {
    return span.start <= offset && offset < span.end;
}

// Choosing the splice

static bool names_block(const Element *element) {
    for (uint32_t i = 0; element->kind != ELEMENT_REGION && i < element->children.count; i++)
        if (names_block(&element->children.items[i]))
            return true;
    return element->kind == ELEMENT_BLOCK_NAME;
}

// Labels and branches shape their whole region, and aliases, separators and stray braces their
// whole piece.
static bool are_plain(Run items, const Element *holder) {
    for (uint32_t i = 0; i < items.count; i++) {
        const Element *item = &items.items[i];
        if (names_block(item) || item->kind == ELEMENT_ALIAS || item->kind == ELEMENT_SEPARATOR ||
            (item->kind == ELEMENT_UNEXPECTED && holder->kind == ELEMENT_FILE))
            return false;
    }
    return true;
}

// The block of the splice; NULL if its region has none before or after the edit.
static Block *find_block(Patcher *patcher) {
    const Splice *splice = &patcher->splice;
    Piece *piece = patcher->piece = program_piece_at(patcher->program, splice->old_span.start + 1);
    const Region *region = piece->module->regions.items[0];
    if (splice->holder->kind == ELEMENT_REGION) {
        uint32_t last = mlir_operation_from(&piece->operations, splice->holder->span.start);
        region = NULL;
        for (const Operation *owner = last ? piece->operations.items[last - 1] : NULL;
             owner && !region; owner = operation_parent(owner))
            for (uint32_t i = 0; i < owner->regions.count && owner->block; i++)
                if (owner->regions.items[i]->span.start == splice->holder->span.start)
                    region = owner->regions.items[i];
    }
    Block *found = NULL;
    for (uint32_t i = 0; region && i < region->blocks.count; i++) {
        Block *block = region->blocks.items[i];
        found = !block->label || block->label->span.start < splice->old_span.start ? block : found;
    }
    if (!found || found->label ||
        run_find_kind(splice->items, ELEMENT_OPERATION) < splice->items.count)
        return found;
    Span range = operations_in(&found->operations, splice->old_span);
    return range.end - range.start < found->operations.count ? found : NULL;
}

static uint64_t *counter_in(Map *counts, Name name) {
    if (!map_get(counts, name))
        map_put(counts, name, arena_new(counts->arena, uint64_t));
    return map_get(counts, name);
}

// The names whose definitions in the block differ, each with a value that is not NULL.
static Map changed_values(Patcher *patcher) {
    enum {
        OLD = 1,
        NEW = 1 << 24
    };
    Map counts = {.arena = &patcher->arena};
    Span range = operations_in(&patcher->block->operations, patcher->splice.old_span);
    for (uint32_t i = range.start; i < range.end; i++) {
        const Entities *results = &patcher->block->operations.items[i]->results;
        for (uint32_t j = 0; j < results->count; j++)
            *counter_in(&counts, results->items[j]->name) += OLD;
    }
    for (uint32_t i = 0; i < patcher->splice.items.count; i++) {
        const Element *results = run_at(patcher->splice.items.items[i].children, 0);
        for (uint32_t j = 0; results->kind == ELEMENT_RESULTS && j < results->children.count; j++)
            if (results->children.items[j].kind == ELEMENT_VALUE)
                *counter_in(&counts, name_intern(element_name(&results->children.items[j]))) += NEW;
    }
    Map changed = {.arena = &patcher->arena};
    for (const MapEntry *entry = NULL; (entry = map_next(&counts, entry)) != NULL;)
        if (*(const uint64_t *)entry->value != OLD + NEW)
            map_put(&changed, entry->key, entry->value);
    return changed;
}

// Widens `reach` over the other mentions of values that come or go, and tells whether it grew.
static bool cover_mentions(Patcher *patcher, Span *reach) {
    const MlirProgram *program = patcher->program;
    Map changed = changed_values(patcher);
    Span scope = patcher->block->region->span;
    bool grew = false;
    uint32_t end = changed.count ? program_mention_from(program, scope.end) : 0;
    for (uint32_t i = program_mention_from(program, scope.start); i < end; i++) {
        const Mention *mention = program->mentions.items[i];
        if (!map_get(&changed, mention->name) || mention->role == ROLE_CHECK ||
            starts_in(patcher->splice.old_span, mention->span.start))
            continue;
        reach->start = mention->span.start < reach->start ? mention->span.start : reach->start;
        reach->end = mention->end > reach->end ? mention->end : reach->end;
        grew = true;
    }
    return grew;
}

// A RUN line or a marker decides how the whole file is read.
static bool changes_layout(const Patcher *patcher) {
    const MlirProgram *program = patcher->program;
    Edit edit = patcher->splice.edit;
    if (memchr(patcher->text.data + edit.start, '\0', edit.new_end - edit.start))
        return true;
    for (uint32_t i = 0; i < program->script.count; i++)
        if (edit.start <= program->script.items[i].span.end + 1)
            return true;
    Text rest = patcher->text;
    rest = text_slice(rest, mlir_indentation(rest.data, edit.start).start, rest.size);
    while (rest.size > 0 && rest.data <= patcher->text.data + edit.new_end) {
        Text line = mlir_shorten(text_cut(&rest, '\n'), LIT_COMMAND_LIMIT);
        if (text_find(line, text_of("RUN:")) || text_find(line, text_of("IR Dump")))
            return true;
    }
    return false;
}

static bool choose_splice(Patcher *patcher, Edit edit) {
    Span reach = {edit.start, edit.old_end};
    Splice *splice = &patcher->splice;
    for (int i = 0; i < ATTEMPTS; i++) {
        if (!mlir_find_splice(patcher->program, patcher->text, edit, reach, splice))
            return false;
        Run old = run_slice(splice->holder->children, splice->first, splice->end);
        patcher->block = are_plain(old, splice->holder) && are_plain(splice->items, splice->holder)
                             ? find_block(patcher)
                             : NULL;
        if (patcher->block && !cover_mentions(patcher, &reach))
            return !patcher->block->region->owner->unbalanced && !changes_layout(patcher);
        if (!patcher->block && splice->holder->kind == ELEMENT_FILE)
            return false;
        if (!patcher->block)
            reach = splice->holder->span;
    }
    return false;
}

// Taking the old operations out

static void mark_stale(Patcher *patcher, Operation *operation) {
    if (!operation->block || map_get(&patcher->is_stale, operation))
        return;
    map_put(&patcher->is_stale, operation, operation);
    arena_push(&patcher->arena, &patcher->stale, operation);
}

static bool points_into(const Diagnostic *error, Span span) {
    for (uint32_t i = 0; i < error->related.count; i++)
        if (starts_in(span, error->related.items[i].location.span.start))
            return true;
    return false;
}

// False if an error outside the splice would have to be found again by resolving.
static bool drop_problems(Patcher *patcher) {
    MlirProgram *program = patcher->program;
    Span span = patcher->splice.old_span;
    uint32_t count = 0;
    for (uint32_t i = 0; i < program->problems.count; i++) {
        const Problem *problem = &program->problems.items[i];
        if (starts_in(span, problem->error.span.start))
            continue;
        if (!problem->is_verified && points_into(&problem->error, span))
            return false;
        program->problems.items[count++] = *problem;
    }
    program->problems.count = count;
    return true;
}

static void drop_entity(MlirProgram *program, Entity *entity) {
    Entity *last = array_pop(&program->entities);
    last->index = entity->index;
    program->entities.items[last->index] = last;
    entity->index = DROPPED;
}

static void drop_mentions(Patcher *patcher) {
    MlirProgram *program = patcher->program;
    Span range = {program_mention_from(program, patcher->splice.old_span.start),
                  program_mention_from(program, patcher->splice.old_span.end)};
    for (uint32_t i = range.start; i < range.end; i++) {
        const Mention *mention = program->mentions.items[i];
        mention_forget(mention);
        if (mention->role == ROLE_DEFINITION)
            drop_entity(program, mention->entity);
    }
    REPLACE(&program->arena, &program->mentions, range, (Mentions){0});
}

// The mentions in FileCheck's patterns are linked anew.
static void drop_checks(MlirProgram *program) {
    if (program->directives.count == 0)
        return;
    Mentions *mentions = &program->mentions;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < mentions->count; i++)
        if (mentions->items[i]->role != ROLE_CHECK)
            mentions->items[kept++] = mentions->items[i];
    mentions->count = kept;
}

static void drop_operations(Patcher *patcher) {
    Arena *arena = &patcher->program->arena;
    Operations *all = &patcher->piece->operations;
    Span range = operations_in(all, patcher->splice.old_span);
    for (uint32_t i = range.start; i < range.end; i++) {
        arena_push(&patcher->arena, &patcher->old, all->items[i]);
        Vocable *vocable = map_get(&patcher->program->vocable_of, all->items[i]->name);
        vocable->count--;
    }
    REPLACE(arena, all, range, (Operations){0});
    range = operations_in(&patcher->piece->landmarks, patcher->splice.old_span);
    REPLACE(arena, &patcher->piece->landmarks, range, (Operations){0});
    range = operations_in(&patcher->block->operations, patcher->splice.old_span);
    REPLACE(arena, &patcher->block->operations, range, (Operations){0});
}

static void replace_comments(Patcher *patcher) {
    Spans *comments = &patcher->program->comments;
    Span range = {0};
    for (uint32_t i = 0; i < comments->count; i++) {
        Span *comment = &comments->items[i];
        range.start += comment->start < patcher->splice.old_span.start;
        range.end += comment->start < patcher->splice.old_span.end;
        if (comment->start >= patcher->splice.old_span.end)
            *comment = edit_move(patcher->splice.edit, *comment);
    }
    REPLACE(&patcher->program->arena, comments, range, patcher->splice.comments);
}

// Labels and aliases are pointed at where they stand among their neighbours.
static void point_at_items(Patcher *patcher, const Element *old, Run items) {
    const Splice *splice = &patcher->splice;
    const Element *old_tail = old + splice->end;
    const Element *new_tail = items.items + splice->first + splice->items.count;
    for (uint32_t i = 0; i < patcher->program->pieces.count; i++) {
        Piece *piece = patcher->program->pieces.items[i];
        bool in_file = splice->holder->kind == ELEMENT_FILE;
        const Region *region = in_file ? piece->module->regions.items[0] : patcher->block->region;
        for (uint32_t j = 0; j < region->blocks.count && (in_file || i == 0); j++) {
            const Element **label = &region->blocks.items[j]->label;
            if (*label)
                *label = *label < old_tail ? items.items + (*label - old)
                                           : new_tail + (*label - old_tail);
        }
        for (uint32_t j = 0; in_file && j < piece->aliases.count; j++) {
            const Element **alias = &piece->aliases.items[j];
            *alias =
                *alias < old_tail ? items.items + (*alias - old) : new_tail + (*alias - old_tail);
        }
    }
}

static void replace_elements(Patcher *patcher) {
    const Splice *splice = &patcher->splice;
    Run *children = &splice->holder->children;
    const Element *old = children->items;
    uint32_t capacity = children->count;
    children->items = replace_items(&patcher->program->arena, (void *)old, &children->count,
                                    &capacity, sizeof(Element), (Span){splice->first, splice->end},
                                    splice->items.items, splice->items.count);
    if (old)
        point_at_items(patcher, old, *children);
}

// Putting the new ones in

static void insert_operations(const Patcher *patcher, Operations *list, Operations added) {
    uint32_t at = mlir_operation_from(list, patcher->splice.new_span.start);
    REPLACE(&patcher->program->arena, list, ((Span){at, at}), added);
}

static void add_operations(Patcher *patcher) {
    MlirProgram *program = patcher->program;
    uint32_t first_problem = program->problems.count;
    mlir_check_syntax(program, patcher->splice.items);
    patcher->window = mlir_build_window(program, patcher->piece, patcher->block,
                                        patcher->splice.items, first_problem);
    insert_operations(patcher, &patcher->piece->operations, patcher->window.all);
    insert_operations(patcher, &patcher->piece->landmarks, patcher->window.landmarks);
    insert_operations(patcher, &patcher->block->operations, patcher->window.outermost);
}

static void succeed(Patcher *patcher, const Entity *old, Entity *new) {
    map_put(&patcher->successors, old, new);
    patcher->astray += new ? old->uses + old->inner_uses : 0;
}

static uint32_t next_named(const Operations *operations, uint32_t index) {
    while (index < operations->count && !operations->items[index]->symbol_name)
        index++;
    return index;
}

// Gives an operation the symbol of the old one, if it would have come by it in the same way.
static bool inherit_symbol(Patcher *patcher, const Operation *old, Operation *new) {
    MlirProgram *program = patcher->program;
    Operation *table = operation_parent(new);
    const Operation *old_table = operation_parent(old);
    Name name = mlir_symbol_name(new->symbol_name);
    bool is_alike =
        old->symbol && old->symbol->name == name && !old->symbol->guessed &&
        old->name == new->name && old->generic == new->generic &&
        old->is_function == new->is_function &&map_get(&old_table->symbols, name) == old->symbol &&
        (table == old_table || map_get(&patcher->successors, old_table) == table);
    if (!is_alike)
        return false;
    new->symbol = program_define(program, ENTITY_SYMBOL, new->symbol_name, new, &table->span);
    map_put(&table->symbols, name, new->symbol);
    map_put(&patcher->successors, old, new);
    succeed(patcher, old->symbol, new->symbol);
    if (map_get(&program->any_symbol, name) == old->symbol)
        map_put(&program->any_symbol, name, new->symbol);
    return true;
}

static bool inherit_symbols(Patcher *patcher) {
    const Operations *old = &patcher->old;
    const Operations *new = &patcher->window.all;
    uint32_t i = next_named(old, 0);
    uint32_t j = next_named(new, 0);
    for (; i < old->count && j < new->count; i = next_named(old, i + 1), j = next_named(new, j + 1))
        if (!inherit_symbol(patcher, old->items[i], new->items[j]))
            return false;
    return i == old->count && j == new->count;
}

static void collect_values(Map *names, Run run) {
    for (uint32_t i = 0; i < run.count; i++) {
        if (run.items[i].kind == ELEMENT_VALUE)
            map_put(names, name_intern(element_name(&run.items[i])), names);
        collect_values(names, run.items[i].children);
    }
}

// The values of the regions around the splice whose names occur in it.
static Entities values_around(Patcher *patcher) {
    Map names = {.arena = &patcher->arena};
    collect_values(&names, patcher->splice.items);
    Span region = patcher->block->region->span;
    Entities around = {0};
    for (const MapEntry *entry = NULL; (entry = map_next(&names, entry)) != NULL;)
        for (Entity *value = map_get(&patcher->program->last_value_of, entry->key); value;
             value = value->namesake)
            if (value->index != DROPPED &&
                span_holds(entity_scope(value), (Span){region.start + 1, region.end - 1}))
                arena_push(&patcher->arena, &around, value);
    return around;
}

static void resolve_values(Patcher *patcher) {
    mlir_resolve_window(patcher->program, &patcher->window, values_around(patcher));
    Map results = {.arena = &patcher->arena};
    for (uint32_t i = 0; i < patcher->window.outermost.count; i++) {
        const Entities *new = &patcher->window.outermost.items[i]->results;
        for (uint32_t j = 0; j < new->count; j++)
            map_put(&results, new->items[j]->name, new->items[j]);
    }
    for (uint32_t i = 0; i < patcher->old.count; i++) {
        const Operation *old = patcher->old.items[i];
        for (uint32_t j = 0; old->block == patcher->block && j < old->results.count; j++)
            succeed(patcher, old->results.items[j], map_get(&results, old->results.items[j]->name));
    }
}

static void redirect_mention(Patcher *patcher, Mention *mention) {
    Entity *successor = mention->entity ? map_get(&patcher->successors, mention->entity) : NULL;
    if (!successor)
        return;
    mention_resolve(mention, successor);
    mark_stale(patcher, mention->operation);
    patcher->astray--;
}

// Leads the first `count` mentions, which lie outside the splice, from old entities to new ones.
// Uses are mostly near, so it works outwards until it has met them all.
static void redirect(Patcher *patcher, uint32_t count) {
    Mention **mentions = patcher->program->mentions.items;
    uint32_t after = mlir_mention_from(mentions, count, patcher->splice.new_span.start);
    for (uint32_t before = after; patcher->astray > 0 && (before > 0 || after < count);) {
        if (after < count)
            redirect_mention(patcher, mentions[after++]);
        if (before > 0)
            redirect_mention(patcher, mentions[--before]);
    }
}

// The first `kept` mentions are in order, and the rest are to go among them.
static void merge_mentions(Patcher *patcher, uint32_t kept) {
    Mentions *all = &patcher->program->mentions;
    Mentions new = {0};
    for (uint32_t i = kept; i < all->count; i++)
        arena_push(&patcher->arena, &new, all->items[i]);
    mlir_sort_mentions(&new);
    while (new.count > 0) {
        Mention *last = array_pop(&new);
        uint32_t at = mlir_mention_from(all->items, kept, last->span.start);
        memmove((void *)(all->items + at + new.count + 1), (void *)(all->items + at),
                (kept - at) * sizeof(Mention *));
        all->items[at + new.count] = last;
        kept = at;
    }
}

static void summarize_again(Patcher *patcher) {
    Operation *owner = patcher->block->region->owner;
    Operation *function = owner->is_function ? owner : owner->function;
    mlir_summarize(patcher->program, (Operations){&function, function != NULL, 1});
    mlir_summarize(patcher->program, patcher->window.landmarks);
}

static void verify_again(Patcher *patcher) {
    MlirProgram *program = patcher->program;
    Operation *owner = patcher->block->region->owner;
    for (Operation *at = owner; at->block; at = operation_parent(at)) {
        at->malformed = false;
        for (uint32_t i = 0; i < program->problems.count && !at->malformed; i++)
            at->malformed = !program->problems.items[i].culprit &&
                            starts_in(at->span, program->problems.items[i].error.span.start);
        mark_stale(patcher, at);
    }
    uint32_t count = 0;
    for (uint32_t i = 0; i < program->problems.count; i++) {
        const Problem *problem = &program->problems.items[i];
        for (Operation *at = problem->culprit; at; at = operation_parent(at))
            at->broken = at->malformed;
        if (!problem->is_verified || !map_get(&patcher->is_stale, problem->culprit))
            program->problems.items[count++] = *problem;
    }
    program->problems.count = count;
    for (Operation *at = owner; at; at = operation_parent(at))
        at->broken = at->malformed;
    mlir_infer_types(program, patcher->window.all);
    mlir_verify(program, patcher->window.all);
    mlir_verify(program, patcher->stale);
    mlir_gather_errors(program);
}

static bool apply(Patcher *patcher) {
    MlirProgram *program = patcher->program;
    if (!drop_problems(patcher))
        return false;
    drop_mentions(patcher);
    drop_checks(program);
    drop_operations(patcher);
    replace_comments(patcher);
    mlir_move_program(program, patcher->text, &patcher->splice);
    replace_elements(patcher);

    uint32_t outside = program->mentions.count;
    add_operations(patcher);
    if (!inherit_symbols(patcher))
        return false;
    mlir_resolve_names(program, patcher->piece, patcher->window.all);
    resolve_values(patcher);
    redirect(patcher, outside);
    mlir_find_directives(program);
    mlir_link_checks(program);
    merge_mentions(patcher, outside);
    verify_again(patcher);
    summarize_again(patcher);
    return true;
}

bool program_patch(MlirProgram *program, Text text, Edit edit) {
    if (program->file->kind != ELEMENT_FILE || program->layout.parts.count > 1 ||
        program->layout.has_own_marker || program->layout.has_files || edit.start == 0 ||
        program->arena.size > 2 * program->first_size + GARBAGE_ALLOWANCE)
        return false;
    Patcher patcher = {program, .text = text};
    patcher.successors.arena = patcher.is_stale.arena = &patcher.arena;
    bool is_done = choose_splice(&patcher, edit) &&
                   !(patcher.piece->heading.end && patcher.splice.holder->kind == ELEMENT_FILE) &&
                   apply(&patcher);
    arena_free(&patcher.arena);
    return is_done;
}
