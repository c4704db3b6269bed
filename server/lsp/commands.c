// workspace/executeCommand. A command takes {uri, range?} and gives text or null.
#include <string.h>

#include "lsp/handlers.h"
#include "lsp/jobs.h"

static const char trace_command[] = "inlens.trace";
static const char tokens_command[] = "inlens.tokens";

static void add_name(Strings *names, const char *name) {
    for (uint32_t i = 0; i < names->count; i++)
        if (strcmp(names->items[i], name) == 0)
            return;
    array_push(names, name);
}

static void add_names(Strings *names, const Language *language) {
    if (language->trace)
        add_name(names, trace_command);
    if (language->tokens)
        add_name(names, tokens_command);
    for (const Provider *const *provider = language->providers; provider && *provider; provider++) {
        const EditorCommand *command = (*provider)->commands;
        for (; command && command->name; command++)
            add_name(names, command->name);
    }
}

void advertise_commands(const Server *server, Json *json) {
    Strings names = {0};
    for (const Language *const *language = server->languages; *language; language++)
        add_names(&names, *language);
    if (!server->client.action_literals && server->client.applies_edits)
        add_name(&names, APPLY_EDIT_COMMAND);
    json_open_object(json, NULL);
    json_open_array(json, "commands");
    for (uint32_t i = 0; i < names.count; i++)
        json_string(json, NULL, names.items[i]);
    json_close_array(json);
    json_close_object(json);
    array_free(&names);
}

static void apply_edit(Exchange *exchange) {
    const cJSON *edit = member_elements(exchange->params, "arguments");
    char *printed = cJSON_IsObject(edit) ? cJSON_PrintUnformatted(edit) : NULL;
    if (!printed) {
        exchange_reject(exchange, "the command takes a workspace edit");
        return;
    }
    connection_request(&exchange->server->connection, "workspace/applyEdit",
                       text_of(arena_printf(&exchange->arena, "{\"edit\":%s}", printed)));
    cJSON_free(printed);
}

static void describe(Exchange *exchange, void (*print)(Text text, Span span, Buffer *output)) {
    Text text = exchange->open->document.text;
    Span span = exchange->span;
    Buffer output = {0};
    print(text, span.start < span.end ? span : (Span){0, (uint32_t)text.size}, &output);
    json_text(&exchange->json, NULL, buffer_text(&output));
    buffer_free(&output);
}

static const EditorCommand *find_command(const Exchange *exchange, const char *name) {
    for (uint32_t i = 0; i < exchange->providers.count; i++) {
        const EditorCommand *command = exchange->providers.items[i]->commands;
        for (; command->name; command++)
            if (strcmp(command->name, name) == 0)
                return command;
    }
    return NULL;
}

static const char *argument_member(Request *request, const char *name) {
    const Exchange *exchange = request->owner;
    const cJSON *value = member(member_elements(exchange->params, "arguments"), name);
    return cJSON_IsNumber(value) ? arena_printf(request->arena, "%g", cJSON_GetNumberValue(value))
                                 : cJSON_GetStringValue(value);
}

static void run_in_document(Exchange *exchange, const char *name) {
    Service *service = exchange->open->service;
    const Language *language = service->language;
    const EditorCommand *command = find_command(exchange, name);
    if (command) {
        CommandResult result = {0};
        exchange->request.argument = argument_member;
        command->run(&exchange->request, exchange->span, &result);
        if (result.job)
            jobs_start(exchange, result.job);
        json_string(&exchange->json, NULL, result.text);
        if (result.refresh)
            server_invalidate(exchange->server, service);
    } else if (strcmp(name, trace_command) == 0 && language->trace) {
        describe(exchange, language->trace);
    } else if (strcmp(name, tokens_command) == 0 && language->tokens) {
        describe(exchange, language->tokens);
    } else {
        exchange_reject(exchange,
                        arena_printf(&exchange->arena, "there is no command %s for %s files", name,
                                     language->extension));
    }
}

void on_execute_command(Exchange *exchange) {
    const char *name = member_string(exchange->params, "command");
    if (name && strcmp(name, APPLY_EDIT_COMMAND) == 0)
        apply_edit(exchange);
    else if (!name || !exchange->open)
        exchange_reject(exchange, "a command needs a name, and an argument with a uri");
    else if (!exchange->open->is_analysed)
        request_fail(&exchange->request, "this file is over the limit of %zu MB",
                     language_size_limit(exchange->open->service->language) >> 20);
    else
        run_in_document(exchange, name);
}
