#include "go/refactor/rename_comments.h"

#include "go/search/mention.h"
#include "go/syntax/comment.h"
#include "ide/edit.h"

static void replace_at(Arena *arena, Renaming *renaming, const GoFile *file, size_t start) {
    Span span = {(uint32_t)start, (uint32_t)(start + strlen(renaming->query.name))};
    workspace_edit_add(arena, &renaming->edit, file->path, span, renaming->new_name);
}

// By convention a doc comment starts with the name, perhaps after an article.
static bool is_opening(Text before) {
    if (!text_skip(&before, "//") && !text_skip(&before, "/*"))
        return false;
    before = text_trim(before);
    return !before.size || text_is(before, "A") || text_is(before, "An") || text_is(before, "The");
}

// Further on, a name that could be a plain word may well be one, and one in quotes, brackets or
// after a dot is not the comment's to change.
static bool is_surely_name(Text comment, size_t offset, Name name) {
    return strspn(name, "abcdefghijklmnopqrstuvwxyz") < strlen(name) && name[1] &&
           strchr(" \t\n(*", comment.data[offset - 1]);
}

void rename_in_doc_comment(Arena *arena, Renaming *renaming, const GoFile *file, Span name) {
    const GoDecl *decl = go_file_decl_at(file, name.start);
    Text comment = decl ? go_doc_comment(decl, name.start - decl->span.start) : text_of("");
    Name old = renaming->query.name;
    for (size_t offset = word_find(comment, old, 0); offset < comment.size;
         offset = word_find(comment, old, offset + 1)) {
        bool is_above = comment.data < file->text.data + name.start;
        if (is_opening(text_slice(comment, 0, offset)) ||
            (is_above && is_surely_name(comment, offset, old)))
            replace_at(arena, renaming, file, (size_t)(comment.data - file->text.data) + offset);
    }
}

static void rename_links_in_file(Arena *arena, Renaming *renaming, GoFile *file) {
    Name name = renaming->query.name;
    for (size_t offset = word_find(file->text, name, 0); offset < file->text.size;
         offset = word_find(file->text, name, offset + 1)) {
        GoMention link = import_path_at(file, (uint32_t)offset)
                             ? (GoMention){0}
                             : mention_at(arena, file, (uint32_t)offset);
        if (link.object && link.span.start == offset && link.span.end == offset + strlen(name) &&
            use_query_targets(&renaming->query, object_location(link.object)))
            replace_at(arena, renaming, file, offset);
    }
}

void rename_in_doc_links(Request *request, Renaming *renaming) {
    Session *session = go_session(request);
    GoFile *home = session_file(session, renaming->query.targets.items[0].path);
    if (home && renaming->query.reach == REACH_FILE)
        rename_links_in_file(request->arena, renaming, home);
    if (!home || renaming->query.reach < REACH_PACKAGE)
        return;
    Packages packages = {0};
    if (renaming->query.reach == REACH_WORKSPACE)
        workspace_importers(home->package, false, &packages);
    array_push(&packages, home->package);
    for (uint32_t i = 0; i < packages.count && !request_stopped(request); i++) {
        GoFiles files = {0};
        package_all_files(packages.items[i], true, &files);
        for (uint32_t j = 0; j < files.count; j++)
            rename_links_in_file(request->arena, renaming, files.items[j]);
        array_free(&files);
        session_trim(session);
    }
    array_free(&packages);
}
