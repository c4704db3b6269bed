#include "mlir/tablegen/sources.h"

#include "base/os/directory.h"
#include "base/os/path.h"
#include "base/os/process.h"

static bool holds_mlir(Name folder) {
    return file_status(path_join(folder, "mlir/IR/OpBase.td")).kind == FILE_REGULAR;
}

// Debian keeps each version in a folder of its own.
static Name newest_of_debian(void) {
    Arena arena = {0};
    Strings names = {0};
    directory_list_folders(&arena, "/usr/lib", &names);
    Name newest = NULL;
    for (uint32_t i = 0; i < names.count; i++) {
        if (!text_starts_with(text_of(names.items[i]), "llvm-"))
            continue;
        Name folder = name_of(arena_printf(&arena, "/usr/lib/%s/include", names.items[i]));
        newest = holds_mlir(folder) ? folder : newest;
    }
    arena_free(&arena);
    return newest;
}

static Name installed_folder(void) {
    Name tool = process_find("mlir-opt");
    Name real = tool ? path_resolve(tool) : NULL;
    Name folders[] = {real ? path_join(path_directory(real), "../include") : NULL,
                      name_of("/usr/local/include"), name_of("/usr/include"),
                      name_of("/opt/homebrew/opt/llvm/include")};
    for (size_t i = 0; i < COUNT_OF(folders); i++)
        if (folders[i] && holds_mlir(folders[i]))
            return folders[i];
    return newest_of_debian();
}

static void list_folder(Arena *arena, const char *folder, Strings *paths, Strings *folders) {
    Arena scratch = {0};
    Strings names = {0};
    file_list(&scratch, folder, &names);
    for (uint32_t i = 0; i < names.count; i++)
        if (text_ends_with(text_of(names.items[i]), ".td"))
            arena_push(arena, paths, path_join(folder, names.items[i]));
    names.count = 0;
    directory_list_folders(&scratch, folder, &names);
    for (uint32_t i = 0; i < names.count && folders->count < TD_FOLDER_LIMIT; i++)
        if (names.items[i][0] != '.' && strcmp(names.items[i], "node_modules") != 0)
            arena_push(arena, folders, arena_printf(arena, "%s/%s", folder, names.items[i]));
    arena_free(&scratch);
}

void td_list_files(Arena *arena, Name folder, const atomic_bool *cancelled, Strings *paths) {
    Strings folders = {0};
    arena_push(arena, &folders, folder);
    for (uint32_t i = 0; i < folders.count && !(cancelled && *cancelled); i++)
        list_folder(arena, folders.items[i], paths, &folders);
}

TdFile *td_read_file(Arena *arena, Name path) {
    Buffer contents = {0};
    TdFile *file = file_read(path, &contents) ? arena_new(arena, TdFile) : NULL;
    if (file)
        *file = (TdFile){path, .text = {text_copy(arena, buffer_text(&contents)), contents.size}};
    buffer_free(&contents);
    return file;
}

// From each file's last name to the TdFiles that have it.
static Map index_by_name(Arena *arena, TdFiles files) {
    Map index = {.arena = arena};
    for (uint32_t i = 0; i < files.count; i++) {
        Name name = name_of(path_base(files.items[i]->path));
        if (!map_get(&index, name))
            map_put(&index, name, arena_new(arena, TdFiles));
        TdFiles *namesakes = map_get(&index, name);
        arena_push(arena, namesakes, files.items[i]);
    }
    return index;
}

static TdFile *find_included(const Map *index, const TdFile *user, Name written) {
    const TdFiles *namesakes = map_get(index, name_of(path_base(written)));
    Name beside = path_join(path_directory(user->path), written);
    Name ending = path_join("/", written);
    TdFile *best = NULL;
    for (uint32_t i = 0; namesakes && i < namesakes->count; i++) {
        TdFile *file = namesakes->items[i];
        if (file->path == beside)
            return file;
        if (text_ends_with(text_of(file->path), ending) &&
            (!best || td_kinship(file->path, user->path) > td_kinship(best->path, user->path)))
            best = file;
    }
    return best;
}

// Returns whether one of the includes is MLIR's.
static bool link_file(Arena *arena, const Map *index, TdFile *file) {
    bool uses_mlir = false;
    Text rest = file->text;
    for (text_skip(&rest, "\xEF\xBB\xBF"); rest.size > 0;) {
        Text line = text_cut(&rest, '\n');
        Text before = text_trim(text_cut(&line, '"'));
        if (!text_is(before, "include"))
            continue;
        Text written = text_cut(&line, '"');
        uses_mlir |= text_starts_with(written, "mlir/");
        TdFile *included = find_included(index, file, name_intern(written));
        if (included)
            arena_push(arena, &file->includes, included);
    }
    return uses_mlir;
}

static bool includes_one_of(const TdFile *file, const Map *files) {
    for (uint32_t i = 0; i < file->includes.count; i++)
        if (map_get(files, file->includes.items[i]))
            return true;
    return false;
}

TdFiles td_link_files(Arena *arena, TdFiles files) {
    Map index = index_by_name(arena, files);
    Map wanted = {.arena = arena};
    for (uint32_t i = 0; i < files.count; i++)
        if (link_file(arena, &index, files.items[i]))
            map_put(&wanted, files.items[i], files.items[i]);
    for (uint32_t known = 0; known < wanted.count;) {
        known = wanted.count;
        for (uint32_t i = 0; i < files.count; i++)
            if (!map_get(&wanted, files.items[i]) && includes_one_of(files.items[i], &wanted))
                map_put(&wanted, files.items[i], files.items[i]);
    }
    TdFiles chosen = {0};
    for (uint32_t i = 0; i < files.count; i++)
        if (map_get(&wanted, files.items[i]))
            arena_push(arena, &chosen, files.items[i]);
    return chosen;
}

Strings td_list_installed(Arena *arena, Name paths, Name base, const atomic_bool *cancelled) {
    Strings files = {0};
    Name found = paths ? NULL : installed_folder();
    if (found)
        td_list_files(arena, found, cancelled, &files);
    for (Text rest = text_of(paths ? paths : ""); rest.size > 0;) {
        Name path = name_intern(text_trim(text_cut(&rest, ',')));
        if (*path)
            td_list_files(arena, path_join(base, path), cancelled, &files);
    }
    return files;
}
