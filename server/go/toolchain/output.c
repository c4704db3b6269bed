// Reading what `go list -export` prints: a JSON object for each package on standard output, and on
// standard error the compiler's remarks, each package's under a line "# name".
#include <cJSON.h>
#include <string.h>

#include "base/os/path.h"
#include "go/toolchain/run.h"

typedef struct Reader {
    CompilerRun *run;
    Compiled *compiled; // NULL in a section that was not asked for
    Name directory;
} Reader;

// A name is "path", or "path [path.test]" or "path_test [path.test]" for what `go test` builds.
static Reader reader_for(CompilerRun *run, Text name) {
    Text bracket = name;
    Text path = text_cut(&bracket, ' ');
    if (text_skip(&bracket, "[") && text_ends_with(bracket, ".test]"))
        path = text_slice(bracket, 0, bracket.size - strlen(".test]"));
    Name directory = map_get(&run->directories, name_intern(path));
    if (!directory)
        return (Reader){.run = run};
    Compiled *compiled = map_get(&run->results, name_intern(name));
    if (!compiled) {
        compiled = arena_new(&run->arena, Compiled);
        map_put(&run->results, name_intern(name), compiled);
    }
    return (Reader){run, compiled, directory};
}

// A relative path starts from the folder that `go` ran in; flags.c sees to that.
static Name resolve_path(const Reader *reader, Text printed) {
    Name path = compiler_original_path(printed);
    if (path_is_absolute(path) || path[0] == '<')
        return path;
    return path_join(reader->run->program.directory, path);
}

static void read_remark(const Reader *reader, Text line) {
    Text path;
    Text message;
    FilePlace place;
    if (!remark_split(line, &path, &place, &message))
        return;
    Remark remark = remark_parse(place, message);
    if (remark.kind == REMARK_DETAIL)
        return;
    Arena *arena = &reader->run->arena;
    place.path = resolve_path(reader, path);
    remark = remark_parse(place, text_of(text_copy(arena, remark.message)));
    remark.order = reader->compiled->remarks.count;
    arena_push(arena, &reader->compiled->remarks, remark);
}

// What is indented belongs to a listing, and is no remark.
static void read_line(const Reader *reader, Text line) {
    Text *output = &reader->compiled->output;
    if (reader->run->keeps_output) {
        output->data = output->data ? output->data : line.data;
        output->size = (size_t)(line.data + line.size - output->data);
    }
    if (!text_starts_with(line, "\t") && !text_starts_with(line, "  "))
        read_remark(reader, line);
}

static void read_errors(const Reader *reader, Text text) {
    Arena *arena = &reader->run->arena;
    while (text.size) {
        Text path;
        Text message;
        Finding error = {.severity = SEVERITY_ERROR, .code = "compiler"};
        Text line = text_cut(&text, '\n');
        if (text_starts_with(line, "\t") || !remark_split(line, &path, &error.place, &message))
            continue;
        // A package that fails late has remarks among its errors.
        RemarkKind kind = remark_parse(error.place, message).kind;
        error.place.path = resolve_path(reader, path);
        error.message = text_copy(arena, message);
        if (kind == REMARK_ESCAPE_NOTE && path_directory(error.place.path) == reader->directory)
            arena_push(arena, &reader->compiled->errors, error);
    }
}

static const char *string_member(const cJSON *object, const char *key) {
    const char *string = cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(object, key));
    return string ? string : "";
}

static void read_package(CompilerRun *run, const cJSON *package) {
    Reader reader = reader_for(run, text_of(string_member(package, "ImportPath")));
    const cJSON *error = cJSON_GetObjectItemCaseSensitive(package, "Error");
    if (!error)
        error = cJSON_GetArrayItem(cJSON_GetObjectItemCaseSensitive(package, "DepsErrors"), 0);
    if (!error || !reader.compiled)
        return;
    const char *place = string_member(error, "Pos");
    Text words = text_trim(text_of(string_member(error, "Err")));
    if (text_starts_with(words, "# ") && text_find(words, text_of("\n")))
        text_cut(&words, '\n');
    reader.compiled->fault =
        arena_printf(&run->arena, "%s%s%.*s", place, *place ? ": " : "", TEXT_FORMAT(words));
    read_errors(&reader, text_of(reader.compiled->fault));
}

static int compare_remarks(const void *left_remark, const void *right_remark) {
    const Remark *left = left_remark;
    const Remark *right = right_remark;
    int order = file_place_compare(left->place, right->place);
    return order ? order : (left->order > right->order) - (left->order < right->order);
}

void output_read(CompilerRun *run, const ProcessResult *result) {
    Text objects = buffer_text(&result->output);
    const char *end = NULL;
    for (cJSON *package;
         (package = cJSON_ParseWithLengthOpts(objects.data, objects.size, &end, false));) {
        read_package(run, package);
        cJSON_Delete(package);
        objects = text_trim(text_slice(objects, (size_t)(end - objects.data), objects.size));
        if (!objects.size)
            break;
    }
    Reader reader = {.run = run};
    for (Text rest = buffer_text(&result->errors); rest.size;) {
        Text line = text_cut(&rest, '\n');
        if (text_skip(&line, "# "))
            reader = reader_for(run, line);
        else if (reader.compiled)
            read_line(&reader, line);
    }
    for (const MapEntry *entry = NULL; (entry = map_next(&run->results, entry));)
        array_sort(&((Compiled *)entry->value)->remarks, compare_remarks);
}
