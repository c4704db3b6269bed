// Numbers for the names of literals, such as `F.func1.2` and `F-range1`.
#pragma once

#include "go/ir/ir.h"

// Numbers the literals of `function` from its `first` on, and those inside them, going on from the
// counts in `numbered`.
void ir_number_literals(IrFunction *function, uint32_t first);
// As ir_print_function_name, with "#inlined#" where the compiler tells a copy from its original by
// a hash. That hash counts every inlined call of the package so far, and is not worked out.
void ir_print_marked_name(Buffer *out, const IrFunction *function, const Package *viewer);
