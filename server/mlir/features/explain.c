// The editors' explain command: the verdict on a call or a function, and those that it sums up.

#include "ide/words.h"
#include "mlir/features/features.h"

static bool holds(Span span, uint32_t offset) {
    return span.start <= offset && offset <= span.end;
}

// Decisions are in the order of the text, so the last one around the offset is the innermost.
static const MlirDecision *decision_around(MlirDecisions decisions, uint32_t offset) {
    for (uint32_t i = decisions.count; i > 0; i--)
        if (holds(decisions.items[i - 1].subject->span, offset))
            return &decisions.items[i - 1];
    return NULL;
}

static uint32_t line_of(const Request *request, const Operation *operation) {
    return lines_position(&request->document->lines, operation->name_span.start, ENCODING_UTF8)
        .line;
}

static void add_verdict(Request *request, Buffer *text, const MlirDecision *decision, int indent) {
    Arena *arena = request->arena;
    buffer_printf(text, "%s\n",
                  mlir_decision_message(arena, mlir_program(request->document), decision));
    if (decision->culprit && decision->culprit != decision->subject) {
        uint32_t line = line_of(request, decision->culprit);
        buffer_printf(text, "%*s└ line %u: %s\n", indent, "", line + 1,
                      words_excerpt(arena, lines_text(&request->document->lines, line)));
    }
}

static bool is_call_to(const Operation *call, const Operation *function) {
    return call->callee && call->callee->entity == function->symbol;
}

static bool is_call_in(const Operation *call, const Operation *function) {
    return call->function == function;
}

static void add_calls(Request *request, Buffer *text, const char *heading,
                      bool (*belongs)(const Operation *call, const Operation *function),
                      const Operation *function) {
    static const int line_width = 6;
    MlirDecisions decisions = mlir_decisions(request);
    for (uint32_t i = 0; i < decisions.count; i++) {
        const Operation *subject = decisions.items[i].subject;
        if (!subject->call || !belongs(subject, function))
            continue;
        if (heading)
            buffer_printf(text, "\n%s, by line:\n", heading);
        heading = NULL;
        buffer_printf(text, "%*u  ", line_width - 2, line_of(request, subject) + 1);
        add_verdict(request, text, &decisions.items[i], line_width);
    }
}

static void explain(Request *request, Span span, CommandResult *result) {
    const MlirDecision *decision = decision_around(mlir_decisions(request), span.start);
    if (!decision) {
        request_fail(request, "Put the cursor on a call or in a function to explain its verdict.");
        return;
    }
    const Operation *subject = decision->subject;
    Buffer text = {0};
    if (subject->call || decision->calls > 0)
        add_verdict(request, &text, decision, 0);
    else
        buffer_printf(&text, "Nothing here calls %s directly%s.\n",
                      mlir_decision_name(request->arena, mlir_program(request->document), decision),
                      decision->deleted ? ", and it is deleted" : "");
    if (!subject->call) {
        add_calls(request, &text, "Calls to it", is_call_to, subject);
        add_calls(request, &text, "Calls in it", is_call_in, subject);
    }
    result->text = buffer_finish(&text, request->arena);
}

static const EditorCommand commands[] = {{"inlens.explain", explain}, {0}};

const Provider mlir_explain_provider = {.commands = commands};
