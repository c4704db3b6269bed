// Completion: finds what may stand at the cursor, and leaves the order to ranking.c.
#include <ctype.h>

#include "go/features/completion/ranking.h"
#include "go/features/providers.h"
#include "go/load/api.h"
#include "go/refactor/imports.h"
#include "go/types/algebra.h"

enum {
    // So many letters must be typed before packages that are not imported are offered.
    UNIMPORTED_PREFIX = 2,
    MIN_AND_MAX_VERSION = 21
};

static void add_object(Ranking *ranking, Object *object, Nearness nearness) {
    ranking_add(ranking, (Candidate){object->name, object, .nearness = nearness,
                                     .is_addressable = object->kind == OBJECT_VAR});
}

static void add_declared(Ranking *ranking, GoFiles files, Candidate model) {
    const GoFile *viewer = ranking->cursor->file;
    for (uint32_t i = 0; i < files.count; i++) {
        Package *package = files.items[i]->package;
        for (uint32_t j = 0; j < files.items[i]->decls.count; j++) {
            const GoDecl *decl = files.items[i]->decls.items[j];
            for (uint32_t k = 0; k < decl->names.count && !decl->receiver; k++) {
                model.name = decl->names.items[k].name;
                if (!ranking_admits(ranking, model.name) ||
                    (package != viewer->package && !name_is_exported(model.name)))
                    continue;
                model.object = package_lookup(package, model.name, viewer);
                model.is_addressable = decl->kind == DECL_VAR;
                if (model.object)
                    ranking_add(ranking, model);
            }
        }
    }
}

// `import` is the path if the file does not import the package yet.
static void add_package_members(Ranking *ranking, Package *package, Nearness nearness,
                                Name import) {
    Candidate model = {.nearness = nearness, .import = import};
    Objects special = strcmp(package->path, "unsafe") == 0 ? unsafe_objects() : (Objects){0};
    for (uint32_t i = 0; i < special.count; i++) {
        model.object = special.items[i];
        model.name = model.object->name;
        ranking_add(ranking, model);
    }
    if (special.count == 0) {
        add_declared(ranking, package->files, model);
        add_declared(ranking, package->test_files, model);
    }
}

static bool is_importable(const GoFile *file, Name path) {
    return !file_imports_path(file, path) &&
           (file->language_version >= NEWEST_MODELLED_GO ||
            api_package_version(file->package->workspace, path) <= file->language_version);
}

// With a `qualifier`, the members of the packages of that name; else the packages themselves.
static void add_unimported(Ranking *ranking, Name qualifier) {
    GoFile *file = ranking->cursor->file;
    ImportPaths paths = {0};
    go_importable_paths(file, &paths);
    for (uint32_t i = 0; i < paths.count; i++) {
        Name path = paths.items[i];
        Name name = import_path_guess_name(path);
        bool is_wanted = qualifier ? name == qualifier
                                   : strncmp(name, ranking->typed.data, ranking->typed.size) == 0;
        if (!is_wanted || !is_importable(file, path))
            continue;
        if (qualifier)
            add_package_members(ranking, package_import(file->package, path), NEAR_MEMBER, path);
        else
            ranking_add(ranking, (Candidate){name, .kind = SYMBOL_PACKAGE, .import = path});
    }
    array_free(&paths);
}

static void add_members(Ranking *ranking, const Fact *operand) {
    const Cursor *cursor = ranking->cursor;
    Members members = type_members(cursor->arena, operand->type, operand->mode == MODE_VARIABLE,
                                   cursor->file->package);
    for (uint32_t i = 0; i < members.count; i++) {
        Object *member = members.items[i].object;
        bool is_addressable = operand->mode == MODE_VARIABLE || members.items[i].is_indirect;
        if (operand->mode != MODE_TYPE || !member->is_field)
            ranking_add(ranking, (Candidate){member->name, member, .nearness = NEAR_MEMBER,
                                             .is_addressable = is_addressable && member->is_field});
    }
}

typedef struct OperandSearch {
    uint32_t dot;
    const Ast *found;
} OperandSearch;

// Repairing the text may have dropped the dot, but what precedes it still ends there.
static void find_operand(void *context, const Ast *node) {
    OperandSearch *search = context;
    if (node->span.start >= search->dot || node->span.end < search->dot)
        return;
    if (node->kind == AST_SELECTOR && node->anchor == search->dot)
        search->found = node->pair.left;
    else if (node->span.end == search->dot && node->kind >= AST_NAME && node->kind <= AST_CALL &&
             node->kind != AST_KEY_VALUE)
        search->found = node;
    else
        ast_each_child(node, find_operand, search);
}

static void complete_selector(Ranking *ranking) {
    const Cursor *cursor = ranking->cursor;
    OperandSearch search = {cursor->previous.span.start - cursor->checked->decl->span.start, NULL};
    find_operand(&search, cursor->checked->root);
    const Ast *operand = ranking->operand = search.found;
    if (!operand)
        return;
    const Fact *fact = fact_of(cursor->checked, operand);
    if (fact->object && fact->object->kind == OBJECT_PACKAGE)
        add_package_members(ranking, fact->object->imported, NEAR_MEMBER, NULL);
    else if (cursor_type_of(cursor, operand))
        add_members(ranking, fact);
    else if (operand->kind == AST_NAME && !fact->object)
        add_unimported(ranking, operand->name);
    add_literals(ranking);
    add_deep_candidates(ranking);
    add_statements(ranking);
    add_postfix_forms(ranking);
}

static void add_label(Ranking *ranking, const Ast *statement) {
    Object *label = fact_of(ranking->cursor->checked, statement->pair.left)->object;
    if (label)
        add_object(ranking, label, NEAR_LOCAL);
}

static void add_all_labels(void *context, const Ast *node) {
    if (node->kind == AST_LABELED)
        add_label(context, node);
    if (node->kind >= AST_BLOCK)
        ast_each_child(node, add_all_labels, context);
}

// `break` and `continue` can only name a statement that is around them.
static void complete_label(Ranking *ranking) {
    TokenKind keyword = ranking->cursor->previous.kind;
    AstKind last = keyword == TOKEN_BREAK ? AST_SELECT : AST_RANGE;
    const Ast *node = NULL;
    for (uint32_t depth = 0; (node = cursor_node(ranking->cursor, depth)); depth++) {
        if (node->kind == AST_FUNC_LITERAL || node->kind == AST_FUNC_DECL)
            break;
        const Ast *statement = node->kind == AST_LABELED ? node->pair.right : NULL;
        if (statement && statement->kind >= AST_FOR && statement->kind <= last)
            add_label(ranking, node);
    }
    if (node && keyword == TOKEN_GOTO)
        ast_each_child(node, add_all_labels, ranking);
}

static void add_imports(Ranking *ranking) {
    Objects imports = file_import_objects(ranking->cursor->arena, ranking->cursor->file);
    for (uint32_t i = 0; i < imports.count; i++) {
        Object *import = imports.items[i];
        if (strcmp(import->name, ".") == 0)
            add_package_members(ranking, import->imported, NEAR_PACKAGE, NULL);
        else
            add_object(ranking, import, NEAR_PACKAGE);
    }
}

static bool is_in_constants(const Cursor *cursor) {
    for (uint32_t i = 0; i < cursor->path.count; i++)
        if (cursor->path.items[i]->kind == AST_CONST_DECL)
            return true;
    return false;
}

static bool is_usable(const Cursor *cursor, const Object *predeclared) {
    Builtin builtin = predeclared->kind == OBJECT_BUILTIN ? predeclared->builtin : BUILTIN_LEN;
    if (builtin == BUILTIN_CLEAR || builtin == BUILTIN_MAX || builtin == BUILTIN_MIN)
        return cursor->file->language_version >= MIN_AND_MAX_VERSION;
    return strcmp(predeclared->name, "iota") != 0 || is_in_constants(cursor);
}

static void complete_name(Ranking *ranking) {
    const Cursor *cursor = ranking->cursor;
    Objects locals = cursor_locals(cursor);
    while (locals.count > 0)
        add_object(ranking, array_pop(&locals), NEAR_LOCAL);
    add_imports(ranking);
    add_package_members(ranking, cursor->file->package, NEAR_PACKAGE, NULL);
    Objects universe = universe_objects();
    for (uint32_t i = 0; i < universe.count; i++)
        if (is_usable(cursor, universe.items[i]))
            add_object(ranking, universe.items[i], NEAR_UNIVERSE);
    if (ranking->typed.size >= UNIMPORTED_PREFIX)
        add_unimported(ranking, NULL);
    add_literals(ranking);
    add_deep_candidates(ranking);
    add_statements(ranking);
}

// A new name is being made up. A lone name in a list of fields or parameters counts as a type.
static bool is_declaring(const Cursor *cursor) {
    const Ast *node = cursor_node(cursor, 0);
    TokenKind previous = cursor->previous.kind;
    return previous == TOKEN_VAR || previous == TOKEN_CONST || previous == TOKEN_TYPE ||
           (node->kind == AST_NAME && node->span.start == cursor->position &&
            node->span.end > node->span.start && fact_of(cursor->checked, node)->is_definition);
}

static void complete_code(Ranking *ranking) {
    const Cursor *cursor = ranking->cursor;
    TokenKind previous = cursor->previous.kind;
    if (previous == TOKEN_PACKAGE)
        add_package_names(ranking);
    else if (cursor->checked && previous == TOKEN_DOT)
        complete_selector(ranking);
    else if (cursor->checked &&
             (previous == TOKEN_BREAK || previous == TOKEN_CONTINUE || previous == TOKEN_GOTO))
        complete_label(ranking);
    else if (add_test_functions(ranking) || (cursor->checked && cursor->position > 0 &&
                                             (cursor->decl->kind == DECL_IMPORT ||
                                              is_declaring(cursor) || add_field_keys(ranking))))
        return;
    else if (!add_keywords(ranking))
        complete_name(ranking);
}

static void complete_import_path(Ranking *ranking) {
    const GoFile *file = ranking->cursor->file;
    ImportPaths paths = {0};
    go_importable_paths(file, &paths);
    for (uint32_t i = 0; i < paths.count; i++)
        if (is_importable(file, paths.items[i]))
            ranking_add(ranking, (Candidate){paths.items[i], .kind = SYMBOL_MODULE});
    array_free(&paths);
}

// The inside of the import path's quotes, up to the cursor if it is not closed on this line.
static Span path_span(const Cursor *cursor) {
    Span span = {cursor->enclosing.span.start + 1, cursor->offset};
    const char *rest = cursor->file->text.data + cursor->offset;
    size_t size = strcspn(rest, "\"`\r\n");
    if (rest[size] == '"' || rest[size] == '`')
        span.end += (uint32_t)size;
    return span;
}

static Span comment_word(const Cursor *cursor) {
    const char *text = cursor->file->text.data;
    Span word = {cursor->offset, cursor->offset};
    while (isalnum((uint8_t)text[word.start - 1]) || text[word.start - 1] == '_' ||
           (uint8_t)text[word.start - 1] > INT8_MAX)
        word.start--;
    return word;
}

static void complete(Request *request, uint32_t offset, Completions *result) {
    Cursor cursor = cursor_in_mended_text(request, offset);
    bool is_comment = cursor.enclosing.kind == TOKEN_COMMENT;
    bool is_path =
        cursor.enclosing.kind == TOKEN_STRING && cursor.checked && cursor.decl->kind == DECL_IMPORT;
    if (!cursor.file || (cursor.enclosing.kind != TOKEN_END && !is_path && !is_comment))
        return;
    Span replaced = is_path ? path_span(&cursor) : (Span){cursor.word.start, offset};
    if (is_comment)
        replaced = comment_word(&cursor);
    Text typed = text_slice(cursor.file->text, replaced.start, offset);
    if (memchr(typed.data, '\n', typed.size) || (is_comment && typed.data[-1] == '.'))
        return;
    Ranking ranking = ranking_start(&cursor, typed);
    ranking.takes_snippets = result->takes_snippets;
    ranking.shows_placeholders = request->settings->placeholders;
    if (is_path)
        complete_import_path(&ranking);
    else if (is_comment)
        add_comment_names(&ranking);
    else
        complete_code(&ranking);
    result->replaced = replaced;
    ranking_finish(&ranking, result);
}

const Provider go_completion_provider = {.everyday = true, .completion = complete};
