#include "go/toolchain/answer.h"

#include "go/load/cgo.h"
#include "go/load/workspace.h"
#include "go/syntax/token.h"

Answer *answer_create(const CompilerRun *run) {
    Answer *answer = memory_allocate(sizeof *answer);
    answer->run = run;
    answer->positions.arena = &answer->arena;
    return answer;
}

void answer_free(Answer *answer) {
    if (answer)
        arena_free(&answer->arena);
    free(answer);
}

bool answer_may_be_asked(const Settings *settings, const Package *package) {
    return !settings->untrusted && settings->engine != ENGINE_NATIVE &&
           !workspace_error(package->workspace);
}

bool answer_is_wanted(const Settings *settings, Package *package) {
    if (!answer_may_be_asked(settings, package))
        return false;
    return settings->engine == ENGINE_COMPILER || package_inexact_reason(package) ||
           (package->has_unknowns && package_has_met_cgo(package));
}

const Compiled *answer_compiled(const GoFile *file) {
    const Answer *answer = file->package ? file->package->answer : NULL;
    return answer ? compiler_result(answer->run, file->package, file->is_test) : NULL;
}

const Compiled *answer_successful(const GoFile *file) {
    const Compiled *compiled = answer_compiled(file);
    return compiled && !compiled->fault ? compiled : NULL;
}

Span answer_token_at(const GoFile *file, uint32_t offset) {
    Lexer lexer = {.text = file->text, .offset = offset};
    return lexer_next(&lexer).span;
}

Remarks answer_remarks_at(const GoFile *file, const GoDecl *decl, uint32_t offset) {
    const Compiled *compiled = answer_successful(file);
    if (!compiled)
        return (Remarks){0};
    FilePlace place = compiler_place(&file->package->answer->positions, decl, offset);
    return compiled_between(compiled, place, place);
}

Remarks answer_remarks_on_line(const GoDecl *decl, uint32_t line) {
    const Compiled *compiled = answer_successful(decl->file);
    if (!compiled)
        return (Remarks){0};
    uint32_t start = lines_offset(go_file_lines(decl->file), (Position){line, 0}, ENCODING_UTF8);
    uint32_t offset = start > decl->span.start ? start - decl->span.start : 0;
    FilePlace place = compiler_place(&decl->file->package->answer->positions, decl, offset);
    return compiled_between(compiled, (FilePlace){place.path, place.line, 0},
                            (FilePlace){place.path, place.line, UINT32_MAX});
}

bool answer_names_function(const GoDecl *decl) {
    Remarks remarks = answer_remarks_on_line(decl, go_file_line(decl->file, decl->span.start));
    for (uint32_t i = 0; i < remarks.count; i++)
        if (remark_is_decision(&remarks.items[i]))
            return true;
    return false;
}

PlacedRemarks answer_remarks_in(Arena *arena, const GoDecl *decl) {
    PlacedRemarks placed = {0};
    const Compiled *compiled = answer_successful(decl->file);
    if (!compiled)
        return placed;
    Remarks remarks = compiled_between(compiled, physical_place(decl->file, decl->span.start),
                                       physical_place(decl->file, decl->span.end));
    for (uint32_t i = 0; i < remarks.count; i++) {
        FilePlace place = remarks.items[i].place;
        if (!place.column)
            continue;
        Position position = {place.line - 1, place.column - 1};
        PlacedRemark one = {&remarks.items[i],
                            lines_offset(go_file_lines(decl->file), position, ENCODING_UTF8)};
        arena_push(arena, &placed, one);
    }
    return placed;
}
