#include "lsp/client.h"

enum {
    FIRST_VERSION_KINDS = 18
};

static bool has_later_kinds(const cJSON *capabilities, const char *path) {
    return cJSON_GetArraySize(member(member(capabilities, path), "valueSet")) > FIRST_VERSION_KINDS;
}

static void read_text_features(Client *client, const cJSON *text) {
    client->pulls_diagnostics = cJSON_IsObject(member(text, "diagnostic"));
    client->related_information = member_is_true(text, "publishDiagnostics.relatedInformation") ||
                                  member_is_true(text, "diagnostic.relatedInformation");
    client->diagnostic_tags = member_elements(text, "publishDiagnostics.tagSupport.valueSet") ||
                              member_elements(text, "diagnostic.tagSupport.valueSet");
    client->markdown_hover = member_lists(text, "hover.contentFormat", "markdown");

    const cJSON *item = member(text, "completion.completionItem");
    client->markdown_completion = member_lists(item, "documentationFormat", "markdown");
    client->completion_tags = member_elements(item, "tagSupport.valueSet");
    client->snippets = member_is_true(item, "snippetSupport");
    client->later_completion_kinds = has_later_kinds(text, "completion.completionItemKind");

    const cJSON *signature = member(text, "signatureHelp.signatureInformation");
    client->markdown_signatures = member_lists(signature, "documentationFormat", "markdown");
    client->parameter_offsets =
        member_is_true(signature, "parameterInformation.labelOffsetSupport");

    client->symbol_trees = member_is_true(text, "documentSymbol.hierarchicalDocumentSymbolSupport");
    client->later_outline_kinds = has_later_kinds(text, "documentSymbol.symbolKind");
    client->action_literals = cJSON_IsObject(member(text, "codeAction.codeActionLiteralSupport"));
    client->resolves_actions = client->action_literals &&
                               member_is_true(text, "codeAction.dataSupport") &&
                               member_lists(text, "codeAction.resolveSupport.properties", "edit");
    client->preferred_actions = member_is_true(text, "codeAction.isPreferredSupport");
    client->disabled_actions =
        client->action_literals && member_is_true(text, "codeAction.disabledSupport");
    client->prepares_renames = member_is_true(text, "rename.prepareSupport");

    client->folds_lines_only = member_is_true(text, "foldingRange.lineFoldingOnly");
    const cJSON *limit = member(text, "foldingRange.rangeLimit");
    client->fold_limit = limit && limit->valueint > 0 ? (uint32_t)limit->valueint : UINT32_MAX;
}

static void read_workspace_features(Client *client, const cJSON *workspace) {
    client->later_search_kinds = has_later_kinds(workspace, "symbol.symbolKind");
    client->applies_edits = member_is_true(workspace, "applyEdit");
    client->versioned_edits = member_is_true(workspace, "workspaceEdit.documentChanges");
    client->creates_files = member_lists(workspace, "workspaceEdit.resourceOperations", "create");
    client->moves_files = member_lists(workspace, "workspaceEdit.resourceOperations", "rename");
    client->gives_configuration = member_is_true(workspace, "configuration");
    client->registers_configuration =
        member_is_true(workspace, "didChangeConfiguration.dynamicRegistration");
    client->registers_watchers =
        member_is_true(workspace, "didChangeWatchedFiles.dynamicRegistration");
    client->refreshes_diagnostics = member_is_true(workspace, "diagnostics.refreshSupport");
    client->refreshes_hints = member_is_true(workspace, "inlayHint.refreshSupport");
    client->refreshes_lenses = member_is_true(workspace, "codeLens.refreshSupport");
}

Client client_of(const cJSON *params) {
    const cJSON *capabilities = member(params, "capabilities");
    const char *name = member_string(params, "clientInfo.name");
    bool offers_utf8 = member_lists(capabilities, "general.positionEncodings", "utf-8");
    Client client = {
        .encoding = offers_utf8 ? ENCODING_UTF8 : ENCODING_UTF16,
        .keeps_returns = name && text_is(text_of(name), "Neovim"),
        .shows_progress = member_is_true(capabilities, "window.workDoneProgress"),
    };
    read_text_features(&client, member(capabilities, "textDocument"));
    read_workspace_features(&client, member(capabilities, "workspace"));
    return client;
}

Lines client_lines(const Client *client, Text text) {
    return client->keeps_returns ? lines_index(text) : lines_index_at_returns(text);
}
