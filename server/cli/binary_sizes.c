#include "cli/binary_sizes.h"

#include "cli/terminal.h"

enum {
    CAUSES_SHOWN = 3
};

typedef struct Printer {
    Arena *arena;
    uint32_t top;
    bool is_change;
} Printer;

// "212 times"; of a change, "3 more times" or "1 time fewer". Empty for none.
static const char *count_in_words(const Printer *printer, int64_t count, const char *noun) {
    const char *plural = llabs(count) == 1 ? "" : "s";
    const char *change = !printer->is_change ? "" : count > 0 ? "more " : "fewer ";
    return count ? arena_printf(printer->arena, "%lld %s%s%s", llabs(count), change, noun, plural)
                 : "";
}

static void print_share(const Printer *printer, const Share *share, const char *lead,
                        const char *noun) {
    terminal_print(STYLE_PLAIN, "%10s  %s",
                   size_in_words(printer->arena, share->size, printer->is_change), share->name);
    if (noun && share->count)
        terminal_print(STYLE_FAINT, "  %s%s", lead, count_in_words(printer, share->count, noun));
    else if (printer->is_change && share->count)
        terminal_print(STYLE_FAINT, "  %s", share->count > 0 ? "new" : "gone");
    terminal_print(STYLE_PLAIN, "\n");
}

static void print_causes(const Printer *printer, const Tally *inside) {
    for (uint32_t i = 0; i < inside->shares.count && i < CAUSES_SHOWN; i++) {
        terminal_print(STYLE_PLAIN, "%10s", "");
        print_share(printer, inside->shares.items[i], "inlined ", "time");
    }
}

static void print_tally(const Printer *printer, const char *title, const Tally *tally,
                        const char *lead, const char *noun) {
    if (tally->shares.count > 0)
        terminal_print(STYLE_BOLD, "\n%s\n", title);
    for (uint32_t i = 0; i < tally->shares.count && i < printer->top; i++) {
        const Share *share = tally->shares.items[i];
        print_share(printer, share, lead, noun);
        if (printer->is_change && share->inside)
            print_causes(printer, share->inside);
    }
    if (tally->shares.count > printer->top)
        terminal_print(STYLE_FAINT, "%10s  and %u more\n", "", tally->shares.count - printer->top);
}

void sizes_print(Arena *arena, const Sizes *sizes, uint32_t top, bool is_change) {
    Printer printer = {arena, top, is_change};
    print_tally(&printer, "Packages", &sizes->packages, "", "function");
    print_tally(&printer, "Functions", &sizes->functions, "", NULL);
    print_tally(&printer, "Generic functions", &sizes->generics, "compiled ", "time");
    print_tally(&printer, "Inlined functions", &sizes->inlined, "inlined ", "time");
}

static void write_tally(Json *json, const char *key, const Tally *tally) {
    json_open_array(json, key);
    for (uint32_t i = 0; i < tally->shares.count; i++) {
        const Share *share = tally->shares.items[i];
        json_open_object(json, NULL);
        json_string(json, "name", share->name);
        json_integer(json, "size", share->size);
        json_integer(json, "count", share->count);
        if (share->inside)
            write_tally(json, "inlined", share->inside);
        json_close_object(json);
    }
    json_close_array(json);
}

void json_sizes(Json *json, const Sizes *sizes, bool is_change) {
    json_integer(json, "size", sizes->total);
    if (is_change)
        write_tally(json, "functions", &sizes->functions);
    write_tally(json, "packages", &sizes->packages);
    write_tally(json, "generics", &sizes->generics);
    write_tally(json, "inlined", &sizes->inlined);
}
