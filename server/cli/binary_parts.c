#include "cli/binary_parts.h"

#include <errno.h>
#include <inttypes.h>

#include "base/os/mapping.h"
#include "base/os/path.h"
#include "cli/terminal.h"
#include "go/binary/sizes.h"

static const char *counted(Arena *arena, const char *lead, int64_t count, const char *noun) {
    return arena_printf(arena, "%s%" PRId64 " %s%s", lead, count, noun, count == 1 ? "" : "s");
}

static CodePart part_of_function(Arena *arena, const Share *function) {
    CodePart part = {.name = function->name, .size = function->size};
    part.place = (FilePlace){name_of(function->path), function->line, 0};
    for (uint32_t i = 0; function->inside && i < function->inside->shares.count; i++) {
        const Share *callee = function->inside->shares.items[i];
        CodePart copies = {.name = callee->name,
                           .note = counted(arena, "inlined ", callee->count, "time"),
                           .size = callee->size};
        arena_push(arena, &part.children, copies);
    }
    return part;
}

static void add_packages(Arena *arena, const Sizes *sizes, CodePart *program) {
    for (uint32_t i = 0; i < sizes->packages.shares.count; i++) {
        const Share *package = sizes->packages.shares.items[i];
        CodePart part = {.name = package->name,
                         .note = counted(arena, "", package->count, "function"),
                         .size = package->size};
        arena_push(arena, &program->children, part);
    }
    Map parts = {.arena = arena};
    for (uint32_t i = 0; i < program->children.count; i++)
        map_put(&parts, program->children.items[i].name, &program->children.items[i]);
    for (uint32_t i = 0; i < sizes->functions.shares.count; i++) {
        const Share *function = sizes->functions.shares.items[i];
        CodePart *package = map_get(&parts, function->package);
        arena_push(arena, &package->children, part_of_function(arena, function));
    }
}

const CodePart *binary_parts(Arena *arena, const char *path) {
    Text file = {0};
    Binary binary;
    bool is_open = mapping_open(path, &file);
    const char *fault = is_open ? binary_read(arena, file, &binary) : strerror(errno);
    CodePart *program = NULL;
    if (fault) {
        terminal_complain("cannot read %s: %s", path, fault);
    } else {
        Sizes sizes = {.looks_inside = true};
        sizes_add(arena, &sizes, &binary, 1);
        sizes_rank(&sizes);
        program = arena_new(arena, CodePart);
        program->name = path_base(path);
        program->size = sizes.total;
        program->note = arena_printf(arena, "the code in a file of %s",
                                     size_in_words(arena, (int64_t)file.size, false));
        add_packages(arena, &sizes, program);
    }
    if (is_open)
        mapping_close(file);
    return program;
}
