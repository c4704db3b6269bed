// Errors, unused functions and inlining verdicts, as diagnostics, hints and hovers.

#include "ide/markdown.h"
#include "mlir/features/features.h"

static void add_errors(Request *request, const MlirProgram *program, Diagnostics *result) {
    for (uint32_t i = 0; i < program->errors.count; i++) {
        const Diagnostic *error = &program->errors.items[i];
        for (uint32_t j = 0; j < error->related.count; j++)
            error->related.items[j].location.path = request->document->path;
        arena_push(request->arena, result, *error);
    }
}

static void add_unused(Request *request, const MlirProgram *program, const Piece *piece,
                       Diagnostics *result) {
    for (uint32_t i = 0; i < piece->landmarks.count; i++) {
        const Entity *entity = piece->landmarks.items[i]->symbol;
        if (!entity || !mlir_is_unused(program, entity->operation))
            continue;
        const char *name = mlir_spell(request->arena, ENTITY_SYMBOL, entity->name);
        Diagnostic diagnostic = {
            entity->span, SEVERITY_HINT, "unused",
            arena_printf(request->arena, "%s is private, and nothing uses it", name),
            .unnecessary = true};
        arena_push(request->arena, result, diagnostic);
    }
}

static void add_decision(Request *request, const MlirDecision *decision, Diagnostics *result) {
    Arena *arena = request->arena;
    Verdict *verdict = arena_new(arena, Verdict);
    verdict->inlinability = decision->answer;
    Diagnostic diagnostic = {
        mlir_decision_span(decision),
        SEVERITY_HINT,
        verdict_code(decision->answer),
        mlir_decision_message(arena, mlir_program(request->document), decision),
        .verdict = verdict,
        .extent = decision->subject->span};
    if (decision->culprit) {
        RelatedNote note = {{request->document->path, decision->culprit->name_span},
                            arena_printf(arena, "the %s in question", decision->culprit->name)};
        arena_push(arena, &diagnostic.related, note);
    }
    arena_push(arena, result, diagnostic);
}

// A function that nothing calls has no decision worth showing.
static bool is_shown(const MlirDecision *decision) {
    return decision->subject->call || decision->calls > 0;
}

static void diagnostics(Request *request, Diagnostics *result) {
    const MlirProgram *program = mlir_program(request->document);
    add_errors(request, program, result);
    for (uint32_t i = 0; i < program->pieces.count; i++)
        add_unused(request, program, program->pieces.items[i], result);
    MlirDecisions decisions = mlir_decisions(request);
    for (uint32_t i = 0; i < decisions.count; i++)
        if (is_shown(&decisions.items[i]))
            add_decision(request, &decisions.items[i], result);
}

static const char *markdown_of(Request *request, const MlirDecision *decision) {
    const char *message =
        mlir_decision_message(request->arena, mlir_program(request->document), decision);
    Buffer markdown = {0};
    markdown_add_text(&markdown, text_of(message));
    if (decision->culprit && decision->culprit != decision->subject) {
        const Document *document = request->document;
        FilePlace place =
            file_place_at(document->path, &document->lines, decision->culprit->name_span.start);
        buffer_add(&markdown, " (");
        markdown_add_link(&markdown, text_of(arena_printf(request->arena, "line %u", place.line)),
                          place);
        buffer_add(&markdown, ")");
    }
    return buffer_finish(&markdown, request->arena);
}

static void hints(Request *request, Span span, Hints *result) {
    static const char *const labels[] = {
        [INLINABILITY_UNKNOWN] = "inlining unknown",
        [INLINABILITY_YES] = "inlined",
        [INLINABILITY_NO] = "not inlined",
    };
    MlirDecisions decisions = mlir_decisions(request);
    for (uint32_t i = 0; i < decisions.count; i++) {
        const MlirDecision *decision = &decisions.items[i];
        // After a call, or after the brace that opens a function.
        const Operation *subject = decision->subject;
        uint32_t offset =
            subject->call ? subject->span.end : operation_body(subject)->span.start + 1;
        if (!span_touches(span, offset) || !(subject->call || decision->deleted))
            continue;
        Hint hint = {offset, HINT_CALL, decision->deleted ? "deleted" : labels[decision->answer],
                     markdown_of(request, decision)};
        arena_push(request->arena, result, hint);
    }
}

static void hover(Request *request, uint32_t offset, Hover *result) {
    MlirDecisions decisions = mlir_decisions(request);
    for (uint32_t i = 0; i < decisions.count; i++) {
        const MlirDecision *decision = &decisions.items[i];
        bool on_call =
            decision->subject->call && span_touches(decision->subject->name_span, offset);
        if (!on_call && !span_touches(mlir_decision_span(decision), offset))
            continue;
        result->span = on_call ? decision->subject->name_span : mlir_decision_span(decision);
        arena_push(request->arena, &result->sections, markdown_of(request, decision));
    }
}

const Provider mlir_decision_provider = {
    .diagnostics = diagnostics,
    .hints = hints,
    .hover = hover,
};
