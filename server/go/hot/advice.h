// Advice on one hot line. For go/hot alone.
#pragma once

#include "go/hot/study.h"
#include "go/refactor/body.h"

// advice.c says of each how much of its weight a fix is taken to win.
typedef enum AdviceKind {
    ADVICE_SLICE_GROWTH,
    ADVICE_MAP_GROWTH,
    ADVICE_CONCATENATION,
    ADVICE_CONVERSION,
    ADVICE_BOXING,
    ADVICE_ESCAPE,     // of a variable or a closure, which is seldom meant
    ADVICE_RESERVE,    // a make with a large, constant capacity
    ADVICE_ALLOCATION, // that may well be needed
    ADVICE_LIBRARY,    // a call with a known cheaper way
    ADVICE_NEAR_MISS,
    ADVICE_INTERFACE_CALL,
    ADVICE_BOUNDS_CHECK,
    ADVICE_WAIT,
} AdviceKind;

typedef struct Tip {
    AdviceKind kind;
    const char *text; // NULL if there is nothing to say
    int64_t size;     // of the object that it is about, if that is fixed
    Name topic;       // tips on one topic are merged, wherever they stand; NULL if it is the line
} Tip;

typedef Array(Tip) Tips;

// Sets of SiteKinds.
#define KIND(kind) (1U << (kind))
#define ANY_KIND (~0U)

// A line that matches the source, and is warm enough to look at.
typedef struct HotLine {
    Study *study;
    Arena *arena; // for as long as it is looked at
    const ProfileLine *line;
    const LineWeight *weight;
    GoDecl *decl;
    const CheckedDecl *checked;
    uint32_t number;
    Span span;   // in the file
    Nodes nodes; // whose anchors lie on it, parents first
    bool is_in_loop;
} HotLine;

void hot_line_advise(const HotLine *hot, Tip tip, int64_t weight);
// The source of a node, on one line.
const char *hot_line_excerpt(const HotLine *hot, const Ast *node);
// Whether a weight stands out from the noise of sampling.
bool study_is_hot(const Study *study, int64_t weight);

// What the line allocates itself.
void advise_on_memory(const HotLine *hot);
// One for each site of those kinds on the line.
Tips tips_on_sites(const HotLine *hot, unsigned kinds);
// The call of `append` that is anchored at an offset of the declaration, or any on the line.
Tip tip_on_append(const HotLine *hot, uint32_t anchor);
// A store into a map, if the line has one.
Tip tip_on_map_store(const HotLine *hot);
// What it has libraries do.
void advise_on_libraries(const HotLine *hot);
// The cost of its calls as calls.
void advise_on_calls(const HotLine *hot);
// Its bounds checks, if it is in a loop.
void advise_on_bounds(const HotLine *hot);
