#include "go/load/overlay.h"

#include <errno.h>
#include <string.h>

#include "base/os/directory.h"
#include "base/os/path.h"

// The index of the first overlay whose path is not below `path` in order.
static uint32_t lower_bound(const Overlays *overlays, const char *path) {
    uint32_t low = 0;
    uint32_t high = overlays->files.count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (strcmp(overlays->files.items[middle].path, path) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static bool is_at(const Overlays *overlays, uint32_t index, Name path) {
    return index < overlays->files.count && overlays->files.items[index].path == path;
}

const Overlay *overlays_find(const Overlays *overlays, Name path) {
    const Overlay *upper = overlays->above ? overlays_find(overlays->above, path) : NULL;
    if (upper)
        return upper;
    uint32_t index = lower_bound(overlays, path);
    return is_at(overlays, index, path) ? &overlays->files.items[index] : NULL;
}

static Overlay *empty_overlay(Overlays *overlays, Name path) {
    uint32_t index = lower_bound(overlays, path);
    if (is_at(overlays, index, path)) {
        buffer_free(&overlays->files.items[index].text);
    } else {
        array_push(&overlays->files, (Overlay){0});
        Overlay *place = &overlays->files.items[index];
        memmove(place + 1, place, (overlays->files.count - 1 - index) * sizeof *place);
    }
    overlays->files.items[index] = (Overlay){.path = path};
    return &overlays->files.items[index];
}

void overlays_set(Overlays *overlays, Name path, Text text) {
    Buffer copy = {0};
    buffer_add_text(&copy, text);
    empty_overlay(overlays, path)->text = copy;
}

void overlays_delete(Overlays *overlays, Name path) {
    empty_overlay(overlays, path)->is_deleted = true;
}

void overlays_clear(Overlays *overlays, Name path) {
    uint32_t index = lower_bound(overlays, path);
    if (!is_at(overlays, index, path))
        return;
    Overlay *place = &overlays->files.items[index];
    buffer_free(&place->text);
    memmove(place, place + 1, (--overlays->files.count - index) * sizeof *place);
}

void overlays_free(Overlays *overlays) {
    for (uint32_t i = 0; i < overlays->files.count; i++)
        buffer_free(&overlays->files.items[i].text);
    array_free(&overlays->files);
}

// Steps `*index` on to the next overlay that lies below `directory` and is not a deletion, and
// returns its path from there; NULL after the last.
static const char *next_below(const Overlays *overlays, Name directory, uint32_t *index) {
    while (*index < overlays->files.count) {
        const Overlay *overlay = &overlays->files.items[(*index)++];
        if (!text_starts_with(text_of(overlay->path), directory))
            return NULL;
        const char *rest = path_within(directory, overlay->path);
        if (rest && *rest && !overlay->is_deleted)
            return rest;
    }
    return NULL;
}

FileKind overlays_kind(const Overlays *overlays, Name path) {
    const Overlay *overlay = overlays_find(overlays, path);
    if (overlay)
        return overlay->is_deleted ? FILE_MISSING : FILE_REGULAR;
    for (const Overlays *layer = overlays; layer; layer = layer->above) {
        uint32_t index = lower_bound(layer, path);
        if (next_below(layer, path, &index))
            return FILE_DIRECTORY;
    }
    return file_status(path).kind;
}

bool overlays_read(const Overlays *overlays, Name path, Buffer *contents) {
    const Overlay *overlay = overlays_find(overlays, path);
    if (!overlay && path_is_absolute(path))
        return file_read(path, contents);
    if (!overlay || overlay->is_deleted) {
        errno = ENOENT;
        return false;
    }
    if (overlay->text.size > FILE_SIZE_LIMIT) {
        errno = EFBIG;
        return false;
    }
    buffer_add_text(contents, buffer_text(&overlay->text));
    return true;
}

static int compare_strings(const void *left, const void *right) {
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

// Returns whether the layer may have changed the listing.
static bool add_layer(const Overlays *overlays, Arena *arena, Name directory, bool only_folders,
                      Strings *names) {
    uint32_t index = lower_bound(overlays, directory);
    if (index == overlays->files.count ||
        !text_starts_with(text_of(overlays->files.items[index].path), directory))
        return false;
    for (const char *path; (path = next_below(overlays, directory, &index));) {
        Text rest = text_of(path);
        Text name = text_cut(&rest, '/');
        if (rest.size || !only_folders)
            arena_push(arena, names, text_copy(arena, name));
    }
    return true;
}

static void add_overlaid(const Overlays *overlays, Arena *arena, Name directory, bool only_folders,
                         Strings *names) {
    bool has_changed = false;
    for (const Overlays *layer = overlays; layer; layer = layer->above)
        has_changed |= add_layer(layer, arena, directory, only_folders, names);
    if (!has_changed)
        return;
    array_sort(names, compare_strings);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < names->count; i++) {
        const char *name = names->items[i];
        const Overlay *overlay = overlays_find(overlays, path_join(directory, name));
        bool is_repeat = kept && strcmp(name, names->items[kept - 1]) == 0;
        if (!is_repeat && !(overlay && overlay->is_deleted))
            names->items[kept++] = name;
    }
    names->count = kept;
}

bool overlays_list(const Overlays *overlays, Arena *arena, Name directory, Strings *names) {
    bool is_on_disk = file_list(arena, directory, names);
    add_overlaid(overlays, arena, directory, false, names);
    return is_on_disk || names->count;
}

void overlays_list_folders(const Overlays *overlays, Arena *arena, Name directory, Strings *names) {
    directory_list_folders(arena, directory, names);
    add_overlaid(overlays, arena, directory, true, names);
}
