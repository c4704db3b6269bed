// The machine code of a declaration, as a listing.
#pragma once

#include "go/binary/assembly.h"
#include "go/load/overlay.h"
#include "go/load/package.h"
#include "go/profile/pprof.h"
#include "ide/listing.h"

typedef Array(const FunctionCode *) FunctionCodes;

// What was compiled from the declaration: the function, or each of its shapes, then its literals.
FunctionCodes machine_code_of(Arena *arena, const Assembly *assembly, GoDecl *decl);
// Whether it is the declared function itself, in some shape.
bool machine_code_is_declared(const FunctionCode *code);
// Why a declaration has none, as a sentence.
const char *machine_code_absence(GoDecl *decl);
// Its symbol without the package's path.
const char *machine_code_name(Arena *arena, const FunctionCode *code);

typedef struct ListingSource {
    const Overlays *overlays; // for the text of the source
    GoDecl *decl;
    const Assembly *assembly;
    const Profile *profile; // or NULL
    uint32_t sample_type;
} ListingSource;

// Appends all the code of the declaration, or why there is none.
void machine_code_list(Arena *arena, const ListingSource *source, ListingRows *rows);
