#include "go/load/overlay_file.h"

#include <cJSON.h>

#include "base/os/path.h"

const char *overlay_file_parse(Arena *arena, Text json, StandIns *stand_ins) {
    cJSON *root = cJSON_ParseWithLength(json.data, json.size);
    const cJSON *replace = cJSON_GetObjectItem(root, "Replace"); // go ignores the case too
    bool is_good =
        cJSON_IsObject(root) && (!replace || cJSON_IsObject(replace) || cJSON_IsNull(replace));
    for (const cJSON *entry = replace ? replace->child : NULL; is_good && entry;
         entry = entry->next) {
        is_good = cJSON_IsString(entry);
        if (is_good)
            arena_push(arena, stand_ins,
                       ((StandIn){path_absolute(entry->string), name_of(entry->valuestring)}));
    }
    cJSON_Delete(root);
    return is_good ? NULL : "is not an overlay: {\"Replace\": {\"FILE\": \"OTHER FILE\"}}";
}

static void fail(Environment *environment, const char *path, const char *fault) {
    if (fault && !environment->error)
        environment->error =
            arena_printf(environment->arena, "GOFLAGS has -overlay, and %s %s", path, fault);
}

static Text read_watched(Environment *environment, const char *path) {
    Buffer contents = {0};
    if (!watch_read(environment->watch, path_absolute(path), &contents))
        fail(environment, path, "cannot be read");
    size_t size = contents.size;
    return (Text){buffer_finish(&contents, environment->arena), size};
}

void overlay_flag_apply(Environment *environment, Overlays *overlays) {
    const char *path = environment_flag(environment, "overlay");
    if (!path || !*path)
        return;
    StandIns stand_ins = {0};
    Text json = read_watched(environment, path);
    fail(environment, path, overlay_file_parse(environment->arena, json, &stand_ins));
    for (uint32_t i = 0; i < stand_ins.count; i++) {
        StandIn stand_in = stand_ins.items[i];
        if (*stand_in.source)
            overlays_set(overlays, stand_in.path, read_watched(environment, stand_in.source));
        else
            overlays_delete(overlays, stand_in.path);
    }
    overlays->above = environment->watch->overlays;
    environment->watch->overlays = overlays;
}
