// Quick fixes for missing and unused imports, and the action that makes them all and sorts.
#include <string.h>

#include "go/features/providers.h"
#include "go/refactor/imports.h"
#include "go/session/state.h"
#include "go/syntax/token.h"
#include "go/types/check.h"
#include "ide/edit.h"

enum {
    MOST_CANDIDATES = 5
};

// A name that is used like a package's, and the paths that would do for it, likeliest first.
typedef struct Missing {
    Name name;
    Spans uses;
    ImportPaths candidates;
} Missing;

typedef struct Survey {
    Arena *arena;
    GoFile *file;
    Array(Missing) missing;
    Array(uint32_t) unused; // indices of imports
} Survey;

// The `Name` of `qualifier.Name`, where the qualifier is at `use`; else NULL.
static Name selected_name(const GoFile *file, Span use) {
    Lexer lexer = {.text = file->text, .offset = use.end};
    if (lexer_next_code(&lexer).kind != TOKEN_DOT)
        return NULL;
    Token token = lexer_next_code(&lexer);
    return token.kind == TOKEN_NAME ? name_intern(token_text(file->text, token)) : NULL;
}

static void note_undefined(Survey *survey, Span use) {
    if (!selected_name(survey->file, use))
        return;
    Name name = name_intern(text_slice(survey->file->text, use.start, use.end));
    uint32_t index = 0;
    while (index < survey->missing.count && survey->missing.items[index].name != name)
        index++;
    if (index == survey->missing.count)
        arena_push(survey->arena, &survey->missing, (Missing){.name = name});
    arena_push(survey->arena, &survey->missing.items[index].uses, use);
}

// An error on an import starts at its path or at the name before it.
static void note_unused(Survey *survey, Span error) {
    for (uint32_t i = 0; i < survey->file->imports.count; i++) {
        const GoImport *import = &survey->file->imports.items[i];
        if (error.start < go_file_span(import->decl, import->span).end) {
            if (!survey->unused.count || array_last(&survey->unused) != i)
                arena_push(survey->arena, &survey->unused, i);
            return;
        }
    }
}

static bool declares(const Package *package, Name name) {
    for (uint32_t i = 0; i < package->files.count; i++) {
        const GoFile *file = package->files.items[i];
        for (uint32_t j = 0; j < file->decls.count; j++) {
            const GoDecl *decl = file->decls.items[j];
            for (uint32_t k = 0; !decl->receiver && k < decl->names.count; k++)
                if (decl->names.items[k].name == name)
                    return true;
        }
    }
    return false;
}

static bool would_serve(const Survey *survey, const Missing *missing, Name path) {
    if (import_path_guess_name(path) != missing->name)
        return false;
    const Package *package = package_import(survey->file->package, path);
    if (package->error || package->name != missing->name)
        return false;
    for (uint32_t i = 0; i < missing->uses.count; i++)
        if (!declares(package, selected_name(survey->file, missing->uses.items[i])))
            return false;
    return true;
}

static void find_candidates(Survey *survey) {
    ImportPaths paths = {0};
    go_importable_paths(survey->file, &paths);
    for (uint32_t i = 0; i < survey->missing.count; i++) {
        Missing *missing = &survey->missing.items[i];
        for (uint32_t j = 0; j < paths.count && missing->candidates.count < MOST_CANDIDATES; j++)
            if (would_serve(survey, missing, paths.items[j]))
                arena_push(survey->arena, &missing->candidates, paths.items[j]);
    }
    array_free(&paths);
}

static Survey survey_imports(Arena *arena, GoFile *file) {
    Survey survey = {.arena = arena, .file = file};
    GoErrors errors = {0};
    check_file(file, arena, &errors);
    for (uint32_t i = 0; i < errors.count; i++) {
        Text message = text_of(errors.items[i].message);
        if (text_starts_with(message, "undefined: "))
            note_undefined(&survey, errors.items[i].span);
        else if (text_starts_with(message, "\"") && strstr(message.data, "and not used"))
            note_unused(&survey, errors.items[i].span);
    }
    if (survey.missing.count)
        find_candidates(&survey);
    return survey;
}

static void offer(const Survey *survey, CodeActions *actions, const char *title, TextEdit edit,
                  bool is_preferred) {
    CodeAction action = {.title = title, .kind = ACTION_QUICK_FIX, .preferred = is_preferred};
    workspace_edit_add(survey->arena, &action.edit, survey->file->path, edit.span, edit.text);
    arena_push(survey->arena, actions, action);
}

static bool shares_line(GoFile *file, Span asked, uint32_t offset) {
    const Lines *lines = go_file_lines(file);
    uint32_t line = lines_position(lines, offset, ENCODING_UTF8).line;
    return lines_position(lines, asked.start, ENCODING_UTF8).line <= line &&
           line <= lines_position(lines, asked.end, ENCODING_UTF8).line;
}

static void offer_fixes(const Survey *survey, Span span, CodeActions *actions) {
    Arena *arena = survey->arena;
    GoFile *file = survey->file;
    for (uint32_t i = 0; i < survey->unused.count; i++) {
        const GoImport *import = &file->imports.items[survey->unused.items[i]];
        if (shares_line(file, span, go_file_span(import->decl, import->span).start))
            offer(survey, actions, arena_printf(arena, "Remove import \"%s\"", import->path),
                  go_unimport_edit(file, import), true);
    }
    for (uint32_t i = 0; i < survey->missing.count; i++) {
        const Missing *missing = &survey->missing.items[i];
        bool is_asked = false;
        for (uint32_t j = 0; j < missing->uses.count; j++)
            is_asked |= shares_line(file, span, missing->uses.items[j].start);
        for (uint32_t j = 0; is_asked && j < missing->candidates.count; j++) {
            Name path = missing->candidates.items[j];
            offer(survey, actions, arena_printf(arena, "Add import \"%s\"", path),
                  go_import_edit(arena, file, path), j == 0);
        }
    }
}

static void apply(Arena *arena, GoFile *draft, TextEdits edits) {
    Buffer text = {0};
    buffer_add_text(&text, edits_apply(arena, draft->text, &edits));
    go_file_update(draft, &text, NULL);
}

static void apply_one(Arena *arena, GoFile *draft, TextEdit edit) {
    apply(arena, draft, (TextEdits){&edit, 1, 1});
}

static bool repeats_earlier(const GoFile *file, uint32_t index) {
    const GoImport *import = &file->imports.items[index];
    for (const GoImport *earlier = file->imports.items; earlier < import; earlier++)
        if (earlier->path == import->path && earlier->alias == import->alias)
            return strcmp(import->path, "C") != 0;
    return false;
}

// Each step edits a draft, so that the next sees the imports as they then are.
static void organize(const Survey *survey, TextEdits *edits) {
    Arena *arena = survey->arena;
    Text head = go_file_head(survey->file);
    Buffer copy = {0};
    buffer_add_text(&copy, head);
    GoFile *draft = go_file_create(NULL, &copy);
    uint32_t unused = survey->unused.count;
    for (uint32_t i = draft->imports.count; i-- > 0;) {
        while (unused && survey->unused.items[unused - 1] > i)
            unused--;
        if ((unused && survey->unused.items[unused - 1] == i) || repeats_earlier(draft, i))
            apply_one(arena, draft, go_unimport_edit(draft, &draft->imports.items[i]));
    }
    for (uint32_t i = 0; i < survey->missing.count; i++)
        if (survey->missing.items[i].candidates.count)
            apply_one(arena, draft,
                      go_import_edit(arena, draft, survey->missing.items[i].candidates.items[0]));
    TextEdits sorting = {0};
    go_sort_imports(arena, draft, &sorting);
    edits_between(arena, head, edits_apply(arena, draft->text, &sorting), edits);
    go_file_free(draft);
}

static bool has_sound_imports(const GoFile *file) {
    enum {
        MOST_IMPORTS = 500 // each step of organizing copies them all
    };
    for (uint32_t i = 0; i < file->imports.count; i++)
        if (go_decl_tree(file->imports.items[i].decl)->errors.count)
            return false;
    return file->package_name && file->imports.count <= MOST_IMPORTS;
}

static void code_actions(Request *request, Span span, CodeActions *actions) {
    GoFile *file = go_request_file(request);
    if (!file || !has_sound_imports(file) || workspace_exclusion(file))
        return;
    Survey survey = survey_imports(request->arena, file);
    offer_fixes(&survey, span, actions);
    FileEdit edit = {.path = file->path};
    organize(&survey, &edit.edits);
    if (!edit.edits.count)
        return;
    CodeAction action = {.title = "Organize imports", .kind = ACTION_ORGANIZE_IMPORTS};
    arena_push(request->arena, &action.edit, edit);
    arena_push(request->arena, actions, action);
}

const Provider go_import_fixes_provider = {.everyday = true, .code_actions = code_actions};
