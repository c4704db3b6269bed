// The refactorings of go/refactor/actions, as code actions.
#include "go/features/providers.h"
#include "go/refactor/actions/table.h"

static void code_actions(Request *request, Span span, CodeActions *actions) {
    GoFile *file = go_request_file(request);
    if (file && file->package_name && package_is_editable(file->package))
        refactorings_at(request, file, span, actions);
}

const Provider go_refactorings_provider = {.everyday = true, .code_actions = code_actions};
