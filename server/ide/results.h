// What a language answers with. Positions are byte offsets into a file's current text, paths are
// absolute, strings are terminated, and a NULL string is absent. Everything lives in the arena of
// the request that asked for it, or longer.
#pragma once

#include "base/array.h"
#include "base/name.h"
#include "base/text.h"

typedef Array(Span) Spans;

typedef struct Location {
    Name path;
    Span span;
} Location;
typedef Array(Location) Locations;

typedef struct TextEdit {
    Span span;
    const char *text;
} TextEdit;
// In any order and not overlapping, all against the text as it is now.
typedef Array(TextEdit) TextEdits;

typedef struct FileEdit {
    Name path;
    TextEdits edits;
} FileEdit;
typedef Array(FileEdit) WorkspaceEdit;

typedef struct RenameTarget {
    Span span;               // empty where nothing can be renamed
    const char *placeholder; // what the user edits; the span's text if absent
} RenameTarget;

typedef struct Rename {
    WorkspaceEdit edit;
    Name old_folder; // moved to `new_folder` after the edits; or NULL
    Name new_folder;
} Rename;

typedef struct DocumentLink {
    Span span;
    const char *url;
} DocumentLink;
typedef Array(DocumentLink) DocumentLinks;

typedef struct Hover {
    Span span;
    Array(const char *) sections; // Markdown; shown with a rule between them
} Hover;

typedef enum HintKind {
    HINT_CALL,       // shown if the setting callHints is on
    HINT_ALLOCATION, // shown if the setting allocationHints is on
    HINT_BOUNDS,
    HINT_PARAMETER, // shown before the text at its offset, with a space after it
    HINT_TYPE,
    HINT_COST,
    HINT_HEAT
} HintKind;

typedef struct Hint {
    uint32_t offset; // shown after the text that ends here, with a space before it
    HintKind kind;
    const char *label;
    const char *tooltip; // Markdown
} Hint;
typedef Array(Hint) Hints;

typedef struct Lens {
    Span span;
    const char *title;
    const char *command; // an EditorCommand's name, run on `span` by a click
} Lens;
typedef Array(Lens) Lenses;

typedef enum ActionKind {
    ACTION_QUICK_FIX,
    ACTION_REWRITE,
    ACTION_EXTRACT,
    ACTION_INLINE,
    ACTION_ORGANIZE_IMPORTS,
    ACTION_SOURCE
} ActionKind;

struct Request;

// A provider fills in `edit`, or, where that is costly, leaves it to `resolve`.
typedef struct CodeAction {
    const char *title;
    ActionKind kind;
    const char *variant; // narrows the kind, as "fillStruct" does "refactor.rewrite"; or NULL
    bool preferred;
    WorkspaceEdit edit;
    // Fills in `edit`, and may improve `title`. It returns false, best after request_fail, if the
    // action proves to be of no use. The server calls it once the user has chosen the action, on
    // a fresh list for the same text and span; or at once, if the client cannot resolve actions.
    bool (*resolve)(struct Request *request, struct CodeAction *action);
    void *data; // for `resolve`
    // Only `resolve` can tell whether it is worth offering. So that is put off only where the
    // editor asks by itself, as the cursor moves.
    bool is_tentative;
    bool is_discreet; // listed only if the request names the kinds that it wants
    // In place of an edit: an EditorCommand's name, run on the span once the user chooses it.
    const char *command;
} CodeAction;
typedef Array(CodeAction) CodeActions;

typedef enum SymbolKind {
    SYMBOL_VARIABLE,
    SYMBOL_CONSTANT,
    SYMBOL_FUNCTION,
    SYMBOL_METHOD,
    SYMBOL_FIELD,
    SYMBOL_STRUCT,
    SYMBOL_INTERFACE,
    SYMBOL_TYPE,
    SYMBOL_TYPE_PARAMETER,
    SYMBOL_PACKAGE,
    SYMBOL_MODULE,
    SYMBOL_LABEL,
    SYMBOL_KEYWORD,
    SYMBOL_OPERATOR,
    SYMBOL_SNIPPET
} SymbolKind;

typedef Array(struct Symbol) Symbols;
typedef struct Symbol {
    const char *name;
    const char *detail; // a signature in an outline; the container in a workspace search
    SymbolKind kind;
    Name path;
    Span span;      // the whole declaration
    Span name_span; // inside `span`
    Symbols children;
} Symbol;

// One caller or callee in a call hierarchy.
typedef struct CallEdge {
    Symbol function;
    Spans sites; // in the caller's file
} CallEdge;
typedef Array(CallEdge) CallEdges;

typedef struct Highlight {
    Span span;
    bool write;
} Highlight;
typedef Array(Highlight) Highlights;

typedef struct Completion {
    const char *label;
    SymbolKind kind;
    const char *detail;
    const char *documentation; // Markdown
    const char *insert;        // the label if absent
    const char *filter;        // what the client matches the typed text with; the label if absent
    bool is_snippet;           // `insert` is in the protocol's snippet syntax, not plain text
    bool deprecated;
    TextEdits other_edits; // such as a new import
} Completion;

typedef struct Completions {
    bool takes_snippets;     // set by the server, for the provider
    Span replaced;           // on one line, and holding the cursor
    bool incomplete;         // the client is to ask again as the user types on
    Array(Completion) items; // best first
} Completions;

typedef struct SignatureHelp {
    bool is_unasked;           // set by the server: a typed character would open it, not the user
    const char *label;         // absent outside a call
    const char *documentation; // Markdown
    Spans parameters;          // offsets into `label`
    uint32_t active;
} SignatureHelp;

typedef enum SemanticKind {
    SEMANTIC_NAMESPACE,
    SEMANTIC_TYPE,
    SEMANTIC_STRUCT,
    SEMANTIC_INTERFACE,
    SEMANTIC_TYPE_PARAMETER,
    SEMANTIC_PARAMETER,
    SEMANTIC_VARIABLE,
    SEMANTIC_PROPERTY,
    SEMANTIC_FUNCTION,
    SEMANTIC_METHOD,
    SEMANTIC_MACRO,
    SEMANTIC_KEYWORD,
    SEMANTIC_COMMENT,
    SEMANTIC_STRING,
    SEMANTIC_NUMBER,
    SEMANTIC_OPERATOR,
    SEMANTIC_LABEL
} SemanticKind;

typedef enum SemanticModifier {
    SEMANTIC_DEFINITION = 1 << 0,
    SEMANTIC_READONLY = 1 << 1,
    SEMANTIC_BUILTIN = 1 << 2,
    SEMANTIC_DEPRECATED = 1 << 3
} SemanticModifier;

typedef struct SemanticToken {
    Span span; // may cover several lines
    SemanticKind kind;
    unsigned modifiers;
} SemanticToken;
// In any order. Of tokens that overlap, the one that starts first is kept.
typedef Array(SemanticToken) SemanticTokens;

typedef enum FoldKind {
    FOLD_CODE,
    FOLD_COMMENT,
    FOLD_IMPORTS
} FoldKind;

typedef struct Fold {
    // For code and imports, what lies between the brackets: the closing one stays in sight.
    Span span;
    FoldKind kind;
} Fold;
typedef Array(Fold) Folds;
