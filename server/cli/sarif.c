#include "cli/sarif.h"

#include <string.h>

#include "base/map.h"
#include "base/os/path.h"
#include "cli/findings.h"
#include "ide/uri.h"

// The file of the latest finding, for counting columns.
typedef struct Source {
    const char *path;
    Buffer contents;
    Lines lines;
} Source;

static void source_free(Source *source) {
    buffer_free(&source->contents);
    lines_free(&source->lines);
}

// SARIF counts columns in UTF-16 code units, not in bytes.
static uint32_t utf16_column(Source *source, FilePlace place) {
    if (!source->path || strcmp(source->path, place.path) != 0) {
        source_free(source);
        source->path = place.path;
        file_read(place.path, &source->contents);
        source->lines = lines_index(buffer_text(&source->contents));
    }
    if (place.column > lines_text(&source->lines, place.line - 1).size + 1)
        return place.column;
    Position position = {place.line - 1, place.column - 1};
    uint32_t offset = lines_offset(&source->lines, position, ENCODING_UTF8);
    return lines_position(&source->lines, offset, ENCODING_UTF16).column + 1;
}

static const char *rule_of(const Finding *finding) {
    return finding->code ? finding->code : "error";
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
        if (!map_get(&written, rule)) {
            map_put(&written, rule, &findings->items[i]);
            json_open_object(json, NULL);
            json_string(json, "id", rule);
            json_close_object(json);
        }
    }
    map_free(&written);
    json_close_array(json);
    json_close_object(json);
    json_close_object(json);
}

static void write_location(Json *json, Source *source, FilePlace place) {
    const char *relative = path_within(path_current(), place.path);
    Buffer uri = {0};
    buffer_add(&uri, relative ? "" : "file://");
    uri_add_escaped(&uri, relative ? relative : place.path);

    json_open_object(json, "physicalLocation");
    json_open_object(json, "artifactLocation");
    json_text(json, "uri", buffer_text(&uri));
    json_close_object(json);
    if (place.line > 0) {
        json_open_object(json, "region");
        json_integer(json, "startLine", place.line);
        if (place.column > 0)
            json_integer(json, "startColumn", utf16_column(source, place));
        json_close_object(json);
    }
    json_close_object(json);
    buffer_free(&uri);
}

static void write_result(Json *json, Source *source, const Finding *finding) {
    json_open_object(json, NULL);
    json_string(json, "ruleId", rule_of(finding));
    json_string(json, "level", finding_level(finding));
    json_open_object(json, "message");
    json_string(json, "text", finding->message);
    json_close_object(json);
    json_open_array(json, "locations");
    json_open_object(json, NULL);
    write_location(json, source, finding->place);
    json_close_object(json);
    json_close_array(json);
    json_close_object(json);
}

void sarif_print(const Findings *findings) {
    Json json = {0};
    Source source = {0};
    json_open_object(&json, NULL);
    json_string(&json, "$schema", "https://json.schemastore.org/sarif-2.1.0.json");
    json_string(&json, "version", "2.1.0");
    json_open_array(&json, "runs");
    json_open_object(&json, NULL);
    write_tool(&json, findings);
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
