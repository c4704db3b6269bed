// Deep candidates: paths through fields, through methods without parameters, and into packages.
//
// The search is breadth first, and ends with a fixed budget. Each step is charged what it would
// cost with nothing resolved yet, so that the result does not depend on earlier requests.
#include <stdio.h>

#include "go/features/completion/ranking.h"
#include "go/types/algebra.h"

enum {
    BUDGET = 1200,
    COST_OF_NAME = 1,
    COST_OF_RESOLVING = 10,
    COST_OF_FOREIGN_TYPE = 60, // which may need its package's imports read
    KEPT = 8,
    DEPTH_LIMIT = 4,
    PATH_LIMIT = 128,     // bytes
    UNGUIDED_LETTERS = 2, // that must be typed if no type is expected
    PACKAGE_LETTERS = 2,  // of a package's name, to look into it
};

enum {
    SCORE_DEEP = -30,
    SCORE_PER_STEP = -6, // a call is two
    SCORE_LAST_NAME_ONLY = -60,
    SCORE_MISFIT = -150,
};

// A value whose members may be candidates.
typedef struct Step {
    const struct Step *parent;
    const char *path; // with its last dot
    Type *type;
    bool is_addressable;
    size_t matched; // of the typed letters
    int depth;
    int score;
} Step;

typedef struct DeepSearch {
    Ranking *ranking;
    const Cursor *cursor;
    bool is_guided;
    int budget;
    Array(const Step *) queue;
    Map roots; // the names in scope so far
    Candidate best[KEPT];
    uint32_t count;
} DeepSearch;

static void keep(DeepSearch *search, Candidate candidate) {
    if (search->count == KEPT && candidate.score <= search->best[KEPT - 1].score)
        return;
    candidate.name = text_copy(search->cursor->arena, text_of(candidate.name));
    uint32_t index = search->count < KEPT ? search->count++ : KEPT - 1;
    for (; index > 0 && search->best[index - 1].score < candidate.score; index--)
        search->best[index] = search->best[index - 1];
    search->best[index] = candidate;
}

// Without an expected type, a member is only of interest if its own name takes part in the match.
static bool completes_match(const DeepSearch *search, const Step *step, Name name) {
    Text typed = search->ranking->typed;
    if (step->matched == typed.size)
        return search->is_guided || match_progress(typed, 0, name) == typed.size;
    return match_progress(typed, step->matched, name) == typed.size;
}

static void offer(DeepSearch *search, const Step *step, Object *object, bool is_addressable) {
    const Ranking *ranking = search->ranking;
    char path[PATH_LIMIT];
    if (snprintf(path, sizeof path, "%s%s", step->path, object->name) >= PATH_LIMIT ||
        (ranking->want.needs_type && object->kind != OBJECT_TYPE) ||
        !ranking_allows(ranking, object))
        return;
    Candidate candidate = {path, object, .is_addressable = is_addressable};
    candidate.fit = fit_of_object(search->cursor, &ranking->want, object, is_addressable);
    bool fits = candidate.fit.score > FIT_LOOSE;
    if (!fits && ranking->typed.size == 0)
        return;
    int whole = match_score(ranking->typed, path);
    int last = match_score(ranking->typed, object->name) + SCORE_LAST_NAME_ONLY;
    candidate.score = (whole > last ? whole : last) + step->score +
                      (fits ? candidate.fit.score : search->is_guided * SCORE_MISFIT);
    keep(search, candidate);
}

static const Type *base_of(const Type *type) {
    type = type->kind == TYPE_POINTER ? type->element : type;
    return type->kind == TYPE_NAMED ? type->named.origin : type;
}

static void enqueue(DeepSearch *search, const Step *parent, Name name, Step step, bool is_call) {
    const Type *base = base_of(step.type);
    if (parent->depth == DEPTH_LIMIT || (base->kind != TYPE_NAMED && base->kind != TYPE_STRUCT &&
                                         base->kind != TYPE_INTERFACE && base->kind != TYPE_PARAM))
        return;
    for (const Step *earlier = parent; earlier; earlier = earlier->parent)
        if (earlier->type && earlier->type->kind == step.type->kind &&
            base_of(earlier->type) == base)
            return;
    Arena *arena = search->cursor->arena;
    step.parent = parent;
    step.path = arena_printf(arena, "%s%s%s.", parent->path, name, is_call ? "()" : "");
    step.matched = match_progress(search->ranking->typed, parent->matched, name);
    step.depth = parent->depth + 1;
    step.score += parent->score + SCORE_PER_STEP * (1 + is_call);
    arena_push(arena, &search->queue, arena_copy(arena, &step, sizeof step));
}

// Whether the text of a method's declaration shows no parameters and some result.
static bool may_be_getter(const Object *method) {
    const GoDecl *decl = method->place.decl;
    if (!decl)
        return false;
    const char *rest =
        decl->file->text.data + decl->span.start + method->place.offset + strlen(method->name);
    return strncmp(rest, "() ", 3) == 0 && rest[3] != '{' && rest[3] != '(';
}

static void enqueue_value(DeepSearch *search, const Step *parent, Object *object, Step step) {
    Type *type = object_type(object);
    step.type = type;
    if (type->kind != TYPE_FUNC) {
        enqueue(search, parent, object->name, step, false);
    } else if (type->func.params.count == 0 && type->func.results.count == 1) {
        step = (Step){.type = type->func.results.items[0]->type, .score = step.score};
        enqueue(search, parent, object->name, step, true);
    }
}

static void visit_member(DeepSearch *search, const Step *step, const Object *declared) {
    const Package *package = search->cursor->file->package;
    Name name = declared->name;
    if (!name || !object_is_named(declared, package, name))
        return;
    search->budget -= COST_OF_NAME;
    bool is_offered = step->depth > 0 && completes_match(search, step, name);
    // What an embedded field holds is promoted already.
    bool leads_on = declared->is_field ? !declared->is_embedded : may_be_getter(declared);
    if (!declared->is_field && !search->is_guided)
        leads_on &= match_progress(search->ranking->typed, step->matched, name) > 0;
    if (!is_offered && !leads_on)
        return;
    search->budget -= declared->is_field ? COST_OF_NAME : COST_OF_RESOLVING;
    Member member = type_lookup(NULL, step->type, step->is_addressable, package, name);
    if (member.status != MEMBER_FOUND || member.object->place.decl != declared->place.decl ||
        member.object->place.offset != declared->place.offset)
        return;
    bool is_addressable = declared->is_field && (step->is_addressable || member.is_indirect);
    if (is_offered)
        offer(search, step, member.object, is_addressable);
    if (leads_on && ranking_allows(search->ranking, member.object))
        enqueue_value(search, step, member.object, (Step){.is_addressable = is_addressable});
}

static void visit_step(DeepSearch *search, const Step *step) {
    const Type *base = base_of(step->type);
    if (step->depth > 0 && base->kind == TYPE_NAMED && base->named.object->package &&
        base->named.object->package != search->cursor->file->package) {
        if (step->depth > 1 && step->matched < search->ranking->typed.size / 2 + !search->is_guided)
            return;
        search->budget -= COST_OF_FOREIGN_TYPE;
    }
    search->budget -= COST_OF_RESOLVING;
    Objects members = {0};
    type_member_candidates(step->type, &members);
    for (uint32_t i = 0; i < members.count && search->budget > 0; i++)
        visit_member(search, step, members.items[i]);
    array_free(&members);
}

// False if an inner name hides it.
static bool claim_name(DeepSearch *search, Name name) {
    if (map_get(&search->roots, name) || strcmp(name, "_") == 0)
        return false;
    map_put(&search->roots, name, search);
    return true;
}

// Whether the declaration may give a value of the named type, to judge by its text.
static bool mentions(const GoDecl *decl, const Object *type) {
    uint32_t end = decl->body_start ? decl->body_start : decl->span.end - decl->span.start;
    return text_find(go_decl_text(decl, (Span){0, end}), text_of(type->name)) != NULL;
}

// With a `type`, it looks only at what may be of that type.
static void visit_package_file(DeepSearch *search, const Step *step, const GoFile *file,
                               const Object *type) {
    for (uint32_t i = 0; i < file->decls.count && search->budget > 0; i++) {
        const GoDecl *decl = file->decls.items[i];
        bool is_judged = !type;
        for (uint32_t j = 0; j < decl->names.count && !decl->receiver && search->budget > 0; j++) {
            Name name = decl->names.items[j].name;
            if (!name_is_exported(name) || !completes_match(search, step, name))
                continue;
            if (!is_judged && !mentions(decl, type))
                break;
            is_judged = true;
            search->budget -= COST_OF_RESOLVING;
            Object *object = package_lookup(file->package, name, NULL);
            if (object)
                offer(search, step, object, object->kind == OBJECT_VAR);
        }
    }
}

// It looks into the package of the expected type, and those whose name is being typed.
static void visit_import(DeepSearch *search, const Step *top, const Object *import) {
    Text typed = search->ranking->typed;
    Type *wanted = search->ranking->want.type;
    const Type *base = wanted ? base_of(wanted) : NULL;
    const Object *type = base && base->kind == TYPE_NAMED ? base->named.object : NULL;
    Step step = {.path = arena_printf(search->cursor->arena, "%s.", import->name),
                 .matched = match_progress(typed, 0, import->name),
                 .score = top->score + nearness_score(NEAR_PACKAGE)};
    if (type && type->package != import->imported)
        type = NULL;
    if (!type && (step.matched < PACKAGE_LETTERS || step.matched == typed.size ||
                  strncmp(import->name, typed.data, PACKAGE_LETTERS) != 0))
        return;
    for (uint32_t i = 0; i < import->imported->files.count; i++)
        visit_package_file(search, &step, import->imported->files.items[i], type);
}

static void start_from_scope(DeepSearch *search, const Step *top) {
    const Ranking *ranking = search->ranking;
    Objects locals = cursor_locals(search->cursor);
    while (locals.count > 0) {
        Object *local = array_pop(&locals);
        if (claim_name(search, local->name) && local->kind == OBJECT_VAR &&
            !ranking->want.needs_type)
            enqueue_value(search, top, local,
                          (Step){.is_addressable = true, .score = nearness_score(NEAR_LOCAL)});
    }
    Objects imports = file_import_objects(search->cursor->arena, search->cursor->file);
    for (uint32_t i = 0; i < imports.count; i++)
        if (imports.items[i]->name[0] != '.' && claim_name(search, imports.items[i]->name))
            visit_import(search, top, imports.items[i]);
    // The packages have had their share.
    search->budget = BUDGET;
}

// The package's own variables take part if they are what the typed letters begin with.
static void start_from_globals(DeepSearch *search, const Step *top) {
    Text typed = search->ranking->typed;
    GoFile *viewer = search->cursor->file;
    GoFiles files = viewer->package->files;
    for (uint32_t i = 0; i < files.count && typed.size >= UNGUIDED_LETTERS; i++) {
        for (uint32_t j = 0; j < files.items[i]->decls.count && search->budget > BUDGET / 2; j++) {
            const GoDecl *decl = files.items[i]->decls.items[j];
            for (uint32_t k = 0; decl->kind == DECL_VAR && k < decl->names.count; k++) {
                Name name = decl->names.items[k].name;
                Object *variable =
                    strncmp(name, typed.data, UNGUIDED_LETTERS) == 0 && claim_name(search, name)
                        ? package_lookup(viewer->package, name, viewer)
                        : NULL;
                search->budget -= variable ? COST_OF_FOREIGN_TYPE : 0;
                if (variable)
                    enqueue_value(
                        search, top, variable,
                        (Step){.is_addressable = true, .score = nearness_score(NEAR_PACKAGE)});
            }
        }
    }
}

void add_deep_candidates(Ranking *ranking) {
    const Cursor *cursor = ranking->cursor;
    DeepSearch search = {ranking, cursor, ranking->want.type || ranking->want.families, BUDGET,
                         .roots.arena = cursor->arena};
    if (!search.is_guided && ranking->typed.size < UNGUIDED_LETTERS)
        return;
    Step top = {.path = "", .score = SCORE_DEEP};
    const Fact *operand = ranking->operand ? fact_of(cursor->checked, ranking->operand) : NULL;
    if (!operand) {
        start_from_scope(&search, &top);
        if (!ranking->want.needs_type)
            start_from_globals(&search, &top);
    } else if (operand->mode >= MODE_CONSTANT && !ranking->want.needs_type) {
        top.type = operand->type;
        top.is_addressable = operand->mode == MODE_VARIABLE;
        top.score += nearness_score(NEAR_MEMBER);
        arena_push(cursor->arena, &search.queue, &top);
    }
    for (uint32_t i = 0; i < search.queue.count && search.budget > 0; i++)
        visit_step(&search, search.queue.items[i]);
    for (uint32_t i = 0; i < search.count; i++)
        ranking_add_scored(ranking, search.best[i]);
}
