#include "support/zip.h"

#include <string.h>
#include <zlib.h>

#include "base/os/file.h"
#include "support/test.h"

// Little-endian, and padded with zeros, which stand for every field that is not needed here.
static void add_number(Buffer *out, size_t size, uint64_t number) {
    for (; size; size--, number >>= 8)
        buffer_add_byte(out, (char)number);
}

// What a file's own header and its line in the directory have in common.
static void add_description(Buffer *out, ZipEntry entry) {
    size_t size = strlen(entry.text);
    add_number(out, 10, 0);
    add_number(out, 4, crc32(0, (const Bytef *)entry.text, (uInt)size));
    add_number(out, 4, size);
    add_number(out, 4, size);
    add_number(out, 4, strlen(entry.name));
}

void zip_write(const char *path, const ZipEntry *entries, size_t count) {
    Buffer zip = {0};
    Buffer directory = {0};
    for (size_t i = 0; i < count; i++) {
        buffer_add(&directory, "PK\1\2");
        add_number(&directory, 2, 0);
        add_description(&directory, entries[i]);
        add_number(&directory, 10, 0);
        add_number(&directory, 4, zip.size);
        buffer_add(&directory, entries[i].name);
        buffer_add(&zip, "PK\3\4");
        add_description(&zip, entries[i]);
        buffer_printf(&zip, "%s%s", entries[i].name, entries[i].text);
    }
    size_t start = zip.size;
    buffer_add_text(&zip, buffer_text(&directory));
    buffer_add(&zip, "PK\5\6");
    add_number(&zip, 4, 0);
    add_number(&zip, 2, count);
    add_number(&zip, 2, count);
    add_number(&zip, 4, directory.size);
    add_number(&zip, 6, start);
    assert_true(file_write(path, buffer_text(&zip)));
    buffer_free(&directory);
    buffer_free(&zip);
}
