// The loaded profiles across the workspace, for an editor's list of advice and its colours, and the
// command that loads them.
#include "go/features/profile/follow.h"
#include "go/features/profile/loaded.h"
#include "go/features/providers.h"

typedef struct Overviewer {
    Request *request;
    const HotReport *report;
    Map followed; // by HotFile
} Overviewer;

static const Followed *followed_of(Overviewer *viewer, const HotFile *file) {
    Followed *followed = map_get(&viewer->followed, file);
    if (followed)
        return followed;
    Arena *arena = viewer->request->arena;
    Buffer present = {0};
    overlays_read(session_overlays(go_session(viewer->request)), file->path, &present);
    followed = arena_new(arena, Followed);
    *followed = follow_file(arena, file, buffer_text(&present));
    buffer_free(&present);
    map_put(&viewer->followed, file, followed);
    return followed;
}

// Whether an edit lies between the start of the line's function and the line's end.
static bool is_edited(const HotFile *file, const Followed *followed, uint32_t line) {
    uint32_t first = line;
    while (first > 1 && file->functions[first].cumulative == 0)
        first--;
    Lines lines = lines_index(file->text);
    Text last = lines_text(&lines, line - 1);
    Span span = {lines.starts.items[first - 1],
                 (uint32_t)(last.data + last.size - file->text.data)};
    lines_free(&lines);
    for (uint32_t i = 0; i < followed->edits.count; i++)
        if (followed->edits.items[i].span.end > span.start &&
            followed->edits.items[i].span.start <= span.end)
            return true;
    return false;
}

static void add_advice(Overviewer *viewer, ProfileOverview *overview, const Advice *advice) {
    const HotFile *file = map_get(&viewer->report->files, advice->place.path);
    const Followed *followed = followed_of(viewer, file);
    FollowedLine line = followed->lines[advice->place.line];
    PlacedAdvice placed = {
        advice, {file->path, line.span}, is_edited(file, followed, advice->place.line)};
    if (!line.is_gone)
        arena_push(viewer->request->arena, &overview->advice, placed);
}

static void add_line(Overviewer *viewer, ProfileOverview *overview, FilePlace place) {
    const HotFile *file = map_get(&viewer->report->files, place.path);
    int level = hot_level(viewer->report, file->lines[place.line].charged);
    FollowedLine line =
        level > 0 ? followed_of(viewer, file)->lines[place.line] : (FollowedLine){.is_gone = true};
    if (!line.is_gone)
        arena_push(viewer->request->arena, &overview->lines,
                   ((HeatedLine){{file->path, line.span}, level}));
}

static void add_overviews(Request *request, ProfileOverviews *result) {
    HotReports reports = loaded_reports(request);
    for (uint32_t i = 0; i < reports.count; i++) {
        const HotReport *report = &reports.items[i];
        Overviewer viewer = {request, report, {.arena = request->arena}};
        ProfileOverview overview = {.report = report};
        for (uint32_t j = 0; j < report->advice.count; j++)
            add_advice(&viewer, &overview, &report->advice.items[j]);
        for (uint32_t j = 0; j < report->lines.count; j++)
            if (report->lines.items[j].is_placed)
                add_line(&viewer, &overview, report->lines.items[j].place);
        arena_push(request->arena, result, overview);
    }
}

static void load_profile(Request *request, Span span, CommandResult *result) {
    (void)span;
    const char *paths = request_argument(request, "path");
    const char *fault = loaded_choose(request, paths ? paths : "");
    if (fault)
        request_fail(request, "%s", fault);
    result->refresh = true;
}

static const EditorCommand commands[] = {{"inlens.loadProfile", load_profile}, {0}};

const Provider go_profile_provider = {.profiles = add_overviews, .commands = commands};
