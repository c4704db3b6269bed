#include "cli/fix_bench.h"

#include <errno.h>
#include <string.h>

#include "base/os/directory.h"
#include "base/os/path.h"
#include "base/os/temporary.h"
#include "cli/terminal.h"
#include "ide/edit.h"

bool bench_read_options(const Invocation *invocation, Measurement *measurement) {
    const char *time = invocation_option(invocation, "--benchtime");
    uint32_t rounds = measurement_rounds(invocation_option(invocation, "--count"));
    if (rounds == 0) {
        terminal_complain("--count takes a number from %d to %d", SAMPLE_LEAST, SAMPLE_MOST);
        return false;
    }
    *measurement = (Measurement){
        .options = {.pattern = invocation_option(invocation, "--bench"),
                    .time = time ? time : MEASUREMENT_TIME},
        .rounds = rounds,
    };
    const char *folder = invocation_option(invocation, "--save");
    if (folder && !directory_make(path_absolute(folder))) {
        terminal_complain("cannot make %s: %s", folder, strerror(errno));
        return false;
    }
    return true;
}

// The one package of --in, or else of `target`; NULL if there is none.
static Package *package_to_run(const Invocation *invocation, Session *session, const char *target) {
    const char *chosen = invocation_option(invocation, "--in");
    target = chosen ? chosen : target;
    Matches matches = {0};
    Buffer error = {0};
    Package *package = NULL;
    if (!session_match(session, (Strings){&target, 1, 1}, &matches, &error))
        terminal_complain("%s", error.data);
    else if (matches.count != 1)
        terminal_complain("%s is not one package; name that of the benchmarks with --in", target);
    else
        package = package_read(matches.items[0].package);
    array_free(&matches);
    buffer_free(&error);
    return package;
}

static bool run_all(Measurement *measurement) {
    do {
        terminal_show_progress("benchmarks", measurement->runs, measurement_run_count(measurement));
    } while (measurement_step(measurement));
    terminal_clear_progress();
    if (measurement->failure)
        terminal_complain("%s", measurement->failure);
    return !measurement->failure;
}

static bool share_a_package(FixReports reports) {
    for (uint32_t i = 1; i < reports.count; i++)
        if (path_directory(reports.items[i].fix.path) != path_directory(reports.items[0].fix.path))
            return false;
    return true;
}

bool bench_fixes(const Invocation *invocation, Session *session, FixReports reports,
                 Measurement *measurement) {
    if (!invocation_option(invocation, "--in") && !share_a_package(reports)) {
        terminal_complain(
            "the fixes lie in several packages; name that of the benchmarks with --in");
        return false;
    }
    Package *package = package_to_run(invocation, session, reports.items[0].fix.path);
    if (!package)
        return false;
    measurement_add(measurement, "as it is", benchmark_prepare(package, (Replacements){0}));
    for (uint32_t i = 0; i < reports.count; i++) {
        FixReport *report = &reports.items[i];
        Text after = edits_apply(invocation->arena, report->before, &report->fix.edits);
        Replacement change = {report->fix.path, after, false};
        measurement_add(measurement, report->fix.title,
                        benchmark_prepare(package, (Replacements){&change, 1, 1}));
    }
    return run_all(measurement);
}

static bool add_version(const Invocation *invocation, Replacements overlay, const char *title,
                        Measurement *measurement) {
    Session *session = go_open_session(&invocation->settings, overlay);
    const char *target = invocation->arguments.count > 0 ? invocation->arguments.items[0] : ".";
    Package *package = package_to_run(invocation, session, target);
    if (package)
        measurement_add(measurement, title, benchmark_prepare(package, (Replacements){0}));
    session_free(session);
    return package != NULL;
}

bool bench_overlay(const Invocation *invocation, Measurement *measurement) {
    return add_version(invocation, (Replacements){0}, "on disk", measurement) &&
           add_version(invocation, invocation->overlay, "with the overlay", measurement) &&
           run_all(measurement);
}

bool bench_save(const Invocation *invocation, const Version *version, const char *name) {
    const char *folder = invocation_option(invocation, "--save");
    const char *path = folder ? arena_printf(invocation->arena, "%s/%s.txt", folder, name) : NULL;
    if (path && !file_replace(path, buffer_text(&version->output))) {
        terminal_complain("cannot write %s: %s", path, strerror(errno));
        return false;
    }
    return true;
}

static void write_number(Json *json, const char *key, double number) {
    char digits[32];
    snprintf(digits, sizeof digits, "%.10g", number);
    json_raw(json, key, digits);
}

static void write_summary(Json *json, const char *key, Summary summary) {
    json_open_object(json, key);
    write_number(json, "median", summary.median);
    write_number(json, "spread", summary.spread);
    json_close_object(json);
}

void bench_write_json(Json *json, Measurement *measurement, uint32_t version) {
    static const char *const units[METRIC_COUNT] = {"ns/op", "B/op", "allocs/op"};
    static const char *const verdicts[] = {
        [DIFFERENCE_UNCLEAR] = "unclear",
        [DIFFERENCE_BETTER] = "better",
        [DIFFERENCE_WORSE] = "worse",
        [DIFFERENCE_UNMEASURED] = "unmeasured",
    };
    MeasuredList list = measurement_compare(measurement, version);
    json_open_array(json, "benchmarks");
    for (uint32_t i = 0; i < list.count; i++) {
        const Measured *measured = &list.items[i];
        json_open_object(json, NULL);
        json_string(json, "name", measured->benchmark);
        json_string(json, "unit", units[measured->metric]);
        json_string(json, "verdict", verdicts[measured->difference]);
        if (measured->difference != DIFFERENCE_UNMEASURED) {
            write_summary(json, "before", measured->before);
            write_summary(json, "after", measured->after);
            write_number(json, "p", measured->p_value);
        }
        json_close_object(json);
    }
    json_close_array(json);
}
