#include "go/binary/sizes.h"

#include <inttypes.h>
#include <string.h>

static Share *add_share(Arena *arena, Tally *tally, Text name, uint32_t size, int sign) {
    Name key = name_intern(name);
    tally->by_name.arena = arena;
    Share *share = map_get(&tally->by_name, key);
    if (!share) {
        share = arena_copy(arena, &(Share){.name = key}, sizeof *share);
        map_put(&tally->by_name, key, share);
        arena_push(arena, &tally->shares, share);
    }
    share->size += sign * (int64_t)size;
    share->count += sign;
    return share;
}

// The linker escapes the dots in the last part of a path, so the first one after it ends it.
static Text package_of(const char *name) {
    size_t end = strcspn(name, "[(");
    size_t start = end;
    while (start > 0 && name[start - 1] != '/')
        start--;
    const char *dot = memchr(name + start, '.', end - start);
    bool is_generated =
        text_starts_with(text_of(name), "type:") || text_starts_with(text_of(name), "go:");
    return dot && !is_generated ? (Text){name, (size_t)(dot - name)} : text_of("(no package)");
}

// "slices.Sort[...]" for any of its instances, in `buffer`; else the name.
static Text without_type_arguments(Buffer *buffer, const char *name) {
    const char *open = strchr(name, '[');
    const char *close = strrchr(name, ']');
    if (!open || close < open || text_starts_with(text_of(name), "type:"))
        return text_of(name);
    buffer->size = 0;
    buffer_printf(buffer, "%.*s[...%s", (int)(open - name), name, close);
    return buffer_text(buffer);
}

static void add_copies(Arena *arena, Sizes *sizes, Share *holder, InlinedCopies copies, int sign) {
    Buffer buffer = {0};
    for (uint32_t i = 0; i < copies.count; i++) {
        Text name = without_type_arguments(&buffer, copies.items[i].name);
        add_share(arena, &sizes->inlined, name, copies.items[i].size, sign);
        if (!sizes->looks_inside)
            continue;
        if (!holder->inside)
            holder->inside = arena_new(arena, Tally);
        if (copies.items[i].is_direct)
            add_share(arena, holder->inside, name, copies.items[i].size, sign);
    }
    buffer_free(&buffer);
}

void sizes_add(Arena *arena, Sizes *sizes, const Binary *binary, int sign) {
    Buffer buffer = {0};
    for (uint32_t i = 0; i < binary->function_count; i++) {
        BuiltFunction function = binary_function(binary, i);
        sizes->total += sign * (int64_t)function.size;
        const Share *package =
            add_share(arena, &sizes->packages, package_of(function.name), function.size, sign);
        Share *share =
            add_share(arena, &sizes->functions, text_of(function.name), function.size, sign);
        share->package = package->name;
        share->path = function.path;
        share->line = function.line;
        Text generic = without_type_arguments(&buffer, function.name);
        if (generic.data != function.name)
            add_share(arena, &sizes->generics, generic, function.size, sign);
        Arena scratch = {0};
        add_copies(arena, sizes, share, binary_copies(&scratch, binary, &function), sign);
        arena_free(&scratch);
    }
    buffer_free(&buffer);
}

static int compare_shares(const void *left_share, const void *right_share) {
    const Share *left = *(Share *const *)left_share;
    const Share *right = *(Share *const *)right_share;
    if (llabs(left->size) != llabs(right->size))
        return llabs(left->size) > llabs(right->size) ? -1 : 1;
    return strcmp(left->name, right->name);
}

static void rank(Tally *tally) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < tally->shares.count; i++) {
        Share *share = tally->shares.items[i];
        if (share->size != 0 || share->count != 0)
            tally->shares.items[kept++] = share;
        if (share->inside)
            rank(share->inside);
    }
    tally->shares.count = kept;
    array_sort(&tally->shares, compare_shares);
}

void sizes_rank(Sizes *sizes) {
    rank(&sizes->packages);
    rank(&sizes->functions);
    rank(&sizes->generics);
    rank(&sizes->inlined);
}

const char *size_in_words(Arena *arena, int64_t bytes, bool with_sign) {
    const char *sign = with_sign && bytes > 0 ? "+" : "";
    if (llabs(bytes) < 1000)
        return arena_printf(arena, "%s%" PRId64 " B", sign, bytes);
    bool is_large = llabs(bytes) >= INT64_C(1000000);
    return arena_printf(arena, "%s%.1f %s", sign, (double)bytes / (is_large ? 1e6 : 1e3),
                        is_large ? "MB" : "KB");
}
