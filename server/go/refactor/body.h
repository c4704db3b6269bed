// A checked function body, indexed for the questions that a rewrite asks before it moves code.
// Spans are relative to the declaration, except those of edits.
#pragma once

#include "go/types/algebra.h"
#include "go/types/check.h"
#include "ide/results.h"

typedef Array(const Ast *) Nodes;

typedef struct Body {
    Arena *arena;
    GoDecl *decl;
    const CheckedDecl *checked;
    const Ast *function; // the AST_FUNC_DECL
    Nodes nodes;         // all of its block, parents first
    const Ast **parents; // by node id
} Body;

// False for what is not rewritten: a function without a body, or with an error.
bool body_index(Arena *arena, GoDecl *decl, Body *body);
// All of any declaration, whatever its errors, so that facts may be missing. `function` is its
// root.
Body body_index_declaration(Arena *arena, GoDecl *decl);

const Ast *body_parent(const Body *body, const Ast *node);
// The nearest ancestor of that kind, or NULL.
const Ast *body_enclosing(const Body *body, const Ast *node, AstKind kind);
// Whether a node of that kind lies in the span, outside function literals.
bool body_contains(const Body *body, Span span, AstKind kind);
// Whether it has a node of that kind anywhere.
bool body_has(const Body *body, AstKind kind);
// The statements of a block or a clause; none for any other node.
AstList body_statements(const Ast *node);
// The parameter, result or local variable that a node names, or NULL.
Object *body_variable(const Body *body, const Ast *node);
// Whether it is a named result of the function, or of a literal in it.
bool body_is_result(const Body *body, const Object *variable);
bool body_calls_builtin(const Body *body, const Ast *node, Builtin builtin);
// Whether neither the function nor its package declares that name.
bool body_name_is_free(const Body *body, const char *name);

typedef enum Access {
    ACCESS_READ,
    ACCESS_WRITE, // to the variable, or to a field or element that is part of it
    ACCESS_SHARE, // its address is taken, or a function literal captures it
} Access;

// What the name does to its variable.
Access body_access(const Body *body, const Ast *name);
// What the code around an expression does to the storage that it denotes, captures aside.
Access body_storage_access(const Body *body, const Ast *part);
// Whether any use of the variable in `span` has that access, or a stronger one.
bool body_accesses(const Body *body, const Object *variable, Span span, Access access);

static inline bool span_holds(Span outer, uint32_t offset) {
    return outer.start <= offset && offset < outer.end;
}

static inline bool spans_touch(Span one, Span other) {
    return one.start <= other.end && other.start <= one.end;
}

bool body_has_comment(const Body *body, Span span);
// The end of a `//` comment that follows `offset` on its line of a terminated text; else `offset`.
uint32_t end_of_line_comment(Text text, uint32_t offset);
// The line end that the file uses.
const char *body_newline(const GoDecl *decl);
// The white space that starts the line of an offset.
const char *body_indentation(const Body *body, uint32_t offset);
// A line end, and that indentation.
const char *body_line_break(const Body *body, uint32_t offset);
void body_replace(const Body *body, TextEdits *edits, Span span, const char *text);
// Removes a statement, with its line if nothing else stands there.
void body_remove(const Body *body, TextEdits *edits, const Ast *statement);
// The start of a statement in a block or clause, or of the comment lines that lead to it.
uint32_t body_start_with_comments(const Body *body, const Ast *statement);
// Adds a statement there.
void body_insert_before(const Body *body, TextEdits *edits, const Ast *statement, const char *text);
// Adds a directive as the last line of a function's comment, where gofmt keeps directives. False if
// the function does not start its line.
bool directive_edit(Arena *arena, const GoDecl *decl, const char *directive, TextEdit *edit);
