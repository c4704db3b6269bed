#include "ide/alloc_changes.h"

#include <inttypes.h>
#include <string.h>

#include "base/os/path.h"

// What an allocation weighs. Growth, and what often fits in the frame, count half.
enum {
    HALF = 1,
    WHOLE = 2,
    FILLING = 3, // besides its growth; so it outweighs the one `make` that would avoid it
    IN_LOOP = 8, // times as much
};

typedef struct Comparer {
    Arena *arena;
    AllocSide *before;
    AllocSide *after;
    Map told; // from what identify gives to its AllocChange
    AllocChanges changes;
} Comparer;

// All of one key that a function reaches.
typedef struct Share {
    Array(const Reached *) all;
    int64_t weight;
    int64_t excess; // over the other side's
    bool grows;
} Share;

// What one function allocates on one side.
typedef struct Account {
    const LedgerNode *node;
    const struct Account *other;
    const struct Account *whole; // the same, with its ignored lines
    AllocReach reach;
    Map by_key;
    Array(Share *) shares;
    int64_t weight;
    PathKind paths[ALLOC_CLASS_COUNT];
} Account;

static bool is_known(AllocClass class) {
    return class == ALLOC_PLAIN || class == ALLOC_GROWTH;
}

static int64_t weight_of(const Reached *reached) {
    int64_t times = (int64_t)(reached->once + IN_LOOP * reached->looped);
    if (reached->entry->class != ALLOC_PLAIN)
        return reached->entry->is_filling ? times * FILLING : 0;
    return times * (reached->entry->is_conditional ? HALF : WHOLE);
}

static int count_like(const AllocLedger *ledger, const LedgerEntry *like) {
    int count = 0;
    for (uint32_t i = 0; i < ledger->entries.count; i++) {
        const LedgerEntry *entry = &ledger->entries.items[i];
        if (entry->key == like->key && entry->path >= like->path &&
            entry->is_filling >= like->is_filling)
            count += entry->is_in_loop ? IN_LOOP : 1;
    }
    return count;
}

// Whether the function has more such entries of its own than on the other side.
static bool is_new_entry(void *context, const LedgerEntry *entry) {
    const Account *account = context;
    return count_like(&account->node->ledger, entry) >
           count_like(&account->other->node->ledger, entry);
}

// A thing grows as often, however many places add to it.
static void add_reached(Arena *arena, Account *account, const Reached *reached) {
    const LedgerEntry *entry = reached->entry;
    if (reached->path > account->paths[entry->class])
        account->paths[entry->class] = reached->path;
    Share *share = map_get(&account->by_key, entry->key);
    if (!share) {
        share = arena_new(arena, Share);
        map_put(&account->by_key, entry->key, share);
        arena_push(arena, &account->shares, share);
    }
    bool grows = entry->class == ALLOC_GROWTH && reached->path == ON_NORMAL_PATH;
    int64_t weight = weight_of(reached) + (grows && !share->grows ? HALF : 0);
    share->grows |= grows;
    share->weight += weight;
    account->weight += weight;
    arena_push(arena, &share->all, reached);
}

static void fill_account(Arena *arena, const AllocSide *side, Account *account, bool with_ignored) {
    account->by_key.arena = arena;
    account->reach =
        alloc_side_reach(arena, side, account->node, with_ignored, is_new_entry, account);
    for (uint32_t i = 0; i < account->reach.all.count; i++)
        add_reached(arena, account, &account->reach.all.items[i]);
}

static void open_account(Arena *arena, const AllocSide *side, Account *account) {
    Account *whole = arena_copy(arena, account, sizeof *account);
    fill_account(arena, side, account, false);
    if (account->reach.has_ignored)
        fill_account(arena, side, whole, true);
    account->whole = account->reach.has_ignored ? whole : account;
}

static const LedgerEntry *entry_of(const Share *share) {
    return share->all.items[0]->entry;
}

static int64_t weight_in(const Account *account, Name key) {
    const Share *share = map_get(&account->by_key, key);
    return share ? share->weight : 0;
}

static int64_t ignored_in(const Account *account, Name key) {
    return weight_in(account->whole, key) - weight_in(account, key);
}

// To write or remove a comment changes no allocation, so what only the other side ignores is left
// out.
static void find_excess(Account *account) {
    for (uint32_t i = 0; i < account->shares.count; i++) {
        Share *share = account->shares.items[i];
        Name key = entry_of(share)->key;
        share->excess = share->weight - weight_in(account->other, key);
        int64_t ignored = ignored_in(account->other, key) - ignored_in(account, key);
        ignored = ignored < share->excess ? ignored : share->excess;
        if (ignored > 0) {
            share->excess -= ignored;
            account->weight -= ignored;
        }
    }
}

// Takes a gain and a loss for one allocation under another name, and strikes out both.
static void cancel_renamed(Account *now, Account *old) {
    for (uint32_t i = 0; i < now->shares.count; i++) {
        Share *gain = now->shares.items[i];
        for (uint32_t j = 0; gain->excess > 0 && j < old->shares.count; j++) {
            Share *loss = old->shares.items[j];
            if (loss->excess == gain->excess && entry_of(loss)->class == entry_of(gain)->class &&
                entry_of(loss)->size == entry_of(gain)->size &&
                entry_of(loss)->is_call == entry_of(gain)->is_call)
                gain->excess = loss->excess = 0;
        }
    }
}

// A `make` stands for growth that is gone or, if it leaves room, that is still written beside it.
static bool is_replaced_by(const Share *growth, const LedgerEntry *made, const AllocSide *before) {
    bool is_near = growth->excess > 0 || !alloc_side_find(before, made->home);
    for (uint32_t i = 0; i < growth->all.count; i++)
        is_near |= growth->all.items[i]->entry->home == made->home;
    return entry_of(growth)->class == ALLOC_GROWTH && growth->weight > 0 && is_near &&
           (growth->excess > 0 || made->sizing == SIZING_CAPACITY);
}

static void excuse_presizing(Arena *arena, const AllocSide *before, Account *now, Account *old) {
    bool *is_used = arena_new_array(arena, bool, old->shares.count);
    for (uint32_t i = 0; i < now->shares.count; i++) {
        Share *gain = now->shares.items[i];
        for (uint32_t j = 0; gain->excess > 0 && entry_of(gain)->sizing && j < old->shares.count;
             j++) {
            if (!is_used[j] && is_replaced_by(old->shares.items[j], entry_of(gain), before)) {
                is_used[j] = true;
                now->weight -= gain->excess;
                gain->excess = 0;
            }
        }
    }
}

static Name identify(Arena *arena, AllocChangeKind kind, const LedgerEntry *entry) {
    return name_of(arena_printf(arena, "%d %s:%u:%u %s", kind, entry->written.path,
                                entry->written.line, entry->written.column, entry->key));
}

typedef struct Telling {
    Comparer *comparer;
    Arena *scratch;
    const AllocLedger *function;
    bool is_last_pass; // the first tells only what is written in the function itself
    uint32_t first_change;
    Map counted; // the changes that have this function among their callers
} Telling;

static AllocChange *add_change(Telling *telling, AllocChangeKind kind, const Reached *reached) {
    Comparer *comparer = telling->comparer;
    for (uint32_t i = telling->first_change; i < comparer->changes.count; i++) {
        AllocChange *change = comparer->changes.items[i];
        if (change->kind == kind && reached->entry->home != telling->function->key &&
            change->entry->home != telling->function->key &&
            file_place_compare(change->first->place, reached->first->place) == 0) {
            change->others++;
            return change;
        }
    }
    AllocChange *change = arena_new(comparer->arena, AllocChange);
    *change = (AllocChange){kind, telling->function, reached->entry, .first = reached->first};
    arena_push(comparer->arena, &comparer->changes, change);
    return change;
}

// An allocation that is told at one function is told again where another makes a new call to it,
// unless it is the callee itself that has changed.
static bool is_told_again(Account *account, const Reached *reached, const AllocChange *told) {
    Name blamed = told->function->key;
    return reached->first->callee && is_new_entry(account, reached->first) &&
           blamed != reached->entry->home && blamed != reached->first->callee;
}

static void tell(Telling *telling, AllocChangeKind kind, Account *account, const Reached *reached) {
    bool is_own = reached->entry->home == telling->function->key;
    if (is_own == telling->is_last_pass)
        return;
    Name identity = identify(telling->scratch, kind, reached->entry);
    AllocChange *told = map_get(&telling->comparer->told, identity);
    if (told && !is_told_again(account, reached, told)) {
        told->callers += told->function != telling->function && !map_get(&telling->counted, told);
        map_put(&telling->counted, told, told);
        return;
    }
    AllocChange *change = add_change(telling, kind, reached);
    const Share *other = map_get(&account->other->by_key, reached->entry->key);
    if (change->entry == reached->entry)
        change->is_now_in_loop = other && reached->looped > 0 && other->all.items[0]->looped == 0;
    if (!told)
        map_put(&telling->comparer->told, identity, change);
}

// Of several that are written alike, those in a function that has more of them than it had.
static bool is_to_blame(const Telling *telling, const Account *account, const Reached *reached) {
    const Comparer *comparer = telling->comparer;
    const LedgerNode *old = alloc_side_find(comparer->before, reached->entry->home);
    const LedgerNode *now = alloc_side_find(comparer->after, reached->entry->home);
    int change = (now ? count_like(&now->ledger, reached->entry) : 0) -
                 (old ? count_like(&old->ledger, reached->entry) : 0);
    return &account->node->ledger == telling->function ? change > 0 : change < 0;
}

static void tell_share(Telling *telling, AllocChangeKind kind, Account *account,
                       const Share *share) {
    const Reached *best = NULL;
    int best_rank = -1;
    for (uint32_t i = 0; i < share->all.count; i++) {
        const Reached *reached = share->all.items[i];
        int rank = 4 * (int)reached->path + 2 * is_new_entry(account, reached->first) +
                   is_to_blame(telling, account, reached);
        best = rank >= best_rank ? reached : best;
        best_rank = rank > best_rank ? rank : best_rank;
    }
    if (best && best->path > ON_PANIC_PATH)
        tell(telling, kind, account, best);
}

static bool may_allocate(const Account *account) {
    return account->paths[ALLOC_PLAIN] > ON_PANIC_PATH ||
           account->paths[ALLOC_GROWTH] > ON_PANIC_PATH;
}

static bool is_clean(const Account *account) {
    return !may_allocate(account) && account->paths[ALLOC_UNKNOWN] <= ON_PANIC_PATH &&
           account->reach.doubts == 0;
}

// Tells what `account` has that the other side has not, if that makes it the worse.
static void tell_excess(Telling *telling, AllocChangeKind kind, Account *account) {
    bool is_first = may_allocate(account) && is_clean(account->other);
    for (uint32_t i = 0; i < account->shares.count; i++) {
        const Share *share = account->shares.items[i];
        bool is_new = is_first && !map_get(&account->other->whole->by_key, entry_of(share)->key);
        if (is_known(entry_of(share)->class) &&
            (is_new || (share->excess > 0 && account->weight > account->other->weight)))
            tell_share(telling, kind, account, share);
    }
}

static void tell_doubts(Telling *telling, Account *now) {
    for (uint32_t i = 0; is_clean(now->other) && !may_allocate(now) && i < now->shares.count; i++) {
        AllocClass class = entry_of(now->shares.items[i])->class;
        if (now->other->whole->paths[class] <= ON_PANIC_PATH)
            tell_share(telling, class == ALLOC_WAITING ? ALLOCS_WAITING : ALLOCS_UNKNOWN, now,
                       now->shares.items[i]);
    }
}

// "&T" of "&T{a: 1}", and "make([]byte" of "make([]byte, 8)".
static Text stem_of(const LedgerEntry *entry) {
    return (Text){entry->subject, strcspn(entry->subject, "{,")};
}

// The largest of the function's own that start like `like`, or NULL. Counts them in `*count`.
static const LedgerEntry *largest_like(const AllocLedger *ledger, const LedgerEntry *like,
                                       int *count) {
    const LedgerEntry *largest = NULL;
    for (uint32_t i = 0; i < ledger->entries.count; i++) {
        const LedgerEntry *entry = &ledger->entries.items[i];
        if (entry->size > 0 && entry->home == like->home &&
            text_equal(stem_of(entry), stem_of(like))) {
            largest = !largest || entry->size_class > largest->size_class ? entry : largest;
            ++*count;
        }
    }
    return largest;
}

static void tell_sizes(Telling *telling, const AllocLedger *old) {
    const AllocLedger *now = telling->function;
    for (uint32_t i = 0; !telling->is_last_pass && i < now->entries.count; i++) {
        const LedgerEntry *entry = &now->entries.items[i];
        if (entry->size <= 0 || entry->home != now->key || entry->is_ignored ||
            entry->path != ON_NORMAL_PATH)
            continue;
        int old_count = 0;
        int count = 0;
        const LedgerEntry *before = largest_like(old, entry, &old_count);
        largest_like(now, entry, &count);
        if (before && entry->size_class > before->size_class && count <= old_count)
            add_change(telling, ALLOCS_LARGER, &(Reached){entry, .first = entry})->before = before;
    }
}

static void compare(Comparer *comparer, const LedgerNode *before, const LedgerNode *after,
                    bool is_last_pass) {
    Arena scratch = {0};
    Account now = {.node = after};
    Account old = {.node = before, .other = &now};
    now.other = &old;
    open_account(&scratch, comparer->before, &old);
    open_account(&scratch, comparer->after, &now);
    Telling telling = {comparer,
                       &scratch,
                       &after->ledger,
                       is_last_pass,
                       comparer->changes.count,
                       .counted.arena = &scratch};
    find_excess(&now);
    find_excess(&old);
    excuse_presizing(&scratch, comparer->before, &now, &old);
    cancel_renamed(&now, &old);
    // What was hidden on one side may be in sight on the other.
    if (old.reach.doubts <= now.reach.doubts) {
        tell_excess(&telling, ALLOCS_GAINED, &now);
        tell_doubts(&telling, &now);
    }
    if (now.reach.doubts <= old.reach.doubts)
        tell_excess(&telling, ALLOCS_LOST, &old);
    tell_sizes(&telling, &before->ledger);
    arena_free(&scratch);
}

static bool has_same_entries(const AllocLedger *left, const AllocLedger *right) {
    bool is_same = left->entries.count == right->entries.count;
    for (uint32_t i = 0; is_same && i < left->entries.count; i++) {
        const LedgerEntry *one = &left->entries.items[i];
        const LedgerEntry *other = &right->entries.items[i];
        is_same = one->key == other->key && one->class == other->class &&
                  one->path == other->path && one->is_in_loop == other->is_in_loop &&
                  one->is_conditional == other->is_conditional &&
                  one->is_filling == other->is_filling && one->is_ignored == other->is_ignored &&
                  one->size == other->size;
    }
    return is_same;
}

// Whether the cycle differs from what it was, or calls one that does.
static bool has_changed(const Comparer *comparer, LedgerNodes members, const bool *changed) {
    for (uint32_t i = 0; i < members.count; i++) {
        const AllocLedger *ledger = &members.items[i]->ledger;
        const LedgerNode *old = alloc_side_find(comparer->before, ledger->key);
        if (!old || !has_same_entries(&old->ledger, ledger))
            return true;
        for (uint32_t j = 0; j < ledger->entries.count; j++) {
            LedgerNode *callee = alloc_side_find(comparer->after, ledger->entries.items[j].callee);
            if (callee && changed[callee->cycle])
                return true;
        }
    }
    return false;
}

static void compare_all(Comparer *comparer, LedgerNodes nodes, bool is_last_pass) {
    for (uint32_t i = 0; i < nodes.count; i++) {
        const LedgerNode *now = nodes.items[i];
        compare(comparer, alloc_side_find(comparer->before, now->ledger.key), now, is_last_pass);
    }
}

AllocChanges alloc_changes(Arena *arena, AllocSide *before, AllocSide *after, const Map *scope) {
    Comparer comparer = {arena, before, after, .told.arena = arena};
    alloc_side_finish(before);
    alloc_side_finish(after);
    bool *changed = arena_new_array(arena, bool, after->cycles.count);
    LedgerNodes edited = {0};
    LedgerNodes callers = {0};
    for (uint32_t i = 0; i < after->cycles.count; i++) {
        LedgerNodes members = after->cycles.items[i];
        changed[i] = has_changed(&comparer, members, changed);
        for (uint32_t j = 0; changed[i] && j < members.count; j++) {
            const AllocLedger *ledger = &members.items[j]->ledger;
            const LedgerNode *old = alloc_side_find(before, ledger->key);
            if (!old || !ledger->is_target || (scope && !map_get(scope, ledger->key)))
                continue;
            LedgerNodes *list = has_same_entries(&old->ledger, ledger) ? &callers : &edited;
            arena_push(arena, list, members.items[j]);
        }
    }
    compare_all(&comparer, edited, false);
    compare_all(&comparer, edited, true);
    compare_all(&comparer, callers, true);
    return comparer.changes;
}

static void add_way(Buffer *words, const AllocChange *change) {
    const LedgerEntry *entry = change->entry;
    const char *callee = change->first->via ? change->first->via : change->first->subject;
    if (entry->home != change->function->key)
        buffer_printf(words, ", through %s (%s:%u)", callee, path_base(entry->written.path),
                      entry->written.line);
    if (change->others > 0)
        buffer_printf(words, ", and %u more", change->others);
}

const char *alloc_change_words(Arena *arena, const AllocChange *change) {
    const LedgerEntry *entry = change->entry;
    Buffer words = {0};
    if (change->kind == ALLOCS_LARGER) {
        buffer_printf(&words,
                      "allocates more for %s: %" PRId64 " -> %" PRId64 " bytes, size class %" PRId64
                      " -> %" PRId64,
                      entry->subject, change->before->size, entry->size, change->before->size_class,
                      entry->size_class);
    } else if (change->kind == ALLOCS_LOST && entry->is_filling) {
        buffer_printf(&words, "no longer %s", entry->message);
    } else if (change->kind == ALLOCS_LOST) {
        buffer_printf(&words, "no longer allocates %s%s", entry->is_call ? "in " : "",
                      entry->subject);
    } else {
        buffer_printf(&words, "now %s%s%s", entry->message,
                      change->is_now_in_loop || change->first->is_in_loop ? ", in a loop" : "",
                      entry->path == ON_ERROR_PATH || change->first->path == ON_ERROR_PATH
                          ? ", on the way to an error"
                          : "");
    }
    add_way(&words, change);
    if (change->callers > 0)
        buffer_printf(&words, "; so %s %u caller%s", change->callers == 1 ? "does" : "do",
                      change->callers, change->callers == 1 ? "" : "s");
    return buffer_finish(&words, arena);
}
