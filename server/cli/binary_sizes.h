// What `inlens binary` prints about sizes.
#pragma once

#include "go/binary/sizes.h"
#include "lsp/json.h"

// The `top` largest of each kind. With `is_change` they are differences between two programs.
void sizes_print(Arena *arena, const Sizes *sizes, uint32_t top, bool is_change);
// The members packages, generics and inlined; with `is_change`, functions too.
void json_sizes(Json *json, const Sizes *sizes, bool is_change);
