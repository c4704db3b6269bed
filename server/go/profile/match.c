#include "go/profile/match.h"

#include <string.h>

#include "base/map.h"
#include "base/os/path.h"
#include "go/load/workspace.h"
#include "go/profile/fit.h"
#include "go/syntax/positions.h"
#include "ide/words.h"

typedef Array(const ProfileFunction *) Functions;

typedef struct Matcher {
    Arena *arena;
    const Profile *profile;
    Packages packages;
    FunctionMatch *matches;
    Map by_path;      // packages, by import path
    Map declarations; // for a GoFile, a Map from function_key's name to a GoDecl
    Map found;        // for a path in the profile, the declared Functions that were found
} Matcher;

static const char *base_name(const char *path) {
    const char *base = path_base(path);
    const char *backslash = strrchr(base, '\\');
    return backslash ? backslash + 1 : base;
}

static size_t common_suffix(const char *left, const char *right) {
    size_t left_size = strlen(left);
    size_t right_size = strlen(right);
    size_t size = 0;
    while (size < left_size && size < right_size &&
           left[left_size - size - 1] == right[right_size - size - 1])
        size++;
    return size;
}

// Every program's package is called "main", so the file's path has to tell them apart.
static Package *main_package(Matcher *matcher, Name path) {
    Package *best = NULL;
    size_t best_size = 0;
    for (uint32_t i = 0; i < matcher->packages.count; i++) {
        Package *package = matcher->packages.items[i];
        Name local = path_join(package->directory, base_name(path));
        size_t size = common_suffix(local, path);
        if (size > best_size && file_status(local).kind == FILE_REGULAR &&
            package_read(package)->name == name_of("main")) {
            best = package;
            best_size = size;
        }
    }
    return best;
}

static Package *package_of(Matcher *matcher, const ProfileFunction *function) {
    SymbolName name = matcher->matches[function->index].name;
    if (symbol_name_is_runtime(name) || function->path[0] == '<')
        return NULL;
    Package *package = map_get(&matcher->by_path, name.package);
    if (!package && strcmp(name.package, "main") == 0)
        package = main_package(matcher, function->path);
    Text path = text_of(name.package);
    bool is_external = !package && text_ends_with(path, "_test");
    if (is_external)
        package = map_get(&matcher->by_path, name_intern(text_slice(path, 0, path.size - 5)));
    if (!package || !text_ends_with(text_of(function->path), "_test.go"))
        return package ? package_read(package) : NULL;
    Package *external = package_load_tests(package_read(package));
    return is_external ? external : package;
}

static GoFile *file_at(const Package *package, uint32_t index) {
    if (index < package->files.count)
        return package->files.items[index];
    index -= package->files.count;
    return index < package->test_files.count ? package->test_files.items[index] : NULL;
}

static const Map *declarations_of(Matcher *matcher, GoFile *file) {
    Map *known = map_get(&matcher->declarations, file);
    if (known)
        return known;
    known = arena_copy(matcher->arena, &(Map){.arena = matcher->arena}, sizeof(Map));
    for (uint32_t i = 0; i < file->decls.count; i++) {
        GoDecl *decl = file->decls.items[i];
        if (decl->kind != DECL_FUNC || decl->names.count == 0)
            continue;
        Name name = decl->names.items[0].name;
        if (decl->receiver)
            name = name_of(arena_printf(matcher->arena, "%s.%s", decl->receiver, name));
        map_put(known, name, decl);
    }
    map_put(&matcher->declarations, file, known);
    return known;
}

static GoDecl *declaration_named(Matcher *matcher, const Package *package, Name key) {
    GoDecl *decl = NULL;
    for (uint32_t i = 0; !decl && file_at(package, i); i++)
        decl = map_get(declarations_of(matcher, file_at(package, i)), key);
    return decl;
}

static void settle(Matcher *matcher, const ProfileFunction *function, GoDecl *decl, uint32_t line) {
    FunctionMatch *match = &matcher->matches[function->index];
    match->fit = FIT_EXACT;
    match->decl = decl;
    match->file = decl->file;
    match->line = line;
    match->shift = function->start_line > 0 ? (int64_t)line - function->start_line : 0;
}

static void match_declared(Matcher *matcher, const ProfileFunction *function) {
    FunctionMatch *match = &matcher->matches[function->index];
    Package *package = package_of(matcher, function);
    if (!package)
        return;
    match->fit = FIT_GONE;
    GoDecl *decl = declaration_named(matcher, package, symbol_name_key(match->name));
    if (!decl)
        return;
    settle(matcher, function, decl, go_file_line(decl->file, decl->span.start) + 1);
    Functions *found = map_get(&matcher->found, function->path);
    if (!found) {
        found = arena_new(matcher->arena, Functions);
        map_put(&matcher->found, function->path, found);
    }
    arena_push(matcher->arena, found, function);
}

// The last declared function that starts before it in its file, or else any of that file.
static const FunctionMatch *neighbour_of(const Matcher *matcher, const ProfileFunction *function) {
    const Functions *found = map_get(&matcher->found, function->path);
    const ProfileFunction *best = found ? found->items[0] : NULL;
    for (uint32_t i = 1; found && i < found->count; i++) {
        const ProfileFunction *other = found->items[i];
        if (other->start_line <= function->start_line &&
            (other->start_line > best->start_line || best->start_line > function->start_line))
            best = other;
    }
    return best ? &matcher->matches[best->index] : NULL;
}

static GoFile *file_named(const Package *package, const char *path) {
    for (uint32_t i = 0; package && file_at(package, i); i++)
        if (strcmp(path_base(file_at(package, i)->path), base_name(path)) == 0)
            return file_at(package, i);
    return NULL;
}

// The declaration in which something with that made-up name starts on that line, or NULL.
static GoDecl *start_at(GoFile *file, int64_t line, SymbolName name) {
    const Lines *lines = go_file_lines(file);
    if (line < 1 || line > lines->starts.count)
        return NULL;
    Text text = lines_text(lines, (uint32_t)line - 1);
    const char *last = symbol_name_last(name);
    const char *keyword = strstr(last, "-range")      ? "for"
                          : strstr(last, "gowrap")    ? "go"
                          : strstr(last, "deferwrap") ? "defer"
                                                      : "func";
    Text declared = text;
    bool is_other = text_skip(&declared, "func ") && !text_starts_with(declared, "init(") &&
                    !text_find(declared, text_of("func("));
    if (is_other || !words_mention(text, keyword))
        return NULL;
    return go_file_decl_at(file, (uint32_t)(text_trim(text).data - file->text.data));
}

typedef Array(const Ast *) Literals;

static void find_literals(void *literals, const Ast *node) {
    if (node->kind == AST_FUNC_LITERAL)
        array_push((Literals *)literals, node);
    else
        ast_each_child(node, find_literals, literals);
}

// The line of a declaration's literal of that number, or with 0 of its only one; else 0.
static int64_t line_of_literal(GoDecl *decl, long number) {
    Literals literals = {0};
    find_literals(&literals, go_decl_tree(decl)->root);
    number = number == 0 && literals.count == 1 ? 1 : number;
    const Ast *literal =
        number > 0 && number <= (long)literals.count ? literals.items[number - 1] : NULL;
    array_free(&literals);
    return literal ? go_file_line(decl->file, decl->span.start + literal->span.start) + 1 : 0;
}

// "F.func2" is the second literal in F. "G.F.func2" is one of F's, as G counts them once F is
// inlined.
static int64_t line_by_name(Matcher *matcher, GoFile *file, SymbolName name) {
    Name key = symbol_name_key(name);
    const char *suffix = strrchr(key, '.');
    if (!suffix || strncmp(suffix, ".func", 5) != 0 || strchr(suffix, '-'))
        return 0;
    for (Text owner = {key, (size_t)(suffix - key)}; owner.size > 0; text_cut(&owner, '.')) {
        GoDecl *decl = map_get(declarations_of(matcher, file), name_intern(owner));
        if (decl)
            return line_of_literal(decl, owner.data == key ? strtol(suffix + 5, NULL, 10) : 0);
    }
    return 0;
}

static bool is_initialiser(SymbolName name) {
    return strcmp(name.function, "init") == 0 || strncmp(name.function, "map.init.", 9) == 0;
}

// Inlining names a literal after the function that it is copied into, which may be in another
// package. So its file says more than its name, and it is taken to have moved with its neighbours.
static void match_made_up(Matcher *matcher, const ProfileFunction *function) {
    FunctionMatch *match = &matcher->matches[function->index];
    const FunctionMatch *neighbour = neighbour_of(matcher, function);
    GoFile *file =
        neighbour ? neighbour->file : file_named(package_of(matcher, function), function->path);
    if (!file)
        return;
    if (is_initialiser(match->name)) {
        *match = (FunctionMatch){match->name, FIT_EXACT, .file = file};
        return;
    }
    int64_t moved = function->start_line + (neighbour ? neighbour->shift : 0);
    int64_t guesses[] = {moved, line_by_name(matcher, file, match->name), function->start_line};
    match->fit = FIT_GONE;
    for (size_t i = 0; i < COUNT_OF(guesses) && match->fit == FIT_GONE; i++) {
        GoDecl *decl = start_at(file, guesses[i], match->name);
        if (decl)
            settle(matcher, function, decl, (uint32_t)guesses[i]);
    }
}

FunctionMatch *profile_match(Arena *arena, const Profile *profile, Packages packages) {
    Arena scratch = {0};
    FunctionMatch *matches = arena_new_array(arena, FunctionMatch, profile->functions.count);
    Matcher matcher = {
        .arena = &scratch, .profile = profile, .packages = packages, .matches = matches};
    matcher.by_path.arena = matcher.declarations.arena = matcher.found.arena = &scratch;
    for (uint32_t i = 0; i < packages.count; i++)
        map_put(&matcher.by_path, packages.items[i]->path, packages.items[i]);
    for (uint32_t i = 0; i < profile->functions.count; i++) {
        matches[i].name = symbol_name_split(profile->functions.items[i]->symbol);
        if (!symbol_name_is_made_up(matches[i].name))
            match_declared(&matcher, profile->functions.items[i]);
    }
    for (uint32_t i = 0; i < profile->functions.count; i++)
        if (symbol_name_is_made_up(matches[i].name))
            match_made_up(&matcher, profile->functions.items[i]);
    fit_check(profile, matches);
    arena_free(&scratch);
    return matches;
}
