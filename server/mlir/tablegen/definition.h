// What MLIR's class `Op` says of one operation.
#pragma once

#include "base/os/file.h"
#include "ide/results.h"
#include "mlir/dialects.h"
#include "mlir/tablegen/records.h"

typedef enum PortKind {
    PORT_OPERAND,
    PORT_ATTRIBUTE,
    PORT_RESULT,
    PORT_REGION,
    PORT_SUCCESSOR,
    PORT_KIND_COUNT
} PortKind;

// Something that an operation takes, gives or holds.
typedef struct Port {
    PortKind kind;
    Name name;              // may be NULL
    const char *constraint; // in words, such as "variadic of index"
    bool is_optional;       // for an attribute, whose words do not say so
} Port;

// Its strings are empty where nothing is said.
typedef struct OperationDefinition {
    Name name;
    Location location;
    bool is_installed;
    const char *summary;
    const char *description; // Markdown, indented as it was written
    const char *format;      // of its custom form
    Array(Port) ports;
    Strings trait_names;
    Traits traits; // TRAIT_DESCRIBED and those that follow it
} OperationDefinition;

// The record of the dialect that a record is an operation of, or NULL.
TdRecord *td_dialect_of(TdWorld *world, TdRecord *record);
// For such a record. NULL if its name is unknown. The result lives in `arena`, and needs no world.
OperationDefinition *td_define_operation(Arena *arena, TdWorld *world, TdRecord *record);
