#include "go/ir/symbol.h"

#include <string.h>

#include "go/ir/shape.h"

Types symbol_type_params(Object *function) {
    const Type *signature = object_type(function);
    return signature->kind == TYPE_FUNC ? signature->func.type_params : (Types){0};
}

bool symbol_has_wrappers(Object *function) {
    return !function->place.decl->receiver ||
           signature_own_params(object_type(function)).count == 0;
}

static Type *new_shape(Arena *arena, Type *basis) {
    Buffer name = {0};
    link_print_shape(&name, basis, false);
    Type *shape = type_new(arena, TYPE_NAMED);
    shape->named.object =
        object_new(arena, OBJECT_TYPE, NULL, name_intern(buffer_text(&name)), shape);
    shape->named.underlying = type_clone(arena, basis);
    shape->named.is_shape = true;
    buffer_free(&name);
    return shape;
}

IrSymbol symbol_canonical(Arena *arena, const IrSymbol *symbol) {
    IrSymbol canonical = {.kind = symbol->kind, .function = symbol->function};
    Types params = symbol_type_params(symbol->function);
    for (uint32_t i = 0; i < params.count; i++) {
        Type *argument = symbol->type_args.items[i];
        Type *basis = symbol->kind == SYMBOL_SHAPED ? shape_basis(argument, params.items[i]) : NULL;
        arena_push(arena, &canonical.type_args,
                   basis ? new_shape(arena, basis) : type_clone(arena, argument));
    }
    return canonical;
}

static void print_type_args(Buffer *out, const IrSymbol *symbol, bool is_exact) {
    link_print_arguments(out, symbol->type_args, symbol_type_params(symbol->function),
                         symbol->kind == SYMBOL_SHAPED, is_exact);
}

Name symbol_key(const IrSymbol *symbol) {
    Buffer spelling = {0};
    print_type_args(&spelling, symbol, true);
    Name key = spelling.size > LONGEST_TYPE_NAME ? NULL : name_intern(buffer_text(&spelling));
    buffer_free(&spelling);
    return key;
}

void symbol_print_type_args(Buffer *out, const IrSymbol *symbol) {
    print_type_args(out, symbol, false);
}

// With the type arguments from `first` up to `end`.
static void print_instantiated(Buffer *out, Name name, const IrSymbol *symbol, uint32_t first,
                               uint32_t end) {
    buffer_add(out, name);
    if (first >= end)
        return;
    buffer_add_byte(out, '[');
    link_print_arguments(
        out, (Types){symbol->type_args.items + first, end - first, 0},
        (Types){symbol_type_params(symbol->function).items + first, end - first, 0},
        symbol->kind == SYMBOL_SHAPED, false);
    buffer_add_byte(out, ']');
}

static uint32_t count_receiver_args(const IrSymbol *symbol) {
    return symbol->type_args.count ? object_type(symbol->function)->func.receiver_param_count : 0;
}

static bool is_init(const GoDecl *decl) {
    return decl->kind == DECL_FUNC && !decl->receiver && decl->names.count &&
           !strcmp(decl->names.items[0].name, "init");
}

// Counts `init` functions up to `last`. Returns whether it was among them.
static bool count_inits(GoFiles files, const GoDecl *last, unsigned *count) {
    for (uint32_t i = 0; i < files.count; i++) {
        for (uint32_t j = 0; j < files.items[i]->decls.count; j++) {
            const GoDecl *decl = files.items[i]->decls.items[j];
            if (decl == last)
                return true;
            *count += is_init(decl);
        }
    }
    return false;
}

static unsigned init_number(const GoDecl *decl) {
    const Package *package = decl->file->package;
    unsigned number = 0;
    if (!count_inits(package->files, decl, &number))
        count_inits(package->test_files, decl, &number);
    return number;
}

static void print_receiver(Buffer *out, const IrSymbol *symbol) {
    const Type *signature = object_type(symbol->function);
    const Object *receiver = signature->kind == TYPE_FUNC ? signature->func.receiver : NULL;
    const Type *type = receiver ? receiver->type : type_basic(TYPE_INVALID);
    bool is_pointer = type->kind == TYPE_POINTER;
    if (is_pointer)
        type = type->element;
    // The written name may be an alias, but is all there is of a receiver that is broken.
    Name written = symbol->function->place.decl->receiver;
    buffer_add(out, is_pointer ? "(*" : "");
    print_instantiated(out, type->kind == TYPE_NAMED ? type->named.object->name : written, symbol,
                       0, count_receiver_args(symbol));
    buffer_add(out, is_pointer ? ")." : ".");
}

void symbol_print(Buffer *out, const IrSymbol *symbol, const Package *viewer) {
    const Object *function = symbol->function;
    const GoDecl *decl = function->place.decl;
    if (function->package != viewer)
        buffer_printf(out, "%s.", function->package->name);
    if (decl->receiver)
        print_receiver(out, symbol);
    if (is_init(decl))
        buffer_printf(out, "init.%u", init_number(decl));
    else
        print_instantiated(out, function->name, symbol, count_receiver_args(symbol),
                           symbol->type_args.count);
}
