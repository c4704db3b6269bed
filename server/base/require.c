#include "base/require.h"

#include <stdio.h>
#include <stdlib.h>

void require_fail(const char *condition, const char *function) {
    fprintf(stderr, "inlens: %s needs %s; please report this\n", function, condition);
    abort();
}
