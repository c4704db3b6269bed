// A package's machine code, read from what the compiler prints under ASSEMBLY_FLAGS.
#pragma once

#include "base/map.h"
#include "go/toolchain/remark.h"

// The instructions; the inlined call that each came from; the nil checks that remain.
#define ASSEMBLY_FLAGS "-S -d=nil,pctab=pctoinline"

// A call that was inlined.
typedef struct CodeCall {
    const struct CodeCall *parent; // the one that it lies in, or NULL
    uint32_t depth;                // 1 without a parent
    const char *callee;            // as the linker names it
    FilePlace place;
} CodeCall;

typedef struct Instruction {
    uint32_t offset;
    uint32_t size;
    const char *text;     // the operation, and after a tab its operands
    FilePlace place;      // in the innermost function; without a column, and perhaps without a path
    const CodeCall *call; // the innermost, or NULL
} Instruction;

typedef struct FunctionCode {
    const char *symbol;
    FilePlace place;
    uint32_t size;
    uint32_t frame; // the bytes of stack that it takes, besides the return address
    bool is_wrapper;
    Array(Instruction) instructions; // by offset; each takes some bytes
} FunctionCode;

typedef Array(FilePlace) FilePlaces;

typedef struct Assembly {
    Array(FunctionCode) functions;
    FilePlaces nil_checks; // in order; those of inlined code stand at the outermost call
} Assembly;

// The result has copies of all that it needs. Lines of an unknown form are passed over.
Assembly assembly_parse(Arena *arena, Text printed, Remarks remarks);
// Where the instruction stands in the function itself: for inlined code, at the outermost call.
FilePlace instruction_outer_place(const Instruction *instruction);
// The index of the instruction that holds the offset; the count of them if none does.
uint32_t code_index_at(const FunctionCode *code, uint64_t offset);
