// Shapes: what the compiler keeps of a type argument when it shares one body between instances.
#pragma once

#include "go/types/algebra.h"

// The type whose layout stands for `argument` of `param`; NULL where the argument stands for
// itself.
Type *shape_basis(Type *argument, Type *param);

// How the linker spells a type, cut short once `out` is past LONGEST_TYPE_NAME.
// With `is_exact`, nothing is hashed and local types are told apart.
void link_print_type(Buffer *out, Type *type, bool is_exact);
// Its exact spelling, which identical types have in common.
Name link_exact_name(Type *type);
void link_print_shape(Buffer *out, Type *basis, bool is_exact);
// Type arguments, between commas; as their shapes if `are_shaped`.
void link_print_arguments(Buffer *out, Types arguments, Types params, bool are_shaped,
                          bool is_exact);
// Of a function type, without the word `func`.
void link_print_signature(Buffer *out, const Type *type, bool is_exact);
// Of a field or a method, with its package's path unless it is exported.
void link_print_member_name(Buffer *out, const Object *member);
