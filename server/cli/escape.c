// inlens escape: what is allocated on the heap, and which parameters leak.
#include <string.h>

#include "cli/findings.h"
#include "cli/terminal.h"

typedef struct EscapeRun {
    const Invocation *invocation;
    size_t packages;
    size_t allocations;
    size_t conditional;
    size_t unknown;
    bool has_errors;
} EscapeRun;

static bool has_kind(const EscapeReport *escape, const char *kind) {
    return strcmp(escape->kind, kind) == 0;
}

static void write_escape(Json *json, const EscapeReport *escape) {
    json_open_object(json, NULL);
    json_place(json, escape->place);
    json_string(json, "function", escape->function);
    json_string(json, "subject", escape->subject);
    json_string(json, "kind", escape->kind);
    if (!has_kind(escape, "unknown"))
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

static void print_json(const PackageReport *package) {
    Json json = {0};
    json_open_object(&json, NULL);
    json_string(&json, "package", package->name);
    json_open_array(&json, "escapes");
    for (uint32_t i = 0; i < package->escapes.count; i++)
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
    bool shows_all = invocation_option(run->invocation, "--all") != NULL;
    const char *function = NULL;
    for (uint32_t i = 0; i < package->escapes.count; i++) {
        const EscapeReport *escape = &package->escapes.items[i];
        run->allocations += escape->allocates;
        run->conditional += has_kind(escape, "stack-up-to") || has_kind(escape, "heap-on-growth");
        run->unknown += has_kind(escape, "unknown");
        if (!shows_all && (has_kind(escape, "stack") || has_kind(escape, "no-allocation") ||
                           has_kind(escape, "no-leak")))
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

static void print_totals(const EscapeRun *run) {
    terminal_print(STYLE_PLAIN, "%s%zu heap allocation%s, %zu conditional",
                   run->packages > 0 ? "\n" : "", run->allocations,
                   run->allocations == 1 ? "" : "s", run->conditional);
    if (run->unknown > 0)
        terminal_print(STYLE_PLAIN, ", %zu unknown", run->unknown);
    terminal_print(STYLE_PLAIN, "\n");
}

static void visit(void *context, const PackageReport *package) {
    EscapeRun *run = context;
    if (run->invocation->format == FORMAT_GC) {
        remarks_print(package);
    } else if (run->invocation->format == FORMAT_JSON) {
        terminal_print(STYLE_PLAIN, "%s", run->packages++ > 0 ? "," : "");
        print_json(package);
    } else {
        print_text(run, package);
    }
    run->has_errors |= findings_print_errors(package);
}

static ExitStatus run_escape(Invocation *invocation) {
    EscapeRun run = {.invocation = invocation};
    unsigned wanted =
        WANT_ESCAPES | (invocation_option(invocation, "--why") ? WANT_ESCAPE_CAUSES : 0);
    if (invocation->format == FORMAT_GC) {
        wanted = WANT_ESCAPE_REMARKS;
        invocation->tests = false;
    } else if (invocation->format == FORMAT_JSON) {
        puts("{\"packages\":[");
    }
    bool is_complete = invocation_analyse(invocation, invocation->arguments, wanted, visit, &run);
    if (invocation->format == FORMAT_JSON)
        puts("]}");
    else if (invocation->format == FORMAT_TEXT && (is_complete || run.packages > 0))
        print_totals(&run);
    return exit_status(is_complete, run.has_errors);
}

static const Option options[] = {
    {"--all", NULL, "List what stays on the stack too"},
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
