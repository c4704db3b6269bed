#include "mlir/lit/programs.h"

#include "base/os/path.h"
#include "base/os/process.h"

Name lit_find_program(Strings folders, const char *name) {
    for (uint32_t i = 0; i < folders.count; i++) {
        Name path = process_find(path_join(folders.items[i], name));
        if (!path)
            path = process_find(path_join(path_join(folders.items[i], "bin"), name));
        if (path)
            return path;
    }
    return process_find(name);
}

// `config.environment["FILECHECK_OPTS"] = "..."`
static const char *options_in(Arena *arena, Text configuration) {
    const char *options = NULL;
    while (configuration.size > 0) {
        Text value = text_trim(text_cut(&configuration, '\n'));
        Text target = text_cut(&value, '=');
        value = text_trim(value);
        if (text_starts_with(target, "#") || !text_find(target, text_of("FILECHECK_OPTS")) ||
            !(text_skip(&value, "\"") || text_skip(&value, "'")))
            continue;
        options = text_copy(arena, text_cut(&value, value.data[-1]));
    }
    return options;
}

const char *lit_filecheck_options(Arena *arena, const char *test_path) {
    Buffer contents = {0};
    for (Name folder = path_directory(test_path);
         !file_read(path_join(folder, "lit.cfg.py"), &contents) &&
         !file_read(path_join(folder, "lit.cfg"), &contents) && path_directory(folder) != folder;)
        folder = path_directory(folder);
    const char *options = options_in(arena, buffer_text(&contents));
    buffer_free(&contents);
    return options;
}
