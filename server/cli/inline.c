// inlens inline: inlining decisions.
#include "cli/inline.h"

#include "cli/findings.h"
#include "cli/profile.h"
#include "cli/terminal.h"
#include "lsp/verdict.h"

typedef struct InlineRun {
    const Invocation *invocation;
    DecisionTotals totals;
    size_t packages;
    bool has_errors;
} InlineRun;

void inline_write_function(Json *json, const FunctionReport *function) {
    json_string(json, "name", function->name);
    json_place(json, function->place);
    json_string(json, "decision", verdict_code(function->verdict.inlinability));
    json_verdict(json, &function->verdict);
    json_string(json, "reason", function->reason);
    if (function->near_miss)
        json_boolean(json, "nearMiss", true);
}

static void write_call(Json *json, const CallReport *call) {
    json_open_object(json, NULL);
    json_string(json, "callee", call->callee);
    json_string(json, "caller", call->caller);
    json_place(json, call->place);
    if (call->inlined != INLINABILITY_UNKNOWN)
        json_boolean(json, "inlined", call->inlined == INLINABILITY_YES);
    json_string(json, "reason", call->reason);
    json_integer(json, "depth", call->depth);
    json_close_object(json);
}

static void print_json(const PackageReport *package) {
    Json json = {0};
    json_open_object(&json, NULL);
    json_string(&json, "package", package->name);
    json_open_array(&json, "functions");
    for (uint32_t i = 0; i < package->functions.count; i++) {
        json_open_object(&json, NULL);
        inline_write_function(&json, &package->functions.items[i]);
        json_close_object(&json);
    }
    json_close_array(&json);
    json_open_array(&json, "calls");
    for (uint32_t i = 0; i < package->calls.count; i++)
        write_call(&json, &package->calls.items[i]);
    json_close_array(&json);
    json_findings(&json, "findings", &package->findings);
    json_close_object(&json);
    json_print(&json);
}

static void visit(void *context, const PackageReport *package) {
    InlineRun *run = context;
    if (run->invocation->format == FORMAT_GC) {
        remarks_print(package);
    } else if (run->invocation->format == FORMAT_JSON) {
        terminal_print(STYLE_PLAIN, "%s", run->packages++ > 0 ? "," : "");
        print_json(package);
    } else {
        bool all_calls = !package->name || invocation_option(run->invocation, "--all-calls");
        inline_print_table(package, all_calls, &run->totals);
    }
    run->has_errors |= findings_print_errors(package);
}

static ExitStatus run_inline(Invocation *invocation) {
    if (invocation_option(invocation, "--near-misses"))
        return inline_rank_near_misses(invocation);
    if (invocation_option(invocation, "--profile") || invocation_option(invocation, "--sample")) {
        terminal_complain("a profile ranks only --near-misses; see also inlens hot");
        return EXIT_UNABLE;
    }
    InlineRun run = {.invocation = invocation};
    unsigned wanted = WANT_FUNCTIONS | WANT_CALLS;
    if (invocation->format == FORMAT_JSON || invocation_option(invocation, "--all-calls"))
        wanted |= WANT_CALL_REASONS;
    if (invocation->format == FORMAT_GC) {
        wanted = WANT_INLINE_REMARKS;
        invocation->tests = false;
    } else if (invocation->format == FORMAT_JSON) {
        puts("{\"packages\":[");
    }
    bool is_complete = invocation_analyse(invocation, invocation->arguments, wanted, visit, &run);
    if (invocation->format == FORMAT_JSON)
        puts("]}");
    else if (invocation->format == FORMAT_TEXT && (is_complete || run.totals.functions > 0))
        inline_print_totals(&run.totals);
    return exit_status(is_complete, run.has_errors);
}

static const Option options[] = {
    {"--near-misses", NULL, "Rank the functions just over budget by their call sites"},
    PROFILE_OPTIONS("With --near-misses: rank by this profile instead"),
    {"--all-calls", NULL, "List the calls that are not inlined too, with the reason"},
    {0},
};

const Command inline_command = {
    .name = "inline",
    .arguments = "[TARGET...]",
    .summary = "Show which functions and calls are inlined",
    .most_arguments = ANY_NUMBER,
    .formats = FORMAT_GC | FORMAT_JSON,
    .analyses = true,
    .options = options,
    .run = run_inline,
};
