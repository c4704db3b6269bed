// inlens report: one self-contained HTML page of costs and allocations.
#include <string.h>

#include "base/os/path.h"
#include "cli/binary_parts.h"
#include "cli/command.h"
#include "cli/findings.h"
#include "cli/output.h"
#include "cli/profile.h"
#include "cli/terminal.h"
#include "report/page.h"

typedef struct ReportRun {
    Page page;
    bool has_errors;
} ReportRun;

static void visit(void *context, const PackageReport *package) {
    ReportRun *run = context;
    page_add_package(&run->page, package);
    run->has_errors |= findings_print_errors(package);
}

static const char *title_of(const Invocation *invocation) {
    Buffer title = {0};
    for (uint32_t i = 0; i < invocation->arguments.count; i++)
        buffer_printf(&title, "%s%s", i > 0 ? " " : "", invocation->arguments.items[i]);
    if (title.size == 0 || strcmp(title.data, ".") == 0 || strcmp(title.data, "./...") == 0) {
        buffer_free(&title);
        return path_base(path_current());
    }
    return buffer_finish(&title, invocation->arena);
}

static ExitStatus run_report(Invocation *invocation) {
    const char *path = invocation_option(invocation, "-o");
    if (!path) {
        terminal_complain("say where the page goes, as in: inlens report -o costs.html ./...");
        return EXIT_UNABLE;
    }
    if (!output_may_take_page(path)) {
        terminal_complain("-o names the page to write, and %s is %s; try -o costs.html", path,
                          output_is_project_file(path) ? "source" : "a file of another kind");
        return EXIT_UNABLE;
    }
    ReportRun run = {.page.show_path = terminal_path};
    const char *binary = invocation_option(invocation, "--binary");
    run.page.program = binary ? binary_parts(invocation->arena, binary) : NULL;
    if (binary && !run.page.program)
        return EXIT_UNABLE;
    HotOptions parts = {.with_advice = true, .with_flame = true};
    if (!profile_option_load(invocation, invocation->arguments, parts, &run.page.profile))
        return EXIT_UNABLE;
    unsigned wanted = WANT_FUNCTIONS | WANT_LINE_COSTS | WANT_ESCAPES | WANT_SOURCES;
    bool is_complete = invocation_analyse(invocation, invocation->arguments, wanted, visit, &run);
    Buffer html = {0};
    page_finish(&run.page, title_of(invocation), &html);
    if (is_complete || run.page.files > 0)
        is_complete &= output_write(path, buffer_text(&html));
    buffer_free(&html);
    return exit_status(is_complete, run.has_errors);
}

static const Option options[] = {
    {"-o", "FILE", "Write the page to this file; - is standard output"},
    {"--binary", "FILE", "Draw the code of this built program as a treemap"},
    PROFILE_OPTIONS("Open on this profile's advice and flame graph, and show its heat"),
    {0},
};

const Command report_command = {
    .name = "report",
    .arguments = "-o FILE [TARGET...]",
    .summary = "Write an HTML page of costs and allocations",
    .most_arguments = ANY_NUMBER,
    .analyses = true,
    .options = options,
    .run = run_report,
};
