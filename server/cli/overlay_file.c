#include <errno.h>
#include <string.h>

#include "cli/options.h"
#include "cli/terminal.h"
#include "go/load/overlay_file.h"

static bool read_whole(Arena *arena, const char *path, Text *text) {
    Buffer contents = {0};
    bool was_read = file_read(path, &contents);
    if (!was_read)
        terminal_complain("cannot read %s for --overlay: %s", path, strerror(errno));
    text->size = contents.size;
    text->data = buffer_finish(&contents, arena);
    return was_read;
}

bool overlay_file_read(Arena *arena, const char *path, Replacements *overlay) {
    Text text;
    if (!read_whole(arena, path, &text))
        return false;
    StandIns stand_ins = {0};
    const char *fault = overlay_file_parse(arena, text, &stand_ins);
    if (fault)
        terminal_complain("%s %s", path, fault);
    bool is_good = !fault;
    for (uint32_t i = 0; is_good && i < stand_ins.count; i++) {
        StandIn stand_in = stand_ins.items[i];
        Replacement replacement = {stand_in.path, text_of(""), !*stand_in.source};
        is_good = replacement.deleted || read_whole(arena, stand_in.source, &replacement.text);
        arena_push(arena, overlay, replacement);
    }
    return is_good;
}
