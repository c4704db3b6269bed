// Objects that are mentioned outside code: by an import's path, or by a doc link in a comment,
// such as `[Name]`, `[pkg.Type.Method]` or `[*encoding/json.Decoder]`.
#pragma once

#include "go/search/occurrence.h"

typedef struct GoMention {
    Object *object; // NULL if there is none
    Span span;      // of the path, or of the part of the link
} GoMention;

GoMention mention_at(Arena *arena, GoFile *file, uint32_t offset);
// What a name, a path or a link at the offset denotes. `file` may be NULL.
GoMention denotation_at(Arena *arena, GoFile *file, uint32_t offset);
// What `path.Name` or `path.Type.Member` denotes, as a doc link or `//go:linkname` spells it,
// up to the part that holds `offset`. `whole` is its span in the file.
GoMention mention_in_path(Arena *arena, GoFile *file, Span whole, uint32_t offset);
