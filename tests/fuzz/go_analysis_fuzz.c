// Go from the checker through inlining to escapes, and the features on top.
#include "fuzz/fuzz.h"
#include "go/language.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Buffer text = fuzz_text(data, size);
    fuzz_language(&go_language, buffer_text(&text));
    buffer_free(&text);
    return 0;
}
