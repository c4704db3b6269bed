// What the analyzers read by themselves: format strings, and the comments of any file. Struct tags
// are reached through go_analysis.
#include "fuzz/fuzz.h"
#include "go/syntax/format.h"
#include "go/vet/vet.h"

static void read_format(Text text) {
    FormatReader reader = {.format = text};
    uint32_t end = 0;
    for (Directive directive; format_next(&reader, &directive); end = directive.span.end) {
        REQUIRE(end <= directive.span.start && directive.span.start < directive.span.end);
        REQUIRE(directive.span.end <= text.size && directive.operand >= 0);
    }
    REQUIRE(format_find_likely_directive(text).size <= text.size);
    REQUIRE(text.size == 0 ||
            literal_span(&(LiteralCursor){.literal = text}, (Span){0, end}).end <= text.size);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Buffer text = fuzz_text(data, size);
    read_format(buffer_text(&text));
    Arena arena = {0};
    VetReport report = vet_comments(&arena, name_of("/a.go"), buffer_text(&text), &(VetOptions){0});
    for (uint32_t i = 0; i < report.findings.count; i++)
        REQUIRE(report.findings.items[i].span.end <= size);
    arena_free(&arena);
    buffer_free(&text);
    return 0;
}
