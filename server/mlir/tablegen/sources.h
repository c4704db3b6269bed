// Finding the TableGen files that define MLIR's operations. No build's options are known, so an
// `include` means the nearest file whose path ends as it says.
#pragma once

#include "base/os/file.h"
#include "mlir/tablegen/records.h"

enum {
    TD_FOLDER_LIMIT = 100000, // searched below one folder, the shallowest first
    TD_TEXT_LIMIT = 256 << 20 // bytes of all files
};

// Appends the `.td` files below a folder. Hidden folders and links to folders are passed over.
void td_list_files(Arena *arena, Name folder, const atomic_bool *cancelled, Strings *paths);
// Those of the folders in `paths`, which has commas between them and starts from `base`. If it is
// NULL, those of an installed MLIR.
Strings td_list_installed(Arena *arena, Name paths, Name base, const atomic_bool *cancelled);
// NULL if it cannot be read.
TdFile *td_read_file(Arena *arena, Name path);
// Sets each file's includes. Returns those that lead to a file of MLIR: LLVM and Clang use TableGen
// for other things.
TdFiles td_link_files(Arena *arena, TdFiles files);
