// The listing that the compiler prints, and the purposes read from it.
#include "fuzz/fuzz.h"
#include "go/binary/purpose.h"

static void check_function(Arena *arena, const Assembly *assembly, const FunctionCode *code) {
    const Purpose *purposes = code_purposes(arena, assembly, code);
    for (uint32_t i = 0; i < code->instructions.count; i++) {
        const Instruction *instruction = &code->instructions.items[i];
        REQUIRE(instruction->size > 0 && instruction->offset + instruction->size <= code->size);
        REQUIRE(code_index_at(code, instruction->offset + instruction->size - 1) == i);
        REQUIRE((purposes[i].kind == PURPOSE_NONE) == !purposes[i].words);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Arena arena = {0};
    Assembly assembly = assembly_parse(&arena, (Text){(const char *)data, size}, (Remarks){0});
    for (uint32_t i = 0; i < assembly.functions.count; i++)
        check_function(&arena, &assembly, &assembly.functions.items[i]);
    arena_free(&arena);
    return 0;
}
