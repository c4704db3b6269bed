// inlens escape: what is allocated on the heap, and which parameters leak.
#include <string.h>

#include "cli/escape_filter.h"
#include "cli/findings.h"
#include "cli/terminal.h"

typedef struct EscapeRun {
    const Invocation *invocation;
    EscapeFilter filter;
    size_t packages;
    size_t allocations;
    size_t conditional;
    size_t unknown;
    size_t folded_leaks;
    size_t folded_errors;
    bool has_errors;
} EscapeRun;

static void write_escape(Json *json, const EscapeReport *escape) {
    json_open_object(json, NULL);
    json_place(json, escape->place);
    json_string(json, "function", escape->function);
    json_string(json, "subject", escape->subject);
    json_string(json, "kind", escape->kind);
    if (!escape_has_kind(escape, "unknown"))
        json_boolean(json, "allocates", escape->allocates);
    if (escape->estimate)
        json_boolean(json, "estimate", true);
    json_allocation(json, escape->path, escape->size, escape->size_class);
    json_string(json, "message", escape->message);
    if (escape->causes.count > 0) {
        json_open_array(json, "causes");
        for (uint32_t i = 0; i < escape->causes.count; i++) {
            json_open_object(json, NULL);
            json_place(json, escape->causes.items[i].place);
            json_string(json, "message", escape->causes.items[i].message);
            json_close_object(json);
        }
        json_close_array(json);
    }
    json_close_object(json);
}

static void print_json(const EscapeFilter *filter, const PackageReport *package) {
    Json json = {0};
    json_open_object(&json, NULL);
    json_string(&json, "package", package->name);
    json_open_array(&json, "escapes");
    for (uint32_t i = 0; i < package->escapes.count; i++)
        if (escape_filter_admits(filter, &package->escapes.items[i]))
            write_escape(&json, &package->escapes.items[i]);
    json_close_array(&json);
    json_findings(&json, "findings", &package->findings);
    json_close_object(&json);
    json_print(&json);
}

static void print_escape(const EscapeReport *escape) {
    Arena arena = {0};
    terminal_print(STYLE_FAINT, "  %s: ", terminal_place(&arena, escape->place));
    terminal_print(escape->allocates ? STYLE_NOTABLE : STYLE_PLAIN, "%s%s\n", escape->message,
                   escape->estimate ? " (estimate)" : "");
    for (uint32_t i = 0; i < escape->causes.count; i++) {
        const RemarkLine *cause = &escape->causes.items[i];
        terminal_print(STYLE_FAINT, "      %s: %s\n", terminal_place(&arena, cause->place),
                       cause->message);
    }
    arena_free(&arena);
}

static void print_text(EscapeRun *run, const PackageReport *package) {
    const char *function = NULL;
    for (uint32_t i = 0; i < package->escapes.count; i++) {
        const EscapeReport *escape = &package->escapes.items[i];
        if (!escape_filter_admits(&run->filter, escape))
            continue;
        run->allocations += escape->allocates;
        run->conditional += escape_is_conditional(escape);
        run->unknown += escape_has_kind(escape, "unknown");
        Showing showing = escape_filter_showing(&run->filter, escape);
        run->folded_leaks += showing == FOLDED_LEAK;
        run->folded_errors += showing == FOLDED_ERROR;
        if (showing != SHOWN)
            continue;
        if (!function && package->name)
            terminal_print(STYLE_BOLD, "%s# %s\n", run->packages++ > 0 ? "\n" : "", package->name);
        const char *name = escape->function ? escape->function : "";
        if (name[0] != '\0' && (!function || strcmp(function, name) != 0))
            terminal_print(STYLE_BOLD, "%s\n", name);
        function = name;
        print_escape(escape);
    }
}

static void print_folded(size_t count, const char *noun, const char *rest, const char *option) {
    if (count > 0) {
        terminal_print(STYLE_FAINT, "%s lists %zu %s%s%s.\n", option, count, noun,
                       count == 1 ? "" : "s", rest);
    }
}

static void print_totals(const EscapeRun *run) {
    terminal_print(STYLE_PLAIN, "%s", run->packages > 0 ? "\n" : "");
    print_folded(run->folded_errors, "site", " on the way to an error or a panic", "--errors");
    print_folded(run->folded_leaks, "leaking parameter", "", "--leaks");
    terminal_print(STYLE_PLAIN, "%zu heap allocation%s, %zu conditional", run->allocations,
                   run->allocations == 1 ? "" : "s", run->conditional);
    if (run->unknown > 0)
        terminal_print(STYLE_PLAIN, ", %zu unknown", run->unknown);
    terminal_print(STYLE_PLAIN, "\n");
}

static void visit(void *context, const PackageReport *package) {
    EscapeRun *run = context;
    escape_filter_note_functions(&run->filter, package);
    if (run->invocation->format == FORMAT_GC) {
        remarks_print(package);
    } else if (run->invocation->format == FORMAT_JSON) {
        terminal_print(STYLE_PLAIN, "%s", run->packages++ > 0 ? "," : "");
        print_json(&run->filter, package);
    } else {
        print_text(run, package);
    }
    run->has_errors |= findings_print_errors(package);
}

static ExitStatus run_escape(Invocation *invocation) {
    EscapeRun run = {.invocation = invocation};
    if (!escape_filter_read(invocation, &run.filter))
        return EXIT_UNABLE;
    unsigned wanted = WANT_ESCAPES | (run.filter.function ? WANT_FUNCTIONS : 0) |
                      (invocation_option(invocation, "--why") ? WANT_ESCAPE_CAUSES : 0);
    if (invocation->format == FORMAT_GC) {
        wanted = WANT_ESCAPE_REMARKS;
        invocation->tests = false;
    } else if (invocation->format == FORMAT_JSON) {
        puts("{\"packages\":[");
    }
    bool is_complete = invocation_analyse(invocation, invocation->arguments, wanted, visit, &run);
    if (is_complete && run.filter.function && !run.filter.has_met_function) {
        terminal_complain("found no function called %s", run.filter.function);
        is_complete = false;
    }
    if (invocation->format == FORMAT_JSON)
        puts("]}");
    else if (invocation->format == FORMAT_TEXT && (is_complete || run.packages > 0))
        print_totals(&run);
    return exit_status(is_complete, run.has_errors);
}

static const Option options[] = {
    {"--func", "NAME", "Only that function or method, with its literals"},
    {"--kind", "LIST", "Only these kinds, such as heap,heap-on-growth"},
    {"--errors", NULL, "List sites on the way to an error or a panic too"},
    {"--leaks", NULL, "List leaking parameters too"},
    {"--all", NULL, "List all of those, and what stays on the stack"},
    {"--why", NULL, "Give each step on the way to the heap"},
    {0},
};

const Command escape_command = {
    .name = "escape",
    .arguments = "[TARGET...]",
    .summary = "Show what is allocated on the heap, and which parameters leak",
    .most_arguments = ANY_NUMBER,
    .formats = FORMAT_GC | FORMAT_JSON,
    .analyses = true,
    .options = options,
    .run = run_escape,
};
