#include "go/rules/rules.h"

#include "base/memory.h"

#define SINCE_26                                                                                   \
    .has_wasm_features_built_in = true, .keeps_benchmarks_alive = true, .boxes_by_layout = true,   \
    .has_free_slice_bounds = true, .refuses_defer_in_range = true,                                 \
    .devirtualizes_assignments = true, .sizes_make_by_literal = true, .vet_follows_values = true,  \
    .vet_goes_by_last_call = true, .vet_knows_pure_builtins = true, .vet_expects_recovery = true

#define SINCE_27                                                                                   \
    .infers_in_every_assignment = true, .knows_promoted_keys = true,                               \
    .refuses_variadic_yield = true, .records_type_lists = true, .parses_generic_methods = true,    \
    .resolves_line_paths = true, .qualifies_methods_apart = true,                                  \
    .names_literals_by_origin = true, .defines_copy_temporaries = true,                            \
    .shapes_every_pointer = true, .converts_constants_first = true,                                \
    .follows_assigned_callees = true

static const Rules table[] = {
    {.version = 25},
    {.version = 26, SINCE_26},
    {.version = 27, SINCE_26, SINCE_27},
};

_Static_assert(COUNT_OF(table) == NEWEST_MODELLED_GO - OLDEST_MODELLED_GO + 1,
               "each modelled version has a row");

Coverage rules_coverage(int version) {
    if (version < OLDEST_MODELLED_GO)
        return COVERAGE_TOO_OLD;
    return version > NEWEST_MODELLED_GO ? COVERAGE_TOO_NEW : COVERAGE_EXACT;
}

const Rules *rules_for(int version) {
    if (version > NEWEST_MODELLED_GO)
        version = NEWEST_MODELLED_GO;
    return &table[version < OLDEST_MODELLED_GO ? 0 : version - OLDEST_MODELLED_GO];
}

const Rules *rules_for_file(const Rules *rules, int language_version) {
    return language_version > rules->version ? rules_for(language_version) : rules;
}
