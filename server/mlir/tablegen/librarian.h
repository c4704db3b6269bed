// Keeps an editor's catalog up to date, by reading it anew in the background.
#pragma once

#include "ide/request.h"
#include "mlir/tablegen/catalog.h"

typedef struct Librarian Librarian;

// `host` may be NULL.
Librarian *librarian_create(Host *host);
void librarian_destroy(Librarian *librarian);

// These only take note. `paths` is the setting `tablegenPaths`.
void librarian_set_folders(Librarian *librarian, const Name *folders, size_t count);
void librarian_set_paths(Librarian *librarian, Name paths);
void librarian_file_changed(Librarian *librarian, Name path);

// Starts a reading if one is due. Returns whether another catalog has taken the place of the last,
// which is then freed.
bool librarian_poll(Librarian *librarian);
// Gives a reading a short time to end. Returns whether there is one for the next poll to take up.
bool librarian_wait(Librarian *librarian, Request *request);
// NULL until the first is read.
const Catalog *librarian_catalog(const Librarian *librarian);
