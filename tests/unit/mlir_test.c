// MLIR on hostile, huge and half-typed input. tests/mlir holds the rest against mlir-opt.

#include "mlir/excerpt.h"
#include "mlir/features/features.h"
#include "mlir/language.h"
#include "mlir/patch.h"
#include "support/test.h"

static void repeat(Buffer *buffer, const char *text, unsigned count) {
    for (unsigned i = 0; i < count; i++)
        buffer_add(buffer, text);
}

static void assert_first_error(Text text, const char *message) {
    MlirProgram *program = program_of(text);
    assert_string_equal(program->errors.count ? program->errors.items[0].message : "", message);
    program_free(program);
}

// How the verdict on the last call begins, in a text that has no errors.
static void assert_last_call(const Buffer *text, const char *message) {
    Arena arena = {0};
    MlirProgram *program = program_of(buffer_text(text));
    assert_int_equal(program->errors.count, 0);
    MlirDecisions decisions = mlir_decide(&arena, program, &(Settings){0});
    Text decision = text_of(mlir_decision_message(&arena, program, &array_last(&decisions)));
    assert_text_equal(mlir_shorten(decision, text_of(message).size), message);
    program_free(program);
    arena_free(&arena);
}

TEST(refuses_deep_nesting_and_reads_on) {
    const char *pairs[][2] = {{"(", ")"}, {"[", "]"}, {"<", ">"}, {"{a.b ", "}"}, {"{a=", "}"}};
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        Buffer text = {0};
        buffer_add(&text, "a.b ");
        repeat(&text, pairs[i][0], 20000);
        repeat(&text, pairs[i][1], 20000);
        buffer_add(&text, "\n%x = a.b %y\n");
        MlirProgram *program = program_of(buffer_text(&text));
        assert_int_equal(program->errors.count, 2);
        assert_string_equal(program->errors.items[0].message,
                            "brackets and regions nest more than 500 deep");
        assert_string_equal(program->errors.items[1].message, "%y is not defined here");
        program_free(program);
        buffer_free(&text);
    }
}

TEST(limits_the_number_of_errors) {
    Buffer text = {0};
    repeat(&text, "a.b \"unclosed\n", 2 * MLIR_ERROR_LIMIT);
    MlirProgram *program = program_of(buffer_text(&text));
    assert_int_equal(program->errors.count, MLIR_ERROR_LIMIT);
    program_free(program);
    buffer_free(&text);
}

TEST(ends_an_operation_before_any_number_of_comments) {
    Buffer text = {0};
    buffer_add(&text, "a.b 1\n");
    repeat(&text, "// CHECK: a.b\n", 100);
    MlirProgram *program = program_of(buffer_text(&text));
    assert_text_equal(run_text(program->file->children), "a.b 1");
    program_free(program);
    buffer_free(&text);
}

TEST(keeps_a_literal_in_one_element) {
    Buffer text = {0};
    buffer_add(&text, "%0 = arith.constant dense<[");
    repeat(&text, "1.5e+00, ", 100000);
    buffer_add(&text, "0.0]> : tensor<100001xf32>\n");
    MlirProgram *program = program_of(buffer_text(&text));
    assert_int_equal(program->errors.count, 0);
    assert_true(program->arena.size < text.size / 10);
    program_free(program);
    buffer_free(&text);
}

TEST(names_the_cause_of_unreadable_files) {
    assert_first_error((Text){"\xFF\xFEm\0o\0", 6}, "this file is in UTF-16: save it as UTF-8");
    assert_first_error((Text){"m\0o\0", 4},
                       "this file holds a NUL byte: it is binary, or in UTF-16");
    assert_first_error(text_of("ML\xEFR\r"),
                       "this is MLIR bytecode: convert it to text with mlir-opt");
    assert_first_error(text_of("%\xC3\xA9 = a.b"), "unexpected '%'");
    // mlir-opt takes any bytes in these places.
    assert_first_error(text_of("// caf\xE9\n\"a.b\"() {c = \"\xE9\"} : () -> ()"), "");
    assert_first_error(text_of(""), "");
}

static void write_chain(Buffer *text, const char *first, unsigned length, unsigned calls) {
    buffer_add(text, first);
    for (unsigned i = 1; i <= length; i++) {
        buffer_printf(text, "func.func @f%u() {\n", i);
        for (unsigned j = 0; j < calls; j++)
            buffer_printf(text, "call @f%u() : () -> ()\n", i - 1);
        buffer_add(text, "return\n}\n");
    }
}

TEST(follows_a_long_chain_of_calls) {
    Buffer text = {0};
    write_chain(&text, "func.func private @f0()\n", 5000, 1);
    assert_last_call(&text, "inlining call to @f4999");
    buffer_free(&text);
}

TEST(gives_up_on_calls_that_double_sixty_times) {
    Buffer text = {0};
    write_chain(&text,
                "func.func @f0() {\ncall @f() : () -> ()\nreturn\n}\n"
                "func.func @f() {\n\"tf.While\"() {is_stateless = false} : () -> ()\nreturn\n}\n",
                60, 2);
    assert_last_call(&text, "unknown whether to inline call to @f59");
    buffer_free(&text);
}

TEST(compares_aliases_that_double_sixty_times) {
    Buffer text = {0};
    buffer_add(&text, "!a0 = i1\n!b0 = i1\n");
    for (unsigned i = 1; i <= 60; i++)
        buffer_printf(&text, "!a%u = tuple<!a%u, !a%u>\n!b%u = tuple<!b%u, !b%u>\n", i, i - 1,
                      i - 1, i, i - 1, i - 1);
    buffer_add(&text, "func.func private @f(!a60)\n"
                      "func.func @g(%x: !b60) {\ncall @f(%x) : (!b60) -> ()\nreturn\n}\n");
    assert_last_call(&text, "cannot inline call to @f: the callee has no body");
    buffer_free(&text);
}

// A document that is edited as the server would.
typedef struct Editor {
    void *state;
    Buffer text;
    Document document;
} Editor;

static Position point_at(const Editor *editor, uint32_t offset) {
    return lines_position(&editor->document.lines, offset, ENCODING_UTF8);
}

static void replace(Editor *editor, Span span, Text text) {
    Change change = {span.start, span.end, span.start + text.size, point_at(editor, span.start),
                     .old_end_point = point_at(editor, span.end)};
    Text old = editor->document.text;
    Buffer edited = {0};
    buffer_add_text(&edited, text_slice(old, 0, span.start));
    buffer_add_text(&edited, text);
    buffer_add_text(&edited, text_slice(old, span.end, old.size));
    buffer_free(&editor->text);
    lines_free(&editor->document.lines);
    editor->text = edited;
    editor->document.text = buffer_text(&edited);
    editor->document.lines = lines_index(editor->document.text);
    change.new_end_point = point_at(editor, change.new_end);
    mlir_language.change(editor->state, &editor->document, &change);
}

static void assert_same_elements(const Element *left, const Element *right) {
    assert_int_equal(left->kind, right->kind);
    assert_int_equal(left->unclosed, right->unclosed);
    assert_memory_equal(&left->span, &right->span, sizeof left->span);
    assert_int_equal(left->children.count, right->children.count);
    for (uint32_t i = 0; i < left->children.count; i++)
        assert_same_elements(&left->children.items[i], &right->children.items[i]);
}

static void assert_edits_fit(const Editor *editor, const WorkspaceEdit *edit) {
    for (uint32_t i = 0; edit->count > 0 && i < edit->items[0].edits.count; i++) {
        Span span = edit->items[0].edits.items[i].span;
        assert_true(span.start <= span.end && span.end <= editor->text.size);
    }
}

static void ask_everything(Editor *editor, uint32_t offset) {
    Arena arena = {0};
    Request request = {&arena, editor->state, &editor->document, .settings = &(Settings){0}};
    Span all = {0, editor->text.size};
    mlir_decision_provider.diagnostics(&request, &(Diagnostics){0});
    mlir_decision_provider.hints(&request, all, &(Hints){0});
    mlir_hover_provider.hover(&request, offset, &(Hover){0});
    mlir_navigation_provider.references(&request, offset, true, &(Locations){0});
    mlir_outline_provider.document_symbols(&request, &(Symbols){0});
    mlir_outline_provider.incoming_calls(&request, offset, &(CallEdges){0});
    mlir_fold_provider.folds(&request, &(Folds){0});
    mlir_fold_provider.selections(&request, offset, &(Spans){0});
    mlir_semantic_provider.semantic_tokens(&request, all, &(SemanticTokens){0});
    mlir_completion_provider.completion(&request, offset, &(Completions){0});
    Rename renaming = {0};
    mlir_rename_provider.rename(&request, offset, "renamed", &renaming);
    assert_edits_fit(editor, &renaming.edit);
    CodeActions actions = {0};
    mlir_action_provider.code_actions(&request, (Span){offset, offset}, &actions);
    for (uint32_t i = 0; i < actions.count; i++)
        assert_edits_fit(editor, &actions.items[i].edit);
    arena_free(&arena);
}

static void edit_at_random(Editor *editor, uint64_t *seed) {
    static const char *const slips[] = {"",   "",  "",  "{", "}", "(",  ")",  "<", "\"",
                                        "\n", "%", "=", ":", ",", "//", "\\", "é", "\n// -----\n"};
    Text text = editor->document.text;
    uint32_t start = random_below(seed, text.size - 40);
    uint32_t from = random_below(seed, text.size - 40);
    while ((text.data[start] & 0x80) || (text.data[start + 1] & 0x80) ||
           (text.data[start + 2] & 0x80))
        start++;
    Text added = random_below(seed, 4) ? text_of(slips[random_below(seed, COUNT_OF(slips))])
                                       : text_slice(text, from, from + random_below(seed, 40));
    replace(editor, (Span){start, start + random_below(seed, 3)}, added);
    MlirProgram *fresh = program_of(editor->document.text);
    assert_same_elements(mlir_program(&editor->document)->file, fresh->file);
    ask_everything(editor, start);
    ask_everything(editor, from);
    program_free(fresh);
}

TEST(edits_give_what_a_fresh_parse_gives_and_break_no_feature) {
    const char *paths[] = {TESTS_DIRECTORY "/mlir/foreign.mlir", TESTS_DIRECTORY "/mlir/calls.mlir",
                           TESTS_DIRECTORY "/mlir/clusters.mlir"};
    const char *scale = getenv("INLENS_SCALE");
    uint64_t seed = 1;
    for (long round = 0; round < 30 * (scale ? strtol(scale, NULL, 10) : 1); round++) {
        Editor editor = {.state = mlir_language.create(NULL, &(Settings){0})};
        assert_true(file_read(paths[round % COUNT_OF(paths)], &editor.text));
        Text text = buffer_text(&editor.text);
        editor.document = (Document){name_of("/a.mlir"), .text = text, .lines = lines_index(text)};
        mlir_language.open(editor.state, &editor.document);
        for (int i = 0; i < 15; i++)
            edit_at_random(&editor, &seed);
        mlir_language.destroy(editor.state);
        lines_free(&editor.document.lines);
        buffer_free(&editor.text);
    }
}

static void list_operations(const MlirProgram *program, const Piece *piece, Buffer *listing) {
    buffer_printf(listing, "piece %u-%u\n", piece->module->span.start, piece->module->span.end);
    for (uint32_t i = 0; i < piece->operations.count; i++) {
        const Operation *operation = piece->operations.items[i];
        const Element *label = operation->block->label;
        buffer_printf(
            listing, "%s (%u) %u-%u in %u after %u, broken %d, %u operands: %.*s\n",
            operation->name, ((Vocable *)map_get(&program->vocable_of, operation->name))->count,
            operation->span.start, operation->span.end, operation->block->region->span.end,
            label ? label->span.start : 0, operation->broken, operation->operands.count,
            TEXT_FORMAT(mlir_shorten(run_text(operation->elements), 20)));
    }
    for (uint32_t i = 0; i < piece->aliases.count; i++)
        buffer_add_text(listing, program_text(program, piece->aliases.items[i]->span));
}

// All that features can learn from a program.
static char *listing_of(Arena *arena, const MlirProgram *program) {
    Buffer listing = {0};
    for (uint32_t i = 0; i < program->pieces.count; i++)
        list_operations(program, program->pieces.items[i], &listing);
    for (uint32_t i = 0; i < program->mentions.count; i++) {
        const Mention *mention = program->mentions.items[i];
        const Entity *entity = mention->entity;
        buffer_printf(&listing, "%s %u-%u", mention->name, mention->span.start, mention->end);
        if (entity)
            buffer_printf(&listing, " is %u in %u-%u, used %u+%u: %s", entity->span.start,
                          entity_scope(entity).start, entity_scope(entity).end, entity->uses,
                          entity->inner_uses,
                          entity->types && entity->width && entity->types[0] ? entity->types[0]
                                                                             : "");
        buffer_add(&listing, "\n");
    }
    for (uint32_t i = 0; i < program->errors.count; i++) {
        const Diagnostic *error = &program->errors.items[i];
        buffer_printf(&listing, "%u-%u: %s, see %u\n", error->span.start, error->span.end,
                      error->message,
                      error->related.count ? error->related.items[0].location.span.start : 0);
    }
    for (uint32_t i = 0; i < program->comments.count; i++)
        buffer_printf(&listing, "comment %u\n", program->comments.items[i].start);
    MlirDecisions decisions = mlir_decide(
        arena, program, &(Settings){.has_inlining_threshold = true, .inlining_threshold = 60});
    for (uint32_t i = 0; i < decisions.count; i++)
        buffer_printf(&listing, "%s\n", mlir_decision_message(arena, program, &decisions.items[i]));
    for (uint32_t i = 0; i < program->entities.count; i++)
        assert_int_equal(program->entities.items[i]->index, i);
    buffer_printf(&listing, "%u entities\n", program->entities.count);
    return buffer_finish(&listing, arena);
}

static void assert_same_lines(Text left, Text right, Text text, Edit edit) {
    while (left.size > 0 || right.size > 0) {
        Text patched = text_cut(&left, '\n');
        Text fresh = text_cut(&right, '\n');
        uint32_t start = edit.start < 200 ? 0 : edit.start - 200;
        if (!text_equal(patched, fresh))
            fail_msg("patched: %.*s\nfresh: %.*s\nafter %u-%u became: %.*s<<%.*s>>%.200s",
                     TEXT_FORMAT(patched), TEXT_FORMAT(fresh), edit.start, edit.old_end,
                     (int)(edit.start - start), text.data + start, (int)(edit.new_end - edit.start),
                     text.data + edit.start, text.data + edit.new_end);
    }
}

static Edit type_at_random(Arena *arena, Text *text, uint64_t *seed) {
    static const char *const keys[] = {"",  "",  " ", " ",  "1",    "x",   "\n", "%",
                                       ",", "(", ")", "{}", "// c", "%0 ", "@f", "\n%n = a.b %0\n"};
    uint32_t start = random_below(seed, text->size + 1);
    uint32_t end = start + (start < text->size ? random_below(seed, 2) : 0);
    const char *key = keys[random_below(seed, COUNT_OF(keys))];
    *text = text_of(arena_printf(arena, "%.*s%s%s", (int)start, text->data, key, text->data + end));
    return (Edit){start, end, start + strlen(key)};
}

TEST(a_patch_gives_what_a_fresh_reading_gives) {
    const char *paths[] = {TESTS_DIRECTORY "/mlir/foreign.mlir", TESTS_DIRECTORY "/mlir/calls.mlir",
                           TESTS_DIRECTORY "/mlir/typed.mlir"};
    const char *scale = getenv("INLENS_SCALE");
    uint64_t seed = 1;
    unsigned edits = 0;
    unsigned patches = 0;
    for (long round = 0; round < 60 * (scale ? strtol(scale, NULL, 10) : 1); round++) {
        Arena arena = {0};
        Buffer contents = {0};
        assert_true(file_read(paths[round % COUNT_OF(paths)], &contents));
        Text text = text_of(buffer_finish(&contents, &arena));
        MlirProgram *program = program_of(text);
        for (int i = 0; i < 6; i++, edits++) {
            Edit edit = type_at_random(&arena, &text, &seed);
            if (random_below(&seed, 10) == 0)
                edit = edit_combine(edit, type_at_random(&arena, &text, &seed));
            MlirProgram *fresh = program_of(text);
            if (program_patch(program, text, edit)) {
                patches++;
                assert_same_lines(text_of(listing_of(&arena, program)),
                                  text_of(listing_of(&arena, fresh)), text, edit);
                assert_same_elements(program->file, fresh->file);
                program_free(fresh);
            } else {
                program_free(program);
                program = fresh;
            }
        }
        program_free(program);
        arena_free(&arena);
    }
    assert_true(patches > edits / 2);
}

TEST(parses_only_the_ends_of_long_literals) {
    Buffer text = {0};
    buffer_add(&text, "%0 = a.b dense<\"0x");
    repeat(&text, "00FF", 5000);
    buffer_add(&text, "\"> {s = \"");
    repeat(&text, "\\\"}", 5000);
    buffer_add(&text, "\"} dense<[");
    repeat(&text, "1, ", 5000);
    buffer_add(&text, "2]> %x // dense<\n");
    Excerpt excerpt = excerpt_make(buffer_text(&text), (Span){0, text.size}, (Spans){0});
    assert_true(excerpt.text.size < 3 * 5000 + 200);
    MlirProgram *program = program_of(buffer_text(&text));
    assert_int_equal(program->errors.count, 1);
    assert_text_equal(program_text(program, program->errors.items[0].span), "%x");
    program_free(program);
    excerpt_free(&excerpt);
    buffer_free(&text);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(refuses_deep_nesting_and_reads_on),
        cmocka_unit_test(limits_the_number_of_errors),
        cmocka_unit_test(ends_an_operation_before_any_number_of_comments),
        cmocka_unit_test(keeps_a_literal_in_one_element),
        cmocka_unit_test(names_the_cause_of_unreadable_files),
        cmocka_unit_test(follows_a_long_chain_of_calls),
        cmocka_unit_test(gives_up_on_calls_that_double_sixty_times),
        cmocka_unit_test(compares_aliases_that_double_sixty_times),
        cmocka_unit_test(edits_give_what_a_fresh_parse_gives_and_break_no_feature),
        cmocka_unit_test(a_patch_gives_what_a_fresh_reading_gives),
        cmocka_unit_test(parses_only_the_ends_of_long_literals),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
