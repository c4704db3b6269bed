// go.mod as the editor reads and formats it.
#include "fuzz/fuzz.h"
#include "go/load/mod_lines.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Buffer text = fuzz_text(data, size);
    Arena arena = {0};
    ModLines file = mod_lines_read(&arena, buffer_text(&text));
    for (uint32_t i = 0; i < file.lines.count; i++)
        REQUIRE(file.lines.items[i].span.end <= size);
    if (file.errors.count == 0) {
        ModLines again = mod_lines_read(&arena, mod_lines_format(&arena, &file));
        REQUIRE(again.errors.count == 0);
        REQUIRE(text_equal(mod_lines_format(&arena, &again), again.text));
    }
    arena_free(&arena);
    buffer_free(&text);
    return 0;
}
