// Shows how the grammar read a text, in the form that the Go parser's trace has.

#include "base/lines.h"
#include "mlir/parse.h"
#include "mlir/program.h"

enum {
    DEEPEST_TRACE = 1000, // the output grows with the square of the depth
    SHOWN_TOKEN_SIZE = 200
};

typedef struct Tracer {
    Buffer *output;
    Span span;
    Lines lines;
    TSTreeCursor cursor;
    const MlirProgram *program;
    uint32_t next_error;
    uint32_t depth;
} Tracer;

static void print_line(const Tracer *tracer, uint32_t offset, const char *first,
                       const char *second) {
    buffer_printf(tracer->output,
                  "%5u: ", lines_position(&tracer->lines, offset, ENCODING_UTF8).line + 1);
    for (uint32_t i = 0; i < tracer->depth; i++)
        buffer_add(tracer->output, ". ");
    buffer_printf(tracer->output, "%s%s\n", first, second);
}

static void print_errors(Tracer *tracer, uint32_t before) {
    const Diagnostics *errors = &tracer->program->errors;
    for (; tracer->next_error < errors->count; tracer->next_error++) {
        const Diagnostic *error = &errors->items[tracer->next_error];
        if (error->span.start >= before)
            return;
        if (span_touches(tracer->span, error->span.start) &&
            text_is(text_of(error->code), "syntax"))
            print_line(tracer, error->span.start, "syntax error: ", error->message);
    }
}

static void visit_children(Tracer *tracer, void (*visit)(Tracer *tracer, TSNode node)) {
    if (tracer->depth == DEEPEST_TRACE || !ts_tree_cursor_goto_first_child(&tracer->cursor))
        return;
    tracer->depth++;
    do {
        TSNode node = ts_tree_cursor_current_node(&tracer->cursor);
        Span span = tree_node_span(node);
        if (span.start <= tracer->span.end && tracer->span.start <= span.end)
            visit(tracer, node);
    } while (ts_tree_cursor_goto_next_sibling(&tracer->cursor));
    tracer->depth--;
    ts_tree_cursor_goto_parent(&tracer->cursor);
}

static void trace_node(Tracer *tracer, TSNode node) {
    if (!ts_node_is_named(node) || ts_node_is_extra(node))
        return;
    Span span = tree_node_span(node);
    print_errors(tracer, span.start);
    print_line(tracer, span.start, ts_node_type(node), " (");
    visit_children(tracer, trace_node);
    print_errors(tracer, span.end);
    print_line(tracer, span.end, ")", "");
}

static void list_tokens(Tracer *tracer, TSNode node) {
    Span span = tree_node_span(node);
    if (ts_node_child_count(node) > 0 || span.start == span.end) {
        visit_children(tracer, list_tokens);
        return;
    }
    Text whole = program_text(tracer->program, span);
    Text start = mlir_shorten(whole, SHOWN_TOKEN_SIZE);
    Text shown = text_trim(text_cut(&start, '\n'));
    const char *plain = whole.data[0] >= 'a' && whole.data[0] <= 'z' ? "keyword" : "delimiter";
    Position position = lines_position(&tracer->lines, span.start, ENCODING_UTF8);
    buffer_printf(tracer->output, "%5u:%-4u %-14s %.*s%s\n", position.line + 1, position.column + 1,
                  ts_node_is_named(node) ? ts_node_type(node) : plain, TEXT_FORMAT(shown),
                  shown.size < text_trim(whole).size ? " …" : "");
}

static void walk(Text text, Span span, Buffer *output, void (*visit)(Tracer *tracer, TSNode node)) {
    TSTree *tree = mlir_parse(text, NULL);
    MlirProgram *program = program_of(text);
    if (tree && program->file->kind == ELEMENT_FILE) {
        TSNode root = ts_tree_root_node(tree);
        Tracer tracer = {output, span, lines_index(text), ts_tree_cursor_new(root),
                         .program = program};
        visit(&tracer, root);
        ts_tree_cursor_delete(&tracer.cursor);
        lines_free(&tracer.lines);
    } else {
        buffer_printf(output, "%s\n",
                      tree ? program->errors.items[0].message
                           : "this file takes too long to trace");
    }
    program_free(program);
    ts_tree_delete(tree);
}

void mlir_trace(Text text, Span span, Buffer *output) {
    walk(text, span, output, trace_node);
}

void mlir_tokens(Text text, Span span, Buffer *output) {
    walk(text, span, output, list_tokens);
}
