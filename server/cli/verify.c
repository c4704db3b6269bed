// inlens verify: the native engine held against the compiler.
#include "base/map.h"
#include "cli/findings.h"
#include "cli/terminal.h"
#include "go/results/bounds_checks.h"
#include "go/toolchain/compare.h"

static const unsigned compared_remarks = WANT_INLINE_REMARKS | WANT_ESCAPE_REMARKS | WANT_SOURCES;

static const char *const topic_names[TOPIC_COUNT] = {"functions", "calls", "allocations", "leaks"};

typedef struct Verification {
    Arena *arena;
    Map expected; // the compiler's Claims, by a package's first file
    Differences differences;
    size_t compared[TOPIC_COUNT];
    bool lists_bounds;
    size_t bounds;
    size_t wrong_bounds;
    bool has_errors;
} Verification;

// What a package's compilation says about other packages' files is theirs to compare.
static Claims own_claims(Arena *arena, const PackageReport *package) {
    Map files = {0};
    for (uint32_t i = 0; i < package->sources.count; i++)
        map_put(&files, name_of(package->sources.items[i].path), &files);
    Remarks remarks = {0};
    for (uint32_t i = 0; i < package->remarks.count; i++) {
        const RemarkLine *line = &package->remarks.items[i];
        if (map_get(&files, name_of(line->place.path)))
            array_push(&remarks, remark_parse(line->place, text_of(line->message)));
    }
    Claims claims = claims_of(arena, remarks);
    array_free(&remarks);
    map_free(&files);
    return claims;
}

// A prediction is no claim to be exact, so a wrong one is a difference only on request.
static void compare_bounds(Verification *run, const PackageReport *package) {
    for (uint32_t i = 0; i < package->bounds.count; i++) {
        const BoundsReport *check = &package->bounds.items[i];
        bool is_wrong = check->certainty == CERTAINTY_OVERRULED;
        run->bounds += check->certainty != CERTAINTY_PREDICTED;
        run->wrong_bounds += is_wrong;
        if (!is_wrong || !run->lists_bounds)
            continue;
        Claim *claim = arena_new(run->arena, Claim);
        claim->place = check->place;
        claim->place.path = name_of(check->place.path);
        claim->message = check_remark(check->is_slice);
        arena_push(run->arena, &run->differences,
                   (check->remains ? (Difference){.left = claim} : (Difference){.right = claim}));
    }
}

static void take_expected(void *context, const PackageReport *package) {
    Verification *run = context;
    bool has_errors = findings_print_errors(package);
    run->has_errors |= has_errors;
    if (has_errors || !package->sources.count)
        return;
    compare_bounds(run, package);
    Claims claims = own_claims(run->arena, package);
    map_put(&run->expected, name_of(package->sources.items[0].path),
            arena_copy(run->arena, &claims, sizeof claims));
}

static void compare_native(void *context, const PackageReport *package) {
    Verification *run = context;
    const Claims *expected = package->sources.count
                                 ? map_get(&run->expected, name_of(package->sources.items[0].path))
                                 : NULL;
    if (expected)
        claims_compare(run->arena, *expected, own_claims(run->arena, package), &run->differences,
                       run->compared);
}

static const Claim *either(Difference difference) {
    return difference.left ? difference.left : difference.right;
}

static void print_text(const Verification *run) {
    for (uint32_t i = 0; i < run->differences.count; i++) {
        Difference difference = run->differences.items[i];
        terminal_print(STYLE_BOLD, "%s\n", terminal_place(run->arena, either(difference)->place));
        terminal_print(STYLE_PLAIN, "  compiler  %s\n  native    %s\n",
                       difference.left ? difference.left->message : "(nothing)",
                       difference.right ? difference.right->message : "(nothing)");
    }
    uint32_t count = run->differences.count;
    terminal_print(count ? STYLE_BAD : STYLE_GOOD, "%u difference%s", count, count == 1 ? "" : "s");
    for (int i = 0; i < TOPIC_COUNT; i++)
        terminal_print(STYLE_PLAIN, "%s %s %zu", i ? "," : "; compared:", topic_names[i],
                       run->compared[i]);
    if (run->lists_bounds)
        terminal_print(STYLE_PLAIN, ", bounds checks %zu", run->bounds);
    terminal_print(STYLE_PLAIN, "\n");
    if (run->wrong_bounds && !run->lists_bounds)
        terminal_complain(
            "note: %zu of %zu bounds checks were predicted wrongly; --bounds lists them",
            run->wrong_bounds, run->bounds);
}

static void print_json(const Verification *run) {
    Json json = {0};
    json_open_object(&json, NULL);
    json_open_object(&json, "compared");
    for (int i = 0; i < TOPIC_COUNT; i++)
        json_integer(&json, topic_names[i], (int64_t)run->compared[i]);
    json_integer(&json, "bounds", (int64_t)run->bounds);
    json_close_object(&json);
    json_integer(&json, "wrongBounds", (int64_t)run->wrong_bounds);
    json_open_array(&json, "differences");
    for (uint32_t i = 0; i < run->differences.count; i++) {
        Difference difference = run->differences.items[i];
        json_open_object(&json, NULL);
        json_place(&json, either(difference)->place);
        json_string(&json, "compiler", difference.left ? difference.left->message : NULL);
        json_string(&json, "native", difference.right ? difference.right->message : NULL);
        json_close_object(&json);
    }
    json_close_array(&json);
    json_close_object(&json);
    json_print(&json);
}

static bool has_only_go(Strings targets) {
    for (uint32_t i = 0; i < targets.count; i++) {
        const Language *language = language_of_path(all_languages, targets.items[i]);
        if (language && language != all_languages[0]) {
            terminal_complain("verify takes Go files and packages, and %s is neither",
                              targets.items[i]);
            return false;
        }
    }
    return true;
}

static ExitStatus run_verify(Invocation *invocation) {
    Strings targets = invocation->arguments;
    if (!has_only_go(targets))
        return EXIT_UNABLE;
    Verification run = {.arena = invocation->arena, .expected.arena = invocation->arena};
    invocation->tests = invocation_option(invocation, "--tests");
    run.lists_bounds = invocation_option(invocation, "--bounds");
    invocation->settings.engine = ENGINE_COMPILER;
    if (!invocation_analyse(invocation, targets, compared_remarks | WANT_BOUNDS, take_expected,
                            &run))
        return EXIT_UNABLE;
    invocation->settings.engine = ENGINE_NATIVE;
    bool is_complete =
        invocation_analyse(invocation, targets, compared_remarks, compare_native, &run);
    if (invocation->format == FORMAT_JSON)
        print_json(&run);
    else
        print_text(&run);
    if (run.has_errors)
        terminal_complain("packages with errors were not compared: correct them first");
    return exit_status(is_complete && !run.has_errors, run.differences.count);
}

static const Option options[] = {
    {"--bounds", NULL, "Count a bounds check that was predicted wrongly as a difference"},
    {"--tests", NULL, "Take in test files, as go test compiles them"},
    {0},
};

const Command verify_command = {
    .name = "verify",
    .arguments = "[TARGET...]",
    .summary = "List where the native engine and the Go compiler differ",
    .most_arguments = ANY_NUMBER,
    .formats = FORMAT_JSON,
    .analyses = true,
    .options = options,
    .run = run_verify,
};
