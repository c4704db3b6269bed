// Turns `import . "p"` into a plain import, and writes `p.` before each name that it gave.
#include "go/refactor/actions/table.h"

static const Package *dotted_package(const Draft *draft) {
    const Ast *spec = draft_enclosing(draft, AST_IMPORT_SPEC);
    if (!spec || !spec->pair.left || strcmp(spec->pair.left->name, ".") != 0)
        return NULL;
    for (uint32_t i = 0; i < draft->file->imports.count; i++) {
        const GoImport *import = &draft->file->imports.items[i];
        if (import->decl == draft->decl && import->span.end == spec->span.end)
            return package_import(draft->file->package, import->path);
    }
    return NULL;
}

static const char *offer(const Draft *draft) {
    const Package *package = dotted_package(draft);
    return package && !package->error
               ? arena_printf(draft->arena, "Qualify the names of %s", package->name)
               : NULL;
}

static const char *qualify_in(Draft *draft, GoDecl *decl, const Package *package) {
    const Locals *locals = locals_index(draft->arena, decl);
    for (uint32_t i = 0; i < locals->body.nodes.count; i++) {
        const Ast *node = locals->body.nodes.items[i];
        if (!locals_is_reference(locals, node) ||
            locals_fact(locals, node)->object->package != package)
            continue;
        if (local_at(locals, package->name, node->span.start))
            return arena_printf(draft->arena, "%s means something else where %s is used",
                                package->name, node->name);
        body_replace(&locals->body, &draft->here->edits, (Span){node->span.start, node->span.start},
                     arena_printf(draft->arena, "%s.", package->name));
    }
    return NULL;
}

static const char *make(Draft *draft) {
    const Package *package = dotted_package(draft);
    draft_replace(draft, draft_enclosing(draft, AST_IMPORT_SPEC)->pair.left->span, "%s", "");
    const char *problem = NULL;
    for (uint32_t i = 0; i < draft->file->decls.count && !problem; i++)
        if (draft->file->decls.items[i]->kind != DECL_IMPORT)
            problem = qualify_in(draft, draft->file->decls.items[i], package);
    return problem;
}

const Refactoring qualify_dot_import_refactoring = {ACTION_REWRITE, "eliminateDotImport", offer,
                                                    make};
