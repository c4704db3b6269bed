// inlens binary: a built program's functions and inlined copies, from its own tables.
#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <string.h>

#include "base/os/heap.h"
#include "base/os/mapping.h"
#include "cli/binary_sizes.h"
#include "cli/findings.h"
#include "cli/terminal.h"

enum {
    USUAL_TOP = 10
};

static void json_address(Json *json, uint64_t address) {
    char text[sizeof "0x" + 16];
    snprintf(text, sizeof text, "0x%" PRIx64, address);
    json_string(json, "address", text);
}

static void write_function(Json *json, const Binary *program, uint32_t index) {
    Arena scratch = {0};
    BuiltFunction function = binary_function(program, index);
    json_open_object(json, NULL);
    json_string(json, "name", function.name);
    json_address(json, function.address);
    json_integer(json, "size", function.size);
    json_integer(json, "frame", function.frame);
    json_string(json, "path", function.path);
    json_integer(json, "line", function.line);
    json_integer(json, "inlined", binary_copies(&scratch, program, &function).count);
    json_close_object(json);
    arena_free(&scratch);
}

static void print_json(const Binary *program, const Sizes *sizes, bool is_change) {
    Json json = {0};
    json_open_object(&json, NULL);
    if (!is_change) {
        json_string(&json, "go", program->go_version);
        json_open_array(&json, "functions");
        for (uint32_t i = 0; i < program->function_count; i++)
            write_function(&json, program, i);
        json_close_array(&json);
    }
    json_sizes(&json, sizes, is_change);
    json_close_object(&json);
    json_print(&json);
}

static ExitStatus show_sizes(const Invocation *invocation, const Binary *programs) {
    Arena *arena = invocation->arena;
    const char *top = invocation_option(invocation, "--top");
    if (top && (!*top || strlen(top) > 9 || top[strspn(top, "0123456789")])) {
        terminal_complain("--top takes a number, such as --top=20");
        return EXIT_UNABLE;
    }
    bool is_change = invocation->arguments.count == 2;
    Sizes sizes = {.looks_inside = is_change};
    sizes_add(arena, &sizes, &programs[is_change], 1);
    if (is_change)
        sizes_add(arena, &sizes, &programs[0], -1);
    sizes_rank(&sizes);
    if (invocation->format == FORMAT_JSON) {
        print_json(programs, &sizes, is_change);
        return EXIT_FINE;
    }
    const char *total = size_in_words(arena, sizes.total, is_change);
    if (!is_change)
        terminal_print(STYLE_PLAIN, "%s of code in %u functions, built by %s\n", total,
                       programs->function_count, programs->go_version);
    else if (sizes.functions.shares.count)
        terminal_print(STYLE_PLAIN, "%s of code from %s to %s\n", total,
                       invocation->arguments.items[0], invocation->arguments.items[1]);
    else
        terminal_print(STYLE_PLAIN, "Each function has the same size in both.\n");
    sizes_print(arena, &sizes, top ? (uint32_t)strtoul(top, NULL, 10) : USUAL_TOP, is_change);
    return EXIT_FINE;
}

typedef Array(uint64_t) Addresses;

static bool parse_addresses(Arena *arena, const char *list, Addresses *addresses) {
    for (char *end = NULL;; list = end + 1) {
        errno = 0;
        uint64_t address = strtoull(list, &end, 16);
        if (!isxdigit((unsigned char)*list) || errno || (*end && *end != ','))
            return false;
        arena_push(arena, addresses, address);
        if (!*end)
            return true;
    }
}

static void write_frames(Json *json, uint64_t address, SourceFrames frames) {
    json_open_object(json, NULL);
    json_address(json, address);
    json_open_array(json, "frames");
    for (uint32_t i = 0; i < frames.count; i++) {
        json_open_object(json, NULL);
        json_string(json, "function", frames.items[i].function);
        json_string(json, "path", frames.items[i].path);
        json_integer(json, "line", frames.items[i].line);
        json_close_object(json);
    }
    json_close_array(json);
    json_close_object(json);
}

static void print_frames(uint64_t address, SourceFrames frames) {
    terminal_print(STYLE_BOLD, "0x%" PRIx64 "\n", address);
    if (frames.count == 0)
        terminal_print(STYLE_FAINT, "  in no Go function\n");
    for (uint32_t i = 0; i < frames.count; i++) {
        terminal_print(STYLE_PLAIN, "  %s%s", i > 0 ? "inlined in " : "", frames.items[i].function);
        terminal_print(STYLE_FAINT, "  %s:%u\n", frames.items[i].path, frames.items[i].line);
    }
}

static ExitStatus show_frames(const Invocation *invocation, const Binary *program,
                              const char *list) {
    Addresses addresses = {0};
    if (invocation->arguments.count > 1 || !parse_addresses(invocation->arena, list, &addresses)) {
        terminal_complain(
            "--at takes hexadecimal addresses in one file, such as --at=0x401a2c,0x47e1f0");
        return EXIT_UNABLE;
    }
    Json json = {0};
    json_open_object(&json, NULL);
    json_open_array(&json, "addresses");
    for (uint32_t i = 0; i < addresses.count; i++) {
        SourceFrames frames = binary_frames_at(invocation->arena, program, addresses.items[i]);
        if (invocation->format == FORMAT_JSON)
            write_frames(&json, addresses.items[i], frames);
        else
            print_frames(addresses.items[i], frames);
    }
    json_close_array(&json);
    json_close_object(&json);
    if (invocation->format == FORMAT_JSON)
        json_print(&json);
    else
        buffer_free(&json.buffer);
    return EXIT_FINE;
}

static bool open_program(Arena *arena, const char *path, Text *file, Binary *program) {
    const char *fault = NULL;
    if (mapping_open(path, file)) {
        fault = binary_read(arena, *file, program);
    } else {
        fault = strerror(errno);
        *file = (Text){0};
    }
    if (fault)
        terminal_complain("cannot read %s: %s", path, fault);
    return !fault;
}

static ExitStatus run_binary(Invocation *invocation) {
    Text files[2] = {{0}};
    Binary programs[2] = {0};
    bool are_read = true;
    heap_prefer_speed();
    for (uint32_t i = 0; i < invocation->arguments.count && i < COUNT_OF(files); i++)
        are_read &= open_program(invocation->arena, invocation->arguments.items[i], &files[i],
                                 &programs[i]);
    const char *addresses = invocation_option(invocation, "--at");
    ExitStatus status = EXIT_UNABLE;
    if (are_read)
        status = addresses ? show_frames(invocation, programs, addresses)
                           : show_sizes(invocation, programs);
    for (size_t i = 0; i < COUNT_OF(files); i++)
        mapping_close(files[i]);
    return status;
}

static const Option options[] = {
    {"--at", "ADDRESS,...", "Give the frames at these addresses, the innermost first"},
    {"--top", "N", "List that many of each kind (10 by default)"},
    {0},
};

const Command binary_command = {
    .name = "binary",
    .arguments = "FILE [OTHER]",
    .summary = "Show a built program's functions and inlined copies; with two, what changed",
    .least_arguments = 1,
    .most_arguments = 2,
    .formats = FORMAT_JSON,
    .options = options,
    .run = run_binary,
};
