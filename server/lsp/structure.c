// Semantic tokens, folding ranges and selection ranges.
#include "lsp/handlers.h"
#include "lsp/view.h"

static const char *const token_types[] = {
    [SEMANTIC_NAMESPACE] = "namespace",
    [SEMANTIC_TYPE] = "type",
    [SEMANTIC_STRUCT] = "struct",
    [SEMANTIC_INTERFACE] = "interface",
    [SEMANTIC_TYPE_PARAMETER] = "typeParameter",
    [SEMANTIC_PARAMETER] = "parameter",
    [SEMANTIC_VARIABLE] = "variable",
    [SEMANTIC_PROPERTY] = "property",
    [SEMANTIC_FUNCTION] = "function",
    [SEMANTIC_METHOD] = "method",
    [SEMANTIC_MACRO] = "macro",
    [SEMANTIC_KEYWORD] = "keyword",
    [SEMANTIC_COMMENT] = "comment",
    [SEMANTIC_STRING] = "string",
    [SEMANTIC_NUMBER] = "number",
    [SEMANTIC_OPERATOR] = "operator",
    [SEMANTIC_LABEL] = "label",
};

void advertise_semantic_tokens(const Server *server, Json *json) {
    (void)server;
    json_open_object(json, NULL);
    json_open_object(json, "legend");
    json_open_array(json, "tokenTypes");
    for (size_t i = 0; i < COUNT_OF(token_types); i++)
        json_string(json, NULL, token_types[i]);
    json_close_array(json);
    // In the order of SemanticModifier's bits.
    json_raw(json, "tokenModifiers",
             "[\"definition\",\"readonly\",\"defaultLibrary\",\"deprecated\"]");
    json_close_object(json);
    json_boolean(json, "full", true);
    json_boolean(json, "range", true);
    json_close_object(json);
}

static int compare_tokens(const void *left_token, const void *right_token) {
    const SemanticToken *left = left_token;
    const SemanticToken *right = right_token;
    if (left->span.start != right->span.start)
        return left->span.start < right->span.start ? -1 : 1;
    return (int)left->kind - (int)right->kind;
}

// Writes one entry for each line of the token, since not all clients take longer ones.
static void write_token(Exchange *exchange, FileView *view, const SemanticToken *token,
                        Position *previous) {
    Json *json = &exchange->json;
    Text text = exchange->open->document.text;
    Text rest = text_slice(text, token->span.start, token->span.end);
    while (rest.size > 0) {
        Text line = text_cut(&rest, '\n');
        line.size -= text_ends_with(line, "\r");
        if (line.size == 0)
            continue;
        Position start = view_position(exchange, view, (uint32_t)(line.data - text.data));
        bool is_same_line = start.line == previous->line;
        json_integer(json, NULL, start.line - previous->line);
        json_integer(json, NULL, start.column - (is_same_line ? previous->column : 0));
        json_integer(json, NULL, view_length(exchange, line));
        json_integer(json, NULL, token->kind);
        json_integer(json, NULL, token->modifiers);
        *previous = start;
    }
}

void on_semantic_tokens(Exchange *exchange) {
    if (exchange->providers.count == 0)
        return;
    SemanticTokens tokens = {0};
    ASK_PROVIDERS(exchange, semantic_tokens, exchange->span, &tokens);
    array_sort(&tokens, compare_tokens);
    json_open_object(&exchange->json, NULL);
    json_open_array(&exchange->json, "data");
    FileView *view = view_here(exchange);
    Position previous = {0};
    uint32_t covered = 0;
    for (uint32_t i = 0; i < tokens.count; i++) {
        Span span = tokens.items[i].span;
        bool is_sound = span.start < span.end && span.end <= exchange->open->document.text.size;
        bool is_in_sight = span.end > exchange->span.start && span.start < exchange->span.end;
        if (is_sound && is_in_sight && span.start >= covered) {
            write_token(exchange, view, &tokens.items[i], &previous);
            covered = span.end;
        }
    }
    json_close_array(&exchange->json);
    json_close_object(&exchange->json);
}

// Returns whether the fold hides anything, and so was written.
static bool write_fold(Exchange *exchange, const Fold *fold) {
    static const char *const kinds[] = {[FOLD_COMMENT] = "comment", [FOLD_IMPORTS] = "imports"};
    bool lines_only = exchange->client->folds_lines_only;
    Position start = view_position(exchange, view_here(exchange), fold->span.start);
    Position end = view_position(exchange, view_here(exchange), fold->span.end);
    if (lines_only && fold->kind != FOLD_COMMENT && end.line > 0)
        end.line--;
    if (end.line <= start.line)
        return false;
    Json *json = &exchange->json;
    json_open_object(json, NULL);
    json_integer(json, "startLine", start.line);
    json_integer(json, "endLine", end.line);
    if (!lines_only) {
        json_integer(json, "startCharacter", start.column);
        json_integer(json, "endCharacter", end.column);
    }
    json_string(json, "kind", kinds[fold->kind]);
    json_close_object(json);
    return true;
}

void on_folding_range(Exchange *exchange) {
    if (exchange->providers.count == 0)
        return;
    Folds folds = {0};
    ASK_PROVIDERS(exchange, folds, &folds);
    json_open_array(&exchange->json, NULL);
    uint32_t written = 0;
    for (uint32_t i = 0; i < folds.count && written < exchange->client->fold_limit; i++)
        written += write_fold(exchange, &folds.items[i]);
    json_close_array(&exchange->json);
}

static void write_selection(Exchange *exchange, uint32_t offset) {
    // Deeper nesting than this is more than clients' JSON readers take.
    const uint32_t depth_limit = 100;
    Spans spans = {0};
    ASK_PROVIDERS(exchange, selections, offset, &spans);
    if (spans.count == 0)
        arena_push(&exchange->arena, &spans, ((Span){offset, offset}));
    uint32_t depth = spans.count < depth_limit ? spans.count : depth_limit;
    for (uint32_t i = 0; i < depth; i++) {
        json_open_object(&exchange->json, i > 0 ? "parent" : NULL);
        write_range(exchange, "range", view_here(exchange), spans.items[i]);
    }
    for (uint32_t i = 0; i < depth; i++)
        json_close_object(&exchange->json);
}

void on_selection_range(Exchange *exchange) {
    if (exchange->providers.count == 0)
        return;
    json_open_array(&exchange->json, NULL);
    const cJSON *asked = member_elements(exchange->params, "positions");
    for (; asked; asked = asked->next) {
        Position position;
        if (!member_position(asked, "", &position)) {
            exchange_reject(exchange, "the request has a position that is not valid");
            return;
        }
        const Lines *lines = &exchange->open->document.lines;
        write_selection(exchange, lines_offset(lines, position, exchange->client->encoding));
    }
    json_close_array(&exchange->json);
}
