// The fields of a struct are put in an order with less padding, where the allocator then takes a
// smaller size class. One field is moved if that is enough; else all are sorted by alignment.
#include <inttypes.h>
#include <string.h>

#include "go/escape/size_class.h"
#include "go/refactor/rewrite.h"
#include "go/syntax/positions.h"
#include "go/syntax/token.h"

enum {
    FIELD_LIMIT = 200 // trying each single move takes cubic time
};

// One line of the struct, which may declare several fields of one type.
typedef struct Line {
    Span span; // in the file, with its comments
    int64_t size;
    int64_t alignment;
} Line;

typedef struct Structure {
    Arena *arena;
    const Target *target;
    bool has_pointers;
    Line *lines; // as they are written
    uint32_t count;
} Structure;

static int64_t round_up(int64_t size, int64_t alignment) {
    return (size + alignment - 1) / alignment * alignment;
}

// A last field of size zero gets a byte, so that its address stays inside.
static int64_t size_in_order(const Structure *structure, const Line *lines) {
    int64_t size = 0;
    int64_t alignment = 1;
    for (uint32_t i = 0; i < structure->count; i++) {
        size = round_up(size, lines[i].alignment) + lines[i].size;
        alignment = lines[i].alignment > alignment ? lines[i].alignment : alignment;
    }
    return round_up(size + (size > 0 && lines[structure->count - 1].size == 0), alignment);
}

static int64_t class_in_order(const Structure *structure, const Line *lines) {
    return size_class_of(structure->target, size_in_order(structure, lines),
                         structure->has_pointers);
}

static int compare_lines(const void *left_line, const void *right_line) {
    const Line *left = left_line;
    const Line *right = right_line;
    if ((left->size == 0) != (right->size == 0))
        return left->size == 0 ? -1 : 1;
    if (left->alignment != right->alignment)
        return left->alignment > right->alignment ? -1 : 1;
    return left->span.start < right->span.start ? -1 : 1;
}

static void move_line(const Structure *structure, Line *moved, uint32_t from, uint32_t to) {
    for (uint32_t i = 0, next = 0; i < structure->count; i++) {
        next += i != to && next == from;
        moved[i] = structure->lines[i == to ? from : next++];
    }
}

static const Line *best_order(const Structure *structure) {
    size_t size = structure->count * sizeof(Line);
    Line *sorted = arena_copy(structure->arena, structure->lines, size);
    sort_items(sorted, structure->count, sizeof *sorted, compare_lines);
    int64_t least = class_in_order(structure, sorted);
    if (least >= class_in_order(structure, structure->lines))
        return NULL;
    Line *moved = arena_allocate(structure->arena, size);
    for (uint32_t from = 0; from < structure->count; from++) {
        for (uint32_t to = structure->count; to-- > 0;) {
            move_line(structure, moved, from, to);
            if (class_in_order(structure, moved) == least)
                return moved;
        }
    }
    return sorted;
}

static uint32_t line_of(GoDecl *decl, uint32_t offset) {
    return go_file_line(decl->file, decl->span.start + offset);
}

// The field with the comments directly above it, and those after it on its last line. `room` is
// what lies between its neighbours.
static Span span_with_comments(GoDecl *decl, const Ast *field, Span room) {
    Span span = field->span;
    Span run = {span.start, span.start}; // the latest comments on consecutive lines above
    Text text = go_decl_text(decl, (Span){0, room.end});
    Lexer lexer = {.text = text, .offset = room.start};
    for (Token token = lexer_next(&lexer); token.kind != TOKEN_END; token = lexer_next(&lexer)) {
        uint32_t line = line_of(decl, token.span.start);
        if (token.kind != TOKEN_COMMENT)
            continue;
        if (token.span.start >= span.end && line == line_of(decl, field->span.end))
            span.end = token.span.end - (text.data[token.span.end - 1] == '\r');
        else if (token.span.start < span.start && line > line_of(decl, room.start))
            run =
                (Span){run.start == run.end || line > line_of(decl, run.end) + 1 ? token.span.start
                                                                                 : run.start,
                       token.span.end};
    }
    if (line_of(decl, run.end) + 1 >= line_of(decl, span.start))
        span.start = run.start;
    return go_file_span(decl, span);
}

// A tag is for an encoder, and a blank field pads or marks a layout that was chosen.
static bool has_chosen_layout(const Type *type) {
    for (uint32_t i = 0; i < type->fields.count; i++)
        if (type->fields.items[i]->tag || type->fields.items[i]->name == name_of("_"))
            return true;
    return false;
}

static bool has_comments(GoDecl *decl, Span span) {
    return body_has_comment(&(Body){.decl = decl}, span);
}

// A comment could swallow what follows it, if a field with one came to share a line.
static bool read_lines(Structure *structure, GoDecl *decl, const Ast *written, const Type *type) {
    AstList fields = written->list;
    bool shares_lines = false;
    for (uint32_t i = 0, index = 0; i < fields.count; i++) {
        const Ast *field = fields.items[i];
        Span room = {i > 0 ? fields.items[i - 1]->span.end : written->span.start,
                     i + 1 < fields.count ? fields.items[i + 1]->span.start : written->span.end};
        uint32_t names = field->field.names.count > 0 ? field->field.names.count : 1;
        Type *each = type->fields.items[index]->type;
        structure->lines[i] = (Line){span_with_comments(decl, field, room),
                                     names * type_size(structure->target, each),
                                     type_alignment(structure->target, each)};
        shares_lines |= line_of(decl, room.start) == line_of(decl, field->span.start) ||
                        line_of(decl, room.end) == line_of(decl, field->span.end);
        index += names;
    }
    return !shares_lines || !has_comments(decl, written->span);
}

// The `struct{...}` that declares the type, or NULL.
static const Ast *written_struct(const Object *type) {
    const CheckedDecl *checked = check_decl(type->place.decl);
    const Ast *root = checked->root;
    if (checked->doubt || root->kind != AST_TYPE_DECL)
        return NULL;
    for (uint32_t i = 0; i < root->list.count; i++) {
        const Ast *spec = root->list.items[i];
        if (spec->type_spec.name->span.start == type->place.offset &&
            spec->type_spec.type->kind == AST_STRUCT_TYPE && spec->type_spec.type_params.count == 0)
            return spec->type_spec.type;
    }
    return NULL;
}

static bool is_open_to_others(const Object *object, const Type *type) {
    bool has_exported = false;
    for (uint32_t i = 0; i < type->fields.count; i++)
        has_exported |= name_is_exported(type->fields.items[i]->name);
    return has_exported && name_is_exported(object->name) &&
           object->package->name != name_of("main");
}

static Rewrite describe(const Structure *structure, Object *object, const Line *order) {
    Arena *arena = structure->arena;
    GoDecl *decl = object->place.decl;
    Rewrite rewrite = {
        .title = arena_printf(arena, "Reorder the fields of %s", object->name),
        .kind = ACTION_REWRITE,
        .goal = GOAL_FIELD_ORDER,
        .decl = decl,
        .offset = decl->span.start + object->place.offset,
        .promise = arena_printf(
            arena, "each allocation takes %" PRId64 " bytes instead of %" PRId64 "%s",
            class_in_order(structure, order), class_in_order(structure, structure->lines),
            is_open_to_others(object, type_underlying(object->type))
                ? " (other modules may rely on the order)"
                : ""),
        .type = object,
    };
    for (uint32_t i = 0; i < structure->count; i++) {
        Text text = text_slice(decl->file->text, order[i].span.start, order[i].span.end);
        if (order[i].span.start != structure->lines[i].span.start)
            arena_push(arena, &rewrite.edits,
                       ((TextEdit){structure->lines[i].span, text_copy(arena, text)}));
    }
    return rewrite;
}

void rewrite_fields(Arena *arena, Object *object, Rewrites *rewrites) {
    const Ast *written = object->is_alias || !object->place.decl ? NULL : written_struct(object);
    if (!written || written->list.count < 2 || written->list.count > FIELD_LIMIT)
        return;
    Type *type = type_underlying(object_type(object));
    Structure structure = {arena, object->package->target, type_has_pointers(type),
                           arena_new_array(arena, Line, written->list.count), written->list.count};
    if (type->kind != TYPE_STRUCT || type_size(structure.target, type) <= 0 ||
        has_chosen_layout(type) || !read_lines(&structure, object->place.decl, written, type))
        return;
    const Line *order = best_order(&structure);
    if (order)
        arena_push(arena, rewrites, describe(&structure, object, order));
}
