// Following one edited declaration to its users, and on to theirs, wherever what they see has
// changed. A walk can stop at any point and go on in a later request. It holds no file or
// declaration, so the packages behind it are freed as it goes.
#pragma once

#include "base/map.h"
#include "go/features/ripple/compare.h"

// A declaration, by its index in its file.
typedef struct DeclId {
    Name path;
    uint32_t index;
} DeclId;

typedef struct PlacedEffect {
    Effect effect;
    DeclId decl;
    uint32_t start; // of the declaration, when it was visited
} PlacedEffect;

// A function or constant whose users may now fare differently.
typedef struct Source {
    DeclId decl;
    Name name;
    DeclKind kind;
} Source;

// It keeps its address, as its maps point to its arena.
typedef struct Walk {
    Arena arena;
    DeclId edited;
    Name viewer; // see Comparison
    bool is_done;
    Array(PlacedEffect) effects;
    Array(Source) sources;

    uint32_t announced;         // how many sources are in the stops of their users
    Array(struct Stop *) stops; // the packages to look at, in order
    uint32_t stops_done;
    Map pending; // a Package to its Stop, until that is done
    Map visited; // a path to a bool for each declaration
    uint32_t visits;
} Walk;

Walk *walk_create(DeclId edited, Name viewer);
void walk_free(Walk *walk);
// Goes on, in the session of go_draft_session, until it is done or the request stops.
void walk_continue(Walk *walk, Request *request);
