// A built Go program, read from the tables that its runtime keeps for stack traces. So it needs no
// symbols and no DWARF. Names and paths borrow from the file, and are terminated.
#pragma once

#include "go/binary/image.h"

typedef struct Binary {
    Image image;
    const char *go_version;
    uint32_t function_count;
    uint32_t instruction_size; // the least
    uint64_t text;
    Text names;
    Text files_of_units;
    Text paths;
    Text pc_tables;
    Text functions;
    Text function_data;
} Binary;

typedef struct BuiltFunction {
    const char *name;
    uint64_t address;
    uint32_t size;  // of its code, without the padding after it
    uint32_t frame; // the most stack that it takes, besides the return address
    const char *path;
    uint32_t line;
    Text record;
} BuiltFunction;

// One call that was inlined.
typedef struct InlinedCopy {
    const char *name;
    uint32_t size;  // with the copies inside it
    bool is_direct; // not inside another copy
} InlinedCopy;

typedef struct SourceFrame {
    const char *function;
    const char *path;
    uint32_t line;
} SourceFrame;

typedef Array(InlinedCopy) InlinedCopies;
typedef Array(SourceFrame) SourceFrames;

// Returns NULL, or what is wrong with the file.
const char *binary_read(Arena *arena, Text file, Binary *binary);
// They are in order of address.
BuiltFunction binary_function(const Binary *binary, uint32_t index);
InlinedCopies binary_copies(Arena *arena, const Binary *binary, const BuiltFunction *function);
// The innermost first; none for an address outside all code.
SourceFrames binary_frames_at(Arena *arena, const Binary *binary, uint64_t address);

// For binary_read: whether the functions follow each other, within the code of the file.
bool binary_is_in_order(const Binary *binary);
