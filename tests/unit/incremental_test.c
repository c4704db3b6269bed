// After any sequence of edits, changes on disk, trims and interruptions, a session gives what a
// fresh one gives.
#include <stdlib.h>

#include "base/os/directory.h"
#include "go/escape/escape.h"
#include "go/results/calls.h"
#include "go/results/errors.h"
#include "support/project.h"
#include "support/test.h"

enum {
    SEEDS = 6,
    STEPS = 120,
    MOST_LINES = 30,
};

// A line's alternatives are separated by "|"; the first of each make a module that builds.
typedef struct Template {
    const char *path;
    const char *lines[MOST_LINES];
} Template;

static const Template templates[] = {
    {"base/base.go",
     {"|//go:build go1.21|//go:build never", "package base|package base|package other",
      "|import _ \"example.com/m/top\"|",
      "const Size = 4|const Size = 1 << 20|const Size = -1|var Size = 4",
      ("type T struct{ n int }|"
       "type T struct{ n int; p *int }|"
       "type T struct{ n int8; big [Size]int }"),
      "func (t *T) Get() int { return int(t.n) }|func (t T) Get() int { return int(t.n) + 1 }|",
      ("func Leaf(p *int) int { return *p }|"
       "func Leaf(p *int) int { Sink = p; return 0 }|"
       "func Leaf(p *int) int { defer func() {}(); return 1 }|"
       "func Leaf(p *int) int { return missing }|"
       "func Leaf(p *int) int { return Even(*p) }|"
       "func Leaf(p *int) int { if p {"),
      "var Sink *int|var Sink = new(int)",
      ("func Even(n int) int { if n == 0 { return 1 }; return Odd(n - 1) }|"
       "func Even(n int) int { return n }"),
      ("func Odd(n int) int { return Even(n) }|"
       "func Odd(n int) int { return 0 }|"
       "//go:noinline\nfunc Odd(int) int { return 0 }"),
      ("func Apply[E any](e E, f func(E) E) E { return f(e) }|"
       "func Apply[E any](e E, f func(E) E) E { return f(f(e)) }"),
      ("func Each(yield func(int) bool) { yield(1) }|"
       "func Each(yield func(int) bool) { _ = yield(1) && yield(2) }")}},
    {"base/more.go",
     {"package base", "var first = Odd(1)|var first = func() int { return Even(2) }()|",
      ("func Make() []int { return make([]int, Size) }|"
       "func Make() []int { return nil }|"
       "func Make() {}"),
      // Which instances of Get there are rests on the bodies below.
      "type Cell[E any] struct{ e E }", "func (c Cell[E]) Get() E { return c.e }",
      ("func Deep[E any](e E) any { return e }|"
       "func Deep[E any](e E) any { return Cell[E]{e} }|"
       "func Deep[E any](e E) any { return Cell[*Cell[E]]{} }"),
      "func Outer[E any](e E) any { return Deep(e) }|func Outer[E any](e E) any { return nil }",
      ("func Use() any { return Outer(1) }|"
       "func Use() any { type l int8; return Outer(l(1)) }|"
       "func Use() any { type l struct{ c Cell[string] }; return Outer(l{}) }")}},
    {"base/base_test.go",
     {"package base|package base_test", "|import _ \"example.com/m/middle\"",
      "func helper() int { return Apply(1, Odd) }|func (T) Extra() {}|func Even() {}"}},
    {"middle/middle.go",
     {"package middle",
      "import \"example.com/m/base\"|import base \"unicode/utf8\"|import \"example.com/m/base\"",
      "type Getter interface{ Get() int }|type Getter = *base.T",
      ("func Wrap() int { x := 1; return base.Leaf(&x) }|"
       "func Wrap() int { return len(base.Make()) }"),
      ("func Through() int { var g Getter = &base.T{}; return g.Get() }|"
       "func Through() int { return 0 }"),
      ("func Twice(n int) int { return base.Apply(n, func(m int) int { return m + n }) }|"
       "func Twice(n int) (s int) { for m := range base.Each { s += m }; return }")}},
    {"top/top.go",
     {"package top", "import \"example.com/m/middle\"",
      ("func Top() int { return middle.Wrap() + middle.Through() }|"
       "func Top() int { return middle.Twice(2) }"),
      "|// a comment that moves what follows|/* never closed",
      "func Last() *int { n := Top(); return &n }|func Last() *int { return nil }"}},
    // The first alternatives let the session keep most of the package when T's fields change.
    {"fields/fields.go",
     {"package fields",
      "import \"unsafe\"",
      "var _ unsafe.Pointer",
      ("type T struct{ n int }|"
       "type T struct{ n int; p *int }|"
       "type T struct{ n int; big [1 << 20]int }|"
       "type T struct{ n int; f func() }|"
       "type T struct{ n int; Base }|"
       "type T struct{ Base; p *int }|"
       "type T struct{ n int; b Box[int] }|"
       "type T struct{ n string }|"
       "type T struct{ n int; half }|"
       "type T struct{ n int; x ]; }|"
       "type T struct{ n int; t T }|"
       "type T struct{ n int; Get int }|"
       "type T struct{ n [unsafe.Sizeof((*T).Get)]int }|"
       "type T struct{}"),
      "type Base struct{ n int8 }",
      "func (b *Base) Name() string { return \"\" }",
      "type Box[E any] struct{ e E }",
      "func (b *Box[E]) Open() E { return b.e }",
      "func (t *T) Get() int { return int(t.n) }",
      "type Far struct{ t *T; m int }",
      "type Near struct{ *T }",
      "type List []T",
      "type Keyed map[T]int",
      "func Bystander(f *Far) int { return f.m }",
      "func Reach(f *Far) int { return f.t.Get() }",
      "func Caller(f *Far) int { return Reach(f) + Fresh() }",
      "func Fresh() int { return len(make(List, 1)) }",
      "func Promote(n Near) any { return n.n }",
      "func Named(n Near) interface{ Name() string } { return n }",
      "func Same(a, b *T) bool { return *a == *b }",
      "func Local() { type l struct{ t T }; var x l; p := &x; _ = p }",
      "var Late func() *T = func() *T { return &T{} }",
      ("||||type Whole struct{ t T }\nfunc Hold(w Whole) *Whole { return &w }|"
       "type Twin T\nfunc Copy(t *Twin) any { return t.n }|"
       "const Size = unsafe.Sizeof(T{})\nfunc Room() int { return len(make([]byte, Size)) }|"
       "var First = T{}.n\nfunc Read() int { return First }|"
       "func New[E any]() int { var e E; return len([]E{e}) }\nvar _ int = New[T]()|"
       "func T() {}")}},
    {"user/user.go",
     {"package user", "import \"example.com/m/fields\"",
      "func Use() int { return new(fields.T).Get() + fields.Fresh() }"}},
    {"go.mod", {"module example.com/m", "go 1.26|go 1.26|go 1.22"}},
};

typedef struct World {
    TestProject project;
    uint64_t seed;
    uint32_t choices[COUNT_OF(templates)][MOST_LINES];
} World;

static Text alternative(const char *line, uint32_t choice) {
    uint32_t count = 1;
    for (const char *at = line; *at; at++)
        count += *at == '|';
    Text rest = text_of(line);
    for (choice %= count; choice; choice--)
        text_cut(&rest, '|');
    return text_cut(&rest, '|');
}

static const char *render(World *world, size_t file) {
    Buffer text = {0};
    for (size_t i = 0; templates[file].lines[i]; i++) {
        buffer_add_text(&text, alternative(templates[file].lines[i], world->choices[file][i]));
        buffer_add(&text, "\n");
    }
    return buffer_finish(&text, &world->project.arena);
}

static void describe_escapes(Buffer *out, Arena *arena, GoDecl *decl) {
    bool is_estimate = false;
    Units units = decision_units(arena, decl, &is_estimate);
    for (uint32_t i = 0; i < units.count; i++) {
        Escapes escapes = {0};
        escape_analyse(arena, units.items[i], NULL, &escapes);
        for (uint32_t j = 0; j < escapes.sites.count; j++)
            buffer_printf(out, "  site %u: %d, of %d bytes\n",
                          escapes.sites.items[j].where.shown.anchor,
                          escapes.sites.items[j].placement, (int)escapes.sites.items[j].size);
        for (uint32_t j = 0; j < escapes.params.count; j++)
            buffer_printf(out, "  %s: %d\n", escapes.params.items[j].name,
                          escapes.params.items[j].heap.derefs);
    }
}

static void describe_declaration(Buffer *out, Arena *arena, GoDecl *decl) {
    Decisions decisions = {0};
    decisions_of(arena, decl, &decisions);
    for (uint32_t i = 0; i < decisions.count; i++)
        buffer_printf(out, "%u %s: %s\n", decisions.items[i].name_span.start,
                      decision_name(arena, &decisions.items[i]),
                      decision_message(arena, &decisions.items[i]));
    Calls calls = calls_of(arena, decl);
    for (uint32_t i = 0; i < calls.count; i++)
        buffer_printf(out, "  call %u: %d, with %u inside\n", calls.items[i]->anchor,
                      calls.items[i]->site->outcome, calls.items[i]->inner.count);
    describe_escapes(out, arena, decl);
}

static const char *describe(World *world, Session *session, size_t index) {
    GoFile *file = session_file(session, project_path(&world->project, templates[index].path));
    if (!file)
        return "absent";
    Arena arena = {0};
    Buffer out = {0};
    Diagnostics errors = {0};
    errors_of_types(&arena, file, &errors);
    buffer_printf(&out, "%s: %s\n", templates[index].path,
                  file->package->error ? file->package->error : "");
    for (uint32_t i = 0; i < errors.count; i++)
        buffer_printf(&out, "%u: %s\n", errors.items[i].span.start, errors.items[i].message);
    for (uint32_t i = 0; i < file->decls.count; i++)
        describe_declaration(&out, &arena, file->decls.items[i]);
    arena_free(&arena);
    return buffer_finish(&out, &world->project.arena);
}

static void assert_as_fresh(World *world, size_t file) {
    Session *fresh = session_create(NULL);
    const Overlays *overlays = session_overlays(world->project.session);
    for (uint32_t i = 0; i < overlays->files.count; i++)
        session_set_text(fresh, overlays->files.items[i].path,
                         buffer_text(&overlays->files.items[i].text));
    const char *expected = describe(world, fresh, file);
    session_free(fresh);
    assert_string_equal(describe(world, world->project.session, file), expected);
}

// Changes one line, and puts the others right now and then, so that most states nearly build.
static void vary(World *world, size_t file) {
    uint32_t count = 1;
    while (templates[file].lines[count])
        count++;
    for (uint32_t i = 0; i < count; i++)
        if (random_below(&world->seed, 6) == 0)
            world->choices[file][i] = 0;
    world->choices[file][random_below(&world->seed, count)] = random_below(&world->seed, 60);
}

static void take_step(World *world) {
    TestProject *project = &world->project;
    size_t file = random_below(&world->seed, COUNT_OF(templates));
    bool is_module = file == COUNT_OF(templates) - 1;
    Name path = project_path(project, templates[file].path);
    vary(world, file);
    uint32_t action = random_below(&world->seed, 16);
    if (action < 3 || is_module)
        project_write(project, templates[file].path, render(world, file));
    else if (action == 3)
        directory_remove(path);
    else if (action == 4)
        session_clear_text(project->session, path);
    else if (action == 5)
        session_trim_now(project->session);
    else
        session_set_text(project->session, path, text_of(render(world, file)));
    session_refresh(project->session);
}

static bool runs_out(Request *request) {
    uint32_t *questions = request->owner;
    return *questions == 0 || --*questions == 0;
}

// Returns whether the work was cut short.
static bool describe_briefly(World *world, size_t file) {
    uint32_t questions = 1 + random_below(&world->seed, 40);
    Request request = {.should_stop = runs_out, .owner = &questions};
    session_attend(world->project.session, &request);
    describe(world, world->project.session, file);
    session_attend(world->project.session, NULL);
    return questions == 0;
}

static void run_world(uint64_t seed) {
    World world = {.project = project_create(), .seed = seed};
    for (size_t i = 0; i < COUNT_OF(templates); i++)
        project_write(&world.project, templates[i].path, render(&world, i));
    assert_mentions(describe(&world, world.project.session, 3), "Wrap: can inline");
    uint32_t interruptions = 0;
    for (int step = 0; step < STEPS; step++) {
        take_step(&world);
        for (uint32_t count = random_below(&world.seed, 3); count; count--)
            interruptions +=
                describe_briefly(&world, random_below(&world.seed, COUNT_OF(templates) - 1));
        // Asking about only some files leaves the caches partly filled, in ever other orders.
        for (uint32_t count = random_below(&world.seed, 4); count; count--)
            assert_as_fresh(&world, random_below(&world.seed, COUNT_OF(templates) - 1));
    }
    assert_true(interruptions > 0);
    project_free(&world.project);
}

// Returns how many of the edits kept a function that has nothing to do with the fields.
static uint32_t edit_fields(uint64_t seed) {
    enum {
        FIELDS = 5, // among the templates
        STRUCT_LINE = 3,
        LAST_LINE = 22,
        BYSTANDER = 12 // among the declarations
    };
    World world = {.project = project_create(), .seed = seed};
    for (size_t i = 0; i < COUNT_OF(templates); i++)
        project_write(&world.project, templates[i].path, render(&world, i));
    Session *session = world.project.session;
    Name path = project_path(&world.project, templates[FIELDS].path);
    uint32_t kept = 0;
    for (int step = 0; step < STEPS; step++) {
        uint32_t line = random_below(&world.seed, 6) ? STRUCT_LINE : LAST_LINE;
        world.choices[FIELDS][line] = random_below(&world.seed, 140);
        Text text = text_of(render(&world, FIELDS));
        bool is_new = !text_equal(text, session_file(session, path)->text);
        session_set_text(session, path, text);
        const GoDecl *bystander = session_file(session, path)->decls.items[BYSTANDER];
        assert_string_equal(bystander->names.items[0].name, "Bystander");
        kept += is_new && bystander->checked;
        if (random_below(&world.seed, 4) == 0)
            describe_briefly(&world, FIELDS);
        for (uint32_t count = random_below(&world.seed, 4); count; count--)
            assert_as_fresh(&world, FIELDS + random_below(&world.seed, 2));
    }
    project_free(&world.project);
    return kept;
}

// INLENS_SEEDS asks for a longer run.
static uint64_t seed_count(void) {
    const char *wanted = getenv("INLENS_SEEDS");
    return wanted ? strtoull(wanted, NULL, 10) : SEEDS;
}

TEST(edits_give_what_a_fresh_session_gives) {
    for (uint64_t seed = 1; seed <= seed_count(); seed++)
        run_world(seed);
}

TEST(edits_of_fields_keep_only_what_is_still_right) {
    uint32_t kept = 0;
    for (uint64_t seed = 1; seed <= seed_count(); seed++)
        kept += edit_fields(seed);
    assert_true(kept > STEPS / 2);
}

static uint32_t heap_sites_after(TestProject *project, const char *other_body) {
    Name path = project_path(project, "user.go");
    const char *text = arena_printf(&project->arena,
                                    "package user\nimport \"example.com/m/maker\"\n"
                                    "func other() { %s }\n"
                                    "func Use() int { s := maker.Make(); s = maker.Make(); "
                                    "return s.Size() }\n",
                                    other_body);
    session_set_text(project->session, path, text_of(text));
    GoDecl *use = array_last(&session_file(project->session, path)->decls);
    bool is_estimate = false;
    Escapes escapes = {0};
    escape_analyse(&project->arena, decision_units(&project->arena, use, &is_estimate).items[0],
                   NULL, &escapes);
    uint32_t count = 0;
    for (uint32_t i = 0; i < escapes.sites.count; i++)
        count += escapes.sites.items[i].escapes;
    return count;
}

// The counts are those of `go build -gcflags=-m`.
TEST(a_type_that_another_body_names_lets_a_call_be_devirtualized) {
    TestProject project = project_create();
    project_write(&project, "go.mod", "module example.com/m\ngo 1.26\n");
    project_write(&project, "maker/maker.go",
                  "package maker\ntype T struct{ n int }\nfunc (t *T) Size() int { return t.n }\n"
                  "func Make() interface{ Size() int } { return &T{} }\n");
    assert_int_equal(heap_sites_after(&project, ""), 2);
    assert_int_equal(heap_sites_after(&project, "_ = maker.T{}"), 0);
    assert_int_equal(heap_sites_after(&project, ""), 2);
    project_free(&project);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(edits_give_what_a_fresh_session_gives),
        cmocka_unit_test(edits_of_fields_keep_only_what_is_still_right),
        cmocka_unit_test(a_type_that_another_body_names_lets_a_call_be_devirtualized),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
