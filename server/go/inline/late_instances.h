// The instances of imported generics that a package's own source brings about. The compiler reads
// those before it inlines. Any other it meets only inside an inlined body, and it throws such an
// instance's body away after costing it, so that escape analysis must assume the worst.
#pragma once

#include "base/map.h"
#include "go/inline/inline.h"

// A search that stops at what is asked for, and goes on from there the next time.
typedef struct InstanceSearch {
    Arena arena;
    Package *package;
    uint32_t epoch;
    Map seen; // units, declared types, and the names of instantiated types
    Units units;
    uint32_t units_followed;
    bool has_all_types;
} InstanceSearch;

// What is known about one package until its epoch changes. The zero value is ready.
// The searches are apart so that no answer depends on what was asked before.
typedef struct EarlyInstances {
    InstanceSearch functions[2]; // without and with the package's tests
    InstanceSearch methods[2];
} EarlyInstances;

// `instance` is a shaped function or method of another package, which `caller` reaches by inlining.
bool instance_is_late(EarlyInstances *early, Unit *instance, const Unit *caller);
void early_instances_free(EarlyInstances *early);

// Whether a chain of mentions leads to it from a file that is no test. This may read the package.
bool instance_is_mentioned_outside_tests(const Unit *instance);
