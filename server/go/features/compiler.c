// What only the compiler knows, in the editor: its errors, and what it does inside functions that
// the native engine cannot see through. It comes last among the providers.
#include "go/features/providers.h"
#include "go/results/amend.h"
#include "go/session/state.h"
#include "go/syntax/token.h"

static bool has_error(const Diagnostics *diagnostics) {
    for (uint32_t i = 0; i < diagnostics->count; i++)
        if (diagnostics->items[i].severity == SEVERITY_ERROR)
            return true;
    return false;
}

// Where the native engine has found an error, the compiler's would repeat it.
static void diagnose(Request *request, Diagnostics *result) {
    GoFile *file = go_request_file(request);
    const Compiled *compiled = file ? answer_compiled(file) : NULL;
    if (!compiled || !compiled->fault || has_error(result))
        return;
    for (uint32_t i = 0; i < compiled->errors.count && !request->settings->companion; i++) {
        const Finding *error = &compiled->errors.items[i];
        if (error->place.path != file->path)
            continue;
        Position position = {error->place.line - 1,
                             error->place.column ? error->place.column - 1 : 0};
        Diagnostic diagnostic = {
            .span =
                answer_token_at(file, lines_offset(go_file_lines(file), position, ENCODING_UTF8)),
            .severity = SEVERITY_ERROR,
            .code = error->code,
            .message = text_copy(request->arena, text_of(error->message)),
        };
        arena_push(request->arena, result, diagnostic);
    }
    if (has_error(result))
        return;
    Text fault = text_of(compiled->fault);
    Text first_line = text_cut(&fault, '\n');
    Diagnostic note = {
        .span = file->package_name_span,
        .severity = SEVERITY_INFORMATION,
        .code = "compiler",
        .message = arena_printf(
            request->arena, "The compiler cannot build this package, so results are native: %.*s",
            TEXT_FORMAT(first_line)),
    };
    arena_push(request->arena, result, note);
}

static uint32_t end_of_arguments(const GoFile *file, uint32_t open) {
    Lexer lexer = {.text = file->text, .offset = open};
    for (int depth = 0;;) {
        Token token = lexer_next_code(&lexer);
        depth += text_is(token_text(file->text, token), "(") -
                 text_is(token_text(file->text, token), ")");
        if (depth == 0 || token.kind == TOKEN_END)
            return token.span.end;
    }
}

static void hint_calls(Request *request, GoDecl *decl, Hints *result) {
    PlacedRemarks calls = answer_other_calls(request->arena, decl, calls_of(request->arena, decl));
    for (uint32_t i = 0; i < calls.count; i++) {
        Hint hint = {end_of_arguments(decl->file, calls.items[i].offset), HINT_CALL, "inlined",
                     "The compiler inlines this call."};
        arena_push(request->arena, result, hint);
    }
}

static void hint(Request *request, Span span, Hints *result) {
    GoFile *file = go_request_file(request);
    if (!file || !answer_compiled(file))
        return;
    for (uint32_t i = 0; i < file->decls.count && !request_stopped(request); i++) {
        GoDecl *decl = file->decls.items[i];
        if (go_decl_overlaps(decl, span))
            hint_calls(request, decl, result);
    }
}

const Provider go_compiler_provider = {.diagnostics = diagnose, .hints = hint};
