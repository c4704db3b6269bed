#include "go/vet/pass.h"

#include "go/syntax/token.h"

enum {
    SPELLING_LIMIT = 60 // bytes
};

typedef struct Linker {
    Links *links;
    const Ast *parent;
    const Ast *last;
} Linker;

static void link_node(void *context, const Ast *node) {
    Linker *linker = context;
    const Ast *parent = linker->parent;
    linker->links[node->id].parent = parent;
    if (linker->last)
        linker->links[linker->last->id].next = node;
    for (const Ast *ended = linker->last; ended != parent; ended = linker->links[ended->id].parent)
        linker->links[ended->id].after = node;
    linker->parent = linker->last = node;
    ast_each_child(node, link_node, linker);
    linker->parent = parent;
}

Pass vet_open(VetRun *run, GoDecl *decl) {
    run->has_looked_outside = true;
    Pass pass = {.run = run, .decl = decl, .checked = check_decl(decl)};
    pass.links = memory_allocate(go_decl_tree(decl)->node_count * sizeof(Links));
    link_node(&(Linker){.links = pass.links}, pass.checked->root);
    return pass;
}

void vet_close(Pass *pass) {
    free(pass->links);
}

static bool search_file(VetRun *run, const GoFile *file, Text word,
                        bool (*visit)(Pass *pass, void *context), void *context) {
    bool is_done = false;
    for (uint32_t i = 0; i < file->decls.count && !is_done; i++) {
        GoDecl *decl = file->decls.items[i];
        if (run->options->request && request_stopped(run->options->request))
            return true;
        Text text = text_slice(file->text, decl->span.start, decl->span.end);
        if ((word.size > 0 && !text_find(text, word)) || check_decl(decl)->doubt)
            continue;
        Pass pass = vet_open(run, decl);
        is_done = visit(&pass, context);
        vet_close(&pass);
    }
    return is_done;
}

bool vet_search_package(VetRun *run, Package *package, const char *word,
                        bool (*visit)(Pass *pass, void *context), void *context) {
    run->has_looked_outside = true;
    bool sees_tests = package->directory == run->file->package->directory;
    GoFiles lists[] = {package->files, sees_tests ? package->test_files : (GoFiles){0}};
    for (size_t list = 0; list < COUNT_OF(lists); list++)
        for (uint32_t i = 0; i < lists[list].count; i++)
            if (search_file(run, lists[list].items[i], text_of(word), visit, context))
                return true;
    return false;
}

const Ast *vet_next(const Pass *pass, const Ast *root, const Ast *node) {
    const Ast *next = pass->links[node->id].next;
    return next == pass->links[root->id].after ? NULL : next;
}

const Ast *vet_skip(const Pass *pass, const Ast *root, const Ast *node) {
    const Ast *after = pass->links[node->id].after;
    return after == pass->links[root->id].after ? NULL : after;
}

const Ast *vet_next_here(const Pass *pass, const Ast *root, const Ast *node) {
    bool is_nested = node->kind == AST_FUNC_LITERAL && node != root;
    return is_nested ? vet_skip(pass, root, node) : vet_next(pass, root, node);
}

bool vet_is_unary(const Ast *node, Operator op) {
    return node->kind == AST_UNARY && node->op == op;
}

bool vet_is_statement(const Pass *pass, const Ast *node) {
    const Ast *parent = vet_parent(pass, node);
    switch (parent ? parent->kind : AST_BAD) {
    case AST_BLOCK:
        return true;
    case AST_LABELED:
        return node == parent->pair.right;
    case AST_CASE:
        return node->span.start > parent->case_.colon;
    case AST_IF:
        return node != parent->if_.condition;
    case AST_FOR:
        return node != parent->for_.condition;
    case AST_SWITCH:
    case AST_TYPE_SWITCH:
        return node == parent->switch_.init;
    default:
        return false;
    }
}

const Ast *vet_body(const Ast *function) {
    return function->kind == AST_FUNC_DECL ? function->func_decl.body : function->func_literal.body;
}

int vet_index_in(AstList list, const Ast *node) {
    uint32_t low = 0;
    for (uint32_t high = list.count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (list.items[middle]->span.start < node->span.start)
            low = middle + 1;
        else
            high = middle;
    }
    return low < list.count && list.items[low] == node ? (int)low : -1;
}

bool vet_sides(const Ast *node, AstList *left, AstList *right) {
    if (!node || (node->kind != AST_ASSIGN && node->kind != AST_VALUE_SPEC))
        return false;
    *left = node->kind == AST_ASSIGN ? node->assign.left : node->value_spec.names;
    *right = node->kind == AST_ASSIGN ? node->assign.right : node->value_spec.values;
    return true;
}

const Ast *vet_target_of(const Pass *pass, const Ast *value) {
    AstList left;
    AstList right;
    if (!vet_sides(vet_parent(pass, value), &left, &right) || left.count != right.count)
        return NULL;
    int index = vet_index_in(right, value);
    return index < 0 ? NULL : left.items[index];
}

const Ast *vet_initial_value(const Pass *pass, const Object *variable) {
    if (!variable || variable->kind != OBJECT_VAR || variable->place.decl != pass->decl)
        return NULL;
    const Ast *root = pass->checked->root;
    const Ast *node = root;
    uint32_t offset = variable->place.offset;
    while (node && vet_object(pass, node) != variable)
        node = node->span.end <= offset ? vet_skip(pass, root, node) : vet_next(pass, root, node);
    AstList left;
    AstList right;
    if (!node || !vet_sides(vet_parent(pass, node), &left, &right) || left.count != right.count)
        return NULL;
    int index = vet_index_in(left, node);
    return index < 0 ? NULL : right.items[index];
}

static const void *key_of(uint64_t hash) {
    return (const void *)(uintptr_t)(hash | 1); // NOLINT(performance-no-int-to-ptr): never read
}

const void *vet_text_key(Text text) {
    return key_of(text_hash(text));
}

const void *vet_key(const Pass *pass, const Ast *node) {
    Lexer lexer = {.text = go_decl_text(pass->decl, node->span)};
    uint64_t hashes[2] = {0};
    for (Token token; (token = lexer_next_code(&lexer)).kind != TOKEN_END;) {
        hashes[1] = text_hash(token_text(lexer.text, token));
        hashes[0] = text_hash((Text){(const char *)hashes, sizeof hashes});
    }
    return key_of(hashes[0]);
}

Type *vet_type(const Pass *pass, const Ast *node) {
    const Fact *fact = fact_of(pass->checked, node);
    if (node->kind == AST_NAME && fact->object && fact->object->kind == OBJECT_NIL)
        return type_basic(TYPE_UNTYPED_NIL);
    if (fact->type)
        return fact->type;
    bool is_variable = node->kind == AST_NAME && fact->object && fact->object->kind == OBJECT_VAR;
    return is_variable ? object_type(fact->object) : type_basic(TYPE_INVALID);
}

const Constant *vet_constant(const Pass *pass, const Ast *node) {
    const Fact *fact = fact_of(pass->checked, node);
    return fact->mode == MODE_CONSTANT ? fact->constant : NULL;
}

bool vet_string(const Pass *pass, const Ast *node, Text *value) {
    const Constant *constant = vet_constant(pass, node);
    if (!constant || constant_kind(constant) != CONSTANT_STRING)
        return false;
    *value = constant_string(constant);
    if (value->size == 0)
        *value = text_of("");
    return true;
}

Object *vet_object(const Pass *pass, const Ast *node) {
    return node->kind == AST_NAME ? fact_of(pass->checked, node)->object : NULL;
}

Object *vet_denoted(const Pass *pass, const Ast *node) {
    node = ast_unparen(node);
    if (node->kind == AST_INDEX) {
        Object *generic = vet_denoted(pass, node->apply.operand);
        return generic && generic->kind == OBJECT_FUNC ? generic : NULL;
    }
    Object *object = vet_object(pass, node->kind == AST_SELECTOR ? node->pair.right : node);
    return object ? object_origin(object) : NULL;
}

Object *vet_callee(const Pass *pass, const Ast *node) {
    Object *callee = node->kind == AST_CALL ? vet_denoted(pass, node->apply.operand) : NULL;
    return callee && callee->kind != OBJECT_TYPE ? callee : NULL;
}

static bool is_pure_call(const Pass *pass, const Ast *call) {
    if (fact_of(pass->checked, call->apply.operand)->mode == MODE_TYPE)
        return true;
    const Object *callee = vet_callee(pass, call);
    return pass->run->rules->vet_knows_pure_builtins && callee && callee->kind == OBJECT_BUILTIN &&
           vet_is_listed("len cap min max real imag complex make new", callee->name);
}

bool vet_has_effects(const Pass *pass, const Ast *node) {
    for (const Ast *part = node; part; part = vet_next_here(pass, node, part))
        if (vet_is_unary(part, OP_RECEIVE) || (part->kind == AST_CALL && !is_pure_call(pass, part)))
            return true;
    return false;
}

bool vet_is_listed(const char *names, const char *name) {
    size_t size = name ? strlen(name) : 0;
    for (const char *at = names; size > 0 && (at = strstr(at, name)); at += size)
        if ((at == names || at[-1] == ' ') && (at[size] == ' ' || at[size] == '\0'))
            return true;
    return false;
}

static bool is_from(const Object *object, const char *path) {
    return object->package && strcmp(object->package->path, path) == 0;
}

bool vet_is_function(const Object *object, const char *path, const char *receiver,
                     const char *names) {
    if (!object || object->kind != OBJECT_FUNC || !object->is_global || !is_from(object, path))
        return false;
    Name own = object->place.decl->receiver;
    return (receiver ? vet_is_listed(receiver, own) : !own) && vet_is_listed(names, object->name);
}

bool vet_is_builtin(const Object *object, Builtin builtin) {
    return object && object->kind == OBJECT_BUILTIN && object->builtin == builtin;
}

bool vet_is_named(const Type *type, const char *path, const char *names) {
    return type->kind == TYPE_NAMED && is_from(type->named.object, path) &&
           type->named.object->is_global && vet_is_listed(names, type->named.object->name);
}

bool vet_is_pointer_to(const Type *type, const char *path, const char *names) {
    return type->kind == TYPE_POINTER && vet_is_named(type->element, path, names);
}

bool vet_gives_string(const Type *signature) {
    return signature && signature->kind == TYPE_FUNC && signature->func.params.count == 0 &&
           signature->func.results.count == 1 &&
           signature->func.results.items[0]->type->kind == TYPE_STRING;
}

Type *vet_method(Type *type, const char *name) {
    if (type->kind < TYPE_POINTER)
        return NULL;
    Member member = type_lookup(NULL, type, false, NULL, name_of(name));
    if (member.status != MEMBER_FOUND || member.object->kind != OBJECT_FUNC)
        return NULL;
    Type *signature = object_type(member.object);
    return signature->kind == TYPE_FUNC ? signature : NULL;
}

Terms vet_terms(VetRun *run, Type *type) {
    if (type->kind == TYPE_PARAM)
        return type_set(type)->terms;
    Term *term = arena_new(&run->scratch, Term);
    term->type = type;
    return (Terms){term, 1, 1};
}

bool vet_imports(const VetRun *run, const char *path) {
    const Package *package = run->file->package;
    Name wanted = name_of(path);
    GoFiles lists[] = {package->files, package->test_files};
    for (size_t list = 0; list < COUNT_OF(lists); list++)
        for (uint32_t i = 0; i < lists[list].count; i++)
            for (uint32_t j = 0; j < lists[list].items[i]->imports.count; j++)
                if (lists[list].items[i]->imports.items[j].path == wanted)
                    return true;
    return false;
}

const char *vet_spell(const Pass *pass, const Ast *node) {
    Text text = go_decl_text(pass->decl, node->span);
    Text rest = text;
    while (rest.size > 0 && text.size - rest.size < SPELLING_LIMIT && !strchr("\r\n", *rest.data))
        text_take_character(&rest);
    text.size -= rest.size;
    return arena_printf(&pass->run->scratch, "%.*s%s", TEXT_FORMAT(text), rest.size ? "..." : "");
}

const char *vet_spell_type(const Pass *pass, Type *type) {
    Buffer spelling = {0};
    type_print(&spelling, type, pass->decl->file->package);
    return buffer_finish(&spelling, &pass->run->scratch);
}

const char *vet_spell_function(const Pass *pass, const Object *function) {
    if (!function->is_global)
        return function->name;
    Name owner = function->place.decl->receiver;
    if (owner && !name_is_exported(owner) && function->package != pass->decl->file->package)
        return function->name;
    if (!owner && function->package != pass->decl->file->package)
        owner = function->package->name;
    return owner ? arena_printf(&pass->run->scratch, "%s.%s", owner, function->name)
                 : function->name;
}

static void add_finding(VetRun *run, Span span, const char *format, va_list arguments) {
    VetFinding finding = {.span = span, .analyzer = run->analyzer};
    finding.message = arena_vprintf(run->arena, format, arguments);
    arena_push(run->arena, &run->report.findings, finding);
}

void vet_report(Pass *pass, Span span, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    add_finding(pass->run, go_file_span(pass->decl, span), format, arguments);
    va_end(arguments);
}

void vet_report_in_file(VetRun *run, Span span, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    add_finding(run, span, format, arguments);
    va_end(arguments);
}

static VetFix *last_fix(const Pass *pass) {
    VetFinding *finding = &array_last(&pass->run->report.findings);
    return &array_last(&finding->fixes);
}

VetFix *vet_offer(Pass *pass, const char *title) {
    VetFinding *finding = &array_last(&pass->run->report.findings);
    arena_push(pass->run->arena, &finding->fixes, ((VetFix){.title = title}));
    return last_fix(pass);
}

static void add_edit(Pass *pass, Span in_file, const char *text) {
    TextEdit edit = {in_file, text_copy(pass->run->arena, text_of(text))};
    VetFix *fix = last_fix(pass);
    arena_push(pass->run->arena, &fix->edits, edit);
}

void vet_replace(Pass *pass, Span span, const char *text) {
    add_edit(pass, go_file_span(pass->decl, span), text);
}

void vet_insert(Pass *pass, uint32_t offset, const char *text) {
    vet_replace(pass, (Span){offset, offset}, text);
}

void vet_offer_removal(Pass *pass, const Ast *statement, const char *title) {
    const char *text = pass->run->text.data;
    Span span = go_file_span(pass->decl, statement->span);
    Span line = {span.start, span.end + (uint32_t)strspn(text + span.end, " \t\r")};
    while (text[line.start - 1] == ' ' || text[line.start - 1] == '\t')
        line.start--;
    if (text[line.start - 1] == '\n' && text[line.end] == '\n')
        span = (Span){line.start, line.end + 1};
    array_last(&pass->run->report.findings).is_unnecessary = true;
    vet_offer(pass, title);
    add_edit(pass, span, "");
}

const char *vet_qualifier(Pass *pass, const char *path) {
    const GoFile *file = pass->decl->file;
    Name wanted = name_of(path);
    Name name = import_path_guess_name(wanted);
    for (uint32_t i = 0; i < file->imports.count; i++) {
        Name alias = file->imports.items[i].alias;
        if (file->imports.items[i].path != wanted || (alias && strcmp(alias, "_") == 0))
            continue;
        if (alias && strcmp(alias, ".") == 0)
            return "";
        return arena_printf(&pass->run->scratch, "%s.", alias ? alias : name);
    }
    last_fix(pass)->import = wanted;
    return arena_printf(&pass->run->scratch, "%s.", name);
}
