// From text to elements, through the grammar in grammar/mlir.
#pragma once

#include "base/tree.h"
#include "mlir/element.h"
#include "mlir/excerpt.h"
#include "mlir/layout.h"

enum {
    MLIR_NESTING_LIMIT = 500 // brackets and regions around an element
};

// As tree_parse.
TSTree *mlir_parse(Text text, const TSTree *edited);

typedef struct Parsing {
    Arena *arena;
    Text text;      // which the elements borrow
    Spans comments; // grows with each parse
    // NULL, or where a tree of the whole text is kept for the next parse; see tree_parse. It is
    // kept only if nothing had to be cut.
    TSTree **tree;
} Parsing;

// Each gives an ELEMENT_FILE, or NULL if the parser ran out of time.
Element *mlir_parse_file(Parsing *parsing, const Layout *layout);
Element *mlir_parse_excerpt(Parsing *parsing, Span span, Spans cuts);

// For Language.trace and Language.tokens.
void mlir_trace(Text text, Span span, Buffer *output);
void mlir_tokens(Text text, Span span, Buffer *output);
