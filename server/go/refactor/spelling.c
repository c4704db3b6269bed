#include "go/refactor/spelling.h"

#include <ctype.h>

#include "go/refactor/imports.h"
#include "go/types/algebra.h"
#include "ide/edit.h"

static void note_missing(Speller *speller, Name path) {
    for (uint32_t i = 0; i < speller->missing.count; i++)
        if (speller->missing.items[i] == path)
            return;
    arena_push(speller->arena, &speller->missing, path);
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
    note_missing(speller, package->path);
    return arena_printf(speller->arena, "%s.", package->name);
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

// One import may form the group that the next one joins, so they go into a copy one by one.
void speller_add_imports(const Speller *speller, TextEdits *edits) {
    Arena *arena = speller->arena;
    if (speller->missing.count == 1)
        arena_push(arena, edits, go_import_edit(arena, speller->file, speller->missing.items[0]));
    if (speller->missing.count <= 1)
        return;
    Text head = go_file_head(speller->file);
    Text text = head;
    for (uint32_t i = 0; i < speller->missing.count; i++) {
        Buffer source = {0};
        buffer_add_text(&source, text);
        GoFile *copy = go_file_create(NULL, &source);
        TextEdit edit = go_import_edit(arena, copy, speller->missing.items[i]);
        text = edits_apply(arena, text, &(TextEdits){&edit, 1, 1});
        go_file_free(copy);
    }
    edits_between(arena, head, text, edits);
}
