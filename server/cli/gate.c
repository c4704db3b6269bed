#include "cli/gate.h"

#include <string.h>

#include "cli/function_argument.h"
#include "cli/terminal.h"

enum {
    INLINING = 1 << CHANGE_FUNCTION | 1 << CHANGE_CALL,
    DEFAULT_KINDS = INLINING | 1 << CHANGE_ALLOCATION,
};

static const struct {
    const char *word;
    unsigned kinds;
} words[] = {
    {"inlining", INLINING},
    {"function", 1 << CHANGE_FUNCTION},
    {"call", 1 << CHANGE_CALL},
    {"allocation", 1 << CHANGE_ALLOCATION},
    {"size", 1 << CHANGE_SIZE},
    {"unknown", 1 << CHANGE_UNKNOWN},
    {"waiting", 1 << CHANGE_WAITING},
    {"bound", 1 << CHANGE_BOUNDS},
    {"all", ~0U},
    {"none", 0},
};

// A plural means the same.
static bool add_kinds(Text word, unsigned *kinds) {
    word.size -= text_ends_with(word, "s");
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        if (text_is(word, words[i].word)) {
            *kinds |= words[i].kinds;
            return true;
        }
    }
    return false;
}

bool gate_failing_kinds(const Invocation *invocation, unsigned *kinds) {
    const char *given = invocation_option(invocation, "--fail-on");
    *kinds = given ? 0 : DEFAULT_KINDS;
    Text rest = text_of(given ? given : "none");
    do {
        if (!add_kinds(text_cut(&rest, ','), kinds)) {
            terminal_complain("--fail-on takes inlining, function, call, allocation, size, "
                              "unknown, waiting, bounds, all or none, joined by commas, not \"%s\"",
                              given);
            return false;
        }
    } while (rest.size > 0);
    return true;
}

// "(*T).M" as "T.M", and without a leading "./".
static const char *plain_name(Arena *arena, Text name) {
    Buffer plain = {0};
    text_skip(&name, "./");
    for (size_t i = 0; i < name.size; i++)
        if (!strchr("(*)", name.data[i]))
            buffer_add_byte(&plain, name.data[i]);
    return buffer_finish(&plain, arena);
}

// A package may be left out, or given by the end of its path.
static bool is_named(const AllocLedger *ledger, const char *name) {
    Text key = text_of(ledger->key);
    size_t start = key.size - strlen(name);
    return text_ends_with(key, name) &&
           (start == 0 || key.data[start - 1] == '/' || start == strlen(ledger->package) + 1);
}

static bool add_roots(const AllocSide *side, const char *name, LedgerNodes *roots) {
    uint32_t before = roots->count;
    for (uint32_t i = 0; i < side->nodes.count; i++)
        if (is_named(&side->nodes.items[i]->ledger, name))
            arena_push(side->arena, roots, side->nodes.items[i]);
    return roots->count > before;
}

bool gate_scope(const AllocSide *side, const char *names, Map *scope) {
    LedgerNodes roots = {0};
    Text rest = text_of(names);
    do {
        const char *name = plain_name(side->arena, text_cut(&rest, ','));
        const char *bare = name;
        bool is_here = strcmp(function_argument(side->arena, name, &bare), ".") == 0;
        if (!add_roots(side, name, &roots) && !(is_here && add_roots(side, bare, &roots))) {
            terminal_complain("--from: found no function called \"%s\" in the targets", name);
            return false;
        }
    } while (rest.size > 0);
    *scope = alloc_side_mentioned(side, roots);
    return true;
}

static Name identify(Arena *arena, const char *package, const char *function) {
    return name_of(arena_printf(arena, "%s %s", package ? package : "", function));
}

void gate_narrow(Arena *arena, const Map *scope, DecisionChanges *changes) {
    Map reached = {.arena = arena};
    for (MapEntry *entry = map_next(scope, NULL); entry; entry = map_next(scope, entry)) {
        const AllocLedger *ledger = &((const LedgerNode *)entry->value)->ledger;
        map_put(&reached, identify(arena, ledger->package, ledger->name), entry->value);
    }
    uint32_t kept = 0;
    for (uint32_t i = 0; i < changes->count; i++) {
        DecisionChange change = changes->items[i];
        if (map_get(&reached, identify(arena, change.package, outermost_function(change.function))))
            changes->items[kept++] = change;
    }
    changes->count = kept;
}
