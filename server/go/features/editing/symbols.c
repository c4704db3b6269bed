// The outline of a file, and the search for a name in the workspace. Neither needs types.
#include <ctype.h>
#include <string.h>

#include "go/features/providers.h"
#include "go/session/state.h"
#include "go/syntax/token.h"

enum {
    LONGEST_DETAIL = 200,
    DEEPEST_OUTLINE = 20,
    MOST_MATCHES = 100
};

typedef struct Outliner {
    Arena *arena;
    const GoDecl *decl;
} Outliner;

// Source on one line, without comments.
static const char *condense(const Outliner *outliner, const char *prefix, Span span) {
    Buffer line = {0};
    buffer_add(&line, prefix);
    Lexer lexer = {.text = go_decl_text(outliner->decl, span)};
    Token previous = {0};
    for (Token token = lexer_next_code(&lexer); token.kind != TOKEN_END;
         previous = token, token = lexer_next_code(&lexer)) {
        if (line.size > LONGEST_DETAIL) {
            buffer_add(&line, "...");
            break;
        }
        bool closes = token.kind == TOKEN_CLOSE_PAREN || token.kind == TOKEN_CLOSE_BRACKET;
        if (closes && previous.kind == TOKEN_COMMA)
            line.data[--line.size] = '\0';
        if (previous.span.end < token.span.start && !closes && previous.kind != TOKEN_OPEN_PAREN)
            buffer_add_byte(&line, ' ');
        if (token.kind != TOKEN_SEMICOLON)
            buffer_add_text(&line, token_text(lexer.text, token));
        else if (token.span.start < lexer.text.size)
            buffer_add_byte(&line, ';');
    }
    return buffer_finish(&line, outliner->arena);
}

static const char *type_detail(const Outliner *outliner, const Ast *type) {
    if (!type)
        return NULL;
    if (type->kind == AST_STRUCT_TYPE && type->list.count)
        return "struct{...}";
    if (type->kind == AST_INTERFACE_TYPE && type->list.count)
        return "interface{...}";
    return condense(outliner, "", type->span);
}

static Symbol symbol_of(const Outliner *outliner, SymbolKind kind, const Ast *name, Span whole) {
    return (Symbol){.name = name->name,
                    .kind = kind,
                    .path = outliner->decl->file->path,
                    .span = go_file_span(outliner->decl, whole),
                    .name_span = go_file_span(outliner->decl, name->span)};
}

static void add_symbol(const Outliner *outliner, Symbols *symbols, Symbol symbol) {
    if (symbol.name_span.start < symbol.name_span.end && strcmp(symbol.name, "_") != 0)
        arena_push(outliner->arena, symbols, symbol);
}

// The name that an embedded type goes by, or NULL.
static const Ast *embedded_name(const Ast *type) {
    if (type->kind == AST_UNARY && type->op == OP_MUL)
        type = type->operand;
    if (type->kind == AST_INDEX)
        type = type->apply.operand;
    if (type->kind == AST_SELECTOR)
        type = type->pair.right;
    return type->kind == AST_NAME ? type : NULL;
}

static Symbols members(const Outliner *outliner, const Ast *owner, int depth) {
    Symbols symbols = {0};
    bool is_interface = owner->kind == AST_INTERFACE_TYPE;
    if ((!is_interface && owner->kind != AST_STRUCT_TYPE) || depth == DEEPEST_OUTLINE)
        return symbols;
    for (uint32_t i = 0; i < owner->list.count; i++) {
        const Ast *field = owner->list.items[i];
        const Ast *type = field->field.type;
        AstList names = field->field.names;
        bool is_method = is_interface && names.count;
        for (uint32_t j = 0; j < (names.count ? names.count : 1); j++) {
            const Ast *name = names.count ? names.items[j] : embedded_name(type);
            if (!name)
                continue;
            Symbol symbol =
                symbol_of(outliner, is_method ? SYMBOL_METHOD : SYMBOL_FIELD, name, field->span);
            symbol.detail =
                is_method ? condense(outliner, "func", type->span) : type_detail(outliner, type);
            if (j == 0)
                symbol.children = members(outliner, type, depth + 1);
            add_symbol(outliner, &symbols, symbol);
        }
    }
    return symbols;
}

static void outline_type(const Outliner *outliner, const Ast *spec, Symbols *symbols) {
    const Ast *type = spec->type_spec.type;
    Symbol symbol = symbol_of(outliner, SYMBOL_TYPE, spec->type_spec.name, spec->span);
    if (type->kind == AST_STRUCT_TYPE || type->kind == AST_INTERFACE_TYPE)
        symbol.kind = type->kind == AST_STRUCT_TYPE ? SYMBOL_STRUCT : SYMBOL_INTERFACE;
    symbol.detail = type_detail(outliner, type);
    symbol.children = members(outliner, type, 0);
    add_symbol(outliner, symbols, symbol);
}

static SymbolKind kind_of_name(const GoDecl *decl) {
    if (decl->kind == DECL_FUNC)
        return decl->receiver ? SYMBOL_METHOD : SYMBOL_FUNCTION;
    return decl->kind == DECL_CONST ? SYMBOL_CONSTANT : SYMBOL_VARIABLE;
}

static void outline_values(const Outliner *outliner, const Ast *spec, Symbols *symbols) {
    const char *detail = type_detail(outliner, spec->value_spec.type);
    for (uint32_t i = 0; i < spec->value_spec.names.count; i++) {
        Symbol symbol = symbol_of(outliner, kind_of_name(outliner->decl),
                                  spec->value_spec.names.items[i], spec->span);
        symbol.detail = detail;
        add_symbol(outliner, symbols, symbol);
    }
}

static void outline_function(const Outliner *outliner, const Ast *root, Symbols *symbols) {
    const Ast *name = root->func_decl.name;
    const Ast *receiver = root->func_decl.receiver;
    Symbol symbol = symbol_of(outliner, kind_of_name(outliner->decl), name, root->span);
    symbol.span = outliner->decl->span;
    symbol.detail =
        condense(outliner, "func", (Span){name->span.end, root->func_decl.type->span.end});
    if (receiver)
        symbol.name = arena_printf(outliner->arena, "(%s).%s",
                                   condense(outliner, "", receiver->field.type->span), name->name);
    add_symbol(outliner, symbols, symbol);
}

static void outline(Arena *arena, const GoDecl *decl, Symbols *symbols) {
    Outliner outliner = {arena, decl};
    bool has_sound_tree = decl->tree && decl->tree->errors.count == 0;
    GoTree tree = has_sound_tree ? (GoTree){0} : go_decl_parse_signature(decl);
    const Ast *root = has_sound_tree ? decl->tree->root : tree.root;
    if (root->kind == AST_FUNC_DECL)
        outline_function(&outliner, root, symbols);
    for (uint32_t i = 0; root->kind == AST_TYPE_DECL && i < root->list.count; i++)
        outline_type(&outliner, root->list.items[i], symbols);
    bool has_values = root->kind == AST_CONST_DECL || root->kind == AST_VAR_DECL;
    for (uint32_t i = 0; has_values && i < root->list.count; i++)
        outline_values(&outliner, root->list.items[i], symbols);
    arena_free(&tree.arena);
}

static void document_symbols(Request *request, Symbols *result) {
    GoFile *file = go_request_file(request);
    for (uint32_t i = 0; file && i < file->decls.count; i++)
        outline(request->arena, file->decls.items[i], result);
}

typedef enum Closeness {
    CLOSENESS_EQUAL,
    CLOSENESS_EQUAL_BUT_CASE,
    CLOSENESS_PREFIX,
    CLOSENESS_INSIDE,
    CLOSENESS_SCATTERED,
    CLOSENESS_NONE
} Closeness;

static bool starts_alike(const char *name, Text query) {
    for (size_t i = 0; i < query.size; i++)
        if (!name[i] || tolower((uint8_t)name[i]) != tolower((uint8_t)query.data[i]))
            return false;
    return true;
}

static Closeness closeness(const char *name, Text query) {
    size_t matched = 0;
    for (const char *at = name; *at && matched < query.size; at++)
        matched += tolower((uint8_t)*at) == tolower((uint8_t)query.data[matched]);
    if (matched < query.size)
        return CLOSENESS_NONE;
    if (starts_alike(name, query) && name[query.size])
        return CLOSENESS_PREFIX;
    if (starts_alike(name, query))
        return text_is(query, name) ? CLOSENESS_EQUAL : CLOSENESS_EQUAL_BUT_CASE;
    for (const char *at = name; *at; at++)
        if (starts_alike(at, query))
            return CLOSENESS_INSIDE;
    return CLOSENESS_SCATTERED;
}

typedef struct Hit {
    Symbol symbol;
    uint32_t rank;
} Hit;

// A query is a name, or `owner.name`, where the owner is a package, a type or both.
typedef struct Search {
    Arena *arena;
    Text owner;
    Text name;
    Array(Hit) hits; // the best so far, best first
} Search;

static void offer(Search *search, const GoFile *file, const char *type, Symbol symbol) {
    enum {
        LONGEST_RANKED_NAME = 255
    };
    Closeness fit = closeness(symbol.name, search->name);
    if (fit == CLOSENESS_NONE || strcmp(symbol.name, "_") == 0)
        return;
    uint32_t size = (uint32_t)strlen(symbol.name);
    uint32_t rank = (2 * fit + file->is_test) * (LONGEST_RANKED_NAME + 1) +
                    (size < LONGEST_RANKED_NAME ? size : LONGEST_RANKED_NAME);
    if (search->hits.count == MOST_MATCHES && rank >= array_last(&search->hits).rank)
        return;
    const char *owner = arena_printf(search->arena, "%s.%s", file->package->path, type ? type : "");
    if (closeness(owner, search->owner) > CLOSENESS_INSIDE)
        return;
    if (type)
        symbol.name = arena_printf(search->arena, "%s.%s", type, symbol.name);
    symbol.detail = file->package->path;
    symbol.children = (Symbols){0};
    if (search->hits.count < MOST_MATCHES)
        array_push(&search->hits, (Hit){0});
    uint32_t at = search->hits.count - 1;
    for (; at > 0 && search->hits.items[at - 1].rank > rank; at--)
        search->hits.items[at] = search->hits.items[at - 1];
    search->hits.items[at] = (Hit){symbol, rank};
}

static void search_types(Search *search, const GoDecl *decl) {
    Arena scratch = {0};
    Symbols types = {0};
    outline(&scratch, decl, &types);
    for (uint32_t i = 0; i < types.count; i++) {
        const Symbol *type = &types.items[i];
        offer(search, decl->file, NULL, *type);
        for (uint32_t j = 0; j < type->children.count; j++)
            offer(search, decl->file, type->name, type->children.items[j]);
    }
    arena_free(&scratch);
}

static void search_decl(Search *search, const GoDecl *decl) {
    if (decl->kind == DECL_TYPE) {
        search_types(search, decl);
        return;
    }
    for (uint32_t i = 0; i < decl->names.count; i++) {
        DeclaredName name = decl->names.items[i];
        Span span = go_file_span(decl, (Span){name.offset, name.offset + strlen(name.name)});
        offer(search, decl->file, decl->receiver,
              (Symbol){.name = name.name,
                       .kind = kind_of_name(decl),
                       .path = decl->file->path,
                       .span = span,
                       .name_span = span});
    }
}

static void search_files(Search *search, GoFiles files) {
    for (uint32_t i = 0; i < files.count; i++)
        for (uint32_t j = 0; j < files.items[i]->decls.count; j++)
            search_decl(search, files.items[i]->decls.items[j]);
}

static void workspace_symbols(Request *request, const char *query, Symbols *result) {
    Search search = {
        .arena = request->arena, .owner = text_of(""), .name = text_trim(text_of(query))};
    const char *dot = strrchr(query, '.');
    if (dot) {
        search.owner = text_trim((Text){query, (size_t)(dot - query)});
        search.name = text_trim(text_of(dot + 1));
    }
    Packages packages = {0};
    session_packages(go_session(request), &packages);
    for (uint32_t i = 0; i < packages.count && !request_stopped(request); i++) {
        request_progress(request, "Searching for symbols", i, packages.count);
        Package *package = package_read(packages.items[i]);
        const Package *external_tests = package_load_tests(package);
        search_files(&search, package->files);
        search_files(&search, package->test_files);
        if (external_tests)
            search_files(&search, external_tests->test_files);
    }
    for (uint32_t i = 0; i < search.hits.count; i++)
        arena_push(request->arena, result, search.hits.items[i].symbol);
    array_free(&search.hits);
    array_free(&packages);
}

const Provider go_symbols_provider = {
    .everyday = true,
    .document_symbols = document_symbols,
    .workspace_symbols = workspace_symbols,
};
