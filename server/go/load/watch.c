#include "go/load/watch.h"

#include "base/os/clock.h"

enum {
    SETTLING_NANOSECONDS = 50000000,
    UNSETTLED = -1,
};

FileStatus stamp_take(const char *path) {
    FileStatus stamp = file_status(path);
    int64_t age = clock_file_time() - stamp.changed;
    if (age > -SETTLING_NANOSECONDS && age < SETTLING_NANOSECONDS)
        stamp.changed = UNSETTLED;
    return stamp;
}

bool stamp_is_settled(FileStatus stamp) {
    return stamp.changed != UNSETTLED;
}

bool stamp_is_current(FileStatus stamp, const char *path) {
    return file_status_equal(stamp, file_status(path));
}

static WatchedFile observe(const Watch *watch, Name path, Buffer *contents) {
    WatchedFile file = {.stamp = stamp_take(path)};
    Buffer text = {0};
    if (overlays_read(watch->overlays, path, &text))
        file.hash = text_hash(buffer_text(&text)) | 1;
    if (contents)
        buffer_add_text(contents, buffer_text(&text));
    buffer_free(&text);
    return file;
}

bool watch_read(Watch *watch, Name path, Buffer *contents) {
    WatchedFile *known = map_get(&watch->files, path);
    if (known)
        return contents ? observe(watch, path, contents).hash : known->hash;
    known = memory_allocate(sizeof *known);
    *known = observe(watch, path, contents);
    map_put(&watch->files, path, known);
    return known->hash;
}

bool watch_has_changed_at(Watch *watch, Name path) {
    WatchedFile *known = map_get(&watch->files, path);
    if (!known)
        return false;
    WatchedFile now = observe(watch, path, NULL);
    if (now.hash != known->hash)
        return true;
    *known = now;
    return false;
}

bool watch_has_changed(Watch *watch) {
    for (MapEntry *entry = NULL; (entry = map_next(&watch->files, entry));) {
        const WatchedFile *known = entry->value;
        if (!stamp_is_current(known->stamp, entry->key) && watch_has_changed_at(watch, entry->key))
            return true;
    }
    return false;
}

void watch_free(Watch *watch) {
    for (MapEntry *entry = NULL; (entry = map_next(&watch->files, entry));)
        free(entry->value);
    map_free(&watch->files);
}
