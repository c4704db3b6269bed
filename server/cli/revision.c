#include "cli/revision.h"

#include <string.h>

#include "base/map.h"
#include "base/os/path.h"
#include "base/os/process.h"
#include "cli/repository.h"
#include "cli/terminal.h"

enum {
    GIT_TIME_LIMIT = 5 * 60 * 1000
};

static const char *const relevant_endings[] = {
    ".go", ".s", ".c", ".h", ".mlir", "/go.mod", "/go.sum", "/go.work", "/modules.txt"};

typedef struct Repository {
    Arena *arena;
    Name root; // a real path
    Strings environment;
    Buffer failure; // of the last command
} Repository;

// `words` are ended by NULL. The output lives in the arena.
static bool git(Repository *repository, const char *const *words, Text input, Text *output) {
    Arena *arena = repository->arena;
    Program program = {.directory = repository->root, .input = input, .time_limit = GIT_TIME_LIMIT};
    arena_push(arena, &program.arguments, "git");
    for (; *words; words++)
        arena_push(arena, &program.arguments, *words);
    program.environment = repository->environment;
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

// A file that the revision has and the index lacks keeps the contents that `overlay` gives it.
static bool hide_untracked(Repository *repository, Replacements *overlay) {
    const char *const words[] = {"ls-files", "-z", "--others", "--exclude-standard", NULL};
    Text list;
    if (!git(repository, words, text_of(""), &list))
        return false;
    Map restored = {.arena = repository->arena};
    for (uint32_t i = 0; i < overlay->count; i++)
        map_put(&restored, overlay->items[i].path, &restored);
    while (list.size) {
        Name path = take_path(repository, &list);
        if (is_relevant(path) && !map_get(&restored, path))
            arena_push(repository->arena, overlay, ((Replacement){path, text_of(""), true}));
    }
    return true;
}

// Each object comes as a line "ID blob SIZE", its bytes, and a line break.
static bool read_blobs(Repository *repository, Text ids, Strings paths, Replacements *overlay) {
    Text objects;
    if (!git(repository, (const char *const[]){"cat-file", "--batch", "--follow-symlinks", NULL},
             ids, &objects))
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
        } else if (is_relevant(path) && text_is(mode, ":120000")) {
            buffer_printf(&ids, "%s:%s\n", commit, path_within(repository->root, path));
            arena_push(repository->arena, &paths, path);
        }
    }
    bool is_read = read_blobs(repository, buffer_text(&ids), paths, overlay);
    buffer_free(&ids);
    return is_read;
}

// A hook is given GIT_DIR alone, which makes git take any working folder for the top of the tree.
static void choose_environment(Repository *repository) {
    static const char *const of_hooks[] = {"GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE"};
    const char *tree = getenv("GIT_WORK_TREE");
    bool finds_itself = !(tree && path_is_absolute(tree)) && repository_root();
    arena_push(repository->arena, &repository->environment, "GIT_OPTIONAL_LOCKS=0");
    for (size_t i = 0; finds_itself && i < COUNT_OF(of_hooks); i++)
        arena_push(repository->arena, &repository->environment, of_hooks[i]);
}

static bool find_root(Repository *repository) {
    const char *const words[] = {"rev-parse", "--show-toplevel", NULL};
    Text top;
    if (!git(repository, words, text_of(""), &top))
        return false;
    top.size -= text_ends_with(top, "\n");
    repository->root = path_real(name_intern(top));
    return true;
}

static bool holds_all(Repository *repository, Strings folders) {
    for (uint32_t i = 0; i < folders.count; i++) {
        if (!path_within(repository->root, path_real(folders.items[i]))) {
            buffer_printf(&repository->failure,
                          "%s is outside the repository %s: run diff where it lies",
                          folders.items[i], repository->root);
            return false;
        }
    }
    return true;
}

// Each entry of the index comes as "MODE ID STAGE", a tab and a path.
static bool find_links(Repository *repository, Strings *links) {
    Text list;
    if (!git(repository, (const char *const[]){"ls-files", "-z", "--stage", NULL}, text_of(""),
             &list))
        return false;
    while (list.size) {
        if (text_starts_with(text_cut(&list, '\t'), "120000"))
            arena_push(repository->arena, links, take_path(repository, &list));
        else
            text_cut(&list, '\0');
    }
    return true;
}

static void add_spelling(Arena *arena, Name spelling, Map *known, Replacements *overlay) {
    Name real = path_real(spelling);
    for (uint32_t i = 0, count = overlay->count; real != spelling && i < count; i++) {
        Replacement alias = overlay->items[i];
        const char *rest = path_within(real, alias.path);
        if (!rest || map_get(known, path_join(spelling, rest)))
            continue;
        alias.path = path_join(spelling, rest);
        map_put(known, alias.path, known);
        arena_push(arena, overlay, alias);
    }
}

// git gives real paths, and the analysis keeps those that the user and go.mod have written.
static bool add_spellings(Repository *repository, Strings folders, Replacements *overlay) {
    Arena *arena = repository->arena;
    Strings links = {0};
    if (!find_links(repository, &links))
        return false;
    for (uint32_t i = 0; i < folders.count; i++)
        for (Name up = folders.items[i]; up != path_directory(up); up = path_directory(up))
            arena_push(arena, &links, up);
    Map known = {.arena = arena};
    for (uint32_t i = 0; i < overlay->count; i++)
        map_put(&known, overlay->items[i].path, &known);
    for (uint32_t i = 0; i < links.count; i++)
        add_spelling(arena, links.items[i], &known, overlay);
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

bool revision_overlay(Arena *arena, const char *revision, Strings folders, Replacements *overlay) {
    Repository repository = {.arena = arena, .root = path_current()};
    choose_environment(&repository);
    const char *commit = NULL;
    bool is_read = find_root(&repository) && holds_all(&repository, folders) &&
                   find_commit(&repository, revision, &commit) &&
                   restore_changed(&repository, commit, overlay) &&
                   hide_untracked(&repository, overlay) &&
                   add_spellings(&repository, folders, overlay);
    if (!is_read)
        terminal_complain("%s", buffer_text(&repository.failure).data);
    buffer_free(&repository.failure);
    return is_read;
}
