#include "go/profile/pprof.h"

#include <errno.h>
#include <string.h>

#include "base/map.h"
#include "base/os/file.h"
#include "go/profile/unpack.h"

enum {
    STRING_LIMIT = 4096 // bytes of a name or path that are kept
};

// Leaves room for the arithmetic of shares.
#define VALUE_LIMIT 1e18

static const char damaged[] = "it is damaged or cut short: it refers to entries that it lacks";

// The format names functions and locations by arbitrary numbers.
typedef struct Entry {
    uint64_t id;
    void *value;
} Entry;
typedef Array(Entry) Entries;

// A frame that waits for its line, until all are known and the equal ones can be merged.
typedef struct Mention {
    ProfileLine line;
    StackFrame *frame;
} Mention;

typedef struct Reader {
    Arena *arena;
    Arena scratch;
    const Pprof__Profile *message;
    Profile *profile;
    Name *strings;
    Map distinct; // functions, by symbol and path
    Entries functions;
    Entries locations;
    Array(Mention) mentions;
    const char *fault;
} Reader;

static Name string_at(Reader *reader, uint64_t index) {
    if (index >= reader->message->n_strings) {
        reader->fault = damaged;
        return name_of("");
    }
    ProtobufCBinaryData bytes = reader->message->strings[index];
    if (!reader->strings[index]) {
        const char *data = bytes.len > 0 ? (const char *)bytes.data : "";
        size_t size = strnlen(data, bytes.len < STRING_LIMIT ? bytes.len : STRING_LIMIT);
        reader->strings[index] = name_intern((Text){data, size});
    }
    return reader->strings[index];
}

static int compare_entries(const void *left_entry, const void *right_entry) {
    const Entry *left = left_entry;
    const Entry *right = right_entry;
    return (left->id > right->id) - (left->id < right->id);
}

static void *look_up(Reader *reader, const Entries *entries, uint64_t id) {
    if (id > 0 && id <= entries->count && entries->items[id - 1].id == id)
        return entries->items[id - 1].value;
    const Entry *entry = entries->count == 0
                             ? NULL
                             : bsearch(&(Entry){.id = id}, entries->items, entries->count,
                                       sizeof(Entry), compare_entries);
    reader->fault = entry ? reader->fault : damaged;
    return entry ? entry->value : NULL;
}

static uint32_t line_number(int64_t number) {
    return number > 0 && number <= INT32_MAX ? (uint32_t)number : 0;
}

static void read_types(Reader *reader) {
    Profile *profile = reader->profile;
    Name wanted = string_at(reader, reader->message->default_type);
    if (!*wanted || strcmp(wanted, "inuse_space") == 0)
        wanted = name_of("alloc_space");
    profile->default_type = (uint32_t)reader->message->n_sample_types - 1;
    for (uint32_t i = 0; i < reader->message->n_sample_types; i++) {
        const Pprof__SampleType *type = reader->message->sample_types[i];
        SampleType read = {string_at(reader, type->name), string_at(reader, type->unit)};
        arena_push(reader->arena, &profile->types, read);
        profile->default_type = read.name == wanted ? i : profile->default_type;
    }
}

static ProfileFunction *function_named(Reader *reader, Name symbol, Name path, uint32_t start) {
    Map *by_path = map_get(&reader->distinct, symbol);
    if (!by_path) {
        by_path = arena_copy(&reader->scratch, &(Map){.arena = &reader->scratch}, sizeof(Map));
        map_put(&reader->distinct, symbol, by_path);
    }
    ProfileFunction *function = map_get(by_path, path);
    if (!function) {
        function = arena_new(reader->arena, ProfileFunction);
        *function = (ProfileFunction){reader->profile->functions.count, symbol, path, start};
        arena_push(reader->arena, &reader->profile->functions, function);
        map_put(by_path, path, function);
    }
    return function;
}

static void read_functions(Reader *reader) {
    for (size_t i = 0; i < reader->message->n_functions; i++) {
        const Pprof__Function *function = reader->message->functions[i];
        Entry entry = {function->id, function_named(reader, string_at(reader, function->name),
                                                    string_at(reader, function->path),
                                                    line_number(function->start_line))};
        arena_push(&reader->scratch, &reader->functions, entry);
    }
    array_sort(&reader->functions, compare_entries);
}

static ProfileLine line_of(Reader *reader, const Pprof__Location *location, uint32_t index) {
    if (location->n_lines == 0)
        return (ProfileLine){.function =
                                 function_named(reader, name_of("<unknown>"), name_of(""), 0)};
    const Pprof__Line *line = location->lines[index];
    return (ProfileLine){.number = line_number(line->number),
                         .function = look_up(reader, &reader->functions, line->function_id)};
}

static void read_location(Reader *reader, const Pprof__Location *location) {
    Stack *stack = arena_new(reader->arena, Stack);
    stack->count = location->n_lines > 0 ? (uint32_t)location->n_lines : 1;
    stack->items = arena_new_array(reader->arena, StackFrame, stack->count);
    for (uint32_t i = 0; i < stack->count; i++) {
        stack->items[i].is_inlined = i + 1 < stack->count;
        stack->items[i].address = location->address;
        Mention mention = {line_of(reader, location, i), &stack->items[i]};
        arena_push(&reader->scratch, &reader->mentions, mention);
    }
    arena_push(&reader->scratch, &reader->locations, ((Entry){location->id, stack}));
}

static int compare_mentions(const void *left_mention, const void *right_mention) {
    const ProfileLine *left = &((const Mention *)left_mention)->line;
    const ProfileLine *right = &((const Mention *)right_mention)->line;
    if (left->function != right->function)
        return left->function->index < right->function->index ? -1 : 1;
    return (left->number > right->number) - (left->number < right->number);
}

static void merge_lines(Reader *reader) {
    Profile *profile = reader->profile;
    array_sort(&reader->mentions, compare_mentions);
    for (uint32_t i = 0; i < reader->mentions.count; i++) {
        Mention *mention = &reader->mentions.items[i];
        if (i == 0 || compare_mentions(mention - 1, mention) != 0) {
            mention->line.index = profile->lines.count;
            ProfileLine *line = arena_copy(reader->arena, &mention->line, sizeof *line);
            arena_push(reader->arena, &profile->lines, line);
        }
        mention->frame->line = array_last(&profile->lines);
    }
}

// Returns how many frames it has.
static size_t read_sample(Reader *reader, const Pprof__Sample *message) {
    Arena *arena = reader->arena;
    if (message->n_values != reader->profile->types.count || message->n_values == 0) {
        reader->fault = "it is damaged: a sample has the wrong number of values";
        return 0;
    }
    ProfileSample sample = {
        .values = arena_copy(arena, message->values, message->n_values * sizeof(int64_t))};
    sample.locations.count = (uint32_t)message->n_location_ids;
    sample.locations.items = arena_new_array(arena, const Stack *, sample.locations.count);
    size_t frames = 0;
    for (uint32_t i = 0; i < sample.locations.count; i++) {
        const Stack *location = look_up(reader, &reader->locations, message->location_ids[i]);
        sample.locations.items[i] = location;
        frames += location ? location->count : 0;
    }
    arena_push(arena, &reader->profile->samples, sample);
    return frames;
}

static void read_samples(Reader *reader) {
    size_t frames = 0;
    double sum = 0;
    for (size_t i = 0; i < reader->message->n_samples && !reader->fault; i++) {
        const Pprof__Sample *sample = reader->message->samples[i];
        frames += read_sample(reader, sample);
        for (size_t j = 0; j < sample->n_values; j++)
            sum += sample->values[j] < 0 ? -(double)sample->values[j] : (double)sample->values[j];
        if (frames > PROFILE_FRAME_LIMIT)
            reader->fault = "it is too large: inlens reads up to 50 million frames";
        else if (sum > VALUE_LIMIT)
            reader->fault = "it is damaged: its values are too large to add up";
    }
}

static void read_message(Reader *reader) {
    const Pprof__Profile *message = reader->message;
    reader->strings = arena_new_array(&reader->scratch, Name, message->n_strings);
    reader->profile->period = message->period;
    read_types(reader);
    read_functions(reader);
    for (size_t i = 0; i < message->n_locations; i++)
        read_location(reader, message->locations[i]);
    array_sort(&reader->locations, compare_entries);
    if (!reader->fault)
        merge_lines(reader);
    read_samples(reader);
    if (!reader->fault && message->n_functions == 0 && message->n_locations > 0)
        reader->fault = "it has no symbols; add them with go tool pprof -proto PROGRAM PROFILE";
}

const char *profile_parse(Arena *arena, Text bytes, Profile *profile) {
    *profile = (Profile){0};
    Reader reader = {.arena = arena, .profile = profile, .distinct.arena = &reader.scratch};
    reader.fault = profile_unpack(&reader.scratch, bytes, &reader.message);
    if (!reader.fault)
        read_message(&reader);
    arena_free(&reader.scratch);
    return reader.fault;
}

const char *profile_read(Arena *arena, const char *path, Profile *profile) {
    Buffer bytes = {0};
    const char *fault = NULL;
    if (file_read(path, &bytes))
        fault = profile_parse(arena, buffer_text(&bytes), profile);
    else if (errno == EFBIG)
        fault = "it is too large: inlens reads files up to 64 MB";
    else
        fault = errno == EINVAL ? "it is not a regular file"
                                : text_copy(arena, text_of(strerror(errno)));
    buffer_free(&bytes);
    return fault;
}

void sample_stack(const ProfileSample *sample, Stack *stack) {
    stack->count = 0;
    for (uint32_t i = 0; i < sample->locations.count; i++)
        for (uint32_t j = 0; j < sample->locations.items[i]->count; j++)
            array_push(stack, sample->locations.items[i]->items[j]);
}

const char *profile_choose_type(Arena *arena, const Profile *profile, const char *path,
                                const char *name, uint32_t *type) {
    *type = profile->default_type;
    if (!name)
        return NULL;
    for (*type = 0; *type < profile->types.count; ++*type)
        if (strcmp(profile->types.items[*type].name, name) == 0)
            return NULL;
    Buffer message = {0};
    buffer_printf(&message, "%s has no samples of the type \"%s\"; it has", path, name);
    for (uint32_t i = 0; i < profile->types.count; i++)
        buffer_printf(&message, "%s %s", i > 0 ? "," : "", profile->types.items[i].name);
    return buffer_finish(&message, arena);
}
