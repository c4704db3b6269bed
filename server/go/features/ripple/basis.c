#include "go/features/ripple/basis.h"

#include "go/session/caches.h"
#include "go/session/state.h"
#include "ide/words.h"

static uint64_t combine(uint64_t hash, Text text) {
    return (hash * 31) + text_hash(text);
}

// Of the text between declarations, only directives matter.
static uint64_t hash_gap(uint64_t hash, Text gap) {
    for (const char *found = NULL; (found = text_find(gap, text_of("//go:")));) {
        gap = text_slice(gap, (size_t)(found - gap.data), gap.size);
        hash = combine(hash, text_cut(&gap, '\n'));
    }
    return hash;
}

static DeclBasis decl_basis(const GoDecl *decl) {
    Text text = text_slice(decl->file->text, decl->span.start, decl->span.end);
    size_t head_size = decl->kind == DECL_FUNC && decl->body_start ? decl->body_start : text.size;
    return (DeclBasis){
        .head = combine(decl->pragmas, text_slice(text, 0, head_size)),
        .body = text_hash(text_slice(text, head_size, text.size)),
    };
}

static void add_decls(FileBasis *basis, const GoFile *file) {
    uint32_t end = file->package_name_span.end;
    basis->rest = text_hash(text_slice(file->text, 0, end));
    for (uint32_t i = 0; i < file->decls.count; i++) {
        const GoDecl *decl = file->decls.items[i];
        array_push(&basis->decls, decl_basis(decl));
        if (end < decl->span.start)
            basis->rest = hash_gap(basis->rest, text_slice(file->text, end, decl->span.start));
        end = decl->span.end;
    }
    basis->rest = hash_gap(basis->rest, text_slice(file->text, end, file->text.size));
}

Basis basis_of(Request *request) {
    const GoState *state = request->state;
    Session *session = go_session(request);
    Basis basis = {0};
    for (uint32_t i = 0; i < state->documents.count; i++) {
        FileBasis own = {.path = state->documents.items[i]->document->path};
        const GoFile *file = session_file(session, own.path);
        if (file) {
            add_decls(&own, file);
            array_push(&basis, own);
        }
    }
    return basis;
}

void basis_free(Basis *basis) {
    for (uint32_t i = 0; i < basis->count; i++)
        array_free(&basis->items[i].decls);
    array_free(basis);
}

void basis_forget_reading(const Basis *basis, Request *request) {
    Session *draft = go_draft_session(request);
    for (uint32_t i = 0; i < basis->count; i++) {
        const GoFile *file = session_file(draft, basis->items[i].path);
        for (uint32_t j = 0; file && j < file->decls.count; j++) {
            GoDecl *decl = file->decls.items[j];
            if (decl->kind == DECL_FUNC && decl->was_checked)
                caches_drop_body(decl);
            decl->was_checked = false;
        }
    }
}

void basis_note_reading(Basis *basis, Request *request) {
    Session *draft = go_draft_session(request);
    for (uint32_t i = 0; i < basis->count; i++) {
        FileBasis *own = &basis->items[i];
        const GoFile *file = session_file(draft, own->path);
        for (uint32_t j = 0; j < own->decls.count; j++)
            own->decls.items[j].was_read |=
                !file || j >= file->decls.count || file->decls.items[j]->was_checked;
    }
}

static bool names_a_source(const GoDecl *decl, const Walk *walk) {
    Text body = text_slice(decl->file->text, decl->span.start + decl->body_start, decl->span.end);
    for (uint32_t i = 0; i < walk->sources.count; i++)
        if (words_mention(body, walk->sources.items[i].name))
            return true;
    return false;
}

static bool update_file(FileBasis *old, const FileBasis *now, const GoFile *file,
                        const Walk *walk) {
    if (old->rest != now->rest || old->decls.count != now->decls.count)
        return false;
    for (uint32_t i = 0; i < old->decls.count; i++) {
        DeclBasis *decl = &old->decls.items[i];
        if (decl->head != now->decls.items[i].head)
            return false;
        if (decl->body != now->decls.items[i].body &&
            (decl->was_read || names_a_source(file->decls.items[i], walk)))
            return false;
        decl->body = now->decls.items[i].body;
    }
    return true;
}

static bool file_differs_from_disk(const GoFile *file) {
    Buffer disk = {0};
    bool differs = !file_read(file->path, &disk) || !text_equal(buffer_text(&disk), file->text);
    buffer_free(&disk);
    return differs;
}

// The walk saw a document that was opened since as it is on disk, and may have read any of it.
static bool add_file(Basis *basis, const FileBasis *now, const GoFile *file) {
    if (file_differs_from_disk(file))
        return false;
    FileBasis added = {.path = now->path, .rest = now->rest};
    for (uint32_t i = 0; i < now->decls.count; i++) {
        array_push(&added.decls, now->decls.items[i]);
        array_last(&added.decls).was_read = true;
    }
    array_push(basis, added);
    return true;
}

bool basis_update(Basis *basis, const Basis *now, const Walk *walk, Request *request) {
    Session *session = go_session(request);
    // Documents keep their order, and new ones come last.
    bool holds = basis->count <= now->count;
    for (uint32_t i = 0; holds && i < now->count; i++) {
        const FileBasis *own = &now->items[i];
        const GoFile *file = session_file(session, own->path);
        holds = i < basis->count ? basis->items[i].path == own->path &&
                                       update_file(&basis->items[i], own, file, walk)
                                 : add_file(basis, own, file);
    }
    return holds;
}
