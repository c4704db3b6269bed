// Bounds checks for the command line.
#include <string.h>

#include "go/batch/batch.h"
#include "go/results/bounds_checks.h"
#include "ide/words.h"

static void add_doubt(PackageRun *run, GoDecl *decl, const char *doubt) {
    Arena scratch = {0};
    Decisions decisions = {0};
    decisions_of(&scratch, decl, &decisions);
    uint32_t offset = decl->span.start + (decl->names.count ? decl->names.items[0].offset : 0);
    BoundsReport unknown = {.place = physical_place(decl->file, offset),
                            .function = batch_function_at(run->arena, &decisions, offset),
                            .reason = text_copy(run->arena, text_of(doubt))};
    arena_push(run->arena, &run->report.unknown_bounds, unknown);
    arena_free(&scratch);
}

static BoundsReport report_on(PackageRun *run, GoDecl *decl, const Decisions *decisions,
                              const PlacedCheck *check) {
    Arena *arena = run->arena;
    Excerpt cause = check->reason.cause;
    return (BoundsReport){
        .place = physical_place(decl->file, check->anchor),
        .function = batch_function_at(arena, decisions, check->anchor),
        .subject =
            words_excerpt(arena, text_slice(decl->file->text, check->span.start, check->span.end)),
        .is_slice = check->is_slice,
        .remains = check->remains,
        .is_in_loop = check->is_in_loop,
        .certainty = check->certainty,
        .outcome = check_outcome(arena, check),
        .reason = text_copy(arena, text_of(check->reason.text)),
        .cause = cause.decl
                     ? physical_place(cause.decl->file, cause.decl->span.start + cause.anchor)
                     : (FilePlace){0},
    };
}

void batch_add_bounds(PackageRun *run, GoDecl *decl) {
    Arena scratch = {0};
    BoundsChecks found = bounds_checks_of(&scratch, decl, true);
    Decisions decisions = {0};
    if (found.doubt)
        add_doubt(run, decl, found.doubt);
    if (found.checks.count)
        decisions_of(&scratch, decl, &decisions);
    for (uint32_t i = 0; i < found.checks.count; i++)
        arena_push(run->arena, &run->report.bounds,
                   report_on(run, decl, &decisions, &found.checks.items[i]));
    arena_free(&scratch);
}

static int compare_remarks(const void *left_remark, const void *right_remark) {
    const RemarkLine *left = left_remark;
    const RemarkLine *right = right_remark;
    int order = file_place_compare(left->place, right->place);
    return order ? order : strcmp(left->message, right->message);
}

static void drop_repeats(PackageRun *run, uint32_t first) {
    RemarkLine *lines = run->report.remarks.items;
    uint32_t count = run->report.remarks.count;
    if (count - first < 2)
        return;
    sort_items(lines + first, count - first, sizeof *lines, compare_remarks);
    uint32_t kept = first + 1;
    for (uint32_t i = kept; i < count; i++)
        if (compare_remarks(&lines[kept - 1], &lines[i]) != 0)
            lines[kept++] = lines[i];
    run->report.remarks.count = kept;
}

void batch_add_bounds_remarks(PackageRun *run, GoDecl *decl) {
    Arena scratch = {0};
    uint32_t first = run->report.remarks.count;
    Units units = inline_units(&scratch, decl);
    for (uint32_t i = 0; i < units.count; i++) {
        Bounds bounds = bounds_analyse(&scratch, units.items[i], false);
        if (bounds.doubt)
            add_doubt(run, decl, bounds.doubt);
        for (uint32_t j = 0; j < bounds.checks.count; j++) {
            const BoundsCheck *check = &bounds.checks.items[j];
            Excerpt place = check->place;
            RemarkLine line = {compiler_place(&run->positions, place.decl, place.anchor),
                               check_remark(check->is_slice)};
            if (check->remains)
                arena_push(run->arena, &run->report.remarks, line);
        }
    }
    drop_repeats(run, first);
    arena_free(&scratch);
}
