#include "cli/echoes.h"

#include <string.h>

#include "cli/findings.h"
#include "ide/guard_note.h"

// Returns whether it is new.
static bool add_origin(Echoes *echoes, FilePlace place) {
    Name name = name_of(
        arena_printf(echoes->origins.arena, "%s:%u:%u", place.path, place.line, place.column));
    bool is_new = !map_get(&echoes->origins, name);
    map_put(&echoes->origins, name, echoes);
    return is_new;
}

static bool is_echo(const Finding *finding) {
    return finding->related.count == 1 &&
           strcmp(finding->related.items[0].message, GUARD_ORIGIN_NOTE) == 0;
}

void echoes_hold(Echoes *echoes, Findings *findings) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < findings->count; i++) {
        Finding finding = findings->items[i];
        if (is_echo(&finding)) {
            findings_keep(echoes->origins.arena, &echoes->held, &(Findings){&finding, 1, 1});
            continue;
        }
        if (finding.code && strcmp(finding.code, "guard") == 0)
            add_origin(echoes, finding.place);
        findings->items[kept++] = finding;
    }
    findings->count = kept;
}

Findings echoes_unheard(Echoes *echoes) {
    Findings unheard = {0};
    for (uint32_t i = 0; i < echoes->held.count; i++)
        if (add_origin(echoes, echoes->held.items[i].related.items[0].place))
            arena_push(echoes->origins.arena, &unheard, echoes->held.items[i]);
    return unheard;
}
