// TableGen, from the lexer to the catalog of operations.
#include "fuzz/fuzz.h"
#include "mlir/features/features.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Buffer text = fuzz_text(data, size);
    Arena arena = {0};
    TdFile file = {name_of("/Ops.td"), .text = buffer_text(&text)};
    Catalog *catalog = catalog_of(&arena, (TdFiles){(TdFile *[]){&file}, 1, 1}, NULL);
    // The catalog must need neither any more.
    arena_free(&arena);
    buffer_free(&text);
    for (const MapEntry *entry = NULL; (entry = map_next(&catalog->operation_of, entry)) != NULL;) {
        const OperationDefinition *operation = entry->value;
        REQUIRE(operation->location.span.end <= size);
        REQUIRE(*mlir_definition_outline(&arena, operation));
    }
    arena_free(&arena);
    catalog_free(catalog);
    return 0;
}
