// Reads what LLVM's tools print: `file:line:column: error: text`, with the line of source under it.
#pragma once

#include "base/lines.h"
#include "ide/diagnostic.h"

typedef struct ToolPlace {
    Text file;       // empty if there is no place
    uint32_t line;   // from 1
    uint32_t column; // in bytes, from 1; 0 if it is not given
} ToolPlace;

// All of it borrows the printed text.
typedef struct ToolMessage {
    ToolPlace place;
    Severity severity; // a remark is information; a note is a hint, and follows what it is about
    Text text;         // may have several lines
    Text source;       // may be empty
} ToolMessage;
typedef Array(ToolMessage) ToolMessages;

ToolMessages messages_read(Arena *arena, Text printed);
// `file:line:column`, where the file may be in quotes. Older releases of MLIR count the lines of a
// split file from each marker; those are counted from the file's start here.
ToolPlace messages_place(Text written);
// The word or sign at a place.
Span messages_span(const Lines *lines, ToolPlace place);
