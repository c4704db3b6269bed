// What the editor shows of a candidate, and what choosing it writes.
#include "go/features/completion/ranking.h"
#include "go/results/describe.h"
#include "go/types/algebra.h"

static SymbolKind kind_of(Object *object) {
    switch (object->kind) {
    case OBJECT_VAR:
        return object->is_field ? SYMBOL_FIELD : SYMBOL_VARIABLE;
    case OBJECT_FUNC:
        return object->is_global && !object->place.decl->receiver ? SYMBOL_FUNCTION : SYMBOL_METHOD;
    case OBJECT_BUILTIN:
        return SYMBOL_FUNCTION;
    case OBJECT_PACKAGE:
        return SYMBOL_PACKAGE;
    case OBJECT_LABEL:
        return SYMBOL_LABEL;
    case OBJECT_TYPE:
        break;
    default:
        return SYMBOL_CONSTANT;
    }
    TypeKind kind = type_underlying(object_type(object))->kind;
    if (kind == TYPE_PARAM)
        return SYMBOL_TYPE_PARAMETER;
    if (kind == TYPE_STRUCT)
        return SYMBOL_STRUCT;
    return kind == TYPE_INTERFACE ? SYMBOL_INTERFACE : SYMBOL_TYPE;
}

static const char *detail_of(const Cursor *cursor, Object *object) {
    if (object->kind == OBJECT_BUILTIN || object->kind == OBJECT_LABEL ||
        object->kind == OBJECT_NIL)
        return NULL;
    if (object->kind == OBJECT_PACKAGE)
        return arena_printf(cursor->arena, "\"%s\"", object->imported->path);
    Type *type = object_type(object);
    const Type *underlying = type_underlying(type);
    if (object->kind == OBJECT_TYPE && underlying->kind == TYPE_STRUCT)
        return "struct{…}";
    if (object->kind == OBJECT_TYPE && underlying->kind == TYPE_INTERFACE)
        return "interface{…}";
    Buffer out = {0};
    type_print(&out, object->kind == OBJECT_TYPE ? type_underlying(type) : type,
               cursor->file->package);
    return buffer_finish(&out, cursor->arena);
}

const char *snippet_escape(Arena *arena, const char *text) {
    if (!strpbrk(text, "$}\\"))
        return text;
    Buffer out = {0};
    for (; *text; text++) {
        buffer_add(&out, strchr("$}\\", *text) ? "\\" : "");
        buffer_add_byte(&out, *text);
    }
    return buffer_finish(&out, arena);
}

static bool is_followed_by(const Cursor *cursor, TokenKind kind) {
    return cursor->next.kind == kind && !cursor_ends_line(cursor);
}

static bool is_same(void *wanted, Type *type) {
    return type == wanted;
}

static bool is_inferable(const Type *signature, Type *param) {
    for (uint32_t i = 0; i < signature->func.params.count; i++)
        if (type_contains(signature->func.params.items[i]->type, is_same, param))
            return true;
    return false;
}

static void add_placeholder(const Cursor *cursor, Buffer *out, const Type *signature,
                            uint32_t index, uint32_t stop) {
    const Object *param = signature->func.params.items[index];
    bool is_rest = signature->func.is_variadic && index + 1 == signature->func.params.count &&
                   param->type->element;
    Buffer text = {0};
    type_format(&text, cursor->file->package, "%s%s%s%t", param->name ? param->name : "",
                param->name ? " " : "", is_rest ? "..." : "",
                is_rest ? param->type->element : param->type);
    buffer_printf(out, "%s${%u:%s}", index ? ", " : "", stop,
                  snippet_escape(cursor->arena, text.data));
    buffer_free(&text);
}

static void add_arguments(const Ranking *ranking, Object *function, Buffer *out) {
    if (function->kind == OBJECT_BUILTIN) {
        buffer_add(out, function->builtin == BUILTIN_RECOVER ? "()" : "($1)");
        return;
    }
    const Type *signature = type_underlying(object_type(function));
    if (signature->kind != TYPE_FUNC)
        return;
    Types own = signature_own_params(signature);
    uint32_t stop = 1;
    if (own.count > 0 && !is_inferable(signature, own.items[0]))
        buffer_printf(out, "[$%u]", stop++);
    buffer_add(out, "(");
    for (uint32_t i = 0; ranking->shows_placeholders && i < signature->func.params.count; i++)
        add_placeholder(ranking->cursor, out, signature, i, stop++);
    if (!ranking->shows_placeholders && signature->func.params.count > 0)
        buffer_printf(out, "$%u", stop);
    buffer_add(out, ")");
}

static bool is_generic_type(Object *object) {
    const Type *type = object->kind == OBJECT_TYPE ? object_type(object) : NULL;
    if (!type || object->is_alias)
        return type && object->alias_params;
    return type->kind == TYPE_NAMED && type->named.type_params.count > type->named.implicit_count;
}

// What follows the name in a snippet.
static void add_brackets(const Ranking *ranking, const Candidate *candidate, Buffer *out) {
    const Cursor *cursor = ranking->cursor;
    if (!candidate->object || is_followed_by(cursor, TOKEN_OPEN_BRACKET))
        return;
    if (candidate->fit.is_called && !is_followed_by(cursor, TOKEN_OPEN_PAREN))
        add_arguments(ranking, candidate->object, out);
    else if (is_generic_type(candidate->object))
        buffer_add(out, "[$1]");
}

// After a dot, what goes before the candidate goes before the operand.
static void add_prefix(const Ranking *ranking, const char *prefix, Buffer *out, Completion *item) {
    const Cursor *cursor = ranking->cursor;
    if (!ranking->operand) {
        buffer_add(out, ranking->takes_snippets ? snippet_escape(cursor->arena, prefix) : prefix);
        return;
    }
    uint32_t start = cursor->decl->span.start + ranking->operand->span.start;
    arena_push(cursor->arena, &item->other_edits, ((TextEdit){{start, start}, prefix}));
}

// An operator or a conversion would bind the wrong part of an expression that goes on.
static bool may_adapt(const Ranking *ranking, const Candidate *candidate) {
    const Cursor *cursor = ranking->cursor;
    return !is_followed_by(cursor, TOKEN_OPEN_PAREN) && !is_followed_by(cursor, TOKEN_DOT) &&
           !is_followed_by(cursor, TOKEN_OPEN_BRACKET) &&
           (ranking->takes_snippets || !candidate->fit.is_called);
}

static void write_insertion(const Ranking *ranking, const Candidate *candidate, Speller *speller,
                            Completion *item) {
    Arena *arena = ranking->cursor->arena;
    Fit fit = may_adapt(ranking, candidate) ? candidate->fit : (Fit){0};
    if (fit.is_converted) {
        Speller trial = *speller;
        const char *type = speller_type(&trial, ranking->want.type);
        if (!trial.has_failed) {
            *speller = trial;
            fit = (Fit){.prefix = arena_printf(arena, "%s(", type), .suffix = ")"};
        }
    }
    Buffer out = {0};
    if (fit.prefix)
        add_prefix(ranking, fit.prefix, &out, item);
    buffer_add(&out, candidate->snippet ? candidate->snippet : candidate->name);
    if (ranking->takes_snippets)
        add_brackets(ranking, candidate, &out);
    buffer_add(&out, fit.suffix ? fit.suffix : "");
    item->insert = buffer_finish(&out, arena);
    item->is_snippet = ranking->takes_snippets && strpbrk(item->insert, "$\\");
}

static void write_key(const Ranking *ranking, Completion *item) {
    const Cursor *cursor = ranking->cursor;
    if (is_followed_by(cursor, TOKEN_COLON))
        return;
    item->is_snippet = ranking->takes_snippets && cursor_ends_line(cursor);
    item->insert =
        arena_printf(cursor->arena, "%s: %s", item->label, item->is_snippet ? "$1," : "");
}

Completion candidate_item(const Ranking *ranking, const Candidate *candidate, bool is_documented) {
    const Cursor *cursor = ranking->cursor;
    Arena *arena = cursor->arena;
    Completion item = {.label = candidate->name,
                       .kind = candidate->kind,
                       .detail = candidate->detail,
                       .other_edits = candidate->edits};
    if (candidate->object) {
        item.kind = kind_of(candidate->object);
        item.detail = detail_of(cursor, candidate->object);
    } else if (candidate->kind == SYMBOL_KEYWORD) {
        item.documentation = keyword_summary(token_of_word(text_of(candidate->name)));
    }
    if (candidate->object && is_documented) {
        item.documentation = object_documentation(arena, candidate->object, cursor->file);
        item.deprecated = item.documentation && strstr(item.documentation, "Deprecated: ");
    }
    Speller speller = {.arena = arena, .file = cursor->file};
    if (candidate->import) {
        item.detail = item.detail
                          ? arena_printf(arena, "%s (from \"%s\")", item.detail, candidate->import)
                          : arena_printf(arena, "\"%s\"", candidate->import);
        arena_push(arena, &speller.missing, candidate->import);
    }
    if (candidate->nearness == NEAR_FIELD_KEY)
        write_key(ranking, &item);
    else if (!ranking->is_prose)
        write_insertion(ranking, candidate, &speller, &item);
    speller_add_imports(&speller, &item.other_edits);
    if (ranking->typed.size == 0 && cursor->word.start < cursor->offset)
        item.filter = "_";
    return item;
}
