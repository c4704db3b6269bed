// The fields that a struct literal has not set yet.
#include "go/features/completion/ranking.h"
#include "go/types/algebra.h"

static void add_key(Ranking *ranking, Object *field) {
    ranking_add(ranking, (Candidate){field->name, field, .nearness = NEAR_FIELD_KEY});
}

static bool has_key(const Cursor *cursor, AstList elements, Name name) {
    for (uint32_t i = 0; i < elements.count; i++) {
        const Ast *key =
            elements.items[i]->kind == AST_KEY_VALUE ? elements.items[i]->pair.left : NULL;
        if (key && key->kind == AST_NAME && key->name == name &&
            key->span.start != cursor->position)
            return true;
    }
    return false;
}

enum {
    PROMOTED_KEY_VERSION = 27
};

// No field of an embedded struct can be set beside that struct.
static bool is_inside_key(const Cursor *cursor, AstList elements, Type *owner, Member member) {
    for (uint32_t i = 0; i + 1 < member.path.count; i++) {
        const Object *embedded = type_underlying(owner)->fields.items[member.path.items[i]];
        if (has_key(cursor, elements, embedded->name))
            return true;
        owner = embedded->type;
    }
    return false;
}

static void add_promoted_keys(Ranking *ranking, AstList elements, Type *structure) {
    const Cursor *cursor = ranking->cursor;
    Members members = type_members(cursor->arena, structure, false, cursor->file->package);
    for (uint32_t i = 0; i < members.count; i++) {
        Member member = members.items[i];
        if (member.object->is_field && member.path.count > 1 && !member.is_indirect &&
            !has_key(cursor, elements, member.object->name) &&
            !is_inside_key(cursor, elements, structure, member))
            add_key(ranking, member.object);
    }
}

bool add_field_keys(Ranking *ranking) {
    const Cursor *cursor = ranking->cursor;
    if (cursor->previous.kind != TOKEN_OPEN_BRACE && cursor->previous.kind != TOKEN_COMMA)
        return false;
    uint32_t depth = 0;
    const Ast *literal = cursor_node(cursor, depth);
    while (literal && (literal->kind <= AST_NAME || literal->kind == AST_KEY_VALUE))
        literal = cursor_node(cursor, ++depth);
    Type *type = literal && literal->kind == AST_COMPOSITE ? cursor_type_of(cursor, literal) : NULL;
    type = type ? type_core(type) : NULL;
    if (type && type->kind == TYPE_POINTER)
        type = type_core(type->element);
    if (!type || type->kind != TYPE_STRUCT || cursor->position <= literal->anchor)
        return false;
    AstList elements = literal->composite.elements;
    bool is_keyed = false;
    for (uint32_t i = 0; i < elements.count; i++)
        is_keyed |= elements.items[i]->kind == AST_KEY_VALUE;
    if (!is_keyed && cursor->previous.kind == TOKEN_COMMA)
        return false;
    for (uint32_t i = 0; i < type->fields.count; i++) {
        Object *field = type->fields.items[i];
        if (object_is_named(field, cursor->file->package, field->name) &&
            !has_key(cursor, elements, field->name))
            add_key(ranking, field);
    }
    if (cursor->file->language_version >= PROMOTED_KEY_VERSION)
        add_promoted_keys(ranking, elements, type);
    return is_keyed;
}
