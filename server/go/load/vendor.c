// The vendor folder: whether it is in use, what it holds, and whether go.mod still says the same.
#include <string.h>

#include "base/os/path.h"
#include "go/load/modules.h"
#include "go/load/version.h"

enum {
    // From this `go` line on, the folder is used unasked, and its list says all that go.mod does.
    VENDOR_BY_DEFAULT_VERSION = 14
};

// A line `# path [version] [=> path [version]]` of modules.txt, with the `##` line after it.
typedef struct Listed {
    ModuleVersion module;
    ModuleVersion replacement; // without a path if there is none
    bool is_explicit;
    int language_version;
} Listed;

typedef Array(Listed) Listing;

static Name take_name(Text *line) {
    return line->size ? name_intern(text_cut(line, ' ')) : NULL;
}

static Listed parse_module(const Modules *modules, Text line) {
    Listed listed = {.module.path = take_name(&line),
                     .language_version = modfile_language_version(NULL)};
    if (!text_starts_with(line, "=> "))
        listed.module.version = take_name(&line);
    if (!text_skip(&line, "=> "))
        return listed;
    bool is_folder = text_starts_with(line, ".") || path_is_absolute(name_intern(line));
    listed.replacement.path =
        is_folder ? path_join(modules->root, name_intern(line)) : take_name(&line);
    listed.replacement.version = is_folder ? NULL : take_name(&line);
    return listed;
}

static void parse_notes(Listed *listed, Text line) {
    while (line.size) {
        Text note = text_trim(text_cut(&line, ';'));
        listed->is_explicit |= text_is(note, "explicit");
        if (text_skip(&note, "go ") && go_version_minor(note) > 0)
            listed->language_version = go_version_minor(note);
    }
}

static Listing parse_listing(const Modules *modules, Text text) {
    Listing listing = {0};
    while (text.size) {
        Text line = text_trim(text_cut(&text, '\n'));
        if (text_skip(&line, "# "))
            arena_push(modules->environment->arena, &listing, parse_module(modules, line));
        else if (listing.count && text_skip(&line, "## "))
            parse_notes(&array_last(&listing), line);
    }
    return listing;
}

static bool is_same(ModuleVersion left, ModuleVersion right) {
    return left.path == right.path && left.version == right.version;
}

static const Listed *find_listed(Listing listing, ModuleVersion module) {
    for (uint32_t i = 0; i < listing.count; i++)
        if (is_same(listing.items[i].module, module))
            return &listing.items[i];
    return NULL;
}

static void complain(Modules *modules, ModuleVersion module, const char *fault) {
    if (!modules->error)
        modules->error = arena_printf(
            modules->environment->arena, "%s is out of date, as %s%s%s %s: run `go %s vendor`",
            modules->vendor, module.path, module.version ? "@" : "",
            module.version ? module.version : "", fault, modules->work ? "work" : "mod");
}

static void compare_file(Modules *modules, const ModFile *file, Listing listing) {
    for (uint32_t i = 0; i < file->requirements.count; i++) {
        const Listed *listed = find_listed(listing, file->requirements.items[i]);
        if (!listed || !listed->is_explicit)
            complain(modules, file->requirements.items[i], "is required and not listed there");
    }
    for (uint32_t i = 0; i < file->replacements.count; i++) {
        ModuleVersion module = file->replacements.items[i].from;
        const Listed *listed = find_listed(listing, module);
        const Module *own = map_get(&modules->by_path, module.path);
        if (!(own && own->is_main) && (!listed || !listed->replacement.path))
            complain(modules, module, "is replaced, but not there");
    }
}

static bool is_required(const Modules *modules, ModuleVersion module) {
    for (uint32_t i = 0; i < modules->main_count; i++) {
        const ModuleVersions *required = &modules->all.items[i]->file->requirements;
        for (uint32_t j = 0; j < required->count; j++)
            if (is_same(required->items[j], module))
                return true;
    }
    return false;
}

static void compare(Modules *modules, Listing listing) {
    for (uint32_t i = 0; i < modules->main_count; i++)
        compare_file(modules, modules->all.items[i]->file, listing);
    if (modules->work)
        compare_file(modules, modules->work, listing);
    for (uint32_t i = 0; i < listing.count; i++) {
        const Listed *listed = &listing.items[i];
        if (listed->is_explicit && !is_required(modules, listed->module))
            complain(modules, listed->module, "is listed there and not required");
        if (listed->replacement.path &&
            !is_same(listed->replacement, requirements_source(modules, listed->module)))
            complain(modules, listed->module, "has another replacement there");
    }
}

static void add_modules(Modules *modules, Listing listing) {
    for (uint32_t i = 0; i < listing.count; i++) {
        const Listed *listed = &listing.items[i];
        modules_add(modules, (Module){
                                 .path = listed->module.path,
                                 .version = listed->module.version,
                                 .directory = path_join(modules->vendor, listed->module.path),
                                 .kind = MODULE_VENDORED,
                                 .language_version = listed->language_version,
                             });
    }
}

bool vendor_select(Modules *modules, const ModFile *leading) {
    const char *mode = environment_flag(modules->environment, "mod");
    bool is_forced = mode && strcmp(mode, "vendor") == 0;
    bool is_recent = leading->go && modfile_language_version(leading) >= VENDOR_BY_DEFAULT_VERSION;
    if (!is_forced && ((mode && *mode) || !is_recent))
        return false;
    Watch *watch = modules->environment->watch;
    Buffer text = {0};
    Name vendor = path_join(modules->root, "vendor");
    bool exists = watch_read(watch, path_join(vendor, "modules.txt"), &text);
    bool is_for_work = text_starts_with(buffer_text(&text), "## workspace");
    Listing listing = parse_listing(modules, buffer_text(&text));
    buffer_free(&text);
    if (!is_forced && (!exists || is_for_work != (modules->work != NULL)))
        return false;
    modules->vendor = vendor;
    if (is_recent)
        compare(modules, listing);
    add_modules(modules, listing);
    return true;
}
