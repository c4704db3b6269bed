// The compiler is the judge: each test writes our answers as Go code, and has it compiled.
#include "support/test.h"

#include <inttypes.h>

#include "go/types/algebra.h"
#include "go/types/check.h"
#include "support/project.h"

static const char declarations[] = "package p\n"
                                   "import (\"sync/atomic\"; \"unsafe\")\n"
                                   "var _ atomic.Int64\n"
                                   "var _ unsafe.Pointer\n"
                                   "type Int int\n"
                                   "type Bytes []byte\n"
                                   "type Pointer *Int\n"
                                   "type Channel chan int\n"
                                   "type Func func(int) error\n"
                                   "type Point struct{ X, Y int }\n"
                                   "type Namer interface{ Name() string }\n"
                                   "type Renamer interface{ Namer; Rename(string) }\n"
                                   "func (Int) Name() string { return \"\" }\n"
                                   "func (*Point) Name() string { return \"\" }\n"
                                   "func (*Point) Rename(string) {}\n"
                                   "type Box[T any] struct{ next *Box[T]; value T }\n"
                                   "func (b Box[U]) Name() U { return b.value }\n"
                                   "type Left struct{ Int }\n"
                                   "type Right struct{ Int }\n";

// Parameters of the functions that the types below appear in.
#define PARAMS "[N ~int | ~float64, S ~[]byte, C comparable, M Namer, D chan int | <-chan int]"

static const char *const types[] = {
    "bool",
    "int",
    "Int",
    "rune",
    "uintptr",
    "float64",
    "complex64",
    "string",
    "unsafe.Pointer",
    "[]byte",
    "Bytes",
    "[]rune",
    "[]Int",
    "[4]byte",
    "*[4]byte",
    "[0]func()",
    "*int",
    "*Int",
    "Pointer",
    "*Namer",
    "chan int",
    "<-chan int",
    "chan<- int",
    "Channel",
    "map[int]Int",
    "func(int) error",
    "func(...int) error",
    "Func",
    "Point",
    "*Point",
    "struct{X int; Y int}",
    "struct{X int \"tag\"; Y int}",
    "*struct{X int \"tag\"; Y int}",
    "struct{*Point}",
    "struct{Point}",
    "struct{Left; Right}",
    "struct{Left; Int}",
    "struct{Namer; Name int}",
    "any",
    "error",
    "Namer",
    "Renamer",
    "interface{Name() string}",
    "Box[string]",
    "Box[int]",
    "*Box[string]",
    "Box[[]int]",
    "struct{a byte; b int64; c struct{}}",
    "struct{a byte; b atomic.Int64}",
    "struct{a bool; b [0]complex128}",
    "[3]struct{a int16; b byte}",
    "N",
    "S",
    "C",
    "M",
    "D",
};

static const char *const constraints[] = {
    "comparable", "Namer",   "interface{ comparable; Namer }",        "~int | ~float64 | ~string",
    "int",        "~[]byte", "interface{ ~int | string; int | Int }", "interface{ int; string }",
    "int | any",
};

typedef struct Fixture {
    TestProject project;
    const GoFile *file;
    Objects values; // a parameter of each of `types`
    Types bounds;   // a type parameter for each of `constraints`
} Fixture;

static Type *type_named(const GoFile *file, const char *name) {
    Object *object = package_lookup(file->package, name_of(name), NULL);
    assert_non_null(object);
    return object_type(object);
}

static void start(Fixture *fixture) {
    Buffer source = {0};
    buffer_printf(&source, "%sfunc values" PARAMS "(", declarations);
    for (size_t i = 0; i < COUNT_OF(types); i++)
        buffer_printf(&source, "_ %s, ", types[i]);
    buffer_add(&source, ") {}\nfunc bounds[");
    for (size_t i = 0; i < COUNT_OF(constraints); i++)
        buffer_printf(&source, "_ %s, ", constraints[i]);
    buffer_add(&source, "]() {}\n");
    fixture->file = project_create_with(&fixture->project, source.data);
    fixture->values = type_named(fixture->file, "values")->func.params;
    fixture->bounds = type_named(fixture->file, "bounds")->func.type_params;
    buffer_free(&source);
}

// Lines of Go, each with our opinion on whether it compiles.
typedef struct Claims {
    Strings lines;
    Array(bool) holds;
} Claims;

static void claim(Arena *arena, Claims *claims, bool holds, const char *line) {
    arena_push(arena, &claims->lines, line);
    arena_push(arena, &claims->holds, holds);
}

static void assert_compiler_agrees(Fixture *fixture, const char *arch, const Claims *claims) {
    Arena *arena = &fixture->project.arena;
    Buffer source = {0};
    buffer_printf(&source, "%s//line claims.go:1\n", declarations);
    for (uint32_t i = 0; i < claims->lines.count; i++)
        buffer_printf(&source, "%s\n", claims->lines.items[i]);
    project_write(&fixture->project, "claims/claims.go", buffer_finish(&source, arena));
    const char *words[] = {"go", "build", "-gcflags=-e", "./claims"};
    const char *environment[] = {arena_printf(arena, "GOARCH=%s", arch)};
    Program program = {.arguments = {words, COUNT_OF(words), 0},
                       .environment = {environment, 1, 0},
                       .directory = fixture->project.directory};
    ProcessResult result = process_run(&program);
    assert_int_equal(result.end, PROCESS_EXITED);
    bool *is_rejected = arena_new_array(arena, bool, claims->lines.count + 1);
    for (Text errors = buffer_text(&result.errors); errors.size;) {
        Text line = text_cut(&errors, '\n');
        if (text_ends_with(text_cut(&line, ':'), "claims.go"))
            is_rejected[strtoul(line.data, NULL, 10) % (claims->lines.count + 1)] = true;
    }
    process_result_free(&result);
    int differences = 0;
    for (uint32_t i = 0; i < claims->lines.count; i++) {
        if (claims->holds.items[i] == is_rejected[i + 1]) {
            print_error("wrongly %s: %s\n", claims->holds.items[i] ? "accepted" : "rejected",
                        claims->lines.items[i]);
            differences++;
        }
    }
    assert_int_equal(differences, 0);
}

static void claim_of_pair(Arena *arena, Claims *claims, bool holds, size_t from, size_t to,
                          const char *body) {
    claim(arena, claims, holds,
          arena_printf(arena, "func _" PARAMS "(x %s) { type T = %s; %s }", types[from], types[to],
                       body));
}

TEST(relates_every_pair_of_types_as_the_compiler_does) {
    Fixture fixture;
    start(&fixture);
    Arena *arena = &fixture.project.arena;
    Claims claims = {0};
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        for (size_t j = 0; j < COUNT_OF(types); j++) {
            Type *from = fixture.values.items[i]->type;
            Type *to = type_clone(arena, fixture.values.items[j]->type);
            claim_of_pair(arena, &claims, type_identical(from, to), i, j, "var _ *T = &x");
            claim_of_pair(arena, &claims, type_assignable(from, to, NULL), i, j, "var _ T = x");
            claim_of_pair(arena, &claims, type_convertible(from, to, NULL), i, j, "_ = T(x)");
            if (type_is_interface(from))
                claim_of_pair(arena, &claims, type_assertable(from, to, NULL), i, j, "_ = x.(T)");
        }
    }
    assert_compiler_agrees(&fixture, "amd64", &claims);
    project_free(&fixture.project);
}

TEST(judges_constraints_as_the_compiler_does) {
    Fixture fixture;
    start(&fixture);
    Arena *arena = &fixture.project.arena;
    Claims claims = {0};
    for (size_t j = 0; j < COUNT_OF(constraints); j++)
        claim(arena, &claims, true, arena_printf(arena, "func f%zu[_ %s]() {}", j, constraints[j]));
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        Type *type = fixture.values.items[i]->type;
        claim_of_pair(arena, &claims, type_is_comparable(type), i, i, "_ = x == x");
        claim_of_pair(arena, &claims, type_has_nil(type), i, i, "x = nil");
        claim_of_pair(arena, &claims, type_is(type, CLASS_ORDERED), i, i, "_ = x < x");
        for (size_t j = 0; j < COUNT_OF(constraints); j++)
            claim_of_pair(arena, &claims,
                          type_satisfies(type, fixture.bounds.items[j]->param.constraint, NULL), i,
                          i, arena_printf(arena, "f%zu[T]()", j));
    }
    assert_compiler_agrees(&fixture, "amd64", &claims);
    project_free(&fixture.project);
}

static void claim_number(Arena *arena, Claims *claims, const char *function, size_t index,
                         int64_t number) {
    for (int64_t error = 0; error <= 1; error++)
        claim_of_pair(arena, claims, error == 0, index, index,
                      arena_printf(arena, "var _ [%" PRId64 "]int = [unsafe.%s]int{}",
                                   number + error, function));
}

TEST(lays_values_out_as_the_compiler_does) {
    const Target targets[] = {{.arch = "amd64", .word_size = 8}, {.arch = "386", .word_size = 4}};
    Fixture fixture;
    start(&fixture);
    Arena *arena = &fixture.project.arena;
    for (const Target *target = targets; target < targets + COUNT_OF(targets); target++) {
        Claims claims = {0};
        for (size_t i = 0; i < COUNT_OF(types); i++) {
            Type *type = fixture.values.items[i]->type;
            if (type->kind == TYPE_PARAM) {
                assert_true(type_size(target, type) < 0);
                continue;
            }
            claim_number(arena, &claims, "Sizeof(x)", i, type_size(target, type));
            claim_number(arena, &claims, "Alignof(x)", i, type_alignment(target, type));
            if (text_starts_with(text_of(types[i]), "struct{a "))
                claim_number(arena, &claims, "Offsetof(x.b)", i,
                             type_field_offset(target, type, 1));
        }
        assert_compiler_agrees(&fixture, target->arch, &claims);
    }
    project_free(&fixture.project);
}

TEST(prints_types_as_they_are_written) {
    Fixture fixture;
    start(&fixture);
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        Buffer text = {0};
        type_print(&text, fixture.values.items[i]->type, fixture.file->package);
        assert_string_equal(buffer_finish(&text, &fixture.project.arena), types[i]);
    }
    project_free(&fixture.project);
}

TEST(finds_members_through_embedding) {
    TestProject project;
    const GoFile *file =
        project_create_with(&project, "package p\n"
                                      "type Base[T any] struct{ id int; value T }\n"
                                      "func (b *Base[U]) Get() U { return b.value }\n"
                                      "type Other struct{ id int }\n"
                                      "type Middle struct{ n int; Base[string]; Other }\n"
                                      "type Top struct{ *Top; *Middle }\n");
    Type *top = type_named(file, "Top");
    Member value = type_lookup(&project.arena, top, false, file->package, name_of("value"));
    assert_int_equal(value.path.count, 3);
    assert_memory_equal(value.path.items, ((uint32_t[]){1, 1, 1}), 3 * sizeof(uint32_t));
    assert_true(value.is_indirect);
    assert_ptr_equal(value.object->type, type_basic(TYPE_STRING));
    Member get = type_lookup(NULL, top, false, NULL, name_of("Get"));
    assert_ptr_equal(get.object->type->func.results.items[0]->type, type_basic(TYPE_STRING));
    assert_int_equal(type_lookup(NULL, top, false, file->package, name_of("id")).status,
                     MEMBER_AMBIGUOUS);
    assert_int_equal(type_lookup(NULL, top, false, NULL, name_of("value")).status, MEMBER_MISSING);
    assert_int_equal(
        type_lookup(NULL, type_named(file, "Middle"), false, NULL, name_of("Get")).status,
        MEMBER_NEEDS_POINTER);
    // Top, Middle, n, Base, Other, value and Get.
    assert_int_equal(type_members(&project.arena, top, false, file->package).count, 7);
    project_free(&project);
}

// struct{a, b struct{a, b ...}}, which has 2^depth leaves.
static Type *doubled(Arena *arena, Type *leaf, int depth) {
    for (int i = 0; i < depth; i++) {
        Type *pair = type_new(arena, TYPE_STRUCT);
        arena_push(arena, &pair->fields, object_new(arena, OBJECT_VAR, NULL, name_of("A"), leaf));
        arena_push(arena, &pair->fields, object_new(arena, OBJECT_VAR, NULL, name_of("B"), leaf));
        leaf = pair;
    }
    return leaf;
}

TEST(ends_on_exponentially_large_types) {
    Arena arena = {0};
    const Target target = {.word_size = 8};
    Type *param = type_new(&arena, TYPE_PARAM);
    Type *byte = type_byte();
    Type *large = type_substitute(&arena, doubled(&arena, param, 60), (Types){&param, 1, 1},
                                  (Types){&byte, 1, 1});
    assert_true(type_identical(type_clone(&arena, large), doubled(&arena, byte, 60)));
    assert_false(type_identical(large, doubled(&arena, type_rune(), 60)));
    assert_true(type_is_comparable(large));
    assert_false(type_is_parameterized(large));
    assert_false(type_has_pointers(large));
    assert_int_equal(type_size(&target, large), INT64_C(1) << 60);
    assert_true(type_size(&target, doubled(&arena, large, 4)) < 0);
    Buffer text = {0};
    type_print(&text, large, NULL);
    assert_true(text_ends_with(buffer_text(&text), "..."));
    buffer_free(&text);
    arena_free(&arena);
}

TEST(ends_on_types_that_contain_themselves) {
    TestProject project;
    const GoFile *file = project_create_with(&project, "package p\n"
                                                       "type A interface{ Next() interface{ A } }\n"
                                                       "type B interface{ Next() interface{ B } }\n"
                                                       "type Grow[T any] struct{ *Grow[[]T] }\n"
                                                       "var grown Grow[int]\n");
    assert_true(type_implements(type_named(file, "A"), type_named(file, "B"), NULL));
    assert_int_equal(type_lookup(NULL, type_named(file, "grown"), true, NULL, name_of("X")).status,
                     MEMBER_MISSING);
    project_free(&project);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(relates_every_pair_of_types_as_the_compiler_does),
        cmocka_unit_test(judges_constraints_as_the_compiler_does),
        cmocka_unit_test(lays_values_out_as_the_compiler_does),
        cmocka_unit_test(prints_types_as_they_are_written),
        cmocka_unit_test(finds_members_through_embedding),
        cmocka_unit_test(ends_on_exponentially_large_types),
        cmocka_unit_test(ends_on_types_that_contain_themselves),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
