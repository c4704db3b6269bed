#include "go/binary/image.h"

typedef struct Reader {
    Arena *arena;
    Text file;
    Image *image;
    bool is_truncated;
} Reader;

Text bytes_from(Text bytes, uint64_t offset) {
    return offset <= bytes.size ? text_slice(bytes, offset, bytes.size) : text_of("");
}

uint64_t image_number(const Image *image, Text bytes, uint64_t offset, uint32_t size) {
    bytes = bytes_from(bytes, offset);
    uint64_t number = 0;
    for (uint32_t i = 0; i < size && size <= bytes.size; i++)
        number = number << 8 | (unsigned char)bytes.data[image->is_big_endian ? i : size - 1 - i];
    return number;
}

static uint64_t number_at(Reader *reader, uint64_t offset, uint32_t size) {
    reader->is_truncated |= bytes_from(reader->file, offset).size < size;
    return image_number(reader->image, reader->file, offset, size);
}

static Text part_at(Reader *reader, uint64_t offset, uint64_t size) {
    Text rest = bytes_from(reader->file, offset);
    reader->is_truncated |= rest.size < size;
    return rest.size < size ? rest : text_slice(rest, 0, size);
}

static void add_segment(Reader *reader, uint64_t address, Text bytes, bool is_writable) {
    enum {
        MOST_SEGMENTS = 96
    };
    if (bytes.size > 0 && reader->image->segments.count < MOST_SEGMENTS)
        arena_push(reader->arena, &reader->image->segments,
                   ((Segment){address, bytes, is_writable}));
}

static int compare_relocations(const void *left_relocation, const void *right_relocation) {
    const Relocation *left = left_relocation;
    const Relocation *right = right_relocation;
    return (left->address > right->address) - (left->address < right->address);
}

// Those without a symbol are relative to where the file is loaded, which is taken to be 0.
static void read_elf_relocations(Reader *reader, Text dynamic) {
    enum {
        TAG_TABLE = 7,
        TAG_SIZE = 8
    };
    Image *image = reader->image;
    uint64_t word = image->word_size;
    uint64_t values[TAG_SIZE + 1] = {0};
    for (uint64_t at = 0; at + 2 * word <= dynamic.size; at += 2 * word) {
        uint64_t tag = image_number(image, dynamic, at, image->word_size);
        if (tag <= TAG_SIZE)
            values[tag] = image_number(image, dynamic, at + word, image->word_size);
    }
    Text table = image_at(image, values[TAG_TABLE]);
    for (uint64_t at = 0; at + 3 * word <= values[TAG_SIZE] && at + 3 * word <= table.size;
         at += 3 * word) {
        Relocation relocation = {image_number(image, table, at, image->word_size),
                                 image_number(image, table, at + 2 * word, image->word_size)};
        if (image_number(image, table, at + word, image->word_size) >> (word == 8 ? 32 : 8) == 0)
            arena_push(reader->arena, &image->relocations, relocation);
    }
    array_sort(&image->relocations, compare_relocations);
}

static void read_elf(Reader *reader) {
    enum {
        LOAD = 1,
        DYNAMIC = 2,
        WRITABLE = 2
    };
    Image *image = reader->image;
    image->format = "ELF";
    image->word_size = number_at(reader, 4, 1) == 1 ? 4 : 8;
    image->is_big_endian = number_at(reader, 5, 1) == 2;
    uint64_t word = image->word_size;
    uint64_t header = number_at(reader, 24 + word, image->word_size);
    uint64_t header_size = number_at(reader, 30 + 3 * word, 2);
    Text dynamic = text_of("");
    for (uint64_t i = number_at(reader, 32 + 3 * word, 2); i > 0; i--, header += header_size) {
        uint64_t type = number_at(reader, header, 4);
        if (type != LOAD && type != DYNAMIC)
            continue;
        Text bytes = part_at(reader, number_at(reader, header + word, image->word_size),
                             number_at(reader, header + 4 * word, image->word_size));
        uint64_t flags = number_at(reader, header + (word == 8 ? 4 : 24), 4);
        if (type == LOAD)
            add_segment(reader, number_at(reader, header + 2 * word, image->word_size), bytes,
                        flags & WRITABLE);
        else
            dynamic = bytes;
    }
    read_elf_relocations(reader, dynamic);
}

static void read_macho(Reader *reader) {
    enum {
        SEGMENT = 0x19,
        CHAINED_FIXUPS = 0x34,
        WRITABLE = 2,
        LEAST_COMMAND = 8
    };
    Image *image = reader->image;
    image->format = "Mach-O";
    image->word_size = 8;
    uint64_t command = 32;
    for (uint64_t i = number_at(reader, 16, 4); i > 0 && !reader->is_truncated; i--) {
        uint64_t type = number_at(reader, command, 4) & 0x7fffffff;
        if (type == SEGMENT) {
            Text bytes = part_at(reader, number_at(reader, command + 40, 8),
                                 number_at(reader, command + 48, 8));
            add_segment(reader, number_at(reader, command + 24, 8), bytes,
                        number_at(reader, command + 60, 4) & WRITABLE);
        } else if (type == CHAINED_FIXUPS && image->segments.count > 0) {
            image->chain_base = image->segments.items[0].address;
        }
        uint64_t size = number_at(reader, command + 4, 4);
        command += size < LEAST_COMMAND ? LEAST_COMMAND : size;
    }
}

static void read_pe(Reader *reader) {
    enum {
        MAGIC_64 = 0x20b,
        SECTION_SIZE = 40
    };
    Image *image = reader->image;
    uint64_t header = number_at(reader, 0x3c, 4);
    if (number_at(reader, header, 4) != 0x4550)
        return;
    uint64_t optional = header + 24;
    image->format = "PE";
    image->word_size = number_at(reader, optional, 2) == MAGIC_64 ? 8 : 4;
    uint64_t base = number_at(reader, optional + 32 - image->word_size, image->word_size);
    uint64_t section = optional + number_at(reader, header + 20, 2);
    for (uint64_t i = number_at(reader, header + 6, 2); i > 0; i--, section += SECTION_SIZE) {
        Text bytes =
            part_at(reader, number_at(reader, section + 20, 4), number_at(reader, section + 16, 4));
        add_segment(reader, base + number_at(reader, section + 12, 4), bytes,
                    number_at(reader, section + 36, 4) >> 31);
    }
}

const char *image_read(Arena *arena, Text file, Image *image) {
    Reader reader = {arena, file, image, false};
    *image = (Image){0};
    if (text_starts_with(file, "\177ELF"))
        read_elf(&reader);
    else if (text_starts_with(file, "\xcf\xfa\xed\xfe"))
        read_macho(&reader);
    else if (text_starts_with(file, "MZ"))
        read_pe(&reader);
    else if (text_starts_with(file, "\xca\xfe\xba\xbe"))
        return "it holds programs for several processors; take one out with lipo -thin";
    if (!image->format)
        return "it is not a program in the ELF, Mach-O or PE format";
    return reader.is_truncated ? "it is cut short" : NULL;
}

Text image_at(const Image *image, uint64_t address) {
    for (uint32_t i = 0; i < image->segments.count; i++) {
        const Segment *segment = &image->segments.items[i];
        if (address >= segment->address && address - segment->address < segment->bytes.size)
            return bytes_from(segment->bytes, address - segment->address);
    }
    return text_of("");
}

uint64_t image_pointer(const Image *image, uint64_t address) {
    enum {
        CHAIN_TARGET_BITS = 36
    };
    const Relocation *found =
        image->relocations.count == 0
            ? NULL
            : bsearch(&(Relocation){address, 0}, image->relocations.items, image->relocations.count,
                      sizeof *found, compare_relocations);
    if (found)
        return found->value;
    uint64_t value = image_number(image, image_at(image, address), 0, image->word_size);
    if (!image->chain_base)
        return value;
    value &= (UINT64_C(1) << CHAIN_TARGET_BITS) - 1;
    return value < image->chain_base ? value + image->chain_base : value;
}
