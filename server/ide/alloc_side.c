#include "ide/alloc_side.h"

static const uint64_t MOST_WAYS = UINT64_C(1) << 36;

void alloc_side_add(AllocSide *side, const AllocLedger *ledger) {
    LedgerNode *node = alloc_side_find(side, ledger->key);
    if (node) {
        node->ledger.is_target |= ledger->is_target;
        return;
    }
    node = arena_new(side->arena, LedgerNode);
    AllocLedger *copy = &node->ledger;
    *copy = *ledger;
    copy->entries.count = copy->entries.capacity = copy->mentions.count = copy->mentions.capacity =
        0;
    for (uint32_t i = 0; i < ledger->entries.count; i++)
        arena_push(side->arena, &copy->entries, ledger->entries.items[i]);
    for (uint32_t i = 0; i < ledger->mentions.count; i++)
        arena_push(side->arena, &copy->mentions, ledger->mentions.items[i]);
    side->by_key.arena = side->arena;
    map_put(&side->by_key, copy->key, node);
    arena_push(side->arena, &side->nodes, node);
}

LedgerNode *alloc_side_find(const AllocSide *side, Name key) {
    return key ? map_get(&side->by_key, key) : NULL;
}

// Tarjan's search. Returns the lowest position on the stack that the node leads to.
static uint32_t place(AllocSide *side, LedgerNodes *stack, LedgerNode *node) {
    if (!node || node->is_placed || node->position > 0)
        return !node || node->is_placed ? UINT32_MAX : node->position;
    array_push(stack, node);
    uint32_t lowest = node->position = stack->count;
    for (uint32_t i = 0; i < node->ledger.entries.count; i++) {
        Name callee = node->ledger.entries.items[i].callee;
        uint32_t reached = place(side, stack, alloc_side_find(side, callee));
        lowest = reached < lowest ? reached : lowest;
    }
    if (lowest < node->position)
        return lowest;
    LedgerNodes members = {0};
    while (stack->count >= node->position) {
        LedgerNode *member = array_pop(stack);
        member->is_placed = true;
        member->cycle = side->cycles.count;
        arena_push(side->arena, &members, member);
    }
    arena_push(side->arena, &side->cycles, members);
    return UINT32_MAX;
}

static bool has_like(const AllocLedger *ledger, const LedgerEntry *like) {
    for (uint32_t i = 0; i < ledger->entries.count; i++) {
        const LedgerEntry *entry = &ledger->entries.items[i];
        if (entry->key == like->key && entry->path >= like->path && !entry->is_ignored)
            return true;
    }
    return false;
}

// Whether the way to another return makes the same allocation in a callee.
static bool has_alternative(const AllocSide *side, const LedgerNode *node, const LedgerEntry *own) {
    for (uint32_t i = 0; i < node->ledger.entries.count; i++) {
        const LedgerEntry *call = &node->ledger.entries.items[i];
        const LedgerNode *callee = alloc_side_find(side, call->callee);
        if (callee && callee->cycle != node->cycle && call->body == own->body && call->exit != 0 &&
            call->exit != own->exit && !call->is_ignored && has_like(&callee->ledger, own))
            return true;
    }
    return false;
}

// A ledger has one entry for the alternatives in a body. This does the same across a call. The
// entry is only ignored: the other revision may have it and not know it for one, if that call is
// inlined.
static void ignore_alternatives(const AllocSide *side, LedgerNode *node) {
    for (uint32_t i = 0; i < node->ledger.entries.count; i++) {
        LedgerEntry *entry = &node->ledger.entries.items[i];
        entry->is_ignored |=
            !entry->callee && entry->exit != 0 && has_alternative(side, node, entry);
    }
}

void alloc_side_finish(AllocSide *side) {
    LedgerNodes stack = {0};
    for (uint32_t i = 0; i < side->nodes.count; i++)
        place(side, &stack, side->nodes.items[i]);
    array_free(&stack);
    for (uint32_t i = 0; i < side->cycles.count; i++)
        for (uint32_t j = 0; j < side->cycles.items[i].count; j++)
            ignore_alternatives(side, side->cycles.items[i].items[j]);
}

static uint64_t add_ways(uint64_t left, uint64_t right) {
    return left + right < MOST_WAYS ? left + right : MOST_WAYS;
}

// How an entry is reached, given how its function is.
static Reached follow(Reached owner, const LedgerEntry *entry) {
    Reached reached = {entry, owner.first ? owner.first : entry,
                       .path = entry->path < owner.path ? entry->path : owner.path};
    if (entry->path == ON_NORMAL_PATH) {
        reached.once = entry->is_in_loop ? 0 : owner.once;
        reached.looped = add_ways(owner.looped, entry->is_in_loop ? owner.once : 0);
    }
    return reached;
}

typedef struct Spread {
    Arena *arena;
    const AllocSide *side;
    Reached *cycles; // how each is reached
    bool with_ignored;
    EntryTest *is_preferred;
    void *context;
    AllocReach reach;
} Spread;

static void enter(const Spread *spread, Reached *cycle, Reached call) {
    if (call.path > cycle->path ||
        (call.path == cycle->path && spread->is_preferred(spread->context, call.first)))
        cycle->first = call.first;
    cycle->path = call.path > cycle->path ? call.path : cycle->path;
    cycle->once = add_ways(cycle->once, call.once);
    cycle->looped = add_ways(cycle->looped, call.looped);
}

static void spread_from(Spread *spread, const LedgerNode *node, Reached how) {
    spread->reach.doubts += node->ledger.has_doubt;
    for (uint32_t i = 0; i < node->ledger.entries.count; i++) {
        Reached reached = follow(how, &node->ledger.entries.items[i]);
        const LedgerNode *callee = alloc_side_find(spread->side, reached.entry->callee);
        spread->reach.has_ignored |= reached.entry->is_ignored;
        if (reached.entry->is_ignored && !spread->with_ignored)
            continue;
        if (!reached.entry->callee)
            arena_push(spread->arena, &spread->reach.all, reached);
        else if (!callee)
            spread->reach.doubts++;
        else if (callee->cycle != node->cycle)
            enter(spread, &spread->cycles[callee->cycle], reached);
    }
}

// The entry by which a function enters its own recursion, or NULL.
static const LedgerEntry *way_into_cycle(const AllocSide *side, const LedgerNode *node) {
    for (uint32_t i = 0; i < node->ledger.entries.count; i++) {
        const LedgerEntry *entry = &node->ledger.entries.items[i];
        const LedgerNode *callee = alloc_side_find(side, entry->callee);
        if (callee && callee != node && callee->cycle == node->cycle)
            return entry;
    }
    return NULL;
}

AllocReach alloc_side_reach(Arena *arena, const AllocSide *side, const LedgerNode *node,
                            bool with_ignored, EntryTest *is_preferred, void *context) {
    Spread spread = {arena,        side,         arena_new_array(arena, Reached, node->cycle + 1),
                     with_ignored, is_preferred, .context = context};
    Reached start = {.path = ON_NORMAL_PATH, .once = 1};
    spread_from(&spread, node, start);
    start.first = way_into_cycle(side, node);
    spread.cycles[node->cycle] = start;
    for (uint32_t i = node->cycle + 1; i-- > 0;) {
        LedgerNodes members = side->cycles.items[i];
        for (uint32_t j = 0; spread.cycles[i].path > ON_PANIC_PATH && j < members.count; j++)
            if (members.items[j] != node)
                spread_from(&spread, members.items[j], spread.cycles[i]);
    }
    return spread.reach;
}

static void mention(const AllocSide *side, Map *reached, LedgerNodes *queue, LedgerNode *node) {
    if (node && !map_get(reached, node->ledger.key)) {
        map_put(reached, node->ledger.key, node);
        arena_push(side->arena, queue, node);
    }
}

Map alloc_side_mentioned(const AllocSide *side, LedgerNodes roots) {
    Map reached = {.arena = side->arena};
    Map seen = {.arena = side->arena};
    LedgerNodes queue = {0};
    for (uint32_t i = 0; i < roots.count; i++)
        mention(side, &reached, &queue, roots.items[i]);
    for (uint32_t i = 0; i < queue.count; i++) {
        const AllocLedger *ledger = &queue.items[i]->ledger;
        for (uint32_t j = 0; j < ledger->mentions.count; j++) {
            Name name = ledger->mentions.items[j];
            LedgerNode *named = alloc_side_find(side, name);
            mention(side, &reached, &queue, named);
            for (uint32_t k = 0; !named && !map_get(&seen, name) && k < side->nodes.count; k++)
                if (side->nodes.items[k]->ledger.method == name)
                    mention(side, &reached, &queue, side->nodes.items[k]);
            map_put(&seen, name, queue.items[i]);
        }
    }
    return reached;
}
