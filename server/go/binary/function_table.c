// One function's record, and its tables from a place in its code to a number.
#include "go/binary/binary.h"

// Offsets of the 32-bit members of a function's record, and of a call in its inline tree.
enum {
    RECORD_NAME = 4,
    RECORD_STACK_TABLE = 16,
    RECORD_FILE_TABLE = 20,
    RECORD_LINE_TABLE = 24,
    RECORD_TABLE_COUNT = 28,
    RECORD_UNIT = 32,
    RECORD_START_LINE = 36,
    RECORD_DATA_COUNT = 43, // one byte
    RECORD_SIZE = 44,       // the offsets of more tables follow, and then those of data

    CALL_NAME = 4,
    CALL_PLACE = 8,
    CALL_SIZE = 16,

    TABLE_OF_CALLS = 2,
    DATA_OF_CALLS = 3,
    DEEPEST_INLINING = 1000,
};

static uint32_t member(const Binary *binary, Text record, uint64_t offset) {
    return (uint32_t)image_number(&binary->image, record, offset, 4);
}

static const char *string_at(Text table, uint32_t offset) {
    return offset < table.size ? table.data + offset : "?";
}

static uint32_t start_of(const Binary *binary, uint32_t index) {
    return member(binary, binary->functions, 8 * (uint64_t)index);
}

bool binary_is_in_order(const Binary *binary) {
    for (uint32_t i = 0; i < binary->function_count; i++)
        if (start_of(binary, i) > start_of(binary, i + 1))
            return false;
    return start_of(binary, binary->function_count) <= image_at(&binary->image, binary->text).size;
}

// A stretch of code with one value. The table is pairs of steps, of the value and of the place.
typedef struct Stretch {
    Text rest;
    uint64_t start;
    uint64_t end;
    int32_t value;
} Stretch;

static uint32_t take_number(Text *bytes) {
    uint32_t number = 0;
    for (uint32_t shift = 0; bytes->size > 0 && shift < 32; shift += 7) {
        unsigned char byte = (unsigned char)*bytes->data++;
        bytes->size--;
        number |= (uint32_t)(byte & 0x7f) << shift;
        if (byte < 0x80)
            break;
    }
    return number;
}

static Stretch before_table(const Binary *binary, uint32_t table) {
    return (Stretch){.rest = table ? bytes_from(binary->pc_tables, table) : text_of(""),
                     .value = -1};
}

// Each step moves on, and none starts at or past `size`, so the work is bounded by the code.
static bool next_stretch(const Binary *binary, Stretch *stretch, uint32_t size) {
    uint32_t step = take_number(&stretch->rest);
    if ((step == 0 && stretch->end > 0) || stretch->end >= size)
        return false;
    stretch->value = (int32_t)((uint32_t)stretch->value + (step & 1 ? ~(step >> 1) : step >> 1));
    stretch->start = stretch->end;
    stretch->end += (uint64_t)take_number(&stretch->rest) * binary->instruction_size;
    stretch->end = stretch->end < size ? stretch->end : size;
    return stretch->end > stretch->start;
}

static int32_t value_at(const Binary *binary, const BuiltFunction *function, uint32_t table,
                        uint32_t offset) {
    for (Stretch stretch = before_table(binary, table);
         next_stretch(binary, &stretch, function->size);)
        if (offset < stretch.end)
            return stretch.value;
    return -1;
}

static const char *path_at(const Binary *binary, const BuiltFunction *function, uint32_t offset) {
    int32_t file =
        value_at(binary, function, member(binary, function->record, RECORD_FILE_TABLE), offset);
    uint64_t index = (uint64_t)member(binary, function->record, RECORD_UNIT) + (uint32_t)file;
    return file < 0 ? "?"
                    : string_at(binary->paths, member(binary, binary->files_of_units, 4 * index));
}

BuiltFunction binary_function(const Binary *binary, uint32_t index) {
    Text record =
        bytes_from(binary->functions, member(binary, binary->functions, 8 * (uint64_t)index + 4));
    BuiltFunction function = {
        .name = string_at(binary->names, member(binary, record, RECORD_NAME)),
        .address = binary->text + start_of(binary, index),
        .size = start_of(binary, index + 1) - start_of(binary, index),
        .line = member(binary, record, RECORD_START_LINE),
        .record = record,
    };
    Stretch stack = before_table(binary, member(binary, record, RECORD_STACK_TABLE));
    while (next_stretch(binary, &stack, function.size))
        if (stack.value > (int32_t)function.frame)
            function.frame = (uint32_t)stack.value;
    function.size = stack.end > 0 ? (uint32_t)stack.end : function.size;
    function.path = path_at(binary, &function, 0);
    return function;
}

static uint32_t table_of_calls(const Binary *binary, Text record) {
    bool has_it = member(binary, record, RECORD_TABLE_COUNT) > TABLE_OF_CALLS;
    return has_it ? member(binary, record, RECORD_SIZE + 4 * TABLE_OF_CALLS) : 0;
}

static Text tree_of_calls(const Binary *binary, Text record) {
    uint64_t data =
        RECORD_SIZE + 4 * ((uint64_t)member(binary, record, RECORD_TABLE_COUNT) + DATA_OF_CALLS);
    bool has_it = image_number(&binary->image, record, RECORD_DATA_COUNT, 1) > DATA_OF_CALLS;
    return has_it ? bytes_from(binary->function_data, member(binary, record, data)) : text_of("");
}

static uint32_t call_member(const Binary *binary, Text tree, int32_t call, uint32_t offset) {
    return member(binary, tree, (uint64_t)call * CALL_SIZE + offset);
}

typedef Array(Stretch) Stretches;

static int32_t search_stretches(const Stretches *stretches, uint32_t offset) {
    uint32_t low = 0;
    for (uint32_t high = stretches->count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (stretches->items[middle].end <= offset)
            low = middle + 1;
        else
            high = middle;
    }
    return low < stretches->count ? stretches->items[low].value : -1;
}

// A call comes after the one that it lies in, and each has an instruction of its own in that one.
InlinedCopies binary_copies(Arena *arena, const Binary *binary, const BuiltFunction *function) {
    Text tree = tree_of_calls(binary, function->record);
    Stretches stretches = {0};
    InlinedCopies copies = {0};
    Stretch next = before_table(binary, table_of_calls(binary, function->record));
    while (next_stretch(binary, &next, function->size)) {
        if (next.value >= (int64_t)function->size || next.value >= (int64_t)(tree.size / CALL_SIZE))
            next.value = -1;
        array_push(&stretches, next);
        while (next.value >= (int64_t)copies.count)
            arena_push(arena, &copies, (InlinedCopy){0});
        if (next.value >= 0)
            copies.items[next.value].size += (uint32_t)(next.end - next.start);
    }
    for (int32_t i = (int32_t)copies.count; i-- > 0;) {
        int32_t parent = search_stretches(&stretches, call_member(binary, tree, i, CALL_PLACE));
        copies.items[i].name = string_at(binary->names, call_member(binary, tree, i, CALL_NAME));
        copies.items[i].is_direct = parent < 0;
        if (parent >= 0 && parent < i)
            copies.items[parent].size += copies.items[i].size;
    }
    array_free(&stretches);
    return copies;
}

static uint32_t function_before(const Binary *binary, uint64_t offset) {
    uint32_t low = 0;
    for (uint32_t high = binary->function_count; high - low > 1;) {
        uint32_t middle = low + (high - low) / 2;
        *(start_of(binary, middle) <= offset ? &low : &high) = middle;
    }
    return low;
}

SourceFrames binary_frames_at(Arena *arena, const Binary *binary, uint64_t address) {
    SourceFrames frames = {0};
    BuiltFunction function =
        binary_function(binary, function_before(binary, address - binary->text));
    if (binary->function_count == 0 || address - function.address >= function.size)
        return frames;
    Text tree = tree_of_calls(binary, function.record);
    uint32_t lines = member(binary, function.record, RECORD_LINE_TABLE);
    uint32_t offset = (uint32_t)(address - function.address);
    for (int32_t call = 0; call >= 0 && frames.count < DEEPEST_INLINING;) {
        call = value_at(binary, &function, table_of_calls(binary, function.record), offset);
        int32_t line = value_at(binary, &function, lines, offset);
        SourceFrame frame = {function.name, path_at(binary, &function, offset),
                             line > 0 ? (uint32_t)line : 0};
        if (call >= 0) {
            frame.function = string_at(binary->names, call_member(binary, tree, call, CALL_NAME));
            offset = call_member(binary, tree, call, CALL_PLACE);
        }
        arena_push(arena, &frames, frame);
    }
    return frames;
}
