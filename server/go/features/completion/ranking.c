#include "go/features/completion/ranking.h"

#include <ctype.h>
#include <string.h>

#include "go/refactor/imports.h"
#include "go/results/describe.h"
#include "go/types/algebra.h"

enum {
    ITEM_LIMIT = 100,
    DOCUMENTED_ITEMS = 10,
    NEARBY_BYTES = 8 * 1024,
};

// What each virtue adds to a candidate's score.
enum {
    SCORE_SCATTERED = 1,
    SCORE_PREFIX_IN_OTHER_CASE = 400,
    SCORE_PREFIX = 450,
    SCORE_SUITS_NEXT_TOKEN = 150,
    SCORE_IDENTICAL_TYPE = 100,
    SCORE_ASSIGNABLE_TYPE = 80,
    SCORE_WHOLE_WORD = 40,
    SCORE_ARGUMENTS_FIT = 35,
    SCORE_USED_NEARBY = 25,
    SCORE_PER_NEARNESS = 10,
    SCORE_SUITS_STATEMENT = 5,
};

static bool same_letter(char left, char right) {
    return tolower((uint8_t)left) == tolower((uint8_t)right);
}

// 0 unless the typed letters occur in order, the first at the start of a word of the name.
static int match_score(Text typed, Name name) {
    if (strncmp(name, typed.data, typed.size) == 0)
        return SCORE_PREFIX + (name[typed.size] ? 0 : SCORE_WHOLE_WORD);
    size_t matched = 0;
    size_t end = 0;
    for (; name[end] && matched < typed.size; end++) {
        bool starts_word =
            end == 0 || isupper((uint8_t)name[end]) || !isalnum((uint8_t)name[end - 1]);
        if (same_letter(name[end], typed.data[matched]) && (matched > 0 || starts_word))
            matched++;
    }
    if (matched < typed.size)
        return 0;
    return end == typed.size ? SCORE_PREFIX_IN_OTHER_CASE : SCORE_SCATTERED;
}

static bool is_name_byte(char byte) {
    return isalnum((uint8_t)byte) || byte == '_' || (uint8_t)byte > INT8_MAX;
}

static void note_nearby_names(Ranking *ranking) {
    const Cursor *cursor = ranking->cursor;
    Text text = cursor->file->text;
    bool is_selected = cursor->previous.kind == TOKEN_DOT;
    size_t start = cursor->offset > NEARBY_BYTES ? cursor->offset - NEARBY_BYTES : 1;
    size_t end =
        text.size - cursor->offset > NEARBY_BYTES ? cursor->offset + NEARBY_BYTES : text.size;
    for (size_t i = start; i < end; i++) {
        if ((ranking->typed.size > 0 && !same_letter(text.data[i], ranking->typed.data[0])) ||
            (text.data[i - 1] == '.') != is_selected || is_name_byte(text.data[i - 1]) ||
            i == cursor->word.start)
            continue;
        size_t stop = i;
        while (is_name_byte(text.data[stop]))
            stop++;
        if (stop > i)
            map_put(&ranking->nearby, name_intern(text_slice(text, i, stop)), ranking);
    }
}

Ranking ranking_start(const Cursor *cursor, Text typed) {
    return (Ranking){.cursor = cursor,
                     .typed = typed,
                     .expected = cursor_expected_type(cursor),
                     .wants_type = cursor_expects_type(cursor),
                     .seen.arena = cursor->arena,
                     .nearby.arena = cursor->arena};
}

bool ranking_admits(const Ranking *ranking, Name name) {
    return strcmp(name, "_") != 0 && match_score(ranking->typed, name) > 0;
}

void ranking_add(Ranking *ranking, Candidate candidate) {
    if (!ranking_admits(ranking, candidate.name) || map_get(&ranking->seen, candidate.name))
        return;
    // Several packages that are not imported may have one name.
    if (!candidate.import)
        map_put(&ranking->seen, candidate.name, ranking);
    const Object *object = candidate.object;
    if (ranking->wants_type && object && object->kind != OBJECT_TYPE &&
        object->kind != OBJECT_PACKAGE)
        return;
    candidate.order = ranking->candidates.count;
    arena_push(ranking->cursor->arena, &ranking->candidates, candidate);
}

static int type_score(const Ranking *ranking, Type *type) {
    Type *expected = ranking->expected;
    if (type->kind == TYPE_INVALID)
        return 0;
    if (type_identical(type, expected))
        return SCORE_IDENTICAL_TYPE;
    return type_assignable(type, expected, NULL) ? SCORE_ASSIGNABLE_TYPE : 0;
}

static int expected_score(const Ranking *ranking, Object *object) {
    if (object->kind == OBJECT_PACKAGE || object->kind == OBJECT_BUILTIN)
        return 0;
    Type *type = object_type(object);
    int score = ranking->cursor->next.kind == TOKEN_OPEN_PAREN && object->kind != OBJECT_TYPE
                    ? 0
                    : type_score(ranking, type);
    const Type *function = type_underlying(type);
    if (score == 0 && function->kind == TYPE_FUNC && function->func.results.count > 0)
        return type_score(ranking, function->func.results.items[0]->type) - SCORE_PER_NEARNESS / 2;
    // A type only leads to a value, by a literal or a conversion.
    return object->kind == OBJECT_TYPE ? score / 2 : score;
}

// The call whose function the cursor names, or NULL.
static const Ast *call_at(const Cursor *cursor) {
    const Ast *call = cursor_node(cursor, cursor->previous.kind == TOKEN_DOT ? 2 : 1);
    return call && call->kind == AST_CALL && cursor->position < call->anchor ? call : NULL;
}

static bool arguments_fit(const Cursor *cursor, const Ast *call, const Type *signature) {
    AstList args = call->apply.arguments;
    Objects params = signature->func.params;
    uint32_t fixed = params.count - signature->func.is_variadic;
    if (signature->func.is_variadic ? args.count < fixed : args.count != fixed)
        return false;
    for (uint32_t i = 0; i < fixed; i++) {
        Type *type = cursor_type_of(cursor, args.items[i]);
        if (type && !type_is_parameterized(params.items[i]->type) &&
            !type_assignable(type, params.items[i]->type, NULL))
            return false;
    }
    return true;
}

static int call_score(const Cursor *cursor, Object *object) {
    if (object->kind == OBJECT_TYPE || object->kind == OBJECT_BUILTIN)
        return SCORE_SUITS_NEXT_TOKEN;
    const Type *signature = type_underlying(object_type(object));
    if (signature->kind != TYPE_FUNC)
        return 0;
    const Ast *call = call_at(cursor);
    bool fits = call && arguments_fit(cursor, call, signature);
    return SCORE_SUITS_NEXT_TOKEN + (fits ? SCORE_ARGUMENTS_FIT : 0);
}

// In finished code, what follows the name tells what it is.
static int usage_score(const Cursor *cursor, Object *object) {
    bool is_function = object->kind == OBJECT_FUNC || object->kind == OBJECT_BUILTIN;
    switch (cursor->next.kind) {
    case TOKEN_OPEN_PAREN:
        return call_score(cursor, object);
    case TOKEN_DOT:
    case TOKEN_ASSIGN:
    case TOKEN_EQUAL:
    case TOKEN_NOT_EQUAL:
    case TOKEN_COLON:
        return is_function ? 0 : SCORE_SUITS_NEXT_TOKEN;
    default:
        return is_function ? 0 : SCORE_SUITS_STATEMENT;
    }
}

static void score(const Ranking *ranking, Candidate *candidate) {
    candidate->score = match_score(ranking->typed, candidate->name) +
                       SCORE_PER_NEARNESS * (int)candidate->nearness;
    if (candidate->object && map_get(&ranking->nearby, candidate->name))
        candidate->score += SCORE_USED_NEARBY;
    if (candidate->object)
        candidate->score += usage_score(ranking->cursor, candidate->object);
    if (candidate->object && ranking->expected && candidate->nearness != NEAR_FIELD_KEY)
        candidate->score += expected_score(ranking, candidate->object);
}

static int compare_candidates(const void *left, const void *right) {
    const Candidate *x = left;
    const Candidate *y = right;
    return x->score != y->score ? y->score - x->score : (int)x->order - (int)y->order;
}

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

static Completion make_item(const Cursor *cursor, const Candidate *candidate, bool is_documented) {
    Arena *arena = cursor->arena;
    Completion item = {.label = candidate->name, .kind = candidate->kind};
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
    if (candidate->nearness == NEAR_FIELD_KEY && cursor->next.kind != TOKEN_COLON)
        item.insert = arena_printf(arena, "%s: ", candidate->name);
    if (candidate->import) {
        item.detail = item.detail
                          ? arena_printf(arena, "%s (from \"%s\")", item.detail, candidate->import)
                          : arena_printf(arena, "\"%s\"", candidate->import);
        arena_push(arena, &item.other_edits,
                   go_import_edit(arena, cursor->file, candidate->import));
    }
    return item;
}

void ranking_finish(Ranking *ranking, Completions *result) {
    note_nearby_names(ranking);
    for (uint32_t i = 0; i < ranking->candidates.count; i++)
        score(ranking, &ranking->candidates.items[i]);
    array_sort(&ranking->candidates, compare_candidates);
    for (uint32_t i = 0; i < ranking->candidates.count && i < ITEM_LIMIT; i++)
        arena_push(ranking->cursor->arena, &result->items,
                   make_item(ranking->cursor, &ranking->candidates.items[i], i < DOCUMENTED_ITEMS));
    // The order, the documentation and the packages on offer all depend on what is typed.
    result->incomplete = true;
}
