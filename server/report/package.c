// A package's share of the report: its rows in the table, and its annotated source.
#include <string.h>

#include "ide/escape_kind.h"
#include "ide/function_name.h"
#include "report/page.h"

// What stands beside one line of source.
typedef struct Annotation {
    int cost;
    const FunctionReport *payer;       // the last function whose cost is in that
    Array(const EscapeReport *) sites; // that allocate, if only past some size
    Buffer notes;                      // HTML
} Annotation;

typedef struct Listing {
    Page *page;
    Arena arena;
    const char *path;
    Lines lines;
    Annotation *annotations; // by line, from 1
} Listing;

// NULL for a place in another file.
static Annotation *annotation_at(const Listing *listing, FilePlace place) {
    bool is_here = place.path && strcmp(place.path, listing->path) == 0 &&
                   place.line <= listing->lines.starts.count;
    return is_here ? &listing->annotations[place.line] : NULL;
}

static void add_note(Annotation *annotation, const char *class, const char *text) {
    if (annotation && text) {
        buffer_printf(&annotation->notes, "<span class=\"%s\">", class);
        html_add_text(&annotation->notes, text_of(text));
        buffer_add(&annotation->notes, "</span>");
    }
}

// Both the style's class and what the page filters by.
static const char *class_of(const FunctionReport *function) {
    if (function->verdict.inlinability == INLINABILITY_NO)
        return function->near_miss ? "near" : "no";
    return function->verdict.inlinability == INLINABILITY_YES ? "yes" : "unknown";
}

static const char *verdict_of(const FunctionReport *function) {
    if (function->verdict.inlinability == INLINABILITY_NO)
        return function->near_miss ? "near miss" : "cannot inline";
    return function->verdict.inlinability == INLINABILITY_YES ? "can inline" : "unknown";
}

static void annotate_function(Listing *listing, const FunctionReport *function) {
    const Verdict *verdict = &function->verdict;
    const char *summary = arena_printf(&listing->arena, "%s%s",
                                       verdict->estimate ? "estimate: " : "", verdict_of(function));
    if (verdict->has_cost) {
        summary = arena_printf(&listing->arena, verdict->budget > 0 ? "%s %d/%d" : "%s %d", summary,
                               verdict->cost, verdict->budget);
    }
    add_note(annotation_at(listing, function->place), class_of(function), summary);
    add_note(annotation_at(listing, function->cause), "no", function->reason);
    for (uint32_t i = 0; i < function->lines.count; i++) {
        const LineCost *line = &function->lines.items[i];
        Annotation *annotation = annotation_at(listing, (FilePlace){listing->path, line->line, 0});
        // Where a literal shares a line with its function, that has the say.
        if (annotation &&
            !(annotation->payer && function_name_within(function->name, annotation->payer->name))) {
            annotation->payer = function;
            annotation->cost += line->cost;
            add_note(annotation, "note", line->note);
        }
    }
}

// As for `inlens escape`, a literal's sites are its own.
static void add_site_counts(const Listing *listing, const FunctionReport *function) {
    uint32_t counts[2] = {0}; // sure, conditional
    for (uint32_t line = function->place.line;
         line <= function->last_line && line <= listing->lines.starts.count; line++) {
        const Annotation *annotation = &listing->annotations[line];
        for (uint32_t i = 0; i < annotation->sites.count; i++) {
            const EscapeReport *site = annotation->sites.items[i];
            counts[!site->allocates] += strcmp(site->function, function->name) == 0;
        }
    }
    bool is_known = function->verdict.inlinability != INLINABILITY_UNKNOWN;
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        buffer_add(&listing->page->rows, "<td>");
        if (is_known)
            buffer_printf(&listing->page->rows, "%u", counts[i]);
    }
}

static const char *share_of(Listing *listing, Heat heat) {
    const HotReport *profile = listing->page->profile;
    return hot_share(profile, heat.cumulative) < 0.1
               ? ""
               : hot_percent(&listing->arena, profile, heat.cumulative);
}

static void add_row(Listing *listing, const FunctionReport *function, const char *package) {
    Page *page = listing->page;
    Buffer *rows = &page->rows;
    const Verdict *verdict = &function->verdict;
    buffer_printf(rows, "<tr data-verdict=\"%s\"%s><td><a href=\"#f%u-%u\">", class_of(function),
                  page_test_mark(listing->path), page->files, function->place.line);
    html_add_text(rows, text_of(function->name));
    buffer_add(rows, "</a><td>");
    html_add_text(rows, text_of(package));
    buffer_printf(rows, "<td><span class=\"%s\">%s</span><td>", class_of(function),
                  verdict_of(function));
    if (verdict->has_cost)
        buffer_printf(rows, "%s%d", verdict->estimate ? "~" : "", verdict->cost);
    buffer_add(rows, "<td>");
    if (verdict->budget > 0)
        buffer_printf(rows, "%d", verdict->budget);
    add_site_counts(listing, function);
    if (page->profile)
        buffer_printf(rows, "<td>%s",
                      share_of(listing, hot_function_at(page->profile, function->place)));
    buffer_add(rows, "<td>");
    html_add_text(rows, text_of(function->reason ? function->reason : ""));
    buffer_add(rows, "\n");
    page->functions++;
    page->inlinable += verdict->inlinability == INLINABILITY_YES;
    page->unknown += verdict->inlinability == INLINABILITY_UNKNOWN;
    page->near_misses += function->near_miss;
}

static int heat_of(int cost) {
    static const int steps[] = {1, 5, 10, 20, 57};
    int heat = 0;
    for (size_t i = 0; i < COUNT_OF(steps); i++)
        heat += cost >= steps[i];
    return heat;
}

// A line is coloured by the profile if there is one, and else by its cost.
static void open_line(Listing *listing, uint32_t line) {
    Page *page = listing->page;
    Heat heat =
        page->profile ? hot_line_at(page->profile, (FilePlace){listing->path, line, 0}) : (Heat){0};
    int level = page->profile ? hot_level(page->profile, heat.charged)
                              : heat_of(listing->annotations[line].cost);
    buffer_printf(&page->sources, "<div id=\"f%u-%u\" class=\"h%d\"><i>%u</i>", page->files, line,
                  level + (page->profile && level > 0), line);
    if (page->profile)
        buffer_printf(&page->sources, "<em>%s</em>", share_of(listing, heat));
}

static void annotate_advice(Listing *listing, const HotReport *profile) {
    for (uint32_t i = 0; profile && i < profile->advice.count; i++)
        add_note(annotation_at(listing, profile->advice.items[i].place), "advice",
                 profile->advice.items[i].message);
}

static void add_source(Listing *listing) {
    Buffer *html = &listing->page->sources;
    buffer_printf(html, "<details%s><summary>", page_test_mark(listing->path));
    html_add_text(html, text_of(listing->page->show_path(&listing->arena, listing->path)));
    buffer_add(html, "</summary><div class=\"source\">\n");
    uint32_t count = listing->lines.starts.count - text_ends_with(listing->lines.text, "\n");
    for (uint32_t line = 1; line <= count; line++) {
        const Annotation *annotation = &listing->annotations[line];
        open_line(listing, line);
        buffer_add(html, "<b>");
        if (annotation->cost != 0)
            buffer_printf(html, "%d", annotation->cost);
        buffer_add(html, "</b><code>");
        html_add_text(html, lines_text(&listing->lines, line - 1));
        buffer_add(html, "</code>");
        buffer_add_text(html, buffer_text(&annotation->notes));
        buffer_add(html, "</div>\n");
    }
    buffer_add(html, "</div></details>\n");
}

static void annotate_allocations(Listing *listing, const PackageReport *package) {
    for (uint32_t i = 0; i < package->escapes.count; i++) {
        const EscapeReport *escape = &package->escapes.items[i];
        Annotation *annotation = annotation_at(listing, escape->place);
        if (annotation && (escape->allocates || escape_is_conditional(escape))) {
            arena_push(&listing->arena, &annotation->sites, escape);
            listing->page->allocations += escape->allocates;
            listing->page->conditional += !escape->allocates;
            add_note(annotation, "heap", escape->message);
        }
    }
}

static void add_file(Page *page, const SourceReport *source, const PackageReport *package) {
    Listing listing = {.page = page, .path = source->path, .lines = lines_index(source->text)};
    uint32_t size = listing.lines.starts.count + 1;
    listing.annotations = arena_new_array(&listing.arena, Annotation, size);
    page->files++;
    map_put(&page->numbers, name_of(source->path),
            arena_copy(&page->arena, &page->files, sizeof page->files));
    for (uint32_t i = 0; i < package->functions.count; i++)
        if (annotation_at(&listing, package->functions.items[i].place))
            annotate_function(&listing, &package->functions.items[i]);
    annotate_allocations(&listing, package);
    for (uint32_t i = 0; i < package->functions.count; i++)
        if (annotation_at(&listing, package->functions.items[i].place))
            add_row(&listing, &package->functions.items[i], package->name ? package->name : "");
    annotate_advice(&listing, page->profile);
    add_source(&listing);
    for (uint32_t line = 0; line < size; line++)
        buffer_free(&listing.annotations[line].notes);
    lines_free(&listing.lines);
    arena_free(&listing.arena);
}

void page_add_package(Page *page, const PackageReport *package) {
    for (uint32_t i = 0; i < package->sources.count; i++)
        add_file(page, &package->sources.items[i], package);
    Arena arena = {0};
    for (uint32_t i = 0; i < package->findings.count; i++) {
        const Finding *finding = &package->findings.items[i];
        if (finding->severity == SEVERITY_ERROR) {
            const char *place = file_place_text(&arena, finding->place, page->show_path);
            buffer_add(&page->errors, "<li>");
            html_add_text(&page->errors,
                          text_of(arena_printf(&arena, "%s: %s", place, finding->message)));
        }
    }
    arena_free(&arena);
}
