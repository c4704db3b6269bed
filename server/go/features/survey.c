#include "go/features/survey.h"

#include "base/os/clock.h"
#include "base/os/heap.h"
#include "base/os/path.h"
#include "go/load/cgo.h"
#include "go/load/inclusion.h"
#include "go/load/modules.h"
#include "go/results/errors.h"
#include "go/session/caches.h"
#include "go/session/state.h"
#include "go/types/check.h"

enum {
    SESSION_BUDGET = 12 << 20, // bytes, unless one package needs more
    SCAN_INTERVAL = 5000,      // milliseconds between looks for changes that nobody has reported
    ERROR_LIMIT = 100,         // in one file
};

typedef struct Surveyed {
    Name path;
    uint64_t stamp;   // of the file on disk; 0 while it is open
    uint64_t surface; // of all but its functions' bodies; 0 until it is read
    Inclusion build;  // that it is checked in; all NULL for the user's own
    bool is_there;
    bool is_due;           // in the user's own build, which may hand it on
    bool is_due_elsewhere; // in `build`
    bool has_errors;       // that the client was told of
} Surveyed;

typedef struct Folder {
    Name directory;
    Array(Surveyed) files;
    bool is_listed;         // among the workspace's packages
    bool is_urgent;         // what its files see has changed
    bool has_open;          // when it was last scanned
    bool has_news;          // that its importers have yet to be told of
    bool is_read_elsewhere; // a file of another build may rest on it
} Folder;

struct Survey {
    Arena arena;
    Array(Folder *) folders;
    Map by_directory;
    uint64_t build;        // a hash of the options, and of go.mod and the like
    uint64_t revision;     // of the editor's session, as of the last scan
    uint64_t disk_changes; // as of the last scan of all folders
    int64_t scan_time;     // likewise
    bool is_scanned;

    Folder *current;  // that the last step was in
    Session *session; // NULL between rounds
    Inclusion session_build;
    size_t first_size; // of the session after its first folder
};

static Survey *survey_create(void) {
    Survey *survey = memory_allocate(sizeof *survey);
    survey->by_directory.arena = &survey->arena;
    return survey;
}

static void drop_session(Survey *survey) {
    if (survey->session) {
        session_free(survey->session);
        heap_release();
    }
    survey->session = NULL;
    survey->first_size = 0;
}

void survey_free(Survey *survey) {
    if (!survey)
        return;
    drop_session(survey);
    arena_free(&survey->arena);
    free(survey);
}

static uint64_t mix(uint64_t hash, uint64_t more) {
    uint64_t both[] = {hash, more};
    return text_hash((Text){(const char *)both, sizeof both}) | 1;
}

static uint64_t stamp_of(Name path) {
    FileStatus status = file_status(path);
    return mix(mix((uint64_t)status.size, (uint64_t)status.changed), status.inode);
}

// The comments before the package clause hold its constraints.
static uint64_t surface_of(const GoFile *file) {
    uint64_t hash = text_hash(text_slice(file->text, 0, file->package_name_span.end));
    for (uint32_t i = 0; i < file->decls.count; i++) {
        const GoDecl *decl = file->decls.items[i];
        uint32_t end = decl->body_start ? decl->span.start + decl->body_start : decl->span.end;
        hash = mix(hash, text_hash(text_slice(file->text, decl->span.start, end)));
    }
    return hash | 1;
}

static uint64_t read_surface(const Overlays *overlays, Name path) {
    Buffer text = {0};
    overlays_read(overlays, path, &text);
    buffer_add(&text, "");
    GoFile *file = go_file_create(path, &text);
    uint64_t surface = surface_of(file);
    go_file_free(file);
    return surface;
}

// Scanning

static void make_due(Folder *folder) {
    for (uint32_t i = 0; i < folder->files.count; i++)
        folder->files.items[i].is_due = true;
}

void survey_renew(Survey *survey, Name path) {
    Folder *folder = survey ? map_get(&survey->by_directory, path_directory(path)) : NULL;
    for (uint32_t i = 0; folder && i < folder->files.count; i++)
        folder->files.items[i].is_due |= folder->files.items[i].path == path;
}

static void make_urgent(Folder *folder) {
    make_due(folder);
    folder->is_urgent = true;
}

static void note_new_surface(Folder *folder, const Surveyed *file) {
    make_urgent(folder);
    folder->has_news |= !text_ends_with(text_of(file->path), "_test.go");
}

// Names come in the same order each time, so the search starts where the last one ended.
static Surveyed *find_file(Survey *survey, Folder *folder, Name path, uint32_t *next) {
    for (uint32_t i = 0; i < folder->files.count; i++, ++*next)
        if (folder->files.items[*next % folder->files.count].path == path)
            return &folder->files.items[*next % folder->files.count];
    arena_push(&survey->arena, &folder->files, ((Surveyed){.path = path}));
    return &array_last(&folder->files);
}

// A folder that is met for the first time has changed nothing for others, but for unsaved edits.
static void scan_file(Folder *folder, Surveyed *file, const Overlays *overlays, bool is_new) {
    bool is_open = overlays_find(overlays, file->path);
    uint64_t stamp = is_open ? 0 : stamp_of(file->path);
    folder->has_open |= is_open;
    if (file->is_there && !is_open && stamp == file->stamp)
        return;
    uint64_t surface = is_new && !is_open ? 0 : read_surface(overlays, file->path);
    if ((!file->is_there || surface != file->surface) && (!is_new || is_open))
        note_new_surface(folder, file);
    file->is_there = true;
    file->is_due = true;
    file->stamp = stamp;
    file->surface = surface;
}

static void scan_folder(Survey *survey, Folder *folder, const Overlays *overlays, bool is_new) {
    Arena scratch = {0};
    Map present = {.arena = &scratch};
    Strings names = {0};
    overlays_list(overlays, &scratch, folder->directory, &names);
    folder->has_open = false;
    uint32_t next = 0;
    for (uint32_t i = 0; i < names.count; i++) {
        if (!text_ends_with(text_of(names.items[i]), ".go"))
            continue;
        Name path = path_join(folder->directory, names.items[i]);
        map_put(&present, path, folder);
        scan_file(folder, find_file(survey, folder, path, &next), overlays, is_new);
    }
    for (uint32_t i = 0; i < folder->files.count; i++) {
        Surveyed *file = &folder->files.items[i];
        if (file->is_there && !map_get(&present, file->path)) {
            file->is_there = false;
            note_new_surface(folder, file);
        }
    }
    arena_free(&scratch);
}

static void make_all_due(Survey *survey) {
    for (uint32_t i = 0; i < survey->folders.count; i++)
        make_due(survey->folders.items[i]);
}

// The index of importers knows only the user's own build.
static void tell_other_builds(Survey *survey) {
    for (uint32_t i = 0; i < survey->folders.count; i++) {
        Folder *folder = survey->folders.items[i];
        for (uint32_t j = 0; j < folder->files.count; j++)
            folder->files.items[j].is_due |= folder->files.items[j].build.os != NULL;
    }
}

static void tell_importers(Survey *survey, Request *request, Folder *folder, Package *package) {
    if (folder->is_read_elsewhere)
        tell_other_builds(survey);
    Packages importers = {0};
    for (int is_transitive = 0; is_transitive < 2; is_transitive++) {
        importers.count = 0;
        workspace_importers(package, is_transitive, &importers);
        for (uint32_t i = 0; i < importers.count; i++) {
            Folder *other = map_get(&survey->by_directory, importers.items[i]->directory);
            if (other)
                (is_transitive ? make_due : make_urgent)(other);
        }
    }
    folder->has_news = request_stopped(request);
    array_free(&importers);
}

static uint64_t hash_of_build(Session *session) {
    uint64_t hash = text_hash((Text){(const char *)session_options(session), sizeof(LoadOptions)});
    Workspaces workspaces = session_workspaces(session);
    for (uint32_t i = 0; i < workspaces.count; i++) {
        const Modules *modules = workspace_modules(workspaces.items[i]);
        hash = mix(hash, modules->work ? stamp_of(modules->work->path) : 0);
        hash = mix(hash, modules->vendor ? stamp_of(path_join(modules->vendor, "modules.txt")) : 0);
        for (uint32_t j = 0; j < modules->main_count; j++) {
            Name directory = modules->all.items[j]->directory;
            hash = mix(mix(hash, stamp_of(path_join(directory, "go.mod"))),
                       stamp_of(path_join(directory, "go.sum")));
        }
    }
    array_free(&workspaces);
    return hash;
}

// A file that is opened elsewhere does not bring its whole module along.
static bool is_in_project(const GoState *state, const Package *package) {
    for (uint32_t i = 0; i < state->folders.count; i++)
        if (path_within(state->folders.items[i], package->directory) ||
            path_within(workspace_root(package->workspace), state->folders.items[i]))
            return strcmp(package->path, "unsafe") != 0;
    return false;
}

static Map folders_of_documents(const GoState *state, Arena *arena) {
    Map folders = {.arena = arena};
    for (uint32_t i = 0; i < state->documents.count; i++)
        map_put(&folders, path_directory(state->documents.items[i]->document->path), arena);
    return folders;
}

static Folder *add_folder(Survey *survey, Name directory) {
    Folder *folder = arena_new(&survey->arena, Folder);
    folder->directory = directory;
    arena_push(&survey->arena, &survey->folders, folder);
    map_put(&survey->by_directory, directory, folder);
    return folder;
}

// A package that has come or gone may be one that any other asks for.
static void note_listing(Survey *survey, const Map *listed) {
    bool has_changed = false;
    for (uint32_t i = 0; i < survey->folders.count; i++) {
        Folder *folder = survey->folders.items[i];
        bool is_listed = map_get(listed, folder);
        has_changed |= is_listed != folder->is_listed;
        folder->is_listed = is_listed;
    }
    if (has_changed)
        make_all_due(survey);
}

static void scan_packages(Survey *survey, Request *request, Packages packages, bool is_whole) {
    const GoState *state = request->state;
    const Overlays *overlays = session_overlays(go_session(request));
    Map open = folders_of_documents(state, request->arena);
    Map listed = {.arena = request->arena};
    for (uint32_t i = 0; i < packages.count && !request_stopped(request); i++) {
        Name directory = packages.items[i]->directory;
        if (!is_in_project(state, packages.items[i]))
            continue;
        Folder *known = map_get(&survey->by_directory, directory);
        Folder *folder = known ? known : add_folder(survey, directory);
        map_put(&listed, folder, folder);
        if (is_whole || !known || folder->has_open || map_get(&open, directory))
            scan_folder(survey, folder, overlays, !known);
    }
    if (!request_stopped(request))
        note_listing(survey, &listed);
    for (uint32_t i = 0; i < packages.count && !request_stopped(request); i++) {
        Folder *folder = map_get(&survey->by_directory, packages.items[i]->directory);
        if (folder && folder->has_news)
            tell_importers(survey, request, folder, packages.items[i]);
    }
}

// Finds the files that are due. If it is stopped, what it has found stays found.
static void scan(Survey *survey, Request *request) {
    const GoState *state = request->state;
    Session *session = go_session(request);
    bool is_whole = survey->disk_changes != state->disk_changes ||
                    clock_milliseconds() - survey->scan_time > SCAN_INTERVAL;
    drop_session(survey);
    survey->current = NULL;
    uint64_t build = hash_of_build(session);
    if (build != survey->build)
        make_all_due(survey);
    survey->build = build;
    Packages packages = {0};
    session_packages(session, &packages);
    Workspaces workspaces = session_workspaces(session);
    for (uint32_t i = 0; i < workspaces.count; i++)
        workspace_unbuilt_folders(workspaces.items[i], &packages);
    array_free(&workspaces);
    scan_packages(survey, request, packages, is_whole);
    array_free(&packages);
    survey->is_scanned = !request_stopped(request);
    survey->revision = session_revision(session);
    if (survey->is_scanned && is_whole) {
        survey->disk_changes = state->disk_changes;
        survey->scan_time = clock_milliseconds();
    }
}

// Checking

// An open file has its own diagnostics.
static bool is_checked(const Folder *folder, const Surveyed *file) {
    return file->is_there && folder->is_listed && file->stamp != 0;
}

static Surveyed *first_due(Folder *folder) {
    for (uint32_t i = 0; i < folder->files.count; i++) {
        Surveyed *file = &folder->files.items[i];
        file->is_due &= is_checked(folder, file) || file->has_errors;
        if (file->is_due)
            return file;
    }
    folder->is_urgent = false;
    return NULL;
}

static bool is_same_build(Inclusion left, Inclusion right) {
    return left.os == right.os && left.arch == right.arch && left.tags == right.tags;
}

// One that the present session can check comes first.
static Surveyed *first_due_elsewhere(const Survey *survey, Folder **home) {
    Surveyed *found = NULL;
    for (uint32_t i = 0; i < survey->folders.count; i++) {
        Folder *folder = survey->folders.items[i];
        for (uint32_t j = 0; j < folder->files.count; j++) {
            Surveyed *file = &folder->files.items[j];
            bool fits = is_same_build(file->build, survey->session_build);
            if (!file->is_due_elsewhere || (found && !fits))
                continue;
            *home = folder;
            found = file;
            if (fits)
                return file;
        }
    }
    return found;
}

static int urgency_of(const Folder *folder) {
    return (2 * folder->is_urgent) + folder->has_open;
}

static Folder *choose_folder(const Survey *survey) {
    Folder *best = NULL;
    for (uint32_t i = 0; i < survey->folders.count; i++) {
        Folder *folder = survey->folders.items[i];
        if ((!best || urgency_of(folder) > urgency_of(best)) && first_due(folder))
            best = folder;
    }
    return best;
}

// Starting afresh reads the usual imports again, which is worth it only now and then.
static void leave_folder(Survey *survey) {
    size_t size = survey->session ? session_size(survey->session) : 0;
    if (survey->first_size == 0)
        survey->first_size = size;
    if (size > SESSION_BUDGET && size > survey->first_size + (survey->first_size / 4))
        drop_session(survey);
}

static Session *session_for(Survey *survey, Request *request, Inclusion build) {
    const GoState *state = request->state;
    if (!is_same_build(build, survey->session_build))
        drop_session(survey);
    if (!survey->session) {
        LoadOptions options = *session_options(go_session(request));
        options.os = build.os ? build.os : options.os;
        options.arch = build.arch ? build.arch : options.arch;
        options.tags = build.tags ? build.tags : options.tags;
        survey->session = session_create(&options);
        survey->session_build = build;
        for (uint32_t i = 0; i < state->folders.count; i++)
            session_add_folder(survey->session, state->folders.items[i]);
        session_copy_buffers(survey->session, go_session(request));
    }
    return survey->session;
}

// What is not known to be an error can wait until the file is opened.
static void keep_errors(Diagnostics *diagnostics) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < diagnostics->count && kept < ERROR_LIMIT; i++)
        if (diagnostics->items[i].severity == SEVERITY_ERROR)
            diagnostics->items[kept++] = diagnostics->items[i];
    diagnostics->count = kept;
}

static void find_errors(Request *request, GoFile *file, Diagnostics *errors) {
    errors_of_syntax(request->arena, file, errors);
    errors_of_types(request->arena, file, errors);
    keep_errors(errors);
}

static void check_in_own_build(Request *request, Surveyed *surveyed, GoFile *file,
                               Diagnostics *errors) {
    if (surveyed->surface == 0)
        surveyed->surface = surface_of(file);
    Inclusion other;
    if (!workspace_exclusion(file))
        find_errors(request, file, errors);
    else if (inclusion_find(file, &other) && inclusion_is_common(other, file->package->target))
        surveyed->build = other;
}

// Errors would only say that the build needs what is not here, such as cgo or another module.
static bool can_be_built(Arena *arena, GoFile *file) {
    if (workspace_exclusion(file) || file->package->error || package_lacks_cgo_files(file->package))
        return false;
    Objects imports = file_import_objects(arena, file);
    for (uint32_t i = 0; i < imports.count; i++)
        if (imports.items[i]->imported->error)
            return false;
    return true;
}

static void note_reads(Survey *survey, const Workspace *workspace) {
    Packages packages = {0};
    workspace_read_packages(workspace, &packages);
    for (uint32_t i = 0; i < packages.count; i++) {
        Folder *folder = map_get(&survey->by_directory, packages.items[i]->directory);
        if (folder)
            folder->is_read_elsewhere = true;
    }
    array_free(&packages);
}

static void check_elsewhere(Survey *survey, Request *request, GoFile *file, Diagnostics *errors) {
    if (can_be_built(request->arena, file))
        find_errors(request, file, errors);
    const char *build = workspace_describe_build(request->arena, file->package->workspace);
    for (uint32_t i = 0; i < errors->count; i++)
        errors->items[i].message =
            arena_printf(request->arena, "for %s: %s", build, errors->items[i].message);
    note_reads(survey, file->package->workspace);
}

static Diagnostics check(Survey *survey, Request *request, Surveyed *surveyed) {
    Diagnostics errors = {0};
    Session *session = session_for(survey, request, surveyed->build);
    session_attend(session, request);
    GoFile *file =
        workspace_file(session_workspace(session, survey->current->directory), surveyed->path);
    if (file && surveyed->build.os)
        check_elsewhere(survey, request, file, &errors);
    else if (file)
        check_in_own_build(request, surveyed, file, &errors);
    session_attend(session, NULL);
    if (file && !request_stopped(request))
        caches_release_bodies(file);
    return errors;
}

// Other builds come last. NULL at the end of the round.
static Surveyed *choose_file(Survey *survey) {
    Folder *last = survey->current;
    if (!last || !first_due(last))
        survey->current = choose_folder(survey);
    Surveyed *file = survey->current ? first_due(survey->current)
                                     : first_due_elsewhere(survey, &survey->current);
    if (survey->current != last)
        leave_folder(survey);
    return file;
}

// A file that is handed on to another build keeps its errors until that has been asked.
static void visit(Survey *survey, Request *request, Surveyed *file, FileDiagnostics *result) {
    bool is_own_turn = file->is_due;
    if (is_own_turn)
        file->build = (Inclusion){0};
    Diagnostics errors =
        is_checked(survey->current, file) ? check(survey, request, file) : (Diagnostics){0};
    if (request_stopped(request))
        return;
    file->is_due = false;
    file->is_due_elsewhere = is_own_turn && file->build.os;
    if (!file->is_due_elsewhere && (errors.count > 0 || file->has_errors)) {
        *result = (FileDiagnostics){file->path, errors};
        file->has_errors = errors.count > 0;
    }
}

static bool is_behind(const Survey *survey, Request *request) {
    const GoState *state = request->state;
    return !survey->is_scanned || survey->revision != session_revision(go_session(request)) ||
           survey->disk_changes != state->disk_changes;
}

static bool step(Survey *survey, Request *request, FileDiagnostics *result) {
    if (is_behind(survey, request)) {
        scan(survey, request);
        return true;
    }
    Surveyed *file = choose_file(survey);
    if (file) {
        visit(survey, request, file, result);
        return true;
    }
    drop_session(survey);
    survey->is_scanned = false;
    return false;
}

bool survey_step(Request *request, bool is_wanted, FileDiagnostics *result) {
    GoState *state = request->state;
    if (!is_wanted) {
        survey_free(state->survey);
        state->survey = NULL;
    } else if (!state->survey) {
        state->survey = survey_create();
    }
    return is_wanted && step(state->survey, request, result);
}
