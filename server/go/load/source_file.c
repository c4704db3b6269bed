#include "go/load/source_file.h"

#include <errno.h>
#include <string.h>

#include "go/load/constraint.h"

bool source_kind_of(const char *file_name, SourceKind *kind) {
    Text name = text_of(file_name);
    if (text_ends_with(name, ".go"))
        *kind = text_ends_with(name, "_test.go") ? SOURCE_TEST : SOURCE_GO;
    else if (text_ends_with(name, ".s") || text_ends_with(name, ".syso"))
        *kind = SOURCE_ASSEMBLY;
    else
        return false;
    return file_name[0] != '.' && file_name[0] != '_';
}

static bool starts_declaration(Text line) {
    return text_starts_with(line, "func ") || text_starts_with(line, "type ") ||
           text_starts_with(line, "var ") || text_starts_with(line, "const ");
}

// An offset that no import lies behind. A block comment may hide anything, so after one it is the
// end of the file.
static size_t end_of_imports(Text text, size_t start) {
    for (Text rest = text_slice(text, start, text.size); rest.size;) {
        if (starts_declaration(rest))
            return text.size - rest.size;
        if (text_find(text_cut(&rest, '\n'), text_of("/*")))
            break;
    }
    return text.size;
}

static void take_imports(Heading *heading, const GoFile *file, size_t end) {
    heading->package_name = file->package_name;
    for (uint32_t i = 0; i < file->imports.count; i++) {
        const GoImport *import = &file->imports.items[i];
        if (import->decl->span.start >= end || !import->path)
            continue;
        array_push(&heading->imports, import->path);
        heading->uses_cgo |= strcmp(import->path, "C") == 0;
    }
}

// With `keep` it takes over the text.
static GoFile *skim(SourceFile *source, Buffer *text, size_t header, bool keep) {
    size_t end = end_of_imports(buffer_text(text), header);
    Buffer top = {0};
    if (!keep)
        buffer_add_text(&top, text_slice(buffer_text(text), 0, end));
    GoFile *file = go_file_create(source->path, keep ? text : &top);
    take_imports(&source->heading, file, end);
    return file;
}

static void scan(SourceFile *source, const Environment *environment, Buffer *text, bool keep) {
    Heading *heading = &source->heading;
    *heading = (Heading){0};
    source->is_scanned = true;
    source->stamp = stamp_take(source->path);
    if (!overlays_read(environment->watch->overlays, source->path, text)) {
        *heading = (Heading){.exclusion = EXCLUSION_UNREADABLE, .error = errno};
        return;
    }
    Constraint constraint = constraint_of(&environment->tags, buffer_text(text));
    heading->version = constraint.version;
    if (constraint.applies != APPLIES_YES && !source->is_forced) {
        heading->exclusion = constraint.applies == APPLIES_NO ? EXCLUSION_CONSTRAINT
                                                              : EXCLUSION_MALFORMED_CONSTRAINT;
        heading->constraint = name_intern(constraint.line);
    }
    if (heading->exclusion || source->kind == SOURCE_ASSEMBLY)
        return;
    GoFile *file = skim(source, text, constraint.header, keep);
    if (heading->uses_cgo && !environment->target.cgo && !source->is_forced)
        heading->exclusion = EXCLUSION_CGO;
    if (heading->package_name == name_of("documentation") && !source->is_forced)
        heading->exclusion = EXCLUSION_DOCUMENTATION;
    if (keep && !heading->exclusion)
        source->file = file;
    else
        go_file_free(file);
}

void source_scan(SourceFile *source, const Environment *environment, bool keep) {
    source_forget(source);
    Buffer text = {0};
    scan(source, environment, &text, keep);
    buffer_free(&text);
}

SourceFile source_unscanned(const SourceFile *source) {
    return (SourceFile){.path = source->path, .kind = source->kind, .is_forced = source->is_forced};
}

SourceFile source_scan_again(const SourceFile *source, const Environment *environment,
                             Buffer *text) {
    SourceFile now = source_unscanned(source);
    scan(&now, environment, text, false);
    return now;
}

bool heading_equal(const Heading *left, const Heading *right) {
    if (left->exclusion != right->exclusion || left->error != right->error ||
        left->constraint != right->constraint || left->version != right->version ||
        left->package_name != right->package_name || left->imports.count != right->imports.count)
        return false;
    for (uint32_t i = 0; i < left->imports.count; i++)
        if (left->imports.items[i] != right->imports.items[i])
            return false;
    return true;
}

bool heading_imports(const Heading *heading, Name path) {
    for (uint32_t i = 0; i < heading->imports.count && !heading->exclusion; i++)
        if (heading->imports.items[i] == path)
            return true;
    return false;
}

void source_forget(SourceFile *source) {
    if (source->file)
        go_file_free(source->file);
    array_free(&source->heading.imports);
    *source = source_unscanned(source);
}
