// Code actions, listed and then resolved. Nothing is kept between the two: an action's `data` says
// where it was listed, and resolving lists that provider's actions again.
#include <string.h>

#include "lsp/handlers.h"
#include "lsp/view.h"

enum {
    TRIGGER_AUTOMATIC = 2
};

static const char *const action_kinds[] = {
    [ACTION_QUICK_FIX] = "quickfix",
    [ACTION_REWRITE] = "refactor.rewrite",
    [ACTION_EXTRACT] = "refactor.extract",
    [ACTION_INLINE] = "refactor.inline",
    [ACTION_ORGANIZE_IMPORTS] = "source.organizeImports",
    [ACTION_SOURCE] = "source",
};

void advertise_code_actions(const Server *server, Json *json) {
    if (!server->client.action_literals) {
        json_boolean(json, NULL, true);
        return;
    }
    json_open_object(json, NULL);
    json_open_array(json, "codeActionKinds");
    for (size_t i = 0; i < COUNT_OF(action_kinds); i++)
        json_string(json, NULL, action_kinds[i]);
    json_close_array(json);
    if (server->client.resolves_actions)
        json_boolean(json, "resolveProvider", true);
    json_close_object(json);
}

static const char *kind_of(Exchange *exchange, const CodeAction *action) {
    const char *kind = action_kinds[action->kind];
    return action->variant ? arena_printf(&exchange->arena, "%s.%s", kind, action->variant) : kind;
}

// A kind is asked for by its own name, or by that of a kind above it.
static bool is_asked_for(const Exchange *exchange, const char *kind) {
    const cJSON *only = member_elements(exchange->params, "context.only");
    for (const cJSON *asked = only; asked; asked = asked->next) {
        const char *name = cJSON_GetStringValue(asked);
        Text rest = text_of(kind);
        if (name && text_skip(&rest, name) && (!*name || rest.size == 0 || rest.data[0] == '.'))
            return true;
    }
    return !only;
}

// Where an action stands: which provider lists it, and as which of its actions.
typedef struct ActionId {
    uint32_t provider;
    uint32_t index;
} ActionId;

static void write_data(Exchange *exchange, ActionId id) {
    Json *json = &exchange->json;
    json_open_object(json, "data");
    json_string(json, "uri", exchange->open->uri);
    json_integer(json, "version", exchange->open->document.version);
    write_range(exchange, "range", view_here(exchange), exchange->span);
    json_integer(json, "provider", id.provider);
    json_integer(json, "index", id.index);
    json_close_object(json);
}

static void write_command(Exchange *exchange, const char *key, const CodeAction *action) {
    Json *json = &exchange->json;
    json_open_object(json, key);
    json_string(json, "title", action->title);
    json_string(json, "command", action->command);
    json_open_array(json, "arguments");
    write_location(exchange, NULL, (Location){exchange->open->document.path, exchange->span});
    json_close_array(json);
    json_close_object(json);
}

static void write_action(Exchange *exchange, const CodeAction *action, ActionId id) {
    Json *json = &exchange->json;
    if (action->command && !exchange->client->action_literals) {
        write_command(exchange, NULL, action);
        return;
    }
    json_open_object(json, NULL);
    json_string(json, "title", action->title);
    if (exchange->client->action_literals) {
        json_string(json, "kind", kind_of(exchange, action));
        if (action->preferred && exchange->client->preferred_actions)
            json_boolean(json, "isPreferred", true);
        if (action->command)
            write_command(exchange, "command", action);
        else if (action->resolve)
            write_data(exchange, id);
        else
            write_workspace_edit(exchange, "edit", &action->edit);
    } else {
        json_string(json, "command", APPLY_EDIT_COMMAND);
        json_open_array(json, "arguments");
        write_workspace_edit(exchange, NULL, &action->edit);
        json_close_array(json);
    }
    json_close_object(json);
}

static CodeActions actions_of(Exchange *exchange, uint32_t provider) {
    CodeActions actions = {0};
    if (provider < exchange->providers.count && !request_stopped(&exchange->request))
        exchange->providers.items[provider]->code_actions(&exchange->request, exchange->span,
                                                          &actions);
    return actions;
}

static bool resolve(Exchange *exchange, CodeAction *action) {
    bool is_resolved = !action->resolve || (!request_stopped(&exchange->request) &&
                                            action->resolve(&exchange->request, action));
    action->resolve = NULL;
    return is_resolved;
}

static bool has_number(const Exchange *exchange, const char *path, double number) {
    return cJSON_GetNumberValue(member(exchange->params, path)) == number;
}

static void write_refusal(Exchange *exchange, const CodeAction *action, const char *reason) {
    Json *json = &exchange->json;
    json_open_object(json, NULL);
    json_string(json, "title", action->title);
    json_string(json, "kind", kind_of(exchange, action));
    json_open_object(json, "disabled");
    json_string(json, "reason", reason);
    json_close_object(json);
    json_close_object(json);
}

// Resolves it if that cannot wait. A user may be looking for a refactoring by its variant, so one
// that is refused is listed with the reason.
static void list_action(Exchange *exchange, CodeAction *action, ActionId id) {
    bool can_wait =
        exchange->client->resolves_actions && !exchange->open->is_borrowed &&
        (!action->is_tentative || has_number(exchange, "context.triggerKind", TRIGGER_AUTOMATIC));
    if ((action->command && !exchange->client->applies_edits) ||
        (action->is_discreet && !member_elements(exchange->params, "context.only")) ||
        !is_asked_for(exchange, kind_of(exchange, action)))
        return;
    if (can_wait || resolve(exchange, action))
        write_action(exchange, action, id);
    else if (action->variant && exchange->request.failure && exchange->client->disabled_actions)
        write_refusal(exchange, action, exchange->request.failure);
    exchange->request.failure = NULL;
}

void on_code_action(Exchange *exchange) {
    bool takes_actions = exchange->client->action_literals || exchange->client->applies_edits;
    json_open_array(&exchange->json, NULL);
    for (uint32_t provider = 0; takes_actions && provider < exchange->providers.count; provider++) {
        CodeActions actions = actions_of(exchange, provider);
        for (uint32_t i = 0; i < actions.count; i++)
            list_action(exchange, &actions.items[i], (ActionId){provider, i});
    }
    json_close_array(&exchange->json);
}

static uint32_t index_in(const Exchange *exchange, const char *path) {
    const cJSON *number = member(exchange->params, path);
    return number && cJSON_IsNumber(number) ? (uint32_t)number->valueint : UINT32_MAX;
}

// NULL if the text is not what it was, or the action is no longer offered.
static CodeAction *find_action(Exchange *exchange, ActionId id) {
    const char *title = member_string(exchange->params, "title");
    if (!title || exchange->open->is_borrowed ||
        !has_number(exchange, "data.version", exchange->open->document.version))
        return NULL;
    CodeActions actions = actions_of(exchange, id.provider);
    bool is_same = id.index < actions.count && strcmp(actions.items[id.index].title, title) == 0;
    return is_same ? &actions.items[id.index] : NULL;
}

void on_resolve_action(Exchange *exchange) {
    ActionId id = {index_in(exchange, "data.provider"), index_in(exchange, "data.index")};
    exchange_check_disk(exchange);
    CodeAction *action = find_action(exchange, id);
    if (!action) {
        exchange->fault = ERROR_CONTENT_MODIFIED;
        request_fail(&exchange->request, "the text has changed since this action was offered");
    } else if (resolve(exchange, action)) {
        write_action(exchange, action, id);
    } else if (!exchange->request.failure) {
        request_fail(&exchange->request, "This action cannot be applied here.");
    }
}
