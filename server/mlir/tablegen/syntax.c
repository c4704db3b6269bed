#include "mlir/tablegen/syntax.h"

#include "mlir/tablegen/lexer.h"

enum {
    NESTING_LIMIT = 200
};

// Once it has failed, no token matches, so that every rule returns.
typedef struct Parser {
    Arena *arena;
    TdLexer lexer;
    TdToken token;
    unsigned depth;
    bool has_failed;
} Parser;

// A node, and the place of its next child.
typedef struct Growing {
    TdNode *node;
    TdNode **end;
} Growing;

static Text spelling(const Parser *parser) {
    return text_slice(parser->lexer.text, parser->token.span.start, parser->token.span.end);
}

static void advance(Parser *parser) {
    parser->token = td_next_token(&parser->lexer);
}

static bool at_kind(const Parser *parser, TdTokenKind kind) {
    return !parser->has_failed && parser->token.kind == kind;
}

static bool at(const Parser *parser, const char *token) {
    return !parser->has_failed && text_is(spelling(parser), token);
}

static bool accept(Parser *parser, const char *token) {
    bool is_there = at(parser, token);
    if (is_there)
        advance(parser);
    return is_there;
}

static void expect(Parser *parser, const char *token) {
    parser->has_failed = !accept(parser, token);
}

// Whether there is more before the closing bracket, which it takes.
static bool goes_on(Parser *parser, const char *closer) {
    return !accept(parser, closer) && !parser->has_failed;
}

// Without the sign of a label or an operator. An unfinished record leaves the next its keyword.
static Name take_name(Parser *parser, TdTokenKind kind) {
    Text text = spelling(parser);
    parser->has_failed = !at_kind(parser, kind) || at(parser, "def") || at(parser, "class");
    if (parser->has_failed)
        return name_of("");
    advance(parser);
    return name_intern(text_slice(text, kind != TD_TOKEN_WORD, text.size));
}

static Growing begin(Parser *parser, TdKind kind) {
    TdNode *node = arena_new(parser->arena, TdNode);
    *node = (TdNode){kind, .span = parser->token.span};
    return (Growing){node, &node->first};
}

static Growing begin_named(Parser *parser, TdKind kind) {
    Growing growing = begin(parser, kind);
    growing.node->name = take_name(parser, TD_TOKEN_WORD);
    return growing;
}

static void add(Growing *parent, TdNode *child) {
    *parent->end = child;
    parent->end = &child->next;
}

static Growing wrap(Parser *parser, TdKind kind, TdNode *child) {
    Growing growing = begin(parser, kind);
    growing.node->span = child->span;
    add(&growing, child);
    return growing;
}

static TdNode *leaf(Parser *parser, TdKind kind) {
    TdNode *node = begin(parser, kind).node;
    advance(parser);
    return node;
}

static TdNode *unset(Parser *parser) {
    return begin(parser, TD_UNSET).node;
}

// Items up to a closing bracket, with commas between them and perhaps after the last.
static TdNode *parse_items(Parser *parser, Growing parent, TdNode *(*parse_item)(Parser *),
                           const char *closer) {
    while (goes_on(parser, closer)) {
        add(&parent, parse_item(parser));
        if (!at(parser, closer))
            expect(parser, ",");
    }
    return parent.node;
}

// Keeps only its first word.
static TdNode *parse_type(Parser *parser) {
    TdNode *type = begin_named(parser, TD_NAME).node;
    unsigned open = 0;
    for (; accept(parser, "<"); open++)
        advance(parser);
    for (; open > 0; open--)
        expect(parser, ">");
    return type;
}

// Values

static TdNode *parse_value(Parser *parser);

static TdNode *parse_piece(Parser *parser) {
    TdNode *first = parse_value(parser);
    if (!accept(parser, "...") && !accept(parser, "-"))
        return first;
    Growing range = wrap(parser, TD_RANGE, first);
    add(&range, parse_value(parser));
    return range.node;
}

static TdNode *parse_argument(Parser *parser) {
    TdNode *value = parse_value(parser);
    if (value->kind == TD_NAME && accept(parser, "=")) {
        value->kind = TD_BINDING;
        value->first = parse_value(parser);
    }
    return value;
}

static TdNode *parse_name(Parser *parser) {
    Growing name = begin_named(parser, TD_NAME);
    if (!accept(parser, "<"))
        return name.node;
    name.node->kind = TD_INSTANCE;
    return parse_items(parser, name, parse_argument, ">");
}

static TdNode *parse_dag_item(Parser *parser) {
    bool is_bare = at_kind(parser, TD_TOKEN_LABEL);
    TdNode *item = wrap(parser, TD_BINDING, is_bare ? unset(parser) : parse_value(parser)).node;
    if (is_bare || accept(parser, ":"))
        item->name = take_name(parser, TD_TOKEN_LABEL);
    return item;
}

static TdNode *parse_operator(Parser *parser) {
    Growing call = begin(parser, TD_OPERATOR);
    call.node->name = take_name(parser, TD_TOKEN_OPERATOR);
    if (accept(parser, "<")) {
        add(&call, parse_type(parser));
        expect(parser, ">");
    }
    expect(parser, "(");
    while (goes_on(parser, ")")) {
        add(&call, parse_value(parser));
        if (!at(parser, ")") && !accept(parser, ":")) // `!cond` has colons
            expect(parser, ",");
    }
    return call.node;
}

static TdNode *parse_strings(Parser *parser) {
    TdNode *first = leaf(parser, TD_STRING);
    if (!at_kind(parser, TD_TOKEN_STRING))
        return first;
    Growing paste = wrap(parser, TD_PASTE, first);
    while (at_kind(parser, TD_TOKEN_STRING))
        add(&paste, leaf(parser, TD_STRING));
    return paste.node;
}

static TdNode *parse_number(Parser *parser) {
    TdNode *number = begin(parser, TD_NUMBER).node;
    if (!accept(parser, "-"))
        accept(parser, "+");
    number->span.end = parser->token.span.end;
    parser->has_failed = !at_kind(parser, TD_TOKEN_NUMBER);
    if (!parser->has_failed)
        advance(parser);
    return number;
}

static TdNode *parse_bracketed(Parser *parser) {
    Growing group = begin(parser, at(parser, "(") ? TD_DAG : TD_LIST);
    if (accept(parser, "(")) {
        add(&group, parse_dag_item(parser));
        return parse_items(parser, group, parse_dag_item, ")");
    }
    if (accept(parser, "{"))
        return parse_items(parser, group, parse_piece, "}");
    expect(parser, "[");
    parse_items(parser, group, parse_value, "]");
    if (accept(parser, "<")) {
        parse_type(parser);
        expect(parser, ">");
    }
    return group.node;
}

static TdNode *parse_simple_value(Parser *parser) {
    if (at_kind(parser, TD_TOKEN_WORD))
        return parse_name(parser);
    if (at_kind(parser, TD_TOKEN_STRING))
        return parse_strings(parser);
    if (at_kind(parser, TD_TOKEN_CODE))
        return leaf(parser, TD_CODE);
    if (at_kind(parser, TD_TOKEN_OPERATOR))
        return parse_operator(parser);
    if (at(parser, "?"))
        return leaf(parser, TD_UNSET);
    bool is_bracketed = at(parser, "(") || at(parser, "[") || at(parser, "{");
    return is_bracketed ? parse_bracketed(parser) : parse_number(parser);
}

// After the name of a record a brace opens its body. Elsewhere it picks bits, which are not kept.
static TdNode *parse_suffixed(Parser *parser, bool is_record_name) {
    TdNode *value = parse_simple_value(parser);
    for (;;) {
        if (accept(parser, ".")) {
            value = wrap(parser, TD_FIELD, value).node;
            value->name = take_name(parser, TD_TOKEN_WORD);
        } else if (accept(parser, "[")) {
            value = parse_items(parser, wrap(parser, TD_SLICE, value), parse_piece, "]");
        } else if (!is_record_name && at(parser, "{")) {
            parse_bracketed(parser);
            value = unset(parser);
        } else {
            return value;
        }
    }
}

static TdNode *parse_pasted(Parser *parser, bool is_record_name) {
    parser->has_failed |= ++parser->depth > NESTING_LIMIT;
    TdNode *value = parse_suffixed(parser, is_record_name);
    if (at(parser, "#")) {
        Growing paste = wrap(parser, TD_PASTE, value);
        while (accept(parser, "#") && !at(parser, ":") && !at(parser, ";") && !at(parser, "{"))
            add(&paste, parse_suffixed(parser, is_record_name));
        value = paste.node;
    }
    parser->depth--;
    return value;
}

static TdNode *parse_value(Parser *parser) {
    return parse_pasted(parser, false);
}

// Records

static TdNode *parse_declaration(Parser *parser) {
    accept(parser, "field");
    parse_type(parser);
    Growing binding = begin_named(parser, TD_BINDING);
    add(&binding, accept(parser, "=") ? parse_value(parser) : unset(parser));
    return binding.node;
}

static TdNode *parse_assignment(Parser *parser, TdKind kind) {
    Growing binding = begin_named(parser, kind);
    bool sets_bits = at(parser, "{");
    if (sets_bits)
        parse_bracketed(parser);
    expect(parser, "=");
    TdNode *value = parse_value(parser);
    add(&binding, sets_bits ? unset(parser) : value);
    return binding.node;
}

// What says nothing of records.
static bool skip_remark(Parser *parser) {
    if (!accept(parser, "assert") && !accept(parser, "dump") && !accept(parser, "deftype"))
        return false;
    while (!at(parser, ";") && !at_kind(parser, TD_TOKEN_END))
        advance(parser);
    return true;
}

static TdNode *parse_fields(Parser *parser) {
    Growing fields = begin(parser, TD_GROUP);
    if (accept(parser, ";"))
        return fields.node;
    expect(parser, "{");
    while (goes_on(parser, "}")) {
        if (accept(parser, "let"))
            add(&fields, parse_assignment(parser, TD_BINDING));
        else if (accept(parser, "defvar"))
            add(&fields, parse_assignment(parser, TD_VARIABLE));
        else if (!skip_remark(parser))
            add(&fields, parse_declaration(parser));
        expect(parser, ";");
    }
    return fields.node;
}

static TdNode *parse_parents(Parser *parser) {
    Growing parents = begin(parser, TD_GROUP);
    for (bool more = accept(parser, ":"); more; more = accept(parser, ","))
        add(&parents, parse_name(parser));
    return parents.node;
}

// Statements

static TdNode *parse_statement(Parser *parser);

static TdNode *parse_block(Parser *parser) {
    Growing block = begin(parser, TD_GROUP);
    parser->has_failed |= ++parser->depth > NESTING_LIMIT;
    if (accept(parser, "{")) {
        while (goes_on(parser, "}"))
            add(&block, parse_statement(parser));
    } else if (!parser->has_failed) {
        add(&block, parse_statement(parser));
    }
    parser->depth--;
    return block.node;
}

static TdNode *parse_class(Parser *parser, TdKind kind) {
    Growing class = begin_named(parser, kind);
    Growing parameters = begin(parser, TD_GROUP);
    add(&class, accept(parser, "<") ? parse_items(parser, parameters, parse_declaration, ">")
                                    : parameters.node);
    add(&class, parse_parents(parser));
    add(&class, kind == TD_CLASS ? parse_fields(parser) : parse_block(parser));
    return class.node;
}

static TdNode *parse_def(Parser *parser, TdKind kind) {
    Growing def = begin(parser, kind);
    bool is_nameless = at(parser, ":") || at(parser, ";") || at(parser, "{");
    add(&def, is_nameless ? unset(parser) : parse_pasted(parser, true));
    add(&def, parse_parents(parser));
    add(&def, parse_fields(parser));
    return def.node;
}

static TdNode *parse_let(Parser *parser) {
    Growing fields = begin(parser, TD_GROUP);
    do
        add(&fields, parse_assignment(parser, TD_BINDING));
    while (accept(parser, ","));
    expect(parser, "in");
    Growing let = wrap(parser, TD_LET, fields.node);
    add(&let, parse_block(parser));
    return let.node;
}

static TdNode *parse_foreach(Parser *parser) {
    Growing loop = begin_named(parser, TD_FOREACH);
    expect(parser, "=");
    add(&loop, parse_piece(parser));
    expect(parser, "in");
    add(&loop, parse_block(parser));
    return loop.node;
}

static TdNode *parse_if(Parser *parser) {
    Growing choice = wrap(parser, TD_IF, parse_value(parser));
    expect(parser, "then");
    add(&choice, parse_block(parser));
    add(&choice, accept(parser, "else") ? parse_block(parser) : begin(parser, TD_GROUP).node);
    return choice.node;
}

static TdNode *parse_include(Parser *parser) {
    parser->has_failed = !at_kind(parser, TD_TOKEN_STRING);
    return parser->has_failed ? unset(parser) : leaf(parser, TD_INCLUDE);
}

// The records of a `defset` are kept, and the list of them is not.
static TdNode *parse_defset(Parser *parser) {
    parse_type(parser);
    take_name(parser, TD_TOKEN_WORD);
    expect(parser, "=");
    return parse_block(parser);
}

static TdNode *parse_statement(Parser *parser) {
    if (accept(parser, "def"))
        return parse_def(parser, TD_DEF);
    if (accept(parser, "defm"))
        return parse_def(parser, TD_DEFM);
    if (accept(parser, "class"))
        return parse_class(parser, TD_CLASS);
    if (accept(parser, "multiclass"))
        return parse_class(parser, TD_MULTICLASS);
    if (accept(parser, "let"))
        return parse_let(parser);
    if (accept(parser, "foreach"))
        return parse_foreach(parser);
    if (accept(parser, "if"))
        return parse_if(parser);
    if (accept(parser, "include"))
        return parse_include(parser);
    if (accept(parser, "defset"))
        return parse_defset(parser);
    bool is_variable = !skip_remark(parser) && accept(parser, "defvar");
    TdNode *statement = is_variable ? parse_assignment(parser, TD_VARIABLE) : unset(parser);
    expect(parser, ";");
    return statement;
}

static bool starts_statement(const Parser *parser) {
    return parser->lexer.text.data[parser->token.span.start - 1] == '\n' &&
           (at(parser, "def") || at(parser, "class") || at(parser, "include"));
}

const TdNode *td_parse(Arena *arena, Text text, bool *is_broken) {
    Parser parser = {arena, .lexer = {text, .macros.arena = arena}};
    Growing file = begin(&parser, TD_GROUP);
    for (advance(&parser); !at_kind(&parser, TD_TOKEN_END);) {
        uint32_t start = parser.token.span.start;
        TdNode *statement = parse_statement(&parser);
        if (!parser.has_failed) {
            add(&file, statement);
            continue;
        }
        *is_broken = true;
        parser.has_failed = false;
        while (!at_kind(&parser, TD_TOKEN_END) &&
               (parser.token.span.start == start || !starts_statement(&parser)))
            advance(&parser);
    }
    return file.node;
}
