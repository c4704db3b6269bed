// What a rename changes in comments. Both append to the renaming's edit.
#pragma once

#include "go/refactor/rename_trial.h"

// The old name in the doc comment of the declaration at `name`.
void rename_in_doc_comment(Arena *arena, Renaming *renaming, const GoFile *file, Span name);
// The doc links to what is renamed, in its package and in those that import it.
void rename_in_doc_links(Request *request, Renaming *renaming);
