// What the machine code says of the source: the size of each function, and its nil checks.
#include "go/features/machine/machine.h"
#include "go/features/providers.h"
#include "go/results/machine_code.h"
#include "go/session/assembly_jobs.h"
#include "go/syntax/positions.h"
#include "go/toolchain/answer.h"
#include "ide/markdown.h"

enum {
    MOST_SHAPES = 8
};

// NULL unless the compiler has answered about this very text.
static const Assembly *assembly_of(Request *request, const GoFile *file, bool is_wanted) {
    if (file && is_wanted)
        assembly_jobs_ask(request->state, file);
    const AssemblyRun *run = file ? assembly_jobs_find(request->state, file) : NULL;
    return run && !run->fault ? &run->assembly : NULL;
}

// One for each shape.
static FunctionCodes declared_code(Arena *arena, const Assembly *assembly, GoDecl *decl) {
    FunctionCodes codes = {0};
    if (decl->kind == DECL_FUNC && decl->names.count > 0)
        codes = machine_code_of(arena, assembly, decl);
    while (codes.count > 0 && !machine_code_is_declared(array_last(&codes)))
        codes.count--;
    return codes;
}

static const char *title_of(Arena *arena, FunctionCodes codes) {
    if (codes.count == 1)
        return arena_printf(arena, "code %u B, frame %u B", codes.items[0]->size,
                            codes.items[0]->frame);
    unsigned long long size = 0;
    for (uint32_t i = 0; i < codes.count; i++)
        size += codes.items[i]->size;
    return arena_printf(arena, "code %llu B in %u shapes", size, codes.count);
}

static void add_lenses(Request *request, Lenses *result) {
    GoFile *file = go_request_file(request);
    const Assembly *assembly = assembly_of(request, file, request->settings->shows_code_sizes);
    for (uint32_t i = 0; assembly && i < file->decls.count && !request_stopped(request); i++) {
        GoDecl *decl = file->decls.items[i];
        FunctionCodes codes = declared_code(request->arena, assembly, decl);
        if (codes.count > 0) {
            Lens lens = {machine_name_span(decl), title_of(request->arena, codes), LISTING_COMMAND};
            arena_push(request->arena, result, lens);
        }
    }
}

static void add_hover(Request *request, uint32_t offset, Hover *result) {
    GoFile *file = go_request_file(request);
    GoDecl *decl = machine_function_named_at(file, offset);
    const Settings *settings = request->settings;
    bool is_wanted = settings->shows_code_sizes || settings->engine == ENGINE_COMPILER;
    const Assembly *assembly = decl ? assembly_of(request, file, is_wanted) : NULL;
    FunctionCodes codes =
        assembly ? declared_code(request->arena, assembly, decl) : (FunctionCodes){0};
    Buffer text = {0};
    for (uint32_t i = 0; i < codes.count && i < MOST_SHAPES; i++) {
        const FunctionCode *code = codes.items[i];
        Text shape = function_type_arguments(text_of(code->symbol));
        buffer_printf(&text, "Machine code for %s", file->package->target->arch);
        if (shape.size > 0) {
            buffer_add(&text, " and ");
            markdown_add_code(&text, shape);
        }
        buffer_printf(&text, ": %u bytes, with a frame of %u bytes.\n\n", code->size, code->frame);
    }
    if (codes.count > MOST_SHAPES)
        buffer_printf(&text, "And %u more shapes.", codes.count - MOST_SHAPES);
    if (codes.count > 0)
        arena_push(request->arena, &result->sections, buffer_finish(&text, request->arena));
}

// The compiler points at the dot of a selector, and the hint follows the field.
static uint32_t hint_offset(GoFile *file, FilePlace place) {
    Position position = {place.line - 1, place.column - 1};
    Span token = answer_token_at(file, lines_offset(go_file_lines(file), position, ENCODING_UTF8));
    bool is_dot = text_is(text_slice(file->text, token.start, token.end), ".");
    return is_dot ? answer_token_at(file, token.end).end : token.end;
}

static void add_hints(Request *request, Span span, Hints *result) {
    (void)span;
    GoFile *file = request->settings->shows_nil_checks ? go_request_file(request) : NULL;
    const Assembly *assembly = assembly_of(request, file, true);
    for (uint32_t i = 0; assembly && i < assembly->nil_checks.count; i++) {
        FilePlace place = assembly->nil_checks.items[i];
        if (place.path != file->path || place.column == 0)
            continue;
        Hint hint = {hint_offset(file, place), HINT_COST, "nil check",
                     "The compiler spends an instruction here on testing a pointer for nil."};
        arena_push(request->arena, result, hint);
    }
}

Span machine_name_span(const GoDecl *decl) {
    DeclaredName name = decl->names.items[0];
    return go_file_span(decl, (Span){name.offset, name.offset + (uint32_t)strlen(name.name)});
}

GoDecl *machine_function_named_at(const GoFile *file, uint32_t offset) {
    GoDecl *decl = file ? go_file_decl_at(file, offset) : NULL;
    if (!decl || decl->kind != DECL_FUNC || decl->names.count == 0)
        return NULL;
    Span name = machine_name_span(decl);
    return name.start <= offset && offset <= name.end ? decl : NULL;
}

const Provider go_code_notes_provider = {
    .hints = add_hints,
    .hover = add_hover,
    .lenses = add_lenses,
};
