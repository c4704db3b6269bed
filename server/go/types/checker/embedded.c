// Variables that `//go:embed` fills with files.
#include <string.h>

#include "go/load/embed.h"
#include "go/syntax/lexical.h"
#include "go/syntax/token.h"
#include "go/types/algebra.h"
#include "go/types/checker/directives.h"

// Removes a pattern from `rest`, which is not blank, and unquotes it. NULL if it is ill-formed.
static const char *next_pattern(Arena *arena, Text *rest) {
    Text words = *rest;
    Text word = directive_next_word(&words);
    if (word.data[0] != '"' && word.data[0] != '`') {
        *rest = words;
        return text_copy(arena, word);
    }
    Text quoted = {word.data, (size_t)(rest->data + rest->size - word.data)};
    Lexer lexer = {.text = {text_copy(arena, quoted), quoted.size}};
    Token token = lexer_next(&lexer);
    if (lexical_error(arena, lexer.text, token).message ||
        !strchr(" \t", lexer.text.data[token.span.end]))
        return NULL;
    *rest = text_slice(quoted, token.span.end, quoted.size);
    const Constant *value =
        constant_from_literal(arena, LITERAL_STRING, token_text(lexer.text, token));
    return value ? text_copy(arena, constant_string(value)) : NULL;
}

static void check_patterns(const DirectiveCheck *check, const GoDirective *embed,
                           EmbeddedFiles *files) {
    Text rest = text_trim(embed->arguments);
    if (rest.size == 0)
        directive_error(check, embed->span, "usage: //go:embed pattern...");
    for (; rest.size > 0; rest = text_trim(rest)) {
        Span span = {(uint32_t)(rest.data - check->file->text.data), embed->span.end};
        const char *pattern = next_pattern(check->arena, &rest);
        if (!pattern) {
            directive_error(check, embed->span, "invalid quoted string in //go:embed: %.*s",
                            (int)rest.size, rest.data);
            return;
        }
        span.end = (uint32_t)(rest.data - check->file->text.data);
        const char *fault =
            embed_match(check->arena, check->file->package->directory, pattern, files);
        if (fault)
            directive_error(check, span, "pattern %s: %s", pattern, fault);
    }
}

static const char *declaration_fault(const DirectiveCheck *check, const GoDirective *embed) {
    const Ast *spec = embed->spec;
    int version = check->file->language_version;
    if (spec->value_spec.names.count > 1)
        return "cannot apply to multiple vars";
    if (spec->value_spec.values.count > 0)
        return "cannot apply to var with initializer";
    if (decl_name_index(embed->decl, spec->span.start) < 0)
        return "cannot apply to var inside func";
    if (version > 0 && version < 16)
        return arena_printf(check->arena,
                            "requires go1.16 or later (-lang was set to go1.%d; check go.mod)",
                            version);
    return NULL;
}

static bool is_file_system(const Type *type) {
    const Object *name = type->kind == TYPE_NAMED ? type->named.object : NULL;
    return name && name->package && strcmp(name->package->path, "embed") == 0 &&
           strcmp(name->name, "FS") == 0;
}

static void check_variable(const DirectiveCheck *check, const GoDirective *embed,
                           EmbeddedFiles files) {
    int index = decl_name_index(embed->decl, embed->spec->span.start);
    Type *type = object_type(decl_objects(embed->decl).items[index]);
    Type *underlying = type_underlying(type);
    bool holds_one_file = underlying->kind == TYPE_STRING ||
                          (underlying->kind == TYPE_SLICE &&
                           type_underlying(underlying->element)->kind == TYPE_UINT8);
    if (is_file_system(type) || type_contains_invalid(type) ||
        (holds_one_file && !files.has_several))
        return;
    Buffer name = {0};
    type_print(&name, type, check->file->package);
    directive_error(check, go_file_span(embed->decl, embed->spec->value_spec.names.items[0]->span),
                    "%s type %s",
                    holds_one_file ? "invalid go:embed: multiple files for"
                                   : "go:embed cannot apply to var of",
                    name.data);
    buffer_free(&name);
}

void check_embeds(const DirectiveCheck *check, GoDirectives embeds) {
    const GoDirective *first = &embeds.items[0];
    if (go_decl_tree(first->decl)->errors.count > 0)
        return;
    if (!file_has_import(check->file, "embed")) {
        directive_error(check, first->span,
                        "go:embed requires import \"embed\" (or import _ \"embed\", if package is "
                        "not used)");
        return;
    }
    EmbeddedFiles files = {0};
    for (uint32_t i = 0; i < embeds.count; i++)
        check_patterns(check, &embeds.items[i], &files);
    const char *fault = declaration_fault(check, first);
    if (fault)
        directive_error(check, first->span, "go:embed %s", fault);
    else
        check_variable(check, first, files);
}
