#include "go/batch/compiler.h"

#include <string.h>

#include "go/load/cgo.h"
#include "go/load/modules.h"
#include "go/results/amend.h"
#include "go/results/guard.h"

enum {
    TIME_LIMIT = 60 * 60 * 1000
};

static const unsigned inline_remarks = WANT_INLINE_REMARKS | WANT_BRIEF_INLINE_REMARKS;
static const unsigned compiler_share = inline_remarks | WANT_ESCAPE_REMARKS | WANT_BOUNDS_REMARKS;

static void give_answer(Session *session, Package *package, const CompilerRun *run, bool tests,
                        BatchAnswers *answers) {
    Package *family[] = {package, tests ? package_load_tests(package) : NULL};
    for (size_t i = 0; i < COUNT_OF(family) && family[i]; i++) {
        array_push(&answers->answers, answer_create(run));
        session_set_answer(session, family[i], array_last(&answers->answers));
    }
}

// Takes the first package out of `waiting`, with all that one command can build along with it.
static Packages take_group(Packages *waiting) {
    Packages group = {0};
    const Package *first = waiting->items[0];
    uint32_t kept = 0;
    for (uint32_t i = 0; i < waiting->count; i++) {
        Package *package = waiting->items[i];
        if (package == first || (package->workspace == first->workspace &&
                                 !package_is_ad_hoc(first) && !package_is_ad_hoc(package)))
            array_push(&group, package);
        else
            waiting->items[kept++] = package;
    }
    waiting->count = kept;
    return group;
}

static CompilerOptions options_for(unsigned wanted) {
    return (CompilerOptions){
        .with_costs = !(wanted & (WANT_BRIEF_INLINE_REMARKS | WANT_ESCAPE_REMARKS)) ||
                      (wanted & WANT_INLINE_REMARKS),
        .time_limit = TIME_LIMIT,
    };
}

bool batch_takes_tests(const Batch *batch, const Package *package) {
    return batch->tests && (package->is_standard || package_is_editable(package));
}

bool batch_ask_compiler(Batch *batch, Session *session, Matches matches, BatchAnswers *answers) {
    CompilerOptions options = options_for(batch->wanted);
    Packages waiting = {0};
    for (uint32_t i = 0; i < matches.count && batch->wanted != WANT_SYNTAX_ERRORS; i++) {
        Match match = matches.items[i];
        options.with_tests |=
            match.file ? match.file->is_test : batch_takes_tests(batch, match.package);
        if (batch->wanted & WANT_CONFIRMED_BOUNDS
                ? answer_may_be_asked(&batch->settings, match.package)
                : answer_is_wanted(&batch->settings, match.package))
            array_push(&waiting, package_home(match.package));
    }
    const char *failure = NULL;
    while (waiting.count && !failure) {
        Packages group = take_group(&waiting);
        batch->progress(batch, "the compiler", 0, matches.count);
        CompilerRun *run = compiler_prepare(group, options);
        array_push(&answers->runs, run);
        compiler_execute(run);
        for (uint32_t i = 0; i < group.count; i++)
            give_answer(session, group.items[i], run, options.with_tests, answers);
        failure = batch->settings.engine == ENGINE_COMPILER ? compiler_failure(run) : NULL;
        array_free(&group);
    }
    array_free(&waiting);
    if (failure)
        batch->fail(batch, failure);
    return !failure;
}

static void free_answers(BatchAnswers *answers) {
    while (answers->answers.count)
        answer_free(array_pop(&answers->answers));
    while (answers->runs.count)
        compiler_free(array_pop(&answers->runs));
    array_free(&answers->answers);
    array_free(&answers->runs);
}

void batch_answers_free(Session *session, BatchAnswers *answers) {
    session_clear_answers(session);
    free_answers(answers);
}

static bool has_errors(const PackageReport *report) {
    for (uint32_t i = 0; i < report->findings.count; i++)
        if (report->findings.items[i].severity == SEVERITY_ERROR)
            return true;
    return false;
}

// Remarks are made without the results that note what is unknown, so those are asked for here.
static void look_for_unknowns(const PackageRun *run, GoDecl *decl) {
    Arena scratch = {0};
    if (run->wanted & inline_remarks) {
        decisions_of(&scratch, decl, &(Decisions){0});
        calls_of(&scratch, decl);
    }
    if (run->wanted & WANT_ESCAPE_REMARKS)
        allocations_of(&scratch, decl, NULL, &(Allocations){0});
    arena_free(&scratch);
}

static bool guards_bounds(const PackageRun *run) {
    for (uint32_t i = 0; (run->wanted & WANT_ERRORS) && i < run->files.count; i++)
        if (file_has_guard(run->files.items[i], GUARD_NO_BOUNDS_CHECK))
            return true;
    return false;
}

static bool needs_late_answer(const Batch *batch, const PackageRun *run) {
    Package *package = run->package;
    if (!package || package->answer || !run->files.count || has_errors(&run->report) ||
        !answer_may_be_asked(&batch->settings, package))
        return false;
    if (guards_bounds(run))
        return true;
    if (!package_has_met_cgo(package))
        return false;
    for (uint32_t i = 0; i < run->files.count; i++)
        for (uint32_t j = 0; j < run->files.items[i]->decls.count && !package->has_unknowns; j++)
            look_for_unknowns(run, run->files.items[i]->decls.items[j]);
    return package->has_unknowns && answer_is_wanted(&batch->settings, package);
}

bool batch_ask_late(const Batch *batch, const PackageRun *run, BatchAnswers *answers) {
    if (!needs_late_answer(batch, run))
        return false;
    Package *package = run->package;
    CompilerOptions options = options_for(batch->wanted);
    for (uint32_t i = 0; i < run->files.count; i++)
        options.with_tests |= run->files.items[i]->is_test;
    array_push(&answers->runs, compiler_prepare((Packages){&package, 1, 1}, options));
    compiler_execute(array_last(&answers->runs));
    array_push(&answers->answers, answer_create(array_last(&answers->runs)));
    package->answer = array_last(&answers->answers);
    return true;
}

void batch_drop_late(const PackageRun *run, BatchAnswers *answers) {
    if (answers->answers.count)
        run->package->answer = NULL;
    free_answers(answers);
}

// The last file is a test if any is, and the build of the tests holds the whole package.
static const Compiled *compiled_of(const PackageRun *run) {
    return run->files.count ? answer_compiled(array_last(&run->files)) : NULL;
}

unsigned batch_native_share(const PackageRun *run) {
    const Compiled *compiled = compiled_of(run);
    return compiled && !compiled->fault ? run->wanted & ~compiler_share : run->wanted;
}

static bool is_wanted(const Remark *remark, unsigned wanted) {
    if (remark->kind == REMARK_BOUNDS_CHECK)
        return wanted & WANT_BOUNDS_REMARKS;
    return wanted & (remark_is_about_inlining(remark) ? inline_remarks : WANT_ESCAPE_REMARKS);
}

// Where targets name some of a package's files, the others' remarks are left out.
static void add_remarks(PackageRun *run, const Compiled *compiled) {
    Map hidden = {.arena = run->arena};
    const GoFiles lists[] = {run->package->files, run->package->test_files};
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        for (uint32_t j = 0; j < lists[i].count; j++)
            map_put(&hidden, lists[i].items[j]->path, run);
    for (uint32_t i = 0; i < run->files.count; i++)
        map_put(&hidden, run->files.items[i]->path, NULL);
    for (uint32_t i = 0; i < compiled->remarks.count; i++) {
        const Remark *remark = &compiled->remarks.items[i];
        RemarkLine line = {remark->place, text_copy(run->arena, remark->message)};
        if (is_wanted(remark, run->wanted) && !map_get(&hidden, remark->place.path) &&
            remark->place.path[0] != '<')
            arena_push(run->arena, &run->report.remarks, line);
    }
}

static const char *name_of_declaration(Arena *arena, GoDecl *decl) {
    Decision decision;
    return decision_of_function(arena, decl, &decision) ? decision_name(arena, &decision) : "init";
}

static void add_other_calls(PackageRun *run, GoDecl *decl) {
    Arena scratch = {0};
    PlacedRemarks calls = answer_other_calls(&scratch, decl, calls_of(&scratch, decl));
    for (uint32_t i = 0; i < calls.count; i++) {
        CallReport call = {
            .place = calls.items[i].remark->place,
            .caller = name_of_declaration(run->arena, decl),
            .callee = text_copy(run->arena, calls.items[i].remark->subject),
            .inlined = INLINABILITY_YES,
        };
        arena_push(run->arena, &run->report.calls, call);
    }
    arena_free(&scratch);
}

static bool is_all_inexact(const Package *package) {
    return package->target->coverage != COVERAGE_EXACT ||
           workspace_modules(package->workspace)->environment->unmodelled;
}

// A note that holds for the whole run names no package, and so is printed once.
static void add_note(PackageRun *run, const char *reason, const char *cause, bool is_own_cause) {
    Buffer message = {0};
    buffer_add(&message, "results");
    if (is_own_cause || !is_all_inexact(run->package))
        buffer_printf(&message, " for %s", run->package->path);
    buffer_add(&message, " are estimates, as ");
    if (!cause || !text_starts_with(text_of(cause), reason))
        buffer_printf(&message, "%s%s", reason, cause ? ", and the compiler gave no answer: " : "");
    buffer_add(&message, cause ? cause : "");
    GoFile *file = run->files.items[0];
    Finding note = {physical_place(file, file->package_name_span.start), SEVERITY_INFORMATION,
                    "engine", .message = buffer_finish(&message, run->arena)};
    arena_push(run->arena, &run->report.findings, note);
}

// Errors that the native engine has found explain themselves.
static void report_lack_of_answer(Batch *batch, PackageRun *run, const Compiled *compiled) {
    if (has_errors(&run->report) || batch->wanted == WANT_SYNTAX_ERRORS)
        return;
    for (uint32_t i = 0; compiled && i < compiled->errors.count; i++) {
        Finding error = compiled->errors.items[i];
        error.message = text_copy(run->arena, text_of(error.message));
        arena_push(run->arena, &run->report.findings, error);
    }
    if (has_errors(&run->report))
        return;
    const Answer *answer = run->package->answer;
    const char *cause = answer ? compiler_failure(answer->run) : NULL;
    cause = compiled ? compiled->fault : cause;
    const char *reason = package_inexact_reason(run->package);
    if (!reason && answer)
        reason = package_has_met_cgo(run->package) ? "some depend on cgo"
                                                   : "bounds checks are only predicted";
    if (batch->settings.engine == ENGINE_COMPILER)
        batch->fail(batch, arena_printf(run->arena, "the compiler cannot build %s: %s",
                                        run->package->path, cause ? cause : "go does not list it"));
    else if (reason)
        add_note(run, reason, cause, compiled != NULL);
}

void batch_add_answer(Batch *batch, PackageRun *run) {
    if (!run->package || !run->files.count)
        return;
    const Compiled *compiled = compiled_of(run);
    if (!compiled || compiled->fault) {
        report_lack_of_answer(batch, run, compiled);
        return;
    }
    add_remarks(run, compiled);
    for (uint32_t i = 0; i < run->files.count && (run->wanted & WANT_CALLS); i++)
        for (uint32_t j = 0; j < run->files.items[i]->decls.count; j++)
            add_other_calls(run, run->files.items[i]->decls.items[j]);
}
