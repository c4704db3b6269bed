#include "go/features/modfile/modfile.h"

#include <ctype.h>

#include "base/os/path.h"
#include "go/features/modfile/directives.h"
#include "go/session/state.h"
#include "ide/edit.h"
#include "ide/markdown.h"

typedef struct Loaded {
    ModDocument document;
    Overlays overlays;
    Workspace *workspace;
} Loaded;

static void load(Request *request, Loaded *loaded) {
    const Document *open = request->document;
    Name directory = open->untitled ? path_current() : path_directory(open->path);
    LoadOptions options = go_load_options(request->settings);
    *loaded = (Loaded){0};
    overlays_set(&loaded->overlays, open->path, open->text);
    loaded->workspace = workspace_create(directory, &options, &loaded->overlays, NULL);
    loaded->document = (ModDocument){
        .arena = request->arena,
        .directory = directory,
        .is_work = text_ends_with(text_of(open->path), ".work"),
        .file = mod_lines_read(request->arena, open->text),
        .modules = workspace_modules(loaded->workspace),
    };
}

static void unload(Loaded *loaded) {
    workspace_free(loaded->workspace);
    overlays_free(&loaded->overlays);
}

// The go command reads less of a dependency's go.mod, and the user cannot change it.
static void diagnose(Request *request, Diagnostics *result) {
    Loaded loaded;
    load(request, &loaded);
    Name cache = loaded.document.modules->environment->module_cache;
    if (!cache || !path_within(cache, loaded.document.directory))
        mod_check(&loaded.document, result);
    unload(&loaded);
}

static void format(Request *request, TextEdits *result) {
    ModLines file = mod_lines_read(request->arena, request->document->text);
    if (file.errors.count > 0)
        request_fail(request, "cannot format: %s", file.errors.items[0].message);
    else
        edits_between(request->arena, file.text, mod_lines_format(request->arena, &file), result);
}

static bool holds(Span span, uint32_t offset) {
    return span.start <= offset && offset <= span.end && span.end > 0;
}

// The directive at an offset, and the last of its words that starts there or before; -1 for none.
static const ModLine *line_at(const ModLines *file, uint32_t offset, int *index) {
    for (uint32_t i = 0; i < file->lines.count; i++) {
        const ModLine *line = &file->lines.items[i];
        if (!holds(line->span, offset) || line->kind == MOD_LINE_CLOSING)
            continue;
        *index = (int)line->words.count - 1;
        while (*index >= 0 && line->words.items[*index].span.start > offset)
            --*index;
        return line;
    }
    return NULL;
}

// The module of the build that a word of a line is about, or NULL.
static Module *module_at(const ModDocument *document, const ModLine *line, int index) {
    if (index >= 0 && mod_names_folder(line, (uint32_t)index))
        return map_get(&document->modules->by_directory,
                       mod_folder(document, line->words.items[index]));
    if (index >= 0 && mod_names_module(line, 0))
        return map_get(&document->modules->by_path, name_intern(line->words.items[0].text));
    return NULL;
}

static void add_origin(Buffer *out, const Module *module) {
    ModuleVersion source = module->source;
    if (source.path && source.version && source.path != module->path) {
        buffer_add(out, "Replaced by ");
        markdown_add_code(out, text_of(source.path));
        buffer_add(out, " ");
        markdown_add_code(out, text_of(source.version));
        buffer_add(out, ". ");
    }
    if (file_status(module->directory).kind != FILE_DIRECTORY) {
        buffer_add(out, "It is not on this disk.");
        return;
    }
    buffer_add(out, "Read from ");
    markdown_add_code(out, text_of(module->directory));
    buffer_add(out, ".");
}

static const char *describe(const ModDocument *document, Module *module) {
    Buffer out = {0};
    markdown_add_code(&out, text_of(module->path));
    if (module->version && module->kind != MODULE_LOCAL) {
        buffer_add(&out, " is built at ");
        markdown_add_code(&out, text_of(module->version));
    } else {
        buffer_add(&out, module->is_main ? " is a main module" : " is replaced by a folder");
    }
    if (file_status(module->directory).kind == FILE_DIRECTORY)
        buffer_printf(&out, ", with the language of go1.%d",
                      modules_language_version(document->modules, module));
    buffer_add(&out, ".\n\n");
    add_origin(&out, module);
    return buffer_finish(&out, document->arena);
}

static void hover(Request *request, uint32_t offset, Hover *result) {
    Loaded loaded;
    load(request, &loaded);
    int index = -1;
    const ModLine *line = line_at(&loaded.document.file, offset, &index);
    Module *module = line ? module_at(&loaded.document, line, index) : NULL;
    const char *section = module ? describe(&loaded.document, module)
                          : line ? mod_summary(&loaded.document, line->verb.text)
                                 : NULL;
    if (section) {
        result->span = index < 0 ? line->verb.span : line->words.items[index].span;
        arena_push(request->arena, &result->sections, section);
    }
    unload(&loaded);
}

static void definition(Request *request, uint32_t offset, Locations *result) {
    Loaded loaded;
    load(request, &loaded);
    int index = -1;
    const ModLine *line = line_at(&loaded.document.file, offset, &index);
    const Module *module = line ? module_at(&loaded.document, line, index) : NULL;
    Name path = module ? path_join(module->directory, "go.mod") : NULL;
    if (path && file_status(path).kind == FILE_REGULAR)
        arena_push(request->arena, result, ((Location){.path = path}));
    unload(&loaded);
}

// Words that could not stand in an address as they are get no link.
static bool is_plain(Text word) {
    for (size_t i = 0; i < word.size; i++)
        if (!isalnum((uint8_t)word.data[i]) && !strchr("/-._~+", word.data[i]))
            return false;
    return word.size > 0;
}

static void add_link(Arena *arena, const ModLine *line, uint32_t index, DocumentLinks *result) {
    ModWord path = line->words.items[index];
    Text rest = path.text;
    if (!is_plain(path.text) || !text_find(text_cut(&rest, '/'), text_of(".")))
        return;
    Text next = index + 1 < line->words.count ? line->words.items[index + 1].text : text_of("");
    Text version = is_plain(next) ? next : text_of("");
    DocumentLink link = {
        path.span, arena_printf(arena, "https://pkg.go.dev/%.*s%s%.*s", TEXT_FORMAT(path.text),
                                version.size > 0 ? "@" : "", TEXT_FORMAT(version))};
    arena_push(arena, result, link);
}

static void find_links(Request *request, DocumentLinks *result) {
    ModLines file = mod_lines_read(request->arena, request->document->text);
    for (uint32_t i = 0; i < file.lines.count; i++) {
        const ModLine *line = &file.lines.items[i];
        for (uint32_t j = 0; j < line->words.count; j++)
            if (mod_names_module(line, j) || (j == 0 && text_is(line->verb.text, "tool")))
                add_link(request->arena, line, j, result);
    }
}

static const Provider provider = {
    .everyday = true,
    .diagnostics = diagnose,
    .hover = hover,
    .definition = definition,
    .links = find_links,
    .format = format,
};

const Language go_mod_language = {
    .id = "go.mod",
    .extension = "/go.mod",
    .providers = (const Provider *const[]){&provider, &go_tidy_provider, NULL},
};

const Language go_work_language = {
    .id = "go.work",
    .extension = "/go.work",
    .providers = (const Provider *const[]){&provider, NULL},
};
