// An executable file as it would lie in memory: ELF, Mach-O or PE. No offset in it is trusted: a
// read outside the file gives zeros or an empty text.
#pragma once

#include "base/array.h"
#include "base/text.h"

typedef struct Segment {
    uint64_t address;
    Text bytes;
    bool is_writable;
} Segment;

// A pointer that only the loader fills in.
typedef struct Relocation {
    uint64_t address;
    uint64_t value;
} Relocation;

typedef struct Image {
    const char *format;
    bool is_big_endian;
    uint32_t word_size;
    Array(Segment) segments;
    Array(Relocation) relocations; // by address
    uint64_t chain_base;           // not 0 if pointers are links in Mach-O's chains of fixups
} Image;

// Returns NULL, or what is wrong with the file. The image borrows `file`.
const char *image_read(Arena *arena, Text file, Image *image);
// From an address to the end of its segment.
Text image_at(const Image *image, uint64_t address);
uint64_t image_pointer(const Image *image, uint64_t address);
// The unsigned number of `size` bytes at an offset in `bytes`.
uint64_t image_number(const Image *image, Text bytes, uint64_t offset, uint32_t size);
// What follows an offset.
Text bytes_from(Text bytes, uint64_t offset);
