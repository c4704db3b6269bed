#include "cli/escape_filter.h"

#include "cli/terminal.h"
#include "ide/function_name.h"

static const char *const all_kinds[] = {
    "heap", "heap-unless-inlined", "heap-on-growth", "stack-up-to", "stack",     "no-allocation",
    "leak", "leak-content",        "leak-result",    "no-leak",     "near-miss", "unknown",
};

static bool add_kind(Arena *arena, EscapeFilter *filter, Text kind) {
    Buffer known = {0};
    for (size_t i = 0; i < COUNT_OF(all_kinds); i++) {
        buffer_printf(&known, "%s%s", i > 0 ? ", " : "", all_kinds[i]);
        if (text_is(kind, all_kinds[i])) {
            arena_push(arena, &filter->kinds, all_kinds[i]);
            buffer_free(&known);
            return true;
        }
    }
    terminal_complain("there is no kind \"%.*s\"; there are %s", TEXT_FORMAT(kind),
                      buffer_finish(&known, arena));
    return false;
}

bool escape_filter_read(const Invocation *invocation, EscapeFilter *filter) {
    const char *kinds = invocation_option(invocation, "--kind");
    const char *function = invocation_option(invocation, "--func");
    bool shows_all = invocation_option(invocation, "--all");
    bool wants_detail = shows_all || function || invocation_option(invocation, "--why");
    *filter = (EscapeFilter){
        .function = function,
        .shows_errors = wants_detail || invocation_option(invocation, "--errors"),
        .shows_leaks = wants_detail || kinds || invocation_option(invocation, "--leaks"),
        .shows_stack = shows_all || kinds,
    };
    if (invocation->format == FORMAT_GC && (kinds || function)) {
        terminal_complain("--kind and --func have no gc format; use --format=text|json");
        return false;
    }
    for (Text rest = text_of(kinds ? kinds : ""); rest.size > 0;)
        if (!add_kind(invocation->arena, filter, text_cut(&rest, ',')))
            return false;
    return true;
}

void escape_filter_note_functions(EscapeFilter *filter, const PackageReport *package) {
    for (uint32_t i = 0; filter->function && i < package->functions.count; i++)
        filter->has_met_function |=
            function_name_within(package->functions.items[i].name, filter->function);
}

bool escape_filter_admits(const EscapeFilter *filter, const EscapeReport *escape) {
    bool is_of_kind = filter->kinds.count == 0 || escape_has_kind(escape, "unknown");
    for (uint32_t i = 0; i < filter->kinds.count; i++)
        is_of_kind |= escape_has_kind(escape, filter->kinds.items[i]);
    return is_of_kind &&
           (!filter->function ||
            (escape->function && function_name_within(escape->function, filter->function)));
}

Showing escape_filter_showing(const EscapeFilter *filter, const EscapeReport *escape) {
    if (escape_has_kind(escape, "stack") || escape_has_kind(escape, "no-allocation") ||
        escape_has_kind(escape, "no-leak"))
        return filter->shows_stack ? SHOWN : HIDDEN;
    if (text_starts_with(text_of(escape->kind), "leak"))
        return filter->shows_leaks ? SHOWN : FOLDED_LEAK;
    bool is_failing = escape->path == ON_ERROR_PATH || escape->path == ON_PANIC_PATH;
    return is_failing && !filter->shows_errors ? FOLDED_ERROR : SHOWN;
}
