// Settings, folders and watched files.
#include <string.h>

#include "base/os/path.h"
#include "lsp/server.h"

// A setting's value as settings_set takes it.
static void add_value(Buffer *text, const cJSON *value) {
    if (cJSON_IsString(value)) {
        buffer_add(text, value->valuestring);
    } else if (cJSON_IsBool(value)) {
        buffer_add(text, cJSON_IsTrue(value) ? "true" : "false");
    } else if (cJSON_IsNumber(value)) {
        buffer_printf(text, "%.17g", value->valuedouble);
    } else if (cJSON_IsArray(value)) {
        for (const cJSON *item = value->child; item; item = item->next) {
            add_value(text, item);
            buffer_add(text, item->next ? "," : "");
        }
    }
}

static void read_settings(Server *server, const cJSON *section, Settings *settings) {
    const cJSON *setting = section && cJSON_IsObject(section) ? section->child : NULL;
    for (; setting; setting = setting->next) {
        Buffer value = {0};
        add_value(&value, setting);
        const char *wanted = settings_set(settings, setting->string, buffer_text(&value).data);
        if (wanted) {
            server_tell(server, SEVERITY_WARNING,
                        "The inlens setting \"%s\" must be %s, not \"%s\". It is ignored.",
                        setting->string, wanted, buffer_text(&value).data);
        }
        buffer_free(&value);
    }
}

void workspace_configure(Server *server, const cJSON *section) {
    Settings settings = server->initial_settings;
    read_settings(server, section, &settings);
    if (settings_equal(&settings, &server->settings))
        return;
    server->settings = settings;
    for (uint32_t i = 0; i < server->services.count; i++) {
        Service *service = &server->services.items[i];
        if (service->is_started && service->language->configure)
            service->language->configure(service->state, &server->settings);
        server_invalidate(server, service);
    }
}

static void ask_for_configuration(Server *server) {
    if (server->client.gives_configuration) {
        connection_request(&server->connection, "workspace/configuration",
                           text_of("{\"items\":[{\"section\":\"inlens\"}]}"));
    }
}

void on_did_change_configuration(Server *server, const cJSON *params) {
    const cJSON *section = member(params, "settings.inlens");
    if (cJSON_IsObject(section))
        workspace_configure(server, section);
    else
        ask_for_configuration(server);
}

static void remove_folder(Server *server, const char *uri) {
    Name path = uri ? documents_path_of(uri) : NULL;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < server->folders.count; i++)
        if (server->folders.items[i].path != path)
            server->folders.items[kept++] = server->folders.items[i];
    server->folders.count = kept;
}

static void add_folder(Server *server, const char *uri) {
    Name path = uri ? documents_path_of(uri) : NULL;
    if (path && path_is_absolute(path)) {
        remove_folder(server, uri);
        array_push(&server->folders, ((Folder){path, path_resolve(path)}));
    }
}

void workspace_give_folders(const Server *server, const Service *service) {
    if (!service->is_started || !service->language->set_folders)
        return;
    Array(Name) paths = {0};
    for (uint32_t i = 0; i < server->folders.count; i++)
        array_push(&paths, server->folders.items[i].path);
    service->language->set_folders(service->state, paths.items, paths.count);
    array_free(&paths);
}

void on_did_change_folders(Server *server, const cJSON *params) {
    for (const cJSON *gone = member_elements(params, "event.removed"); gone; gone = gone->next)
        remove_folder(server, member_string(gone, "uri"));
    for (const cJSON *added = member_elements(params, "event.added"); added; added = added->next)
        add_folder(server, member_string(added, "uri"));
    for (uint32_t i = 0; i < server->services.count; i++) {
        workspace_give_folders(server, &server->services.items[i]);
        server_invalidate(server, &server->services.items[i]);
    }
}

void workspace_initialize(Server *server, const cJSON *params) {
    const cJSON *options = member(params, "initializationOptions");
    read_settings(server, options, &server->initial_settings);
    // Only here, where a workspace's own configuration cannot reach.
    server->initial_settings.untrusted = member_is_true(options, "untrusted");
    server->settings = server->initial_settings;

    const cJSON *folder = member_elements(params, "workspaceFolders");
    if (!folder)
        add_folder(server, member_string(params, "rootUri"));
    for (; folder; folder = folder->next)
        add_folder(server, member_string(folder, "uri"));
}

static void open_registration(Json *json, const char *method) {
    json_open_object(json, NULL);
    json_string(json, "id", method);
    json_string(json, "method", method);
}

static void write_watchers(const Server *server, Json *json) {
    json_open_object(json, "registerOptions");
    json_open_array(json, "watchers");
    for (const Language *const *language = server->languages; *language; language++) {
        for (const char *const *glob = (*language)->watched_files; glob && *glob; glob++) {
            json_open_object(json, NULL);
            json_string(json, "globPattern", *glob);
            json_close_object(json);
        }
    }
    json_close_array(json);
    json_close_object(json);
}

void on_initialized(Server *server, const cJSON *params) {
    (void)params;
    ask_for_configuration(server);
    if (!server->client.registers_watchers && !server->client.registers_configuration)
        return;
    Json json = {0};
    json_open_object(&json, NULL);
    json_open_array(&json, "registrations");
    if (server->client.registers_watchers) {
        open_registration(&json, "workspace/didChangeWatchedFiles");
        write_watchers(server, &json);
        json_close_object(&json);
    }
    if (server->client.registers_configuration) {
        open_registration(&json, "workspace/didChangeConfiguration");
        json_close_object(&json);
    }
    json_close_array(&json);
    json_close_object(&json);
    connection_request(&server->connection, "client/registerCapability", buffer_text(&json.buffer));
    buffer_free(&json.buffer);
}

void on_did_change_watched_files(Server *server, const cJSON *params) {
    for (uint32_t i = 0; i < server->services.count; i++) {
        Service *service = &server->services.items[i];
        if (!service->is_started || !service->language->file_changed)
            continue;
        for (const cJSON *event = member_elements(params, "changes"); event; event = event->next) {
            const char *uri = member_string(event, "uri");
            if (uri && path_is_absolute(documents_path_of(uri)))
                service->language->file_changed(service->state,
                                                documents_respell(server, documents_path_of(uri)));
        }
        server_invalidate(server, service);
    }
}
