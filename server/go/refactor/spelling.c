#include "go/refactor/spelling.h"

#include "go/refactor/imports.h"
#include "go/types/algebra.h"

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

// Only one edit can turn a lone import into a group, so the others get declarations of their own.
void speller_add_imports(const Speller *speller, TextEdits *edits) {
    Arena *arena = speller->arena;
    for (uint32_t i = 0; i < speller->missing.count; i++) {
        Name path = speller->missing.items[i];
        TextEdit edit = go_import_edit(arena, speller->file, path);
        if (i > 0 && edit.span.end > edit.span.start) {
            uint32_t end = speller->file->package_name_span.end;
            const char *line_end = strchr(edit.text, '\r') ? "\r\n" : "\n";
            end += (uint32_t)strcspn(speller->file->text.data + end, "\r\n");
            edit = (TextEdit){{end, end},
                              arena_printf(arena, "%s%simport \"%s\"", line_end, line_end, path)};
        }
        arena_push(arena, edits, edit);
    }
}
