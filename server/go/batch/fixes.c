#include "go/batch/fixes.h"

#include "base/os/heap.h"
#include "go/hot/rewrite_heat.h"
#include "go/refactor/rewrites.h"
#include "go/search/uses.h"
#include "go/syntax/positions.h"
#include "ide/function_name.h"

typedef struct Searcher {
    FixSearch *search;
    GoState state; // it holds the trial session
    Map texts;     // the copy of each file that has a fix, by path
    Map types;     // the paths and offsets of the types that were tried, as Names
    uint32_t match_count;
    uint32_t matches_done;
} Searcher;

static bool is_narrow(const FixSearch *search) {
    return search->name || search->line > 0;
}

// The part of the declaration that is asked for, in its file; empty if there is none.
static Span sought_in(const FixSearch *search, GoDecl *decl) {
    if (search->line > 0) {
        const Lines *lines = go_file_lines(decl->file);
        uint32_t start = lines_offset(lines, (Position){search->line - 1, 0}, ENCODING_UTF8);
        Span line = {start, start + (uint32_t)lines_text(lines, search->line - 1).size + 1};
        return start < decl->span.end && decl->span.start < line.end ? line : (Span){0};
    }
    if (!search->name ||
        (decl->kind == DECL_FUNC && function_names_equal(function_key(decl), search->name)))
        return decl->span;
    for (uint32_t i = 0; decl->kind == DECL_TYPE && i < decl->names.count; i++) {
        DeclaredName name = decl->names.items[i];
        if (name.name == name_of(search->name))
            return go_file_span(decl, (Span){name.offset, name.offset + 1});
    }
    return (Span){0};
}

static Text text_before(Searcher *searcher, const GoFile *file) {
    if (!map_get(&searcher->texts, file->path))
        map_put(&searcher->texts, file->path, text_copy(searcher->search->arena, file->text));
    return (Text){map_get(&searcher->texts, file->path), file->text.size};
}

// Each function that allocates a type leads to the same fix.
static bool is_repeat(Searcher *searcher, const Rewrite *rewrite) {
    if (rewrite->goal != GOAL_FIELD_ORDER)
        return false;
    Name key = name_of(
        arena_printf(searcher->search->arena, "%s:%u", rewrite->decl->file->path, rewrite->offset));
    bool is_known = map_get(&searcher->types, key);
    map_put(&searcher->types, key, searcher);
    return is_known;
}

// Outside a profile of time, inlining is worth only the allocations that it saves.
static bool is_worth_listing(const FixSearch *search, const Fix *fix) {
    if (search->profile && !hot_is_of_time(search->profile) && fix->goal == GOAL_INLINING)
        return fix->effect.allocations_saved > 0;
    return is_narrow(search) || !fix->gains_nothing;
}

// Who asks about a line means what is on it, and not the inlining of its whole function.
static bool comes_before(const FixSearch *search, const FixReport *left, const FixReport *right) {
    if (left->weight != right->weight)
        return left->weight > right->weight;
    if (left->fix.gains_nothing != right->fix.gains_nothing)
        return right->fix.gains_nothing;
    return search->line > 0 && left->fix.goal != GOAL_INLINING && right->fix.goal == GOAL_INLINING;
}

static void add_report(FixSearch *search, FixReport report) {
    arena_push(search->arena, &search->reports, report);
    FixReport *place = &array_last(&search->reports);
    for (; place > search->reports.items && comes_before(search, &report, place - 1); place--)
        *place = place[-1];
    *place = report;
}

static void try_rewrite(Searcher *searcher, const Rewrite *rewrite, int64_t weight) {
    FixSearch *search = searcher->search;
    Request request = {search->arena, &searcher->state, .settings = &searcher->state.settings};
    GoFile *file = rewrite->decl->file;
    FixReport report = {
        .place = physical_place(file, rewrite->offset),
        .subject = rewrite->type ? rewrite->type->name : function_key(rewrite->decl),
        .weight = weight,
    };
    // The fixes of one large package can take a minute.
    search->progress(arena_printf(search->arena, "%s.%s", file->package->name, report.subject),
                     searcher->matches_done, searcher->match_count);
    if (fix_try(&request, rewrite, &report.fix) && is_worth_listing(search, &report.fix)) {
        report.before = text_before(searcher, session_file(search->session, report.fix.path));
        add_report(search, report);
    }
}

static void search_declaration(Searcher *searcher, GoDecl *decl, Span span) {
    FixSearch *search = searcher->search;
    const HotReport *profile = search->profile;
    search->searched++;
    int64_t weight = profile ? decl_charge(profile, decl) : 0;
    if (profile && !is_narrow(search) && hot_level(profile, weight) == 0)
        return;
    const CheckedDecl *checked = check_decl(decl);
    const char *fault =
        checked->errors.count > 0 ? checked->errors.items[0].message : checked->doubt;
    if (fault) {
        arena_push(search->arena, &search->skipped,
                   arena_printf(search->arena, "%s: %s", function_key(decl), fault));
        return;
    }
    Arena scratch = {0};
    Rewrites rewrites = rewrites_at(&scratch, decl, span);
    for (uint32_t i = 0; i < rewrites.count; i++) {
        const Rewrite *rewrite = &rewrites.items[i];
        bool is_wanted = profile ? rewrite_suits_profile(profile, rewrite)
                                 : is_narrow(search) || rewrite->decl == decl;
        if (is_wanted && !is_repeat(searcher, rewrite))
            try_rewrite(searcher, rewrite, weight);
    }
    arena_free(&scratch);
}

static void search_file(Searcher *searcher, const GoFile *file) {
    for (uint32_t i = 0; i < file->decls.count; i++) {
        GoDecl *decl = file->decls.items[i];
        bool may_have_fixes = decl->kind == DECL_FUNC || decl->kind == DECL_TYPE;
        Span span = may_have_fixes ? sought_in(searcher->search, decl) : (Span){0};
        if (span.start < span.end)
            search_declaration(searcher, decl, span);
    }
}

static void search_match(Searcher *searcher, Match match) {
    FixSearch *search = searcher->search;
    if (match.is_test_of_match && search->tests)
        return;
    const char *fault = workspace_error(match.package->workspace);
    fault = fault ? fault : package_read(match.package)->error;
    if (fault) {
        search->failure = text_copy(search->arena, text_of(fault));
        return;
    }
    GoFiles files = {0};
    if (match.file)
        array_push(&files, match.file);
    else
        package_all_files(match.package, search->tests, &files);
    for (uint32_t i = 0; i < files.count; i++)
        search_file(searcher, files.items[i]);
    array_free(&files);
}

void fixes_search(FixSearch *search) {
    Searcher searcher = {search, .state.session = search->session};
    searcher.texts.arena = searcher.types.arena = search->arena;
    Matches matches = {0};
    Buffer error = {0};
    heap_prefer_speed();
    if (!session_match(search->session, search->targets, &matches, &error))
        search->failure = buffer_finish(&error, search->arena);
    searcher.match_count = matches.count;
    for (uint32_t i = 0; i < matches.count && !search->failure; i++) {
        searcher.matches_done = i;
        search->progress(matches.items[i].package->path, i, matches.count);
        search_match(&searcher, matches.items[i]);
        session_trim(search->session);
        if (searcher.state.trial)
            session_trim(searcher.state.trial);
    }
    go_state_drop_copies(&searcher.state);
    buffer_free(&error);
    array_free(&matches);
}
