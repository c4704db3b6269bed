#include "go/refactor/rename_trial.h"

#include <string.h>

#include "base/os/path.h"
#include "go/refactor/trial.h"
#include "ide/edit.h"

typedef struct Trial {
    Request *request;
    const Renaming *renaming;
    Session *before;
    Session *after;
    const char *error; // the first new one, with its place
} Trial;

const char *location_describe(Arena *arena, Session *session, Location location) {
    GoFile *file = session_file(session, location.path);
    if (!file)
        return location.path;
    const char *within = path_within(workspace_root(file->package->workspace), location.path);
    uint32_t line = lines_position(go_file_lines(file), location.span.start, ENCODING_UTF8).line;
    return arena_printf(arena, "%s:%u", within ? within : location.path, line + 1);
}

// Where the locations are after the edits, in order.
static Locations moved(const Trial *trial, Locations locations) {
    WorkspaceEdit edit = trial->renaming->edit;
    Locations result = {0};
    for (uint32_t i = 0; i < locations.count; i++) {
        Location old = locations.items[i];
        uint32_t file = 0;
        while (edit.items[file].path != old.path)
            file++;
        TextEdits edits = edit.items[file].edits;
        uint32_t start = old.span.start;
        for (uint32_t j = 0; j < edits.count && edits.items[j].span.start < old.span.start; j++)
            start += (uint32_t)strlen(edits.items[j].text) -
                     (edits.items[j].span.end - edits.items[j].span.start);
        arena_push(trial->request->arena, &result, ((Location){old.path, {start, start}}));
    }
    return result;
}

static bool has_message(GoErrors errors, const char *message) {
    for (uint32_t i = 0; i < errors.count; i++)
        if (strcmp(errors.items[i].message, message) == 0)
            return true;
    return false;
}

static bool is_collision(const char *message) {
    return strstr(message, "redeclared") || strstr(message, "already de") ||
           strstr(message, "duplicate ") || strstr(message, "the same name") ||
           strstr(message, "no new variable");
}

static bool has_collision(GoErrors errors) {
    for (uint32_t i = 0; i < errors.count; i++)
        if (is_collision(errors.items[i].message))
            return true;
    return false;
}

// An error that was there before may now be worded with the new name, so errors are counted. But
// a collision can take the place of another error, such as that a variable is unused.
static void check_errors_of(Trial *trial, GoFile *file) {
    Arena scratch = {0};
    GoErrors after = {0};
    GoErrors before = {0};
    check_file(file, &scratch, &after);
    GoFile *original = after.count ? session_file(trial->before, file->path) : NULL;
    if (original)
        check_file(original, &scratch, &before);
    for (uint32_t i = 0; i < after.count; i++) {
        Text message = text_of(after.items[i].message);
        bool is_new = after.count > before.count
                          ? i >= before.count || !has_message(before, message.data)
                          : is_collision(message.data) && !has_collision(before);
        bool is_clearer =
            !trial->error || (is_collision(message.data) && !is_collision(trial->error));
        if (!is_clearer || !is_new)
            continue;
        Arena *arena = trial->request->arena;
        Text first_line = text_cut(&message, '\n');
        trial->error = arena_printf(
            arena, "%s: %.*s",
            location_describe(arena, trial->after, (Location){file->path, after.items[i].span}),
            TEXT_FORMAT(first_line));
    }
    arena_free(&scratch);
}

static void check_errors_in(Trial *trial, Package *package) {
    GoFiles files = {0};
    package_all_files(package, true, &files);
    for (uint32_t i = 0; i < files.count && !request_stopped(trial->request); i++)
        check_errors_of(trial, files.items[i]);
    array_free(&files);
    session_trim(trial->after);
}

static void add_once(Packages *packages, Package *package) {
    package = package_home(package);
    for (uint32_t i = 0; i < packages->count; i++)
        if (packages->items[i] == package)
            return;
    array_push(packages, package);
}

// A member's name is part of a type, and so matters to code that never spells it.
static void find_affected(const Trial *trial, Packages *packages) {
    const UseQuery *query = &trial->renaming->query;
    for (uint32_t i = 0; i < query->targets.count; i++) {
        const GoFile *file = session_file(trial->after, query->targets.items[i].path);
        if (file)
            add_once(packages, file->package);
    }
    uint32_t home_count = packages->count;
    for (uint32_t i = 0; i < home_count; i++) {
        Packages importers = {0};
        if (query->is_member)
            workspace_importers(packages->items[i], true, &importers);
        for (uint32_t j = 0; j < importers.count; j++)
            add_once(packages, importers.items[j]);
        array_free(&importers);
    }
}

static void check_errors(Trial *trial) {
    const Renaming *renaming = trial->renaming;
    Packages packages = {0};
    if (renaming->query.reach >= REACH_PACKAGE)
        find_affected(trial, &packages);
    for (uint32_t i = 0; i < packages.count && !trial->error; i++) {
        request_progress(trial->request, "Checking the rename", i, packages.count);
        check_errors_in(trial, packages.items[i]);
    }
    array_free(&packages);
    for (uint32_t i = 0; i < renaming->edit.count && !trial->error; i++) {
        GoFile *file = session_file(trial->after, renaming->edit.items[i].path);
        if (file && !request_stopped(trial->request))
            check_errors_of(trial, file);
    }
}

// The first of `these` that is not among `those`; both are in order.
static const Location *first_missing(Locations these, Locations those) {
    uint32_t j = 0;
    for (uint32_t i = 0; i < these.count; i++) {
        while (j < those.count && location_order(those.items[j], these.items[i]) < 0)
            j++;
        if (j == those.count || !location_same_start(those.items[j], these.items[i]))
            return &these.items[i];
    }
    return NULL;
}

// NULL if the use would denote nothing, which an error describes better.
static const char *describe_lost(const Trial *trial, Location use) {
    Arena *arena = trial->request->arena;
    Occurrence occurrence = {0};
    if (!occurrence_at(arena, session_file(trial->after, use.path), use.span.start, &occurrence) ||
        !occurrence.object->place.decl)
        return NULL;
    return arena_printf(arena, "the use at %s would be shadowed by the %s declared at %s",
                        location_describe(arena, trial->after, use), trial->renaming->new_name,
                        location_describe(arena, trial->after, object_location(occurrence.object)));
}

// How the meaning of a name would change, or NULL.
static const char *check_meaning(const Trial *trial) {
    Arena *arena = trial->request->arena;
    UseQuery query = trial->renaming->query;
    query.name = trial->renaming->new_name;
    query.targets = moved(trial, query.targets);
    Locations expected = moved(trial, trial->renaming->uses.all);
    Uses found = {0};
    if (!uses_find(trial->request, trial->after, &query, &found))
        return NULL;
    const Location *lost = first_missing(expected, found.all);
    const Location *gained = first_missing(found.all, expected);
    const char *problem = lost ? describe_lost(trial, *lost) : NULL;
    if (!problem && gained)
        return arena_printf(arena, "it would shadow the %s that is used at %s", query.name,
                            location_describe(arena, trial->after, *gained));
    if (!problem && lost && !trial->error)
        return arena_printf(arena, "the use at %s would no longer find it",
                            location_describe(arena, trial->after, *lost));
    return problem;
}

const char *rename_new_error(Request *request, const Renaming *renaming) {
    Trial trial = {request, renaming, go_session(request), trial_session(request, renaming->edit),
                   NULL};
    check_errors(&trial);
    return trial.error;
}

bool rename_try(Request *request, Renaming *renaming) {
    Trial trial = {request, renaming, go_session(request), trial_session(request, renaming->edit),
                   NULL};
    check_errors(&trial);
    const char *problem = trial.error && is_collision(trial.error) ? NULL : check_meaning(&trial);
    if (request_stopped(request))
        return false;
    if (problem || trial.error)
        request_fail(request, "cannot rename %s to %s: %s%s", renaming->query.name,
                     renaming->new_name, problem ? "" : "it would break ",
                     problem ? problem : trial.error);
    return !problem && !trial.error;
}
