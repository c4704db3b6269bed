#include "go/vet/vet.h"

#include "go/load/workspace.h"
#include "go/vet/analyzers.h"
#include "go/vet/wrappers.h"

#define ON(kind) (UINT64_C(1) << AST_##kind)
#define ON_FUNCTIONS (ON(FUNC_DECL) | ON(FUNC_LITERAL))
#define ON_DECLARATIONS (ON(FUNC_DECL) | ON(VAR_DECL) | ON(CONST_DECL) | ON(TYPE_DECL))
#define ON_COPIES                                                                                  \
    (ON_FUNCTIONS | ON(ASSIGN) | ON(VALUE_SPEC) | ON(CALL) | ON(COMPOSITE) | ON(RETURN) | ON(RANGE))

enum {
    KIND_COUNT = AST_TYPE_SPEC + 1
};

_Static_assert(KIND_COUNT <= 64, "each kind of node has a bit");

typedef struct Analyzer {
    const char *name;
    uint64_t kinds; // of the nodes that `check` is given
    void (*check)(Pass *pass, const Ast *node);
    bool bears_doubt; // what it finds holds even where some types are unknown
    void (*check_comments)(VetRun *run);
} Analyzer;

static const Analyzer analyzers[] = {
    {"appends", ON(CALL), .check = vet_appends},
    {"assign", ON(ASSIGN), .check = vet_assign},
    {"atomic", ON(ASSIGN), vet_atomic, .bears_doubt = true},
    {"bools", ON(BINARY), .check = vet_bools},
    {"buildtag", .check_comments = vet_buildtag},
    {"cgocall", ON(CALL), vet_cgocall, .bears_doubt = true},
    {"composites", ON(COMPOSITE), vet_composites, .bears_doubt = true},
    {"copylocks", ON_COPIES, vet_copylocks, .bears_doubt = true},
    {"defers", ON(DEFER), .check = vet_defers},
    {"directive", .check_comments = vet_directive},
    {"errorsas", ON(CALL), .check = vet_errorsas},
    {"hostport", ON(CALL), .check = vet_hostport},
    {"httpresponse", ON(CALL), .check = vet_httpresponse},
    {"ifaceassert", ON(ASSERT) | ON(TYPE_SWITCH), .check = vet_ifaceassert},
    {"loopclosure", ON(FOR) | ON(RANGE), .check = vet_loopclosure},
    {"lostcancel", ON(CALL), .check = vet_lostcancel},
    {"nilfunc", ON(BINARY), .check = vet_nilfunc},
    {"printf", ON(CALL) | ON_FUNCTIONS, .check = vet_printf},
    {"shift", ON(BINARY) | ON(ASSIGN), .check = vet_shift},
    {"sigchanyzer", ON(CALL), .check = vet_sigchanyzer},
    {"slog", ON(CALL), .check = vet_slog},
    {"stdmethods", ON(FUNC_DECL) | ON(INTERFACE_TYPE), .check = vet_stdmethods},
    {"stdversion", ON_DECLARATIONS, vet_stdversion, .bears_doubt = true},
    {"stringintconv", ON(CALL), .check = vet_stringintconv},
    {"structtag", ON(STRUCT_TYPE), vet_structtag, .bears_doubt = true},
    {"testinggoroutine", ON(FUNC_DECL) | ON(VAR_DECL), .check = vet_testinggoroutine},
    {"tests", ON(FUNC_DECL), .check = vet_tests},
    {"timeformat", ON(CALL), .check = vet_timeformat},
    {"unmarshal", ON(CALL), .check = vet_unmarshal},
    {"unreachable", ON_FUNCTIONS, vet_unreachable, .bears_doubt = true},
    {"unsafeptr", ON(CALL) | ON(UNARY), .check = vet_unsafeptr},
    {"unusedresult", ON(CALL), .check = vet_unusedresult},
    {"waitgroup", ON(GO), .check = vet_waitgroup},
};

// Some rows of the table, one bit for each.
typedef uint64_t Rows;

_Static_assert(COUNT_OF(analyzers) < 64, "each analyzer has a bit");

static Rows rows_named(Text name) {
    Rows rows = 0;
    for (size_t i = 0; i < COUNT_OF(analyzers); i++)
        if (text_is(name, analyzers[i].name) || text_is(name, "all"))
            rows |= UINT64_C(1) << i;
    return rows;
}

static Rows rows_in_use(const VetOptions *options) {
    Rows rows = rows_named(text_of("all"));
    for (Text rest = text_of(options->off ? options->off : ""); rest.size > 0;)
        rows &= ~rows_named(text_trim(text_cut(&rest, ',')));
    return rows;
}

Text vet_unknown_name(const char *list) {
    for (Text rest = text_of(list ? list : ""); rest.size > 0;) {
        Text name = text_trim(text_cut(&rest, ','));
        if (name.size > 0 && !rows_named(name))
            return name;
    }
    return text_of("");
}

// Removes the first of the rows, and puts its analyzer to work.
static const Analyzer *take_row(VetRun *run, Rows *rows) {
    const Analyzer *analyzer = &analyzers[__builtin_ctzll(*rows)];
    *rows &= *rows - 1;
    run->analyzer = analyzer->name;
    return analyzer;
}

static void check_comments(VetRun *run, Rows rows) {
    while (rows) {
        const Analyzer *analyzer = take_row(run, &rows);
        if (analyzer->check_comments)
            analyzer->check_comments(run);
    }
}

typedef struct Dispatch {
    Rows by_kind[KIND_COUNT];
    Rows bearing_doubt;
} Dispatch;

static Dispatch dispatch_of(Rows rows) {
    Dispatch dispatch = {0};
    for (size_t i = 0; i < COUNT_OF(analyzers); i++) {
        Rows row = rows & (UINT64_C(1) << i);
        for (uint64_t kinds = analyzers[i].kinds; kinds; kinds &= kinds - 1)
            dispatch.by_kind[__builtin_ctzll(kinds)] |= row;
        dispatch.bearing_doubt |= analyzers[i].bears_doubt ? row : 0;
    }
    return dispatch;
}

static bool is_stopped(const VetRun *run) {
    return run->options->request && request_stopped(run->options->request);
}

// Returns those that found nothing, and went by the declaration's own facts alone.
static Rows run_analyzers(Pass *pass, const Dispatch *dispatch, Rows chosen) {
    VetRun *run = pass->run;
    Rows passed = chosen;
    for (const Ast *node = pass->checked->root; node; node = pass->links[node->id].next) {
        Rows rows = dispatch->by_kind[node->kind] & chosen;
        if (rows && node->kind == AST_CALL)
            pass->callee = vet_callee(pass, node);
        while (rows) {
            Rows row = rows & -rows;
            uint32_t findings = run->report.findings.count;
            run->has_looked_outside = false;
            take_row(run, &rows)->check(pass, node);
            passed &=
                run->has_looked_outside || run->report.findings.count > findings ? ~row : passed;
        }
    }
    return passed;
}

// An analyzer that has passed a declaration needs no second look while its facts and its premise
// last.
static void check_declaration(VetRun *run, const Dispatch *dispatch, GoDecl *decl, Rows rows) {
    CheckedDecl *checked = (CheckedDecl *)check_decl(decl);
    if (!premise_holds(run, checked)) {
        checked->passed_analyzers = 0;
        checked->premise = (VetPremise){0};
    }
    if (checked->doubt)
        arena_push(run->arena, &run->report.unchecked, decl);
    rows &= checked->doubt ? dispatch->bearing_doubt : ~checked->passed_analyzers;
    if (!rows || go_decl_tree(decl)->errors.count > 0)
        return;
    Pass pass = vet_open(run, decl);
    Rows passed = run_analyzers(&pass, dispatch, rows);
    vet_close(&pass);
    if (!is_stopped(run))
        checked->passed_analyzers |= passed;
}

static void check_declarations(VetRun *run, Span span, Rows rows) {
    Dispatch dispatch = dispatch_of(rows);
    const GoFile *outer = type_view_from(run->file);
    for (uint32_t i = 0; i < run->file->decls.count && !is_stopped(run); i++) {
        GoDecl *decl = run->file->decls.items[i];
        if (decl->kind != DECL_IMPORT && go_decl_overlaps(decl, span))
            check_declaration(run, &dispatch, decl, rows);
    }
    type_view_from(outer);
}

VetReport vet_file(Arena *arena, GoFile *file, Span span, const VetOptions *options) {
    VetRun run = {.arena = arena, .options = options, .path = file->path, .text = file->text};
    run.file = file;
    run.rules = file->package->target->rules;
    run.wrappers.arena = run.returns.arena = run.locks.arena = &run.scratch;
    Rows rows = rows_in_use(options);
    check_comments(&run, rows);
    // A program under `//go:build ignore` is whole.
    bool is_fragment = workspace_exclusion(file) && file->package_name != name_of("main");
    if (rows && !is_fragment && !workspace_error(file->package->workspace))
        check_declarations(&run, span, rows);
    arena_free(&run.scratch);
    return run.report;
}

VetReport vet_comments(Arena *arena, Name path, Text text, const VetOptions *options) {
    VetRun run = {.arena = arena, .options = options, .path = path, .text = text};
    check_comments(&run, rows_in_use(options));
    arena_free(&run.scratch);
    return run.report;
}

VetMemory *vet_memory_create(void) {
    VetMemory *memory = memory_allocate(sizeof *memory);
    memory->searches.arena = &memory->arena;
    return memory;
}

void vet_memory_free(VetMemory *memory) {
    if (memory)
        arena_free(&memory->arena);
    free(memory);
}
