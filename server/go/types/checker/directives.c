#include "go/types/checker/directives.h"

#include <string.h>

typedef enum Audience {
    AUDIENCE_ALL,
    AUDIENCE_STANDARD,
    AUDIENCE_RUNTIME
} Audience;

typedef struct FunctionVerb {
    const char *name;
    Audience audience;
} FunctionVerb;

// NULL for any other verb.
static const FunctionVerb *function_verb(Text verb) {
    static const FunctionVerb verbs[] = {
        {"cgo_unsafe_args", AUDIENCE_ALL},
        {"nocheckptr", AUDIENCE_ALL},
        {"noescape", AUDIENCE_ALL},
        {"noinline", AUDIENCE_ALL},
        {"norace", AUDIENCE_ALL},
        {"nosplit", AUDIENCE_ALL},
        {"nowritebarrier", AUDIENCE_RUNTIME},
        {"nowritebarrierrec", AUDIENCE_RUNTIME},
        {"registerparams", AUDIENCE_ALL},
        {"systemstack", AUDIENCE_RUNTIME},
        {"uintptrescapes", AUDIENCE_ALL},
        {"uintptrkeepalive", AUDIENCE_STANDARD},
        {"yeswritebarrierrec", AUDIENCE_RUNTIME},
    };
    for (size_t i = 0; i < COUNT_OF(verbs); i++)
        if (text_is(verb, verbs[i].name))
            return &verbs[i];
    return NULL;
}

void directive_error(const DirectiveCheck *check, Span span, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    GoError error = {span, arena_vprintf(check->arena, format, arguments)};
    va_end(arguments);
    arena_push(check->arena, check->errors, error);
}

bool file_has_import(const GoFile *file, const char *path) {
    for (uint32_t i = 0; i < file->imports.count; i++)
        if (strcmp(file->imports.items[i].path, path) == 0)
            return true;
    return false;
}

static uint32_t count_words(Text text) {
    uint32_t count = 0;
    while (directive_next_word(&text).size > 0)
        count++;
    return count;
}

static Span function_name_span(const GoDecl *decl) {
    DeclaredName name = decl->names.items[0];
    return go_file_span(decl, (Span){name.offset, name.offset + (uint32_t)strlen(name.name)});
}

static void require_place(const DirectiveCheck *check, const GoDirective *directive,
                          DirectivePlace place) {
    if (directive->place != place)
        directive_error(check, directive->span, "misplaced compiler directive");
}

static void require_no_body(const DirectiveCheck *check, const GoDirective *directive) {
    if (directive->place == DIRECTIVE_ON_FUNCTION && directive->decl->body_start)
        directive_error(check, function_name_span(directive->decl),
                        "can only use //go:%.*s with external func implementations",
                        (int)directive->verb.size, directive->verb.data);
}

static void check_function_directive(const DirectiveCheck *check, const GoDirective *directive,
                                     const FunctionVerb *verb) {
    if (verb->audience == AUDIENCE_ALL || check->file->package->is_standard)
        require_place(check, directive, DIRECTIVE_ON_FUNCTION);
    else
        directive_error(check, directive->span, "//go:%s %s", verb->name,
                        verb->audience == AUDIENCE_RUNTIME
                            ? "only allowed in runtime"
                            : "is only allowed in the standard library");
    if (text_is(directive->verb, "noescape"))
        require_no_body(check, directive);
}

static bool is_wasm(const Package *package) {
    return strcmp(package->target->arch, "wasm") == 0;
}

static void check_wasm_directive(const DirectiveCheck *check, const GoDirective *directive) {
    bool is_import = text_is(directive->verb, "wasmimport");
    const char *verb = is_import ? "wasmimport" : "wasmexport";
    if (count_words(directive->arguments) != (is_import ? 2 : 1))
        directive_error(check, directive->span, "usage: //go:%s %s", verb,
                        is_import ? "importmodule importname" : "exportname");
    else if (is_wasm(check->file->package) && directive->place != DIRECTIVE_ON_FUNCTION)
        directive_error(check, directive->span, "misplaced go:%s directive", verb);
    else if (is_wasm(check->file->package) && is_import)
        require_no_body(check, directive);
}

// Only the import of a symbol from a named library may be written by hand.
static void check_cgo_directive(const DirectiveCheck *check, const GoDirective *directive) {
    bool names_library =
        text_is(directive->verb, "cgo_import_dynamic") && count_words(directive->arguments) >= 3;
    if (!names_library && !check->file->package->is_standard)
        directive_error(check, directive->span, "//%.*s only allowed in cgo-generated code",
                        (int)(directive->span.end - directive->span.start),
                        check->file->text.data + directive->span.start);
}

// The name that the directive links, or NULL if it is of another kind.
static Name linked_name(const GoDirective *directive) {
    Text words = directive->arguments;
    bool links = text_is(directive->verb, "linkname") || text_is(directive->verb, "linknamestd");
    return links && words.data ? name_intern(directive_next_word(&words)) : NULL;
}

static void check_link(const DirectiveCheck *check, const GoDirective *directive, Map *linked) {
    GoFile *file = check->file;
    Name name = linked_name(directive);
    Text words = directive->arguments;
    uint32_t count = count_words(words);
    Object *object = package_lookup(file->package, name, file);
    bool is_linkable = object && (object->kind == OBJECT_FUNC || object->kind == OBJECT_VAR);
    const char *fault = NULL;
    if (count < 1 || count > 2)
        fault = "usage: //go:linkname localname [linkname]";
    else if (!file_has_import(file, "unsafe") && !file_has_import(file, "C"))
        fault = "//go:linkname only allowed in Go files that import \"unsafe\"";
    else if (memchr(words.data, '[', words.size) && memchr(words.data, ']', words.size))
        fault = "//go:linkname reference of an instantiation is not allowed";
    else if (is_linkable && map_get(linked, name))
        fault = arena_printf(check->arena, "duplicate //go:linkname for %s", name);
    else if (!is_linkable && file->language_version >= 18 && !file->package->uses_cgo)
        fault = "//go:linkname must refer to declared function or variable";
    if (fault)
        directive_error(check, directive->span, "%s", fault);
    map_put(linked, name, file);
}

static void check_directive(const DirectiveCheck *check, const GoDirective *directive,
                            Map *linked) {
    Text verb = directive->verb;
    const FunctionVerb *of_function = function_verb(verb);
    bool has_arguments = directive->arguments.data != NULL;
    if (directive->place == DIRECTIVE_AFTER_CODE) {
        directive_error(check, directive->span, "misplaced compiler directive");
        return;
    }
    if (text_starts_with(verb, "cgo_"))
        check_cgo_directive(check, directive);
    if (of_function)
        check_function_directive(check, directive, of_function);
    else if (text_is(verb, "build"))
        require_place(check, directive, DIRECTIVE_ON_FILE);
    else if (has_arguments && text_is(verb, "linkname"))
        check_link(check, directive, linked);
    else if (has_arguments && (text_is(verb, "wasmimport") || text_is(verb, "wasmexport")))
        check_wasm_directive(check, directive);
    else if (text_is(verb, "embed") && directive->place != DIRECTIVE_ON_VARIABLE)
        directive_error(check, directive->span, "misplaced go:embed directive");
}

static void check_embedded_variables(const DirectiveCheck *check, GoDirectives directives) {
    GoDirectives embeds = {0};
    for (uint32_t i = 0; i < directives.count; i++) {
        const GoDirective *directive = &directives.items[i];
        if (directive->spec && text_is(directive->verb, "embed"))
            arena_push(check->arena, &embeds, *directive);
        bool is_last = i + 1 == directives.count || directives.items[i + 1].spec != directive->spec;
        if (is_last && embeds.count > 0) {
            check_embeds(check, embeds);
            embeds.count = 0;
        }
    }
}

static void collect_linked_names(Arena *arena, GoFiles files, Map *names) {
    for (uint32_t i = 0; i < files.count; i++) {
        GoDirectives directives = go_file_directives(arena, files.items[i]);
        for (uint32_t j = 0; j < directives.count; j++) {
            Name name = linked_name(&directives.items[j]);
            if (name)
                map_put(names, name, files.items[i]);
        }
    }
}

// The checker has other words for `init` and for a generic function. A blank is never compiled.
static bool lacks_body(GoDecl *decl) {
    if (decl->kind != DECL_FUNC || decl->body_start || decl->names.count == 0 ||
        ((decl->pragmas & PRAGMA_WASM_IMPORT) && is_wasm(decl->file->package)))
        return false;
    const GoTree *tree = go_decl_tree(decl);
    return tree->errors.count == 0 && tree->root->func_decl.type_params.count == 0 &&
           !ast_is_blank(tree->root->func_decl.name) &&
           (decl->receiver || strcmp(decl->names.items[0].name, "init") != 0);
}

// Assembly, the linker or the host may provide a body.
static void check_bodies(const DirectiveCheck *check) {
    const Package *package = check->file->package;
    if (package->has_assembly || package->uses_cgo || package->is_standard)
        return;
    Map linked = {.arena = check->arena};
    bool is_collected = false;
    for (uint32_t i = 0; i < check->file->decls.count; i++) {
        GoDecl *decl = check->file->decls.items[i];
        if (!lacks_body(decl))
            continue;
        if (!is_collected) {
            collect_linked_names(check->arena, package->files, &linked);
            collect_linked_names(check->arena, package->test_files, &linked);
            is_collected = true;
        }
        if (decl->receiver || !map_get(&linked, decl->names.items[0].name))
            directive_error(check, function_name_span(decl), "missing function body");
    }
}

void file_directive_errors(GoFile *file, Arena *arena, GoErrors *errors) {
    DirectiveCheck check = {file, arena, errors};
    GoDirectives directives = go_file_directives(arena, file);
    Map linked = {.arena = arena};
    for (uint32_t i = 0; i < directives.count; i++) {
        GoDecl *decl = directives.items[i].decl;
        if (!decl || go_decl_tree(decl)->errors.count == 0)
            check_directive(&check, &directives.items[i], &linked);
    }
    check_embedded_variables(&check, directives);
    check_bodies(&check);
}
