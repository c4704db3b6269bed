// In a comment, the names that it is likely to speak of: those of its declaration.
#include "go/features/completion/ranking.h"
#include "go/types/algebra.h"

// Whether only comments lie between the offsets, with no empty line among them.
static bool is_joined(Text text, uint32_t start, uint32_t end) {
    Text rest = text_slice(text, start, end);
    for (text_cut(&rest, '\n'); rest.size;)
        if (text_trim(text_cut(&rest, '\n')).size == 0)
            return false;
    return true;
}

static GoDecl *commented_decl(const Cursor *cursor) {
    const GoFile *file = cursor->file;
    Span comment = cursor->enclosing.span;
    GoDecl *before = cursor->decl;
    if (before &&
        (comment.start < before->span.end ||
         !memchr(file->text.data + before->span.end, '\n', comment.start - before->span.end)))
        return before;
    GoDecl *after = go_file_decl_at(file, cursor->next.span.end);
    return after && after != before && is_joined(file->text, comment.end, after->span.start) ? after
                                                                                             : NULL;
}

static void add_named(Ranking *ranking, Objects objects, Nearness nearness) {
    for (uint32_t i = 0; i < objects.count; i++)
        if (objects.items[i] && objects.items[i]->name)
            ranking_add(ranking, (Candidate){objects.items[i]->name, objects.items[i],
                                             .nearness = nearness});
}

static void add_parts(Ranking *ranking, Type *type) {
    type = type_underlying(type->kind == TYPE_POINTER ? type->element : type);
    if (type->kind == TYPE_STRUCT)
        add_named(ranking, type->fields, NEAR_PACKAGE);
    if (type->kind == TYPE_INTERFACE)
        add_named(ranking, type->interface.methods, NEAR_PACKAGE);
}

static void add_function(Ranking *ranking, Object *function) {
    Type *signature = object_type(function);
    add_named(ranking, (Objects){&function, 1, 1}, NEAR_LOCAL);
    if (signature->kind != TYPE_FUNC)
        return;
    add_named(ranking, (Objects){&signature->func.receiver, 1, 1}, NEAR_MEMBER);
    add_named(ranking, signature->func.params, NEAR_MEMBER);
    add_named(ranking, signature->func.results, NEAR_MEMBER);
    if (signature->func.receiver)
        add_parts(ranking, signature->func.receiver->type);
}

void add_comment_names(Ranking *ranking) {
    GoDecl *decl = commented_decl(ranking->cursor);
    if (!decl || decl->kind <= DECL_IMPORT)
        return;
    Object *function = decl->kind == DECL_FUNC ? check_decl(decl)->function : NULL;
    if (function) {
        add_function(ranking, function);
        return;
    }
    Objects objects = decl_objects(decl);
    add_named(ranking, objects, NEAR_LOCAL);
    for (uint32_t i = 0; decl->kind == DECL_TYPE && i < objects.count; i++)
        add_parts(ranking, object_type(objects.items[i]));
}
