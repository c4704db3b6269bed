// What the checker writes down: facts, objects, and whether they can be relied on.
#include "go/types/checker/checker.h"

void checker_start(Checker *c, GoDecl *decl, Arena *arena) {
    *c = (Checker){.decl = decl, .package = decl->file->package, .arena = arena};
    c->members.arena = &c->scratch;
    c->bindings.arena = &c->scratch;
    c->outer_file = type_view_from(decl->file);
}

void checker_finish(Checker *c) {
    type_view_from(c->outer_file);
    arena_free(&c->scratch);
}

// A search through the types that one is written with. It does not look behind names.
typedef struct PartSearch {
    bool wants_flaw;
    int budget; // of parts
} PartSearch;

static Type *find_part(PartSearch *search, Type *type);

static Type *find_in_objects(PartSearch *search, Objects objects) {
    Type *found = NULL;
    for (uint32_t i = 0; i < objects.count && !found; i++)
        found = find_part(search, objects.items[i]->type);
    return found;
}

static Type *find_in_types(PartSearch *search, Types types) {
    Type *found = NULL;
    for (uint32_t i = 0; i < types.count && !found; i++)
        found = find_part(search, types.items[i]);
    return found;
}

// A defined type is broken by what it contains, but not by what it points to: a use of that has a
// fact of its own.
static bool is_flaw(const Type *type) {
    if (type->kind == TYPE_NAMED) {
        object_type(type->named.object);
        return type->named.object->is_broken;
    }
    return type->kind == TYPE_PARAM ? type->param.object->is_broken : !type_is_valid(type);
}

// The first part that is wanted or over the budget, or NULL.
static Type *find_part(PartSearch *search, Type *type) {
    if (--search->budget < 0 || (search->wants_flaw && is_flaw(type)))
        return type;
    Type *found = NULL;
    switch (type->kind) {
    case TYPE_MAP:
        found = find_part(search, type->key);
        return found ? found : find_part(search, type->element);
    case TYPE_POINTER:
    case TYPE_SLICE:
    case TYPE_ARRAY:
    case TYPE_CHAN:
        return find_part(search, type->element);
    case TYPE_STRUCT:
    case TYPE_TUPLE:
        return find_in_objects(search, type->fields);
    case TYPE_FUNC:
        found = find_in_objects(search, type->func.params);
        return found ? found : find_in_objects(search, type->func.results);
    case TYPE_INTERFACE:
        found = find_in_objects(search, type->interface.methods);
        return found ? found : find_in_types(search, type->interface.embedded);
    case TYPE_UNION:
        for (uint32_t i = 0; i < type->terms.count && !found; i++)
            found = find_part(search, type->terms.items[i].type);
        return found;
    case TYPE_NAMED:
        return find_in_types(search, type->named.type_args);
    default:
        return NULL;
    }
}

static Type *find_flaw(Type *type) {
    return find_part(&(PartSearch){true, TYPE_PART_LIMIT}, type);
}

bool type_is_flawed(Type *type) {
    if (type->kind == TYPE_PARAM && type->param.constraint && find_flaw(type->param.constraint))
        return true;
    return find_flaw(type) != NULL;
}

bool type_is_too_complex(Type *type) {
    return find_part(&(PartSearch){false, TYPE_PART_LIMIT}, type) != NULL;
}

static void doubt_object(Checker *c, const Object *object) {
    if (c->resolving)
        c->resolving->object.needs_cgo |= object->needs_cgo;
    check_doubt(c, "it uses %s, whose declaration %s", object->name,
                object->needs_cgo ? "needs cgo" : "has an error");
}

void check_sound(Checker *c, Type *type) {
    const Type *flaw = c->resolving ? NULL : find_flaw(type);
    if (flaw && flaw->kind == TYPE_NAMED)
        doubt_object(c, flaw->named.object);
    else if (flaw)
        check_doubt(c, "it uses a type that is not known");
}

// What a global object was resolved from has no facts to tell which structs it rests on.
static void note_evaluated(Checker *c, const Operand *x) {
    if (x->mode == MODE_TYPE || x->mode == MODE_BUILTIN || x->type->kind < TYPE_POINTER)
        return;
    Generation *generation = generation_of(c->package);
    Types *types = &generation->evaluated;
    if (types->count == 0 || array_last(types) != x->type)
        arena_push(&generation->arena, types, x->type);
}

void check_record(Checker *c, const Operand *x) {
    if (c->resolving && c->resolving->object.is_global && operand_is_valid(x))
        note_evaluated(c, x);
    if (!operand_is_valid(x))
        check_doubt(c, "it uses something whose type is not known");
    else if (x->mode != MODE_BUILTIN)
        check_sound(c, x->type);
    if (!c->facts)
        return;
    Fact *fact = &c->facts[x->expr->id];
    fact->mode = (uint8_t)x->mode;
    fact->type = operand_is_valid(x) ? x->type : type_basic(TYPE_INVALID);
    if (x->mode == MODE_CONSTANT)
        fact->constant = x->constant;
}

Type *check_record_type(Checker *c, const Ast *node, Type *type) {
    Mode mode = type_is_valid(type) ? MODE_TYPE : MODE_INVALID;
    check_record(c, &(Operand){.mode = mode, .expr = node, .type = type});
    return type;
}

void check_record_definition(Checker *c, const Ast *name, Object *object) {
    if (!c->facts)
        return;
    Fact *fact = &c->facts[name->id];
    *fact = (Fact){.type = object->type, .object = object, .is_definition = true};
    if (object->kind == OBJECT_VAR) {
        fact->mode = MODE_VARIABLE;
    } else if (object->kind == OBJECT_TYPE) {
        fact->mode = MODE_TYPE;
    } else if (object->kind == OBJECT_FUNC) {
        fact->mode = MODE_VALUE;
    } else if (object->kind == OBJECT_CONST && object->constant) {
        fact->mode = MODE_CONSTANT;
        fact->constant = object->constant;
    }
}

void check_record_use(Checker *c, const Ast *name, Object *object) {
    if (c->facts)
        c->facts[name->id].object = object;
    Object *origin = object_origin(object);
    // Whether a defined type is broken is not known until something resolves it.
    if (origin->is_broken && (origin->kind != OBJECT_TYPE || origin->is_alias))
        doubt_object(c, origin);
    if (c->mentions && origin->is_global && origin->package == c->package &&
        origin->kind != OBJECT_TYPE)
        arena_push(&c->body->arena, c->mentions, origin);
}

Object *check_new_object(Checker *c, ObjectKind kind, Name name, const Ast *site, Type *type) {
    Object *object = object_new(c->arena, kind, c->package, name, type);
    object->place = (Place){c->decl, site->span.start};
    return object;
}

static const void *position_key(const Checker *c, uint32_t offset) {
    return c->decl->file->text.data + c->decl->span.start + offset;
}

Object *check_member(Checker *c, ObjectKind kind, Name name, const Ast *site, Type *type) {
    Object *object = c->facts ? map_get(&c->members, position_key(c, site->span.start)) : NULL;
    if (object && object->kind == kind && object->name == name)
        return object;
    object = check_new_object(c, kind, name, site, type);
    if (c->resolving)
        arena_push(c->arena, &c->resolving->members, object);
    return object;
}

void check_adopt_members(Checker *c, const Declared *declared) {
    for (uint32_t i = 0; i < declared->members.count; i++) {
        Object *member = declared->members.items[i];
        map_put(&c->members, position_key(c, member->place.offset), member);
    }
}
