// Advice on calls of code that is not the user's.
#include <ctype.h>

#include "go/hot/advice.h"

// Which part of a call's weight a remedy is about.
typedef enum Part {
    PART_ALL,
    PART_ALLOCATING,
    PART_GROWING,
} Part;

typedef struct Remedy {
    const char *prefix; // of the callee's name
    Part part;
    const char *text;
} Remedy;

static const Remedy remedies[] = {
    {"fmt.Sprint", PART_ALL, "formats by reflection into a new string; strconv or + is cheaper"},
    {"fmt.Fprint", PART_ALL, "formats by reflection; write the pieces, with strconv for numbers"},
    {"fmt.Errorf", PART_ALL, "builds an error on a hot path; return one that is made once"},
    {"errors.New", PART_ALL, "builds an error on a hot path; return one that is made once"},
    {"regexp.MustCompile", PART_ALL, "compiles its pattern each time; keep the result"},
    {"regexp.Compile", PART_ALL, "compiles its pattern each time; keep the result"},
    {"regexp.Match", PART_ALL, "compiles its pattern each time; keep a compiled one"},
    {"strings.NewReplacer", PART_ALL, "builds a replacer each time; keep one"},
    {"strings.(*Builder).Write", PART_GROWING,
     "allocates for its builder; if that is written many times, call Grow first"},
    {"bytes.(*Buffer).Write", PART_GROWING,
     "allocates for its buffer; Reset and reuse that, or if it is written many times, call Grow"},
    {"bytes.(*Buffer).String", PART_ALL, "copies the buffer; a strings.Builder would not"},
    {"strings.Split", PART_ALLOCATING,
     "builds a slice of all parts; strings.Cut or SplitSeq needs none"},
    {"bytes.Split", PART_ALLOCATING,
     "builds a slice of all parts; bytes.Cut or SplitSeq needs none"},
    {"strings.Fields", PART_ALLOCATING, "builds a slice of all fields; FieldsSeq needs none"},
    {"bytes.Fields", PART_ALLOCATING, "builds a slice of all fields; FieldsSeq needs none"},
    {"strconv.Itoa", PART_ALLOCATING, "makes a string; strconv.AppendInt writes into a buffer"},
    {"strconv.Format", PART_ALLOCATING, "makes a string; its Append form writes into a buffer"},
    {"bufio.NewWriter", PART_ALLOCATING, "makes a new buffer each time; Reset and reuse one"},
    {"bufio.NewReader", PART_ALLOCATING, "makes a new buffer each time; Reset and reuse one"},
    {"io.ReadAll", PART_ALLOCATING, "grows its result; read into a buffer of the right size"},
    {"io/ioutil.ReadAll", PART_ALLOCATING,
     "grows its result; read into a buffer of the right size"},
    {"sort.Slice", PART_ALLOCATING, "allocates for reflection; slices.SortFunc does not"},
};

static const Remedy *remedy_for(SymbolName name, Arena *arena) {
    Text full = text_of(arena_printf(arena, "%s.%s", name.package, name.function));
    for (size_t i = 0; i < COUNT_OF(remedies) && !text_find(full, text_of("Seq")); i++)
        if (text_starts_with(full, remedies[i].prefix))
            return &remedies[i];
    return NULL;
}

static int64_t weight_of(const HotLine *hot, const Callee *callee, Part part) {
    if (part == PART_ALL || hot->study->weights.is_memory)
        return callee->weight.charged;
    return part == PART_GROWING ? callee->growing_slices : callee->allocating;
}

// The exported function to which a call hands most of its allocating, as an adapter does; or NULL.
static Name main_onward(const HotLine *hot, const Callee *callee) {
    for (uint32_t i = 0; i < callee->onward.count; i++) {
        Onward onward = callee->onward.items[i];
        SymbolName name = match_of(hot->study, onward.function)->name;
        if (onward.allocating > callee->allocating / 2 && !symbol_name_is_runtime(name) &&
            !text_find(text_of(name.package), text_of("internal/")) &&
            isupper((unsigned char)*symbol_name_last(name)))
            return name.brief;
    }
    return NULL;
}

static const char *plain_words(const HotLine *hot, const Callee *callee) {
    Name onward = main_onward(hot, callee);
    if (onward)
        return arena_printf(hot->arena, "allocates, mostly in its call of %s", onward);
    return "allocates; call it less, or keep its result";
}

static void advise_on_library(const HotLine *hot, const Callee *callee, SymbolName name) {
    const Remedy *remedy = remedy_for(name, hot->arena);
    Tip tip = {
        remedy ? ADVICE_LIBRARY : ADVICE_ALLOCATION,
        .text = arena_printf(hot->arena, "%s %s", name.brief,
                             remedy ? remedy->text : plain_words(hot, callee)),
        .topic = name_of(
            arena_printf(hot->arena, "%s:%u %s", hot->decl->file->path, hot->number, name.brief)),
    };
    hot_line_advise(hot, tip, weight_of(hot, callee, remedy ? remedy->part : PART_ALLOCATING));
}

void advise_on_libraries(const HotLine *hot) {
    for (uint32_t i = 0; i < hot->weight->callees.count; i++) {
        const Callee *callee = hot->weight->callees.items[i];
        SymbolName name = match_of(hot->study, callee->function)->name;
        // The harness and the profiler are no part of what is measured.
        bool is_harness =
            name.package == name_of("testing") || name.package == name_of("runtime/pprof");
        if (callee->weight.charged > 0 && !symbol_name_is_runtime(name) && !is_harness)
            advise_on_library(hot, callee, name);
    }
}
