#include "go/features/modfile/directives.h"

#include <ctype.h>

#include "base/os/path.h"
#include "go/load/version.h"

typedef struct Check {
    const ModDocument *document;
    const ModLine *line;
    const ModWord *words;
    Diagnostics *errors;
    Map *used; // the set of folders that earlier lines `use`
} Check;

PRINTF_LIKE(4)
static void report(const Check *check, Severity severity, Span span, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    Diagnostic error = {span, severity, "load",
                        .message = arena_vprintf(check->document->arena, format, arguments)};
    va_end(arguments);
    arena_push(check->document->arena, check->errors, error);
}

// Digits without a leading zero.
static bool skip_number(Text *text) {
    size_t size = 0;
    while (size < text->size && isdigit((uint8_t)text->data[size]))
        size++;
    bool is_number = size == 1 || (size > 1 && text->data[0] != '0');
    *text = text_slice(*text, size, text->size);
    return is_number;
}

static bool is_go_version(Text text) {
    if (!skip_number(&text) || !text_skip(&text, ".") || !skip_number(&text) ||
        (text_skip(&text, ".") && !skip_number(&text)))
        return false;
    size_t letters = 0;
    while (letters < text.size && islower((uint8_t)text.data[letters]))
        letters++;
    Text number = text_slice(text, letters, text.size);
    return text.size == 0 || (letters > 0 && skip_number(&number) && number.size == 0);
}

// `v1` and `v1.2` stand for `v1.0.0` and `v1.2.0`.
static bool is_module_version(Text text) {
    if (!text_skip(&text, "v") || !skip_number(&text))
        return false;
    for (int part = 0; part < 2; part++)
        if (text.size > 0 && !(text_skip(&text, ".") && skip_number(&text)))
            return false;
    for (size_t i = 0; i < text.size; i++)
        if (!isalnum((uint8_t)text.data[i]) && !strchr("-+.", text.data[i]))
            return false;
    return text.size == 0 || (text.size > 1 && strchr("-+", text.data[0]));
}

// The N of a path that ends in /vN, or in .vN on gopkg.in; else empty.
static Text major_of_path(Text path) {
    size_t start = path.size;
    while (start > 0 && isdigit((uint8_t)path.data[start - 1]))
        start--;
    const char *before = text_starts_with(path, "gopkg.in/") ? ".v" : "/v";
    return text_ends_with(text_slice(path, 0, start), before) ? text_slice(path, start, path.size)
                                                              : text_of("");
}

static bool majors_agree(Text path, Text version) {
    Text wanted = major_of_path(path);
    Text rest = text_slice(version, 1, version.size);
    Text major = text_cut(&rest, '.');
    if (text_starts_with(path, "gopkg.in/") && (wanted.size == 0 || text_is(major, "0")))
        return true;
    if (wanted.size > 0)
        return text_equal(major, wanted);
    return text_is(major, "0") || text_is(major, "1") || text_ends_with(version, "+incompatible");
}

static bool check_version(const Check *check, const ModWord *path, ModWord version) {
    if (!is_module_version(version.text))
        report(check, SEVERITY_ERROR, version.span,
               "a version reads like v1.2.3; `go mod tidy` turns a branch or a commit into one");
    else if (path && !majors_agree(path->text, version.text))
        report(check, SEVERITY_ERROR, version.span,
               "the major version must be the one that ends the module's path, or else 0 or 1");
    else
        return true;
    return false;
}

static bool is_import_path(Text path) {
    for (size_t i = 0; i < path.size; i++)
        if (!isalnum((uint8_t)path.data[i]) && !strchr("/-._~+", path.data[i]))
            return false;
    bool is_sound = path.size > 0 && path.data[0] != '-' && !text_ends_with(path, "/");
    while (is_sound && path.size > 0) {
        Text element = text_cut(&path, '/');
        is_sound = element.size > 0 && !text_ends_with(element, ".");
    }
    return is_sound;
}

static void check_path(const Check *check) {
    if (!is_import_path(check->words[0].text))
        report(check, SEVERITY_ERROR, check->words[0].span,
               "an import path reads like example.com/name, in ASCII letters, digits and -._~+");
}

static void check_go(const Check *check) {
    const char *missing = check->document->modules->environment->missing_toolchain;
    if (!is_go_version(check->words[0].text))
        report(check, SEVERITY_ERROR, check->words[0].span,
               "a Go version reads like 1.26 or 1.26.0");
    else if (missing)
        report(check, SEVERITY_WARNING, check->words[0].span, "%s", missing);
}

static void check_toolchain(const Check *check) {
    Text name = check->words[0].text;
    if (!text_is(name, "default") && !text_is(name, "go1") && !text_starts_with(name, "go1."))
        report(check, SEVERITY_ERROR, check->words[0].span,
               "a toolchain's name reads like go1.26.0, or is `default`");
}

// True also where the toolchain's table of them cannot be read.
static bool is_debug_setting(const ModDocument *document, Text key) {
    Name goroot = document->modules->environment->goroot;
    Buffer table = {0};
    bool is_known =
        text_is(key, "default") || !goroot ||
        !file_read(path_join(goroot, "src/internal/godebugs/table.go"), &table) ||
        text_find(buffer_text(&table),
                  text_of(arena_printf(document->arena, "Name: \"%.*s\"", TEXT_FORMAT(key))));
    buffer_free(&table);
    return is_known;
}

static void check_godebug(const Check *check) {
    Text value = check->words[0].text;
    bool has_value = text_find(value, text_of("="));
    Text key = text_cut(&value, '=');
    if (!has_value)
        report(check, SEVERITY_ERROR, check->words[0].span, "write `godebug key=value`");
    else if (text_is(key, "default") && !(text_skip(&value, "go") && is_go_version(value)))
        report(check, SEVERITY_ERROR, check->words[0].span, "write it like `default=go1.21`");
    else if (!is_debug_setting(check->document, key))
        report(check, SEVERITY_ERROR, check->words[0].span, "this Go has no setting %.*s",
               TEXT_FORMAT(key));
}

static void check_exclude(const Check *check) {
    check_version(check, &check->words[0], check->words[1]);
}

// The go command fetches an indirect requirement only when it needs a package from it.
static void check_require(const Check *check) {
    const Module *module =
        map_get(&check->document->modules->by_path, name_intern(check->words[0].text));
    if (check_version(check, &check->words[0], check->words[1]) && module &&
        module->kind == MODULE_CACHED && !text_find(check->line->comment, text_of("indirect")) &&
        file_status(module->directory).kind != FILE_DIRECTORY)
        report(check, SEVERITY_WARNING, check->line->span,
               "this module is not downloaded: run `go mod download` or `go mod tidy`");
}

static void check_folder(const Check *check, Severity severity, ModWord word) {
    Name folder = mod_folder(check->document, word);
    if (file_status(path_join(folder, "go.mod")).kind != FILE_REGULAR)
        report(check, severity, word.span, "there is no go.mod in %s", folder);
}

// The `go` line of a main module, if it binds go.work and is later than its own; else NULL.
static Name later_go_line(const Modules *modules, Name folder) {
    const Module *module = map_get(&modules->by_directory, folder);
    Name go = module && module->file && modules->work ? module->file->go : NULL;
    bool is_later = go && go_version_compare(go, "1.21") >= 0 &&
                    (!modules->work->go || go_version_compare(go, modules->work->go) > 0);
    return is_later ? go : NULL;
}

static void check_use(const Check *check) {
    ModWord word = check->words[0];
    Name folder = mod_folder(check->document, word);
    Name go = later_go_line(check->document->modules, folder);
    if (map_get(check->used, folder))
        report(check, SEVERITY_ERROR, word.span, "an earlier line uses this folder");
    else if (go)
        report(check, SEVERITY_ERROR, word.span,
               "this module is for Go %s, so go.work needs `go %s` too: run `go work use`", go, go);
    else
        check_folder(check, SEVERITY_ERROR, word);
    map_put(check->used, folder, check->used);
}

static bool is_folder(Text path) {
    text_skip(&path, ".");
    text_skip(&path, ".");
    return path.size == 0 || path.data[0] == '/' || path.data[0] == '\\' ||
           (path.size > 1 && path.data[1] == ':');
}

// A replacement that nothing needs may lead nowhere.
static void check_replace(const Check *check) {
    const ModWord *words = check->words;
    uint32_t count = check->line->words.count;
    uint32_t arrow = text_is(words[1].text, "=>") ? 1 : 2;
    if (count < arrow + 2 || count > arrow + 3 || !text_is(words[arrow].text, "=>") ||
        is_folder(words[arrow + 1].text) != (count == arrow + 2)) {
        report(check, SEVERITY_ERROR, check->line->span,
               "write `replace module [version] => module version`, or `=> ./folder`");
        return;
    }
    const Module *old = map_get(&check->document->modules->by_path, name_intern(words[0].text));
    if (arrow == 2)
        check_version(check, &words[0], words[1]);
    else if (check->document->is_work && old && old->is_main)
        report(check, SEVERITY_ERROR, words[0].span,
               "go.work uses this module, so only a version of it can be replaced");
    if (count == arrow + 3)
        check_version(check, NULL, words[arrow + 2]);
    else
        check_folder(check, SEVERITY_WARNING, words[arrow + 1]);
}

static void check_retract(const Check *check) {
    const ModWord *words = check->words;
    if (check->line->words.count == 1) {
        check_version(check, NULL, words[0]);
    } else if (check->line->words.count == 5 && text_is(words[0].text, "[") &&
               text_is(words[2].text, ",") && text_is(words[4].text, "]")) {
        check_version(check, NULL, words[1]);
        check_version(check, NULL, words[3]);
    } else {
        report(check, SEVERITY_ERROR, check->line->span,
               "write `retract version`, or `retract [first, last]`");
    }
}

enum {
    IN_MOD = 1 << 0,
    IN_WORK = 1 << 1,
    ONLY_ONCE = 1 << 2,
};

typedef struct DirectiveRule {
    const char *verb;
    unsigned places;
    uint32_t fewest_words;
    uint32_t most_words;
    void (*check)(const Check *check); // may be NULL
    const char *form;
    const char *summary;
} DirectiveRule;

static const DirectiveRule rules[] = {
    {"module", IN_MOD | ONLY_ONCE, 1, 1, check_path, "path",
     "Names the module. Its packages' import paths start with this."},
    {"go", IN_MOD | IN_WORK | ONLY_ONCE, 1, 1, check_go, "version",
     "The oldest Go that can build this, and the version of the language that its files use."},
    {"toolchain", IN_MOD | IN_WORK | ONLY_ONCE, 1, 1, check_toolchain, "name",
     "The Go to switch to if the installed one is older. Modules that import this one ignore it."},
    {"godebug", IN_MOD | IN_WORK, 1, 1, check_godebug, "key=value",
     "A default for GODEBUG in the programs and tests that are built here."},
    {"require", IN_MOD, 2, 2, check_require, "module version",
     "The lowest version of a module that this one works with."},
    {"exclude", IN_MOD, 2, 2, check_exclude, "module version",
     "A version whose requirement by other modules is ignored."},
    {"replace", IN_MOD | IN_WORK, 3, 5, check_replace, "module [version] => module version",
     "Takes a module from a folder or from another module, in builds that start here."},
    {"retract", IN_MOD, 1, 5, check_retract, "version",
     "Versions of this module that should not be used."},
    {"tool", IN_MOD, 1, 1, check_path, "package", "A program that `go tool` can run here."},
    {"ignore", IN_MOD, 1, 1, NULL, "folder", "A folder that patterns such as `./...` leave out."},
    {"use", IN_WORK, 1, 1, check_use, "folder", "Makes the module in a folder a main module."},
};

static const DirectiveRule *rule_for(const ModDocument *document, Text verb) {
    for (size_t i = 0; i < COUNT_OF(rules); i++)
        if (text_is(verb, rules[i].verb) &&
            rules[i].places & (document->is_work ? IN_WORK : IN_MOD))
            return &rules[i];
    return NULL;
}

const char *mod_summary(const ModDocument *document, Text verb) {
    const DirectiveRule *rule = rule_for(document, verb);
    return rule ? rule->summary : NULL;
}

static void check_line(Check *check, bool *is_seen) {
    const ModLine *line = check->line;
    const DirectiveRule *rule = rule_for(check->document, line->verb.text);
    if (!rule && !line->is_in_block)
        report(check, SEVERITY_ERROR, line->verb.span, "%s has no directive `%.*s`",
               check->document->is_work ? "go.work" : "go.mod", TEXT_FORMAT(line->verb.text));
    if (!rule || line->kind != MOD_LINE_DIRECTIVE)
        return;
    if ((rule->places & ONLY_ONCE) && is_seen[rule - rules])
        report(check, SEVERITY_ERROR, line->span, "there can be only one `%s` line", rule->verb);
    else if (line->words.count < rule->fewest_words || line->words.count > rule->most_words)
        report(check, SEVERITY_ERROR, line->span, "write `%s %s`", rule->verb, rule->form);
    else if (rule->check)
        rule->check(check);
    is_seen[rule - rules] = true;
}

void mod_check(const ModDocument *document, Diagnostics *errors) {
    const ModLines *file = &document->file;
    for (uint32_t i = 0; i < file->errors.count; i++)
        arena_push(document->arena, errors, file->errors.items[i]);
    if (file->errors.count > 0)
        return;
    bool is_seen[COUNT_OF(rules)] = {0};
    Check check = {
        .document = document, .errors = errors, .used = &(Map){.arena = document->arena}};
    for (uint32_t i = 0; i < file->lines.count; i++) {
        check.line = &file->lines.items[i];
        check.words = check.line->words.items;
        if (check.line->kind == MOD_LINE_DIRECTIVE || check.line->kind == MOD_LINE_OPENING)
            check_line(&check, is_seen);
    }
    if (!document->is_work && !is_seen[rule_for(document, text_of("module")) - rules])
        report(&check, SEVERITY_ERROR, (Span){0}, "go.mod needs a line `module PATH`");
}

static bool follows_arrow(const ModLine *line, uint32_t index) {
    return text_is(line->verb.text, "replace") && index > 0 &&
           text_is(line->words.items[index - 1].text, "=>");
}

bool mod_names_folder(const ModLine *line, uint32_t index) {
    return text_is(line->verb.text, "use") ||
           (follows_arrow(line, index) && is_folder(line->words.items[index].text));
}

bool mod_names_module(const ModLine *line, uint32_t index) {
    Text verb = line->verb.text;
    if (index > 0)
        return follows_arrow(line, index) && !mod_names_folder(line, index);
    return text_is(verb, "require") || text_is(verb, "exclude") || text_is(verb, "replace");
}

Name mod_folder(const ModDocument *document, ModWord word) {
    return path_join(document->directory, name_intern(word.text));
}
