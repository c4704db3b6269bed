// Turning an interface call into a direct one, where only one concrete type can be behind it.
// Private to this folder.
#pragma once

#include "go/inline/inline.h"
#include "go/ir/build.h"

// Records what the nodes, and the literals among them, assign to variables of interface type.
void note_assignments(Arena *arena, IrList nodes);
// Records that for one statement alone.
void note_assignment(Arena *arena, Ir *statement);

// Rewrites an IR_CALL_INTERFACE if it can, and returns the concrete type; else NULL. The call stays
// one through an interface if the type has its method from one that it embeds.
// Sets `*rests_on_package` if other bodies of the package that compiles `unit` had a say.
Type *devirtualize(const IrBuilder *builder, const Unit *unit, Ir *call, bool *rests_on_package);
