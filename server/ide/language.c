#include "ide/language.h"

const Language *language_of_path(const Language *const *languages, const char *path) {
    while (*languages && !text_ends_with(text_of(path), (*languages)->extension))
        languages++;
    return *languages;
}

size_t language_size_limit(const Language *language) {
    return language->size_limit ? language->size_limit : FILE_SIZE_LIMIT;
}
