// Struct tags that package reflect cannot read, or that an encoder would not honour.
#include "go/vet/analyzers.h"

enum {
    FIELD_LIMIT = 100000 // in one struct, with all that it embeds
};

// Removes one `key:"value"` from the front of a tag. Returns why it cannot, or NULL.
static const char *take_pair(Arena *arena, Text *tag, Text *key, Text *value) {
    size_t size = 0;
    while (size < tag->size && (uint8_t)tag->data[size] > ' ' &&
           !strchr(":\"\x7f", tag->data[size]))
        size++;
    *key = text_slice(*tag, 0, size);
    Text rest = text_slice(*tag, size, tag->size);
    if (size == 0)
        return "a key is missing";
    if (!text_skip(&rest, ":"))
        return "a key needs a colon and a value";
    size_t end = 1;
    while (end < rest.size && rest.data[end] != '"' && rest.data[end] != '\n')
        end += rest.data[end] == '\\' ? 2 : 1;
    if (end >= rest.size || rest.data[0] != '"' || rest.data[end] != '"')
        return "a value must follow its colon, in double quotes";
    const Constant *string =
        constant_from_literal(arena, LITERAL_STRING, text_slice(rest, 0, end + 1));
    if (!string)
        return "a value has an escape that Go does not know";
    *value = constant_string(string).size > 0 ? constant_string(string) : text_of("");
    *tag = text_slice(rest, end + 1, rest.size);
    return NULL;
}

// Returns whether there were any.
static bool skip_spaces(Text *tag) {
    size_t size = tag->size;
    while (text_skip(tag, " ")) {
    }
    return tag->size < size;
}

static bool has_space(Text text) {
    return text_find(text, text_of(" "));
}

// A JSON name may have spaces, and an XML name one after its namespace.
static bool has_stray_space(Text key, Text value) {
    if (text_is(key, "asn1"))
        return has_space(value);
    Text options = value;
    Text name = text_cut(&options, ',');
    if (!text_is(key, "xml"))
        return text_is(key, "json") && has_space(options);
    Text local = name;
    text_cut(&local, ' ');
    return has_space(options) || has_space(local) || text_starts_with(name, " ") ||
           text_ends_with(name, " ");
}

static const char *fault_of(Arena *arena, Text tag) {
    for (skip_spaces(&tag); tag.size > 0;) {
        Text key;
        Text value;
        const char *fault = take_pair(arena, &tag, &key, &value);
        if (fault)
            return fault;
        if (has_stray_space(key, value))
            return "a space in its value changes the meaning";
        if (!skip_spaces(&tag) && tag.size > 0)
            return "pairs must have a space between them";
    }
    return NULL;
}

// As reflect.StructTag.Get.
static Text value_for(Arena *arena, const Object *field, const char *wanted) {
    Text tag = text_of(field->tag ? field->tag : "");
    Text key;
    Text value;
    for (skip_spaces(&tag); !take_pair(arena, &tag, &key, &value); skip_spaces(&tag))
        if (text_is(key, wanted))
            return value;
    return text_of("");
}

// The names that one encoder gives the fields of a struct.
typedef struct Naming {
    Pass *pass;
    Arena *arena;
    const char *encoder;
    Span span; // of the struct's own field at hand
    Map fields;
    int budget;
} Naming;

static bool is_attribute(Text options) {
    while (options.size > 0)
        if (text_is(text_cut(&options, ','), "attr"))
            return true;
    return false;
}

// Names collide only at the same depth of embedding: otherwise the shallower wins.
static void check_name(Naming *naming, Object *field, int depth) {
    Text options = value_for(naming->arena, field, naming->encoder);
    if (text_is(options, "-") || naming->budget-- <= 0 || depth > VET_DEPTH_LIMIT)
        return;
    Text name = text_cut(&options, ',');
    if (name.size == 0) {
        const Type *type = field->is_embedded ? type_underlying(field->type) : NULL;
        for (uint32_t i = 0; type && type->kind == TYPE_STRUCT && i < type->fields.count; i++)
            if (name_is_exported(type->fields.items[i]->name))
                check_name(naming, type->fields.items[i], depth + 1);
        return;
    }
    bool is_xml = strcmp(naming->encoder, "xml") == 0;
    if (is_xml && strcmp(field->name, "XMLName") == 0)
        return;
    const void *key = vet_text_key(text_of(arena_printf(
        naming->arena, "%d %d %.*s", depth, is_xml && is_attribute(options), TEXT_FORMAT(name))));
    const Object *first = map_get(&naming->fields, key);
    if (!first) {
        map_put(&naming->fields, key, field);
        return;
    }
    Buffer quoted = {0};
    constant_quote(&quoted, name);
    vet_report(naming->pass, naming->span, "%s has the same %s name as %s, %s", field->name,
               naming->encoder, first->name, quoted.data);
    buffer_free(&quoted);
}

static Span span_of_name(const Object *field) {
    return (Span){field->place.offset, field->place.offset + (uint32_t)strlen(field->name)};
}

static const char *const encoders[] = {"json", "xml"};

static void check_field(Pass *pass, Arena *arena, const Object *field) {
    const char *fault = fault_of(arena, text_of(field->tag));
    if (fault)
        vet_report(pass, span_of_name(field), "the tag of %s is malformed: %s", field->name, fault);
    if (field->is_embedded || name_is_exported(field->name))
        return;
    for (size_t i = 0; i < COUNT_OF(encoders); i++) {
        Text value = value_for(arena, field, encoders[i]);
        if (value.size > 0 && !text_is(value, "-")) {
            vet_report(pass, span_of_name(field), "%s ignores %s, which is not exported",
                       encoders[i], field->name);
            return;
        }
    }
}

void vet_structtag(Pass *pass, const Ast *node) {
    const Type *type = vet_type(pass, node);
    // The encoders' own tests need bad tags.
    if (type->kind != TYPE_STRUCT ||
        text_starts_with(text_of(pass->decl->file->package->path), "encoding/"))
        return;
    Arena arena = {0};
    for (uint32_t i = 0; i < type->fields.count; i++)
        if (type->fields.items[i]->tag)
            check_field(pass, &arena, type->fields.items[i]);
    for (size_t i = 0; i < COUNT_OF(encoders); i++) {
        Naming naming = {pass, &arena, encoders[i], .fields.arena = &arena, .budget = FIELD_LIMIT};
        for (uint32_t j = 0; j < type->fields.count; j++) {
            naming.span = span_of_name(type->fields.items[j]);
            check_name(&naming, type->fields.items[j], 0);
        }
    }
    arena_free(&arena);
}
