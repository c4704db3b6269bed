// Renames a value, block, symbol or alias, in FileCheck comments too.

#include <ctype.h>
#include <string.h>

#include "ide/edit.h"
#include "mlir/features/features.h"

static void prepare_rename(Request *request, uint32_t offset, RenameTarget *result) {
    const Mention *mention = program_mention_at(mlir_program(request->document), offset);
    if (mention && mention->entity)
        result->span = mention->span;
}

// The new name without the sign and quotes that it may have been typed with.
static const char *bare_name(Arena *arena, EntityKind kind, const char *typed) {
    Text name = text_of(typed + (typed[0] == MLIR_SIGNS[kind]));
    if (kind == ENTITY_SYMBOL && name.size >= 2 && name.data[0] == '"' &&
        text_ends_with(name, "\""))
        name = text_slice(name, 1, name.size - 1);
    return text_copy(arena, name);
}

static bool is_valid(EntityKind kind, const char *name) {
    if (kind == ENTITY_SYMBOL)
        return name[0] && !strpbrk(name, "\"\\\r\n\v\f");
    bool is_alias = kind == ENTITY_ATTRIBUTE_ALIAS || kind == ENTITY_TYPE_ALIAS;
    bool numeric = isdigit((unsigned char)name[0]);
    for (const char *next = name; *next; next++) {
        bool allowed = isalnum((unsigned char)*next) || strchr(is_alias ? "_$-" : "_$-.", *next);
        if (numeric ? !isdigit((unsigned char)*next) : !allowed)
            return false;
    }
    return name[0];
}

// A value is seen in the regions inside its own. Other names have one scope each.
static bool could_collide(const Entity *entity, const Entity *other) {
    bool holds = span_holds(entity_scope(entity), entity_scope(other));
    bool is_held = span_holds(entity_scope(other), entity_scope(entity));
    return entity->kind == ENTITY_VALUE ? holds || is_held : holds && is_held;
}

static const Entity *find_collision(const MlirProgram *program, const Entity *entity,
                                    const char *name) {
    for (uint32_t i = 0; i < program->entities.count; i++) {
        const Entity *other = program->entities.items[i];
        if (other != entity && other->kind == entity->kind && strcmp(other->name, name) == 0 &&
            could_collide(entity, other))
            return other;
    }
    return NULL;
}

// Whether a name that is left alone may mean the entity after all, or one that is renamed may not.
static bool is_doubtful(const MlirProgram *program, const Entity *entity, const Mention *mention) {
    const Entity *meant = mention->entity;
    if (mention->name != entity->name || mention->role == ROLE_CHECK)
        return false;
    if (meant == entity)
        return entity->kind == ENTITY_VALUE &&
               (mention->unsure || (entity->guessed && mention->role == ROLE_DEFINITION));
    if (entity->kind == ENTITY_VALUE)
        return meant && meant->kind == ENTITY_VALUE && mention->role == ROLE_DEFINITION &&
               (meant->guessed || entity->guessed) && could_collide(entity, meant);
    bool is_symbol =
        meant ? meant->kind == ENTITY_SYMBOL : program->text.data[mention->span.start] == '@';
    return entity->kind == ENTITY_SYMBOL && is_symbol &&
           (!meant || (mention->role == ROLE_DEFINITION && (meant->guessed || entity->guessed))) &&
           program_piece_at(program, mention->end) == program_piece_at(program, entity->span.end);
}

static void tell_doubts(const Request *request, const MlirProgram *program, const Entity *entity) {
    enum {
        SHOWN = 5
    };
    Buffer places = {0};
    uint32_t count = 0;
    for (uint32_t i = 0; i < program->mentions.count; i++) {
        const Mention *mention = program->mentions.items[i];
        if (!is_doubtful(program, entity, mention) || ++count > SHOWN)
            continue;
        Position at = lines_position(&request->document->lines, mention->span.start, ENCODING_UTF8);
        buffer_printf(&places, "%sline %u (%s, %s)", count > 1 ? ", " : "", at.line + 1,
                      mention->operation->name,
                      mention->entity == entity ? "renamed" : "left alone");
    }
    if (count > SHOWN)
        buffer_printf(&places, " and %u more", count - SHOWN);
    if (count > 0)
        mlir_tell(
            request, SEVERITY_WARNING,
            arena_printf(request->arena, "inlens is not sure what %s means on %s: check there",
                         mlir_spell(request->arena, entity->kind, entity->name), places.data));
    buffer_free(&places);
}

static void rename_entity(Request *request, uint32_t offset, const char *typed, Rename *result) {
    Arena *arena = request->arena;
    const MlirProgram *program = mlir_program(request->document);
    const Entity *entity = mlir_entity_at(request, offset);
    if (!entity) {
        if (result->edit.count == 0 && !request->failure) // it may be a variable of FileCheck
            request_fail(request, "there is no name here that this file defines");
        return;
    }
    const char *name = bare_name(arena, entity->kind, typed);
    const char *spelled = mlir_spell(arena, entity->kind, name);
    if (!is_valid(entity->kind, name)) {
        request_fail(request, "%s is not a valid name", spelled);
        return;
    }
    const Entity *other = find_collision(program, entity, name);
    if (other) {
        Position at = lines_position(&request->document->lines, other->span.start, ENCODING_UTF8);
        request_fail(request, "%s is already defined on line %u", spelled, at.line + 1);
        return;
    }
    const char *quoted = arena_printf(arena, "\"%s\"", name); // for `sym_name`
    for (uint32_t i = 0; i < program->mentions.count; i++) {
        const Mention *mention = program->mentions.items[i];
        if (mention->entity == entity)
            workspace_edit_add(arena, &result->edit, request->document->path, mention->span,
                               program->text.data[mention->span.start] == '"' ? quoted : spelled);
    }
    tell_doubts(request, program, entity);
}

const Provider mlir_rename_provider = {.prepare_rename = prepare_rename, .rename = rename_entity};
