// Escape decisions for the command line, in our words and in the compiler's.
#include <string.h>

#include "go/batch/batch.h"
#include "go/results/alloc_words.h"
#include "go/results/escape_words.h"
#include "go/results/near_miss.h"
#include "ide/markdown.h"

PRINTF_LIKE(3) static void remark(PackageRun *run, Excerpt at, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    RemarkLine line = {compiler_place(&run->positions, at.decl, at.anchor),
                       arena_vprintf(run->arena, format, arguments)};
    va_end(arguments);
    arena_push(run->arena, &run->report.remarks, line);
}

// The compiler gives none to the variable that steers a range over a function.
static bool has_no_position(const EscapeSite *site) {
    return site->kind == SITE_VARIABLE && text_ends_with(text_of(site->subject), "#next");
}

static void remark_on_site(PackageRun *run, const EscapeSite *site) {
    Excerpt at = site->where.reported;
    if (!site->subject || site->placement == PLACEMENT_UNKNOWN || has_no_position(site))
        return;
    if (site->kind != SITE_VARIABLE) {
        remark(run, at, "%s %s", site->subject,
               site->escapes ? "escapes to heap" : "does not escape");
    } else if (site->escapes) {
        remark(run, at, "moved to heap: %s", site->subject);
    }
    if (site->is_zero_copy)
        remark(run, at, "zero-copy string->[]byte conversion");
}

static void remark_on_leaks(PackageRun *run, const EscapeParam *param) {
    Excerpt at = param->where.reported;
    uint32_t before = run->report.remarks.count;
    if (param->heap.derefs != NO_LEAK) {
        remark(run, at, "leaking param%s: %s", param->heap.derefs > 0 ? " content" : "",
               param->name);
    }
    for (uint32_t i = 0; i < TRACKED_RESULTS; i++) {
        if (param->results[i].derefs != NO_LEAK) {
            remark(run, at, "leaking param: %s to result %s level=%d", param->name,
                   param->results[i].result, param->results[i].derefs);
        }
    }
    if (run->report.remarks.count == before)
        remark(run, at, "%s does not escape", param->name);
}

static void remark_on_param(PackageRun *run, const EscapeParam *param) {
    if (param->kind == PARAM_TRACKED) {
        remark_on_leaks(run, param);
    } else if (param->kind == PARAM_UNSAFE_UINTPTR) {
        remark(run, param->where.reported, "assuming %s is unsafe uintptr", param->name);
    } else if (param->kind == PARAM_ESCAPING_UINTPTR || param->kind == PARAM_ESCAPING_UINTPTRS) {
        remark(run, param->where.reported, "marking %s as escaping %suintptr", param->name,
               param->kind == PARAM_ESCAPING_UINTPTRS ? "..." : "");
    }
}

static void remark_on_unit(PackageRun *run, Unit *unit) {
    Arena scratch = {0};
    Escapes escapes;
    escape_analyse(&scratch, unit, NULL, &escapes);
    for (uint32_t i = 0; i < escapes.ignored.count; i++)
        remark(run, escapes.ignored.items[i].reported, "%s", escapes.ignored.items[i].message);
    for (uint32_t i = 0; i < escapes.params.count; i++)
        if (escapes.params.items[i].is_reported)
            remark_on_param(run, &escapes.params.items[i]);
    for (uint32_t i = 0; i < escapes.sites.count; i++)
        remark_on_site(run, &escapes.sites.items[i]);
    arena_free(&scratch);
}

// Like the compiler, this leaves out a line that repeats the one before it.
static void drop_repeats(PackageRun *run, uint32_t first) {
    RemarkLine *lines = run->report.remarks.items;
    uint32_t kept = first;
    for (uint32_t i = first; i < run->report.remarks.count; i++)
        if (kept == first || file_place_compare(lines[kept - 1].place, lines[i].place) != 0 ||
            strcmp(lines[kept - 1].message, lines[i].message) != 0)
            lines[kept++] = lines[i];
    run->report.remarks.count = kept;
}

static void sort_remarks(PackageRun *run, uint32_t first) {
    RemarkLine *lines = run->report.remarks.items;
    for (uint32_t i = first + 1; i < run->report.remarks.count; i++) {
        RemarkLine moved = lines[i];
        uint32_t j = i;
        for (; j > first && file_place_compare(lines[j - 1].place, moved.place) > 0; j--)
            lines[j] = lines[j - 1];
        lines[j] = moved;
    }
}

void batch_add_escape_remarks(PackageRun *run, GoDecl *decl) {
    uint32_t first = run->report.remarks.count;
    Units units = batch_units(run, decl);
    for (uint32_t i = 0; i < units.count; i++)
        remark_on_unit(run, units.items[i]);
    sort_remarks(run, first);
    drop_repeats(run, first);
}

typedef struct Reporter {
    PackageRun *run;
    Arena *scratch;
    GoDecl *decl;
    Decisions decisions;
    const char *caveat;
} Reporter;

static const char *keep(const Reporter *reporter, const char *string) {
    return text_copy(reporter->run->arena, text_of(string));
}

static const char *plain(const Reporter *reporter, Buffer *markdown) {
    return markdown_to_plain(reporter->run->arena, buffer_finish(markdown, reporter->scratch));
}

static FilePlace place_of(Excerpt excerpt) {
    return physical_place(excerpt.decl->file, excerpt.decl->span.start + excerpt.anchor);
}

static void add_report(const Reporter *reporter, EscapeReport report, uint32_t offset,
                       const Trail *trail) {
    PackageRun *run = reporter->run;
    report.place = physical_place(reporter->decl->file, reporter->decl->span.start + offset);
    report.function = keep(reporter, batch_function_at(reporter->scratch, &reporter->decisions,
                                                       reporter->decl->span.start + offset));
    report.estimate = reporter->caveat != NULL;
    Causes causes =
        run->wanted & WANT_ESCAPE_CAUSES ? escape_causes(reporter->scratch, trail) : (Causes){0};
    for (uint32_t i = 0; i < causes.count; i++) {
        Buffer markdown = {0};
        cause_describe(&markdown, causes.items[i]);
        RemarkLine step = {place_of(causes.items[i].at), plain(reporter, &markdown)};
        arena_push(run->arena, &report.causes, step);
    }
    arena_push(run->arena, &run->report.escapes, report);
}

static void report_site(const Reporter *reporter, const Allocation *allocation) {
    static const char *const kinds[] = {
        [PLACEMENT_UNKNOWN] = "unknown",
        [PLACEMENT_STACK] = "stack",
        [PLACEMENT_STACK_UP_TO] = "stack-up-to",
        [PLACEMENT_NO_ALLOCATION] = "no-allocation",
        [PLACEMENT_HEAP_ON_GROWTH] = "heap-on-growth",
        [PLACEMENT_HEAP_UNLESS_INLINED] = "heap-unless-inlined",
        [PLACEMENT_HEAP] = "heap",
    };
    const EscapeSite *site = &allocation->site;
    EscapeReport report = {
        .subject = keep(reporter, allocation_subject(reporter->scratch, site)),
        .kind = kinds[site->placement],
        .message = keep(reporter, allocation_message(reporter->scratch, allocation)),
        .allocates = placement_allocates(site->placement),
        .path = site->path,
        .size = site->size,
        .size_class = site->size_class,
    };
    add_report(reporter, report, site->where.shown.anchor, site->trail);
}

static const char *kind_of_leak(const EscapeParam *param) {
    if (param->kind == PARAM_UNKNOWN)
        return "unknown";
    if (param->heap.derefs != NO_LEAK)
        return param->heap.derefs == 0 ? "leak" : "leak-content";
    for (uint32_t i = 0; i < TRACKED_RESULTS; i++)
        if (param->results[i].derefs != NO_LEAK)
            return "leak-result";
    return "no-leak";
}

static void report_param(const Reporter *reporter, const EscapeParam *param) {
    Buffer markdown = {0};
    param_describe(reporter->scratch, &markdown, param);
    EscapeReport report = {
        .subject = param->name, .kind = kind_of_leak(param), .message = plain(reporter, &markdown)};
    add_report(reporter, report, param->where.shown.anchor, param_trail(param));
}

static void report_function(const Reporter *reporter, const Allocations *allocations) {
    const GoDecl *decl = reporter->decl;
    DeclaredName name = decl->names.items[0];
    EscapeReport report = {.subject = name.name, .kind = "unknown"};
    if (allocations->doubt) {
        report.message = arena_printf(reporter->run->arena, "What %s allocates is unknown: %s.",
                                      name.name, allocations->doubt);
    } else if (reporter->decisions.count > 0) {
        report.kind = "near-miss";
        report.message =
            near_miss_note(reporter->run->arena, &reporter->decisions.items[0], allocations, false);
    }
    if (report.message)
        add_report(reporter, report, name.offset, NULL);
}

// The well-known function that the declaration calls in this step, inlined or not; or NULL.
static const GoDecl *known_callee(const GoDecl *decl, const Step *step, Excerpt *call) {
    bool is_named = step->kind == STEP_CALL && step->callee.kind == VALUE_UNIT;
    const GoDecl *callee = is_named ? unit_decl(step->callee.unit) : NULL;
    *call = step->position.at;
    for (const Inlining *at = step->inlining; at && call->decl != decl; at = at->outer) {
        callee = at->callee.decl;
        *call = at->call.at;
    }
    return callee && call->decl == decl && library_remark(callee) ? callee : NULL;
}

// These allocate out of sight, and are so common that the reasons would be incomplete without them.
static void report_known_calls(const Reporter *reporter, const Outline *outline, Map *seen) {
    for (uint32_t i = 0; i < outline->steps.count; i++) {
        Excerpt call;
        const GoDecl *callee = known_callee(reporter->decl, &outline->steps.items[i], &call);
        const char *place = reporter->decl->file->text.data + (callee ? call.anchor : 0);
        if (!callee || map_get(seen, place))
            continue;
        map_put(seen, place, seen);
        EscapeReport report = {.kind = "call", .allocates = true};
        report.path = outline->steps.items[i].path;
        report.subject = declared_name(reporter->run->arena, callee, NULL);
        report.message =
            arena_printf(reporter->run->arena, "`%s` %s.", report.subject, library_remark(callee));
        add_report(reporter, report, call.anchor, NULL);
    }
}

static void report_calls(const Reporter *reporter) {
    bool is_estimate = false;
    Units units = decision_units(reporter->scratch, reporter->decl, &is_estimate);
    Map seen = {.arena = reporter->scratch};
    for (uint32_t i = 0; i < units.count; i++) {
        Outlines outlines = {0};
        escape_outlines(units.items[i], NULL, &outlines);
        for (uint32_t j = 0; j < outlines.count; j++)
            report_known_calls(reporter, &outlines.items[j], &seen);
    }
}

void batch_add_escapes(PackageRun *run, GoDecl *decl) {
    if (decl->names.count == 0)
        return;
    Arena scratch = {0};
    Allocations allocations;
    allocations_of(&scratch, decl, NULL, &allocations);
    Reporter reporter = {run, &scratch, decl, .caveat = allocations.caveat};
    decisions_of(&scratch, decl, &reporter.decisions);
    report_function(&reporter, &allocations);
    for (uint32_t i = 0; i < allocations.params.count; i++) {
        const EscapeParam *param = &allocations.params.items[i];
        if (param->kind == PARAM_TRACKED || param->kind == PARAM_UNKNOWN)
            report_param(&reporter, param);
    }
    for (uint32_t i = 0; i < allocations.sites.count; i++)
        report_site(&reporter, &allocations.sites.items[i]);
    if ((run->wanted & WANT_ESCAPE_CAUSES) && !allocations.doubt)
        report_calls(&reporter);
    arena_free(&scratch);
}
