// Writes a table-driven test of a function or method into the `_test.go` file beside it.
#include "base/os/path.h"
#include "go/load/workspace.h"
#include "go/refactor/actions/table.h"
#include "ide/words.h"

enum {
    FIRST_WITH_TEST_CONTEXT = 24 // the N of go1.N
};

typedef struct Test {
    Draft *draft;
    Speller *speller; // for the test's file
    const Object *function;
    Type *signature;
    const char *label; // "F" or "T.M"
    Strings names;     // of the table's columns
    Buffer columns;
    const char *tester; // the names of the *testing.T, and of the table's row
    const char *row;
} Test;

static const Object *function_at(const Draft *draft) {
    if (!draft->decl || draft->decl->kind != DECL_FUNC || draft->file->is_test ||
        draft->patch.request->document->untitled ||
        !text_ends_with(text_of(draft->file->path), ".go"))
        return NULL;
    const Ast *root = draft->body->function;
    const Object *function = draft->body->checked->function;
    if (!function || ast_is_blank(root->func_decl.name))
        return NULL;
    bool is_entry =
        strcmp(function->name, "init") == 0 ||
        (strcmp(function->name, "main") == 0 && strcmp(draft->file->package_name, "main") == 0);
    return is_entry && !draft->decl->receiver ? NULL : function;
}

static const char *label_of(const Draft *draft, const char *separator) {
    Name receiver = draft->decl->receiver;
    return arena_printf(draft->arena, "%s%s%s", receiver ? receiver : "", receiver ? separator : "",
                        function_at(draft)->name);
}

static const char *offer(const Draft *draft) {
    return function_at(draft)
               ? arena_printf(draft->arena, "Add a test for %s", label_of(draft, "."))
               : NULL;
}

// A name for a variable of the test, which hides nothing that the function's heading names.
static const char *variable_name(const Draft *draft, const char *stem) {
    Text heading =
        go_decl_text(draft->decl, (Span){0, draft->body->function->func_decl.type->span.end});
    const char *name = stem;
    for (unsigned number = 2; words_mention(heading, name) &&
                              package_lookup(draft->file->package, name_of(name), draft->file);
         number++)
        name = name_numbered(draft->arena, stem, number);
    return name;
}

// Returns how the loop over the table names it.
static const char *add_column(Test *test, const char *stem, Type *type) {
    Arena *arena = test->draft->arena;
    const char *name = stem;
    for (unsigned number = 2; strings_hold(test->names, name); number++)
        name = name_numbered(arena, stem, number);
    arena_push(arena, &test->names, name);
    buffer_printf(&test->columns, "%s %s\n", name, speller_type(test->speller, type));
    return arena_printf(arena, "%s.%s", test->row, name);
}

static const char *member(const Test *test, const char *path, const char *name) {
    const Package *package = package_import(test->draft->file->package, name_of(path));
    return arena_printf(test->draft->arena, "%s%s", speller_qualifier(test->speller, package),
                        name);
}

static bool is_context(const Type *type) {
    const Object *object = type->kind == TYPE_NAMED ? type->named.object : NULL;
    return object && object->package && strcmp(object->package->path, "context") == 0 &&
           strcmp(object->name, "Context") == 0;
}

static const char *arguments(Test *test) {
    Arena *arena = test->draft->arena;
    Objects params = test->signature->func.params;
    Strings values = {0};
    for (uint32_t i = 0; i < params.count; i++) {
        const Object *param = params.items[i];
        const char *stem = param->name && strcmp(param->name, "_") != 0 ? param->name : "arg";
        const char *value = arena_printf(arena, "%s.Context()", test->tester);
        if (!is_context(param->type))
            value = add_column(test, stem, param->type);
        else if (test->draft->file->language_version < FIRST_WITH_TEST_CONTEXT)
            value = member(test, "context", "Background()");
        arena_push(arena, &values, value);
    }
    return arena_printf(arena, "%s%s", comma_list(arena, values),
                        test->signature->func.is_variadic ? "..." : "");
}

static const char *call_of(Test *test, const char *type_args) {
    Arena *arena = test->draft->arena;
    const Object *receiver = test->signature->func.receiver;
    const char *owner =
        receiver ? arena_printf(arena, "%s.", add_column(test, "receiver", receiver->type))
                 : speller_qualifier(test->speller, test->function->package);
    return arena_printf(arena, "%s%s%s(%s)", owner, test->function->name, type_args,
                        arguments(test));
}

static void write_comparison(Test *test, Buffer *out, const char *got, Type *type) {
    if (type_underlying(type)->kind == TYPE_FUNC) {
        buffer_printf(out, "if %s == nil {\n%s.Error(\"%s() gave a nil function\")\n}\n", got,
                      test->tester, test->label);
        return;
    }
    const char *want = add_column(test, "want", type);
    if (type_is(type, CLASS_BOOLEAN | CLASS_NUMERIC | CLASS_STRING))
        buffer_printf(out, "if %s != %s {\n", got, want);
    else
        buffer_printf(out, "if !%s(%s, %s) {\n", member(test, "reflect", "DeepEqual"), got, want);
    buffer_printf(out, "%s.Errorf(\"%s() = %%v, want %%v\", %s, %s)\n}\n", test->tester,
                  test->label, got, want);
}

static const char *checks(Test *test, const char *call) {
    Arena *arena = test->draft->arena;
    Objects results = test->signature->func.results;
    bool may_fail = results.count && type_identical(array_last(&results)->type, type_error());
    Strings names = {0};
    Buffer comparisons = {0};
    for (uint32_t i = 0; i + may_fail < results.count; i++) {
        arena_push(arena, &names, name_numbered(arena, "got", i + 1));
        write_comparison(test, &comparisons, array_last(&names), results.items[i]->type);
    }
    const char *failure = "";
    if (may_fail) {
        const char *wanted = add_column(test, "wantErr", type_basic(TYPE_BOOL));
        arena_push(arena, &names, "err");
        failure = arena_printf(arena,
                               "if (err != nil) != %s {\n%s.Fatalf(\"%s() error = %%v, want one: "
                               "%%v\", err, %s)\n}\n%s",
                               wanted, test->tester, test->label, wanted,
                               comparisons.size ? "if err != nil {\nreturn\n}\n" : "");
    }
    return arena_printf(arena, "%s%s%s\n%s%s", comma_list(arena, names), names.count ? " := " : "",
                        call, failure, buffer_finish(&comparisons, arena));
}

// Each type parameter gets the first type that its constraint names, or else int. One that is
// written with others, as in `S ~[]E`, gets theirs.
static Types sample_types(Arena *arena, Types params) {
    Types args = {0};
    for (uint32_t i = 0; i < params.count; i++) {
        const TypeSet *set = type_set(params.items[i]);
        Type *type = set->terms.count     ? set->terms.items[0].type
                     : set->methods.count ? params.items[i]->param.constraint
                                          : type_basic(TYPE_INT);
        arena_push(arena, &args, type);
    }
    for (uint32_t round = 0; round < params.count; round++)
        for (uint32_t i = 0; i < params.count; i++)
            args.items[i] = type_substitute(arena, args.items[i], params, args);
    return args;
}

static Objects instantiated(Arena *arena, Objects variables, Types params, Types args) {
    Objects copies = {0};
    for (uint32_t i = 0; i < variables.count; i++) {
        const Object *variable = variables.items[i];
        arena_push(arena, &copies,
                   object_new(arena, OBJECT_VAR, variable->package, variable->name,
                              type_substitute(arena, variable->type, params, args)));
    }
    return copies;
}

// Makes the signature a plain one, and returns the call's type arguments, such as "[int]".
static const char *instantiate(Test *test) {
    Arena *arena = test->draft->arena;
    const Type *generic = test->signature;
    Types params = generic->func.type_params;
    Types args = sample_types(arena, params);
    test->signature = type_new(arena, TYPE_FUNC);
    test->signature->func.is_variadic = generic->func.is_variadic;
    test->signature->func.params = instantiated(arena, generic->func.params, params, args);
    test->signature->func.results = instantiated(arena, generic->func.results, params, args);
    Object *receiver = generic->func.receiver;
    if (receiver)
        test->signature->func.receiver =
            instantiated(arena, (Objects){&receiver, 1, 1}, params, args).items[0];
    Strings own = {0};
    for (uint32_t i = generic->func.receiver_param_count; i < args.count; i++)
        arena_push(arena, &own, speller_type(test->speller, args.items[i]));
    return own.count ? arena_printf(arena, "[%s]", comma_list(arena, own)) : "";
}

static const char *test_text(Draft *draft, Speller *speller) {
    Test test = {draft,
                 speller,
                 function_at(draft),
                 locals_signature(draft->locals, draft->body->function),
                 .label = label_of(draft, "."),
                 .tester = variable_name(draft, "t"),
                 .row = variable_name(draft, "tt")};
    const char *subject = label_of(draft, "_");
    const char *name = draft_global_name(
        draft, arena_printf(draft->arena, name_is_exported(name_of(subject)) ? "Test%s" : "Test_%s",
                            subject));
    add_column(&test, "name", type_basic(TYPE_STRING));
    const char *body = checks(&test, call_of(&test, instantiate(&test)));
    const char *type = member(&test, "testing", "T");
    const char *table = variable_name(draft, "tests");
    Buffer out = {0};
    buffer_printf(&out, "\nfunc %s(%s *%s) {\n", name, test.tester, type);
    buffer_printf(&out, "%s := []struct {\n%s}{\n// TODO: add cases.\n}\n", table,
                  buffer_finish(&test.columns, draft->arena));
    buffer_printf(&out, "for _, %s := range %s {\n", test.row, table);
    buffer_printf(&out, "%s.Run(%s.name, func(%s *%s) {\n%s})\n}\n}\n", test.tester, test.row,
                  test.tester, type, body);
    return buffer_finish(&out, draft->arena);
}

// "a_linux.go" gives "a_linux_test.go", or with an infix "a_internal_linux_test.go".
static Name test_path(const Draft *draft, const char *infix) {
    Name path = draft->file->path;
    const char *suffix = constraining_suffix(path);
    return name_of(arena_printf(draft->arena, "%.*s%s%.*s_test.go", (int)(suffix - path), path,
                                infix, (int)(strlen(suffix) - strlen(".go")), suffix));
}

static const char *write_into(Draft *draft, Name path) {
    Session *session = go_session(draft->patch.request);
    bool exists = overlays_kind(session_overlays(session), path) != FILE_MISSING;
    const GoFile *file = exists ? session_file(session, path) : NULL;
    if (exists && (!file || !file->package_name || workspace_exclusion(file)))
        return arena_printf(draft->arena, "%s is not built with this file", path_base(path));
    FilePatch *part = file ? patch_file(&draft->patch, file)
                           : patch_new_file(&draft->patch, draft->file->package, path,
                                            file_preamble(draft->arena, draft->file));
    uint32_t end = file ? (uint32_t)file->text.size : 0;
    arena_push(draft->arena, &part->edits, ((TextEdit){{end, end}, "\n"}));
    const char *text = test_text(draft, &part->speller);
    arena_push(draft->arena, &part->edits, ((TextEdit){{end, end}, text}));
    return draft_finish(draft);
}

// The usual file may be in the external test package, which sees only what is exported.
static const char *make(Draft *draft) {
    if (!locals_signature(draft->locals, draft->body->function))
        return "the function has an error";
    const char *problem = write_into(draft, test_path(draft, ""));
    if (!problem || request_stopped(draft->patch.request))
        return problem;
    draft_restart(draft);
    return write_into(draft, test_path(draft, "_internal"));
}

const Refactoring add_test_refactoring = {ACTION_SOURCE, "addTest", offer, make};
