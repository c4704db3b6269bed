#include "go/refactor/arguments.h"

#include "go/refactor/expression.h"
#include "go/refactor/motion.h"
#include "go/search/occurrence.h"

bool order_holds(ParameterOrder order, uint32_t index) {
    for (uint32_t i = 0; i < order.count; i++)
        if (order.items[i] == index)
            return true;
    return false;
}

// The place of one item in its list.
typedef struct Slot {
    Span item;      // with the `/* */` comments beside it
    uint32_t end;   // of its `...` and its comma, if it has those
    Span remark;    // the `//` comment after the comma; else empty, where one could stand
    bool ends_line; // so that it can take a remark
} Slot;

static Slot slot_of(const Body *body, AstList items, uint32_t index) {
    Text text =
        text_slice(body->decl->file->text, body->decl->span.start, body->decl->file->text.size);
    Slot slot = {.item = items.items[index]->span};
    Lexer lexer = {.text = text,
                   .offset = index ? items.items[index - 1]->span.end
                                   : body_parent(body, items.items[0])->anchor + 1};
    bool is_past_comma = index == 0;
    for (Token token; (token = lexer_next(&lexer)).span.start < slot.item.start;) {
        if (is_past_comma && text_starts_with(token_text(text, token), "/*") &&
            !memchr(text.data + token.span.start, '\n', slot.item.start - token.span.start))
            slot.item.start = token.span.start;
        is_past_comma |= token.kind == TOKEN_COMMA;
    }
    lexer = (Lexer){.text = text, .offset = slot.item.end};
    slot.end = slot.item.end;
    for (Token token = lexer_next(&lexer);
         token.kind != TOKEN_CLOSE_PAREN && token.kind != TOKEN_END; token = lexer_next(&lexer)) {
        slot.end = token.span.end;
        if (token.kind == TOKEN_COMMA)
            break;
        slot.item.end = token.span.end;
    }
    slot.remark = (Span){slot.end, end_of_line_comment(text, slot.end)};
    slot.ends_line = strchr("\r\n", text.data[slot.remark.end]);
    return slot;
}

static void add_comments(Buffer *out, Text text) {
    Lexer lexer = {.text = text};
    for (Token token; (token = lexer_next(&lexer)).kind != TOKEN_END;) {
        Text comment = token_text(text, token);
        if (token.kind == TOKEN_COMMENT)
            buffer_printf(out, "%.*s%s", TEXT_FORMAT(comment),
                          text_starts_with(comment, "//") ? "\n" : "");
    }
}

// Its comments stay, but for those inside an item that has moved elsewhere.
static void remove_item(const Body *body, const Ast *item, bool has_moved, Slot slot,
                        TextEdits *edits) {
    const char *text = body->decl->file->text.data + body->decl->span.start;
    take_edited_text(body, item->span, edits);
    Buffer comments = {0};
    add_comments(&comments, go_decl_text(body->decl, (Span){slot.item.start, item->span.start}));
    add_comments(
        &comments,
        go_decl_text(body->decl, (Span){has_moved ? item->span.end : item->span.start, slot.end}));
    Span span = {slot.item.start, slot.end};
    uint32_t start = span.start;
    while (strchr(" \t", text[start - 1]))
        start--;
    if (!comments.size && slot.ends_line && slot.remark.end == slot.end && text[start - 1] == '\n')
        span = (Span){start, slot.end + 1 + (text[slot.end] == '\r')};
    body_replace(body, edits, span, buffer_finish(&comments, body->arena));
}

void list_rearrange(const Body *body, AstList items, ParameterOrder order, const char **texts,
                    TextEdits *edits) {
    Slot *slots = arena_new_array(body->arena, Slot, items.count);
    const char **contents = arena_new_array(body->arena, const char *, items.count);
    bool moves_remarks = true;
    for (uint32_t i = 0; i < items.count; i++) {
        slots[i] = slot_of(body, items, i);
        moves_remarks &= slots[i].ends_line;
        if (!order_holds(order, i))
            continue;
        if (texts && texts[i])
            body_replace(body, edits, items.items[i]->span, texts[i]);
        contents[i] = take_edited_text(body, slots[i].item, edits);
    }
    for (uint32_t i = 0, next = 0; i < items.count; i++) {
        if (!contents[i]) {
            remove_item(body, items.items[i], texts && texts[i], slots[i], edits);
            continue;
        }
        uint32_t source = order.items[next++];
        body_replace(body, edits, slots[i].item, contents[source]);
        if (moves_remarks)
            body_replace(body, edits, slots[i].remark,
                         text_copy(body->arena, go_decl_text(body->decl, slots[source].remark)));
    }
}

typedef struct Call {
    Rearrangement *work;
    const Locals *locals;
    const Ast *node;
    const Ast *name; // of the callee
    Type *signature;
    uint32_t first; // 1 if a receiver comes before the parameters
    FilePatch *file;
} Call;

// For each of `count` values that remains, its present index.
static ParameterOrder value_order(const Call *call, uint32_t count) {
    const Rearrangement *work = call->work;
    ParameterOrder order = {0};
    Arena *arena = call->locals->body.arena;
    if (call->first)
        arena_push(arena, &order, 0);
    for (uint32_t i = 0; i < work->order.count; i++) {
        uint32_t index = work->order.items[i];
        bool takes_rest = work->is_variadic && index + 1 == work->names.count;
        for (uint32_t j = call->first + index; j < (takes_rest ? count : call->first + index + 1);
             j++)
            arena_push(arena, &order, j);
    }
    return order;
}

// A variable or a field is read after all calls, wherever it stands among them.
static bool runs_in_order(const Call *call, const Ast *argument) {
    unsigned deeds = deeds_of(call->locals, argument);
    while (argument->kind == AST_SELECTOR)
        argument = argument->pair.left;
    return (deeds & DEED_ACTS) || ((deeds & DEED_READS) && argument->kind != AST_NAME);
}

static bool is_argument_of_callee(const Call *call, const Ast *node) {
    while ((node = body_enclosing(&call->locals->body, node, AST_CALL))) {
        const Ast *callee = ast_unparen(node->apply.operand);
        callee = callee->kind == AST_SELECTOR ? callee->pair.right : callee;
        if (callee->kind == AST_NAME && callee->name == call->name->name)
            return true;
    }
    return false;
}

// Whether the argument may be what keeps a variable from being unused.
static bool holds_last_use(const Call *call, const Ast *argument) {
    Nodes nodes = locals_nodes_in(call->locals, argument->span);
    for (uint32_t i = 0; i < nodes.count; i++) {
        const Local *local = local_of(call->locals, nodes.items[i]);
        bool is_last = local && local->object->kind == OBJECT_VAR &&
                       locals_parent(call->locals, local->name)->kind != AST_FIELD &&
                       !span_covers(argument->span, local->name->span);
        for (uint32_t j = 0; is_last && j < local->uses.count; j++) {
            const Ast *use = local->uses.items[j];
            is_last =
                !locals_use_reads(call->locals, use) ||
                (is_argument_of_callee(call, use) && !span_covers(call->node->span, use->span)) ||
                span_covers(argument->span, use->span);
        }
        if (is_last)
            return true;
    }
    return false;
}

static bool can_move_freely(const Call *call, ParameterOrder order) {
    AstList args = call->node->apply.arguments;
    for (uint32_t i = 0; i < args.count; i++)
        if (!order_holds(order, i) && ((deeds_of(call->locals, args.items[i]) & DEED_ACTS) ||
                                       holds_last_use(call, args.items[i])))
            return false;
    for (uint32_t i = 0; i < order.count; i++) {
        for (uint32_t j = i + 1; j < order.count; j++) {
            const Ast *one = args.items[order.items[i]];
            const Ast *other = args.items[order.items[j]];
            if (order.items[i] > order.items[j] && runs_in_order(call, one) &&
                runs_in_order(call, other) &&
                deeds_conflict(deeds_of(call->locals, one), deeds_of(call->locals, other)))
                return false;
        }
    }
    return true;
}

static const char *name_for(const Call *call, uint32_t index) {
    Strings names = call->work->names;
    const char *name = index >= call->first && index - call->first < names.count
                           ? names.items[index - call->first]
                           : NULL;
    return namer_fresh(&call->work->namer, name && strcmp(name, "_") != 0 ? name : "arg");
}

static void declare_before(const Call *call, const Ast *anchor, Strings names, Strings values) {
    Arena *arena = call->locals->body.arena;
    bool declares = false;
    for (uint32_t i = 0; i < names.count; i++)
        declares |= strcmp(names.items[i], "_") != 0;
    motion_insert(call->locals, &call->file->edits, anchor,
                  arena_printf(arena, "%s %s %s", comma_list(arena, names), declares ? ":=" : "=",
                               comma_list(arena, values)));
}

// The `f()` of `f().m(x)`, or NULL.
static const Ast *receiver_call(const Call *call) {
    const Ast *callee = ast_unparen(call->node->apply.operand);
    return callee->kind == AST_SELECTOR && callee->pair.left->kind == AST_CALL ? callee->pair.left
                                                                               : NULL;
}

static void evaluate_before(const Call *call, const Ast *anchor, ParameterOrder order) {
    const Body *body = &call->locals->body;
    AstList args = call->node->apply.arguments;
    const char **texts = arena_new_array(body->arena, const char *, args.count);
    Strings names = {0};
    Strings values = {0};
    const Ast *receiver = receiver_call(call);
    if (receiver) {
        arena_push(body->arena, &names, namer_fresh(&call->work->namer, "receiver"));
        arena_push(body->arena, &values,
                   take_edited_text(body, receiver->span, &call->file->edits));
        body_replace(body, &call->file->edits, receiver->span, names.items[0]);
    }
    for (uint32_t i = 0; i < args.count; i++) {
        const Ast *arg = args.items[i];
        bool is_kept = order_holds(order, i);
        if (!runs_in_order(call, arg) && (is_kept || !holds_last_use(call, arg)))
            continue;
        texts[i] = is_kept ? name_for(call, i) : "_";
        Phrase value = {.text = take_edited_text(body, arg->span, &call->file->edits)};
        Type *own = expression_own_type(call->locals, arg);
        if (type_is_untyped(own))
            value = phrase_of_type(&call->file->speller, value, own,
                                   locals_fact(call->locals, arg)->type);
        arena_push(body->arena, &names, texts[i]);
        arena_push(body->arena, &values, value.text);
    }
    declare_before(call, anchor, names, values);
    list_rearrange(body, args, order, texts, &call->file->edits);
}

static Strings in_order(Arena *arena, Strings names, ParameterOrder order) {
    Strings ordered = {0};
    for (uint32_t i = 0; i < order.count; i++)
        arena_push(arena, &ordered, names.items[order.items[i]]);
    return ordered;
}

// For `f(g())`, where g has `count` results.
static void spread_before(const Call *call, const Ast *anchor, uint32_t count) {
    const Body *body = &call->locals->body;
    Span only = call->node->apply.arguments.items[0]->span;
    ParameterOrder order = value_order(call, count);
    Strings names = {0};
    for (uint32_t i = 0; i < count; i++)
        arena_push(body->arena, &names, order_holds(order, i) ? name_for(call, i) : "_");
    const char *value = take_edited_text(body, only, &call->file->edits);
    declare_before(call, anchor, names, (Strings){&value, 1, 1});
    body_replace(body, &call->file->edits, only,
                 comma_list(body->arena, in_order(body->arena, names, order)));
}

// The callee becomes a literal that takes the old arguments, and passes on the new.
static void adapt_callee(const Call *call) {
    const Body *body = &call->locals->body;
    Arena *arena = body->arena;
    Speller *speller = &call->file->speller;
    Objects params = call->signature->func.params;
    ParameterOrder order = value_order(call, params.count);
    Strings names = {0};
    Strings declared = {0};
    Strings results = {0};
    for (uint32_t i = 0; i < params.count; i++) {
        bool has_dots = call->work->is_variadic && i + 1 == params.count;
        const char *name = order_holds(order, i) ? name_for(call, i) : "_";
        Type *type = has_dots ? params.items[i]->type->element : params.items[i]->type;
        const char *dots = has_dots ? "..." : "";
        arena_push(arena, &names, arena_printf(arena, "%s%s", name, dots));
        arena_push(arena, &declared,
                   arena_printf(arena, "%s %s%s", name, dots, speller_type(speller, type)));
    }
    for (uint32_t i = 0; i < call->signature->func.results.count; i++)
        arena_push(arena, &results,
                   speller_type(speller, call->signature->func.results.items[i]->type));
    Span callee = call->node->apply.operand->span;
    const char *text =
        arena_printf(arena, "func(%s) (%s) { %s%s(%s) }", comma_list(arena, declared),
                     comma_list(arena, results), results.count ? "return " : "",
                     take_edited_text(body, callee, &call->file->edits),
                     comma_list(arena, in_order(arena, names, order)));
    body_replace(body, &call->file->edits, callee, text);
}

static bool is_same_type(void *context, Type *part) {
    return part == context;
}

// Whether the arguments that remain are sure to give a type parameter what all of them gave it.
static bool stays_inferred(const Call *call, const Type *generic, Type *type_param) {
    AstList args = call->node->apply.arguments;
    bool is_dropped = false;
    for (uint32_t i = 0; i < generic->func.params.count; i++) {
        if (!type_contains(generic->func.params.items[i]->type, is_same_type, type_param))
            continue;
        if (!order_holds(call->work->order, i)) {
            is_dropped = true;
            continue;
        }
        Type *own = i < args.count ? expression_own_type(call->locals, args.items[i]) : NULL;
        if (own && !type_is_untyped(own) &&
            type_identical(own, call->signature->func.params.items[i]->type))
            return true;
    }
    return !is_dropped;
}

// Writes out the type arguments, if they may have been inferred from an argument that goes.
static void keep_type_arguments(const Call *call) {
    const Body *body = &call->locals->body;
    const Fact *fact = locals_fact(call->locals, call->name);
    const Type *generic = object_type(fact->object);
    const Ast *callee = ast_unparen(call->node->apply.operand);
    if (generic->kind != TYPE_FUNC || generic->func.receiver || !generic->func.type_params.count ||
        !fact->type_args)
        return;
    uint32_t given = callee->kind == AST_INDEX ? callee->apply.arguments.count : 0;
    uint32_t needed = given;
    for (uint32_t i = given; i < generic->func.type_params.count; i++)
        if (!stays_inferred(call, generic, generic->func.type_params.items[i]))
            needed = i + 1;
    Strings added = {0};
    for (uint32_t i = given; i < needed; i++)
        arena_push(body->arena, &added,
                   speller_type(&call->file->speller, fact->type_args->items[i]));
    uint32_t end = (given ? array_last(&callee->apply.arguments) : callee)->span.end;
    if (added.count)
        body_replace(
            body, &call->file->edits, (Span){end, end},
            arena_printf(body->arena, given ? ", %s" : "[%s]", comma_list(body->arena, added)));
}

static const char *edit_call(const Call *call) {
    const Locals *locals = call->locals;
    AstList args = call->node->apply.arguments;
    const Type *only = args.count == 1 ? locals_fact(locals, args.items[0])->type : NULL;
    bool is_spread = only && only->kind == TYPE_TUPLE;
    uint32_t count = is_spread ? only->fields.count : args.count;
    uint32_t wanted = call->first + call->work->names.count;
    if (call->work->is_variadic ? count + 1 < wanted : count != wanted)
        return "does not have one argument for each parameter";
    ParameterOrder order = value_order(call, count);
    keep_type_arguments(call);
    if (!is_spread && can_move_freely(call, order)) {
        list_rearrange(&locals->body, args, order, NULL, &call->file->edits);
        return NULL;
    }
    const Ast *anchor = motion_anchor(locals, call->node);
    AstKind around = locals_parent(locals, call->node)->kind;
    bool can_hoist = anchor && !motion_hoist_obstacle(locals, call->node, anchor);
    if ((deeds_of(locals, call->node->apply.operand) & DEED_ACTS) &&
        !(can_hoist && !is_spread && receiver_call(call)))
        return "would run its receiver and its arguments in another order";
    if (can_hoist) {
        if (is_spread)
            spread_before(call, anchor, count);
        else
            evaluate_before(call, anchor, order);
    } else if (around == AST_GO || around == AST_DEFER) {
        return "would run its arguments in another order";
    } else {
        adapt_callee(call);
    }
    return NULL;
}

const char *arguments_rearrange(Rearrangement *work, Location use) {
    Arena *arena = work->patch.request->arena;
    Occurrence occurrence = {0};
    GoFile *file = session_file(go_session(work->patch.request), use.path);
    const Ast *node =
        occurrence_at(arena, file, use.span.start, &occurrence) ? name_call(occurrence.name) : NULL;
    if (!node)
        return "is no call";
    GoDecl *decl = occurrence.checked->decl;
    if (!work->namer.locals || work->namer.locals->body.decl != decl)
        work->namer = (Namer){.locals = locals_index(arena, decl)};
    const Locals *locals = work->namer.locals;
    const Ast *callee = name_with_operand(occurrence.name)->node;
    const Selection *selection =
        callee->kind == AST_SELECTOR && occurrence.object->place.decl->receiver
            ? locals_fact(locals, callee)->selection
            : NULL;
    Call call = {work,
                 locals,
                 node,
                 occurrence.name->node,
                 locals_fact(locals, node->apply.operand)->type,
                 selection && selection->kind == SELECTION_METHOD_EXPRESSION,
                 patch_file(&work->patch, file)};
    for (uint32_t i = 0; i < locals->body.checked->errors.count; i++)
        if (span_covers(node->span, locals->body.checked->errors.items[i].span))
            return "has an error";
    return call.signature && call.signature->kind == TYPE_FUNC ? edit_call(&call) : "has an error";
}
