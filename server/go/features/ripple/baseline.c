#include "go/features/ripple/baseline.h"

#include "base/os/file.h"

typedef struct Baseline {
    Buffer text;
    FileStatus original; // of the file that had that text
    FileStatus saved;    // of the last that the editor is known to have written
    uint64_t applied;    // one more than the GoState's disk_changes, when it was last put in
    bool exists;
} Baseline;

void baseline_open(GoDocument *open) {
    Name path = open->document->path;
    Baseline *baseline = open->baseline = memory_allocate(sizeof *baseline);
    baseline->original = baseline->saved = file_status(path);
    baseline->exists = !open->document->untitled && file_read(path, &baseline->text);
}

void baseline_close(GoState *state, GoDocument *open) {
    if (state->saved && open->baseline->applied > 0) {
        session_clear_text(state->saved, open->document->path);
        state->disk_changes++;
    }
    buffer_free(&open->baseline->text);
    free(open->baseline);
}

// Whether the disk has changed, and now has what the editor has.
static bool has_met_disk(const GoDocument *open, FileStatus *status) {
    const Document *document = open->document;
    *status = file_status(document->path);
    if (file_status_equal(*status, open->baseline->saved) ||
        status->size != (int64_t)document->text.size)
        return false;
    Buffer disk = {0};
    bool is_same =
        file_read(document->path, &disk) && text_equal(buffer_text(&disk), document->text);
    buffer_free(&disk);
    return is_same;
}

void baseline_note_edit(GoState *state, GoDocument *open) {
    FileStatus status;
    if (!open->document->untitled && has_met_disk(open, &status)) {
        baseline_close(state, open);
        baseline_open(open);
    }
}

void baselines_note_save(GoState *state, Name path) {
    for (uint32_t i = 0; i < state->documents.count; i++) {
        GoDocument *open = state->documents.items[i];
        FileStatus status;
        if (open->document->path == path && has_met_disk(open, &status))
            open->baseline->saved = status;
    }
}

bool baseline_differs(const GoDocument *open) {
    return !open->baseline->exists ||
           !text_equal(buffer_text(&open->baseline->text), open->document->text);
}

// A new saved session comes with a new count of changes.
void baselines_apply(Request *request) {
    const GoState *state = request->state;
    for (uint32_t i = 0; i < state->documents.count; i++) {
        Baseline *baseline = state->documents.items[i]->baseline;
        Name path = state->documents.items[i]->document->path;
        if (baseline->exists && baseline->applied != state->disk_changes + 1 &&
            !file_status_equal(file_status(path), baseline->original)) {
            session_set_text(go_saved_session(request), path, buffer_text(&baseline->text));
            baseline->applied = state->disk_changes + 1;
        }
    }
}
