#include "go/refactor/left_out.h"

#include "base/os/path.h"
#include "go/search/uses.h"
#include "ide/words.h"

static bool is_among(GoFiles files, Name path) {
    for (uint32_t i = 0; i < files.count; i++)
        if (files.items[i]->path == path)
            return true;
    return false;
}

bool left_out_files_mention(Package *package, const char *word) {
    Arena arena = {0};
    Strings names = {0};
    GoFiles built = {0};
    package_all_files(package, true, &built);
    file_list(&arena, package->directory, &names);
    bool is_mentioned = false;
    for (uint32_t i = 0; i < names.count && !is_mentioned; i++) {
        Name path = path_join(package->directory, names.items[i]);
        Buffer text = {0};
        is_mentioned = text_ends_with(text_of(path), ".go") && !is_among(built, path) &&
                       file_read(path, &text) && words_mention(buffer_text(&text), word);
        buffer_free(&text);
    }
    array_free(&built);
    arena_free(&arena);
    return is_mentioned;
}
