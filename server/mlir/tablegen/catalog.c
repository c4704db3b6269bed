#include "mlir/tablegen/catalog.h"

#include "mlir/tablegen/sources.h"

// Where MLIR's own files are not at hand, this much of them lets a project's operations be read.
static const char stand_in[] =
    "class Op<Dialect owner, string mnemonic, list<Trait> given = []> {\n"
    "  Dialect opDialect = owner; string opName = mnemonic; list<Trait> traits = given; }\n"
    "class Arguments<dag given> { dag arguments = given; }\n"
    "class Results<dag given> { dag results = given; }\n";
static const char base_path[] = "/mlir/IR/OpBase.td";

const OperationDefinition *catalog_operation(const Catalog *catalog, Name name) {
    return catalog ? map_get(&catalog->operation_of, name) : NULL;
}

const DialectDefinition *catalog_dialect(const Catalog *catalog, Text name) {
    return catalog ? map_get(&catalog->dialect_of, name_intern(name)) : NULL;
}

static Traits traits_of(const Descriptions *descriptions, Name name) {
    const OperationDefinition *operation = catalog_operation((const Catalog *)descriptions, name);
    return operation ? operation->traits : 0;
}

static DialectDefinition *dialect_for(Catalog *catalog, Name operation, const TdRecord *record) {
    Name name = name_intern(dialect_of(operation));
    DialectDefinition *dialect = map_get(&catalog->dialect_of, name);
    if (!dialect) {
        dialect = arena_new(&catalog->arena, DialectDefinition);
        *dialect = (DialectDefinition){name, .is_installed = record->file->is_installed};
        map_put(&catalog->dialect_of, name, dialect);
        arena_push(&catalog->arena, &catalog->dialects, dialect);
    }
    return dialect;
}

static void add_operations(Catalog *catalog, TdWorld *world, TdFile *file) {
    Array(DialectDefinition *) touched = {0};
    world->payer = file;
    for (uint32_t i = 0; i < file->records.count; i++) {
        TdRecord *record = file->records.items[i];
        const TdRecord *owner = td_dialect_of(world, record);
        const OperationDefinition *operation =
            owner ? td_define_operation(&catalog->arena, world, record) : NULL;
        if (!operation) {
            // It may be an operation whose class is missing.
            file->is_broken |= owner || (record->is_partial &&
                                         td_field(world, record, "arguments").kind == TD_VALUE_DAG);
            continue;
        }
        DialectDefinition *dialect = dialect_for(catalog, operation->name, owner);
        array_push(&touched, dialect);
        bool is_hidden = file->is_installed && !dialect->is_installed;
        if (is_hidden || catalog_operation(catalog, operation->name))
            continue;
        map_put(&catalog->operation_of, operation->name, (void *)operation);
        arena_push(&catalog->arena, &dialect->operations, operation);
    }
    for (uint32_t i = 0; i < touched.count; i++)
        touched.items[i]->is_partial |= file->is_broken;
    array_free(&touched);
}

static void declare_stand_in(TdWorld *world, TdFiles files) {
    for (uint32_t i = 0; i < files.count; i++)
        if (text_ends_with(text_of(files.items[i]->path), base_path))
            return;
    TdFile *file = arena_new(world->arena, TdFile);
    *file = (TdFile){name_of(base_path), text_of(stand_in), .is_installed = true};
    td_declare(world, file);
}

// Both kinds of definition begin with their name.
static int compare_names(const void *left, const void *right) {
    return strcmp(**(Name *const *)left, **(Name *const *)right);
}

Catalog *catalog_of(Arena *scratch, TdFiles files, const atomic_bool *cancelled) {
    Catalog *catalog = memory_allocate(sizeof *catalog);
    catalog->descriptions.traits = traits_of;
    catalog->dialect_of.arena = catalog->operation_of.arena = &catalog->arena;
    TdWorld world = {scratch, .cancelled = cancelled};
    declare_stand_in(&world, files);
    TdFiles wanted = td_link_files(scratch, files);
    for (uint32_t i = 0; i < wanted.count; i++)
        td_declare(&world, wanted.items[i]);
    for (uint32_t i = 0; i < files.count; i++)
        add_operations(catalog, &world, files.items[i]);
    array_sort(&catalog->dialects, compare_names);
    for (uint32_t i = 0; i < catalog->dialects.count; i++)
        array_sort(&catalog->dialects.items[i]->operations, compare_names);
    return catalog;
}

Catalog *catalog_read(Strings project, Strings installed, const atomic_bool *cancelled) {
    Arena scratch = {0};
    TdFiles files = {0};
    Map seen = {.arena = &scratch};
    Array(SourceStamp) stamps = {0};
    for (uint32_t i = 0; i < project.count + installed.count; i++) {
        bool is_installed = i >= project.count;
        Name path = is_installed ? installed.items[i - project.count] : project.items[i];
        FileStatus status = file_status(path);
        bool is_wanted =
            !map_get(&seen, path) && scratch.size < TD_TEXT_LIMIT && !(cancelled && *cancelled);
        TdFile *file = is_wanted ? td_read_file(&scratch, path) : NULL;
        if (!file)
            continue;
        map_put(&seen, path, file);
        file->is_installed = is_installed;
        arena_push(&scratch, &files, file);
        if (!is_installed)
            arena_push(&scratch, &stamps, ((SourceStamp){path, status}));
    }
    Catalog *catalog = catalog_of(&scratch, files, cancelled);
    for (uint32_t i = 0; i < stamps.count; i++)
        if (files.items[i]->is_declared)
            arena_push(&catalog->arena, &catalog->stamps, stamps.items[i]);
    arena_free(&scratch);
    return catalog;
}

void catalog_free(Catalog *catalog) {
    if (catalog)
        arena_free(&catalog->arena);
    free(catalog);
}

bool catalog_is_outdated(const Catalog *catalog) {
    for (uint32_t i = 0; i < catalog->stamps.count; i++) {
        const SourceStamp *stamp = &catalog->stamps.items[i];
        if (!file_status_equal(stamp->status, file_status(stamp->path)))
            return true;
    }
    return false;
}
