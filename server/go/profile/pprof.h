// Reading a pprof profile. What is read has been checked: every reference holds, and no sum of
// values overflows.
#pragma once

#include "base/array.h"
#include "base/name.h"

enum {
    PROFILE_SIZE_LIMIT = 128 << 20, // bytes, once unpacked
    PROFILE_FRAME_LIMIT = 50000000, // in all samples together
};

typedef struct SampleType {
    Name name; // "cpu", "alloc_space"
    Name unit; // "nanoseconds", "bytes", "count"
} SampleType;

// No two have the same symbol and path.
typedef struct ProfileFunction {
    uint32_t index; // in Profile.functions
    Name symbol;
    Name path;           // as it was on the machine that built the program
    uint32_t start_line; // 0 if it is not recorded
} ProfileFunction;

// No two have the same function and number.
typedef struct ProfileLine {
    uint32_t index; // in Profile.lines
    uint32_t number;
    const ProfileFunction *function;
} ProfileLine;

typedef struct StackFrame {
    const ProfileLine *line;
    uint64_t address; // 0 if it is not recorded
    bool is_inlined;  // into the next frame
} StackFrame;

// The innermost first.
typedef Array(StackFrame) Stack;

typedef struct ProfileSample {
    Array(const Stack *) locations;
    const int64_t *values; // one for each sample type
} ProfileSample;

typedef struct Profile {
    Array(SampleType) types; // never empty
    uint32_t default_type;   // for a heap profile, the allocated bytes
    int64_t period;
    Array(ProfileFunction *) functions;
    Array(ProfileLine *) lines; // by function, then by number
    Array(ProfileSample) samples;
} Profile;

// Both return NULL, or why it is refused, as a phrase. It may be compressed with gzip or not.
const char *profile_read(Arena *arena, const char *path, Profile *profile);
const char *profile_parse(Arena *arena, Text bytes, Profile *profile);

// Replaces the contents of `stack`, which is on the heap.
void sample_stack(const ProfileSample *sample, Stack *stack);
// Sets the index of the sample type of that name, or for NULL the default. Returns NULL, or a
// message that lists those that the profile at `path` has.
const char *profile_choose_type(Arena *arena, const Profile *profile, const char *path,
                                const char *name, uint32_t *type);
