// The tree-sitter parser that each thread keeps for base/tree.h.
#pragma once

// Frees that of this thread. A thread calls it before it ends.
void parser_release(void);
