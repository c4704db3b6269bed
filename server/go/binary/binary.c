// Finding the tables. The runtime's record of the module is the one place in writable data that
// points at the header of the function table, and then at that table's names.
#include "go/binary/binary.h"

#include <string.h>

#include "go/rules/rules.h"

static const uint64_t table_magic = 0xfffffff1; // since Go 1.20

// Indices of words.
enum {
    HEADER_FUNCTION_COUNT = 0,
    HEADER_NAMES = 3,
    HEADER_UNITS,
    HEADER_PATHS,
    HEADER_PC_TABLES,
    HEADER_FUNCTIONS,

    MODULE_TEXT = 22,
    MODULE_FUNCTION_DATA = 40,
    MODULE_TYPE_LIST_WORDS = 3,
};

static uint64_t header_word(const Image *image, Text header, uint32_t index) {
    return image_number(image, header, 8 + (uint64_t)index * image->word_size, image->word_size);
}

static bool is_table(const Image *image, Text header) {
    return image_number(image, header, 0, 4) == table_magic &&
           image_number(image, header, 7, 1) == image->word_size;
}

// 0 if there is none.
static uint64_t find_module(const Image *image, const Segment *segment) {
    for (uint64_t at = 0; at < segment->bytes.size; at += image->word_size) {
        uint64_t table = image_pointer(image, segment->address + at);
        Text header = image_at(image, table);
        if (is_table(image, header) &&
            image_pointer(image, segment->address + at + image->word_size) ==
                table + header_word(image, header, HEADER_NAMES))
            return segment->address + at;
    }
    return 0;
}

// "go1.27.3", from the record that `go version` reads; NULL without one.
static const char *find_version(Arena *arena, const Segment *segment) {
    enum {
        ALIGNMENT = 16,
        VERSION_OFFSET = 32,
        LONGEST = 127
    };
    for (uint64_t at = -segment->address % ALIGNMENT; at < segment->bytes.size; at += ALIGNMENT) {
        Text record = bytes_from(segment->bytes, at);
        if (record.size <= VERSION_OFFSET || !text_starts_with(record, "\xff Go buildinf:"))
            continue;
        size_t size = (unsigned char)record.data[VERSION_OFFSET];
        Text version = bytes_from(record, VERSION_OFFSET + 1);
        return text_copy(
            arena, text_slice(version, 0, size <= LONGEST && size <= version.size ? size : 0));
    }
    return NULL;
}

// The N of go1.N; 0 if there is none.
static int minor_version(const char *version) {
    enum {
        HIGHEST = 9999
    };
    const char *start = strstr(version, "go1.");
    long number = start ? strtol(start + strlen("go1."), NULL, 10) : 0;
    return number > 0 && number <= HIGHEST ? (int)number : 0;
}

// A table of strings, up to its last terminator, so that each string in it is whole.
static Text strings_between(Text header, uint64_t start, uint64_t end) {
    Text table = bytes_from(text_slice(header, 0, end < header.size ? end : header.size), start);
    while (table.size > 0 && table.data[table.size - 1] != '\0')
        table.size--;
    return table;
}

static const char *read_tables(Binary *binary, uint64_t module, const Rules *rules) {
    const Image *image = &binary->image;
    Text header = image_at(image, image_pointer(image, module));
    uint64_t starts[HEADER_FUNCTIONS + 1];
    for (uint32_t i = 0; i < COUNT_OF(starts); i++)
        starts[i] = header_word(image, header, i);
    uint64_t data = MODULE_FUNCTION_DATA + (rules->records_type_lists ? MODULE_TYPE_LIST_WORDS : 0);
    binary->instruction_size = (uint32_t)image_number(image, header, 6, 1);
    binary->text = image_pointer(image, module + (uint64_t)MODULE_TEXT * image->word_size);
    binary->names = strings_between(header, starts[HEADER_NAMES], starts[HEADER_UNITS]);
    binary->files_of_units = bytes_from(header, starts[HEADER_UNITS]);
    binary->paths = strings_between(header, starts[HEADER_PATHS], starts[HEADER_PC_TABLES]);
    binary->pc_tables = bytes_from(header, starts[HEADER_PC_TABLES]);
    binary->functions = bytes_from(header, starts[HEADER_FUNCTIONS]);
    binary->function_data = image_at(image, image_pointer(image, module + data * image->word_size));
    binary->function_count = (uint32_t)starts[HEADER_FUNCTION_COUNT];
    bool is_whole = starts[HEADER_FUNCTION_COUNT] < binary->functions.size / 8 &&
                    binary->names.size && binary->instruction_size && binary->function_data.size;
    return is_whole && binary_is_in_order(binary) ? NULL : "its function table is damaged";
}

const char *binary_read(Arena *arena, Text file, Binary *binary) {
    *binary = (Binary){0};
    const Image *image = &binary->image;
    const char *fault = image_read(arena, file, &binary->image);
    if (fault)
        return fault;
    uint64_t module = 0;
    for (uint32_t i = image->segments.count; i-- > 0;) {
        const Segment *segment = &image->segments.items[i];
        if (segment->is_writable && !binary->go_version)
            binary->go_version = find_version(arena, segment);
        if (segment->is_writable && !module)
            module = find_module(image, segment);
    }
    if (!binary->go_version)
        return "it is not a Go program";
    int version = minor_version(binary->go_version);
    if (!module || !version || rules_coverage(version) == COVERAGE_TOO_NEW) {
        return arena_printf(arena, "its tables are of a version that inlens does not know (%s)",
                            *binary->go_version ? binary->go_version : "an old Go");
    }
    return read_tables(binary, module, rules_for(version));
}
