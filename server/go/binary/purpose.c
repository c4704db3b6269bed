// A call of the runtime is known by its name, and a check by the call that its branch leads to.
// That holds on every processor, so only jumps and nil checks are told by their spelling.
#include "go/binary/purpose.h"

#include <ctype.h>

enum {
    LONGEST_WAY_TO_FAILURE = 48, // instructions; before the stack grows, each register is saved
    LONGEST_SETUP = 4,
};

typedef struct RuntimeFunction {
    const char *prefix;
    Purpose purpose;
    Purpose check; // of a branch that leads to it
} RuntimeFunction;

// clang-format off
#define BOUNDS(prefix) \
    {prefix, {PURPOSE_FAILURE, "panics: out of range"}, {PURPOSE_BOUNDS_CHECK, "bounds check"}}
#define CHECK(prefix, failure, check) \
    {prefix, {PURPOSE_FAILURE, "panics: " failure}, {PURPOSE_OTHER_CHECK, check}}
#define ALLOCATION(prefix, words) {prefix, {PURPOSE_ALLOCATION, words}, {0}}
#define WORK(prefix, words) {prefix, {PURPOSE_RUNTIME, words}, {0}}

// The first that fits counts.
static const RuntimeFunction runtime_functions[] = {
    BOUNDS("panicBounds"), BOUNDS("panicExtend"), BOUNDS("panicIndex"), BOUNDS("panicSlice"),
    BOUNDS("goPanic"),
    {"morestack", {PURPOSE_FAILURE, "grows the stack, or yields"},
     {PURPOSE_STACK_CHECK, "stack check"}},
    CHECK("panicdivide", "division by zero", "checks the divisor"),
    CHECK("panicshift", "negative shift", "checks the count of a shift"),
    CHECK("panicdottype", "wrong type", "type assertion"),
    CHECK("panicnildottype", "nil has no type", "type assertion"),
    CHECK("panicmakeslice", "bad size for make", "checks the size for make"),
    CHECK("panicunsafe", "bad pointer or length", "checks an unsafe slice or string"),
    CHECK("panicrangestate", "the iterator went on", "checks the iterator's conduct"),
    CHECK("panicwrap", "nil receiver", "checks the receiver"),

    ALLOCATION("newobject", "allocates"),
    ALLOCATION("mallocgc", "allocates"),
    ALLOCATION("makeslice", "allocates a slice"),
    ALLOCATION("makechan", "allocates a channel"),
    ALLOCATION("makemap", "makes a map, which may allocate"),
    ALLOCATION("growslice", "grows a slice, which may allocate"),
    ALLOCATION("moveSlice", "moves a slice to the heap, which may allocate"),
    ALLOCATION("convT", "boxes a value, which may allocate"),
    ALLOCATION("concatstring", "joins strings, which may allocate"),
    ALLOCATION("concatbyte", "joins strings, which may allocate"),
    ALLOCATION("slicebytetostring", "copies bytes to a string, which may allocate"),
    ALLOCATION("slicerunetostring", "encodes runes as a string, which may allocate"),
    ALLOCATION("intstring", "encodes a rune as a string, which may allocate"),
    ALLOCATION("stringtoslice", "copies a string to a slice, which may allocate"),
    ALLOCATION("mapassign", "stores in a map, which may allocate"),
    ALLOCATION("newproc", "starts a goroutine, which may allocate"),

    WORK("gcWriteBarrier", "records pointers for the garbage collector"),
    WORK("wbMove", "records pointers for the garbage collector"),
    WORK("wbZero", "records pointers for the garbage collector"),
    WORK("mapaccess", "looks in a map"),
    WORK("mapdelete", "deletes from a map"),
    WORK("mapclear", "clears a map"),
    WORK("mapIterStart", "starts a loop over a map"),
    WORK("mapIterNext", "steps through a map"),
    WORK("chansend", "sends on a channel"),
    WORK("chanrecv", "receives from a channel"),
    WORK("closechan", "closes a channel"),
    WORK("select", "selects among channels"),
    WORK("deferreturn", "runs deferred calls"),
    WORK("deferproc", "defers a call"),
    WORK("gopanic", "panics"),
    WORK("gorecover", "recovers"),
    WORK("memmove", "copies memory"),
    WORK("duffcopy", "copies memory"),
    WORK("typedmemmove", "copies memory that has pointers"),
    WORK("typedslicecopy", "copies memory that has pointers"),
    WORK("memclr", "clears memory"),
    WORK("duffzero", "clears memory"),
    WORK("typedmemclr", "clears memory that has pointers"),
    WORK("memequal", "compares memory"),
    WORK("cmpstring", "compares strings"),
    WORK("ifaceeq", "compares interfaces"),
    WORK("efaceeq", "compares interfaces"),
    WORK("typeAssert", "asserts an interface type"),
    WORK("assertE2I", "asserts an interface type"),
    WORK("interfaceSwitch", "switches on interface types"),
    WORK("decoderune", "decodes UTF-8"),
    WORK("countrunes", "counts runes"),
    WORK("race", "tells the race detector"),
    WORK("", "calls the runtime"),
};
// clang-format on

static Text operation_of(const Instruction *instruction) {
    Text text = text_of(instruction->text);
    return text_cut(&text, '\t');
}

static Text last_operand(const Instruction *instruction) {
    Text text = text_of(instruction->text);
    size_t start = text.size;
    while (start > 0 && !isspace((unsigned char)text.data[start - 1]))
        start--;
    return start > 0 ? text_slice(text, start, text.size) : text_of("");
}

static bool is_jump(const Instruction *instruction) {
    return text_is(operation_of(instruction), "JMP") || text_is(operation_of(instruction), "JAL");
}

static bool is_call(const Instruction *instruction) {
    Text operation = operation_of(instruction);
    return text_starts_with(operation, "CALL") || text_starts_with(operation, "DUFF") ||
           (is_jump(instruction) && text_ends_with(last_operand(instruction), "(SB)"));
}

// On RISC-V a branch gives its distance, as "$-36". Elsewhere that is a plain constant.
static bool gives_distance(const Instruction *instruction) {
    static const char *const prefixes[] = {"JAL", "BEQ", "BNE", "BLT", "BLE", "BGT", "BGE"};
    for (size_t i = 0; i < COUNT_OF(prefixes); i++)
        if (text_starts_with(operation_of(instruction), prefixes[i]))
            return text_starts_with(last_operand(instruction), "$");
    return false;
}

// Whether it may go elsewhere in the function, and then sets the index there.
static bool find_target(const FunctionCode *code, uint32_t index, uint32_t *target) {
    const Instruction *instruction = &code->instructions.items[index];
    bool is_relative = gives_distance(instruction);
    const char *digits = last_operand(instruction).data + is_relative;
    char *end = NULL;
    uint64_t offset = (uint64_t)strtoll(digits, &end, 10) + (is_relative ? instruction->offset : 0);
    if (end == digits || *end || text_starts_with(operation_of(instruction), "MOV"))
        return false;
    *target = code_index_at(code, offset);
    return true;
}

// A return, or on RISC-V any jump through a register. On 32-bit ARM, R15 is the program counter.
static bool leaves(const Instruction *instruction) {
    Text operation = operation_of(instruction);
    return text_is(operation, "RET") || text_is(operation, "JALR") ||
           (text_is(operation, "MOVW.P") && text_is(last_operand(instruction), "R15"));
}

static const RuntimeFunction *runtime_callee(const Instruction *instruction) {
    Text operation = operation_of(instruction);
    Text name = last_operand(instruction);
    if (text_starts_with(operation, "DUFF"))
        name = text_of(text_is(operation, "DUFFZERO") ? "runtime.duffzero" : "runtime.duffcopy");
    if (!is_call(instruction) || !text_skip(&name, "runtime."))
        return NULL;
    const RuntimeFunction *function = runtime_functions;
    while (!text_starts_with(name, function->prefix))
        function++;
    return function;
}

// The check whose failure follows from there, with no decision on the way.
static Purpose check_from(const FunctionCode *code, uint32_t index) {
    for (int steps = 0; steps < LONGEST_WAY_TO_FAILURE && index < code->instructions.count;
         steps++) {
        const Instruction *instruction = &code->instructions.items[index];
        if (is_call(instruction)) {
            const RuntimeFunction *callee = runtime_callee(instruction);
            return callee ? callee->check : (Purpose){0};
        }
        uint32_t next = index + 1;
        bool has_target = find_target(code, index, &next);
        if (has_target != is_jump(instruction) || leaves(instruction))
            break;
        index = next;
    }
    return (Purpose){0};
}

// The nearest of the instructions just before that has `part`, with no call or branch between.
static const char *setup_with(const FunctionCode *code, uint32_t index, const char *part) {
    for (uint32_t i = index, target; i-- > 0 && index - i <= LONGEST_SETUP;) {
        const char *found = strstr(code->instructions.items[i].text, part);
        if (found || is_call(&code->instructions.items[i]) || find_target(code, i, &target))
            return found;
    }
    return NULL;
}

static Purpose purpose_of_branch(const FunctionCode *code, uint32_t index, uint32_t target) {
    if (setup_with(code, index, "runtime.writeBarrier(SB)"))
        return (Purpose){PURPOSE_WRITE_BARRIER, "write barrier: is the collector marking?"};
    Purpose check = check_from(code, target);
    return check.kind != PURPOSE_NONE ? check : check_from(code, index + 1);
}

static Purpose purpose_of_call(Arena *arena, const FunctionCode *code, uint32_t index,
                               Purpose purpose) {
    const char *type = setup_with(code, index, "type:");
    const char *end = type ? strstr(type, "(SB)") : NULL;
    if (end && strcmp(purpose.words, "allocates") == 0) {
        Text name = {type, (size_t)(end - type)};
        text_skip(&name, "type:");
        text_skip(&name, "noalg.");
        purpose.words = arena_printf(arena, "allocates %.*s", TEXT_FORMAT(name));
    }
    return purpose;
}

// A read through a bare pointer, into the register that the assembler keeps for itself.
static bool is_probe(const Instruction *instruction) {
    static const char *const scratch[] = {"R27", "R11", "X0", "R31", "R30", "R23", "R10"};
    Text operands = text_of(instruction->text);
    Text operation = text_cut(&operands, '\t');
    bool is_load = text_starts_with(operation, "MOV") && text_starts_with(operands, "(");
    for (size_t i = 0; is_load && i < COUNT_OF(scratch); i++)
        if (text_is(last_operand(instruction), scratch[i]))
            return text_starts_with(operation, "MOVB") || i == 0;
    return false;
}

static int compare_lines(const void *left_place, const void *right_place) {
    FilePlace left = *(const FilePlace *)left_place;
    FilePlace right = *(const FilePlace *)right_place;
    left.column = right.column = 0;
    return file_place_compare(left, right);
}

// On x86 nothing else tests memory against a register. A probe is told by the compiler's remark.
static bool is_nil_check(const Assembly *assembly, const Instruction *instruction) {
    Text text = text_of(instruction->text);
    if (text_starts_with(text, "TESTB\tAL, (") || text_starts_with(text, "TESTB\tAX, ("))
        return true;
    FilePlace place = instruction_outer_place(instruction);
    return is_probe(instruction) && place.path && assembly->nil_checks.count > 0 &&
           bsearch(&place, assembly->nil_checks.items, assembly->nil_checks.count, sizeof place,
                   compare_lines);
}

Purpose *code_purposes(Arena *arena, const Assembly *assembly, const FunctionCode *code) {
    Purpose *purposes = arena_new_array(arena, Purpose, code->instructions.count);
    for (uint32_t i = 0, target; i < code->instructions.count; i++) {
        const Instruction *instruction = &code->instructions.items[i];
        const RuntimeFunction *callee = runtime_callee(instruction);
        if (callee)
            purposes[i] = purpose_of_call(arena, code, i, callee->purpose);
        else if (!is_jump(instruction) && find_target(code, i, &target))
            purposes[i] = purpose_of_branch(code, i, target);
        else if (is_nil_check(assembly, instruction))
            purposes[i] = (Purpose){PURPOSE_NIL_CHECK, "nil check"};
    }
    return purposes;
}

const char *purpose_name(PurposeKind kind) {
    static const char *const names[PURPOSE_COUNT] = {
        [PURPOSE_BOUNDS_CHECK] = "bounds-check",
        [PURPOSE_NIL_CHECK] = "nil-check",
        [PURPOSE_OTHER_CHECK] = "check",
        [PURPOSE_STACK_CHECK] = "stack-check",
        [PURPOSE_WRITE_BARRIER] = "write-barrier",
        [PURPOSE_ALLOCATION] = "allocation",
        [PURPOSE_FAILURE] = "failure",
        [PURPOSE_RUNTIME] = "runtime",
    };
    return names[kind];
}
