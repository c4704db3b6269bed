#include "go/refactor/spelling.h"

#include <ctype.h>

#include "base/os/path.h"
#include "go/refactor/imports.h"
#include "go/types/algebra.h"
#include "go/types/check.h"
#include "ide/edit.h"

static Name alias_of(const Speller *speller, Name path) {
    for (uint32_t i = 0; i < speller->renamed.count; i++)
        if (speller->renamed.items[i].path == path)
            return speller->renamed.items[i].alias;
    return NULL;
}

static bool is_taken(const Speller *speller, Name name) {
    const GoFile *file = speller->file;
    for (uint32_t i = 0; i < file->imports.count; i++) {
        const GoImport *import = &file->imports.items[i];
        if (name == (import->alias ? import->alias : import_path_guess_name(import->path)))
            return true;
    }
    for (uint32_t i = 0; i < speller->missing.count; i++) {
        Name alias = alias_of(speller, speller->missing.items[i]);
        if (name == (alias ? alias : import_path_guess_name(speller->missing.items[i])))
            return true;
    }
    return package_lookup(file->package, name, file) != NULL;
}

// "html/template" gives "htmltemplate", and "testing" gives "testingpkg".
static Name free_alias(const Speller *speller, const Package *package) {
    const char *folder = strchr(package->path, '/') ? path_base(path_directory(package->path)) : "";
    bool is_word = *folder && !folder[strspn(folder, "abcdefghijklmnopqrstuvwxyz")] &&
                   strcmp(folder, package->name) != 0;
    const char *stem = arena_printf(speller->arena, "%s%s%s", is_word ? folder : "", package->name,
                                    is_word ? "" : "pkg");
    Name alias = name_of(stem);
    for (unsigned number = 2; is_taken(speller, alias); number++)
        alias = name_of(arena_printf(speller->arena, "%s%u", stem, number));
    return alias;
}

static void note_missing(Speller *speller, const Package *package) {
    for (uint32_t i = 0; i < speller->missing.count; i++)
        if (speller->missing.items[i] == package->path)
            return;
    if (is_taken(speller, package->name)) {
        Renamed renamed = {package->path, free_alias(speller, package)};
        arena_push(speller->arena, &speller->renamed, renamed);
    }
    arena_push(speller->arena, &speller->missing, package->path);
}

const char *speller_qualifier(Speller *speller, const Package *package) {
    const GoFile *file = speller->file;
    if (!package || package == file->package || !package->name)
        return "";
    for (uint32_t i = 0; i < file->imports.count; i++) {
        Name alias = file->imports.items[i].alias;
        if (file->imports.items[i].path != package->path || (alias && strcmp(alias, "_") == 0))
            continue;
        if (alias && alias[0] == '.')
            return "";
        return arena_printf(speller->arena, "%s.", alias ? alias : package->name);
    }
    speller->has_failed |= !go_may_import(file->package, package->path);
    note_missing(speller, package);
    Name alias = alias_of(speller, package->path);
    return arena_printf(speller->arena, "%s.", alias ? alias : package->name);
}

static const char *qualify(void *context, const Object *name) {
    Speller *speller = context;
    speller->has_failed |=
        name->package && name->package != speller->file->package && !name_is_exported(name->name);
    return speller_qualifier(speller, name->package);
}

static bool is_invalid(void *context, Type *part) {
    (void)context;
    return part->kind == TYPE_INVALID;
}

const char *speller_type(Speller *speller, Type *type) {
    Buffer out = {0};
    speller->has_failed |= type_contains(type, is_invalid, NULL);
    type_print_qualified(&out, type_default(type), qualify, speller);
    return buffer_finish(&out, speller->arena);
}

const char *speller_zero(Speller *speller, Type *type) {
    if (type->kind == TYPE_PARAM)
        return arena_printf(speller->arena, "*new(%s)", speller_type(speller, type));
    if (type_is(type, CLASS_BOOLEAN))
        return "false";
    if (type_is(type, CLASS_NUMERIC))
        return "0";
    if (type_is(type, CLASS_STRING))
        return "\"\"";
    if (type_has_nil(type))
        return "nil";
    return arena_printf(speller->arena, "%s{}", speller_type(speller, type));
}

const char *usual_name(Arena *arena, Type *type) {
    while (type->element)
        type = type->element;
    const char *spelling = type->kind == TYPE_NAMED ? type->named.object->name : "v";
    if (type->kind > TYPE_INVALID && type->kind < TYPE_UNSAFE_POINTER)
        spelling = type->spelling;
    if (strcmp(spelling, "error") == 0 || strcmp(spelling, "Context") == 0)
        return spelling[0] == 'e' ? "err" : "ctx";
    char letter = isalpha((uint8_t)spelling[0]) ? spelling[0] : 'v';
    for (const char *next = spelling + 1; *next; next++)
        if (isupper((uint8_t)*next) && islower((uint8_t)next[-1]))
            letter = *next;
    return arena_printf(arena, "%c", tolower((uint8_t)letter));
}

TextEdit speller_import_edit(const Speller *speller, const GoFile *version, uint32_t index) {
    Name path = speller->missing.items[index];
    return go_import_edit_as(speller->arena, version, alias_of(speller, path), path);
}

// One import may form the group that the next one joins, so they go into a copy one by one.
void speller_add_imports(const Speller *speller, TextEdits *edits) {
    Arena *arena = speller->arena;
    if (speller->missing.count == 1)
        arena_push(arena, edits, speller_import_edit(speller, speller->file, 0));
    if (speller->missing.count <= 1)
        return;
    Text head = go_file_head(speller->file);
    Text text = head;
    for (uint32_t i = 0; i < speller->missing.count; i++) {
        Buffer source = {0};
        buffer_add_text(&source, text);
        GoFile *copy = go_file_create(NULL, &source);
        TextEdit edit = speller_import_edit(speller, copy, i);
        text = edits_apply(arena, text, &(TextEdits){&edit, 1, 1});
        go_file_free(copy);
    }
    edits_between(arena, head, text, edits);
}
