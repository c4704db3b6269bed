// Adds `json` tags to the selected fields of a struct, or removes their tags. A mere cursor
// stands for all fields.
#include <ctype.h>

#include "go/refactor/actions/table.h"

static Nodes selected_fields(const Draft *draft) {
    const Ast *type = draft_enclosing(draft, AST_STRUCT_TYPE);
    const Ast *spec = draft_enclosing(draft, AST_TYPE_SPEC);
    if (!spec && draft->node && draft->node->kind == AST_TYPE_DECL && draft->node->list.count == 1)
        spec = draft->node->list.items[0];
    if (!type && spec && spec->type_spec.type->kind == AST_STRUCT_TYPE)
        type = spec->type_spec.type;
    Nodes all = {0};
    Nodes touched = {0};
    for (uint32_t i = 0; type && i < type->list.count; i++) {
        const Ast *field = type->list.items[i];
        arena_push(draft->arena, &all, field);
        if (draft->selection.start < draft->selection.end &&
            spans_touch(field->span, draft->selection))
            arena_push(draft->arena, &touched, field);
    }
    return touched.count ? touched : all;
}

static Text tag_of(const Draft *draft, const Ast *field) {
    const Constant *tag =
        field->field.tag ? constant_from_literal(draft->arena, LITERAL_STRING,
                                                 go_decl_text(draft->decl, field->field.tag->span))
                         : NULL;
    return tag ? constant_string(tag) : text_of("");
}

static bool lacks_tag(const Draft *draft, const Ast *field) {
    Text tag = tag_of(draft, field);
    return field->field.names.count == 1 && !ast_is_blank(field->field.names.items[0]) &&
           !text_starts_with(tag, "json:") && !text_find(tag, text_of(" json:"));
}

// Encoders skip unexported fields, so those get a tag only if nothing else was selected.
static Nodes fields_to_tag(const Draft *draft) {
    Nodes fields = selected_fields(draft);
    Nodes exported = {0};
    Nodes hidden = {0};
    bool has_exported = false;
    for (uint32_t i = 0; i < fields.count; i++) {
        const Ast *field = fields.items[i];
        bool is_exported =
            field->field.names.count && name_is_exported(field->field.names.items[0]->name);
        Nodes *group = is_exported ? &exported : &hidden;
        has_exported |= is_exported;
        if (lacks_tag(draft, field))
            arena_push(draft->arena, group, field);
    }
    return has_exported || draft->selection.start == draft->selection.end ? exported : hidden;
}

// "HTTPServerID" gives "http_server_id", and "UserIDs" gives "user_ids".
static const char *snake_case(Arena *arena, const char *name) {
    Buffer out = {0};
    for (const unsigned char *at = (const unsigned char *)name; *at; at++) {
        bool is_plural = at[1] == 's' && !islower(at[2]);
        if (out.size && isupper(*at) && at[-1] != '_' &&
            (!isupper(at[-1]) || (islower(at[1]) && !is_plural)))
            buffer_add_byte(&out, '_');
        buffer_add_byte(&out, (char)tolower(*at));
    }
    return buffer_finish(&out, arena);
}

static Span tag_span(const Ast *field) {
    return (Span){field->field.type->span.end, field->span.end};
}

static const char *offer_adding(const Draft *draft) {
    return fields_to_tag(draft).count ? "Add json tags" : NULL;
}

static const char *add(Draft *draft) {
    Nodes fields = fields_to_tag(draft);
    for (uint32_t i = 0; i < fields.count; i++) {
        const Ast *field = fields.items[i];
        Text old = text_trim(tag_of(draft, field));
        const char *tag =
            arena_printf(draft->arena, "%.*s%sjson:\"%s\"", TEXT_FORMAT(old), old.size ? " " : "",
                         snake_case(draft->arena, field->field.names.items[0]->name));
        Buffer literal = {0};
        if (strpbrk(tag, "`\r\n"))
            constant_quote(&literal, text_of(tag));
        else
            buffer_printf(&literal, "`%s`", tag);
        draft_replace(draft, field->field.tag ? field->field.tag->span : tag_span(field), " %s",
                      buffer_finish(&literal, draft->arena));
    }
    return NULL;
}

static const char *offer_removing(const Draft *draft) {
    Nodes fields = selected_fields(draft);
    for (uint32_t i = 0; i < fields.count; i++)
        if (fields.items[i]->field.tag)
            return "Remove the tags";
    return NULL;
}

static const char *remove_all(Draft *draft) {
    Nodes fields = selected_fields(draft);
    for (uint32_t i = 0; i < fields.count; i++)
        if (fields.items[i]->field.tag)
            draft_replace(draft, fields.items[i]->field.tag->span, "%s", "");
    return NULL;
}

const Refactoring add_tags_refactoring = {ACTION_REWRITE, "addTags", offer_adding, add};
const Refactoring remove_tags_refactoring = {ACTION_REWRITE, "removeTags", offer_removing,
                                             remove_all};
