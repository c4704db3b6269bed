// Conversions, type assertions and literals that are fragile, or mean something else than it seems.
#include "base/os/path.h"
#include "go/load/workspace.h"
#include "go/vet/analyzers.h"

static Text path_without_test(const Package *package) {
    Text path = text_of(package->path);
    return text_ends_with(path, "_test") ? text_slice(path, 0, path.size - strlen("_test")) : path;
}

// Their fields are settled.
static bool is_customarily_unkeyed(const Type *type) {
    return vet_is_named(type, "image", "Point Rectangle Uniform") ||
           vet_is_named(type, "image/color",
                        "Alpha Alpha16 CMYK Gray Gray16 NRGBA NRGBA64 NYCbCrA RGBA RGBA64 YCbCr") ||
           vet_is_named(type, "unicode", "Range16 Range32") ||
           vet_is_named(type, "testing",
                        "InternalBenchmark InternalExample InternalFuzzTarget InternalTest");
}

static void offer_keys(Pass *pass, AstList elements, Objects fields) {
    for (uint32_t i = 0; i < fields.count; i++)
        if (fields.count != elements.count || !name_is_exported(fields.items[i]->name))
            return;
    vet_offer(pass, "Name the fields");
    for (uint32_t i = 0; i < fields.count; i++)
        vet_insert(pass, elements.items[i]->span.start,
                   arena_printf(&pass->run->scratch, "%s: ", fields.items[i]->name));
}

void vet_composites(Pass *pass, const Ast *literal) {
    AstList elements = literal->composite.elements;
    if (elements.count == 0 || elements.items[0]->kind == AST_KEY_VALUE)
        return;
    Terms terms = vet_terms(pass->run, vet_type(pass, literal));
    Type *type = terms.count > 0 ? terms.items[0].type : type_basic(TYPE_INVALID);
    if (type->kind == TYPE_POINTER)
        type = type->element;
    if (type->kind != TYPE_NAMED || type_underlying(type)->kind != TYPE_STRUCT ||
        text_equal(path_without_test(type->named.object->package),
                   path_without_test(pass->decl->file->package)) ||
        is_customarily_unkeyed(type))
        return;
    vet_report(pass, literal->span,
               "this literal of %s names no fields, so it breaks when that package adds one",
               vet_spell_type(pass, type));
    offer_keys(pass, elements, type_underlying(type)->fields);
}

static bool is_plain_interface(Type *type) {
    return type_is_interface(type) && !type_is_parameterized(type_underlying(type));
}

static void check_assertion(Pass *pass, const Ast *operand, const Ast *target) {
    Type *from = vet_type(pass, operand);
    Type *to = vet_type(pass, target);
    if (!is_plain_interface(to) || !is_plain_interface(from))
        return;
    Objects methods = type_set(to)->methods;
    for (uint32_t i = 0; i < methods.count; i++) {
        Object *wanted = methods.items[i];
        Object *had = type_lookup(NULL, from, false, wanted->package, wanted->name).object;
        if (had && !type_identical(object_type(had), object_type(wanted))) {
            vet_report(pass, target->span,
                       "no value is both a %s and a %s: their methods %s differ in type",
                       vet_spell_type(pass, from), vet_spell_type(pass, to), wanted->name);
            return;
        }
    }
}

void vet_ifaceassert(Pass *pass, const Ast *node) {
    if (node->kind == AST_ASSERT) {
        check_assertion(pass, node->pair.left, node->pair.right);
        return;
    }
    for (uint32_t i = 0; i < node->switch_.cases.count; i++) {
        AstList targets = node->switch_.cases.items[i]->case_.values;
        for (uint32_t j = 0; j < targets.count; j++)
            check_assertion(pass, node->switch_.tag, targets.items[j]);
    }
}

static bool is_string(Type *type) {
    return type_underlying(type)->kind == TYPE_STRING;
}

static bool is_number_but_no_character(Type *type) {
    TypeKind kind = type_underlying(type)->kind;
    return type_is(type, CLASS_INTEGER) && kind != TYPE_UINT8 && kind != TYPE_INT32 &&
           kind != TYPE_UNTYPED_RUNE;
}

static bool may_be(Pass *pass, Type *type, bool (*test)(Type *type)) {
    Terms terms = vet_terms(pass->run, type);
    for (uint32_t i = 0; i < terms.count; i++)
        if (test(terms.items[i].type))
            return true;
    return false;
}

static void wrap(Pass *pass, const Ast *operand, const char *qualifier, const char *function) {
    vet_insert(pass, operand->span.start,
               arena_printf(&pass->run->scratch, "%s%s(", qualifier, function));
    vet_insert(pass, operand->span.end, ")");
}

static void offer_digits(Pass *pass, const Ast *call, const Type *to) {
    vet_offer(pass, "Write the number's digits");
    const char *fmt = vet_qualifier(pass, "fmt");
    if (to->kind == TYPE_STRING)
        vet_replace(pass, call->apply.operand->span,
                    arena_printf(&pass->run->scratch, "%sSprint", fmt));
    else
        wrap(pass, call->apply.arguments.items[0], fmt, "Sprint");
}

void vet_stringintconv(Pass *pass, const Ast *call) {
    const Ast *name = call->apply.operand;
    if (fact_of(pass->checked, name)->mode != MODE_TYPE || call->apply.arguments.count != 1 ||
        (name->kind != AST_NAME && name->kind != AST_SELECTOR))
        return;
    const Ast *operand = call->apply.arguments.items[0];
    Type *from = vet_type(pass, operand);
    Type *to = vet_type(pass, name);
    if (!may_be(pass, to, is_string) || !may_be(pass, from, is_number_but_no_character))
        return;
    vet_report(pass, call->span, "%s(%s) gives the character with that number, not its digits",
               vet_spell(pass, name), vet_spell_type(pass, from));
    // fmt would ask a type with methods to print itself.
    bool has_methods = from->kind == TYPE_NAMED && from->named.origin->named.methods.count > 0;
    if (from->kind != TYPE_PARAM && to->kind != TYPE_PARAM && !has_methods)
        offer_digits(pass, call, to);
    if (type_is(from, CLASS_INTEGER)) {
        vet_offer(pass, "Say that the character is meant");
        wrap(pass, operand, "", "rune");
    }
}

static bool is_conversion(const Pass *pass, const Ast *node, TypeKind from, TypeKind to) {
    return node->kind == AST_CALL && node->apply.arguments.count == 1 &&
           type_underlying(vet_type(pass, node->apply.operand))->kind == to &&
           type_underlying(vet_type(pass, node->apply.arguments.items[0]))->kind == from;
}

// `uintptr(p)`, moved or rounded by what is no pointer.
static bool is_pointer_arithmetic(const Pass *pass, const Ast *node) {
    node = ast_unparen(node);
    if (node->kind != AST_BINARY)
        return is_conversion(pass, node, TYPE_UNSAFE_POINTER, TYPE_UINTPTR);
    return (node->op == OP_ADD || node->op == OP_SUB || node->op == OP_AND_NOT) &&
           is_pointer_arithmetic(pass, node->pair.left) &&
           !is_pointer_arithmetic(pass, node->pair.right);
}

static const char headers[] = "SliceHeader StringHeader";

// The patterns that the documentation of unsafe.Pointer allows.
static bool is_live_address(const Pass *pass, const Ast *node) {
    node = ast_unparen(node);
    if (node->kind == AST_SELECTOR)
        return strcmp(node->pair.right->name, "Data") == 0 &&
               vet_is_pointer_to(vet_type(pass, node->pair.left), "reflect", headers);
    return vet_is_function(vet_callee(pass, node), "reflect", "Value", "Pointer UnsafeAddr") ||
           is_pointer_arithmetic(pass, node);
}

// The runtime and its neighbours know more than the rules allow, and `go vet` spares them too.
static bool is_in_goroot(const Pass *pass) {
    const Package *package = pass->decl->file->package;
    Name goroot = workspace_goroot(package->workspace);
    const char *inside = goroot ? path_within(path_join(goroot, "src"), package->directory) : NULL;
    return inside && !strstr(inside, "testdata");
}

void vet_unsafeptr(Pass *pass, const Ast *node) {
    if (node->kind == AST_CALL) {
        if (is_conversion(pass, node, TYPE_UINTPTR, TYPE_UNSAFE_POINTER) &&
            !is_live_address(pass, node->apply.arguments.items[0]) && !is_in_goroot(pass))
            vet_report(pass, node->span,
                       "what this uintptr pointed at may have been moved or freed by now");
    } else if (node->op == OP_MUL || node->op == OP_AND) {
        Type *type = vet_type(pass, node->op == OP_MUL ? node : node->operand);
        if (vet_is_named(type, "reflect", headers) && !is_in_goroot(pass))
            vet_report(pass, node->span, "a %s of its own does not keep its Data alive",
                       vet_spell_type(pass, type));
    }
}
