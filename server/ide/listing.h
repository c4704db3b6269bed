// A function's machine code beside its source, as lines of text for a fixed-width font.
#pragma once

#include "ide/batch.h"

typedef enum RowKind {
    ROW_HEADING,
    ROW_REMARK, // prose, or nothing
    ROW_SOURCE,
    ROW_INSTRUCTION,
} RowKind;

typedef struct ListingRow {
    RowKind kind;
    const char *text; // one line, without hidden characters
    const char *note; // follows the text, and says what an instruction is for; or NULL
    uint32_t line;    // of the function's own file that it stands for, from 1; or 0
    FilePlace place;  // where it is written: for inlined code, in the callee. May have no path
} ListingRow;

typedef Array(ListingRow) ListingRows;

typedef enum ListingState {
    LISTING_ABSENT, // there is no function to show
    LISTING_COMPILING,
    LISTING_FAILED,
    LISTING_CURRENT,
} ListingState;

typedef struct CodeListing {
    ListingState state;
    bool is_stale;        // its code is that of an earlier text
    const char *function; // NULL if it is absent
    uint32_t first_line;  // of the function, from 1
    uint32_t last_line;
    ListingRows rows; // the first tells the state
} CodeListing;
