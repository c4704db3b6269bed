#include "go/refactor/trial.h"

#include "ide/edit.h"

static bool is_edited(WorkspaceEdit edit, Name path) {
    for (uint32_t i = 0; i < edit.count; i++)
        if (edit.items[i].path == path)
            return true;
    return false;
}

// Undoes the last trial, and catches up with the editor, in all files but those about to be edited.
static void follow_overlays(Session *trial, const Overlays *real, WorkspaceEdit edit) {
    const Overlays *own = session_overlays(trial);
    for (uint32_t i = own->files.count; i-- > 0;) {
        Name path = own->files.items[i].path;
        if (!overlays_find(real, path) && !is_edited(edit, path))
            session_clear_text(trial, path);
    }
    for (uint32_t i = 0; i < real->files.count; i++) {
        const Overlay *overlay = &real->files.items[i];
        if (overlay->is_deleted)
            session_delete_file(trial, overlay->path);
        else if (!is_edited(edit, overlay->path))
            session_set_text(trial, overlay->path, buffer_text(&overlay->text));
    }
}

Session *trial_session(Request *request, WorkspaceEdit edit) {
    Session *real = go_session(request);
    Session *trial = go_trial_session(request);
    // A command reads the disk once; only a server has to keep up with it.
    if (((const GoState *)request->state)->host)
        session_refresh(trial);
    follow_overlays(trial, session_overlays(real), edit);
    for (uint32_t i = 0; i < edit.count; i++) {
        const GoFile *file = session_file(real, edit.items[i].path);
        Arena scratch = {0};
        Text before = file ? file->text : text_of("");
        session_set_text(trial, edit.items[i].path,
                         edits_apply(&scratch, before, &edit.items[i].edits));
        arena_free(&scratch);
    }
    return trial;
}

GoFile *trial_file(Request *request, Name path, TextEdits edits) {
    FileEdit edit = {path, edits};
    return session_file(trial_session(request, (WorkspaceEdit){&edit, 1, 1}), path);
}
