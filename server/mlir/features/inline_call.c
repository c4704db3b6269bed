// Replaces a call by its callee's body. The user may overrule no_inline or an unknown dialect, so
// this asks only whether the result would be valid.

#include "mlir/features/rewriting.h"
#include "mlir/types.h"

typedef struct Splice {
    Rewriter *rewriter;
    const Operation *call;
    const Operation *callee;
    const Region *body;
    Signature type;
    Text indentation;
    Buffer text;
} Splice;

static bool is_return(const Operation *operation) {
    return operation->traits & TRAIT_RETURN;
}

static bool holds(const Operation *owner, Traits traits) {
    for (uint32_t i = 0; i < owner->regions.count; i++) {
        const Region *region = owner->regions.items[i];
        for (uint32_t j = 0; j < region->blocks.count; j++) {
            const Operations *operations = &region->blocks.items[j]->operations;
            for (uint32_t k = 0; k < operations->count; k++)
                if ((operations->items[k]->traits & traits) || holds(operations->items[k], traits))
                    return true;
        }
    }
    return false;
}

// An alias must be defined before it is used, unless it is a location.
static bool uses_later_alias(const Splice *splice) {
    const MlirProgram *program = splice->rewriter->program;
    Span span = splice->body->span;
    for (uint32_t i = program_mention_from(program, span.start);
         i < program->mentions.count && program->mentions.items[i]->span.start < span.end; i++) {
        const Entity *entity = program->mentions.items[i]->entity;
        if (entity && entity->kind >= ENTITY_ATTRIBUTE_ALIAS &&
            entity->span.start > splice->call->span.start && entity->span.start < span.start)
            return true;
    }
    return false;
}

static bool returns_fit(const Splice *splice) {
    for (uint32_t i = 0; i < splice->body->blocks.count; i++) {
        const Operations *operations = &splice->body->blocks.items[i]->operations;
        if (operations->count == 0)
            return false;
        const Operation *last = array_last(operations);
        if (is_return(last) ? last->operands.count != splice->type.results.count
                            : splice->body->blocks.count == 1)
            return false;
    }
    return true;
}

static bool fits(const Splice *splice, const MlirDecision *decision) {
    const Operation *call = splice->call;
    const Operation *holder = operation_parent(call);
    Signature wanted = mlir_declared_type(splice->rewriter->arena, splice->callee);
    if (call->broken || call->wrapped || call->nested_callee || !call->function ||
        splice->callee->broken || wanted.variadic || call->call->kind == CALL_REFUSED ||
        run_mentions(splice->callee->elements, "llvm.byval") ||
        operation_entry(splice->callee, "personality") || (holder->traits & TRAIT_ONE_OPERATION) ||
        call->call->kind == CALL_SPIRV || call->call->kind == CALL_IREE)
        return false;
    if (splice->body->blocks.count > 1 &&
        (!(holder->traits & TRAIT_MANY_BLOCKS) || (holder->traits & TRAIT_VALID_WITH_ONE_BLOCK)))
        return false;
    if (decision->answer != INLINABILITY_YES && !(holder->traits & TRAIT_AFFINE_SCOPE) &&
        holds(splice->callee, TRAIT_AFFINE))
        return false;
    // The callee's stack would no longer be given back each time that the call runs.
    bool runs_once =
        holder == call->function && call->block == call->block->region->blocks.items[0];
    if (!runs_once && holds(splice->callee, TRAIT_STACK_SLOT))
        return false;
    return mlir_compare_signatures(splice->rewriter->program, &splice->type, &wanted) ==
               TYPES_EQUAL &&
           call->operands.count == splice->body->blocks.items[0]->arguments.count &&
           returns_fit(splice) && !uses_later_alias(splice);
}

static void name_callee_values(const Splice *splice) {
    Rewriter *rewriter = splice->rewriter;
    const Operation *outermost = splice->call;
    while (operation_parent(outermost)->block && !outermost->is_function)
        outermost = operation_parent(outermost);
    rewriter_reserve(rewriter, outermost->span);

    // In a function that calls itself the operands are among the names about to change.
    const Mentions *operands = &splice->call->operands;
    Strings arguments = {0};
    for (uint32_t i = 0; i < operands->count; i++)
        arena_push(rewriter->arena, &arguments, rewriter_spell(rewriter, operands->items[i]));
    const Entities *parameters = &splice->body->blocks.items[0]->arguments;
    for (uint32_t i = 0; i < arguments.count; i++)
        rewriter_replace(rewriter, parameters->items[i], 0, arguments.items[i]);

    // Namesakes in the callee do not meet there, and so may share their new name.
    Map new_names = {.arena = rewriter->arena};
    const Entities *entities = &rewriter->program->entities;
    for (uint32_t i = 0; i < entities->count; i++) {
        const Entity *entity = entities->items[i];
        if (entity->kind > ENTITY_BLOCK || !span_holds(splice->body->span, entity->span) ||
            map_get(&rewriter->replacements, entity))
            continue;
        Name old = name_intern(program_text(rewriter->program, entity->span));
        if (!map_get(&new_names, old))
            map_put(&new_names, old,
                    (void *)rewriter_fresh_name(rewriter, entity->kind, entity->name));
        rewriter_rename(rewriter, entity, map_get(&new_names, old));
    }
}

// Labels stand one step to the left of their operations.
static Text label_indentation(const Splice *splice) {
    return rewriter_indentation(splice->rewriter, operation_parent(splice->call)->span.start);
}

static void add_branch(Splice *splice, const Operation *terminator, const char *target) {
    Rewriter *rewriter = splice->rewriter;
    const char *branch = operation_is(terminator, "llvm.return")     ? "llvm.br"
                         : operation_is_old_function(splice->callee) ? "br"
                                                                     : "cf.br";
    rewriter_line(rewriter, splice->indentation, &splice->text, "%s %s", branch, target);
    if (terminator->operands.count > 0)
        buffer_printf(&splice->text, "(%s : %s)", rewriter_spell_operands(rewriter, terminator),
                      mlir_types_text(rewriter->arena, &splice->type.results));
}

// `target` is where returns lead, or NULL for a body of one block.
static void add_body(Splice *splice, const char *target) {
    Rewriter *rewriter = splice->rewriter;
    bool stays = operation_parent(splice->call)->name == splice->callee->name;
    for (uint32_t i = 0; i < splice->body->blocks.count; i++) {
        const Block *block = splice->body->blocks.items[i];
        if (i > 0) {
            rewriter_line(rewriter, label_indentation(splice), &splice->text, "%s", "");
            rewriter_add(rewriter, block->label->span, label_indentation(splice), &splice->text);
        }
        for (uint32_t j = 0; j < block->operations.count; j++) {
            const Operation *operation = block->operations.items[j];
            if (!is_return(operation))
                rewriter_copy(rewriter, operation, stays, splice->indentation, &splice->text);
            else if (target)
                add_branch(splice, operation, target);
        }
    }
}

static Strings splice_one_block(Splice *splice) {
    add_body(splice, NULL);
    const Mentions *returned = &array_last(&splice->body->blocks.items[0]->operations)->operands;
    Strings results = {0};
    for (uint32_t i = 0; i < returned->count; i++)
        arena_push(splice->rewriter->arena, &results,
                   rewriter_spell(splice->rewriter, returned->items[i]));
    return results;
}

// The rest of the caller's block becomes a new one, whose arguments are the results.
static Strings splice_blocks(Splice *splice) {
    Rewriter *rewriter = splice->rewriter;
    const char *target = rewriter_fresh_name(rewriter, ENTITY_BLOCK, "return");
    add_body(splice, target);
    rewriter_line(rewriter, label_indentation(splice), &splice->text, "%s", target);
    Strings results = {0};
    for (uint32_t i = 0; i < splice->type.results.count; i++) {
        arena_push(rewriter->arena, &results,
                   rewriter_fresh_name(rewriter, ENTITY_VALUE, "result"));
        buffer_printf(&splice->text, "%s%s: %s", i ? ", " : "(", results.items[i],
                      mlir_type_text(rewriter->arena, splice->type.results.items[i]));
    }
    buffer_add(&splice->text, results.count ? "):" : ":");
    return results;
}

static void replace_call(Splice *splice, Strings results) {
    Rewriter *rewriter = splice->rewriter;
    const MlirProgram *program = rewriter->program;
    const Operation *call = splice->call;
    Span span = call->span;
    Span indentation = mlir_indentation(program->text.data, span.start);
    Text text = text_trim(buffer_text(&splice->text));
    Text after = text_slice(program->text, span.end, program->text.size);
    if (text.size == 0 && indentation.end == span.start && text_skip(&after, rewriter->newline))
        span = (Span){indentation.start, after.data - program->text.data};
    rewriter_edit(rewriter, span, text_copy(rewriter->arena, text));

    for (uint32_t i = 0; i < program->mentions.count; i++) {
        const Mention *use = program->mentions.items[i];
        const Entity *value = use->entity;
        if (use->role == ROLE_USE && value && value->kind == ENTITY_VALUE &&
            value->operation == call && !span_holds(call->span, use->span) &&
            value->position + use->result < results.count)
            rewriter_edit(rewriter, (Span){use->span.start, use->end},
                          results.items[value->position + use->result]);
    }
}

bool mlir_inline_call(Rewriter *rewriter, const MlirDecision *decision) {
    const Operation *call = decision->subject;
    const Entity *symbol = call->callee ? call->callee->entity : NULL;
    if (!symbol || !symbol->operation->is_function || !operation_body(symbol->operation))
        return false;
    Splice splice = {rewriter,
                     call,
                     symbol->operation,
                     operation_body(symbol->operation),
                     mlir_operation_type(rewriter->arena, call),
                     .indentation = rewriter_indentation(rewriter, call->span.start)};
    if (!fits(&splice, decision))
        return false;
    name_callee_values(&splice);
    replace_call(&splice, splice.body->blocks.count == 1 ? splice_one_block(&splice)
                                                         : splice_blocks(&splice));
    buffer_free(&splice.text);
    return true;
}
