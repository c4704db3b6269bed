// Units, their summaries and what is worked out from them. Private to this folder.
//
// A summary depends on one body's text alone, and lasts until that changes. Marks depend on other
// bodies too, and last for one epoch of their compilation.
#pragma once

#include "base/map.h"
#include "go/inline/cost.h"
#include "go/ir/lower.h"

// The checker rejects endless instantiation. This bounds what is finite but absurd.
enum {
    MOST_INSTANCES = 30000,
    MOST_SPELLING = 16 << 20, // of the type arguments of them all
};

typedef struct Compilation Compilation;
typedef struct Component Component;

// A unit's own function (index 0) or one of its literals, which need not be summarised yet.
typedef struct RoutineId {
    Unit *unit;
    uint32_t index;
} RoutineId;

// A call whose cost depends on its callee's.
typedef struct Dependence {
    RoutineId callee;
    int surcharge; // if it would not be inlined
    Span span;
} Dependence;

typedef struct CostTotal {
    CostStatus status;
    int cost; // a lower bound if the verdict is unknown
    const char *reason;
    Span cause;
} CostTotal;

typedef struct Marks {
    uint32_t epoch;
    bool has_floor;
    bool has_total;
    int floor;
    CostTotal total;
    Component *component;
    uint32_t visit;     // in the search for components, from 1
    uint32_t discovery; // in the compiler's walk from the package's roots, from 1
    uint32_t rank;      // in the order in which its component's members get their costs, from 1
    bool is_entered;    // by the walk that orders them
} Marks;

typedef struct Routine {
    RoutineId id;
    uint32_t parent; // the index of the function around a literal
    IrFunctionKind kind;
    IrPlace place;
    bool captures;
    bool is_big;
    const char *doubt;
    const char *refusal;
    Span cause;
    int base_cost;
    Array(Dependence) calls;   // up to any refusal
    Array(RoutineId) mentions; // of the same compilation, in the order of the tree
    Marks marks;
} Routine;

typedef enum NeedKind {
    NEED_UNIT,
    NEED_DICTIONARY, // what the dictionary of a concrete instance needs, without the instance
    NEED_TYPE,       // what an instantiated type needs: its methods, and the types in it
} NeedKind;

typedef Array(struct Need) Needs;

// Something of the package's own generics that compiling a unit brings about.
typedef struct Need {
    NeedKind kind;
    union {
        Unit *unit;
        const Needs *of_type;
    };
} Need;

typedef struct Summary {
    Arena arena;
    uint32_t version;
    bool is_abandoned;       // a placeholder; see go/load/interruption.h
    Array(Routine) routines; // each before the literals inside it
    uint32_t size;           // see initializer_size
    size_t counted_size;     // its part of `summaries_size`
    uint32_t literal_count;  // of those that are numbered `.funcN`
    Name *names;             // or NULL; by index
    uint32_t named_epoch;
    bool has_needs;
    Needs needs; // of a wrapper: those of its dictionary
} Summary;

// What one compilation has of one declaration.
typedef struct Record {
    uint32_t version; // kept in the declaration's own package
    Unit *function;
    bool has_initializers;
    Units initializers;
    Map shaped; // by symbol_key
    Map instances;
    Unit *excess; // stands for all the instances that are past a limit
} Record;

struct Unit {
    Compilation *compilation;
    GoDecl *decl;
    const Record *origin; // in the declaration's own package
    IrSymbol symbol;      // its function is NULL in an initialiser
    Initializer initializer;
    bool is_excess;
    uint32_t census_mark;
    Summary summary; // valid if it has routines, and its version is current
};

typedef enum EarlyKind {
    EARLY_FUNCTIONS,
    EARLY_METHODS,
    EARLY_POINTERS,
    EARLY_KIND_COUNT,
} EarlyKind;

// What lasts for one epoch of a compilation. The zero value is its start.
typedef struct Epoch {
    Arena arena;
    uint32_t number;
    struct Roots *roots;
    uint32_t visits;
    bool has_census;
    bool has_test_census;
    Units census;
    uint32_t census_without_tests; // how many of them
    struct Initialization *initialization;
    struct PassedBodies *passed;
    Map carriers;                                   // by Unit
    struct ExportData *export_data[2];              // as it is, and as it may be
    struct EarlySearch *early[EARLY_KIND_COUNT][2]; // without and with the tests
} Epoch;

struct Compilation {
    Arena arena;
    Package *package;
    Map records; // by GoDecl
    Units units;
    size_t summaries_size;
    size_t spelling_size;
    uint32_t instance_count;
    uint32_t text_searches; // for whether anything names a function
    uint32_t first_epoch;
    uint32_t clutter; // the instances with a local type that were made in later epochs
    Map users;        // the packages that have asked for units of this one's declarations
    bool has_imports[2];
    Packages imports[2]; // see direct_imports
    bool has_declared_needs;
    Needs declared_needs; // those of its types and variables
    Map type_needs;       // by the exact name of an instantiated type
    Epoch epoch;
};

// unit.c

Compilation *compilation_of(Package *package);
// Notes that results about `user` rest on bodies in `package`, so that edits there outdate them.
void note_use(Package *user, Package *package);
// The function or method that is declared, unless it is blank; else NULL.
Object *declared_function(GoDecl *decl);
// NULL too for one that is generic.
Unit *unit_of_function(GoDecl *decl);
Units units_of_initializers(GoDecl *decl);
// A fresh tree, or NULL with `*doubt` set. `*doubt` lasts as long as the checked declaration.
IrFunction *unit_lower(Arena *arena, Unit *unit, const char **doubt);

// summary.c

Summary *unit_summary(Unit *unit);
// As unit_lower. If the unit needs a summary it gets it from this tree, which spares lowering
// twice.
IrFunction *unit_lower_and_summarize(Arena *arena, Unit *unit, const char **doubt);
// With its marks cleared if they are of an earlier epoch.
Routine *routine_at(RoutineId id);
// `target` is a symbol, or one of the caller's own literals.
RoutineId routine_called(Unit *caller, CallTarget target);
// `root` and the literals inside it, each given its index, in the order of a summary's routines.
IrFunctions list_functions(Arena *arena, IrFunction *root);

// verdicts.c

// Of a unit that is not an initialiser.
const char *unit_name(Arena *arena, const Unit *unit, const Package *viewer);

// order.c

// Whether `callee` has its cost when the compiler costs `caller`.
bool is_costed_before(Routine *callee, Routine *caller);

// roots.c

// The member of a component that the compiler's walk over the package reaches first.
Routine *first_reached(Compilation *compilation, Routine *const *members, uint32_t count);

// initialization.c

// The package's initialisers in the order in which they run.
Units initializers_in_order(Arena *arena, Package *package, bool with_tests);
// All initialisers are one function to the compiler. These are about that function.
bool initialization_is_big(Unit *initializer);
// How many of that function's nodes an initialiser of `size` nodes takes.
uint32_t initializer_size(const IrFunction *initializer, uint32_t size);
void number_initializer_literals(Unit *initializer, IrFunction *function);

// census.c

// The instances of the package's own generic functions and methods, in order of discovery.
Units census_instances(Compilation *compilation, bool with_tests);

// judge.c

int routine_budget(IrFunctionKind kind);
CostTotal routine_total(Routine *routine);
// Whether it is refused or over budget in any order of costing.
bool is_hopeless(Routine *callee);
// The same, but a callee that is surely over budget is just that, at a cost one above it.
CostTotal callee_total(Routine *callee);
// The highest cost that is inlined.
int call_limit(bool is_literal, bool is_called_once, bool is_caller_big);
CallOutcome outcome_of(CostTotal callee, int limit);
// How a call counts towards its caller's cost. Sets `*judgement` to the callee's, if it has one
// yet.
CallOutcome costed_outcome(Routine *caller, Routine *callee, CostTotal *total);
// Adds a call to a judgement, and returns what it adds to the cost.
int charge_call(CostTotal *sum, CallOutcome outcome, CostTotal callee, int surcharge, Span span);
void conclude_total(CostTotal *sum, IrFunctionKind kind);
FunctionCost describe_total(Arena *arena, CostTotal total, IrFunctionKind kind, IrPlace place);
FunctionCost describe_routine(Arena *arena, const Routine *routine, CostTotal total);

// expand.c

// Whether the unit itself calls the function by name, and inlines it there. Unlike an expansion,
// this asks nothing about its other callees.
bool inlines_directly(Unit *unit, const Unit *callee);

// imported_bodies.c

// Whether the export data that the caller's compilation reads holds an inlinable callee's body.
// `frame` is the inlined call whose body names the callee, or NULL.
bool has_inline_body(const Unit *caller, Unit *callee, const IrFrame *frame);

// export_data.c

// Whether the package's export data describes a function or method of another package.
bool export_data_holds(Compilation *compilation, Object *function);
// False only where that is. It needs no order of costing, which can take reading a whole package.
bool export_data_may_hold(Compilation *compilation, Object *function);
