#include "go/refactor/field_order.h"

#include <string.h>

#include "base/map.h"
#include "go/load/workspace.h"
#include "go/refactor/left_out.h"
#include "go/search/uses.h"
#include "go/types/algebra.h"
#include "go/types/visits.h"

typedef struct Search {
    Arena arena;
    Request *request;
    Object *object;
    Type *structure; // the underlying type
    Map verdicts;    // of type_leads_to_it, the type itself stands for yes
    const CheckedDecl *checked;
    bool matters;
} Search;

static bool is_empty_interface(Type *type) {
    return type && type_is_interface(type) && type_set(type)->methods.count == 0;
}

// `type U T` shares the fields of T.
static bool is_it(const Search *search, const Type *underlying) {
    Place first = search->structure->fields.items[0]->place;
    return underlying->kind == TYPE_STRUCT && underlying->fields.count > 0 &&
           underlying->fields.items[0]->place.decl == first.decl &&
           underlying->fields.items[0]->place.offset == first.offset;
}

static bool may_hold_it(Search *search, Type *interface) {
    Type *pointer = type_pointer(&search->arena, search->object->type);
    return !is_empty_interface(interface) && type_implements(pointer, interface, NULL);
}

static bool leads_within(Search *search, Type *type, TypeVisits *seen) {
    if (!type_visit(seen, type))
        return seen->is_cut_short;
    Type *underlying = type_underlying(type);
    if (underlying->kind == TYPE_INTERFACE)
        return may_hold_it(search, underlying);
    bool leads = is_it(search, underlying) ||
                 (underlying->kind == TYPE_MAP && leads_within(search, underlying->key, seen));
    bool has_fields = underlying->kind == TYPE_STRUCT || underlying->kind == TYPE_TUPLE;
    for (uint32_t i = 0; has_fields && !leads && i < underlying->fields.count; i++)
        leads = leads_within(search, underlying->fields.items[i]->type, seen);
    bool has_element = underlying->kind >= TYPE_POINTER && underlying->kind <= TYPE_CHAN;
    return leads || (has_element && leads_within(search, underlying->element, seen));
}

// Whether reflection could get from a value of the type to the struct.
static bool type_leads_to_it(Search *search, Type *type) {
    if (!type || type->kind < TYPE_POINTER)
        return false;
    void *verdict = map_get(&search->verdicts, type);
    if (!verdict) {
        TypeVisits seen = {0};
        verdict = leads_within(search, type, &seen) ? (void *)type : (void *)search;
        map_put(&search->verdicts, type, verdict);
        type_visits_free(&seen);
    }
    return verdict == type;
}

static Type *type_of(const Search *search, const Ast *node) {
    return node ? fact_of(search->checked, node)->type : NULL;
}

static bool leads_to_it(Search *search, const Ast *node) {
    return type_leads_to_it(search, type_of(search, node));
}

static void note_any_part(void *context, const Ast *node) {
    Search *search = context;
    search->matters |= leads_to_it(search, node);
    ast_each_child(node, note_any_part, search);
}

// The value at `index`, or the one tuple that stands for them all, becomes a `target`.
static void note_values(Search *search, AstList values, uint32_t index, Type *target) {
    if (values.count > 0 && is_empty_interface(target))
        search->matters |= leads_to_it(search, values.items[values.count > index ? index : 0]);
}

// These only store or order what they are given.
static bool is_blind(const Object *object) {
    static const char *const paths[] = {"cmp",  "container/heap", "container/list",
                                        "iter", "maps",           "slices",
                                        "sort", "sync",           "sync/atomic"};
    for (size_t i = 0; object && object->package && i < COUNT_OF(paths); i++)
        if (object->package->is_standard && strcmp(object->package->path, paths[i]) == 0)
            return true;
    return false;
}

static const Object *object_of(const Search *search, const Ast *node) {
    node = ast_unparen(node);
    return fact_of(search->checked, node->kind == AST_SELECTOR ? node->pair.right : node)->object;
}

static bool is_unsafe_pointer(Type *type) {
    return type && type_underlying(type)->kind == TYPE_UNSAFE_POINTER;
}

// On 32-bit targets, a plain 64-bit field is aligned for atomic use only by its place.
static bool sees_layout(const Search *search, const Ast *call) {
    const Object *callee = object_of(search, call->apply.operand);
    if (callee && callee->kind == OBJECT_BUILTIN)
        return callee->builtin >= BUILTIN_UNSAFE_ADD;
    if (callee && callee->package && callee->package->path == name_of("sync/atomic"))
        return text_ends_with(text_of(callee->name), "64");
    return fact_of(search->checked, call->apply.operand)->mode == MODE_TYPE &&
           (is_unsafe_pointer(type_of(search, call)) ||
            is_unsafe_pointer(type_of(search, call->apply.arguments.items[0])));
}

static void note_arguments(Search *search, const Ast *call, const Type *signature) {
    AstList arguments = call->apply.arguments;
    Objects params = signature->func.params;
    for (uint32_t i = 0; params.count > 0 && (i < arguments.count || i < params.count); i++) {
        bool is_rest = signature->func.is_variadic && i + 1 >= params.count;
        Type *target = params.items[i < params.count ? i : params.count - 1]->type;
        if (i < arguments.count || arguments.count == 1)
            note_values(search, arguments, i, is_rest ? target->element : target);
    }
}

static void note_call(Search *search, const Ast *call) {
    const Fact *callee = fact_of(search->checked, call->apply.operand);
    const Object *object = object_of(search, call->apply.operand);
    AstList arguments = call->apply.arguments;
    Type *core = callee->type ? type_core(callee->type) : NULL;
    if (sees_layout(search, call)) {
        note_any_part(search, call);
    } else if (callee->mode == MODE_TYPE) {
        note_values(search, arguments, 0, callee->type);
    } else if (object && object->kind == OBJECT_BUILTIN) {
        Type *result = object->builtin == BUILTIN_APPEND ? type_core(type_of(search, call)) : NULL;
        for (uint32_t i = 1; result && i < arguments.count; i++)
            note_values(search, arguments, i, result->element);
    } else if (core && core->kind == TYPE_FUNC && !is_blind(object)) {
        note_arguments(search, call, core);
    }
}

static Type *expected_in(const Search *search, const Type *composite, const Ast *element,
                         uint32_t index) {
    if (composite->kind != TYPE_STRUCT)
        return composite->element;
    const Object *field = element->kind == AST_KEY_VALUE ? object_of(search, element->pair.left)
                                                         : composite->fields.items[index];
    return field ? field->type : NULL;
}

static void note_composite(Search *search, const Ast *literal) {
    Type *type = type_core(type_of(search, literal));
    type = type && type->kind == TYPE_POINTER ? type_core(type->element) : type;
    AstList elements = literal->composite.elements;
    for (uint32_t i = 0; type && i < elements.count; i++) {
        Ast *element = elements.items[i];
        bool is_keyed = element->kind == AST_KEY_VALUE;
        search->matters |= is_it(search, type) && !is_keyed;
        note_values(search, (AstList){is_keyed ? &element->pair.right : &element, 1}, 0,
                    expected_in(search, type, element, i));
        if (is_keyed && type->kind == TYPE_MAP)
            note_values(search, (AstList){&element->pair.left, 1}, 0, type->key);
    }
}

static void note_type_arguments(Search *search, const Object *generic, Types arguments) {
    for (uint32_t i = 0; i < arguments.count && !is_blind(generic); i++)
        search->matters |= type_leads_to_it(search, arguments.items[i]);
}

static void note_type(Search *search, const Ast *node) {
    const Fact *fact = fact_of(search->checked, node);
    Type *underlying = fact->type ? type_underlying(fact->type) : NULL;
    if (!underlying)
        return;
    search->matters |= underlying->kind == TYPE_STRUCT && !is_it(search, underlying) &&
                       type_identical_ignoring_tags(underlying, search->structure);
    if (fact->type->kind == TYPE_NAMED)
        note_type_arguments(search, fact->type->named.object, fact->type->named.type_args);
    else if (node->kind == AST_NAME && fact->object && fact->object->kind == OBJECT_FUNC &&
             fact->type_args)
        note_type_arguments(search, fact->object, *fact->type_args);
}

static void note_store(Search *search, const Ast *node) {
    if (node->kind == AST_ASSIGN) {
        for (uint32_t i = 0; i < node->assign.left.count; i++)
            if (!ast_is_blank(node->assign.left.items[i]))
                note_values(search, node->assign.right, i,
                            type_of(search, node->assign.left.items[i]));
    } else if (node->kind == AST_VALUE_SPEC) {
        for (uint32_t i = 0; i < node->value_spec.values.count; i++)
            note_values(search, node->value_spec.values, i, type_of(search, node->value_spec.type));
    } else if (node->kind == AST_SEND) {
        Type *channel = type_core(type_of(search, node->pair.left));
        Ast *value = node->pair.right;
        note_values(search, (AstList){&value, 1}, 0, channel ? channel->element : NULL);
    }
}

typedef struct Walk {
    Search *search;
    const Type *signature; // of the innermost function
} Walk;

static void note_node(void *context, const Ast *node) {
    Walk walk = *(Walk *)context;
    Search *search = walk.search;
    note_type(search, node);
    note_store(search, node);
    if (node->kind == AST_CALL)
        note_call(search, node);
    else if (node->kind == AST_COMPOSITE)
        note_composite(search, node);
    else if (node->kind == AST_FUNC_LITERAL)
        walk.signature = type_of(search, node);
    Objects results =
        node->kind == AST_RETURN && walk.signature ? walk.signature->func.results : (Objects){0};
    for (uint32_t i = 0; i < results.count; i++)
        note_values(search, node->list, i, results.items[i]->type);
    if (!search->matters)
        ast_each_child(node, note_node, &walk);
}

static void search_file(Search *search, const GoFile *file) {
    for (uint32_t i = 0; i < file->decls.count && !search->matters; i++) {
        GoDecl *decl = file->decls.items[i];
        if (decl->kind == DECL_IMPORT)
            continue;
        const CheckedDecl *checked = search->checked = check_decl(decl);
        search->matters = checked->doubt || (search->request && request_stopped(search->request));
        if (!search->matters)
            note_node(&(Walk){search, checked->function ? object_type(checked->function) : NULL},
                      checked->root);
    }
}

static void search_package(Search *search, Package *package) {
    GoFiles files = {0};
    package_all_files(package, true, &files);
    for (uint32_t i = 0; i < files.count; i++)
        search_file(search, files.items[i]);
    search->matters = search->matters || left_out_files_mention(package, search->object->name);
    array_free(&files);
}

// A file that imports unsafe may mirror a layout that is declared elsewhere.
static bool is_low_level(const Object *type) {
    const GoFile *file = type->place.decl->file;
    for (uint32_t i = 0; i < file->imports.count; i++)
        if (file->imports.items[i].path == name_of("unsafe"))
            return true;
    return type->package->uses_cgo || type->package->has_assembly;
}

bool field_order_matters(Object *type, Request *request) {
    Search search = {.request = request, .object = type, .matters = is_low_level(type)};
    search.structure = type_underlying(object_type(type));
    search_package(&search, type->package);
    Packages importers = {0};
    if (!search.matters && !type->place.decl->file->is_test)
        workspace_importers(type->package, true, &importers);
    for (uint32_t i = 0; i < importers.count && !search.matters; i++) {
        if (request)
            request_progress(request, "Looking for uses of the fields' order", i, importers.count);
        search_package(&search, importers.items[i]);
    }
    array_free(&importers);
    map_free(&search.verdicts);
    arena_free(&search.arena);
    return search.matters;
}
