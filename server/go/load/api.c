#include "go/load/api.h"

#include <limits.h>

#include "base/os/path.h"
#include "go/load/entry.h"

enum {
    OLDEST_LISTED = 10
};

// Unlike the folder `api`, this comes with every form of the toolchain.
static const char manifest[] = "src/cmd/vendor/golang.org/x/tools/internal/stdlib/manifest.go";

typedef struct PackageApi {
    int version; // of its oldest part
    Map additions;
} PackageApi;

// `line` follows the first quote of `{"(*Builder).Cap", Method, 12, ""},`.
static void add_symbol(Arena *arena, PackageApi *api, Text line) {
    Text symbol = text_cut(&line, '"');
    text_cut(&line, ',');
    text_cut(&line, ',');
    int version = line.size ? (int)strtol(line.data, NULL, 10) : 0;
    if (version < api->version)
        api->version = version;
    if (version < OLDEST_LISTED)
        return;
    Text first = text_cut(&symbol, '.');
    text_skip(&first, "(");
    text_skip(&first, "*");
    first.size -= text_ends_with(first, ")");
    Name name = name_intern(symbol.size ? symbol : first);
    ApiAddition *addition = arena_new(arena, ApiAddition);
    *addition = (ApiAddition){symbol.size ? name_intern(text_cut(&first, '[')) : NULL, version,
                              map_get(&api->additions, name)};
    map_put(&api->additions, name, addition);
}

static void read_manifest(Workspace *workspace) {
    Arena *arena = &workspace->arena;
    Buffer contents = {0};
    workspace->apis.arena = arena;
    if (workspace_goroot(workspace))
        file_read(path_join(workspace_goroot(workspace), manifest), &contents);
    PackageApi *api = NULL;
    for (Text rest = buffer_text(&contents); rest.size;) {
        Text line = text_cut(&rest, '\n');
        if (api && text_skip(&line, "\t\t{\"")) {
            add_symbol(arena, api, line);
        } else if (text_skip(&line, "\t\"")) {
            api = arena_new(arena, PackageApi);
            *api = (PackageApi){INT_MAX, {.arena = arena}};
            map_put(&workspace->apis, name_intern(text_cut(&line, '"')), api);
        }
    }
    buffer_free(&contents);
}

static const PackageApi *api_of(Workspace *workspace, Name path) {
    if (!workspace->apis.arena)
        read_manifest(workspace);
    return map_get(&workspace->apis, path);
}

const ApiAddition *api_additions(const Package *package, Name name) {
    const PackageApi *api = package->is_standard ? api_of(package->workspace, package->path) : NULL;
    return api ? map_get(&api->additions, name) : NULL;
}

int api_package_version(Workspace *workspace, Name path) {
    const PackageApi *api = api_of(workspace, path);
    return api && api->version >= OLDEST_LISTED && api->version != INT_MAX ? api->version : 0;
}
