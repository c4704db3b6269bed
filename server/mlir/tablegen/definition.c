#include "mlir/tablegen/definition.h"

#include <ctype.h>

enum {
    TRAIT_NESTING_LIMIT = 8
};

typedef struct Reader {
    Arena *arena;
    TdWorld *world;
    OperationDefinition *definition;
    bool is_unsure; // of some trait
} Reader;

static TdRecord *record_in(TdValue value) {
    return value.kind == TD_VALUE_RECORD ? value.record : NULL;
}

static Text string_field(TdWorld *world, TdRecord *record, const char *name) {
    TdValue value = td_field(world, record, name);
    return value.kind == TD_VALUE_STRING ? value.string : text_of("");
}

// With each run of white space as one space.
static const char *on_one_line(Arena *arena, Text text) {
    text = text_trim(text);
    char *line = arena_allocate(arena, text.size + 1);
    for (size_t i = 0, size = 0; i < text.size; i++) {
        if (!isspace((unsigned char)text.data[i]))
            line[size++] = text.data[i];
        else if (size > 0 && line[size - 1] != ' ')
            line[size++] = ' ';
    }
    return line;
}

// Without its definition, an attribute is known by the custom of naming it so.
static bool is_attribute(TdWorld *world, TdRecord *constraint) {
    bool is_one = td_is_a(world, constraint, "AttrConstraint") ||
                  td_is_a(world, constraint, "PropConstraint") ||
                  td_is_a(world, constraint, "Property");
    return is_one || (constraint->is_partial && strstr(constraint->name, "Attr"));
}

static Port read_port(const Reader *reader, PortKind kind, TdValue item) {
    TdWorld *world = reader->world;
    Port port = {kind, item.label, .constraint = ""};
    TdRecord *constraint = record_in(item);
    if (constraint && td_is_a(world, constraint, "OpVariable"))
        constraint = record_in(td_field(world, constraint, "constraint"));
    if (!constraint)
        return port;
    Text summary = string_field(world, constraint, "summary");
    port.constraint = summary.size ? on_one_line(reader->arena, summary) : constraint->name;
    if (kind == PORT_OPERAND && is_attribute(world, constraint))
        port.kind = PORT_ATTRIBUTE;
    TdValue is_optional = td_field(world, constraint, "isOptional");
    port.is_optional = td_is_a(world, constraint, "Optional") ||
                       string_field(world, constraint, "defaultValue").size > 0 ||
                       (is_optional.kind == TD_VALUE_NUMBER && is_optional.number);
    return port;
}

static void read_ports(Reader *reader, PortKind kind, TdValue dag) {
    for (uint32_t i = 1; dag.kind == TD_VALUE_DAG && i < dag.list.count; i++) {
        Port port = read_port(reader, kind, dag.list.items[i]);
        arena_push(reader->arena, &reader->definition->ports, port);
        if (port.name == name_of("sym_name"))
            reader->definition->traits |= TRAIT_DESCRIBED_SYMBOL;
        // CIRCT's inner symbols are written as symbols are, and have no trait that MLIR knows.
        reader->is_unsure |= port.name == name_of("inner_sym");
    }
}

// An interface that is given methods has no name but that of its C++ class.
static Name name_of_trait(TdWorld *world, TdRecord *trait) {
    Text interface = string_field(world, trait, "cppInterfaceName");
    return trait->is_nameless && interface.size ? name_intern(interface) : trait->name;
}

static Traits meaning_of(Name trait) {
    static const struct {
        const char *name;
        Traits traits;
    } meanings[] = {
        {"Symbol", TRAIT_DESCRIBED_SYMBOL},
        {"SymbolOpInterface", TRAIT_DESCRIBED_SYMBOL},
        {"SymbolTable", TRAIT_DESCRIBED_TABLE},
        {"FunctionOpInterface", TRAIT_DESCRIBED_SYMBOL | TRAIT_DESCRIBED_FUNCTION},
        {"IsolatedFromAbove", TRAIT_DESCRIBED_ISOLATED},
    };
    for (size_t i = 0; i < COUNT_OF(meanings); i++)
        if (strcmp(meanings[i].name, trait) == 0)
            return meanings[i].traits;
    return 0;
}

static void show_trait(const Reader *reader, Name name) {
    Strings *names = &reader->definition->trait_names;
    for (uint32_t i = 0; i < names->count; i++)
        if (names->items[i] == name)
            return;
    arena_push(reader->arena, names, name);
}

// Only those at depth 0 are shown; the others are what those stand for.
static void read_traits(Reader *reader, TdValue list, unsigned depth) {
    static const char *const implied[] = {"traits", "dependentTraits", "baseInterfaces"};
    for (uint32_t i = 0; list.kind == TD_VALUE_LIST && i < list.list.count; i++) {
        TdRecord *trait = record_in(list.list.items[i]);
        Name name = trait ? name_of_trait(reader->world, trait) : NULL;
        reader->is_unsure |= !trait || trait->is_partial;
        if (!trait)
            continue;
        reader->definition->traits |= meaning_of(name);
        if (depth == 0 && strcmp(name, "PredOpTrait") != 0)
            show_trait(reader, name);
        for (size_t j = 0; j < COUNT_OF(implied) && depth < TRAIT_NESTING_LIMIT; j++)
            read_traits(reader, td_field(reader->world, trait, implied[j]), depth + 1);
    }
}

TdRecord *td_dialect_of(TdWorld *world, TdRecord *record) {
    return td_is_a(world, record, "Op") ? record_in(td_field(world, record, "opDialect")) : NULL;
}

OperationDefinition *td_define_operation(Arena *arena, TdWorld *world, TdRecord *record) {
    TdRecord *owner = td_dialect_of(world, record); // none once the fuel has run out
    Text dialect = owner ? string_field(world, owner, "name") : text_of("");
    Text mnemonic = string_field(world, record, "opName");
    if (!dialect.size || !mnemonic.size)
        return NULL;
    OperationDefinition *definition = arena_new(arena, OperationDefinition);
    *definition = (OperationDefinition){
        name_of(
            arena_printf(world->arena, "%.*s.%.*s", TEXT_FORMAT(dialect), TEXT_FORMAT(mnemonic))),
        {record->file->path, record->span},
        record->file->is_installed,
        .summary = on_one_line(arena, string_field(world, record, "summary")),
        .description = text_copy(arena, string_field(world, record, "description")),
        .format = on_one_line(arena, string_field(world, record, "assemblyFormat")),
    };
    Reader reader = {arena, world, definition, record->is_partial};
    read_ports(&reader, PORT_OPERAND, td_field(world, record, "arguments"));
    read_ports(&reader, PORT_RESULT, td_field(world, record, "results"));
    read_ports(&reader, PORT_REGION, td_field(world, record, "regions"));
    read_ports(&reader, PORT_SUCCESSOR, td_field(world, record, "successors"));
    TdValue traits = td_field(world, record, "traits");
    read_traits(&reader, traits, 0);
    if (!reader.is_unsure && traits.kind == TD_VALUE_LIST && !record->file->is_broken)
        definition->traits |= TRAIT_DESCRIBED;
    return definition;
}
