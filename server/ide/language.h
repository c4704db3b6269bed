// What a language implements. Every function is optional, and the server advertises only what
// some provider has. All are called on the one analysis thread.
#pragma once

#include "base/os/file.h"
#include "ide/batch.h"
#include "ide/profile_overview.h"
#include "ide/request.h"

struct CodeListing;

typedef struct CommandResult {
    const char *text;   // plain, for the editor to show in a fixed-width font
    bool refresh;       // hints, lenses or diagnostics have changed
    struct Job *job;    // if set, the server takes it over, and it gives the result: see ide/job.h
    WorkspaceEdit edit; // of a job, for the editor to apply
} CommandResult;

typedef struct FileDiagnostics {
    Name path;
    Diagnostics diagnostics; // all that the file has now
} FileDiagnostics;

// Run by workspace/executeCommand on a place in a document. The editors know inlens.explain and
// inlens.toggleLineCosts; inlens.trace and inlens.tokens come from the Language.
typedef struct EditorCommand {
    const char *name;
    void (*run)(Request *request, Span span, CommandResult *result);
} EditorCommand;

// Some features of a language. The server asks each provider in turn with the same result, to
// which each adds: three providers can give a section of one hover.
typedef struct Provider {
    bool everyday; // gopls has it too, so it is silent in companion mode

    void (*diagnostics)(Request *request, Diagnostics *result);
    // `span` is the part in sight; hints and tokens outside it are dropped.
    void (*hints)(Request *request, Span span, Hints *result);
    void (*hover)(Request *request, uint32_t offset, Hover *result);
    void (*lenses)(Request *request, Lenses *result);
    void (*code_actions)(Request *request, Span span, CodeActions *result);
    void (*profiles)(Request *request, ProfileOverviews *result);
    void (*listing)(Request *request, uint32_t offset, struct CodeListing *result);
    const EditorCommand *commands; // ended by one without a name

    void (*definition)(Request *request, uint32_t offset, Locations *result);
    void (*type_definition)(Request *request, uint32_t offset, Locations *result);
    void (*implementation)(Request *request, uint32_t offset, Locations *result);
    void (*references)(Request *request, uint32_t offset, bool with_declaration, Locations *result);
    void (*highlights)(Request *request, uint32_t offset, Highlights *result);
    void (*document_symbols)(Request *request, Symbols *result);
    void (*workspace_symbols)(Request *request, const char *query, Symbols *result);

    // Calls are asked for at the start of the prepared symbol's name. If its file is not open, the
    // server opens it for the time of the request.
    void (*prepare_calls)(Request *request, uint32_t offset, Symbols *result);
    void (*incoming_calls)(Request *request, uint32_t offset, CallEdges *result);
    void (*outgoing_calls)(Request *request, uint32_t offset, CallEdges *result);
    // Likewise for types.
    void (*prepare_types)(Request *request, uint32_t offset, Symbols *result);
    void (*supertypes)(Request *request, uint32_t offset, Symbols *result);
    void (*subtypes)(Request *request, uint32_t offset, Symbols *result);

    void (*completion)(Request *request, uint32_t offset, Completions *result);
    void (*signature_help)(Request *request, uint32_t offset, SignatureHelp *result);
    void (*prepare_rename)(Request *request, uint32_t offset, RenameTarget *result);
    void (*rename)(Request *request, uint32_t offset, const char *name, Rename *result);
    void (*format)(Request *request, TextEdits *result);

    void (*semantic_tokens)(Request *request, Span span, SemanticTokens *result);
    void (*links)(Request *request, DocumentLinks *result);
    void (*folds)(Request *request, Folds *result);
    // Ever wider spans around the offset, innermost first.
    void (*selections)(Request *request, uint32_t offset, Spans *result);
} Provider;

typedef struct Language {
    const char *id;                   // "go"
    const char *extension;            // ".go"
    const char *completion_triggers;  // characters, such as "."
    const char *const *watched_files; // globs, ended by NULL
    const Provider *const *providers; // ended by NULL
    size_t size_limit;                // of a file, in bytes; 0 for FILE_SIZE_LIMIT

    // Called when the first document of the language is opened. `host` outlives the state.
    void *(*create)(Host *host, const Settings *settings);
    // Stops and waits for all background work.
    void (*destroy)(void *state);
    void (*configure)(void *state, const Settings *settings);
    // The workspace's folders: called after `create`, and when they change.
    void (*set_folders)(void *state, const Name *folders, size_t count);

    // These only take note: several may come before the next question.
    void (*open)(void *state, Document *document);
    void (*change)(void *state, Document *document, const Change *change);
    void (*close)(void *state, Document *document);
    // A file was saved, or the client saw it change on disk.
    void (*file_changed)(void *state, Name path);

    // Names the request that is about to be worked on; NULL once it is over. It lets analyses that
    // are handed no request ask whether to stop, and clear up afterwards if they did.
    void (*attend)(void *state, Request *request);

    // Collects background results and looks for changes on disk. Called after Host.wake, and
    // about once a second. Returns whether any answer may have changed.
    bool (*poll)(void *state);
    // Looks for changes on disk now, whatever that costs. Returns whether there were any.
    bool (*check_disk)(void *state);
    // Does ahead of time what the first completion in a document would wait for. Called after the
    // document is opened, as decoration, and again if it was stopped.
    void (*prepare)(Request *request);
    // Background work that belongs to no document, such as giving memory back. Called when all is
    // answered and published, and again later if it was stopped. Returns as `poll` does.
    bool (*idle)(Request *request);
    // One short step in checking the files that are not open: the lowest work of all. It may give
    // one file's diagnostics, which count even if the request has stopped. Called from a while
    // after each change, until it returns false. Unless `is_wanted`, it forgets what it has given.
    bool (*survey)(Request *request, bool is_wanted, FileDiagnostics *result);

    // Append the parser's trace, or the tokens, of what overlaps `span`.
    void (*trace)(Text text, Span span, Buffer *output);
    void (*tokens)(Text text, Span span, Buffer *output);

    // Analyses batch->targets for the command line; needs no state.
    void (*run_batch)(Batch *batch);
} Language;

size_t language_size_limit(const Language *language);
// The language of a list, ended by NULL, whose extension the path has; or NULL.
const Language *language_of_path(const Language *const *languages, const char *path);
