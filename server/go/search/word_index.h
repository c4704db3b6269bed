// Which words each file of the workspace may hold, so that a search need not read them all.
//
// It is made once, as background work, and takes about a twentieth of the files' size. It is never
// invalidated: an entry counts only while its file's stamp is the same.
#pragma once

#include "go/session/session.h"

typedef struct WordIndex WordIndex;

WordIndex *word_index_create(void);
void word_index_free(WordIndex *index);
// Goes on through the session's packages until it has seen all, or the request stops.
void word_index_fill(WordIndex *index, Session *session, Request *request);
// True only if the file on disk surely lacks the word. Any thread may ask. `index` may be NULL.
bool word_index_rules_out(const WordIndex *index, Name path, Name word);
