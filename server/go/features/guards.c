// Broken guards, as diagnostics.
#include "go/features/providers.h"
#include "go/results/guard.h"
#include "go/session/state.h"

static void diagnose(Request *request, Diagnostics *result) {
    GoFile *file = go_request_file(request);
    if (file && !request_stopped(request))
        guards_check(request->arena, file, request, result);
}

const Provider go_guards_provider = {.diagnostics = diagnose};
