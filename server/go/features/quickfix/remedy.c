// Writing the edits of a quick fix, and trying them.
#include "go/features/quickfix/quickfix.h"
#include "go/refactor/body.h"
#include "go/refactor/gofmt.h"
#include "go/refactor/trial.h"

Remedy *remedy_new(const Problem *problem, const GoFile *file) {
    Remedy *remedy = arena_new(problem->arena, Remedy);
    remedy->speller = (Speller){.arena = problem->arena, .file = file};
    return remedy;
}

void remedy_replace(Remedy *remedy, const GoDecl *decl, Span span, const char *text) {
    Arena *arena = remedy->speller.arena;
    Buffer out = {0};
    for (const char *next = text; *next; next++)
        if (*next == '\n')
            buffer_add(&out, body_newline(decl));
        else
            buffer_add_byte(&out, *next);
    TextEdit edit = {go_file_span(decl, span), buffer_finish(&out, arena)};
    arena_push(arena, &remedy->edits, edit);
}

void remedy_insert(Remedy *remedy, const GoDecl *decl, uint32_t offset, const char *text) {
    remedy_replace(remedy, decl, (Span){offset, offset}, text);
}

// A declaration with errors has no index, which editing its text does not need.
static Body text_of_body(const Remedy *remedy, GoDecl *decl) {
    return (Body){.arena = remedy->speller.arena, .decl = decl};
}

void remedy_remove_statement(Remedy *remedy, GoDecl *decl, const Ast *statement) {
    Body body = text_of_body(remedy, decl);
    body_remove(&body, &remedy->edits, statement);
}

void remedy_insert_line(Remedy *remedy, GoDecl *decl, uint32_t offset, const char *text) {
    Body body = text_of_body(remedy, decl);
    remedy_insert(remedy, decl, offset,
                  arena_printf(body.arena, "%s\n%s", text, body_indentation(&body, offset)));
}

// A comment on the declaration's last line stays with it.
void remedy_add_declaration(Remedy *remedy, const GoDecl *after, const char *text) {
    Text source = after->file->text;
    uint32_t end = after->span.end;
    uint32_t next = end + (uint32_t)strspn(source.data + end, " \t");
    if (text_starts_with(text_slice(source, next, source.size), "//"))
        end = next + (uint32_t)strcspn(source.data + next, "\r\n");
    remedy_insert(remedy, after, end - after->span.start,
                  arena_printf(remedy->speller.arena, "\n\n%s", text));
}

typedef struct Offer {
    Problem problem;
    Remedy *remedies[2];
} Offer;

static GoErrors errors_of(Arena *arena, GoFile *file) {
    GoErrors errors = {0};
    if (file) {
        go_file_syntax_errors(file, arena, &errors);
        check_file(file, arena, &errors);
    }
    return errors;
}

static bool take_error(GoErrors *errors, const char *message) {
    for (uint32_t i = 0; i < errors->count; i++)
        if (strcmp(errors->items[i].message, message) == 0) {
            errors->items[i] = array_last(errors);
            errors->count--;
            return true;
        }
    return false;
}

// The message of an error that the file would still have, or have anew; else NULL. Any error in a
// statement hides that its variables are unused, so that one comes to light and is not made.
static const char *fault_in(const Problem *problem, const Remedy *remedy, Session *trial,
                            const GoFile *file) {
    GoErrors new = errors_of(problem->arena, session_file(trial, file->path));
    if (new.count == 0)
        return NULL;
    GoErrors old =
        errors_of(problem->arena, session_file(go_session(problem->request), file->path));
    if (file == problem->file)
        take_error(&old, problem->error.message);
    for (uint32_t i = 0; i < new.count; i++) {
        const char *message = new.items[i].message;
        if (!take_error(&old, message) &&
            (remedy->drops_uses || !strstr(message, "declared and not used")))
            return message;
    }
    return NULL;
}

static const char *fault_in_any(const Problem *problem, const Remedy *remedy, Session *trial,
                                GoFiles files) {
    const char *fault = NULL;
    for (uint32_t i = 0; !fault && i < files.count && !request_stopped(problem->request); i++) {
        fault = fault_in(problem, remedy, trial, files.items[i]);
        session_trim_bodies(trial);
    }
    return fault;
}

static const char *try_remedy(const Problem *problem, const Remedy *remedy) {
    const GoFile *edited = remedy->speller.file;
    FileEdit edit = {edited->path, remedy->edits};
    Session *trial = trial_session(problem->request, (WorkspaceEdit){&edit, 1, 1});
    const char *fault = fault_in(problem, remedy, trial, problem->file);
    if (fault || !remedy->reaches_package)
        return fault || edited == problem->file ? fault : fault_in(problem, remedy, trial, edited);
    package_load_tests(edited->package);
    fault = fault_in_any(problem, remedy, trial, edited->package->files);
    return fault ? fault : fault_in_any(problem, remedy, trial, edited->package->test_files);
}

static bool resolve(Request *request, CodeAction *action) {
    const Offer *offer = action->data;
    const char *fault = NULL;
    for (size_t i = 0; i < COUNT_OF(offer->remedies) && offer->remedies[i]; i++) {
        Remedy *remedy = offer->remedies[i];
        const GoFile *file = remedy->speller.file;
        speller_add_imports(&remedy->speller, &remedy->edits);
        fault = try_remedy(&offer->problem, remedy);
        if (!fault) {
            FileEdit edit = {file->path, gofmt_edits(request->arena, file, remedy->edits)};
            arena_push(request->arena, &action->edit, edit);
            return true;
        }
    }
    request_fail(request, "The result would not compile: %s", fault);
    return false;
}

static bool is_offered(const CodeActions *actions, const char *title) {
    for (uint32_t i = 0; i < actions->count; i++)
        if (strcmp(actions->items[i].title, title) == 0)
            return true;
    return false;
}

// What a title declares is the same wherever the line uses it.
void remedy_offer(const Problem *problem, const char *title, Remedy *remedy, Remedy *fallback) {
    bool is_repeat =
        text_starts_with(text_of(title), "Declare") && is_offered(problem->actions, title);
    if (remedy->speller.has_failed || is_repeat)
        return;
    Offer offer = {*problem, {remedy, fallback}};
    CodeAction action = {.title = title,
                         .kind = ACTION_QUICK_FIX,
                         .resolve = resolve,
                         .data = arena_copy(problem->arena, &offer, sizeof offer),
                         .is_tentative = true};
    arena_push(problem->arena, problem->actions, action);
}
