// Whether any code in the workspace could tell the order of a struct's fields.
//
// That takes an unkeyed literal, another struct type with the same fields, package unsafe, a 64-bit
// atomic operation, cgo or assembly, or reflection. Reflection, and so each encoder and printer,
// starts from an empty interface or a type argument, so these count wherever the type could get in.
#pragma once

#include "go/types/type.h"
#include "ide/request.h"

// Also true where it cannot be told: code has an error or is left out of this build, or the
// request, which may be NULL, was stopped.
bool field_order_matters(Object *type, Request *request);
