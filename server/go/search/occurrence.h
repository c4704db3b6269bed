// Names where they stand in the source, and what they denote there.
//
// Navigation tells objects apart by where they are declared, not by their addresses. That joins
// the instances of a generic and the variables of a type switch, and outlasts session_trim.
#pragma once

#include "go/session/state.h"
#include "go/syntax/token.h"
#include "go/types/check.h"

// A node, linked to those around it.
typedef struct Ancestry {
    const Ast *node;
    const struct Ancestry *parent; // NULL at the root
} Ancestry;

typedef struct Occurrence {
    const CheckedDecl *checked;
    const Ancestry *name; // of an AST_NAME
    Object *object;
} Occurrence;

// Calls `visit` on each AST_NAME that spells `name`, or on all if that is NULL, in source order.
void names_each(const Ast *root, Name name, void (*visit)(void *context, const Ancestry *name),
                void *context);
// The offset of the first whole word `name` from `start` on, or the size of the text.
size_t word_find(Text text, Name name, size_t start);
bool decl_has_word(const GoDecl *decl, Name name);

// The innermost node that holds the offset, or NULL.
const Ancestry *ancestry_at(Arena *arena, const Ast *root, uint32_t offset);
// The token or comment that holds the offset; else TOKEN_END.
Token token_at(const GoFile *file, uint32_t offset);
// The same, but a name, keyword or literal that ends there comes before punctuation.
Token word_or_token_at(const GoFile *file, uint32_t offset);
// Whether the offset is at the name in the package clause. `file` may be NULL.
bool package_clause_at(const GoFile *file, uint32_t offset);
// Whether a name in the declaration, other than its own, denotes the object.
bool object_is_used_in(const CheckedDecl *checked, const Object *object);

// The name that holds `offset` or ends there. False if there is none, or it denotes nothing.
bool occurrence_at(Arena *arena, GoFile *file, uint32_t offset, Occurrence *occurrence);
bool occurrence_at_request(Request *request, uint32_t offset, Occurrence *occurrence);
// The same in any file, as `workspace` sees it.
bool occurrence_at_location(Arena *arena, Workspace *workspace, Location location,
                            Occurrence *occurrence);
Location occurrence_location(const Occurrence *occurrence);
GoFile *occurrence_file(const Occurrence *occurrence);

// The import whose path holds `offset`, or NULL. `file` may be NULL.
const GoImport *import_path_at(const GoFile *file, uint32_t offset);

// The name with its operand, if it follows a dot; else the name.
const Ancestry *name_with_operand(const Ancestry *name);
// Whether it names the type of an embedded field, and so that field too.
bool name_is_embedded(const Ancestry *name);
// The AST_CALL that calls it, or NULL.
const Ast *name_call(const Ancestry *name);

Location place_location(Place place, Name name);
// Of the name that declares it. The path is NULL for what is predeclared.
Location object_location(const Object *object);
bool location_same_start(Location left, Location right);
// Orders by path and offset, and drops repeats.
void locations_sort(Locations *locations);
int location_order(Location left, Location right);

bool object_is_method(const Object *object);
// The type that declares a field or method: the named one where there is one. NULL if unknown.
Type *member_owner(Arena *arena, Object *member);
