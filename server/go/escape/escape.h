// The compiler's escape decisions: what is allocated on the heap, and why.
//
// Each unit is reduced once, after inlining, to a graph of where its pointers flow. Graphs are
// solved when asked for, callees first, and kept with their packages. After an edit inside a body,
// a graph is rebuilt only if it holds that body or a changed inlining decision, and solved again
// only if it was rebuilt or a callee now treats its parameters differently.
// Results point into those caches: they are valid until a body changes or a package is dropped.
#pragma once

#include "go/inline/inline.h"
#include "ide/allocs.h"

// A stretch of source. Offsets are relative to the declaration.
typedef struct Excerpt {
    GoDecl *decl;
    Span span;
    uint32_t anchor; // the offset that the compiler reports
} Excerpt;

// Where a variable or an expression is, in the three senses that inlining gives that.
typedef struct EscapePlace {
    Excerpt written;  // perhaps in an inlined callee
    Excerpt shown;    // in the unit's own declaration: `written`, or the call that brought it
    Excerpt reported; // by the compiler
    bool is_inlined;  // `shown` is that call
    bool never_runs;  // in a literal that is compiled although every use of it was inlined
} EscapePlace;

typedef enum SiteKind {
    SITE_VARIABLE,
    SITE_NEW, // also &T{}
    SITE_SLICE,
    SITE_APPEND,
    SITE_MAP,
    SITE_CHANNEL,
    SITE_CLOSURE, // also a method value, and the operands of `go` and `defer`
    SITE_INTERFACE,
    SITE_STRING, // a concatenation, or a conversion from or to a string
    SITE_MAP_STORE,
    SITE_GOROUTINE,
    SITE_DEFER, // the record of a call that is deferred in a loop
} SiteKind;

// What happens at run time.
typedef enum Placement {
    PLACEMENT_UNKNOWN,
    PLACEMENT_STACK,
    PLACEMENT_STACK_UP_TO,    // on the heap past `limit`
    PLACEMENT_NO_ALLOCATION,  // needs no memory of its own, even if it escapes
    PLACEMENT_HEAP_ON_GROWTH, // an append, or a store in a map
    PLACEMENT_HEAP_UNLESS_INLINED,
    PLACEMENT_HEAP,
} Placement;

typedef struct Trail Trail;

// A variable whose address is taken, or an expression that needs memory.
typedef struct EscapeSite {
    SiteKind kind;
    EscapePlace where;
    const char *subject; // as the compiler prints it; NULL where it prints nothing
    Placement placement;
    bool escapes;       // the compiler's verdict; false if that is unknown
    bool is_returned;   // it escapes only through the results of the unit's function
    bool is_zero_copy;  // a []byte that shares the bytes of its string
    bool is_conversion; // `where` is that of its operand
    bool is_presized;   // a `make` that is told how much room to leave
    PathKind path;      // in the function that it is compiled into
    int64_t size;       // in bytes; negative if it varies
    int64_t size_class; // what the allocator hands out for that
    const char *limit;  // what fits on the stack, such as "32 bytes"; NULL if all does
    const char *remark; // a sentence on when it allocates, where the placement does not say it all
    const Trail *trail; // why it escapes or is unknown; else NULL
} EscapeSite;

enum {
    NO_LEAK = -1,
    TRACKED_RESULTS = 5 // a leak to a later result counts as one to the heap
};

// How a parameter leaves its function, after that many dereferences.
typedef struct ParamLeak {
    int derefs;         // or NO_LEAK
    Name result;        // the compiler's name for it, such as "~r0"; NULL for the heap
    const Trail *trail; // or NULL
} ParamLeak;

typedef enum ParamKind {
    PARAM_TRACKED,
    PARAM_MOVED,            // it is itself on the heap, and has a site
    PARAM_UNKNOWN,          // `heap.trail` says why
    PARAM_UNSAFE_UINTPTR,   // of a function without a body
    PARAM_ESCAPING_UINTPTR, // under //go:uintptrescapes
    PARAM_ESCAPING_UINTPTRS,
} ParamKind;

// A named parameter that can hold a pointer.
typedef struct EscapeParam {
    ParamKind kind;
    Name name;
    EscapePlace where;
    bool is_reported; // the compiler is silent about those of generic functions and wrappers
    ParamLeak heap;
    ParamLeak results[TRACKED_RESULTS];
} EscapeParam;

// An assignment that stores nothing new, such as `b.data = b.data[n:]`, in the compiler's words.
typedef struct IgnoredAssignment {
    Excerpt reported;
    const char *message;
} IgnoredAssignment;

// About a unit's function and its literals, inlined code included.
typedef struct Escapes {
    const char *doubt; // why sites may be missing, or NULL; those that are given can be trusted
    Array(EscapeSite) sites;
    Array(EscapeParam) params;
    Array(IgnoredAssignment) ignored;
} Escapes;

// Asked between functions whether to give up. What was finished is kept for the next time.
typedef struct Interrupt {
    bool (*is_wanted)(void *context);
    void *context;
} Interrupt;

// The arrays go in `arena`. Returns false if it was interrupted; `interrupt` may be NULL.
bool escape_analyse(Arena *arena, Unit *unit, const Interrupt *interrupt, Escapes *escapes);

// A number, never 0, that changes whenever the unit's expansion may have.
uint64_t escape_expansion_serial(Unit *unit);

// The kind, place and placement of the sites that `unit` would have if `callee` were just within
// the budget. It is kept in no cache, and takes no account of recursion.
Escapes escape_suppose_inlined(Arena *arena, Unit *unit, const Unit *callee);

// One step on the way to the heap. `name` is set where the comment uses it.
typedef enum CauseKind {
    CAUSE_NONE,
    CAUSE_ASSIGNED,      // to the variable `name`
    CAUSE_BOUND,         // to the parameter `name` of an inlined call
    CAUSE_HELD,          // inside another allocation
    CAUSE_CAPTURED,      // `name` is, by a literal
    CAUSE_RETURNED,      //
    CAUSE_PASSED,        // to the function `name`
    CAUSE_PASSED_BACK,   // which returns it
    CAUSE_GLOBAL,        // stored in the package-level variable `name`
    CAUSE_INDIRECT,      // stored through a pointer or in a slice
    CAUSE_MAP,           // stored in one
    CAUSE_SENT,          //
    CAUSE_APPENDED,      //
    CAUSE_COPIED,        // by `copy` or a growing `append`
    CAUSE_PANIC,         //
    CAUSE_GO,            //
    CAUSE_DEFER,         // in a loop
    CAUSE_INTERFACE,     // passed to the interface method `name`
    CAUSE_FUNCTION,      // passed to a function value
    CAUSE_METHOD_VALUE,  // returned by a method whose callers are not known
    CAUSE_FORCED,        // by a directive or an intrinsic
    CAUSE_FINALIZER,     // passed to runtime.SetFinalizer
    CAUSE_NO_BODY,       // the parameter `name` is of a function without one
    CAUSE_LATE_INSTANCE, // passed to `name`, which only inlining has instantiated
    CAUSE_TOO_LARGE,     //
    CAUSE_EMPTY_ELEMENT, // made with elements of size zero
    CAUSE_OUTLIVES_LOOP, // `name` does, or a temporary if that is NULL
    CAUSE_OUTLIVES_CALL, // likewise, the call of a literal
    CAUSE_RECURSION,     // returned within a group of functions that refer to each other
    CAUSE_UNKNOWN,       // passed to `name`, which cannot be analysed
    CAUSE_UNKNOWN_GROUP, // returned by a function that refers to one that cannot
} CauseKind;

typedef struct Cause {
    CauseKind kind;
    Name name;
    Excerpt at;
} Cause;

typedef Array(Cause) Causes;

// The steps of a trail, followed into the callees that it leads to.
Causes escape_causes(Arena *arena, const Trail *trail);

// Frees all that is known about the package. Its importers must go too, in any order.
void escape_drop_package(Package *package);
// In bytes.
size_t escape_package_size(const Package *package);
