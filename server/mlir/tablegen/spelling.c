#include "mlir/tablegen/spelling.h"

#include "ide/words.h"

enum {
    LONG_NAME = 7,     // letters, from which on two slips are allowed for
    SHORT_DIALECT = 3, // letters, with which many are a slip apart, as tf, tfl and tfr are
    NAME_LIMIT = 2000  // in a program; each is held against all the others
};

typedef struct Speller {
    Arena *arena;
    const Catalog *catalog;
    const MlirProgram *program;
} Speller;

static Text mnemonic_of(Name operation) {
    Text rest = text_of(operation);
    text_cut(&rest, '.');
    return rest;
}

static bool is_used(const MlirProgram *program, Name name) {
    const Vocable *vocable = map_get(&program->vocable_of, name);
    return vocable && vocable->count > 0;
}

// Of names that are equally near, one that the program uses is the likelier.
static Name nearest_operation(const Speller *speller, const DialectDefinition *dialect, Name name) {
    Text written = mnemonic_of(name);
    unsigned best = written.size >= LONG_NAME ? 2 : 1;
    Name nearest = NULL;
    for (uint32_t i = 0; i < dialect->operations.count; i++) {
        Name other = dialect->operations.items[i]->name;
        unsigned distance = words_distance(written, mnemonic_of(other));
        if (distance < best ||
            (distance == best && (!nearest || is_used(speller->program, other)))) {
            best = distance;
            nearest = other;
        }
    }
    return nearest;
}

// Any dialect may exist. But one that is written once, a letter away from one that the program
// uses and that has this operation, is a slip.
static Misspelling judge_dialect(const Speller *speller, Name name) {
    const MlirProgram *program = speller->program;
    Text written = dialect_of(name);
    uint32_t uses = 0;
    Name meant = NULL;
    for (uint32_t i = 0; i < program->vocabulary.count && i < NAME_LIMIT && uses <= 1; i++) {
        const Vocable *other = program->vocabulary.items[i];
        Text dialect = dialect_of(other->name);
        uses += text_equal(dialect, written) ? other->count : 0;
        if (meant || !other->count || dialect.size <= SHORT_DIALECT ||
            words_distance(dialect, written) != 1)
            continue;
        meant = name_of(
            arena_printf(speller->arena, "%.*s%s", TEXT_FORMAT(dialect), name + written.size));
        meant = catalog_operation(speller->catalog, meant) ? meant : NULL;
    }
    if (!meant || uses > 1)
        return (Misspelling){0};
    const char *message = arena_printf(speller->arena, "no dialect %.*s is known; did you mean %s?",
                                       TEXT_FORMAT(written), meant);
    return (Misspelling){.meant = meant, .message = message, .is_likely = true};
}

// Without a message if the name may be right.
static Misspelling judge(const Speller *speller, const Vocable *vocable) {
    Name name = vocable->name;
    Traits traits = vocable->rules.traits;
    if (!vocable->count || catalog_operation(speller->catalog, name) ||
        (traits & TRAIT_UNDESCRIBED) || mnemonic_of(name).size == 0)
        return (Misspelling){0};
    const DialectDefinition *dialect = catalog_dialect(speller->catalog, dialect_of(name));
    if (!dialect)
        return traits ? (Misspelling){0} : judge_dialect(speller, name);
    Name meant = nearest_operation(speller, dialect, name);
    if (dialect->is_partial || (!meant && (traits & TRAIT_EXTENSIBLE)))
        return (Misspelling){0};
    const char *message = arena_printf(speller->arena, "the %s .td files do not define %s",
                                       dialect->is_installed ? "installed" : "project's", name);
    if (meant)
        message = arena_printf(speller->arena, "%s; did you mean %s?", message, meant);
    return (Misspelling){
        .meant = meant, .message = message, .is_likely = meant || !dialect->is_installed};
}

static void find_in_piece(const Speller *speller, const Piece *piece, const Map *verdicts,
                          Misspellings *found) {
    for (uint32_t i = 0; i < piece->operations.count && found->count < MISSPELLING_LIMIT; i++) {
        const Operation *operation = piece->operations.items[i];
        Misspelling *verdict = map_get(verdicts, operation->name);
        if (!verdict || (operation->generic && (operation->traits & TRAIT_OPEN)))
            continue;
        verdict->span = (Span){operation->name_span.start + operation->generic,
                               operation->name_span.end - operation->generic};
        // A name without its dialect is only guessed to belong to one.
        if (text_is(program_text(speller->program, verdict->span), operation->name))
            arena_push(speller->arena, found, *verdict);
    }
}

Misspellings mlir_find_misspellings(Arena *arena, const Catalog *catalog,
                                    const MlirProgram *program) {
    Speller speller = {arena, catalog, program};
    Map verdicts = {.arena = arena};
    for (uint32_t i = 0; catalog && i < program->vocabulary.count && i < NAME_LIMIT; i++) {
        const Vocable *vocable = program->vocabulary.items[i];
        Misspelling verdict = judge(&speller, vocable);
        if (verdict.message)
            map_put(&verdicts, vocable->name, arena_copy(arena, &verdict, sizeof verdict));
    }
    Misspellings found = {0};
    for (uint32_t i = 0; verdicts.count > 0 && i < program->pieces.count; i++)
        find_in_piece(&speller, program->pieces.items[i], &verdicts, &found);
    return found;
}
