// One MLIR file, read: its operations, what each name refers to, and its errors. Reading never
// fails, and knows no more of a custom form than dialects.h says and its shape suggests.
// A MlirProgram borrows its text; all else lives in its arena.
#pragma once

#include "base/map.h"
#include "ide/diagnostic.h"
#include "mlir/dialects.h"
#include "mlir/element.h"

enum {
    MLIR_ERROR_LIMIT = 1000 // reported for one file
};

typedef struct Operation Operation;
typedef struct Block Block;
typedef Array(Operation *) Operations;

// In the order of their signs in MLIR_SIGNS.
typedef enum EntityKind {
    ENTITY_VALUE,
    ENTITY_BLOCK,
    ENTITY_SYMBOL,
    ENTITY_ATTRIBUTE_ALIAS,
    ENTITY_TYPE_ALIAS
} EntityKind;
#define MLIR_SIGNS "%^@#!"

// Something that has a name.
typedef struct Entity {
    EntityKind kind;
    Name name;            // without its sign or quotes
    Span span;            // of the name where it is defined
    Span scope;           // where the name may be used
    Operation *operation; // defines it, or owns the region that it is an argument or block of
    bool is_argument;
    uint32_t position; // among the results of its operation, or the arguments of its block
    uint32_t width;    // 2 for `%0:2`
    Run spelled;       // an argument's type, what an alias stands for, or a block's label
    Run meaning;       // of an alias: `spelled`, past any aliases that it merely renames
    const struct Mention *initial; // the `%b` of an argument written `%a = %b`
    uint32_t uses;                 // outside comments and, for a symbol, outside itself
    uint32_t inner_uses;           // of a symbol, inside itself
} Entity;
typedef Array(Entity *) Entities;

typedef enum Role {
    ROLE_USE,
    ROLE_DEFINITION,
    ROLE_CHECK // in a FileCheck comment
} Role;

// One occurrence of a name.
typedef struct Mention {
    Span span;       // with its sign or quotes, and without the `#1` of `%0#1`
    uint32_t end;    // with that too
    uint32_t result; // the 1
    Role role;
    Entity *entity;       // NULL if it is undefined
    Operation *operation; // the innermost around it
} Mention;
typedef Array(Mention *) Mentions;

typedef struct Region {
    Operation *owner;
    Span span;
    Array(Block *) blocks;
} Region;

struct Block {
    Region *region;
    const Element *label; // NULL for an entry block without one
    Entities arguments;
    Operations operations;
};

struct Operation {
    Name name; // in full: "func.call" for `call`
    unsigned traits;
    const CallRule *call;
    Span span;
    Span name_span;
    Run result_names;
    Run elements; // after the name
    bool generic;
    bool wrapped;    // follows `wraps`, in a region without braces
    bool broken;     // it holds an error
    bool unbalanced; // braces around it do not match, so its scope is a guess
    bool is_table;   // a module, or shaped like one
    bool is_function;

    Block *block;        // NULL for a piece
    Operation *function; // the innermost around it
    Array(Region *) regions;
    Entities results;
    Runs result_types; // as a generic operation or a call writes them, if it names results
    Mentions operands;
    const Element *symbol_name; // the symbol, or the string of `sym_name`, that it may define
    Entity *symbol;
    Map symbols;        // defined directly inside it, by name
    Mention *callee;    // of a call that names one
    bool nested_callee; // written `@module::@function`
};

// What lies between `// -----` lines: a module of its own.
typedef struct Piece {
    Operation *module; // not in the text
    Array(const Element *) aliases;
    Operations operations; // at any depth, each before those inside it
} Piece;

// The start of a comment such as `// CHECK-NEXT:` or `// RUN:`.
typedef struct Directive {
    Span keyword;
    Span pattern;
    bool is_check;
} Directive;

typedef struct MlirProgram {
    Arena arena;
    Text text;
    const Element *file;
    Spans comments;
    Array(Directive) directives;
    Array(Piece *) pieces;
    Entities entities;
    Mentions mentions;  // in the order of the text
    Diagnostics errors; // likewise; the code of a syntax error is "syntax"
    bool runs_whole;    // its RUN lines never ask to split it into pieces
} MlirProgram;

struct TSTree;
// `tree` is mlir_parse's, or NULL if that ran out of time.
MlirProgram *program_read(Text text, const struct TSTree *tree);
// The same, parsing from scratch.
MlirProgram *program_of(Text text);
void program_free(MlirProgram *program);

// The name at an offset, or NULL.
const Mention *program_mention_at(const MlirProgram *program, uint32_t offset);
// The index of the first mention that starts at or after an offset.
uint32_t program_mention_from(const MlirProgram *program, uint32_t offset);
// The innermost operation at an offset, which may be a piece's module.
Operation *program_operation_at(const MlirProgram *program, uint32_t offset);
Text program_text(const MlirProgram *program, Span span);
// A name with its sign, and with quotes if it needs them.
const char *mlir_spell(Arena *arena, EntityKind kind, const char *name);

// The whole of a symbol's operation, an alias's definition or a block's label.
Span entity_extent(const Entity *entity);

// NULL for a piece's module.
Operation *operation_parent(const Operation *operation);
bool operation_is(const Operation *operation, const char *name);
// The first region, if it has a block.
const Region *operation_body(const Operation *operation);
// The entry of its attributes or properties that has this name, or NULL.
const Element *operation_entry(const Operation *operation, const char *name);
// What follows the `=` of that entry.
Run operation_attribute(const Operation *operation, const char *name);
// Whether a symbol is private or nested.
bool operation_is_hidden(const Operation *operation);
// Whether it is a function written `func @f`.
bool operation_is_old_function(const Operation *operation);
