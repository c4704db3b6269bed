// Everything that is known about Go code during one run: the unsaved buffers, a Workspace for each
// module that is in use, and the caches of the checker and the inliner, which it keeps valid.
//
// The functions under "Changes" may free any Workspace, Package, GoFile, GoDecl, type or result.
// Across them keep only Names and offsets, and ask again.
#pragma once

#include "go/load/workspace.h"
#include "ide/request.h"

typedef struct Session Session;
typedef Array(Workspace *) Workspaces;

// `options` is copied, and may be NULL.
Session *session_create(const LoadOptions *options);
void session_free(Session *session);

// Queries

// The file at an absolute path, or an untitled document that has a text, in the workspace that it
// belongs to; if that leaves it out, in one for a target and tags that include it. NULL, with the
// cause in errno, if it cannot be read.
GoFile *session_file(Session *session, Name path);
// The same for another target, to compare costs. NULL for `os` keeps the present one if it can.
GoFile *session_file_for_target(Session *session, Name path, const char *os, const char *arch);
// The workspace that `go` would use in that folder.
Workspace *session_workspace(Session *session, Name directory);
// As workspace_match, from the working directory. A file may lie in any module.
bool session_match(Session *session, Strings targets, Matches *matches, Buffer *error);
// Those of the editor's folders and of the open documents, on the heap.
Workspaces session_workspaces(Session *session);
// As workspace_packages, for each of them.
void session_packages(Session *session, Packages *packages);
const Overlays *session_overlays(const Session *session);
const LoadOptions *session_options(const Session *session);
// The size of the source files that it holds.
size_t session_text_size(const Session *session);
// The same, with all that it has worked out from them.
size_t session_size(const Session *session);
// Grows with each change that may alter a result.
uint64_t session_revision(const Session *session);
// Equal for equal buffers, as long as the disk and the options stay the same.
uint64_t session_fingerprint(Session *session);
// Sets the package's `answer` until the next change. The caller keeps it alive until then, or
// until session_clear_answers.
void session_set_answer(Session *session, Package *package, struct Answer *answer);
void session_clear_answers(Session *session);

// Changes

// Lets the analyses stop when this request does; NULL for none. What they left half done for the
// last one is dropped.
void session_attend(Session *session, Request *request);
// Opens or edits a document: `text` is copied and stands in for the file on disk.
void session_set_text(Session *session, Name path, Text text);
// Closes it.
void session_clear_text(Session *session, Name path);
// Hides a file that is on disk.
void session_delete_file(Session *session, Name path);
// Opens, edits and closes documents until they are those of `model`.
void session_copy_buffers(Session *session, const Session *model);
void session_configure(Session *session, const LoadOptions *options);
void session_add_folder(Session *session, Name directory);
void session_remove_folder(Session *session, Name directory);
// For a client's report that a file was made, changed or deleted.
void session_path_changed(Session *session, Name path);
// Notices changes on disk that nobody reported, as workspace_refresh does. Returns whether there
// were any.
bool session_refresh(Session *session);
void session_expire_refresh(Session *session);
// Over the memory bound, drops what was not used lately. Call it when idle, and between the
// packages of a long run: Packages, Workspaces and files that are open or were named as targets
// keep their addresses, but a Package may need package_read again.
void session_trim(Session *session);
// The same, whatever the memory in use.
void session_trim_now(Session *session);
// Its first step alone, which frees only the trees and facts of functions far from the open
// documents. Call it between the declarations of long work.
void session_trim_bodies(Session *session);
