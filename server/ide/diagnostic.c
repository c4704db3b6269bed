#include "ide/diagnostic.h"

const char *verdict_code(Inlinability inlinability) {
    static const char *const codes[] = {
        [INLINABILITY_UNKNOWN] = "inline-unknown",
        [INLINABILITY_YES] = "can-inline",
        [INLINABILITY_NO] = "cannot-inline",
    };
    return codes[inlinability];
}
