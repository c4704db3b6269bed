#include "go/features/completion/ranking.h"

#include <ctype.h>

#include "go/load/api.h"
#include "go/search/occurrence.h"
#include "go/types/algebra.h"

enum {
    ITEM_LIMIT = 100,
    BROWSED_LIMIT = 400, // right after a dot, where people look through all that there is
    DOCUMENTED_ITEMS = 10,
    NEARBY_BYTES = 8 * 1024,
};

// What each virtue adds to a candidate's score, beside its match and its fit.
enum {
    SCORE_SUITS_NEXT_TOKEN = 150,
    SCORE_FIELD_KEY = 150,
    SCORE_SUITS_ROLE = 60,
    SCORE_ARGUMENTS_FIT = 35,
    SCORE_USED_NEARBY = 25,
    SCORE_PER_NEARNESS = 10,
    SCORE_SUITS_STATEMENT = 3,
    SCORE_NO_STATEMENT = -8,
    SCORE_AVOIDED = -50,
    SCORE_NO_RESULT = -60,
    SCORE_OTHER_RESULT_COUNT = -30,
};

static bool same_letter(char left, char right) {
    return tolower((uint8_t)left) == tolower((uint8_t)right);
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
    Ranking ranking = {.cursor = cursor,
                       .typed = typed,
                       .is_prose = cursor->enclosing.kind != TOKEN_END,
                       .seen.arena = cursor->arena,
                       .nearby.arena = cursor->arena};
    if (ranking.is_prose)
        return ranking;
    ranking.want = cursor_expectation(cursor);
    // Where a value is due, a blank only holds its place.
    if (ranking.want.type && ranking.want.needs_value && text_is(typed, "_"))
        ranking.typed.size = 0;
    note_nearby_names(&ranking);
    return ranking;
}

bool ranking_admits(const Ranking *ranking, const char *name) {
    return match_progress(ranking->typed, 0, name) == ranking->typed.size && strcmp(name, "_") != 0;
}

static bool is_too_new(const Cursor *cursor, Object *object) {
    int version = cursor->file->language_version;
    if (!object->package || version >= NEWEST_MODELLED_GO || cursor->file->package->is_standard)
        return false;
    bool is_member = object->is_field || object_is_method(object);
    for (const ApiAddition *added = api_additions(object->package, object->name); added;
         added = added->next) {
        if (added->version <= version || is_member != (added->owner != NULL))
            continue;
        const Type *owner = is_member ? member_owner(cursor->arena, object) : NULL;
        if (!is_member ||
            (owner && owner->kind == TYPE_NAMED && owner->named.object->name == added->owner))
            return true;
    }
    return false;
}

bool ranking_allows(const Ranking *ranking, Object *object) {
    const GoDecl *decl = object->place.decl;
    return (!decl || !decl->file->is_test || ranking->cursor->file->is_test) &&
           !is_too_new(ranking->cursor, object);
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
    switch (cursor_ends_line(cursor) ? TOKEN_END : cursor->next.kind) {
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

static int role_score(const Expectation *want, const Object *object) {
    int score = 0;
    if ((want->needs_variable && object->kind == OBJECT_VAR) ||
        (want->prefers_type && object->kind == OBJECT_TYPE))
        score = SCORE_SUITS_ROLE;
    if (want->is_statement && (object->kind == OBJECT_TYPE || object->kind == OBJECT_CONST))
        score = SCORE_NO_STATEMENT;
    for (uint32_t i = 0; i < want->avoided.count; i++)
        if (want->avoided.items[i] == object)
            return score + SCORE_AVOIDED;
    return score;
}

int nearness_score(Nearness nearness) {
    return SCORE_PER_NEARNESS * (int)nearness + (nearness == NEAR_FIELD_KEY ? SCORE_FIELD_KEY : 0);
}

static void score_object(const Ranking *ranking, Candidate *candidate) {
    Object *object = candidate->object;
    if (candidate->nearness == NEAR_FIELD_KEY || ranking->is_prose)
        return;
    candidate->fit =
        fit_of_object(ranking->cursor, &ranking->want, object, candidate->is_addressable);
    candidate->score += candidate->fit.score + usage_score(ranking->cursor, object) +
                        role_score(&ranking->want, object) +
                        (map_get(&ranking->nearby, candidate->name) ? SCORE_USED_NEARBY : 0);
}

void ranking_add_scored(Ranking *ranking, Candidate candidate) {
    candidate.order = ranking->candidates.count;
    arena_push(ranking->cursor->arena, &ranking->candidates, candidate);
}

void ranking_add(Ranking *ranking, Candidate candidate) {
    if (!ranking_admits(ranking, candidate.name) || map_get(&ranking->seen, candidate.name))
        return;
    // Several packages that are not imported may have one name, and a key hides no variable.
    if (!candidate.import && candidate.nearness != NEAR_FIELD_KEY)
        map_put(&ranking->seen, candidate.name, ranking);
    Object *object = candidate.object;
    if (object && (!ranking_allows(ranking, object) ||
                   (ranking->want.needs_type && object->kind != OBJECT_TYPE &&
                    object->kind != OBJECT_PACKAGE)))
        return;
    candidate.score +=
        match_score(ranking->typed, candidate.name) + nearness_score(candidate.nearness);
    if (object)
        score_object(ranking, &candidate);
    ranking_add_scored(ranking, candidate);
}

// This takes the function's signature, so it is only asked of those that will be shown.
static int result_count_score(const Expectation *want, const Candidate *candidate) {
    if (!want->needs_value || !candidate->fit.is_called || candidate->fit.score ||
        candidate->object->kind != OBJECT_FUNC)
        return 0;
    const Type *signature = object_type(candidate->object);
    uint32_t count = signature->kind == TYPE_FUNC ? signature->func.results.count : 1;
    if (count == 0)
        return SCORE_NO_RESULT;
    return count > 1 ? SCORE_OTHER_RESULT_COUNT : 0;
}

static int compare_candidates(const void *left, const void *right) {
    const Candidate *x = left;
    const Candidate *y = right;
    return x->score != y->score ? y->score - x->score : (int)x->order - (int)y->order;
}

void ranking_finish(Ranking *ranking, Completions *result) {
    Candidates *best = &ranking->candidates;
    array_sort(best, compare_candidates);
    uint32_t limit = ranking->operand && ranking->typed.size == 0 ? BROWSED_LIMIT : ITEM_LIMIT;
    best->count = best->count < limit ? best->count : limit;
    for (uint32_t i = 0; i < best->count; i++)
        best->items[i].score += result_count_score(&ranking->want, &best->items[i]);
    array_sort(best, compare_candidates);
    for (uint32_t i = 0; i < best->count; i++)
        arena_push(ranking->cursor->arena, &result->items,
                   candidate_item(ranking, &best->items[i], i < DOCUMENTED_ITEMS));
    // The order, the documentation and the packages on offer all depend on what is typed.
    result->incomplete = true;
}
