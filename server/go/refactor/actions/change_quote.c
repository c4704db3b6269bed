// Writes a string literal with the other kind of quotes.
#include "go/refactor/actions/table.h"

static bool reads_well_raw(Text value) {
    while (value.size) {
        int32_t character = text_take_character(&value);
        bool is_control = character < ' ' || (character >= 0x7F && character < 0xA0);
        if ((is_control && character != '\t' && character != '\n') || character == '`' ||
            character == 0xFEFF || character == 0xFFFD)
            return false;
    }
    return true;
}

// NULL if there is no string literal, or it has no other form.
static const char *other_form(const Draft *draft) {
    const Ast *node = draft->node;
    if (!node || node->kind != AST_LITERAL || node->op != LITERAL_STRING ||
        draft->decl->kind == DECL_IMPORT)
        return NULL;
    Text spelling = go_decl_text(draft->decl, node->span);
    const Constant *constant = constant_from_literal(draft->arena, LITERAL_STRING, spelling);
    if (!constant)
        return NULL;
    Text value = constant_string(constant);
    if (spelling.data[0] == '"')
        return reads_well_raw(value) ? arena_printf(draft->arena, "`%.*s`", TEXT_FORMAT(value))
                                     : NULL;
    Buffer quoted = {0};
    constant_quote(&quoted, value);
    return buffer_finish(&quoted, draft->arena);
}

static const char *offer(const Draft *draft) {
    const char *form = other_form(draft);
    if (!form)
        return NULL;
    return form[0] == '`' ? "Write as a raw string" : "Write as an interpreted string";
}

static const char *make(Draft *draft) {
    draft_replace(draft, draft->node->span, "%s", other_form(draft));
    return NULL;
}

const Refactoring change_quote_refactoring = {ACTION_REWRITE, "changeQuote", offer, make};
