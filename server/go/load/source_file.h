// What the loader knows about one file of a package. Different ones may be read on different
// threads.
#pragma once

#include "go/load/environment.h"

typedef enum Exclusion {
    EXCLUSION_NONE,
    EXCLUSION_UNREADABLE,
    EXCLUSION_CONSTRAINT,
    EXCLUSION_MALFORMED_CONSTRAINT,
    EXCLUSION_CGO,
    EXCLUSION_DOCUMENTATION, // `package documentation`, which `go` skips
} Exclusion;

// What the top of a file says.
typedef struct Heading {
    Exclusion exclusion;
    int error;       // an errno value, for EXCLUSION_UNREADABLE
    Name constraint; // the line that excludes it
    int version;     // the N of a go1.N in its constraint, else 0
    Name package_name;
    Strings imports; // Names, on the heap
    bool uses_cgo;
} Heading;

typedef enum SourceKind {
    SOURCE_GO,
    SOURCE_TEST,
    SOURCE_ASSEMBLY,
} SourceKind;

typedef struct SourceFile {
    Name path;
    SourceKind kind;
    bool is_forced; // it is built whatever its constraints say
    bool is_scanned;
    FileStatus stamp;
    Heading heading; // once it is scanned
    GoFile *file;    // while it is read, unless it is excluded
} SourceFile;

// Whether `go` looks into a file of that name in a package's folder, and as what.
bool source_kind_of(const char *file_name, SourceKind *kind);

// Reads the file for its heading, and with `keep` for its GoFile too. It has none before.
void source_scan(SourceFile *source, const Environment *environment, bool keep);
// What source_scan would find without `keep`. The file's contents are left in `text`.
SourceFile source_scan_again(const SourceFile *source, const Environment *environment,
                             Buffer *text);
bool heading_equal(const Heading *left, const Heading *right);
bool heading_imports(const Heading *heading, Name path);
// A copy of it as it was before any scan.
SourceFile source_unscanned(const SourceFile *source);
// Leaves it as it was before any scan.
void source_forget(SourceFile *source);
