#include "go/load/modfile.h"

#include "base/os/path.h"
#include "go/load/mod_lines.h"
#include "go/load/version.h"

enum {
    ASSUMED_GO_VERSION = 16
};

typedef struct Parser {
    Arena *arena;
    ModFile *file;
    Name directory;
    Text text;
    uint32_t offset; // of the line at hand
} Parser;

static void fail(Parser *parser, const char *message) {
    if (parser->file->error)
        return;
    int line = 1;
    for (uint32_t i = 0; i < parser->offset; i++)
        line += parser->text.data[i] == '\n';
    parser->file->error =
        arena_printf(parser->arena, "%s:%d: %s", parser->file->path, line, message);
}

static bool is_folder(Text path) {
    return path_is_explicit(name_intern(path));
}

static void parse_replace(Parser *parser, const ModWord *words, size_t count) {
    size_t arrow = count > 1 && text_is(words[1].text, "=>") ? 1 : 2;
    if (count < arrow + 2 || count > arrow + 3 || !text_is(words[arrow].text, "=>") ||
        is_folder(words[arrow + 1].text) != (count == arrow + 2)) {
        fail(parser, "write `replace module [version] => module version`, or `=> ./folder`");
        return;
    }
    ReplaceRule replacement = {
        .from = {name_intern(words[0].text), arrow == 2 ? name_intern(words[1].text) : NULL},
        .to = {.path = name_intern(words[arrow + 1].text)},
    };
    if (count == arrow + 3)
        replacement.to.version = name_intern(words[arrow + 2].text);
    else
        replacement.to.path = path_join(parser->directory, replacement.to.path);
    arena_push(parser->arena, &parser->file->replacements, replacement);
}

static void parse_module_version(Parser *parser, const ModWord *words, size_t count,
                                 ModuleVersions *list) {
    if (count != 2) {
        fail(parser, "write a module's path and its version, such as `example.com/m v1.2.3`");
        return;
    }
    ModuleVersion module = {name_intern(words[0].text), name_intern(words[1].text)};
    arena_push(parser->arena, list, module);
}

// Returns false if `verb` is no directive that takes one word.
static bool parse_simple_directive(Parser *parser, Text verb, Name word) {
    ModFile *file = parser->file;
    if (text_is(verb, "module"))
        file->module = word;
    else if (text_is(verb, "toolchain"))
        file->toolchain = word;
    else if (text_is(verb, "use"))
        arena_push(parser->arena, &file->uses, path_join(parser->directory, word));
    else if (text_is(verb, "ignore"))
        arena_push(parser->arena, &file->ignores, word);
    else if (!text_is(verb, "go"))
        return false;
    else if (word[0] == '1' && go_version_minor(text_of(word)) >= 0)
        file->go = word;
    else
        fail(parser, "write the Go version like `go 1.26` or `go 1.26.0`");
    return true;
}

static void parse_directive(Parser *parser, Text verb, const ModWord *words, size_t count) {
    if (text_is(verb, "require"))
        parse_module_version(parser, words, count, &parser->file->requirements);
    else if (text_is(verb, "exclude"))
        parse_module_version(parser, words, count, &parser->file->exclusions);
    else if (text_is(verb, "replace"))
        parse_replace(parser, words, count);
    else if (text_is(verb, "retract") || text_is(verb, "godebug") || text_is(verb, "tool"))
        return;
    else if (count != 1 || !parse_simple_directive(parser, verb, name_intern(words[0].text)))
        fail(parser, arena_printf(parser->arena, "unknown or malformed directive `%.*s`",
                                  TEXT_FORMAT(verb)));
}

ModFile *modfile_parse(Arena *arena, Name path, Name directory, Text text) {
    Parser parser = {arena, arena_new(arena, ModFile), directory, text, 0};
    parser.file->path = path;
    Arena scratch = {0};
    ModLines read = mod_lines_read(&scratch, text);
    if (read.errors.count > 0) {
        parser.offset = read.errors.items[0].span.start;
        fail(&parser, read.errors.items[0].message);
    }
    for (uint32_t i = 0; i < read.lines.count; i++) {
        const ModLine *line = &read.lines.items[i];
        parser.offset = line->span.start;
        if (line->kind == MOD_LINE_DIRECTIVE)
            parse_directive(&parser, line->verb.text, line->words.items, line->words.count);
    }
    arena_free(&scratch);
    return parser.file;
}

int modfile_language_version(const ModFile *file) {
    return file && file->go ? go_version_minor(text_of(file->go)) : ASSUMED_GO_VERSION;
}
