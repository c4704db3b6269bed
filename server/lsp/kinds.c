#include "lsp/kinds.h"

// clang-format off
static const struct {
    int symbol;
    int early_symbol;
    int completion;
    int early_completion;
} numbers[] = {
    [SYMBOL_VARIABLE]       = {13, 13,  6,  6},
    [SYMBOL_CONSTANT]       = {14, 14, 21, 12},
    [SYMBOL_FUNCTION]       = {12, 12,  3,  3},
    [SYMBOL_METHOD]         = { 6,  6,  2,  2},
    [SYMBOL_FIELD]          = { 8,  8,  5,  5},
    [SYMBOL_STRUCT]         = {23,  5, 22,  7},
    [SYMBOL_INTERFACE]      = {11, 11,  8,  8},
    [SYMBOL_TYPE]           = { 5,  5,  7,  7},
    [SYMBOL_TYPE_PARAMETER] = {26,  5, 25,  7},
    [SYMBOL_PACKAGE]        = { 4,  4,  9,  9},
    [SYMBOL_MODULE]         = { 2,  2,  9,  9},
    [SYMBOL_LABEL]          = {20, 14, 18, 18},
    [SYMBOL_KEYWORD]        = {20, 14, 14, 14},
    [SYMBOL_OPERATOR]       = {25, 12, 24,  3},
    [SYMBOL_SNIPPET]        = {20, 14, 15, 15},
};
// clang-format on

int symbol_kind_number(SymbolKind kind, bool later) {
    return later ? numbers[kind].symbol : numbers[kind].early_symbol;
}

int completion_kind_number(SymbolKind kind, bool later) {
    return later ? numbers[kind].completion : numbers[kind].early_completion;
}
