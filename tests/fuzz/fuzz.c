#include "fuzz/fuzz.h"

#include <string.h>

enum {
    TYPED_SIZE = 3,
    PLACES_ASKED = 4
};

void fuzz_fail(const char *condition, const char *file, int line) {
    (void)fprintf(stderr, "%s:%d: does not hold: %s\n", file, line, condition);
    abort();
}

Buffer fuzz_text(const uint8_t *data, size_t size) {
    Buffer text = {0};
    buffer_add_text(&text, (Text){(const char *)data, size});
    return text;
}

static void ignore_wake(Host *host) {
    (void)host;
}

static void ignore_message(Host *host, Severity severity, const char *message) {
    (void)host;
    (void)severity;
    (void)message;
}

typedef struct Editor {
    const Language *language;
    Document document;
    Request request;
} Editor;

static void open_editor(Editor *editor, const Language *language, Arena *arena, Text text) {
    static Host host = {ignore_wake, ignore_message, ignore_wake, ignore_wake};
    static const Settings settings = {.engine = ENGINE_NATIVE, .untrusted = true};
    *editor = (Editor){
        .language = language,
        .document = {name_of("untitled:1"), true, 1, text, lines_index(text), NULL},
        .request = {.arena = arena, .document = &editor->document, .settings = &settings},
    };
    editor->request.state = language->create(&host, &settings);
    language->open(editor->request.state, &editor->document);
}

static void close_editor(Editor *editor) {
    editor->language->close(editor->request.state, &editor->document);
    editor->language->destroy(editor->request.state);
    lines_free(&editor->document.lines);
}

// `text` is the document's with `typed` put in.
static void type(Editor *editor, Text text, Span typed) {
    Document *document = &editor->document;
    lines_free(&document->lines);
    document->text = text;
    document->lines = lines_index(text);
    document->version++;
    Position start = lines_position(&document->lines, typed.start, ENCODING_UTF8);
    Position end = lines_position(&document->lines, typed.end, ENCODING_UTF8);
    Change change = {typed.start, typed.start, typed.end, start, start, end};
    editor->language->change(editor->request.state, document, &change);
}

// Each with its place; those that tell of an edit's effects are left out.
static const char *diagnostics_of(Editor *editor) {
    Diagnostics all = {0};
    for (const Provider *const *provider = editor->language->providers; *provider; provider++)
        if ((*provider)->diagnostics)
            (*provider)->diagnostics(&editor->request, &all);
    Buffer listing = {0};
    for (uint32_t i = 0; i < all.count; i++) {
        const Diagnostic *one = &all.items[i];
        REQUIRE(one->span.start <= one->span.end && one->span.end <= editor->document.text.size);
        if (one->verdict || one->severity != SEVERITY_INFORMATION)
            buffer_printf(&listing, "%u: %s\n", one->span.start, one->message);
    }
    return buffer_finish(&listing, editor->request.arena);
}

#define ASK(feature, ...) (provider->feature ? provider->feature(request, __VA_ARGS__) : (void)0)

static void ask_about_document(const Provider *provider, Request *request) {
    Span whole = {0, (uint32_t)request->document->text.size};
    ASK(hints, whole, &(Hints){0});
    ASK(lenses, &(Lenses){0});
    ASK(document_symbols, &(Symbols){0});
    ASK(semantic_tokens, whole, &(SemanticTokens){0});
    ASK(links, &(DocumentLinks){0});
    ASK(folds, &(Folds){0});
}

static void ask_about_place(const Provider *provider, Request *request, uint32_t offset) {
    ASK(hover, offset, &(Hover){0});
    ASK(code_actions, (Span){offset, offset}, &(CodeActions){0});
    ASK(definition, offset, &(Locations){0});
    ASK(type_definition, offset, &(Locations){0});
    ASK(highlights, offset, &(Highlights){0});
    ASK(completion, offset, &(Completions){.takes_snippets = true});
    ASK(signature_help, offset, &(SignatureHelp){0});
    ASK(outgoing_calls, offset, &(CallEdges){0});
    ASK(rename, offset, "renamed", &(Rename){0});
    ASK(prepare_rename, offset, &(RenameTarget){0});
    ASK(selections, offset, &(Spans){0});
}

static void ask_everything(Editor *editor, uint64_t seed) {
    for (const Provider *const *provider = editor->language->providers; *provider; provider++) {
        ask_about_document(*provider, &editor->request);
        for (int i = 0; i < PLACES_ASKED; i++) {
            uint32_t offset = (seed >> (8 * i)) % (editor->document.text.size + 1);
            ask_about_place(*provider, &editor->request, offset);
        }
    }
}

void fuzz_language(const Language *language, Text text) {
    Arena arena = {0};
    uint64_t seed = text_hash(text);
    Span typed = {seed % (text.size + 1), (uint32_t)text.size};
    if (typed.start + TYPED_SIZE < typed.end)
        typed.end = typed.start + TYPED_SIZE;
    Buffer before = {0};
    buffer_add_text(&before, text_slice(text, 0, typed.start));
    buffer_add_text(&before, text_slice(text, typed.end, text.size));

    Editor edited;
    open_editor(&edited, language, &arena, buffer_text(&before));
    diagnostics_of(&edited);
    type(&edited, text, typed);
    ask_everything(&edited, seed);
    const char *after_edit = diagnostics_of(&edited);
    close_editor(&edited);

    Editor fresh;
    open_editor(&fresh, language, &arena, text);
    const char *from_start = diagnostics_of(&fresh);
    close_editor(&fresh);
    if (strcmp(after_edit, from_start) != 0)
        (void)fprintf(stderr, "after the edit:\n%s\nfrom the start:\n%s", after_edit, from_start);
    REQUIRE(strcmp(after_edit, from_start) == 0);
    buffer_free(&before);
    arena_free(&arena);
}
