// Bringing a program up to date after an edit, by reading again only the operations that it
// touched.
#pragma once

#include "mlir/program.h"

// The old text from `start` to `old_end` has become the new text from `start` to `new_end`.
typedef struct Edit {
    uint32_t start;
    uint32_t old_end;
    uint32_t new_end;
} Edit;

// The one edit that does what `first` and then `second` did.
Edit edit_combine(Edit first, Edit second);

// Makes the program what program_read would make of `text`, but for the order of its entities. The
// old text need not exist any more. Returns false if the edit reaches too far, as one to a
// symbol's name, an alias or a RUN line does; the program is then only fit to be freed.
bool program_patch(MlirProgram *program, Text text, Edit edit);
