#include "mlir/tablegen/spelling.h"

#include "ide/words.h"

enum {
    LONG_NAME = 7 // letters, from which on two slips are allowed for
};

// How often a program writes a name or a dialect.
typedef struct Usage {
    uint32_t count;
    bool is_judged;
    Misspelling verdict; // without a message if the name may be right
} Usage;

typedef struct Speller {
    Arena *arena;
    const Catalog *catalog;
    Map usage_of;
    Array(Name) names; // that the program writes, each once
} Speller;

static Usage *usage_of(Speller *speller, Name name) {
    if (!map_get(&speller->usage_of, name))
        map_put(&speller->usage_of, name, arena_new(speller->arena, Usage));
    return map_get(&speller->usage_of, name);
}

static Text mnemonic_of(Name operation) {
    Text rest = text_of(operation);
    text_cut(&rest, '.');
    return rest;
}

// Of names that are equally near, one that the program uses is the likelier.
static Name nearest_operation(Speller *speller, const DialectDefinition *dialect, Name name) {
    Text written = mnemonic_of(name);
    unsigned best = written.size >= LONG_NAME ? 2 : 1;
    Name nearest = NULL;
    for (uint32_t i = 0; i < dialect->operations.count; i++) {
        Name other = dialect->operations.items[i]->name;
        unsigned distance = words_distance(written, mnemonic_of(other));
        if (distance < best ||
            (distance == best && (!nearest || map_get(&speller->usage_of, other)))) {
            best = distance;
            nearest = other;
        }
    }
    return nearest;
}

// Any dialect may exist. But one that is written once, a letter away from one that the program
// uses and that has this operation, is a slip.
static Misspelling judge_dialect(Speller *speller, Name name) {
    uint32_t uses = 0;
    Name meant = NULL;
    for (uint32_t i = 0; i < speller->names.count; i++) {
        Name other = speller->names.items[i];
        Text dialect = dialect_of(other);
        uses += text_equal(dialect, dialect_of(name)) ? usage_of(speller, other)->count : 0;
        if (meant || dialect.size < 4 || words_distance(dialect, dialect_of(name)) != 1)
            continue;
        meant = name_of(
            arena_printf(speller->arena, "%.*s.%s", TEXT_FORMAT(dialect), mnemonic_of(name).data));
        meant = catalog_operation(speller->catalog, meant) ? meant : NULL;
    }
    if (!meant || uses > 1)
        return (Misspelling){0};
    return (Misspelling){.meant = meant,
                         .message = arena_printf(speller->arena,
                                                 "no dialect %.*s is known; did you mean %s?",
                                                 TEXT_FORMAT(dialect_of(name)), meant),
                         .is_likely = true};
}

static Misspelling judge(Speller *speller, const Operation *operation) {
    Name name = operation->name;
    const DialectDefinition *dialect = catalog_dialect(speller->catalog, dialect_of(name));
    if (!dialect)
        return operation->traits ? (Misspelling){0} : judge_dialect(speller, name);
    Name meant = nearest_operation(speller, dialect, name);
    if (dialect->is_partial || (!meant && (operation->traits & TRAIT_EXTENSIBLE)))
        return (Misspelling){0};
    const char *message = arena_printf(speller->arena, "the %s .td files do not define %s",
                                       dialect->is_installed ? "installed" : "project's", name);
    if (meant)
        message = arena_printf(speller->arena, "%s; did you mean %s?", message, meant);
    return (Misspelling){
        .meant = meant, .message = message, .is_likely = meant || !dialect->is_installed};
}

// A name without its dialect is only guessed to belong to one.
static bool is_suspect(const Catalog *catalog, const MlirProgram *program,
                       const Operation *operation) {
    Traits excuses = TRAIT_UNDESCRIBED | (operation->generic ? TRAIT_OPEN : 0);
    if (catalog_operation(catalog, operation->name) || (operation->traits & excuses))
        return false;
    Span span = operation->name_span;
    Text written = program_text(program, span);
    if (operation->generic)
        written = text_slice(written, 1, written.size - 1);
    return text_is(written, operation->name) && mnemonic_of(operation->name).size > 0;
}

static void count_names(Speller *speller, const MlirProgram *program) {
    for (uint32_t i = 0; i < program->pieces.count; i++) {
        const Operations *operations = &program->pieces.items[i]->operations;
        for (uint32_t j = 0; j < operations->count; j++)
            if (usage_of(speller, operations->items[j]->name)->count++ == 0)
                arena_push(speller->arena, &speller->names, operations->items[j]->name);
    }
}

static Operations find_suspects(Arena *arena, const Catalog *catalog, const MlirProgram *program) {
    Operations suspects = {0};
    for (uint32_t i = 0; i < program->pieces.count; i++) {
        const Operations *operations = &program->pieces.items[i]->operations;
        for (uint32_t j = 0; j < operations->count; j++)
            if (is_suspect(catalog, program, operations->items[j]))
                arena_push(arena, &suspects, operations->items[j]);
    }
    return suspects;
}

Misspellings mlir_find_misspellings(Arena *arena, const Catalog *catalog,
                                    const MlirProgram *program) {
    enum {
        JUDGED_LIMIT = 2000 // names; each is held against all that the program has
    };
    Misspellings found = {0};
    Operations suspects = catalog ? find_suspects(arena, catalog, program) : (Operations){0};
    Speller speller = {arena, catalog, .usage_of.arena = arena};
    if (suspects.count)
        count_names(&speller, program);
    for (uint32_t i = 0; i < suspects.count && found.count < MISSPELLING_LIMIT; i++) {
        const Operation *operation = suspects.items[i];
        Usage *usage = usage_of(&speller, operation->name);
        if (!usage->is_judged && speller.names.count < JUDGED_LIMIT)
            usage->verdict = judge(&speller, operation);
        usage->is_judged = true;
        usage->verdict.span = (Span){operation->name_span.start + operation->generic,
                                     operation->name_span.end - operation->generic};
        if (usage->verdict.message)
            arena_push(arena, &found, usage->verdict);
    }
    return found;
}
