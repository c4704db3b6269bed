#include "go/refactor/actions/callee.h"

#include "go/refactor/deeds.h"
#include "ide/words.h"

// Without parentheses and type arguments.
static const Ast *bare_operand(const Ast *call) {
    const Ast *operand = ast_unparen(call->apply.operand);
    return operand->kind == AST_INDEX ? ast_unparen(operand->apply.operand) : operand;
}

static const Ast *called_name(const Ast *call) {
    const Ast *operand = bare_operand(call);
    return operand->kind == AST_SELECTOR ? operand->pair.right : operand;
}

GoDecl *callee_declaration(const Draft *draft, const Ast *call) {
    const Ast *name = called_name(call);
    const Object *object = name->kind == AST_NAME ? locals_fact(draft->locals, name)->object : NULL;
    GoDecl *decl = object && object->kind == OBJECT_FUNC ? object->place.decl : NULL;
    if (!decl || decl->kind != DECL_FUNC || !decl->body_start || !decl->names.count ||
        decl->names.items[0].offset != object->place.offset)
        return NULL;
    const Selection *selection =
        decl->receiver ? locals_fact(draft->locals, bare_operand(call))->selection : NULL;
    return !decl->receiver || (selection && selection->kind == SELECTION_METHOD_VALUE) ? decl
                                                                                       : NULL;
}

Type *callee_type(const Callee *callee, Type *type) {
    Types params = callee->signature->func.type_params;
    return params.count ? type_substitute(callee->draft->arena, type, params, callee->type_args)
                        : type;
}

static Argument argument_of(const Callee *callee, const Ast *node) {
    Draft *draft = callee->draft;
    bool is_address =
        node->kind == AST_UNARY && node->op == OP_AND && node->operand->kind == AST_NAME;
    return (Argument){.phrase = expression_phrase(draft->locals, &draft->here->speller, node),
                      .own = expression_own_type(draft->locals, node),
                      .node = node,
                      .core = is_address ? node->operand->name : NULL,
                      .deeds = deeds_of(draft->locals, node)};
}

static Phrase prefixed(Arena *arena, const char *op, Phrase phrase) {
    return (Phrase){arena_printf(arena, phrase.precedence < PRECEDENCE_UNARY ? "%s(%s)" : "%s%s",
                                 op, phrase.text),
                    PRECEDENCE_UNARY};
}

// The receiver, with the embedded fields and the `&` or `*` that the selector implies.
static Argument receiver_of(const Callee *callee) {
    Arena *arena = callee->draft->arena;
    const Ast *selector = bare_operand(callee->call);
    const Member *member = &locals_fact(callee->draft->locals, selector)->selection->member;
    Argument receiver = argument_of(callee, ast_unparen(selector->pair.left));
    for (uint32_t i = 0; i < member->path.count; i++) {
        Type *owner = type_underlying(receiver.own);
        if (owner->kind == TYPE_POINTER)
            owner = type_underlying(owner->element);
        const Object *field = owner->fields.items[member->path.items[i]];
        bool is_primary = receiver.phrase.precedence == PRECEDENCE_PRIMARY;
        receiver.phrase = (Phrase){arena_printf(arena, is_primary ? "%s.%s" : "(%s).%s",
                                                receiver.phrase.text, field->name),
                                   PRECEDENCE_PRIMARY};
        receiver.own = field->type;
        receiver.core = NULL;
        receiver.deeds |= DEED_READS | (member->is_indirect ? DEED_PANICS : 0);
    }
    bool wants_pointer = callee->signature->func.receiver->type->kind == TYPE_POINTER;
    if (wants_pointer && receiver.own->kind != TYPE_POINTER) {
        receiver.core =
            receiver.phrase.precedence == PRECEDENCE_PRIMARY ? receiver.phrase.text : NULL;
        receiver.phrase = prefixed(arena, "&", receiver.phrase);
        receiver.own = type_pointer(arena, receiver.own);
    } else if (!wants_pointer && receiver.own->kind == TYPE_POINTER) {
        receiver.core =
            receiver.phrase.precedence == PRECEDENCE_PRIMARY ? receiver.phrase.text : NULL;
        receiver.phrase = prefixed(arena, "*", receiver.phrase);
        receiver.own = receiver.own->element;
        receiver.deeds |= DEED_READS | DEED_PANICS;
    }
    return receiver;
}

static Argument packed(const Callee *callee, uint32_t first, Type *slice) {
    Draft *draft = callee->draft;
    AstList args = callee->call->apply.arguments;
    if (first == args.count)
        return (Argument){.phrase = {"nil", PRECEDENCE_PRIMARY},
                          .own = type_basic(TYPE_UNTYPED_NIL)};
    Span span = {args.items[first]->span.start, array_last(&args)->span.end};
    const char *text =
        arena_printf(draft->arena, "%s{%s}", speller_type(&draft->here->speller, slice),
                     draft_text(draft, span));
    return (Argument){.phrase = {text, PRECEDENCE_PRIMARY},
                      .own = slice,
                      .deeds = deeds_in(draft->locals, span) | DEED_CREATES};
}

static void add_argument(Callee *callee, Argument argument, const Object *parameter) {
    argument.parameter = map_get(&callee->locals->by_object, parameter);
    argument.type = callee_type(callee, parameter->type);
    arena_push(callee->draft->arena, &callee->arguments, argument);
}

static void add_type_args(Callee *callee, const Types *args) {
    for (uint32_t i = 0; args && i < args->count; i++)
        arena_push(callee->draft->arena, &callee->type_args, args->items[i]);
}

static void match_arguments(Callee *callee) {
    const Locals *caller = callee->draft->locals;
    const Type *signature = callee->signature;
    Argument receiver = signature->func.receiver ? receiver_of(callee) : (Argument){0};
    Type *owner =
        receiver.own && receiver.own->kind == TYPE_POINTER ? receiver.own->element : receiver.own;
    if (owner && owner->kind == TYPE_NAMED) {
        Types args = type_arguments(owner);
        add_type_args(callee, &args);
    }
    if (signature_own_params(signature).count)
        add_type_args(callee, locals_fact(caller, called_name(callee->call))->type_args);
    if (callee->type_args.count != signature->func.type_params.count) {
        callee->problem = "its type arguments are not known";
        return;
    }
    if (owner)
        add_argument(callee, receiver, signature->func.receiver);
    AstList args = callee->call->apply.arguments;
    Objects params = signature->func.params;
    callee->is_spread =
        args.count == 1 && expression_own_type(caller, args.items[0])->kind == TYPE_TUPLE;
    for (uint32_t i = 0; !callee->is_spread && i < params.count; i++) {
        bool is_packed =
            signature->func.is_variadic && i + 1 == params.count && !callee->call->has_dots;
        if (args.count < i + !is_packed) {
            callee->problem = "the call has an error";
            return;
        }
        add_argument(callee,
                     is_packed ? packed(callee, i, callee_type(callee, params.items[i]->type))
                               : argument_of(callee, args.items[i]),
                     params.items[i]);
    }
}

Callee callee_of(Draft *draft, const Ast *call) {
    const Locals *locals = locals_index(draft->arena, callee_declaration(draft, call));
    const CheckedDecl *caller = draft->body->checked;
    Callee callee = {draft,
                     call,
                     locals,
                     function_block(locals->body.function),
                     locals_signature(locals, locals->body.function),
                     .names = {.arena = draft->arena}};
    if (locals->body.checked->doubt || !callee.signature || !callee.block)
        callee.problem = "the function has an error";
    for (uint32_t i = 0; i < caller->errors.count; i++)
        if (span_covers(call->span, caller->errors.items[i].span))
            callee.problem = "the call has an error";
    if (!callee.problem && !locals_fact(draft->locals, call->apply.operand)->type)
        callee.problem = "the call has an error";
    if (!callee.problem)
        match_arguments(&callee);
    return callee;
}

void callee_rename_locals(Callee *callee, Namer *namer) {
    Text call = go_decl_text(callee->draft->decl, callee->call->span);
    for (uint32_t i = 0; i < callee->locals->all.count; i++) {
        const Local *local = callee->locals->all.items[i];
        Name old = local->object->name;
        if (map_get(&callee->names, local->name) ||
            (local->block != callee->block && !words_mention(call, old)))
            continue;
        const char *name = namer_fresh(namer, old);
        while (strcmp(name, old) != 0 && !locals_name_is_unused(callee->locals, name))
            name = namer_fresh(namer, old);
        map_put(&callee->names, local->name, (void *)name);
    }
}

const char *callee_name_of(const Callee *callee, const Local *local) {
    const char *name = map_get(&callee->names, local->name);
    return name ? name : local->object->name;
}

static void check_visible(Callee *callee, const char *name) {
    if (local_at(callee->draft->locals, name_of(name), callee->call->span.start))
        callee->problem = arena_printf(callee->draft->arena, "%s means something else here", name);
}

// What the caller writes before a member of the package.
static const char *qualifier(Callee *callee, const Package *package, Name member) {
    Draft *draft = callee->draft;
    const char *prefix = speller_qualifier(&draft->here->speller, package);
    if (package && package != draft->file->package && !name_is_exported(member))
        callee->problem = arena_printf(draft->arena, "%s uses %s, which is not exported",
                                       callee->locals->body.checked->function->name, member);
    if (!package && package_lookup(draft->file->package, member, draft->file))
        callee->problem = arena_printf(draft->arena, "%s means something else here", member);
    check_visible(callee,
                  *prefix ? text_copy(draft->arena, (Text){prefix, strlen(prefix) - 1}) : member);
    return prefix;
}

static const char *type_argument(const Callee *callee, const Ast *use, const Type *param) {
    Types params = callee->signature->func.type_params;
    for (uint32_t i = 0; i < params.count; i++) {
        if (params.items[i] != param)
            continue;
        Type *type = callee->type_args.items[i];
        const char *text = speller_type(&callee->draft->here->speller, type);
        const Ast *parent = locals_parent(callee->locals, use);
        bool is_operand = parent->kind == AST_CALL && parent->apply.operand == use;
        return is_operand && type->kind >= TYPE_POINTER && type->kind < TYPE_NAMED
                   ? arena_printf(callee->draft->arena, "(%s)", text)
                   : text;
    }
    return use->name;
}

static void substitute(const Callee *callee, const Argument *argument, const Ast *use,
                       TextEdits *edits) {
    const Ast *parent = locals_parent(callee->locals, use);
    bool is_followed =
        parent->kind == AST_SELECTOR ||
        (parent->kind == AST_UNARY && parent->op == OP_MUL && argument->phrase.text[0] == '&');
    if (argument->core && is_followed && type_identical(argument->own, argument->type))
        body_replace(&callee->locals->body, edits,
                     parent->kind == AST_UNARY ? parent->span : use->span, argument->core);
    else
        body_replace(&callee->locals->body, edits, use->span,
                     phrase_as_value(callee->locals, &callee->draft->here->speller,
                                     argument->phrase, argument->own, argument->type, use));
}

static void rewrite_name(Callee *callee, const Ast *node, TextEdits *edits) {
    const Body *body = &callee->locals->body;
    const Local *local = local_of(callee->locals, node);
    const Object *object = locals_fact(callee->locals, node)->object;
    for (uint32_t i = 0; local && i < callee->arguments.count; i++) {
        if (callee->arguments.items[i].parameter == local &&
            callee->arguments.items[i].is_substituted) {
            substitute(callee, &callee->arguments.items[i], node, edits);
            return;
        }
    }
    const char *renamed = map_get(&callee->names, local ? local->name : node);
    const Ast *parent = body_parent(body, node);
    if (local && local->block == body->function) {
        body_replace(body, edits, node->span, type_argument(callee, node, object->type));
    } else if (renamed) {
        body_replace(body, edits, node->span, renamed);
    } else if (local || !locals_is_reference(callee->locals, node)) {
        return;
    } else if (object->kind == OBJECT_PACKAGE && parent->kind == AST_SELECTOR) {
        body_replace(body, edits, (Span){node->span.start, parent->pair.right->span.start},
                     qualifier(callee, object->imported, parent->pair.right->name));
    } else if (!ast_is_blank(node)) {
        body_replace(body, edits, (Span){node->span.start, node->span.start},
                     qualifier(callee, object->package, node->name));
    }
}

const char *callee_text(Callee *callee, Span span) {
    TextEdits edits = {0};
    Nodes nodes = locals_nodes_in(callee->locals, span);
    for (uint32_t i = 0; i < nodes.count; i++)
        if (nodes.items[i]->kind == AST_NAME)
            rewrite_name(callee, nodes.items[i], &edits);
    return take_edited_text(&callee->locals->body, span, &edits);
}
