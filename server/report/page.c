// The frame of the report: its head, style, summary and script.
#include "report/page.h"

#include "report/treemap.h"

// The build makes these of the files page.css, page.js and so on.
extern const char report_page_css[];
extern const char report_page_js[];
extern const char report_profile_css[];
extern const char report_flame_js[];

// clang-format off
static const char table_start[] =
    "<h2>Functions</h2>\n"
    "<p><label>Name <input id=\"search\" type=\"search\"></label>\n"
    "<label>Decision <select id=\"verdict\"><option value=\"\">any\n"
    "<option value=\"yes\">can inline<option value=\"near\">near miss\n"
    "<option value=\"no\">cannot inline<option value=\"unknown\">unknown</select></label>\n"
    "<label><input id=\"tests\" type=\"checkbox\" checked> Test code</label>\n"
    "<output id=\"shown\" class=\"note\"></output></p>\n"
    "<div class=\"frame\"><table><thead><tr>\n"
    "<th><button>Function</button><th><button>Package</button><th><button>Decision</button>\n"
    "<th data-numeric><button>Cost</button><th data-numeric><button>Budget</button>\n"
    "<th data-numeric><button>Allocations</button>\n"
    "<th data-numeric><button>Conditional</button>\n";

static const char cost_key[] =
    "<p>Beside each line's number stands its inlining cost:\n"
    "<span class=\"key h1\">1 to 4</span> <span class=\"key h2\">5 to 9</span>\n"
    "<span class=\"key h3\">10 to 19</span> <span class=\"key h4\">20 to 56</span>\n"
    "<span class=\"key h5\">57 or more, as for a call that is not inlined</span></p>\n";

static const char heat_key[] =
    "<p>Beside each line's number stand its share of the profile, with what it calls, and its\n"
    "inlining cost. The colour is for the share that is charged to the line itself:\n"
    "<span class=\"key h2\">from 1%</span> <span class=\"key h3\">from 3%</span>\n"
    "<span class=\"key h4\">from 8%</span> <span class=\"key h5\">from 20%</span></p>\n";
// clang-format on

const char *page_test_mark(const char *path) {
    return text_ends_with(text_of(path), "_test.go") ? " data-test" : "";
}

void html_add_text(Buffer *html, Text text) {
    for (size_t i = 0; i < text.size; i++) {
        char byte = text.data[i];
        if (byte == '<' || byte == '>' || byte == '&' || byte == '"' || byte == '\'')
            buffer_printf(html, "&#%d;", byte);
        else if ((unsigned char)byte < ' ' && byte != '\t')
            buffer_printf(html, "&#%d;", 0x2400 + byte); // the picture of a control character
        else
            buffer_add_byte(html, byte);
    }
}

static void add_head(Buffer *html, const char *title) {
    buffer_add(html, "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
                     "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
                     "<link rel=\"icon\" href=\"data:,\">\n<title>");
    html_add_text(html, text_of(title));
    buffer_printf(html,
                  " - inlens</title>\n<style>\n%s%s</style>\n<h1>Inlining and allocations in ",
                  report_page_css, report_profile_css);
    html_add_text(html, text_of(title));
    buffer_add(html, "</h1>\n");
}

static void add_summary(Buffer *html, const Page *page) {
    buffer_printf(html, "<p id=\"summary\">Inlinable functions: <b>%u</b> of %u. ", page->inlinable,
                  page->functions);
    buffer_printf(
        html,
        "Near misses: <b>%u</b>. Heap allocation sites: <b>%u</b>, and <b>%u</b> conditional.",
        page->near_misses, page->allocations, page->conditional);
    if (page->unknown > 0)
        buffer_printf(html, " Unknown: <b>%u</b>.", page->unknown);
    buffer_add(html, "</p>\n");
    if (page->errors.size > 0)
        buffer_printf(html, "<h2>Errors</h2>\n<ul class=\"no\">%s</ul>\n", page->errors.data);
}

void page_finish(Page *page, const char *title, Buffer *html) {
    add_head(html, title);
    add_summary(html, page);
    if (page->profile)
        page_add_profile(page, html);
    if (page->program)
        page_add_treemap(page, html);
    buffer_printf(html, "%s%s<th><button>Reason</button></thead><tbody>\n", table_start,
                  page->profile ? "<th data-numeric id=\"share\"><button>Share</button>" : "");
    buffer_add_text(html, buffer_text(&page->rows));
    buffer_add(html, "</tbody></table></div>\n<h2>Source</h2>\n");
    buffer_add(html, page->profile ? heat_key : cost_key);
    buffer_add_text(html, buffer_text(&page->sources));
    buffer_printf(html, "<script>\n%s%s</script>\n</html>\n", report_page_js, report_flame_js);
    map_free(&page->numbers);
    arena_free(&page->arena);
    buffer_free(&page->rows);
    buffer_free(&page->sources);
    buffer_free(&page->errors);
}
