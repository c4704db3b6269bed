// What is shown about an object in hovers, completions and outlines. Results live in `arena`.
#pragma once

#include "go/types/type.h"

// One line of Go, such as "func (b *Buffer) Len() int" or "const Size untyped int = 32".
// Types from other packages than `viewer` are qualified.
const char *object_declaration(Arena *arena, Object *object, const Package *viewer);
// Its doc comment as Markdown, or NULL. `from` tells which Go root documents what is predeclared.
const char *object_documentation(Arena *arena, Object *object, GoFile *from);
const char *package_documentation(Arena *arena, Package *package);

// Where the object is declared, or for what is predeclared, where the Go root documents it.
// `decl` is NULL if there is no such place.
Place object_shown_place(const Object *object, GoFile *from);
// The name of a method's type, or NULL for anything else and for the method of an interface.
Name object_receiver_name(const Object *object);
