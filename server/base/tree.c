#include "base/tree.h"

#include <time.h>

#include "base/parser.h"

enum {
    // tree-sitter reports progress every 100 steps, and reading this clock is a system call.
    REPORTS_PER_CLOCK_READING = 16
};

typedef struct Stopwatch {
    uint32_t reports;
    int64_t deadline; // 0 until the clock is first read
} Stopwatch;

static _Thread_local TSParser *thread_parser;

static TSParser *parser_of_thread(void) {
    if (!thread_parser)
        thread_parser = ts_parser_new();
    return thread_parser;
}

void parser_release(void) {
    ts_parser_delete(thread_parser);
    thread_parser = NULL;
}

static bool is_overdue(TSParseState *state) {
    Stopwatch *stopwatch = state->payload;
    if (++stopwatch->reports % REPORTS_PER_CLOCK_READING)
        return false;
    struct timespec time;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    int64_t now = (int64_t)time.tv_sec * 1000 + time.tv_nsec / 1000000;
    if (!stopwatch->deadline)
        stopwatch->deadline = now + TREE_DEADLINE_MILLISECONDS;
    return now > stopwatch->deadline;
}

static const char *read_text(void *payload, uint32_t offset, TSPoint point, uint32_t *size) {
    (void)point;
    const Text *text = payload;
    *size = offset < text->size ? (uint32_t)text->size - offset : 0;
    return *size ? text->data + offset : "";
}

static TSTree *parse(const TSLanguage *language, Text text, const TSTree *edited, TSLogger logger) {
    TSParser *parser = parser_of_thread();
    if (ts_parser_language(parser) != language)
        ts_parser_set_language(parser, language);
    ts_parser_set_logger(parser, logger);
    Stopwatch stopwatch = {0};
    TSInput input = {.payload = &text, .read = read_text, .encoding = TSInputEncodingUTF8};
    TSParseOptions options = {.payload = &stopwatch, .progress_callback = is_overdue};
    TSTree *tree = ts_parser_parse_with_options(parser, edited, input, options);
    if (!tree)
        ts_parser_reset(parser);
    return tree;
}

TSTree *tree_parse(const TSLanguage *language, Text text, const TSTree *edited) {
    return parse(language, text, edited, (TSLogger){0});
}

TSTree *tree_parse_logged(const TSLanguage *language, Text text, TSLogger logger) {
    return parse(language, text, NULL, logger);
}

Span tree_node_span(TSNode node) {
    return (Span){ts_node_start_byte(node), ts_node_end_byte(node)};
}
