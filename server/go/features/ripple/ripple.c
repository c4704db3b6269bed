// Ripple: says at an edited function which verdicts its edits have flipped, and what they have made
// allocate, in itself or in its callers anywhere in the workspace. "Before" is a second session,
// with the open documents at their baselines and the other files as they are on disk.
//
// It is background work. The diagnostics that follow a key hold only the walks that still stand.
#include "go/features/ripple/ripple.h"

#include <string.h>

#include "go/features/providers.h"
#include "go/features/ripple/baseline.h"
#include "go/features/ripple/basis.h"
#include "go/load/inclusion.h"

enum {
    BLOCK = 256, // bytes compared at a time
    EFFECTS_SHOWN = 5
};

typedef Array(uint32_t) Indices;

// One in the list of a document.
typedef struct Ripple {
    Walk *walk;
    Basis basis;
    uint64_t disk_changes; // the GoState's, when it began
    struct Ripple *next;
} Ripple;

static void unlink_ripple(Ripple **link) {
    Ripple *ripple = *link;
    *link = ripple->next;
    walk_free(ripple->walk);
    basis_free(&ripple->basis);
    free(ripple);
}

void ripples_forget_document(GoDocument *open) {
    while (open->ripples)
        unlink_ripple(&open->ripples);
}

static void drop_outdated(Request *request, GoDocument *open) {
    const GoState *state = request->state;
    Basis now = open->ripples ? basis_of(request) : (Basis){0};
    for (Ripple **link = &open->ripples; *link;) {
        if ((*link)->disk_changes == state->disk_changes &&
            basis_update(&(*link)->basis, &now, (*link)->walk, request))
            link = &(*link)->next;
        else
            unlink_ripple(link);
    }
    basis_free(&now);
}

static Location location_of(Request *request, const Ripple *ripple, const PlacedEffect *placed) {
    uint32_t start = placed->start;
    for (uint32_t i = 0; i < ripple->basis.count; i++) {
        if (ripple->basis.items[i].path == placed->decl.path) {
            const GoFile *file = session_file(go_session(request), placed->decl.path);
            if (placed->decl.index < file->decls.count)
                start = file->decls.items[placed->decl.index]->span.start;
        }
    }
    Span span = placed->effect.span;
    return (Location){placed->decl.path, {start + span.start, start + span.end}};
}

// At the name of the edited declaration. The last diagnostic stands for all the rest.
static void report(Request *request, const Ripple *ripple, const GoFile *file,
                   Diagnostics *result) {
    Arena *arena = request->arena;
    const Walk *walk = ripple->walk;
    const GoDecl *edited = file->decls.items[walk->edited.index];
    DeclaredName name = edited->names.items[0];
    Span span =
        go_file_span(edited, (Span){name.offset, name.offset + (uint32_t)strlen(name.name)});
    for (uint32_t i = 0; i < walk->effects.count; i++) {
        const char *message = text_copy(arena, text_of(walk->effects.items[i].effect.message));
        Diagnostic diagnostic = {
            .span = span, .severity = SEVERITY_INFORMATION, .code = "ripple", .message = message};
        if (i == EFFECTS_SHOWN && i + 1 < walk->effects.count)
            diagnostic.message = arena_printf(arena, "%s; and %u more such changes", message,
                                              walk->effects.count - i - 1);
        if (i <= EFFECTS_SHOWN)
            arena_push(arena, result, diagnostic);
        RelatedNote note = {location_of(request, ripple, &walk->effects.items[i]), message};
        arena_push(arena, &array_last(result).related, note);
    }
}

// The link that leads to the declaration's ripple, or to NULL.
static Ripple **link_to(GoDocument *open, uint32_t index) {
    Ripple **link = &open->ripples;
    while (*link && (*link)->walk->edited.index != index)
        link = &(*link)->next;
    return link;
}

static Ripple *begin_ripple(Request *request, const GoFile *file, uint32_t index) {
    const GoState *state = request->state;
    GoDocument *open = request->document->data;
    Ripple *ripple = memory_allocate(sizeof *ripple);
    *ripple = (Ripple){walk_create((DeclId){file->path, index}, file->package->path),
                       basis_of(request), state->disk_changes, open->ripples};
    open->ripples = ripple;
    basis_forget_reading(&ripple->basis, request);
    return ripple;
}

// Most edits change nothing that a caller sees. The editor's own session tells that cheaply.
static bool has_consequences(Request *request, GoDecl *edited) {
    Arena scratch = {0};
    Comparison comparison = {request, &scratch, go_saved_session(request),
                             .viewer = edited->file->package->path};
    ripple_compare(&comparison, edited);
    arena_free(&scratch);
    return comparison.effects.count + comparison.changed.count > 0;
}

static void follow_edit(Request *request, const GoFile *file, uint32_t index, Diagnostics *result) {
    Ripple **link = link_to(request->document->data, index);
    bool is_followed = has_consequences(request, file->decls.items[index]);
    if (request_stopped(request))
        return;
    if (!is_followed) {
        if (*link)
            unlink_ripple(link); // the compiler has overruled it
        return;
    }
    Ripple *ripple = *link ? *link : begin_ripple(request, file, index);
    if (!ripple->walk->is_done) {
        walk_continue(ripple->walk, request);
        basis_note_reading(&ripple->basis, request);
    }
    report(request, ripple, file, result);
}

static bool is_edited(const GoDecl *decl, const GoFile *saved_file) {
    const GoDecl *old = decl->kind == DECL_FUNC || decl->kind == DECL_CONST
                            ? ripple_counterpart(decl, saved_file)
                            : NULL;
    return old && (old->pragmas != decl->pragmas ||
                   !text_equal(text_slice(saved_file->text, old->span.start, old->span.end),
                               text_slice(decl->file->text, decl->span.start, decl->span.end)));
}

// A span of `now` outside which it is the same as `before`.
static Span changed_part(Text before, Text now) {
    size_t common = before.size < now.size ? before.size : now.size;
    size_t head = 0;
    while (head + BLOCK <= common && memcmp(before.data + head, now.data + head, BLOCK) == 0)
        head += BLOCK;
    size_t tail = BLOCK;
    while (head + tail <= common &&
           memcmp(before.data + before.size - tail, now.data + now.size - tail, BLOCK) == 0)
        tail += BLOCK;
    return (Span){(uint32_t)head, (uint32_t)(now.size - (tail - BLOCK))};
}

// Returns their indices. Walks free what the saved session has read, so this comes first.
static Indices edited_declarations(Request *request, const GoFile *file) {
    Indices edited = {0};
    const GoFile *saved_file = session_file(go_saved_session(request), file->path);
    Span changed = saved_file ? changed_part(saved_file->text, file->text) : (Span){0};
    for (uint32_t i = 0; saved_file && i < file->decls.count && !request_stopped(request); i++) {
        const GoDecl *decl = file->decls.items[i];
        if (decl->span.end >= changed.start && is_edited(decl, saved_file))
            arena_push(request->arena, &edited, i);
        if (decl->span.start > changed.end)
            break; // only now, as a directive belongs to the declaration after it
    }
    return edited;
}

static void diagnose(Request *request, Diagnostics *result) {
    const GoState *state = request->state;
    GoDocument *open = request->document->data;
    const GoFile *file = go_request_file(request);
    if (!file || request->document->untitled || package_is_foreign(file->package) ||
        request_stopped(request))
        return;
    drop_outdated(request, open);
    // Nobody pays for the second session before the first edit.
    if (!state->saved && !baseline_differs(open))
        return;
    if (request_defer(request)) {
        for (const Ripple *ripple = open->ripples; ripple; ripple = ripple->next)
            if (ripple->walk->is_done)
                report(request, ripple, file, result);
        return;
    }
    baselines_apply(request);
    Indices edited = edited_declarations(request, file);
    for (uint32_t i = 0; i < edited.count && !request_stopped(request); i++)
        follow_edit(request, file, edited.items[i], result);
}

const Provider go_ripple_provider = {.diagnostics = diagnose};
