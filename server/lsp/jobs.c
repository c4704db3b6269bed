#include "lsp/jobs.h"

#include <stdatomic.h>
#include <string.h>

#include "base/os/task.h"
#include "lsp/view.h"

static const char create_method[] = "window/workDoneProgress/create";

typedef struct RunningJob {
    Job *job;
    Service *service;
    BackgroundTask *task;
    atomic_uint steps_done;
    atomic_bool is_cancelled;
    atomic_bool has_ended;

    ProgressState progress;
    cJSON *token;
    uint32_t token_request; // the number of the request that asked for it
    uint32_t steps_shown;
} RunningJob;

static void work(void *context) {
    RunningJob *running = context;
    while (!running->is_cancelled && running->job->step(running->job)) {
        running->steps_done++;
        channel_wake();
    }
    running->has_ended = true;
    channel_wake();
}

static Json open_params(const RunningJob *running) {
    Json json = {0};
    char *token = cJSON_PrintUnformatted(running->token);
    json_open_object(&json, NULL);
    json_raw(&json, "token", token ? token : "null");
    cJSON_free(token);
    return json;
}

static void send_progress(Server *server, const char *kind) {
    RunningJob *running = server->connection.job;
    Json json = open_params(running);
    json_open_object(&json, "value");
    json_string(&json, "kind", kind);
    if (running->progress != PROGRESS_SHOWN) {
        json_string(&json, "title", running->job->title);
        json_boolean(&json, "cancellable", true);
    }
    running->progress = PROGRESS_SHOWN;
    running->steps_shown = running->steps_done;
    if (running->steps_shown < running->job->steps && strcmp(kind, "end") != 0)
        json_integer(&json, "percentage", 100 * running->steps_shown / running->job->steps);
    json_close_object(&json);
    json_close_object(&json);
    connection_notify(&server->connection, "$/progress", buffer_text(&json.buffer));
    buffer_free(&json.buffer);
}

static void open_progress(Exchange *exchange, RunningJob *running) {
    Server *server = exchange->server;
    const cJSON *given = member(exchange->params, "workDoneToken");
    if (cJSON_IsString(given) || cJSON_IsNumber(given)) {
        running->token = cJSON_Duplicate(given, false);
        send_progress(server, "begin");
    } else if (server->client.shows_progress) {
        running->token = cJSON_CreateString(
            arena_printf(&exchange->arena, "inlens %u", ++server->progress_count));
        Json json = open_params(running);
        json_close_object(&json);
        connection_request(&server->connection, create_method, buffer_text(&json.buffer));
        buffer_free(&json.buffer);
        running->token_request = server->connection.requests_sent;
        running->progress = PROGRESS_ASKED;
    }
}

void jobs_start(Exchange *exchange, Job *job) {
    Server *server = exchange->server;
    if (server->connection.job)
        request_fail(&exchange->request, "\"%s\" is still running",
                     server->connection.job->job->title);
    if (exchange->request.failure || exchange->is_stopped) {
        job->destroy(job);
        return;
    }
    RunningJob *running = server->connection.job = memory_allocate(sizeof *running);
    running->job = job;
    running->service = exchange->open->service;
    progress_end(exchange);
    open_progress(exchange, running);
    connection_park(&server->connection);
    running->task = task_start(work, running);
}

static bool grants_token(const RunningJob *running, const Message *message) {
    return connection_is_answer(message, create_method) && !member(message->root, "error") &&
           strtoul(member_string(message->root, "id") + strlen(create_method), NULL, 10) ==
               running->token_request;
}

static bool cancels_progress(const RunningJob *running, const Message *message) {
    return strcmp(message->method, "window/workDoneProgress/cancel") == 0 &&
           cJSON_Compare(member(message->params, "token"), running->token, true);
}

static void cancel(RunningJob *running) {
    running->is_cancelled = true;
    running->job->cancel(running->job);
}

static void send_edit(Exchange *exchange, const WorkspaceEdit *edit) {
    json_open_object(&exchange->json, NULL);
    write_workspace_edit(exchange, "edit", edit);
    json_close_object(&exchange->json);
    connection_request(&exchange->server->connection, "workspace/applyEdit",
                       buffer_text(&exchange->json.buffer));
    buffer_free(&exchange->json.buffer);
    exchange->json = (Json){0};
}

static void answer(Server *server, RunningJob *running) {
    Exchange exchange;
    exchange_begin(&exchange, server, RANK_INTERACTIVE);
    exchange_attend(&exchange, running->service);
    CommandResult result = {0};
    running->job->finish(running->job, &exchange.request, &result);
    if (result.edit.count > 0)
        send_edit(&exchange, &result.edit);
    json_string(&exchange.json, NULL, result.text);
    if (exchange.request.failure)
        connection_refuse(&server->connection, ERROR_REQUEST_FAILED, exchange.request.failure);
    else
        connection_reply(&server->connection, buffer_text(&exchange.json.buffer));
    if (result.refresh)
        server_invalidate(server, running->service);
    exchange_end(&exchange);
}

static void conclude(Server *server) {
    RunningJob *running = server->connection.job;
    task_finish(running->task);
    if (running->progress == PROGRESS_SHOWN)
        send_progress(server, "end");
    connection_unpark(&server->connection);
    if (running->is_cancelled)
        connection_refuse(&server->connection, ERROR_CANCELLED, "the request was cancelled");
    else
        answer(server, running);
    connection_finish(&server->connection);
    running->job->destroy(running->job);
    cJSON_Delete(running->token);
    free(running);
    server->connection.job = NULL;
}

void jobs_tend(Server *server) {
    RunningJob *running = server->connection.job;
    if (!running)
        return;
    bool is_unwanted = server->connection.parked->cancelled;
    for (const Message *message = server->connection.first; message; message = message->next) {
        if (running->progress == PROGRESS_ASKED && grants_token(running, message))
            send_progress(server, "begin");
        is_unwanted |=
            cancels_progress(running, message) || strcmp(message->method, "shutdown") == 0;
    }
    if (is_unwanted)
        jobs_stop(server);
    else if (running->has_ended)
        conclude(server);
    else if (running->progress == PROGRESS_SHOWN && running->steps_shown != running->steps_done)
        send_progress(server, "report");
}

void jobs_stop(Server *server) {
    if (server->connection.job) {
        cancel(server->connection.job);
        conclude(server);
    }
}
