// The editor's features for go.mod and go.work. They keep nothing: each question loads the build
// that the text in the editor describes. Go files follow such a file once it is saved.
#pragma once

#include "ide/language.h"

extern const Language go_mod_language;
extern const Language go_work_language;

// tidy.c

extern const Provider go_tidy_provider;
