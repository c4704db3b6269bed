// inlens doctor: what was found from the working folder, and what is wrong with it.
#include "base/os/path.h"
#include "base/os/process.h"
#include "cli/findings.h"
#include "cli/terminal.h"
#include "go/load/modules.h"
#include "go/session/state.h"

typedef struct Row {
    const char *key; // for JSON
    const char *label;
    const char *value;
} Row;

typedef struct Examination {
    Arena *arena;
    Array(Row) rows;
    Strings problems; // these stop an analysis
    Strings notes;
    Map seen; // problems and notes
} Examination;

static void add_row(Examination *exam, const char *key, const char *label, const char *value) {
    arena_push(exam->arena, &exam->rows, ((Row){key, label, value && *value ? value : NULL}));
}

static void add_once(Examination *exam, Strings *list, const char *message) {
    if (!message || map_get(&exam->seen, name_of(message)))
        return;
    map_put(&exam->seen, name_of(message), exam);
    arena_push(exam->arena, list, name_of(message));
}

static const char *main_modules(Arena *arena, const Modules *modules) {
    Buffer list = {0};
    for (uint32_t i = 0; i < modules->main_count; i++) {
        const Module *module = modules->all.items[i];
        buffer_printf(&list, "%s%s (go 1.%d)", i ? ", " : "", *module->path ? module->path : "std",
                      modfile_language_version(module->file));
    }
    return buffer_finish(&list, arena);
}

static void describe_build(Examination *exam, const Modules *modules) {
    const Environment *environment = modules->environment;
    const Target *target = &environment->target;
    add_row(exam, "inlens", "inlens", INLENS_VERSION);
    add_row(exam, "goroot", "Go root", environment->goroot);
    add_row(exam, "goVersion", "Go version", environment->release);
    add_row(exam, "go", "go program", environment_program(environment, "go"));
    add_row(exam, "target", "Target", arena_printf(exam->arena, "%s/%s", target->os, target->arch));
    add_row(exam, "cgo", "cgo", target->cgo ? "on" : "off");
    add_row(exam, "tags", "Tags", environment->user_tags);
    add_row(exam, "module", "Module", main_modules(exam->arena, modules));
    add_row(exam, "root", "Folder", modules->root);
    add_row(exam, "work", "go.work", modules->work ? modules->work->path : NULL);
    add_row(exam, "vendor", "Vendor folder", modules->vendor);
    add_row(exam, "moduleCache", "Module cache", environment->module_cache);
}

static void examine_tools(Examination *exam, const Modules *modules) {
    const Environment *environment = modules->environment;
    add_once(exam, &exam->problems, environment->goroot ? NULL : environment->missing_goroot);
    if (!modules->root)
        add_once(exam, &exam->notes,
                 "there is no go.mod here or above, so only the standard library can be imported");
    if (modules->ignores_work)
        add_once(exam, &exam->notes,
                 "go.work leaves this module out, so it is taken alone: `go work use .` adds it");
    if (!environment_program(environment, "go"))
        add_once(exam, &exam->notes,
                 "no go program was found: the compiler engine and `inlens verify` need one");
    if (!process_find("git"))
        add_once(exam, &exam->notes, "git is not on PATH: `inlens diff` needs it");
}

static void examine_package(Examination *exam, Package *package) {
    add_once(exam, &exam->problems, package_read(package)->error);
    for (uint32_t i = 0; i < package->files.count; i++) {
        const GoFile *file = package->files.items[i];
        for (uint32_t j = 0; j < file->imports.count; j++) {
            Name path = file->imports.items[j].path;
            if (path != name_of("C") && path != name_of("unsafe"))
                add_once(exam, &exam->problems, package_import(package, path)->error);
        }
    }
    const char *reason = package_inexact_reason(package);
    if (reason && package->uses_cgo)
        reason = arena_printf(exam->arena, "%s (%s)", reason, package->path);
    if (reason)
        add_once(exam, &exam->notes,
                 arena_printf(exam->arena,
                              "native results are estimates, and `auto` asks the compiler: %s",
                              reason));
}

static void examine_packages(Examination *exam, Session *session, Workspace *workspace) {
    Packages packages = {0};
    workspace_packages(workspace, &packages);
    for (uint32_t i = 0; i < packages.count; i++) {
        examine_package(exam, packages.items[i]);
        session_trim(session);
    }
    array_free(&packages);
}

static void print_list(Style style, const char *label, Strings messages) {
    for (uint32_t i = 0; i < messages.count; i++) {
        terminal_print(style, "%s: ", label);
        terminal_print(STYLE_PLAIN, "%s\n", messages.items[i]);
    }
}

static void print_text(const Examination *exam) {
    for (uint32_t i = 0; i < exam->rows.count; i++) {
        const Row *row = &exam->rows.items[i];
        terminal_print(STYLE_BOLD, "%-15s", row->label);
        terminal_print(row->value ? STYLE_PLAIN : STYLE_FAINT, "%s\n",
                       row->value ? row->value : "none");
    }
    terminal_print(STYLE_PLAIN, "\n");
    print_list(STYLE_NOTABLE, "note", exam->notes);
    print_list(STYLE_BAD, "problem", exam->problems);
    if (!exam->problems.count)
        terminal_print(STYLE_GOOD, "No problems found.\n");
}

static void write_list(Json *json, const char *key, Strings messages) {
    json_open_array(json, key);
    for (uint32_t i = 0; i < messages.count; i++)
        json_string(json, NULL, messages.items[i]);
    json_close_array(json);
}

static void print_json(const Examination *exam) {
    Json json = {0};
    json_open_object(&json, NULL);
    for (uint32_t i = 0; i < exam->rows.count; i++)
        json_string(&json, exam->rows.items[i].key, exam->rows.items[i].value);
    write_list(&json, "notes", exam->notes);
    write_list(&json, "problems", exam->problems);
    json_close_object(&json);
    json_print(&json);
}

static ExitStatus run_doctor(Invocation *invocation) {
    LoadOptions options = go_load_options(&invocation->settings);
    Session *session = session_create(&options);
    Workspace *workspace = session_workspace(session, path_current());
    Examination exam = {.arena = invocation->arena, .seen.arena = invocation->arena};
    describe_build(&exam, workspace_modules(workspace));
    add_once(&exam, &exam.problems, workspace_error(workspace));
    examine_tools(&exam, workspace_modules(workspace));
    if (!workspace_error(workspace))
        examine_packages(&exam, session, workspace);
    if (invocation->format == FORMAT_JSON)
        print_json(&exam);
    else
        print_text(&exam);
    session_free(session);
    return exit_status(true, exam.problems.count);
}

const Command doctor_command = {
    .name = "doctor",
    .arguments = "",
    .summary = "Show the Go root, target and module in use, and what is wrong",
    .formats = FORMAT_JSON,
    .analyses = true,
    .run = run_doctor,
};
