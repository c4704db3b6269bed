// The compiler's answer about a package, by place in the source. A package has one while the
// session lends it; go/results lays it over the native results.
#pragma once

#include "go/syntax/positions.h"
#include "go/toolchain/compiler.h"

// Good for as long as its run, and the package's text, stay as they are.
typedef struct Answer {
    const CompilerRun *run;
    Arena arena;
    Positions positions;
} Answer;

Answer *answer_create(const CompilerRun *run);
void answer_free(Answer *answer);

// Whether the settings let the compiler be asked about this package.
bool answer_may_be_asked(const Settings *settings, const Package *package);
// Whether the settings call for the compiler on this package. For an importer of cgo, that shows
// only once a native result has come out unknown.
bool answer_is_wanted(const Settings *settings, Package *package);
// What the compiler made of the file's package, perhaps errors; NULL without an answer.
const Compiled *answer_compiled(const GoFile *file);
// The same, but NULL too if the package did not compile.
const Compiled *answer_successful(const GoFile *file);
// The remarks that compiling `file` gave at an offset in a declaration, which inlining may have
// brought from elsewhere.
Remarks answer_remarks_at(const GoFile *file, const GoDecl *decl, uint32_t offset);
// Those on a line of a declaration, counted from zero, wherever `//line` has moved it.
Remarks answer_remarks_on_line(const GoDecl *decl, uint32_t line);
// Whether there is a decision on the declared function, in any shape.
bool answer_names_function(const GoDecl *decl);
// The compiler gives only where something starts; this is the token there.
Span answer_token_at(const GoFile *file, uint32_t offset);

typedef struct PlacedRemark {
    const Remark *remark;
    uint32_t offset; // in the file
} PlacedRemark;

typedef Array(PlacedRemark) PlacedRemarks;

// The remarks that name a place in the declaration, in order of place.
PlacedRemarks answer_remarks_in(Arena *arena, const GoDecl *decl);
