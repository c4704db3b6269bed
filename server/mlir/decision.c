// MlirDecisions in words.

#include "mlir/inliner.h"

Span mlir_decision_span(const MlirDecision *decision) {
    const Operation *subject = decision->subject;
    if (!subject->call)
        return subject->symbol->span;
    if (subject->callee)
        return subject->callee->span;
    return subject->operands.count ? subject->operands.items[0]->span : subject->name_span;
}

const char *mlir_decision_name(Arena *arena, const MlirProgram *program,
                               const MlirDecision *decision) {
    if (!decision->subject->call)
        return mlir_spell(arena, ENTITY_SYMBOL, decision->subject->symbol->name);
    return text_copy(arena, program_text(program, mlir_decision_span(decision)));
}

static const char *join(Arena *arena, const char *first, const char *second) {
    return first ? arena_printf(arena, "%s; %s", first, second) : second;
}

const char *mlir_decision_note(Arena *arena, const MlirDecision *decision) {
    const char *note = decision->reason;
    if (decision->deleted)
        note = join(arena, note, decision->calls ? "it is then deleted" : "it is deleted");
    if (decision->foreign && decision->answer != INLINABILITY_UNKNOWN)
        note = join(arena, note,
                    arena_printf(arena, "by the rules of %.*s, which mlir-opt cannot confirm",
                                 TEXT_FORMAT(dialect_of(decision->foreign->name))));
    return note;
}

static const char *sentence(Arena *arena, const MlirProgram *program, const MlirDecision *decision,
                            const char *note) {
    static const char *const openings[][2] = {
        [INLINABILITY_UNKNOWN] = {"unknown whether to inline", "unknown whether to inline call to"},
        [INLINABILITY_YES] = {"can inline", "inlining call to"},
        [INLINABILITY_NO] = {"cannot inline", "cannot inline call to"},
    };
    return arena_printf(
        arena, "%s %s%s%s", openings[decision->answer][decision->subject->call != NULL],
        mlir_decision_name(arena, program, decision), note ? ": " : "", note ? note : "");
}

const char *mlir_decision_message(Arena *arena, const MlirProgram *program,
                                  const MlirDecision *decision) {
    return sentence(arena, program, decision, mlir_decision_note(arena, decision));
}

const char *mlir_decision_remark(Arena *arena, const MlirProgram *program,
                                 const MlirDecision *decision) {
    bool plain = decision->subject->call && decision->answer == INLINABILITY_YES;
    return sentence(arena, program, decision, plain ? NULL : mlir_decision_note(arena, decision));
}
