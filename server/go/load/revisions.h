// The counters by which caches tell whether they are current. A workspace has one set. They only
// grow, so that nothing old is mistaken for current, and only go/session reports changes to them.
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef struct Revisions {
    uint32_t current;             // from 1; grows with each change, and each new compilation
    uint32_t bodies;              // `current` at the last change inside a body; from 1
    const struct Package *edited; // the only one to have changed since `quiet`, or NULL
    uint32_t quiet;               // a value of `bodies`
    uint64_t serial;              // the last one given out
} Revisions;

static inline void revisions_note_body(Revisions *revisions, const struct Package *package) {
    if (package != revisions->edited) {
        revisions->edited = package;
        revisions->quiet = revisions->bodies;
    }
    revisions->bodies = ++revisions->current;
}

static inline void revisions_note_packages(Revisions *revisions) {
    revisions->edited = NULL;
}
