// Every Go feature, each defined in a file of its own. providers.c puts them in order.
#pragma once

#include "ide/language.h"

extern const Provider go_compiler_provider;
extern const Provider go_benchmark_provider;
extern const Provider go_profile_provider;
extern const Provider go_heat_provider;
extern const Provider go_listing_provider;
extern const Provider go_code_notes_provider;
extern const Provider go_binary_hover_provider;
extern const Provider go_structure_provider;
extern const Provider go_semantic_tokens_provider;
extern const Provider go_import_fixes_provider;
extern const Provider go_quick_fixes_provider;
extern const Provider go_type_arguments_provider;
extern const Provider go_refactorings_provider;
extern const Provider go_format_provider;
extern const Provider go_symbols_provider;

extern const Provider *const go_providers[];

extern const Provider go_loading_provider;
extern const Provider go_errors_provider;
extern const Provider go_vet_provider;
extern const Provider go_hover_provider;
extern const Provider go_definition_provider;
extern const Provider go_implementation_provider;
extern const Provider go_references_provider;
extern const Provider go_highlights_provider;
extern const Provider go_links_provider;
extern const Provider go_test_lens_provider;
extern const Provider go_call_hierarchy_provider;
extern const Provider go_rename_provider;
extern const Provider go_decisions_provider;
extern const Provider go_guards_provider;
extern const Provider go_ripple_provider;
extern const Provider go_cost_hover_provider;
extern const Provider go_cost_lens_provider;
extern const Provider go_calls_provider;
extern const Provider go_fixes_provider;
extern const Provider go_measure_provider;
extern const Provider go_cost_actions_provider;
extern const Provider go_completion_provider;
extern const Provider go_signature_help_provider;
extern const Provider go_name_hints_provider;
extern const Provider go_escapes_provider;
extern const Provider go_allocs_provider;
extern const Provider go_bounds_provider;
