// Finding the named types that a type is built from.
#pragma once

#include "go/types/type.h"

typedef void NamedVisitor(void *context, Type *named);

// Calls `visit` on each named type that is written in `type`, type arguments included. It does not
// look at their underlying types, and may visit one more than once.
void type_each_named(Type *type, NamedVisitor *visit, void *context);
// The same, and also calls `visit_pointee`, if given, on each that is written as `*T`.
void type_each_named_and_pointee(Type *type, NamedVisitor *visit, NamedVisitor *visit_pointee,
                                 void *context);
