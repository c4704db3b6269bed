// What TableGen files mean. A field is worked out only when it is asked for, and whatever cannot be
// is unknown, so files may be unfinished, and those that they include may be missing.
//
// All files are read together and each once. Where two define a name, a file means the nearer.
#pragma once

#include <stdatomic.h>

#include "base/array.h"
#include "base/map.h"
#include "mlir/tablegen/syntax.h"

typedef struct TdFile {
    Name path;
    Text text; // terminated
    Array(struct TdFile *) includes;
    bool is_installed; // and not the project's own
    bool is_declared;
    bool is_broken; // some of its records may be missing
    int64_t fuel;   // the steps that its records may still take
    Map reach;      // itself and what it includes, however indirectly; made on demand
    Array(struct TdRecord *) records;
} TdFile;
typedef Array(TdFile *) TdFiles;

typedef enum TdValueKind {
    TD_VALUE_UNKNOWN,
    TD_VALUE_UNSET,
    TD_VALUE_NUMBER,
    TD_VALUE_STRING,
    TD_VALUE_LIST,
    TD_VALUE_DAG, // its first item is the operator
    TD_VALUE_RECORD
} TdValueKind;

typedef Array(struct TdValue) TdValues;

// The zero value is unknown.
typedef struct TdValue {
    TdValueKind kind;
    Name label; // the `$name` of an item of a dag
    union {
        int64_t number;
        Text string;
        TdValues list;
        struct TdRecord *record;
    };
} TdValue;

typedef struct TdScope TdScope;

// An expression, and its value once that was needed.
typedef struct TdLazy {
    const TdNode *node; // NULL from then on
    const TdScope *scope;
    TdValue value;
} TdLazy;

// One variable, and those around it.
struct TdScope {
    const TdScope *outer;
    Name name; // may be NULL
    TdLazy *lazy;
    TdFile *file;
    struct TdRecord *record; // whose fields are in sight
};

// What a class, a `let` or the record's own body gives to a record.
typedef struct TdLayer {
    const struct TdLayer *under;
    Name class; // or NULL
    const TdNode *fields;
    const TdScope *scope;
} TdLayer;

typedef struct TdRecord {
    Name name; // of its class, if it has none
    bool is_nameless;
    bool is_partial; // it or one of its classes is defined nowhere
    TdFile *file;
    Span span;
    const TdLayer *layers;
    Map fields; // a TdLazy for each that was asked for

    // What the layers are made of when they are first needed.
    const TdNode *parents; // the first
    const TdNode *body;    // NULL for an instance in a value, which has one parent
    const TdScope *scope;
    const TdLayer *lets;
    bool is_layered;
} TdRecord;

// Starts as `{arena, cancelled}`.
typedef struct TdWorld {
    Arena *arena;
    const atomic_bool *cancelled; // may be NULL
    Map classes;
    Map globals;
    TdFile *payer; // of the steps that are taken
    unsigned depth;
} TdWorld;

// Makes the records of a file, after those of the files that it includes.
void td_declare(TdWorld *world, TdFile *file);

// These charge `world->payer`.
TdValue td_field(TdWorld *world, TdRecord *record, const char *name);
bool td_is_a(TdWorld *world, TdRecord *record, const char *class);
// How many bytes two paths begin with alike.
size_t td_kinship(const char *left, const char *right);
