#include "go/features/providers.h"

// The sections of a hover appear in this order.
const Provider *const go_providers[] = {
    // Errors
    &go_loading_provider,
    &go_errors_provider,
    &go_vet_provider,

    // Syntax
    &go_structure_provider,
    &go_symbols_provider,
    &go_format_provider,
    &go_import_fixes_provider,
    &go_quick_fixes_provider,
    &go_type_arguments_provider,
    &go_refactorings_provider,
    &go_semantic_tokens_provider,

    // Navigation
    &go_hover_provider,
    &go_definition_provider,
    &go_implementation_provider,
    &go_references_provider,
    &go_highlights_provider,
    &go_links_provider,
    &go_test_lens_provider,
    &go_call_hierarchy_provider,
    &go_rename_provider,

    // Completion
    &go_completion_provider,
    &go_signature_help_provider,
    &go_name_hints_provider,

    // Its lens stands before the costs, where a narrow window still shows it.
    &go_benchmark_provider,

    // Inlining
    &go_decisions_provider,
    &go_guards_provider,
    &go_ripple_provider,
    &go_cost_hover_provider,
    &go_cost_lens_provider,
    &go_calls_provider,
    &go_fixes_provider,
    &go_measure_provider,
    &go_cost_actions_provider,

    // Escapes
    &go_escapes_provider,
    &go_allocs_provider,

    // Bounds checks
    &go_bounds_provider,

    // The compiler
    &go_compiler_provider,

    // Machine code
    &go_listing_provider,
    &go_code_notes_provider,
    &go_binary_hover_provider,

    // Profiles. Heat comes last, as it hides the cold hints of the others.
    &go_profile_provider,
    &go_heat_provider,

    NULL,
};
