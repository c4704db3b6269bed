// Selectors: a breadth-first search through embedded fields.
#include "go/types/lookup.h"

#include <strings.h>

#include "go/types/algebra_internal.h"

enum {
    USUAL_EMBEDDING_COUNT = 16,
    EMBEDDING_LIMIT = 2048 // distinct types that one struct embeds, however deeply
};

// A type whose members the searched type has.
typedef struct Embedding {
    Type *type;
    uint32_t parent; // an index into Search.embeddings
    uint32_t field;  // in the parent
    uint32_t depth;
    bool is_indirect;
    bool is_repeated; // it is embedded several times at this depth, so its members are ambiguous
} Embedding;

typedef struct Search {
    Array(Embedding) embeddings; // by depth
    Embedding first_embeddings[USUAL_EMBEDDING_COUNT];
    Arena scratch;
    bool hides_methods; // of a defined pointer type, which has only the fields of its base
    bool is_doubtful;
} Search;

static void start_search(Search *search, Type *type) {
    search->embeddings.items = search->first_embeddings;
    search->embeddings.capacity = USUAL_EMBEDDING_COUNT;
    search->embeddings.count = 0;
    search->scratch = (Arena){0};
    search->is_doubtful = false;
    Type *underlying = type_underlying(type);
    bool is_pointer = underlying->kind == TYPE_POINTER;
    search->hides_methods = is_pointer && type->kind == TYPE_NAMED;
    Type *base = is_pointer ? underlying->element : type;
    if (is_pointer && (base->kind == TYPE_PARAM || type_is_interface(base)))
        return;
    search->first_embeddings[0] = (Embedding){.type = base, .is_indirect = is_pointer};
    search->embeddings.count = 1;
}

// All instances of a generic type have members of the same names, so they count as one.
static const Type *declaration_of(const Type *type) {
    return type->kind == TYPE_NAMED ? type->named.origin : type;
}

static void add_embedding(Search *search, Embedding embedding) {
    for (uint32_t i = 0; i < search->embeddings.count; i++) {
        Embedding *earlier = &search->embeddings.items[i];
        if (declaration_of(earlier->type) == declaration_of(embedding.type)) {
            earlier->is_repeated |= earlier->depth == embedding.depth;
            return;
        }
    }
    if (search->embeddings.count < EMBEDDING_LIMIT)
        arena_push(&search->scratch, &search->embeddings, embedding);
    else
        search->is_doubtful = true;
}

static Objects fields_of(Type *type) {
    Type *underlying = type_underlying(type);
    return underlying->kind == TYPE_STRUCT ? underlying->fields : (Objects){0};
}

// Those of an origin are unresolved.
static Objects methods_of(Search *search, Type *type) {
    TypeKind kind = type_underlying(type)->kind;
    search->is_doubtful |= kind == TYPE_INVALID;
    if (kind == TYPE_INTERFACE || kind == TYPE_PARAM) {
        const TypeSet *set = type_set(type);
        search->is_doubtful |= set->is_doubtful;
        return set->methods;
    }
    return type->kind == TYPE_NAMED ? type->named.origin->named.methods : (Objects){0};
}

static void descend(Search *search, uint32_t index) {
    Embedding parent = search->embeddings.items[index];
    Objects fields = fields_of(parent.type);
    for (uint32_t i = 0; i < fields.count; i++) {
        if (!fields.items[i]->is_embedded)
            continue;
        Type *type = fields.items[i]->type;
        bool is_pointer = type->kind == TYPE_POINTER;
        add_embedding(search, (Embedding){.type = is_pointer ? type->element : type,
                                          .parent = index,
                                          .field = i,
                                          .depth = parent.depth + 1,
                                          .is_indirect = parent.is_indirect || is_pointer,
                                          .is_repeated = parent.is_repeated});
    }
}

// A field or method that an embedding declares itself.
typedef struct Hit {
    Object *object;
    uint32_t embedding;
    uint32_t index;
} Hit;

static _Thread_local const GoFile *viewing_file;

const GoFile *type_view_from(const GoFile *file) {
    const GoFile *before = viewing_file;
    viewing_file = file;
    return before;
}

static bool is_hidden_in_test(const Object *member) {
    const GoDecl *decl = member->place.decl;
    return decl && decl->receiver && member->is_global && decl->file->is_test && viewing_file &&
           !(viewing_file->is_test &&
             viewing_file->package->directory == member->package->directory);
}

static Hit find_among(Objects objects, uint32_t embedding, const Package *package, Name name) {
    for (uint32_t i = 0; i < objects.count; i++)
        if (objects.items[i]->name == name && object_is_named(objects.items[i], package, name) &&
            !is_hidden_in_test(objects.items[i]))
            return (Hit){objects.items[i], embedding, i};
    return (Hit){0};
}

static Hit find_own(Search *search, uint32_t embedding, const Package *package, Name name) {
    Type *type = search->embeddings.items[embedding].type;
    Hit hit = find_among(fields_of(type), embedding, package, name);
    return hit.object ? hit : find_among(methods_of(search, type), embedding, package, name);
}

static MemberStatus find(Search *search, const Package *package, Name name, Hit *found) {
    for (uint32_t start = 0; start < search->embeddings.count;) {
        uint32_t end = search->embeddings.count;
        for (uint32_t i = start; i < end; i++) {
            Hit hit = find_own(search, i, package, name);
            if (hit.object && (found->object || search->embeddings.items[i].is_repeated))
                return MEMBER_AMBIGUOUS;
            if (hit.object)
                *found = hit;
        }
        if (found->object)
            return search->hides_methods && found->object->kind == OBJECT_FUNC ? MEMBER_MISSING
                                                                               : MEMBER_FOUND;
        for (; start < end; start++)
            descend(search, start);
    }
    return MEMBER_MISSING;
}

static void record_path(Arena *arena, const Search *search, Hit hit, Member *member) {
    const Embedding *embedding = &search->embeddings.items[hit.embedding];
    bool is_field = hit.object->kind != OBJECT_FUNC;
    uint32_t count = embedding->depth + is_field;
    if (!arena || count == 0)
        return;
    member->path.items = arena_new_array(arena, uint32_t, count);
    member->path.count = count;
    member->path.capacity = count;
    if (is_field)
        array_last(&member->path) = hit.index;
    for (; embedding->depth; embedding = &search->embeddings.items[embedding->parent])
        member->path.items[embedding->depth - 1] = embedding->field;
}

bool method_has_pointer_receiver(Object *method) {
    Type *signature = object_type(method);
    return signature->kind == TYPE_FUNC && signature->func.receiver &&
           signature->func.receiver->type->kind == TYPE_POINTER;
}

static Member member_of(Arena *arena, const Search *search, Hit hit, bool is_addressable) {
    const Embedding *owner = &search->embeddings.items[hit.embedding];
    Member member = {
        .status = MEMBER_FOUND, .object = hit.object, .is_indirect = owner->is_indirect};
    record_path(arena, search, hit, &member);
    if (hit.object->kind != OBJECT_FUNC || owner->type->kind != TYPE_NAMED ||
        type_is_interface(owner->type))
        return member;
    member.object = instance_method(owner->type, hit.object);
    if (!is_addressable && !owner->is_indirect && method_has_pointer_receiver(hit.object))
        member.status = MEMBER_NEEDS_POINTER;
    return member;
}

Member type_lookup(Arena *arena, Type *type, bool is_addressable, const Package *package,
                   Name name) {
    if (!name || (name[0] == '_' && name[1] == '\0'))
        return (Member){0};
    Search search;
    start_search(&search, type);
    Hit hit = {0};
    Member member = {.status = find(&search, package, name, &hit)};
    if (member.status == MEMBER_FOUND)
        member = member_of(arena, &search, hit, is_addressable);
    else
        member.is_doubtful = search.is_doubtful;
    if (search.scratch.size)
        arena_free(&search.scratch);
    return member;
}

void type_member_candidates(Type *type, Objects *candidates) {
    Search search;
    start_search(&search, type);
    for (uint32_t i = 0; i < search.embeddings.count; i++) {
        Type *owner = search.embeddings.items[i].type;
        Objects lists[] = {fields_of(owner), methods_of(&search, owner)};
        for (size_t list = 0; list < COUNT_OF(lists); list++)
            for (uint32_t j = 0; j < lists[list].count; j++)
                array_push(candidates, lists[list].items[j]);
        descend(&search, i);
    }
    arena_free(&search.scratch);
}

Object *type_lookup_similar(Type *type, Name name) {
    Objects candidates = {0};
    type_member_candidates(type, &candidates);
    Object *similar = NULL;
    for (uint32_t i = 0; i < candidates.count && !similar; i++) {
        const Object *candidate = candidates.items[i];
        if (candidate->name && strcasecmp(candidate->name, name) == 0)
            similar = type_lookup(NULL, type, true, candidate->package, candidate->name).object;
    }
    array_free(&candidates);
    return similar;
}

Members type_members(Arena *arena, Type *type, bool is_addressable, const Package *package) {
    Objects candidates = {0};
    type_member_candidates(type, &candidates);
    Members members = {0};
    Map seen = {0};
    for (uint32_t i = 0; i < candidates.count; i++) {
        Name name = candidates.items[i]->name;
        if (!name || !object_is_named(candidates.items[i], package, name) || map_get(&seen, name))
            continue;
        map_put(&seen, name, candidates.items[i]);
        Member member = type_lookup(arena, type, is_addressable, package, name);
        if (member.status == MEMBER_FOUND)
            arena_push(arena, &members, member);
    }
    map_free(&seen);
    array_free(&candidates);
    return members;
}
