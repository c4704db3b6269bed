// Values that are written out in place: composite and function literals, `make` and conversions.

#include "go/features/completion/ranking.h"
#include "go/types/algebra.h"

enum {
    SCORE_LITERAL = 75, // below a name of the same type
    SCORE_CONVERSION = 20,
    LITERALS_OF_NAMES = 20 // at most so many types in scope get one
};

// `spelled` is the speller that the snippet's types went through.
static void add_snippet(Ranking *ranking, const Speller *spelled, Candidate candidate) {
    Name label = name_of(candidate.name);
    int match = match_score(ranking->typed, label + (label[0] == '&'));
    if (!match || spelled->has_failed || map_get(&ranking->seen, label))
        return;
    map_put(&ranking->seen, label, ranking);
    speller_add_imports(spelled, &candidate.edits);
    candidate.kind = candidate.kind ? candidate.kind : SYMBOL_SNIPPET;
    candidate.score += match + nearness_score(candidate.nearness);
    ranking_add_scored(ranking, candidate);
}

static Speller new_speller(const Ranking *ranking) {
    return (Speller){.arena = ranking->cursor->arena, .file = ranking->cursor->file};
}

static bool has_settable_parts(const Ranking *ranking, const Type *underlying) {
    for (uint32_t i = 0; underlying->kind == TYPE_STRUCT && i < underlying->fields.count; i++) {
        const Object *field = underlying->fields.items[i];
        if (object_is_named(field, ranking->cursor->file->package, field->name))
            return true;
    }
    return underlying->kind != TYPE_STRUCT;
}

static bool has_literal(const Type *underlying) {
    return underlying->kind == TYPE_STRUCT || underlying->kind == TYPE_SLICE ||
           underlying->kind == TYPE_ARRAY || underlying->kind == TYPE_MAP;
}

// `model` has the type's spelling as its name.
static void add_composite(Ranking *ranking, const Speller *speller, Candidate model, Type *type,
                          bool takes_address) {
    Arena *arena = speller->arena;
    const char *inside = has_settable_parts(ranking, type_underlying(type)) ? "$0" : "";
    model.snippet = arena_printf(arena, "%s{%s\\}", snippet_escape(arena, model.name), inside);
    model.name =
        arena_printf(arena, "%s%s{}", takes_address && !ranking->operand ? "&" : "", model.name);
    model.fit.prefix = takes_address ? "&" : NULL;
    model.score = SCORE_LITERAL;
    add_snippet(ranking, speller, model);
}

static void add_conversion(Ranking *ranking, const Speller *speller, Candidate model) {
    model.snippet = arena_printf(speller->arena, "%s($0)", model.name);
    model.name = arena_printf(speller->arena, "%s()", model.name);
    add_snippet(ranking, speller, model);
}

static void add_make(Ranking *ranking, const Speller *speller, const char *type, bool is_slice) {
    Arena *arena = speller->arena;
    add_snippet(
        ranking, speller,
        (Candidate){arena_printf(arena, "make(%s%s)", type, is_slice ? ", 0" : ""),
                    .nearness = NEAR_PACKAGE, .score = SCORE_LITERAL,
                    .snippet = arena_printf(arena, "make(%s%s)", snippet_escape(arena, type),
                                            is_slice ? ", ${1:0}" : "")});
}

// A type that inference has not settled is left for the user to fill in, at stop `stop`.
static const char *type_in_snippet(const Ranking *ranking, Speller *speller, Type *type,
                                   uint32_t stop) {
    const char *spelling = snippet_escape(speller->arena, speller_type(speller, type));
    return type_is_open(&ranking->want, type)
               ? arena_printf(speller->arena, "${%u:%s}", stop, spelling)
               : spelling;
}

static void add_parameters(const Ranking *ranking, Speller *speller, const Type *signature,
                           Buffer *out) {
    Objects params = signature->func.params;
    Map taken = {.arena = speller->arena};
    for (uint32_t i = 0; i < params.count; i++) {
        Type *type = params.items[i]->type;
        Name name = params.items[i]->name;
        name = name ? name : name_of(usual_name(speller->arena, type));
        if (map_get(&taken, name) && strcmp(name, "_") != 0)
            name = name_of(arena_printf(speller->arena, "%s%u", name, i + 1));
        map_put(&taken, name, speller);
        bool is_rest = signature->func.is_variadic && i + 1 == params.count && type->element;
        buffer_printf(out, "%s%s %s%s", i ? ", " : "", name, is_rest ? "..." : "",
                      type_in_snippet(ranking, speller, is_rest ? type->element : type, i + 1));
    }
}

static void add_function(Ranking *ranking, const Type *signature) {
    Speller speller = new_speller(ranking);
    Objects results = signature->func.results;
    Buffer out = {0};
    buffer_add(&out, "func(");
    add_parameters(ranking, &speller, signature, &out);
    buffer_add(&out, results.count > 1 ? ") (" : results.count ? ") " : ")");
    for (uint32_t i = 0; i < results.count; i++)
        buffer_printf(&out, "%s%s", i ? ", " : "",
                      type_in_snippet(ranking, &speller, results.items[i]->type,
                                      signature->func.params.count + i + 1));
    buffer_add(&out, results.count > 1 ? ") {$0\\}" : " {$0\\}");
    add_snippet(ranking, &speller,
                (Candidate){"func(...) {}", .nearness = NEAR_MEMBER, .score = SCORE_LITERAL,
                            .snippet = buffer_finish(&out, speller.arena)});
}

// Of a generic type whose arguments the user has yet to choose.
static void add_open_composite(Ranking *ranking, const Object *generic, bool takes_address) {
    Speller speller = new_speller(ranking);
    Arena *arena = speller.arena;
    const char *name = arena_printf(arena, "%s%s%s", takes_address ? "&" : "",
                                    speller_qualifier(&speller, generic->package), generic->name);
    add_snippet(ranking, &speller,
                (Candidate){arena_printf(arena, "%s[...]{}", name), .nearness = NEAR_PACKAGE,
                            .score = SCORE_LITERAL,
                            .snippet = arena_printf(arena, "%s[$1]{$0\\}", name)});
}

static void add_of_expected(Ranking *ranking, Type *type, bool has_address) {
    bool takes_address = !has_address && type->kind == TYPE_POINTER;
    if (has_address && type->kind != TYPE_POINTER)
        return;
    type = type->kind == TYPE_POINTER ? type->element : type;
    const Type *underlying = type_underlying(type);
    if (underlying->kind != TYPE_FUNC && type_is_open(&ranking->want, type)) {
        if (type->kind == TYPE_NAMED && has_literal(underlying))
            add_open_composite(ranking, type->named.object, takes_address);
        return;
    }
    Speller speller = new_speller(ranking);
    Candidate model = {speller_type(&speller, type), .nearness = NEAR_PACKAGE};
    if (has_literal(underlying))
        add_composite(ranking, &speller, model, type, takes_address);
    if (takes_address || has_address)
        return;
    TypeKind kind = underlying->kind;
    if (kind == TYPE_SLICE || kind == TYPE_MAP || kind == TYPE_CHAN) {
        add_make(ranking, &speller, model.name, kind == TYPE_SLICE);
    } else if (kind == TYPE_FUNC) {
        add_function(ranking, underlying);
    } else if (kind != TYPE_PARAM && type_is(type, CLASS_NUMERIC | CLASS_STRING)) {
        model.score = SCORE_CONVERSION;
        add_conversion(ranking, &speller, model);
    }
}

// Returns whether the type that the candidate names gives a value that fits.
static bool add_of_name(Ranking *ranking, Candidate named, bool has_address) {
    Type *type = object_type(named.object);
    Type *target = ranking->want.type;
    const Type *underlying = type_underlying(type);
    if (type->kind != TYPE_NAMED || type->named.type_params.count > type->named.implicit_count ||
        underlying->kind == TYPE_INVALID || underlying->kind == TYPE_INTERFACE)
        return false;
    bool fits = !has_address && type_assignable(type, target, NULL);
    if (!fits && !(has_literal(underlying) &&
                   type_assignable(type_pointer(ranking->cursor->arena, type), target, NULL)))
        return false;
    Speller speller = new_speller(ranking);
    Candidate model = {named.name, .import = named.import, .nearness = named.nearness};
    if (has_literal(underlying)) {
        add_composite(ranking, &speller, model, type, !fits && !has_address);
    } else {
        model.score = type_is_interface(target) ? SCORE_LITERAL : SCORE_CONVERSION;
        add_conversion(ranking, &speller, model);
    }
    return true;
}

// A type without a name is not among the names in scope.
static void add_type(Ranking *ranking, Type *type) {
    Speller speller = new_speller(ranking);
    const char *spelling = speller_type(&speller, type);
    if (type->kind > TYPE_UNTYPED_NIL)
        add_snippet(ranking, &speller,
                    (Candidate){spelling, .kind = SYMBOL_TYPE, .nearness = NEAR_PACKAGE,
                                .score = FIT_IDENTICAL,
                                .snippet = ranking->takes_snippets
                                               ? snippet_escape(speller.arena, spelling)
                                               : NULL});
}

static void add_types(Ranking *ranking) {
    const Expectation *want = &ranking->want;
    if (want->type)
        add_type(ranking, want->type);
    Terms terms = want->constraint ? type_set(want->constraint)->terms : (Terms){0};
    for (uint32_t i = 0; i < terms.count; i++)
        add_type(ranking, terms.items[i].type);
}

// A slice that gives all the variadic arguments at once.
static void add_spread(Ranking *ranking, Type *slice) {
    Speller speller = new_speller(ranking);
    const char *type = speller_type(&speller, slice);
    add_snippet(ranking, &speller,
                (Candidate){arena_printf(speller.arena, "%s{}", type), .nearness = NEAR_PACKAGE,
                            .score = FIT_SPREAD, .fit.suffix = "...",
                            .snippet = arena_printf(speller.arena, "%s{$0\\}",
                                                    snippet_escape(speller.arena, type))});
}

typedef struct SeedSearch {
    const Cursor *cursor;
    const Object *add;
    AstList seed;
} SeedSearch;

static const Object *method_called(const Cursor *cursor, const Ast *node) {
    bool is_selected = node && node->kind == AST_CALL && node->apply.operand->kind == AST_SELECTOR;
    return is_selected ? fact_of(cursor->checked, node->apply.operand->pair.right)->object : NULL;
}

static void find_seed(void *context, const Ast *node) {
    SeedSearch *search = context;
    if (method_called(search->cursor, node) == search->add && !node->has_dots)
        search->seed = node->apply.arguments;
    ast_each_child(node, find_seed, search);
}

// `f.Fuzz` takes `any`, but needs a function of a *testing.T and of what `f.Add` is given.
static void add_fuzz_target(Ranking *ranking) {
    const Cursor *cursor = ranking->cursor;
    const Ast *call = cursor_node(cursor, cursor_node(cursor, 0)->kind <= AST_NAME);
    const Object *fuzz = method_called(cursor, call);
    if (!fuzz || fuzz->name != name_of("Fuzz") || !fuzz->package ||
        fuzz->package->path != name_of("testing"))
        return;
    Type *fuzzer = cursor_type_of(cursor, call->apply.operand->pair.left);
    Object *test = package_lookup(fuzz->package, name_of("T"), NULL);
    SeedSearch search = {cursor,
                         .add = type_lookup(NULL, fuzzer, true, NULL, name_of("Add")).object};
    if (!test || !search.add)
        return;
    find_seed(&search, cursor->checked->root);
    Arena *arena = cursor->arena;
    Type *target = type_new(arena, TYPE_FUNC);
    for (uint32_t i = 0; i <= search.seed.count; i++) {
        Type *type = i ? cursor_type_of(cursor, search.seed.items[i - 1])
                       : type_pointer(arena, object_type(test));
        arena_push(arena, &target->func.params,
                   object_new(arena, OBJECT_VAR, NULL, NULL, type ? type : type_any()));
    }
    add_function(ranking, target);
}

void add_literals(Ranking *ranking) {
    const Expectation *want = &ranking->want;
    const Cursor *cursor = ranking->cursor;
    bool has_address = want->operators.count == 1 && want->operators.items[0] == OP_AND;
    if (want->needs_type || want->prefers_type) {
        if (!ranking->operand && want->operators.count == 0)
            add_types(ranking);
        return;
    }
    if (ranking->takes_snippets && !ranking->operand && cursor->previous.kind == TOKEN_OPEN_PAREN)
        add_fuzz_target(ranking);
    if (!ranking->takes_snippets || !want->type || want->needs_variable ||
        want->operators.count > has_address ||
        (cursor->next.kind == TOKEN_OPEN_PAREN && !cursor_ends_line(cursor)))
        return;
    uint32_t count = ranking->candidates.count;
    for (uint32_t i = 0, added = 0; i < count && added < LITERALS_OF_NAMES; i++) {
        Candidate named = ranking->candidates.items[i];
        if (named.object && named.object->kind == OBJECT_TYPE)
            added += add_of_name(ranking, named, has_address);
    }
    if (!ranking->operand)
        add_of_expected(ranking, want->type, has_address);
    if (!ranking->operand && !has_address && want->spread && !type_is_open(want, want->spread))
        add_spread(ranking, want->spread);
}
