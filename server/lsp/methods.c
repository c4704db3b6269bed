#include "lsp/methods.h"

#include <string.h>

#include "lsp/handlers.h"

// clang-format off
static const Method methods[] = {
    {"textDocument/diagnostic", on_diagnostic, FEATURE(diagnostics),
     ABOUT_DOCUMENT, RANK_ERRORS, .when_unknown = "{\"kind\":\"full\",\"items\":[]}"},
    {"inlens/decision", on_decision, FEATURE(diagnostics),
     ABOUT_POSITION, RANK_DECORATION, .capability = NULL},
    {"textDocument/hover", on_hover, FEATURE(hover),
     ABOUT_POSITION, RANK_INTERACTIVE, .capability = "hoverProvider"},
    {"textDocument/inlayHint", on_inlay_hint, FEATURE(hints),
     ABOUT_RANGE, RANK_HINTS, .capability = "inlayHintProvider"},
    {"textDocument/codeLens", on_code_lens, FEATURE(lenses),
     ABOUT_DOCUMENT, RANK_LENSES, .capability = "codeLensProvider", .options = "{}"},
    {"inlens/profiles", on_profiles, FEATURE(profiles),
     ABOUT_WORKSPACE, RANK_DECORATION, .outlasts_edits = true, .capability = NULL},
    {"inlens/listing", on_listing, FEATURE(listing),
     ABOUT_POSITION, RANK_DECORATION, .outlasts_edits = true, .capability = NULL},
    {"workspace/executeCommand", on_execute_command, FEATURE(commands),
     ABOUT_ARGUMENT, RANK_INTERACTIVE, .outlasts_edits = true,
     .capability = "executeCommandProvider", .advertise = advertise_commands},

    {"textDocument/codeAction", on_code_action, FEATURE(code_actions),
     ABOUT_RANGE, RANK_DECORATION, .capability = "codeActionProvider",
     .advertise = advertise_code_actions},
    {"codeAction/resolve", on_resolve_action, FEATURE(code_actions),
     ABOUT_ACTION, RANK_INTERACTIVE, .capability = NULL},
    {"textDocument/prepareRename", on_prepare_rename, FEATURE(prepare_rename),
     ABOUT_POSITION, RANK_INTERACTIVE, .outlasts_edits = true, .capability = NULL},
    {"textDocument/rename", on_rename, FEATURE(rename),
     ABOUT_POSITION, RANK_INTERACTIVE, .capability = "renameProvider",
     .advertise = advertise_rename},
    {"textDocument/formatting", on_formatting, FEATURE(format),
     ABOUT_DOCUMENT, RANK_INTERACTIVE, .outlasts_edits = true,
     .capability = "documentFormattingProvider"},

    {"textDocument/definition", on_definition, FEATURE(definition),
     ABOUT_POSITION, RANK_INTERACTIVE, .capability = "definitionProvider"},
    {"textDocument/typeDefinition", on_type_definition, FEATURE(type_definition),
     ABOUT_POSITION, RANK_INTERACTIVE, .capability = "typeDefinitionProvider"},
    {"textDocument/implementation", on_implementation, FEATURE(implementation),
     ABOUT_POSITION, RANK_INTERACTIVE, .capability = "implementationProvider"},
    {"textDocument/references", on_references, FEATURE(references),
     ABOUT_POSITION, RANK_INTERACTIVE, .capability = "referencesProvider",
     .options = "{\"workDoneProgress\":true}"},
    {"textDocument/documentHighlight", on_document_highlight, FEATURE(highlights),
     ABOUT_POSITION, RANK_INTERACTIVE, .capability = "documentHighlightProvider"},

    {"textDocument/documentSymbol", on_document_symbol, FEATURE(document_symbols),
     ABOUT_DOCUMENT, RANK_DECORATION, .capability = "documentSymbolProvider"},
    {"workspace/symbol", on_workspace_symbol, FEATURE(workspace_symbols),
     ABOUT_WORKSPACE, RANK_INTERACTIVE, .capability = "workspaceSymbolProvider"},
    {"textDocument/prepareCallHierarchy", on_prepare_call_hierarchy, FEATURE(prepare_calls),
     ABOUT_POSITION, RANK_INTERACTIVE, .capability = "callHierarchyProvider"},
    {"callHierarchy/incomingCalls", on_incoming_calls, FEATURE(incoming_calls),
     ABOUT_CALL_ITEM, RANK_INTERACTIVE, .capability = NULL},
    {"callHierarchy/outgoingCalls", on_outgoing_calls, FEATURE(outgoing_calls),
     ABOUT_CALL_ITEM, RANK_INTERACTIVE, .capability = NULL},
    {"textDocument/prepareTypeHierarchy", on_prepare_type_hierarchy, FEATURE(prepare_types),
     ABOUT_POSITION, RANK_INTERACTIVE, .capability = "typeHierarchyProvider"},
    {"typeHierarchy/supertypes", on_supertypes, FEATURE(supertypes),
     ABOUT_CALL_ITEM, RANK_INTERACTIVE, .capability = NULL},
    {"typeHierarchy/subtypes", on_subtypes, FEATURE(subtypes),
     ABOUT_CALL_ITEM, RANK_INTERACTIVE, .capability = NULL},
    {"textDocument/documentLink", on_document_link, FEATURE(links),
     ABOUT_DOCUMENT, RANK_DECORATION, .capability = "documentLinkProvider", .options = "{}"},

    {"textDocument/completion", on_completion, FEATURE(completion),
     ABOUT_POSITION, RANK_INTERACTIVE, .outlasts_edits = true,
     .capability = "completionProvider", .advertise = advertise_completion},
    {"textDocument/signatureHelp", on_signature_help, FEATURE(signature_help),
     ABOUT_POSITION, RANK_INTERACTIVE, .capability = "signatureHelpProvider",
     .options = "{\"triggerCharacters\":[\"(\",\",\"]}"},

    {"textDocument/semanticTokens/full", on_semantic_tokens, FEATURE(semantic_tokens),
     ABOUT_DOCUMENT, RANK_DECORATION, .capability = "semanticTokensProvider",
     .advertise = advertise_semantic_tokens},
    {"textDocument/semanticTokens/range", on_semantic_tokens, FEATURE(semantic_tokens),
     ABOUT_RANGE, RANK_DECORATION, .capability = NULL},
    {"textDocument/foldingRange", on_folding_range, FEATURE(folds),
     ABOUT_DOCUMENT, RANK_DECORATION, .capability = "foldingRangeProvider"},
    {"textDocument/selectionRange", on_selection_range, FEATURE(selections),
     ABOUT_DOCUMENT, RANK_INTERACTIVE, .capability = "selectionRangeProvider"},
};
// clang-format on

bool methods_have_feature(const Server *server, size_t feature) {
    for (const Language *const *language = server->languages; *language; language++) {
        const Provider *const *provider = (*language)->providers;
        for (; provider && *provider; provider++)
            if (provider_serves(*provider, feature, &server->settings))
                return true;
    }
    return false;
}

const Method *methods_find(const char *name) {
    for (size_t i = 0; i < COUNT_OF(methods); i++)
        if (strcmp(methods[i].name, name) == 0)
            return &methods[i];
    return NULL;
}

static void write_capabilities(const Server *server, Json *json) {
    json_string(json, "positionEncoding",
                server->client.encoding == ENCODING_UTF8 ? "utf-8" : "utf-16");
    json_raw(json, "textDocumentSync", "{\"openClose\":true,\"change\":2,\"save\":{}}");
    json_raw(json, "workspace",
             "{\"workspaceFolders\":{\"supported\":true,\"changeNotifications\":true}}");
    // A client that is offered both pulling and pushing shows each diagnostic twice.
    if (server->client.pulls_diagnostics) {
        json_raw(json, "diagnosticProvider",
                 "{\"interFileDependencies\":true,\"workspaceDiagnostics\":false}");
    }
    for (size_t i = 0; i < COUNT_OF(methods); i++) {
        const Method *method = &methods[i];
        // Every language has the commands that show its parser at work.
        bool is_served =
            method->handle == on_execute_command || methods_have_feature(server, method->feature);
        if (!method->capability || !is_served)
            continue;
        json_key(json, method->capability);
        if (method->advertise)
            method->advertise(server, json);
        else
            json_raw(json, NULL, method->options ? method->options : "true");
    }
}

void methods_write_offer(const Server *server, Json *json) {
    json_open_object(json, NULL);
    json_open_object(json, "capabilities");
    write_capabilities(server, json);
    json_close_object(json);
    json_open_object(json, "serverInfo");
    json_string(json, "name", "inlens");
    json_string(json, "version", INLENS_VERSION);
    json_close_object(json);
    json_close_object(json);
}
