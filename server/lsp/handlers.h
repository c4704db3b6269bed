// One function for each request. It asks the exchange's providers and writes the result.
// An `advertise` function writes the value of its capability.
#pragma once

#include "lsp/exchange.h"

// diagnostics.c
void on_diagnostic(Exchange *exchange);
void on_decision(Exchange *exchange);

// annotations.c
void on_hover(Exchange *exchange);
void on_inlay_hint(Exchange *exchange);
void on_code_lens(Exchange *exchange);

// commands.c
void on_execute_command(Exchange *exchange);
void advertise_commands(const Server *server, Json *json);
// For a client that takes only commands as code actions.
#define APPLY_EDIT_COMMAND "inlens.applyEdit"

// actions.c
void on_code_action(Exchange *exchange);
void on_resolve_action(Exchange *exchange);
void advertise_code_actions(const Server *server, Json *json);

// changes.c
void on_prepare_rename(Exchange *exchange);
void on_rename(Exchange *exchange);
void on_formatting(Exchange *exchange);
void advertise_rename(const Server *server, Json *json);

// navigation.c
void on_definition(Exchange *exchange);
void on_type_definition(Exchange *exchange);
void on_implementation(Exchange *exchange);
void on_references(Exchange *exchange);
void on_document_highlight(Exchange *exchange);
void on_document_link(Exchange *exchange);

// symbols.c
void on_document_symbol(Exchange *exchange);
void on_workspace_symbol(Exchange *exchange);
void on_prepare_call_hierarchy(Exchange *exchange);
void on_incoming_calls(Exchange *exchange);
void on_outgoing_calls(Exchange *exchange);
void on_prepare_type_hierarchy(Exchange *exchange);
void on_supertypes(Exchange *exchange);
void on_subtypes(Exchange *exchange);

// completion.c
void on_completion(Exchange *exchange);
void on_signature_help(Exchange *exchange);
void advertise_completion(const Server *server, Json *json);

// structure.c
void on_semantic_tokens(Exchange *exchange);
void on_folding_range(Exchange *exchange);
void on_selection_range(Exchange *exchange);
void advertise_semantic_tokens(const Server *server, Json *json);

// listing.c
void on_listing(Exchange *exchange);

// profiles.c
void on_profiles(Exchange *exchange);
