// The listing of the function at the cursor. A request never waits for the compiler: it gives what
// there is, and the client is told when to ask again.
#include "base/os/path.h"
#include "base/visible.h"
#include "go/features/machine/machine.h"
#include "go/features/profile/loaded.h"
#include "go/features/providers.h"
#include "go/results/decision.h"
#include "go/results/machine_code.h"
#include "go/session/assembly_jobs.h"
#include "go/syntax/positions.h"

enum {
    MOST_ERRORS = 3
};

// The last listing that was asked for.
typedef struct ShownListing {
    Name path;
    Name key;
    uint32_t first_line;
    Arena arena;
    ListingRows rows; // the last that compiled, without the state
    bool is_watched;  // the client has yet to be told that it is outdated
    uint64_t fingerprint;
} ShownListing;

static ShownListing *shown_of(GoState *state) {
    if (!state->listing)
        state->listing = memory_allocate(sizeof *state->listing);
    return state->listing;
}

// Between functions, it stays with the last.
static GoDecl *function_to_show(const ShownListing *shown, GoFile *file, uint32_t offset) {
    GoDecl *decl = go_file_decl_at(file, offset);
    if (decl && decl->kind == DECL_FUNC)
        return decl;
    for (uint32_t i = 0; file->path == shown->path && i < file->decls.count; i++) {
        decl = file->decls.items[i];
        if (decl->kind == DECL_FUNC && function_key(decl) == shown->key)
            return decl;
    }
    return NULL;
}

static void turn_to(ShownListing *shown, GoDecl *decl) {
    if (shown->path == decl->file->path && shown->key == function_key(decl))
        return;
    arena_free(&shown->arena);
    *shown = (ShownListing){.path = decl->file->path, .key = function_key(decl)};
}

static void add_remark(Arena *arena, CodeListing *listing, const char *text, FilePlace place) {
    ListingRow row = {.kind = ROW_REMARK, .text = visible_string(arena, text, ""), .place = place};
    arena_push(arena, &listing->rows, row);
}

static void add_state(Arena *arena, CodeListing *listing, const Target *target) {
    const char *state = listing->state == LISTING_COMPILING ? ", compiling…"
                        : listing->state == LISTING_FAILED  ? ", does not compile"
                                                            : "";
    add_remark(arena, listing,
               arena_printf(arena, "%s%s/%s%s", listing->is_stale ? "STALE: " : "", target->os,
                            target->arch, state),
               (FilePlace){0});
}

static void add_errors(Arena *arena, CodeListing *listing, const AssemblyRun *run) {
    for (uint32_t i = 0; i < run->errors.count && i < MOST_ERRORS; i++) {
        const Finding *error = &run->errors.items[i];
        add_remark(arena, listing,
                   arena_printf(arena, "%s:%u: %s", path_base(error->place.path), error->place.line,
                                error->message),
                   error->place);
    }
    Text fault = text_of(run->errors.count > 0 ? "" : run->fault);
    for (int i = 0; i < MOST_ERRORS && fault.size > 0; i++)
        add_remark(arena, listing, text_copy(arena, text_cut(&fault, '\n')), (FilePlace){0});
}

static void renew_rows(Request *request, ShownListing *shown, GoDecl *decl,
                       const AssemblyRun *run) {
    const Profile *profile = loaded_first_profile(request);
    ListingSource source = {session_overlays(go_session(request)), decl, &run->assembly, profile,
                            profile ? profile->default_type : 0};
    arena_free(&shown->arena);
    shown->rows = (ListingRows){0};
    shown->first_line = go_file_line(decl->file, decl->span.start) + 1;
    machine_code_list(&shown->arena, &source, &shown->rows);
}

// Stale rows move with the function's first line.
static void add_rows(Arena *arena, CodeListing *listing, const ShownListing *shown) {
    for (uint32_t i = 0; i < shown->rows.count; i++) {
        ListingRow row = shown->rows.items[i];
        bool is_written_there = row.place.path == shown->path && row.place.line == row.line;
        row.line =
            row.line >= shown->first_line ? row.line - shown->first_line + listing->first_line : 0;
        row.place.line = is_written_there ? row.line : row.place.line;
        arena_push(arena, &listing->rows, row);
    }
}

static void list(Request *request, uint32_t offset, CodeListing *listing) {
    GoState *state = request->state;
    ShownListing *shown = shown_of(state);
    GoFile *file = go_request_file(request);
    GoDecl *decl = file ? function_to_show(shown, file, offset) : NULL;
    if (!decl || request->settings->untrusted) {
        add_remark(request->arena, listing,
                   decl ? "Machine code needs the compiler, which is not run in an untrusted "
                          "workspace."
                        : "Put the cursor in a function to see its machine code.",
                   (FilePlace){0});
        return;
    }
    turn_to(shown, decl);
    assembly_jobs_ask(state, file);
    const AssemblyRun *run = assembly_jobs_find(state, file);
    listing->state = !run ? LISTING_COMPILING : run->fault ? LISTING_FAILED : LISTING_CURRENT;
    listing->function = shown->key;
    listing->first_line = go_file_line(file, decl->span.start) + 1;
    listing->last_line = go_file_line(file, decl->span.end) + 1;
    listing->is_stale = listing->state != LISTING_CURRENT && shown->rows.count > 0;
    if (listing->state == LISTING_CURRENT)
        renew_rows(request, shown, decl, run);
    add_state(request->arena, listing, file->package->target);
    if (run && run->fault)
        add_errors(request->arena, listing, run);
    add_rows(request->arena, listing, shown);
    shown->is_watched = true;
    shown->fingerprint = session_fingerprint(state->session);
}

// For a client that has no pane for it.
static void print(Request *request, Span span, CommandResult *result) {
    CodeListing listing = {0};
    Buffer text = {0};
    list(request, span.start, &listing);
    for (uint32_t i = 0; i < listing.rows.count; i++) {
        const ListingRow *row = &listing.rows.items[i];
        buffer_printf(&text, "%s%s\n", row->text, row->note ? row->note : "");
    }
    result->text = buffer_finish(&text, request->arena);
}

static void close_listing(Request *request, Span span, CommandResult *result) {
    (void)span;
    (void)result;
    shown_of(request->state)->is_watched = false;
    if (!request->settings->shows_code_sizes && !request->settings->shows_nil_checks)
        assembly_jobs_cancel(request->state);
}

bool machine_poll(GoState *state) {
    bool has_news = assembly_jobs_poll(state);
    ShownListing *shown = state->listing;
    if (shown && shown->is_watched &&
        (has_news || shown->fingerprint != session_fingerprint(go_state_session(state)))) {
        shown->is_watched = false;
        state->host->announce_listing(state->host);
    }
    return has_news;
}

void machine_free(GoState *state) {
    assembly_jobs_free(state);
    binary_hover_free(state);
    arena_free(&shown_of(state)->arena);
    free(state->listing);
    state->listing = NULL;
}

static const EditorCommand commands[] = {
    {LISTING_COMMAND, print}, {"inlens.closeListing", close_listing}, {0}};

const Provider go_listing_provider = {.listing = list, .commands = commands};
