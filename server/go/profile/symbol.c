#include "go/profile/symbol.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/os/path.h"

static Name finish(Buffer *buffer) {
    Name name = name_intern(buffer_text(buffer));
    buffer_free(buffer);
    return name;
}

static Name without_type_arguments(const char *symbol) {
    Buffer plain = {0};
    int depth = 0;
    for (const char *next = symbol; *next; next++) {
        depth += *next == '[';
        if (depth <= 0)
            buffer_add_byte(&plain, *next);
        depth -= *next == ']';
    }
    return finish(&plain);
}

// The linker writes a dot in the last element of a path as "%2e".
static Name unescape(Text path) {
    Buffer plain = {0};
    for (size_t i = 0; i < path.size; i++) {
        const unsigned char *next = (const unsigned char *)path.data + i;
        if (*next == '%' && i + 2 < path.size && isxdigit(next[1]) && isxdigit(next[2])) {
            char digits[] = {path.data[i + 1], path.data[i + 2], '\0'};
            buffer_add_byte(&plain, (char)strtol(digits, NULL, 16));
            i += 2;
        } else {
            buffer_add_byte(&plain, path.data[i]);
        }
    }
    return finish(&plain);
}

// "example.com/yaml/v3" is known as yaml.
static Name brief_name(Name package, Name function) {
    const char *last = path_base(package);
    if (last != package && last[0] == 'v' && last[1] && !last[1 + strspn(last + 1, "0123456789")])
        last = path_base(name_intern((Text){package, (size_t)(last - package - 1)}));
    Buffer brief = {0};
    buffer_printf(&brief, "%s.%s", last, function);
    return finish(&brief);
}

SymbolName symbol_name_split(const char *symbol) {
    Name plain = without_type_arguments(symbol);
    const char *slash = strrchr(plain, '/');
    const char *last = slash ? slash + 1 : plain;
    const char *dot = strchr(last, '.');
    if (!dot)
        return (SymbolName){name_of(""), plain, plain};
    Name package = unescape((Text){plain, (size_t)(dot - plain)});
    return (SymbolName){package, name_of(dot + 1), brief_name(package, dot + 1)};
}

Name symbol_name_key(SymbolName name) {
    Buffer key = {0};
    for (const char *next = name.function; *next; next++)
        if (!strchr("(*)", *next))
            buffer_add_byte(&key, *next);
    return finish(&key);
}

const char *symbol_name_last(SymbolName name) {
    const char *dot = strrchr(name.function, '.');
    return dot ? dot + 1 : name.function;
}

bool symbol_name_is_made_up(SymbolName name) {
    static const char *const stems[] = {"", "func", "gowrap", "deferwrap"};
    const char *last = symbol_name_last(name);
    if (strpbrk(last, "-#") || strcmp(name.function, "init") == 0)
        return true;
    Text stem = {last, strcspn(last, "0123456789")};
    for (size_t i = 0; i < COUNT_OF(stems) && last != name.function && last[stem.size]; i++)
        if (text_is(stem, stems[i]))
            return true;
    return false;
}

bool symbol_name_is_runtime(SymbolName name) {
    Text package = text_of(name.package);
    return package.size == 0 || text_is(package, "runtime") || text_is(package, "type:") ||
           text_starts_with(package, "internal/runtime/") || text_is(package, "internal/bytealg");
}
