#include "go/refactor/patch.h"

#include "base/os/path.h"
#include "go/refactor/gofmt.h"
#include "go/refactor/imports.h"
#include "go/refactor/trial.h"
#include "go/syntax/token.h"
#include "go/types/check.h"
#include "ide/edit.h"

FilePatch *patch_file(Patch *patch, const GoFile *file) {
    for (uint32_t i = 0; i < patch->files.count; i++)
        if (patch->files.items[i]->path == file->path)
            return patch->files.items[i];
    Arena *arena = patch->request->arena;
    FilePatch *part = arena_new(arena, FilePatch);
    *part = (FilePatch){file->path, .speller = {.arena = arena, .file = file}};
    arena_push(arena, &patch->files, part);
    return part;
}

FilePatch *patch_new_file(Patch *patch, Package *package, Name path, const char *text) {
    Arena *arena = patch->request->arena;
    GoFile *empty = arena_new(arena, GoFile);
    *empty = (GoFile){.path = path, .text = text_of(""), .package = package};
    FilePatch *part = patch_file(patch, empty);
    part->is_new = true;
    arena_push(arena, &part->edits, ((TextEdit){{0, 0}, text}));
    // It comes first, so that a client which fails to make it has removed nothing.
    array_last(&patch->files) = patch->files.items[0];
    patch->files.items[0] = part;
    return part;
}

// One file, as it changes step by step.
typedef struct Version {
    const FilePatch *part;
    Text original;
    Text text;
} Version;

typedef Array(Version) Versions;

static int count_comments(Text text) {
    Lexer lexer = lexer_for_file(text);
    int count = 0;
    for (Token token; (token = lexer_next(&lexer)).kind != TOKEN_END;)
        count += token.kind == TOKEN_COMMENT;
    return count;
}

static const char *with_returns(Arena *arena, const char *text) {
    Buffer out = {0};
    for (const char *at = text; *at; at++) {
        if (*at == '\n' && (at == text || at[-1] != '\r'))
            buffer_add_byte(&out, '\r');
        buffer_add_byte(&out, *at);
    }
    return buffer_finish(&out, arena);
}

// False if two edits overlap.
static bool apply_edits(Arena *arena, Version *version) {
    Text rest = version->original;
    bool has_returns = text_ends_with(text_cut(&rest, '\n'), "\r");
    TextEdits edits = {0};
    for (uint32_t i = 0; i < version->part->edits.count; i++) {
        TextEdit edit = version->part->edits.items[i];
        edit.text = has_returns ? with_returns(arena, edit.text) : edit.text;
        arena_push(arena, &edits, edit);
    }
    edits_sort(&edits);
    for (uint32_t i = 1; i < edits.count; i++)
        if (edits.items[i].span.start < edits.items[i - 1].span.end)
            return false;
    version->text = edits_apply(arena, version->original, &edits);
    return true;
}

static GoFile *skim(Text text) {
    Buffer copy = {0};
    buffer_add_text(&copy, text);
    return go_file_create(NULL, &copy);
}

static void add_import(Arena *arena, Version *version, uint32_t index) {
    GoFile *file = skim(version->text);
    TextEdit edit = speller_import_edit(&version->part->speller, file, index);
    version->text = edits_apply(arena, version->text, &(TextEdits){&edit, 1, 1});
    go_file_free(file);
}

static void drop_import(Arena *arena, Version *version, uint32_t index) {
    GoFile *file = skim(version->text);
    TextEdit edit = go_unimport_edit(file, &file->imports.items[index]);
    version->text = edits_apply(arena, version->text, &(TextEdits){&edit, 1, 1});
    go_file_free(file);
}

static FileEdit edit_of(Arena *arena, const Version *version) {
    FileEdit edit = {.path = version->part->path};
    edits_between(arena, version->original, version->text, &edit.edits);
    return edit;
}

static bool is_unused_import(GoError error) {
    return error.message[0] == '"' && strstr(error.message, "and not used");
}

static bool has_message(GoErrors errors, const char *message) {
    for (uint32_t i = 0; i < errors.count; i++)
        if (strcmp(errors.items[i].message, message) == 0)
            return true;
    return false;
}

// An error on an import starts at its path or at the name before it.
static uint32_t import_at(const GoFile *file, uint32_t offset) {
    uint32_t index = 0;
    while (go_file_span(file->imports.items[index].decl, file->imports.items[index].span).end <=
           offset)
        index++;
    return index;
}

static GoErrors errors_of(Arena *arena, GoFile *file) {
    GoErrors errors = {0};
    if (file) {
        go_file_syntax_errors(file, arena, &errors);
        check_file(file, arena, &errors);
    }
    return errors;
}

// An error that was there before may be worded otherwise now, or have moved, so errors are counted.
typedef struct Tally {
    int gained;
    const char *example; // if possible, one that was not there before
    bool is_example_new;
} Tally;

// Counts the file's errors, and drops the imports that are no longer used.
static void check_version(Request *request, Session *trial, Version *version, Tally *tally) {
    Arena *arena = request->arena;
    Name path = version->part->path;
    GoFile *file = session_file(trial, path);
    GoErrors after = errors_of(arena, file);
    bool has_past = !version->part->is_new && (after.count || tally->gained);
    GoErrors before = errors_of(arena, has_past ? session_file(go_session(request), path) : NULL);
    for (uint32_t i = 0; i < before.count; i++)
        tally->gained -= !is_unused_import(before.items[i]);
    for (uint32_t i = after.count; i-- > 0;) {
        Text message = text_of(after.items[i].message);
        bool is_new = !has_message(before, message.data);
        if (is_unused_import(after.items[i])) {
            if (is_new)
                drop_import(arena, version, import_at(file, after.items[i].span.start));
            continue;
        }
        tally->gained++;
        if (!is_new && tally->is_example_new)
            continue;
        Text first_line = text_cut(&message, '\n');
        tally->example = arena_printf(arena, "%s would not compile: %.*s", path_base(path),
                                      TEXT_FORMAT(first_line));
        tally->is_example_new = is_new;
    }
}

static WorkspaceEdit edits_of(Arena *arena, Versions versions) {
    WorkspaceEdit edit = {0};
    for (uint32_t i = 0; i < versions.count; i++)
        arena_push(arena, &edit, edit_of(arena, &versions.items[i]));
    return edit;
}

static const char *write_versions(const Patch *patch, Versions *versions) {
    Arena *arena = patch->request->arena;
    int comments_gained = 0;
    for (uint32_t i = 0; i < patch->files.count; i++) {
        const FilePatch *part = patch->files.items[i];
        const GoFile *file =
            part->is_new ? NULL : session_file(go_session(patch->request), part->path);
        Version version = {part, .original = text_of(file ? text_copy(arena, file->text) : "")};
        if (file &&
            (version.original.size != file->text.size || !package_is_editable(file->package)))
            return arena_printf(arena, "%s cannot be edited", path_base(part->path));
        if (part->speller.has_failed)
            return "it needs a type that is unknown, or cannot be named there";
        if (!apply_edits(arena, &version))
            return "one place to change lies inside another";
        comments_gained += count_comments(version.text) - count_comments(version.original);
        for (uint32_t j = 0; j < part->speller.missing.count; j++)
            add_import(arena, &version, j);
        arena_push(arena, versions, version);
    }
    return comments_gained < 0 ? "a comment would be lost" : NULL;
}

static FileEdit formatted(Request *request, const Version *version) {
    Arena *arena = request->arena;
    FileEdit edit = edit_of(arena, version);
    const GoFile *file = version->part->is_new ? version->part->speller.file
                                               : session_file(go_session(request), edit.path);
    edit.edits = gofmt_edits(arena, file, edit.edits);
    return edit;
}

const char *patch_finish(const Patch *patch, WorkspaceEdit *result) {
    Request *request = patch->request;
    Arena *arena = request->arena;
    Versions versions = {0};
    const char *problem = write_versions(patch, &versions);
    if (problem)
        return problem;
    Session *trial = trial_session(request, edits_of(arena, versions));
    Tally tally = {0};
    for (uint32_t i = 0; i < versions.count && !request_stopped(request); i++)
        check_version(request, trial, &versions.items[i], &tally);
    if (tally.gained > 0)
        return tally.example;
    *result = (WorkspaceEdit){0};
    for (uint32_t i = 0; i < versions.count && !request_stopped(request); i++)
        arena_push(arena, result, formatted(request, &versions.items[i]));
    return request_stopped(request) ? "it was stopped" : NULL;
}
