// Syntax errors, held against the compiler's for the same text.
#include <string.h>

#include "support/go_source.h"
#include "support/project.h"
#include "support/test.h"

#define BODY(statements) ("func f() {\n\t" statements "\n}\n")

// Each has one slip. Line, column and words must be the compiler's.
static const char *const slips[] = {
    BODY("g(a\n\t)"),
    BODY("g(a b)"),
    BODY("_ = T{1\n\t}"),
    BODY("a := \n\treturn"),
    BODY("a b"),
    BODY("a, b"),
    BODY("a."),
    BODY("a[]"),
    BODY("a[1 2]"),
    BODY("_ = a[1::3]"),
    BODY("_ = a[1:2:]"),
    BODY("_ = (a b)"),
    BODY("if {\n\t}"),
    BODY("if a := 1 {\n\t}"),
    BODY("if a = 1 {\n\t}"),
    BODY("if a\n\t{\n\t}"),
    BODY("if a {\n\t} else b()"),
    BODY("if a {\n\t}\n\telse {\n\t}"),
    BODY("for ; ; a := 1 {\n\t}"),
    BODY("for a; {\n\t}"),
    BODY("for range a\n\t{\n\t}"),
    BODY("switch {\n\ta()\n\t}"),
    BODY("switch {\n\tcase a\n\t}"),
    BODY("switch {\n\tcase a:\n\tl:\n\tcase b:\n\t}"),
    BODY("select a {\n\t}"),
    BODY("defer (g())"),
    BODY("var a := 1"),
    "func f() {\n\tif a {\n}\n\nfunc g() {}\n",
    "func f() {\n\t}\n\ta()\n}\n",
    "func f() {\n",
    "func f()\n{\n}\n",
    "func f(a, b) (c int, d) {}\n",
    "func f(a int, []b) {}\n",
    "func f(a ...int, b int) {}\n",
    "func f() (...int)\n",
    "func f(a int b int) {}\n",
    "func f[T]() {}\n",
    "func f[]() {}\n",
    "func () m() {}\n",
    "func (a, b T) m() {}\n",
    "var f func[P any]()\n",
    "func 1() {}\n",
    "a := 1\n",
    "var a\n",
    "var a = 1 2\n",
    "var a T[]\n",
    "var a chan\n",
    "var a map int\n",
    "var (\n\ta int,\n)\n",
    "type T\n",
    "type T struct {\n\ta int,\n}\n",
    "type T struct {\n\t1\n}\n",
    "type T struct {\n\t(a)\n}\n",
    "type T interface {\n\tm(), n()\n}\n",
    "import a\n",
    "import 'a'\n",
    "var a int\nimport \"b\"\n",
    "var a = 1 ? 2\n",
    "var a = 08\n",
    "var a = 0b12\n",
    "var a = 'ab'\n",
    "var a = \"\\q\"\n",
    "var a = \"\\xfg\"\n",
    "var a\xE2\x80\x9C = 1\n",
    "var a = \"\xFF\"\n",
    "var a int // \xEF\xBB\xBF\n",
    "var a = `b\n",
    "var a int\n/* a\n",
};

// The compiler points at what it read last; inlens marks what is wrong.
static const char *const slips_but_for_column[] = {
    BODY("if var a = 1; a {\n\t}"),
    BODY("_ = (<-chan<- int)(a)"),
    "var a = 1__0\n",
    "var a = \"b\n",
    "var a = 'b\n",
    "var a = ''\n",
    "var a = 0x\n",
    "var a = 1e+\n",
    "var a = 0x1.0\n",
    "var a = 0b1.0\n",
    "var a = 1p2\n",
    "var a = '\\400'\n",
    "var a = '\\ud800'\n",
};

// All the errors, as "line:column: message" lines.
static const char *errors_of(Arena *arena, Text text) {
    GoFile *file = source_from(text);
    GoErrors errors = {0};
    go_file_syntax_errors(file, arena, &errors);
    Buffer lines = {0};
    for (uint32_t i = 0; i < errors.count; i++) {
        Position at =
            lines_position(go_file_lines(file), errors.items[i].span.start, ENCODING_UTF8);
        buffer_printf(&lines, "%s%u:%u: %s", i ? "\n" : "", at.line + 1, at.column + 1,
                      errors.items[i].message);
    }
    go_file_free(file);
    return buffer_finish(&lines, arena);
}

static const char *first_error_of(Arena *arena, Text output, const char *path) {
    const char *found = text_find(output, text_of(path));
    if (!found)
        return "0:0: no error";
    Text rest = text_of(found + strlen(path) + 1);
    return text_copy(arena, text_cut(&rest, '\n'));
}

static void expect_as_compiler(const char *const *sources, size_t count, bool with_position) {
    TestProject project = project_create();
    Arena *arena = &project.arena;
    Program compiler = {.directory = project.directory};
    const char *const command[] = {"go", "tool", "compile", "-e"};
    for (size_t i = 0; i < COUNT_OF(command); i++)
        arena_push(arena, &compiler.arguments, command[i]);
    for (size_t i = 0; i < count; i++) {
        const char *path = arena_printf(arena, "slip%zu.go", i);
        project_write(&project, path, arena_printf(arena, "package p\n%s", sources[i]));
        arena_push(arena, &compiler.arguments, path);
    }
    ProcessResult result = process_run(&compiler);
    int differences = 0;
    for (size_t i = 0; i < count; i++) {
        const char *path = compiler.arguments.items[COUNT_OF(command) + i];
        const char *expected = first_error_of(arena, buffer_text(&result.output), path);
        const char *actual =
            errors_of(arena, text_of(arena_printf(arena, "package p\n%s", sources[i])));
        if (*actual && !strcmp(with_position ? expected : strchr(expected, ' '),
                               with_position ? actual : strchr(actual, ' ')))
            continue;
        print_error("%scompiler: %s\ninlens:   %s\n\n", sources[i], expected, actual);
        differences++;
    }
    process_result_free(&result);
    project_free(&project);
    assert_int_equal(differences, 0);
}

TEST(one_error_for_each_slip_as_the_compiler_has_it) {
    expect_as_compiler(slips, COUNT_OF(slips), true);
    expect_as_compiler(slips_but_for_column, COUNT_OF(slips_but_for_column), false);
}

#define EXPECT(source, expected) expect((Text){source, sizeof(source) - 1}, expected)

static void expect(Text source, const char *expected) {
    Arena arena = {0};
    assert_string_equal(errors_of(&arena, source), expected);
    arena_free(&arena);
}

TEST(two_slips_give_two_errors) {
    EXPECT("package p\nfunc f() {\n\ta b\n\tc()\n\td(e,,)\n}\n",
           "3:4: syntax error: unexpected name b at end of statement\n"
           "5:6: syntax error: unexpected comma, expected expression");
}

TEST(files_as_people_save_them) {
    EXPECT("\xEF\xBB\xBFpackage p\r\n\r\nfunc f() { // a\r\n\treturn\r\n}", "");
    EXPECT("package p;import \"a\";func f(){\nvar a int\ntype T int\nfunc(){}()\n};var b=1", "");
    EXPECT("package p\n  var \xE5\x90\x8D = 1\n  func f() {\n  }\n", "");
    EXPECT("", "1:1: syntax error: package statement must be first");
    EXPECT("package p\n// a\0b\n", "2:5: invalid NUL character");
    EXPECT("\xFF\xFEp\0a\0", "1:1: the file is in UTF-16 or UTF-32, but Go source must be UTF-8");
    EXPECT("p\0a\0c\0k\0", "1:1: the file is in UTF-16 or UTF-32, but Go source must be UTF-8");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_error_for_each_slip_as_the_compiler_has_it),
        cmocka_unit_test(two_slips_give_two_errors),
        cmocka_unit_test(files_as_people_save_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
