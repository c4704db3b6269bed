// A Go source file: its text, the declarations that the skimmer found, and their trees on demand.
//
// A GoDecl keeps its address, and its tree, across edits that leave its text alone, and keeps its
// address across edits inside its body. Different files, and the trees of different declarations,
// share nothing, and may be made on different threads.
#pragma once

#include "base/array.h"
#include "base/lines.h"
#include "go/syntax/ast.h"

enum {
    // No tree is deeper. Each operator of a chain, and each `else if`, is one level.
    GO_NESTING_LIMIT = 10000,
    GO_TOKEN_LIMIT = 4000000,      // in one declaration
    GO_DECLARATION_LIMIT = 500000, // in one file; what follows is one DECL_BAD
};

typedef struct GoFile GoFile;

typedef struct GoError {
    Span span;
    const char *message;
} GoError;

typedef Array(GoError) GoErrors;

typedef struct GoTree {
    Arena arena;
    const Ast *root; // an AST_..._DECL, as much of it as could be recovered, or AST_BAD
    uint32_t node_count;
    GoErrors errors; // relative to the declaration
    bool is_garbled; // an error may have made the tree differ from what the author meant
} GoTree;

typedef enum DeclKind {
    DECL_BAD, // text that starts no declaration
    DECL_IMPORT,
    DECL_CONST,
    DECL_VAR,
    DECL_TYPE,
    DECL_FUNC,
} DeclKind;

// The `//go:` directives that precede a declaration.
typedef enum Pragma {
    PRAGMA_NOINLINE = 1 << 0,
    PRAGMA_NOESCAPE = 1 << 1,
    PRAGMA_NORACE = 1 << 2,
    PRAGMA_NOSPLIT = 1 << 3,
    PRAGMA_NOCHECKPTR = 1 << 4,
    PRAGMA_CGO_UNSAFE_ARGS = 1 << 5,
    PRAGMA_UINTPTR_KEEPALIVE = 1 << 6,
    PRAGMA_UINTPTR_ESCAPES = 1 << 7,
    PRAGMA_YES_WRITE_BARRIER_REC = 1 << 8,
    PRAGMA_WASM_IMPORT = 1 << 9,
    PRAGMA_EMBED = 1 << 10,
} Pragma;

typedef struct DeclaredName {
    Name name;
    uint32_t offset; // relative to the declaration
} DeclaredName;

typedef struct GoDecl {
    GoFile *file;
    DeclKind kind;
    uint32_t pragmas;
    Span span;                 // in the file, from the keyword on
    uint32_t body_start;       // of a function's `{`, relative to the declaration; 0 without a body
    Name receiver;             // the name of a method's base type, else NULL
    Array(DeclaredName) names; // in source order, blanks included

    _Atomic(GoTree *) tree;      // NULL until go_decl_tree
    Name key;                    // of a method, or NULL; belongs to go/results
    struct CheckedDecl *checked; // belongs to go/types
    bool was_checked;            // outlasts `checked`, to show that a result may rest on its body
} GoDecl;
typedef Array(GoDecl *) GoDecls;

typedef struct GoImport {
    Name path;
    Name alias; // NULL, a name, "_" or "."
    GoDecl *decl;
    Span span; // of the path's literal, relative to the declaration
} GoImport;

struct GoFile {
    Name path;
    Text text;         // owned, and terminated
    Name package_name; // NULL without a package clause
    Span package_name_span;
    Array(GoImport) imports;
    GoDecls decls;
    // The skimmer had to guess, or to look beyond a declaration, so an edit of one may move others.
    bool is_irregular;
    Lines lines; // empty until go_file_lines

    struct {
        bool is_known; // false again after each edit
        bool may_exist;
    } guards; // belongs to go/results

    // These belong to go/load.
    struct Package *package;
    bool is_test;
    int language_version;     // the N of go1.N that this file is compiled with
    bool resolves_line_paths; // the rule of that name, of its toolchain
};

// A position that stays right while edits elsewhere move its declaration.
typedef struct Place {
    GoDecl *decl; // NULL for what is predeclared
    uint32_t offset;
} Place;

// Told of an edit before anything that it outdates is freed.
typedef struct GoFileObserver {
    void *context;
    // Only the inside of this function's body changes.
    void (*body_changes)(void *context, GoDecl *decl);
    // Something that other declarations can see changes. Then body_changes is not called.
    void (*declarations_change)(void *context, GoFile *file);
} GoFileObserver;

// Both take over the buffer's bytes, and skim them.
GoFile *go_file_create(Name path, Buffer *text);
// If one struct type has changed between its braces, and nothing else but bodies, this returns its
// declaration, which keeps its address, and leaves it to the caller to tell of that. Else NULL.
GoDecl *go_file_update(GoFile *file, Buffer *text, const GoFileObserver *observer);
void go_file_free(GoFile *file);

const Lines *go_file_lines(GoFile *file);
// The declaration that holds `offset` or ends at it, or NULL.
GoDecl *go_file_decl_at(const GoFile *file, uint32_t offset);
// Appends every syntax error of the file, in order, with offsets in the file.
void go_file_syntax_errors(GoFile *file, Arena *arena, GoErrors *errors);

// Parses the declaration if it has no tree. It never fails. Several threads may ask at once.
const GoTree *go_decl_tree(GoDecl *decl);
// A tree of a function without its body, with the same offsets. The caller frees its arena.
GoTree go_decl_parse_signature(const GoDecl *decl);
// Frees the tree; parsing again gives the same node ids.
void go_decl_drop_tree(GoDecl *decl);
Text go_decl_text(const GoDecl *decl, Span relative);

// A span of a declaration's tree as a span of its file.
static inline Span go_file_span(const GoDecl *decl, Span relative) {
    return (Span){decl->span.start + relative.start, decl->span.start + relative.end};
}

static inline bool go_decl_overlaps(const GoDecl *decl, Span span) {
    return decl->span.start <= span.end && span.start <= decl->span.end;
}
