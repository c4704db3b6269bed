// Where a file must be cut before it is parsed: at the parts of `split-file`, at a split marker
// that a RUN line names, and at the headings of dumps from before MLIR 13. The grammar itself
// knows `// -----`.
#pragma once

#include "mlir/lit/script.h"

typedef struct Part {
    Span marker; // the line that begins it; empty for the first
    Span span;   // what follows that
    bool is_mlir;
} Part;

typedef struct Layout {
    Array(Part) parts;   // at least one
    bool has_own_marker; // so that `// -----` is only a comment
    bool has_files;
} Layout;

Layout mlir_layout(Arena *arena, Text text, const LitScript *script);
// "After CSE (cse)" for the heading of a dump; empty for any other line.
Text mlir_dump_title(Text line);
