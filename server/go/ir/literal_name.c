#include "go/ir/literal_name.h"

#include <inttypes.h>
#include <string.h>

#include "base/os/path.h"

static bool is_named_by_origin(const IrFunction *literal) {
    return ir_rules(literal->place)->names_literals_by_origin;
}

// What stands in a range body is otherwise named after the function that holds the loop.
static IrFunction *namesake(const IrFunction *literal) {
    IrFunction *function = literal->parent;
    while (function->parent && function->kind == IR_RANGE_BODY && !is_named_by_origin(literal))
        function = function->parent;
    return function;
}

static uint32_t *counter_for(const IrFunction *literal) {
    IrFunction *function = namesake(literal);
    switch (literal->kind) {
    case IR_RANGE_BODY:
        return &function->numbered.range_bodies;
    case IR_GO_WRAPPER:
    case IR_DEFER_WRAPPER:
        return &function->numbered.wrappers;
    default:
        return &function->numbered.literals;
    }
}

void ir_number_literals(IrFunction *function, uint32_t first) {
    for (uint32_t i = first; i < function->literals.count; i++) {
        IrFunction *literal = function->literals.items[i];
        if (literal->frame && is_named_by_origin(literal))
            continue;
        literal->number = ++*counter_for(literal);
        literal->numbered.literals = 0;
        literal->numbered.range_bodies = 0;
        literal->numbered.wrappers = 0;
        ir_number_literals(literal, 0);
    }
}

static const char *suffix_of(const IrFunction *literal) {
    switch (literal->kind) {
    case IR_RANGE_BODY:
        return "-range";
    case IR_GO_WRAPPER:
        return ".gowrap";
    case IR_DEFER_WRAPPER:
        return ".deferwrap";
    default:
        return namesake(literal)->parent ? "." : ".func";
    }
}

static const Package *home_of(const IrFunction *function) {
    return function->place.decl->file->package;
}

// A copy is named after the calls that brought it, so a name can double with each level of
// literals. What would follow this many bytes is left out.
enum {
    LONGEST_NAME = 16 * 1024
};

static void print_inlined_calls(Buffer *out, const IrFrame *frame) {
    if (!frame || out->size > LONGEST_NAME)
        return;
    print_inlined_calls(out, frame->call.frame);
    buffer_add_byte(out, '.');
    const IrFunction *declared = frame->callee;
    while (declared->parent)
        declared = declared->parent;
    ir_print_function_name(out, frame->callee, home_of(declared));
}

// The compiler looks the callee's package up by its escaped path, and so finds no name for one
// that ends like "yaml.v3".
static void print_origin(Buffer *out, const IrFunction *callee, const Package *viewer) {
    bool is_escaped = strchr(path_base(home_of(callee)->path), '.');
    ir_print_function_name(out, callee, is_escaped ? home_of(callee) : viewer);
}

static void print_name(Buffer *out, const IrFunction *function, const Package *viewer,
                       const char *mark) {
    if (!function->parent) {
        if (function->symbol)
            symbol_print(out, function->symbol, viewer);
        else
            buffer_add(out, "init");
        return;
    }
    bool is_from_callee = function->frame && is_named_by_origin(function);
    if (is_from_callee) {
        print_origin(out, function->frame->callee, viewer);
    } else {
        print_name(out, namesake(function), viewer, mark);
        print_inlined_calls(out, function->frame);
    }
    buffer_printf(out, "%s%" PRIu32 "%s", suffix_of(function), function->number,
                  is_from_callee ? mark : "");
}

void ir_print_function_name(Buffer *out, const IrFunction *function, const Package *viewer) {
    print_name(out, function, viewer, "");
}

void ir_print_marked_name(Buffer *out, const IrFunction *function, const Package *viewer) {
    print_name(out, function, viewer, "#inlined#");
}
