// Moves declarations into a new file of the same package, which is built on the same conditions.
#include <ctype.h>

#include "base/os/path.h"
#include "base/require.h"
#include "go/refactor/actions/table.h"
#include "go/refactor/deeds.h"
#include "go/syntax/token.h"

// From its keyword to the end of its name; only the keyword of a group.
static Span heading(const GoDecl *decl) {
    Lexer lexer = {.text = decl->file->text, .offset = decl->span.start};
    uint32_t end = lexer_next_code(&lexer).span.end;
    bool is_group = decl->kind != DECL_FUNC && lexer_next_code(&lexer).kind == TOKEN_OPEN_PAREN;
    if (!is_group && decl->names.count)
        end = decl->span.start + decl->names.items[0].offset +
              (uint32_t)strlen(decl->names.items[0].name);
    return (Span){decl->span.start, end};
}

// Those that are selected whole, or the one in whose heading the selection lies.
static GoDecls selected(const Draft *draft) {
    GoDecls decls = {0};
    Span span = draft->span;
    for (uint32_t i = 0; i < draft->file->decls.count; i++) {
        GoDecl *decl = draft->file->decls.items[i];
        if (!go_decl_overlaps(decl, span))
            continue;
        if (decl->kind == DECL_BAD || decl->kind == DECL_IMPORT || !decl->names.count ||
            !(span_covers(span, decl->span) || span_covers(heading(decl), span)) ||
            go_decl_tree(decl)->errors.count)
            return (GoDecls){0};
        arena_push(draft->arena, &decls, decl);
    }
    return span.start > draft->file->package_name_span.end ? decls : (GoDecls){0};
}

static const char *offer(const Draft *draft) {
    return !draft->patch.request->document->untitled && selected(draft).count ? "Move to a new file"
                                                                              : NULL;
}

static bool is_init(const GoDecl *decl) {
    return decl->kind == DECL_FUNC && !decl->receiver && decl->names.count &&
           strcmp(decl->names.items[0].name, "init") == 0;
}

static unsigned deeds_at_start(Arena *arena, GoDecl *decl) {
    const Locals *locals = decl->kind == DECL_VAR ? locals_index(arena, decl) : NULL;
    return locals
               ? deeds_of(locals, locals->body.function) & (DEED_ACTS | DEED_MEDDLES | DEED_READS)
               : 0;
}

// Files are initialized in the order of their names, so only those in between matter.
static bool changes_start(const Draft *draft, GoDecl *moved, Span all, Name path) {
    unsigned deeds = deeds_at_start(draft->arena, moved);
    bool goes_up = strcmp(path, draft->file->path) < 0;
    GoFiles files =
        draft->file->is_test ? draft->file->package->test_files : draft->file->package->files;
    for (uint32_t i = 0; (deeds || is_init(moved)) && i < files.count; i++) {
        const GoFile *file = files.items[i];
        bool is_between =
            (strcmp(file->path, path) < 0) != (strcmp(file->path, draft->file->path) < 0);
        for (uint32_t j = 0; j < file->decls.count; j++) {
            GoDecl *other = file->decls.items[j];
            bool is_passed = file != draft->file ? is_between
                             : goes_up           ? other->span.end <= all.start
                                                 : other->span.start >= all.end;
            if (is_passed && (deeds ? deeds_conflict(deeds, deeds_at_start(draft->arena, other))
                                    : is_init(other)))
                return true;
        }
    }
    return false;
}

// Underscores are left out, as they could make the name a constraint.
static Name unused_path(const Draft *draft, Name subject) {
    Buffer letters = {0};
    for (const char *at = subject; *at; at++)
        if (*at != '_')
            buffer_add_byte(&letters, (char)tolower((unsigned char)*at));
    const char *stem = buffer_finish(&letters, draft->arena);
    const Overlays *overlays = session_overlays(go_session(draft->patch.request));
    for (unsigned number = 1;; number++) {
        const char *name =
            arena_printf(draft->arena, "%s%.0u%s", *stem ? stem : "blank", number > 1 ? number : 0,
                         constraining_suffix(draft->file->path));
        Name path = path_join(path_directory(draft->file->path), name);
        if (overlays_kind(overlays, path) == FILE_MISSING)
            return path;
    }
}

static bool is_needed(const GoImport *import, const Map *used, Text moved) {
    if (import->alias && strcmp(import->alias, "_") == 0)
        return (strcmp(import->path, "embed") == 0 || strcmp(import->path, "unsafe") == 0) &&
               text_find(moved, text_of(import->path[0] == 'e' ? "//go:embed" : "//go:linkname"));
    return map_get(used, package_import(import->decl->file->package, import->path));
}

static void note_packages(Arena *arena, GoDecl *decl, Map *used) {
    const Locals *locals = locals_index(arena, decl);
    for (uint32_t i = 0; i < locals->body.nodes.count; i++) {
        const Ast *node = locals->body.nodes.items[i];
        Object *object =
            locals_is_reference(locals, node) ? locals_fact(locals, node)->object : NULL;
        Package *package = !object                          ? NULL
                           : object->kind == OBJECT_PACKAGE ? object->imported
                                                            : object->package;
        if (package)
            map_put(used, package, package);
    }
}

// False if the declarations use cgo, whose preamble cannot be shared.
static bool write_imports(Buffer *out, const Draft *draft, GoDecls decls, Text moved) {
    Map used = {.arena = draft->arena};
    for (uint32_t i = 0; i < decls.count; i++)
        note_packages(draft->arena, decls.items[i], &used);
    Buffer specs = {0};
    uint32_t count = 0;
    bool uses_cgo = false;
    bool was_standard = true;
    for (uint32_t i = 0; i < draft->file->imports.count; i++) {
        const GoImport *import = &draft->file->imports.items[i];
        if (strcmp(import->path, "C") == 0) {
            uses_cgo = text_find(moved, text_of("C.")) || text_find(moved, text_of("//export"));
        } else if (is_needed(import, &used, moved)) {
            bool is_standard = package_import(draft->file->package, import->path)->is_standard;
            buffer_printf(&specs, "%s%s \"%s\"\n",
                          count++ && is_standard != was_standard ? "\n" : "",
                          import->alias ? import->alias : "", import->path);
            was_standard = is_standard;
        }
    }
    const char *list = buffer_finish(&specs, draft->arena);
    if (count)
        buffer_printf(out, count > 1 ? "import (\n%s)\n\n" : "import %s\n", list);
    return !uses_cgo;
}

static const char *make(Draft *draft) {
    GoDecls decls = selected(draft);
    REQUIRE(decls.count);
    Text text = draft->file->text;
    Span span = {decl_with_comments(decls.items[0]).start,
                 decl_with_comments(array_last(&decls)).end};
    Name path = unused_path(draft, decls.items[0]->names.items[0].name);
    for (uint32_t i = 0; i < decls.count; i++)
        if (changes_start(draft, decls.items[i], span, path))
            return "the package would be initialized in another order";
    Text moved = text_slice(text, span.start, span.end);
    Buffer out = {0};
    buffer_add(&out, file_preamble(draft->arena, draft->file));
    bool can_move = write_imports(&out, draft, decls, moved);
    buffer_printf(&out, "%.*s\n", TEXT_FORMAT(moved));
    patch_new_file(&draft->patch, draft->file->package, path, buffer_finish(&out, draft->arena));
    span.end += (uint32_t)strspn(text.data + span.end, " \t;");
    span.end += (uint32_t)strspn(text.data + span.end, "\r\n");
    arena_push(draft->arena, &draft->here->edits, ((TextEdit){span, ""}));
    return can_move ? NULL : "it needs this file's cgo preamble";
}

const Refactoring move_to_new_file_refactoring = {ACTION_EXTRACT, "toNewFile", offer, make};
