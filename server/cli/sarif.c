#include "cli/sarif.h"

#include <ctype.h>
#include <string.h>

#include "base/map.h"
#include "base/os/path.h"
#include "cli/findings.h"
#include "cli/repository.h"
#include "cli/sarif_rules.h"
#include "ide/uri.h"

// The file of the latest finding.
typedef struct Source {
    Name root;
    const char *path;
    const char *relative; // to the root; NULL if it lies outside
    Buffer contents;
    Lines lines;
} Source;

static void source_free(Source *source) {
    buffer_free(&source->contents);
    lines_free(&source->lines);
}

static void source_open(Source *source, const char *path) {
    if (source->path && strcmp(source->path, path) == 0)
        return;
    source_free(source);
    source->path = path;
    source->relative = repository_path(source->root, path);
    file_read(path, &source->contents);
    source->lines = lines_index(buffer_text(&source->contents));
}

// SARIF counts columns in UTF-16 code units, not in bytes.
static uint32_t utf16_column(const Source *source, FilePlace place) {
    if (place.column > lines_text(&source->lines, place.line - 1).size + 1)
        return place.column;
    Position position = {place.line - 1, place.column - 1};
    uint32_t offset = lines_offset(&source->lines, position, ENCODING_UTF8);
    return lines_position(&source->lines, offset, ENCODING_UTF16).column + 1;
}

static bool is_word_byte(char byte) {
    return byte == '_' || (unsigned char)byte >= 0x80 || isalnum((unsigned char)byte);
}

// A finding has only a start. It is taken to cover the word there, or else the rest of the line.
static FilePlace end_of(const Source *source, FilePlace start, bool is_whole_line) {
    Text line = lines_text(&source->lines, start.line - 1);
    size_t end = start.column - 1;
    while (end < line.size && is_word_byte(line.data[end]))
        end++;
    if (end < line.size && (is_whole_line || end == start.column - 1))
        end = line.size;
    return (FilePlace){start.path, start.line, (uint32_t)end + 1};
}

static const char *rule_of(const Finding *finding) {
    return finding->code ? finding->code : "error";
}

static void write_message(Json *json, const char *key, const char *text) {
    json_open_object(json, key);
    json_string(json, "text", text);
    json_close_object(json);
}

static void write_rule(Json *json, SarifRule rule) {
    json_open_object(json, NULL);
    json_string(json, "id", rule.id);
    write_message(json, "shortDescription", rule.title);
    write_message(json, "fullDescription", rule.description);
    write_message(json, "help", rule.help);
    json_close_object(json);
}

static void write_tool(Json *json, const Findings *findings) {
    json_open_object(json, "tool");
    json_open_object(json, "driver");
    json_string(json, "name", "inlens");
    json_string(json, "version", INLENS_VERSION);
    json_open_array(json, "rules");
    Map written = {0};
    for (uint32_t i = 0; i < findings->count; i++) {
        Name rule = name_of(rule_of(&findings->items[i]));
        if (!map_get(&written, rule))
            write_rule(json, sarif_rule(rule));
        map_put(&written, rule, &findings->items[i]);
    }
    map_free(&written);
    json_close_array(json);
    json_close_object(json);
    json_close_object(json);
}

static void write_invocation(Json *json, bool is_complete) {
    json_open_array(json, "invocations");
    json_open_object(json, NULL);
    json_boolean(json, "executionSuccessful", is_complete);
    json_close_object(json);
    json_close_array(json);
}

// GitHub requires all four numbers, even of a finding about a whole line or file.
static void write_region(Json *json, const Source *source, FilePlace place) {
    FilePlace start = {place.path, place.line ? place.line : 1, place.column ? place.column : 1};
    json_open_object(json, "region");
    json_integer(json, "startLine", start.line);
    json_integer(json, "startColumn", utf16_column(source, start));
    json_integer(json, "endLine", start.line);
    json_integer(json, "endColumn", utf16_column(source, end_of(source, start, !place.column)));
    json_close_object(json);
}

static void write_location(Json *json, Source *source, FilePlace place) {
    source_open(source, place.path);
    Buffer uri = {0};
    if (source->relative)
        uri_add_escaped(&uri, source->relative);
    else
        uri_add_path(&uri, place.path);
    json_open_object(json, "physicalLocation");
    json_open_object(json, "artifactLocation");
    json_text(json, "uri", buffer_text(&uri));
    json_close_object(json);
    write_region(json, source, place);
    json_close_object(json);
    buffer_free(&uri);
}

static void write_related(Json *json, Source *source, const Finding *finding) {
    json_open_array(json, "relatedLocations");
    for (uint32_t i = 0; i < finding->related.count; i++) {
        json_open_object(json, NULL);
        json_integer(json, "id", i + 1);
        write_location(json, source, finding->related.items[i].place);
        write_message(json, "message", finding->related.items[i].message);
        json_close_object(json);
    }
    json_close_array(json);
}

static void write_result(Json *json, Source *source, const Finding *finding) {
    json_open_object(json, NULL);
    json_string(json, "ruleId", rule_of(finding));
    json_string(json, "level", finding_level(finding));
    write_message(json, "message", finding->message);
    json_open_array(json, "locations");
    json_open_object(json, NULL);
    write_location(json, source, finding->place);
    json_close_object(json);
    json_close_array(json);
    if (finding->related.count > 0)
        write_related(json, source, finding);
    json_close_object(json);
}

void sarif_print(const Findings *findings, bool is_complete) {
    Json json = {0};
    Name root = repository_root();
    Source source = {.root = root ? root : path_real(path_current())};
    json_open_object(&json, NULL);
    json_string(&json, "$schema", "https://json.schemastore.org/sarif-2.1.0.json");
    json_string(&json, "version", "2.1.0");
    json_open_array(&json, "runs");
    json_open_object(&json, NULL);
    write_tool(&json, findings);
    write_invocation(&json, is_complete);
    json_string(&json, "columnKind", "utf16CodeUnits");
    json_open_array(&json, "results");
    for (uint32_t i = 0; i < findings->count; i++)
        write_result(&json, &source, &findings->items[i]);
    json_close_array(&json);
    json_close_object(&json);
    json_close_array(&json);
    json_close_object(&json);
    json_print(&json);
    source_free(&source);
}
