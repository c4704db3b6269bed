// Quick fixes for type errors. Each kind of error has a function that writes a remedy for it. A
// remedy reaches the user only after a trial has shown that the error goes and no other comes.
#pragma once

#include "go/features/completion/expected.h"
#include "go/refactor/spelling.h"
#include "go/search/occurrence.h"

// One error of the open file.
typedef struct Problem {
    Request *request;
    Arena *arena;
    GoFile *file;
    GoError error;
    const CheckedDecl *checked;
    const Ancestry *at; // the expression that the error covers; else the node at its start
    CodeActions *actions;
} Problem;

// Edits of one file.
typedef struct Remedy {
    Speller speller; // has the file, and the imports to add
    TextEdits edits;
    bool drops_uses;      // so a variable that turns out unused is the remedy's fault
    bool reaches_package; // it may break files that it does not edit
} Remedy;

// In remedy.c. Spans are relative to `decl`, and texts end their lines with "\n".
Remedy *remedy_new(const Problem *problem, const GoFile *file);
void remedy_replace(Remedy *remedy, const GoDecl *decl, Span span, const char *text);
void remedy_insert(Remedy *remedy, const GoDecl *decl, uint32_t offset, const char *text);
void remedy_remove_statement(Remedy *remedy, GoDecl *decl, const Ast *statement);
// Puts a statement on a line of its own before the offset.
void remedy_insert_line(Remedy *remedy, GoDecl *decl, uint32_t offset, const char *text);
void remedy_add_declaration(Remedy *remedy, const GoDecl *after, const char *text);
// Offers the remedy, or else `fallback`, which may be NULL, if the remedy fails its trial.
void remedy_offer(const Problem *problem, const char *title, Remedy *remedy, Remedy *fallback);

// In wanted.c: what the code around an expression needs it to be.
Cursor problem_cursor(const Problem *problem, const Ancestry *node);
// NULL if it is not known.
Type *problem_type_of(const Problem *problem, const Ast *node);
// NULL if nothing tells.
Type *wanted_type(const Problem *problem, const Ancestry *node);
// Of a call. A result that nothing tells about is `any`.
Types wanted_results(const Problem *problem, const Ancestry *call);
// Whether it stands as a statement of its own.
bool node_is_statement(const Ancestry *node);
// The type itself if the top level of a file can name it; else `any`.
Type *type_for_declaration(Type *type);

// In functions.c.
void fix_undeclared_function(const Problem *problem);
void fix_undeclared_method(const Problem *problem);
void fix_missing_methods(const Problem *problem);
// In variables.c.
void fix_undeclared_variable(const Problem *problem);
void fix_undeclared_type(const Problem *problem);
void fix_undeclared_field(const Problem *problem);
// In returns.c.
void fix_result_count(const Problem *problem);
void fix_missing_return(const Problem *problem);
// In unused.c.
void fix_unused_variable(const Problem *problem);
void fix_unused_label(const Problem *problem);
// Whether evaluating it calls a function or receives from a channel.
bool node_has_effect(const Problem *problem, const Ast *node);
