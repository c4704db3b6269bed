// inlens asm: a function's machine code beside its source.
#include "cli/findings.h"
#include "cli/function_target.h"
#include "cli/profile.h"
#include "cli/terminal.h"
#include "go/binary/assembly_run.h"
#include "go/binary/purpose.h"
#include "go/profile/instructions.h"
#include "go/results/decision.h"
#include "go/results/machine_code.h"
#include "go/search/uses.h"
#include "go/session/state.h"
#include "go/syntax/positions.h"
#include "ide/function_name.h"

// The name of a literal leads to the function that holds it.
static bool is_sought(FunctionTarget function, GoDecl *decl) {
    if (function.name)
        return decl->kind == DECL_FUNC && function_name_within(function.name, function_key(decl));
    return (decl->kind == DECL_FUNC || decl->kind == DECL_VAR) &&
           go_file_line(decl->file, decl->span.start) < function.line &&
           function.line <= go_file_line(decl->file, decl->span.end) + 1;
}

static GoDecl *find_in_match(FunctionTarget function, Match match, bool with_tests) {
    GoFiles files = {0};
    if (match.file)
        array_push(&files, match.file);
    else
        package_all_files(match.package, with_tests, &files);
    GoDecl *found = NULL;
    for (uint32_t i = 0; i < files.count; i++)
        for (uint32_t j = 0; j < files.items[i]->decls.count && !found; j++)
            if (is_sought(function, files.items[i]->decls.items[j]))
                found = files.items[i]->decls.items[j];
    array_free(&files);
    return found;
}

// Complains if there is none.
static GoDecl *find_declaration(const Invocation *invocation, Session *session) {
    const char *argument = invocation->arguments.items[0];
    FunctionTarget function = function_target_parse(invocation->arena, argument);
    Matches matches = {0};
    Buffer error = {0};
    GoDecl *decl = NULL;
    const char *fault = NULL;
    if (language_of_path(all_languages, argument))
        fault = arena_printf(invocation->arena, "give a line of the function too, as in %s:12",
                             argument);
    else if (!session_match(session, (Strings){&function.target, 1, 1}, &matches, &error))
        fault = buffer_finish(&error, invocation->arena);
    for (uint32_t i = 0; i < matches.count && !decl && !fault; i++) {
        Package *package = matches.items[i].package;
        fault = workspace_error(package->workspace);
        fault = fault ? fault : package_read(package)->error;
        decl = fault ? NULL : find_in_match(function, matches.items[i], invocation->tests);
    }
    if (fault)
        terminal_complain("%s", fault);
    else if (!decl)
        terminal_complain("found no function %s %s; `inlens inline %s` lists those that there are",
                          function.name ? "called" : "at", function.name ? function.name : argument,
                          function.target);
    array_free(&matches);
    return decl;
}

static void write_frame(Json *json, const char *function, FilePlace place) {
    json_open_object(json, NULL);
    json_string(json, "function", function);
    json_string(json, "path", place.path);
    json_integer(json, "line", place.line);
    json_close_object(json);
}

static void write_instruction(Json *json, const FunctionCode *code, const Instruction *instruction,
                              Purpose purpose) {
    json_integer(json, "offset", instruction->offset);
    json_integer(json, "size", instruction->size);
    json_string(json, "text", instruction->text);
    json_string(json, "purpose", purpose_name(purpose.kind));
    json_string(json, "note", purpose.words);
    json_open_array(json, "frames");
    FilePlace place = instruction->place;
    for (const CodeCall *call = instruction->call; call; place = call->place, call = call->parent)
        write_frame(json, call->callee, place);
    write_frame(json, code->symbol, place);
    json_close_array(json);
}

static void write_function(Arena *arena, Json *json, const ListingSource *source,
                           const FunctionCode *code) {
    static const char *const fits[] = {[CODE_UNSAMPLED] = "unsampled",
                                       [CODE_DIFFERS] = "differs",
                                       [CODE_AMBIGUOUS] = "ambiguous",
                                       [CODE_FITS] = "fits"};
    const Purpose *purposes = code_purposes(arena, source->assembly, code);
    CodeWeights weights = {0};
    json_open_object(json, NULL);
    json_string(json, "name", code->symbol);
    json_string(json, "path", code->place.path);
    json_integer(json, "line", code->place.line);
    json_integer(json, "size", code->size);
    json_integer(json, "frame", code->frame);
    if (source->profile) {
        weights = code_weigh(arena, code, source->decl->file->package->target->arch,
                             source->profile, source->sample_type);
        json_string(json, "profile", fits[weights.fit]);
    }
    json_open_array(json, "instructions");
    for (uint32_t i = 0; i < code->instructions.count; i++) {
        json_open_object(json, NULL);
        write_instruction(json, code, &code->instructions.items[i], purposes[i]);
        if (weights.weights)
            json_integer(json, "weight", weights.weights[i]);
        json_close_object(json);
    }
    json_close_array(json);
    json_close_object(json);
}

static void print_json(Arena *arena, const ListingSource *source, FunctionCodes codes) {
    Json json = {0};
    json_open_object(&json, NULL);
    json_open_array(&json, "functions");
    for (uint32_t i = 0; i < codes.count; i++)
        write_function(arena, &json, source, codes.items[i]);
    json_close_array(&json);
    json_close_object(&json);
    json_print(&json);
}

static void print_text(Arena *arena, const ListingSource *source) {
    static const Style styles[] = {[ROW_HEADING] = STYLE_BOLD,
                                   [ROW_REMARK] = STYLE_FAINT,
                                   [ROW_SOURCE] = STYLE_GOOD,
                                   [ROW_INSTRUCTION] = STYLE_PLAIN};
    ListingRows rows = {0};
    machine_code_list(arena, source, &rows);
    for (uint32_t i = 0; i < rows.count; i++) {
        terminal_print(styles[rows.items[i].kind], "%s", rows.items[i].text);
        if (rows.items[i].note)
            terminal_print(STYLE_NOTABLE, "%s", rows.items[i].note);
        terminal_print(STYLE_PLAIN, "\n");
    }
}

static ExitStatus show_run(const Invocation *invocation, ListingSource source,
                           const AssemblyRun *run) {
    for (uint32_t i = 0; i < run->errors.count; i++)
        terminal_print_at(stderr, run->errors.items[i].place, run->errors.items[i].message);
    if (run->errors.count > 0)
        return EXIT_FOUND;
    source.assembly = &run->assembly;
    FunctionCodes codes = machine_code_of(invocation->arena, source.assembly, source.decl);
    if (run->fault || codes.count == 0) {
        terminal_complain("no code for %s: %s", invocation->arguments.items[0],
                          run->fault ? run->fault : machine_code_absence(source.decl));
        return EXIT_UNABLE;
    }
    if (invocation->format == FORMAT_JSON)
        print_json(invocation->arena, &source, codes);
    else
        print_text(invocation->arena, &source);
    return EXIT_FINE;
}

// Complains and returns false if there is one that cannot be read.
static bool read_profile(const Invocation *invocation, Profile *profile, ListingSource *source) {
    Arena *arena = invocation->arena;
    const char *path = invocation_option(invocation, "--profile");
    const char *type = invocation_option(invocation, "--sample");
    const char *fault = path ? profile_read(arena, path, profile) : NULL;
    if (fault)
        fault = arena_printf(arena, "cannot read the profile %s: %s", path, fault);
    else if (path)
        fault = profile_choose_type(arena, profile, path, type, &source->sample_type);
    else if (type)
        fault = "--sample needs --profile";
    if (fault)
        terminal_complain("%s", fault);
    source->profile = path ? profile : NULL;
    return !fault;
}

static ExitStatus run_asm(Invocation *invocation) {
    Profile profile;
    ListingSource source = {0};
    if (!read_profile(invocation, &profile, &source))
        return EXIT_UNABLE;
    Session *session = go_open_session(&invocation->settings, invocation->overlay);
    source.overlays = session_overlays(session);
    source.decl = find_declaration(invocation, session);
    ExitStatus status = EXIT_UNABLE;
    if (source.decl) {
        AssemblyRun *run = assembly_prepare(source.decl->file);
        assembly_execute(run);
        status = show_run(invocation, source, run);
        assembly_free(run);
    }
    session_free(session);
    return status;
}

static const Option options[] = {
    PROFILE_OPTIONS("Show each instruction's weight in this profile of the same code"),
    {0},
};

const Command asm_command = {
    .name = "asm",
    .arguments = "FILE:LINE | PACKAGE.FUNC",
    .summary = "Show a function's machine code beside its source",
    .least_arguments = 1,
    .most_arguments = 1,
    .formats = FORMAT_JSON,
    .analyses = true,
    .options = options,
    .run = run_asm,
};
