// The call hierarchy. An edge says how many of its calls the compiler inlines.
#include "go/features/providers.h"
#include "go/inline/inline.h"
#include "go/results/describe.h"
#include "go/search/uses.h"
#include "go/types/algebra.h"

static Symbol function_symbol(Arena *arena, const Object *function) {
    const GoDecl *decl = function->place.decl;
    Name receiver = object_receiver_name(function);
    Location name = object_location(function);
    return (Symbol){.name = receiver ? arena_printf(arena, "%s.%s", receiver, function->name)
                                     : function->name,
                    .detail = decl->file->package->path,
                    .kind = object_is_method(function) ? SYMBOL_METHOD : SYMBOL_FUNCTION,
                    .path = name.path,
                    .span = function->is_global && decl->kind == DECL_FUNC ? decl->span : name.span,
                    .name_span = name.span};
}

// A call outside any function is made by the variable that it initialises.
static Symbol caller_symbol(Arena *arena, GoDecl *decl, uint32_t offset) {
    const Object *function = check_decl(decl)->function;
    if (function)
        return function_symbol(arena, function);
    DeclaredName declared = {"_", 0};
    for (uint32_t i = 0; i < decl->names.count; i++)
        if (decl->span.start + decl->names.items[i].offset <= offset)
            declared = decl->names.items[i];
    return (Symbol){.name = declared.name,
                    .detail = decl->file->package->path,
                    .kind = SYMBOL_VARIABLE,
                    .path = decl->file->path,
                    .span = decl->span,
                    .name_span =
                        place_location((Place){decl, declared.offset}, declared.name).span};
}

// The calls that the compiler inlines into a declaration, by the offsets at which they end.
typedef Array(uint32_t) CallEnds;

static CallEnds inlined_calls(Arena *arena, GoDecl *decl) {
    CallEnds ends = {0};
    Arena scratch = {0};
    Units units = inline_units(&scratch, decl);
    for (uint32_t i = 0; i < units.count; i++) {
        CallSites calls = inline_expand(&scratch, units.items[i]).calls;
        for (uint32_t j = 0; j < calls.count; j++) {
            const CallSite *call = calls.items[j];
            if (call->outcome == CALL_INLINED && !call->parent && call->place.decl == decl)
                arena_push(arena, &ends, call->place.span.end);
        }
    }
    arena_free(&scratch);
    return ends;
}

static void mark_inlined(Arena *arena, GoFile *file, CallEnds ends, CallEdge *edge) {
    uint32_t inlined = 0;
    for (uint32_t i = 0; i < edge->sites.count; i++) {
        Occurrence site = {0};
        const Ast *call = occurrence_at(arena, file, edge->sites.items[i].start, &site)
                              ? name_call(site.name)
                              : NULL;
        uint32_t index = 0;
        while (call && index < ends.count && ends.items[index] != call->span.end)
            index++;
        inlined += call && index < ends.count;
    }
    const char *package = edge->function.detail;
    if (inlined == edge->sites.count)
        edge->function.detail = arena_printf(arena, "%s · inlined", package);
    else if (inlined > 0)
        edge->function.detail = arena_printf(arena, "%s · inlined at %u of %u uses", package,
                                             inlined, edge->sites.count);
}

static void add_site(Arena *arena, CallEdges *edges, uint32_t first, Symbol function, Span site) {
    uint32_t index = first;
    while (index < edges->count &&
           (edges->items[index].function.path != function.path ||
            edges->items[index].function.name_span.start != function.name_span.start))
        index++;
    if (index == edges->count)
        arena_push(arena, edges, ((CallEdge){.function = function}));
    arena_push(arena, &edges->items[index].sites, site);
}

static void mark_edges(Arena *arena, GoDecl *decl, CallEdges *edges, uint32_t first) {
    CallEnds ends = first < edges->count ? inlined_calls(arena, decl) : (CallEnds){0};
    for (uint32_t i = first; i < edges->count; i++)
        mark_inlined(arena, decl->file, ends, &edges->items[i]);
}

// Or a variable that holds one.
static bool function_at(Request *request, uint32_t offset, Occurrence *occurrence) {
    Object *object = occurrence_at_request(request, offset, occurrence) ? occurrence->object : NULL;
    return object && object->place.decl &&
           (object->kind == OBJECT_FUNC ||
            (object->kind == OBJECT_VAR &&
             type_underlying(object_type(object))->kind == TYPE_FUNC));
}

static void prepare_calls(Request *request, uint32_t offset, Symbols *result) {
    Occurrence occurrence = {0};
    if (function_at(request, offset, &occurrence))
        arena_push(request->arena, result, function_symbol(request->arena, occurrence.object));
}

// Adds the edges from the declaration that holds the first of `uses`. Returns how many it took.
static uint32_t add_caller(Request *request, const Location *uses, uint32_t count,
                           CallEdges *result) {
    GoFile *file = session_file(go_session(request), uses->path);
    GoDecl *decl = file ? go_file_decl_at(file, uses->span.start) : NULL;
    if (!decl)
        return 1;
    uint32_t first = result->count;
    uint32_t taken = 0;
    for (; taken < count && uses[taken].path == file->path &&
           uses[taken].span.start <= decl->span.end;
         taken++)
        add_site(request->arena, result, first,
                 caller_symbol(request->arena, decl, uses[taken].span.start), uses[taken].span);
    mark_edges(request->arena, decl, result, first);
    return taken;
}

static void find_incoming(Request *request, uint32_t offset, CallEdges *result) {
    Occurrence occurrence = {0};
    if (!function_at(request, offset, &occurrence))
        return;
    UseQuery query = use_query(request->arena, &occurrence);
    query.follows_interfaces = object_is_method(occurrence.object);
    Uses uses = {0};
    if (!uses_find(request, go_session(request), &query, &uses))
        return;
    for (uint32_t i = 0; i < uses.all.count && !request_stopped(request);) {
        request_progress(request, "Finding callers", i, uses.all.count);
        if (i > 0 && uses.all.items[i].path != uses.all.items[i - 1].path)
            session_trim(go_session(request));
        i += add_caller(request, uses.all.items + i, uses.all.count - i, result);
    }
}

typedef struct CalleeSearch {
    Arena *arena;
    const CheckedDecl *checked;
    CallEdges *edges;
} CalleeSearch;

static void visit_callee(void *context, const Ancestry *name) {
    const CalleeSearch *search = context;
    const Object *callee = fact_of(search->checked, name->node)->object;
    if (callee && callee->kind == OBJECT_FUNC && callee->place.decl && name_call(name))
        add_site(search->arena, search->edges, 0, function_symbol(search->arena, callee),
                 go_file_span(search->checked->decl, name->node->span));
}

// The declaration of a function, or the value that a variable starts with; else NULL.
static const Ast *code_of(const Occurrence *declared) {
    if (declared->checked->function == declared->object)
        return declared->checked->root;
    const Ast *parent = declared->name->parent->node;
    if (parent->kind != AST_ASSIGN && parent->kind != AST_VALUE_SPEC)
        return NULL;
    bool is_spec = parent->kind == AST_VALUE_SPEC;
    AstList names = is_spec ? parent->value_spec.names : parent->assign.left;
    AstList values = is_spec ? parent->value_spec.values : parent->assign.right;
    for (uint32_t i = 0; i < names.count && i < values.count; i++)
        if (names.items[i] == declared->name->node && values.items[i]->kind == AST_FUNC_LITERAL)
            return values.items[i];
    return NULL;
}

static void find_outgoing(Request *request, uint32_t offset, CallEdges *result) {
    Occurrence occurrence = {0};
    const Ast *code = function_at(request, offset, &occurrence) ? code_of(&occurrence) : NULL;
    if (!code)
        return;
    CalleeSearch search = {request->arena, occurrence.checked, result};
    names_each(code, NULL, visit_callee, &search);
    mark_edges(request->arena, occurrence.checked->decl, result, 0);
}

const Provider go_call_hierarchy_provider = {
    .everyday = true,
    .prepare_calls = prepare_calls,
    .incoming_calls = find_incoming,
    .outgoing_calls = find_outgoing,
};
