// The syntax of a TableGen file. Types are dropped, as nothing here is checked.
#pragma once

#include "base/name.h"

// With its children, in their order. A "group" is a TD_GROUP.
typedef enum TdKind {
    TD_UNSET, // `?`, or a part that is left out
    TD_NUMBER,
    TD_STRING,
    TD_CODE,
    TD_NAME,
    TD_INSTANCE, // of the named class: its arguments, of which a named one is a TD_BINDING
    TD_LIST,     // items
    TD_DAG,      // a TD_BINDING for the operator, and one for each argument
    TD_FIELD,    // the record that has the named field
    TD_SLICE,    // a list, and what to pick from it
    TD_RANGE,    // first and last
    TD_PASTE,    // two or more parts
    TD_OPERATOR, // named without its `!`: the type in angle brackets, if any, and the operands

    TD_GROUP,
    TD_BINDING,    // the value of the name: a field, a parameter or an argument
    TD_VARIABLE,   // likewise, for `defvar`
    TD_INCLUDE,    // has no children
    TD_CLASS,      // groups of parameters, of parents and of fields
    TD_MULTICLASS, // groups of parameters, of parents and of statements
    TD_DEF,        // its name, and groups of parents and of fields
    TD_DEFM,       // its name, and a group of parents
    TD_LET,        // groups of fields and of statements
    TD_FOREACH,    // the values of the name, and a group of statements
    TD_IF          // a condition and two groups of statements
} TdKind;

typedef struct TdNode {
    TdKind kind;
    Span span; // of its first token
    Name name;
    struct TdNode *first; // child
    struct TdNode *next;  // sibling
} TdNode;

// A group of statements. One that is malformed is left out and sets `*is_broken`; reading goes on
// at the next line that starts with a keyword. The text is terminated.
const TdNode *td_parse(Arena *arena, Text text, bool *is_broken);
