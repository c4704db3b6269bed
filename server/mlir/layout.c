#include "mlir/layout.h"

#include <string.h>

#include "base/os/path.h"

static bool runs_split_file(const LitScript *script) {
    for (uint32_t i = 0; i < script->count; i++) {
        for (uint32_t j = 0; j < script->items[i].commands.count; j++) {
            const LitCommand *command = &script->items[i].commands.items[j];
            if (text_starts_with(text_of(path_base(command->words.items[0])), "split-file"))
                return true;
        }
    }
    return false;
}

static bool skip_file_marker(Text *line) {
    return text_skip(line, "//--- ") || text_skip(line, "#--- ") || text_skip(line, ";--- ");
}

Layout mlir_layout(Arena *arena, Text text, const LitScript *script) {
    const char *marker = lit_script_flag(script, "split-input-file");
    Layout layout = {.has_own_marker = marker && *marker && strcmp(marker, "// -----") != 0,
                     .has_files = runs_split_file(script)};
    arena_push(arena, &layout.parts, ((Part){.span = {0, text.size}, .is_mlir = true}));
    for (Text rest = text; rest.size > 0;) {
        Text line = text_trim(text_cut(&rest, '\n'));
        Span span = {line.data - text.data, line.data + line.size - text.data};
        bool is_mlir = array_last(&layout.parts).is_mlir;
        if (layout.has_files && skip_file_marker(&line))
            is_mlir = text_ends_with(line, ".mlir");
        else if (!text_starts_with(line, "// *** IR Dump ") &&
                 !(marker && layout.has_own_marker && text_starts_with(line, marker)))
            continue;
        array_last(&layout.parts).span.end = span.start;
        arena_push(arena, &layout.parts, ((Part){span, {span.end, text.size}, is_mlir}));
    }
    return layout;
}

Text mlir_dump_title(Text line) {
    if (!text_skip(&line, "// -----// IR Dump ") && !text_skip(&line, "// *** IR Dump "))
        return text_slice(line, 0, 0);
    const char *end = text_find(line, text_of(" //-----"));
    if (!end)
        end = text_find(line, text_of(" ***"));
    return text_trim(end ? text_slice(line, 0, end - line.data) : line);
}
