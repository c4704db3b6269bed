// Names the fields that a struct literal leaves out, with the zero values that they have anyway.
#include "go/refactor/actions/table.h"

static const Ast *literal_at(const Draft *draft) {
    const Ast *literal = draft_enclosing(draft, AST_COMPOSITE);
    const Ast *block = draft_enclosing(draft, AST_BLOCK);
    return literal && !(block && span_covers(literal->span, block->span)) ? literal : NULL;
}

static bool has_key(const Ast *literal, Name name) {
    for (uint32_t i = 0; i < literal->composite.elements.count; i++) {
        const Ast *element = literal->composite.elements.items[i];
        if (element->kind != AST_KEY_VALUE || element->pair.left->kind != AST_NAME ||
            element->pair.left->name == name)
            return true;
    }
    return false;
}

static bool can_write(const Draft *draft, const Object *field) {
    if (!field->name || strcmp(field->name, "_") == 0 ||
        !object_is_named(field, draft->file->package, field->name) ||
        type_underlying(field->type)->kind == TYPE_INVALID)
        return false;
    Speller trial = {.arena = draft->arena, .file = draft->file};
    speller_zero(&trial, field->type);
    return !trial.has_failed;
}

static Objects missing_fields(const Draft *draft, const Ast *literal) {
    Type *type = literal ? locals_fact(draft->locals, literal)->type : NULL;
    Type *core = type ? type_core(type) : NULL;
    if (core && core->kind == TYPE_POINTER)
        core = type_core(core->element);
    Objects missing = {0};
    for (uint32_t i = 0; core && core->kind == TYPE_STRUCT && i < core->fields.count; i++)
        if (!has_key(literal, core->fields.items[i]->name) &&
            can_write(draft, core->fields.items[i]))
            arena_push(draft->arena, &missing, core->fields.items[i]);
    return missing;
}

static const char *offer(const Draft *draft) {
    return missing_fields(draft, literal_at(draft)).count ? "Fill in the fields" : NULL;
}

static const char *make(Draft *draft) {
    const Ast *literal = literal_at(draft);
    AstList elements = literal->composite.elements;
    uint32_t end = literal->anchor + 1;
    for (uint32_t i = 0; i < elements.count; end = elements.items[i++]->span.end)
        if (!strchr(draft_text(draft, (Span){end, elements.items[i]->span.start}), '\n'))
            draft_insert(draft, elements.items[i]->span.start, "\n");
    const char *rest = draft_text(draft, (Span){end, literal->span.end - 1});
    Lexer lexer = {.text = text_of(rest)};
    if (elements.count && lexer_next_code(&lexer).kind != TOKEN_COMMA)
        draft_insert(draft, end, ",");

    uint32_t size = (uint32_t)strlen(rest);
    while (size && strchr(" \t\r\n", rest[size - 1]))
        size--;
    Buffer fields = {0};
    Objects missing = missing_fields(draft, literal);
    for (uint32_t i = 0; i < missing.count; i++)
        buffer_printf(&fields, "\n%s: %s,", missing.items[i]->name,
                      speller_zero(&draft->here->speller, missing.items[i]->type));
    draft_replace(draft, (Span){end + size, literal->span.end - 1}, "%s\n",
                  buffer_finish(&fields, draft->arena));
    return NULL;
}

const Refactoring fill_struct_refactoring = {ACTION_REWRITE, "fillStruct", offer, make};
