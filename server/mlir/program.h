// One MLIR file, read: its operations, what each name refers to, and its errors. Reading never
// fails, and knows no more of a custom form than dialects.h says and its shape suggests.
// A MlirProgram borrows its text; all else lives in its arena.
#pragma once

#include "base/map.h"
#include "ide/diagnostic.h"
#include "mlir/dialects.h"
#include "mlir/element.h"
#include "mlir/layout.h"

enum {
    MLIR_SIZE_LIMIT = 1500 << 20, // bytes of a file; constants take twice their size as text
    MLIR_ERROR_LIMIT = 1000       // reported for one file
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
    const Span *scope;    // see entity_scope
    Operation *operation; // defines it, or owns the region that it is an argument or block of
    Block *block;         // where a value is defined, if in a block; what a label begins
    const Name *types;    // of a value's results, where they are sure: see forms.h
    bool is_argument;
    bool guessed;      // an unknown custom form only seems to define it
    uint32_t position; // among the results of its operation, or the arguments of its block
    uint32_t width;    // 2 for `%0:2`
    Run spelled;       // an argument's type, what an alias stands for, or a block's label
    Run meaning;       // of an alias: `spelled`, past any aliases that it merely renames
    const struct Mention *initial; // the `%b` of an argument written `%a = %b`
    uint32_t uses;                 // outside comments and, for a symbol, outside itself
    uint32_t inner_uses;           // of a symbol, inside itself
    uint32_t index;                // among the program's entities, until a patch drops it
    struct Entity *namesake;       // the value of the same name that was made before it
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
    bool unsure;          // it may mean something else or nothing, so no error rests on it
    Name name;            // as an Entity has it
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
    Array(Block *) successors;
    Span subtree; // its place in the dominator tree, in preorder; empty if it cannot be reached
};

struct Operation {
    Name name; // in full: "func.call" for `call`
    Traits traits;
    const CallRule *call;
    const Form *form;
    Span span;
    Span name_span;
    Run result_names;
    Run elements; // after the name
    bool generic;
    bool wrapped;    // follows `wraps`, in a region without braces
    bool malformed;  // it holds a syntax error
    bool broken;     // it holds any error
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
    const struct Summary *summary; // of a function with a symbol and a body: see call_graph.h
    Map symbols;                   // defined directly inside it, by name
    Mention *callee;               // of a call that names one
    Mention *reference;            // that, or another symbol that must be defined
    bool nested_callee;            // written `@module::@function`
};

// What lies between `// -----` lines: a module of its own.
typedef struct Piece {
    Operation *module; // not in the text
    Array(const Element *) aliases;
    Map alias_of;          // by name and sign
    Operations operations; // at any depth, each before those inside it
    Operations landmarks;  // those of them that are calls or have a `symbol_name`
    Span heading;          // in a dump, the line before it that names a pass; else empty
    bool is_fragment;      // a dump of one operation out of a larger module
} Piece;

// An error, with what is needed to take it back after an edit.
typedef struct Problem {
    Diagnostic error;
    Operation *culprit;
    bool is_verified; // mlir_verify found it
    // Of the syntax errors of a line, only the one with the lowest numbers is shown.
    uint32_t found_at;
    uint32_t sequence;
} Problem;

// What the operations of one name share.
typedef struct Vocable {
    Name name;
    OperationRules rules;
    uint32_t count; // of those operations; a patch may leave none
} Vocable;

// What TableGen files say of operations.
typedef struct Descriptions {
    Traits (*traits)(const struct Descriptions *descriptions, Name operation);
} Descriptions;

// The start of a comment such as `// CHECK-NEXT:` or `// RUN:`.
typedef struct Directive {
    Span keyword;
    Span pattern;
    bool is_check;
} Directive;

typedef struct MlirProgram {
    Arena arena;
    Text text;
    const Descriptions *descriptions; // may be NULL
    Map described;                    // what they said: the Traits of each name that was asked
    LitScript script;
    Layout layout;
    const Element *file;
    Spans comments;
    Array(Directive) directives;
    Array(Piece *) pieces;
    Array(Vocable *) vocabulary;
    Map vocable_of; // by name
    Entities entities;
    Map last_value_of;  // by name
    Mentions mentions;  // in the order of the text
    Diagnostics errors; // likewise; the code of a syntax error is "syntax"
    Array(Problem) problems;
    bool runs_whole;   // its RUN lines never ask to split it into pieces
    Map any_symbol;    // then, the top-level symbols of all pieces
    Map any_alias;     // and their aliases
    size_t first_size; // of the arena, before any patch
} MlirProgram;

struct TSTree;
// `tree` is NULL or as in Parsing. `descriptions` may be NULL, and must outlive the program.
MlirProgram *program_read(Text text, struct TSTree **tree, const Descriptions *descriptions);
// The same without either.
MlirProgram *program_of(Text text);
void program_free(MlirProgram *program);
// Whether its descriptions would now say something else of its operations.
bool program_is_misdescribed(const MlirProgram *program);

// The name at an offset, or NULL.
const Mention *program_mention_at(const MlirProgram *program, uint32_t offset);
// The index of the first mention that starts at or after an offset.
uint32_t program_mention_from(const MlirProgram *program, uint32_t offset);
// The last piece that starts before an offset, or the first.
Piece *program_piece_at(const MlirProgram *program, uint32_t offset);
// The innermost operation at an offset, which may be a piece's module.
Operation *program_operation_at(const MlirProgram *program, uint32_t offset);
Text program_text(const MlirProgram *program, Span span);
// A name with its sign, and with quotes if it needs them.
const char *mlir_spell(Arena *arena, EntityKind kind, const char *name);

// What a symbol or a string names: `@"a\20b"` and `@"a b"` are one.
Name mlir_symbol_name(const Element *element);

// Where the name may be used.
Span entity_scope(const Entity *entity);
// The whole of a symbol's operation, an alias's definition or a block's label.
Span entity_extent(const Entity *entity);

// NULL for a piece's module.
Operation *operation_parent(const Operation *operation);
bool operation_is(const Operation *operation, const char *name);
// How many results it names.
uint32_t operation_result_count(const Operation *operation);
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
