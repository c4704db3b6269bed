#include "go/session/session.h"

#include <inttypes.h>
#include <string.h>

#include "base/map.h"
#include "base/os/path.h"
#include "go/inline/size.h"
#include "go/load/inclusion.h"
#include "go/load/platform.h"
#include "go/session/caches.h"
#include "go/types/check.h"

enum {
    MEMORY_SLACK = 96 << 20, // what may be held beyond what was needed at the last trim
    BODY_SLACK = 4 << 20,    // likewise, of the bodies of functions
    IDLE_REVISIONS = 8,      // after which a build for other files is freed
};

// A workspace, and the target that was asked of it; NULL for the session's own.
typedef struct Build {
    Workspace *workspace;
    Name os;
    Name arch;
    Name tags;
    bool is_foreign;  // for files that the session's own build leaves out
    uint64_t used_at; // the revision in which it last gave a file
} Build;

struct Session {
    LoadOptions options;
    Overlays overlays;
    Strings folders;
    Array(Build) builds;
    uint64_t revision;
    uint64_t disk_revision; // counts all changes but those of buffers
    uint64_t fingerprint;   // 0 until it is asked for
    Packages answered;
    size_t needed_memory;
    size_t needed_bodies;
    Request *request; // the one being worked on, or NULL
    Map abandoned;    // a set of GoDecls
};

static bool interrupts(void *context, GoDecl *abandoned) {
    Session *session = context;
    if (!session->request || !request_stopped(session->request))
        return false;
    if (abandoned)
        map_put(&session->abandoned, abandoned, abandoned);
    return true;
}

// This comes before every change too, as that may free the declarations.
static void drop_abandoned(Session *session) {
    const Map *abandoned = &session->abandoned;
    for (const MapEntry *entry = NULL; (entry = map_next(abandoned, entry));)
        caches_drop_body(entry->value);
    map_free(&session->abandoned);
}

void session_attend(Session *session, Request *request) {
    drop_abandoned(session);
    session->request = request;
}

void session_set_answer(Session *session, Package *package, struct Answer *answer) {
    if (!package->answer)
        array_push(&session->answered, package);
    package->answer = answer;
}

void session_clear_answers(Session *session) {
    while (session->answered.count)
        array_pop(&session->answered)->answer = NULL;
}

static void note_change(Session *session) {
    session_clear_answers(session);
    session->revision++;
    session->fingerprint = 0;
}

static bool body_changes(void *context, GoDecl *decl) {
    (void)context;
    caches_drop_body(decl);
    return !inline_is_cluttered(decl->file->package);
}

static void packages_change(void *context, Packages packages) {
    (void)context;
    caches_drop_packages(packages);
}

static bool fields_changed(void *context, GoDecl *decl) {
    (void)context;
    return caches_renew_struct(decl);
}

static Name intern_option(const char *value) {
    return value && *value ? name_of(value) : NULL;
}

static void free_builds(Session *session) {
    drop_abandoned(session);
    session_clear_answers(session);
    session->disk_revision++;
    while (session->builds.count)
        workspace_free(array_pop(&session->builds).workspace);
}

static bool options_equal(const LoadOptions *left, const LoadOptions *right) {
    return left->goroot == right->goroot && left->os == right->os && left->arch == right->arch &&
           left->tags == right->tags && left->pgo == right->pgo &&
           left->is_untrusted == right->is_untrusted;
}

void session_configure(Session *session, const LoadOptions *options) {
    LoadOptions copy = {0};
    if (options)
        copy = (LoadOptions){intern_option(options->goroot), intern_option(options->os),
                             intern_option(options->arch),   intern_option(options->tags),
                             intern_option(options->pgo),    options->is_untrusted};
    if (options_equal(&copy, &session->options))
        return;
    free_builds(session);
    session->options = copy;
    note_change(session);
}

Session *session_create(const LoadOptions *options) {
    Session *session = memory_allocate(sizeof *session);
    session_configure(session, options);
    return session;
}

void session_free(Session *session) {
    free_builds(session);
    array_free(&session->builds);
    array_free(&session->answered);
    array_free(&session->folders);
    overlays_free(&session->overlays);
    free(session);
}

static Workspace *find_related(const Session *session, Name directory, Build wanted,
                               Relation relation) {
    for (uint32_t i = 0; i < session->builds.count; i++) {
        Build build = session->builds.items[i];
        if (build.os == wanted.os && build.arch == wanted.arch && build.tags == wanted.tags &&
            build.is_foreign == wanted.is_foreign &&
            workspace_relation(build.workspace, directory) == relation)
            return build.workspace;
    }
    return NULL;
}

static Workspace *own_workspace(Session *session, Name directory, Build build) {
    build.workspace = find_related(session, directory, build, RELATION_OWN);
    if (build.workspace)
        return build.workspace;
    LoadOptions options = session->options;
    if (build.os || build.arch) {
        options.os = build.os;
        options.arch = build.arch ? build.arch : options.arch;
    }
    options.tags = build.tags ? build.tags : options.tags;
    WorkspaceObserver observer = {session, body_changes, packages_change, fields_changed,
                                  interrupts};
    build.workspace = workspace_create(directory, &options, &session->overlays, &observer);
    if (build.is_foreign)
        inclusion_mark_foreign(build.workspace);
    array_push(&session->builds, build);
    return build.workspace;
}

Workspace *session_workspace(Session *session, Name directory) {
    return own_workspace(session, directory, (Build){0});
}

// A file of the Go root or of a required module is seen as the user's own code sees it.
static Workspace *workspace_of_file(Session *session, Name path, Build wanted) {
    if (!path_is_absolute(path))
        return own_workspace(
            session, session->folders.count ? session->folders.items[0] : path_current(), wanted);
    Name directory = path_directory(path);
    Workspace *workspace = find_related(session, directory, wanted, RELATION_OWN);
    if (workspace)
        return workspace;
    for (uint32_t i = 0; i < session->folders.count; i++)
        own_workspace(session, session->folders.items[i], wanted);
    workspace = find_related(session, directory, wanted, RELATION_OWN);
    if (!workspace)
        workspace = find_related(session, directory, wanted, RELATION_DEPENDENCY);
    return workspace ? workspace : own_workspace(session, directory, wanted);
}

static GoFile *file_in(Session *session, Name path, Build build) {
    Workspace *workspace = workspace_of_file(session, path, build);
    for (uint32_t i = 0; i < session->builds.count; i++)
        if (session->builds.items[i].workspace == workspace)
            session->builds.items[i].used_at = session->revision;
    return workspace_file(workspace, path);
}

// A tag may also mark a program that merely lies in a library's folder.
GoFile *session_file(Session *session, Name path) {
    GoFile *file = file_in(session, path, (Build){0});
    Inclusion other;
    if (!file || !workspace_exclusion(file) || !inclusion_find(file, &other))
        return file;
    GoFile *included =
        file_in(session, path, (Build){NULL, other.os, other.arch, other.tags, .is_foreign = true});
    bool is_sound = included && !workspace_exclusion(included) && !included->package->error &&
                    !workspace_error(included->package->workspace);
    return is_sound ? included : file;
}

GoFile *session_file_for_target(Session *session, Name path, const char *os, const char *arch) {
    const Target *present = workspace_target(workspace_of_file(session, path, (Build){0}));
    Build wanted = {.os = intern_option(os), .arch = intern_option(arch)};
    if ((!wanted.os || wanted.os == present->os) && (!wanted.arch || wanted.arch == present->arch))
        return file_in(session, path, (Build){0});
    if (!wanted.os && platform_exists(present->os, wanted.arch))
        wanted.os = present->os;
    return file_in(session, path, wanted);
}

static Workspace *workspace_of_target(Session *session, Name current, const char *target) {
    Name directory = workspace_target_directory(&session->overlays, current, target);
    Workspace *here = session_workspace(session, current);
    return workspace_relation(here, directory) ? here : session_workspace(session, directory);
}

bool session_match(Session *session, Strings targets, Matches *matches, Buffer *error) {
    Name current = path_current();
    for (uint32_t first = 0, end = 0; first < targets.count; first = end) {
        Workspace *workspace = workspace_of_target(session, current, targets.items[first]);
        for (end = first + 1; end < targets.count; end++)
            if (workspace_of_target(session, current, targets.items[end]) != workspace)
                break;
        Strings some = {targets.items + first, end - first, end - first};
        if (!workspace_match(workspace, current, some, matches, error))
            return false;
    }
    return true;
}

static void add_workspace(Workspaces *workspaces, Workspace *workspace) {
    for (uint32_t i = 0; i < workspaces->count; i++)
        if (workspaces->items[i] == workspace)
            return;
    array_push(workspaces, workspace);
}

Workspaces session_workspaces(Session *session) {
    Workspaces workspaces = {0};
    for (uint32_t i = 0; i < session->folders.count; i++)
        add_workspace(&workspaces, session_workspace(session, session->folders.items[i]));
    for (uint32_t i = 0; i < session->overlays.files.count; i++) {
        Name path = session->overlays.files.items[i].path;
        add_workspace(&workspaces, workspace_of_file(session, path, (Build){0}));
    }
    return workspaces;
}

void session_packages(Session *session, Packages *packages) {
    Workspaces workspaces = session_workspaces(session);
    for (uint32_t i = 0; i < workspaces.count; i++)
        workspace_packages(workspaces.items[i], packages);
    array_free(&workspaces);
}

const Overlays *session_overlays(const Session *session) {
    return &session->overlays;
}

const LoadOptions *session_options(const Session *session) {
    return &session->options;
}

uint64_t session_revision(const Session *session) {
    return session->revision;
}

uint64_t session_fingerprint(Session *session) {
    if (session->fingerprint)
        return session->fingerprint;
    Buffer summary = {0};
    buffer_printf(&summary, "%" PRIu64, session->disk_revision);
    for (uint32_t i = 0; i < session->overlays.files.count; i++) {
        const Overlay *overlay = &session->overlays.files.items[i];
        buffer_printf(&summary, " %s %d %" PRIx64, overlay->path, overlay->is_deleted,
                      text_hash(buffer_text(&overlay->text)));
    }
    session->fingerprint = text_hash(buffer_text(&summary));
    buffer_free(&summary);
    return session->fingerprint;
}

// Each letter that is typed into a build constraint asks for another build.
static bool is_idle(const Session *session, Build build) {
    return build.is_foreign && session->revision - build.used_at > IDLE_REVISIONS;
}

// With NULL for `path`, looks at the disk. Returns whether anything has changed.
static bool update_builds(Session *session, Name path) {
    drop_abandoned(session);
    bool has_changed = false;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < session->builds.count; i++) {
        Build build = session->builds.items[i];
        has_changed |= path ? workspace_path_changed(build.workspace, path)
                            : workspace_refresh(build.workspace);
        if (has_changed)
            session_clear_answers(session);
        if (workspace_is_outdated(build.workspace) || (has_changed && is_idle(session, build)))
            workspace_free(build.workspace);
        else
            session->builds.items[kept++] = build;
    }
    session->builds.count = kept;
    if (has_changed)
        note_change(session);
    return has_changed;
}

void session_path_changed(Session *session, Name path) {
    session->disk_revision += update_builds(session, path);
}

bool session_refresh(Session *session) {
    bool has_changed = update_builds(session, NULL);
    session->disk_revision += has_changed;
    return has_changed;
}

void session_expire_refresh(Session *session) {
    for (uint32_t i = 0; i < session->builds.count; i++)
        workspace_expire_refresh(session->builds.items[i].workspace);
}

static void overlay_changed(Session *session, Name path) {
    if (!update_builds(session, path))
        note_change(session); // a file that nothing has read yet still shows in searches
}

void session_set_text(Session *session, Name path, Text text) {
    const Overlay *old = overlays_find(&session->overlays, path);
    if (old && !old->is_deleted && text_equal(buffer_text(&old->text), text))
        return;
    overlays_set(&session->overlays, path, text);
    overlay_changed(session, path);
}

void session_clear_text(Session *session, Name path) {
    overlays_clear(&session->overlays, path);
    session->disk_revision++; // the file may have been saved meanwhile
    overlay_changed(session, path);
}

void session_delete_file(Session *session, Name path) {
    overlays_delete(&session->overlays, path);
    overlay_changed(session, path);
}

void session_copy_buffers(Session *session, const Session *model) {
    for (uint32_t i = session->overlays.files.count; i-- > 0;)
        if (!overlays_find(&model->overlays, session->overlays.files.items[i].path))
            session_clear_text(session, session->overlays.files.items[i].path);
    for (uint32_t i = 0; i < model->overlays.files.count; i++) {
        const Overlay *overlay = &model->overlays.files.items[i];
        if (overlay->is_deleted)
            session_delete_file(session, overlay->path);
        else
            session_set_text(session, overlay->path, buffer_text(&overlay->text));
    }
}

void session_remove_folder(Session *session, Name directory) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < session->folders.count; i++)
        if (session->folders.items[i] != directory)
            session->folders.items[kept++] = session->folders.items[i];
    if (kept < session->folders.count)
        free_builds(session);
    session->folders.count = kept;
    note_change(session);
}

void session_add_folder(Session *session, Name directory) {
    for (uint32_t i = 0; i < session->folders.count; i++)
        if (session->folders.items[i] == directory)
            return;
    array_push(&session->folders, directory);
    note_change(session);
}

size_t session_text_size(const Session *session) {
    size_t size = 0;
    for (uint32_t i = 0; i < session->builds.count; i++)
        size += workspace_text_size(session->builds.items[i].workspace);
    return size;
}

static Packages read_packages(const Session *session) {
    Packages packages = {0};
    for (uint32_t i = 0; i < session->builds.count; i++)
        workspace_read_packages(session->builds.items[i].workspace, &packages);
    return packages;
}

static size_t total_size(const Session *session, size_t (*size_of)(const Package *package)) {
    Packages packages = read_packages(session);
    size_t size = 0;
    for (uint32_t i = 0; i < packages.count; i++)
        size += size_of(packages.items[i]);
    array_free(&packages);
    return size;
}

size_t session_size(const Session *session) {
    return total_size(session, caches_size) + session_text_size(session);
}

// What is near an open document stays, since an edit of a declaration checks it all again.
static void release_bodies(Session *session) {
    Map near = {0};
    for (uint32_t i = 0; i < session->overlays.files.count; i++)
        map_put(&near, path_directory(session->overlays.files.items[i].path), session);
    Packages packages = read_packages(session);
    for (uint32_t i = 0; i < packages.count; i++) {
        const Package *package = packages.items[i];
        if (!package->types || map_get(&near, package->directory))
            continue;
        for (uint32_t j = 0; j < package->files.count; j++)
            caches_release_bodies(package->files.items[j]);
        for (uint32_t j = 0; j < package->test_files.count; j++)
            caches_release_bodies(package->test_files.items[j]);
    }
    array_free(&packages);
    map_free(&near);
    session->needed_bodies = total_size(session, check_bodies_size);
}

void session_trim_now(Session *session) {
    drop_abandoned(session);
    for (uint32_t i = 0; i < session->builds.count; i++)
        workspace_trim(session->builds.items[i].workspace);
    session->needed_memory = session_size(session);
}

void session_trim_bodies(Session *session) {
    if (total_size(session, check_bodies_size) > session->needed_bodies + BODY_SLACK)
        release_bodies(session);
}

// Bodies go first: they are most of the memory, and what was worked out from them stays.
void session_trim(Session *session) {
    session_trim_bodies(session);
    if (session_size(session) > session->needed_memory + MEMORY_SLACK)
        session_trim_now(session);
}
