// One input as a test for lit, and as what a tool prints about that test.
#include "fuzz/fuzz.h"
#include "ide/edit.h"
#include "mlir/lit/expected.h"
#include "mlir/lit/generate.h"
#include "mlir/lit/messages.h"
#include "mlir/lit/variables.h"
#include "mlir/lit/warnings.h"
#include "mlir/tool/printout.h"

static void require_inside(Span span, Text text) {
    REQUIRE(span.start <= span.end && span.end <= text.size);
}

static void read_as_test(Arena *arena, Text text) {
    LitScript script = lit_read_script(arena, text);
    for (uint32_t i = 0; i < script.count; i++) {
        require_inside(script.items[i].span, text);
        REQUIRE(script.items[i].refusal || script.items[i].commands.count > 0);
    }
    Diagnostics warnings = check_warnings(arena, text, &script);
    for (uint32_t i = 0; i < warnings.count; i++)
        require_inside(warnings.items[i].span, text);
    const CheckFile *file = check_file_read(arena, text, &script);
    for (uint32_t i = 0; i < file->captures.count; i++) {
        const Capture *capture = &file->captures.items[i];
        REQUIRE(span_holds(capture->check->pattern, capture->span));
        REQUIRE(capture->family->name == capture->name);
    }
}

static void read_as_output(Arena *arena, const Lines *lines) {
    ToolMessages messages = messages_read(arena, lines->text);
    for (uint32_t i = 0; i < messages.count; i++)
        require_inside(messages_span(lines, messages.items[i].place), lines->text);
    Printout printout = printout_begin(arena, lines);
    printout_add(&printout, lines->text);
    for (uint32_t offset = 0; offset < lines->text.size; offset++)
        printout_result_type(arena, &printout, offset, 0, 1);
}

static void write_checks(Arena *arena, const MlirProgram *program) {
    TextEdits edits = generate_all(&(CheckWriting){arena, program, "CHECK", program->text}, 0);
    edits_sort(&edits);
    for (uint32_t i = 0; i < edits.count; i++) {
        require_inside(edits.items[i].span, program->text);
        REQUIRE(i == 0 || edits.items[i - 1].span.end <= edits.items[i].span.start);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Buffer text = fuzz_text(data, size);
    Arena arena = {0};
    Lines lines = lines_index(buffer_text(&text));
    MlirProgram *program = program_of(lines.text);
    read_as_test(&arena, lines.text);
    read_as_output(&arena, &lines);
    expected_read(&arena, program, &lines);
    write_checks(&arena, program);
    program_free(program);
    lines_free(&lines);
    arena_free(&arena);
    buffer_free(&text);
    return 0;
}
