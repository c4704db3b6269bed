// Which of the compiler's symbols belong to a declaration.
#include "go/results/machine_code.h"

#include "go/profile/symbol.h"
#include "go/results/decision.h"
#include "go/syntax/positions.h"
#include "ide/function_name.h"

// Of the wrappers, only those of `go` and `defer` hold code that the user wrote. A literal is
// compiled again, with a mark in its name, for each function that it comes to by inlining.
static bool is_written_code(const FunctionCode *code) {
    if (strchr(code->symbol, '#'))
        return false;
    return !code->is_wrapper || strstr(code->symbol, ".deferwrap") ||
           strstr(code->symbol, ".gowrap");
}

// A name does not tell initialisers apart, and //go:linkname changes it.
static bool belongs_to(const FunctionCode *code, GoDecl *decl, Span lines) {
    if (code->place.path != decl->file->path || code->place.line < lines.start ||
        code->place.line > lines.end || !is_written_code(code))
        return false;
    SymbolName name = symbol_name_split(code->symbol);
    Name key = decl->kind == DECL_FUNC ? function_key(decl) : name_of("init");
    return function_name_within(name.function, key) ||
           (lines.start < lines.end && code->place.line == lines.start &&
            !symbol_name_is_made_up(name));
}

bool machine_code_is_declared(const FunctionCode *code) {
    SymbolName name = symbol_name_split(code->symbol);
    const char *last = symbol_name_last(name);
    return !symbol_name_is_made_up(name) ||
           (last == name.function + strlen("init.") && *last >= '0' && *last <= '9' &&
            text_starts_with(text_of(name.function), "init."));
}

static int compare_codes(const void *left_code, const void *right_code) {
    const FunctionCode *left = *(const FunctionCode *const *)left_code;
    const FunctionCode *right = *(const FunctionCode *const *)right_code;
    int order = (int)machine_code_is_declared(right) - (int)machine_code_is_declared(left);
    order = order ? order : file_place_compare(left->place, right->place);
    return order ? order : strcmp(left->symbol, right->symbol);
}

FunctionCodes machine_code_of(Arena *arena, const Assembly *assembly, GoDecl *decl) {
    FunctionCodes codes = {0};
    Span lines = {go_file_line(decl->file, decl->span.start) + 1,
                  go_file_line(decl->file, decl->span.end) + 1};
    for (uint32_t i = 0; i < assembly->functions.count; i++)
        if (belongs_to(&assembly->functions.items[i], decl, lines))
            arena_push(arena, &codes, &assembly->functions.items[i]);
    array_sort(&codes, compare_codes);
    return codes;
}

const char *machine_code_absence(GoDecl *decl) {
    if (decl->kind == DECL_FUNC && decl->body_start == 0)
        return "It has no body in Go.";
    return "The compiler made no code for it in this package. A generic function is compiled only "
           "in the packages that instantiate it.";
}

const char *machine_code_name(Arena *arena, const FunctionCode *code) {
    size_t start = strcspn(code->symbol, "[(");
    while (start > 0 && code->symbol[start - 1] != '/')
        start--;
    const char *dot = strchr(code->symbol + start, '.');
    return text_copy(arena, text_of(dot ? dot + 1 : code->symbol));
}
