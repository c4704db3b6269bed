// The loaded profiles in the editor: shares in lenses, heat on hot lines, and the list of advice.
#include "go/features/profile/follow.h"
#include "go/features/profile/loaded.h"
#include "go/features/providers.h"
#include "go/syntax/positions.h"
#include "ide/markdown.h"

// What the profiles together say about one line or function of the present text.
typedef struct Note {
    Span span;
    int level;
    Buffer label;
    Buffer tooltip;
} Note;

typedef Array(Note) Notes;

static Note *note_at(Arena *arena, Notes *notes, Span span) {
    for (uint32_t i = 0; i < notes->count; i++)
        if (notes->items[i].span.start == span.start)
            return &notes->items[i];
    arena_push(arena, notes, ((Note){.span = span}));
    return &array_last(notes);
}

// "28% of time" for what is charged to it, or "45% of time with callees", or both.
static void add_share(Arena *arena, Note *note, const HotReport *report, Heat heat) {
    bool is_own = hot_share(report, heat.cumulative - heat.charged) < 1;
    int level = hot_level(report, heat.charged);
    note->level = level > note->level ? level : note->level;
    buffer_printf(&note->label, "%s%s of %s", note->label.size > 0 ? " · " : "",
                  hot_percent(arena, report, is_own || level > 0 ? heat.charged : heat.cumulative),
                  report->noun);
    if (!is_own && level > 0)
        buffer_printf(&note->label, " (%s with callees)",
                      hot_percent(arena, report, heat.cumulative));
    else if (!is_own)
        buffer_add(&note->label, " in callees");
}

static void add_advice(Note *note, const HotReport *report, FilePlace place) {
    for (uint32_t i = 0; i < report->advice.count; i++) {
        const Advice *advice = &report->advice.items[i];
        if (advice->place.path == place.path && advice->place.line == place.line) {
            markdown_add_text(&note->tooltip, text_of(advice->message));
            buffer_add(&note->tooltip, "\n\n");
        }
    }
}

static Notes notes_of(Request *request, bool of_functions) {
    Notes notes = {0};
    HotReports reports = loaded_reports(request);
    for (uint32_t i = 0; i < reports.count; i++) {
        const HotReport *report = &reports.items[i];
        const HotFile *file = map_get(&report->files, request->document->path);
        Followed followed =
            file ? follow_file(request->arena, file, request->document->text) : (Followed){0};
        for (uint32_t line = 1; file && line <= file->line_count; line++) {
            Heat heat = of_functions ? file->functions[line] : file->lines[line];
            if (hot_level(report, heat.cumulative) == 0 || followed.lines[line].is_gone)
                continue;
            Note *note = note_at(request->arena, &notes, followed.lines[line].span);
            add_share(request->arena, note, report, heat);
            if (!of_functions)
                add_advice(note, report, (FilePlace){file->path, line, 0});
        }
    }
    return notes;
}

static void add_lenses(Request *request, Lenses *result) {
    Notes notes = notes_of(request, true);
    for (uint32_t i = 0; i < notes.count; i++) {
        Lens lens = {notes.items[i].span, buffer_finish(&notes.items[i].label, request->arena),
                     NULL};
        arena_push(request->arena, result, lens);
    }
}

// By line of the present text. A line that was written since is not known to be cold.
static void mark_warm_lines(Request *request, const HotReport *report, bool *is_warm) {
    const Document *document = request->document;
    const HotFile *file = map_get(&report->files, document->path);
    if (!file)
        return;
    Followed followed = follow_file(request->arena, file, document->text);
    bool *is_cold = arena_new_array(request->arena, bool, document->lines.starts.count);
    for (uint32_t line = 1; line <= file->line_count; line++) {
        uint32_t now =
            lines_position(&document->lines, followed.lines[line].span.start, ENCODING_UTF8).line;
        is_cold[now] |=
            !followed.lines[line].is_gone && hot_level(report, file->lines[line].cumulative) == 0;
    }
    for (uint32_t now = 0; now < document->lines.starts.count; now++)
        is_warm[now] |= !is_cold[now];
}

static void drop_cold_hints(Request *request, Hints *hints) {
    const Lines *lines = &request->document->lines;
    HotReports reports = loaded_reports(request);
    bool *is_warm = arena_new_array(request->arena, bool, lines->starts.count);
    bool fits = false;
    for (uint32_t i = 0; i < reports.count; i++) {
        fits |= reports.items[i].own > reports.items[i].stale;
        mark_warm_lines(request, &reports.items[i], is_warm);
    }
    uint32_t kept = 0;
    for (uint32_t i = 0; i < hints->count; i++) {
        Hint hint = hints->items[i];
        if (!fits || (hint.kind != HINT_CALL && hint.kind != HINT_ALLOCATION) ||
            is_warm[lines_position(lines, hint.offset, ENCODING_UTF8).line])
            hints->items[kept++] = hint;
    }
    hints->count = kept;
}

static void add_hints(Request *request, Span span, Hints *result) {
    static const char *const bars[HOT_LEVELS + 1] = {"", "▂ ", "▄ ", "▆ ", "█ "};
    (void)span;
    Arena *arena = request->arena;
    if (request->settings->hide_cold_hints)
        drop_cold_hints(request, result);
    Notes notes = notes_of(request, false);
    for (uint32_t i = 0; i < notes.count; i++) {
        Note *note = &notes.items[i];
        const char *label =
            arena_printf(arena, "%s%s", bars[note->level], buffer_finish(&note->label, arena));
        const char *tooltip = buffer_finish(&note->tooltip, arena);
        arena_push(arena, result,
                   ((Hint){note->span.end, HINT_HEAT, label, *tooltip ? tooltip : NULL}));
    }
}

const Provider go_heat_provider = {.hints = add_hints, .lenses = add_lenses};
