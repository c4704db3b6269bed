#include "go/search/word_index.h"

#include <ctype.h>

#include "base/os/path.h"
#include "go/load/watch.h"

enum {
    BYTES_PER_BIT = 4, // at most; then about one file in thirty is read in vain
    FEWEST_BITS = 64,
    SIZE_LIMIT = 32 << 20, // of the index; further files are left out
};

// A Bloom filter with two bits for each word.
typedef struct FileWords {
    FileStatus stamp;
    uint32_t mask; // the number of bits, less one
    uint8_t bits[];
} FileWords;

struct WordIndex {
    Arena arena;
    Map files;   // FileWords by path
    Map folders; // a set of those that are done
    bool is_done;
};

WordIndex *word_index_create(void) {
    return memory_allocate(sizeof(WordIndex));
}

void word_index_free(WordIndex *index) {
    map_free(&index->files);
    map_free(&index->folders);
    arena_free(&index->arena);
    free(index);
}

// As word_find sees them.
static size_t word_size(Text text, size_t start) {
    size_t end = start;
    while (end < text.size && (isalnum((unsigned char)text.data[end]) || text.data[end] == '_'))
        end++;
    return end - start;
}

static void set_bit(FileWords *words, uint64_t number) {
    words->bits[(number & words->mask) / 8] |= (uint8_t)(1U << (number % 8));
}

static bool has_bit(const FileWords *words, uint64_t number) {
    return words->bits[(number & words->mask) / 8] & (1U << (number % 8));
}

static FileWords *words_of(Arena *arena, Text text) {
    uint32_t bit_count = FEWEST_BITS;
    while (bit_count < text.size / BYTES_PER_BIT)
        bit_count *= 2;
    FileWords *words = arena_allocate(arena, sizeof *words + (bit_count / 8));
    words->mask = bit_count - 1;
    for (size_t start = 0, size = 0; start < text.size; start += size + 1) {
        size = word_size(text, start);
        if (size > 0) {
            uint64_t hash = text_hash(text_slice(text, start, start + size));
            set_bit(words, hash);
            set_bit(words, hash >> 32);
        }
    }
    return words;
}

static void add_file(WordIndex *index, Name path) {
    FileStatus stamp = stamp_take(path);
    Buffer text = {0};
    if (!map_get(&index->files, path) && stamp_is_settled(stamp) && file_read(path, &text)) {
        FileWords *words = words_of(&index->arena, buffer_text(&text));
        words->stamp = stamp;
        map_put(&index->files, path, words);
    }
    buffer_free(&text);
}

static void add_folder(WordIndex *index, const Package *package, Request *request) {
    Arena scratch = {0};
    Strings names = {0};
    file_list(&scratch, package->directory, &names);
    for (uint32_t i = 0; i < names.count && !request_stopped(request); i++)
        if (package_admits_file(package, names.items[i], text_of("")))
            add_file(index, path_join(package->directory, names.items[i]));
    if (!request_stopped(request))
        map_put(&index->folders, package->directory, index);
    arena_free(&scratch);
}

void word_index_fill(WordIndex *index, Session *session, Request *request) {
    if (index->is_done)
        return;
    Packages packages = {0};
    session_packages(session, &packages);
    for (uint32_t i = 0; i < packages.count && !request_stopped(request); i++)
        if (index->arena.size < SIZE_LIMIT &&
            !map_get(&index->folders, packages.items[i]->directory))
            add_folder(index, packages.items[i], request);
    index->is_done = !request_stopped(request);
    array_free(&packages);
}

bool word_index_rules_out(const WordIndex *index, Name path, Name word) {
    const FileWords *words = index ? map_get(&index->files, path) : NULL;
    Text text = text_of(word);
    if (!words || word_size(text, 0) < text.size)
        return false;
    uint64_t hash = text_hash(text);
    return !(has_bit(words, hash) && has_bit(words, hash >> 32)) &&
           stamp_is_current(words->stamp, path);
}
