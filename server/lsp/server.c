// The loop. Each turn does the most urgent thing, be it a waiting message or work of the server's
// own; lsp/rank.h has the order. So a burst of edits is applied whole before anything is analysed,
// and nothing waits for a timer.
#include "lsp/server.h"
#include "base/os/heap.h"

#include <errno.h>
#include <string.h>

#include "base/os/clock.h"
#include "lsp/exchange.h"
#include "lsp/jobs.h"
#include "lsp/schedule.h"
#include "lsp/serve.h"

enum {
    POLL_INTERVAL = 1000, // milliseconds
    // Hints in other documents follow an edit once typing pauses: clients redo them all.
    REFRESH_DELAY = 200,
    // Background work begins once the client has been quiet for this long. An editor sends its
    // requests in bursts, and reading a package or freeing memory cannot be interrupted.
    QUIET_TIME = 20,
    // Closed files are checked once typing has paused for this long.
    SURVEY_DELAY = 750,
    // With this much unread by the client, its messages wait.
    BACKLOG_LIMIT = 64 << 20
};

void server_tell(Server *server, Severity severity, const char *format, ...) {
    Arena arena = {0};
    va_list arguments;
    va_start(arguments, format);
    const char *message = arena_vprintf(&arena, format, arguments);
    va_end(arguments);

    bool is_shown = severity != SEVERITY_HINT;
    Json json = {0};
    json_open_object(&json, NULL);
    json_integer(&json, "type", is_shown ? severity + 1 : SEVERITY_INFORMATION + 1);
    json_string(&json, "message", message);
    json_close_object(&json);
    connection_notify(&server->connection, is_shown ? "window/showMessage" : "window/logMessage",
                      buffer_text(&json.buffer));
    buffer_free(&json.buffer);
    arena_free(&arena);
}

static void host_announce_profiles(Host *host) {
    connection_notify(&((Server *)host)->connection, "inlens/profilesChanged", text_of("{}"));
}

static void host_announce_listing(Host *host) {
    connection_notify(&((Server *)host)->connection, "inlens/listingChanged", text_of("{}"));
}

static void host_tell(Host *host, Severity severity, const char *message) {
    server_tell((Server *)host, severity, "%s", message);
}

static void host_wake(Host *host) {
    (void)host;
    channel_wake();
}

void *server_state(Server *server, Service *service) {
    if (!service->is_started) {
        service->is_started = true;
        if (service->language->create)
            service->state = service->language->create(&server->host, &server->settings);
        workspace_give_folders(server, service);
    }
    return service->state;
}

// Returns how many documents the language has open.
static uint32_t mark_stale(Server *server, const Service *service) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < server->documents.count; i++) {
        OpenDocument *open = server->documents.items[i];
        if (open->service == service) {
            open->may_be_stale = true;
            open->has_news = false;
            count++;
        }
    }
    return count;
}

static void request_refresh_now(Server *server, const Service *service) {
    if (mark_stale(server, service) > 0)
        server->refresh_time = clock_milliseconds();
}

static void note_change(Service *service) {
    service->has_idle_work = true;
    if (service->is_started && service->language->survey)
        service->survey_time = clock_milliseconds() + SURVEY_DELAY;
}

void server_invalidate(Server *server, Service *service) {
    request_refresh_now(server, service);
    note_change(service);
}

void server_note_edit(Server *server, OpenDocument *edited) {
    if (mark_stale(server, edited->service) > 1)
        server->refresh_time = clock_milliseconds() + REFRESH_DELAY;
    edited->was_edited = true;
    edited->has_deferred_hover = false;
    note_change(edited->service);
}

void server_poll(Server *server) {
    server->connection.channel.woken = false;
    for (uint32_t i = 0; i < server->services.count; i++) {
        Service *service = &server->services.items[i];
        if (service->is_started && service->language->poll &&
            service->language->poll(service->state))
            server_invalidate(server, service);
    }
    server->poll_time = clock_milliseconds() + POLL_INTERVAL;
}

static bool is_refresh_due(const Server *server) {
    return server->refresh_time != 0 && clock_milliseconds() >= server->refresh_time;
}

// The server's own work waits for the client to read, and for edits that are held back.
static bool has_leisure(const Server *server) {
    const Connection *connection = &server->connection;
    return server->phase == PHASE_SERVING && channel_backlog(&connection->channel) == 0 &&
           connection->edits_waiting == 0;
}

bool server_is_due(const Server *server) {
    return has_leisure(server) && (server->connection.channel.woken || is_refresh_due(server));
}

// How urgent it is to bring the document's diagnostics up to date.
static Rank rank_of_document(const Server *server, const OpenDocument *open) {
    if (server->client.pulls_diagnostics)
        return open->is_incomplete && !open->was_edited ? RANK_BACKGROUND : RANK_NONE;
    if (open->was_edited)
        return RANK_ERRORS;
    if (open->may_be_stale)
        return RANK_OTHER_ERRORS;
    return open->is_incomplete ? RANK_BACKGROUND : RANK_NONE;
}

// Works on the most urgent document, if that comes before `limit`.
static bool update_document(Server *server, Rank limit) {
    OpenDocument *chosen = NULL;
    for (uint32_t i = server->documents.count; i-- > 0;) {
        Rank rank = rank_of_document(server, server->documents.items[i]);
        if (rank < limit) {
            chosen = server->documents.items[i];
            limit = rank;
        }
    }
    if (chosen)
        diagnostics_update(server, chosen, limit);
    return chosen;
}

static bool prepare_document(Server *server) {
    for (uint32_t i = 0; i < server->documents.count; i++) {
        OpenDocument *open = server->documents.items[i];
        if (open->is_prepared || !open->is_analysed || !open->service->language->prepare)
            continue;
        Exchange exchange;
        exchange_begin(&exchange, server, RANK_PREPARATION);
        exchange.request.document = &open->document;
        exchange_attend(&exchange, open->service);
        open->service->language->prepare(&exchange.request);
        open->is_prepared = !exchange.is_stopped;
        exchange_end(&exchange);
        return true;
    }
    return false;
}

static bool complete_hover(Server *server) {
    for (uint32_t i = 0; i < server->documents.count; i++) {
        if (server->documents.items[i]->has_deferred_hover) {
            hover_complete(server, server->documents.items[i]);
            return true;
        }
    }
    return false;
}

static bool refresh_if_due(Server *server) {
    if (!is_refresh_due(server))
        return false;
    server->refresh_time = 0;
    const Client *client = &server->client;
    const struct {
        bool is_wanted;
        const char *method;
    } refreshes[] = {
        {client->refreshes_diagnostics && client->pulls_diagnostics,
         "workspace/diagnostic/refresh"},
        {client->refreshes_hints, "workspace/inlayHint/refresh"},
        {client->refreshes_lenses, "workspace/codeLens/refresh"},
    };
    for (size_t i = 0; i < COUNT_OF(refreshes); i++)
        if (refreshes[i].is_wanted)
            connection_request(&server->connection, refreshes[i].method, text_of(""));
    return true;
}

static bool do_idle_work(Server *server) {
    for (uint32_t i = 0; i < server->services.count; i++) {
        Service *service = &server->services.items[i];
        if (!service->has_idle_work || !service->is_started || !service->language->idle)
            continue;
        Exchange exchange;
        exchange_begin(&exchange, server, RANK_BACKGROUND);
        exchange_attend(&exchange, service);
        if (service->language->idle(&exchange.request))
            request_refresh_now(server, service);
        service->has_idle_work = exchange.is_stopped;
        exchange_end(&exchange);
        return true;
    }
    return false;
}

static bool survey_if_due(Server *server) {
    for (uint32_t i = 0; i < server->services.count; i++) {
        Service *service = &server->services.items[i];
        if (service->survey_time != 0 && clock_milliseconds() >= service->survey_time) {
            diagnostics_survey(server, service);
            return true;
        }
    }
    return false;
}

static bool poll_if_due(Server *server) {
    bool is_due = clock_milliseconds() >= server->poll_time;
    if (is_due)
        server_poll(server);
    return is_due;
}

// Does work of the server's own that comes before a message of that rank.
static bool do_own_work(Server *server, Rank limit) {
    if (server->connection.channel.woken)
        server_poll(server);
    if (update_document(server, limit < RANK_BACKGROUND ? limit : RANK_BACKGROUND))
        return true;
    if (limit > RANK_PREPARATION && prepare_document(server))
        return true;
    if (limit >= RANK_BACKGROUND && refresh_if_due(server))
        return true;
    if (limit != RANK_NONE || clock_milliseconds() < server->quiet_time)
        return false;
    server->quiet_time = 0;
    return poll_if_due(server) || complete_hover(server) || update_document(server, limit) ||
           do_idle_work(server) || survey_if_due(server);
}

// Returns false if there was nothing to do.
static bool do_most_urgent(Server *server) {
    if (channel_backlog(&server->connection.channel) >= BACKLOG_LIMIT)
        return false;
    Choice choice = schedule_choose(server);
    if (choice.rank > RANK_INTERACTIVE && has_leisure(server) && do_own_work(server, choice.rank))
        return true;
    // This sends nothing, so the lenses do not overtake it while the client is still reading.
    if (choice.rank == RANK_LENSES && prepare_document(server))
        return true;
    if (choice.rank == RANK_NONE)
        return false;
    dispatch(server, choice);
    server->quiet_time = clock_milliseconds() + QUIET_TIME;
    return true;
}

static int64_t time_to_wait(const Server *server) {
    if (server->phase != PHASE_SERVING || channel_backlog(&server->connection.channel) > 0)
        return POLL_INTERVAL;
    int64_t time = server->quiet_time != 0 ? server->quiet_time : server->poll_time;
    if (server->refresh_time != 0 && server->refresh_time < time)
        time = server->refresh_time;
    for (uint32_t i = 0; i < server->services.count; i++) {
        int64_t survey_time = server->services.items[i].survey_time;
        time = survey_time > clock_milliseconds() && survey_time < time ? survey_time : time;
    }
    return time - clock_milliseconds();
}

static void run_loop(Server *server) {
    Connection *connection = &server->connection;
    const Channel *channel = &connection->channel;
    while (!server->has_exited && !channel->broken &&
           (connection->first || !channel->input_ended)) {
        bool was_busy = do_most_urgent(server);
        connection_receive(connection, was_busy ? 0 : time_to_wait(server));
        jobs_tend(server);
    }
    jobs_stop(server);
}

static void server_free(Server *server) {
    while (server->documents.count > 0)
        documents_remove(server, array_last(&server->documents));
    for (uint32_t i = 0; i < server->services.count; i++) {
        Service *service = &server->services.items[i];
        map_free(&service->surveyed);
        if (service->is_started && service->language->destroy)
            service->language->destroy(service->state);
    }
    array_free(&server->documents);
    array_free(&server->services);
    array_free(&server->folders);
    connection_close(&server->connection);
}

int lsp_serve(const Language *const *languages, const Settings *settings, FILE *recording) {
    Server server = {
        .host = {host_wake, host_tell, host_announce_profiles, host_announce_listing},
        .connection.recording = recording,
        .initial_settings = *settings,
        .languages = languages,
    };
    if (!channel_open(&server.connection.channel)) {
        fprintf(stderr, "inlens: cannot use the standard streams: %s\n", strerror(errno));
        return 2;
    }
    for (; *languages; languages++)
        array_push(&server.services, ((Service){.language = *languages}));
    heap_reserve();
    run_loop(&server);
    server_free(&server);
    return server.phase == PHASE_SHUT_DOWN ? 0 : 1;
}
