#include "go/search/format_call.h"

#include "go/syntax/format.h"
#include "go/types/algebra.h"

typedef struct VerbList {
    Arena *arena;
    LiteralCursor cursor;
    FormatVerbs verbs;
} VerbList;

static void add_verb(VerbList *list, Span span, int operand, int32_t letter) {
    FormatVerb verb = {literal_span(&list->cursor, span), (uint32_t)operand, letter};
    arena_push(list->arena, &list->verbs, verb);
}

static void add_directive(VerbList *list, Text format, const Directive *directive) {
    Span rest = directive->span;
    for (size_t i = 0; i < COUNT_OF(directive->stars); i++) {
        if (directive->stars[i] == NO_OPERAND)
            continue;
        Text text = text_slice(format, rest.start, rest.end);
        const char *start =
            i ? text_find(text, text_of(".")) : text.data + 1 + directive->flags.size;
        rest.start = (uint32_t)(text_find(text, text_of("*")) + 1 - format.data);
        add_verb(list, (Span){(uint32_t)(start - format.data), rest.start}, directive->stars[i],
                 '*');
    }
    if (directive->verb != '%')
        add_verb(list, rest, directive->operand, directive->verb);
}

static FormatVerbs verbs_of(Arena *arena, Text literal) {
    const Constant *value = constant_from_literal(arena, LITERAL_STRING, literal);
    FormatReader reader = {.format = value ? constant_string(value) : text_of("")};
    VerbList list = {arena, .cursor.literal = literal};
    for (Directive directive;
         reader.format.size && format_next(&reader, &directive) && !directive.fault;)
        add_directive(&list, reader.format, &directive);
    return list.verbs;
}

FormatCall format_call_of(Arena *arena, const CheckedDecl *checked, const Ast *call) {
    Type *callee = fact_of(checked, call->apply.operand)->type;
    const Type *signature = callee ? type_core(callee) : NULL;
    if (!signature || signature->kind != TYPE_FUNC || !signature->func.is_variadic)
        return (FormatCall){0};
    Objects params = signature->func.params;
    Type *operand = array_last(&params)->type->element;
    if (params.count < 2 || call->apply.arguments.count + 1 < params.count || call->has_dots ||
        !operand || !type_is_interface(operand))
        return (FormatCall){0};
    const Ast *format = call->apply.arguments.items[params.count - 2];
    if (format->kind != AST_LITERAL || format->op != LITERAL_STRING)
        return (FormatCall){0};
    return (FormatCall){format, params.count - 1,
                        verbs_of(arena, go_decl_text(checked->decl, format->span))};
}
