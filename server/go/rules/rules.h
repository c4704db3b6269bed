// What differs between the versions of the Go toolchain. Other folders ask for a rule by its name,
// and never compare toolchain versions. What a file's language version allows is not decided here.
//
// docs/go-versions.md says how to add a version.
#pragma once

#include <stdbool.h>

enum {
    OLDEST_MODELLED_GO = 25, // the N of go1.N
    NEWEST_MODELLED_GO = 27,
};

// Each rule is false in the oldest version, and says what a later one does instead.
typedef struct Rules {
    int version; // the N of the go1.N that these describe

    // Syntax and places
    bool parses_generic_methods;     // a method's type parameters are no syntax error
    bool resolves_line_paths;        // a relative path in `//line` starts at the file's folder
    bool qualifies_methods_apart;    // only an unexported method's name is spelled with a path
    bool names_literals_by_origin;   // an inlined literal keeps the name that it had in the callee
    bool has_wasm_features_built_in; // the tags wasm.satconv and wasm.signext need no GOWASM

    // Type checking
    bool infers_in_every_assignment; // also in a literal, a send, a map's index or a conversion
    bool knows_promoted_keys;        // a promoted field is no unknown key of a struct literal
    bool refuses_variadic_yield;     // a function is no iterator if its `yield` is variadic

    // Lowering
    bool keeps_benchmarks_alive;   // a b.Loop() body gets KeepAlive calls, and may inline
    bool defines_copy_temporaries; // an adapter's bound operands have a known value
    bool shapes_every_pointer;     // also one to a type that is made of shapes
    bool converts_constants_first; // `T(c)` of a type parameter converts the constant in place

    // Inlining
    bool has_free_slice_bounds;     // `0` and `len(s)` cost nothing in `s[0:len(s)]`
    bool refuses_defer_in_range;    // a function is refused if its range-over-func body defers
    bool devirtualizes_assignments; // by the types of all assignments, not by one static value

    // Escapes
    bool boxes_by_layout;       // empty fields do not keep a pointer out of an interface's own word
    bool sizes_make_by_literal; // `make([]T, len(literal))` has a constant size
    bool follows_assigned_callees; // a call through a variable goes to each function it is given

    // Linking
    bool records_type_lists; // the record of a module says where its types and itabs are listed

    // Analyzers
    bool vet_follows_values;      // variables and interfaces' methods can wrap fmt.Printf
    bool vet_goes_by_last_call;   // not by the first, if a wrapper prints in two ways
    bool vet_knows_pure_builtins; // `len(x)` and the like have no effect
    bool vet_expects_recovery;    // a function that defers a call may return after a panic
} Rules;

typedef enum Coverage {
    COVERAGE_EXACT,
    COVERAGE_TOO_OLD,
    COVERAGE_TOO_NEW,
} Coverage;

// Those of go1.`version`, or of the nearest version that is modelled.
const Rules *rules_for(int version);
// `rules`, unless only a newer toolchain compiles a file of that language version.
const Rules *rules_for_file(const Rules *rules, int language_version);
Coverage rules_coverage(int version);
