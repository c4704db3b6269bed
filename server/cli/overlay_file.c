#include <cJSON.h>
#include <errno.h>
#include <string.h>

#include "base/os/path.h"
#include "cli/options.h"
#include "cli/terminal.h"

static bool read_whole(Arena *arena, const char *path, Text *text) {
    Buffer contents = {0};
    bool was_read = file_read(path, &contents);
    if (!was_read)
        terminal_complain("cannot read %s for --overlay: %s", path, strerror(errno));
    text->size = contents.size;
    text->data = buffer_finish(&contents, arena);
    return was_read;
}

static bool is_well_formed(const cJSON *root, const cJSON *replace) {
    if (!cJSON_IsObject(root) || (replace && !cJSON_IsObject(replace) && !cJSON_IsNull(replace)))
        return false;
    for (const cJSON *entry = replace ? replace->child : NULL; entry; entry = entry->next)
        if (!cJSON_IsString(entry))
            return false;
    return true;
}

bool overlay_file_read(Arena *arena, const char *path, Replacements *overlay) {
    Text text;
    if (!read_whole(arena, path, &text))
        return false;
    cJSON *root = cJSON_Parse(text.data);
    const cJSON *replace = cJSON_GetObjectItem(root, "Replace"); // go ignores the case too
    bool is_good = is_well_formed(root, replace);
    if (!is_good)
        terminal_complain("%s is not an overlay: {\"Replace\": {\"FILE\": \"OTHER FILE\"}}", path);
    const cJSON *entry = replace ? replace->child : NULL;
    for (; is_good && entry; entry = entry->next) {
        Replacement replacement = {path_absolute(entry->string), text_of(""), !*entry->valuestring};
        is_good = replacement.deleted || read_whole(arena, entry->valuestring, &replacement.text);
        arena_push(arena, overlay, replacement);
    }
    cJSON_Delete(root);
    return is_good;
}
