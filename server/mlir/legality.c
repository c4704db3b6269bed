#include "mlir/legality.h"

#include "mlir/types.h"

typedef struct CallCheck {
    const Legality *legality;
    const Operation *callee;
    SiteDecision result;
} CallCheck;

typedef enum Outcome {
    DOUBT,
    REFUSE_HERE,
    REFUSE
} Outcome;

PRINTF_LIKE(4)
static void rule(CallCheck *check, Outcome outcome, const Operation *culprit, const char *format,
                 ...) {
    MlirDecision *decision = &check->result.decision;
    check->result.lasting |= outcome == REFUSE;
    if (decision->answer == INLINABILITY_NO ||
        (decision->answer == INLINABILITY_UNKNOWN && outcome == DOUBT))
        return;
    va_list arguments;
    va_start(arguments, format);
    decision->reason = arena_vprintf(check->legality->arena, format, arguments);
    va_end(arguments);
    decision->answer = outcome == DOUBT ? INLINABILITY_UNKNOWN : INLINABILITY_NO;
    decision->culprit = culprit;
    if (outcome != DOUBT && culprit && (culprit->traits & TRAIT_FOREIGN))
        decision->foreign = culprit;
}

static bool has_flag(const Operation *operation, const char *name) {
    const Element *entry = operation_entry(operation, name);
    return entry && (entry->children.count == 1 || element_is(run_at(entry->children, 2), "unit"));
}

static bool has_mark(const Operation *callee, const MarkRule *mark) {
    if (mark->test == MARK_ARGUMENT)
        return run_mentions(callee->elements, mark->attribute);
    Run value = operation_attribute(callee, mark->attribute);
    if (!operation_entry(callee, mark->attribute) ||
        (mark->unless && operation_entry(callee, mark->unless)))
        return false;
    switch (mark->test) {
    case MARK_FLAG:
        return has_flag(callee, mark->attribute);
    case MARK_ARGUMENT:
    case MARK_PRESENT:
        return true;
    case MARK_IS:
    case MARK_IS_NOT:
        return element_is(run_at(value, 0), mark->value) == (mark->test == MARK_IS);
    case MARK_LISTS:
        break;
    }
    Run items = run_at(value, 0)->children;
    for (uint32_t i = 0; i < items.count; i++)
        if (text_is(element_name(&items.items[i]), mark->value))
            return true;
    return false;
}

static void check_marks(CallCheck *check, CallKind kind) {
    const Operation *callee = check->callee;
    for (const MarkRule *mark = dialect_marks; mark->attribute; mark++)
        if (mark->kind == kind && has_mark(callee, mark))
            rule(check, mark->is_doubt ? DOUBT : REFUSE, callee, "the callee %s", mark->reason);
    if (kind != CALL_LLVM)
        return;
    if (mlir_declared_type(check->legality->arena, callee).variadic ||
        text_find(run_text(operation_attribute(callee, "function_type")), text_of("...")))
        rule(check, REFUSE, callee, "the callee is variadic");
}

// An operation that inlens does not know may be a function without a name.
static bool lies_in_unknown(const Operation *call) {
    const Operation *holder = operation_parent(call);
    while (holder && ((holder->traits & TRAIT_STOCK) || holder->generic))
        holder = operation_parent(holder);
    return holder != NULL;
}

static bool all_castable(const MlirProgram *program, const Runs *left, const Runs *right) {
    bool castable = left->count == right->count;
    for (uint32_t i = 0; castable && i < left->count; i++)
        castable =
            mlir_compare_types(program, left->items[i], right->items[i]) != TYPES_DIFFERENT ||
            (mlir_is_tensor(program, left->items[i]) && mlir_is_tensor(program, right->items[i]));
    return castable;
}

static void check_foreign_call(CallCheck *check, const Operation *call) {
    const MlirProgram *program = check->legality->program;
    bool is_tensorflow = call->call->kind == CALL_TENSORFLOW;
    check_marks(check, call->call->kind);
    Signature given = mlir_operation_type(check->legality->arena, call);
    Signature wanted = mlir_declared_type(check->legality->arena, check->callee);
    Likeness likeness = mlir_compare_signatures(program, &given, &wanted);
    if (is_tensorflow && given.known && wanted.known) {
        if (!all_castable(program, &given.inputs, &wanted.inputs) ||
            !all_castable(program, &given.results, &wanted.results))
            rule(check, REFUSE, check->callee,
                 "tf.Cast cannot bridge the types of the call and the callee");
    } else if (likeness != TYPES_EQUAL) {
        rule(check, likeness == TYPES_DIFFERENT ? REFUSE : DOUBT, check->callee,
             "the call and the callee are written with different types");
    }
}

static CallCheck start_check(const Legality *legality, const Operation *call) {
    const Entity *symbol = call->callee ? call->callee->entity : NULL;
    CallCheck check = {legality,
                       symbol ? symbol->operation : NULL,
                       {.decision = {call, .answer = INLINABILITY_YES}}};
    if (call->traits & TRAIT_FOREIGN)
        check.result.decision.foreign = call;
    CallKind kind = call->call->kind;
    if (call->broken || call->unbalanced)
        rule(&check, DOUBT, NULL, "the call has an error");
    else if (kind == CALL_REFUSED)
        rule(&check, REFUSE, NULL, "%s is never inlined", call->name);
    else if (!call->callee && (kind == CALL_FUNC || kind == CALL_LLVM))
        rule(&check, REFUSE, NULL, "the call is indirect");
    else if (!check.callee && call->callee && call->callee->unsure)
        rule(&check, DOUBT, NULL, "the callee is not in this part of the dump");
    else if (!check.callee || !check.callee->is_function)
        rule(&check, DOUBT, NULL, "the call names no function");
    else if (call->nested_callee)
        rule(&check, REFUSE, NULL, "the callee is named through another module");
    else if (!operation_body(check.callee))
        rule(&check, check.callee->broken ? DOUBT : REFUSE, check.callee, "the callee has no body");
    else if (!call->function && lies_in_unknown(call))
        rule(&check, DOUBT, NULL, "the call is in nothing that is known to be a function");
    else if (!call->function)
        rule(&check, REFUSE, NULL, "the call is in no function");
    else if (kind == CALL_TENSORFLOW || kind == CALL_CLUSTER)
        check_foreign_call(&check, call);
    else if ((kind == CALL_FUNC || kind == CALL_LLVM) && has_flag(call, "no_inline"))
        rule(&check, REFUSE, NULL, "the call is marked no_inline");
    else
        check_marks(&check, kind);
    return check;
}

MlirDecision legality_of_call(const Legality *legality, const Operation *call) {
    CallCheck check = start_check(legality, call);
    rule(&check, DOUBT, NULL, "the caller or the callee is out of reach");
    return check.result.decision;
}

static void check_body(CallCheck *check, const Function *callee) {
    const Operation *sure = callee->facts[FACT_IMMOVABLE].sure;
    const Operation *possible = callee->facts[FACT_IMMOVABLE].possible;
    if (callee->operation->broken)
        rule(check, DOUBT, callee->operation, "the callee has an error");
    else if (map_get(&callee->is_callee, callee))
        rule(check, REFUSE, callee->operation, "the callee calls itself");
    else if (sure && (sure->traits & (TRAIT_STOCK | TRAIT_FOREIGN)))
        rule(check, REFUSE, sure, "the callee holds %s, which its dialect does not let be inlined",
             sure->name);
    else if (sure)
        rule(check, REFUSE, sure,
             "the callee holds %s, which keeps it unless your tool registers %.*s and lets it be "
             "inlined",
             sure->name, TEXT_FORMAT(dialect_of(sure->name)));
    else if (possible && (possible->is_function || possible->call))
        rule(check, DOUBT, possible, "what is inlined into the callee is not known");
    else if (possible)
        rule(check, DOUBT, possible, "the callee may hold %s, whose rules are not known",
             possible->name);
}

MlirDecision legality_of_function(const Legality *legality, const Function *function) {
    CallCheck check = {legality,
                       function->operation,
                       {.decision = {function->operation, .answer = INLINABILITY_YES}}};
    const CallRule *call = dialect_call_to(check.callee->name);
    if (call)
        check_marks(&check, call->kind);
    check_body(&check, function);
    if (!call)
        rule(&check, DOUBT, NULL, "the rules of calls to a %s are not known", check.callee->name);
    if (check.result.decision.answer == INLINABILITY_YES)
        check.result.decision.foreign = function->facts[FACT_FOREIGN].sure;
    return check.result.decision;
}

bool legality_moves(const Function *callee) {
    return callee->uses == 1 && operation_is_hidden(callee->operation);
}

static void check_copying(CallCheck *check, const Function *callee) {
    Evidence evidence = callee->facts[FACT_UNCOPYABLE];
    if (legality_moves(callee) && !callee->uses_unknown)
        return;
    if (evidence.sure)
        rule(check, callee->uses_unknown ? DOUBT : REFUSE_HERE, evidence.sure,
             "%s has state and may not be copied, and the callee is public or has other uses",
             evidence.sure->name);
    else if (evidence.possible)
        rule(check, DOUBT, evidence.possible,
             "whether %s may be copied depends on TensorFlow's registry of operations",
             evidence.possible->name);
}

static void check_recursion(CallCheck *check, const Site *site) {
    if (map_get(&site->callee->is_callee, site->caller))
        rule(check, REFUSE_HERE, check->callee, "the callee and the caller call each other");
    for (const History *step = site->history; step; step = step->earlier)
        if (step->function == site->callee)
            rule(check, REFUSE_HERE, check->callee, "the callee was inlined here already");
    if (site->callee == site->caller)
        rule(check, REFUSE_HERE, check->callee, "the call has come to lie in its callee");
}

// Whether a value may surely be an index of an affine load or store. As a symbol, written
// `symbol(%a)`, it must not vary in the loops.
static bool is_affine_index(const Entity *value, bool as_symbol) {
    const Operation *definer = value->operation;
    if (!value->is_argument)
        return (definer->traits & TRAIT_CONSTANT) ||
               (operation_parent(definer)->traits & TRAIT_AFFINE_SCOPE);
    bool counts = (definer->traits & TRAIT_AFFINE) && (definer->traits & TRAIT_COUNTS) &&
                  (value->position == 0 || !value->initial);
    return (definer->traits & TRAIT_AFFINE_SCOPE) || (counts && !as_symbol);
}

static void check_access(CallCheck *check, const Site *site, const Operation *access) {
    uint32_t brackets = run_find_kind(access->elements, ELEMENT_BRACKETS);
    Span indices = run_at(access->elements, brackets)->span;
    bool sure = !access->generic && site->decision;
    for (uint32_t i = 0; sure && i < access->operands.count; i++) {
        const Mention *use = access->operands.items[i];
        const Entity *index = use->entity;
        if (!index || !span_holds(indices, use->span))
            continue;
        if (index->is_argument) {
            const Mentions *operands = &site->call->operands;
            index =
                index->position < operands->count ? operands->items[index->position]->entity : NULL;
            sure = index && is_affine_index(index, run_mentions(access->elements, "symbol"));
        } else {
            sure = index->operation->traits & TRAIT_AFFINE_SYMBOL;
        }
    }
    if (!sure)
        rule(check, DOUBT, access, "whether the indices of %s stay affine in %s is not known",
             access->name, site->holder->name);
}

static void check_affine_body(CallCheck *check, const Site *site, Outcome refusal) {
    const Function *callee = site->callee;
    const Operation *impure = callee->facts[FACT_IMPURE].sure;
    const Operation *doubtful = callee->facts[FACT_IMPURE].possible;
    if (!impure && callee->own_calls > 0)
        impure = callee->last_own_call;
    if (!doubtful)
        doubtful = callee->facts[FACT_ACCESS].possible;
    if (impure)
        rule(check, refusal, impure,
             "%s takes only pure and affine operations, and the callee holds %s",
             site->holder->name, impure->name);
    else if (doubtful)
        rule(check, DOUBT, doubtful, "whether %s takes %s is not known", site->holder->name,
             doubtful->name);
    const Operations *operations = &operation_body(check->callee)->blocks.items[0]->operations;
    for (uint32_t i = 0; i < operations->count; i++)
        if (operations->items[i]->traits & TRAIT_AFFINE_ACCESS)
            check_access(check, site, operations->items[i]);
}

static void check_holder(CallCheck *check, const Site *site) {
    const Operation *holder = site->holder;
    Traits traits = holder->traits;
    // A call in a function's own blocks gets another holder with each copy.
    Outcome refusal = holder->is_function ? REFUSE_HERE : REFUSE;
    if (!(traits & (TRAIT_STOCK | TRAIT_FOREIGN)) && !holder->generic)
        rule(check, DOUBT, holder, "the call is in %s, whose rules are not known", holder->name);
    else if (!(traits & TRAIT_HOST))
        rule(check, refusal, holder, "%s accepts no inlined code", holder->name);

    Evidence blocks = site->callee->facts[FACT_BLOCKS];
    if (blocks.sure && (traits & TRAIT_ONE_BLOCK))
        rule(check, refusal, holder, "the callee has several blocks, and %s allows one",
             holder->name);
    else if ((blocks.sure || blocks.possible) && !(traits & TRAIT_MANY_BLOCKS))
        rule(check, DOUBT, holder, "whether %s has room for the callee's blocks is not known",
             holder->name);

    Evidence affine = site->callee->facts[FACT_AFFINE];
    const Operation *witness = affine.sure ? affine.sure : affine.possible;
    if (traits & TRAIT_AFFINE_BODY)
        check_affine_body(check, site, refusal);
    else if (witness && !(traits & TRAIT_AFFINE_SCOPE))
        rule(check,
             affine.sure && (traits & (TRAIT_ONE_BLOCK | TRAIT_MANY_BLOCKS)) ? refusal : DOUBT,
             witness, "the callee holds %s, and %s is no affine scope", witness->name,
             holder->name);
}

static void check_threshold(CallCheck *check, const Site *site) {
    enum {
        PERCENT = 100
    };
    const Settings *settings = check->legality->settings;
    const Operation *unknown =
        site->callee->size_unknown ? site->callee->size_unknown : site->caller->size_unknown;
    if (!settings->has_inlining_threshold || settings->inlining_threshold == UINT32_MAX)
        return;
    uint64_t share = site->callee->size * PERCENT / (site->caller->size ? site->caller->size : 1);
    if (settings->inlining_threshold == 0)
        rule(check, REFUSE, NULL, "the threshold is 0");
    else if (unknown)
        rule(check, DOUBT, unknown,
             "the threshold needs the number of operations that %s stands for", unknown->name);
    else if (share > settings->inlining_threshold)
        rule(check, REFUSE_HERE, NULL,
             "the callee's %llu operations are %llu%% of the caller's %llu, over the threshold of "
             "%u%%",
             (unsigned long long)site->callee->size, (unsigned long long)share,
             (unsigned long long)site->caller->size, settings->inlining_threshold);
}

SiteDecision legality_of_site(const Legality *legality, const Site *site) {
    CallCheck check = start_check(legality, site->call);
    if (site->call->broken || site->call->unbalanced)
        return check.result;
    check_body(&check, site->callee);
    if (check.result.lasting || site->callee->operation->broken)
        return check.result;
    check_recursion(&check, site);
    check_holder(&check, site);
    check_copying(&check, site->callee);
    check_threshold(&check, site);
    MlirDecision *decision = &check.result.decision;
    if (decision->answer == INLINABILITY_YES && !decision->foreign)
        decision->foreign = site->holder->traits & TRAIT_FOREIGN
                                ? site->holder
                                : site->callee->facts[FACT_FOREIGN].sure;
    return check.result;
}
