// Relating functions to the function types, and the calls of values, that have their signature.
#pragma once

#include "go/search/occurrence.h"

// At the `func` of a function or literal, appends the `func` of those types and the `(` of those
// calls; at one of these, the functions. It looks through the file's package and its tests.
// False if the offset is at none of the three.
bool signature_relatives(Request *request, GoFile *file, uint32_t offset, Locations *result);
