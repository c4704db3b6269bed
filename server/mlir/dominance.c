// The dominator tree of a region's blocks, by iteration in reverse postorder.

#include "mlir/reading.h"

#include "base/require.h"

typedef struct Node {
    Block *block;
    Array(struct Node *) predecessors;
    struct Node *dominator;
    uint32_t postorder;
    uint32_t next_successor;
    uint32_t size;      // of its subtree
    uint32_t next_free; // number in that subtree
} Node;
typedef Array(Node *) Nodes;

static Node *enter(Arena *arena, Map *node_of, Nodes *path, Block *block) {
    Node *node = arena_new(arena, Node);
    *node = (Node){block, .size = 1};
    map_put(node_of, block, node);
    arena_push(arena, path, node);
    return node;
}

// The reachable blocks in postorder.
static Nodes walk(Arena *arena, Block *entry) {
    Map node_of = {.arena = arena};
    Nodes path = {0};
    Nodes order = {0};
    enter(arena, &node_of, &path, entry);
    while (path.count > 0) {
        Node *node = array_last(&path);
        if (node->next_successor == node->block->successors.count) {
            node->postorder = order.count;
            arena_push(arena, &order, node);
            path.count--;
            continue;
        }
        Block *target = node->block->successors.items[node->next_successor++];
        Node *successor = map_get(&node_of, target);
        if (!successor)
            successor = enter(arena, &node_of, &path, target);
        arena_push(arena, &successor->predecessors, node);
    }
    return order;
}

static Node *common_dominator(Node *left, Node *right) {
    while (left && left != right) {
        if (left->postorder < right->postorder)
            left = left->dominator;
        else
            right = right->dominator;
    }
    return right;
}

// Latest predecessors first: along a chain of early exits, each step is then a short one.
static bool improve(Node *node) {
    Node *best = NULL;
    for (uint32_t i = 0; i < node->predecessors.count; i++)
        if (node->predecessors.items[i]->dominator)
            best = common_dominator(best, node->predecessors.items[i]);
    bool changed = best != node->dominator;
    node->dominator = best;
    return changed;
}

void mlir_find_dominators(const Region *region) {
    if (region->blocks.count == 0)
        return;
    Block *entry = region->blocks.items[0];
    entry->subtree = (Span){1, 2};
    if (region->blocks.count == 1)
        return;
    Arena arena = {0};
    Nodes order = walk(&arena, entry);
    REQUIRE(order.items); // the entry is always reached
    Node *root = array_pop(&order);
    root->dominator = root;
    for (bool changed = true; changed;) {
        changed = false;
        for (uint32_t i = order.count; i-- > 0;)
            changed |= improve(order.items[i]);
    }
    for (uint32_t i = 0; i < order.count; i++)
        order.items[i]->dominator->size += order.items[i]->size;
    entry->subtree.end = 1 + root->size;
    root->next_free = 2;
    for (uint32_t i = order.count; i-- > 0;) {
        Node *node = order.items[i];
        uint32_t start = node->dominator->next_free;
        node->block->subtree = (Span){start, start + node->size};
        node->dominator->next_free += node->size;
        node->next_free = start + 1;
    }
    arena_free(&arena);
}

bool mlir_dominates(const Block *dominator, const Block *block) {
    return span_holds(dominator->subtree, block->subtree);
}
