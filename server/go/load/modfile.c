#include "go/load/modfile.h"

#include <string.h>

#include "base/os/path.h"
#include "go/load/version.h"

enum {
    MOST_WORDS = 8,
    ASSUMED_GO_VERSION = 16,
};

typedef struct Words {
    Text items[MOST_WORDS];
    size_t count;
} Words;

typedef struct Parser {
    Arena *arena;
    ModFile *file;
    Name directory;
    int line;
} Parser;

static void fail(Parser *parser, const char *message) {
    if (!parser->file->error)
        parser->file->error =
            arena_printf(parser->arena, "%s:%d: %s", parser->file->path, parser->line, message);
}

static bool ends_word(Text rest) {
    return !rest.size || strchr(" \t\r()", rest.data[0]) || text_starts_with(rest, "//");
}

static Text take_word(Text *line) {
    if (text_skip(line, "\""))
        return text_cut(line, '"');
    if (text_skip(line, "`"))
        return text_cut(line, '`');
    size_t size = 1;
    bool is_bracket = ends_word(*line);
    while (!is_bracket && !ends_word(text_slice(*line, size, line->size)))
        size++;
    Text word = text_slice(*line, 0, size);
    *line = text_slice(*line, size, line->size);
    return word;
}

static void split_words(Text line, Words *words) {
    while ((line = text_trim(line)).size && !text_starts_with(line, "//") &&
           words->count < MOST_WORDS)
        words->items[words->count++] = take_word(&line);
}

static bool is_folder(Text path) {
    return text_starts_with(path, "/") || text_starts_with(path, "./") ||
           text_starts_with(path, "../") || text_is(path, ".") || text_is(path, "..");
}

static void parse_replace(Parser *parser, const Text *words, size_t count) {
    size_t arrow = count > 1 && text_is(words[1], "=>") ? 1 : 2;
    if (count < arrow + 2 || count > arrow + 3 || !text_is(words[arrow], "=>") ||
        is_folder(words[arrow + 1]) != (count == arrow + 2)) {
        fail(parser, "write `replace module [version] => module version`, or `=> ./folder`");
        return;
    }
    ReplaceRule replacement = {
        .from = {name_intern(words[0]), arrow == 2 ? name_intern(words[1]) : NULL},
        .to = {.path = name_intern(words[arrow + 1])},
    };
    if (count == arrow + 3)
        replacement.to.version = name_intern(words[arrow + 2]);
    else
        replacement.to.path = path_join(parser->directory, replacement.to.path);
    arena_push(parser->arena, &parser->file->replacements, replacement);
}

static void parse_module_version(Parser *parser, const Text *words, size_t count,
                                 ModuleVersions *list) {
    if (count != 2) {
        fail(parser, "write a module's path and its version, such as `example.com/m v1.2.3`");
        return;
    }
    ModuleVersion module = {name_intern(words[0]), name_intern(words[1])};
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

static void parse_directive(Parser *parser, Text verb, const Text *words, size_t count) {
    if (text_is(verb, "require"))
        parse_module_version(parser, words, count, &parser->file->requirements);
    else if (text_is(verb, "exclude"))
        parse_module_version(parser, words, count, &parser->file->exclusions);
    else if (text_is(verb, "replace"))
        parse_replace(parser, words, count);
    else if (text_is(verb, "retract") || text_is(verb, "godebug") || text_is(verb, "tool"))
        return;
    else if (count != 1 || !parse_simple_directive(parser, verb, name_intern(words[0])))
        fail(parser, arena_printf(parser->arena, "unknown or malformed directive `%.*s`",
                                  TEXT_FORMAT(verb)));
}

ModFile *modfile_parse(Arena *arena, Name path, Name directory, Text text) {
    Parser parser = {arena, arena_new(arena, ModFile), directory, 0};
    parser.file->path = path;
    Text block = {0};
    text_skip(&text, "\xEF\xBB\xBF");
    while (text.size) {
        parser.line++;
        Words words = {0};
        split_words(text_cut(&text, '\n'), &words);
        if (!words.count)
            continue;
        if (block.size && text_is(words.items[0], ")"))
            block.size = 0;
        else if (block.size)
            parse_directive(&parser, block, words.items, words.count);
        else if (words.count < 2 || !text_is(words.items[1], "("))
            parse_directive(&parser, words.items[0], words.items + 1, words.count - 1);
        else if (words.count == 2)
            block = words.items[0];
    }
    if (block.size)
        fail(&parser, "a `(` is never closed");
    return parser.file;
}

int modfile_language_version(const ModFile *file) {
    return file && file->go ? go_version_minor(text_of(file->go)) : ASSUMED_GO_VERSION;
}
