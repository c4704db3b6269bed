// Expected values are the specification's examples, or what the compiler prints.
#include "support/test.h"

#include "go/types/constant.h"

static Arena arena;

static const Constant *literal(LiteralKind kind, const char *spelling) {
    return constant_from_literal(&arena, kind, text_of(spelling));
}

static const Constant *whole(const char *spelling) {
    return literal(LITERAL_INT, spelling);
}

static const Constant *real(const char *spelling) {
    return literal(LITERAL_FLOAT, spelling);
}

static const Constant *apply(const Constant *left, Operator op, const Constant *right) {
    return constant_binary(&arena, left, op, right);
}

static const Constant *negated(const Constant *value) {
    return constant_unary(&arena, OP_SUB, value, 0);
}

static const Constant *power_of_two(uint64_t exponent) {
    return constant_shift(&arena, whole("1"), OP_SHIFT_LEFT, exponent);
}

static void assert_prints(const Constant *value, const char *expected) {
    assert_non_null(value);
    Buffer text = {0};
    constant_print(&text, value);
    assert_string_equal(buffer_finish(&text, &arena), expected);
}

static void assert_same(const Constant *left, const Constant *right) {
    assert_non_null(left);
    assert_non_null(right);
    assert_true(constant_compare(left, OP_EQUAL, right));
}

TEST(reads_number_literals) {
    assert_prints(whole("0_600"), "384");
    assert_prints(whole("0O600"), "384");
    assert_prints(whole("0b1011"), "11");
    assert_prints(whole("0x_67_7a_2f_cc_40_c6"), "113774485586118");
    assert_prints(whole("170_141183_460469_231731_687303_715884_105727"),
                  "170141183460469231731687303715884105727");
    assert_prints(real("072.40"), "72.4");
    assert_prints(real("6.67428e-11"), "6.67428e-11");
    assert_prints(real("0.15e+0_2"), "15");
    assert_prints(real("0x1p-2"), "0.25");
    assert_prints(real("0x1.Fp+0"), "1.9375");
    assert_prints(real("1.0000001"), "1.0000001");
    assert_prints(real("1e1000"), "1e+1000");
    assert_prints(literal(LITERAL_IMAGINARY, "0123i"), "(0 + 123i)");
    assert_prints(literal(LITERAL_IMAGINARY, "0o123i"), "(0 + 83i)");
    assert_prints(literal(LITERAL_IMAGINARY, "0xabci"), "(0 + 2748i)");
    assert_null(whole("09"));
    assert_null(whole("0x"));
    assert_null(real("1e"));
}

TEST(reads_runes_and_strings) {
    assert_prints(literal(LITERAL_RUNE, "'ä'"), "228");
    assert_prints(literal(LITERAL_RUNE, "'\\377'"), "255");
    assert_prints(literal(LITERAL_RUNE, "'\\''"), "39");
    assert_prints(literal(LITERAL_RUNE, "'\\U00101234'"), "1053236");
    const char *illegal[] = {"''",      "'aa'",      "'\\k'",        "'\\xa'",
                             "'\\400'", "'\\uDFFF'", "'\\U00110000'"};
    for (size_t i = 0; i < COUNT_OF(illegal); i++)
        assert_null(literal(LITERAL_RUNE, illegal[i]));
    assert_prints(literal(LITERAL_STRING, "\"\\u65e5\\xe6\\x9c\\xac\\xff\\t\\x00\""),
                  "\"日本\\xff\\t\\x00\"");
    assert_text_equal(constant_string(literal(LITERAL_STRING, "`a\\n\r\n`")), "a\\n\n");
}

TEST(computes_exactly) {
    assert_prints(apply(whole("15"), OP_DIV, whole("4")), "3");
    assert_prints(apply(whole("15"), OP_DIV, real("4.0")), "3.75");
    assert_prints(apply(negated(whole("5")), OP_REM, whole("3")), "-2");
    assert_prints(apply(whole("0xff"), OP_AND_NOT, whole("0x0f")), "240");
    assert_prints(apply(power_of_two(62), OP_MUL, whole("4")), "18446744073709551616");
    assert_prints(constant_shift(&arena, negated(whole("11")), OP_SHIFT_RIGHT, 2), "-3");
    assert_prints(constant_shift(&arena, power_of_two(100), OP_SHIFT_RIGHT, 98), "4");
    assert_prints(constant_unary(&arena, OP_XOR, whole("1"), 0), "-2");
    assert_prints(constant_unary(&arena, OP_XOR, whole("1"), 8), "254");
    assert_same(apply(real("0.1"), OP_ADD, real("0.2")), real("0.3"));
    assert_true(constant_compare(whole("3"), OP_LESS, real("3.5")));
    assert_null(apply(whole("1"), OP_DIV, real("0.0")));

    const Constant *left = constant_complex(&arena, whole("1"), whole("2"));
    const Constant *right = constant_complex(&arena, whole("3"), whole("4"));
    assert_prints(apply(left, OP_MUL, right), "(-5 + 10i)");
    assert_prints(apply(left, OP_DIV, right), "(0.44 + 0.08i)");
}

TEST(converts_and_rounds) {
    assert_prints(constant_convert(&arena, real("1e20"), CONSTANT_INT), "100000000000000000000");
    assert_null(constant_convert(&arena, real("1.5"), CONSTANT_INT));
    assert_prints(
        constant_convert(&arena, apply(real("1e2000"), OP_DIV, real("1e1999")), CONSTANT_INT),
        "10");
    assert_true(constant_fits(negated(whole("128")), 8, true));
    assert_false(constant_fits(whole("128"), 8, true));
    assert_true(constant_fits(negated(power_of_two(63)), 64, true));
    assert_false(constant_fits(power_of_two(63), 64, true));
    assert_true(constant_fits(power_of_two(63), 64, false));
    assert_false(constant_fits(power_of_two(64), 64, false));

    assert_same(constant_round(&arena, real("0.49999999"), 32), real("0.5"));
    assert_same(constant_round(&arena, whole("16777217"), 32), whole("16777216"));
    assert_same(constant_round(&arena, whole("16777219"), 32), whole("16777220"));
    assert_same(constant_round(&arena, real("0.1"), 64), real("0x1.999999999999ap-4"));
    assert_same(constant_round(&arena, real("3e-324"), 64), real("0x1p-1074"));
    assert_same(constant_round(&arena, real("1e-1000"), 64), whole("0"));
    assert_non_null(constant_round(&arena, real("0x1.fffffefp127"), 32));
    assert_null(constant_round(&arena, real("0x1.ffffffp127"), 32));
}

TEST(refuses_what_is_too_large) {
    assert_non_null(power_of_two(511));
    assert_null(power_of_two(512));
    assert_null(power_of_two(UINT64_C(1) << 40));
    assert_null(real("1e999999999999999999999"));
    assert_same(real("1e-999999999"), whole("0"));
    assert_int_equal(constant_sign(real("1e-1000000")), 1);
    const Constant *text = constant_from_string(&arena, text_of("x"));
    const Constant *number = real("1e10");
    for (int i = 0; i < 60; i++) {
        text = text ? apply(text, OP_ADD, text) : NULL;
        number = number ? apply(number, OP_MUL, number) : NULL;
    }
    assert_null(text);
    assert_null(number);
}

TEST(concatenates_a_chain_in_linear_space) {
    Arena own = {0};
    const Constant *piece = constant_from_string(&own, text_of("0123456789"));
    const Constant *chain = piece;
    for (int i = 0; i < 20000; i++)
        chain = constant_binary(&own, chain, OP_ADD, piece);
    assert_int_equal(constant_string(chain).size, 200010);
    assert_in_range(own.size, 0, 4 << 20);

    const Constant *first = constant_binary(&own, chain, OP_ADD, literal(LITERAL_STRING, "`a`"));
    const Constant *second = constant_binary(&own, chain, OP_ADD, literal(LITERAL_STRING, "`b`"));
    assert_true(text_ends_with(constant_string(second), "9b"));
    first = constant_clone(&arena, first);
    arena_free(&own);
    assert_true(text_ends_with(constant_string(first), "9a"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reads_number_literals),
        cmocka_unit_test(reads_runes_and_strings),
        cmocka_unit_test(computes_exactly),
        cmocka_unit_test(converts_and_rounds),
        cmocka_unit_test(refuses_what_is_too_large),
        cmocka_unit_test(concatenates_a_chain_in_linear_space),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    arena_free(&arena);
    return failures;
}
