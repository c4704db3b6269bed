#include "go/profile/unpack.h"

#define ZLIB_CONST
#include <zlib.h>

#include "go/profile/pprof.h"

enum {
    GZIP_ONLY = 16,         // added to zlib's window size
    MESSAGE_LIMIT = 1 << 29 // bytes of memory; an empty sample takes forty times its encoding
};

static const char too_large[] = "it is too large: inlens reads profiles up to 128 MB, unpacked";

static const char *inflate_all(Text bytes, Buffer *plain) {
    z_stream stream = {.next_in = (const Bytef *)bytes.data, .avail_in = (uInt)bytes.size};
    int status = inflateInit2(&stream, MAX_WBITS + GZIP_ONLY);
    while (status == Z_OK && plain->size <= PROFILE_SIZE_LIMIT) {
        char piece[1 << 16];
        stream.next_out = (Bytef *)piece;
        stream.avail_out = sizeof piece;
        status = inflate(&stream, Z_NO_FLUSH);
        buffer_add_text(plain, (Text){piece, sizeof piece - stream.avail_out});
    }
    inflateEnd(&stream);
    if (plain->size > PROFILE_SIZE_LIMIT)
        return too_large;
    if (status == Z_BUF_ERROR)
        return "it is cut short; was it still being written?";
    return status == Z_STREAM_END ? NULL : "its compressed data is damaged";
}

typedef struct Budget {
    Arena *arena;
    size_t used;
} Budget;

static void *allocate(void *context, size_t size) {
    Budget *budget = context;
    budget->used += size;
    return budget->used > MESSAGE_LIMIT ? NULL : arena_allocate(budget->arena, size);
}

static void keep(void *context, void *memory) {
    (void)context;
    (void)memory;
}

static const char *why_foreign(Text bytes) {
    Text start = text_slice(bytes, 0, bytes.size < 32 ? bytes.size : 32);
    if (text_find(start, text_of(" profile: ")) || text_starts_with(start, "--- "))
        return "it is a profile in text form; write it with debug=0";
    if (text_starts_with(start, "go 1."))
        return "it is an execution trace, not a pprof profile";
    return "it is not a pprof profile, or it is cut short";
}

static const char *decode(Arena *arena, Text bytes, const Pprof__Profile **message) {
    if (bytes.size == 0)
        return "it is empty; a CPU profile is written only when profiling stops";
    Budget budget = {arena, 0};
    ProtobufCAllocator allocator = {allocate, keep, &budget};
    *message = pprof__profile__unpack(&allocator, bytes.size, (const uint8_t *)bytes.data);
    if (budget.used > MESSAGE_LIMIT)
        return "it is too large: its samples would take over 512 MB of memory";
    return *message && (*message)->n_sample_types > 0 ? NULL : why_foreign(bytes);
}

const char *profile_unpack(Arena *arena, Text bytes, const Pprof__Profile **message) {
    if (!text_starts_with(bytes, "\x1f\x8b"))
        return decode(arena, bytes, message);
    Buffer plain = {0};
    const char *fault = inflate_all(bytes, &plain);
    fault = fault ? fault : decode(arena, buffer_text(&plain), message);
    buffer_free(&plain);
    return fault;
}
