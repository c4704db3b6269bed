// What the code actions share: fresh names, and copying operations to another place.
#pragma once

#include "mlir/features/features.h"

typedef struct Rewriter {
    Arena *arena;
    const MlirProgram *program;
    Name path;
    const char *newline; // as the file has it
    Map taken;           // names with their signs
    Map replacements;    // by Entity
    uint32_t next_number;
    WorkspaceEdit edit;
} Rewriter;

Rewriter rewriter_start(Request *request);
// Keeps fresh names apart from those that are defined in `span`, or seen from it.
void rewriter_reserve(Rewriter *rewriter, Span span);
// `wish` with its sign if that is free, and otherwise a name like it. It is then taken.
const char *rewriter_fresh_name(Rewriter *rewriter, EntityKind kind, const char *wish);
// From now on, copies have `text` for this result of the entity.
void rewriter_replace(Rewriter *rewriter, const Entity *entity, uint32_t result, const char *text);
// The same for all results, which keep their numbers.
void rewriter_rename(Rewriter *rewriter, const Entity *entity, const char *name);
// What copies have for a mention.
const char *rewriter_spell(const Rewriter *rewriter, const Mention *mention);
// That, for each of the operation's operands, with commas between.
const char *rewriter_spell_operands(const Rewriter *rewriter, const Operation *operation);
// Appends a line break and an operation, moved to another indentation. A name that leaves out
// its dialect gets it, unless it `stays_in_function`: directly inside one like its own.
void rewriter_copy(const Rewriter *rewriter, const Operation *operation, bool stays_in_function,
                   Text indentation, Buffer *output);
// Appends a piece of the text, its later lines moved likewise.
void rewriter_add(const Rewriter *rewriter, Span span, Text indentation, Buffer *output);
// Appends a line break and a new line.
PRINTF_LIKE(4)
void rewriter_line(const Rewriter *rewriter, Text indentation, Buffer *output, const char *format,
                   ...);
Text rewriter_indentation(const Rewriter *rewriter, uint32_t offset);
void rewriter_edit(Rewriter *rewriter, Span span, const char *text);

// Each returns whether it applies, and leaves the change in `rewriter->edit`.
bool mlir_inline_call(Rewriter *rewriter, const MlirDecision *decision);
bool mlir_outline_cluster(Rewriter *rewriter, const Operation *cluster);
