#include "go/types/loans.h"

#include "go/types/check.h"

// In bytes of text. A tree with its facts takes about twenty times as much.
enum {
    SMALL_FUNCTION = 120, // these are often inlined, and so needed again
    MOST_ON_LOAN = 64 * 1024
};

static size_t text_size(const GoDecl *decl) {
    return decl->span.end - decl->span.start;
}

void loans_begin(Loans *loans, const Package *asker) {
    *loans = (Loans){.asker = asker};
    asker->common->loans = loans;
}

void loans_note(GoDecl *decl) {
    const Package *package = decl->file->package;
    Loans *loans = package->common->loans;
    if (loans && !decl->tree && decl->kind == DECL_FUNC && package != loans->asker &&
        text_size(decl) > SMALL_FUNCTION) {
        array_push(&loans->decls, decl);
        loans->text_size += text_size(decl);
    }
}

static void reduce_to(Loans *loans, size_t size) {
    while (loans->text_size > size) {
        GoDecl *decl = loans->decls.items[loans->returned++];
        loans->text_size -= text_size(decl);
        check_drop_body(decl);
        go_decl_drop_tree(decl);
    }
}

void loans_reduce(const Package *asker) {
    if (asker->common->loans)
        reduce_to(asker->common->loans, MOST_ON_LOAN);
}

void loans_end(Loans *loans) {
    reduce_to(loans, 0);
    array_free(&loans->decls);
    loans->asker->common->loans = NULL;
}
