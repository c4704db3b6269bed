// The compiler prints twice about each function. As it assembles one, it traces the table from
// offsets to inlined calls, and then the calls. At the end it lists every symbol.
#include "go/binary/assembly.h"

#include <ctype.h>

#include "go/toolchain/compiler.h"

enum {
    DEEPEST_INLINING = 1000
};

// From this offset on, the code belongs to that call.
typedef struct CallChange {
    uint32_t offset;
    uint32_t call; // past the last for none
} CallChange;

typedef struct InlineTrace {
    Array(CallChange) changes;
    Array(const CodeCall *) calls;
} InlineTrace;

typedef enum Section {
    SECTION_OTHER,
    SECTION_CHANGES,
    SECTION_CALLS,
    SECTION_CODE,
} Section;

typedef struct Parser {
    Arena *arena;
    Arena scratch;
    Assembly assembly;
    Map traces; // by symbol
    Section section;
    InlineTrace *trace;
    uint32_t changes_passed;
    Text printed_path; // the last, which spares looking most up
    Name path;
} Parser;

static bool take_number(Text *text, uint32_t base, uint32_t *number) {
    static const char digits[] = "0123456789abcdef";
    uint64_t value = 0;
    size_t size = 0;
    for (const char *digit; size < text->size && value <= UINT32_MAX &&
                            (digit = memchr(digits, text->data[size], base));
         size++)
        value = value * base + (uint64_t)(digit - digits);
    if (size == 0 || value > UINT32_MAX)
        return false;
    *number = (uint32_t)value;
    *text = text_slice(*text, size, text->size);
    return true;
}

// Removes and returns what precedes `separator`, dropping it. Without one, nothing is left.
static Text take_until(Text *text, const char *separator) {
    const char *found = text_find(*text, text_of(separator));
    Text before = text_slice(*text, 0, found ? (size_t)(found - text->data) : text->size);
    *text = text_slice(*text, found ? before.size + strlen(separator) : text->size, text->size);
    return before;
}

// Removes ":12" from the end.
static uint32_t take_last_number(Text *text) {
    size_t start = text->size;
    while (start > 0 && isdigit((unsigned char)text->data[start - 1]))
        start--;
    Text digits = text_slice(*text, start, text->size);
    uint32_t number = 0;
    if (start > 0 && text->data[start - 1] == ':' && take_number(&digits, 10, &number))
        text->size = start - 1;
    return number;
}

// After a //line directive a place reads "given[physical]". The physical one is what the user sees,
// but for the files that cgo writes.
static Text choose_place(Text text) {
    for (size_t i = text.size; text_ends_with(text, "]") && i-- > 1;) {
        if (text.data[i] == '[' && isdigit((unsigned char)text.data[i - 1])) {
            Text physical = text_slice(text, i + 1, text.size - 1);
            return text_find(physical, text_of(".cgo1.go:")) ? text_slice(text, 0, i) : physical;
        }
    }
    return text;
}

// "path:line" or "path:line:column"
static FilePlace parse_place(Parser *parser, Text text) {
    text = choose_place(text);
    uint32_t last = take_last_number(&text);
    uint32_t line = take_last_number(&text);
    if (last == 0 || text_starts_with(text, "<"))
        return (FilePlace){0};
    if (!parser->path || !text_equal(text, parser->printed_path)) {
        parser->printed_path = text;
        parser->path = compiler_original_path(text);
    }
    return (FilePlace){parser->path, line ? line : last, line ? last : 0};
}

// "    2b     -1 00043 (place)\tLEAQ...". Where the call stays the same, its column is blank.
static void read_change(Parser *parser, Text line) {
    CallChange change = {.call = UINT32_MAX};
    line = text_trim(line);
    if (!take_number(&line, 16, &change.offset))
        return;
    line = text_trim(line);
    if ((text_skip(&line, "-1") || take_number(&line, 10, &change.call)) && text_skip(&line, " ") &&
        line.size > 0 && isdigit((unsigned char)*line.data))
        arena_push(&parser->scratch, &parser->trace->changes, change);
}

// "1 | 0 | callee (place) pc=79". A shape in the callee's name may hold anything in brackets.
static void read_call(Parser *parser, Text line) {
    InlineTrace *trace = parser->trace;
    take_until(&line, " | ");
    Text parent_number = take_until(&line, " | ");
    size_t end = 0;
    for (int depth = 0; end < line.size && (depth > 0 || line.data[end] != ' '); end++)
        depth += (line.data[end] == '[') - (line.data[end] == ']');
    Text rest = text_slice(line, end, line.size);
    text_skip(&rest, " (");
    CodeCall *call = arena_new(parser->arena, CodeCall);
    uint32_t parent;
    if (take_number(&parent_number, 10, &parent) && parent < trace->calls.count &&
        trace->calls.items[parent]->depth < DEEPEST_INLINING)
        call->parent = trace->calls.items[parent];
    call->depth = call->parent ? call->parent->depth + 1 : 1;
    call->callee = text_copy(parser->arena, text_slice(line, 0, end));
    call->place = parse_place(parser, take_until(&rest, ") pc="));
    arena_push(&parser->scratch, &trace->calls, call);
}

// A function that assembly calls has a wrapper of the same name, in which nothing is inlined.
static InlineTrace *start_trace(Parser *parser, Text symbol) {
    InlineTrace *trace = arena_new(&parser->scratch, InlineTrace);
    const InlineTrace *namesake = map_get(&parser->traces, name_intern(symbol));
    if (!namesake || namesake->calls.count == 0)
        map_put(&parser->traces, name_intern(symbol), trace);
    return trace;
}

static uint32_t attribute(Text line, const char *key, uint32_t base) {
    uint32_t value = 0;
    take_until(&line, key);
    take_number(&line, base, &value);
    return value;
}

// "symbol STEXT nosplit size=26 args=0x20 locals=0x8 ..."
static void start_function(Parser *parser, Text line) {
    Text symbol = take_until(&line, " STEXT");
    FunctionCode code = {
        .symbol = text_copy(parser->arena, symbol),
        .size = attribute(line, " size=", 10),
        .frame = attribute(line, " locals=0x", 16),
    };
    arena_push(parser->arena, &parser->assembly.functions, code);
    parser->trace = map_get(&parser->traces, name_intern(symbol));
    parser->changes_passed = 0;
}

static const CodeCall *call_at(Parser *parser, uint32_t offset) {
    const InlineTrace *trace = parser->trace;
    while (trace && parser->changes_passed < trace->changes.count &&
           trace->changes.items[parser->changes_passed].offset <= offset)
        parser->changes_passed++;
    if (!trace || parser->changes_passed == 0)
        return NULL;
    uint32_t call = trace->changes.items[parser->changes_passed - 1].call;
    return call < trace->calls.count ? trace->calls.items[call] : NULL;
}

// What takes no bytes, such as a note for the garbage collector, gives way to what follows it.
static void add_instruction(Parser *parser, FunctionCode *code, Instruction instruction) {
    Instruction *last = code->instructions.count > 0 ? &array_last(&code->instructions) : NULL;
    if (last && instruction.offset < last->offset)
        return;
    instruction.size = code->size - instruction.offset;
    instruction.call = call_at(parser, instruction.offset);
    if (last)
        last->size = instruction.offset - last->offset;
    if (last && last->size == 0)
        *last = instruction;
    else
        arena_push(parser->arena, &code->instructions, instruction);
}

// "\t0x0004 00004 (place)\tJLS\t188"
static void read_instruction(Parser *parser, Text line) {
    FunctionCode *code = &array_last(&parser->assembly.functions);
    Instruction instruction = {0};
    if (!text_skip(&line, "\t0x") || !take_number(&line, 16, &instruction.offset) ||
        !text_skip(&line, " ") || !take_number(&line, 10, &instruction.offset) ||
        !text_skip(&line, " (") || instruction.offset >= code->size)
        return;
    instruction.place = parse_place(parser, take_until(&line, ")\t"));
    if (text_starts_with(line, "TEXT\t")) {
        code->place = instruction.place;
        code->is_wrapper = text_find(line, text_of("WRAPPER"));
    } else if (!text_starts_with(line, "PCDATA\t") && !text_starts_with(line, "FUNCDATA\t")) {
        instruction.text = text_copy(parser->arena, line);
        add_instruction(parser, code, instruction);
    }
}

static void start_section(Parser *parser, Text line) {
    parser->section = SECTION_OTHER;
    if (text_skip(&line, "funcpctab ")) {
        parser->trace = start_trace(parser, take_until(&line, " [valfunc="));
        parser->section = SECTION_CHANGES;
    } else if (text_starts_with(line, "-- inlining tree for ") && parser->trace) {
        parser->section = SECTION_CALLS;
    } else if (!text_starts_with(line, "go:") && text_find(line, text_of(" STEXT"))) {
        start_function(parser, line);
        parser->section = SECTION_CODE;
    }
}

// From an offset of 1 MB on, a line of the trace has no room for a space in front.
static bool is_far_change(Text line) {
    uint32_t offset;
    return take_number(&line, 16, &offset) && text_starts_with(line, " ");
}

static void read_line(Parser *parser, Text line) {
    unsigned char first = line.size > 0 ? (unsigned char)*line.data : ' ';
    if (parser->section == SECTION_CALLS && isdigit(first))
        read_call(parser, line);
    else if (!isspace(first) && !(parser->section == SECTION_CHANGES && is_far_change(line)))
        start_section(parser, line);
    else if (parser->section == SECTION_CHANGES)
        read_change(parser, line);
    else if (parser->section == SECTION_CODE)
        read_instruction(parser, line);
}

static FilePlaces nil_checks_of(Arena *arena, Remarks remarks) {
    FilePlaces places = {0};
    for (uint32_t i = 0; i < remarks.count; i++) {
        const Remark *remark = &remarks.items[i];
        if (text_is(remark->message, "generated nil check") &&
            (places.count == 0 || file_place_compare(array_last(&places), remark->place) != 0))
            arena_push(arena, &places, remark->place);
    }
    return places;
}

Assembly assembly_parse(Arena *arena, Text printed, Remarks remarks) {
    Parser parser = {.arena = arena, .traces.arena = &parser.scratch};
    while (printed.size > 0)
        read_line(&parser, text_cut(&printed, '\n'));
    arena_free(&parser.scratch);
    parser.assembly.nil_checks = nil_checks_of(arena, remarks);
    return parser.assembly;
}

FilePlace instruction_outer_place(const Instruction *instruction) {
    FilePlace place = instruction->place;
    for (const CodeCall *call = instruction->call; call; call = call->parent)
        place = call->place;
    return place;
}

uint32_t code_index_at(const FunctionCode *code, uint64_t offset) {
    uint32_t low = 0;
    for (uint32_t high = code->instructions.count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        const Instruction *instruction = &code->instructions.items[middle];
        if (instruction->offset + instruction->size <= offset)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}
