#include "mlir/lit/patterns.h"

#include <ctype.h>
#include <string.h>

static size_t count_openers(Text text) {
    size_t size = 0;
    while (size < text.size && (text.data[size] == '[' || text.data[size] == '{'))
        size++;
    return size;
}

// Such text in a pattern would make lit, the verifier of diagnostics or the splitter act on it.
static bool ends_keyword(Text before) {
    static const char *const keywords[] = {
        "RUN:", "DEFINE:", "XFAIL:", "REQUIRES:", "SUPPORTED:", "expected-", "END.", "// ---"};
    for (size_t i = 0; i < COUNT_OF(keywords); i++)
        if (text_ends_with(before, keywords[i]))
            return true;
    return false;
}

static void add_literal(Buffer *pattern, Text text) {
    for (size_t at = 0; at < text.size;) {
        Text openers = text_slice(text, at, text.size);
        openers.size = count_openers(openers);
        if (text_find(openers, text_of("[[")) || text_find(openers, text_of("{{"))) {
            buffer_add(pattern, "{{");
            for (size_t i = 0; i < openers.size; i++)
                buffer_printf(pattern, "\\%c", openers.data[i]);
            buffer_add(pattern, "}}");
        } else if (openers.size > 0) {
            buffer_add_text(pattern, openers);
        } else if (ends_keyword(text_slice(text, 0, at + 1))) {
            buffer_printf(pattern, "{{[%c]}}", text.data[at]);
        } else {
            buffer_add_byte(pattern, text.data[at]);
        }
        at += openers.size > 0 ? openers.size : 1;
    }
}

// `%c-1` gives CM1, and `%0` V0.
static void add_name(Buffer *pattern, const char *name) {
    buffer_add(pattern, isdigit((unsigned char)name[0]) ? "V" : "");
    for (const unsigned char *next = (const unsigned char *)name; *next; next++)
        buffer_add_byte(pattern, (char)(isalnum(*next) ? toupper(*next)
                                        : *next == '-' ? 'M'
                                                       : '_'));
}

static void add_variable(PatternWriter *writer, Buffer *pattern, const Mention *mention,
                         Span line) {
    Entity *entity = mention->entity;
    bool is_global = entity->kind != ENTITY_VALUE && entity->kind != ENTITY_BLOCK;
    Map *known = is_global ? &writer->globals : &writer->locals;
    bool stands_alone =
        text_trim(program_text(writer->output, (Span){line.start, mention->span.start})).size ==
            0 &&
        text_starts_with(program_text(writer->output, (Span){mention->span.end, line.end}), " = ");
    buffer_printf(pattern, "%c[[%s", MLIR_SIGNS[entity->kind], is_global ? "$" : "");
    add_name(pattern, entity->name);
    buffer_add(pattern, map_get(known, entity) ? "]]" : stands_alone ? ":.+]]" : ":[^ ,:)]+]]");
    map_put(known, entity, entity);
}

const char *pattern_write(PatternWriter *writer, Span span, bool is_plain) {
    const MlirProgram *output = writer->output;
    Buffer pattern = {0};
    uint32_t done = span.start;
    for (uint32_t i = program_mention_from(output, span.start);
         !is_plain && i < output->mentions.count && output->mentions.items[i]->span.end <= span.end;
         i++) {
        const Mention *mention = output->mentions.items[i];
        if (!mention->entity || mention->entity->kind == ENTITY_SYMBOL ||
            mention->span.start < done)
            continue;
        add_literal(&pattern, program_text(output, (Span){done, mention->span.start}));
        add_variable(writer, &pattern, mention, span);
        done = mention->span.end;
    }
    add_literal(&pattern, program_text(output, (Span){done, span.end}));
    return buffer_finish(&pattern, writer->arena);
}
