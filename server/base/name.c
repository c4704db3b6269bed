#include "base/name.h"

#include <stdatomic.h>
#include <string.h>
#include <uv.h>

enum {
    FIRST_CAPACITY = 1 << 12
};

// `name` is written last and once, so whoever sees it may read the rest without the lock.
typedef struct Slot {
    _Atomic(Name) name;
    uint32_t hash;
    uint32_t size;
} Slot;

typedef struct Table {
    uint32_t capacity;
    Slot slots[];
} Table;

// Nearly every name is known already, so only adding one takes the lock. A table that is outgrown
// stays in the arena, as another thread may still be reading it.
static uv_once_t lock_once = UV_ONCE_INIT;
static uv_mutex_t lock;
static Arena arena;
static uint32_t count;
static _Atomic(Table *) current_table;

// Sets `*found` to the slot's name, which is NULL if the text belongs there.
static Slot *find_slot(Table *table, Text text, uint32_t hash, Name *found) {
    for (uint32_t i = hash;; i++) {
        Slot *slot = &table->slots[i & (table->capacity - 1)];
        *found = atomic_load_explicit(&slot->name, memory_order_acquire);
        if (!*found || (slot->hash == hash && text_equal((Text){*found, slot->size}, text)))
            return slot;
    }
}

// Returns the name that the table then has for the text. If it has none yet, that is `name`, or a
// copy of the text if `name` is NULL.
static Name insert(Table *table, Text text, uint32_t hash, Name name) {
    Name found;
    Slot *slot = find_slot(table, text, hash, &found);
    if (found)
        return found;
    count += !name;
    name = name ? name : text_copy(&arena, text);
    slot->hash = hash;
    slot->size = (uint32_t)text.size;
    atomic_store_explicit(&slot->name, name, memory_order_release);
    return name;
}

static Table *grown(const Table *old) {
    uint32_t capacity = old ? 2 * old->capacity : FIRST_CAPACITY;
    Table *table = arena_allocate(&arena, sizeof(Table) + capacity * sizeof(Slot));
    table->capacity = capacity;
    for (uint32_t i = 0; old && i < old->capacity; i++) {
        const Slot *slot = &old->slots[i];
        if (slot->name)
            insert(table, (Text){slot->name, slot->size}, slot->hash, slot->name);
    }
    return table;
}

static void create_lock(void) {
    uv_mutex_init(&lock);
}

static Name add(Text text, uint32_t hash) {
    uv_once(&lock_once, create_lock);
    uv_mutex_lock(&lock);
    if (!current_table || count >= current_table->capacity / 4 * 3)
        current_table = grown(current_table);
    Name name = insert(current_table, text, hash, NULL);
    uv_mutex_unlock(&lock);
    return name;
}

Name name_intern(Text text) {
    uint64_t whole_hash = text_hash(text);
    uint32_t hash = (uint32_t)(whole_hash ^ (whole_hash >> 32));
    Table *table = atomic_load_explicit(&current_table, memory_order_acquire);
    Name name = NULL;
    if (table)
        find_slot(table, text, hash, &name);
    return name ? name : add(text, hash);
}

Name name_of(const char *string) {
    return name_intern(text_of(string));
}
