// What the analyzers work with: one checked declaration whose nodes know their neighbours, and the
// questions that several of them ask. A list of names is one string, with spaces between them.
#pragma once

#include "base/map.h"
#include "go/types/algebra.h"
#include "go/types/check.h"
#include "go/vet/vet.h"

struct VetMemory {
    Arena arena;
    Map searches; // belongs to wrappers.c
};

// The work on one file.
typedef struct VetRun {
    Arena *arena; // the report's
    Arena scratch;
    const VetOptions *options;
    Name path;
    Text text;
    GoFile *file; // NULL in vet_comments, as is the next
    const Rules *rules;
    const char *analyzer; // the one at work
    VetReport report;
    // Whether the analyzer at work has gone by other bodies or comments too, which can change
    // while its own facts last.
    bool has_looked_outside;
    int depth;    // of the bodies that are being read for the sake of a caller
    Map wrappers; // belongs to wrappers.c
    Map returns;  // belongs to flow.c
    Map locks;    // belongs to copylocks.c
} VetRun;

enum {
    VET_DEPTH_LIMIT = 100,
    FIRST_WITH_OWN_LOOP_VARIABLES = 22, // the N of go1.N
};

typedef struct Links {
    const Ast *parent;
    const Ast *next;  // in source order, a parent before its children
    const Ast *after; // the first in that order that is not inside it
} Links;

typedef struct Pass {
    VetRun *run;
    GoDecl *decl;
    const CheckedDecl *checked;
    Links *links;   // by node id
    Object *callee; // of the AST_CALL that the analyzers are given; see vet_callee
} Pass;

Pass vet_open(VetRun *run, GoDecl *decl);
void vet_close(Pass *pass);
// Calls `visit` on each declaration of the package that has no doubt and whose text holds `word`,
// until it returns true. Tests count only as the file at work sees them.
bool vet_search_package(VetRun *run, Package *package, const char *word,
                        bool (*visit)(Pass *pass, void *context), void *context);

// Syntax

static inline const Ast *vet_parent(const Pass *pass, const Ast *node) {
    return pass->links[node->id].parent;
}

// These step through `root` and all inside it, and give NULL at the end. The second passes over
// what is inside `node`.
const Ast *vet_next(const Pass *pass, const Ast *root, const Ast *node);
const Ast *vet_skip(const Pass *pass, const Ast *root, const Ast *node);
// The same as vet_next, but it enters no function literal other than `root`.
const Ast *vet_next_here(const Pass *pass, const Ast *root, const Ast *node);

bool vet_is_unary(const Ast *node, Operator op);
bool vet_is_statement(const Pass *pass, const Ast *node);
// Of a declared function or a literal; NULL if it has none.
const Ast *vet_body(const Ast *function);
// The index of a node in a list, or -1.
int vet_index_in(AstList list, const Ast *node);
// The two sides of an AST_ASSIGN or AST_VALUE_SPEC. False for any other node.
bool vet_sides(const Ast *node, AstList *left, AstList *right);
// What a value is assigned to, or declared as, by its parent; else NULL.
const Ast *vet_target_of(const Pass *pass, const Ast *value);
// The value that a variable of this declaration is declared with, or NULL.
const Ast *vet_initial_value(const Pass *pass, const Object *variable);
// A key for a Map that is equal for nodes with the same tokens.
const void *vet_key(const Pass *pass, const Ast *node);
const void *vet_text_key(Text text);

// Meaning

// Never NULL: the invalid type where there is none.
Type *vet_type(const Pass *pass, const Ast *node);
// NULL unless it is constant.
const Constant *vet_constant(const Pass *pass, const Ast *node);
bool vet_string(const Pass *pass, const Ast *node, Text *value);
// What an AST_NAME stands for; NULL for any other node.
Object *vet_object(const Pass *pass, const Ast *node);
// The same through parentheses, qualifiers, selectors and type arguments, and as it was declared.
Object *vet_denoted(const Pass *pass, const Ast *node);
// The function, method, built-in or variable that a node calls; NULL if it is no such call.
Object *vet_callee(const Pass *pass, const Ast *node);
// Whether evaluating it may call a function or receive from a channel.
bool vet_has_effects(const Pass *pass, const Ast *node);

bool vet_is_listed(const char *names, const char *name);
// Each takes NULL for the object. `receiver` is NULL for a function.
bool vet_is_function(const Object *object, const char *path, const char *receiver,
                     const char *names);
bool vet_is_builtin(const Object *object, Builtin builtin);
bool vet_is_named(const Type *type, const char *path, const char *names);
bool vet_is_pointer_to(const Type *type, const char *path, const char *names);
// Whether a function has no parameters, and one result of type string.
bool vet_gives_string(const Type *signature);
// The signature of a method in the type's method set, or NULL.
Type *vet_method(Type *type, const char *name);
// The types that a type parameter's constraint lists; of any other type, itself.
Terms vet_terms(VetRun *run, Type *type);
// Whether any file of the package at work imports it.
bool vet_imports(const VetRun *run, const char *path);

// Findings

// For messages: on one line, and shortened if long.
const char *vet_spell(const Pass *pass, const Ast *node);
const char *vet_spell_type(const Pass *pass, Type *type);
// "fmt.Printf", "Logger.Fatal", or the bare name in its own package.
const char *vet_spell_function(const Pass *pass, const Object *function);

// `span` counts from the start of the declaration, or for the second from that of the file.
PRINTF_LIKE(3) void vet_report(Pass *pass, Span span, const char *format, ...);
PRINTF_LIKE(3) void vet_report_in_file(VetRun *run, Span span, const char *format, ...);
// Adds a fix to the last finding, and edits to the last fix.
VetFix *vet_offer(Pass *pass, const char *title);
void vet_replace(Pass *pass, Span span, const char *text);
void vet_insert(Pass *pass, uint32_t offset, const char *text);
// Offers to remove a statement, with its line if it is alone there.
void vet_offer_removal(Pass *pass, const Ast *statement, const char *title);
// "fmt." or whatever the file calls the package; if need be, the last fix imports it.
const char *vet_qualifier(Pass *pass, const char *path);
