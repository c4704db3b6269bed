#include "cli/revision.h"

#include <string.h>

#include "base/os/path.h"
#include "base/os/process.h"
#include "cli/terminal.h"

enum {
    GIT_TIME_LIMIT = 5 * 60 * 1000
};

static const char *const relevant_endings[] = {".go",     ".s",       ".mlir",       "/go.mod",
                                               "/go.sum", "/go.work", "/modules.txt"};

typedef struct Repository {
    Arena *arena;
    Name root;
    Buffer failure; // of the last command
} Repository;

// `words` are ended by NULL. The output lives in the arena.
static bool git(Repository *repository, const char *const *words, Text input, Text *output) {
    Arena *arena = repository->arena;
    Program program = {.directory = repository->root, .input = input, .time_limit = GIT_TIME_LIMIT};
    arena_push(arena, &program.arguments, "git");
    for (; *words; words++)
        arena_push(arena, &program.arguments, *words);
    arena_push(arena, &program.environment, "GIT_OPTIONAL_LOCKS=0");
    ProcessResult result = process_run(&program);
    bool succeeded = process_succeeded(&result);
    buffer_free(&repository->failure);
    if (!succeeded)
        process_describe_failure(&program, &result, &repository->failure);
    *output = (Text){text_copy(arena, buffer_text(&result.output)), result.output.size};
    process_result_free(&result);
    return succeeded;
}

static bool is_relevant(Name path) {
    for (size_t i = 0; i < COUNT_OF(relevant_endings); i++)
        if (text_ends_with(text_of(path), relevant_endings[i]))
            return true;
    return false;
}

static Name take_path(const Repository *repository, Text *list) {
    return path_join(repository->root, name_intern(text_cut(list, '\0')));
}

static bool hide_untracked(Repository *repository, Replacements *overlay) {
    const char *const words[] = {"ls-files", "-z", "--others", "--exclude-standard", NULL};
    Text list;
    if (!git(repository, words, text_of(""), &list))
        return false;
    while (list.size) {
        Name path = take_path(repository, &list);
        if (is_relevant(path))
            arena_push(repository->arena, overlay, ((Replacement){path, text_of(""), true}));
    }
    return true;
}

// Each object comes as a line "ID blob SIZE", its bytes, and a line break.
static bool read_blobs(Repository *repository, Text ids, Strings paths, Replacements *overlay) {
    Text objects;
    if (!git(repository, (const char *const[]){"cat-file", "--batch", NULL}, ids, &objects))
        return false;
    for (uint32_t i = 0; i < paths.count; i++) {
        Text header = text_cut(&objects, '\n');
        text_cut(&header, ' ');
        size_t size = text_skip(&header, "blob ") ? strtoul(header.data, NULL, 10) : SIZE_MAX;
        if (size >= objects.size) {
            buffer_printf(&repository->failure, "git lacks the old contents of %s: fetch them",
                          paths.items[i]);
            return false;
        }
        Replacement old = {paths.items[i], text_slice(objects, 0, size), false};
        old.text.data = text_copy(repository->arena, old.text);
        arena_push(repository->arena, overlay, old);
        objects = text_slice(objects, size + 1, objects.size);
    }
    return true;
}

// Each change comes as ":OLD_MODE NEW_MODE OLD_ID NEW_ID STATUS" and a path.
static bool restore_changed(Repository *repository, const char *commit, Replacements *overlay) {
    const char *const words[] = {"diff-index", "--raw", "-z", "--no-renames", commit, "--", NULL};
    Text list;
    if (!git(repository, words, text_of(""), &list))
        return false;
    Buffer ids = {0};
    Strings paths = {0};
    while (list.size) {
        Text change = text_cut(&list, '\0');
        Name path = take_path(repository, &list);
        Text mode = text_cut(&change, ' ');
        text_cut(&change, ' ');
        Text id = text_cut(&change, ' ');
        if (is_relevant(path) && text_is(mode, ":000000")) {
            arena_push(repository->arena, overlay, ((Replacement){path, text_of(""), true}));
        } else if (is_relevant(path) && text_starts_with(mode, ":100")) {
            buffer_printf(&ids, "%.*s\n", TEXT_FORMAT(id));
            arena_push(repository->arena, &paths, path);
        }
    }
    bool is_read = read_blobs(repository, buffer_text(&ids), paths, overlay);
    buffer_free(&ids);
    return is_read;
}

static bool find_root(Repository *repository) {
    Text way;
    if (!git(repository, (const char *const[]){"rev-parse", "--show-cdup", NULL}, text_of(""),
             &way))
        return false;
    // Through a symbolic link, ".." does not lead where the spelling of the path suggests.
    Name up = name_intern(text_trim(way));
    Name spelled = path_join(repository->root, up);
    Name real = path_resolve(*up ? up : ".");
    repository->root = !real || path_resolve(spelled) == real ? spelled : real;
    return true;
}

static bool find_commit(Repository *repository, const char *revision, const char **commit) {
    const char *name = arena_printf(repository->arena, "%s^{commit}", revision);
    const char *const words[] = {"rev-parse",        "--verify", "--quiet",
                                 "--end-of-options", name,       NULL};
    Text id;
    if (git(repository, words, text_of(""), &id)) {
        *commit = text_copy(repository->arena, text_trim(id));
        return true;
    }
    buffer_free(&repository->failure);
    buffer_printf(
        &repository->failure,
        "unknown revision %s: give a branch, tag or commit; a shallow clone must fetch it "
        "first",
        revision);
    return false;
}

bool revision_overlay(Arena *arena, const char *revision, Replacements *overlay) {
    Repository repository = {.arena = arena, .root = path_current()};
    const char *commit = NULL;
    // A file that the revision has and the index lacks is in both lists. The later entry wins.
    bool is_read = find_root(&repository) && find_commit(&repository, revision, &commit) &&
                   hide_untracked(&repository, overlay) &&
                   restore_changed(&repository, commit, overlay);
    if (!is_read)
        terminal_complain("%s", buffer_text(&repository.failure).data);
    buffer_free(&repository.failure);
    return is_read;
}
