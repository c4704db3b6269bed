// Adding our flags for the compiler to the user's. Each -gcflags of `go` replaces all earlier ones
// for the packages that it matches, so every one in GOFLAGS is repeated with ours after it.
#include <inttypes.h>

#include "base/os/path.h"
#include "go/toolchain/run.h"

// `go` will run in the workspace's root, and the user wrote the pattern for another folder.
static const char *moved_pattern(CompilerRun *run, const Environment *environment, Text pattern) {
    const char *copy = text_copy(&run->arena, pattern);
    if (!path_is_explicit(copy) || path_is_absolute(copy))
        return copy;
    Name path = path_join(environment->directory, copy);
    return arena_printf(&run->arena, "./%s", path_relative(run->program.directory, path));
}

// With -trimpath the remarks would name no file on the disk.
static void add_kept_flags(Buffer *argument, Text flags) {
    while ((flags = text_trim(flags)).size) {
        Text written = flags;
        Text flag = flags_take_word(&flags);
        written.size -= flags.size;
        if (text_is(flag, "-trimpath"))
            flags_take_word(&flags);
        else if (!text_starts_with(flag, "-trimpath="))
            buffer_printf(argument, "%.*s ", TEXT_FORMAT(written));
    }
}

// Go's cache replays a message with paths relative to the folder of whoever asked first. An idle
// flag that differs with our folder keeps those of other folders away.
static void add_folder_mark(Buffer *argument, const char *directory) {
    buffer_printf(argument, " -env=INLENS_FOLDER=%" PRIx64, text_hash(text_of(directory)));
}

// Without its `all=`, ours goes to the named packages alone, and the rest keep what GOFLAGS says.
static void repeat(CompilerRun *run, const Environment *environment, Text value, const char *own) {
    Buffer argument = {0};
    buffer_add(&argument, "-gcflags=");
    value = text_trim(value);
    if (!text_skip(&value, "all=") && value.size && !text_starts_with(value, "-"))
        buffer_printf(&argument,
                      "%s=", moved_pattern(run, environment, text_trim(text_cut(&value, '='))));
    add_kept_flags(&argument, value);
    buffer_add(&argument, own);
    add_folder_mark(&argument, run->program.directory);
    const char *finished = buffer_finish(&argument, &run->arena);
    arena_push(&run->arena, &run->program.arguments, finished);
}

void flags_add_for_compiler(CompilerRun *run, const Environment *environment, const char *own) {
    repeat(run, environment, text_of(""), own);
    Text flags = text_of(environment_get(environment, "GOFLAGS"));
    for (const char *value; (value = flags_take_value(&flags, "gcflags"));)
        repeat(run, environment, text_of(value), own);
}
