// The new names that a convention settles: a file's package, and the functions of a test file.
#include <ctype.h>

#include "base/os/path.h"
#include "go/features/completion/ranking.h"
#include "go/refactor/imports.h"

enum {
    SCORE_NEIGHBOURS_PACKAGE = 20
};

// The folder's name, less what a name cannot hold.
static const char *name_of_folder(Arena *arena, Name folder) {
    Buffer name = {0};
    const char *slash = strrchr(folder, '/');
    for (const char *next = slash ? slash + 1 : folder; *next; next++)
        if (isalpha((uint8_t)*next) || (name.size > 0 && isdigit((uint8_t)*next)))
            buffer_add_byte(&name, (char)tolower((uint8_t)*next));
    return buffer_finish(&name, arena);
}

static void add_package_name(Ranking *ranking, const char *name, int bonus) {
    if (!*name || token_of_word(text_of(name)) != TOKEN_NAME)
        return;
    ranking_add(ranking, (Candidate){name_of(name), .kind = SYMBOL_PACKAGE, .score = bonus});
    if (text_ends_with(text_of(ranking->cursor->file->path), "_test.go"))
        ranking_add(ranking,
                    (Candidate){name_of(arena_printf(ranking->cursor->arena, "%s_test", name)),
                                .kind = SYMBOL_PACKAGE, .score = bonus});
}

void add_package_names(Ranking *ranking) {
    const GoFile *file = ranking->cursor->file;
    Name folder = path_directory(file->path);
    GoFiles files = file->package->files;
    for (uint32_t i = 0; i < files.count; i++)
        if (files.items[i] != file && files.items[i]->package_name)
            add_package_name(ranking, files.items[i]->package_name, SCORE_NEIGHBOURS_PACKAGE);
    add_package_name(ranking, name_of_folder(ranking->cursor->arena, folder), 0);
    add_package_name(ranking, "main", 0);
}

bool add_test_functions(Ranking *ranking) {
    static const struct {
        const char *label;
        const char *snippet;
    } functions[] = {
        {"TestXxx(t *testing.T)", "Test${1:Xxx}(t *testing.T) {\n\t$0\n\\}"},
        {"BenchmarkXxx(b *testing.B)", "Benchmark${1:Xxx}(b *testing.B) {\n\t$0\n\\}"},
        {"FuzzXxx(f *testing.F)", "Fuzz${1:Xxx}(f *testing.F) {\n\t$0\n\\}"},
        {"TestMain(m *testing.M)", "TestMain(m *testing.M) {\n\t$0\n\tm.Run()\n\\}"},
    };
    const Cursor *cursor = ranking->cursor;
    if (cursor->previous.kind != TOKEN_FUNC || !cursor->decl ||
        cursor->previous.span.start != cursor->decl->span.start)
        return false;
    if (!cursor->file->is_test || !ranking->takes_snippets || !cursor_ends_line(cursor))
        return true;
    Name import = file_imports_path(cursor->file, name_of("testing")) ? NULL : name_of("testing");
    for (size_t i = 0; i < COUNT_OF(functions); i++)
        if (match_score(ranking->typed, functions[i].label) >= MATCH_PREFIX_IN_OTHER_CASE)
            ranking_add(ranking, (Candidate){name_of(functions[i].label), .kind = SYMBOL_SNIPPET,
                                             .import = import, .snippet = functions[i].snippet});
    return true;
}
