// Methods with a name that the standard library looks for at run time, but another signature.
#include "go/vet/analyzers.h"

typedef struct Convention {
    const char *name;
    const char *params; // as list_types spells them
    const char *results;
    const char *user;
    bool needs_first; // a method whose first parameter differs is taken to mean something else
} Convention;

static const Convention conventions[] = {
    {"As", "any", "bool", .user = "errors.As"},
    {"Is", "error", "bool", .user = "errors.Is"},
    {"Unwrap", "", "error", .user = "errors.Unwrap"},
    {"Format", "fmt.State, rune", "", "fmt.Formatter", .needs_first = true},
    {"Scan", "fmt.ScanState, rune", "error", "fmt.Scanner", .needs_first = true},
    {"GobDecode", "[]byte", "error", .user = "gob.GobDecoder"},
    {"GobEncode", "", "[]byte, error", .user = "gob.GobEncoder"},
    {"MarshalJSON", "", "[]byte, error", .user = "json.Marshaler"},
    {"UnmarshalJSON", "[]byte", "error", .user = "json.Unmarshaler"},
    {"MarshalXML", "*xml.Encoder, xml.StartElement", "error", .user = "xml.Marshaler"},
    {"UnmarshalXML", "*xml.Decoder, xml.StartElement", "error", .user = "xml.Unmarshaler"},
    {"ReadByte", "", "byte, error", .user = "io.ByteReader"},
    {"UnreadByte", "", "error", .user = "io.ByteScanner"},
    {"WriteByte", "byte", "error", .user = "io.ByteWriter"},
    {"ReadRune", "", "rune, int, error", .user = "io.RuneReader"},
    {"UnreadRune", "", "error", .user = "io.RuneScanner"},
    {"ReadFrom", "io.Reader", "int64, error", "io.ReaderFrom", .needs_first = true},
    {"WriteTo", "io.Writer", "int64, error", "io.WriterTo", .needs_first = true},
    {"Seek", "int64, int", "int64, error", "io.Seeker", .needs_first = true},
};

// Identical types are spelt alike.
static void add_type(Buffer *list, Type *type) {
    if (type->kind == TYPE_SLICE) {
        buffer_add(list, "[]");
        type = type->element;
    }
    if (type->kind == TYPE_UINT8 || type->kind == TYPE_INT32)
        buffer_add(list, type->kind == TYPE_UINT8 ? "byte" : "rune");
    else if (type_identical(type, type_any()))
        buffer_add(list, "any");
    else
        type_print(list, type, NULL);
}

static Text list_types(const Pass *pass, Objects variables) {
    Buffer list = {0};
    for (uint32_t i = 0; i < variables.count; i++) {
        buffer_add(&list, i > 0 ? ", " : "");
        add_type(&list, variables.items[i]->type);
    }
    return text_of(buffer_finish(&list, &pass->run->scratch));
}

static bool have_same_first(Text left, Text right) {
    return text_equal(text_cut(&left, ','), text_cut(&right, ','));
}

// `owner` is the receiver's type, or the interface.
static bool applies(const Convention *convention, Type *owner, const Type *signature, Text params) {
    if (text_starts_with(text_of(convention->user), "errors."))
        return vet_gives_string(vet_method(owner, "Error"));
    if (strcmp(convention->name, "WriteTo") == 0 && signature->func.params.count > 1)
        return false;
    return !convention->needs_first || have_same_first(params, text_of(convention->params));
}

static void check_method(Pass *pass, const Ast *name, Type *owner, const Type *signature) {
    const Convention *convention = NULL;
    for (size_t i = 0; i < COUNT_OF(conventions) && !convention; i++)
        convention = strcmp(conventions[i].name, name->name) == 0 ? &conventions[i] : NULL;
    if (!convention)
        return;
    Text params = list_types(pass, signature->func.params);
    Text results = list_types(pass, signature->func.results);
    bool has_results = text_is(results, convention->results) ||
                       (strcmp(name->name, "Unwrap") == 0 && text_is(results, "[]error"));
    if ((has_results && text_is(params, convention->params)) ||
        !applies(convention, owner, signature, params))
        return;
    bool has_several = strchr(convention->results, ',');
    vet_report(pass, name->span, "%s needs the signature %s(%s)%s%s%s", convention->user,
               name->name, convention->params,
               has_several            ? " ("
               : *convention->results ? " "
                                      : "",
               convention->results, has_several ? ")" : "");
}

void vet_stdmethods(Pass *pass, const Ast *node) {
    if (node->kind == AST_FUNC_DECL) {
        const Type *signature = object_type(pass->checked->function);
        if (signature->func.receiver)
            check_method(pass, node->func_decl.name, signature->func.receiver->type, signature);
        return;
    }
    for (uint32_t i = 0; i < node->list.count; i++) {
        AstList names = node->list.items[i]->field.names;
        Object *method = names.count > 0 ? vet_object(pass, names.items[0]) : NULL;
        if (method && object_type(method)->kind == TYPE_FUNC)
            check_method(pass, names.items[0], vet_type(pass, node), object_type(method));
    }
}
