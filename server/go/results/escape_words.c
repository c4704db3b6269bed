#include "go/results/escape_words.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

#include "ide/markdown.h"
#include "ide/words.h"

// The words before and after a cause's name, and those for a cause that has none.
typedef struct Phrase {
    const char *unnamed;
    const char *before;
    const char *after;
} Phrase;

static const Phrase phrases[] = {
    [CAUSE_NONE] = {.unnamed = "handed on"},
    [CAUSE_ASSIGNED] = {"assigned", "assigned to ", ""},
    [CAUSE_BOUND] = {"passed to a literal", "passed as ", " to an inlined function or a literal"},
    [CAUSE_HELD] = {.unnamed = "kept inside another value, which is then"},
    [CAUSE_CAPTURED] = {"captured by a closure, which is then", "captured as ",
                        " by a closure, which is then"},
    [CAUSE_RETURNED] = {.unnamed = "returned"},
    [CAUSE_PASSED] = {"passed to a literal", "passed to ", ""},
    [CAUSE_PASSED_BACK] = {"passed to a literal, which returns it", "passed to ",
                           ", which returns it"},
    [CAUSE_GLOBAL] = {"stored in package-level data", "stored in the package-level variable ", ""},
    [CAUSE_INDIRECT] = {.unnamed =
                            "stored through a pointer or in a slice, which may lead anywhere"},
    [CAUSE_MAP] = {.unnamed = "stored in a map"},
    [CAUSE_SENT] = {.unnamed = "sent on a channel"},
    [CAUSE_APPENDED] = {.unnamed = "appended to a slice"},
    [CAUSE_COPIED] = {.unnamed = "copied with the elements of a slice"},
    [CAUSE_PANIC] = {.unnamed = "passed to `panic`"},
    [CAUSE_GO] = {.unnamed = "used by a new goroutine"},
    [CAUSE_DEFER] = {.unnamed = "deferred inside a loop"},
    [CAUSE_INTERFACE] = {"bound to an interface's method, whose code is not known",
                         "passed to the interface method ", ", whose code is not known"},
    [CAUSE_FUNCTION] = {.unnamed = "passed to a function value, whose code is not known"},
    [CAUSE_METHOD_VALUE] = {.unnamed = "returned by a method value, whose callers are not known"},
    [CAUSE_FORCED] = {.unnamed = "passed to a function that the compiler treats as keeping it"},
    [CAUSE_FINALIZER] = {.unnamed = "passed to `runtime.SetFinalizer`, which keeps it"},
    [CAUSE_NO_BODY] = {"", "taken to be kept by ", ", which has no Go body and no `//go:noescape`"},
    [CAUSE_LATE_INSTANCE] = {"", "passed to the generic ",
                             ", which the compiler does not analyse when it meets it only "
                             "through inlining"},
    [CAUSE_TOO_LARGE] = {.unnamed = "too large for the stack"},
    [CAUSE_EMPTY_ELEMENT] = {.unnamed = "made of elements of size zero"},
    [CAUSE_OUTLIVES_LOOP] = {"kept beyond its iteration of the loop", "kept in ",
                             " beyond its iteration of the loop"},
    [CAUSE_OUTLIVES_CALL] = {"kept beyond the call of its literal", "kept in ",
                             " beyond the call of its literal"},
    [CAUSE_RECURSION] =
        {.unnamed = "returned among functions that refer to each other, where the compiler "
                    "does not follow results"},
    [CAUSE_UNKNOWN] = {"passed to a function that cannot be analysed", "passed to ",
                       ", which cannot be analysed"},
    [CAUSE_UNKNOWN_GROUP] =
        {.unnamed = "returned by a function that refers to code that cannot be analysed"},
};

void cause_describe(Buffer *markdown, Cause cause) {
    const Phrase *phrase = &phrases[cause.kind];
    if (!cause.name || !phrase->before) {
        buffer_add(markdown, phrase->unnamed);
        return;
    }
    buffer_add(markdown, phrase->before);
    markdown_add_code(markdown, text_of(cause.name));
    buffer_add(markdown, phrase->after);
}

static bool only_moves(CauseKind kind) {
    return kind == CAUSE_ASSIGNED || kind == CAUSE_BOUND || kind == CAUSE_HELD ||
           kind == CAUSE_CAPTURED || kind == CAUSE_PASSED_BACK;
}

// The step at which the function lets go of it.
static void add_gist(Arena *arena, Buffer *markdown, const Trail *trail) {
    Causes causes = escape_causes(arena, trail);
    if (causes.count == 0)
        return;
    uint32_t index = 0;
    bool is_inside = false;
    for (; index < causes.count && only_moves(causes.items[index].kind); index++) {
        is_inside |=
            causes.items[index].kind == CAUSE_HELD || causes.items[index].kind == CAUSE_CAPTURED;
    }
    buffer_add(markdown, is_inside ? ": what holds it is " : ": it is ");
    // A trail that ends in a plain assignment ends in a named result.
    cause_describe(markdown,
                   index < causes.count ? causes.items[index] : (Cause){.kind = CAUSE_RETURNED});
}

const char *allocation_label(Arena *arena, const Allocation *allocation) {
    static const char *const labels[] = {
        [PLACEMENT_UNKNOWN] = "allocation unknown",
        [PLACEMENT_STACK] = "stack",
        [PLACEMENT_STACK_UP_TO] = "stack up to ",
        [PLACEMENT_NO_ALLOCATION] = "no allocation",
        [PLACEMENT_HEAP_ON_GROWTH] = "heap if it grows",
        [PLACEMENT_HEAP_UNLESS_INLINED] = "heap unless inlined",
        [PLACEMENT_HEAP] = "heap",
    };
    const EscapeSite *site = &allocation->site;
    return arena_printf(arena, "%s%s%s", labels[site->placement],
                        site->placement == PLACEMENT_STACK_UP_TO ? site->limit : "",
                        allocation->varies ? " for some shapes" : "");
}

// What has no source of its own, in words; else NULL.
static const char *unwritten_subject(const EscapeSite *site) {
    Text written = go_decl_text(site->where.written.decl, site->where.written.span);
    const char *subject = site->subject ? site->subject : "";
    if (site->kind == SITE_GOROUTINE)
        return "goroutine";
    if (site->kind == SITE_DEFER)
        return "record of a deferred call";
    if (site->kind == SITE_CLOSURE && !site->subject)
        return "closure that holds the call's operands";
    if (site->kind == SITE_CLOSURE && strcmp(subject, "func literal") == 0)
        return text_starts_with(written, "for") ? "closure of the loop's body" : "closure";
    if (site->kind == SITE_SLICE && strcmp(subject, "... argument") == 0)
        return "slice of variadic arguments";
    if (site->kind == SITE_VARIABLE && strpbrk(subject, "#~"))
        return strchr(subject, '~') || strstr(subject, "#rv") ? "result" : "state of the loop";
    return NULL;
}

// From the operand of `string(b)` to all of it, where the type is a plain word.
static Span whole_conversion(Excerpt operand) {
    const char *text = operand.decl->file->text.data + operand.decl->span.start;
    Span span = operand.span;
    if (span.start == 0 || text[span.start - 1] != '(' || text[span.end] != ')')
        return span;
    span = (Span){span.start - 1, span.end + 1};
    while (span.start > 0 &&
           (isalnum((unsigned char)text[span.start - 1]) || strchr("_.", text[span.start - 1])))
        span.start--;
    span.start -= span.start >= 2 && strncmp(text + span.start - 2, "[]", 2) == 0 ? 2 : 0;
    return span;
}

const char *allocation_size(Arena *arena, const EscapeSite *site) {
    if (site->size <= 0)
        return "";
    const char *rounded = site->size_class > site->size
                              ? arena_printf(arena, ", size class %" PRId64, site->size_class)
                              : "";
    return arena_printf(arena, " (%" PRId64 " byte%s%s)", site->size, site->size == 1 ? "" : "s",
                        rounded);
}

const char *allocation_subject(Arena *arena, const EscapeSite *site) {
    const char *unwritten = unwritten_subject(site);
    Excerpt written = site->where.written;
    written.span = site->is_conversion ? whole_conversion(written) : written.span;
    if (unwritten)
        return unwritten;
    // A literal of several lines is known by its type.
    Text text = go_decl_text(written.decl, written.span);
    const char *open = text_find(text, text_of("{"));
    if (!open || !text_ends_with(text, "}") || (open[1] != '\n' && open[1] != '\r'))
        return words_excerpt(arena, text);
    return arena_printf(arena, "%s{…}",
                        words_excerpt(arena, text_slice(text, 0, (size_t)(open - text.data))));
}

static void add_subject(Arena *arena, Buffer *markdown, const EscapeSite *site) {
    if (unwritten_subject(site)) {
        buffer_printf(markdown, "The %s", unwritten_subject(site));
    } else {
        buffer_add(markdown, site->kind == SITE_INTERFACE ? "The interface's copy of " : "");
        markdown_add_code(markdown, text_of(allocation_subject(arena, site)));
    }
    const GoDecl *callee = site->where.written.decl;
    if (site->where.is_inlined && callee->names.count > 0) {
        buffer_add(markdown, ", in the inlined ");
        markdown_add_code(markdown, text_of(function_key(callee)));
        buffer_add_byte(markdown, ',');
    }
}

static void add_heap(Arena *arena, Buffer *markdown, const EscapeSite *site) {
    buffer_add(markdown, " is on the **heap**");
    buffer_add(markdown, allocation_size(arena, site));
    add_gist(arena, markdown, site->trail);
    buffer_add_byte(markdown, '.');
    if (site->placement == PLACEMENT_HEAP_UNLESS_INLINED) {
        buffer_printf(markdown,
                      " It stays on the **stack**%s%s in callers that inline this function and "
                      "do not let the result escape.",
                      site->limit ? " up to " : "", site->limit ? site->limit : "");
    }
}

void allocation_describe(Arena *arena, Buffer *markdown, const Allocation *allocation) {
    const EscapeSite *site = &allocation->site;
    add_subject(arena, markdown, site);
    switch (site->placement) {
    case PLACEMENT_UNKNOWN:
        buffer_add(markdown, " may be on the heap, which is **unknown**");
        add_gist(arena, markdown, site->trail);
        buffer_add_byte(markdown, '.');
        break;
    case PLACEMENT_STACK:
        buffer_add(markdown, " stays on the **stack**.");
        break;
    case PLACEMENT_STACK_UP_TO:
        buffer_printf(markdown, " stays on the **stack up to %s**, and allocates beyond that.",
                      site->limit);
        break;
    case PLACEMENT_NO_ALLOCATION:
        buffer_add(markdown, site->escapes ? " escapes, but needs" : " needs");
        buffer_add(markdown, " **no allocation**.");
        break;
    case PLACEMENT_HEAP_ON_GROWTH:
        buffer_add(markdown, " allocates on the **heap if it grows**.");
        break;
    default:
        add_heap(arena, markdown, site);
        break;
    }
    if (site->remark)
        buffer_printf(markdown, " %s", site->remark);
    if (site->path == ON_PANIC_PATH || site->path == ON_ERROR_PATH)
        buffer_printf(markdown, " It lies only on the way to %s.",
                      site->path == ON_PANIC_PATH ? "a panic" : "an error");
    buffer_add(markdown,
               allocation->varies ? " This holds for some of the function's shapes." : "");
}

const char *allocation_message(Arena *arena, const Allocation *allocation) {
    Buffer markdown = {0};
    allocation_describe(arena, &markdown, allocation);
    return markdown_to_plain(arena, buffer_finish(&markdown, arena));
}

static void add_leaked(Buffer *markdown, const EscapeParam *param, int derefs) {
    buffer_add(markdown,
               markdown->size > 0 && markdown->data[markdown->size - 1] == '.' ? " " : "");
    buffer_add(markdown, derefs > 0 ? "What " : "");
    markdown_add_code(markdown, text_of(param->name));
    buffer_add(markdown, derefs > 0 ? " points to" : "");
    if (derefs > 1)
        buffer_printf(markdown, ", through %d pointers,", derefs);
}

// Returns whether there are any.
static bool add_result_leaks(Buffer *markdown, const EscapeParam *param) {
    bool has_any = false;
    for (uint32_t i = 0; i < TRACKED_RESULTS; i++) {
        const ParamLeak *leak = &param->results[i];
        if (leak->derefs == NO_LEAK)
            continue;
        add_leaked(markdown, param, leak->derefs);
        buffer_add(markdown, " **leaks to result** ");
        if (leak->result[0] == '~' || strcmp(leak->result, "_") == 0)
            buffer_printf(markdown, "%u", i + 1);
        else
            markdown_add_code(markdown, text_of(leak->result));
        buffer_add(markdown, ", so it escapes if the caller lets that escape.");
        has_any = true;
    }
    return has_any;
}

void param_describe(Arena *arena, Buffer *markdown, const EscapeParam *param) {
    if (param->kind != PARAM_TRACKED && param->kind != PARAM_MOVED)
        markdown_add_code(markdown, text_of(param->name));
    if (param->kind == PARAM_UNKNOWN) {
        buffer_add(markdown, " may leak, which is **unknown**");
        add_gist(arena, markdown, param->heap.trail);
        buffer_add_byte(markdown, '.');
        return;
    }
    if (param->kind != PARAM_TRACKED && param->kind != PARAM_MOVED) {
        buffer_printf(markdown, " is taken for a pointer, which is %s.",
                      param->kind == PARAM_UNSAFE_UINTPTR ? "kept alive during the call"
                                                          : "moved to the heap");
        return;
    }
    if (param->heap.derefs != NO_LEAK) {
        add_leaked(markdown, param, param->heap.derefs);
        buffer_add(markdown, " **leaks to the heap**");
        add_gist(arena, markdown, param->heap.trail);
        buffer_add_byte(markdown, '.');
    }
    if (!add_result_leaks(markdown, param) && param->heap.derefs == NO_LEAK) {
        markdown_add_code(markdown, text_of(param->name));
        buffer_add(markdown, " **does not escape**: what callers pass can stay on their stacks.");
    }
}

const Trail *param_trail(const EscapeParam *param) {
    const Trail *trail = param->heap.trail;
    for (uint32_t i = 0; i < TRACKED_RESULTS && !trail; i++)
        trail = param->results[i].derefs == NO_LEAK ? NULL : param->results[i].trail;
    return trail;
}

const char *allocation_phrase(Arena *arena, const EscapeSite *site) {
    return arena_printf(arena, "%s%s", unwritten_subject(site) ? "the " : "",
                        allocation_subject(arena, site));
}
