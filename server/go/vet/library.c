// Well-known mistakes in calls of the standard library.
#include "go/vet/analyzers.h"

// NULL also where one call gives all the arguments.
static const Ast *argument(const Pass *pass, const Ast *call, uint32_t index) {
    AstList arguments = call->apply.arguments;
    bool is_there =
        index < arguments.count && vet_type(pass, arguments.items[0])->kind != TYPE_TUPLE;
    return is_there ? arguments.items[index] : NULL;
}

// 1 in `T.M(receiver, ...)`, else 0.
static uint32_t receiver_count(const Pass *pass, const Ast *call) {
    const Ast *callee = ast_unparen(call->apply.operand);
    return callee->kind == AST_SELECTOR &&
           fact_of(pass->checked, callee->pair.left)->mode == MODE_TYPE;
}

static bool is_own_package(const Pass *pass, const char *paths) {
    return vet_is_listed(paths, pass->decl->file->package->path);
}

void vet_appends(Pass *pass, const Ast *call) {
    if (vet_is_builtin(pass->callee, BUILTIN_APPEND) && call->apply.arguments.count == 1 &&
        argument(pass, call, 0))
        vet_report(pass, call->span, "this append adds nothing");
}

void vet_defers(Pass *pass, const Ast *statement) {
    for (const Ast *node = statement; node; node = vet_next_here(pass, statement, node))
        if (vet_is_function(vet_callee(pass, node), "time", NULL, "Since"))
            vet_report(pass, node->span,
                       "time.Since runs now, not when the function ends; defer a function literal");
}

void vet_errorsas(Pass *pass, const Ast *call) {
    if (!vet_is_function(pass->callee, "errors", NULL, "As") || !argument(pass, call, 1) ||
        is_own_package(pass, "errors errors_test"))
        return;
    Type *type = vet_type(pass, argument(pass, call, 1));
    Type *target = type_underlying(type);
    if (type_identical(target, type_any()) ||
        (target->kind == TYPE_PARAM && type_set(target)->methods.count == 0))
        return;
    Type *element = target->kind == TYPE_POINTER ? target->element : NULL;
    if (element && type_identical(element, type_error()))
        vet_report(pass, call->span, "errors.As with a target of type *error matches every error");
    else if (!element || !(element->kind == TYPE_PARAM || type_is_interface(element) ||
                           type_implements(element, type_error(), NULL)))
        vet_report(pass, call->span,
                   "errors.As needs a pointer to an error or interface, but its target is a %s",
                   vet_spell_type(pass, type));
}

static bool is_dialled(const Pass *pass, const Ast *address, const char *functions) {
    const Ast *call = vet_parent(pass, address);
    const Object *callee = vet_callee(pass, call);
    return (vet_is_function(callee, "net", NULL, functions) ||
            vet_is_function(callee, "net", "Dialer", "Dial")) &&
           argument(pass, call, 1) == address;
}

static bool dials_variable(Pass *pass, void *variable) {
    const Ast *root = pass->checked->root;
    for (const Ast *node = root; node; node = vet_next(pass, root, node))
        if (vet_object(pass, node) == variable && is_dialled(pass, node, "Dial DialTimeout"))
            return true;
    return false;
}

static bool is_dialled_later(Pass *pass, const Ast *value) {
    const Ast *name = vet_target_of(pass, value);
    if (!name || !fact_of(pass->checked, name)->is_definition)
        return false;
    Object *variable = vet_object(pass, name);
    return variable->is_global ? vet_search_package(pass->run, variable->package, variable->name,
                                                    dials_variable, variable)
                               : dials_variable(pass, variable);
}

static bool is_plain_string(const Pass *pass, const Ast *node) {
    return type_default(vet_type(pass, node))->kind == TYPE_STRING;
}

static void offer_join(Pass *pass, const Ast *call, bool has_number) {
    Ast **arguments = call->apply.arguments.items;
    const Ast *port = arguments[2];
    if (!is_plain_string(pass, arguments[1]) || !(has_number || is_plain_string(pass, port)))
        return;
    Arena *scratch = &pass->run->scratch;
    vet_offer(pass, "Use net.JoinHostPort");
    vet_replace(pass, (Span){call->span.start, arguments[1]->span.start},
                arena_printf(scratch, "%sJoinHostPort(", vet_qualifier(pass, "net")));
    if (has_number) {
        Text sprintf_name = go_decl_text(pass->decl, call->apply.operand->span);
        vet_insert(pass, port->span.start,
                   arena_printf(scratch, "%.*s(\"%%d\", ", TEXT_FORMAT(sprintf_name)));
        vet_insert(pass, port->span.end, ")");
    }
}

void vet_hostport(Pass *pass, const Ast *call) {
    Text format;
    if (!vet_is_function(pass->callee, "fmt", NULL, "Sprintf") ||
        call->apply.arguments.count != 3 ||
        !vet_string(pass, call->apply.arguments.items[0], &format) ||
        !(text_is(format, "%s:%d") || text_is(format, "%s:%s")) ||
        !(is_dialled(pass, call, "Dial") || is_dialled_later(pass, call)))
        return;
    vet_report(pass, call->apply.arguments.items[0]->span,
               "net.Dial cannot read this address if the host is an IPv6 address");
    offer_join(pass, call, text_is(format, "%s:%d"));
}

// The x of `x.y.z`.
static const Ast *leftmost(const Ast *node) {
    while (node->kind == AST_SELECTOR)
        node = node->pair.left;
    return node;
}

static bool fetches_response(const Pass *pass, const Ast *call) {
    const char *fetchers = "Get Head Post PostForm Do";
    if (call->apply.operand->kind != AST_SELECTOR)
        return false;
    Type *client = vet_type(pass, call->apply.operand->pair.left);
    return vet_is_function(pass->callee, "net/http", NULL, fetchers) ||
           (vet_is_function(pass->callee, "net/http", "Client", fetchers) &&
            vet_is_named(client->kind == TYPE_POINTER ? client->element : client, "net/http",
                         "Client"));
}

void vet_httpresponse(Pass *pass, const Ast *call) {
    const Ast *assignment = vet_parent(pass, call);
    if (assignment->kind != AST_ASSIGN || !fetches_response(pass, call))
        return;
    const Ast *block = vet_parent(pass, assignment);
    const Ast *next = block->kind == AST_BLOCK ? vet_skip(pass, block, assignment) : NULL;
    if (!next || next->kind != AST_DEFER || next->operand->kind != AST_CALL)
        return;
    const Object *response = vet_object(pass, leftmost(assignment->assign.left.items[0]));
    const Ast *used = leftmost(next->operand->apply.operand);
    if (response && vet_object(pass, used) == response && vet_imports(pass->run, "net/http"))
        vet_report(pass, used->span, "%s is nil if the request failed; check the error first",
                   response->name);
}

static bool is_notify(const Pass *pass) {
    const Object *callee = pass->callee;
    if (callee && callee->kind == OBJECT_VAR && !callee->is_field &&
        object_type(pass->callee)->kind == TYPE_FUNC && callee->type->func.is_variadic) {
        const Ast *value = vet_initial_value(pass, callee);
        callee = value ? vet_denoted(pass, value) : NULL;
    }
    return vet_is_function(callee, "os/signal", NULL, "Notify");
}

void vet_sigchanyzer(Pass *pass, const Ast *call) {
    const Object *channel = is_notify(pass) && argument(pass, call, 0)
                                ? vet_object(pass, argument(pass, call, 0))
                                : NULL;
    if (!channel || !channel->place.decl || channel->place.decl->file != pass->decl->file)
        return;
    Pass home = vet_open(pass->run, channel->place.decl);
    const Ast *made = vet_initial_value(&home, channel);
    if (made && vet_is_builtin(vet_callee(&home, made), BUILTIN_MAKE) &&
        made->apply.arguments.count == 1) {
        vet_report(pass, call->span,
                   "%s has no buffer, so a signal is lost unless something is waiting for it",
                   channel->name);
        vet_offer(pass, "Give the channel a buffer");
        vet_insert(&home, made->apply.arguments.items[0]->span.end, ", 1");
    }
    vet_close(&home);
}

static bool takes_attributes(const Object *callee) {
    const char *loggers =
        "Debug Info Warn Error DebugContext InfoContext WarnContext ErrorContext Log";
    return vet_is_function(callee, "log/slog", NULL, loggers) ||
           vet_is_function(callee, "log/slog", NULL, "Group") ||
           vet_is_function(callee, "log/slog", "Logger", loggers) ||
           vet_is_function(callee, "log/slog", "Logger", "With") ||
           vet_is_function(callee, "log/slog", "Record", "Add");
}

typedef enum Expected {
    EXPECTS_KEY, // or an Attr
    EXPECTS_VALUE,
    EXPECTS_EITHER, // after an interface, which may hold a key or an Attr
    EXPECTS_NOTHING // after a mistake
} Expected;

static Expected after_argument(Expected expected, Type *type, Type *attr) {
    bool is_attr = type_identical(type, attr);
    bool is_interface = type_is_interface(type);
    if (expected == EXPECTS_VALUE)
        return EXPECTS_KEY;
    if (expected == EXPECTS_EITHER)
        return type->kind == TYPE_STRING || type->kind == TYPE_PARAM || is_attr || is_interface
                   ? EXPECTS_EITHER
                   : EXPECTS_KEY;
    if (type->kind == TYPE_STRING)
        return EXPECTS_VALUE;
    if (is_interface && type_set(type)->methods.count == 0)
        return EXPECTS_EITHER;
    return is_attr || (is_interface && type_implements(attr, type, NULL)) ? EXPECTS_KEY
                                                                          : EXPECTS_NOTHING;
}

void vet_slog(Pass *pass, const Ast *call) {
    if (call->has_dots || !takes_attributes(pass->callee))
        return;
    Object *attr = package_lookup(pass->callee->package, name_of("Attr"), NULL);
    uint32_t first = vet_type(pass, call->apply.operand)->func.params.count - 1;
    Expected expected = EXPECTS_KEY;
    for (uint32_t i = first; attr && argument(pass, call, i); i++) {
        const Ast *next = argument(pass, call, i);
        expected = after_argument(expected, vet_type(pass, next), object_type(attr));
        if (expected == EXPECTS_NOTHING) {
            vet_report(pass, next->span,
                       "%s needs a string key or a slog.Attr here, but %s has type %s",
                       vet_spell_function(pass, pass->callee), vet_spell(pass, next),
                       vet_spell_type(pass, vet_type(pass, next)));
            return;
        }
    }
    if (expected == EXPECTS_VALUE)
        vet_report(pass, call->span, "the last key in this call of %s has no value",
                   vet_spell_function(pass, pass->callee));
}

void vet_timeformat(Pass *pass, const Ast *call) {
    if (!vet_is_function(pass->callee, "time", NULL, "Parse") &&
        !vet_is_function(pass->callee, "time", "Time", "Format"))
        return;
    Text swapped = text_of("2006-02-01");
    const Ast *node = argument(pass, call, 0);
    Text layout;
    if (!node || !vet_string(pass, node, &layout) || !text_find(layout, swapped))
        return;
    Text source = go_decl_text(pass->decl, node->span);
    const char *found = node->kind == AST_LITERAL ? text_find(source, swapped) : NULL;
    Span span = node->span;
    if (found) {
        span.start += (uint32_t)(found - source.data);
        span.end = span.start + (uint32_t)swapped.size;
    }
    vet_report(pass, span, "2006-02-01 puts the day before the month; a date is 2006-01-02");
    if (found) {
        vet_offer(pass, "Put the month first");
        vet_replace(pass, span, "2006-01-02");
    }
}

// Which argument a decoding function fills in, or -1.
static int decoded_index(const Object *callee) {
    if (!callee || !callee->package || !callee->package->is_standard)
        return -1;
    const char *path = callee->package->path;
    if (vet_is_function(callee, path, NULL, "Unmarshal"))
        return vet_is_listed("encoding/asn1 encoding/json encoding/xml", path) ? 1 : -1;
    if (vet_is_function(callee, path, "Decoder", "Decode"))
        return vet_is_listed("encoding/gob encoding/json encoding/xml", path) ? 0 : -1;
    return -1;
}

void vet_unmarshal(Pass *pass, const Ast *call) {
    int index = decoded_index(pass->callee);
    const Ast *target =
        index < 0 ? NULL : argument(pass, call, (uint32_t)index + receiver_count(pass, call));
    if (!target || is_own_package(pass, "encoding/asn1 encoding/gob encoding/json encoding/xml"))
        return;
    TypeKind kind = type_underlying(vet_type(pass, target))->kind;
    if (kind == TYPE_POINTER || kind == TYPE_INTERFACE || kind == TYPE_PARAM)
        return;
    vet_report(pass, (Span){call->anchor, call->span.end},
               "%s cannot fill in %s, which is no pointer", vet_spell_function(pass, pass->callee),
               vet_spell(pass, target));
    if (fact_of(pass->checked, target)->mode == MODE_VARIABLE) {
        vet_offer(pass, "Pass its address");
        vet_insert(pass, target->span.start, "&");
    }
}

static bool only_gives_result(const Pass *pass) {
    static const struct {
        const char *path;
        const char *names;
    } functions[] = {
        {"context", "WithCancel WithDeadline WithTimeout WithValue"},
        {"errors", "New"},
        {"fmt", "Append Appendf Appendln Errorf Sprint Sprintf Sprintln"},
        {"maps", "All Clone Collect Equal EqualFunc Keys Values"},
        {"slices", "All AppendSeq Backward BinarySearch BinarySearchFunc Chunk Clip Clone Collect "
                   "Compact CompactFunc Compare CompareFunc Concat Contains ContainsFunc Delete "
                   "DeleteFunc Equal EqualFunc Grow Index IndexFunc Insert IsSorted IsSortedFunc "
                   "Max MaxFunc Min MinFunc Repeat Replace Sorted SortedFunc SortedStableFunc "
                   "Values"},
        {"sort", "Reverse"},
    };
    Object *callee = pass->callee;
    if (!callee->is_global || callee->place.decl->receiver)
        return vet_gives_string(object_type(callee)) && vet_is_listed("Error String", callee->name);
    for (size_t i = 0; i < COUNT_OF(functions) && callee->package->is_standard; i++)
        if (vet_is_function(callee, functions[i].path, NULL, functions[i].names))
            return true;
    return false;
}

void vet_unusedresult(Pass *pass, const Ast *call) {
    const Ast *statement = call;
    while (vet_parent(pass, statement)->kind == AST_PAREN)
        statement = vet_parent(pass, statement);
    if (pass->callee && pass->callee->kind == OBJECT_FUNC && vet_is_statement(pass, statement) &&
        only_gives_result(pass))
        vet_report(pass, call->apply.operand->span, "the result of %s is dropped",
                   vet_spell_function(pass, pass->callee));
}
