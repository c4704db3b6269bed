// The errors of files that are not open. The workspace is checked one file at a time, in a session
// that is thrown away whenever it has grown. Of each file only a few numbers stay, which tell when
// it, or the packages that import it, must be checked again.
#pragma once

#include "ide/language.h"

typedef struct Survey Survey;

// It may be NULL.
void survey_free(Survey *survey);
// For a file that is closed: opening it took its diagnostics away. `survey` may be NULL.
void survey_renew(Survey *survey, Name path);
// As Language.survey.
bool survey_step(Request *request, bool is_wanted, FileDiagnostics *result);
