#include "cli/findings.h"

#include <string.h>

#include "base/visible.h"
#include "cli/terminal.h"

const char *finding_level(const Finding *finding) {
    if (finding->severity == SEVERITY_ERROR)
        return "error";
    return finding->severity == SEVERITY_WARNING ? "warning" : "note";
}

void json_place(Json *json, FilePlace place) {
    json_string(json, "path", place.path);
    json_integer(json, "line", place.line);
    json_integer(json, "column", place.column);
}

void json_allocation(Json *json, PathKind path, int64_t size, int64_t size_class) {
    if (path != ON_NO_PATH)
        json_string(json, "on", path_word(path));
    if (size > 0) {
        json_integer(json, "bytes", size);
        json_integer(json, "sizeClass", size_class);
    }
}

static void write_related(Json *json, const Finding *finding) {
    json_open_array(json, "related");
    for (uint32_t i = 0; i < finding->related.count; i++) {
        json_open_object(json, NULL);
        json_place(json, finding->related.items[i].place);
        json_string(json, "message", finding->related.items[i].message);
        json_close_object(json);
    }
    json_close_array(json);
}

void json_findings(Json *json, const char *key, const Findings *findings) {
    json_open_array(json, key);
    for (uint32_t i = 0; i < findings->count; i++) {
        const Finding *finding = &findings->items[i];
        json_open_object(json, NULL);
        json_place(json, finding->place);
        json_string(json, "severity", finding_level(finding));
        json_string(json, "code", finding->code);
        json_string(json, "message", finding->message);
        if (finding->related.count > 0)
            write_related(json, finding);
        json_close_object(json);
    }
    json_close_array(json);
}

// JSON need not escape all that a terminal would obey, and means the same if it does.
void json_print(Json *json) {
    terminal_clear_progress();
    const char *unwritten = buffer_text(&json->buffer).data;
    for (Text rest = buffer_text(&json->buffer); rest.size;) {
        const char *start = rest.data;
        int32_t character = text_take_character(&rest);
        if (character_is_hidden(character)) {
            fwrite(unwritten, 1, (size_t)(start - unwritten), stdout);
            printf("\\u%04x", (unsigned)character);
            unwritten = rest.data;
        }
    }
    puts(unwritten);
    buffer_free(&json->buffer);
}

void findings_keep(Arena *arena, Findings *kept, const Findings *findings) {
    for (uint32_t i = 0; i < findings->count; i++) {
        Finding finding = findings->items[i];
        finding.place.path = name_of(finding.place.path);
        finding.code = finding.code ? name_of(finding.code) : NULL;
        finding.message = text_copy(arena, text_of(finding.message));
        finding.related.count = finding.related.capacity = 0;
        for (uint32_t j = 0; j < findings->items[i].related.count; j++) {
            RemarkLine line = findings->items[i].related.items[j];
            line.place.path = name_of(line.place.path);
            line.message = text_copy(arena, text_of(line.message));
            arena_push(arena, &finding.related, line);
        }
        arena_push(arena, kept, finding);
    }
}

bool findings_print_errors(const PackageReport *package) {
    bool any = false;
    for (uint32_t i = 0; i < package->findings.count; i++) {
        const Finding *finding = &package->findings.items[i];
        if (finding->severity == SEVERITY_ERROR) {
            fflush(stdout);
            terminal_print_at(stderr, finding->place, finding->message);
            any = true;
        } else if (finding->code && strcmp(finding->code, "engine") == 0) {
            terminal_complain("note: %s", finding->message);
        }
    }
    return any;
}

void remarks_print(const PackageReport *package) {
    if (package->name && package->remarks.count > 0)
        terminal_print(STYLE_PLAIN, "# %s\n", package->name);
    for (uint32_t i = 0; i < package->remarks.count; i++) {
        const RemarkLine *remark = &package->remarks.items[i];
        terminal_print_at(stdout, remark->place, remark->message);
    }
}
