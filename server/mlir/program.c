#include "mlir/program.h"

#include <ctype.h>
#include <string.h>

#include "mlir/parse.h"
#include "mlir/reading.h"

enum {
    EXCERPT_SIZE = 80
};

Text mlir_excerpt(Text text) {
    Text start = mlir_shorten(text, EXCERPT_SIZE);
    return text_trim(text_cut(&start, '\n'));
}

Diagnostic *program_error(MlirProgram *program, Operation *culprit, Span span, const char *code,
                          const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *message = arena_vprintf(&program->arena, format, arguments);
    va_end(arguments);
    Problem problem = {{span, SEVERITY_ERROR, code, .message = message}, .culprit = culprit};
    arena_push(&program->arena, &program->problems, problem);
    return &array_last(&program->problems).error;
}

void program_note(MlirProgram *program, Diagnostic *error, Span span, const char *message) {
    arena_push(&program->arena, &error->related, ((RelatedNote){{.span = span}, message}));
}

void program_redefined(MlirProgram *program, const Entity *entity, const Entity *first) {
    Text name = mlir_excerpt(program_text(program, entity->span));
    Diagnostic *error = program_error(program, entity->operation, entity->span, "redefined",
                                      "%.*s is already defined", TEXT_FORMAT(name));
    program_note(program, error, first->span, "first defined here");
}

Name mlir_symbol_name(const Element *element) {
    Text rest = element_name(element);
    if (!memchr(rest.data, '\\', rest.size))
        return name_intern(rest);
    Buffer plain = {0};
    for (size_t i = 0; i < rest.size; i++) {
        char character = rest.data[i];
        char digits[3] = {0};
        if (character == '\\' && i + 2 < rest.size)
            memcpy(digits, rest.data + i + 1, 2);
        // A name is a C string, so a zero byte keeps its escape.
        if (strspn(digits, "0123456789ABCDEFabcdef") == 2 && strcmp(digits, "00") != 0) {
            character = (char)strtol(digits, NULL, 16);
            i += 2;
        } else if (character == '\\' && i + 1 < rest.size && rest.data[i + 1] != '0') {
            character = rest.data[++i];
            character = (char)(character == 'n' ? '\n' : character == 't' ? '\t' : character);
        }
        buffer_add_byte(&plain, character);
    }
    Name name = name_intern(buffer_text(&plain));
    buffer_free(&plain);
    return name;
}

uint32_t mlir_small_number(Text digits) {
    uint32_t number = 0;
    for (size_t i = 0; i < digits.size && isdigit((unsigned char)digits.data[i]) && i < 7; i++)
        number = number * 10 + (digits.data[i] - '0');
    return number;
}

Mention *program_use(MlirProgram *program, const Element *name, Operation *operation,
                     Entity *entity) {
    Mention *mention = arena_new(&program->arena, Mention);
    bool is_quoted = name->kind == ELEMENT_SYMBOL || name->kind == ELEMENT_STRING;
    *mention = (Mention){name->span, name->span.end, .operation = operation};
    mention->name = entity      ? entity->name
                    : is_quoted ? mlir_symbol_name(name)
                                : name_intern(element_name(name));
    if (name->kind == ELEMENT_VALUE) {
        Text rest = element_text(name);
        mention->span.end = name->span.start + text_cut(&rest, '#').size;
        mention->result = mlir_small_number(rest);
    }
    if (entity)
        mention_resolve(mention, entity);
    arena_push(&program->arena, &program->mentions, mention);
    return mention;
}

static uint32_t *counter_of(const Mention *mention) {
    Entity *entity = mention->entity;
    bool is_inner =
        entity->kind == ENTITY_SYMBOL && span_holds(entity->operation->span, mention->span);
    return is_inner ? &entity->inner_uses : &entity->uses;
}

void mention_resolve(Mention *mention, Entity *entity) {
    mention->entity = entity;
    ++*counter_of(mention);
}

void mention_forget(const Mention *mention) {
    if (mention->entity && mention->role == ROLE_USE)
        --*counter_of(mention);
}

Entity *program_define(MlirProgram *program, EntityKind kind, const Element *name,
                       Operation *operation, const Span *scope) {
    Mention *mention = program_use(program, name, operation, NULL);
    Entity *entity = arena_new(&program->arena, Entity);
    *entity = (Entity){kind, mention->name, mention->span, scope, operation, .width = 1};
    mention->entity = entity;
    mention->role = ROLE_DEFINITION;
    entity->index = program->entities.count;
    arena_push(&program->arena, &program->entities, entity);
    if (kind == ENTITY_VALUE) {
        entity->namesake = map_get(&program->last_value_of, entity->name);
        map_put(&program->last_value_of, entity->name, entity);
    }
    return entity;
}

static int compare_offsets(uint32_t left, uint32_t right) {
    return (left > right) - (left < right);
}

static int compare_mentions(const void *left, const void *right) {
    return compare_offsets((*(Mention *const *)left)->span.start,
                           (*(Mention *const *)right)->span.start);
}

void mlir_sort_mentions(Mentions *mentions) {
    array_sort(mentions, compare_mentions);
}

static int compare_problems(const void *left, const void *right) {
    const Diagnostic *first = &((const Problem *)left)->error;
    const Diagnostic *second = &((const Problem *)right)->error;
    int order = compare_offsets(first->span.start, second->span.start);
    return order ? order : strcmp(first->message, second->message);
}

static bool is_syntax(const Problem *problem) {
    return strcmp(problem->error.code, "syntax") == 0;
}

// Of the syntax errors from `first` to the end of its line, the one that was found first.
static const Problem *choose_in_line(const MlirProgram *program, const Problem *first,
                                     uint32_t *line_end) {
    Text rest = text_slice(program->text, first->error.span.start, program->text.size);
    *line_end = first->error.span.start + text_cut(&rest, '\n').size;
    const Problem *chosen = first;
    const Problem *end = program->problems.items + program->problems.count;
    for (const Problem *other = first; other < end && other->error.span.start <= *line_end; other++)
        if (is_syntax(other) &&
            (other->found_at != chosen->found_at ? other->found_at < chosen->found_at
                                                 : other->sequence < chosen->sequence))
            chosen = other;
    return chosen;
}

void mlir_gather_errors(MlirProgram *program) {
    array_sort(&program->problems, compare_problems);
    program->errors.count = 0;
    const Problem *chosen = NULL;
    uint32_t line_end = 0;
    for (uint32_t i = 0; i < program->problems.count; i++) {
        const Problem *problem = &program->problems.items[i];
        for (Operation *at = problem->culprit; at && !at->broken; at = operation_parent(at))
            at->broken = true;
        Diagnostic error = problem->error;
        if (is_syntax(problem) && (!chosen || error.span.start > line_end))
            chosen = choose_in_line(program, problem, &line_end);
        if (problem == chosen && error.span.end > line_end)
            error.span.end = line_end;
        if ((problem == chosen || !is_syntax(problem)) && program->errors.count < MLIR_ERROR_LIMIT)
            arena_push(&program->arena, &program->errors, error);
    }
}

// Why the text cannot be read at all, or NULL.
static const char *refusal(Text text) {
    if (text_starts_with(text, "ML\xEFR"))
        return "this is MLIR bytecode: convert it to text with mlir-opt";
    if (text_starts_with(text, "\xFF\xFE") || text_starts_with(text, "\xFE\xFF"))
        return "this file is in UTF-16: save it as UTF-8";
    if (text.size > 0 && memchr(text.data, '\0', text.size))
        return "this file holds a NUL byte: it is binary, or in UTF-16";
    return NULL;
}

static void parse(MlirProgram *program, TSTree **tree) {
    const char *reason = refusal(program->text);
    if (!reason) {
        program->script = lit_read_script(&program->arena, program->text);
        program->layout = mlir_layout(&program->arena, program->text, &program->script);
        Parsing parsing = {&program->arena, program->text, .tree = tree};
        program->file = mlir_parse_file(&parsing, &program->layout);
        program->comments = parsing.comments;
    }
    if (!program->file) {
        program->file = run_at((Run){0}, 0);
        program_error(program, NULL, (Span){0}, "syntax", "%s",
                      reason ? reason : "this file takes too long to parse: split it");
    }
}

MlirProgram *program_read(Text text, TSTree **tree, const Descriptions *descriptions) {
    MlirProgram *program = memory_allocate(sizeof *program);
    program->text = text.data ? text : text_of("");
    program->descriptions = descriptions;
    program->described.arena = program->vocable_of.arena = &program->arena;
    program->last_value_of.arena = &program->arena;
    program->any_symbol.arena = program->any_alias.arena = &program->arena;
    parse(program, tree);
    mlir_check_syntax(program, program->file->children);
    mlir_find_directives(program);
    mlir_build_operations(program);
    mlir_define_symbols(program);
    mlir_define_aliases(program);
    for (uint32_t i = 0; i < program->pieces.count; i++)
        mlir_resolve_names(program, program->pieces.items[i], program->pieces.items[i]->operations);
    mlir_resolve_values(program);
    mlir_link_checks(program);
    mlir_sort_mentions(&program->mentions);
    for (uint32_t i = 0; i < program->pieces.count; i++) {
        mlir_infer_types(program, program->pieces.items[i]->operations);
        mlir_verify(program, program->pieces.items[i]->operations);
        mlir_summarize(program, program->pieces.items[i]->landmarks);
    }
    mlir_gather_errors(program);
    program->first_size = program->arena.size;
    return program;
}

MlirProgram *program_of(Text text) {
    return program_read(text, NULL, NULL);
}

void program_free(MlirProgram *program) {
    if (program)
        arena_free(&program->arena);
    free(program);
}

bool program_is_misdescribed(const MlirProgram *program) {
    const Descriptions *descriptions = program->descriptions;
    for (const MapEntry *entry = NULL; (entry = map_next(&program->described, entry)) != NULL;)
        if (descriptions->traits(descriptions, entry->key) != *(const Traits *)entry->value)
            return true;
    return false;
}

uint32_t mlir_mention_from(Mention *const *mentions, uint32_t count, uint32_t offset) {
    uint32_t low = 0;
    for (uint32_t high = count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (mentions[middle]->span.start < offset)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

uint32_t program_mention_from(const MlirProgram *program, uint32_t offset) {
    return mlir_mention_from(program->mentions.items, program->mentions.count, offset);
}

const Mention *program_mention_at(const MlirProgram *program, uint32_t offset) {
    uint32_t next = program_mention_from(program, offset + 1);
    const Mention *mention = next > 0 ? program->mentions.items[next - 1] : NULL;
    return mention && offset <= mention->end ? mention : NULL;
}

Piece *program_piece_at(const MlirProgram *program, uint32_t offset) {
    uint32_t low = 0;
    for (uint32_t high = program->pieces.count - 1; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (program->pieces.items[middle]->module->span.end < offset)
            low = middle + 1;
        else
            high = middle;
    }
    return program->pieces.items[low];
}

uint32_t mlir_operation_from(const Operations *operations, uint32_t offset) {
    uint32_t low = 0;
    for (uint32_t high = operations->count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (operations->items[middle]->span.start < offset)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

Operation *program_operation_at(const MlirProgram *program, uint32_t offset) {
    const Piece *piece = program_piece_at(program, offset);
    uint32_t next = mlir_operation_from(&piece->operations, offset + 1);
    Operation *operation = next > 0 ? piece->operations.items[next - 1] : piece->module;
    while (operation->block && !span_touches(operation->span, offset))
        operation = operation_parent(operation);
    return operation;
}

Text program_text(const MlirProgram *program, Span span) {
    return text_slice(program->text, span.start, span.end);
}

Span entity_scope(const Entity *entity) {
    const Operation *owner = entity->operation;
    if (entity->scope)
        return *entity->scope;
    return (Span){owner->traits & TRAIT_PLAIN ? entity->span.start : owner->name_span.start,
                  owner->span.end};
}

Span entity_extent(const Entity *entity) {
    if (entity->kind == ENTITY_SYMBOL)
        return entity->operation->span;
    const Element *last = run_at(entity->spelled, entity->spelled.count - 1);
    return (Span){entity->span.start, entity->spelled.count ? last->span.end : entity->span.end};
}

const char *mlir_spell(Arena *arena, EntityKind kind, const char *name) {
    bool bare = isalpha((unsigned char)name[0]) || name[0] == '_';
    for (const char *next = name; *next; next++)
        bare &= isalnum((unsigned char)*next) || strchr("_$.", *next);
    if (bare || kind != ENTITY_SYMBOL)
        return arena_printf(arena, "%c%s", MLIR_SIGNS[kind], name);
    Buffer quoted = {0};
    buffer_add(&quoted, "@\"");
    for (const unsigned char *next = (const unsigned char *)name; *next; next++)
        buffer_printf(&quoted, *next < ' ' || *next == '"' || *next == '\\' ? "\\%02X" : "%c",
                      *next);
    buffer_add(&quoted, "\"");
    return buffer_finish(&quoted, arena);
}
