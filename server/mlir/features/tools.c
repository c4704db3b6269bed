#include "mlir/features/tools.h"

#include "base/os/clock.h"
#include "base/os/path.h"
#include "base/os/task.h"
#include "mlir/features/features.h"

enum {
    PAUSE = 300,    // milliseconds without an edit
    NAP_LENGTH = 10 // milliseconds
};

typedef enum Stage {
    STAGE_UNASKED,
    STAGE_PARSING,
    STAGE_PARSED,
    STAGE_INLINING,
    STAGE_DONE
} Stage;

typedef struct Watched {
    Document *document;
    Stage stage;
    ToolQuery *query; // NULL if it has no tool
    RunRecords records;
} Watched;

struct Tools {
    Host *host;
    Settings settings;
    Name root; // the workspace's first folder, or NULL
    Array(Watched) documents;

    // The task waits for the pause, or works on a query.
    BackgroundTask *task;
    ToolQuery *running; // if it is cancelled, no document has it any more
    void (*work)(ToolQuery *query);
    atomic_bool has_ended;
    _Atomic int64_t pause_end;
    bool has_new_edit; // whose diagnostics are not ready
};

static void work(void *context) {
    Tools *tools = context;
    if (tools->running)
        tools->work(tools->running);
    while (!tools->running && clock_milliseconds() < tools->pause_end)
        clock_pause(NAP_LENGTH);
    tools->has_ended = true;
    tools->host->wake(tools->host);
}

static void start(Tools *tools, ToolQuery *query, void (*step)(ToolQuery *query)) {
    tools->running = query;
    tools->work = step;
    tools->has_ended = false;
    tools->task = task_start(work, tools);
}

// Has tools_poll called when the pause is over.
static void wait_for_pause(Tools *tools) {
    if (!tools->task && tools->host && !tools->settings.untrusted)
        start(tools, NULL, NULL);
}

static Watched *find(const Tools *tools, const Document *document) {
    uint32_t index = 0;
    while (tools->documents.items[index].document != document)
        index++;
    return &tools->documents.items[index];
}

static void forget_answer(const Tools *tools, Watched *watched) {
    if (watched->query && watched->query == tools->running)
        watched->query->cancelled = true;
    else
        query_free(watched->query);
    watched->query = NULL;
    watched->stage = STAGE_UNASKED;
}

// Returns whether there is a new answer.
static bool collect(Tools *tools) {
    ToolQuery *query = tools->running;
    task_finish(tools->task);
    tools->task = NULL;
    tools->running = NULL;
    for (uint32_t i = 0; query && i < tools->documents.count; i++) {
        Watched *watched = &tools->documents.items[i];
        if (watched->query == query) {
            bool goes_on = watched->stage == STAGE_PARSING && query->inliner_option;
            watched->stage = goes_on ? STAGE_PARSED : STAGE_DONE;
            return true;
        }
    }
    query_free(query);
    return false;
}

static Strings folders_of(Arena *arena, const Tools *tools) {
    Strings folders = {0};
    Name list = tools->settings.mlir_tools;
    for (Text rest = text_of(list ? list : ""); rest.size > 0;) {
        Name folder = name_intern(text_trim(text_cut(&rest, ',')));
        if (path_is_absolute(folder))
            arena_push(arena, &folders, folder);
        else if (*folder && tools->root)
            arena_push(arena, &folders, path_join(tools->root, folder));
    }
    return folders;
}

static void ask(Tools *tools, Watched *watched) {
    Arena scratch = {0};
    watched->query = query_create(mlir_program(watched->document), &tools->settings,
                                  folders_of(&scratch, tools));
    arena_free(&scratch);
    watched->stage = watched->query ? STAGE_PARSING : STAGE_DONE;
    if (watched->query)
        start(tools, watched->query, query_parse);
}

// Errors come before verdicts.
static void start_next(Tools *tools) {
    for (uint32_t i = tools->documents.count; i-- > 0 && !tools->task;)
        if (tools->documents.items[i].stage == STAGE_UNASKED)
            ask(tools, &tools->documents.items[i]);
    for (uint32_t i = tools->documents.count; i-- > 0 && !tools->task;) {
        Watched *watched = &tools->documents.items[i];
        if (watched->stage == STAGE_PARSED) {
            watched->stage = STAGE_INLINING;
            start(tools, watched->query, query_inline);
        }
    }
}

static bool was_rebuilt(const Watched *watched) {
    if (watched->stage != STAGE_DONE || !watched->query)
        return false;
    const Reading *reading = &watched->query->readings.items[0];
    return !file_status_equal(reading->status, file_status(reading->arguments.items[0]));
}

bool tools_poll(Tools *tools) {
    bool has_news = tools->task && tools->has_ended && collect(tools);
    for (uint32_t i = 0; i < tools->documents.count; i++) {
        if (was_rebuilt(&tools->documents.items[i])) {
            forget_answer(tools, &tools->documents.items[i]);
            has_news = true;
        }
    }
    if (clock_milliseconds() < tools->pause_end)
        wait_for_pause(tools);
    else if (tools->host && !tools->settings.untrusted)
        start_next(tools);
    return has_news;
}

Tools *tools_create(Host *host, const Settings *settings) {
    Tools *tools = memory_allocate(sizeof *tools);
    tools->host = host;
    tools->settings = *settings;
    return tools;
}

void tools_destroy(Tools *tools) {
    tools->pause_end = 0;
    if (tools->task)
        collect(tools);
    array_free(&tools->documents);
    free(tools);
}

static void ask_again(Tools *tools) {
    for (uint32_t i = 0; i < tools->documents.count; i++)
        forget_answer(tools, &tools->documents.items[i]);
    wait_for_pause(tools);
}

void tools_configure(Tools *tools, const Settings *settings) {
    tools->settings = *settings;
    ask_again(tools);
}

void tools_set_folders(Tools *tools, const Name *folders, size_t count) {
    tools->root = count > 0 ? folders[0] : NULL;
    ask_again(tools);
}

void tools_open(Tools *tools, Document *document) {
    array_push(&tools->documents, ((Watched){.document = document}));
    wait_for_pause(tools);
}

// False if the edit touches it.
static bool follow_edit(Span *span, const Change *change) {
    if (change->start > span->end)
        return true;
    if (change->old_end >= span->start)
        return false;
    span->start += change->new_end - change->old_end;
    span->end += change->new_end - change->old_end;
    return true;
}

static void outdate(RunRecord *record, const Change *change) {
    Span keyword = {record->offset, record->offset};
    record->offset = follow_edit(&keyword, change) ? keyword.start : UINT32_MAX;
    record->is_outdated = true;
    uint32_t kept = 0;
    for (uint32_t i = 0; record->offset != UINT32_MAX && i < record->failures.count; i++)
        if (follow_edit(&record->failures.items[i].span, change))
            record->failures.items[kept++] = record->failures.items[i];
    record->failures.count = kept;
}

void tools_change(Tools *tools, const Document *document, const Change *change) {
    Watched *watched = find(tools, document);
    RunRecords *records = &watched->records;
    for (uint32_t i = records->count; i-- > 0;) {
        outdate(&records->items[i], change);
        if (records->items[i].failures.count == 0) {
            arena_free(&records->items[i].arena);
            records->items[i] = array_pop(records);
        }
    }
    forget_answer(tools, watched);
    tools->pause_end = clock_milliseconds() + PAUSE;
    tools->has_new_edit = true;
    wait_for_pause(tools);
}

void tools_restart_pause(Tools *tools) {
    if (!tools->has_new_edit)
        return;
    tools->has_new_edit = false;
    tools->pause_end = clock_milliseconds() + PAUSE;
    wait_for_pause(tools);
}

void tools_close(Tools *tools, const Document *document) {
    Watched *watched = find(tools, document);
    forget_answer(tools, watched);
    for (uint32_t i = 0; i < watched->records.count; i++)
        arena_free(&watched->records.items[i].arena);
    array_free(&watched->records);
    *watched = array_pop(&tools->documents);
}

const ToolQuery *tools_answer(const Request *request) {
    const Watched *watched = find(mlir_tools(request), request->document);
    return watched->stage >= STAGE_PARSED ? watched->query : NULL;
}

const ToolQuery *tools_inlining_answer(const Request *request) {
    const Watched *watched = find(mlir_tools(request), request->document);
    return watched->stage == STAGE_DONE ? watched->query : NULL;
}

RunRecords *tools_records(const Request *request, const Document *document) {
    return &find(mlir_tools(request), document)->records;
}

Document *tools_unchanged(const Request *request, Name path, Text text) {
    const Tools *tools = mlir_tools(request);
    for (uint32_t i = 0; i < tools->documents.count; i++) {
        Document *document = tools->documents.items[i].document;
        if (document->path == path && text_equal(document->text, text))
            return document;
    }
    return NULL;
}

LitTest tools_test(const Request *request) {
    const Document *document = request->document;
    return (LitTest){document->untitled ? NULL : document->path, document->text,
                     folders_of(request->arena, mlir_tools(request))};
}
