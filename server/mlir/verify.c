// Checks each operation against the definitions of what it names. A check reads nothing else, so
// after an edit only the users of what changed need it again.

#include <ctype.h>
#include <string.h>

#include "mlir/forms.h"
#include "mlir/reading.h"

typedef struct Verifier {
    MlirProgram *program;
    Arena *scratch;
    Operation *operation;
    Typing typing;
} Verifier;

static const char *plural(uint32_t count) {
    return count == 1 ? "" : "s";
}

static Span whole_span(const Mention *use) {
    return (Span){use->span.start, use->end};
}

static Name type_of_use(const Mention *use) {
    const Entity *value = use->entity;
    return value && value->types && !use->unsure && use->result < value->width
               ? value->types[use->result]
               : NULL;
}

static bool differ(Name left, Name right) {
    return left && right && mlir_compare_spellings(left, right) == TYPES_DIFFERENT;
}

static void check_dominance(const Verifier *verifier, const Mention *use) {
    const Entity *value = use->entity;
    const Block *home = value->block;
    const Operation *user = verifier->operation;
    while (user->block && home && user->block->region != home->region)
        user = operation_parent(user);
    // MLIR does not look at blocks that cannot be reached.
    if (!home || !user->block || !user->block->subtree.end ||
        (home->region->blocks.count == 1 && !(home->region->owner->traits & TRAIT_ORDERED)))
        return;
    const Operation *definer = value->operation;
    bool is_early =
        !value->is_argument && user->block == home && use->span.start < definer->span.end;
    if (is_early && user == definer && !definer->generic && !(definer->traits & TRAIT_STOCK))
        return;
    if (is_early || (use->span.start < value->span.start && !mlir_dominates(home, user->block)))
        program_error(verifier->program, verifier->operation, use->span, "undefined",
                      "%%%s is used before it is defined", value->name);
    else if (!mlir_dominates(home, user->block))
        program_note(verifier->program,
                     program_error(verifier->program, verifier->operation, use->span, "undefined",
                                   "%%%s is not defined on every path to this use", value->name),
                     value->span, "defined here");
}

static void check_operand(const Verifier *verifier, const Mention *use, Name wanted) {
    MlirProgram *program = verifier->program;
    const Entity *value = use->entity;
    if (use->unsure)
        return;
    if (!value) {
        program_error(program, verifier->operation, use->span, "undefined",
                      "%.*s is not defined here",
                      TEXT_FORMAT(mlir_excerpt(program_text(program, use->span))));
    } else if (value->width > 0 && use->result >= value->width) {
        program_error(program, verifier->operation, whole_span(use), "undefined",
                      "%%%s has only %u result%s", value->name, value->width, plural(value->width));
    } else if (differ(type_of_use(use), wanted)) {
        Diagnostic *error = program_error(
            program, verifier->operation, use->span, "mismatch", "%.*s has type %.*s, not %.*s",
            TEXT_FORMAT(mlir_excerpt(program_text(program, whole_span(use)))),
            TEXT_FORMAT(mlir_excerpt(text_of(type_of_use(use)))),
            TEXT_FORMAT(mlir_excerpt(text_of(wanted))));
        program_note(program, error, value->span, "defined here");
    } else {
        check_dominance(verifier, use);
    }
}

// As the operation writes it, else as the value has it.
static Name type_of_operand(const Verifier *verifier, uint32_t index) {
    const Types *written = &verifier->typing.operands;
    return index < written->count && written->items[index]
               ? written->items[index]
               : type_of_use(verifier->operation->operands.items[index]);
}

// That the operands from `first` on, `count` of them, are what `receiver` takes.
static void check_handover(const Verifier *verifier, uint32_t first, uint32_t count, Types wanted,
                           const char *receiver, Span place) {
    MlirProgram *program = verifier->program;
    Operation *operation = verifier->operation;
    Diagnostic *error = NULL;
    if (count != wanted.count)
        error = program_error(program, operation, operation->name_span, "mismatch",
                              "%s %u value%s, not %u", receiver, wanted.count, plural(wanted.count),
                              count);
    for (uint32_t i = 0; !error && i < wanted.count; i++) {
        const Mention *use = operation->operands.items[first + i];
        Name given = type_of_operand(verifier, first + i);
        if (differ(given, wanted.items[i]) && !differ(given, type_of_use(use)))
            error = program_error(program, operation, whole_span(use), "mismatch",
                                  "%s %.*s here, not %.*s", receiver,
                                  TEXT_FORMAT(mlir_excerpt(text_of(wanted.items[i]))),
                                  TEXT_FORMAT(mlir_excerpt(text_of(given))));
    }
    if (error)
        program_note(program, error, place, "declared here");
}

static void check_return(const Verifier *verifier, const Operation *function) {
    Signature signature = mlir_declared_type(verifier->scratch, function);
    if (!signature.known || !function->symbol ||
        !text_equal(dialect_of(function->name), dialect_of(verifier->operation->name)))
        return;
    Types wanted = {0};
    for (uint32_t i = 0; i < signature.results.count; i++)
        arena_push(verifier->scratch, &wanted,
                   mlir_spell_type(verifier->program, signature.results.items[i]));
    Text name = mlir_excerpt(program_text(verifier->program, function->symbol->span));
    check_handover(verifier, 0, verifier->operation->operands.count, wanted,
                   arena_printf(verifier->scratch, "%.*s returns", TEXT_FORMAT(name)),
                   function->symbol->span);
}

static void check_yield(const Verifier *verifier, const Operation *holder) {
    Types wanted = mlir_typing(verifier->scratch, verifier->program, holder).results;
    if (wanted.count > 0)
        check_handover(verifier, 0, verifier->operation->operands.count, wanted,
                       arena_printf(verifier->scratch, "%s gives", holder->name),
                       holder->name_span);
}

static void check_successor(const Verifier *verifier, const Entity *label, uint32_t first,
                            uint32_t count) {
    Types wanted = {0};
    for (uint32_t i = 0; i < label->block->arguments.count; i++) {
        const Name *types = label->block->arguments.items[i]->types;
        arena_push(verifier->scratch, &wanted, types ? types[0] : NULL);
    }
    check_handover(verifier, first, count, wanted,
                   arena_printf(verifier->scratch, "^%s takes", label->name), label->span);
}

static const Entity *label_at(const Verifier *verifier, const Element *element) {
    const Mention *mention = element->kind == ELEMENT_BLOCK_NAME
                                 ? program_mention_at(verifier->program, element->span.start)
                                 : NULL;
    return mention ? mention->entity : NULL;
}

// In the generic form only a branch with one successor shows which operands go to it.
static void check_branch(const Verifier *verifier) {
    const Operation *operation = verifier->operation;
    const Mentions *operands = &operation->operands;
    Run elements = operation->elements;
    if (operation->generic) {
        Run targets = run_at(elements, run_find_kind(elements, ELEMENT_BRACKETS))->children;
        if (targets.count == 1 && label_at(verifier, targets.items))
            check_successor(verifier, label_at(verifier, targets.items), 0, operands->count);
        return;
    }
    for (uint32_t i = 0, first = 0; i < elements.count; i++) {
        const Entity *label = label_at(verifier, &elements.items[i]);
        const Element *list = run_at(elements, i + 1);
        while (first < operands->count && operands->items[first]->end < elements.items[i].span.end)
            first++;
        uint32_t end = first;
        while (label && list->kind == ELEMENT_PARENTHESES && end < operands->count &&
               span_holds(list->span, operands->items[end]->span))
            end++;
        if (label)
            check_successor(verifier, label, first, end - first);
    }
}

// F for a float, I for an integer or index, and 0 for what may be anything.
static char kind_of_scalar(Name type) {
    if (!type || strpbrk(type, "<!("))
        return 0;
    return type[0] == 'i' || type[0] == 's' || type[0] == 'u' ? 'I' : 'F';
}

static void check_kinds(const Verifier *verifier, const char *kinds) {
    const Runs *written = &verifier->typing.written;
    for (uint32_t i = 0; i < written->count && kinds[i]; i++) {
        Name type = mlir_spell_type(verifier->program, written->items[i]);
        char kind = kind_of_scalar(type ? mlir_element_type(type) : NULL);
        if (kind && kinds[i] != '?' && kind != kinds[i])
            program_error(verifier->program, verifier->operation, written->items[i].items->span,
                          "mismatch", "%s takes %s here, not %.*s", verifier->operation->name,
                          kind == 'I' ? "floats" : "integers",
                          TEXT_FORMAT(mlir_excerpt(text_of(type))));
    }
}

static void check_form(const Verifier *verifier) {
    MlirProgram *program = verifier->program;
    Operation *operation = verifier->operation;
    const Typing *typing = &verifier->typing;
    uint32_t named = operation_result_count(operation);
    if (typing->not_a_type)
        program_error(program, operation, typing->not_a_type->span, "undefined",
                      "%.*s is not a type",
                      TEXT_FORMAT(mlir_excerpt(element_text(typing->not_a_type))));
    if (typing->fault)
        program_error(program, operation, operation->name_span, "mismatch", "%s", typing->fault);
    if (operation->form && operation->form->kinds)
        check_kinds(verifier, operation->form->kinds);
    bool counts = operation->generic || (operation->call && operation->call->kind == CALL_FUNC);
    if (counts && named && named != typing->results.count &&
        mlir_operation_type(verifier->scratch, operation).known)
        program_error(program, operation, run_at(operation->result_names, 0)->span, "mismatch",
                      "%u result%s named, but the type has %u", named, named == 1 ? " is" : "s are",
                      typing->results.count);
}

static void check_symbol(const Verifier *verifier) {
    const Mention *use = verifier->operation->reference;
    if (use && !use->entity && !use->unsure)
        program_error(verifier->program, verifier->operation, use->span, "undefined",
                      "%.*s is not defined in this module",
                      TEXT_FORMAT(mlir_excerpt(program_text(verifier->program, use->span))));
}

// Any operation that inlens does not know may be a terminator.
static void check_terminators(const Verifier *verifier) {
    const Region *body = operation_body(verifier->operation);
    for (uint32_t i = 0; body && i < body->blocks.count; i++) {
        const Operations *operations = &body->blocks.items[i]->operations;
        const Operation *last = operations->count ? array_last(operations) : NULL;
        if (last && last->form && !(last->traits & TRAIT_BRANCH) && !mlir_may_run_on(last))
            program_error(verifier->program, verifier->operation, last->name_span, "mismatch",
                          "a block must end in a terminator, such as a return, not in %s",
                          last->name);
    }
}

static void verify(const Verifier *verifier) {
    Operation *operation = verifier->operation;
    const Types *wanted = &verifier->typing.operands;
    for (uint32_t i = 0; i < operation->operands.count; i++)
        check_operand(verifier, operation->operands.items[i],
                      i < wanted->count ? wanted->items[i] : NULL);
    check_symbol(verifier);
    if (operation->malformed)
        return;
    check_form(verifier);
    mlir_check_literals(verifier->program, operation);
    if ((operation->traits & TRAIT_FUNCTION) && (operation->traits & TRAIT_ORDERED))
        check_terminators(verifier);
    const Operation *holder = operation_parent(operation);
    if (operation->callee && operation->callee->entity)
        mlir_check_call(verifier->program, verifier->scratch, operation);
    else if (verifier->typing.fault)
        return;
    else if ((operation->traits & TRAIT_RETURN) && (holder->traits & TRAIT_FUNCTION))
        check_return(verifier, holder);
    else if ((operation->traits & TRAIT_YIELD) && (holder->traits & TRAIT_TAKES_YIELD))
        check_yield(verifier, holder);
    else if (operation->traits & TRAIT_BRANCH)
        check_branch(verifier);
}

void mlir_verify(MlirProgram *program, Operations operations) {
    uint32_t first = program->problems.count;
    for (uint32_t i = 0; i < operations.count; i++) {
        Operation *operation = operations.items[i];
        if (operation->unbalanced)
            continue;
        Arena scratch = {0};
        verify(
            &(Verifier){program, &scratch, operation, mlir_typing(&scratch, program, operation)});
        arena_free(&scratch);
    }
    for (uint32_t i = first; i < program->problems.count; i++)
        program->problems.items[i].is_verified = true;
}
