// Stands in for libFuzzer in ordinary builds: gives a target each file of a folder.
#include "base/os/path.h"
#include "base/os/thread.h"
#include "fuzz/fuzz.h"

static void replay(void *folder) {
    Arena arena = {0};
    Strings names = {0};
    REQUIRE(file_list(&arena, folder, &names) && names.count);
    for (uint32_t i = 0; i < names.count; i++) {
        Buffer input = {0};
        (void)fprintf(stderr, "%s\n", names.items[i]);
        REQUIRE(file_read(path_join(folder, names.items[i]), &input));
        LLVMFuzzerTestOneInput((const uint8_t *)buffer_text(&input).data, input.size);
        buffer_free(&input);
    }
    arena_free(&arena);
}

int main(int count, char **arguments) {
    REQUIRE(count == 2);
    thread_run_deep(replay, arguments[1]);
    return 0;
}
