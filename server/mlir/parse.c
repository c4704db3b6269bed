#include "mlir/parse.h"

#include <string.h>

const TSLanguage *tree_sitter_inlens_mlir(void);

// What becomes of a node of the tree.
typedef enum Treatment {
    TREAT_AS_ELEMENT,
    TREAT_AS_CHILDREN,
    TREAT_AS_COMMENT,
    TREAT_AS_UNCLOSED
} Treatment;

typedef struct NodeType {
    const char *name;
    ElementKind kind;
    Treatment treatment;
} NodeType;

static const NodeType node_types[] = {
    {"source_file", .kind = ELEMENT_FILE},
    {"alias_definition", .kind = ELEMENT_ALIAS},
    {"block_label", .kind = ELEMENT_LABEL},
    {"operation", .kind = ELEMENT_OPERATION},
    {"results", .kind = ELEMENT_RESULTS},
    {"generic_operation", .kind = ELEMENT_GENERIC},
    {"custom_operation", .kind = ELEMENT_CUSTOM},
    {"region", .kind = ELEMENT_REGION},
    {"parentheses", .kind = ELEMENT_PARENTHESES},
    {"brackets", .kind = ELEMENT_BRACKETS},
    {"angles", .kind = ELEMENT_ANGLES},
    {"dictionary", .kind = ELEMENT_DICTIONARY},
    {"entry", .kind = ELEMENT_ENTRY},
    {"word", .kind = ELEMENT_WORD},
    {"attributes", .kind = ELEMENT_WORD},
    {"wraps", .kind = ELEMENT_WORD},
    {"loc", .kind = ELEMENT_WORD},
    {"string", .kind = ELEMENT_STRING},
    {"number", .kind = ELEMENT_NUMBER},
    {"elements", .kind = ELEMENT_LITERAL},
    {"value", .kind = ELEMENT_VALUE},
    {"block_name", .kind = ELEMENT_BLOCK_NAME},
    {"symbol", .kind = ELEMENT_SYMBOL},
    {"attribute_name", .kind = ELEMENT_ATTRIBUTE_NAME},
    {"type_name", .kind = ELEMENT_TYPE_NAME},
    {"builtin_type", .kind = ELEMENT_BUILTIN_TYPE},
    {"operation_name", .kind = ELEMENT_OPERATION_NAME},
    {"separator", .kind = ELEMENT_SEPARATOR},
    {"file_metadata", .kind = ELEMENT_METADATA},
    {"unexpected", .kind = ELEMENT_UNEXPECTED},
    {"unclosed_string", .kind = ELEMENT_UNCLOSED_STRING},
    {"invalid_character", .kind = ELEMENT_INVALID_CHARACTER},
    {"function_type", .treatment = TREAT_AS_CHILDREN},
    {"shaped_type", .treatment = TREAT_AS_CHILDREN},
    {"dialect_type", .treatment = TREAT_AS_CHILDREN},
    {"attribute", .treatment = TREAT_AS_CHILDREN},
    {"location", .treatment = TREAT_AS_CHILDREN},
    {"wrapped_operation", .treatment = TREAT_AS_CHILDREN},
    {"comment", .treatment = TREAT_AS_COMMENT},
    {"unclosed", .treatment = TREAT_AS_UNCLOSED},
};

typedef struct Converter {
    Arena *arena;
    const char *source;
    const Excerpt *excerpt;
    Spans *comments;
    TSTreeCursor cursor;
    Array(NodeType) types;  // by tree-sitter's symbol
    Array(Element) pending; // the children, so far, of all nodes above the cursor
    unsigned depth;
} Converter;

TSTree *mlir_parse(Text text, const TSTree *edited) {
    return tree_parse(tree_sitter_inlens_mlir(), text, edited);
}

static NodeType type_named(const char *name) {
    for (size_t i = 0; i < COUNT_OF(node_types); i++)
        if (strcmp(node_types[i].name, name) == 0)
            return node_types[i];
    return (NodeType){.kind = ELEMENT_PUNCTUATION};
}

static void convert_node(Converter *converter, Element *parent);

static void convert_children(Converter *converter, Element *parent) {
    if (!ts_tree_cursor_goto_first_child(&converter->cursor))
        return;
    do
        convert_node(converter, parent);
    while (ts_tree_cursor_goto_next_sibling(&converter->cursor));
    ts_tree_cursor_goto_parent(&converter->cursor);
}

static void fill_element(Converter *converter, Element *element) {
    bool bracketed = element->kind >= ELEMENT_REGION;
    if (bracketed && converter->depth == MLIR_NESTING_LIMIT) {
        element->kind = ELEMENT_TOO_DEEP;
        return;
    }
    uint32_t base = converter->pending.count;
    converter->depth += bracketed;
    convert_children(converter, element);
    converter->depth -= bracketed;

    uint32_t start = base + bracketed;
    uint32_t end = converter->pending.count - (bracketed && !element->unclosed);
    if (start < end) {
        const Element *first = &converter->pending.items[start];
        element->children =
            (Run){arena_copy(converter->arena, first, sizeof *first * (end - start)), end - start};
        // A long run of comments after an operation is partly inside its node.
        if (!bracketed && element->kind != ELEMENT_FILE)
            element->span.end = converter->pending.items[end - 1].span.end;
    }
    converter->pending.count = base;
}

static void convert_node(Converter *converter, Element *parent) {
    TSNode node = ts_tree_cursor_current_node(&converter->cursor);
    TSSymbol symbol = ts_node_symbol(node);
    NodeType type = symbol < converter->types.count ? converter->types.items[symbol]
                                                    : (NodeType){.kind = ELEMENT_UNEXPECTED};
    Element element = {type.kind, .span = excerpt_origin(converter->excerpt, tree_node_span(node)),
                       .source = converter->source};
    switch (type.treatment) {
    case TREAT_AS_CHILDREN:
        convert_children(converter, parent);
        return;
    case TREAT_AS_COMMENT:
        arena_push(converter->arena, converter->comments, element.span);
        return;
    case TREAT_AS_UNCLOSED:
        parent->unclosed = true;
        return;
    case TREAT_AS_ELEMENT:
        break;
    }
    if (element.kind >= ELEMENT_FILE)
        fill_element(converter, &element);
    else if (element.span.start == element.span.end) // made up by tree-sitter's recovery
        element.kind = ELEMENT_UNEXPECTED;
    if (parent->kind != ELEMENT_DICTIONARY || !element_is(&element, ","))
        array_push(&converter->pending, element);
}

static Element *convert(Parsing *parsing, const Excerpt *excerpt, const TSTree *tree) {
    Converter converter = {parsing->arena, parsing->text.data, excerpt, &parsing->comments,
                           .cursor = ts_tree_cursor_new(ts_tree_root_node(tree))};
    const TSLanguage *language = ts_tree_language(tree);
    for (uint32_t symbol = 0; symbol < ts_language_symbol_count(language); symbol++)
        array_push(&converter.types, type_named(ts_language_symbol_name(language, symbol)));

    Element *file = arena_new(parsing->arena, Element);
    *file = (Element){ELEMENT_FILE, .span = {0, parsing->text.size}, .source = parsing->text.data};
    fill_element(&converter, file);

    ts_tree_cursor_delete(&converter.cursor);
    array_free(&converter.types);
    array_free(&converter.pending);
    return file;
}

Element *mlir_parse_excerpt(Parsing *parsing, Span span, Spans cuts) {
    Excerpt excerpt = excerpt_make(parsing->text, span, cuts);
    bool keeps = parsing->tree && excerpt_is_whole(&excerpt);
    TSTree *tree = mlir_parse(excerpt.text, keeps ? *parsing->tree : NULL);
    Element *file = tree ? convert(parsing, &excerpt, tree) : NULL;
    if (parsing->tree) {
        ts_tree_delete(*parsing->tree);
        *parsing->tree = keeps ? tree : NULL;
    }
    if (!keeps)
        ts_tree_delete(tree);
    excerpt_free(&excerpt);
    return file;
}

// A part in another language may still hold FileCheck's directives.
static void add_comment_lines(Parsing *parsing, Span span) {
    for (Text rest = text_slice(parsing->text, span.start, span.end); rest.size > 0;) {
        Text line = text_trim(text_cut(&rest, '\n'));
        uint32_t start = line.data - parsing->text.data;
        if (text_starts_with(line, "//"))
            arena_push(parsing->arena, &parsing->comments, ((Span){start, start + line.size}));
    }
}

Element *mlir_parse_file(Parsing *parsing, const Layout *layout) {
    Array(Element) items = {0};
    Element *file = NULL;
    for (uint32_t i = 0; i < layout->parts.count; i++) {
        const Part *part = &layout->parts.items[i];
        Element marker = {ELEMENT_SEPARATOR, .span = part->marker, .source = parsing->text.data};
        if (i > 0)
            arena_push(parsing->arena, &items, marker);
        if (!part->is_mlir) {
            add_comment_lines(parsing, part->span);
            continue;
        }
        file = mlir_parse_excerpt(parsing, part->span, (Spans){0});
        if (!file || (layout->parts.count == 1 && !layout->has_own_marker))
            return file;
        for (uint32_t j = 0; j < file->children.count; j++)
            if (file->children.items[j].kind != ELEMENT_SEPARATOR || !layout->has_own_marker)
                arena_push(parsing->arena, &items, file->children.items[j]);
    }
    if (file)
        file->children = (Run){items.items, items.count};
    return file;
}
