// What the client said that it can do.
#pragma once

#include "lsp/message.h"

typedef struct Client {
    Encoding encoding;
    bool keeps_returns; // a lone "\r" ends no line for it, whatever the protocol says

    bool pulls_diagnostics;
    bool related_information;
    bool diagnostic_tags;

    bool markdown_hover;
    bool markdown_completion;
    bool markdown_signatures;
    bool completion_tags;
    bool snippets;
    bool parameter_offsets;
    bool symbol_trees;
    // Kinds beyond the first version of the protocol.
    bool later_completion_kinds;
    bool later_outline_kinds;
    bool later_search_kinds;

    bool action_literals;
    bool resolves_actions;
    bool preferred_actions;
    bool disabled_actions;
    bool applies_edits;
    bool versioned_edits;
    bool prepares_renames;
    bool moves_files;
    bool creates_files;

    bool folds_lines_only;
    uint32_t fold_limit;

    bool gives_configuration;
    bool registers_configuration;
    bool registers_watchers;
    bool shows_progress;
    bool refreshes_diagnostics;
    bool refreshes_hints;
    bool refreshes_lenses;
} Client;

// From the parameters of `initialize`.
Client client_of(const cJSON *params);
// A text's lines as the client counts them.
Lines client_lines(const Client *client, Text text);
