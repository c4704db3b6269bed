// The page holds the parts as nested lists, of which treemap.js draws two levels at a time.
#include "report/treemap.h"

#include <inttypes.h>

// The build makes these of the files.
extern const char report_treemap_css[];
extern const char report_treemap_js[];

static void add_attribute(Buffer *html, const char *name, const char *value) {
    buffer_printf(html, " data-%s=\"", name);
    html_add_text(html, text_of(value));
    buffer_add(html, "\"");
}

static void add_part(const Page *page, const CodePart *part, Buffer *html) {
    buffer_printf(html, "<li data-size=\"%" PRId64 "\"", part->size);
    add_attribute(html, "name", part->name);
    if (part->note)
        add_attribute(html, "note", part->note);
    const uint32_t *file =
        part->place.path ? map_get(&page->numbers, name_of(part->place.path)) : NULL;
    if (file)
        buffer_printf(html, " data-source=\"#f%u-%u\"", *file, part->place.line);
    buffer_add(html, part->children.count > 0 ? "><ul>" : ">");
    for (uint32_t i = 0; i < part->children.count; i++)
        add_part(page, &part->children.items[i], html);
    buffer_add(html, part->children.count > 0 ? "</ul>\n" : "");
}

void page_add_treemap(const Page *page, Buffer *html) {
    buffer_printf(html, "<style>\n%s</style>\n<h2>Code in the program</h2>\n", report_treemap_css);
    buffer_add(html,
               "<p class=\"note\">Area stands for bytes of machine code: packages, then their "
               "functions, then what is inlined into each. Click a box to open it.</p>\n"
               "<p id=\"trail\"></p>\n<div id=\"treemap\"></div>\n"
               "<template id=\"parts\"><ul>");
    add_part(page, page->program, html);
    buffer_printf(html, "</ul></template>\n<script type=\"module\">\n%s</script>\n",
                  report_treemap_js);
}
