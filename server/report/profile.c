// A profile's share of the report: the ranked advice, and the flame graph.
#include <string.h>

#include "report/page.h"

// clang-format off
static const char flame_start[] =
    "<h2>Flame graph</h2>\n"
    "<p>Callers stand above what they call. Choose a frame to widen it.\n"
    "<span class=\"key own\">this code</span> <span class=\"key own inlined\">inlined</span>\n"
    "<span class=\"key other\">libraries and the runtime</span>\n"
    "<span class=\"key other inlined\">inlined</span></p>\n"
    "<p id=\"chosen\" aria-live=\"polite\"></p>\n"
    "<div id=\"flame\">";
// clang-format on

// The address of a line within the page, or NULL if its file is not there.
static const char *address_of(const Page *page, Arena *arena, FilePlace place) {
    const uint32_t *number = place.path ? map_get(&page->numbers, name_of(place.path)) : NULL;
    return number ? arena_printf(arena, "#f%u-%u", *number, place.line) : NULL;
}

static void add_advice(const Page *page, Arena *arena, const Advice *advice, Buffer *html) {
    FilePlace place = {advice->place.path, advice->place.line, 0};
    const char *address = address_of(page, arena, place);
    buffer_printf(html, "<li%s><meter max=\"100\" value=\"%.1f\"></meter> ",
                  page_test_mark(place.path), hot_share(page->profile, advice->weight));
    buffer_add(html, address ? arena_printf(arena, "<a href=\"%s\">", address) : "<a>");
    html_add_text(html, text_of(file_place_text(arena, place, page->show_path)));
    buffer_add(html, "</a> <b>");
    html_add_text(html, text_of(advice->function));
    buffer_add(html, "</b><br>");
    html_add_text(html, text_of(advice->message));
    if (advice->fix) {
        buffer_add(html, "<br><span class=\"yes\"><code>inlens fix</code> offers: ");
        html_add_text(html, text_of(advice->fix));
        buffer_add(html, "</span>");
    }
    buffer_add(html, "\n");
}

// A narrow frame hides the package and a pointer receiver, which would fill it.
static void add_label(Buffer *html, Text name) {
    const char *dot = strstr(name.data, ").");
    dot = dot ? dot + 1 : strchr(name.data, '.');
    size_t front = dot ? (size_t)(dot + 1 - name.data) : 0;
    buffer_add(html, "<span>");
    html_add_text(html, text_slice(name, 0, front));
    buffer_add(html, "</span>");
    html_add_text(html, text_slice(name, front, name.size));
}

static void add_frame(const Page *page, Arena *arena, const Flame *flame, Buffer *html) {
    const HotSpot *function = flame->function;
    Text name = text_of(function ? function->name : "all");
    const char *address =
        function && function->is_placed ? address_of(page, arena, function->place) : NULL;
    buffer_printf(html, "<button class=\"%s%s\" title=\"",
                  function && function->is_own ? "own" : "other",
                  flame->is_inlined ? " inlined" : "");
    html_add_text(html, name);
    buffer_printf(html, "%s: %s, %s\"", flame->is_inlined ? " (inlined)" : "",
                  hot_percent(arena, page->profile, flame->weight),
                  hot_amount(arena, page->profile, flame->weight));
    if (address)
        buffer_printf(html, " data-source=\"%s\"", address);
    buffer_add_byte(html, '>');
    add_label(html, name);
    buffer_add(html, "</button>");
}

static void add_flame(const Page *page, Arena *arena, const Flame *flame, Buffer *html) {
    add_frame(page, arena, flame, html);
    for (uint32_t i = 0; i < flame->children.count; i++) {
        const Flame *child = flame->children.items[i];
        // Rounded down, so that a row never wraps.
        int64_t parts = (int64_t)(100000 * (double)child->weight / (double)flame->weight);
        buffer_printf(html, "<div style=\"--width:%.3f%%\">", (double)parts / 1000);
        add_flame(page, arena, child, html);
        buffer_add(html, "</div>\n");
    }
}

void page_add_profile(const Page *page, Buffer *html) {
    const HotReport *profile = page->profile;
    Arena arena = {0};
    buffer_add(html, "<h2>What to fix first</h2>\n<p>");
    html_add_text(html, text_of(hot_summary(&arena, profile)));
    buffer_add(html, profile->advice.count > 0 ? "</p>\n<ol id=\"advice\">\n"
                                               : " There is no advice on what is hot here.</p>\n");
    for (uint32_t i = 0; i < profile->advice.count; i++)
        add_advice(page, &arena, &profile->advice.items[i], html);
    buffer_add(html, profile->advice.count > 0 ? "</ol>\n" : "");
    if (profile->flame && profile->flame->weight > 0) {
        buffer_add(html, flame_start);
        add_flame(page, &arena, profile->flame, html);
        buffer_add(html, "</div>\n");
    }
    arena_free(&arena);
}
