// The compiler's inlining decisions.
//
// A Unit is one top-level body that the compiler builds, with the literals inside it. What costing
// needs of a unit is summarised once for each version of its text. Verdicts are worked out from
// summaries on demand, and again after any edit below them, so they never depend on history.
// Nothing here keeps a pointer into a CheckedDecl or a syntax tree between calls, except the IR in
// an Expansion. Results live in the arena that is passed; their spans are relative to `decl`.
#pragma once

#include "go/ir/ir.h"

enum {
    INLINE_BUDGET = 80,
    INLINE_LITERAL_BUDGET = 800,
    INLINE_BIG_CALLER_LIMIT = 20,
};

// It keeps its address until its package is dropped.
typedef struct Unit Unit;
typedef Array(Unit *) Units;

// What the compiler builds from a declaration: one unit for a function or method (none for `_`),
// one for each initialiser of a `var`, and for a generic function one for each shape that its own
// package uses, then the wrappers of the concrete instances.
Units inline_units(Arena *arena, GoDecl *decl);
// The same as `go test` builds it, which may use more shapes, or else as `go build` does.
Units inline_units_built(Arena *arena, GoDecl *decl, bool with_tests);
// A generic function at a plausible shape, for one that has no units. NULL for anything else.
Unit *inline_estimate(GoDecl *decl);
// The unit that `symbol` names in code compiled as part of `package`.
Unit *inline_unit_of(Package *package, const IrSymbol *symbol);

GoDecl *unit_decl(const Unit *unit);
// The package that compiles it: for an instance, the one that instantiates it.
Package *unit_package(const Unit *unit);
// NULL for an initialiser.
const IrSymbol *unit_symbol(const Unit *unit);
// Whether it is an exported function that nothing in its package names, so that no cycle passes
// through it. This searches the package's text, which is far cheaper than following its mentions.
bool unit_is_only_for_importers(const Unit *unit);
// Changes when the text of its body does.
uint32_t unit_version(const Unit *unit);
// Changes when any body does that a result about the package's units has depended on.
uint32_t inline_epoch(Package *package);

typedef enum CostStatus {
    COST_UNKNOWN,
    COST_WITHIN_BUDGET,
    COST_OVER_BUDGET,
    COST_REFUSED, // whatever its cost
} CostStatus;

typedef struct FunctionCost {
    Unit *unit;
    uint32_t index; // 0 for the unit's own function, then its literals
    IrFunctionKind kind;
    IrPlace place; // the span is all of it
    CostStatus status;
    int cost; // with COST_WITHIN_BUDGET and COST_OVER_BUDGET
    int budget;
    // With COST_REFUSED, the compiler's words, such as "unhandled op DEFER". With
    // COST_UNKNOWN, what is in doubt.
    const char *reason;
    Span cause;  // what refuses it, or the call whose cost is unknown; empty if nothing in the body
    bool is_big; // it takes only callees up to INLINE_BIG_CALLER_LIMIT
} FunctionCost;

typedef Array(FunctionCost) FunctionCosts;

// Appends the verdicts on a unit's function (an initialiser has none), then on its literals.
// A unit in doubt has no literals. After the first time, this costs no lowering.
void inline_costs(Unit *unit, Arena *arena, FunctionCosts *costs);
// The name that the compiler prints. For a literal in an initialiser this reads the whole package.
const char *inline_name(Arena *arena, Unit *unit, uint32_t index);
// Appends the units whose cost may be added to this one's: those that it or its literals call.
void inline_callees(Unit *unit, Arena *arena, Units *callees);

typedef enum CallOutcome {
    CALL_INLINED,
    CALL_UNKNOWN,       // the callee's verdict is
    CALL_NOT_INLINABLE, // the callee is refused, or over its budget
    CALL_TOO_COSTLY,    // inlinable, but over `limit` here
    CALL_RECURSIVE,     // its own position is already being inlined, or it is not costed yet
    CALL_CYCLE,         // its callee is: the compiler's "repeated recursive cycle"
    CALL_INTRINSIC,
    CALL_CHEAP, // only in costs: charged as one node by a special rule
    CALL_INTERFACE,
    CALL_INDIRECT,
    CALL_OTHER_FRAME, // a capturing literal, called outside the function that it stands in
    CALL_DEFERRED,    // by `go` or `defer`
    CALL_BENCHMARKED, // in the body of `for b.Loop()`, where the toolchain inlines nothing
    CALL_NO_BODY, // inlinable, but in a package that is not imported, and no import passes it on
} CallOutcome;

// One node's share of a function's cost.
typedef struct CostItem {
    IrOp op;
    Span span;
    uint32_t anchor;
    int cost; // its own, without its children's; a refund is negative
    bool is_implicit;
    CallOutcome outcome; // of IR_CALL and IR_CALL_INTERFACE
    const char *callee;  // likewise, if it is known
} CostItem;

typedef Array(CostItem) CostItems;

// The items whose costs sum to the function's, parents first. A refused function is costed as if
// it were not. Empty if the verdict is unknown.
CostItems inline_explain(Arena *arena, Unit *unit, uint32_t index);

typedef struct CallSite CallSite;

struct CallSite {
    IrPlace place; // of the call as written; ir_reported_place gives the compiler's position
    const IrFunction *caller;
    const CallSite *parent; // the inlined call that exposed it, or NULL
    CallOutcome outcome;
    Unit *callee_unit;            // NULL for a literal, and where the callee is not known
    const IrFunction *literal;    // or NULL
    FunctionCost callee;          // where either is set; with CALL_NOT_INLINABLE, see below
    int limit;                    // the highest cost that is inlined here
    const Type *devirtualized;    // the concrete type behind an interface call, or NULL
    bool is_partly_devirtualized; // its method is that of an embedded interface
};

typedef Array(CallSite *) CallSites;

// A verdict on the copy of a literal that an inlined call brought.
typedef struct CopyCost {
    const IrFunction *literal;
    FunctionCost native;
} CopyCost;

// A unit after devirtualization and inlining. It is valid until a body is changed or dropped.
typedef struct Expansion {
    IrFunction *function; // NULL if the unit is in doubt
    const char *doubt;    // why it is, or why some call's outcome is CALL_UNKNOWN; else NULL
    CallSites calls;      // of the function and its literals, each after its parent
    Array(CopyCost) copies;
    bool rests_on_package; // any body of its package may change it, and not only its callees'
} Expansion;

// To save work, a callee that is surely over budget is not costed in full: its `cost` is then only
// a lower bound. Ask inline_costs for the true one.
Expansion inline_expand(Arena *arena, Unit *unit);
// The same if `supposed`, which may be NULL, just fitted the budget. No other cost changes.
Expansion inline_expand_supposing(Arena *arena, Unit *unit, const Unit *supposed);
// The callee's name as the compiler prints it, or NULL if it is not known.
const char *inline_callee_name(Arena *arena, const CallSite *call, const Unit *caller);

// Call this before the inside of a function's body changes, once the Revisions have noted it.
void inline_body_changes(GoDecl *decl);
// Call this when the fields of one of the package's structs have changed. Returns false if a
// generic was instantiated with it; then the package must be dropped.
bool inline_fields_changed(Package *package, const Type *structure);
// Frees all that is known about the package. Its importers must go too, in any order.
void inline_drop_package(Package *package);
