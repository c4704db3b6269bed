// The kinds of an EscapeReport.
#pragma once

#include <string.h>

#include "ide/batch.h"

static inline bool escape_has_kind(const EscapeReport *escape, const char *kind) {
    return strcmp(escape->kind, kind) == 0;
}

// Whether it allocates only past some size.
static inline bool escape_is_conditional(const EscapeReport *escape) {
    return escape_has_kind(escape, "stack-up-to") || escape_has_kind(escape, "heap-on-growth");
}
