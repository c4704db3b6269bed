// Finds a file's declarations and their names without parsing them. Inside brackets it looks only
// at comments, quotes and brackets. Where brackets do not balance, a declaration ends before the
// next declaration keyword in column 0.
#pragma once

#include "go/syntax/source.h"

// Fills in the package name, the imports and the declarations of a file that has only its text.
void skim_file(GoFile *file);
// Whether skimming `text` would take that span, which starts with `{`, for a body, in a regular
// way.
bool skim_finds_body(Text text, Span braces);
// Whether the file has more than GO_DECLARATION_LIMIT declarations, and so was given none.
bool skim_was_refused(const GoFile *file, Span *first_token);
