// Executable files, and the function table in them.
#include "fuzz/fuzz.h"
#include "go/binary/sizes.h"

static void read_functions(Arena *arena, const Binary *program) {
    for (uint32_t i = 0; i < program->function_count; i++) {
        BuiltFunction function = binary_function(program, i);
        InlinedCopies copies = binary_copies(arena, program, &function);
        for (uint32_t j = 0; j < copies.count; j++)
            REQUIRE(copies.items[j].size <= function.size);
        SourceFrames frames =
            binary_frames_at(arena, program, function.address + function.size / 2);
        for (uint32_t j = 0; j < frames.count; j++)
            REQUIRE(text_of(frames.items[j].function).data && text_of(frames.items[j].path).data);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Arena arena = {0};
    Binary program;
    if (!binary_read(&arena, (Text){(const char *)data, size}, &program)) {
        read_functions(&arena, &program);
        Sizes sizes = {.looks_inside = true};
        sizes_add(&arena, &sizes, &program, 1);
        sizes_add(&arena, &sizes, &program, -1);
        sizes_rank(&sizes);
        REQUIRE(sizes.total == 0 && sizes.functions.shares.count == 0);
    }
    arena_free(&arena);
    return 0;
}
