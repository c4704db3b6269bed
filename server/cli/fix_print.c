#include "cli/fix_print.h"

#include "cli/findings.h"
#include "cli/profile.h"
#include "cli/terminal.h"
#include "ide/edit.h"

static void write_edits(Json *json, const FixReport *report) {
    json_open_array(json, "edits");
    for (uint32_t i = 0; i < report->fix.edits.count; i++) {
        const TextEdit *edit = &report->fix.edits.items[i];
        json_open_object(json, NULL);
        json_integer(json, "start", edit->span.start);
        json_integer(json, "end", edit->span.end);
        json_string(json, "text", edit->text);
        json_close_object(json);
    }
    json_close_array(json);
}

static void write_effect(Json *json, const Effect *effect) {
    json_integer(json, "callsInlined", effect->calls_inlined);
    json_integer(json, "callsLost", effect->calls_lost);
    json_integer(json, "allocationsSaved", effect->allocations_saved);
    json_integer(json, "allocationsAdded", effect->allocations_added);
    json_open_array(json, "noLongerInlinable");
    for (uint32_t i = 0; i < effect->losses.count; i++)
        json_string(json, NULL, effect->losses.items[i].name);
    json_close_array(json);
}

static void write_fix(Json *json, const FixList *list, uint32_t index) {
    static const char *const kinds[] = {
        [GOAL_INLINING] = "inlining",       [GOAL_PRESIZE] = "presize", [GOAL_BUILDER] = "builder",
        [GOAL_FIELD_ORDER] = "field-order", [GOAL_BOUNDS] = "bounds",
    };
    const FixReport *report = &list->reports.items[index];
    json_open_object(json, NULL);
    json_integer(json, "number", list->first + index);
    json_place(json, report->place);
    json_string(json, "subject", report->subject);
    json_string(json, "kind", kinds[report->fix.goal]);
    json_string(json, "title", report->fix.title);
    json_boolean(json, "hasLoss", report->fix.has_loss);
    json_boolean(json, "applied", list->is_applied);
    json_string(json, "file", report->fix.path);
    if (list->profile)
        json_share(json, "share", list->profile, report->weight);
    write_effect(json, &report->fix.effect);
    write_edits(json, report);
    if (list->measurement)
        bench_write_json(json, list->measurement, index + 1);
    json_close_object(json);
}

static void print_json(const FixList *list) {
    Json json = {0};
    json_open_object(&json, NULL);
    json_open_array(&json, "fixes");
    for (uint32_t i = 0; i < list->reports.count; i++)
        write_fix(&json, list, i);
    json_close_array(&json);
    json_close_object(&json);
    json_print(&json);
}

static void print_lines(Style style, char mark, Text text) {
    while (text.size > 0) {
        Text line = text_cut(&text, '\n');
        line.size -= text_ends_with(line, "\r");
        terminal_print(style, "    %c%.*s\n", mark, TEXT_FORMAT(line));
    }
}

static bool starts_line(Text text, uint32_t offset) {
    return offset == 0 || offset == text.size || text.data[offset - 1] == '\n';
}

// Prints the whole lines of the first edits, as far as those share lines. Returns how many it took.
static uint32_t print_hunk(Arena *arena, Name path, Text text, const TextEdit *edits,
                           uint32_t count) {
    Span lines = {edits[0].span.start, edits[0].span.start};
    while (!starts_line(text, lines.start))
        lines.start--;
    TextEdits taken = {0};
    for (; taken.count < count && edits[taken.count].span.start <= lines.end;) {
        TextEdit edit = edits[taken.count];
        bool ends_line = !*edit.text ? starts_line(text, edit.span.start)
                                     : text_ends_with(text_of(edit.text), "\n");
        for (lines.end = edit.span.end + (!ends_line && edit.span.end < text.size);
             !starts_line(text, lines.end);)
            lines.end++;
        edit.span = (Span){edit.span.start - lines.start, edit.span.end - lines.start};
        arena_push(arena, &taken, edit);
    }
    Text old = text_slice(text, lines.start, lines.end);
    Lines before = lines_index(text_slice(text, 0, lines.start));
    terminal_print(STYLE_FAINT, "    %s:%u:\n", terminal_path(arena, path), before.starts.count);
    lines_free(&before);
    print_lines(STYLE_BAD, '-', old);
    print_lines(STYLE_GOOD, '+', edits_apply(arena, old, &taken));
    return taken.count;
}

static void print_fix(const Invocation *invocation, const FixList *list, uint32_t index) {
    const FixReport *report = &list->reports.items[index];
    TextEdits edits = report->fix.edits;
    terminal_print(STYLE_BOLD, "%s%u. %s", list->is_applied ? "Applied " : "", list->first + index,
                   report->subject);
    terminal_print(STYLE_FAINT, "  %s", terminal_place(invocation->arena, report->place));
    if (list->profile)
        terminal_print(STYLE_NOTABLE, "  %s of %s",
                       hot_percent(invocation->arena, list->profile, report->weight),
                       list->profile->noun);
    terminal_print(STYLE_PLAIN, "\n");
    terminal_print(report->fix.has_loss ? STYLE_NOTABLE : STYLE_PLAIN, "  %s\n", report->fix.title);
    if (report->fix.gains_nothing)
        terminal_print(STYLE_FAINT, "  No call outside the tests would be inlined by it.\n");
    for (uint32_t i = 0; invocation_option(invocation, "--diff") && i < edits.count;)
        i += print_hunk(invocation->arena, report->fix.path, report->before, edits.items + i,
                        edits.count - i);
    if (list->measurement)
        terminal_print(STYLE_PLAIN, "%s", measurement_table(list->measurement, index + 1));
}

void fix_list_print(const Invocation *invocation, const FixList *list) {
    if (invocation->format == FORMAT_JSON) {
        print_json(list);
        return;
    }
    for (uint32_t i = 0; i < list->reports.count; i++)
        print_fix(invocation, list, i);
    if (list->reports.count == 0)
        terminal_print(STYLE_PLAIN, "No fix is on offer%s.\n",
                       list->profile ? " that suits the profile" : "");
}
