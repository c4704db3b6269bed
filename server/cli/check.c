// inlens check: errors and broken guards.
#include "cli/echoes.h"
#include "cli/errorcheck.h"
#include "cli/findings.h"
#include "cli/sarif.h"
#include "cli/terminal.h"

typedef struct CheckRun {
    const Invocation *invocation;
    Findings kept; // for the formats that print one value
    bool is_strict;
    bool found;
    Echoes echoes;
} CheckRun;

static Findings findings_of(const CheckRun *run, Arena *arena, const PackageReport *package) {
    Findings findings = {0};
    for (uint32_t i = 0; i < package->findings.count; i++) {
        Finding finding = package->findings.items[i];
        if (run->is_strict && finding.code && text_ends_with(text_of(finding.code), "-unchecked"))
            finding.severity = SEVERITY_WARNING;
        arena_push(arena, &findings, finding);
    }
    return findings;
}

// A path of one step is all in the message.
static void print_related(const CheckRun *run, Arena *arena, const Finding *finding) {
    if (run->invocation->format != FORMAT_TEXT || finding->related.count < 2)
        return;
    for (uint32_t i = 0; i < finding->related.count; i++) {
        const RemarkLine *line = &finding->related.items[i];
        terminal_print(STYLE_FAINT, "\t%s: %s\n", terminal_place(arena, line->place),
                       line->message);
    }
}

static void report(CheckRun *run, Findings findings) {
    bool prints_lines = run->invocation->format & (FORMAT_TEXT | FORMAT_GC);
    Arena scratch = {0};
    for (uint32_t i = 0; i < findings.count; i++) {
        const Finding *finding = &findings.items[i];
        bool counts = finding->severity <= SEVERITY_WARNING;
        run->found |= counts;
        if (prints_lines && counts) {
            terminal_print_at(stdout, finding->place, finding->message);
            print_related(run, &scratch, finding);
        } else if (prints_lines) {
            const char *place = terminal_place(&scratch, finding->place);
            terminal_complain("note: %s (%s)", finding->message, place);
        }
    }
    if (!prints_lines)
        findings_keep(run->invocation->arena, &run->kept, &findings);
    arena_free(&scratch);
}

static void visit(void *context, const PackageReport *package) {
    CheckRun *run = context;
    Arena scratch = {0};
    Findings findings = findings_of(run, &scratch, package);
    echoes_hold(&run->echoes, &findings);
    report(run, findings);
    arena_free(&scratch);
}

static void visit_for_errorcheck(void *context, const PackageReport *package) {
    const CheckRun *run = context;
    PackageReport checked = {0};
    errorcheck_package(run->invocation->arena, package, &checked.findings);
    visit(context, &checked);
}

static ExitStatus run_check(Invocation *invocation) {
    CheckRun run = {.invocation = invocation,
                    .echoes.origins.arena = invocation->arena,
                    .is_strict = invocation_option(invocation, "--strict")};
    unsigned wanted = invocation_option(invocation, "--syntax") ? WANT_SYNTAX_ERRORS : WANT_ERRORS;
    PackageVisitor *visitor = visit;
    if (invocation_option(invocation, "--errorcheck")) {
        wanted = ERRORCHECK_WANTED;
        visitor = visit_for_errorcheck;
    }
    if (run.is_strict && wanted != WANT_ERRORS) {
        terminal_complain("--strict is about guards, which --syntax and --errorcheck leave out");
        return EXIT_UNABLE;
    }
    bool vets = invocation_option(invocation, "--vet");
    if (vets && wanted != WANT_ERRORS) {
        terminal_complain("--vet does not go with --syntax or --errorcheck");
        return EXIT_UNABLE;
    }
    wanted |= vets ? WANT_VET : 0;
    bool is_complete = invocation_analyse(invocation, invocation->arguments, wanted, visitor, &run);
    report(&run, echoes_unheard(&run.echoes));
    if (invocation->format == FORMAT_SARIF) {
        sarif_print(&run.kept, is_complete);
    } else if (invocation->format == FORMAT_JSON) {
        Json json = {0};
        json_open_object(&json, NULL);
        json_findings(&json, "findings", &run.kept);
        json_close_object(&json);
        json_print(&json);
    }
    return exit_status(is_complete, run.found);
}

static const Option options[] = {
    {"--strict", NULL, "Fail on a guard, or code under --vet, that could not be checked"},
    {"--vet", NULL, "Add the analyzers of go vet"},
    {"--vet-off", "LIST", "Leave these analyzers out, separated by commas"},
    {"--syntax", NULL, "Stop after parsing"},
    {"--errorcheck", NULL, "Hold // ERROR \"regexp\" comments against the remarks of -m"},
    {0},
};

const Command check_command = {
    .name = "check",
    .arguments = "[TARGET...]",
    .summary = "Report syntax errors, type errors and broken guards",
    .most_arguments = ANY_NUMBER,
    .formats = FORMAT_GC | FORMAT_JSON | FORMAT_SARIF,
    .analyses = true,
    .options = options,
    .run = run_check,
};
